"""From what the user names to documents."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Self

from tools.base.errors import BadInput
from tools.cookbook.formats.choosing import (
    FORMATS,
    is_recipe_file,
    read_document,
    read_one_of_many,
    unread_format,
)
from tools.cookbook.formats.documents import MAX_BYTES, Document, InMemory, OnDisk, read_up_to
from tools.cookbook.formats.found import Problem, Read, Reads
from tools.recipe.reading import reading
from tools.recipe.recipe import Recipe

# A Path has made one slash of the two.
_URL = re.compile(r"(?:([a-z][a-z0-9+.-]+)://|(https?):/)(.*)", re.I | re.S)


class Held(str):
    """The name of a download or a stream, with its content. It goes wherever a path does, and can be read again."""

    document: Document

    @classmethod
    def of(cls, document: Document) -> Self:
        held = cls(document.place)
        held.document = document
        return held


def held_stream(file: IO[bytes], place: str) -> Held:
    with reading(place):
        return Held.of(InMemory("", place, read_up_to(file, MAX_BYTES, place)))


def held(source: str | Path) -> Held | Path:
    """A URL is fetched and a pipe emptied, once."""
    if isinstance(source, Held):
        return source
    if url := _URL.fullmatch(str(source).strip()):
        from tools.cookbook.formats.fetching import download

        return Held.of(download(f"{(url[1] or url[2]).lower()}://{url[3]}"))
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - never raises
    if not os.path.exists(path):  # noqa: PTH110
        hint = " For a web page, begin with https://." * str(source).startswith("www.")
        raise BadInput(f"{source} does not exist: there is no such file or folder.{hint}")
    if path.is_dir() or path.is_file():
        return path
    with reading(path), path.open("rb") as file:
        return held_stream(file, str(path))


def read_source(source: str | Path) -> Iterator[tuple[str, Reads]]:
    """Each file's recipes, with a lasting name for the file: none for a stream."""
    source = held(source)
    if isinstance(source, Held):
        yield source.document.url, read_document(source.document)
    elif source.is_dir():
        for path in _recipe_files(source):
            yield str(path.resolve()), read_one_of_many(OnDisk(path, source))
    else:
        yield str(source.resolve()), read_document(OnDisk(source))


def _recipe_files(source: Path) -> list[Path]:
    paths = [
        path
        for path in sorted(source.rglob("*"))
        if is_recipe_file(path.relative_to(source).as_posix()) and path.is_file()
        if not _is_part_of_a_saved_page(path, source)
    ]
    if all(unread_format(path.name) for path in paths):
        others = ", ".join(sorted({str(unread_format(path.name)) for path in paths}))
        raise BadInput(
            f"{source} holds no recipe files: use {FORMATS}.{f' Sous does not read {others} files.' * bool(others)}"
        )
    return paths


def _is_part_of_a_saved_page(path: Path, root: Path) -> bool:
    folders = (root / parent for parent in path.relative_to(root).parents if parent.name.endswith("_files"))
    return any(
        folder.with_name(folder.name.removesuffix("_files") + suffix).exists()
        for folder in folders
        for suffix in (".html", ".htm")
    )


def recipes_of(source: str | Path) -> Iterator[Recipe]:
    """Without their photos, and without those that cannot be read."""
    return (each.recipe for _, reads in read_source(source) for each in reads if isinstance(each, Read))


def read_only(source: str | Path) -> Read:
    """The one recipe that a file, a stream or a URL holds."""
    if isinstance(source := held(source), Path) and source.is_dir():
        raise BadInput(f"{source} is a folder; name one recipe in it.")
    ((_, found),) = read_source(source)
    first = next(found, Problem(str(source), "There is no recipe in it."))
    if isinstance(first, Problem):
        raise BadInput(str(first))
    if next(found, None):
        raise BadInput(f"{source} holds more than one recipe; add them to your cookbook with `sous import`.")
    return first
