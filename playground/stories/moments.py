"""Many steps of a run at once, as columns."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core import LOSSES, Run, Sparse
from core.arrays import Indices, Matrix
from core.costs import costs_of, weighted
from core.gradients import Gradient, compute_slopes, is_gradient_recorded, sum_gradient
from core.measures import class_scores, scores
from core.rows import reach

MOST_IN_HAND = 128  # a larger batch is not marked on the plot


class Moments:
    """The recorded steps with these numbers."""

    def __init__(self, run: Run, steps: Indices) -> None:
        self.run, self.steps = run, steps
        self.updates = updates = run.numbers.searchsorted(steps, side="right") - 1
        self.changed = changed = (run.numbers[updates] == steps) & (steps > 0)
        # A wide run has to rebuild its weights, so each column is taken once.
        self._take = cache(lambda name, old: run.take(name, updates - (changed & old)))
        self._scores: dict[str, Matrix] = {}

    def after(self, name: str) -> NDArray[Any]:
        """A column of the record, as each step leaves it."""
        return self._take(name, False)

    def before(self, name: str) -> NDArray[Any]:
        return self._take(name, True)

    @cached_property
    def examples(self) -> Indices:
        """The rows that each step looks at, padded with −1."""
        schedule = self.run.schedule
        if schedule is None:
            return self.after("examples")
        marked = schedule.batch <= MOST_IN_HAND and schedule.steps_per_pass > 1
        examples = np.full((len(self.steps), schedule.batch if marked else 0), -1)
        for row, step in zip(examples, self.steps.tolist(), strict=True) if marked else ():
            looked_at = schedule.examples(step)
            row[: len(looked_at)] = looked_at
        return examples

    def rows(self, which: Indices) -> Matrix:
        """These examples' features."""
        rows = self.run.problem.X[which]
        return rows.dense() if isinstance(rows, Sparse) else rows

    def score_examples(self, prefix: str = "") -> Matrix:
        """Return each step's first example's score before the step: (frames,) or (frames, K).

        `prefix` names the record's columns for the line.
        """
        if prefix not in self._scores:
            x, w = self.rows(self.examples[:, 0]), self.before(f"{prefix}weights")
            b = self.before(f"{prefix}bias")
            terms = w * (x if w.ndim == 2 else x[:, None])  # a line that scores a row of ones
            score = scores if w.ndim == 2 else class_scores
            self._scores[prefix] = score(np.ones((1, x.shape[1])), terms, b)[..., 0]
        return self._scores[prefix]

    @cached_property
    def slopes(self) -> Matrix:
        """For descent on one example, g at each step, in the shape of `score_examples`."""
        codes = self.run.problem.codes[self.examples[:, 0]]
        return self._compute_slopes(self.score_examples().T, codes).T

    @cached_property
    def gradients(self) -> Gradient:
        """For descent on batches, the gradient of each step.

        Steps that the record leaves out are worked again, by the functions that the learner calls.
        """
        run, w, b = self.run, self.before("weights"), self.before("bias")
        assert run.schedule is not None
        dw, db, is_missing = np.zeros_like(w), np.zeros_like(b), self.steps > 0
        if is_gradient_recorded(run.problem.X, run.schedule):
            dw, db = self.after("detail.dw").copy(), self.after("detail.db").copy()
            # A line that stands still may have ended, and then its record is of an earlier batch.
            is_still = ((self.after("weights") == w).all(axis=-1) & (self.after("bias") == b)).T
            is_stale = np.atleast_2d(is_still).any(axis=0) & (run.schedule.steps_per_pass > 1)
            is_missing &= ~self.changed | is_stale
        for frame in np.flatnonzero(is_missing):
            rows = np.array(run.schedule.examples(int(self.steps[frame])))
            X = run.problem.X if run.schedule.steps_per_pass == 1 else run.problem.X[rows]
            g = self._compute_slopes(scores(X, w[frame], b[frame]), run.problem.codes[rows])
            g = weighted(g / len(rows), costs_of(rows, run.costs))
            dw[frame], db[frame] = sum_gradient(g, X, reach(X))
        return Gradient(dw, db)

    def _compute_slopes(self, z: Matrix, codes: Indices) -> Matrix:
        return compute_slopes(z, codes, LOSSES[self.run.settings.loss], self.run.scheme)

    def select_class(self, k: int, state_columns: Sequence[str]) -> ClassMoments:
        """Return class k's part of these steps. It has changed where one of the columns has."""
        return ClassMoments(self, k, state_columns)


class ClassMoments(Moments):
    """One class's line in the steps of a run with a line for each class."""

    def __init__(self, whole: Moments, k: int, state_columns: Sequence[str]) -> None:
        self.whole, self.k = whole, k
        self.run, self.steps, self.updates = whole.run, whole.steps, whole.updates
        differences = [self.after(name) != self.before(name) for name in state_columns]
        self.changed = np.column_stack(differences).any(axis=1)

    def after(self, name: str) -> NDArray[Any]:
        return self._select(self.whole.after(name))

    def before(self, name: str) -> NDArray[Any]:
        return self._select(self.whole.before(name))

    def _select(self, column: NDArray[Any]) -> NDArray[Any]:
        return column[:, self.k] if column.ndim > 1 else column  # the classes share a step length

    @cached_property
    def examples(self) -> Indices:
        return self.whole.examples

    def score_examples(self, prefix: str = "") -> Matrix:
        return self._select(self.whole.score_examples(prefix))

    @cached_property
    def slopes(self) -> Matrix:
        return self._select(self.whole.slopes)

    @cached_property
    def gradients(self) -> Gradient:
        return Gradient(*map(self._select, self.whole.gradients))
