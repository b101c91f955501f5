"""Every algorithm explains its steps on many classes, under both schemes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from playground.stories import story_of
from playground.stories.moments import Moments
from tests.exports.scenes import Scene


@pytest.mark.parametrize("multiclass", ["auto", "ovr"])
@pytest.mark.parametrize("algorithm", core.ALGORITHMS)
@pytest.mark.parametrize("data", ["classes&n=12", "wine&negative=each&more=all"])
def test_a_scene_opens_with_finite_lines(data, algorithm, multiclass):
    scene = Scene(f"data={data}&algorithm={algorithm}&multiclass={multiclass}")
    assert np.isfinite(scene.shown(scene.reach(6))).all()


def test_fisher_against_the_rest_prints_the_means_of_each_class():
    X, y = np.random.default_rng(0).normal(size=(30, 6)), np.arange(30) % 3
    run = core.train(X, y, "fisher", multiclass="ovr")
    run.record()
    story, moments = story_of("fisher", run, np.arange(30)), Moments(run, np.array([1]))
    featured = story.featured(moments)
    _, slots = story.working(moments, featured)
    for k in range(3):
        for name, rows in ("m_pos", y == k), ("m_neg", y != k):
            printed = np.ravel([slots[f"class{k}_{name}{j}"] for j in (1, 2, 3)])
            assert_allclose(printed, X[rows].mean(axis=0)[featured.positions[0]])
