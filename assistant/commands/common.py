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
    Path, Argument(metavar="FILE", help="A recipe's file or URL, or - for standard input.", allow_dash=True)
]


@contextmanager
def opened(context: Context, **settings: Any) -> "Iterator[Assistant]":
    from assistant.api import Assistant

    with (
        output.progress_on_stderr() as listener,
        Assistant(on_event=listener, **context.obj, **settings) as sous,
    ):
        yield sous


def source_named(name: str) -> str:
    """Standard input for "-"."""
    from tools.cookbook.formats.sources import held_stream

    return held_stream(sys.stdin.buffer, "standard input") if name == "-" else name


def read_recipe(file: Path) -> "Recipe":
    from tools.cookbook.formats.sources import read_only

    return read_only(source_named(str(file))).recipe


def photo_first(request: list[str]) -> tuple[Path | str, str]:
    """The shell has already said where a path ends, spaces and all."""
    from tools.models.photos import PHOTO_SUFFIXES

    photo = next(
        (each for each in request if Path(each).suffix.lower() in PHOTO_SUFFIXES and "://" not in each), None
    )
    words = " ".join(each for each in request if each is not photo)
    return (Path(photo), words) if photo else (words, "")
