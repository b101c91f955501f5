"""A table as LaTeX that fits the text width of a default article."""

import math
from typing import NamedTuple

from playground.exports.cells import format_cell, is_text_column
from playground.exports.latex_text import (
    escape_number,
    escape_text,
    estimate_number_width,
    estimate_text_width,
    find_unsupported_characters,
)
from playground.exports.steps import Column, Table

_TEXT_WIDTH = 345  # points, in the article class at 10 pt
_MAX_LINES = 40  # on one page
_MAX_WORD_WIDTH = 65  # points at a font size of 10; a word within this is never broken


class Style(NamedTuple):
    font_size: int
    scale: float  # of widths against size 10. Computer Modern's small sizes are relatively wider
    padding: float  # \tabcolsep, in points
    name_width: float  # points at a font size of 10; a longer name wraps


# In order of preference.
_STYLES = (
    Style(10, 1, 6, 90),
    Style(9, 0.93, 4, 90),
    Style(8, 0.86, 3, 90),
    Style(8, 0.86, 3, 55),
    Style(7, 0.81, 2, 55),
    Style(6, 0.74, 2, 55),
)
_SPLIT_STYLE = _STYLES[2]


class TypesetColumn(NamedTuple):
    alignment: str
    cells: list[str]  # the title, and then each row's
    width: float  # points at a font size of 10
    line_counts: list[int]


def write_latex(table: Table) -> tuple[str, list[str]]:
    """Return the LaTeX, and notes on how it is laid out and what it needs.

    It takes the largest font in which the table fits. If there is none, it splits the columns
    among several tables, each of which repeats the first.
    """
    by_name_width = {
        name_width: [_typeset_column(column, name_width) for column in table.columns]
        for name_width in {style.name_width for style in _STYLES}
    }
    fitting = (style for style in _STYLES if _fits_page(by_name_width[style.name_width], style))
    style = next(fitting, _SPLIT_STYLE)
    blocks, size = _split_columns(by_name_width[style.name_width], style), style.font_size
    lines: list[str] = []
    for block in blocks:
        lines += [*([r"\par\medskip"] if lines else []), *_write_block(block)]

    notes = []
    if len(blocks) > 1:
        notes.append(f"To fit the page, the columns are split among {len(blocks)} tables.")
    if any(map(_is_long, blocks)):
        notes.append(r"It needs \usepackage{longtable}.")
    if characters := find_unsupported_characters("".join(lines)):
        notes.append(
            f"pdfLaTeX lacks characters such as {' '.join(characters[:5])}. Use XeLaTeX or "
            "LuaLaTeX, with a font that has them."
        )
    comments = (f"% {remark}" for remark in (table.title, *table.notes, *notes))
    font = rf"\fontsize{{{size}}}{{{size + 2}}}\selectfont"
    opening = rf"{{\par{font}\setlength{{\tabcolsep}}{{{style.padding}pt}}"
    return "\n".join([*comments, opening, *lines, r"\par}", ""]), notes


def _typeset_column(column: Column, name_width: float) -> TypesetColumn:
    alignment = "l" if is_text_column(column) else "r"
    cells, widths, line_counts = [], [], []
    for index, value in enumerate([column.title, *column.values]):
        text, line_count = format_cell(value), 1
        if not isinstance(value, str):
            cell, width = escape_number(text), estimate_number_width(text)
        elif (width := estimate_text_width(text)) <= name_width:
            cell = escape_text(text)
        else:
            cell, box_width = _wrap_name(text, name_width, alignment, "t" if index else "b")
            line_count, width = math.ceil(1.3 * width / box_width), box_width
        cells.append(cell)
        widths.append(width)
        line_counts.append(line_count)
    return TypesetColumn(alignment, cells, max(widths), line_counts)


def _wrap_name(name: str, name_width: float, alignment: str, baseline: str) -> tuple[str, float]:
    """Return `name` in a paragraph box, and the width of the box."""
    max_word_width = max(name_width, _MAX_WORD_WIDTH)
    word_widths = map(estimate_text_width, name.split(" "))
    width = math.ceil(max([name_width, *(w for w in word_widths if w <= max_word_width)]))
    ragged = r"\raggedright" if alignment == "l" else r"\raggedleft"
    text = escape_text(name, max_word_width=max_word_width)
    return rf"\parbox[{baseline}]{{{width / 10:g}em}}{{{ragged}\strut {text}\strut}}", width


def _fits_page(columns: list[TypesetColumn], style: Style) -> bool:
    content = style.scale * sum(column.width for column in columns)
    return content + 2 * style.padding * (len(columns) - 1) <= _TEXT_WIDTH


def _split_columns(columns: list[TypesetColumn], style: Style) -> list[list[TypesetColumn]]:
    step, *others = columns
    blocks = [[step]]
    for column in others:
        if not _fits_page([*blocks[-1], column], style):
            blocks.append([step])
        blocks[-1].append(column)
    return blocks


def _is_long(block: list[TypesetColumn]) -> bool:
    rows = zip(*(column.line_counts for column in block), strict=True)
    return sum(map(max, rows)) > _MAX_LINES + 1


def _write_block(block: list[TypesetColumn]) -> list[str]:
    """A `tabular`; or if that would not fit on one page, a `longtable`."""
    cells = zip(*(column.cells for column in block), strict=True)
    head, *rows = (" & ".join(row) + r" \\" for row in cells)
    alignments = "@{}" + "".join(column.alignment for column in block) + "@{}"
    long = _is_long(block)
    environment = "longtable" if long else "tabular"
    return [
        r"\noindent" * (not long) + rf"\begin{{{environment}}}{{{alignments}}}",
        r"\hline",
        head,
        r"\hline" + r" \endhead" * long,
        *rows,
        r"\hline",
        rf"\end{{{environment}}}",
    ]
