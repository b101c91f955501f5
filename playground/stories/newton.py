"""Newton's method."""

import numpy as np
from numpy.typing import ArrayLike

from core.rows import reach
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots, entries, square
from playground.stories.story import Passage, Story

_RULE = "(w, b) ← (w, b) − t H^{−1}g"


class NewtonStory(Story):
    title, short_title = "Newton's method", "Newton"
    about = "Minimises the log loss by jumping to the bottom of a fitted parabola."
    pace = 1.0

    @property
    def _shows_matrices(self) -> bool:
        return self.excerpt.width == 2 and self.run.scheme != "softmax"

    def cases(self) -> dict[str, Passage]:
        excerpt = self.excerpt
        step = "⟦«from1»; «from2»; «from_b»⟧ − «length»·⟦«move1»; «move2»; «move_b»⟧"
        lines = [
            ("gradient g", "⟦«g1»; «g2»; «g_b»⟧"),
            ("Hessian H", square("H", 3)),
            (_RULE, f"{step} = **⟦«w1»; «w2»; «b»⟧**"),
        ]
        if not self._shows_matrices:  # they would not fit
            step = f"{excerpt.names}{excerpt.column('from')} − «length»·{excerpt.column('move')}"
            lines = [
                ("gradient g", f"{excerpt.format_row('g')} for w, «g_b» for b"),
                ("w ← w − t (H^{−1}g)_{w}", f"{step} = **{excerpt.column('w')}**"),
                ("b ← b − t (H^{−1}g)_{b}", "«from_b» − «length»·«move_b:p» = **«b»**"),
            ]
        return {
            "start": Passage(
                "Each step fits a parabola to the log loss, from its slope and its curvature, and "
                "jumps to the parabola's lowest point. No rate is needed.",
                [
                    ("gradient g", "the slope along each weight and b"),
                    ("Hessian H", "how that slope changes"),
                    (_RULE, f"starts at w = {excerpt.names}{excerpt.column('w')}, b = «b»"),
                ],
            ),
            "full": Passage("The line jumps to the parabola's lowest point: t = 1.", lines),
            "damped": Passage("A full jump would overshoot, so it is cut to t = «length».", lines),
            "reset": Passage(
                "This far out the loss is straight, and no parabola fits. The step goes to zero.",
                [("w, b ← 0", f"{excerpt.format_row('from')}, «from_b» → **0**")],
            ),
        }

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        length, w, b = moments.after("detail.length"), *map(moments.before, ("weights", "bias"))
        slots = featured.entries("from", w) | {"from_b": b, "length": length}
        for name, field in ("g", "gradient"), ("move", "direction"):
            vectors = moments.after(f"detail.{field}")
            slots |= featured.entries(name, vectors[:, :-1]) | {f"{name}_b": vectors[:, -1]}
        if self._shows_matrices:
            slots |= entries("H", moments.after("detail.hessian"), rank=2)
        is_at_zero = ~moments.after("weights").any(axis=1) & (moments.after("bias") == 0)
        was_far = abs(w).sum(axis=1) * reach(self.X) + abs(b) > 1
        tests = [moments.steps == 0, is_at_zero & was_far, length == 1]
        return np.select(tests, ["start", "reset", "full"], "damped"), slots
