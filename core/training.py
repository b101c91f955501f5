"""The two ways in: `train` takes the steps, and `fit` goes straight to the answer."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.algorithms import ALGORITHMS, Method
from core.arrays import Lines
from core.losses import LOSSES, SOFTMAX
from core.model import Model
from core.one_against_rest import combined, in_lockstep
from core.problem import Problem
from core.rates import safe_rate
from core.rows import dense, dense_if_small, fits_dense
from core.run import Run
from core.schedule import Schedule
from core.settings import Settings
from core.solution import Solution
from core.sparse import Sparse
from core.steps import Steps
from core.zero_weights import snap_weights


def train(
    X: ArrayLike | Sparse,
    y: ArrayLike,
    algorithm: str,
    *,
    limit: int | None = None,
    class_names: Sequence[str] | None = None,
    **settings: Any,
) -> Run:
    """The textbook procedure, recorded step by step as the steps are asked for.

    `limit` is the most updates to record; unless set, as many as fit in 512 MB. A run on wide
    sparse rows also stops when its record fills 200 MB. The ending calls classes by
    `class_names`, if they are given.
    """
    if limit is not None and not (isinstance(limit, Integral) and limit >= 1):
        raise ValueError(f"limit must be a whole number from 1, not {limit!r}.")
    method, problem, used = _checked(X, y, class_names, algorithm, settings)
    # Steps come later, when the caller may have changed X or a setting such as `start`.
    if not isinstance(problem.X, Sparse):  # which is read-only
        problem = replace(problem, X=problem.X.copy())
    used = _with_rate(method, problem, used.copy_values())
    schedule = _schedule(problem, used) if "schedule" in _wanted(method.learner) else None
    return Run(partial(_begin_at, method, problem, used), problem, used, method, schedule, limit)


def fit(
    X: ArrayLike | Sparse,
    y: ArrayLike,
    algorithm: str,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    **settings: Any,
) -> Model:
    """The answer, by the fastest exact method. `model.notes` calls columns by `feature_names`."""
    method, problem, used = _checked(X, y, class_names, algorithm, settings)
    return Model(_solve(method, problem, used), problem, used.ties, feature_names)


def _checked(
    X: ArrayLike | Sparse,
    y: ArrayLike,
    class_names: Sequence[str] | None,
    name: str,
    given: dict[str, Any],
) -> tuple[Method, Problem, Settings]:
    if name not in ALGORITHMS:
        raise ValueError(f"There is no algorithm {name!r}. Choose from {', '.join(ALGORITHMS)}.")
    problem, settings = Problem.of(X, y, class_names), ALGORITHMS[name].settings(given)
    if settings.class_weight is not None:
        problem = problem.weighted(settings.class_costs(problem.codes, problem.classes))
    return ALGORITHMS[name].method(len(problem.classes), settings), problem, settings


@cache
def _wanted(learner: Callable[..., Steps]) -> tuple[str, ...]:
    """The settings that the learner's signature names."""
    return tuple(inspect.getfullargspec(learner).kwonlyargs)


def _schedule(problem: Problem, settings: Settings) -> Schedule:
    n = len(problem.X)
    batch = n if settings.batch == "all" else min(int(settings.batch), n)
    picks = settings.chosen_rows(n)
    return Schedule(n, batch, settings.epochs, settings.shuffle, settings.seed, picks)


def _with_rate(method: Method, problem: Problem, settings: Settings) -> Settings:
    """The settings, with a safe rate if the learner needs one and none is set."""
    if "rate" not in _wanted(method.learner):
        return settings
    if settings.rate:
        return replace(settings, rate=float(settings.rate))
    loss = SOFTMAX if method.scheme == "softmax" else LOSSES[settings.loss]
    batch, penalty = _schedule(problem, settings).batch, settings.penalty
    rate = safe_rate(problem.X, loss, batch=batch, penalty=penalty, costs=problem.costs)
    return replace(settings, rate=rate)


def _begin_at(method: Method, problem: Problem, settings: Settings, start: Lines | None) -> Steps:
    """Start the learner from `start`, or from `settings.start` if that is None."""
    return _begin(method, problem, settings if start is None else replace(settings, start=start))


def _begin(method: Method, problem: Problem, settings: Settings) -> Steps:
    """Start the learner."""
    n, d = problem.X.shape
    hard = np.isinf(settings.C)  # a hard margin begins by proving that it exists
    if hard or (method.dense and n >= d and fits_dense(problem.X)):
        problem = replace(problem, X=dense(problem.X))
    elif method.dense:
        problem = replace(problem, X=dense_if_small(problem.X))
    if method.scheme == "ovr":
        learners = [_begin(*part) for part in _each_class(method, problem, settings)]
        return in_lockstep(learners, problem.names)
    offered = vars(settings) | {
        "loss": LOSSES[settings.loss],
        "start": settings.first_line(problem.X.shape[1], len(problem.classes)),
        "schedule": _schedule(problem, settings),
        "costs": problem.costs,
        "class_names": list(problem.names),
    }
    y = problem.y if method.scheme == "binary" else problem.codes
    return method.learner(problem.X, y, **{name: offered[name] for name in _wanted(method.learner)})


def _solve(method: Method, problem: Problem, settings: Settings) -> Solution:
    """The solver's answer; or with none, where the learner ends, keeping nothing on the way."""
    if method.scheme == "ovr":
        solutions = [_solve(*part) for part in _each_class(method, problem, settings)]
        return combined(solutions, problem.names)
    if method.solver:
        solution = method.solver(problem, settings)
        penalty = 1 / (len(problem.X) * settings.C) if "C" in _wanted(method.learner) else 0.0
        w, b = snap_weights(problem.X, solution.weights, solution.bias, settings.penalty + penalty)
        return solution if w is solution.weights else replace(solution, weights=w, bias=b)
    steps = _begin(method, problem, _with_rate(method, problem, settings))
    try:
        with np.errstate(all="ignore"):
            while True:
                step = next(steps)
    except StopIteration as stop:
        return Solution(step.weights, step.bias, stop.value)


def _each_class(
    method: Method, problem: Problem, settings: Settings
) -> Iterator[tuple[Method, Problem, Settings]]:
    """The two-class problem of each class against the rest, which starts from that class's line."""
    W, b = settings.first_line(problem.X.shape[1], len(problem.classes))
    for code, start in enumerate(zip(W, b, strict=True)):
        binary = method._replace(scheme="binary")
        yield binary, problem.against_the_rest(code), replace(settings, start=start)
