"""Softmax regression, which is logistic regression for many classes (Bishop, section 4.3.4)."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.convergence import SoftmaxMonitor
from core.costs import Costs
from core.gradients import Gradient, is_gradient_recorded, sum_gradient
from core.iterate import Iterate
from core.learners.newton import NewtonStep, out_of_steps
from core.losses import SOFTMAX, softmax
from core.newton_steps import STALLED, backtrack, newton_move, verdict
from core.rows import Rows, with_ones
from core.schedule import Schedule
from core.separated_classes import describe_unbounded
from core.softmax_objective import SoftmaxObjective, softmax_errors, softmax_hessian
from core.solvers.sparse_softmax import SparseSoftmax
from core.sparse import Sparse
from core.steps import MOST_SHOWN, NOT_SHOWN, Step, Steps
from core.ties import add, dot, snap_gram
from core.zero_weights import snap_weights


def softmax_descent(
    X: Rows,
    y: Indices,
    *,
    rate: float,
    penalty: float,
    costs: Costs,
    start: tuple[Matrix, Vector],
    schedule: Schedule,
) -> Steps:
    """Step down the slope of mean c (−ln p) + (λ/2)‖W‖², where p is the true class's probability.

    With gₖ = c (pₖ − tₖ) for each example in the batch, where tₖ is 1 for its class and else 0:
    wₖ ← wₖ − η (mean(gₖ x) + λ wₖ) and bₖ ← bₖ − η mean(gₖ).
    """
    lines = Iterate(X, start, shrinkage=rate * penalty)
    monitor = SoftmaxMonitor(softmax_descent, X, y, SOFTMAX, rate, penalty, costs, lines, schedule)
    is_recorded, gradient = is_gradient_recorded(X, schedule), Gradient(0 * lines.w, 0 * lines.b)
    targets = np.eye(len(lines.b))
    yield Step(0, *start, detail=gradient if is_recorded else None)
    for before, Xs, ys, cs in schedule.passes(X, y, costs):
        for number, (x, label, share) in enumerate(schedule.batches(Xs, ys, cs), before + 1):
            p = softmax(x @ lines.w.T + lines.b)
            g = share * (p - targets[label]).T  # a row for each class; share = c / batch size
            if schedule.batch == 1:
                gradient = Gradient(g[:, None] * x, g)
            else:
                gradient = sum_gradient(g, x, lines.max_feature)
            is_update = lines.update(-rate, *gradient)
            if not lines.size < monitor.ceiling and monitor.has_diverged():
                return monitor.describe_divergence()
            yield Step(number, lines.w, lines.b, is_update, gradient if is_recorded else None)
        if ending := monitor.check_pass():
            return ending
    return monitor.describe_limit()


def softmax_newton(
    X: Rows,
    y: Indices,
    *,
    penalty: float,
    costs: Costs,
    start: tuple[Matrix, Vector],
    epochs: int,
    class_names: Sequence[object],
) -> Steps:
    """(W, b) ← (W, b) − H⁻¹g for all the classes at once, halving the step until the loss falls.

    Class k has the gradient mean c (pₖ − tₖ) x + λ wₖ, where tₖ is 1 for its own examples. The
    block of H for classes j and k is mean c pⱼ (δⱼₖ − pₖ) xxᵀ + λ δⱼₖ I.
    """
    n, d = X.shape
    X1 = with_ones(X)  # the bias is the weight of a column of ones
    ridge = np.array([penalty] * d + [0.0])  # and is not penalised
    lines = np.column_stack(start)
    shown = lines.size <= MOST_SHOWN and not isinstance(X, Sparse)
    hessian = np.zeros((lines.size, lines.size)) if shown else NOT_SHOWN
    yield Step(
        0, *start, detail=NewtonStep(np.zeros_like(lines), hessian, np.zeros_like(lines), 0.0)
    )

    objective = (
        SparseSoftmax(X, y, penalty, costs, exact=True)
        if isinstance(X, Sparse)
        else SoftmaxObjective(X, y, penalty, costs, exact=True)
    )
    here = objective.locate(start[0], lines @ X1.T)
    dropped = add(lines, -np.column_stack(objective.line(here.theta)))
    for number in range(1, epochs + 1):
        p, errors = softmax_errors(here, y, costs)
        gradient = add(dot(errors / n, X1), ridge * lines)
        if shown and not isinstance(X1, Sparse):
            hessian = snap_gram(softmax_hessian(X1.T, p, costs).reshape(lines.size, -1))
            hessian += np.diag(np.tile(ridge, len(lines)))
        move = newton_move(objective, here)  # H⁻¹g, solved so that it survives a singular H
        ending = verdict(objective, here, move)
        length, here = backtrack(objective, here, move.direction, move.decrement)
        if length:
            direction = np.column_stack(objective.line(move.direction)) + dropped / length
            direction = np.c_[snap_weights(X, direction[:, :-1], direction[:, -1], penalty)]
            W, b = snap_weights(X, *objective.line(here.theta), penalty)
            lines, dropped = np.c_[W, b], 0 * dropped
            yield Step(number, W, b, detail=NewtonStep(gradient, hessian, direction, length))
        if ending and ending.kind == "unbounded":
            return describe_unbounded(X, y, lines[:, :-1], lines[:, -1], class_names)
        if ending or not length:
            return ending or STALLED
    return out_of_steps(epochs)
