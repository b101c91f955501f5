"""An ending says what happened, and nothing that is not so."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import core
from tests.core.problems import FORMULAS, SQUARE, XOR, clouds, line, lines, objective, separable


@pytest.mark.parametrize("algorithm", ["perceptron", "pocket"])
@pytest.mark.parametrize("ties", ["mistake", "fires"])
def test_xor_cycles(algorithm, ties):
    run = core.train(SQUARE, XOR, algorithm, ties=ties, start=([3, -2], 1))
    assert run.ending.kind == "cycling"
    assert 0 < run.ending.since < run.reached
    first, last = (run[k].detail or run[k] for k in (run.ending.since, -1))
    assert_array_equal(line(first), line(last))


def test_the_delta_rule_cycles_about_its_optimum():
    run = core.train(*clouds(0, 20), "delta", rate=0.05)
    assert (run.ending.kind, run.ending.since) == ("cycling", run.reached - 20)
    assert_allclose(line(run[run.ending.since]), line(run[-1]), rtol=1e-8)


def test_a_shuffled_perceptron_is_never_said_to_cycle():
    assert core.train(SQUARE, XOR, "perceptron", shuffle=True, epochs=50).ending.kind == "limit"


def test_a_slow_perceptron_does_not_deny_separability():
    X, y = [[100], [101]], [0, 1]
    assert core.fit(X, y, "perceptron").ending.kind == "limit"
    assert core.separability(np.array(X, float), np.array([-1.0, 1.0])).separable


@pytest.mark.parametrize("batch", [1, 8, "all"])
@pytest.mark.parametrize("loss", FORMULAS)
def test_too_large_a_rate_is_answered_with_one_that_works(loss, batch):
    X, y = clouds(1, 40)
    X, settings = 10 * X, {"loss": loss, "batch": batch, "epochs": 60}
    run = core.train(X, y, "descent", rate=50, **settings)
    has_bounded_steps = loss in ("log", "hinge")
    assert run.ending.kind == ("limit" if has_bounded_steps else "diverged")
    assert ("oscillated" in run.ending) == has_bounded_steps
    assert np.isfinite(lines(run)).all()
    again = core.train(X, y, "descent", rate=run.ending.rate, **settings)
    assert again.ending.kind != "diverged"
    assert objective(loss, X, y, again[-1].weights, again[-1].bias) < FORMULAS[loss](0.0)


@pytest.mark.parametrize("scale", [1, 100, 1e9])
@pytest.mark.parametrize("batch", [1, 8, "all"])
@pytest.mark.parametrize("loss", FORMULAS)
def test_the_default_rate_lowers_the_loss(loss, batch, scale):
    X, y = clouds(2, 40)
    run = core.train(scale * X, y, "descent", loss=loss, batch=batch, epochs=20)
    assert run.ending.kind != "diverged"
    assert objective(loss, scale * X, y, run[-1].weights, run[-1].bias) < FORMULAS[loss](0.0)


@pytest.mark.parametrize("loss", ["squared", "log", "squared_hinge", "exponential"])
def test_converged_descent_is_at_the_optimum(loss):
    X, y = clouds(3)
    settings = {"loss": loss, "penalty": 0.1, "epochs": 5_000}
    run = core.train(X, y, "descent", **settings)
    assert run.ending.kind == "converged"
    assert_allclose(line(run[-1]), line(core.fit(X, y, "descent", **settings)), atol=1e-5)


def test_hinge_descent_nears_the_svms_line():
    X, y = clouds(4)
    run = core.train(X, y, "descent", loss="hinge", penalty=1 / 60, rate=0.03, epochs=4_000)
    assert_allclose(line(run[-1]), line(core.fit(X, y, "svm")), atol=0.02)


@pytest.mark.parametrize("settings", [{"rate": 1e-15}, {}])
def test_crawling_is_not_convergence(settings):
    X, y = clouds(5)
    run = core.train(X * [1e9, 1], y, "logistic", start=([0, 0], 5), epochs=200, **settings)
    assert run.ending.kind in ("limit", "diverged")


def test_descending_the_zero_one_loss_stalls():
    run = core.train(*clouds(0), "descent", loss="zero_one", start=([1, -1], 0.5))
    assert (run.ending.kind, run.updates) == ("stalled", 0)


@pytest.mark.parametrize("algorithm", ["logistic", "newton"])
def test_logistic_regression_on_separable_data_has_no_optimum(algorithm):
    X, y = separable(0)
    run, model = core.train(X, y, algorithm), core.fit(X, y, algorithm)
    for result, ending in (run[-1], run.ending), (model, model.ending):
        assert (y * (X @ result.weights + result.bias) > 0).all()
        assert ending.kind == "unbounded"
        assert "grow without limit" in ending


def test_nor_has_it_when_the_classes_only_touch():
    assert core.fit([[0], [1], [1], [2]], [0, 0, 1, 1], "logistic").ending.kind == "unbounded"


def test_a_hard_margin_on_xor_is_impossible():
    for enter in core.train, core.fit:
        assert enter(SQUARE, XOR, "svm", C=np.inf).ending.kind == "impossible"


def test_fisher_has_no_direction_between_equal_means():
    model = core.fit(SQUARE, XOR, "fisher")
    assert (model.ending.kind, *model.weights) == ("impossible", 0, 0)


def test_the_perceptron_loss_has_no_useful_optimum():
    assert core.fit(*clouds(0), "descent", loss="perceptron").ending.kind == "impossible"


@pytest.mark.parametrize("algorithm", ["perceptron", "pocket", "delta", "newton", "svm"])
def test_one_pass_is_a_limit_and_not_convergence(algorithm):
    X, y = clouds(0)
    assert core.train(X * [1, 30], y, algorithm, epochs=1).ending.kind == "limit"


def test_an_ending_survives_pickling():
    copy = pickle.loads(pickle.dumps(core.Ending("cycling", "Cycling.", 0.5, since=4)))
    assert (copy, copy.kind, copy.rate, copy.since) == ("Cycling.", "cycling", 0.5, 4)


def test_a_cycle_of_one_pass_names_it_once():
    ending = core.train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], "perceptron").ending
    assert ending.startswith("Cycling: pass 1 ends where it began")
