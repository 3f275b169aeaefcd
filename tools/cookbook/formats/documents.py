"""What a reader is given: a file, an archive's member or a download, and the way to what it links."""

import base64
import binascii
import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile

from tools.base.errors import BadInput
from tools.recipe.reading import reading

MB = 10**6
MAX_BYTES = 250 * MB
MAX_GROWTH = 100
FREE_GROWTH = 20 * MB


class TooMuch(BadInput):
    """It ends the whole archive, and not only the member that was being read."""


@dataclass
class Allowance:
    """The bytes that one file may still unpack to, over all that is packed in it."""

    place: str
    left: int

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise TooMuch(
                f"{self.place} unpacks to more than {MAX_GROWTH} times its size; Sous stopped there."
            )


class Document:
    charset: str | None = None
    """As a server stated it."""
    url = ""
    depth = 0
    """How many archives it lies in."""

    def __init__(self, name: str, place: str, size: int, allowance: Allowance | None = None) -> None:
        self.name, self.place = name, place
        self.allowance = allowance or Allowance(place, FREE_GROWTH + MAX_GROWTH * size)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()[1:]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    def raw(self) -> IO[bytes]:
        raise NotImplementedError

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with reading(self.place, EOFError, zlib.error, BadZipFile), self.raw() as file:
            yield file

    def head(self, size: int) -> bytes:
        with self.open() as file:
            return file.read(size)

    def read(self, most: int = MAX_BYTES) -> bytes:
        with self.open() as file:
            return read_up_to(file, most, self.place)

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[IO[str]]:
        with self.open() as file:
            yield io.TextIOWrapper(file, "utf-8-sig", newline=newline)

    def text(self, most: int) -> str:
        with self.open_text() as file:
            text = file.read(most + 1)
        if len(text) > most:
            raise BadInput(f"{self.place} is too long: it can have at most {most:,} characters.")
        return text

    def near(self, link: str, *, anywhere: bool = False) -> "Document | None":
        """The file that a relative link means, if it is there. It lies within what was imported, unless `anywhere`."""
        return None

    def linked(self, link: str) -> "Document":
        """A photo that is not `near`."""
        if link.startswith("data:"):
            return decoded(link.partition(",")[2])
        if "://" in link or link.startswith("//"):
            raise BadInput("Its photo is on the web, and importing a file fetches nothing.")
        raise BadInput(f"Its photo, {link[:200]}, is not among the files that were imported.")


def read_up_to(file: IO[bytes], most: int, place: str) -> bytes:
    whole = io.BytesIO()
    while piece := file.read(MB):
        if whole.tell() + len(piece) > most:
            raise BadInput(f"{place} is too large: the limit is {most // MB} MB.")
        whole.write(piece)
    return whole.getvalue()


class InMemory(Document):
    def __init__(self, name: str, place: str, data: bytes) -> None:
        super().__init__(name, place, len(data))
        self._data = data

    def raw(self) -> IO[bytes]:
        return io.BytesIO(self._data)


def decoded(base64_text: str) -> Document:
    try:
        return InMemory("", "The photo", base64.b64decode(base64_text))
    except (binascii.Error, ValueError) as error:
        raise BadInput("The photo is damaged.") from error


class OnDisk(Document):
    def __init__(self, path: Path, root: Path | None = None) -> None:
        """`root` is the folder that is being imported."""
        with reading(path):
            super().__init__(path.name, str(path), path.stat().st_size)
        self.path, self._root = path, root or path.parent

    def raw(self) -> IO[bytes]:
        return self.path.open("rb")

    def near(self, link: str, *, anywhere: bool = False) -> Document | None:
        link = link.replace("\\", "/")
        # A site's own "/pix/pie.jpg" lies beside the page.
        for path in (self.path.parent / link.lstrip("/"), self.path.parent / link):
            is_there = os.path.isfile(path)  # noqa: PTH113 - never raises
            if is_there and (anywhere or path.resolve().is_relative_to(self._root.resolve())):
                return OnDisk(path)
        return None


class Gunzipped(Document):
    def __init__(self, packed: Document) -> None:
        name = packed.stem if packed.suffix == "gz" else packed.name
        super().__init__(name, packed.place, 0, packed.allowance)
        self._packed, self.url, self.depth = packed, packed.url, packed.depth

    def raw(self) -> IO[bytes]:
        return io.BufferedReader(_Unpacking(self._packed.raw(), self.allowance))

    def near(self, link: str, *, anywhere: bool = False) -> Document | None:
        return self._packed.near(link, anywhere=anywhere)

    def linked(self, link: str) -> Document:
        return self._packed.linked(link)


class _Unpacking(io.RawIOBase):
    def __init__(self, packed: IO[bytes], allowance: Allowance) -> None:
        self._packed, self._allowance = packed, allowance
        self._file = gzip.GzipFile(fileobj=packed, mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._file.read1(len(buffer))
        self._allowance.spend(len(piece))
        buffer[: len(piece)] = piece
        return len(piece)

    def close(self) -> None:
        self._packed.close()
        super().close()
