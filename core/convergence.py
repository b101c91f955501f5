"""When descent stops, and what the run's own evidence allows its ending to claim."""

from collections import deque
from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from core.arrays import Lines, Matrix, Vector
from core.costs import Costs, mean_cost, weighted
from core.endings import Ending, counted
from core.gradients import compute_slopes
from core.iterate import Iterate
from core.losses import PERCEPTRON, ZERO_ONE, Loss
from core.measures import class_scores, leads, measure, measure_classes, scores
from core.objective import Objective
from core.rates import one_digit, safe_rate
from core.rows import Rows, dense, fits_dense, magnitudes, mean_row, shifted, standard
from core.schedule import Schedule
from core.softmax_objective import SoftmaxObjective
from core.steps import Steps
from core.ties import add

_STEP_TOLERANCE = 1e-9  # a pass that moves (w, b) by less than this share of it is stationary
_GRADIENT_TOLERANCE = 1e-6  # on standardised columns
_CYCLE_TOLERANCE = 1e-3  # a cycle returns to within this share of one typical step
_MAX_GROWTH = 1e6  # times the start plus one step of slope 1
_MAX_WEIGHT = 1e150
_RECENT_PASSES = 16
_MIN_RISING_PASSES = 3
_SATURATED = Ending(
    "unbounded",
    "No finite optimum: the steps have become too small to see, but larger weights would still "
    "widen some margins and narrow none. A penalty λ gives a finite answer.",
)


