"""The two things that a lesson can say about the model. Both are looked up, never evaluated.

A reading     mistakes     score(2, 1)     margin @ C=100&step=optimum     bias @ before
A condition   mistakes = 0     accuracy >= 95%     margin > margin @ before     ending = cycling
"""

import difflib
import math
import re
from dataclasses import dataclass
from typing import Any, Self

from playground.lessons.links import Link
from playground.lessons.measures import MEASURES, Measure, Value
from playground.lessons.sight import Studio
from playground.settings.fields import read_number

_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Context:
    """Readings are taken `here`, unless they ask for the slide as it was `before`."""

    studio: Studio
    before: Link
    here: Link


@dataclass(frozen=True)
class Reading:
    text: str
    measure: Measure
    argument: str
    before: bool
    changes: Link

    @classmethod
    def parse(cls, text: str) -> Self:
        call, _, where = (part.strip() for part in text.partition("@"))
        found = re.fullmatch(r"(\w+)(?:\(([^()]*)\))?", call)
        if not found or found[1] not in MEASURES:
            near = difflib.get_close_matches(call[:40].partition("(")[0], MEASURES, 1)
            advice = f"Did you mean {near[0]}?" if near else "Try mistakes, or score(2, 1)."
            raise ValueError(f"“{call[:40]}” is not a measure. {advice}")
        measure, argument = MEASURES[found[1]], (found[2] or "").strip()
        if argument and not measure.takes:
            raise ValueError(f"The measure {found[1]} takes nothing in brackets.")
        changes, before = re.subn(r"^before(&|$)", "", where)
        return cls(text.strip(), measure, argument, bool(before), Link.parse(changes))

    @property
    def label(self) -> str:
        return self.measure.named(self.argument)

    def resolve_link(self, context: Context) -> Link:
        return (context.before if self.before else context.here).changed(self.changes)

    def take(self, context: Context) -> Value:
        value = self.measure.read(context.studio.sight(self.resolve_link(context)), self.argument)
        return str(value) if self.measure.unit == "word" else float(value) + 0.0

    def told(self, value: Value) -> dict[str, Any]:
        """As the player prints it."""
        return {"value": value, "unit": self.measure.unit}


@dataclass(frozen=True)
class Condition:
    text: str
    left: Reading
    sign: str
    right: Reading | Value

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = re.split(r"\s(<=|>=|!=|[=<>≤≥≠])\s", text.strip())
        if len(parts) != 3:
            raise ValueError(
                f"“{text[:60]}” is not a condition. Write one such as “mistakes = 0”, with a "
                "space on each side of =, !=, <, <=, > or >=."
            )
        left, sign = Reading.parse(parts[0]), _SIGNS.get(parts[1], parts[1])
        worded = left.measure.unit == "word"
        right = _operand(parts[2].strip(), worded)
        if worded and sign not in "=≠":
            raise ValueError(f"“{parts[0][:40]}” is a word, so it takes only = or !=.")
        if isinstance(right, Reading) and worded != (right.measure.unit == "word"):
            raise ValueError(f"“{text[:60]}” compares a word with a number.")
        return cls(text, left, sign, right)

    def sides(self, context: Context) -> tuple[Value, Value]:
        right = self.right.take(context) if isinstance(self.right, Reading) else self.right
        return self.left.take(context), right

    def holds_for(self, left: Value, right: Value) -> bool:
        """Numbers within a millionth of each other are equal, and NaN satisfies nothing."""
        if isinstance(left, str) or isinstance(right, str):
            return (left == right) == (self.sign == "=")
        if math.isnan(left) or math.isnan(right):
            return False
        if math.isclose(left, right, rel_tol=1e-6, abs_tol=1e-9):
            return self.sign in "=≤≥"
        return self.sign in ("<≤≠" if left < right else ">≥≠")

    def holds(self, context: Context) -> bool:
        return self.holds_for(*self.sides(context))


def _operand(text: str, worded: bool) -> Reading | Value:
    if worded:
        return Reading.parse(text) if re.split(r"[ (@]", text)[0] in MEASURES else text
    try:
        return read_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return Reading.parse(text)
