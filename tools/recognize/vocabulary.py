"""The names under which foods are counted, so that cheddar and sharp cheddar are one food."""

from functools import cache

from tools.base.data import load_toml
from tools.recipe.foods import Food, food_table
from tools.recipe.recipe import Recipe

_DATA = load_toml(__file__, "foods.toml")
GROUPS: list[str] = load_toml(__file__, "groups.toml")["groups"]
_COUNTED_AS: dict[str, str] = {name: name for name in _DATA["apart"]} | _DATA["alike"]


@cache
def everyday(food: Food) -> Food:
    """The most general food that it is a kind of, short of one as vague as "cheese"."""
    table = food_table()
    if name := next(filter(None, map(_COUNTED_AS.get, food.lineage)), None):
        return table[name]
    return next((table[name] for name in reversed(food.lineage) if not table[name].vague), food)


def foods_of(recipe: Recipe) -> frozenset[Food]:
    named = (mention.food for item in recipe.ingredients for mention in item.reading.named)
    return frozenset(everyday(food) for food in named if food.group != "other")


def groups_of(recipe: Recipe) -> set[str]:
    return {food.group for item in recipe.ingredients for food in item.foods}
