"""The Scores, Weights and Compare panels' replies, against scikit-learn and finite differences."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.metrics import precision_recall_curve, roc_curve

import core
from core.splits import held_out
from tests.app.asking import ask
from tests.browser.driver import shape

LOSS_FUNCTIONS = {
    "squared": lambda margin: (1 - margin) ** 2 / 2,
    "log": lambda margin: np.logaddexp(0, -margin),
    "hinge": lambda margin: np.maximum(0, 1 - margin),
    "squared_hinge": lambda margin: np.maximum(0, 1 - margin) ** 2,
    "exponential": lambda margin: np.exp(-margin),
}


def get_distances(points, polyline):
    """Return the distance from each point to the nearest segment of `polyline`."""
    starts, segments = polyline[:-1], np.diff(polyline, axis=0)
    offsets = points[:, None] - starts
    lengths = np.maximum((segments**2).sum(axis=1), 1e-300)
    fractions = ((offsets * segments).sum(axis=2) / lengths).clip(0, 1)
    return np.linalg.norm(offsets - fractions[..., None] * segments, axis=2).min(axis=1)


@pytest.mark.parametrize(
    ("n", "balance", "tolerance"),
    [(2_000, 0.005, 1e-12), (2_000, 0.5, 1e-12), (20_000, 0.001, 1e-12), (10_000, 0.5, 0.006)],
)
@pytest.mark.parametrize("bias", [-100, -3, 0.2, 100])
def test_curves_keep_every_corner_and_contain_the_threshold(n, balance, tolerance, bias):
    X, y = shape("overlap", n=n, balance=balance)
    is_test = held_out((y > 0).astype(int), 0.3, 0)
    z, positive = X[is_test] @ [1, 0.7] + bias, y[is_test] > 0
    link = {"data": "overlap", "n": str(n), "balance": str(balance), "holdout": "0.3"}
    reply = ask("scorecard", link, line=[1, 0.7, bias], threshold=0)
    curves = reply["curves"]
    roc = np.c_[curves["false_positive_rate"], curves["recall"]]
    precision_recall = np.c_[curves["recall"], curves["precision"]]

    precision, recall, _ = precision_recall_curve(positive, z, drop_intermediate=True)
    assert get_distances(np.c_[recall, precision], precision_recall).max() <= tolerance
    assert get_distances(np.column_stack(roc_curve(positive, z)[:2]), roc).max() <= tolerance

    current, predicted = reply["current"], z > 0
    assert roc[current].tolist() == [predicted[~positive].mean(), predicted[positive].mean()]
    assert curves["precision"][current] == (positive[predicted].mean() if predicted.any() else 1)
    assert (z > curves["thresholds"][current]).tolist() == predicted.tolist()


def test_curves_of_a_large_data_set_stay_small():
    reply = ask("scorecard", {"data": "overlap", "n": "100000"}, line=[1, 0.7, 0], threshold=0)
    assert len(reply["curves"]["recall"]) < 1_500


def get_landscape(link, loss=None):
    return ask("landscape", link, axes=[0, 1], through=None, loss=loss, updates=10)


def get_gradient(link, line, loss=None):
    landscape = get_landscape(link, loss)
    details = {"line": list(line), "loss": landscape["loss"], "minimum": landscape["minimum"]}
    return ask("slope", link, **details)["gradient"]


@pytest.mark.parametrize("loss", LOSS_FUNCTIONS)
@pytest.mark.parametrize("algorithm", ["descent", "perceptron", "fisher"])
def test_the_marked_optimum_minimises_the_mapped_loss(loss, algorithm):
    X, y = shape("overlap")
    link = {"data": "overlap", "algorithm": algorithm, "loss": loss}

    def get_loss(line):
        return LOSS_FUNCTIONS[loss](y * (X @ line[:2] + line[2])).mean()

    expected = minimize(get_loss, np.ones(3), method="Nelder-Mead", tol=1e-9)
    landscape = get_landscape(link, None if algorithm == "descent" else loss)
    marked = np.array(landscape["optima"][0])
    assert get_loss(marked) <= expected.fun + 1e-9
    assert landscape["anchor"] == marked.tolist()
    assert get_gradient(link, marked, loss) == [0, 0, 0]

    line = marked + np.array([0.05, -0.03, 0.02])
    differences = [get_loss(line + step) - get_loss(line - step) for step in 1e-7 * np.eye(3)]
    scale = landscape["minimum"] / get_loss(marked)  # the loss's constant factor
    np.testing.assert_allclose(
        get_gradient(link, line, loss), scale * np.array(differences) / 2e-7, atol=1e-6
    )


def test_the_zero_one_optimum_is_marked_on_the_zero_one_map():
    X, y = shape("overlap")
    link = {"data": "overlap", "algorithm": "descent", "loss": "zero_one"}
    smooth, zero_one = (
        np.sum(y * (X @ line[:2] + line[2]) <= 0) for line in get_landscape(link)["optima"]
    )
    assert zero_one < smooth


@pytest.mark.parametrize("loss", ["log", "perceptron"])
def test_no_optimum_is_marked_where_none_exists(loss):
    assert get_landscape({"data": "blobs"}, loss)["optima"] == [None, None]


@pytest.mark.parametrize("data", ["overlap", "blobs", "tilted"])
@pytest.mark.parametrize(
    "settings",
    [
        {"algorithm": "descent", "loss": "squared"},
        {"algorithm": "newton", "penalty": 0.01},
        {"algorithm": "svm"},
    ],
)
def test_the_gradient_is_zero_at_the_end_of_a_converged_run(data, settings):
    run = core.train(*shape(data), **settings, epochs=20_000)
    end = run[-1]
    assert run.ending.kind == "converged"
    link = {"data": data} | {name: str(value) for name, value in settings.items()}
    assert get_gradient(link, [*end.weights, end.bias]) == [0, 0, 0]


@pytest.mark.parametrize(
    ("rival", "message"),
    [
        ({"algorithm": "svn"}, "svn"),
        ({"algorithm": "svm", "C": "-1"}, "C must be"),
        ({"algorithm": "svm", "rate": "3"}, "no setting called “rate”"),
    ],
)
def test_an_invalid_rival_is_reported_and_the_others_race(rival, message):
    rivals = [rival, {"algorithm": "fisher"}]
    reply = ask("race", {"data": "blobs"}, rivals=rivals, ghosts=[], update=None, attempt=0)
    invalid, fisher = reply["rivals"]
    assert invalid["name"] == f"Not valid: {rival['algorithm']}"
    assert message in invalid["ending"]
    assert fisher["accuracy"] > 0.95
