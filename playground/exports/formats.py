"""A table as CSV, LaTeX or Markdown. In each, a name is only ever text."""

import csv
import io
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from playground.exports.cells import format_cell, is_text_column
from playground.exports.latex import write_latex
from playground.exports.steps import Limits, Table
from playground.files.spelling import guarded


def write_csv(table: Table) -> tuple[str, list[str]]:
    """Numbers lose no digit. The mark at the start tells Excel that this is UTF-8."""
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    safe = cache(guarded)
    for row in ([column.title for column in table.columns], *table.rows):
        writer.writerow([safe(cell) if isinstance(cell, str) else cell for cell in row])
    return "\ufeff" + output.getvalue(), []


def write_markdown(table: Table) -> tuple[str, list[str]]:
    """Padded, so that it also reads well as it stands."""
    titles = [column.title for column in table.columns]
    cells = [[_markdown_text(format_cell(cell)) for cell in row] for row in (titles, *table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    alignments = ("<" if is_text_column(column) else ">" for column in table.columns)
    sides = list(zip(alignments, widths, strict=True))
    cells.insert(1, [f"{':':-{side}{width}}" for side, width in sides])
    rows = (
        " | ".join(f"{cell:{side}{width}}" for cell, (side, width) in zip(row, sides, strict=True))
        for row in cells
    )
    notes = ["", " ".join(table.notes)] if table.notes else []
    return "\n".join([f"**{table.title}**", "", *(f"| {row} |" for row in rows), *notes, ""]), []


class Format(NamedTuple):
    write: Callable[[Table], tuple[str, list[str]]]  # the text, and notes that only it needs
    limits: Limits


_FOR_READING = Limits(rows=500, weights=12, own_units=False)
FORMATS = {
    "csv": Format(write_csv, Limits(rows=50_000, weights=2_000, own_units=True)),
    "tex": Format(write_latex, _FOR_READING),
    "md": Format(write_markdown, _FOR_READING),
}


def _markdown_text(name: str) -> str:
    """Not every Markdown takes a backslash before every sign, but all take a numeric entity."""
    return re.sub(r"[\\`*_\[\]<>&|~$^{}@:]|(?<=www)\.", lambda sign: f"&#{ord(sign[0])};", name)
