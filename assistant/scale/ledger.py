"""A batch's JSON Lines file, which is also its record of what is done."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tools.base.disk import replacing, using
from tools.base.errors import BadInput
from tools.cookbook.formats.json_lines import MAX_JSON_LINE

Row = dict[str, Any]
"""Its first field is `photo`."""

_STATUSES = ("recipe", "not_food", "unreadable", "no_recipe", "failed")
_START = b'{"photo": '


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path

    def rows(self) -> Iterator[Row]:
        """Raises BadInput at anything that a batch, even a killed one, would not have left."""
        return (row for _, row in self._lines() if row)

    def keep_only(self, wanted: Callable[[Row], bool]) -> None:
        """Also drops a torn last line, so that the next row starts on its own."""
        with using(self.path):
            if all(row and wanted(row) and line.endswith(b"\n") for line, row in self._lines()):
                return
            with replacing(self.path, is_only_writer=True) as unfinished, unfinished.open("wb") as file:
                shutil.copymode(self.path, unfinished)
                file.writelines(line.rstrip() + b"\n" for line, row in self._lines() if row and wanted(row))
                file.flush()
                os.fsync(file.fileno())

    def add(self, row: Row) -> None:
        # A file's name need not be UTF-8, and the escapes of what it then holds are valid JSON.
        line = json.dumps(row, ensure_ascii=False).encode("utf-8", "backslashreplace")
        with using(self.path), self.path.open("ab") as file:
            file.write(line + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _lines(self) -> Iterator[tuple[bytes, Row | None]]:
        with using(self.path):
            if not self.path.exists():
                return
            with self.path.open("rb") as file:
                for number, line in enumerate(iter(partial(file.readline, MAX_JSON_LINE), b""), 1):
                    row = _row_in(line)
                    if not (row or line.isspace() or _is_torn(line)):
                        raise BadInput(
                            f"Line {number} of {self.path} is not as `sous batch` writes them, so the file is left"
                            " alone. Name another file, or remove that line."
                        )
                    yield line, row


def _row_in(line: bytes) -> Row | None:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    match row:
        case {"photo": str(), "bytes": int() | float(), "status": status} if status in _STATUSES:
            return dict(row)
    return None


def _is_torn(line: bytes) -> bool:
    """After a power cut, a file may end in zeros."""
    is_last = len(line) < MAX_JSON_LINE and line.splitlines() == [line]
    begun = line.rstrip(b"\0")
    return is_last and _START.startswith(begun[: len(_START)]) and not _is_json(begun)


def _is_json(text: bytes) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
