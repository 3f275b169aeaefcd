"""`sous import` and `sous export`."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument, Context

from assistant import output
from assistant.commands.common import Json, opened
from tools.base.errors import BadInput

app = typer.Typer()


@app.command("import")
def import_(
    context: Context, paths: Annotated[list[str], Argument(metavar="PATH...")], as_json: Json = False
) -> None:
    """Add Markdown and JSON Lines files, or folders of them, to your cookbook."""
    from tools.cookbook.cookbook import ImportReport
    from tools.cookbook.files import Problem

    total = ImportReport()
    with opened(context) as sous:
        for path in paths:
            try:
                total += sous.cookbook.add(path)
            except BadInput as error:
                if len(paths) == 1:
                    raise
                total.problems.append(Problem(path, str(error)))
    output.result(total, asdict(total), as_json=as_json)
    raise typer.Exit(any(problem.skipped for problem in total.problems))
