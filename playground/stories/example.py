"""The working of a step that looks at a single example."""

import numpy as np

from core.arrays import Matrix, Vector
from core.ties import snap_to_zero
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots
from playground.stories.story import Story

POINT = "«row:r» is “«y:c»”"
SCORE_RULE = "z = w·x + b"


def score_line(story: Story) -> tuple[str, str]:
    return SCORE_RULE, format_score(story)


def format_score(story: Story, prefix: str = "", z_slot: str = "z") -> str:
    """Return the markup of w·x + b = z, for the line whose slots' names start with `prefix`."""
    terms = [f"«{prefix}from{k}:p»·«x{k}:p»" for k in range(1, story.excerpt.size + 1)]
    dot = " + ".join(terms).replace(":p", "", 1) if story.excerpt.whole else f"«{prefix}dot»"
    return f"{dot} + «{prefix}from_b:p» = **«{z_slot}»**"


def multiply_rows(w: Matrix, x: Matrix) -> Vector:
    """Return w·x for each pair of rows."""
    return np.asarray(snap_to_zero((w * x).sum(axis=1), abs(w * x).sum(axis=1)))


def example_slots(story: Story, moments: Moments, featured: Featured) -> Slots:
    """The example in hand, the line that met it, and its score under that line."""
    i, z = moments.examples[:, 0], moments.score_examples(story.moving)
    x, y, c = moments.rows(i), story.y[i], story.run.class_costs[story.codes[i]]
    w, b = (moments.before(story.moving + name) for name in ("weights", "bias"))
    product = multiply_rows(w, x)
    slots = {"row": story.rows[i], "y": y, "c": c, "z": z, "dot": product, "m": y * z + 0.0}
    return slots | featured.entries("x", x) | featured.entries("from", w) | {"from_b": b}
