"""From a recipe to a folder of pictures."""

import itertools
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from PIL.Image import Image

from tools.base.disk import is_read_only, using
from tools.base.errors import BadInput, ModelError
from tools.base.text import folded, one_line
from tools.illustrate.illustrator import Commission, illustrator_for
from tools.illustrate.options import Drawing
from tools.illustrate.pictures import SHEET, Folder, Picture, Pictures, steps_in_words
from tools.illustrate.procedures import MOST_STEPS
from tools.illustrate.prompting import scene_prompts, step_texts
from tools.illustrate.sheet import Tile, contact_sheet
from tools.illustrate.shelf import Shelf
from tools.recipe.recipe import Recipe

_LONGEST_NAME = 60


def illustrate(
    recipe: Recipe,
    drawing: Drawing,
    gallery: Path,
    out: Path | None,
    photos: Mapping[int, Image],
    *,
    steps: Collection[int] = (),
    seed: int = 0,
    chain: bool = False,
    again: bool = False,
) -> Pictures:
    """A step with a photo is not drawn. `gallery` keeps all drawings, and has the recipe's folder if `out` is None."""
    every, title = range(1, len(recipe.steps) + 1), one_line(recipe.title)
    if not 1 <= len(every) <= MOST_STEPS:
        raise BadInput(f"Sous draws recipes of 1 to {MOST_STEPS} steps; this has {len(every):,}.")
    if (stray := next((step for step in (*photos, *steps) if step not in every), None)) is not None:
        raise BadInput(f"There is no step {stray!r}; the steps are numbered from 1 to {len(every)}.")
    wanted, illustrator, texts = sorted(set(steps or every)), illustrator_for(drawing), step_texts(recipe)
    folder = _checked(Folder(out, title), every) if out else _in_gallery(gallery, title, every)
    # A trained model is prompted as it was in training.
    prompts = texts if illustrator.memory else scene_prompts(recipe)
    to_draw = [step for step in wanted if step not in photos]
    drawn = illustrator.draw(
        Commission(prompts, to_draw, photos, seed, chain, again), Shelf(gallery / ".drawn")
    )
    if (blank := [step for step in to_draw if step not in drawn.images]) == wanted:
        raise ModelError(
            f"{illustrator.model} gave only blank pictures; try another seed, or another image_model."
        )

    images = drawn.others | drawn.images | dict(photos)
    pictures = [
        Picture(
            step,
            folder.of_step(step),
            images[step],
            None if step in photos else prompts[step - 1],
            step in drawn.new,
        )
        for step in sorted(images)
    ]
    replaced = _write(folder, pictures, texts)
    warning = "No picture of {}: the model, or its safety checker, gave a blank each time. Try another seed."
    warnings = (warning.format(steps_in_words(blank)),) if blank else ()
    asked_for = tuple(each for each in pictures if each.step in wanted)
    return Pictures(asked_for, folder.path / SHEET, illustrator.model, warnings, replaced)


def _write(folder: Folder, pictures: Sequence[Picture], texts: Sequence[str]) -> tuple[Path, ...]:
    tiles = [
        Tile(
            each.image,
            f"Step {each.step} ({'generated' if each.generated else 'photo'})",
            texts[each.step - 1],
        )
        for each in pictures
    ]
    files = {each.path: (each.image, tile.label) for each, tile in zip(pictures, tiles, strict=True)}
    folder.check([each.step for each in pictures])  # Drawing can take minutes.
    return folder.write(files | {folder.path / SHEET: (contact_sheet(folder.title, tiles), "Contact sheet")})


def _checked(folder: Folder, steps: Collection[int]) -> Folder:
    with using(folder.path):
        nearest = next(place for place in (folder.path, *folder.path.parents) if place.exists())
        if not nearest.is_dir():
            raise BadInput(f"{nearest} is a file; name a folder for the pictures.")
    if is_read_only(nearest):
        raise BadInput(f"{nearest} cannot be written to; name another folder for the pictures.")
    folder.check(steps)
    return folder


def _in_gallery(gallery: Path, title: str, steps: Collection[int]) -> Folder:
    name = "-".join(re.findall(r"[^\W_]+", folded(title)))[:_LONGEST_NAME] or "recipe"
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(folder for each in names if not (folder := Folder(gallery / each, title)).in_the_way(steps))
