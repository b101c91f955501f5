"""Whether a line separates the classes, with the evidence either way.

Exactly one of two things exists: a line with the classes strictly on opposite sides, or a point
in both classes' convex hulls. Floating point proposes one. It is accepted only if a bound on the
rounding shows that it holds; otherwise exact arithmetic decides.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Indices, Line, Matrix, Vector
from core.endings import Ending
from core.problem import validate_two_classes
from core.proofs.exact_simplex import exact_simplex, least_margins
from core.solvers.active_set import MarginProblem, Optimum, active_set
from core.solvers.frame import Frame
from core.sparse import Sparse

NO_HARD_MARGIN = Ending(
    "impossible",
    "No line separates the two classes: their convex hulls share a point, so a hard margin does "
    "not exist. A finite C allows some points inside the street.",
)


@dataclass(frozen=True)
class Separability:
    """A separating `line`, or a `witness` that lies in both classes' convex hulls.

    The witness is the mean of the positive `rows`, and also of the negative ones, weighted by
    `mixture`. There are at most d + 2 rows, and none when the classes are separable.
    """

    separable: bool
    line: Line | None = None
    witness: Vector | None = None
    rows: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    mixture: Vector = field(default_factory=lambda: np.empty(0))


def separability(X: ArrayLike | Sparse, y: ArrayLike) -> Separability:
    """Decide whether a line separates the two classes in `y`. The positive class is `fit`'s."""
    return decide_separability(*validate_two_classes(X, y))


def decide_separability(X: Matrix, y: Vector) -> Separability:
    """Decide exactly, for the numbers as they are stored. y is ±1, with both classes present."""
    with np.errstate(all="ignore"):
        line, rows = _proposal(X, y)
        if line is not None and least_margins(X, y, *line).min() > 0:
            return Separability(True, line)
        if (mixture := _certain_mixture(X[rows], y[rows])) is not None:
            return _overlap(X, y, rows, mixture)
        exact = exact_simplex(X, y, rows)
    if isinstance(exact, tuple):
        return Separability(True, exact)
    rows = np.array(sorted(exact), np.intp)
    return _overlap(X, y, rows, np.array([float(2 * exact[row]) for row in sorted(exact)]))


def _overlap(X: Matrix, y: Vector, rows: Indices, mixture: Vector) -> Separability:
    fewer = y[rows] == (1 if y[rows].sum() < 0 else -1)  # a lone point is its own witness, exactly
    weights = mixture[fewer] / mixture[fewer].sum()
    return Separability(False, None, weights @ X[rows[fewer]], rows, mixture)


def _proposal(X: Matrix, y: Vector) -> tuple[Line | None, Indices]:
    """The widest street between the standardised classes, and the rows that hold or forbid it."""
    n, nothing = len(X), np.empty(0, np.intp)
    try:
        frame = Frame.of(X)
        d = frame.Z.shape[1]
        problem = MarginProblem(frame.Z, y, np.ones(d), np.full(n, np.inf))
        # Points in general position with no more than d + 1 of them can all be on the margin.
        found = active_set(problem, np.zeros(n), np.full(n, n <= d + 1), rounds=50 + 30 * d)
    except np.linalg.LinAlgError:
        return None, nothing
    if found is None:
        return None, nothing
    line = frame.line(found.theta, found.bias) if isinstance(found, Optimum) else None
    return line, np.flatnonzero(found.alpha)


def _certain_mixture(X: Matrix, y: Vector) -> Vector | None:
    """The λ with Σ λ y x = 0, Σ λ y = 0 and Σ λ = 2, if it is certain to be positive.

    With R near the inverse of the equations M and ‖I − R M‖ ≤ g < 1, the exact solution is within
    g / (1 − g) of R's, relative to its largest entry.
    """
    varying = np.unique(X[:, (X[:1] != X).any(axis=0)], axis=1)  # other columns add no equation
    k = len(X)
    if varying.shape[1] + 2 != k:
        return None
    M = np.vstack([(varying - varying[0]).T * y, y, np.ones(k)])
    try:
        R = np.linalg.inv(M)
    except np.linalg.LinAlgError:
        return None
    rounding = (k + 3) * np.finfo(float).eps * (abs(R) @ abs(M))
    g = (abs(np.eye(k) - R @ M) + rounding).sum(axis=1).max()
    mixture: Vector = 2 * R[:, -1]
    return mixture if g < 1e-9 and mixture.min() > 2 * g * mixture.max() else None
