"""From the bytes of a text file to its grid of cells."""

import csv
import re
from dataclasses import replace
from itertools import islice, pairwise, zip_longest

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from playground.files.arrow import Cells, bytes_of, cells_of, take
from playground.files.dialect import Dialect, with_newlines
from playground.files.grid import Grid
from playground.files.limits import TOO_LONG, check_shape
from playground.files.numerals import Mark, is_number
from playground.files.pasted import without_brackets
from playground.files.problem import FileProblem, rows_named
from playground.files.sniffing import sniff
from playground.files.threads import each
from playground.files.unquoted import rejoined
from playground.memory import BUDGET

_MARKUP = re.compile(rb'\s*(?:\[\s*[\[{]|\{\s*"|\{\\rtf|<\?xml|<!doctype|<html|<table)', re.I)
_SPARSE = re.compile(rb"[-+]?[\d.]+(?: +\d+:[-+.\deE]+){2}")
_LOOK_LIKE_ASCII = ("utf-7", "hz")  # they would turn a name such as "+AGE-" into another
_PIECE_BYTES = 2**20
_BYTES_PER_OBJECT = 64  # of a short Python string, and its slot in a list
_PURPOSE = "Reading the file"

Part = tuple[pa.Table, dict[int, str]]  # rows of the right width, and the other lines by position


def read_text(content: bytes) -> Grid:
    telling = _PIECE_BYTES if content.isascii() else len(content)  # an accent may come late
    encoding = chardet.detect(
        content, max_bytes=telling, prefer_superset=False, exclude_encodings=_LOOK_LIKE_ASCII
    )["encoding"]
    if encoding is None:
        raise FileProblem(
            "The file is neither text nor a workbook. Save the table as CSV or .xlsx, "
            "and unpack it first if it is compressed."
        )
    ready = encoding in ("ascii", "utf-8") and content[-1:].isascii()  # not cut inside a letter
    if not ready:
        with BUDGET.reserve(5 * len(content), _PURPOSE):
            content = content.decode(encoding, "replace").encode()
    grid = split_text(content)
    if encoding.lower().startswith(("ascii", "utf")):
        return grid
    note = f"The text was read as {encoding}. If letters look wrong, save it as UTF-8."
    return replace(grid, notes=(note, *grid.notes))


def split_text(text: bytes) -> Grid:
    """The cells of some UTF-8 text."""
    # Padding and DOS leave these two behind.
    with BUDGET.reserve(3 * len(text), _PURPOSE):
        text = without_brackets(text.replace(b"\0", b"").removesuffix(b"\x1a"))
    if _MARKUP.match(text) or _SPARSE.match(text):
        raise FileProblem(
            "The file is JSON, a web page, a document or LIBSVM's format, not rows and columns. "
            "Save the table as CSV or .xlsx."
        )
    rows = _count_lines(text)
    check_shape(rows, 1, len(text))
    try:
        with BUDGET.reserve(3 * len(text), _PURPOSE):
            text, dialect, width = sniff(text)
        check_shape(rows, width, len(text))
        # The parsed pieces and the joined columns each hold the text and an offset for each cell.
        with BUDGET.reserve(3 * len(text) + rows * (10 * width + 64), _PURPOSE):
            columns, ragged, joined = _columns(_parts(text, dialect, width, rows), dialect, width)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise FileProblem(TOO_LONG) from error
    usual_mark: Mark = "," if dialect.separator == ";" else "."
    note = f"Separators without quotes were taken as part of the text: {rows_named(joined)}."
    return Grid(columns, (note,) if joined else (), ragged, dialect.blanks is not None, usual_mark)


def _count_lines(text: bytes) -> int:
    """NumPy counts several times faster than `bytes.count`."""
    signs = np.frombuffer(text, dtype=np.uint8)
    pieces = [signs[at : at + _PIECE_BYTES] for at in range(0, len(signs), _PIECE_BYTES)]
    ends = [end for end in b"\n\r" if end in text]
    counts = (sum(int(np.count_nonzero(piece == end)) for piece in pieces) for end in ends)
    return max(counts, default=1)


