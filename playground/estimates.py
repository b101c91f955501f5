"""Upper estimates, in bytes, of what training allocates, from the shape of the problem alone.

The factors are peaks measured with `tracemalloc`; `tests/app/test_memory.py` compares them with it.
"""

import sys
from collections.abc import Sequence
from typing import NamedTuple, Self

from core.rows import LONGEST_SHORT_SIDE, MOST_DENSE_NUMBERS, Rows, stored
from playground.dataset import Dataset

FLOAT_BYTES = 8

_MAX_SOFTMAX_UNKNOWNS = 1_500  # `core` stores no larger softmax Hessian
_LEARNER_COPIES = {"perceptron": 1.2, "pocket": 1.2, "delta": 2, "logistic": 2, "descent": 2}
_MAX_LEARNER_COPIES = 5  # of the feature matrix, by any other algorithm
_MAX_RUN_BYTES = 2**27  # `Scene` ends a run whose weights reach this
_RUN_GROWTH = 2.5  # a run's arrays grow by half, and are copied
_BYTES_PER_TEXT_CHARACTER = {False: 16, True: 40}  # without and with word pairs


class ProblemShape(NamedTuple):
    row_count: int
    feature_count: int
    class_count: int
    sparse_value_count: int | None = None  # None for a dense matrix

    @classmethod
    def from_matrix(cls, X: Rows, class_count: int) -> Self:
        is_sparse = stored(X) is not X
        return cls(len(X), X.shape[1], class_count, stored(X).size if is_sparse else None)

    @property
    def line_count(self) -> int:
        return self.class_count if self.class_count > 2 else 1

    @property
    def matrix_bytes(self) -> int:
        """Of one copy of the features. A sparse value has a column index and a row index."""
        if self.sparse_value_count is None:
            return FLOAT_BYTES * self.row_count * self.feature_count
        return 3 * FLOAT_BYTES * self.sparse_value_count

    def describe(self) -> str:
        return f"{self.row_count:,} rows and {self.feature_count:,} features"


def estimate_learner_bytes(shape: ProblemShape, algorithm: str) -> int:
    """What a run holds between steps, apart from its recorded updates."""
    copies = _LEARNER_COPIES.get(algorithm, _MAX_LEARNER_COPIES)
    if algorithm == "svm":  # each one-vs-rest run keeps its own copies
        copies += 3 * (shape.line_count - 1)
    vector_floats = 6 * (shape.row_count + shape.feature_count) * (shape.line_count + 1)
    return int(copies * shape.matrix_bytes) + FLOAT_BYTES * vector_floats


def estimate_scene_bytes(shape: ProblemShape, algorithm: str) -> int:
    """As `estimate_learner_bytes`, with the features of all points and of the training points."""
    return 2 * shape.matrix_bytes + estimate_learner_bytes(shape, algorithm)


def estimate_recording_bytes(update_count: int, weight_count: int) -> int:
    """The peak of recording `update_count` updates of a classifier with `weight_count` numbers."""
    bytes_per_update = FLOAT_BYTES * (weight_count + 8)
    return int(_RUN_GROWTH * min(update_count * bytes_per_update, _MAX_RUN_BYTES))


def estimate_solver_bytes(shape: ProblemShape) -> int:
    """The temporary arrays of an exact solver, of one Newton step, or of scoring every row."""
    side, matrix_bytes = min(shape.row_count, shape.feature_count + 1), shape.matrix_bytes
    if shape.sparse_value_count is not None:  # `core` makes only small sparse matrices dense
        side = min(side, LONGEST_SHORT_SIDE)
        if (cell_count := shape.row_count * shape.feature_count) <= MOST_DENSE_NUMBERS:
            matrix_bytes += FLOAT_BYTES * cell_count
    floats = 12 * side**2 + (shape.row_count + shape.feature_count) * (10 * shape.line_count + 4)
    if shape.line_count > 1:
        floats += 6 * min(side * shape.line_count, _MAX_SOFTMAX_UNKNOWNS) ** 2
    return 4 * matrix_bytes + FLOAT_BYTES * floats


def estimate_vocabulary_bytes(texts: Sequence[str], *, pairs: bool) -> int:
    """The peak of counting the terms of `texts`."""
    return _BYTES_PER_TEXT_CHARACTER[pairs] * sum(map(len, texts))


def measure_dataset_bytes(dataset: Dataset) -> int:
    text_bytes = sum(map(sys.getsizeof, dataset.texts or ()))
    return dataset.X.nbytes + dataset.labels.nbytes + dataset.rows.nbytes + text_bytes
