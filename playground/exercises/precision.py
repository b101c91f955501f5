"""How closely a typed answer must agree with the true one. The student is told beforehand."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Mask, Vector

MIN_DECIMALS = 2
DISPLAYED_DIGITS = 5  # significant digits of the numbers that a question gives
WORKING_ERROR = 0.005  # the share of a change that rounding on the way to it may cost


@dataclass(frozen=True)
class Precision:
    """Answers are compared to `decimals` places.

    `given` holds the old values as the question gives them, if it may have rounded them.
    """

    decimals: int = MIN_DECIMALS
    given: Vector | None = None

    @classmethod
    def for_update(cls, before: Vector, after: Vector) -> Self:
        """Ask for two digits of the largest change, but for no more than `before` is shown with."""
        change = abs(after - before).max()
        decimals = 1 - _get_exponent(change) if change else MIN_DECIMALS
        if not _is_short(before):
            decimals = min(decimals, DISPLAYED_DIGITS - 1 - _get_exponent(abs(before).max()))
        return cls(max(decimals, MIN_DECIMALS), before)

    @property
    def half_unit(self) -> float:
        return 0.5 * 10.0**-self.decimals

    def describe(self) -> str:
        return f"Round to {self.decimals} decimal places or more."

    def compare(self, answer: Vector, expected: ArrayLike, *, as_typed: bool = False) -> Mask:
        """Return which numbers agree. With `as_typed`, each only to the decimals that it has."""
        expected = np.asarray(expected, float)
        decimals = np.full(len(answer), self.decimals)
        if as_typed:
            decimals = np.array([_count_decimals(it, self.decimals) for it in answer.tolist()])
        # A value that is exactly halfway may be rounded either way.
        tolerance = 0.5 * 10.0**-decimals + 4 * np.spacing(abs(expected) + abs(answer))
        if self.given is not None and not (_is_short(self.given) and _is_short(expected)):
            tolerance += WORKING_ERROR * abs(expected - self.given)
            if not _is_short(self.given):
                tolerance += 10.0 ** (1 - DISPLAYED_DIGITS) * abs(self.given).max()
        return np.asarray(abs(answer - expected) <= tolerance * (1 + 1e-6))

    def find_factor(self, answer: Vector, expected: ArrayLike, *, loosely: bool = False) -> float:
        """Return the k for which `answer` is k × `expected` rounded, or 0 if there is none.

        The rounding is to three significant digits, or to `decimals` places. Unless `loosely`,
        those places must fix the answer's direction to 1%.
        """
        expected = np.asarray(expected, float)
        absolute = self.half_unit if loosely else min(self.half_unit, 0.01 * abs(answer).max())
        tolerance = np.maximum(absolute, 0.005 * abs(answer)) * (1 + 1e-6)
        nonzero = expected != 0
        if not nonzero.any() or (abs(answer) > tolerance)[~nonzero].any():
            return 0.0
        ratios = answer[nonzero] / expected[nonzero]
        widths = tolerance[nonzero] / abs(expected[nonzero])
        low, high = (ratios - widths).max(), (ratios + widths).min()
        if low > high or low <= 0 <= high:
            return 0.0
        return float(np.clip(answer @ expected / (expected @ expected), low, high))


def _get_exponent(value: float) -> int:
    """The power of ten of the first digit, so that 0.0999… from 0.3 − 0.2 counts as 0.1."""
    return math.floor(math.log10(float(f"{value:.{DISPLAYED_DIGITS}g}")))


def _count_decimals(value: float, limit: int) -> int:
    return next((k for k in range(MIN_DECIMALS, limit) if round(value, k) == value), limit)


def _is_short(values: Vector) -> bool:
    """Whether the screen shows `values` in full, so that nothing is lost by copying them."""
    return all(
        float(f"{value:.{DISPLAYED_DIGITS}g}") == float(f"{value:.12g}")
        for value in values.tolist()
    )
