"""The evidence that a line is the SVM's optimum: the KKT conditions and the duality gap.

    primal   minimise  ½‖w‖² + C Σ max(0, 1 − mᵢ),  where mᵢ = yᵢ(w·xᵢ + b)
    dual     maximise  Σ αᵢ − ½‖w‖²,  where w = Σ αᵢ yᵢ xᵢ,  0 ≤ αᵢ ≤ C  and  Σ αᵢ yᵢ = 0

With class weights each point has a C of its own, Cᵢ = C cᵢ.

No dual value is above any primal value, and the two meet at the optimum.
"""

import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from core.arrays import Vector
from core.losses import HINGE
from core.ties import add

KKT_TOLERANCE = 1e-6  # a margin this close to 1 counts as 1


class KKTState(IntEnum):
    OUTSIDE = 0  # α = 0 and m ≥ 1
    ON_MARGIN = 1  # 0 < α < C and m = 1
    AT_BOUND = 2  # α = C and m ≤ 1
    VIOLATING = 3  # its α and its margin disagree


def kkt_states(margins: Vector, alpha: Vector, C: float | Vector) -> NDArray[np.int8]:
    """Each point's `KKTState`. The line is the optimum exactly when none is violating."""
    should_grow = (margins < 1 - KKT_TOLERANCE) & (alpha < C)
    should_shrink = (margins > 1 + KKT_TOLERANCE) & (alpha > 0)
    return np.select(
        [should_grow | should_shrink, alpha == 0, alpha == C],
        [KKTState.VIOLATING, KKTState.OUTSIDE, KKTState.AT_BOUND],
        KKTState.ON_MARGIN,
    ).astype(np.int8)


def primal_objective(w: Vector, margins: Vector, C: float | Vector) -> float:
    """½‖w‖² + C Σ hinge.

    A hard margin allows no slack, so there it is ½‖w‖² of the same line, rescaled until its least
    margin is 1, and infinite for a line that does not separate.
    """
    if isinstance(C, np.ndarray) and C.ndim:
        if math.isfinite(C[0]):
            return float(w @ w / 2 + C @ HINGE.value(margins))
    elif math.isfinite(C):
        return float(w @ w / 2 + C * HINGE.value(margins).sum())
    least = margins.min()
    return float(w @ w / 2 / least**2) if least > 0 else math.inf


def dual_objective(w: Vector, alpha: Vector) -> float:
    """Σ α − ½‖w‖², given w = Σ α y x."""
    return float(add(alpha.sum(), -(w @ w) / 2))
