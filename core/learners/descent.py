"""Gradient descent on any loss: one example, a mini-batch or the whole set at a step."""

from core.arrays import Line, Vector
from core.convergence import ConvergenceMonitor
from core.costs import Costs
from core.denominator import find_denominator
from core.gradients import Gradient, is_gradient_recorded, sum_gradient
from core.iterate import Iterate
from core.losses import Loss
from core.rows import Rows
from core.schedule import Schedule
from core.steps import Step, Steps


def descent(
    X: Rows,
    y: Vector,
    *,
    loss: Loss,
    rate: float,
    penalty: float,
    costs: Costs,
    start: Line,
    schedule: Schedule,
) -> Steps:
    """Step down the slope of mean c ℓ(y·z) + (λ/2)‖w‖² (Cauchy, 1847; Widrow and Hoff, 1960).

    With g = c ℓ′(y·z)·y for each example in the batch, where c is the weight of its class:
    w ← w − η (mean(g x) + λ w) and b ← b − η mean(g).
    """
    denominator = None
    if loss.has_integer_slope and not penalty:
        denominator = find_denominator(X, rate, start, costs, schedule.batch_sizes)
    line = Iterate(X, start, denominator, shrinkage=rate * penalty)
    monitor = ConvergenceMonitor(descent, X, y, loss, rate, penalty, costs, line, schedule)
    is_recorded, gradient = is_gradient_recorded(X, schedule), Gradient(0 * line.w, 0.0)
    yield Step(0, *start, detail=gradient if is_recorded else None)
    for before, Xs, ys, cs in schedule.passes(X, y, costs):
        for number, (x, label, share) in enumerate(schedule.batches(Xs, ys, cs), before + 1):
            g = share * label * loss.slope(label * line.score(x))  # share = c / batch size
            if schedule.batch == 1:
                is_update = line.update(-rate * float(g), x, 1.0)
            else:
                gradient = sum_gradient(g, x, line.max_feature)
                is_update = line.update(-rate, gradient.dw, float(gradient.db))
            if not line.size < monitor.ceiling and monitor.has_diverged():
                return monitor.describe_divergence()
            yield Step(number, line.w, line.b, is_update, gradient if is_recorded else None)
        if ending := monitor.check_pass():
            return ending
    return monitor.describe_limit()
