"""The perceptron and the pocket."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core import mistake_bound
from core.measures import is_perceptron_mistake
from core.rows import dense
from playground.stories.example import POINT, example_slots, score_line
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots
from playground.stories.story import Passage, Story


class PerceptronStory(Story):
    title = short_title = "Perceptron"
    about = "Learns from each mistake. Judged by the 0/1 loss; descends max(0, −m)."
    has_optimum = False

    def layers(self) -> tuple[str, ...]:
        return ("regions", "ghost", "line", "mistakes", "sum", "hand")

    def cases(self) -> dict[str, Passage]:
        column, names = self.excerpt.column, self.excerpt.names
        fires = self.settings.ties == "fires"
        test = "z ≥ 0 predicts +1" if fires else "a mistake if y z ≤ 0"
        seen = "z = «z», and y = «y:+»" if fires else "«y:s»·«z:p» = «m»"
        eta, rate = self.stride
        update = [
            (
                f"w ← w + {eta} y x",
                f"{names}{column('from')} + {rate}·«y:s»·{column('x')} = **{column('to')}**",
            ),
            (f"b ← b + {eta} y", f"«from_b» + {rate}·«y:s» = **«to_b»**"),
        ]
        mistake = [score_line(self), (test, f"{seen}: **a mistake**"), *update]
        return {
            "start": Passage(
                "The perceptron meets the points one at a time, and moves the line only when it "
                "gets one wrong.",
                [
                    (score_line(self)[0], f"starts at w = {names}{column('w')}, b = «b»"),
                    (test, ""),
                    (update[0][0], "with η = «rate»"),
                    (update[1][0], ""),
                ],
            ),
            "add": Passage(
                f"{POINT} but scores «z» before the update, so it is added to w.", mistake
            ),
            "subtract": Passage(
                f"{POINT} but scores «z» before the update, so it is subtracted from w.", mistake
            ),
            "tie": Passage(
                f"{POINT} and scores exactly 0 before the update, which counts as a mistake.",
                mistake,
            ),
            "right": Passage(
                f"{POINT} and scores «z», which is right, so nothing changes.",
                [
                    score_line(self),
                    (test, f"{seen}: **right**"),
                    ("w, b stay", f"{names}{column('to')}, «to_b»"),
                ],
            ),
        }

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        slots = example_slots(self, moments, featured)
        slots |= featured.entries("to", moments.after(f"{self.moving}weights"))
        slots["to_b"] = moments.after(f"{self.moving}bias")
        tests = [moments.steps == 0, ~moments.changed, slots["z"] == 0, slots["y"] > 0]
        return np.select(tests, ["start", "right", "tie", "add"], "subtract"), slots

    def explains_no_update(self, slots: Slots) -> Any:
        return ~is_perceptron_mistake(slots["y"], slots["z"], self.settings.ties)

    def proofs(self) -> tuple[list[Passage], Slots]:
        title = "The mistake bound"
        bound = mistake_bound(dense(self.X), self.y)
        if bound is None:
            never = "With no separating line there is no margin γ, so no bound: it errs for ever."
            return [Passage(never, title=title)], {}
        from_zero = not (self.run[0].weights.any() or self.run[0].bias)
        promise = (
            "From zero, in any order, the perceptron makes at most (R/γ)² mistakes. R and γ are "
            "measured on the points (x, 1), with ‖(w, b)‖ = 1."
        )
        lines = [
            ("(R/γ)²", "(«radius» / «gamma»)² = **«bound»**"),
            ("mistakes so far", "**«update:n»**"),
        ]
        aside = "" if from_zero else " This run does not start from zero, so it is not bound."
        aside = " This run weighs the classes, so it is not bound." if self.weighed else aside
        slots = {"radius": bound.radius, "gamma": bound.gamma, "bound": bound.bound}
        return [Passage(promise + aside, lines, title)], slots


class PocketStory(PerceptronStory):
    title, short_title = "Pocket perceptron", "Pocket"
    about = "The perceptron, keeping the line with the least 0/1 loss so far in its pocket."
    moving = "detail."

    def layers(self) -> tuple[str, ...]:
        return ("regions", "runner", "line", "mistakes", "sum", "hand")

    def cases(self) -> dict[str, Passage]:
        held = f"{self.excerpt.format_row('w')}, «b»"
        return add_pocket_cases(super().cases(), held, self.weighed)

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        return add_pocket_working(moments, *super().working(moments, featured))


def add_pocket_cases(cases: dict[str, Passage], held: str, is_weighted: bool) -> dict[str, Passage]:
    """Return a perceptron's cases with the pocket's decision. `held` prints what it holds."""
    count = "weighted mistakes" if is_weighted else "mistakes"
    outcomes = {
        "": f"«errs:n» {count} against «fewest:n»: **the pocket stays**",
        "+": f"«errs:n» {count}, down from «was:n»: **pocketed**",
    }

    def append(case: Passage, rule: str, numbers: str) -> Passage:
        return replace(case, lines=[*case.lines, (rule, numbers)])

    return {
        "start": cases["start"],
        "right": append(cases["right"], "in the pocket", f"{held}, with «fewest:n» {count}"),
    } | {
        name + mark: append(case, "keep the best", outcome)
        for name, case in cases.items()
        if name not in ("start", "right")
        for mark, outcome in outcomes.items()
    }


def add_pocket_working(moments: Moments, names: ArrayLike, slots: Slots) -> tuple[ArrayLike, Slots]:
    fewest, was = moments.after("detail.fewest"), moments.before("detail.fewest")
    slots |= {"errs": moments.after("detail.mistakes"), "fewest": fewest, "was": was}
    return np.char.add(np.asarray(names), np.where(fewest < was, "+", "")), slots
