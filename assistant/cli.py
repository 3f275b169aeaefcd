"""The `sous` command. Each subcommand imports what it needs, so that `--help` and `scale` start quickly."""

import atexit
import gc
import io
import sys
from copy import copy
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands import (
    batch,
    code,
    conversations,
    cookbook,
    files,
    images,
    kitchen,
    profile,
    serving,
    training,
    video,
)
from assistant.commands.common import File, Json, opened, photo_first, read_recipe
from assistant.commands.completion import setting_choices
from assistant.exits import Status, status_of
from tools.base.errors import BadInput

app = typer.Typer(
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(profile.app, name="profile")
for commands in (cookbook, files, kitchen, conversations, code, images, video, batch, training, serving):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def start(
    context: Context,
    home: Annotated[
        Path | None, Option(help="The folder for your recipes, conversations and profile.")
    ] = None,
    model: Annotated[
        str | None, Option(help="A hub name, a folder, or the model's name on the server.")
    ] = None,
    server_url: Annotated[str | None, Option(help="An OpenAI-compatible server to use as the model.")] = None,
    resume: Annotated[bool, Option("--resume", "-r", help="Carry on with the last conversation.")] = False,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
    as_json: Json = False,
) -> None:
    """Show Sous a dish and get a recipe, then talk to it. With no command, it opens the chat."""
    context.obj = {"home": home, "model": model, "server_url": server_url}
    if version:
        from importlib.metadata import version as version_of

        output.result(f"sous {version_of('sous')}", {"version": version_of("sous")}, as_json=as_json)
        raise typer.Exit
    if context.invoked_subcommand is None:
        if as_json:
            context.fail("--json goes with a command.")
        _chat(context.obj, resume=resume)


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _chat(settings: dict[str, object], *, resume: bool) -> None:
    if not _has_terminal():
        raise BadInput("The chat needs a terminal; `sous --help` lists the commands for scripts.")
    from assistant.tui.app import run

    run(settings, resume=resume)


@app.command()
def recipe(
    context: Context,
    request: Annotated[
        list[str], Argument(metavar="PHOTO|WORDS...", help="A photo, a dish's name, or what is at hand.")
    ],
    candidates: Annotated[
        int | None, Option("--candidates", "-s", help="How many candidates vote, 1 to 11.")
    ] = None,
    strategy: Annotated[
        str | None, Option(help="auto, write or adapt.", autocompletion=setting_choices("strategy"))
    ] = None,
    agreement: Annotated[
        str | None,
        Option(help="cosine, bleu, sacrebleu or rouge_l.", autocompletion=setting_choices("agreement")),
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a recipe. Words after a photo count: sous recipe stew.jpg "it's lamb, not beef"."""
    from dataclasses import replace

    from graphs.wording import doubt, provenance

    with opened(context, candidates=candidates, strategy=strategy, agreement=agreement) as sous:
        made = sous.recipe(*photo_first(request))
        warnings = sous.warnings(made)
    remarks = (" ".join(remark.splitlines()) for remark in (made.origin.remarks if made.origin else ()))
    notes = filter(None, (*made.notes, *remarks, doubt(made), *warnings, provenance(made)))
    output.result(
        replace(made, notes=tuple(notes)), output.recipe_data(made) | {"warnings": warnings}, as_json=as_json
    )


@app.command()
def ingredients(context: Context, photo: Path, as_json: Json = False) -> None:
    """Name the foods in a photo."""
    from graphs.wording import foods_seen

    with opened(context) as sous:
        sightings = sous.ingredients(photo)
    output.result(foods_seen(sightings), list(map(asdict, sightings)), as_json=as_json)


@app.command()
def ask(
    context: Context,
    question: list[str],
    file: Annotated[
        Path | None, Option("--recipe", metavar="FILE", help="The recipe that it is about.", allow_dash=True)
    ] = None,
    as_json: Json = False,
) -> None:
    """Answer a question about cooking, or about a recipe."""
    with opened(context) as sous:
        answer = sous.ask(" ".join(question), read_recipe(file) if file else None)
    output.result(
        f"{answer.text}\nSource: {answer.source}." if answer.source else answer.text,
        asdict(answer),
        as_json=as_json,
    )


@app.command()
def customize(context: Context, file: File, wish: list[str], as_json: Json = False) -> None:
    """Change a recipe: sous customize cake.md no eggs."""
    with opened(context) as sous:
        change = sous.customize(read_recipe(file), " ".join(wish))
    output.changed(change, as_json=as_json)


@app.command()
def scale(
    context: Context,
    file: File,
    wish: Annotated[list[str] | None, Argument(help='Such as "x2", "for 6" or "I only have 2 eggs".')] = None,
    factor: Annotated[str | None, Option(help="Such as 2, 1.5 or 2/3.")] = None,
    servings: Annotated[int | None, Option(help="The number to serve.")] = None,
    as_json: Json = False,
) -> None:
    """Scale a recipe by a factor, to servings, to a pan or to what you have."""
    wishes = [" ".join(wish or ()), factor and f"x{factor}", servings is not None and f"{servings} servings"]
    if len(given := [each for each in wishes if each]) != 1:
        context.fail("Give one of --factor, --servings or a wish such as x2.")
    with opened(context) as sous:
        change = sous.scale(read_recipe(file), str(given[0]))
    output.changed(change, as_json=as_json)


@app.command()
def convert(
    context: Context,
    file: File,
    wish: Annotated[list[str], Argument(help='metric, us, or such as "the flour by weight".')],
    as_json: Json = False,
) -> None:
    """Convert a recipe's units."""
    with opened(context) as sous:
        change = sous.convert(read_recipe(file), " ".join(wish))
    output.changed(change, as_json=as_json)


@app.command()
def nutrition(file: File, as_json: Json = False) -> None:
    """Estimate a recipe's nutrition per serving."""
    from tools.nutrition.totals import nutrition as estimate

    found = estimate(read_recipe(file))
    output.result(found, found.to_dict(), as_json=as_json)


@app.command()
def doctor(context: Context, as_json: Json = False) -> None:
    """Check the device, models, store, index and servers. It downloads nothing."""
    with opened(context) as sous:
        found, settings = sous.checkup(), sous.describe()
    data = {"ok": not found.problems, "checks": list(map(asdict, found.checks)), "settings": settings}
    output.result(found, data, as_json=as_json)
    if found.problems:
        raise typer.Exit(Status[found.problems[0].about.upper()])


def _run(arguments: list[str]) -> int | None:
    # Typer imports pydantic to read even no options, and the first frame need not wait for that.
    if not arguments and _has_terminal():
        _chat({}, resume=False)
        return None
    # Only on sys.argv does Typer expand wildcards for Windows, whose shells leave that to the program.
    sys.argv = [sys.argv[0], *arguments]
    status: int | None = _app_for(arguments)(standalone_mode=False)
    return status


def _app_for(arguments: list[str]) -> typer.Typer:
    """Typer builds every command's options before it runs one, which a quick command would feel."""
    named = [
        each
        for each in app.registered_commands
        if each.callback and [each.callback.__name__] == arguments[:1]
    ]
    if not named:
        return app
    only = copy(app)
    only.registered_commands, only.registered_groups = named, []
    return only


def main() -> None:
    # Importing makes up to a million objects and next to no garbage. Python would search them all
    # over and over as they come, and again on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # --json counts wherever it stands, so it is moved to where the last subcommand sees it.
    end = [*sys.argv, "--"].index("--", 1)
    words = [each for each in sys.argv[1:end] if each != "--json"]
    as_json = "--json" in sys.argv[1:end]
    arguments = [*words, *["--json"] * as_json, *sys.argv[end:]]
    sys.exit(status_of(lambda: _run(arguments), as_json=as_json))
