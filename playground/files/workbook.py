"""From the bytes of a workbook to one sheet's grid of cells."""

from dataclasses import replace

from core.endings import counted
from playground.files.arrow import Cells, cells_of
from playground.files.delimited import split_text
from playground.files.grid import Grid
from playground.files.limits import MAX_BYTES, MAX_CELLS, check_shape, check_size
from playground.files.numerals import AMBIGUOUS, is_number, written
from playground.files.problem import FileProblem, quoted
from playground.files.workbook_process import (
    TIMEOUT_SECONDS,
    ParseError,
    ResourceLimitError,
    WorkbookProcess,
    start_workbook_process,
)
from playground.memory import BUDGET, MB

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PREVIEW_ROWS = 50
_PARSER_BASE_BYTES = 512 * MB  # enough for a sheet that spans MAX_CELLS
_PARSER_BYTES_PER_FILE_BYTE = 40


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(content: bytes, sheet: int | None) -> tuple[Grid, tuple[str, ...], int]:
    """The cells of a sheet, the names of all the sheets, and the position of this one."""
    limit_bytes = min(
        min(_PARSER_BASE_BYTES, BUDGET.limit_bytes // 2)
        + _PARSER_BYTES_PER_FILE_BYTE * len(content),
        BUDGET.limit_bytes * 5 // 8,
    )
    try:
        with (
            BUDGET.reserve(limit_bytes, "Reading the workbook"),
            start_workbook_process(limit_bytes) as parser,
        ):
            names, sheet = _open_sheet(parser, content, sheet)
            columns = _read_columns(parser, sheet)
    except ParseError as error:
        raise _make_damaged_error() from error
    except ResourceLimitError:
        raise FileProblem(
            f"Reading the workbook is over the limit of {limit_bytes // MB:,} MB of memory or "
            f"{TIMEOUT_SECONDS} seconds. A sheet may span {MAX_CELLS:,} cells and hold "
            f"{MAX_BYTES // MB} MB of text. Delete whatever lies outside the data, "
            "or save it as CSV."
        ) from None
    if len(columns) == 1:  # a CSV file that the spreadsheet did not split
        grid = split_text("\n".join(columns[0].to_pylist()).encode())
    else:
        grid = Grid(columns)
    note = f"Of {len(names)} sheets, {quoted(names[sheet])} was read."
    return replace(grid, notes=(note,) if len(names) > 1 else ()), names, sheet


def _make_damaged_error() -> FileProblem:
    return FileProblem(
        "The file is an archive, or a workbook that is damaged or has a password. "
        "Unpack it, or save the table again as .xlsx or CSV."
    )


def _open_sheet(
    parser: WorkbookProcess, content: bytes, sheet: int | None
) -> tuple[tuple[str, ...], int]:
    """The names of the sheets, and the index of the one to read."""
    parser.call("set_content", content)
    if content.startswith(_ZIP):
        check_size(parser.call("get_unpacked_size"), "Unpacked, the workbook")
        for shape in parser.call("get_declared_shapes"):
            check_shape(*shape)
    names, visible_indices = parser.call("open_book")
    if sheet is not None and not 0 <= sheet < len(names):
        raise FileProblem(
            f"There is no sheet {sheet + 1}: the workbook has {counted(len(names), 'sheet')}."
        )
    return names, _find_data_sheet(parser, visible_indices) if sheet is None else sheet


def _find_data_sheet(parser: WorkbookProcess, visible_indices: list[int]) -> int:
    """The first visible sheet that is mostly rows of numbers, or else the largest."""
    if not visible_indices:
        raise _make_damaged_error()
    cell_counts = {}
    for index in visible_indices:
        preview, cell_counts[index] = parser.call("preview_sheet", index, _PREVIEW_ROWS)
        rows = [[_text(cell) for cell in row] for row in preview]
        numbers = [sum(map(is_number, row)) for row in rows if any(row)]
        if 2 * sum(count > 1 for count in numbers) > len(numbers):
            return index
    return max(cell_counts, key=cell_counts.__getitem__)


def _read_columns(parser: WorkbookProcess, sheet: int) -> list[Cells]:
    row_count, column_count = parser.call("get_shape", sheet)
    check_shape(row_count, column_count)
    text_length = parser.call("load_cells", sheet)
    check_size(text_length, "The text in the sheet")
    # The Arrow columns, and one column at a time as Python objects.
    byte_count = 4 * text_length + row_count * (16 * column_count + 160)
    with BUDGET.reserve(byte_count, "Reading the workbook"):
        return [
            cells_of([_text(cell) for cell in parser.call("get_column", index)])
            for index in range(column_count)
        ]


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).strip()
    text = written(cell)
    return text + "0" if AMBIGUOUS.fullmatch(text) else text  # 1.2340 cannot be a thousand
