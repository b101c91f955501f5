"""The perceptron convergence theorem (Block, 1962; Novikoff, 1962).

Write each point as (x, 1), so that the bias is one more weight. If all lie within R of the origin,
and some line with ‖(w, b)‖ = 1 gives each y·z ≥ γ, then a perceptron that starts from zero makes
at most (R/γ)² updates, whatever its rate and the order of the examples.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Matrix, Vector
from core.problem import validate_two_classes
from core.proofs.separability import decide_separability
from core.solvers.svm import solve_svm
from core.sparse import Sparse

_NEAREST = 500


class MistakeBound(NamedTuple):
    radius: float  # R, the largest ‖(x, 1)‖
    gamma: float  # γ, with the bias inside the norm: less than the SVM's margin
    bound: float  # (R/γ)²


@np.errstate(all="ignore")
def mistake_bound(X: ArrayLike | Sparse, y: ArrayLike) -> MistakeBound | None:
    """The bound at the best γ, or None if no line separates the two classes in `y`.

    γ is measured on a line that is in hand, so a solver's error could only loosen the bound. It is
    infinite where the classes are so close that γ is lost in rounding.
    """
    X, y = validate_two_classes(X, y)
    line = decide_separability(X, y).line
    if line is None:
        return None
    signed = np.c_[X, np.ones(len(X))] * y[:, None]
    radius = float(np.linalg.norm(signed, axis=1).max())
    gamma = _least_margin(signed, np.append(*line))
    if gamma > 0:
        gamma = max(gamma, _least_margin(signed, _best_line(signed, np.append(*line), gamma)))
    return MistakeBound(radius, gamma, radius / gamma * radius / gamma if gamma else math.inf)


def _least_margin(signed: Matrix, line: Vector) -> float:
    """The least y·z once ‖(w, b)‖ = 1, or 0 for a line that does not separate."""
    least = float((signed @ line).min())
    return least / math.hypot(*line) if least > 0 else 0.0


def _best_line(signed: Matrix, line: Vector, gamma: float) -> Vector:
    """The (w, b) with the largest γ, from any separating one.

    The widest street between the points y (x, 1) and their mirror images passes through the
    origin, and is 2γ wide. Only the nearest points hold it, so the rest join when they intrude.
    """
    C = 2 / max(gamma, 1e-150) ** 2  # Σ α = 1/γ², so no α reaches this: the margin is hard
    chosen = np.zeros(len(signed), bool)
    margins = signed @ line
    while not chosen[margins.argmin()]:
        chosen[margins.argpartition(min(_NEAREST, len(signed) - 1))[: _NEAREST + 1]] = True
        chosen[margins.argmin()] = True  # among many equally near, it may not have been taken
        near = signed[chosen]
        line = solve_svm(np.r_[near, -near], np.repeat([1.0, -1.0], len(near)), C=C).weights
        margins = signed @ line
    return line
