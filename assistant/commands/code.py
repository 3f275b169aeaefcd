"""`sous code`."""

from typing import Annotated, Literal

import typer
from typer import Context, Option

from assistant import output
from assistant.commands.common import File, Json, opened, read_recipe
from tools.base.errors import BadInput

app = typer.Typer()


@app.command()
def code(
    context: Context,
    file: File,
    form: Annotated[
        Literal["python", "triples", "json", "mermaid", "diagram", "timeline", "equipment"] | None,
        Option("--format", "-f", help="What to print; Python by default."),
    ] = None,
    at: Annotated[
        str | None, Option(metavar="TIME", help='Print a timeline for eating then, such as "19:00" or "7pm".')
    ] = None,
    as_json: Json = False,
) -> None:
    """Turn a recipe into a Python program that runs, its triples, a diagram or a timeline."""
    if at is not None and form not in (None, "timeline"):
        raise BadInput(f"--at gives a timeline, so it does not go with --format {form}.")
    form = form or ("python" if at is None else "timeline")
    with opened(context) as sous:
        found = sous.code(read_recipe(file))
    if form == "timeline":
        text = found.timeline(at)
    else:
        text = "\n".join(found.equipment) if form == "equipment" else found.written(form)
    data = found.to_dict() if as_json else {}
    output.result(text, data if form == "json" else {form: text} | data, as_json=as_json)
    output.aside(found.remark)
    output.warn([] if form == "diagram" and not as_json else found.warnings)
