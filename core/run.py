"""The recorder: it draws steps from a learner on demand, and keeps them to be revisited."""

import math
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.algorithms import Method
from core.arrays import Indices, Lines, Matrix, Vector
from core.endings import Ending, counted
from core.history import Changes, Column
from core.problem import Problem
from core.schedule import Schedule
from core.settings import Settings
from core.sparse import Sparse
from core.steps import Step, Steps

_PAGE = 512
_MOST_NUMBERS = 2**26  # 512 MB
_WIDE = 256  # sparse rows with more columns than this have their weights kept as changes
_MOST_CHANGES = 200e6  # bytes
_RESUME_TOLERANCE = 1e-9  # relative: another machine's BLAS may round differently


class Recording(NamedTuple):
    """Everything that recording changes. A run replaces it in one assignment, so never in part."""

    columns: Mapping[str, Column | Changes]
    detail_type: Any
    updates: int
    reached: int
    limit: int
    ending: Ending | None


class Run:
    """A training run. `run[k]` is the classifier after k steps, and `run[0]` is the start.

    Only updates are stored, in columns with one row each; row 0 is the start. A step that changed
    nothing is rebuilt from the update before it. `begin` starts the learner, from its own start
    or from another.

    A generator cannot be copied, pickled or resumed after an exception. Learners are
    deterministic, so in those cases the run starts a new one and skips the recorded updates.
    """

    def __init__(
        self,
        begin: Callable[[Lines | None], Steps],
        problem: Problem,
        settings: Settings,
        method: Method,
        schedule: Schedule | None,
        limit: int | None = None,
    ) -> None:
        self.problem, self.settings, self.schedule = problem, settings, schedule
        self.classes, self.costs = problem.classes, problem.costs
        self.class_costs = settings.class_costs(problem.codes, problem.classes)
        self.scheme, self.learner = method.scheme, method.learner
        size = (1 if self.scheme == "binary" else len(self.classes)) * (problem.X.shape[1] + 1)
        self._wide = isinstance(problem.X, Sparse) and problem.X.width > _WIDE
        self._page = max(1, min(_PAGE, 2**18 // size))
        limit = limit or (sys.maxsize if self._wide else _MOST_NUMBERS // (size + 1))
        self._begin = begin
        self._recording = Recording({}, None, updates=-1, reached=0, limit=limit, ending=None)
        # The learner, and the index of the last update that it yielded. None while it is in use.
        self._cursor: tuple[Steps, int] | None = None
        self.record(updates=0)

    def __getstate__(self) -> dict[str, Any]:
        """For `copy` and `pickle`: everything but the generator and the columns' spare capacity."""
        recording = self._recording
        columns = {
            name: column.drop_capacity() if isinstance(column, Column) else column
            for name, column in recording.columns.items()
        }
        return vars(self) | {"_cursor": None, "_recording": recording._replace(columns=columns)}

    @property
    def updates(self) -> int:
        """How many updates are recorded."""
        return self._recording.updates

    @property
    def reached(self) -> int:
        """The number of the last step that is recorded."""
        return self._recording.reached

    @property
    def limit(self) -> int:
        return self._recording.limit

    @property
    def finished(self) -> bool:
        return self._recording.ending is not None

    @property
    def ending(self) -> Ending:
        """How the run ends. Asking records the whole of it."""
        self.record()
        assert self._recording.ending is not None
        return self._recording.ending

    @property
    def numbers(self) -> Indices:
        """The step at which each recorded update happened."""
        return self.column("number")

    @property
    def weights(self) -> Matrix:
        return self.column("weights")

    @property
    def biases(self) -> Vector:
        return self.column("bias")

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self._recording.columns.values())

    def unstarted(self) -> Steps:
        """The learner over again, with its arguments bound and no step taken."""
        return self._begin(None)

    def lines(self, updates: ArrayLike) -> tuple[Matrix, Vector]:
        """The weights and biases after each of these recorded updates; 0 is the start."""
        return self.take("weights", updates), self.take("bias", updates)

    def take(self, name: str, updates: ArrayLike) -> NDArray[Any]:
        """Some rows of a column. Unlike the whole column, this works however wide the run is."""
        rows: NDArray[Any] = self._take_rows(name, np.asarray(updates, np.intp))
        return rows

    def _take_rows(self, name: str, updates: Indices | int) -> Any:
        column = self._recording.columns[name]
        if isinstance(column, Changes):
            return column.take(updates, self._replay)
        return column.get_rows()[updates]

    def column(self, name: str) -> NDArray[Any]:
        """A read-only column of the record. A learner's working is under `detail.FIELD`."""
        column = self._recording.columns[name]
        return column.get_rows(self._replay) if isinstance(column, Changes) else column.get_rows()

    def record(
        self, *, step: float = math.inf, updates: float = math.inf, seconds: float = math.inf
    ) -> None:
        """Go on until this step or this many updates are recorded, time is up, or the run ends."""
        deadline = time.perf_counter() + seconds
        while (old := self._recording).ending is None and old.reached < step:
            if old.updates >= updates:
                return
            cursor, self._cursor = self._cursor, None
            steps, index = cursor or (self._begin(None), -1)
            if index < old.updates:
                index = self._skip_recorded(steps, index, old.updates, deadline)
            else:
                # Pages end at multiples of `_page`, where the memory limit is checked.
                room = self._page - old.updates % self._page
                room = math.ceil(min(room, updates - old.updates, old.limit + 1 - old.updates))
                page, reached, ending = _draw_page(steps, room, step, deadline)
                self._recording = self._append_page(old, page, max(reached, old.reached), ending)
                index += len(page)
            if self._recording.ending is None:
                self._cursor = steps, index
            if time.perf_counter() >= deadline:
                return

    def _skip_recorded(self, steps: Steps, index: int, last: int, deadline: float) -> int:
        """Advance a restarted learner from update `index` toward `last`; return its new index."""
        page, _, ending = _draw_page(steps, min(self._page, last - index), math.inf, deadline)
        index += len(page)
        if ending is not None or (index == last and not self._matches_record(page[-1], last)):
            raise RuntimeError(
                f"The run cannot resume: its learner did not reproduce update {last:,}, as can "
                "happen to a run pickled with another version or machine. Call train again."
            )
        return index

    def _matches_record(self, step: Step, update: int) -> bool:
        recorded = np.append(*self.lines(update))
        difference = abs(np.append(step.weights, step.bias) - recorded).max()
        tolerance = _RESUME_TOLERANCE * abs(recorded).max()
        return bool(step.number == self.numbers[update] and difference <= tolerance)

    def _append_page(
        self, recording: Recording, page: list[Step], reached: int, ending: Ending | None
    ) -> Recording:
        """`recording` with the updates in `page`, as far as they are finite and within `limit`."""
        columns, detail_type, updates, _, limit, _ = recording
        if not page:
            return Recording(columns, detail_type, updates, reached, limit, ending)
        numbers, weights, biases, _, details, examples = zip(*page, strict=True)
        fields = {"number": numbers, "weights": weights, "bias": biases}
        if details[0] is not None:
            detail_type = type(details[0])
            names = (f"detail.{name}" for name in detail_type._fields)
            fields |= zip(names, zip(*details, strict=True), strict=True)
        if self.schedule is None:
            fields["examples"] = tuple((*pair, -1, -1)[:2] for pair in examples)
        arrays = {name: _stacked(values) for name, values in fields.items()}

        kept, finite = len(page), np.isfinite(arrays["weights"])
        if not (finite.all() and np.isfinite(arrays["bias"]).all()):
            kept = int(
                np.c_[finite.reshape(kept, -1), np.isfinite(arrays["bias"])].all(axis=1).argmin()
            )
            ending = Ending("diverged", "Diverged: the weights grew too large to write down.")
        if updates + kept > limit:
            kept = limit - updates
            stopped = f"Stopped at the limit of {counted(limit, 'update')}"
            ending = Ending("limit", f"{stopped}, before it had converged.")
        if kept < len(page):
            reached = numbers[kept] - 1
        columns = {
            name: (columns.get(name) or self._create_column(name, values)).extend(values[:kept])
            for name, values in arrays.items()
        }
        updates += kept
        if self._wide and updates and updates % self._page == 0:
            spent = sum(c.nbytes for c in columns.values() if isinstance(c, Changes))
            if spent > _MOST_CHANGES:
                limit = updates
        return Recording(columns, detail_type, updates, reached, limit, ending)

    def _create_column(self, name: str, first: NDArray[Any]) -> Column | Changes:
        if not (self._wide and name.endswith("weights")):
            return Column(first[:0])
        settings, schedule = self.settings, self.schedule
        decay = 1 - settings.rate * settings.penalty if settings.rate else 1.0
        # A step on the whole batch depends only on the line before it.
        whole = schedule is not None and schedule.steps_per_pass == 1 and self.scheme != "ovr"
        return Changes(first[0], decay, replayed=whole)

    def _replay(self, update: int, w: Vector | Matrix) -> Iterator[Vector | Matrix]:
        return (step.weights for step in self._begin((w, self.biases[update])) if step.update)

    def __len__(self) -> int:
        self.record()
        return self.reached + 1

    @overload
    def __getitem__(self, number: int) -> Step: ...
    @overload
    def __getitem__(self, number: slice) -> list[Step]: ...
    def __getitem__(self, number: int | slice) -> Step | list[Step]:
        if isinstance(number, slice):
            ahead = number.stop is not None and min(number.start or 0, number.stop) >= 0
            self.record(step=number.stop if ahead else math.inf)
            return [self[k] for k in range(self.reached + 1)[number]]
        self.record(step=number if number >= 0 else math.inf)
        reached, numbers = self.reached, self.numbers
        if not -reached - 1 <= number <= reached:
            raise IndexError(f"There is no step {number:,}: the run ends at {reached:,}.")
        number = int(number) % (reached + 1)
        row = int(numbers.searchsorted(number, side="right")) - 1
        w, b = self._take_rows("weights", row), _plain(self.biases[row])
        update = number > 0 and numbers[row] == number
        return self._step(number, row, w, b, bool(update))

    def __iter__(self) -> Iterator[Step]:
        for first in count(0, self._page):
            self.record(step=first + self._page)
            if first > self.reached:
                return
            numbers = np.arange(first, min(first + self._page, self.reached + 1))
            rows = self.numbers.searchsorted(numbers, side="right") - 1
            updates = (self.numbers[rows] == numbers) & (numbers > 0)
            weights, biases = self.lines(rows)
            lines = weights, biases.tolist() if biases.ndim == 1 else biases
            yield from map(
                self._step, numbers.tolist(), rows.tolist(), *lines, updates.tolist(), strict=True
            )

    def _step(self, number: int, row: int, w: Vector | Matrix, b: Any, update: bool) -> Step:
        detail_type = self._recording.detail_type
        detail = detail_type and detail_type._make(
            _plain(self._take_rows(f"detail.{name}", row)) for name in detail_type._fields
        )
        if self.schedule:
            return Step(number, w, b, update, detail, self.schedule.examples(number))
        pair = self._take_rows("examples", row)
        return Step(number, w, b, update, detail, tuple(pair[pair >= 0].tolist()))


def _draw_page(
    steps: Steps, update_count: int, last_step: float, deadline: float
) -> tuple[list[Step], int, Ending | None]:
    """The next updates, the number of the last step drawn, and the ending if the learner ended."""
    page: list[Step] = []
    keep, timed = page.append, deadline < math.inf
    number, left, last = 0, update_count, math.ceil(min(last_step, sys.maxsize))
    try:
        with np.errstate(all="ignore"):
            while True:
                drawn = next(steps)
                number = drawn.number
                if drawn.update:
                    keep(drawn)
                    left -= 1
                if not left or number >= last or (timed and time.perf_counter() > deadline):
                    return page, number, None
    except StopIteration as stop:
        return page, number, stop.value


def _stacked(values: tuple[Any, ...]) -> NDArray[Any]:
    """`np.array(values)`. For many short arrays of floats, joining their bytes is much faster."""
    first = values[0]
    if isinstance(first, np.ndarray) and first.size and first.dtype == np.float64:
        with suppress(TypeError):  # raised for an array whose entries are not side by side
            return np.frombuffer(b"".join(values)).reshape(len(values), *first.shape)
    return np.array(values)


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value
