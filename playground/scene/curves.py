"""Losses and activations as formulas, for the player to draw and to evaluate."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from core import LOSSES
from core.arrays import Vector
from core.losses import ZERO_ONE, Loss, sigmoid
from playground.scene.expressions import trace_formula
from playground.scene.scene import Scene
from playground.stories.story import LOSS_TITLES, Passage
from playground.stories.typeset import maths

# The extra points make the jumps sheer.
_FINE = np.sort(np.append(np.linspace(-16, 16, 641), [1e-9, 1 + 1e-9]))
_ACTIVATIONS: dict[str, tuple[str, str, Callable[[Vector], Vector]]] = {
    "step": ("Step", "a decision", lambda z: 1.0 * (z > 0)),
    "sigmoid": ("Sigmoid", "a probability", sigmoid),
    "relu": ("ReLU", "a ramp", lambda z: np.maximum(z, 0)),
}


def probability_ramp() -> dict[str, Vector]:
    z = np.linspace(-8, 8, 33)
    return {"x": z, "y": sigmoid(z)}


def curves(scene: Scene) -> dict[str, Any]:
    losses = {
        name: {
            "title": LOSS_TITLES[name],
            "formula": maths(loss.formula),
            "value": trace_formula(loss.value),
            "slope": trace_formula(loss.slope),
            "countsMistakes": loss is ZERO_ONE,
            "working": _explain_loss(loss).html(),
        }
        for name, loss in LOSSES.items()
    }
    activations = {
        name: {"title": title, "gives": gives, "value": trace_formula(function)}
        for name, (title, gives, function) in _ACTIVATIONS.items()
    }
    return {"x": _FINE, "losses": losses, "activations": activations, "loss": scene.story.loss.name}


def _explain_loss(loss: Loss) -> Passage:
    """Return the sentence that works out one example's margin, loss and slope."""
    value = "" if loss is ZERO_ONE else re.sub(r"\bm\b", "«m:p»", loss.formula) + " = "
    return Passage(f"«row:r»: m = «y:s»·«z:p» = «m», loss {value}**«loss»**, slope «slope»")
