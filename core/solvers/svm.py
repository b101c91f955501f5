"""The optimum of the SVM and of the hinge loss. Each answer is checked before it is given."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.arrays import Matrix, Vector
from core.costs import Costs, weighted
from core.endings import Ending, counted
from core.proofs.kkt import dual_objective, primal_objective
from core.proofs.separability import NO_HARD_MARGIN, decide_separability
from core.solution import Solution
from core.solvers.active_set import MarginProblem
from core.solvers.frame import Frame
from core.solvers.screening import screened_optimum

BALANCE_TOLERANCE = 1e-8  # in the dual's equations, relative to Σ α
GAP_TOLERANCE = 1e-7  # the duality gap that counts as closed, relative to the objective
EPSILON = float(np.finfo(float).eps)

_UNVERIFIED = Ending(
    "limit",
    "Stopped at the limit of floating-point precision, so this line may not be the optimum. "
    "Standardise the columns, drop any that nearly repeat others, remove far outliers, or "
    "lower C.",
)


def solve_svm(X: Matrix, y: Vector, *, C: float, costs: Costs = None) -> Solution:
    """Minimise ½‖w‖² + C Σ c·hinge. C = ∞ is the hard margin."""
    if math.isfinite(C):
        return _solve(X, y, C, costs)
    line = decide_separability(X, y).line
    if line is None:
        return _no_answer(X, NO_HARD_MARGIN)
    return _solve(X, y, _never_binding(X, y, line[0]), hard=True)


def solve_hinge(X: Matrix, y: Vector, *, penalty: float, costs: Costs = None) -> Solution:
    """Minimise mean hinge + (λ/2)‖w‖², which is the SVM with C = 1/(nλ).

    With λ = 0 on separable data, every line that clears the margin has no loss. This gives the one
    with the widest street.
    """
    if penalty > 0:
        solution = solve_svm(X, y, C=1 / (len(X) * penalty), costs=costs)
        sentence = "Converged: no line has a lower sum of hinge loss and penalty."
    elif line := decide_separability(X, y).line:
        solution = _solve(X, y, _never_binding(X, y, line[0]), hard=True)
        sentence = (
            "Converged: the hinge loss is zero. That is so for every line that clears the margin, "
            "and this one has the widest street."
        )
    else:
        solution = _solve(X, y, 1.0, costs, penalised=False)
        sentence = "Converged: no line has a lower hinge loss."
    verified = solution.ending.kind == "converged"
    ending = Ending("converged", sentence) if verified else solution.ending
    return replace(solution, ending=ending, alpha=None)


def _no_answer(X: Matrix, ending: Ending) -> Solution:
    return Solution(np.zeros(X.shape[1]), 0.0, ending, np.zeros(len(X)))


@np.errstate(all="ignore")
def _never_binding(X: Matrix, y: Vector, separating: Vector) -> float:
    """A C that gives the hard margin: there Σ α = ‖w‖², so any clear street bounds every α."""
    scores = (X - X[0]) @ separating
    w = 2 * separating / (scores[y > 0].min() - scores[y < 0].max())
    return 2 * float(w @ w)


def _solve(
    X: Matrix,
    y: Vector,
    C: float,
    costs: Costs = None,
    *,
    hard: bool = False,
    penalised: bool = True,
) -> Solution:
    """In the frame of all the rows; or, if that answer fails its check, without far outliers."""
    first = _solve_in(Frame.of, X, y, C, costs, hard, penalised)
    if first.ending is not _UNVERIFIED:
        return first
    second = _solve_in(Frame.of_bulk, X, y, C, costs, hard, penalised)
    return first if second.ending is _UNVERIFIED else second


@np.errstate(all="ignore")
def _solve_in(
    framed: Callable[[Matrix], Frame],
    X: Matrix,
    y: Vector,
    C: float,
    costs: Costs,
    hard: bool,
    penalised: bool,
) -> Solution:
    """The objective is divided by C, so that each α is between 0 and its point's c."""
    cheapest, caps = 1.0 if costs is None else costs.min(), weighted(1.0, costs)
    try:
        frame = framed(X)
        problem = MarginProblem(frame.Z, y, frame.stiffness * penalised / C, np.full(len(X), caps))
        theta, _, alpha = screened_optimum(problem)
    except np.linalg.LinAlgError:
        return _no_answer(X, _UNVERIFIED)

    w = frame.axes @ theta
    scores = (X - frame.centre) @ w
    bias = _best_bias(scores, y, costs)
    if not np.isfinite(bias):
        return _no_answer(X, _UNVERIFIED)
    margins = y * (scores + bias)
    no_slack = hard or alpha.sum() < 1e-2 * cheapest
    bounds = math.inf if no_slack else caps
    verified = _proves(problem, theta, margins, alpha, bounds)
    is_certified = True
    if verified and penalised:
        primal = primal_objective(w, margins, C * bounds)
        if not _closes_gap(X, y, C * alpha, primal, theta):
            rebalanced = _rebalance(problem, theta, alpha)
            is_certified = _closes_gap(X, y, C * rebalanced, primal, theta)
            alpha = rebalanced if is_certified else alpha
    if verified and no_slack and not hard:
        # C is so large that missing the margin by rounding alone could cost more than the whole
        # objective. A hair's more weight clears it.
        rounding = 4 * EPSILON * (abs(X[alpha > 0]) @ abs(w)).max(initial=1)
        stretch = 1 + rounding + 2 * max(0, 1 - margins.min())
        theta, bias = stretch * theta, stretch * bias

    ending = gap_closed(alpha) if is_certified else _describe_rounded_alpha(alpha)
    ending = ending if verified else _UNVERIFIED
    return Solution(*frame.line(theta, bias), ending, C * alpha)