class ConvergenceMonitor:
    """Watches the `line` of one run of `learner`, a pass at a time.

    A run whose weights reach `ceiling` must ask `has_diverged`.
    """

    subject = "The line separates"

    def __init__(
        self,
        learner: Callable[..., Steps],
        X: Rows,
        y: NDArray[Any],
        loss: Loss,
        rate: float,
        penalty: float,
        costs: Costs,
        line: Iterate,
        schedule: Schedule,
    ) -> None:
        self.X, self.y, self.loss, self.rate, self.penalty = X, y, loss, rate, penalty
        self.learner, self.costs, self.line, self.schedule = learner, costs, line, schedule
        self.start, self.epoch = (line.w, line.b), 0
        self._recent: deque[Lines] = deque([self.start], _RECENT_PASSES + 1)  # at ends of passes
        self._previous = np.append(*self.start)
        self._is_never_zero = bool(not penalty and loss.slope(2.0) < 0)
        # A bounded slope gives bounded steps, so only a penalty that overshoots can compound.
        self._can_diverge = not loss.has_bounded_slope or rate * penalty > 2
        step_size = rate * max(1.0, line.max_feature) * (1 if costs is None else float(costs.max()))
        growth = _MAX_GROWTH * (1 + step_size + float(abs(self._previous).max()))
        self.ceiling = min(growth, _MAX_WEIGHT) if self._can_diverge else _MAX_WEIGHT

    def has_diverged(self) -> bool:
        """Test whether the loss grew with the weights. One long step can also land on a low one."""
        size = self.line.size
        self.ceiling = min(_MAX_GROWTH * size, _MAX_WEIGHT)
        is_low = self._compute_objective(self.line.w, self.line.b) <= self._starting_objective
        return not (size < _MAX_WEIGHT and is_low)

    def check_pass(self) -> Ending | None:
        """Return the ending that the pass just finished proves, if any."""
        w, b = self.line.w, self.line.b
        now, had_update = np.concatenate((w, b), axis=None), w is not self._recent[-1][0]
        moved, self._previous = now - self._previous, now
        self._recent.append((w, b))
        self.epoch += 1
        if moved.dot(moved) > _STEP_TOLERANCE**2 * now.dot(now):
            return None
        if self.loss is ZERO_ONE:
            return Ending(
                "stalled",
                "Stalled: the 0/1 loss is flat on both sides of its jump, so its slope is 0 and "
                "gives no direction to move in. Pick a loss that slopes, such as log or hinge.",
            )
        if self._is_unbounded():
            return None
        g, schedule = weighted(self._compute_slopes(), self.costs), self.schedule
        tolerance = _GRADIENT_TOLERANCE * mean_cost(self.costs)
        # Batches that cancel over a pass still move the line, so each of them must be at rest.
        is_at_rest = (
            schedule.steps_per_pass == 1
            or abs(g).max() <= tolerance
            or (schedule.repeats and not had_update)
        )
        if is_at_rest and self._measure_gradient(g) <= tolerance:
            is_saturated = self._is_never_zero and abs(g).min() <= tolerance
            if is_saturated and fits_dense(self.X) and self._has_endless_direction():
                return _SATURATED
            return self._describe_convergence()
        if not is_at_rest and schedule.repeats and self._has_returned(moved, now, g):
            return Ending(
                "cycling",
                f"Cycling: pass {self.epoch:,} ends where it began, so its updates would repeat "
                "for ever. The examples pull in turn, and a smaller rate makes each pull smaller.",
                self._find_working_rate() if self.rate > self._safe_rate else None,
                since=(self.epoch - 1) * schedule.steps_per_pass,
            )
        return None

    def describe_limit(self) -> Ending:
        """Return the ending of a run that has used all its passes."""
        stopped = f"Stopped at the limit of {counted(self.epoch, 'pass', 'passes')}"
        if self._is_unbounded():
            return Ending(
                "unbounded",
                f"{stopped}. {self.subject} the classes, so there is no finite optimum: the "
                "weights grow without limit. A penalty λ gives them one.",
            )
        unconverged = Ending("limit", f"{stopped}, before it had converged.")
        if self.rate <= self._safe_rate:
            return unconverged
        losses = np.array([self._compute_objective(*line) for line in self._recent])
        rises = add(losses[1:], -losses[:-1])
        is_high = losses[-1] > 2 * self._starting_objective
        if not (is_high or (rises > 0).any()):
            return unconverged
        is_rising = len(rises) >= _MIN_RISING_PASSES and rises.min() > 0
        if self._can_diverge and is_rising and rises[-1] >= rises[0] and is_high:
            return self.describe_divergence()
        passes = "that pass" if len(rises) == 1 else f"the last {len(rises)} passes"
        course = f"rose from {losses[0]:.3g} to {losses[-1]:.3g} over {passes}"
        if not (rises > 0).any():
            first = self._compute_objective(*self.start)
            course = f"ended at {losses[-1]:.3g}, up from {first:.3g} at the start"
        elif (rises < 0).any():
            course = f"oscillated between {losses.min():.3g} and {losses.max():.3g} over {passes}"
        rate = self._find_working_rate()
        evidence = f"At the rate {self.rate:g} the loss {course}."
        return Ending("limit", f"{stopped}. {evidence} {_advise(rate)}", rate)

    def describe_divergence(self) -> Ending:
        rate = self._find_working_rate()
        cause = f"at the rate {self.rate:g} the steps overshoot, and the loss grows"
        return Ending("diverged", f"Diverged: {cause}. {_advise(rate)}", rate)

    def _describe_convergence(self) -> Ending:
        if self.loss is PERCEPTRON and not (self._compute_margins() > 0).all():
            where = "on the line" if self.line.w.any() else "at w = 0"
            return Ending("stalled", f"Stalled: the pulls of the examples cancel {where}.")
        passes = counted(self.epoch, "pass", "passes")
        return Ending("converged", f"Converged after {passes}: the gradient is zero.")

    def _has_returned(self, moved: Vector, now: Vector, g: Vector | Matrix) -> bool:
        """Test whether the steps of a pass cancelled, as opposed to being very short."""
        step = self.rate * abs(g).mean(axis=-1, keepdims=True) / self.schedule.batch
        steps = np.concatenate((step * mean_row(magnitudes(self.X)), step), axis=None)
        has_moved = self.line.w is not self._recent[-2][0]
        bound = np.minimum(_STEP_TOLERANCE * abs(now), _CYCLE_TOLERANCE * steps)
        return has_moved and bool((abs(moved) <= bound).all())

    def _is_unbounded(self) -> bool:
        """Test whether scaling the weights up would lower the loss for ever."""
        return self._is_never_zero and bool((self._compute_margins() > 0).all())

    def _has_endless_direction(self) -> bool:
        """Test whether a direction near the line itself raises some margins and lowers none."""
        objective = Objective(dense(self.X), self.y, self.loss, 0.0, self.costs)
        return objective.endless(objective.locate(self.line.w, self._compute_margins()).theta)

    def _compute_objective(self, w: Vector | Matrix, b: Any) -> float:
        X, y, costs = self.X, self.y, self.costs
        return float(measure(X, y, w, b, loss=self.loss, penalty=self.penalty, costs=costs).loss)

    def _compute_margins(self) -> Vector | Matrix:
        margins: Vector = self.y * scores(self.X, self.line.w, self.line.b)
        return margins

    def _compute_slopes(self) -> Vector | Matrix:
        """Return the derivative of each example's loss with respect to its score."""
        z = scores(self.X, self.line.w, self.line.b)
        if z.ndim == 2:
            return compute_slopes(z, self.y, self.loss, "softmax")
        return compute_slopes(z, (self.y > 0).astype(np.intp), self.loss, "binary")

    def _measure_gradient(self, g: Vector | Matrix) -> float:
        """Return its largest entry on standardised columns, where no scale can hide a slope."""
        scaling = standard(self.X)
        along_w = g @ shifted(self.X, scaling.centre) / len(self.X) + self.penalty * self.line.w
        return max(float(abs(along_w / scaling.spread).max()), float(abs(g.mean(axis=-1)).max()))

    @cached_property
    def _starting_objective(self) -> float:
        """The objective at the start or at zero, whichever is higher."""
        w, b = self.start
        return max(self._compute_objective(w, b), self._compute_objective(0 * w, 0 * b))

    @cached_property
    def _safe_rate(self) -> float:
        return safe_rate(
            self.X, self.loss, batch=self.schedule.batch, penalty=self.penalty, costs=self.costs
        )

    def _find_working_rate(self) -> float | None:
        """Return a smaller rate: from the curvature where that suffices, and otherwise by trial."""
        rate = min(self._safe_rate, one_digit(self.rate / 10))
        if self.loss.curvature or self.loss.has_bounded_slope:
            return self._safe_rate if self._safe_rate < self.rate else rate
        if not self._compute_objective(*self.start) < 1e30:
            return None
        same = {"loss": self.loss, "penalty": self.penalty, "costs": self.costs}
        trial = self.learner(
            self.X, self.y, rate=rate, start=self.start, schedule=self.schedule, **same
        )
        try:
            for _ in range(min(2_000, 20 + 2_000_000 // self.schedule.batch)):
                next(trial)
        except StopIteration as stop:
            if stop.value.kind == "diverged":  # and its own monitor has tried a smaller rate
                return cast(Ending, stop.value).rate
        return rate


class SoftmaxMonitor(ConvergenceMonitor):
    """The same tests for a line for each class. `y` holds the class indices."""

    subject = "The lines separate all"

    def _compute_objective(self, w: Matrix, b: Vector) -> float:
        X, y, loss, penalty = self.X, self.y, self.loss, self.penalty
        found = measure_classes(
            X, y, w, b, scheme="softmax", loss=loss, penalty=penalty, costs=self.costs
        )
        return float(found.loss)

    def _compute_margins(self) -> Matrix:
        return leads(class_scores(self.X, self.line.w, self.line.b), self.y)

    def _has_endless_direction(self) -> bool:
        objective = SoftmaxObjective(dense(self.X), self.y, 0.0, self.costs, exact=True)
        z = scores(self.X, self.line.w, self.line.b)
        return objective.endless(objective.locate(self.line.w, z).theta)


def _advise(rate: float | None) -> str:
    return f"Try {rate:g}." if rate else "Start nearer to zero."
