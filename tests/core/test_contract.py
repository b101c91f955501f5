"""What holds for every algorithm in the catalogue, and for descent with every loss."""

import ast
import re
import sys
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import core
from tests.core.problems import SOLVERS, clouds, line, lines, separable

CATALOGUE = {name: {"algorithm": name} for name in core.ALGORITHMS if name != "descent"} | {
    f"descent on {loss}": {"algorithm": "descent", "loss": loss} for loss in core.LOSSES
}


@pytest.fixture(params=CATALOGUE)
def train(request):
    return partial(core.train, epochs=8, **CATALOGUE[request.param])


@pytest.fixture(params=CATALOGUE)
def fit(request):
    return partial(core.fit, **CATALOGUE[request.param])


def test_a_run_goes_from_zero_to_a_sentence(train):
    run = train(*clouds(0, 20, 3))
    assert line(run[0]).tolist() == [0, 0, 0, 0]
    assert [step.number for step in run] == list(range(len(run)))
    assert np.isfinite(lines(run)).all()
    assert run.ending[0].isupper()
    assert run.ending.endswith(".")
    with pytest.raises(IndexError, match="There is no step"):
        run[len(run)]


def test_steps_are_the_same_however_they_are_reached(train):
    X, y = clouds(1, 20)
    whole, stepped, jumped = list(train(X, y)), train(X, y), train(X, y)
    backwards = [jumped[k] for k in reversed(range(len(whole)))]
    for others in [stepped[k] for k in range(len(whole))], backwards[::-1]:
        np.testing.assert_equal(others, whole)


def test_the_columns_hold_every_change(train):
    run = train(*clouds(2, 20))
    visited = lines(run)
    assert run.numbers.tolist() == [0] + [step.number for step in run if step.update]
    assert_array_equal(np.c_[run.weights, run.biases], visited[run.numbers])
    assert set(np.flatnonzero(np.diff(visited, axis=0).any(axis=1)) + 1) <= set(run.numbers)


def test_a_run_is_untouched_by_its_callers_arrays_and_touches_none(train):
    X, y = clouds(3, 20)
    X.flags.writeable = y.flags.writeable = False
    expected, edited = lines(train(X, y)), X.copy()
    run = train(edited, y)
    edited[:] = 0
    assert_array_equal(lines(run), expected)
    with pytest.raises(ValueError, match="read-only"):
        run[0].weights[0] = 1


def test_swapping_the_classes_ends_at_the_opposite_line(train):
    X, y = separable(4, 20, gap=1)
    assert_allclose(line(train(X, -y, epochs=50)[-1]), -line(train(X, y, epochs=50)[-1]), atol=1e-5)


def test_a_model_predicts_by_the_sign_of_its_score(fit):
    X, y = separable(5, 30, gap=1)
    X.flags.writeable = False
    labels = np.where(y > 0, "R", "M")
    model = fit(X, labels)
    assert model.weights.shape == (2,)
    assert isinstance(model.bias, float)
    if model.ending.kind == "impossible":
        assert not line(model).any()
        with pytest.raises(ValueError, match=re.escape(model.ending)):
            model.scores(X)
    else:
        assert_allclose(model.scores(X), X @ model.weights + model.bias)
        assert_array_equal(model.predict(X), labels)
    with pytest.raises(ValueError, match="X has 1 columns, and the model has 2"):
        model.predict(X[:, :1])


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([[1], [2]], ["a", "a"], "Every label in y is 'a'"),
        ([[1], [np.nan]], [0, 1], r"X\[1, 0\] is nan"),
        ([[1, np.inf], [2, 3]], [0, 1], r"X\[0, 1\] is inf"),
        ([[1], ["tall"]], [0, 1], "only numbers"),
        ([[1], [2, 3]], [0, 1], "same count in every row"),
        ([1, 2], [0, 1], "a column for each feature"),
        ([], [], "a row for each example"),
        ([[1], [2]], [0, 1, 1], "one label for each of the 2 rows"),
        ([[1], [2]], [np.nan, 1], "missing label"),
        ([[1], [2]], ["a", None], "missing label"),
    ],
)
def test_bad_data_is_refused_in_words(X, y, words):
    for enter in core.train, core.fit:
        with pytest.raises(ValueError, match=words):
            enter(X, y, "svm")


@pytest.mark.parametrize(
    ("algorithm", "settings", "words"),
    [
        ("forest", {}, "no algorithm 'forest'"),
        ("svm", {"rate": 0.1}, "not rate"),
        ("svm", {"C": 0}, "C must be"),
        ("delta", {"loss": "log"}, "not loss"),
        ("descent", {"loss": "huber"}, "loss must be one of"),
        ("descent", {"rate": np.nan}, "rate must be"),
        ("descent", {"batch": 0}, "batch must be"),
        ("descent", {"penalty": -1}, "penalty must be"),
        ("descent", {"start": ([1], 0)}, "start must be"),
        ("perceptron", {"epochs": 0}, "epochs must be"),
        ("perceptron", {"picks": {1: 99}}, "picks must be"),
        ("perceptron", {"limit": -1}, "limit must be"),
    ],
)
def test_bad_settings_are_refused_in_words(algorithm, settings, words):
    with pytest.raises(ValueError, match=words):
        core.train(*clouds(0), algorithm, **settings)


@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        (2, 4), (99, 100), ("99", "100"), ("M", "R"), (False, True), ("-", "+"), ("−1", "1"),
        ("apple", "Banana"), ("zero", "Yes"), ("unknown", "positive"),
    ],
)  # fmt: skip
def test_which_class_is_positive(negative, positive):
    for labels in [negative, positive], [positive, negative]:
        model = core.fit([[0], [1]], labels, "svm")
        assert model.classes.tolist() == [negative, positive]
        assert model.predict([[0], [1]]).tolist() == labels


def test_a_run_is_recorded_only_as_far_as_it_is_asked():
    run = core.train(*clouds(0), "delta", shuffle=True, epochs=10**9)
    assert (run[500].number, run.reached, run.finished) == (500, 500, False)


def test_a_run_stops_at_its_limit_of_updates():
    run = core.train(*clouds(0), "perceptron", limit=10)
    assert (run.ending.kind, run.updates) == ("limit", 10)
    assert_array_equal(lines(run), lines(core.train(*clouds(0), "perceptron")[: len(run)]))


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module", params=[(2, 2), (2, 12), (30, 2)], ids=str)
def large(request):
    return clouds(0, 200_000, *request.param)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_fit_needs_at_most_ten_times_the_data(solver, large):
    algorithm, settings = SOLVERS[solver]
    assert peak_bytes(lambda: core.fit(*large, algorithm, **settings)) <= 10 * large[0].nbytes


@pytest.mark.parametrize("algorithm", core.ALGORITHMS)
def test_a_run_needs_at_most_ten_times_the_data(algorithm, large):
    peak = peak_bytes(lambda: core.train(*large, algorithm).record(updates=4))
    assert peak <= 10 * large[0].nbytes


def test_the_proofs_need_at_most_ten_times_the_data(large):
    assert peak_bytes(lambda: core.mistake_bound(*large)) <= 10 * large[0].nbytes


def test_core_imports_only_numpy_and_the_standard_library():
    imported = set()
    for path in Path(core.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"core", "numpy"}
