"""Stored conversations."""

from typing import Annotated

import typer
from typer import Context, Option

from assistant import output
from assistant.commands.common import Json, opened
from tools.base.errors import BadInput

app = typer.Typer()


@app.command()
def show(
    context: Context,
    conversation: Annotated[str | None, Option(help="Its id; the last one by default.")] = None,
    as_json: Json = False,
) -> None:
    """Print the recipe that is open in a conversation."""
    with opened(context) as sous:
        chat = sous.conversation(conversation or next(iter(sous.conversations()), None))
        if not (found := chat.recipe):
            raise BadInput("No recipe is open in that conversation.")
        output.result(found, output.recipe_data(found), as_json=as_json)
        output.warn(chat.warnings)
