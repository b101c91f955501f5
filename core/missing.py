"""Find missing values, however NumPy, pandas or Python writes them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Mask

_NEVER_MISSING = {str, bytes, int, bool}


def is_missing(value: Any) -> bool:
    """Test for None, a masked element, `pandas.NA`, or NaN or NaT of any type."""
    if value is None or value is np.ma.masked:
        return True
    try:
        return bool(value != value)
    except TypeError:  # comparing pandas.NA gives NA, which has no truth value
        return True


def get_mask(given: ArrayLike) -> Mask | None:
    """The mask of a masked array, or of a list of masked rows. `np.asarray` discards it."""
    if not isinstance(given, list | tuple):
        return np.ma.getmaskarray(given) if isinstance(given, np.ma.MaskedArray) else None
    if any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, given))):
        return np.array([np.ma.getmaskarray(part) for part in given])
    return None


def find_missing(given: ArrayLike, array: NDArray[Any]) -> int | None:
    """The flat index of the first missing value in `given`. `array` is `np.asarray(given)`."""
    kind, missing = array.dtype.kind, get_mask(given)
    found = np.isnan(array) if kind in "fcmM" else None
    # NumPy converts the NaN in ["a", NaN] to "nan", so such a list is tested as it was given.
    if kind in "OT" or (kind in "US" and not isinstance(given, np.ndarray)):
        values = np.asarray(given, dtype=object).ravel().tolist()
        if not set(map(type, values)) <= _NEVER_MISSING:
            found = np.array([is_missing(value) for value in values])
    if found is not None:
        missing = found if missing is None else missing.ravel() | found.ravel()
    if missing is None:
        return None
    first = int(missing.argmax())
    return first if missing.item(first) else None
