"""A step that is yet to be shown, and the question that is made of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.measures import scores
from playground.exercises.marking import RESCALED_UPDATE, Key, Slip
from playground.scene.frames import flat
from playground.scene.scene import Scene
from playground.stories.moments import Moments
from playground.stories.slots import Slots
from playground.stories.story import Passage

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Blank:
    """A number to fill in. `place` is its position among the lines' numbers, if it is one."""

    name: str
    place: int | None = None
    about: str = ""  # people's own text


@dataclass(frozen=True)
class Quiz:
    """`given` is all that the student needs. `working` is what the run's story leaves out."""

    given: Passage
    slots: Slots
    blanks: Sequence[Blank]
    key: Key
    working: Sequence[tuple[str, str]] = ()
    tags: str = ""  # the letters that the examples in hand go by


class Turn:
    """Step `number` of a scene. `before` and `after` hold the lines that updates move."""

    def __init__(self, scene: Scene, number: int) -> None:
        self.scene, self.story, self.number = scene, scene.story, number
        self.step = scene.run[number]
        self.moments = Moments(scene.run, np.array([number]))
        self.featured = self.story.featured(self.moments)
        self.shown: Indices = self.featured.positions[0]
        names = f"{self.story.moving}weights", f"{self.story.moving}bias"
        self.before = flat(*map(self.moments.before, names))[0]
        self.after = flat(*map(self.moments.after, names))[0]

    @cached_property
    def rows(self) -> Indices:
        """The training rows in hand."""
        return np.array(self.step.examples, np.intp)

    @cached_property
    def x(self) -> Matrix:
        return self.moments.rows(self.rows)

    @cached_property
    def z(self) -> Vector:
        """Of two classes, the scores that the examples in hand meet."""
        return scores(self.x, self.before[:-1], self.before[-1])

    def vector(self, name: str, slots: Slots, values: Vector) -> str:
        """The markup of a vector's featured entries. Their values go into the slots."""
        slots |= self.featured.entries(name, values) | self.featured.names()
        return self.story.excerpt.column(name)

    def weight_blanks(self) -> list[Blank]:
        names, plain = self.scene.points.space.names, self.story.excerpt.width <= 2
        return [
            Blank(f"w{j + 1}".translate(_SUBSCRIPTS), j, "" if plain else names[j])
            for j in self.shown.tolist()
        ]

    def line_quiz(self, given: Passage, slots: Slots, slips: Sequence[Slip]) -> Quiz:
        """Asks for the new w and b. Each slip holds a whole line."""
        places = np.append(self.shown, len(self.after) - 1)
        blanks = [*self.weight_blanks(), Blank("b", int(places[-1]))]
        key = Key.for_update(
            [blank.name for blank in blanks],
            self.before[places],
            self.after[places],
            [slip._replace(answer=np.asarray(slip.answer)[places]) for slip in slips],
            RESCALED_UPDATE if self.story.excerpt.whole else None,
        )
        return Quiz(given, slots, blanks, key)
