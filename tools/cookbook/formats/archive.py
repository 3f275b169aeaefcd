"""Zip archives, read in memory: nothing is ever unpacked to disk."""

import io
import posixpath
import unicodedata
import zipfile
from contextlib import ExitStack, suppress
from typing import IO

from tools.base.errors import BadInput
from tools.base.job import check_cancelled
from tools.cookbook.formats.choosing import is_recipe_file, read_one_of_many
from tools.cookbook.formats.documents import Document, OnDisk, TooMuch
from tools.cookbook.formats.found import Reads

MAX_DEPTH = 3
MAX_MEMBERS = 100_000

# Opening a member costs as much as this many bytes do, which bounds archives of empty files too.
_LEAST_SIZE = 5000
# The list of members is read in one piece, before they can be counted.
_LONGEST_LIST = 200 * MAX_MEMBERS
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


class Member(Document):
    def __init__(self, archive: "_Archive", path: str) -> None:
        outer = archive.document
        super().__init__(posixpath.basename(path), f"{outer.place}/{path}", 0, outer.allowance)
        self._archive, self._path, self.depth = archive, path, outer.depth + 1
        self._is_paid = False

    def raw(self) -> IO[bytes]:
        info = self._archive.members[self._path]
        if info.flag_bits & _ENCRYPTED:
            raise BadInput("It needs a password.")
        # Python unpacks the other methods in pieces of any size.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput("It is packed in an unusual way; make a plain zip of it.")
        self.allowance.spend(0 if self._is_paid else max(info.file_size, _LEAST_SIZE))
        self._is_paid = True
        try:
            return self._archive.zip.open(info)
        except (NotImplementedError, ValueError, OverflowError) as error:
            raise zipfile.BadZipFile from error

    def near(self, link: str, *, anywhere: bool = False) -> Document | None:
        path = _tidy(posixpath.join(posixpath.dirname(self._path), link.replace("\\", "/").lstrip("/")))
        return Member(self._archive, path) if path in self._archive.members else None


class _Listing(io.BufferedReader):
    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > _LONGEST_LIST:
            raise TooMuch(f"An archive can hold at most {MAX_MEMBERS:,} files.")
        return super().read(size)


class _Archive:
    def __init__(self, document: Document, file: IO[bytes]) -> None:
        self.document = document
        try:
            self.zip = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError, OSError) as error:
            if isinstance(error, TooMuch):
                raise
            raise BadInput(f"{document.place} is not a zip archive, or is truncated or damaged.") from error
        if len(self.zip.infolist()) > MAX_MEMBERS:
            raise TooMuch(f"An archive can hold at most {MAX_MEMBERS:,} files.")
        self.members = {
            _name(info): info for info in self.zip.infolist() if info.filename[-1:] not in ("", "/")
        }


def _name(info: zipfile.ZipInfo) -> str:
    name = info.filename.replace("\\", "/")
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return _tidy(name)


def _tidy(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path))


def read(document: Document) -> Reads:
    if document.depth >= MAX_DEPTH:
        raise BadInput(f"Archives can lie at most {MAX_DEPTH} deep in one another.")
    with ExitStack() as stack:
        is_seekable = isinstance(document, OnDisk)
        file = stack.enter_context(document.open()) if is_seekable else io.BytesIO(document.read())
        archive = _Archive(document, _Listing(file))  # type: ignore[arg-type]
        paths = sorted(filter(is_recipe_file, archive.members))
        if not paths:
            raise BadInput(f"{document.place} holds no recipes in a format that Sous reads.")
        for path in paths:
            check_cancelled()
            yield from read_one_of_many(Member(archive, path))
