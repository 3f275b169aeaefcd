"""`sous import` and `sous export`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened, source_named
from assistant.commands.completion import conversation_ids
from tools.base.errors import BadInput

if TYPE_CHECKING:
    from assistant.api import Assistant
    from tools.cookbook.formats.found import Dish

app = typer.Typer()


@app.command("import")
def import_(
    context: Context,
    sources: Annotated[
        list[str], Argument(metavar="SOURCE...", help="A URL, a file, a folder, or - for standard input.")
    ],
    index: Annotated[bool, Option(help="With --no-index, leave that to `sous index`.")] = True,
    as_json: Json = False,
) -> None:
    """Add recipes to your cookbook.

    Reads web pages, JSON-LD, Cooklang, RecipeMD, Markdown, text, CSV, JSON Lines, and the exports of Paprika,
    Mealie, Tandoor and Nextcloud Cookbook.
    """
    from tools.cookbook.cookbook import ImportReport
    from tools.cookbook.files import Problem

    total = ImportReport()
    with opened(context) as sous:
        for source in sources:
            try:
                total += sous.cookbook.add(source_named(source), index=index)
            except BadInput as error:
                if len(sources) == 1:
                    raise
                total.problems.append(Problem(source, str(error)))
    output.result(total, asdict(total), as_json=as_json)
    raise typer.Exit(any(problem.skipped for problem in total.problems))


@app.command()
def export(
    context: Context,
    recipe: Annotated[
        str | None,
        Argument(
            help="A file, a URL, or a title in your cookbook. By default, the last conversation's recipe."
        ),
    ] = None,
    path: Annotated[str | None, Argument(help="The same as --out.")] = None,
    out: Annotated[
        str | None,
        Option(
            "--out", "-o", metavar="PATH", help="A file, a folder or a .zip. By default, standard output."
        ),
    ] = None,
    format: Annotated[
        str | None,
        Option(
            "--format", "-f", help="markdown, json-ld, cooklang, paprika or html; by default, as PATH ends."
        ),
    ] = None,
    everything: Annotated[bool, Option("--all", help="All of your own recipes.")] = False,
    conversation: Annotated[
        str | None,
        Option(metavar="ID", help="The recipe that is open in it.", autocompletion=conversation_ids),
    ] = None,
    force: Annotated[bool, Option("--force", "--overwrite", help="Overwrite files that exist.")] = False,
    as_json: Json = False,
) -> None:
    """Write a recipe or your whole cookbook to files.

    \b
    sous export shakshuka print.html
    sous export pie.md --format cooklang
    sous export --all backup.paprikarecipes
    """
    from graphs.filing import what_was_written
    from tools.cookbook.formats.choosing import is_recipe_file
    from tools.cookbook.formats.writing import TEXT_WRITERS, AlreadyThere, format_named, write_recipes

    if (everything or conversation) and not (path or out):
        recipe, path = None, recipe
    if sum(map(bool, (recipe, everything, conversation))) > 1 or (path and out):
        raise BadInput("Give one recipe, --conversation or --all, and one place to write to.")
    format, out = format and format_named(format), out or path
    if recipe and not out and is_recipe_file(recipe) and "://" not in recipe and not os.path.exists(recipe):  # noqa: PTH110
        raise BadInput(f"{recipe} does not exist. To write the last recipe there, say --out {recipe}")
    to_stdout = out in (None, "-")
    if to_stdout and (everything or format == "paprika"):
        raise BadInput("Name a file or a folder to write to, as in: sous export --all backup.paprikarecipes")
    with opened(context) as sous:
        if to_stdout:
            text = TEXT_WRITERS[format or "markdown"](_dish(sous, recipe, conversation))
            output.result(text, {"format": format or "markdown", "text": text}, as_json=as_json)
            return
        to = Path(os.path.expanduser(str(out)))  # noqa: PTH111 - never raises
        try:
            if everything:
                files = sous.export(None, to, format=format, overwrite=force)
            else:
                files = write_recipes(_dish(sous, recipe, conversation), to, format, overwrite=force)
        except AlreadyThere as error:
            raise BadInput(f"{error} Give another name, or add --force.") from error
    output.result(what_was_written(files), {"files": list(map(str, files))}, as_json=as_json)


def _dish(sous: "Assistant", name: str | None, conversation: str | None) -> "Dish":
    from graphs.filing import dish_of
    from tools.cookbook.files import photo_of
    from tools.cookbook.formats.choosing import is_recipe_file
    from tools.cookbook.formats.sources import read_only

    if name is None:
        if not (recipe := sous.conversation(conversation or next(iter(sous.conversations()), None)).recipe):
            raise BadInput("No recipe is open in that conversation; name a file or a title.")
        return dish_of(sous._kitchen, recipe)
    if not (name == "-" or "://" in name or is_recipe_file(name) or os.path.isfile(name)):  # noqa: PTH113
        return dish_of(sous._kitchen, sous.cookbook.get(name).recipe)
    read, photo = read_only(source_named(name)), None
    try:
        photo = photo_of(read)
    except BadInput as error:
        output.warn([str(error)])
    return dish_of(sous._kitchen, read.recipe, photo)
