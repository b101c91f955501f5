"""A question on one step of Newton's method, with the Hessian already inverted."""

import numpy as np

from core.learners.newton import NewtonStep
from core.ties import snap_gram
from playground.exercises.marking import Slip
from playground.exercises.precision import DISPLAYED_DIGITS, WORKING_ERROR
from playground.exercises.prediction.quiz import Quiz, Turn
from playground.stories.slots import column, entries, square
from playground.stories.story import Passage

_SHOWN_TO = 0.5 * 10.0 ** (
    1 - DISPLAYED_DIGITS
)  # the share by which a number on the screen may be rounded


def newton_quiz(turn: Turn) -> Quiz:
    if turn.story.excerpt.width > 2:
        raise ValueError(
            "Newton's step takes the whole Hessian, which with more than two features is too "
            "large to work by hand."
        )
    step: NewtonStep = turn.step.detail
    old, g, t = turn.before, step.gradient, step.length
    inverse = snap_gram(np.linalg.pinv(step.hessian))
    doubt = abs(inverse @ g - step.direction) + _SHOWN_TO * abs(inverse) @ abs(g)
    if doubt.max() > abs(step.direction).max() * WORKING_ERROR:
        raise ValueError(
            "The Hessian is too near singular here for this step to be worked from rounded "
            "numbers. Step on, or add a penalty."
        )
    slots = entries("from", old) | entries("g", g) | entries("inverse", inverse, rank=2)
    lines = [
        ("now", f"(w, b) = {column('from', 3)}, g = {column('g', 3)}, t = «t»"),
        ("H^{−1}", square("inverse", 3)),
    ]
    slips = [
        Slip(
            "unmoved",
            old,
            "You left the line as it was, but this step does move it.",
            is_observed=True,
        ),
        Slip(
            "sign",
            old + t * step.direction,
            "You moved the wrong way: H⁻¹g is subtracted.",
            is_observed=True,
        ),
        Slip("length", old - step.direction, "You took the full jump. This one is cut by t."),
        Slip("rule", old - t * g, "That is plain gradient descent. Multiply g by H⁻¹ first."),
        Slip(
            "diagonal",
            old - t * inverse.diagonal() * g,
            "You used only the diagonal of H⁻¹. Each entry of H⁻¹g takes a whole row.",
        ),
        Slip(
            "change",
            turn.after - old,
            "That is the change. Add it to the old w and b.",
            is_observed=True,
        ),
    ]
    sentence = "Here are the gradient and the inverse Hessian. What are w and b after this step?"
    return turn.line_quiz(Passage(sentence, lines), slots | {"t": t}, slips)
