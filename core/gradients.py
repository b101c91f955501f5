"""The gradient of the mean loss over a batch, as descent computes it and the screen prints it."""

from typing import Any, NamedTuple

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.losses import Loss, softmax
from core.measures import Scheme
from core.rows import Rows
from core.schedule import Schedule
from core.sparse import Sparse
from core.ties import TOLERANCE, dot, has_near_zero, snap_to_zero


class Gradient(NamedTuple):
    """`dw` = mean(g x) and `db` = mean(g), at the weights before the step, without the penalty."""

    dw: Vector | Matrix
    db: Any


def compute_slopes(z: Matrix, codes: Indices, loss: Loss, scheme: Scheme) -> Matrix:
    """Return g, the derivative of each example's loss with respect to each of its scores.

    `z` has shape (n,) for the binary scheme, and otherwise (K, n).
    """
    is_own = codes == (1 if scheme == "binary" else np.arange(len(z))[:, None])
    if scheme == "softmax":
        return np.asarray(softmax(z.T).T - is_own)
    y = np.where(is_own, 1.0, -1.0)
    return np.asarray(y * loss.slope(y * z) + 0.0)


def sum_gradient(g: Vector | Matrix, X: Rows, max_feature: float = np.inf) -> Gradient:
    """Return Σ g x and Σ g. `g` has shape (n,) or (K, n), and is already divided by n.

    `max_feature` bounds the absolute values in `X`.
    """
    dw, db, magnitude = g @ X, np.add.reduce(g, -1), np.add.reduce(abs(g), -1)
    largest = float(magnitude if g.ndim == 1 else magnitude.max())
    if has_near_zero(abs(dw), TOLERANCE * max_feature * largest):
        dw = dot(g, X)
    return Gradient(dw, snap_to_zero(db, magnitude))


def is_gradient_recorded(X: Rows, schedule: Schedule) -> bool:
    """Test whether steps carry their `Gradient`.

    That of one example is a multiple of the example, and those of sparse rows would fill memory.
    """
    return schedule.batch > 1 and not isinstance(X, Sparse)
