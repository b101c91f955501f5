"""Gallant's pocket, around the perceptron for two classes or for many."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Indices, Lines, Matrix, Vector
from core.costs import Costs
from core.endings import Ending, mistakes_made
from core.learners.class_perceptron import class_perceptron
from core.learners.perceptron import perceptron
from core.measures import Ties, misjudged, tally
from core.rows import (
    Rows,
    by_columns,
)
from core.schedule import Schedule
from core.steps import Step, Steps, draw
from core.ties import add

_SCORES_AT_ONCE = 16_000


class Hand(NamedTuple):
    """The perceptron's own line, which goes on moving while the best so far stays pocketed.

    With class weights, each of the `mistakes` counts as many times as its class says.
    """

    weights: Vector | Matrix
    bias: Any
    mistakes: float
    fewest: float


def pocket(
    X: Rows,
    y: Vector | Indices,
    *,
    rate: float,
    ties: Ties,
    costs: Costs,
    start: Lines,
    schedule: Schedule,
) -> Steps:
    """Run the perceptron, and keep the line with the fewest mistakes so far (Gallant, 1990)."""
    rule: Callable[..., Steps] = perceptron if start[0].ndim == 1 else class_perceptron
    steps = rule(X, y, rate=rate, ties=ties, costs=costs, start=start, schedule=schedule)
    best, fewest, ending = start, np.inf, None
    columns = by_columns(X)
    while ending is None:
        drawn, ending = draw(steps, max(1, _SCORES_AT_ONCE // max(X.shape)))
        W = np.array([step.weights for step in drawn])
        B = np.array([step.bias for step in drawn])
        counts = tally(misjudged(columns, y, W, B, ties), costs).tolist() if drawn else []
        for step, mistakes in zip(drawn, counts, strict=True):
            if add(float(mistakes), -fewest) < 0:  # sums of class weights can tie
                best, fewest = (step.weights, step.bias), mistakes
            hand = Hand(step.weights, step.bias, mistakes, fewest)
            yield Step(step.number, *best, step.update, hand)
    lines = "a line" if rule is perceptron else "lines"
    held = f"The pocket holds {lines} with {mistakes_made(fewest, costs is not None)}."
    return Ending(ending.kind, f"{ending} {held}", since=ending.since)
