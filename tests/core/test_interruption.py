"""An interrupted, copied or pickled run has the same steps as an uninterrupted one."""

import contextvars
import copy
import pickle
import sys
from functools import partial
from pathlib import Path
from types import MappingProxyType

import numpy as np
import pytest

import core
from tests.core.problems import clouds, many_clouds

CORE_DIRECTORY = str(Path(core.__file__).parent)
ALGORITHMS = {name: (name, {}) for name in core.ALGORITHMS} | {
    "shuffled": ("descent", {"loss": "hinge", "batch": 4, "shuffle": True, "penalty": 0.1}),
    "limited": ("delta", {"limit": 7}),
}
COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda run: pickle.loads(pickle.dumps(run)),
}


class InjectedInterrupt(BaseException):
    """Like KeyboardInterrupt, it is not an Exception."""


def call_with_interrupt(function, line_index=None):
    """Raise before the `line_index`-th line executed in `core`; return the executed lines."""
    executed = []

    def trace_line(frame, event, _argument):
        if event == "line":
            if len(executed) == line_index:
                raise InjectedInterrupt
            executed.append((frame.f_code.co_filename, frame.f_lineno))
        return trace_line

    def trace_call(frame, _event, _argument):
        return trace_line if frame.f_code.co_filename.startswith(CORE_DIRECTORY) else None

    previous = sys.gettrace()
    sys.settrace(trace_call)
    try:
        contextvars.copy_context().run(function)  # an interrupted np.errstate must not leak
    finally:
        sys.settrace(previous)
    return executed


def sample_line_indices(executed, count, seed):
    """Uniform over source lines, so that inner loops do not take every sample."""
    random, occurrences = np.random.default_rng(seed), {}
    for index, location in enumerate(executed):
        occurrences.setdefault(location, []).append(index)
    indices = [int(random.choice(found)) for found in occurrences.values()]
    return random.permutation(indices)[:count].tolist()


def get_snapshot(run):
    return list(run), run.ending, run.ending.kind, run.updates, run.numbers


def create_trainer(algorithm, layout, class_count):
    X, y = many_clouds(0, class_count, n=10, distance=1.0)
    if layout == "sparse":  # wide enough for the weights to be stored as changes
        X = core.Sparse.of(np.c_[X, np.zeros((10, 300))])
    name, settings = ALGORITHMS[algorithm]
    return partial(core.train, X, y, name, epochs=3, **settings)


@pytest.fixture(params=[(a, b) for a in ("dense", "sparse") for b in (2, 3)], ids=str)
def data_kind(request):
    return request.param


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_run_resumes_after_an_interrupt(algorithm, data_kind):
    train = create_trainer(algorithm, *data_kind)
    expected = get_snapshot(train())
    executed = call_with_interrupt(train().record)
    for line_index in sample_line_indices(executed, count=5, seed=len(executed)):
        run = train()
        with pytest.raises(InjectedInterrupt):
            call_with_interrupt(run.record, line_index)
        np.testing.assert_equal(get_snapshot(run), expected)


@pytest.mark.parametrize("layout", ["dense", "sparse"])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_run_resumes_after_an_interrupt_at_every_line_of_the_recorder(layout, restarted):
    train = create_trainer("pocket", layout, 2)

    def start_run():
        run = train()
        run.record(updates=2)
        return copy.copy(run) if restarted else run

    def record_in_pages(run):
        run.record(updates=4)
        run.record()

    reference = start_run()
    executed = call_with_interrupt(partial(record_in_pages, reference))
    expected = pickle.dumps([reference.weights, reference.column("detail.weights")])
    indices = [
        index
        for index in sample_line_indices(executed, count=None, seed=0)
        if Path(executed[index][0]).stem in ("run", "history")
    ]
    assert len(indices) > 50
    for line_index in indices:
        run = start_run()
        with pytest.raises(InjectedInterrupt):
            call_with_interrupt(partial(record_in_pages, run), line_index)
        assert len(run.numbers) == len(run.biases) == len(run.weights) == run.updates + 1
        assert (len(run), run.ending) == (len(reference), reference.ending)
        assert pickle.dumps([run.weights, run.column("detail.weights")]) == expected


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_copies_of_a_partly_recorded_run_are_independent(algorithm, data_kind):
    train = create_trainer(algorithm, *data_kind)
    expected, run = get_snapshot(train()), train()
    run.record(updates=1)
    reached = run.reached
    for copy_run in COPIERS.values():
        duplicate = copy_run(run)
        assert duplicate.reached == reached
        np.testing.assert_equal(get_snapshot(duplicate), expected)
        np.testing.assert_equal(get_snapshot(copy_run(duplicate)), expected)
    assert run.reached == reached
    np.testing.assert_equal(get_snapshot(run), expected)


def test_resuming_respects_the_time_limit():
    train = partial(core.train, *clouds(0), "delta", epochs=3)
    run = train()
    run.record(step=100)
    duplicate, call_count = copy.copy(run), 0
    while duplicate.reached == 100:
        duplicate.record(seconds=0)  # one step of the learner
        call_count += 1
    assert call_count > 100
    np.testing.assert_equal(get_snapshot(duplicate), get_snapshot(train()))


def test_changing_the_arguments_of_train_does_not_affect_a_resumed_run():
    X, y = clouds(0, 12)
    weights, picks, names = np.array([1.0, -1.0]), {2: 5}, ["a", "b"]
    settings = {"start": (weights, 0.5), "picks": MappingProxyType(picks), "class_names": names}
    expected = get_snapshot(core.train(X, y, "perceptron", epochs=3, **settings))
    run = core.train(X, y, "perceptron", epochs=3, **settings)
    X[:], y[:], weights[:], picks[2] = 0, 0, 7, 0
    np.testing.assert_equal(get_snapshot(COPIERS["pickle"](run)), expected)


def test_a_run_raises_if_its_learner_does_not_reproduce_the_record():
    run = core.train(*clouds(0), "delta")
    run.record(step=20)
    duplicate = copy.deepcopy(run)
    duplicate.problem.X[0] += 1
    for _ in range(2):
        with pytest.raises(RuntimeError, match="did not reproduce update 20"):
            duplicate.record()
    np.testing.assert_equal(duplicate[20], run[20])


def test_the_memory_limit_does_not_depend_on_how_a_run_is_recorded(monkeypatch):
    monkeypatch.setattr("core.run._MOST_CHANGES", 1e5)
    X, y = clouds(0, 20)
    train = partial(core.train, core.Sparse.of(np.c_[X, np.zeros((20, 5_000))]), y, "delta")
    whole, stepped = train(), train()
    while not stepped.finished:
        stepped.record(updates=stepped.updates + 7)
    assert "updates" in whole.ending
    assert (stepped.ending, len(stepped)) == (whole.ending, len(whole))
