"""Fisher's discriminant, stepped as it is derived."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from core.arrays import Matrix, Vector
from core.costs import Costs
from core.rows import Rows, Shifted, deviations, magnitudes, mean_row, variances
from core.solvers.fisher import Threshold, describe, discriminant, log_priors
from core.steps import MOST_SHOWN, NOT_SHOWN, Step, Steps
from core.ties import add, dot, snap_gram, snap_to_zero
from core.zero_weights import snap_weights

type Stage = Literal[
    "start", "means", "scatter", "matrices", "direction", "turn", "optimum", "threshold"
]

TURNS = 10


class Derivation(NamedTuple):
    """The working at one stage. Only `stage` and the four numbers that depend on w change.

    `within` is S_W = S₊ + S₋. If it is singular, `ridge` is not 0: that share of each column's
    total scatter is added to its diagonal, and counts in `within_part`.
    """

    stage: Stage
    mean_positive: Vector
    mean_negative: Vector
    scatter_positive: Matrix
    scatter_negative: Matrix
    within: Matrix
    between: Matrix
    ridge: float
    criterion: float  # J(w) = between_part / within_part
    between_part: float  # wᵀS_B w
    within_part: float  # wᵀS_W w
    midpoint: float  # w·(m₊ + m₋)/2
    prior: float  # ln(n₊/n₋), or 0 for the midpoint threshold; class weights add ln(c₊/c₋)


class Criterion(NamedTuple):
    """J(w), from the points' deviations, so that wide data needs no d × d matrix."""

    gap: Vector  # m₊ − m₋
    deviations: tuple[Matrix | Shifted, ...]
    ridge: Vector  # what is added to the diagonal of S_W

    @classmethod
    def of(cls, X: Rows, y: Vector, ridge: float) -> Criterion:
        (m_pos, X_pos), (m_neg, X_neg) = deviations(X[y > 0]), deviations(X[y < 0])
        added = ridge * len(X) * variances(X) if ridge else np.zeros_like(m_pos)
        return cls(m_pos - m_neg, (X_pos, X_neg), added)

    def parts(self, w: Vector) -> tuple[float, float]:
        """wᵀS_B w and wᵀS_W w."""
        within = sum(np.sum((rows @ w) ** 2) for rows in self.deviations) + self.ridge @ w**2
        return float(w @ self.gap) ** 2, float(within)

    def __call__(self, w: Vector) -> float:
        between, within = self.parts(w)
        return between / within if within else 0.0


def fisher(X: Rows, y: Vector, *, threshold: Threshold, costs: Costs) -> Steps:
    """Turn w from m₊ − m₋ to S_W⁻¹(m₊ − m₋), which maximises J = wᵀS_B w / wᵀS_W w (Fisher, 1936).

    J is the squared gap between the projected means over the scatter of the projected classes.
    """
    (m_pos, S_pos), (m_neg, S_neg) = summarise_class(X[y > 0]), summarise_class(X[y < 0])
    codes = (y > 0).astype(np.intp)
    classes = describe(X, codes, 2)
    gap = snap_to_zero(classes.offsets[1] - classes.offsets[0], classes.size)  # m₊ − m₋
    S_W, S_B = snap_gram(S_pos + S_neg), scatter(gap[None])
    J = Criterion.of(X, y, classes.ridge)._replace(gap=gap)
    priors = log_priors(classes, codes, threshold, costs)
    prior = float(snap_to_zero(priors[1] - priors[0], 1 + abs(priors).sum()))
    best = discriminant(classes, priors)  # w = (n − 2) S_W⁻¹(m₊ − m₋), b = prior − midpoint
    best_w, best_b = snap_weights(X, best.weights, best.bias)

    for number, (stage, w) in enumerate(_stages(gap, best_w)):
        midpoint = float(dot(w, add(m_pos, m_neg))) / 2
        b = float(best_b) if stage == "threshold" else 0.0 - midpoint
        data = (m_pos, m_neg, S_pos, S_neg, S_W, S_B, classes.ridge)
        working = Derivation(stage, *data, J(w), *J.parts(w), midpoint, prior)
        yield Step(number, w, b, detail=working)
    return best.ending


def scatter(rows: Matrix | Shifted) -> Matrix:
    """Σ x xᵀ over the rows."""
    if isinstance(rows, Shifted) or rows.shape[1] > MOST_SHOWN:
        return NOT_SHOWN
    return snap_gram(rows.T @ rows)


def summarise_class(X: Rows) -> tuple[Vector, Matrix]:
    """Return the mean of one class's rows, and their scatter about it."""
    mean, centred = deviations(X)
    return snap_to_zero(mean, mean_row(magnitudes(X))), scatter(centred)


def _stages(gap: Vector, best: Vector) -> Iterator[tuple[Stage, Vector]]:
    """Each stage with its w, scaled so that the projected means stay as far apart as at the end."""
    for stage in ("start", "means", "scatter", "matrices"):
        yield stage, np.zeros_like(gap)
    if best.any():
        along = gap * (best @ gap) / (gap @ gap)
        across = best - along
        angle = np.arctan2(np.linalg.norm(across), np.linalg.norm(along))
        yield "direction", along
        for turn in range(1, TURNS + 1) if angle > 1e-6 else ():
            share = np.tan(angle * turn / (TURNS + 1)) * np.linalg.norm(along)
            yield "turn", along + share * across / np.linalg.norm(across)
        yield "optimum", best
    yield "threshold", best
