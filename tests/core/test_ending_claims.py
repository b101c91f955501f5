"""An ending holds for the whole run, for the number of classes and for the values returned."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

import core
from tests.core.problems import (
    AND,
    FORMULAS,
    SQUARE,
    XOR,
    clouds,
    line,
    lines,
    many_clouds,
    objective,
    separable,
    svm_objective,
)


def test_descent_on_the_perceptron_loss_converges_only_without_mistakes():
    run = core.train(SQUARE, AND, "descent", loss="perceptron")
    assert run.ending.kind == "converged"
    assert (AND * (SQUARE @ run[-1].weights + run[-1].bias) > 1e-9).all()


def test_examples_that_cancel_on_the_line_are_not_convergence():
    X, y = [[0], [0], [1]], [0, 1, 1]
    assert core.train(X, y, "descent", loss="perceptron", start=([1], 0)).ending.kind == "stalled"


def test_batches_that_cancel_over_a_pass_are_a_cycle():
    run = core.train(SQUARE, XOR, "descent", loss="hinge", batch=1, rate=0.1)
    assert (run.ending.kind, run.updates) == ("cycling", 4)


def test_steps_too_short_to_see_are_not_a_cycle():
    settings = {"rate": 1e-13, "start": ([1, 1], 1), "epochs": 5}
    assert core.train(*clouds(0), "delta", **settings).ending.kind == "limit"


@pytest.mark.parametrize("epochs", range(20, 28))
def test_an_oscillation_is_reported_whichever_pass_is_the_last(epochs):
    X, y = clouds(0, 200)
    run = core.train(X, y, "descent", loss="hinge", batch=1, rate=10, epochs=epochs)
    claim = re.search(r"oscillated between (\S+) and (\S+) over the last (\d+) passes", run.ending)
    ends = [run[200 * epoch] for epoch in range(epochs - int(claim[3]), epochs + 1)]
    losses = [objective("hinge", X, y, end.weights, end.bias) for end in ends]
    assert run.ending.kind == "limit"
    assert_allclose([float(claim[1]), float(claim[2])], [min(losses), max(losses)], rtol=5e-3)


@pytest.mark.parametrize("loss", FORMULAS)
@pytest.mark.parametrize("seed", range(4))
def test_each_kind_of_ending_holds_for_the_recorded_run(seed, loss):
    X, y = (separable if seed % 2 else clouds)(seed, 12)
    for rate, batch, penalty in itertools.product([0.05, 0.7, 3, 40], [1, 5, 12], [0, 0.1]):
        settings = {"loss": loss, "rate": rate, "batch": batch, "penalty": penalty}
        run = core.train(X, y, "descent", epochs=40, **settings)
        last, kind = run[-1], run.ending.kind
        with np.errstate(over="ignore"):
            value = objective(loss, X, y, last.weights, last.bias, penalty)
        if kind == "diverged":
            assert loss not in ("log", "hinge") or rate * penalty > 2, settings
            assert value > FORMULAS[loss](0.0), settings
        if kind == "converged":
            best = core.fit(X, y, "descent", loss=loss, penalty=penalty)
            least = objective(loss, X, y, best.weights, best.bias, penalty)
            assert value == pytest.approx(least, abs=1e-6), settings
        if kind == "cycling":
            assert_allclose(line(run[run.ending.since]), line(last), 1e-8, err_msg=str(settings))
            assert np.ptp(lines(run[run.ending.since :]), axis=0).any(), settings
        if kind == "unbounded":
            assert not penalty
            assert (y * (X @ last.weights + last.bias) > 0).all(), settings


@pytest.mark.parametrize("enter", [core.fit, core.train])
def test_softmax_names_the_class_that_separates(enter):
    iris = load_iris()
    ending = enter(iris.data[:, :2], iris.target_names[iris.target], "newton").ending
    assert ending.kind == "unbounded"
    assert "a line separates “setosa” from the rest" in ending


@pytest.mark.parametrize("seed", range(25))
def test_softmax_claims_only_the_separation_that_exists(seed):
    X, codes = many_clouds(seed, 3 + seed % 3, 30, distance=7)
    model = core.fit(X, codes, "logistic")
    if "separate all" in model.ending:
        assert_array_equal(model.predict(X), codes)
    for code in re.findall("“(.)”", model.ending):
        assert core.separability(X, np.where(codes == int(code), 1.0, -1.0)).separable
    assert "separates the classes" not in model.ending


@pytest.mark.parametrize("C", [1, 1e4, 1e8])
@pytest.mark.parametrize("largest", [1e3, 1e5, 1e10])
def test_a_closed_duality_gap_is_true_of_the_returned_multipliers(largest, C):
    for seed in range(10):
        X, y = clouds(seed, 80, 3)
        X = X * [1e-3, 1, largest] + [0, 5, largest * (seed % 2)]
        model = core.fit(X, y, "svm", C=C)
        w = (model.alpha * y) @ X
        primal = svm_objective(X, y, model.weights, model.bias, C)
        is_closed = model.alpha.sum() - w @ w / 2 == pytest.approx(primal, rel=1e-6)
        assert model.ending.kind == "converged"
        assert is_closed or "gap is closed" not in model.ending
        assert largest > 1e5 or "gap is closed" in model.ending


@pytest.mark.parametrize("algorithm", ["delta", "logistic", "newton", "svm", "fisher"])
@pytest.mark.parametrize("unit", [1, 0.1, 0.3, 7.7])
def test_a_weight_that_symmetry_makes_zero_is_exactly_zero(algorithm, unit):
    half = np.array([[1, 1], [2, 3], [-1, 2], [3, 0]]) * unit
    X = np.r_[half, half * [1, -1], -half, half * [-1, 1]]
    y = [1] * 8 + [0] * 8
    settings = {"batch": "all", "epochs": 20} if algorithm in ("delta", "logistic") else {}
    steps = [] if algorithm == "svm" else list(core.train(X, y, algorithm, **settings))
    model = core.fit(X, y, algorithm)
    assert model.weights[0] > 0
    assert_array_equal(lines([*steps, model])[:, 1:], 0)


def test_a_loss_that_ends_far_above_its_start_is_reported_with_a_smaller_rate():
    X, y = clouds(0, 60)
    run = core.train(X + 1e6, y, "logistic", batch=1, rate=10, epochs=30)
    claim = re.search(r"ended at (\S+), up from (\S+) at the start", run.ending)
    losses = [objective("log", X + 1e6, y, run[k].weights, run[k].bias) for k in (-1, 0)]
    assert_allclose([float(claim[1]), float(claim[2])], losses, rtol=5e-3)
    assert run.ending.rate < 10


@pytest.mark.parametrize(
    ("X", "y"),
    [([[0], [0], [1000]], [0, 1, 1]), ([[0], [0], [0], [1000]], [0, 1, 2, 2])],
    ids=["two classes", "softmax"],
)
def test_a_gradient_that_underflows_is_not_convergence(X, y):
    assert core.fit(X, y, "logistic").ending.kind == "unbounded"
    assert core.train(X, y, "logistic", rate=2).ending.kind == "unbounded"


def test_one_far_example_does_not_hide_a_finite_optimum():
    X, y = [[-1], [0], [0.5], [1], [30]], [0, 1, 0, 1, 1]
    assert core.train(X, y, "logistic", rate=0.5, epochs=5_000).ending.kind == "converged"
