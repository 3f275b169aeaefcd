"""What a search asks for, and saying it back."""

from dataclasses import dataclass, replace

from tools.base.text import joined, number_of
from tools.recipe.foods import Food
from tools.recipe.restrictions import Restriction
from tools.recipe.timing import written_minutes


@dataclass(frozen=True)
class Conditions:
    """A recipe is found only if it meets them all."""

    avoid: tuple[Restriction, ...] = ()
    minutes: int | None = None
    ingredients: int | None = None
    """The most lines in its list, salt and water among them."""
    kinds: tuple[tuple[str, ...], ...] = ()
    """Courses and cuisines: one from each group."""
    not_kinds: tuple[str, ...] = ()
    foods: tuple[tuple[Food, ...], ...] = ()
    """One from each group."""
    uses: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    """Both name methods of traits.toml."""
    own: bool = False

    def __bool__(self) -> bool:
        return self != Conditions()

    def labels(self) -> list[str]:
        count = self.ingredients
        return [
            *["your own"] * self.own,
            *(joined(group, "or") for group in self.kinds),
            *(f"not {kind}" for kind in self.not_kinds),
            *map(str, self.avoid),
            *(f"with {joined((food.name for food in group), 'or')}" for group in self.foods),
            *([] if self.minutes is None else [f"{written_minutes(self.minutes)} or less"]),
            *([] if count is None else [f"at most {number_of(count, 'ingredient')}"]),
            *(f"by {method}" for method in self.uses),
            *(f"no {method}" for method in self.lacks),
        ]


@dataclass(frozen=True)
class Query:
    dish: str = ""
    """The words that rank."""
    conditions: Conditions = Conditions()
    at_hand: tuple[Food, ...] = ()
    """The foods to cook from."""
    from_home: bool = False
    """It asks what can be made, from these foods or a photo's or the pantry's."""
    name: str = ""
    """The dish with its courses, cuisines and foods, which may all be a title: "French toast"."""
    ignored: tuple[str, ...] = ()
    """Conditions that Sous cannot check."""
    guessed: tuple[str, ...] = ()
    """Foods that are avoided on a guess."""
    unread: tuple[str, ...] = ()
    """Clauses with a denial that was not understood."""

    def with_at_hand(self, *foods: Food) -> "Query":
        return replace(self, at_hand=tuple(dict.fromkeys((*self.at_hand, *foods))), from_home=True)

    def labels(self) -> list[str]:
        at_hand = joined(food.name for food in self.at_hand)
        return [
            *filter(None, (self.dish and f'"{self.dish}"', at_hand and f"from {at_hand}")),
            *self.conditions.labels(),
        ]
