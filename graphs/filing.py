"""Recipes in and out: exporting from a kitchen, and the chat's `import` and `save`."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from graphs.follow_ups import is_just
from graphs.keeping import WORDS
from graphs.kitchen import Kitchen
from graphs.routing.intents import Intent, Request
from graphs.turn import Turn
from tools.base.errors import BadInput, Unclear
from tools.base.job import Progress, report
from tools.base.text import joined
from tools.cookbook.formats.documents import InMemory
from tools.cookbook.formats.found import Dish
from tools.cookbook.formats.sources import Held, held, read_only, recipes_of
from tools.cookbook.formats.writing import SUFFIXES, AlreadyThere, file_stem, write_recipes
from tools.cookbook.sameness import is_revision
from tools.recipe.markdown import complete
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_BATCH = 200
_FILES = {name: each.replace("{puts}", WORDS["files"]["puts"]) for name, each in WORDS["files"].items()}
_FORMAT_WORDS = {
    "paprika": r"paprika (?:app|file|format|export)|(?:as|to|for|into) paprika",
    "cooklang": "cooklang",
    "json-ld": r"json|json-?ld|schema\.org|mealie|nextcloud",
    "markdown": r"markdown|md|plain text|text file",
    "html": r"html|web ?page|print\w*|pdf|paper",
}
_WANTS_A_FILE = (
    r"\b(?:export|download|(?:a|to) file|to disk|document|overwrite|back(?:up| up (?:all|my|the)))\b"
)
_WANTS_ALL = (
    r"\b(?:export|back ?up|print|save|write|download|dump)(?: out| of)? "
    r"(?:all|every(?:thing| recipe)|(?:my|the|our)(?: whole| entire)? (?:cookbook|recipes|collection))\b"
)
_IN_THE_WAY = re.compile(r"export (?P<what>this|everything)(?: as (?P<format>\S+))? to (?P<path>.+)")
_TOWARDS = rf"\b(?:to|as|into|overwrite|{_FILES['puts_in']})\s+(?:{_FILES['a_file_called']})?[\"']?"


def dish_of(kitchen: Kitchen, recipe: Recipe, photo: bytes | None = None) -> Dish:
    """With its pictures. A recipe that was scaled or changed has the photo of the stored one."""
    store = kitchen.cookbook.stores[0]
    namesakes = store.rows(store.keywords.with_all(stems(recipe.title), "names")[-_BATCH:])
    akin = (row for row in namesakes if row.recipe.title == recipe.title and is_revision(recipe, row.recipe))
    row = store.same_as(recipe) or next((row for row in akin if row.photo), None)
    stored = store.photo(row.photo) if row and row.photo else None
    return Dish(recipe, photo or stored, kitchen.album.of(recipe))


def _own_dishes(kitchen: Kitchen) -> Iterator[Dish]:
    store, after, done = kitchen.cookbook.stores[0], 0, 0
    if not (total := len(store)):
        raise BadInput("Your cookbook has no recipes of your own yet; import or save some first.")
    while rows := store.rows_after(after, _BATCH):
        report(Progress("Writing recipes", done, total))
        for row in rows:
            yield Dish(
                row.recipe, store.photo(row.photo) if row.photo else None, kitchen.album.of(row.recipe)
            )
        after, done = rows[-1].id, done + len(rows)


def export(
    kitchen: Kitchen, recipe: Recipe | None, path: Path, format: str | None = None, *, overwrite: bool = False
) -> list[Path]:
    """For None, all of the user's own recipes. Gives the files that it wrote."""
    dishes = dish_of(kitchen, recipe) if recipe else _own_dishes(kitchen)
    return write_recipes(dishes, path, format, overwrite=overwrite)


def pasted_recipe(message: str) -> Recipe | None:
    """The whole recipe that a message is, in any format that is text."""
    if message.count("\n") >= 3 or message.startswith("{") or re.search(r"@[^@{}\n]{1,80}\{\d", message):
        with suppress(BadInput):
            return complete(read_only(Held.of(InMemory("Pasted recipe", "It", message.encode()))).recipe)
    return None


def _named(turn: Turn) -> list[str]:
    return [str(each.source) for each in turn.attachments if each.kind in ("file", "url")]


def _is_destination(turn: Turn, source: str) -> bool:
    return bool(re.search(_TOWARDS + re.escape(source).replace(r"\ ", r"\\? "), turn.message, re.I))


def _is_an_export(turn: Turn, request: str, named: list[str]) -> bool:
    """ "Stick it in new.md" reads nothing, and nor does "I'd like that in new.md" if there is no such file."""
    if any("://" in each for each in named) or re.search(_FILES["reads"], request, re.I):
        return False
    if re.search(_FILES["writes"], request, re.I) and all(_is_destination(turn, each) for each in named):
        return True
    is_new = not any(os.path.exists(os.path.expanduser(each)) for each in named)  # noqa: PTH110, PTH111
    return is_new and bool(re.search(_FILES["wants_it_in"], request, re.I))


