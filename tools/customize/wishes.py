"""What a request asks for."""

from dataclasses import dataclass

from tools.recipe.foods import Food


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
    """A `kind` of requests.toml, or `goal`."""
    olds: tuple[Thing, ...] = ()
    news: tuple[Thing, ...] = ()
    factor: float = 1
    """Of an amount; for a goal, above 1 for more and below for less."""
    amount: str = ""
    goal: str = ""
    where: str = ""
