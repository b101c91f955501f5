"""What the player asks while a student predicts. The answer is sent only after a guess."""

import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Vector
from playground.exercises.marking import Verdict
from playground.exercises.prediction.catalogue import next_step, quiz_maker
from playground.exercises.prediction.quiz import Quiz, Turn
from playground.exercises.sketch import mark_sketch
from playground.scene.scene import Scene
from playground.stories.moments import MOST_IN_HAND
from playground.stories.slots import Slots
from playground.stories.story import Passage

_SHOWN = Verdict("open", "shown", "Follow the working, then try the next one yourself.")


def prediction(scene: Scene, *, step: int, every: bool = False) -> dict[str, Any]:
    """The question that follows `step`. Its own `step` is None where the run has no more."""
    make = quiz_maker(scene)
    if (number := next_step(scene, step, every=every)) is None:
        return {"step": None}
    turn = Turn(scene, number)
    quiz = make(turn)
    marked = len(turn.rows) <= MOST_IN_HAND and scene.story.steps_per_pass > 1
    return {
        "step": number,
        "given": _filled(scene, quiz.given, quiz.slots),
        "blanks": [{"name": blank.name, "about": blank.about} for blank in quiz.blanks],
        "precision": quiz.key.describe_precision(),
        "hand": scene.ids[turn.rows].tolist() if marked else [],
        "tags": quiz.tags,
        "before": _drawable(scene, turn.before),
    }


def mark_prediction(
    scene: Scene, *, step: int, answer: list[float] | None = None, line: list[float] | None = None
) -> dict[str, Any]:
    """Mark a typed `answer` for this step, or a drawn `line`. With neither, just tell."""
    turn = Turn(scene, step)
    quiz = quiz_maker(scene)(turn)
    key, verdict, marks, yours = quiz.key, _SHOWN, [], None
    if answer is not None:
        numbers = key.read(answer)
        verdict, marks = key.mark(numbers), key.marks(numbers)
        yours = _as_lines(turn, quiz, numbers)
    elif line is not None:
        yours = np.append(*scene.lines(line))
        slips = [slip._replace(answer=_as_lines(turn, quiz, slip.answer)) for slip in key.slips]
        verdict = mark_sketch(yours, turn.before, turn.after, slips, scene.plane)
    return verdict._asdict() | {
        "truth": key.truth.tolist(),
        "marks": marks,
        "working": _filled(scene, Passage("", quiz.working), quiz.slots),
        "after": _drawable(scene, turn.after),
        "yours": _drawable(scene, yours),
    }


def _filled(scene: Scene, told: Passage, slots: Slots) -> dict[str, Any]:
    """A passage with the slots that it shows, and no others: they may hold the answer."""
    html, known = told.html(), scene.story.facts() | slots
    shown = re.findall(r'data-slot="(\w+)"', str(html))
    return {"told": html, "slots": {name: np.asarray(known[name], float).item() for name in shown}}


def _as_lines(turn: Turn, quiz: Quiz, answer: ArrayLike) -> Vector:
    """The true lines, with the answer in place of the numbers that were asked for."""
    lines: Vector = turn.after.flatten()
    for blank, number in zip(quiz.blanks, np.asarray(answer), strict=True):
        if blank.place is not None:
            lines[blank.place] = number
    return lines


def _drawable(scene: Scene, lines: Vector | None) -> Vector | None:
    """Texts have too many weights to send, and no plane to draw them in."""
    return None if scene.points.space.vocabulary else lines
