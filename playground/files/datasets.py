"""From a table and a choice of columns and classes to points, saying what was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Indices, Mask
from core.endings import counted
from playground.dataset import Dataset
from playground.estimates import ProblemShape
from playground.files.arrow import among, take
from playground.files.categories import MISSING
from playground.files.columns import Column
from playground.files.features import Feature, values_of
from playground.files.labels import categories_of
from playground.files.numerals import is_number
from playground.files.problem import FileProblem, listed, quoted, rows_named
from playground.files.spelling import is_gap
from playground.files.table import Table
from playground.memory import BUDGET

LEFT_OUT = -2  # the label of a row whose class was not chosen


@dataclass(frozen=True)
class Choice:
    """The classes to tell apart, and for each class of the column which of them it joins."""

    classes: tuple[str, ...]
    joins: list[int]

    def labels(self, codes: Indices) -> Indices:
        return np.array([*self.joins, MISSING])[codes]


def choose(column: Column, positive: int | None, negative: int | None) -> Choice:
    names = categories_of(column).names
    for chosen in (positive, negative):
        if chosen is not None and not 0 <= chosen < len(names):
            raise FileProblem(
                f"Column {quoted(column.name)} has no class number {chosen + 1}. "
                f"Choose among {listed([quoted(name) for name in names])}."
            )
    if len(names) < 2 or (positive is None and negative is None):
        return Choice(names, list(range(len(names))))
    if positive == negative:
        raise FileProblem("The positive and the negative class are the same. Choose two classes.")

    def side(own: int | None, other: int | None) -> str:
        if own is not None:
            return names[own]
        assert other is not None
        return names[1 - other] if len(names) == 2 else f"not {names[other]}"

    rest = 0 if negative is None else 1 if positive is None else LEFT_OUT
    joins = [1 if i == positive else 0 if i == negative else rest for i in range(len(names))]
    return Choice((side(negative, positive), side(positive, negative)), joins)


def to_dataset(
    table: Table,
    label: int,
    features: Sequence[Feature],
    *,
    positive: int | None = None,
    negative: int | None = None,
) -> Dataset:
    """The points of every class, of `positive` against the rest, or against `negative`.

    Both are positions in `classes_of`. A row is skipped only for a column in use.
    """
    column = table.columns[label]
    choice = choose(column, positive, negative)
    inputs = [(table.columns[feature.column], feature.level) for feature in features]
    labels = choice.labels(categories_of(column).codes)
    names = tuple(feature.name for feature in features)
    return _with_every_class_present(assemble(table, column, labels, choice.classes, inputs, names))


def assemble(
    table: Table,
    label: Column,
    labels: Indices,
    classes: tuple[str, ...],
    inputs: Sequence[tuple[Column, int | None]],
    features: tuple[str, ...],
) -> Dataset:
    """The rows that have a chosen class and a value for each input, a column and its level."""
    if not inputs:
        raise FileProblem("No feature is chosen. Choose at least one column besides the label.")
    wanted = labels != LEFT_OUT
    complete = labels >= 0
    reasons = _reasons(table, label, labels == MISSING)
    for column, level in dict(inputs).items():  # a column's indicators all have the same gaps
        gaps = np.isnan(values_of(column, level)) & complete  # each row counts at its first gap
        reasons += _reasons(table, column, gaps)
        complete &= ~gaps
    if not complete.any():
        raise FileProblem(
            f"No row has a value in every column in use: {'; '.join(reasons[:3])}. "
            "Leave out the columns with gaps."
        )
    kept = slice(None) if complete.all() else np.flatnonzero(complete)
    notes = []
    if reasons:
        total = int(wanted.sum())
        more = f"; and {counted(len(reasons) - 5, 'other reason')}" if len(reasons) > 5 else ""
        notes.append(
            f"{total - int(complete.sum()):,} of {total:,} rows skipped: "
            f"{'; '.join(reasons[:5])}{more}."
        )
    named = [label, *(column for column, level in inputs if level is not None)]
    notes += filter(None, map(_merged_note, dict.fromkeys(named)))
    if slips := categories_of(label).slips:
        pairs = [f"{quoted(slip)} and {quoted(name)}" for slip, name in slips]
        notes.append(f"Kept as different classes, though they look alike: {listed(pairs)}.")
    shape = ProblemShape(int(complete.sum()), len(inputs), len(classes))
    with BUDGET.reserve(2 * shape.matrix_bytes, f"A table of {shape.describe()}"):
        X = np.stack([values_of(column, level, kept) for column, level in inputs], axis=1)
    return Dataset(X, labels[kept], classes, features, label.name, table.rows[kept], tuple(notes))


def _reasons(table: Table, column: Column, gaps: Mask) -> list[str]:
    """Why these rows have no value: the cell is empty, or it holds something else."""
    positions = np.flatnonzero(gaps)
    if not len(positions):
        return []
    cells = take(column.cells, positions)
    odd_texts = [text for text in cells.unique().to_pylist() if not is_gap(text)]
    odd = among(cells, odd_texts)
    reasons = []
    if not odd.all():
        reasons.append(f"no {column.name} ({rows_named(table.rows[positions[~odd]])})")
    if odd.any():
        wanted = "date" if column.kind == "date" else "number"
        reasons.append(
            f"{column.name} is {quoted(odd_texts[0])}{' or the like' if odd_texts[1:] else ''}, "
            f"{'too large' if is_number(odd_texts[0]) else 'not a ' + wanted} "
            f"({rows_named(table.rows[positions[odd]])})"
        )
    return reasons


def _merged_note(column: Column) -> str:
    merged = categories_of(column).merged
    pairs = [f"{quoted(spelling)} as {quoted(name)}" for spelling, name in merged.items()]
    return f"Spellings were merged in {quoted(column.name)}: {listed(pairs)}." if pairs else ""


def _with_every_class_present(data: Dataset) -> Dataset:
    """Without the classes whose rows were all skipped."""
    present = np.bincount(data.labels, minlength=len(data.classes)) > 0
    classes = tuple(name for name, there in zip(data.classes, present, strict=True) if there)
    if len(classes) < 2:
        where = "" if present.all() else " in the rows that have every feature"
        raise FileProblem(
            f"Column {quoted(data.label)} has only one class, {quoted(classes[0])}{where}. "
            "A classifier needs two: add rows of another class, or choose other columns."
        )
    if present.all():
        return data
    lost = [quoted(name) for name in data.classes if name not in classes]
    return replace(
        data,
        labels=(np.cumsum(present) - 1)[data.labels],
        classes=classes,
        notes=(*data.notes, f"No row is left of {listed(lost)}."),
    )
