"""Stored conversations."""

from datetime import datetime
from typing import Annotated

import typer
from typer import Context, Option

from assistant import output
from assistant.commands.common import Json, opened
from assistant.commands.completion import ConversationId, LastConversation
from tools.base.errors import BadInput

app = typer.Typer()


@app.command()
def show(
    context: Context,
    conversation: LastConversation = None,
    as_json: Json = False,
) -> None:
    """Print the recipe that is open in a conversation."""
    with opened(context) as sous:
        chat = sous.conversation(conversation or next(iter(sous.conversations()), None))
        if not (found := chat.recipe):
            raise BadInput("No recipe is open in that conversation.")
        output.result(found, output.recipe_data(found) | {"warnings": chat.warnings}, as_json=as_json)
        output.warn(chat.warnings)


conversations = typer.Typer()
app.add_typer(conversations, name="conversations")


@conversations.callback(invoke_without_command=True)
def listing(context: Context, limit: Annotated[int, Option(min=1)] = 20, as_json: Json = False) -> None:
    """List conversations, the latest first, or resume or delete one."""
    if context.invoked_subcommand:
        return
    with opened(context) as sous:
        found = sous.conversation_summaries(limit)
    times = [datetime.fromtimestamp(each.updated).astimezone() for each in found]
    rows = list(zip(found, times, strict=True))
    lines = [f"{each.id}  {when:%Y-%m-%d %H:%M}  {each.title} · {each.last_words}" for each, when in rows]
    data = [each._asdict() | {"updated": when.isoformat(timespec="seconds")} for each, when in rows]
    output.result("\n".join(lines) or "There are no conversations yet.", data, as_json=as_json)


@conversations.command("delete")
def delete_one(context: Context, id: ConversationId, as_json: Json = False) -> None:
    """Delete a conversation with its messages and timers. Saved recipes and the shopping list stay."""
    with opened(context) as sous:
        sous.delete_conversation(id)
    output.result(f"Deleted {id}.", {"deleted": id}, as_json=as_json)


@conversations.command()
def resume(context: Context, id: ConversationId, as_json: Json = False) -> None:
    """Open the chat on a conversation. With --json, make it the last one and print it instead."""
    from assistant.cli import _chat

    with opened(context) as sous:
        (chat := sous.conversation(id)).bring_forward()
        if as_json:
            recipe, messages = chat.recipe, [each._asdict() for each in chat.messages()]
            data = {"id": id, "recipe": recipe and output.recipe_data(recipe), "warnings": chat.warnings}
            output.result("", data | {"messages": messages}, as_json=True)
            return
    _chat(context.obj, resume=True)
