"""Recipe1M's layout: layer1.json has the recipes, layer2.json their photos' names, and nested folders the photos."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from tools.base.errors import BadInput
from tools.cookbook.files import MAX_JSON_LINE, Found, Problem
from tools.cookbook.store import NewRecipe
from tools.models.photos import open_photo, to_jpeg
from tools.recipe.markdown import complete
from tools.recipe.reading import reading
from tools.recipe.recipe import Recipe

Partition = Literal["train", "val", "test"]
Entry = TypeVar("Entry", bound=BaseModel)

_LAYERS = ("layer1.json", "layer2.json")
_SPACE = re.compile(r"[ \t\r\n]*")


class _Line(BaseModel):
    text: str


class _Written(BaseModel):
    id: str
    title: str
    ingredients: list[_Line]
    instructions: list[_Line]
    partition: Partition


class _Image(BaseModel):
    id: Annotated[str, Field(pattern=r"^\w{4,}\.\w+$")]


class _Pictured(BaseModel):
    id: str
    images: list[_Image]


def is_recipe1m(source: Path) -> bool:
    return source.name in _LAYERS or any(os.path.exists(source / name) for name in _LAYERS)  # noqa: PTH110 - never raises


def read_recipe1m(source: Path, partition: Partition) -> Found:
    """The partition's recipes that have a photo, each with the first of them that is on the disk."""
    folder = source.parent if source.name in _LAYERS else source
    names: dict[str, list[str]] = {}
    for _, pictured in _entries(folder / "layer2.json", _Pictured):
        if isinstance(pictured, Problem):
            yield pictured
        else:
            names.setdefault(pictured.id, []).extend(image.id for image in pictured.images)
    for place, written in _entries(folder / "layer1.json", _Written):
        if isinstance(written, Problem):
            yield written
        elif written.partition == partition and names.get(written.id):
            try:
                lines = ([line.text for line in part] for part in (written.ingredients, written.instructions))
                recipe = complete(Recipe.from_lines(written.title, *lines))
                photo = to_jpeg(open_photo(_photo_path(folder, partition, names[written.id])))
                yield NewRecipe(recipe, f"{folder.resolve()} {written.id}", photo)
            except BadInput as error:
                yield Problem(place, str(error))


def _photo_path(folder: Path, partition: Partition, names: list[str]) -> Path:
    """3e233001e2.jpg lies in train/3/e/2/3. Recipe1M+ has no folder for the partition."""
    roots = (folder / partition, folder / "images" / partition, folder / "images", folder)
    paths = [root.joinpath(*name[:4], name) for name in names for root in roots]
    return next(filter(os.path.isfile, paths), paths[0])


def _entries(path: Path, kind: type[Entry]) -> Iterator[tuple[str, Entry | Problem]]:
    for number, item in enumerate(array_items(path), 1):
        place = f"{path}, entry {number}"
        try:
            yield place, kind.model_validate(item)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            yield place, Problem(place, f"{field}: {first['msg']}." if field else "Not a JSON object.")


def array_items(path: Path, longest: int = MAX_JSON_LINE) -> Iterator[object]:
    """The items of a JSON array, never holding more than twice `longest` characters: layer1.json has over 1 GB."""
    decoder, text, at = json.JSONDecoder(), "", 0
    with reading(path), path.open(encoding="utf-8-sig") as file:

        def next_character() -> str:
            """Moves past white space, with a whole item's worth of text ahead."""
            nonlocal text, at
            while True:
                if len(text) - at < longest and (more := file.read(longest)):
                    text, at = text[at:] + more, 0
                if not (space := _SPACE.match(text, at)) or space.end() == at:
                    return text[at : at + 1]
                at = space.end()

        if next_character() != "[":
            raise BadInput(f"{path} must hold one JSON array, as Recipe1M's does.")
        at, count = at + 1, 0
        with suppress(json.JSONDecodeError, RecursionError):
            while (character := next_character()) != "]":
                if count and character != ",":
                    break
                at += bool(count)
                next_character()
                item, at = decoder.raw_decode(text, at)
                count += 1
                yield item
            else:
                at += 1
                if not next_character():
                    return
        raise BadInput(
            f"{path} is cut short or not valid JSON after entry {count:,}; "
            f"an entry can have at most {longest:,} characters."
        )
