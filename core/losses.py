"""Losses as functions of the margin m = y·z. At a kink the slope is −1."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Matrix, Vector

# A function of the margin: an array gives an array, and a single number gives a number.
type Curve = Callable[[Any], Any]


@dataclass(frozen=True)
class Loss:
    """A loss and its derivative.

    `bend` is the second derivative, which is zero for a loss made of straight pieces. `curvature`
    is the most that it can be, or None where a kink or endless growth leaves no such bound.
    `has_bounded_slope` means that no descent step can be longer than the rate times its example,
    and `has_integer_slope` that every slope is a whole number.
    """

    name: str
    formula: str
    value: Curve
    slope: Curve
    bend: Curve = np.zeros_like
    curvature: float | None = None
    has_bounded_slope: bool = False
    has_integer_slope: bool = False


def sigmoid(z: Vector) -> Vector:
    """1 / (1 + e^−z)."""
    probability: Vector = 1 / (1 + _exp(-z))
    return probability


def _exp(power: Any) -> Any:
    """e^power, held just short of overflow. On a single number `math` is far quicker than NumPy."""
    if isinstance(power, float):
        return math.exp(700 if power > 700 else power)
    return np.exp(np.minimum(power, 700))


ZERO_ONE = Loss(
    name="zero_one",
    formula="1 if wrong, else 0",
    value=lambda m: 1.0 * (m <= 0),
    slope=lambda m: 0.0 * m,
    has_bounded_slope=True,
    has_integer_slope=True,
)
PERCEPTRON = Loss(
    name="perceptron",
    formula="max(0, −m)",
    value=lambda m: np.maximum(0, -m),
    slope=lambda m: -1.0 * (m <= 0),
    has_bounded_slope=True,
    has_integer_slope=True,
)
SQUARED = Loss(
    name="squared",
    formula="½(1 − m)²",  # the same as ½(y − z)², since y² = 1
    value=lambda m: 0.5 * (1 - m) ** 2,
    slope=lambda m: m - 1,
    bend=np.ones_like,
    curvature=1.0,
)
LOG = Loss(
    name="log",
    formula="ln(1 + e^{−m})",
    value=lambda m: np.maximum(0, -m) + np.log1p(np.exp(-abs(m))),
    slope=lambda m: -1 / (1 + _exp(m)),
    bend=lambda m: 0.5 / (1 + np.cosh(np.minimum(abs(m), 700))),  # σ(m) σ(−m)
    curvature=0.25,
    has_bounded_slope=True,
)
HINGE = Loss(
    name="hinge",
    formula="max(0, 1 − m)",
    value=lambda m: np.maximum(0, 1 - m),
    slope=lambda m: -1.0 * (m <= 1),
    has_bounded_slope=True,
    has_integer_slope=True,
)
SQUARED_HINGE = Loss(
    name="squared_hinge",
    formula="max(0, 1 − m)²",
    value=lambda m: np.maximum(0, 1 - m) ** 2,
    slope=lambda m: 2 * (m - 1) * (m < 1),
    bend=lambda m: 2.0 * (m < 1),
    curvature=2.0,
)
EXPONENTIAL = Loss(
    name="exponential",
    formula="e^{−m}",
    value=lambda m: np.exp(-m),
    slope=lambda m: -np.exp(-m),
    bend=lambda m: np.exp(-m),
)

LOSSES = {
    loss.name: loss
    for loss in (ZERO_ONE, PERCEPTRON, SQUARED, LOG, HINGE, SQUARED_HINGE, EXPONENTIAL)
}

# Softmax's loss −ln p is the log loss of the margin z − ln Σ e^z′, summed over the rival classes.
# As a function of all K scores it bends up to twice as sharply.
SOFTMAX = replace(LOG, name="softmax", curvature=0.5)


def softmax(z: Matrix) -> Matrix:
    """pₖ = e^zₖ / Σ e^z, with the classes along the last axis."""
    powers = np.exp(z - z.max(axis=-1, keepdims=True))
    probabilities: Matrix = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


def cross_entropy(leads: Matrix) -> tuple[Vector, Matrix]:
    """Softmax's loss ln(1 + Σ e^−m) for each example, and the probability of each of its rivals.

    `leads` holds the margins m over the rivals, as `core.measures.leads` gives them.
    """
    worst = np.minimum(leads.min(axis=-2, keepdims=True), 0)
    rivals = np.exp(worst - leads)
    excess = rivals.sum(axis=-2, keepdims=True) + np.expm1(worst)
    rivals /= 1 + excess
    return (np.log1p(excess) - worst)[..., 0, :], rivals
