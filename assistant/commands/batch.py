"""`sous batch` and `sous index`."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened

app = typer.Typer()

Ray = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on a Ray cluster: HOST:PORT, auto, or local to start one here."),
]
Workers = Annotated[int | None, Option(help="How many Ray workers. By default, one for each GPU or 4 cores.")]


@app.command()
def batch(
    context: Context,
    folder: Annotated[Path, Argument(help="Photos, in any folders beneath it too.", readable=False)],
    out: Annotated[Path, Option("--out", "-o", metavar="FILE.jsonl", help="Gets a line for each photo.")],
    ray: Ray = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Make a recipe for each photo in a folder.

    The same command carries on after a stop, takes in new photos and tries failed ones again.
    """
    from assistant.batch import batch as make_recipes

    with opened(context) as sous, _ray_aside():
        made = make_recipes(sous, folder, out, ray=ray, workers=workers)
    output.result(made, asdict(made), as_json=as_json)
    raise typer.Exit(bool(made.failed))


@app.command()
def index(context: Context, ray: Ray = None, workers: Workers = None, as_json: Json = False) -> None:
    """Bring the index of your recipes up to date.

    An import does this itself, unless it was stopped or given --no-index.
    """
    from assistant.scale.indexing import index as update

    with opened(context) as sous, _ray_aside():
        done = update(sous, ray=ray, workers=workers)
    output.result(done, asdict(done), as_json=as_json)


def _ray_aside() -> AbstractContextManager[object]:
    """Ray tells of a dead worker on standard output, which is for the result."""
    return redirect_stdout(sys.stderr)
