"""What a request asks for."""

from dataclasses import dataclass

from tools.recipe.foods import Food

# These are amounts only of a food that is counted.
VAGUE_COUNTS = {"a": "1", "an": "1", "a couple": "2"}


@dataclass(frozen=True)
class Thing:
    """A food, an allergen or a diet, as a request names it."""

    name: str
    """With its adjectives: "smoked bacon"."""
    what: str
    """As a `Restriction.what`."""
    food: Food | None
    amount: str = ""
    where: str = ""
    """"top", "side", "raw", or a part of the dish such as "drizzle"."""


@dataclass(frozen=True)
class Wish:
    kind: str
    """A `kind` of requests.toml, or `goal`, or `extra` for one of extras.toml."""
    olds: tuple[Thing, ...] = ()
    news: tuple[Thing, ...] = ()
    factor: float = 1
    """Of an amount; for a goal, above 1 for more and below for less."""
    amount: str = ""
    goal: str = ""
    extra: str = ""
    where: str = ""
    unlike: str = ""
    """A word of the line to be replaced: the "red" of "green onions instead of red"."""
    suits: str = ""
    """A `Restriction.what` that the replacement must meet: "something vegan instead of the cream"."""
