"""Standardising columns, and carrying a line between the two sets of units."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from core.arrays import Matrix, Vector
from core.ties import add, dot

_SMALLEST = float(np.finfo(np.float64).smallest_subnormal)


@dataclass(frozen=True)
class Scaling:
    """x′ = (x − centre) / spread, column by column."""

    centre: Vector
    spread: Vector

    @classmethod
    def standard(cls, X: Matrix) -> Self:
        """Mean 0 and standard deviation 1. A constant column becomes all zeros."""
        constant = (X[0] == X).all(axis=0)
        with np.errstate(over="ignore"):
            spread = X.std(axis=0)
        if (extreme := ~constant & ~((spread > 1e-140) & (spread < 1e140))).any():
            size = abs(X[:, extreme]).max(axis=0)  # in units of this, the squares fit in a float
            spread[extreme] = np.maximum(size * (X[:, extreme] / size).std(axis=0), _SMALLEST)
        return cls(np.where(constant, X[0], X.mean(axis=0)), np.where(constant, 1, spread))

    @classmethod
    def none(cls, columns: int) -> Self:
        return cls(np.zeros(columns), np.ones(columns))

    def apply(self, X: Matrix) -> Matrix:
        return (X - self.centre) / self.spread

    def to_own_units(self, w: Vector | Matrix, b: Any) -> tuple[Vector | Matrix, Any]:
        """The line (or one in each row of `w`) that scores x as (w, b) scores x′."""
        own = w / self.spread
        return own, add(b, -dot(own, self.centre))

    def from_own_units(self, w: Vector | Matrix, b: Any) -> tuple[Vector | Matrix, Any]:
        return w * self.spread, add(b, dot(w, self.centre))
