"""From a file's bytes to a table of named, typed columns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.arrays import Indices
from playground.files.columns import Column, read_columns
from playground.files.delimited import read_text
from playground.files.grid import Grid
from playground.files.layout import lay_out
from playground.files.limits import check_size
from playground.files.numerals import Mark
from playground.files.problem import FileProblem
from playground.files.workbook import is_workbook, read_workbook
from playground.memory import BUDGET

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: Indices  # each data row's number, as an editor or a spreadsheet shows it
    broken: Indices  # the numbers of the rows left out for having too many or too few cells
    header: bool
    sheets: tuple[str, ...]  # none for a text file
    sheet: int
    notes: tuple[str, ...]

    @property
    def nbytes(self) -> int:
        """The memory that it holds, with the category codes that have been computed so far."""
        vector_count = sum(
            (column.numbers is not None) + bool(vars(column).get("categories"))
            for column in self.columns
        )
        text_bytes = sum(column.cells.get_total_buffer_size() for column in self.columns)
        return int(text_bytes + self.rows.nbytes * (vector_count + 1))

    def preview(self, count: int) -> pd.DataFrame:
        """The first rows as they were understood, indexed by their numbers in the file."""
        import pandas as pd  # slow to import, and the command has no use for it

        shown = {
            column.name: column.numbers[:count]
            if column.numbers is not None and column.kind == "number"
            else column.cells[:count].to_pylist()
            for column in self.columns
        }
        return pd.DataFrame(shown, index=pd.Index(self.rows[:count], name="row"))


def read_table(
    content: bytes,
    *,
    header: bool | None = None,
    sheet: int | None = None,
    decimal: Mark | None = None,
) -> Table:
    """The table in a text file or a workbook. An option left at None is worked out.

    `sheet` counts from 0. Whatever the bytes, the only errors are a `FileProblem`, and a
    `MemoryLimitError` from the memory budget.
    """
    check_size(len(content))
    if not content or content.isspace():
        raise FileProblem("The file is empty. Choose one with a row for each point.")
    grid, sheets, sheet = (
        read_workbook(content, sheet) if is_workbook(content) else (read_text(content), (), 0)
    )
    with BUDGET.reserve(_estimate_typing_bytes(grid), "Reading the file"):
        layout = lay_out(grid, header)
        columns, notes = read_columns(layout, decimal, grid.usual_mark)
    return Table(
        columns=columns,
        rows=layout.rows,
        broken=layout.broken,
        header=layout.names is not None,
        sheets=sheets,
        sheet=sheet,
        notes=(*grid.notes, *layout.notes, *notes),
    )


def _estimate_typing_bytes(grid: Grid) -> int:
    """The grid, a filtered copy of it, a number for each cell, and the vectors of a few columns."""
    grid_bytes = sum(cells.get_total_buffer_size() for cells in grid.columns)
    row_count = len(grid.columns[0]) if grid.columns else 0
    ragged_bytes = sum(64 * (len(row) + 3) for row in grid.ragged.values())
    return int(2 * grid_bytes + row_count * (9 * len(grid.columns) + 96) + ragged_bytes)
