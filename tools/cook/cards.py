"""A recipe as one card a step."""

from dataclasses import dataclass

from tools.cook.timers import Timing
from tools.recipe.links import first_uses
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in


@dataclass(frozen=True)
class Card:
    number: int
    """From 1."""
    text: str
    amounts: tuple[str, ...]
    """What to measure for this step, a line each."""
    timers: tuple[Timing, ...]


def cards_of(recipe: Recipe) -> list[Card]:
    first = first_uses(recipe)
    return [
        Card(
            number,
            str(step),
            tuple(str(item) for line, item in enumerate(recipe.ingredients) if first.get(line) == number - 1),
            tuple(
                Timing(f"step {number}", each.least * 60, each.most * 60, step=number)
                for each in durations_in(str(step))
            ),
        )
        for number, step in enumerate(recipe.steps, 1)
    ]
