"""Searching and keeping the cookbook."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened, photo_first, read_recipe
from assistant.commands.completion import recipe_titles

if TYPE_CHECKING:
    from tools.cookbook.keeper import Entry

app = typer.Typer()
keeping = typer.Typer(no_args_is_help=True, help="List, show, edit, delete and restore recipes.")
app.add_typer(keeping, name="cookbook")

Which = Annotated[
    list[str],
    Argument(metavar="ID|TITLE...", help="An id from `list`, or a title.", autocompletion=recipe_titles),
]


def _data(entry: "Entry") -> dict[str, Any]:
    return output.recipe_data(entry.recipe) | {"id": entry.id, "own": entry.own, "state": entry.state}


@app.command()
def search(
    context: Context,
    request: Annotated[list[str], Argument(metavar="PHOTO|WORDS...")],
    limit: Annotated[int, Option(help="How many recipes to list.")] = 5,
    as_json: Json = False,
) -> None:
    """Search the cookbook by a photo, a dish, conditions, or the foods that you have."""
    with opened(context) as sous:
        results = sous.cookbook.search(*photo_first(request), limit=limit)
    data = [
        _data(each.entry)
        | {
            "search_minutes": each.minutes,
            "missing": each.missing,
            "read_labels": results.labels_to_read(each),
        }
        for each in results.found
    ]
    output.aside(results.heading)
    if data or as_json:
        output.result("\n".join(map(results.line, results.found)), data, as_json=as_json)
    output.aside(*results.notes)


@keeping.command("list")
def list_(
    context: Context,
    words: Annotated[list[str] | None, Argument(help="Only recipes that have these words.")] = None,
    own: Annotated[
        bool | None, Option("--own/--starter", help="Only your own, or only the starter cookbook's.")
    ] = None,
    deleted: Annotated[bool, Option("--deleted", help="What can be restored.")] = False,
    limit: Annotated[int, Option(min=1, help="How many recipes to list.")] = 50,
    offset: Annotated[int, Option(min=0, help="How many to skip.")] = 0,
    as_json: Json = False,
) -> None:
    """List your own recipes, the newest first, then the starter cookbook's."""
    entries: Sequence[Entry]
    with opened(context) as sous:
        if deleted:
            entries = [
                each for each in sous.cookbook.deleted(" ".join(words or ())) if own in (None, each.own)
            ]
            entries, total = entries[offset : offset + limit], len(entries)
        else:
            page = sous.cookbook.page(" ".join(words or ()), offset=offset, limit=limit, own=own)
            entries, total = page.entries, page.total
    width = max((len(each.id) for each in entries), default=0)
    lines = (
        f"{each.id:>{width}}  {each.title}{' (earlier version)' * (each.state == 'replaced')}"
        for each in entries
    )
    if entries or as_json:
        output.result("\n".join(lines), list(map(_data, entries)), as_json=as_json)
    if (end := offset + len(entries)) < total:
        output.aside(f"{offset + 1:,} to {end:,} of {total:,}. For more: --offset {end}")
    elif not entries:
        output.aside(f"There are only {total:,}." if total else "There are none.")


@keeping.command()
def show(context: Context, which: Which, as_json: Json = False) -> None:
    """Print a recipe."""
    with opened(context) as sous:
        entry = sous.cookbook.get(" ".join(which))
        output.result(entry.recipe, _data(entry), as_json=as_json)
        output.warn(sous.warnings(entry.recipe))


@keeping.command()
def edit(
    context: Context,
    which: Which,
    file: Annotated[
        Path | None,
        Option("--from", help="The new text, in place of an editor; - for standard input.", allow_dash=True),
    ] = None,
    as_json: Json = False,
) -> None:
    """Edit a recipe in $EDITOR. A starter recipe's edit becomes your own."""
    from tools.recipe.checks import check

    with opened(context) as sous:
        old = sous.cookbook.get(" ".join(which))
        new = sous.cookbook.replace(old, read_recipe(file)) if file else sous.cookbook.edit(old)
        saved = f"Saved {new}. For the earlier version: sous cookbook restore {old.id}"
        output.result("Nothing was changed." if new == old else saved, _data(new), as_json=as_json)
        known = set(map(str, check(old.recipe)))
        faults = (fault for fault in map(str, check(new.recipe)) if fault not in known)
        output.warn([*faults, *sous.warnings(new.recipe)])


@keeping.command()
def delete(context: Context, which: Which, as_json: Json = False) -> None:
    """Take a recipe out of the cookbook. It can be restored."""
    with opened(context) as sous:
        entry = sous.cookbook.delete(" ".join(which))
    output.result(
        f"Deleted {entry}. To bring it back: sous cookbook restore {entry.id}", _data(entry), as_json=as_json
    )


@keeping.command()
def restore(
    context: Context,
    which: Annotated[
        list[str] | None, Argument(metavar="[ID|TITLE...]", help="The latest by default.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Bring back a deleted recipe, or the version before an edit."""
    with opened(context) as sous:
        entry = sous.cookbook.restore(" ".join(which or ()))
    output.result(f"Restored {entry}.", _data(entry), as_json=as_json)
