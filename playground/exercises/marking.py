"""Marking typed numbers, and saying how a wrong answer came about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Vector
from core.problem import LARGEST
from playground.exercises.precision import Precision

_MOST_LISTED = 3


class Slip(NamedTuple):
    """The answer that a usual mistake leads to, and what to tell whoever made it.

    With `is_observed`, the sentence describes the answer itself, so it is true whatever the cause.
    """

    name: str
    answer: ArrayLike
    sentence: str
    is_observed: bool = False


class Verdict(NamedTuple):
    """An "open" answer is neither right nor wrong, and stays out of the tally."""

    outcome: Literal["right", "wrong", "open"]
    reason: str
    sentence: str


@dataclass(frozen=True)
class Key:
    """The numbers that are asked for, their precision, and the slips, likeliest first.

    Where the numbers are a whole line, `rescaled` is the verdict on a multiple of it, with a
    place for the `{factor}`. If that verdict is "right", slips too are known at any scale.
    """

    names: Sequence[str]
    truth: Vector
    precision: Precision
    slips: Sequence[Slip] = ()
    rescaled: Verdict | None = None

    @classmethod
    def for_update(
        cls,
        names: Sequence[str],
        before: Vector,
        after: Vector,
        slips: Sequence[Slip],
        rescaled: Verdict | None = None,
    ) -> Self:
        return cls(names, after, Precision.for_update(before, after), slips, rescaled)

    def read(self, answer: Sequence[float]) -> Vector:
        numbers = np.array(answer, float)
        if numbers.shape != self.truth.shape or not (abs(numbers) <= LARGEST).all():
            raise ValueError(f"Give a number for each of {_listed(self.names)}.")
        return numbers

    @property
    def any_scale(self) -> bool:
        return self.rescaled is not None and self.rescaled.outcome == "right"

    def describe_precision(self) -> str:
        if self.any_scale:  # of which a small multiple has few digits in any fixed decimals
            return "Round to 3 significant digits or more."
        return self.precision.describe()

    def marks(self, answer: Vector) -> list[bool]:
        """Which numbers are right. Where any scale will do, the answer's w sets the scale."""
        good = self.precision.compare(answer, self.truth)
        if (verdict := next(self._verdicts(answer), None)) and verdict.outcome != "wrong":
            good[:] = True
        elif self._has_direction(answer):
            good[:-1], good[-1] = True, False
        return [bool(mark) for mark in good]

    def mark(self, answer: Vector, *, tell: bool = True) -> Verdict:
        """Unless it may `tell`, an unexplained miss gives no number away."""
        return next(self._verdicts(answer), None) or self._differences(answer, tell)

    def _verdicts(self, answer: Vector) -> Iterator[Verdict]:
        """Every account that fits the answer, the best first."""
        precision = self.precision
        agrees, factor = precision.compare(answer, self.truth), self._find_factor(answer)
        if agrees.all():
            yield Verdict("right", "right", "Every number agrees.")
        if self.any_scale and factor > 0:
            yield self._describe_scale(factor)
        fitting = [slip for slip in self.slips if self._fits(answer, slip)]
        if precision.compare(answer, self.truth, as_typed=True).all():
            given = precision.given
            hides_step = given is not None and precision.compare(answer, given, as_typed=True).all()
            if not (fitting or hides_step):
                yield Verdict("right", "right", "Every number agrees, to the digits that you gave.")
            yield self._ask_for_digits()
        if self.any_scale and precision.find_factor(answer, self.truth, loosely=True) > 0:
            yield self._ask_for_digits()
        if fitting:
            yield diagnose_slips(fitting)
        if (agrees | (abs(answer - self.truth) <= 0.01 * abs(self.truth))).all():
            yield Verdict(
                "wrong", "rounding", f"Very close: within 1%. {self.describe_precision()}"
            )
        if factor > 0:
            yield self._describe_scale(factor)
        if factor < 0:
            swapped = "That is the right line facing the wrong way: it swaps the two classes."
            yield Verdict("wrong", "facing", f"{swapped} w points toward the positive one.")
        if self._has_direction(answer):
            cut = "Your w has the right direction, but with it your b puts the cut elsewhere."
            yield Verdict("wrong", "cut", cut)

    def _fits(self, answer: Vector, slip: Slip) -> bool:
        if self.any_scale:
            return self.precision.find_factor(answer, slip.answer) > 0
        return bool(self.precision.compare(answer, slip.answer).all())

    def _find_factor(self, answer: Vector) -> float:
        return self.precision.find_factor(answer, self.truth) if self.rescaled else 0.0

    def _has_direction(self, answer: Vector) -> bool:
        return self.any_scale and self.precision.find_factor(answer[:-1], self.truth[:-1]) > 0

    def _describe_scale(self, factor: float) -> Verdict:
        assert self.rescaled
        return self.rescaled._replace(sentence=self.rescaled.sentence.format(factor=short(factor)))

    def _ask_for_digits(self) -> Verdict:
        sentence = "That fits, but has too few digits to tell it from a wrong answer."
        return Verdict("open", "digits", f"{sentence} {self.describe_precision()}")

    def _differences(self, answer: Vector, tell: bool) -> Verdict:
        right, gaps = [], []
        for name, gap, good in zip(
            self.names, answer - self.truth, self.marks(answer), strict=True
        ):
            size = f"{short(abs(gap))} " if tell else ""
            if good:
                right.append(name)
            else:
                gaps.append(f"{name} is {size}too {'high' if gap > 0 else 'low'}")
        if len(gaps) > _MOST_LISTED:
            gaps = ["the others differ" if right else "None of the numbers agrees"]
        kept = f"You have {_listed(right)} right, but " if right else ""
        advice = "Look for the first line of the working that differs from yours."
        return Verdict("wrong", "other", f"{kept}{_listed(gaps)}. {advice}")


def diagnose_slips(fitting: Sequence[Slip]) -> Verdict:
    """Name the slip that an answer fits. Where several fit, none is asserted."""
    observed = [slip for slip in fitting if slip.is_observed]
    first = (observed or fitting)[0]
    summaries = dict.fromkeys(re.split(r"[.:] |\.$", slip.sentence)[0] for slip in fitting)
    if observed or len(summaries) == 1:
        return Verdict("wrong", first.name, first.sentence)
    alternatives = ". Or: ".join(summaries)
    return Verdict("wrong", first.name, f"More than one mistake gives this. {alternatives}.")


def another_scale(why: str, outcome: Literal["right", "wrong"] = "wrong") -> Verdict:
    """A key's `rescaled`, where `why` says whether the scale matters."""
    sentence = "That is the right line at another scale: {factor} times the true numbers."
    return Verdict(outcome, "scale", f"{sentence} {why}")


RESCALED_UPDATE = another_scale("It predicts the same, but the updates to come would differ.")


def short(value: float) -> str:
    return f"{value:.3g}" if not 1e3 <= value < 1e7 else f"{value:,.0f}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
