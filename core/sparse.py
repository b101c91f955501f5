"""A matrix that stores only its entries that are not zero, as compressed sparse rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, overload

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Indices, Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Sparse:
    """Row i has `values[starts[i]:starts[i + 1]]` in those `columns`, each column at most once.

    The three arrays become read-only. Products with dense arrays are dense.
    """

    values: Vector
    columns: Indices
    starts: Indices
    width: int

    ndim = 2
    __array_ufunc__ = None  # makes NumPy hand `array @ X` over to `__rmatmul__`

    def __post_init__(self) -> None:
        for array in (self.values, self.columns, self.starts):
            array.setflags(write=False)

    def __reduce__(self) -> tuple[type[Self], tuple[Vector, Indices, Indices, int]]:
        """Copies go through the constructor, so that their arrays are read-only too."""
        return type(self), (self.values, self.columns, self.starts, self.width)

    @classmethod
    def of(cls, dense: ArrayLike) -> Self:
        """A copy of a dense table, or of a SciPy sparse matrix in any format."""
        if hasattr(dense, "tocsr"):
            csr = dense.tocsr().astype(np.float64, copy=True)
            csr.sum_duplicates()
            csr.eliminate_zeros()
            indices, starts = csr.indices.astype(np.intp), csr.indptr.astype(np.intp)
            return cls(csr.data, indices, starts, int(csr.shape[1]))
        matrix = np.asarray(dense, dtype=np.float64)
        rows, columns = matrix.nonzero()
        starts = rows.searchsorted(np.arange(len(matrix) + 1))
        return cls(matrix[rows, columns], columns.copy(), starts, matrix.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    @property
    def T(self) -> Transposed:
        return Transposed(self)

    @cached_property
    def rows(self) -> Indices:
        """The row of each of the `values`."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[Vector]:
        return (self[i] for i in range(len(self)))

    def row(self, i: int | np.integer) -> tuple[Indices, Vector]:
        """The columns that row i fills, and its values there."""
        i = range(len(self))[i]
        span = slice(self.starts[i], self.starts[i + 1])
        return self.columns[span], self.values[span]

    @overload
    def __getitem__(self, which: int | np.integer) -> Vector: ...
    @overload
    def __getitem__(self, which: slice | Indices | Mask | list[int]) -> Sparse: ...
    def __getitem__(
        self, which: int | np.integer | slice | Indices | Mask | list[int]
    ) -> Vector | Sparse:
        """One row as a dense vector, or several as a sparse matrix."""
        if isinstance(which, int | np.integer):
            x, (columns, values) = np.zeros(self.width), self.row(which)
            x[columns] = values
            return x
        if isinstance(which, slice) and which.indices(len(self)) == (0, len(self), 1):
            return self
        firsts = self.starts[:-1][which]
        lengths = self.starts[1:][which] - firsts
        starts = np.concatenate([[0], lengths.cumsum()])
        entries = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths)
        return Sparse(self.values[entries], self.columns[entries], starts, self.width)

    def __matmul__(self, w: Vector | Matrix) -> Vector | Matrix:
        """X @ w, for w of shape (d,) or (d, k)."""
        _check_sizes(self.width, len(w))
        if w.ndim == 2:
            return np.reshape([self @ column for column in w.T], (w.shape[1], len(self))).T
        return self._row_sums(self.values * w[self.columns])

    dot = __matmul__

    def __rmatmul__(self, v: Vector | Matrix) -> Vector | Matrix:
        """v @ X, for v of shape (n,) or (k, n)."""
        _check_sizes(v.shape[-1], len(self))
        if v.ndim == 2:
            return np.reshape([self.__rmatmul__(row) for row in v], (len(v), self.width))
        sums = np.bincount(self.columns, self.values * v[self.rows], self.width)
        return sums.astype(np.float64, copy=False)  # with no entries, they come as integers

    def __abs__(self) -> Self:
        return replace(self, values=abs(self.values))

    def squared(self) -> Self:
        return replace(self, values=self.values**2)

    def with_ones(self) -> Sparse:
        """(x, 1) for each row."""
        ends = self.starts[1:]
        values, columns = np.insert(self.values, ends, 1), np.insert(self.columns, ends, self.width)
        return Sparse(values, columns, self.starts + np.arange(len(self.starts)), self.width + 1)

    def scale_rows(self, factors: Vector) -> Self:
        """Row i times `factors[i]`."""
        _check_sizes(len(factors), len(self))
        return replace(self, values=self.values * factors[self.rows])

    def scale_columns(self, factors: Vector) -> Self:
        """Column j times `factors[j]`."""
        _check_sizes(self.width, len(factors))
        return replace(self, values=self.values * factors[self.columns])

    def squared_norms(self) -> Vector:
        """‖x‖² for each row."""
        return self._row_sums(self.values**2)

    def dense(self) -> Matrix:
        matrix = np.zeros(self.shape)
        matrix[self.rows, self.columns] = self.values
        return matrix

    def _row_sums(self, entries: Vector) -> Vector:
        # `reduceat` gives an empty row the next row's first entry, so those rows are left out.
        sums, filled = np.zeros(len(self)), self.starts[:-1] < self.starts[1:]
        sums[filled] = np.add.reduceat(entries, self.starts[:-1][filled])
        return sums


@dataclass(frozen=True, eq=False)
class Transposed:
    """Xᵀ, for products only: nothing is copied."""

    T: Sparse

    __array_ufunc__ = None

    @property
    def shape(self) -> tuple[int, int]:
        return self.T.width, len(self.T)

    def __matmul__(self, v: Vector | Matrix) -> Vector | Matrix:
        return self.T.__rmatmul__(v.T).T

    dot = __matmul__

    def __rmatmul__(self, w: Vector | Matrix) -> Vector | Matrix:
        return (self.T @ w.T).T


def _check_sizes(left: int, right: int) -> None:
    if left != right:
        raise ValueError(f"The sizes in this product do not match: {left:,} and {right:,}.")
