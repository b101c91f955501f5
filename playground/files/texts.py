"""Columns of free text, and from one of them and a label to labelled texts."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Indices
from playground.files.arrow import among, take
from playground.files.columns import Column
from playground.files.datasets import to_dataset
from playground.files.features import Feature, features_of
from playground.files.labels import guess_label, label_columns
from playground.files.problem import FileProblem, quoted
from playground.files.spelling import is_missing, says_text
from playground.files.table import Table
from playground.memory import BUDGET


@dataclass(frozen=True, eq=False)
class Texts:
    """Labelled texts. The other fields are those of a `Dataset`."""

    texts: tuple[str, ...]
    labels: Indices
    classes: tuple[str, ...]
    label: str
    rows: Indices
    notes: tuple[str, ...]


def text_columns(table: Table) -> tuple[int, ...]:
    """The columns that could be read word by word, the likeliest first."""
    label = guess_label(table) if label_columns(table) else None
    found = {j: it for j, it in enumerate(table.columns) if j != label and _could_be_text(it)}
    return tuple(
        sorted(found, key=lambda j: (not says_text(found[j].name), -found[j].words_per_cell))
    )


def usual_text(table: Table, label: int) -> int | None:
    """The column of text to train on unasked, if no numbers or categories come before it."""
    offered = {feature.column for feature in features_of(table, label)}
    if any(table.columns[j].kind == "number" for j in offered):
        return None
    texts = (j for j in text_columns(table) if j != label)
    return next((j for j in texts if table.columns[j].is_prose or offered <= {j}), None)


def to_texts(
    table: Table,
    label: int,
    column: int,
    *,
    positive: int | None = None,
    negative: int | None = None,
) -> Texts:
    """The texts in `column`, with classes chosen and rows skipped as by `to_dataset`."""
    source = table.columns[column]
    if column == label:
        raise FileProblem(
            f"Column {quoted(source.name)} is the label, so it cannot be the text too. "
            "Choose another column for one of them."
        )
    # Each text's position stands in for it as the one feature of a data set.
    byte_count = 4 * source.cells.nbytes + 128 * len(source.cells)  # as Python strings
    with BUDGET.reserve(byte_count, f"Reading {len(source.cells):,} texts"):
        gaps = among(source.cells, list(filter(is_missing, source.cells.unique().to_pylist())))
    columns = list(table.columns)
    columns[column] = replace(source, numbers=np.where(gaps, np.nan, np.arange(len(gaps))))
    data = to_dataset(
        replace(table, columns=tuple(columns)),
        label,
        [Feature(source.name, column)],
        positive=positive,
        negative=negative,
    )
    with BUDGET.reserve(byte_count, f"Reading {len(source.cells):,} texts"):
        texts = take(source.cells, data.X[:, 0].astype(np.intp)).to_pylist()
    return Texts(tuple(texts), data.labels, data.classes, data.label, data.rows, data.notes)


def _could_be_text(column: Column) -> bool:
    """Single words count, unless they are a few categories. Codes such as "A17" do not."""
    return column.is_prose or column.words_per_cell > (1 if column.kind == "category" else 0.5)
