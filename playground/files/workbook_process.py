"""The child process that parses a workbook, and the parent's handle on it.

Calamine aborts its process when an allocation fails, and a few kilobytes can make it allocate
gigabytes. So it runs in a child with a memory limit. The child runs this file as a script, and
imports nothing of the project, so that it starts in a few tens of milliseconds.
"""

import io
import pickle
import re
import subprocess
import sys
import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from typing import Any

import psutil
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

TIMEOUT_SECONDS = 120
_POLL_SECONDS = 0.02
# The addresses of cells that hold something; one that is only formatted ends in "/>".
_COLUMN = re.compile(rb' r="([A-Z]{1,9})[0-9]+"[^<>/]*>')
_FAR_ROW = re.compile(rb' r="[A-Z]+([0-9]{4,20})"[^<>/]*>')


class ParseError(Exception):
    """The child could not parse the workbook."""


class ResourceLimitError(Exception):
    """The child ended at its memory limit or its timeout."""


class WorkbookProcess:
    """Calls the methods of a `_Parser` in the child."""

    def __init__(self, process: psutil.Popen) -> None:
        self._process = process

    def call(self, method: str, *arguments: object) -> Any:
        """Raises `ParseError` or `ResourceLimitError`."""
        try:
            pickle.dump((method, arguments), self._process.stdin)
            self._process.stdin.flush()
            succeeded, result = pickle.load(self._process.stdout)
        except OSError, EOFError, pickle.UnpicklingError:
            raise ResourceLimitError from None
        if not succeeded:
            raise ParseError(result)
        return result

    def monitor(self, limit_bytes: int, finished: threading.Event) -> None:
        """Kill the child at the timeout or the limit. Only Linux enforces the child's own."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        with suppress(psutil.Error):
            while not finished.wait(_POLL_SECONDS):
                # On Windows, a virtual environment's python.exe starts the real one as its child.
                family = [self._process, *self._process.children() * (sys.platform == "win32")]
                resident_bytes = sum(it.memory_info().rss for it in family)
                if resident_bytes > limit_bytes or time.monotonic() > deadline:
                    self._process.kill()
                    return


@contextmanager
def start_workbook_process(limit_bytes: int) -> Iterator[WorkbookProcess]:
    command = [sys.executable, "-P", __file__, str(limit_bytes)]
    pipe, finished = subprocess.PIPE, threading.Event()
    process = psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    try:
        handle = WorkbookProcess(process)
        threading.Thread(target=handle.monitor, args=(limit_bytes, finished), daemon=True).start()
        yield handle
    finally:
        finished.set()
        with suppress(psutil.Error):
            process.kill()
        with suppress(OSError):
            process.stdin.close()
        process.stdout.close()
        process.wait()


class _Parser:
    """One workbook, and the sheet of it that was loaded last."""

    _content: bytes
    _book: CalamineWorkbook
    _rows: list[list[Any]]

    def __init__(self) -> None:
        self._sheets: dict[int, CalamineSheet] = {}

    def set_content(self, content: bytes) -> None:
        self._content = content

    def get_unpacked_size(self) -> int:
        with zipfile.ZipFile(io.BytesIO(self._content)) as archive:
            return sum(part.file_size for part in archive.infolist())

    def get_declared_shapes(self) -> list[tuple[int, int]]:
        """The last row and column of each sheet of an .xlsx file, without loading it."""
        shapes = []
        with zipfile.ZipFile(io.BytesIO(self._content)) as archive:
            for name in archive.namelist():
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    xml = archive.read(name)
                    last_row = max((int(cell[1]) for cell in _FAR_ROW.finditer(xml)), default=1)
                    letters = {cell[1] for cell in _COLUMN.finditer(xml)}
                    shapes.append((last_row, max(map(_parse_column, letters), default=0)))
        return shapes

    def open_book(self) -> tuple[tuple[str, ...], list[int]]:
        """The names of all the sheets, and the indices of the visible worksheets."""
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(self._content))
        visible_indices = [
            index
            for index, it in enumerate(self._book.sheets_metadata)
            if it.typ == SheetTypeEnum.WorkSheet and it.visible == SheetVisibleEnum.Visible
        ]
        return tuple(self._book.sheet_names), visible_indices

    def preview_sheet(self, index: int, row_count: int) -> tuple[list[list[Any]], int]:
        """The first rows, with long texts cut, and the number of cells in the sheet."""
        sheet = self._load_sheet(index)
        rows = [
            [cell[:100] if isinstance(cell, str) else cell for cell in row[:20_000]]
            for row in sheet.to_python(nrows=row_count)
        ]
        return rows, sheet.height * sheet.width

    def get_shape(self, index: int) -> tuple[int, int]:
        """The rows and columns from A1 to the last cell."""
        end = self._load_sheet(index).end
        return (end[0] + 1, end[1] + 1) if end else (0, 0)

    def load_cells(self, index: int) -> int:
        """Prepare `get_column`, and return the total length of the text cells."""
        sheet = self._load_sheet(index)
        rows = self._rows = sheet.to_python(skip_empty_area=False)
        with suppress(MergedCellsNotSupported, MergedCellsNotLoaded):
            for (top, left), (bottom, _) in sheet.merged_cell_ranges:
                for row in rows[top + 1 : bottom + 1]:  # such as a label merged down its group
                    row[left : left + 1] = rows[top][left : left + 1]
        return sum(len(cell) for row in rows for cell in row if isinstance(cell, str))

    def get_column(self, index: int) -> list[Any]:
        return [row[index] for row in self._rows]

    def _load_sheet(self, index: int) -> CalamineSheet:
        if index not in self._sheets:
            self._sheets.clear()
            try:
                self._sheets[index] = self._book.get_sheet_by_index(index, load_merged_cells=True)
            except MergedCellsNotSupported:
                self._sheets[index] = self._book.get_sheet_by_index(index, load_merged_cells=False)
        return self._sheets[index]


def _parse_column(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _serve_calls(limit_bytes: int) -> None:
    """Answer calls on standard input until it closes. A `MemoryError` ends the process."""
    if sys.platform == "linux":
        process = psutil.Process()
        inherited = process.rlimit(psutil.RLIMIT_AS)[0]
        if inherited == psutil.RLIM_INFINITY or inherited > limit_bytes:
            process.rlimit(psutil.RLIMIT_AS, (limit_bytes, limit_bytes))
        process.rlimit(psutil.RLIMIT_CORE, (0, 0))
    parser = _Parser()
    while True:
        method, arguments = pickle.load(sys.stdin.buffer)
        try:
            reply = True, getattr(parser, method)(*arguments)
        except MemoryError:
            raise
        except BaseException as error:  # a panic in calamine's Rust is not an Exception
            reply = False, repr(error)
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve_calls(int(sys.argv[1]))
