"""The column names of a data frame, found by attribute so that `core` imports only NumPy."""

import reprlib
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from core.sparse import Sparse


def get_column_names(X: Any) -> tuple[Hashable, ...] | None:
    """The column labels of a data frame (pandas, Polars or Arrow), or None for anything else."""
    if isinstance(X, np.ndarray | Sparse):
        return None
    names = X.column_names if hasattr(type(X), "column_names") else getattr(X, "columns", None)
    return None if names is None else tuple(names)


def match_columns(given: Sequence[Hashable], expected: Sequence[Hashable]) -> list[int] | None:
    """The index in `given` of each name in `expected`, or None to match them by position."""
    if given == expected:
        return None
    missing, unexpected = Counter(expected) - Counter(given), Counter(given) - Counter(expected)
    if not (missing or unexpected):
        indices = {name: index for index, name in enumerate(given)}
        if len(indices) < len(given):
            raise ValueError("X has repeated column names, in another order than in the fit.")
        return [indices[name] for name in expected]
    if has_default_names(given) or has_default_names(expected):
        return None
    differences = (
        f"{kind} {reprlib.repr([*names])}"
        for kind, names in (("missing", missing), ("unexpected", unexpected))
        if names
    )
    raise ValueError(f"X must have the columns that were fitted: {'; '.join(differences)}.")


def has_default_names(names: Sequence[Hashable]) -> bool:
    """Whether these are 0, 1, 2, …, as in a data frame whose columns were never named."""
    return tuple(names) == tuple(range(len(names)))
