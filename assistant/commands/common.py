"""What the subcommands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from assistant import output

if TYPE_CHECKING:
    from assistant.api import Assistant
    from tools.recipe.recipe import Recipe

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
File = Annotated[
    Path, Argument(metavar="FILE", help="A recipe in Markdown, or - for standard input.", allow_dash=True)
]


@contextmanager
def opened(context: Context, **settings: Any) -> "Iterator[Assistant]":
    from assistant.api import Assistant

    with (
        output.progress_on_stderr() as listener,
        Assistant(on_event=listener, **context.obj, **settings) as sous,
    ):
        yield sous


def read_recipe(file: Path) -> "Recipe":
    from tools.recipe.markdown import MAX_CHARACTERS
    from tools.recipe.reading import read_text, reading
    from tools.recipe.recipe import Recipe

    if file != Path("-"):
        return Recipe.from_text(read_text(file), title=file.stem)
    with (
        reading(Path("standard input")),
        open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False) as stdin,
    ):
        return Recipe.from_text(stdin.read(MAX_CHARACTERS + 1), title="Recipe")


def photo_first(request: list[str]) -> tuple[Path | str, str]:
    """The shell has already said where a path ends, spaces and all."""
    from tools.models.photos import PHOTO_SUFFIXES

    photo = next(
        (each for each in request if Path(each).suffix.lower() in PHOTO_SUFFIXES and "://" not in each), None
    )
    words = " ".join(each for each in request if each is not photo)
    return (Path(photo), words) if photo else (words, "")
