"""Rosenblatt's perceptron."""

from collections.abc import Iterator

from core.arrays import Line, Vector
from core.costs import Costs, weighted
from core.denominator import find_denominator
from core.iterate import Iterate
from core.measures import Ties, is_perceptron_mistake
from core.passes import Passes
from core.rows import Rows
from core.schedule import Schedule
from core.steps import Step, Steps

_FEW = 16


def perceptron(
    X: Rows, y: Vector, *, rate: float, ties: Ties, costs: Costs, start: Line, schedule: Schedule
) -> Steps:
    """On each mistake, w ← w + η c y x and b ← b + η c y (Rosenblatt, 1958).

    c is the weight of the example's class, which is 1 unless set.
    """
    line = Iterate(X, start, find_denominator(X, rate, start, costs))
    passes = Passes(schedule, start)
    yield Step(0, *start)
    for before, Xs, ys, cs in schedule.passes(X, y, costs):
        mistake_count, cy = 0, weighted(ys, cs)
        for i in _find_mistakes(Xs, ys, line, ties):  # each i with y (w·x + b) ≤ 0
            line.update(rate * cy.item(i), Xs[i], 1.0)
            mistake_count += 1
            yield Step(before + i + 1, line.w, line.b)
        yield Step(before + len(X), line.w, line.b, update=False)
        if ending := passes.after(line.w, line.b, mistake_count):
            return ending
    return passes.at_limit()


def _find_mistakes(X: Rows, y: Vector, line: Iterate, ties: Ties) -> Iterator[int]:
    """Yield, in order, the index of each example that is a mistake when its turn comes.

    The weights do not change between mistakes, so a range of examples is scored at a time: a few
    that are compared one by one, and then ever more that are compared at once.
    """
    labels, i = y.data, 0  # indexing a memoryview gives plain floats
    while i < len(y):
        w, b, bound = line.w, line.b, line.tie_bound
        for product in X[i : i + _FEW].dot(w).tolist():
            if (margin := labels[i] * (product + b)) <= bound:
                break
            i += 1
        else:
            i, margin = _find_low_margin(X, y, i, w, b, bound)
            if i == len(y):
                return
        if margin < -bound or is_perceptron_mistake(labels[i], line.score(X[i]), ties):
            yield i
        i += 1


def _find_low_margin(
    X: Rows, y: Vector, first: int, w: Vector, b: float, bound: float
) -> tuple[int, float]:
    """Return the first index from `first` with y·z ≤ `bound`, and that margin; or `len(y)`."""
    length = 8 * _FEW
    while first < len(y):
        ahead = slice(first, first + length)
        margins = y[ahead] * (X[ahead].dot(w) + b)
        is_low = margins <= bound
        if is_low[found := int(is_low.argmax())]:
            return first + found, margins.item(found)
        first, length = first + length, min(4 * length, 8192)
    return len(y), 0.0
