"""The perceptron and the pocket for more than two classes."""

import numpy as np
from numpy.typing import ArrayLike

from core.measures import leads
from playground.stories.classes import POINT, WINS, ClassesStory
from playground.stories.example import format_score, multiply_rows
from playground.stories.moments import Moments
from playground.stories.perceptron import add_pocket_cases, add_pocket_working
from playground.stories.slots import Featured, Slots
from playground.stories.story import Passage

_SIDES = {"own": ("true", "+"), "rival": ("rival", "−")}


class ClassPerceptronStory(ClassesStory):
    @property
    def lists_scores(self) -> bool:
        return True

    def cases(self) -> dict[str, Passage]:
        (eta, rate), column, update = self.stride, self.excerpt.column, []
        for side, (label, sign) in _SIDES.items():
            w, b = f"w_{{{label}}}", f"b_{{{label}}}"
            old, new = self.excerpt.names + column(f"{side}_from"), column(f"{side}_to")
            update += [
                (f"{w} ← {w} {sign} {eta} x", f"{old} {sign} {rate}·{column('x')} = **{new}**"),
                (f"{b} ← {b} {sign} {eta}", f"«{side}_from_b» {sign} {rate} = **«{side}_to_b»**"),
            ]
        return {
            "start": Passage(
                "Each class has a line. On a mistake, the true class's line gains the point and "
                "its best rival's loses it.",
                [WINS, *((rule, "") for rule, _ in update)],
            ),
            "moved": Passage(
                f"{POINT}, but before the update its rival “«rival:c»” scores «z_rival» against "
                "its «z_own».",
                update,
            ),
            "right": Passage(
                f"{POINT}, and wins with «z_own» against «z_rival» for “«rival:c»”, so nothing "
                "changes.",
                [
                    (
                        f"z_{{{label}}} = w_{{{label}}}·x + b_{{{label}}}",
                        format_score(self, f"{side}_", f"z_{side}"),
                    )
                    for side, (label, _) in _SIDES.items()
                ],
            ),
        }

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        slots, frames = self.get_example_slots(moments), np.arange(len(moments.steps))
        z, own = moments.score_examples(self.moving), slots["own"]
        slots |= {"rival": leads(z.T, own).argmin(axis=0), "c": self.run.class_costs[own]}
        x = moments.rows(moments.examples[:, 0])
        slots |= featured.entries("x", x)
        for side in _SIDES:
            chosen = frames, slots[side]
            slots[f"z_{side}"] = z[chosen]
            slots[f"{side}_dot"] = multiply_rows(moments.before(f"{self.moving}weights")[chosen], x)
            for name, get_column in ("from", moments.before), ("to", moments.after):
                w, b = (get_column(self.moving + part)[chosen] for part in ("weights", "bias"))
                slots |= featured.entries(f"{side}_{name}", w) | {f"{side}_{name}_b": b}
        for k in range(z.shape[1]):
            slots[f"class{k}_moved"] = moments.changed & ((own == k) | (slots["rival"] == k))
        return np.select([moments.steps == 0, moments.changed], ["start", "moved"], "right"), slots


class ClassPocketStory(ClassPerceptronStory):
    def cases(self) -> dict[str, Passage]:
        return add_pocket_cases(super().cases(), "the lines", self.weighed)

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        return add_pocket_working(moments, *super().working(moments, featured))
