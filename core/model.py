"""A trained classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Indices, Matrix, Vector
from core.columns import ColumnNotes
from core.data_frames import get_column_names, has_default_names, match_columns
from core.measures import Ties, class_scores, predicts_positive, scores
from core.problem import Problem, as_rows
from core.solution import Solution
from core.sparse import Sparse


class Model:
    """With two classes `weights` has shape (d,) and `classes[1]` is the positive one.

    With K > 2, `weights` is (K, d), `bias` is (K,), and the highest score wins.
    """

    def __init__(
        self, solution: Solution, problem: Problem, ties: Ties, feature_names: Sequence[str] | None
    ) -> None:
        self.weights, self.bias, self.ending = solution.weights, solution.bias, solution.ending
        self.alpha, self.axes, self.shares = solution.alpha, solution.axes, solution.shares
        self.classes = problem.classes
        self._ties, self._column_names = ties, problem.column_names
        self._feature_names = None if feature_names is None else tuple(feature_names)
        if self._feature_names and len(self._feature_names) != problem.X.shape[1]:
            raise ValueError(
                f"feature_names must name each of the {problem.X.shape[1]:,} columns of X, and it "
                f"has {len(self._feature_names):,} names."
            )
        named = self._column_names and not has_default_names(self._column_names)
        names = self._feature_names or (self._column_names if named else None)
        self._column_notes = ColumnNotes(problem.X, names)

    @property
    def support(self) -> Indices | None:
        """The SVM's support vectors: the rows with α > 0, for any of the classes."""
        if self.alpha is None:
            return None
        return np.flatnonzero(np.atleast_2d(self.alpha > 0).any(axis=0))

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences about columns that are constant, repeated or too many."""
        return self._column_notes.get_sentences()

    def scores(self, X: ArrayLike | Sparse) -> Vector | Matrix:
        """z = w·x + b for each row: shape (n,), or (n, K) with K > 2 classes."""
        order = self._get_column_order(X)
        rows, features = as_rows(X), self.weights.shape[-1]
        if rows.shape[1] != features:
            raise ValueError(f"X has {rows.shape[1]} columns, and the model has {features}.")
        if self.ending.kind == "impossible":
            raise ValueError(f'The fit ended as "impossible", so it cannot predict. {self.ending}')
        if order is not None:
            rows = np.take(np.asarray(rows), order, axis=1)
        return (scores if self.weights.ndim == 1 else class_scores)(rows, self.weights, self.bias).T

    def predict(self, X: ArrayLike | Sparse) -> NDArray[Any]:
        z = self.scores(X)
        winner = z.argmax(axis=1) if z.ndim == 2 else predicts_positive(z, self._ties).astype(int)
        return np.asarray(self.classes[winner])

    def _get_column_order(self, X: ArrayLike | Sparse) -> list[int] | None:
        """The index in a data frame of each fitted column, or None to take them by position."""
        given, expected = get_column_names(X), self._column_names
        if given is None:
            return None
        # `feature_names` may be mere titles, so they count only if they are the frame's names.
        if set(given) == set(self._feature_names or ()) != set(expected or ()):
            expected = self._feature_names
        return None if expected is None else match_columns(given, expected)

    def __repr__(self) -> str:
        return f"Model(weights={self.weights!r}, bias={self.bias!r}, ending={self.ending!r})"
