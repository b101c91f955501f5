"""The common denominator of the weights of a run that only ever adds multiples of its examples.

Rounding each update to that denominator gives the float nearest to the exact fraction, so rounding
errors do not accumulate however long the run is.
"""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from core.arrays import Lines, Matrix, Vector
from core.costs import Costs
from core.rows import Rows, stored

_MAX_DECIMAL_PLACES = 4
_MAX_FACTOR_DENOMINATOR = 10**6
_MAX_DENOMINATOR = 10**12


def find_denominator(
    X: Rows, rate: float, start: Lines, costs: Costs, batch_sizes: Iterable[int] = (1,)
) -> int | None:
    """Return D such that `start` plus any sum of ± rate·c·(x, 1)/batch size is a multiple of 1/D.

    Returns None unless `X` holds short decimals, and the other arguments simple fractions.
    """
    of_features = _extend_to_decimals(1, stored(X))
    if of_features is None:
        return None
    of_rate = _find_common_denominator([rate])
    of_costs = 1 if costs is None else _find_common_denominator(np.unique(costs).tolist())
    if of_rate is None or of_costs is None:
        return None
    of_updates = of_features * of_rate * of_costs * math.lcm(*batch_sizes)
    if of_updates > _MAX_DENOMINATOR:
        return None
    return _extend_to_decimals(of_updates, np.append(*start))


def _extend_to_decimals(denominator: int, values: Matrix | Vector) -> int | None:
    """Return the least `denominator`·10ᵖ over which every value is a whole number, if any."""
    sample = values.flat[:16]
    for places in range(_MAX_DECIMAL_PLACES + 1):
        scale = float(denominator * 10**places)
        if all(np.array_equal(np.rint(part * scale) / scale, part) for part in (sample, values)):
            return int(scale)
    return None


def _find_common_denominator(values: list[float]) -> int | None:
    fractions = [Fraction(value).limit_denominator(_MAX_FACTOR_DENOMINATOR) for value in values]
    is_exact = list(map(float, fractions)) == values
    return math.lcm(*(fraction.denominator for fraction in fractions)) if is_exact else None
