"""Searching and keeping the cookbook."""

from typing import Annotated

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened, photo_first

app = typer.Typer()


@app.command()
def search(
    context: Context,
    request: Annotated[list[str], Argument(metavar="PHOTO|WORDS...")],
    limit: Annotated[int, Option(help="How many recipes to list.")] = 5,
    as_json: Json = False,
) -> None:
    """Search the cookbook by a photo or by words."""
    from graphs.wording import headline

    with opened(context) as sous:
        found = sous.search(photo_first(request)[0], limit)
    output.aside("" if found else "I found nothing like that in the cookbook.")
    if found or as_json:
        output.result("\n".join(map(headline, found)), list(map(output.recipe_data, found)), as_json=as_json)
