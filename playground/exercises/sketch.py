"""Marking a line that was drawn by hand. It has no scale and no sides, only a place."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector
from playground.exercises.marking import Slip, Verdict, diagnose_slips

MOST_DEGREES = 5
MOST_SHIFT = 0.05  # of the width of the points


class Miss(NamedTuple):
    """How far a line is turned anticlockwise from another, and how far it is shifted."""

    degrees: float
    shift: float

    @property
    def size(self) -> float:
        """Up to 1, the eye could not be expected to do better."""
        return max(abs(self.degrees) / MOST_DEGREES, self.shift / MOST_SHIFT)


def miss(line: Vector, wanted: Vector, X: Matrix) -> Miss:
    """The shift is measured where the wanted line comes nearest to the middle of the points."""
    w, v = line[:2], wanted[:2]
    if not (w.any() and v.any()):
        return Miss(90, np.inf)
    middle, width = (X.min(axis=0) + X.max(axis=0)) / 2, np.ptp(X, axis=0).max() or 1
    foot = middle - v * (v @ middle + wanted[2]) / (v @ v)
    turn = np.degrees(np.arctan2(w[1], w[0]) - np.arctan2(v[1], v[0]))
    shift = abs(w @ foot + line[2]) / np.hypot(*w) / width
    return Miss(float((turn + 90) % 180 - 90), float(shift))


def mark_sketch(
    line: Vector, before: Vector, after: Vector, slips: Iterable[Slip], X: Matrix
) -> Verdict:
    """Each of the `slips` must hold a line."""
    if not after[:2].any():
        return Verdict("open", "no line", "This step leaves w = 0, so there is no line to draw.")
    off = miss(line, after, X)
    if off.size <= 1:
        if miss(before, after, X).size <= 1 and not np.array_equal(before, after):
            slight = "Your line fits, but so does the old one: this step is too small for the eye."
            return Verdict("open", "slight", f"{slight} Type the numbers to be marked.")
        return Verdict("right", "right", f"Your line is in place, within {_angle(off)}.")
    # A drawn line shows no numbers, so it cannot show that any one slip was made.
    fitting = [
        slip._replace(is_observed=False)
        for slip in slips
        if miss(line, np.asarray(slip.answer, float), X).size <= 1
    ]
    if fitting:
        verdict = diagnose_slips(fitting)
        sentence = f"Your line is where a usual slip puts it. {verdict.sentence}"
        return verdict._replace(sentence=sentence)
    return Verdict("wrong", "other", _difference(off, miss(before, after, X)))


def _angle(off: Miss) -> str:
    return f"{max(abs(off.degrees), 1):.0f}°"


def _difference(off: Miss, old: Miss) -> str:
    way = "anticlockwise" if off.degrees > 0 else "clockwise"
    if abs(off.degrees) <= MOST_DEGREES:
        return "Your line has the right slope, but lies to one side. The bias b sets that."
    turned = f"Your line is turned {_angle(off)} {way} of the true one."
    if abs(old.degrees) <= MOST_DEGREES or np.isinf(old.shift):
        return f"{turned} The line is always square to the new w."
    share = 1 - off.degrees / old.degrees  # of the turn that was needed
    how = "too far" if share > 1 else "not far enough"
    return f"{turned} You turned it " + (
        f"the right way, but {how}." if share > 0 else "the wrong way."
    )
