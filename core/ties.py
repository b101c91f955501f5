"""The one definition of a zero, and so of a tie.

In floating point 0.1 + 0.2 − 0.3 is not 0, and a rule that branches on it would leave the path that
it takes on paper. So a sum is exactly 0 when it is smaller than `TOLERANCE` times its magnitude,
the sum of its terms' absolute values. Two values tie when their difference is 0.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.arrays import Matrix, Vector

# About 450 ε: the terms carry the rounding errors of earlier steps as well as their own.
TOLERANCE = 1e-13
# Large terms that cancel, as a timestamp's does with the bias, can leave a small sum that is real.
# A sum of at least this size is therefore 0 only within the rounding of its terms alone.
_MAX_DRIFT = 1e-9
_ROUNDING = 4 * float(np.finfo(float).eps)


def is_zero(total: Any, magnitude: Any) -> Any:
    """Test, entry by entry, whether a sum whose terms have this `magnitude` is 0."""
    return _is_error(abs(total), magnitude) | (total == 0)


def snap_to_zero(total: Any, magnitude: Any) -> Any:
    """Return `total`, a float or an array, with exactly 0 wherever `is_zero` holds."""
    size = abs(total)
    is_small = size < TOLERANCE * magnitude
    if isinstance(total, float):
        return 0.0 if is_small and _is_error(size, magnitude) else total + 0.0
    return np.where(_is_error(size, magnitude), 0.0, total) if is_small.any() else total + 0.0


def _is_error(size: Any, magnitude: Any) -> Any:
    return (size < TOLERANCE * magnitude) & ((size < _MAX_DRIFT) | (size < _ROUNDING * magnitude))


def add(first: Any, second: Any) -> Any:
    """Return `first + second`, with exactly 0 where they cancel, and so are equal in size."""
    return snap_to_zero(first + second, 2 * abs(first))


def dot(left: Any, right: Any) -> Any:
    """Return `left @ right`, with exactly 0 where the products cancel."""
    return snap_to_zero(left @ right, abs(left) @ abs(right))


def has_near_zero(sizes: Vector | Matrix, bound: float) -> bool:
    """Test whether some of these absolute values are above 0 and below `bound`.

    It is a quick screen: where there are none, no magnitudes need be computed.
    """
    if not sizes.item(sizes.argmin()) < bound:
        return False
    return bool(np.count_nonzero(sizes < bound) > np.count_nonzero(sizes == 0))


def snap_gram(matrix: Matrix) -> Matrix:
    """Return a sum of outer products x xᵀ with its exact zeros. The diagonal bounds the terms."""
    roots = np.sqrt(abs(matrix.diagonal()))
    return np.asarray(snap_to_zero(matrix, np.outer(roots, roots)))


def find_first_maximum(values: Vector, get_magnitude: Callable[[int], float]) -> int:
    """Return the lowest index whose value ties with the largest, given an index's magnitude."""
    top = int(values.argmax())
    gaps, magnitude = values.item(top) - values[: top + 1], 2 * get_magnitude(top)
    if (first := int((gaps <= TOLERANCE * magnitude).argmax())) == top:
        return top
    return first + int(is_zero(gaps[first:], magnitude).argmax())
