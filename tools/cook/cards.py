"""A recipe as one card a step."""

from dataclasses import dataclass
from functools import lru_cache

from tools.cook.portions import amounts_by_step
from tools.cook.timers import Timing
from tools.cook.timings import timings_of
from tools.cook.uses import as_written
from tools.recipe.flow.building import flow_of
from tools.recipe.flow.reading import sentences_of
from tools.recipe.recipe import Recipe


@dataclass(frozen=True)
class Card:
    number: int
    """From 1."""
    text: str
    amounts: tuple[str, ...]
    """What to measure for this step, a line each."""
    timers: tuple[Timing, ...]

    def written(self, steps: int) -> str:
        lines = (*(f"• {amount}" for amount in self.amounts), *(f"Timer · {each}" for each in self.timers))
        return "\n".join((f"Step {self.number} of {steps}. {self.text}", *lines))


def cards_of(recipe: Recipe) -> list[Card]:
    return list(_cards(recipe))


# A screen asks again at every tick of a timer.
@lru_cache(8)
def _cards(recipe: Recipe) -> tuple[Card, ...]:
    flow = flow_of(recipe)
    sentences = sentences_of(as_written(recipe))
    amounts, timings = amounts_by_step(flow, sentences), timings_of(flow, sentences)
    return tuple(
        Card(
            number,
            str(step),
            tuple(amounts.get(number - 1, ())),
            tuple(each for each in timings if each.step == number),
        )
        for number, step in enumerate(recipe.steps, 1)
    )
