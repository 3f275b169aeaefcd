"""Recipes with their photos, from a file, a folder or a URL, ready to store. `formats` holds the readers."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from PIL import Image

from tools.base.errors import BadInput
from tools.base.job import check_cancelled
from tools.cookbook.formats.documents import MB, OnDisk
from tools.cookbook.formats.found import Problem, Read, Reads
from tools.cookbook.formats.json_lines import MAX_JSON_LINE
from tools.cookbook.formats.sources import read_source
from tools.cookbook.store import NewRecipe
from tools.models.photos import jpeg_of, open_photo, to_jpeg

__all__ = ["MAX_JSON_LINE", "Found", "Problem", "photo_of", "read_recipes"]

MAX_PACKED_PHOTO = 50 * MB
MAX_MISSES = 1000

Found = Iterator[NewRecipe | Problem]
_STORED_SIDE = 512


def read_recipes(source: str | Path, read_photo: Callable[[Path], bytes] = jpeg_of) -> Found:
    """One bad recipe does not stop the rest. Raises BadInput where there is nothing to read at all."""
    for file, reads in read_source(source):
        has_begun = False
        try:
            for found in _with_photos(file, reads, read_photo):
                has_begun = True
                yield found
        except BadInput as error:
            if not has_begun:
                raise error if str(source) in str(error) else BadInput(f"{source}: {error}") from None
            yield Problem(str(source), str(error))


def _with_photos(file: str, reads: Reads, read_photo: Callable[[Path], bytes]) -> Found:
    seen: Counter[str] = Counter()
    misses = 0
    for read in reads:
        check_cancelled()
        misses = misses + 1 if isinstance(read, Problem) else 0
        if misses > MAX_MISSES:
            raise BadInput(f"{MAX_MISSES:,} recipes in a row could not be read, so the rest were not tried.")
        if isinstance(read, Problem):
            yield read
            continue
        photo = None
        try:
            photo = photo_of(read, read_photo)
        except BadInput as error:
            yield Problem(read.place or read.document.place, str(error), skipped=False)
        origin = (
            f"uid {read.uid.lower()}" if read.uid else file and f"{file} {read.name or read.recipe.title}"
        )
        seen[origin] += 1
        yield NewRecipe(read.recipe, origin + f" #{seen[origin]}" * bool(origin and seen[origin] > 1), photo)


def photo_of(read: Read, read_photo: Callable[[Path], bytes] = jpeg_of) -> bytes | None:
    """As it is stored. One that Sous exported is kept as it is, since each encoding loses a little."""
    if not (document := read.photo()):
        return None
    if document.head(len(_own_start())) == _own_start():
        with suppress(BadInput):
            if max(open_photo(data := document.read(MB)).size) <= _STORED_SIDE:
                return data
    if isinstance(document, OnDisk):
        return read_photo(document.path)
    return to_jpeg(open_photo(document.read(MAX_PACKED_PHOTO)))


@cache
def _own_start() -> bytes:
    """How every stored JPEG begins: no metadata, then our tables, up to the picture's size."""
    jpeg = to_jpeg(Image.new("RGB", (1, 1)))
    return jpeg[: jpeg.index(b"\xff\xc0") + 2]
