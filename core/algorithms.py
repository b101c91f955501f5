"""The catalogue: each algorithm's learner, its solver and the settings that it takes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

import numpy as np

from core.endings import Ending
from core.learners.class_fisher import class_fisher
from core.learners.class_perceptron import class_perceptron
from core.learners.descent import descent
from core.learners.fisher import fisher
from core.learners.newton import newton
from core.learners.perceptron import perceptron
from core.learners.pocket import pocket
from core.learners.smo import smo
from core.learners.softmax import softmax_descent, softmax_newton
from core.losses import HINGE, LOG, LOSSES, PERCEPTRON, SQUARED, ZERO_ONE
from core.measures import Scheme
from core.problem import Problem
from core.rows import dense, dense_if_small
from core.separated_classes import describe_unbounded
from core.settings import Settings
from core.solution import Solution
from core.solvers.fisher import solve_fisher
from core.solvers.least_squares import solve_least_squares, solve_wide_least_squares
from core.solvers.smooth import solve_smooth
from core.solvers.softmax import solve_softmax
from core.solvers.sparse_newton import solve_sparse
from core.solvers.sparse_softmax import solve_sparse_softmax
from core.solvers.sparse_svm import solve_sparse_svm
from core.solvers.svm import solve_hinge, solve_svm
from core.solvers.wide import is_wide
from core.solvers.zero_one import solve_zero_one
from core.sparse import Sparse
from core.steps import Steps

type Solver = Callable[[Problem, Settings], Solution]


class Method(NamedTuple):
    """How an algorithm meets one problem. Under "ovr", these are run once for each class."""

    scheme: Scheme
    learner: Callable[..., Steps]
    solver: Solver | None
    dense: bool = False  # the learner is better off with the whole table, unless that is large


@dataclass(frozen=True)
class Algorithm:
    """`takes` names the settings that people may change; `defaults` are those that it differs in.

    The learner is called with X, y and whichever settings its signature names. Without a `solver`,
    the answer is wherever the learner ends. `joint` is the form that trains many classes together,
    which holds for the algorithm's own loss; with another, each class is set against the rest.
    """

    name: str
    learner: Callable[..., Steps]
    solver: Solver | None
    takes: tuple[str, ...]
    defaults: Mapping[str, Any] = field(default_factory=dict)
    joint: Method | None = None
    dense: bool = False

    def method(self, classes: int, settings: Settings) -> Method:
        if classes == 2:
            return Method("binary", self.learner, self.solver, self.dense)
        own_loss = settings.loss == self.defaults.get("loss", Settings.loss)
        if self.joint and own_loss and settings.multiclass == "auto":
            return self.joint._replace(dense=self.dense)
        return Method("ovr", self.learner, self.solver, self.dense)

    def settings(self, given: Mapping[str, Any]) -> Settings:
        """Refuses a setting that would silently do nothing."""
        for name in sorted(given.keys() - {*self.takes, "seed", "epochs"}):
            usual = {setting.name: setting.default for setting in fields(Settings)}
            if name not in usual or given[name] != self.defaults.get(name, usual[name]):
                raise ValueError(f"{self.name} takes {', '.join(self.takes)}; not {name}.")
        chosen = {
            name: value for name, value in given.items() if name != "rate" or value is not None
        }
        return Settings(**{**self.defaults, **chosen})


def _least_loss(problem: Problem, settings: Settings) -> Solution:
    """The line with the least mean loss + (λ/2)‖w‖²."""
    X, y, loss, penalty = (
        dense_if_small(problem.X),
        problem.y,
        LOSSES[settings.loss],
        settings.penalty,
    )
    costs = problem.costs
    if loss is PERCEPTRON:
        useless = "No useful optimum: the perceptron loss is least at w = 0, which is no line."
        return Solution(np.zeros(X.shape[1]), 0.0, Ending("impossible", useless))
    if isinstance(X, Sparse) and loss is not ZERO_ONE:
        if loss is HINGE and penalty:
            svm = solve_sparse_svm(X, y, C=1 / (len(X) * penalty), costs=costs)
            return replace(svm, alpha=None)
        if penalty or loss is LOG:
            solution = solve_sparse(X, y, loss=loss, penalty=penalty, costs=costs)
            # With no penalty, it takes the whole Hessian to prove that an optimum exists.
            if penalty or solution.ending.kind == "unbounded":
                return solution
        if loss is SQUARED and is_wide(X):
            return solve_wide_least_squares(X, y, costs)
    X = dense(X)
    if loss is SQUARED:
        return solve_least_squares(X, y, penalty=penalty, costs=costs)
    if loss is HINGE:
        return solve_hinge(X, y, penalty=penalty, costs=costs)
    if loss is ZERO_ONE:
        return solve_zero_one(X, y, costs)
    return solve_smooth(X, y, loss=loss, penalty=penalty, costs=costs)


def _likeliest(problem: Problem, settings: Settings) -> Solution:
    X, codes, penalty = dense_if_small(problem.X), problem.codes, settings.penalty
    solution = None
    if isinstance(X, Sparse):
        solution = solve_sparse_softmax(X, codes, penalty=penalty, costs=problem.costs)
    if solution is None or not (penalty or solution.ending.kind == "unbounded"):
        solution = solve_softmax(dense(X), codes, penalty=penalty, costs=problem.costs)
    if solution.ending.kind != "unbounded":
        return solution
    ending = describe_unbounded(
        X, codes, solution.weights, np.asarray(solution.bias), problem.names
    )
    return replace(solution, ending=ending)


def _widest_street(problem: Problem, settings: Settings) -> Solution:
    X = dense_if_small(problem.X)
    if isinstance(X, Sparse) and np.isfinite(settings.C):
        return solve_sparse_svm(X, problem.y, C=settings.C, costs=problem.costs)
    return solve_svm(dense(X), problem.y, C=settings.C, costs=problem.costs)


def _best_projection(problem: Problem, settings: Settings) -> Solution:
    X, codes, classes = dense_if_small(problem.X), problem.codes, len(problem.classes)
    return solve_fisher(X, codes, classes, threshold=settings.threshold, costs=problem.costs)


_CLASSES = ("class_weight", "multiclass")
_ORDER = ("shuffle", "seed", "start", "epochs", *_CLASSES)
_MISTAKES = ("rate", "ties", "picks", *_ORDER)
_SLOPES = ("rate", "batch", "penalty", *_ORDER)
_ROSENBLATT = {"loss": "perceptron", "rate": 1.0, "batch": 1}
_KESLER = Method("perceptron", class_perceptron, None)
_SOFTMAX = Method("softmax", softmax_descent, _likeliest)

ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("perceptron", perceptron, None, _MISTAKES, _ROSENBLATT, _KESLER),
        Algorithm("pocket", pocket, None, _MISTAKES, _ROSENBLATT, _KESLER._replace(learner=pocket)),
        Algorithm("delta", descent, _least_loss, _SLOPES, {"loss": "squared", "batch": 1}),
        Algorithm("logistic", descent, _least_loss, _SLOPES, joint=_SOFTMAX),
        Algorithm("descent", descent, _least_loss, ("loss", *_SLOPES), joint=_SOFTMAX),
        Algorithm(
            "newton",
            newton,
            _least_loss,
            ("penalty", "start", "epochs", *_CLASSES),
            joint=_SOFTMAX._replace(learner=softmax_newton),
            dense=True,
        ),
        Algorithm("svm", smo, _widest_street, ("C", "epochs", *_CLASSES), {"loss": "hinge"}),
        Algorithm(
            "fisher",
            fisher,
            _best_projection,
            ("threshold", *_CLASSES),
            joint=Method("fisher", class_fisher, _best_projection),
            dense=True,
        ),
    )
}
