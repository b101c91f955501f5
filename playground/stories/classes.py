"""More than two classes: a line for each, and the highest score wins."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core import Run
from core.arrays import Matrix
from playground.stories.descent import MAX_PRINTED_POWERS
from playground.stories.example import SCORE_RULE
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots
from playground.stories.story import Passage, Story

WINS = ("z_{k} = w_{k}·x + b_{k}", "for each of the «K:n» classes; the highest wins")
POINT = "«row:r» is “«own:c»”"


def prefix_slots(k: int, slots: Slots) -> Slots:
    """Name slots as those of class k. The player drops the prefix for the class that is open."""
    return {f"class{k}_{name}": values for name, values in slots.items()}


class ClassesStory(Story):
    """`single` tells the same algorithm on two classes, and lends what does not depend on K."""

    def __init__(self, run: Run, rows: NDArray[np.integer], single: Story) -> None:
        super().__init__(run, rows)
        self.single, self.pace = single, single.pace
        self.has_optimum, self.moving = single.has_optimum, single.moving

    @property
    def penalty(self) -> float:
        return self.single.penalty

    @property
    def steps_per_pass(self) -> int:
        return self.single.steps_per_pass

    @property
    def log_odds(self) -> bool:
        return False

    @property
    def batch(self) -> int:
        return self.run.schedule.batch if self.run.schedule else 0

    @property
    def lists_scores(self) -> bool:
        """Whether checking a step needs scores that its rows do not print."""
        return False

    def layers(self) -> tuple[str, ...]:
        return ("regions", "target", "line", "mistakes", "hand")

    def facts(self) -> Slots:
        count = len(self.run.classes)
        slots = {"K": count, "lists_scores": self.lists_scores}
        return super().facts() | slots | {f"class{k}": k for k in range(count)}

    def get_line_rows(self) -> list[tuple[str, str]]:
        header = [("features", self.excerpt.format_row("feature", ":f"))] * (self.excerpt.width > 2)
        return header + [
            (
                f"“«class{k}:c»”",
                f"w = **{self.excerpt.format_row(f'class{k}_w')}**, b = **«class{k}_b»**",
            )
            for k in range(len(self.run.classes))
        ]

    def get_line_slots(self, w: Matrix, b: Matrix, featured: Featured) -> Slots:
        slots: Slots = {}
        for k in range(w.shape[1]):
            slots |= prefix_slots(k, featured.entries("w", w[:, k]) | {"b": b[:, k]})
        return slots

    def get_example_slots(self, moments: Moments) -> Slots:
        """Return the example's row and class, and every class's score before the step."""
        i, z = moments.examples[:, 0], moments.score_examples(self.moving)
        slots = {"row": self.rows[i], "own": self.codes[i]}
        return slots | {f"class{k}_z": each for k, each in enumerate(z.T)}


class PerClassStory(ClassesStory):
    """A step that moves every line by a two-class rule, of which the player shows one at a time."""

    def get_class_cases(self) -> dict[str, Passage]:
        unchanged = Passage("", [("w, b stay", f"{self.excerpt.format_row('w')}, «b»")])
        return {"unchanged": unchanged} | self.single.get_step_cases()

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        cases = self.get_class_cases()
        indices = {name: index for index, name in enumerate(cases)}
        used = set().union(*(case.get_slot_names() for case in cases.values()))
        slots = self.get_example_slots(moments) if self.batch == 1 else {}
        moved = []
        for k in range(len(self.run.classes)):
            view = moments.select_class(k, self.single.get_state_columns())
            story = self.single.select_class(k)
            names, own = story.working(view, featured)
            own |= story.get_class_slots(view, featured)
            names = np.where(view.changed | self.single.explains_no_update(own), names, "unchanged")
            own = {name: values for name, values in own.items() if name in used}
            own |= {"case": [indices.get(name, 0) for name in names], "moved": view.changed}
            slots |= prefix_slots(k, own)
            moved.append(view.changed)
        slots["movers"] = np.sum(moved, axis=0)
        return np.select([moments.steps == 0, moments.changed], ["start", "moved"], "still"), slots

    def cases(self) -> dict[str, Passage]:
        start, moved = self.get_sentences()
        still = f"{POINT}, and nothing changes." if self.batch == 1 else "Nothing changes."
        rules = [(rule, "") for rule, _ in self.single.cases()["start"].lines if rule != SCORE_RULE]
        return {
            "start": Passage(start, [WINS, *rules]),
            "moved": Passage(moved),
            "still": Passage(still),
        }

    def get_sentences(self) -> tuple[str, str]:
        """Return the sentence of step 0, and that of an update."""
        raise NotImplementedError


class AgainstTheRestStory(PerClassStory):
    @property
    def objective_title(self) -> str:
        return "summed losses"

    def get_sentences(self) -> tuple[str, str]:
        return (
            "One against the rest: each class trains its own line, with y = +1 for its points and "
            "−1 for the others.",
            f"{POINT}. "
            * (self.batch == 1)
            + "Each class steps against the rest, with y = +1 for its own points. Lines moved: "
            "«movers:n».",
        )


class SoftmaxStory(PerClassStory):
    @property
    def lists_scores(self) -> bool:
        return self.batch == 1 and len(self.run.classes) > MAX_PRINTED_POWERS

    def get_sentences(self) -> tuple[str, str]:
        start = "Softmax turns the scores into probabilities, and training raises the true one."
        target = "The target t is 1 for a point's own class, and 0 for the others."
        if self.batch == 1:
            return start, f"{POINT}, so the target t is 1 for that class, and 0 for the others."
        if self.batch:
            return start, f"Each line steps against its mean slope. {target}"
        return start, "All the lines take one Newton step together."
