"""The perceptron for many classes: a line for each, and the highest score wins."""

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.costs import Costs
from core.denominator import find_denominator
from core.iterate import Iterate
from core.measures import Ties, class_scores, leads
from core.passes import Passes
from core.rows import Rows
from core.schedule import Schedule
from core.steps import Step, Steps


def class_perceptron(
    X: Rows,
    y: Indices,
    *,
    rate: float,
    ties: Ties,
    costs: Costs,
    start: tuple[Matrix, Vector],
    schedule: Schedule,
) -> Steps:
    """On each mistake, the true class's line gains η c (x, 1) and its best rival's loses as much.

    A tie with the best rival is a mistake (Duda and Hart, 1973, after Kesler).
    """
    lines = Iterate(X, start, find_denominator(X, rate, start, costs))
    passes = Passes(schedule, start)
    yield Step(0, *start)
    for before, Xs, ys, cs in schedule.passes(X, y, costs):
        i, mistake_count = -1, 0
        while found := _find_next_mistake(Xs, ys, i + 1, lines, ties):
            i, rival = found
            signs = np.zeros(len(lines.b))
            signs[ys[i]], signs[rival] = 1, -1
            lines.update(rate * (1 if cs is None else cs[i]), signs[:, None] * Xs[i], signs)
            mistake_count += 1
            yield Step(before + i + 1, lines.w, lines.b)
        yield Step(before + len(X), lines.w, lines.b, update=False)
        if ending := passes.after(lines.w, lines.b, mistake_count):
            return ending
    return passes.at_limit()


def _find_next_mistake(
    X: Rows, y: Indices, first: int, lines: Iterate, ties: Ties
) -> tuple[int, int] | None:
    """The next wrong row from `first` on, and its best rival. Ever longer stretches are scored."""
    length, bound = 16, 2 * lines.tie_bound
    while first < len(y):
        ahead = slice(first, first + length)
        margins = leads(lines.w @ X[ahead].T + lines.b[:, None], y[ahead])
        for offset in np.flatnonzero(margins.min(axis=0) <= bound).tolist():
            i, own = first + offset, margins[:, offset].tolist()
            lead, runner_up = sorted(own)[:2]
            if lead > -bound or runner_up - lead < bound:  # the scores may tie
                z = class_scores(X[i : i + 1], lines.w, lines.b, lines.max_feature)
                own = leads(z, y[i : i + 1]).ravel().tolist()
            lead = min(own)
            rival = own.index(lead)
            # Under "fires" only a wrong prediction counts, and a tie goes to the earlier class.
            if lead < 0 or (lead == 0 and (ties == "mistake" or rival < y[i])):
                return i, rival
        first, length = first + length, min(4 * length, 4096)
    return None
