"""The weights and bias that a learner is updating, with the arithmetic of `core.ties`."""

from typing import Any

import numpy as np

from core.arrays import Lines, Matrix, Vector
from core.measures import scores
from core.rows import Rows, reach
from core.ties import TOLERANCE, add, has_near_zero, is_zero


class Iterate:
    """The current line (w, b) of a run on `X`; with K classes, of shapes (K, d) and (K,).

    `denominator` is that of `core.denominator`, if the run has one. `shrinkage` is η λ, the share
    of w that a penalty takes off at every update. `size` is the largest absolute weight plus the
    largest absolute bias, and no score ties with a value that is `tie_bound` or more away.
    """

    def __init__(
        self, X: Rows, start: Lines, denominator: int | None = None, shrinkage: float = 0.0
    ) -> None:
        self.max_feature = reach(X)
        self._max_row_sum, self._is_binary = X.shape[1] * self.max_feature, start[0].ndim == 1
        self._denominator, self._shrinkage = denominator and float(denominator), shrinkage
        self._move_to(*start, abs(start[0]))

    def score(self, x: Rows | Vector) -> Any:
        """Return `core.measures.scores` of a batch, or as a float of one example."""
        if x.ndim == 2:
            z = x.dot(self.w) + self.b
            is_near = has_near_zero(abs(z - np.rint(z)), self.tie_bound)
            return scores(x, self.w, self.b, self.max_feature) if is_near else z
        z = float(x.dot(self.w)) + self.b
        if self.tie_bound < abs(z) and self.tie_bound < abs(abs(z) - 1):
            return z
        return scores(np.atleast_2d(np.asarray(x)), self.w, self.b, self.max_feature).item()

    def update(self, scale: float, dw: Vector | Matrix, db: Any) -> bool:
        """Apply w ← w − shrinkage·w + scale·dw and b ← b + scale·db. Return whether they change."""
        if not (scale or self._shrinkage):
            return False
        old_w, old_b, step = self.w, self.b, scale * dw
        shrunk = old_w * (1 - self._shrinkage) if self._shrinkage else old_w
        w = shrunk + step
        if denominator := self._denominator:
            w, b = _round_to(denominator, w), _round_to(denominator, old_b + scale * db)
            sizes = abs(w)
        else:
            b, sizes = add(old_b, scale * db), abs(w)
            if has_near_zero(sizes, 2 * TOLERANCE * self.max_weight):
                w = add(shrunk, step)
        is_bias_same = b == old_b if self._is_binary else (b == old_b).all()
        if is_bias_same and ((w == old_w).all() or self._is_balanced(step)):
            return False
        self._move_to(w, b, sizes)
        return True

    def _move_to(self, w: Vector | Matrix, b: Any, sizes: Vector | Matrix) -> None:
        self.w, self.b, self.max_weight = w, b, sizes.item(sizes.argmax())
        max_bias = abs(b) if self._is_binary else max(map(abs, b.tolist()))
        self.size = self.max_weight + max_bias
        self.tie_bound = TOLERANCE * (self.max_weight * self._max_row_sum + max_bias)

    def _is_balanced(self, step: Vector | Matrix) -> bool:
        """Test whether the penalty takes off exactly what `step` adds."""
        if not (self._shrinkage and step.any()):
            return False
        return bool(is_zero(step - self._shrinkage * self.w, 2 * abs(step)).all())


def _round_to(denominator: float, values: Any) -> Any:
    """Round to multiples of 1/`denominator`. Adding 0 turns −0 into 0."""
    if denominator == 1:
        return values
    if isinstance(values, float):
        return round(values * denominator, 0) / denominator + 0.0
    return np.rint(values * denominator) / denominator + 0.0
