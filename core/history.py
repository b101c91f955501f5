"""Two immutable stores for one field of every recorded update: whole, or as what changed.

`extend` returns a new store and leaves the old one valid, so an exception in it corrupts nothing.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices, Matrix, Vector

# Takes an update's index and its weights, and gives those weights and then each later update's.
type Replay = Callable[[int, Vector], Iterator[Vector]]

_MOST_AT_ONCE = 2**23  # numbers: 64 MB
_ENTRY = 300  # bytes that Python spends on a pair of arrays
_REPLAYED = 16  # updates from one checkpoint to the next


class Column(NamedTuple):
    """A row for each update: the first `row_count` rows of `buffer`. The rest is spare capacity."""

    buffer: NDArray[Any]
    row_count: int = 0

    def extend(self, values: NDArray[Any]) -> Column:
        buffer, first = self
        end, dtype = first + len(values), np.result_type(buffer, values)
        if end > len(buffer) or dtype != buffer.dtype:
            buffer = np.empty((end + end // 2, *values.shape[1:]), dtype)
            buffer[:first] = self.buffer[:first]
        if end > first:
            buffer[first:end] = values
        return Column(buffer, end)

    def drop_capacity(self) -> Column:
        """The same rows, in a column whose next `extend` allocates a buffer of its own."""
        return Column(self.buffer[: self.row_count], self.row_count)

    @property
    def nbytes(self) -> int:
        return self.buffer.nbytes

    def get_rows(self) -> NDArray[Any]:
        rows = self.buffer[: self.row_count]
        rows.flags.writeable = False
        return rows


class Segment(NamedTuple):
    """A full copy of the weights at update `first`, and the changes of the updates after it."""

    first: int
    checkpoint: Vector
    changes: tuple[tuple[NDArray[np.int32], Vector], ...] = ()  # (indices, values)


@dataclass(frozen=True)
class Changes:
    """Wide weights, kept as occasional checkpoints and the entries that changed in between.

    A penalty shrinks every weight by `decay` at each update, so only what differs from that is
    kept. Where every update changes everything, they are `replayed` by the learner from a
    checkpoint instead. Either way, the weights come back to the last bit.
    """

    last: Vector | Matrix
    decay: float
    replayed: bool
    segments: tuple[Segment, ...] = ()
    row_count: int = 0
    nbytes: int = 0
    work: float = np.inf  # of getting from the latest checkpoint to `last`

    def extend(self, values: Matrix) -> Self:
        last, work, nbytes = self.last.ravel(), self.work, self.nbytes
        tail = list(self.segments[-1:])
        for update, row in enumerate(values.reshape(len(values), last.size), self.row_count):
            if self.replayed:
                size = 0
                work += 4 * row.size / (1 if nbytes < 8 * _MOST_AT_ONCE else _REPLAYED)
            else:
                indices = np.flatnonzero(row != self._apply_decay(last)).astype(np.int32)
                size = 12 * len(indices)
                work += len(indices) + (200 if self.decay == 1 else row.size / 32)
            if work >= 4 * row.size or size > row.nbytes:
                tail.append(Segment(update, row.copy()))
                work, size = 0, row.nbytes
            elif not self.replayed:
                first, checkpoint, changes = tail[-1]
                tail[-1] = Segment(first, checkpoint, (*changes, (indices, row[indices])))
            last, nbytes = row, nbytes + size + _ENTRY
        return replace(
            self,
            last=last.reshape(self.last.shape),
            segments=self.segments[:-1] + tuple(tail),
            row_count=self.row_count + len(values),
            nbytes=nbytes,
            work=work,
        )

    def get_rows(self, replay: Replay) -> Matrix:
        if self.row_count * self.last.size > _MOST_AT_ONCE:
            raise ValueError(
                f"{self.row_count:,} updates of {self.last.size:,} weights are too many to "
                "hold at once. Ask for some of them with run.lines(updates)."
            )
        return self.take(np.arange(self.row_count), replay)

    def take(self, updates: Indices | int, replay: Replay) -> Matrix:
        recorded = range(self.row_count)  # which checks each index, and counts from either end
        requested = np.reshape([recorded[k] for k in np.ravel(updates)], np.shape(updates))
        found, current = np.empty((requested.size, self.last.size)), -1
        rows: Iterator[Vector] = iter(())
        for slot in requested.ravel().argsort().tolist():
            update = int(requested.flat[slot])
            segment = self.segments[bisect_right(self.segments, update, key=lambda s: s.first) - 1]
            if segment.first > current:
                rows, current = self._iterate_rows(segment, replay), segment.first - 1
            if update > current:
                row, current = next(islice(rows, update - current - 1, None)), update
            found[slot] = row
        return found.reshape(*requested.shape, *self.last.shape)

    def _iterate_rows(self, segment: Segment, replay: Replay) -> Iterator[Vector]:
        """The weights of each update in `segment`."""
        row = segment.checkpoint.copy()
        yield row
        if self.replayed:
            steps = replay(segment.first, row.reshape(self.last.shape))
            yield from (w.ravel() for w in islice(steps, 1, None))
        for indices, values in segment.changes:
            row = self._apply_decay(row)
            row[indices] = values
            yield row

    def _apply_decay(self, row: Vector) -> Vector:
        return row if self.decay == 1 else row * self.decay
