"""Exact zeros in a line that came from a matrix factorisation, whose terms cannot be traced."""

from typing import Any

import numpy as np

from core.arrays import Lines, Matrix, Vector
from core.rows import Rows
from core.sparse import Sparse
from core.ties import is_zero, snap_to_zero

_SAMPLE_SIZE = 64
_CLEARLY_NONZERO = 1e-8  # a term's share of the largest in one score


def snap_weights(X: Rows, w: Vector | Matrix, b: Any, penalty: float = 0.0) -> Lines:
    """Return (w, b) with 0 for each entry whose every term is zero beside a typical score.

    Scores are taken to be at least of the size that the loss aims at: 1, or less under a `penalty`.
    """
    if isinstance(X, Sparse):
        return w, b
    terms = abs(np.concatenate((w * X[0], b), axis=None))
    if terms.item(terms.argmin()) > _CLEARLY_NONZERO * (1 + terms.item(terms.argmax())):
        return w, b
    sample = X[:: -(-len(X) // _SAMPLE_SIZE)]
    variance = float(np.median(abs(sample - sample[0]), axis=0).max()) ** 2
    expected = variance / (variance + penalty) if penalty else 1.0
    typical = max(expected, float(np.median(abs(sample @ w.T + b))))
    is_negligible = is_zero(w * abs(sample).max(axis=0), typical)
    columns = np.atleast_2d(is_negligible & (w != 0)).any(axis=0)
    is_negligible[..., columns] &= is_zero(
        w[..., columns] * abs(X[:, columns]).max(axis=0), typical
    )
    magnitude = typical + np.median(abs(sample) @ abs(w).T, axis=0)
    return np.where(is_negligible, 0.0, w), snap_to_zero(b, magnitude)
