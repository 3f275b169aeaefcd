"""`sous video`."""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened
from tools.base.errors import BadInput, Declined

if TYPE_CHECKING:
    from tools.cookbook.album import StepPicture

app = typer.Typer()


@app.command()
def video(
    context: Context,
    file: Annotated[
        str, Argument(metavar="FILE", help="A cooking video or a voice note, or - for standard input.")
    ],
    frames: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write each step's frame here, as step-01.jpg and so on.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a recipe from a video. Subtitles beside it (.srt or .vtt) are read in place of its sound."""
    from graphs.wording import NO_LINKS, provenance, step_times
    from tools.video.captions import captions_for

    if "://" in file:
        raise Declined(NO_LINKS)
    if frames:
        _prepare(frames)
    with opened(context) as sous, TemporaryDirectory() as folder:
        recipe = sous.video(_from_stdin(Path(folder, "video")) if file == "-" else file)
        pictures = [each for each in sous.pictures(recipe) if each.seconds is not None]
        warnings = sous.warnings(recipe)
    written = {
        each.step: str(_write(each, frames))
        for each in pictures
        if frames and each.jpeg and not each.generated
    }
    remarks = recipe.origin.remarks if recipe.origin else ()
    notes = (*recipe.notes, *remarks, *warnings, step_times(pictures), provenance(recipe))
    captions = captions_for(recipe)
    moments = [
        {
            "step": each.step,
            "seconds": each.seconds,
            "caption": captions[each.step - 1],
            "frame": written.get(each.step),
        }
        for each in pictures
    ]
    data = output.recipe_data(recipe) | {"moments": moments, "warnings": warnings}
    output.result(replace(recipe, notes=notes), data, as_json=as_json)
    if frames:
        output.aside(f"Frames written to {frames}: {len(written)}.")


def _from_stdin(path: Path) -> Path:
    """A video is read more than once. No more is copied than it takes to know that it is too large."""
    from tools.recipe.reading import reading
    from tools.video.media import MAX_BYTES

    with reading(Path("standard input")), path.open("wb") as file:
        while file.tell() <= MAX_BYTES and (block := sys.stdin.buffer.read(2**20)):
            file.write(block)
    return path


def _prepare(folder: Path) -> None:
    """Before the work, which takes minutes."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {str(error.strerror).lower()}.") from error
    if taken := min(folder.glob("step-*.jpg"), default=None):
        raise BadInput(f"{taken} exists already; choose another folder.")


def _write(picture: "StepPicture", folder: Path) -> Path:
    path = folder / f"step-{picture.step:02}.jpg"
    try:
        with path.open("xb") as file:
            file.write(picture.jpeg)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {str(error.strerror).lower()}.") from error
    return path
