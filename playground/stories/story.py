"""What the screen needs to know about an algorithm. Each algorithm overrides what is its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core import LOSSES, Model, Run
from core.arrays import Matrix, Vector
from core.measures import Measures
from playground.stories.moments import Moments
from playground.stories.slots import Excerpt, Featured, Slots
from playground.stories.typeset import maths, prose

LOSS_TITLES = {
    "zero_one": "0/1",
    "perceptron": "Perceptron",
    "squared": "Squared",
    "log": "Log",
    "hinge": "Hinge",
    "squared_hinge": "Squared hinge",
    "exponential": "Exponential",
}


@dataclass(frozen=True)
class Passage:
    """A sentence, and under it each rule beside the same rule with numbers in it."""

    sentence: str
    lines: Sequence[tuple[str, str]] = ()
    title: str = ""

    def get_slot_names(self) -> set[str]:
        return set(re.findall(r"«(\w+)", f"{self.sentence}{self.lines}"))

    def html(self) -> dict[str, Any]:
        lines = [[maths(rule), maths(numbers)] for rule, numbers in self.lines]
        return {"title": self.title, "sentence": prose(self.sentence), "lines": lines}


class Story:
    """One run, told. `rows` holds the number that the person knows each training point by."""

    title: ClassVar[str]
    short_title: ClassVar[str]
    about: ClassVar[str]
    pace = 2.0  # updates a second at which Play sets out
    has_optimum = True
    moving = ""  # the prefix of the record's columns for the line that updates move

    def __init__(self, run: Run, rows: NDArray[np.integer]) -> None:
        self.run, self.rows, self.settings = run, rows, run.settings
        self.X, self.codes = run.problem.X, run.problem.codes
        self.excerpt = Excerpt(self.X.shape[1])
        self.loss = LOSSES[run.settings.loss]
        self._positive_class = 1

    @cached_property
    def y(self) -> Vector:
        return np.where(self.codes == self._positive_class, 1.0, -1.0)

    def select_class(self, k: int) -> Self:
        """Return this two-class story as it tells class k against the rest."""
        story = type(self)(self.run, self.rows)
        story._positive_class = k
        return story

    @property
    def penalty(self) -> float:
        """The λ of the objective, written as mean loss + (λ/2)‖w‖²."""
        return self.settings.penalty

    @property
    def log_odds(self) -> bool:
        """Whether a score can be read as a probability."""
        return self.loss.name == "log"

    @property
    def weighed(self) -> bool:
        """Whether the classes have weights c, which the rules must then show."""
        return self.run.costs is not None

    @property
    def stride(self) -> tuple[str, str]:
        """What one example's push is multiplied by, as a rule and with numbers."""
        return ("η c", "«rate»·«c»") if self.weighed else ("η", "«rate»")

    @property
    def objective_title(self) -> str:
        return f"{LOSS_TITLES[self.loss.name].lower()} loss" + " + λ" * bool(self.penalty)

    @property
    def steps_per_pass(self) -> int:
        return self.run.schedule.steps_per_pass if self.run.schedule else 1

    def layers(self) -> tuple[str, ...]:
        """What the plot draws, from the bottom up. `web/plot/layers.js` has the catalogue."""
        shading = "ramp" if self.log_odds else "regions"
        return (shading, "target", "ghost", "line", "normal", "mistakes", "hand")

    def facts(self) -> Slots:
        """The slots that hold for the whole run."""
        return {"rate": self.settings.rate, "penalty": self.penalty, "n": len(self.codes)}

    def plain_facts(self) -> dict[str, float]:
        return {name: np.asarray(value, float).item() for name, value in self.facts().items()}

    def cases(self) -> dict[str, Passage]:
        """Every kind of step that the run can have."""
        raise NotImplementedError

    def get_step_cases(self) -> dict[str, Passage]:
        """Return the cases as one class of many shows them: the arithmetic with no sentence."""
        cases = self.cases()
        return {name: Passage("", cases[name].lines) for name in cases if name != "start"}

    def get_class_slots(self, moments: Moments, featured: Featured) -> Slots:
        """Return the slots, beyond `working`'s, that `get_step_cases` needs for each class."""
        return {}

    def get_class_cases(self) -> dict[str, Passage]:
        """Return every kind of step that one class's line can take, if they are shown apart."""
        return {}

    def get_state_columns(self) -> tuple[str, ...]:
        """Return the record's columns of which an update changes at least one."""
        return f"{self.moving}weights", f"{self.moving}bias"

    def explains_no_update(self, slots: Slots) -> Any:
        """Test, for each step, whether the arithmetic in `slots` leaves the line where it is."""
        return False

    def get_line_rows(self) -> list[tuple[str, str]]:
        """Return the rows that print the classifier on show."""
        return [("w", f"{self.excerpt.names}**{self.excerpt.column('w')}**"), ("b", "**«b»**")]

    def get_line_slots(self, w: Matrix, b: Vector, featured: Featured) -> Slots:
        return featured.entries("w", w) | {"b": b}

    def choose_features(self, w: Matrix) -> Featured:
        """Return the features to show of classifiers that no step made: the largest weights."""
        return self.excerpt.choose(w if w.ndim == 2 else abs(w).sum(axis=1))

    def featured(self, moments: Moments) -> Featured:
        """Of many features, those to show: where each step moved w most, or else w's largest."""
        w = moments.after(f"{self.moving}weights")
        moved = np.where(moments.changed, (w - moments.before(f"{self.moving}weights")).T, w.T).T
        return self.choose_features(moved)

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        """The name of each step's case, and the slots that the cases use."""
        raise NotImplementedError

    def objective(self, w: Matrix, b: Vector, measures: Measures) -> Vector:
        return measures.loss

    def optimum(self) -> Passage:
        return Passage(
            "This is the exact optimum. It was solved for directly, not reached by stepping.",
            [*self.get_line_rows(), (self.objective_title, "«loss»")],
        )

    def optimum_working(self, model: Model, objective: float) -> Slots:
        return {}

    def proofs(self) -> tuple[list[Passage], Slots]:
        """What can be proved about this algorithm on these points."""
        return [], {}

    def journal(self, first: int) -> tuple[NDArray[np.integer], Vector] | None:
        """From update `first` on: the rows whose multiplier α changed, and to what."""
        return None
