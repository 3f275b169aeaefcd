"""Stochastic diversified retrieval augmentation: three questions about a photo, with references drawn anew."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, cast

from prompts import render
from tools.generate.write import SCHEMA, prompt_for, reply_for
from tools.recipe.recipe import Recipe
from tools.recognize.title import TITLE_OPENING

KINDS = ("title", "ingredients", "recipe")


class Pair(NamedTuple):
    question: str
    answer: str


def pairs(recipe: Recipe, retrieved: Sequence[Recipe], random: Random) -> list[Pair]:
    """One for each of `KINDS`. The last is in the very form that `write` asks and reads.

    As in the paper, two ingredient sets go before the second question, and a third with a set of instructions
    before the last. Each of the four is drawn on its own.
    """
    first, second, third, fourth = random.choices(retrieved, k=4)
    return [
        Pair(render("train_title"), f" {TITLE_OPENING}{recipe.title}."),
        Pair(
            render("train_ingredients", first=_names(first), second=_names(second)),
            f" The ingredients are: {_names(recipe)}.",
        ),
        Pair(prompt_for(replace(third, steps=fourth.steps)), reply_for(recipe)),
    ]


def _names(recipe: Recipe) -> str:
    """Without amounts, as in the paper."""
    return ", ".join(dict.fromkeys(item.food.name if item.food else item.name for item in recipe.ingredients))


def is_teachable(recipe: Recipe, longest: int) -> bool:
    """Whether the grammar would let the model write it, and its lines have at most `longest` characters."""
    limits = cast(dict[str, Any], SCHEMA["properties"])
    parts = {
        "ingredients": [item.text for item in recipe.ingredients],
        "steps": [step.text for step in recipe.steps],
    }
    return (
        sum(len(line) for lines in parts.values() for line in lines) <= longest
        and len(recipe.title) <= limits["title"]["maxLength"]
        and all(
            limits[name]["minItems"] <= len(lines) <= limits[name]["maxItems"]
            and all(len(line) <= limits[name]["items"]["maxLength"] for line in lines)
            for name, lines in parts.items()
        )
    )