def _parts(text: bytes, dialect: Dialect, width: int, rows: int) -> list[Part]:
    """The text parsed in pieces, side by side, unless a cell's quotes could span two of them."""

    def parse(span: tuple[int, int]) -> Part | None:
        piece = dialect.squeezed(text[span[0] : span[1]])
        return _parse(piece, dialect, width) if dialect.has_simple_quotes(piece) else None

    size = max(_PIECE_BYTES, width * 2**13)
    cuts = {text.find(b"\n", at) + 1 for at in range(size, len(text), size)}
    parts = each(parse, pairwise(sorted({0, *cuts, len(text)})), rows=rows)
    if all(parts):
        return list(filter(None, parts))
    del parts
    copy_count = 6 if dialect.blanks else 2
    with BUDGET.reserve(copy_count * len(text) + _BYTES_PER_OBJECT * text.count(b'"'), _PURPOSE):
        return [_parse(dialect.regular(with_newlines(text), width), dialect, width)]


def _parse(text: bytes, dialect: Dialect, width: int) -> Part:
    lines: dict[int, str] = {}

    def put_by(row: pyarrow.csv.InvalidRow) -> str:
        lines[row.number - 1] = row.text
        return "skip"

    text = text if text.endswith(b"\n") else text + b"\n"
    names = [str(position) for position in range(width)]
    table = pyarrow.csv.read_csv(
        pa.py_buffer(text),
        # With threads of its own, Arrow does not number the rows that it hands to `put_by`.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.separator,
            newlines_in_values=b'"' in text,
            ignore_empty_lines=False,
            invalid_row_handler=put_by,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), check_utf8=False
        ),
    )
    return table, lines


def _columns(
    parts: list[Part], dialect: Dialect, width: int
) -> tuple[list[Cells], dict[int, list[str]], list[int]]:
    """The columns, the cells of rows that are not `width` wide, and rejoined rows' numbers."""
    odd_lines = [line for _, lines in parts for line in lines.values()]
    object_count = sum(max(line.count(dialect.separator), width) + 4 for line in odd_lines)
    with BUDGET.reserve(_BYTES_PER_OBJECT * object_count, "Reading the rows of uneven length"):
        return _join_parts(parts, dialect, width)


def _join_parts(
    parts: list[Part], dialect: Dialect, width: int
) -> tuple[list[Cells], dict[int, list[str]], list[int]]:
    joined: list[int] = []
    ragged: dict[int, list[str]] = {}
    tables, count = [], 0
    for table, lines in parts:
        rows = [_mended(row, width) for row in dialect.split("\n".join(lines.values()))]
        whole = {} if dialect.blanks else rejoined(table, lines, dialect.separator)
        whole = {i: whole[i] for i, row in zip(lines, rows, strict=True) if i in whole and row[2:]}
        rows = [whole.get(i, row) for i, row in zip(lines, rows, strict=True)]
        joined += [count + i + 1 for i in whole]
        ragged |= {count + i: row for i, row in zip(lines, rows, strict=True) if len(row) != width}
        tables.append(_with_rows(table, list(lines), rows) if lines else table)
        count += len(tables[-1])
    return each(_trimmed, pa.concat_tables(tables).columns, rows=count), ragged, joined


def _with_rows(table: pa.Table, positions: list[int], rows: list[list[str]]) -> pa.Table:
    """The table with these rows, cut or padded to its width, back in their places."""
    late = np.zeros(len(table) + len(rows), dtype=np.bool_)
    late[positions] = True
    order = np.where(late, len(table) + np.cumsum(late), np.cumsum(~late)) - 1
    columns = zip_longest([""] * table.num_columns, *rows, fillvalue="")
    more = [cells_of(column[1:]) for column in islice(columns, table.num_columns)]
    return take(pa.concat_tables([table, pa.Table.from_arrays(more, table.column_names)]), order)


def _trimmed(column: pa.ChunkedArray) -> Cells:
    cells = column.combine_chunks()
    signs = bytes_of(cells)[0].view(np.int8)
    may_have_spaces = signs.min(initial=127) <= ord(" ")  # bytes beyond ASCII are negative
    return pc.utf8_trim_whitespace(cells) if may_have_spaces else cells


def _mended(row: list[str], width: int) -> list[str]:
    """A row typed with another separator, doubled separators, or some left at its end."""
    if len(row) == 1:
        cells = re.split(r"[\s;|]+|,\s+", row[0])
        if len(cells) == width and sum(map(is_number, cells)) >= max(2, width - 1):
            return cells
    if sum(map(bool, row)) == width:
        return [cell for cell in row if cell]
    return row if any(row[width:]) else row[:width]
