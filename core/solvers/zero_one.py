"""The line with the fewest mistakes, in one or two dimensions.

Any line can be slid, without changing a prediction, until it is about to touch a point. So it is
enough to turn a line about each point in turn and count as the others cross it: n² log n in all.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Indices, Line, Matrix, Vector
from core.costs import Costs, weighted
from core.endings import Ending, mistakes_made
from core.measures import tally
from core.proofs.separability import decide_separability
from core.solution import Solution
from core.whitening import ROUNDING

MAX_POINTS = 2_000  # distinct points
_PAIRS_AT_ONCE = 20_000
_SAME = 1e-7  # sums of class weights that are this close differ only by rounding


class _Turn(NamedTuple):
    """A line through a pivot, with the positive side on its left. The best sorts first."""

    mistakes: float
    tightness: float  # minus the angle through which it can turn freely
    pivot: int
    angle: float


def solve_zero_one(X: Matrix, y: Vector, costs: Costs = None) -> Solution:
    """Points that coincide, or lie in line, to within their rounding are taken to do so exactly."""
    line = decide_separability(X, y).line
    if line is not None and _mistakes(X, y, line, costs) == 0:
        return Solution(*line, Ending("converged", "Converged: this line makes no mistakes."))
    d = X.shape[1]
    if d > 2:
        raise ValueError(
            "No line separates these classes, and the line with the fewest mistakes can only be "
            f"found for one or two features, not {d:,}. Try the pocket perceptron or the SVM."
        )
    points, place = _distinct(X if d == 2 else np.c_[X, np.zeros(len(X))])
    if len(points) > MAX_POINTS:
        raise ValueError(
            "No line separates these classes, and the line with the fewest mistakes can only be "
            f"found for up to {MAX_POINTS:,} different points, not {len(points):,}. Try the pocket "
            "perceptron or the SVM."
        )

    unit = np.array([_typical_step(column) for column in points.T])
    votes = np.bincount(place, weights=weighted(y, costs)).astype(float)  # positives less negatives
    turns = sorted(_best_turns(points, unit, votes, positives=tally(y > 0, costs)))
    best = np.zeros(d), 1.0 if votes.sum() > 0 else -1.0
    fewest = _mistakes(X, y, best, costs)
    for turn in turns:
        if turn.mistakes >= fewest - _SAME:
            break
        w, b = _clear_of_pivot(points, unit, votes, turn)
        if (mistakes := _mistakes(X, y, (w[:d], b), costs)) < fewest:
            best, fewest = (w[:d], b), mistakes
    return Solution(
        *best, _ending(fewest, turns[0].mistakes if turns else fewest, costs is not None)
    )


def _mistakes(X: Matrix, y: Vector, line: Line, costs: Costs) -> float:
    """A point on the line counts as a mistake."""
    return float(tally(y * (X @ line[0] + line[1]) <= 0, costs))


def _distinct(X: Matrix) -> tuple[Matrix, Indices]:
    """The different points, and which of them each row is. 0.1 + 0.2 and 0.3 are the same."""
    columns = []
    for column in X.T:
        values, place = np.unique(column, return_inverse=True)
        new = np.r_[True, np.diff(values) > ROUNDING * abs(values[1:])]
        columns.append(values[new][np.cumsum(new)[place] - 1])
    pairs, place = np.unique(columns[0] + 1j * columns[1], return_inverse=True)
    return np.c_[pairs.real, pairs.imag], place


def _typical_step(column: Vector) -> float:
    """A unit for the column that an outlier cannot spoil, so that angles stay well apart."""
    values = np.unique(column)
    return float(np.median(abs(values - np.median(values)))) or 1.0


def _best_turns(points: Matrix, unit: Vector, votes: Vector, positives: float) -> list[_Turn]:
    """For each pivot, the best line through it, with the pivot counted on its better side."""
    turns = []
    block = max(1, _PAIRS_AT_ONCE // len(points))
    for first in range(0, len(points), block):
        pivots = np.arange(first, min(first + block, len(points)))
        angles, widths, left = _sweep(points, unit, votes, pivots)
        right = votes.sum() - votes[pivots, None] - left
        won = np.where(widths > 0, np.maximum(left, right), -np.inf)
        merit = widths * (won >= won.max(axis=1, keepdims=True) - _SAME)  # width breaks ties
        for row, (pivot, gap) in enumerate(zip(pivots, merit.argmax(axis=1), strict=True)):
            at = row, gap
            if widths[at] > 0:
                mistakes = positives - max(left[at], right[at]) - max(votes[pivot], 0)
                angle = angles[at] + np.pi * (right[at] > left[at])
                turns.append(_Turn(round(float(mistakes), 7), -widths[at], int(pivot), angle))
    return turns


def _sweep(
    points: Matrix, unit: Vector, votes: Vector, pivots: Indices
) -> tuple[Matrix, Matrix, Matrix]:
    """Give a line half a turn about each pivot, stopping between one point and the next.

    For each stop: its angle, the room there beyond rounding, and the votes on the line's left.
    """
    dx, dy = ((column - column[pivots, None]) / unit[j] for j, column in enumerate(points.T))
    blur_x, blur_y = (ROUNDING * (size + size[pivots, None]) / 2 for size in abs(points / unit).T)
    others = (dx != 0) | (dy != 0)
    blur = ROUNDING + (blur_x * abs(dy) + blur_y * abs(dx)) / np.where(others, dx**2 + dy**2, 1)
    above = (dy > 0) | ((dy == 0) & (dx > 0))
    side = np.where(above, 1.0, -1.0) * others
    angles = np.arctan2(abs(dy), side * dx + 0.0)

    order = angles.argsort(axis=1)
    angles, blur, crossing = (np.take_along_axis(a, order, 1) for a in (angles, blur, side * votes))
    opens = angles + blur
    closes = np.roll(angles - blur, -1, axis=1)
    closes[:, -1] += np.pi
    return (opens + closes) / 2, closes - opens, (above @ votes)[:, None] - crossing.cumsum(axis=1)


def _clear_of_pivot(points: Matrix, unit: Vector, votes: Vector, turn: _Turn) -> Line:
    """Slide the line off its pivot, half way to the next point."""
    w = np.array([-np.sin(turn.angle), np.cos(turn.angle)]) / unit
    side = 1.0 if votes[turn.pivot] > 0 else -1.0
    behind = -side * ((points - points[turn.pivot]) @ w)
    room = behind[behind > 0].min() if (behind > 0).any() else 1.0
    return w, float(side * room / 2 - w @ points[turn.pivot])


def _ending(mistakes: float, possible: float, costed: bool) -> Ending:
    made = f"this line makes {mistakes_made(mistakes, costed)}"
    if mistakes <= possible + _SAME:
        return Ending(
            "converged",
            f"Converged: {made}, and no line {'does better' if costed else 'makes fewer'}.",
        )
    return Ending(
        "stalled",
        f"Stalled: {made}. One with {possible:,.6g} passes too close to the points to be written "
        "down without rounding. Standardising the columns may help.",
    )
