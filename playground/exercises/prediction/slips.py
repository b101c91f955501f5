"""The usual slips in a step down a slope, of which the perceptron's is one.

A line is its weights and then its bias, in one vector.
"""

from collections.abc import Iterator

import numpy as np

from core import LOSSES
from core.arrays import Vector
from core.costs import costs_of, weighted
from core.losses import PERCEPTRON, SQUARED, Loss
from core.measures import is_perceptron_mistake, scores
from playground.exercises.marking import Slip, short
from playground.exercises.prediction.quiz import Turn
from playground.stories.story import LOSS_TITLES

_RULES = {"perceptron": "the perceptron's rule", "squared": "the delta rule"}


def slips_of_the_move(turn: Turn, way: str) -> Iterator[Slip]:
    """Those that can be read off the true move. `way` says which way it should go."""
    old, new, settings = turn.before, turn.after, turn.story.settings
    rate, decay = settings.rate or 1.0, _decay(turn)
    pull = new - old + decay
    stay = "You left the line as it was, but this step does move it."
    yield Slip("unmoved", old, stay, is_observed=True)
    yield Slip(
        "sign",
        old - pull - decay,
        f"You moved the right amount the wrong way. {way}",
        is_observed=True,
    )
    forgot = f"You left out the rate: the whole move is multiplied by η = {short(rate)}."
    yield Slip("rate", old + (new - old) / rate, forgot)
    bias = "Your w is right, but b moves too. It is the weight of an input that is always 1."
    yield Slip("bias", _with_bias(new, old[-1]), bias, is_observed=True)
    flipped = f"Your w is right, but b went the wrong way. {way}"
    yield Slip("bias sign", _with_bias(new, old[-1] - pull[-1]), flipped, is_observed=True)
    unscaled = "Your w is right, but the move in b is multiplied by the rate η too."
    yield Slip("bias rate", _with_bias(new, old[-1] + pull[-1] / rate), unscaled)
    yield Slip(
        "change", new - old, "That is the change. Add it to the old w and b.", is_observed=True
    )
    yield Slip("penalty", new + decay, "You left out the penalty, which takes η λ w off w.")
    spared = "You penalised b as well. The penalty shrinks only w."
    yield Slip(
        "penalised bias", _with_bias(new, new[-1] - rate * settings.penalty * old[-1]), spared
    )
    summed = f"You added up the {len(turn.rows):,} slopes. The step takes their mean."
    yield Slip("sum", old + pull * len(turn.rows) - decay, summed)


def slips_of_the_rule(turn: Turn) -> Iterator[Slip]:
    """Those that take working the examples in hand another way."""
    loss, y, z = turn.story.loss, turn.story.y[turn.rows], turn.z
    unbiased_z = scores(turn.x, turn.before[:-1], 0.0)
    if np.array_equal(turn.before, turn.after):
        why = (
            "The score is on the right side"
            if loss is PERCEPTRON and len(y) == 1
            else "The slope is 0 here"
        )
        needless = f"{why}, so nothing changes: w and b stay as they were."
        yield Slip("needless", _stepped(turn, -y), needless, is_observed=True)
    unbiased = "You left b out of the score. It is z = w·x + b."
    yield Slip("score", _stepped(turn, _get_own_slopes(turn, unbiased_z)), unbiased)
    if turn.story.weighed:
        unweighed = "You left out the class weight c, which multiplies each example's push."
        yield Slip("weight", _stepped(turn, _get_own_slopes(turn, z), weighed=False), unweighed)
    if loss is PERCEPTRON:
        labelless = "You left out y. An example of the negative class is subtracted."
        yield Slip("label", _stepped(turn, -abs(_get_own_slopes(turn, z))), labelless)
    if loss in (PERCEPTRON, SQUARED):
        signed = f"You used the error y − sign(z), as some books do. {_own(loss)}"
        is_mistake = is_perceptron_mistake(y, z, turn.story.settings.ties)
        yield Slip("signed error", _stepped(turn, -2 * y * is_mistake), signed)
    if loss is SQUARED:
        targets = "You took the targets as 0 and 1. Here they are y = −1 and +1."
        yield Slip("targets", _stepped(turn, z - (y > 0)), targets)
    for other in LOSSES.values():
        if other is not loss:
            sentence = f"That is the step of {_rule(other)}. {_own(loss)}"
            yield Slip("rule", _stepped(turn, slopes(other, y, z)), sentence)


def _rule(loss: Loss) -> str:
    return _RULES.get(loss.name, f"the {LOSS_TITLES[loss.name].lower()} loss")


def _own(loss: Loss) -> str:
    """What sets the rule in use apart."""
    if loss is PERCEPTRON:
        return "This perceptron moves by η y x on a mistake, however large or small the mistake."
    if loss is SQUARED:
        return "The delta rule moves in proportion to y − z, even for a point on the right side."
    return f"This run follows the slope of {_rule(loss)}."


def slopes(loss: Loss, y: Vector, z: Vector) -> Vector:
    """g = ℓ′(y z)·y for each example."""
    return np.asarray(y * loss.slope(y * z))


def _get_own_slopes(turn: Turn, z: Vector) -> Vector:
    """Return the run's slopes at the scores `z`, by its own rule for ties."""
    loss, y = turn.story.loss, turn.story.y[turn.rows]
    if loss is PERCEPTRON:
        return np.asarray(-y * is_perceptron_mistake(y, z, turn.story.settings.ties))
    return slopes(loss, y, z)


def _stepped(turn: Turn, g: Vector, *, weighed: bool = True) -> Vector:
    """Where the line would go if the examples in hand had the slopes g."""
    g = weighted(g, costs_of(turn.rows, turn.scene.run.costs) if weighed else None)
    slope = np.append(g @ turn.x, g.sum()) / len(g)
    return np.asarray(turn.before - (turn.story.settings.rate or 1.0) * slope - _decay(turn))


def _decay(turn: Turn) -> Vector:
    """η λ w, and nothing for the bias."""
    settings = turn.story.settings
    return _with_bias((settings.rate or 1.0) * settings.penalty * turn.before, 0)


def _with_bias(line: Vector, bias: float) -> Vector:
    return np.append(line[:-1], bias)
