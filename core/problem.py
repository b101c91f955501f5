"""Validate `X` and `y`, and encode the labels as class indices."""

import reprlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Indices, Matrix, Vector
from core.costs import Costs
from core.data_frames import get_column_names
from core.labels import encode
from core.missing import find_missing, get_mask, is_missing
from core.rows import Rows, dense
from core.sparse import Sparse

LARGEST = 1e100  # sums of squares of such numbers still fit in a float
_NAT_AS_FLOAT = -(2.0**63)
_NOT_NUMBERS = "X must hold only numbers, and the same count in every row."


def as_rows(X: ArrayLike | Sparse) -> Rows:
    """Rows of finite numbers. A `Sparse` or a SciPy sparse matrix gives a `Sparse`."""
    if getattr(getattr(X, "dtype", None), "kind", None) == "c":
        raise ValueError("X must hold only real numbers, and its dtype is complex.")
    if not (isinstance(X, Sparse) or hasattr(X, "tocsr")):
        return _as_matrix(X)
    _check_shape(np.shape(X))
    rows = X if isinstance(X, Sparse) else Sparse.of(X)
    if (bad := np.flatnonzero(~(abs(rows.values) <= LARGEST))).size:
        raise _create_value_error(X, rows.rows[bad[0]], rows.columns[bad[0]], rows.values[bad[0]])
    return rows


def _as_matrix(X: ArrayLike) -> Matrix:
    try:
        matrix = np.asarray(X, dtype=np.float64, order="C")
    except TypeError, ValueError, OverflowError:
        raise _diagnose_conversion(X) from None
    _check_shape(matrix.shape)
    if (mask := get_mask(X)) is not None and mask.any():
        row, column = np.argwhere(mask)[0].tolist()
        raise _create_value_error(X, row, column, None)
    flat = matrix.ravel()
    with np.errstate(over="ignore", invalid="ignore"):
        if flat.dot(flat) < _NAT_AS_FLOAT**2:  # one fast pass clears nearly all data
            return matrix
    bad = ~(abs(matrix) <= LARGEST)
    if (suspect := matrix == _NAT_AS_FLOAT).any():
        bad[suspect] = [is_missing(value) for value in np.asarray(X, dtype=object)[suspect]]
    if bad.any():
        row, column = np.argwhere(bad)[0].tolist()
        value = None if suspect[row, column] else matrix[row, column]
        raise _create_value_error(X, row, column, value)
    return matrix


def _diagnose_conversion(X: ArrayLike) -> ValueError:
    """The error for an `X` that does not convert to floats, naming the first cell that does not."""
    try:
        cells = np.asarray(X, dtype=object)
    except ValueError:
        return ValueError(_NOT_NUMBERS)
    for (row, column), cell in np.ndenumerate(cells) if cells.ndim == 2 else ():
        try:
            if np.isnan(value := float(cell)):
                return _create_value_error(X, row, column, value)
        except TypeError, ValueError, OverflowError:
            if np.ndim(cell) == 0:
                return _create_value_error(X, row, column, cell)
    return ValueError(_NOT_NUMBERS)


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or 0 in shape:
        raise ValueError(
            "X must have a row for each example and a column for each feature; its shape is "
            f"{shape}."
        )


def _create_value_error(X: object, row: int, column: int, value: object) -> ValueError:
    if isinstance(value, float):
        shown = f"{value:g}"
    else:
        shown = "missing" if is_missing(value) else reprlib.repr(value)
    names = get_column_names(X)
    named = f", column {names[column]!r}" if names else ""
    return ValueError(
        f"X[{row}, {column}] is {shown} (row {row}{named}). X must hold only numbers between "
        f"-{LARGEST:g} and {LARGEST:g}."
    )


@dataclass(frozen=True)
class Problem:
    """Examples and their classes; `codes` are positions in `classes`, and in their `names`."""

    X: Rows
    codes: Indices
    classes: NDArray[Any]
    costs: Costs = None
    names: Sequence[str] = ()
    column_names: tuple[Hashable, ...] | None = None  # if X was a data frame

    @classmethod
    def of(cls, X: ArrayLike | Sparse, y: ArrayLike, names: Sequence[str] | None = None) -> Self:
        matrix, labels = as_rows(X), np.asarray(y)
        if labels.shape not in ((len(matrix),), (len(matrix), 1)):
            raise ValueError(
                f"y must have one label for each of the {len(matrix):,} rows of X; its shape is "
                f"{labels.shape}."
            )
        if (row := find_missing(y, labels)) is not None:
            raise ValueError(
                f"y[{row}] is a missing label (row {row}). Give every row a class, or leave the "
                "row out."
            )
        classes, codes = encode(labels.ravel())
        if len(classes) == 1:
            raise ValueError(f"Every label in y is '{classes[0]}'. A classifier needs two classes.")
        if names is not None and len(names) != len(classes):
            raise ValueError(f"class_names must name each of the {len(classes):,} classes in y.")
        names = classes.tolist() if names is None else [*names]
        return cls(matrix, codes, classes, names=names, column_names=get_column_names(X))

    def weighted(self, class_costs: Vector) -> Self:
        """The same examples, each counting as many times as its class says."""
        return replace(self, costs=class_costs[self.codes]) if set(class_costs) != {1} else self

    def against_the_rest(self, code: int) -> Self:
        """The two-class problem in which this class is the positive one."""
        codes = (self.codes == code).astype(np.intp)
        return replace(self, codes=codes, classes=np.array([False, True]))

    @cached_property
    def y(self) -> Vector:
        """±1, for two classes."""
        if len(self.classes) > 2:
            raise ValueError(f"Labels of ±1 need two classes, and there are {len(self.classes):,}.")
        return np.array([-1.0, 1.0]).take(self.codes)


def validate_two_classes(X: ArrayLike | Sparse, y: ArrayLike) -> tuple[Matrix, Vector]:
    """Validate `X` and `y` as `fit` does, and return a dense matrix and labels of ±1."""
    problem = Problem.of(X, y)
    if len(problem.classes) > 2:
        raise ValueError(f"y must have two classes, and it has {len(problem.classes):,}.")
    return dense(problem.X), problem.y
