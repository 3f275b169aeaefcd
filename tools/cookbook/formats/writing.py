"""Writing recipes to files. All is written aside first, so a refusal or a failure changes nothing."""

import os
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.base.text import folded, joined
from tools.cookbook.formats import cooklang_writer, json_ld, markdown, paprika, printable
from tools.cookbook.formats.documents import MAX_BYTES, MB
from tools.cookbook.formats.found import Dish

SUFFIXES: dict[str, list[str]] = load_toml(__file__, "formats.toml")["written"]
TEXT_WRITERS: dict[str, Callable[[Dish], str]] = {
    "markdown": markdown.write,
    "json-ld": json_ld.write,
    "cooklang": cooklang_writer.write,
    "html": printable.write,
}

_FORMAT_NAMED = {name: each for each, suffixes in SUFFIXES.items() for name in (each, *suffixes)}
_ALL_IN_ONE: dict[str, Callable[[Iterable[Dish]], Iterator[str]]] = {
    "json-ld": json_ld.write_all,
    "html": printable.write_all,
}
_PHOTO_BESIDE = ("markdown", "cooklang")
_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


class AlreadyThere(BadInput):
    """A file would be overwritten."""


def format_named(name: str) -> str:
    if found := _FORMAT_NAMED.get(name.lower().lstrip(".")):
        return found
    advice = " For a PDF, print the HTML page from a browser." * (name.lower().lstrip(".") == "pdf")
    raise BadInput(f"Sous does not write {name}; use {joined(SUFFIXES, 'or')}.{advice}")


def file_stem(title: str) -> str:
    """One that every system allows, and that leads nowhere."""
    stem = "-".join(re.findall(r"\w+", folded(title).replace("'", "").replace("’", "")))[:50].strip("-")
    return f"{stem}-recipe".lstrip("-") if not stem or _DEVICES.fullmatch(stem) else stem


def write_recipes(
    dishes: Dish | Iterable[Dish], path: Path, format: str | None = None, *, overwrite: bool = False
) -> list[Path]:
    """To the file, or into the folder or the zip, that `path` names. Gives the files that it wrote."""
    suffix = "" if os.path.isdir(path) else path.suffix.lower()[1:]  # noqa: PTH112 - never raises
    chosen = format_named(format or (suffix not in ("", "zip") and suffix) or "markdown")
    if _FORMAT_NAMED.get(suffix, chosen) != chosen:
        raise BadInput(f"{path.name} is no name for a {chosen} file; end it in .{SUFFIXES[chosen][0]}.")
    if suffix and not isinstance(dishes, Dish) and suffix != "zip" and chosen in _PHOTO_BESIDE:
        raise BadInput(f"A {chosen} file holds one recipe; for the whole cookbook, name a folder or a .zip.")
    many = [dishes] if isinstance(dishes, Dish) else dishes
    if chosen == "paprika" and not suffix:
        path /= f"{file_stem(dishes.recipe.title) if isinstance(dishes, Dish) else 'cookbook'}.paprikarecipes"
    folder = path.parent if suffix or chosen == "paprika" else path
    with _staging(folder) as stage:
        if chosen == "paprika" or suffix == "zip":
            with zipfile.ZipFile(stage / path.name, "x", zipfile.ZIP_DEFLATED) as archive:
                for name, data in _files(many, chosen):
                    archive.writestr(name, data)
        elif not suffix:
            for name, data in _files(many, chosen):
                (stage / name).write_bytes(data)
        elif isinstance(dishes, Dish):
            for name, data in _files_of(dishes, chosen, path.stem, path.suffix):
                (stage / name).write_bytes(data)
        else:
            _write_as_one(_ALL_IN_ONE[chosen](dishes), stage / path.name)
        return _move_in(stage, folder, overwrite=overwrite)


def _files(dishes: Iterable[Dish], format: str) -> Iterator[tuple[str, bytes]]:
    copies: dict[str, int] = {}
    for dish in dishes:
        stem = file_stem(dish.recipe.title)
        copies[stem] = copies.get(stem, 0) + 1
        # No stem has two hyphens together, so this one is free.
        stem += f"--{copies[stem]}" * (copies[stem] > 1)
        yield from _files_of(dish, format, stem, f".{SUFFIXES[format][0]}")


def _files_of(dish: Dish, format: str, stem: str, suffix: str) -> Iterator[tuple[str, bytes]]:
    if format == "paprika":
        yield f"{stem}.paprikarecipe", paprika.write(dish)
    else:
        yield stem + suffix, TEXT_WRITERS[format](dish).encode()
    if dish.photo and format in _PHOTO_BESIDE:
        yield f"{stem}.jpg", dish.photo


def _write_as_one(parts: Iterable[str], path: Path) -> None:
    with path.open("xb") as file:
        for part in parts:
            file.write(part.encode())
            if file.tell() > MAX_BYTES:
                raise BadInput(
                    f"One file would be over {MAX_BYTES // MB} MB; name a folder or a .zip instead."
                )


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        with tempfile.TemporaryDirectory(prefix=".sous-", dir=nearest) as stage:
            yield Path(stage)
    except OSError as error:
        raise BadInput(f"Cannot write to {folder}: {(error.strerror or str(error)).lower()}.") from error


def _move_in(stage: Path, folder: Path, *, overwrite: bool) -> list[Path]:
    files = sorted(stage.iterdir(), key=lambda file: (file.stem, file.suffix == ".jpg"))
    files = [file for file in files if not _is_same_photo(file, folder / file.name)]
    taken = [folder / file.name for file in files if os.path.lexists(folder / file.name)]
    if taken and not overwrite:
        others = f" and {len(taken) - 1:,} more" * (len(taken) > 1)
        raise AlreadyThere(f"{taken[0]}{others} would be overwritten, so nothing was written.")
    folder.mkdir(parents=True, exist_ok=True)
    return [file.replace(folder / file.name) for file in files]


def _is_same_photo(new: Path, old: Path) -> bool:
    """The cook's original stays: the stored photo is only a small copy of it."""
    if new.suffix != ".jpg" or not old.is_file():
        return False
    from tools.models.photos import jpeg_of

    try:
        return new.read_bytes() == old.read_bytes() or new.read_bytes() == jpeg_of(old)
    except BadInput:
        return False
