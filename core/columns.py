"""Plain sentences about columns that make a fit hard to read."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from core.arrays import Mask, Matrix, Vector
from core.endings import counted
from core.rows import Rows
from core.sparse import Sparse
from core.whitening import ROUNDING, centred, spreads, triangle, varies

_TINY_SPREAD = 1e-6  # of the column's mean
_MOST_ROWS = 0.99
_COLLINEAR = 1e-6  # what other columns leave unexplained, as a share of the column's spread
_MOST_NAMED = 6
_MAX_UNSCREENED = 2**17  # values: copying fewer is quicker than screening them
_MAX_STRIDE = 64  # the sample needs over 1% of the rows to rule out _MOST_ROWS
_SCREEN_TOLERANCE = 1e-3  # the sample's _COLLINEAR, with room for a smaller spread


class ColumnNotes:
    """The notes on the columns of `X`, as it is now. They keep no reference to it.

    Working them out can take several times as long as the fit, so it waits until they are read or
    pickled. Until then this holds a copy of the columns that may need a note.
    """

    def __init__(self, X: Rows, names: Sequence[Hashable] | None) -> None:
        self._column_sentences: tuple[str, ...] = ()
        self._width_sentences = width_notes(*X.shape)
        self._pending: tuple[Matrix, Sequence[int], Sequence[Hashable] | None] | None = None
        if isinstance(X, Sparse):
            return
        suspects = _screen_columns(X)
        if suspects is None:
            self._pending = X.copy(), range(X.shape[1]), names
        elif suspects.any():
            self._pending = X.compress(suspects, axis=1), np.flatnonzero(suspects).tolist(), names

    def get_sentences(self) -> tuple[str, ...]:
        if pending := self._pending:
            X, indices, names = pending
            titles = [str(names[j]) if names else f"column {j + 1}" for j in indices]
            self._column_sentences = column_notes(X, titles)
            self._pending = None
        return self._column_sentences + self._width_sentences

    def __getstate__(self) -> dict[str, Any]:
        self.get_sentences()
        return vars(self)


def _screen_columns(X: Matrix) -> Mask | None:
    """The columns that may need a note, judged from a sample of rows; None if `X` is too small.

    A column that is constant, or determined by others, in all the rows is so in any sample.
    """
    n, d = X.shape
    stride = min(_MAX_STRIDE, n // (2 * d))
    if X.size <= _MAX_UNSCREENED or stride < 4:
        return None
    sample = X[::stride].T.copy()  # a row for each column, which makes the sums fast
    unusual_counts = (sample != _get_usual_values(X)[:, None]).sum(axis=1)
    first = sample[:, 0].copy()
    sample -= first[:, None]
    mean = sample.mean(axis=1)
    covariance = sample @ sample.T / sample.shape[1] - mean * mean[:, None]
    spread = np.sqrt(np.maximum(covariance.diagonal(), 0))
    flat = spread <= 10 * _TINY_SPREAD * abs(first + mean)  # sampling scales it by √stride at most
    suspects: Mask = flat | (unusual_counts <= (1 - _MOST_ROWS) * n + 1)
    spread[constant := spread == 0] = 1
    correlation = covariance / spread / spread[:, None] + np.diag(constant)
    try:
        np.linalg.cholesky(correlation - _SCREEN_TOLERANCE**2 * np.eye(d))
    except np.linalg.LinAlgError:
        values, vectors = np.linalg.eigh(correlation)
        loadings = np.linalg.norm(vectors[:, values <= 2 * _SCREEN_TOLERANCE**2], axis=1)
        suspects |= loadings > _COLLINEAR
    return suspects


def _get_usual_values(X: Matrix) -> Vector:
    """The median of each column's first rows, which is its usual value if it has one."""
    first = X[:201]
    medians: Vector = np.partition(first, len(first) // 2, axis=0)[len(first) // 2]
    return medians


def column_notes(X: Matrix, names: Sequence[str]) -> tuple[str, ...]:
    """Name the constant, nearly constant, repeated and collinear columns."""
    n = len(X)
    quoted = np.array([f"“{name}”" for name in names])
    centre, deviations = centred(X)
    spread = spreads(deviations)
    constant = ~deviations.any(axis=0)
    tiny = ~constant & (spread <= _TINY_SPREAD * abs(centre))
    lopsided = ~constant & ~tiny & ((_get_usual_values(X) == X).mean(axis=0) >= _MOST_ROWS)

    notes = [
        f"{_listed(quoted[which].tolist())} {'is' if which.sum() == 1 else 'are'} {what}."
        for which, what in (
            (constant, "constant, and so of no help in telling the classes apart"),
            (tiny, "nearly constant: the values vary by less than a millionth of their size"),
            (lopsided, f"nearly constant: at least {_MOST_ROWS:.0%} of the rows have one value"),
        )
        if which.any()
    ]
    used = varies(spread, centre)
    factor = triangle(deviations)[:, used] / (spread[used] * np.sqrt(n))
    noise = _COLLINEAR + ROUNDING * abs(centre[used]) / spread[used]
    notes += _dependence_notes(factor, noise, quoted[used].tolist(), n)
    return tuple(notes)


def width_notes(rows: int, columns: int) -> tuple[str, ...]:
    if columns <= rows:
        return ()
    return (
        f"There are more columns ({columns:,}) than rows ({rows:,}), so a line can fit almost any "
        "labels, and a perfect fit says little about new data.",
    )


def _dependence_notes(factor: Matrix, noise: Vector, names: list[str], rows: int) -> list[str]:
    notes: list[str] = []
    unnamed = []
    for column, sources in _dependent(factor, noise, rows):
        name, others = names[column], _listed([names[source] for source in sources])
        if len(notes) == _MOST_NAMED:
            unnamed.append(name)
        elif len(sources) == 1:
            notes.append(
                f"{name} repeats {others}, perhaps in other units, so their separate weights mean "
                "little."
            )
        else:
            notes.append(
                f"{name} is collinear with {others}: it can be worked out from them, so their "
                "separate weights mean little."
            )
    if unnamed:
        notes.append(f"Other columns also determine {_listed(unnamed)}.")
    return notes


def _dependent(factor: Matrix, noise: Vector, rows: int) -> Iterator[tuple[int, list[int]]]:
    """Each column that earlier ones determine, with those columns, by Gram–Schmidt."""
    if rows < 3:  # any two columns of two rows are in line
        return
    kept: list[int] = []
    basis = np.zeros((len(factor), len(factor)))  # orthonormal rows
    recipes = np.zeros_like(basis)  # each row of the basis, as a mix of the kept columns
    for j, column in enumerate(factor.T):
        k = len(kept)
        likeness = abs(column @ factor[:, :j])
        twins = np.flatnonzero(2 * (1 - likeness) <= (noise[j] + noise[:j]) ** 2)
        if len(twins):
            yield j, [int(twins[0])]
        elif k < rows - 1:  # that many columns determine any other, which is no news
            shares = basis[:k] @ column
            rest = column - shares @ basis[:k]
            rest -= (basis[:k] @ rest) @ basis[:k]
            mix, size = shares @ recipes[:k, :k], np.linalg.norm(rest)
            if k and size <= noise[j] + abs(mix) @ (noise[kept] - _COLLINEAR):
                yield j, [kept[i] for i in np.flatnonzero(abs(mix) >= 1e-4 * abs(mix).max())]
            else:
                basis[k], recipes[k, : k + 1] = rest / size, np.append(-mix, 1) / size
                kept.append(j)


def _listed(names: list[str]) -> str:
    """The names as a phrase. A long list ends with a count."""
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], counted(len(names) - _MOST_NAMED, "other column")]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
