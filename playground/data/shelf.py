"""One visitor's files. Nothing here is shared between visitors."""

import hashlib
from dataclasses import dataclass

from playground.files import FileProblem, Table, read_table
from playground.files.numerals import Mark
from playground.memory import MemoryAccount
from playground.recent import Recent

_HEADERS = {"auto": None, "yes": True, "no": False}
_MARKS: dict[str, Mark | None] = {"auto": None, "point": ".", "comma": ","}
_MAX_FILES = 3


class MissingFile(FileProblem):
    """The browser keeps the files, and sends one again when it is asked for."""

    def __init__(self, file: str) -> None:
        super().__init__("That file is not open in this browser. Upload it again.")
        self.file = file


@dataclass(eq=False)
class Payload:
    """Bytes from a visitor, in an object that a `MemoryAccount` can track."""

    content: bytes


class Shelf:
    """The files whose ids are in `in_use`, and the newest, stay until `clear`."""

    def __init__(self, account: MemoryAccount) -> None:
        self.in_use: set[str] = set()
        self._account = account
        self._files: dict[str, Payload] = {}  # oldest first
        self._tables: Recent[Table] = Recent(2, account)  # one to train on and one to test on
        account.add_evict_callback(self._discard_unused)

    def add(self, content: bytes | Payload) -> str:
        """The file's id. The same bytes get the same id, so a link finds its file again."""
        upload = content if isinstance(content, Payload) else Payload(content)
        self._account.charge(upload, len(upload.content), pinned=True)
        file = hashlib.sha256(upload.content).hexdigest()[:16]
        self._tables.get((file, "", "auto", "auto"), lambda: self._read(upload))
        self._files.pop(file, None)
        self._files[file] = upload
        self._discard_unused(_MAX_FILES)
        return file

    def table(
        self, file: str, sheet: str = "", header: str = "auto", decimal: str = "auto"
    ) -> Table:
        if (upload := self._files.get(file)) is None:
            raise MissingFile(file)
        key = file, sheet, header, decimal
        return self._tables.get(key, lambda: self._read(upload, sheet, header, decimal))

    def clear(self) -> None:
        self._files.clear()
        self._tables.clear()

    def _read(
        self, upload: Payload, sheet: str = "", header: str = "auto", decimal: str = "auto"
    ) -> Table:
        index = int(sheet) - 1 if sheet.isdigit() else None
        table = read_table(
            upload.content, header=_HEADERS[header], sheet=index, decimal=_MARKS[decimal]
        )
        self._account.charge(table, table.nbytes)
        return table

    def _discard_unused(self, max_files: int = 0) -> None:
        for file in list(self._files)[:-1]:
            if len(self._files) > max_files and file not in self.in_use:
                self._files.pop(file, None)
