"""`sous images`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Context, Option

from assistant import output
from assistant.commands.common import File, Json, opened, read_recipe
from tools.base.errors import BadInput

app = typer.Typer()


@app.command()
def images(
    context: Context,
    file: File,
    out: Annotated[
        Path | None,
        Option("--out", "-o", metavar="DIR", help="By default, a folder under pictures in the home folder."),
    ] = None,
    photo: Annotated[
        list[str] | None,
        Option(
            metavar="STEP=FILE", help="Your own photo of a step, such as 2=onions.jpg. Repeat it for more."
        ),
    ] = None,
    chain: Annotated[bool, Option("--chain", help="Start each picture from the one before.")] = False,
    seed: Annotated[int, Option(help="Another seed gives other pictures.")] = 0,
    as_json: Json = False,
) -> None:
    """Draw a picture of each step, and a contact sheet. After an edit, only the steps that it affects are drawn."""
    recipe, photos = read_recipe(file), _by_step(photo or [])
    with opened(context) as sous:
        pictures = sous.images(recipe, out, photos=photos, chain=chain, seed=seed)
    output.result("\n".join(map(str, (*pictures.paths, pictures.sheet))), pictures.to_dict(), as_json=as_json)
    replaced = ", ".join(path.name for path in pictures.replaced)
    output.aside(pictures.summary, replaced and f"Replaced this recipe's earlier {replaced}.")
    output.warn(pictures.warnings)


def _by_step(options: list[str]) -> dict[int, str]:
    photos = {}
    for option in options:
        step, _, file = option.partition("=")
        if not (step.isdecimal() and len(step) < 6 and file):
            raise BadInput(f'--photo takes a step and a file, such as 2=onions.jpg, not "{option}".')
        if int(step) in photos:
            raise BadInput(f"Step {int(step)} has two photos; give one.")
        photos[int(step)] = file
    return photos