def import_(turn: Turn, request: str) -> None:
    """Import recipes from the attached file, folder or web page."""
    named = _named(turn)
    if not named:
        raise Unclear(
            "Which page, file or folder? Paste its address or path here, or paste the recipe itself."
        )
    if _is_an_export(turn, request, named):
        save(turn, request)
        return
    for name in [each for each in named if not _is_destination(turn, each)] or named:
        source = held(name)
        result = turn.kitchen.cookbook.add(source)
        turn.say(str(result))
        if result.added + result.unchanged == 1:
            turn.open(only := next(recipes_of(source)))
            turn.introduce(only)


def save(turn: Turn, request: str) -> None:
    """Save the open recipe to the user's cookbook, or export it or the whole cookbook to a file."""
    words = re.sub(r"(?<!\S)(?:~|\.{0,2})/\S+", "", request)
    format = next(
        (name for name, said in _FORMAT_WORDS.items() if re.search(rf"\b(?:{said})\b", words, re.I)), None
    )
    wants_all = bool(re.search(_WANTS_ALL, words, re.I))
    wants_a_file = bool(format or wants_all or re.search(_WANTS_A_FILE, words, re.I))
    if (path := _destination(turn, request, wants_a_file=wants_a_file)) or wants_a_file:
        overwrite = _says_to_overwrite(turn.message)
        _export(turn, None if wants_all else turn.recipe, path, format, overwrite=overwrite)
        return
    if re.search(_FILES["asks_if_saved"], request, re.I):
        is_there = turn.kitchen.cookbook.stores[0].same_as(turn.recipe)
        turn.say(
            "It is already in your cookbook." if is_there else 'Not as it now stands; say "save" to keep it.'
        )
        return
    if name := re.search(_FILES["a_title"], request):
        turn.open(replace(turn.recipe, title=name[1]), turn.version.asked if turn.version else ())
    result, title = turn.kitchen.cookbook.add(turn.recipe), turn.recipe.title
    if result.replaced:
        turn.say(
            f'Saved "{title}" to your cookbook, in place of your earlier version. '
            f'To have that back, say "restore {title}".'
        )
    else:
        turn.say(f'Saved "{title}" to your cookbook.' if result.added else "It is already in your cookbook.")


def follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """The answer to "Shall I overwrite it?". None leaves the words to the router."""
    asked = (_IN_THE_WAY.fullmatch(text) for intent, text in turn.before.waiting if intent == Intent.SAVE)
    if not (
        (found := next(asked, None)) and is_just("yes", re.sub(_FILES["overwrite"], "yes", words, flags=re.I))
    ):
        return None
    recipe = None if found["what"] == "everything" else turn.recipe
    _export(turn, recipe, Path(found["path"]), found["format"], overwrite=True)
    return ()


def _destination(turn: Turn, request: str, *, wants_a_file: bool) -> Path | None:
    """Not the file of "import pie.md and save it"."""
    files = {name: Path(os.path.expanduser(name)) for name in _named(turn) if "://" not in name}  # noqa: PTH111
    meant = [path for name, path in files.items() if _is_destination(turn, name) or not os.path.isfile(path)]  # noqa: PTH113
    if new_folder := re.search(rf"{_TOWARDS}((?:~|\.{{0,2}})/[^\s\"']*[^\s\"'.,!?])", request):
        meant.append(Path(os.path.expanduser(new_folder[1])))  # noqa: PTH111
    is_alone = not turn.lines and (wants_a_file or turn.message.startswith("/"))
    return next(iter(meant or (files.values() if is_alone else ())), None)


def _says_to_overwrite(message: str) -> bool:
    is_refused = re.search(r"(?:\bnot|n['’]?t|never|without|\bno) (?:\w+ ){0,2}overwrit", message, re.I)
    return bool(re.search(r"(?<!\S)overwrite(?![^\s,.])", message, re.I)) and not is_refused


def _export(
    turn: Turn, recipe: Recipe | None, path: Path | None, format: str | None, *, overwrite: bool
) -> None:
    if path is None:
        suffix = SUFFIXES[format or "markdown"][0]
        is_folder = not recipe and format in (None, "markdown", "cooklang")
        path = Path(
            "cookbook" if is_folder else f"{file_stem(recipe.title) if recipe else 'cookbook'}.{suffix}"
        )
    elif path.suffix.lower() == ".pdf":
        path, format = path.with_suffix(".html"), "html"
    try:
        written = export(turn.kitchen, recipe, path.absolute(), format, overwrite=overwrite)
    except AlreadyThere as error:
        again = f"export {'this' if recipe else 'everything'}{f' as {format}' * bool(format)} to {path.absolute()}"
        turn.dialogue.waiting = [[Intent.SAVE, again]]
        turn.say(f'{error} Say "overwrite" to replace it, or ask again with another name.')
        return
    turn.say(what_was_written(written))
    if re.search(r"pdf|print|paper", turn.message, re.I) and written[0].suffix == ".html":
        turn.say("Open it in a browser to print it, or to save it as a PDF.")


def what_was_written(files: list[Path]) -> str:
    if len(files) > 2:
        return f"Wrote {len(files):,} files to {files[0].parent}"
    return f"Wrote {joined(map(str, files))}"
