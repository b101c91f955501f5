"""A problem with its worked solution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playground.exercises.marking import Key, Slip, Verdict
from playground.exercises.paper.exact import Example, Line
from playground.exercises.precision import Precision
from playground.settings.choices import Choices
from playground.stories.story import Passage

_THRESHOLD = "Your w is right, but b has the wrong sign. The score is w·x + b, not w·x − b."


class Stage(NamedTuple):
    """A part of the solution, and the `step` of a link at which the playground shows it."""

    told: Passage
    place: int | str


@dataclass(frozen=True)
class Problem:
    """`task` is markup. `settings` make the playground's run the same as the solution's."""

    examples: Sequence[Example]
    task: str
    settings: Mapping[str, str]
    solution: Sequence[Stage]
    answer: Line
    slips: Sequence[Slip]
    rescaled: Verdict

    @property
    def key(self) -> Key:
        truth = self.answer.floats
        slips = [*self.slips, Slip("bias sign", truth * [1, 1, -1], _THRESHOLD, is_observed=True)]
        return Key(("w₁", "w₂", "b"), truth, Precision(), slips, self.rescaled)

    @property
    def link(self) -> dict[str, str]:
        """The settings, spelt as the player will get them back."""
        choices = Choices()
        choices.update({"data": "blank", **self.settings})
        return choices.link()

    @property
    def edits(self) -> str:
        """The points as a link holds them, drawn on the empty canvas."""
        return ";".join(
            f"{i},{x.first},{x.second},{int(y > 0)}" for i, (x, y) in enumerate(self.examples)
        )


def spelt(line: Line) -> str:
    """As the `start` setting is written."""
    return ",".join(f"{number:g}" for number in line.floats)


def different_points(examples: Sequence[Example]) -> bool:
    return len({x for x, _ in examples}) == len(examples)
