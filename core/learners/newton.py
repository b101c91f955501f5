"""Newton's method for logistic regression."""

from typing import NamedTuple

import numpy as np

from core.arrays import Line, Matrix, Vector
from core.costs import Costs
from core.endings import Ending, counted
from core.losses import LOG
from core.newton_steps import STALLED, backtrack, newton_move, verdict
from core.objective import Objective
from core.rows import Rows, with_ones
from core.solvers.sparse_newton import SparseObjective
from core.sparse import Sparse
from core.steps import MOST_SHOWN, NOT_SHOWN, Step, Steps
from core.ties import add, dot, snap_gram
from core.zero_weights import snap_weights


class NewtonStep(NamedTuple):
    """(w, b) ← (w, b) − length·direction, from the gradient and Hessian at the old (w, b).

    All are in the units of X with the bias last, and all are zero at step 0. The direction is
    H⁻¹g, except from a start so far out that the loss has no bend: then it leads back to zero.
    Where H is singular, the first direction also drops the part of the start that no score shows.
    With K classes the gradient and direction are (K, d + 1), and H takes their rows in turn.
    """

    gradient: Vector | Matrix
    hessian: Matrix
    direction: Vector | Matrix
    length: float


def newton(X: Rows, y: Vector, *, penalty: float, costs: Costs, start: Line, epochs: int) -> Steps:
    """Fit a parabola to the mean log loss + (λ/2)‖w‖², and jump to its lowest point.

    (w, b) ← (w, b) − H⁻¹g, halving the step until the loss falls. Statisticians call it
    iteratively reweighted least squares (Hastie, Tibshirani and Friedman, section 4.4.1).
    """
    n, d = X.shape
    X1 = with_ones(X)  # the bias is the weight of a column of ones
    ridge = np.array([penalty] * d + [0.0])  # and is not penalised
    line = np.append(*start)
    shown = d + 1 <= MOST_SHOWN and not isinstance(X, Sparse)
    hessian = np.zeros((d + 1, d + 1)) if shown else NOT_SHOWN
    yield Step(0, *start, detail=NewtonStep(np.zeros(d + 1), hessian, np.zeros(d + 1), 0.0))

    objective = (
        SparseObjective(X, y, LOG, penalty, costs, exact=True)
        if isinstance(X, Sparse)
        else Objective(X, y, LOG, penalty, costs)
    )
    here = objective.locate(start[0], y * (X1 @ line))
    dropped = add(line, -np.append(*objective.line(here.theta)))
    for number in range(1, epochs + 1):
        gradient = add(dot(y * objective.slopes(here) / n, X1), ridge * line)
        if shown and not isinstance(X1, Sparse):
            hessian = snap_gram((X1.T * objective.bends(here)) @ X1 / n) + np.diag(ridge)
        move = newton_move(objective, here)  # H⁻¹g, solved so that it survives a singular H
        ending = verdict(objective, here, move)
        length, here = backtrack(objective, here, move.direction, move.decrement)
        if length == 0:
            return ending or STALLED

        direction = np.append(*objective.line(move.direction)) + dropped / length
        direction = np.append(*snap_weights(X, direction[:-1], direction[-1], penalty))
        w, b = snap_weights(X, *objective.line(here.theta), penalty)
        line, dropped = np.append(w, b), 0 * dropped
        yield Step(number, w, b, detail=NewtonStep(gradient, hessian, direction, length))
        if ending:
            return ending
    return out_of_steps(epochs)


def out_of_steps(epochs: int) -> Ending:
    return Ending("limit", f"Stopped at the limit of {counted(epochs, 'step')}, still improving.")
