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

MAX_TOKENS = 1200
# About as much as a reply can hold. With it, LLaVA-1.5 and Ollama stay within their 4,096 tokens.
_REFERENCE_CHARACTERS = 4000
_SET_CHARACTERS = 400


def _lines(least: int, most: int, length: int) -> dict[str, Any]:
    return {
        "type": "array",
        "items": {"type": "string", "minLength": 3, "maxLength": length},
        "minItems": least,
        "maxItems": most,
    }


SCHEMA = {
    "type": "object",
    "properties": {
        "title": {"type": "string", "minLength": 3, "maxLength": 120},
        "servings": {"type": "integer", "minimum": 1, "maximum": 100},
        "makes": {"type": "string", "minLength": 1, "maxLength": 60},
        "ingredients": _lines(2, 40, 250),
        "steps": _lines(1, 24, 1200),
    },
    "required": ["title", "ingredients", "steps"],
    "additionalProperties": False,
}


def reply_for(recipe: Recipe) -> str:
    """The text that a model is to write for this recipe."""
    return _compact(_fields(recipe))


def prompt_for(
    reference: Recipe,
    *,
    ingredient_sets: Sequence[Sequence[str]] = (),
    has_photo: bool = True,
    wishes: str = "",
) -> str:
    """The reference has the very form of a reply, so that a small model can copy and edit it.

    `ingredient_sets` are the foods of further retrieved recipes, as in the paper's training prompt.
    """
    fields = _fields(reference)
    # A method without its end would be copied so. It is safer to give none.
    for part in ("steps", "ingredients"):
        if len(_compact(fields)) > _REFERENCE_CHARACTERS:
            del fields[part]
    return render(
        "write",
        subject="the image" if has_photo else "the cook's request",
        others="".join(
            f"Ingredients of a similar dish: {', '.join(foods)[:_SET_CHARACTERS]}\n"
            for foods in ingredient_sets
        ),
        reference=_compact(fields),
        wishes=f"The cook says: {wishes}.\n" if wishes else "",
    )


def _fields(recipe: Recipe) -> dict[str, Any]:
    fields: dict[str, Any] = {"title": recipe.title}
    if recipe.makes and recipe.makes.verb == "Serves" and isinstance(recipe.servings, int):
        fields["servings"] = recipe.servings
    elif recipe.makes and recipe.makes.verb == "Makes":
        fields["makes"] = str(recipe.makes).removeprefix("Makes ")
    fields["ingredients"] = [
        line
        for section, items in recipe.sections()
        for line in ([f"{section}:"] if section else []) + list(map(str, items))
    ]
    return fields | {"steps": list(map(str, recipe.steps))}


def _compact(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def write_candidates(
    model: ChatModel,
    leads: Sequence[Lead],
    photo: Image | None,
    words: str,
    restrictions: Sequence[Restriction],
) -> list[Candidate]:
    """One for each lead whose reply is a whole recipe."""
    wishes = "; ".join(filter(None, (one_line(words)[:500], *map(str, restrictions))))
    prompts = [prompt_for(lead.recipe, has_photo=photo is not None, wishes=wishes) for lead in leads]
    replies = model.complete(prompts, photo=photo, max_tokens=MAX_TOKENS, schema=SCHEMA)
    # The model has looked at the photo itself, so its candidates vote as equals.
    return [
        Candidate(recipe, lead.recipe, 1 / len(leads), written=True)
        for lead, recipe in zip(leads, map(recipe_in, replies), strict=True)
        if recipe
    ]


def recipe_in(reply: str) -> Recipe | None:
    """A server may ignore the schema, and a reply may be cut short."""
    try:
        row = json.loads(reply)
        lines = [row["ingredients"], row["steps"]]
        if not all(isinstance(part, list) for part in lines):
            return None
        amount = {key: row[key] for key in ("makes", "servings") if key in row}
        return complete(Recipe.from_lines(row["title"], *lines, **read_details(amount)))
    except (ValueError, KeyError, TypeError, RecursionError, BadInput):
        return None
