"""What readers give and writers take."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tools.base.errors import BadInput
from tools.cookbook.formats.documents import Document
from tools.recipe.markdown import has_content
from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from tools.cookbook.album import StepPicture

_PHOTO_SUFFIXES = (
    "jpg",
    "jpeg",
    "png",
    "webp",
    "heic",
    "heif",
    "avif",
    "gif",
    "jfif",
    "bmp",
    "tif",
    "tiff",
    "JPG",
)


@dataclass(frozen=True)
class Problem:
    place: str
    reason: str
    skipped: bool = True
    """False where only the photo was left out."""

    def __str__(self) -> str:
        reason = self.reason.removeprefix(f"{self.place}: ")
        is_named = reason.startswith(f"{self.place} ")
        return f"{self.place}: {'It' + reason.removeprefix(self.place) if is_named else reason}"


@dataclass(frozen=True)
class Read:
    """A recipe whose photo is still only a link."""

    recipe: Recipe
    document: Document
    link: str | None = None
    beside: Sequence[str] = ()
    """Where the format keeps the photo, whatever the link says, as paths without a suffix."""
    anywhere: bool = False
    """The link may lead to any file, as in the formats that people type themselves."""
    name: str = ""
    """Tells it from the others in its file; the title by default."""
    uid: str = ""
    """Its app's name for it, the same in every export."""
    place: str = ""

    def __post_init__(self) -> None:
        has_content(self.recipe)

    def photo(self) -> Document | None:
        link, near = self.link, self.document.near
        if link and not link.startswith("data:") and (named := near(link, anywhere=self.anywhere)):
            return named
        names = (f"{stem}.{suffix}" for stem in self.beside for suffix in _PHOTO_SUFFIXES)
        kept = next(filter(None, (near(name, anywhere=self.anywhere) for name in names)), None)
        return kept or (self.document.linked(link) if link else None)


Reads = Iterator[Read | Problem]


def or_problem(place: str, read: Callable[[], Read]) -> Read | Problem:
    """One bad recipe does not stop the rest."""
    try:
        return read()
    except BadInput as error:
        return Problem(place, str(error))
    except RecursionError:
        return Problem(place, "It is nested too deeply.")


@dataclass(frozen=True)
class Dish:
    """A recipe with all that is written beside it."""

    recipe: Recipe
    photo: bytes | None = field(default=None, repr=False)
    pictures: "Sequence[StepPicture]" = ()
