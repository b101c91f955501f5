"""NumPy formulas as expression trees, so that the player prints their exact values at any input.

`web/lib/expression.js` evaluates a tree. A formula is written once, in Python, and never tabulated.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

# A number, ["argument", index], or the name of a NumPy ufunc and then its operands.
type Tree = float | list[Any]


class _Traced(NDArrayOperatorsMixin):
    """A value that records the ufuncs applied to it."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> Any:
        return _Traced([ufunc.__name__, *map(_get_tree, operands)])


def trace_formula(formula: Callable[..., Any], argument_count: int = 1) -> Tree:
    """Return the tree of a `formula` that applies only ufuncs to its scalar arguments."""
    return _get_tree(formula(*(_Traced(["argument", k]) for k in range(argument_count))))


def _get_tree(value: Any) -> Tree:
    return value.tree if isinstance(value, _Traced) else float(value)
