"""The definition of a zero, and the scores that rest on it."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import core
from core import Sparse
from core.measures import class_scores, scores
from core.ties import add, dot


def test_only_cancellation_makes_a_zero():
    assert add(0.1 + 0.2, -0.3) == 0
    assert add(1e-300, 1e-300) == 2e-300
    assert add(1 + 2**-40, -1.0) == 2**-40
    assert add(np.inf, 1.0) == np.inf
    assert np.isnan(add(np.nan, 1.0))
    assert dot(np.array([0.1, 0.2, -0.3]), np.ones((3, 2))).tolist() == [0, 0]


@pytest.mark.parametrize("wrap", [np.asarray, Sparse.of])
@pytest.mark.parametrize("seed", range(10))
def test_scores_tie_exactly_where_the_fractions_do(seed, wrap):
    generator = np.random.default_rng(seed)
    X, W, b = (generator.integers(-6, 7, shape) for shape in ((300, 3), (4, 3), 4))
    exact = (W @ X.T + 10 * b[:, None]).astype(object) * Fraction(1, 10)
    z = scores(wrap(X / 10), W / 1.0, b / 1.0)
    for level in -1, 0, 1:
        assert_array_equal(z == level, exact == level)
    z = class_scores(wrap(X / 10), W / 10, b / 10)
    assert_array_equal(z == z.max(axis=0), exact == exact.max(axis=0))


@pytest.mark.parametrize("algorithm", ["delta", "logistic", "svm", "fisher"])
def test_a_large_offset_hides_no_real_score(algorithm):
    microseconds, y = 1.7e15 + 100 * np.arange(10.0)[:, None], np.arange(10) >= 5
    assert_array_equal(core.fit(microseconds, y, algorithm).predict(microseconds), y)
