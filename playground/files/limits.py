"""How large a file may be. Each limit is checked before the work that it would make too long."""

from playground.files.problem import FileProblem

MAX_BYTES = 200 * 2**20
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CLASSES = 100
MAX_LINE_BYTES = 2**20
TOO_LONG = (
    "The file has a cell or a line too long to belong to a table. "
    f"Put each row on a line of its own, with at most {MAX_COLUMNS:,} columns."
)

MAX_CELLS = 10_000_000  # more than the largest workbook fills; text may have one for each byte


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise FileProblem(
            f"{what} is over the limit of {MAX_BYTES // 2**20} MB. Keep fewer rows or columns."
        )


def check_shape(rows: int, columns: int, text_bytes: int = 0) -> None:
    if rows > MAX_ROWS + 1:  # and a header
        raise FileProblem(
            f"The file has {rows:,} rows, and the limit is {MAX_ROWS:,}. Keep a sample of them."
        )
    if columns > MAX_COLUMNS:
        raise FileProblem(
            f"The file has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep the ones that you need."
        )
    if rows * columns > max(MAX_CELLS, text_bytes):
        raise FileProblem(
            f"The table spans {rows:,} rows and {columns:,} columns, which is too many cells. "
            "Delete whatever lies outside the data."
        )
