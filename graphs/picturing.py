"""Draw a picture for each step of the open recipe."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from graphs.attachments import Attached
from graphs.events import Pictured
from graphs.kitchen import Kitchen
from graphs.turn import Turn
from tools.base.errors import Unclear
from tools.base.job import report
from tools.cookbook.album import StepPicture
from tools.illustrate.requests import is_own_photo, steps_in, wanted_in
from tools.models.photos import open_photo, to_jpeg
from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from tools.illustrate.pictures import Pictures

__all__ = ["draw_steps", "images", "is_own_photo"]


def images(turn: Turn, request: str) -> None:
    """Draw a picture for each step of the open recipe, or keep the cook's own photo of a step."""
    recipe, album = turn.recipe, turn.kitchen.album
    if photo := turn.photo():
        if len(steps := steps_in(recipe, request)) != 1:
            raise Unclear('Which step does the photo show? Send it again with, say, "this is step 2".')
        _keep_photos(turn.kitchen, recipe, {steps[0]: photo})
        turn.say(f'Kept your photo as step {steps[0]}. Say "show me the steps" to have the others drawn.')
    else:
        wanted = wanted_in(recipe, request)
        photos = {each.step: open_photo(each.jpeg) for each in album.of(recipe, generated=False) if each.jpeg}
        pictures = _drawn(turn.kitchen, recipe, None, photos, **vars(wanted))
        turn.say(pictures.summary, *pictures.warnings)
        if any(each.generated for each in pictures):
            turn.say("Drawings are generated, so don't judge doneness by them.")
        turn.say(f"The files are in {pictures.sheet.parent}")
        steps = tuple(each.step for each in pictures)
    report(Pictured(recipe, tuple(each for each in album.of(recipe) if each.step in steps)))


def draw_steps(
    kitchen: Kitchen,
    recipe: Recipe,
    out: str | Path | None,
    photos: Mapping[int, Attached],
    *,
    chain: bool = False,
    seed: int = 0,
) -> "Pictures":
    opened = {step: open_photo(photo) for step, photo in photos.items()}
    folder = None if out is None else Path(os.path.expanduser(out))  # noqa: PTH111 - never raises
    pictures = _drawn(kitchen, recipe, folder, opened, chain=chain, seed=seed)
    _keep_photos(kitchen, recipe, opened)
    return pictures


def _drawn(
    kitchen: Kitchen, recipe: Recipe, out: Path | None, photos: Mapping[int, Image], **options: Any
) -> "Pictures":
    from tools.illustrate.illustrate import illustrate

    pictures = illustrate(
        recipe, kitchen.drawing, kitchen.database.path.parent / "pictures", out, photos, **options
    )
    kitchen.album.keep(
        recipe, (StepPicture(each.step, to_jpeg(each.image), True) for each in pictures if each.generated)
    )
    return pictures


def _keep_photos(kitchen: Kitchen, recipe: Recipe, photos: Mapping[int, Image]) -> None:
    """One that takes the place of a video's frame keeps its time."""
    seconds = {each.step: each.seconds for each in kitchen.album.of(recipe, generated=False)}
    kitchen.album.keep(
        recipe,
        (StepPicture(step, to_jpeg(photo), False, seconds.get(step)) for step, photo in photos.items()),
    )
