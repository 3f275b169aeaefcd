"""`sous cook` and `sous shopping`."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened, read_recipe
from assistant.commands.completion import LastConversation, recipe_titles
from tools.base.errors import BadInput

if TYPE_CHECKING:
    from assistant.conversation import Conversation
    from graphs.events import Cooking
    from tools.cook.timers import Timer
    from tools.recipe.recipe import Recipe
    from tools.shopping.items import ShoppingList

app = typer.Typer()
shopping = typer.Typer()
app.add_typer(shopping, name="shopping")

Names = Annotated[list[str], Argument(metavar="NAME...")]


@app.command()
def cook(
    context: Context,
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A recipe, or - for standard input.", allow_dash=True)
    ] = None,
    step: Annotated[int | None, Option(help="Go to this step.")] = None,
    say: Annotated[str, Option(help='Such as "next" or "a pasta timer for 9 minutes".')] = "",
    wait: Annotated[bool, Option("--wait", help="Wait for the next timer, and ring.")] = False,
    conversation: LastConversation = None,
    as_json: Json = False,
) -> None:
    """Print a recipe's steps with their amounts and timers, or cook it a step at a time.

    FILE alone prints every step. With --step or --say it starts a conversation, and without FILE the last one goes on.
    """
    from graphs.events import Cooking, Failure

    recipe = read_recipe(file) if file else None
    with opened(context) as sous:
        if recipe and step is None and not say:
            cards = sous.cook(recipe)
            text = "\n\n".join(card.written(len(cards)) for card in cards)
            output.result(text, list(map(asdict, cards)), as_json=as_json)
            output.warn(sous.warnings(recipe))
            return
        chat = sous.conversation(conversation or (None if recipe else next(iter(sous.conversations()), None)))
        if recipe:
            output.warn(chat.open(recipe).warnings)
        if step is not None or recipe:
            chat.go_to_step(1 if step is None else step)
        reply = chat.send(f"/cook {say}") if say else None
        if isinstance(reply, Failure):
            raise BadInput(reply.text)
        if not (reply or chat.cooking):
            raise BadInput("Nothing is being cooked. Start with `sous cook FILE --step 1`.")
        if wait:
            output.aside(reply.text if reply else "")
            _wait(chat)
        now = chat.cooking or Cooking()
        text = reply.text if reply and not wait else str(now)
        output.result(text, {"conversation": chat.id, "text": text, **_cooking_data(now)}, as_json=as_json)


def _wait(chat: "Conversation") -> None:
    """It looks every second, as another Sous may change the timers."""

    def every_timer() -> "tuple[Timer, ...]":
        return now.timers if (now := chat.cooking) else ()

    if not (names := {each.name for each in every_timer() if not (each.due or each.paused)}):
        raise BadInput("No timer is running.")
    while timers := [each for each in every_timer() if each.name in names]:
        if any(each.due for each in timers):
            typer.echo("\a", nl=False, err=True)
            return
        time.sleep(max(0, min(1, *(each.left for each in timers))))


def _cooking_data(now: "Cooking") -> dict[str, Any]:
    timers = [
        {name: getattr(each, name) for name in ("name", "seconds", "left", "paused", "due", "note")}
        for each in now.timers
    ]
    card = now.card and asdict(now.card)
    return {"title": now.title, "step": now.step, "steps": len(now.cards), "card": card, "timers": timers}


def _show(found: "ShoppingList", *, as_json: bool) -> None:
    output.result(found, asdict(found), as_json=as_json)


def _recipe_or_words(argument: str) -> "Recipe | str":
    """A name with a file's ending is a file even if it is missing, so that a slip adds no item "soup.md"."""
    path = Path(argument)
    return read_recipe(path) if argument == "-" or path.suffix[1:].isalpha() else argument


@shopping.callback(invoke_without_command=True)
def show(context: Context, as_json: Json = False) -> None:
    """Show or change the shopping list and the pantry."""
    if context.invoked_subcommand is None:
        with opened(context) as sous:
            _show(sous.shopping.list, as_json=as_json)


@shopping.command()
def add(
    context: Context,
    wanted: Annotated[
        list[str] | None, Argument(metavar="FILE|ITEM...", help='Recipe files, or items such as "2 l milk".')
    ] = None,
    recipe: Annotated[
        list[str] | None, Option(help="The title of a recipe in the cookbook.", autocompletion=recipe_titles)
    ] = None,
    scale: Annotated[str, Option(help='For the recipes: "x2" or "for 6".')] = "",
    as_json: Json = False,
) -> None:
    """Put recipes or single items on the list."""
    with opened(context) as sous:
        found = [
            *map(_recipe_or_words, wanted or ()),
            *(sous.cookbook.get(each).recipe for each in recipe or ()),
        ]
        if not found:
            context.fail("Name a recipe file or an item to add.")
        found = [
            sous.scale(each, scale).recipe if scale and not isinstance(each, str) else each for each in found
        ]
        _show(sous.shopping.add(*found), as_json=as_json)


@shopping.command()
def remove(context: Context, names: Names, as_json: Json = False) -> None:
    """Take items or recipes off the list. A recipe goes by its title or its file."""
    with opened(context) as sous:
        _show(sous.shopping.remove(*map(_recipe_or_words, names)), as_json=as_json)


@shopping.command()
def tick(context: Context, names: Names, as_json: Json = False) -> None:
    """Mark items as bought."""
    with opened(context) as sous:
        _show(sous.shopping.tick(*names), as_json=as_json)


@shopping.command()
def untick(context: Context, names: Names, as_json: Json = False) -> None:
    """Mark items as still to buy."""
    with opened(context) as sous:
        _show(sous.shopping.tick(*names, ticked=False), as_json=as_json)


@shopping.command()
def clear(
    context: Context,
    ticked: Annotated[bool, Option("--ticked", help="Only what is ticked off.")] = False,
    as_json: Json = False,
) -> None:
    """Empty the list. The pantry stays."""
    with opened(context) as sous:
        _show(sous.shopping.clear(only_ticked=ticked), as_json=as_json)


@shopping.command()
def undo(context: Context, as_json: Json = False) -> None:
    """Take back the last change to the list or the pantry."""
    with opened(context) as sous:
        _show(sous.shopping.undo(), as_json=as_json)


@shopping.command()
def pantry(
    context: Context,
    have: Annotated[
        list[str] | None, Argument(metavar="[ITEM]...", help='Such as salt or "500 g rice".')
    ] = None,
    out_of: Annotated[list[str] | None, Option(help="Take this out of the pantry.")] = None,
    as_json: Json = False,
) -> None:
    """Show what is at home, or add to it."""
    with opened(context) as sous:
        sous.shopping.run_out(*out_of or ())
        sous.shopping.have(*have or ())
        lines = sous.shopping.pantry
        output.result("\n".join(lines) or "The pantry is empty.", lines, as_json=as_json)
