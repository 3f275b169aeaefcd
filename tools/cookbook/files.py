"""Reading recipes from files: Markdown and JSON Lines, with or without photos."""

import gzip
import json
import os
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tools.base.errors import BadInput
from tools.cookbook.store import NewRecipe
from tools.models.photos import PHOTO_SUFFIXES, jpeg_of
from tools.recipe.details import key_name, read_details
from tools.recipe.markdown import complete
from tools.recipe.reading import read_text, reading
from tools.recipe.recipe import Recipe
from tools.recipe.text_lines import without_marker

MAX_JSON_LINE = 1_000_000

_FORMATS = "Markdown (.md, .txt) or JSON Lines (.jsonl)"
_KEYS = {
    "title": ("title", "name"),
    "ingredients": ("ingredients", "ingredient"),
    "steps": ("steps", "instructions", "directions", "method"),
    "photo": ("photo", "image"),
}
_PICTURE = re.compile(r"!\[[^\]\n]*\]\(<?([^)>\"\n]+?)>?(?: \"[^\"\n]*\")?\)")


@dataclass(frozen=True)
class Problem:
    place: str
    reason: str
    skipped: bool = True
    """False where only the photo was left out."""

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True)
class _Read:
    """A recipe whose photo is still only a link."""

    recipe: Recipe
    name: str
    place: str
    link: str | None


Found = Iterator[NewRecipe | Problem]
_Reader = Callable[[Path], Iterator[_Read | Problem]]


def read_recipes(source: str | Path, read_photo: Callable[[Path], bytes] = jpeg_of) -> Found:
    """A file, or every recipe file under a folder. One bad recipe does not stop the rest."""
    source = Path(source).expanduser()
    if source.is_dir():
        paths = [path for path in sorted(source.rglob("*")) if _reader(path) and path.is_file()]
        paths = [
            path for path in paths if not any(part.startswith(".") for part in path.relative_to(source).parts)
        ]
        if not paths:
            raise BadInput(f"{source} holds no {_FORMATS} files.")
    elif not source.exists():
        raise BadInput(f"{source} does not exist.")
    elif not _reader(source):
        raise BadInput(f"Sous does not read {source.suffix or 'such'} files: use {_FORMATS}.")
    else:
        paths = [source]
    for path in paths:
        try:
            yield from _with_photos(path, read_photo)
        except BadInput as error:
            yield Problem(str(path), str(error))


def _with_photos(path: Path, read_photo: Callable[[Path], bytes]) -> Found:
    resolved = path.resolve()
    for read in (_reader(path) or _read_markdown)(path):
        if isinstance(read, Problem):
            yield read
            continue
        photo = None
        try:
            photo = read_photo(_photo_file(path, read.link)) if read.link else None
        except BadInput as error:
            yield Problem(read.place, str(error), skipped=False)
        yield NewRecipe(read.recipe, f"{resolved} {read.name}", photo)


def _reader(path: Path) -> _Reader | None:
    name = path.name.lower()
    if name.removesuffix(".gz").endswith((".jsonl", ".ndjson")):
        return _read_json_lines
    return _read_markdown if name.endswith((".md", ".markdown", ".txt")) else None


def _read_markdown(path: Path) -> Iterator[_Read]:
    text = read_text(path)
    recipe = Recipe.from_text(text, title=re.sub("[-_]", " ", path.stem).capitalize())
    linked = [unquote(link) for link in _PICTURE.findall(text) if "://" not in link]
    beside = (
        path.with_suffix(suffix).name
        for suffix in sorted(PHOTO_SUFFIXES)
        if path.with_suffix(suffix).exists()
    )
    yield _Read(recipe, recipe.title, str(path), next(iter(linked or beside), None))


def _read_json_lines(path: Path) -> Iterator[_Read | Problem]:
    seen: Counter[str] = Counter()
    has_rows = False
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with reading(path, EOFError, zlib.error), opener(path, "rt", encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_JSON_LINE), ""), 1):
            if len(line) == MAX_JSON_LINE:
                raise BadInput(
                    f"Line {number} is longer than {MAX_JSON_LINE:,} characters; the rest was not read."
                )
            if not line.strip():
                continue
            place, has_rows = f"{path}, line {number}", True
            try:
                row = _row(line)
                recipe = complete(_recipe(row))
            except BadInput as error:
                yield Problem(place, str(error))
                continue
            name = str(row.get("id") or recipe.title)
            seen[name] += 1
            yield _Read(recipe, f"{name} {seen[name]}", place, _photo_link(row))
    if not has_rows:
        raise BadInput("The file is empty.")


def _row(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BadInput("Not valid JSON; each line must hold one whole recipe.") from error
    if not isinstance(row, dict):
        raise BadInput("Not a JSON object; each line must hold one whole recipe.")
    return {key_name(key): value for key, value in row.items()}


def _field(row: dict[str, Any], name: str) -> Any:
    return next((row[key] for key in _KEYS[name] if row.get(key)), None)


def _lines(row: dict[str, Any], name: str) -> list[str]:
    value = _field(row, name) or []
    lines: list[str] = []
    for item in value if isinstance(value, list) else [value]:
        # schema.org groups steps in sections, and like Recipe1M wraps each line as {"text": ...}.
        group = item.get("itemListElement") if isinstance(item, dict) else None
        texts = [_text(each, name) for each in (group if isinstance(group, list) else [item]) if each]
        if group and texts and item.get("name"):
            texts[0] = f"{item['name']}: {texts[0]}"
        lines += texts
    return [line for text in lines for line in text.splitlines()] if isinstance(value, str) else lines


def _text(item: Any, name: str) -> str:
    text = item.get("text") if isinstance(item, dict) else item
    if not isinstance(text, str):
        raise BadInput(f"The {name} must be a list of lines of text.")
    return text


def _recipe(row: dict[str, Any]) -> Recipe:
    if not isinstance(title := _field(row, "title") or "", str):
        raise BadInput("The title must be text.")
    ingredients, steps = (map(without_marker, _lines(row, name)) for name in ("ingredients", "steps"))
    return Recipe.from_lines(title, ingredients, steps, **read_details(row))


def _photo_link(row: dict[str, Any]) -> str | None:
    photo = _field(row, "photo")
    photo = photo[0] if isinstance(photo, list) else photo
    photo = photo.get("url") if isinstance(photo, dict) else photo
    return photo.strip() if isinstance(photo, str) else None


def _photo_file(path: Path, link: str) -> Path:
    if "://" in link:
        raise BadInput("Its photo is on the web, and Sous fetches nothing.")
    # A site's own "/pix/pie.jpg" lies beside the page.
    near = path.parent / link.replace("\\", "/").lstrip("/")
    return near if os.path.exists(near) else path.parent / link  # noqa: PTH110 - never raises
