"""The support vector machine, trained by sequential minimal optimisation (Platt, 1998).

SMO climbs the dual problem in `core.proofs.kkt`. That must keep Σ α y = 0, so the least it can
change is two α at once, and the best such change has a closed form. The pair is chosen as LIBSVM
chooses it (Fan, Chen and Lin, 2005).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Vector
from core.costs import Costs, weighted
from core.endings import Ending, counted
from core.proofs.kkt import KKT_TOLERANCE, dual_objective, primal_objective
from core.proofs.separability import NO_HARD_MARGIN, decide_separability
from core.rows import (
    Rows,
    by_columns,
    dense,
    mean_row,
    shifted,
    squared_norms,
)
from core.steps import Step, Steps
from core.ties import add, find_first_maximum, is_zero, snap_to_zero

KKT_GAP = KKT_TOLERANCE / 10  # stop once no pair's violation is larger


class Pair(NamedTuple):
    """The working of one step. Step 0 has i = j = −1."""

    i: int
    j: int
    alpha_i_before: float
    alpha_j_before: float
    alpha_i: float  # αᵢ + yᵢ t
    alpha_j: float  # αⱼ − yⱼ t
    violation: float  # (yᵢ − w·xᵢ) − (yⱼ − w·xⱼ), before the step
    curvature: float  # ‖xᵢ − xⱼ‖²
    step: float  # t = min(violation / curvature, the room left between 0 and C)
    clipped: bool  # whether the room decided t
    dual: float  # after the step
    primal: float  # after the step
    residual_i: float  # yᵢ − w·xᵢ, before the step
    residual_j: float
    free_count: int  # of the points with 0 < α < C, after the step
    free_total: float  # their Σ (y − w·x). The bias is the mean
    bias_low: float  # with no such point, the bias is midway between these KKT bounds
    bias_high: float


_NO_PAIR = Pair._make((-1, -1, *[0.0] * 7, False, *[0.0] * 4, 0, 0.0, 0.0, 0.0))


def smo(X: Rows, y: Vector, *, C: float, costs: Costs, epochs: int) -> Steps:
    """Take the pair that disagrees most usefully about the bias, and move until it agrees:

    αᵢ ← αᵢ + yᵢ t,  αⱼ ← αⱼ − yⱼ t,  w ← w + t (xᵢ − xⱼ).

    Each α stays between 0 and C c, where c is the weight of the point's class. Of points that
    are equally good choices, the first is taken.
    """
    caps = weighted(C, costs)
    alpha, w = np.zeros(len(X)), np.zeros(X.shape[1])
    start = primal_objective(w, np.zeros(len(X)), caps)
    yield Step(0, w, 0.0, detail=_NO_PAIR._replace(primal=start))
    if np.isinf(C) and not decide_separability(dense(X), y).separable:
        return NO_HARD_MARGIN

    X = by_columns(X)
    centre = mean_row(X)
    centre_sizes = abs(centre)
    centred = shifted(X, centre)  # far from the origin, w·x would lose its digits
    wanted = y  # y − w·x: the bias that would put each point on its margin
    room = _Room(y, caps)
    number, shift, shift_magnitude, weight_sizes = 0, 0.0, 0.0, w

    def get_magnitude(row: int) -> float:
        """Return the sum of the absolute values of the terms of `wanted[row]`."""
        return 1 + float(abs(centred[row]).dot(weight_sizes))

    while True:
        i = find_first_maximum(wanted - room.cannot_rise, get_magnitude)
        apart = shifted(X, X[i])  # x − xᵢ
        violation = np.maximum(y[i] - y + apart @ w - room.cannot_fall, 0)
        magnitude = get_magnitude(i) + shift_magnitude
        if snap_to_zero(float(violation.max()) - KKT_GAP, magnitude) <= 0:
            return _converged(number, alpha)
        if number == epochs * len(X):
            return _out_of_steps(number, violation.max())

        curvature = squared_norms(apart)
        j = _choose_partner(violation, curvature, get_magnitude)
        best = float(violation[j] / curvature[j])
        before = alpha.item(i), alpha.item(j)
        t = min(best, room.to_rise(i, before[0]), room.to_fall(j, before[1]))
        residuals = [snap_to_zero(wanted.item(k) - shift, magnitude) for k in (i, j)]

        after = room.snap(i, j, before[0] + y.item(i) * t, before[1] - y.item(j) * t, t)
        alpha[i], alpha[j] = after
        w = add(w, -t * apart[j])

        wanted = y - centred @ w
        room.note(i, after[0])
        room.note(j, after[1])
        weight_sizes = abs(w)
        shift, shift_magnitude = float(w.dot(centre)), float(weight_sizes.dot(centre_sizes))
        magnitude += shift_magnitude
        centred_b, bias_working = _find_bias(wanted, room, shift, magnitude)
        number += 1
        dual = dual_objective(w, alpha)
        primal = primal_objective(w, 1 + y * (centred_b - wanted), caps)
        step = violation.item(j), curvature.item(j), t, add(t, -best) < 0
        pair = Pair._make((i, j, *before, *after, *step, dual, primal, *residuals, *bias_working))
        b = snap_to_zero(centred_b - shift, magnitude)
        yield Step(number, w, b, detail=pair, examples=(i, j))


def _choose_partner(
    violation: Vector, curvature: Vector, get_magnitude: Callable[[int], float]
) -> int:
    """Return the j whose step would gain the most, which is v² / ‖xᵢ − xⱼ‖²."""
    gain = (violation > KKT_GAP) * violation**2 / (curvature + 1e-300)
    return find_first_maximum(
        gain, lambda j: gain.item(j) * (2 * get_magnitude(j) / violation.item(j))
    )


def alpha_after(
    n: int, i: NDArray[np.integer], j: NDArray[np.integer], alpha_i: Vector, alpha_j: Vector
) -> Vector:
    """All n multipliers after step k, from those columns of `Pair` for steps 0 to k."""
    rows = np.column_stack([i, j]).astype(np.intp).ravel()
    values = np.column_stack([alpha_i, alpha_j]).ravel()
    latest = np.full(n, -1)
    np.maximum.at(latest, rows[rows >= 0], np.flatnonzero(rows >= 0))
    return np.where(latest >= 0, values[latest], 0.0)


class _Room:
    """How far each y α can rise or fall before α reaches 0 or C.

    `cannot_rise` and `cannot_fall` are ∞ for a point with no room and 0 for the rest, so taking
    them off rules those points out of a maximum.
    """

    def __init__(self, y: Vector, C: float | Vector) -> None:
        caps = np.broadcast_to(np.asarray(C, float), len(y))
        self.y, self.C = y.data, caps.data  # indexing these gives plain floats
        self.cannot_rise, self.cannot_fall = np.where(y > 0, 0, np.inf), np.where(y > 0, np.inf, 0)

    def to_rise(self, i: int, alpha: float) -> float:
        return self.C[i] - alpha if self.y[i] > 0 else alpha

    def to_fall(self, i: int, alpha: float) -> float:
        return alpha if self.y[i] > 0 else self.C[i] - alpha

    def note(self, i: int, alpha: float) -> None:
        self.cannot_rise[i] = 0 if self.to_rise(i, alpha) else np.inf
        self.cannot_fall[i] = 0 if self.to_fall(i, alpha) else np.inf

    def snap(self, i: int, j: int, alpha_i: float, alpha_j: float, t: float) -> tuple[float, float]:
        """An α that only rounding keeps from 0 or C is put there, so support vectors are exact."""
        magnitude = t + max(alpha_i, alpha_j)
        return _snapped(alpha_i, self.C[i], magnitude), _snapped(alpha_j, self.C[j], magnitude)


def _snapped(alpha: float, C: float, magnitude: float) -> float:
    return 0.0 if is_zero(alpha, magnitude) else C if is_zero(C - alpha, magnitude) else alpha


def _find_bias(
    wanted: Vector, room: _Room, shift: float, magnitude: float
) -> tuple[float, tuple[int, float, float, float]]:
    """Return the mean of `wanted` where 0 < α < C; with no such point, the middle of its bounds.

    The second value is the last four fields of `Pair`, for which y − w·x is `wanted` − `shift`.
    """
    free = wanted[room.cannot_rise == room.cannot_fall]
    if count := len(free):
        total = float(free.sum())
        return total / count, (count, snap_to_zero(total - count * shift, count * magnitude), 0, 0)
    low, high = float((wanted - room.cannot_rise).max()), float((wanted + room.cannot_fall).min())
    bounds = snap_to_zero(low - shift, magnitude), snap_to_zero(high - shift, magnitude)
    return (low + high) / 2, (0, 0.0, *bounds)


def _converged(steps: int, alpha: Vector) -> Ending:
    return Ending(
        "converged",
        f"Converged: after {counted(steps, 'step')} every point meets its KKT condition, "
        f"with {counted(int(np.count_nonzero(alpha)), 'support vector')}.",
    )


def _out_of_steps(steps: int, violation: float) -> Ending:
    return Ending(
        "limit",
        f"Stopped at the limit of {counted(steps, 'step')}, short of the optimum: a pair still "
        f"violates the KKT conditions by {violation:.2g}. Allow more passes, lower C, or "
        "standardise the columns.",
    )
