"""The order in which a learner meets the examples."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices
from core.costs import Costs, costs_of, weighted
from core.rows import Rows


@dataclass(frozen=True)
class Schedule:
    """`epochs` passes over `n` examples, `batch` at a step. A pass's last batch may be short."""

    n: int
    batch: int
    epochs: int
    shuffle: bool
    seed: int
    picks: Mapping[int, int]  # step → the row to look at in place of the one that was due
    _latest: dict[int, Indices] = field(default_factory=dict, compare=False, repr=False)

    @property
    def steps_per_pass(self) -> int:
        return -(-self.n // self.batch)

    @property
    def batch_sizes(self) -> tuple[int, int]:
        """The size of a full batch, and of the last batch of a pass."""
        return self.batch, self.n % self.batch or self.batch

    @property
    def repeats(self) -> bool:
        """Whether every pass is the same, so that the same weights lead to the same future."""
        return not self.shuffle or self.batch == self.n

    def steered(self, epoch: int) -> bool:
        """Whether a pick falls in this pass (counted from 0) or a later one."""
        return bool(self.picks) and max(self.picks) > epoch * self.steps_per_pass

    def order(self, epoch: int) -> Indices | None:
        """The rows of one pass, or None where they come as they were given.

        Each pass has a seed of its own, so any can be found without the others.
        """
        if self.repeats and not self.steered(epoch):
            return None
        if (order := self._latest.get(epoch)) is None:
            order = np.arange(self.n)
            if not self.repeats:  # RandomState, because NumPy promises never to change its stream
                np.random.RandomState([self.seed, epoch]).shuffle(order)
            for number, row in self.picks.items():
                if (number - 1) // self.n == epoch:
                    order[(number - 1) % self.n] = row
            self._latest.clear()
            self._latest[epoch] = order
        return order

    def passes(
        self, X: Rows, y: NDArray[Any], costs: Costs
    ) -> Iterator[tuple[int, Rows, NDArray[Any], Costs]]:
        """For each pass: the number of steps before it, and the examples in its order."""
        for epoch in range(self.epochs):
            order = self.order(epoch)
            rows = slice(None) if order is None else order
            yield epoch * self.steps_per_pass, X[rows], y[rows], costs_of(rows, costs)

    def batches(self, X: Rows, y: NDArray[Any], costs: Costs) -> Iterator[tuple[Any, Any, Any]]:
        """One pass's examples, their labels and their shares of the batch's mean, c / size.

        A batch of one is a vector and two numbers.
        """
        if self.batch == 1:
            return zip(X, y.data, repeat(1.0) if costs is None else costs.data, strict=False)
        cuts = (slice(first, first + self.batch) for first in range(0, self.n, self.batch))
        return ((X[cut], y[cut], weighted(1 / len(y[cut]), costs_of(cut, costs))) for cut in cuts)

    def examples(self, number: int) -> tuple[int, ...] | range:
        """The rows that step `number` looks at."""
        if number == 0:
            return ()
        epoch, place = divmod(number - 1, self.steps_per_pass)
        first = place * self.batch
        if (order := self.order(epoch)) is not None:
            return tuple(order[first : first + self.batch].tolist())
        return (first,) if self.batch == 1 else range(first, min(first + self.batch, self.n))
