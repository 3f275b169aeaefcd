"""The paper's strategy: the model writes a recipe from the photo and one retrieved recipe."""

import json
from collections.abc import Sequence
from typing import Any

from PIL.Image import Image

from prompts import render
from tools.base.errors import BadInput
from tools.base.text import one_line
from tools.generate.candidate import Candidate
from tools.generate.leads import Lead
from tools.models.interfaces import ChatModel
from tools.recipe.markdown import complete, read_details
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

_MAX_TOKENS = 900
# Ollama cuts a prompt at 4,096 tokens without saying so.
_REFERENCE_CHARACTERS = 3000


def _lines(most: int, length: int) -> dict[str, Any]:
    return {
        "type": "array",
        "items": {"type": "string", "minLength": 3, "maxLength": length},
        "minItems": 2,
        "maxItems": most,
    }


SCHEMA = {
    "type": "object",
    "properties": {
        "title": {"type": "string", "minLength": 3, "maxLength": 70},
        "servings": {"type": "integer", "minimum": 1, "maximum": 48},
        "ingredients": _lines(24, 100),
        "steps": _lines(14, 500),
    },
    "required": ["title", "servings", "ingredients", "steps"],
    "additionalProperties": False,
}


def write_candidates(
    model: ChatModel,
    leads: Sequence[Lead],
    photo: Image | None,
    words: str,
    restrictions: Sequence[Restriction],
) -> list[Candidate]:
    """One for each lead whose reply is a whole recipe."""
    wishes = "; ".join(filter(None, (one_line(words)[:500], *map(str, restrictions)))) or "nothing more"
    prompts = [
        render(
            "write",
            title=lead.recipe.title,
            ingredients="; ".join(map(str, lead.recipe.ingredients))[: _REFERENCE_CHARACTERS // 2],
            instructions=" ".join(map(str, lead.recipe.steps))[:_REFERENCE_CHARACTERS],
            subject="the image" if photo else "the cook's request",
            wishes=wishes,
        )
        for lead in leads
    ]
    replies = model.complete(prompts, photo=photo, max_tokens=_MAX_TOKENS, schema=SCHEMA)
    # The model has looked at the photo itself, so its candidates vote as equals.
    return [
        Candidate(recipe, lead.recipe, 1 / len(leads), written=True)
        for lead, recipe in zip(leads, map(_recipe_in, replies), strict=True)
        if recipe
    ]


def _recipe_in(reply: str) -> Recipe | None:
    """A server may ignore the schema, and a reply may be cut short."""
    try:
        row = json.loads(reply)
        lines = [row["ingredients"], row["steps"]]
        if not all(isinstance(part, list) for part in lines):
            return None
        return complete(
            Recipe.from_lines(row["title"], *lines, **read_details({"servings": row.get("servings")}))
        )
    except (ValueError, KeyError, TypeError, RecursionError, BadInput):
        return None
