"""Recipes in and out, from the chat."""

import re
from pathlib import Path

from graphs.turn import Turn
from tools.base.errors import Unclear
from tools.cookbook.files import read_recipes
from tools.cookbook.store import NewRecipe


def import_(turn: Turn, request: str) -> None:
    """Import recipes from the attached file or folder."""
    sources = [
        each.source
        for each in turn.attachments
        if each.kind != "photo" and isinstance(each.source, str | Path)
    ]
    if not sources:
        raise Unclear("Which file or folder? Paste or drag its path here, or paste the recipe itself.")
    for source in sources:
        result = turn.kitchen.cookbook.add(source)
        turn.say(str(result))
        if result.added + result.unchanged == 1:
            only = next(
                each for each in read_recipes(Path(source).expanduser()) if isinstance(each, NewRecipe)
            )
            turn.open(only.recipe)
            turn.introduce(only.recipe)


def save(turn: Turn, request: str) -> None:
    """Save the open recipe to the user's cookbook."""
    added = turn.kitchen.cookbook.add(turn.recipe).added
    turn.say(f'Saved "{turn.recipe.title}" to your cookbook.' if added else "It is already in your cookbook.")
    if turn.attachments or re.search(r"export|pdf|json|file|print|html|markdown", request, re.I):
        turn.say(f"I wrote no file. For one, run: sous show --conversation {turn.conversation} > recipe.md")