def gap_closed(alpha: Vector) -> Ending:
    return Ending(
        "converged",
        "Converged: the duality gap is closed, so no line does better. It rests on "
        f"{counted(int(np.count_nonzero(alpha)), 'support vector')}.",
    )


def _describe_rounded_alpha(alpha: Vector) -> Ending:
    return Ending(
        "converged",
        "Converged: the KKT conditions hold to rounding, with "
        f"{counted(int(np.count_nonzero(alpha)), 'support vector')}. At this scale the rounding of "
        "α keeps the duality gap open; standardised columns or a lower C would close it.",
    )


def _closes_gap(X: Matrix, y: Vector, alpha: Vector, primal: float, theta: Vector) -> bool:
    """Test whether the dual value of `alpha` itself, with w = Σ α y x, meets `primal`."""
    is_feasible = abs(alpha @ y) <= BALANCE_TOLERANCE * alpha.sum()
    return is_feasible and _are_equal(primal, dual_objective((alpha * y) @ X, alpha), theta)


def _are_equal(primal: float, dual: float, theta: Vector) -> bool:
    rounding = min(1e-2, 32 * EPSILON * abs(theta).sum())  # in the margins of a very narrow street
    return bool(abs(primal - dual) <= (GAP_TOLERANCE + rounding) * dual)


def _rebalance(problem: MarginProblem, theta: Vector, alpha: Vector) -> Vector:
    """Adjust the α between 0 and C until Σ α y x = w and Σ α y = 0 hold to rounding.

    The search raises a very small penalty to a floor, and its α balance that one.
    """
    Z, y, stiffness, caps = problem
    free, alpha = (alpha > 0) & (alpha < caps), alpha.copy()
    scales = np.append(stiffness, stiffness.min()) ** -0.5  # each equation's effect on the gap
    system = (np.c_[Z[free], np.ones(free.sum())] * scales).T * y[free]
    for _ in range(2):  # the second round removes the rounding of the first
        imbalance = np.append(stiffness * theta - (alpha * y) @ Z, -(alpha @ y))
        alpha[free] += np.linalg.lstsq(system, scales * imbalance)[0]
    return alpha.clip(0, caps)


def _best_bias(scores: Vector, y: Vector, costs: Costs) -> float:
    """The middle of the best biases for these weights.

    Each hinge has its kink at b = y − w·x, and the slope of their sum is the number of kinks below
    b less the number of positive points, each counted c times.
    """
    if costs is not None:
        order = np.argsort(y - scores)
        slopes = costs[order].cumsum() - costs[y > 0].sum()
        flat = slopes.searchsorted(np.array([-1e-7, 1e-7]) * costs.min())
        return float((y - scores)[order[flat]].mean())
    positives = int(np.count_nonzero(y > 0))
    kinks = np.partition(y - scores, positives)
    return float(kinks[:positives].max() + kinks[positives]) / 2


def _proves(
    problem: MarginProblem, theta: Vector, margins: Vector, alpha: Vector, C: float | Vector
) -> bool:
    """Whether w = Σ α y x, Σ α y = 0, and the two objectives meet."""
    w = np.sqrt(problem.stiffness) * theta
    if not _are_equal(primal_objective(w, margins, C), dual_objective(w, alpha), theta):
        return False
    # A speck of α may only be holding off the least penalty that the solver works with.
    specks = alpha < BALANCE_TOLERANCE * alpha.sum()
    return _balances(problem, theta, alpha) or _balances(problem, theta, alpha * ~specks)


def _balances(problem: MarginProblem, theta: Vector, alpha: Vector) -> bool:
    """Judged among the support vectors, whose differences a far outlier can make look like 0."""
    Z, y, stiffness, _ = problem
    rows, total = np.flatnonzero(alpha > 0), alpha.sum()
    offsets = Z.T.take(rows, axis=1)
    offsets -= Z[alpha.argmax(), :, None]
    imbalance = abs(offsets @ (y * alpha)[rows] - stiffness * theta)
    sizes = np.abs(offsets, out=offsets) @ alpha[rows]
    allowed = np.minimum(BALANCE_TOLERANCE * total, 1e-4 * sizes) + 4 * EPSILON * total
    return bool((imbalance <= allowed).all() and abs(y @ alpha) <= BALANCE_TOLERANCE * total)
