"""A question on the perceptron for many classes: the true class's line, and its rival's."""

from dataclasses import replace

import numpy as np

from playground.exercises.marking import Key, Slip
from playground.exercises.prediction.quiz import Blank, Quiz, Turn
from playground.stories.story import Passage


def classes_quiz(turn: Turn) -> Quiz:
    story, excerpt = turn.story, turn.story.excerpt
    _, working = story.working(turn.moments, turn.featured)
    slots = {name: working[name] for name in ("row", "own", "rival", "z_own", "z_rival")}
    pair = [int(working[side][0]) for side in ("own", "rival")]
    slots["c"] = story.run.class_costs[pair[0]]
    lines = [("in hand", f"{excerpt.names}x = {turn.vector('x', slots, turn.x[0])}")]
    blanks = []
    for side, k in zip(("own", "rival"), pair, strict=True):
        slots[f"{side}_b"], w = turn.before[k, -1], turn.vector(side, slots, turn.before[k, :-1])
        lines.append((f"“«{side}:c»”", f"w = {w}, b = «{side}_b», z = «z_{side}»"))
        name, first = turn.scene.points.data.classes[k], k * (excerpt.width + 1)
        blanks += [
            replace(
                blank, place=first + (blank.place or 0), about=f"“{name}” {blank.about}".strip()
            )
            for blank in (*turn.weight_blanks(), Blank("b", excerpt.width))
        ]
    tie = "goes to the earlier class" if story.settings.ties == "fires" else "is a mistake"
    lines.append(("settings", f"η = «rate»{', c = «c»' * story.weighed}, and a tie {tie}"))
    sentence = (
        "«row:r» is “«own:c»”, and its best rival is “«rival:c»”. What are their two lines after "
        "this step?"
    )
    return Quiz(Passage(sentence, lines), slots, blanks, _key(turn, blanks))


def _key(turn: Turn, blanks: list[Blank]) -> Key:
    places = np.array([blank.place for blank in blanks])
    old, new = turn.before.ravel()[places], turn.after.ravel()[places]
    own = np.arange(len(blanks)) < len(blanks) / 2
    bias = np.array([blank.name == "b" for blank in blanks])
    both = "The true class's line gains the point, and its rival's loses it."
    slips = [
        Slip(
            "unmoved",
            old,
            "You left the lines as they were, but this point is a mistake.",
            is_observed=True,
        ),
        Slip(
            "sign",
            2 * old - new,
            f"You moved the right amount the wrong way. {both}",
            is_observed=True,
        ),
        Slip("rate", old + (new - old) / (turn.story.settings.rate or 1), "You left out the rate."),
        Slip(
            "bias",
            np.where(bias, old, new),
            "Your weights are right, but each b moves too.",
            is_observed=True,
        ),
        Slip(
            "rival", np.where(own, new, old), f"You moved only one line. {both}", is_observed=True
        ),
    ]
    if not turn.moments.changed[0]:
        cost = turn.story.run.class_costs[turn.story.codes[turn.rows[0]]]
        push = (turn.story.settings.rate or 1) * cost * np.append(turn.x[0, turn.shown], 1)
        sentence = "The true class already wins, so nothing changes."
        slips = [Slip("needless", old + np.r_[push, -push], sentence, is_observed=True)]
    whose = np.where(own, "the true class's", "the rival's")
    return Key.for_update(
        [f"{it} {blank.name}" for it, blank in zip(whose, blanks, strict=True)], old, new, slips
    )
