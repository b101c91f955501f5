"""A question on one step of SMO. The bias is not asked for: it takes every support vector."""

import numpy as np

from core.arrays import Vector
from core.learners.smo import Pair
from playground.exercises.marking import Key, Slip
from playground.exercises.prediction.quiz import Blank, Quiz, Turn
from playground.stories.slots import Slots
from playground.stories.story import Passage


def smo_quiz(turn: Turn) -> Quiz:
    pair: Pair = turn.step.detail
    y, apart = turn.story.y[turn.rows], turn.x[0] - turn.x[1]
    alphas = np.array([pair.alpha_i_before, pair.alpha_j_before])
    before = np.r_[alphas, turn.before[turn.shown]]
    truth = np.r_[pair.alpha_i, pair.alpha_j, turn.after[turn.shown]]
    way: Vector = np.r_[y[0], -y[1], apart[turn.shown]]  # what each gains for a unit of t
    slips = [
        Slip(
            "unmoved",
            before,
            "You left everything as it was, but this pair does move.",
            is_observed=True,
        ),
        Slip(
            "sign",
            before - pair.step * way,
            "You moved the wrong way: yᵢαᵢ rises by t.",
            is_observed=True,
        ),
        Slip(
            "clip",
            before + pair.violation / pair.curvature * way,
            "You took the whole of t. It is cut short where either α would pass 0 or C.",
        ),
        Slip(
            "square",
            before + pair.violation / np.sqrt(pair.curvature) * way,
            "You divided by the distance between the points. It is the squared distance.",
        ),
        Slip(
            "labels",
            np.r_[alphas + pair.step * np.array([1, -1]), truth[2:]],
            "You left the labels out of the two α. They move so that Σ α y stays 0.",
        ),
    ]
    blanks = [Blank("αᵢ"), Blank("αⱼ"), *turn.weight_blanks()]
    key = Key.for_update([blank.name for blank in blanks], before, truth, slips)
    return Quiz(*_given(turn, pair, alphas), blanks, key, tags="ij")


def _given(turn: Turn, pair: Pair, alphas: Vector) -> tuple[Passage, Slots]:
    story = turn.story
    slots: Slots = {}
    lines = [("now", f"{story.excerpt.names}w = {turn.vector('from', slots, turn.before[:-1])}")]
    for side, row, x, alpha in zip("ij", turn.rows, turn.x, alphas, strict=True):
        slots |= {f"row_{side}": story.rows[row], f"y_{side}": story.y[row], f"a_{side}": alpha}
        about = f"x = {turn.vector(f'x_{side}', slots, x)}, y = «y_{side}:+», α = «a_{side}»"
        lines.append((f"{side}: «row_{side}:r»", about))
    if not story.excerpt.whole:
        slots |= {"v": pair.violation, "apart": pair.curvature}
        lines.append(("all features", "v = «v», ‖x_{i} − x_{j}‖² = «apart»"))
    cap = "«C_pos» for y = +1, «C_neg» for y = −1" if story.weighed else "«C»"
    sentence = "SMO takes this pair. What are their α, and w, after this step?"
    return Passage(sentence, [*lines, ("settings", f"C = {cap}")]), slots
