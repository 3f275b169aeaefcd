"""Whether an ingredient holds a food that has no tag: the tomato in ketchup, the garlic in pesto."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache

from tools.base.data import load_toml
from tools.recipe.foods import Food, food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.words import stems

_DATA = load_toml(__file__, "made_from.toml")
# What is left of a food in these does not bother someone who only dislikes it: olive oil, onion powder.
_FAINT_GROUPS = ("fat", "spice", "vinegar", "other")
_NO_CLASS_BY_NAME = ("spice", "herb", "baking", "drink", "other")


class Presence(IntEnum):
    NONE = 0
    SOME_BRANDS = 1
    CERTAIN = 2


@cache
def entries() -> dict[str, dict[str, frozenset[str]]]:
    def expanded(names: list[str]) -> frozenset[str]:
        return frozenset(
            each for name in names for each in (_DATA["lists"][name[1:]] if name[0] == "@" else [name])
        )

    return {
        food: {key: expanded(entry.get(key, [])) for key in ("in", "may", "also", "not")}
        for food, entry in _DATA["foods"].items()
    }


def _listed(food: Food, source: Food, key: str) -> bool:
    return source.name in entries() and not entries()[source.name][key].isdisjoint(food.lineage)


def origin_of(food: Food) -> Food:
    """What an allergy to it is an allergy to: lemon for lemon juice, tomato for cherry tomatoes."""
    for name in food.lineage:
        if name in entries() and not _listed(food, source := food_table()[name], "not"):
            return source
    return food


@cache
def _with_kinds(source: Food) -> tuple[Food, ...]:
    """Citrus is in whatever lemon is in."""
    kinds = (food_table()[name] for name in entries() if name != source.name)
    return (source, *(kind for kind in kinds if kind.is_a(source.name)))


@lru_cache(16384)
def _spelling(text: str) -> str:
    return " ".join(stems(text))


def is_spelled_in(name: str, text: str) -> bool:
    return f" {_spelling(name)} " in f" {_spelling(text)} "


@lru_cache(16384)
def presence(source: Food, item: Ingredient, *, to_taste: bool = False) -> Presence:
    """With `to_taste`, only where someone who dislikes it would mind."""
    # Peanut butter has no milk, so it has no butter, and "vegan beef stock" has no beef.
    tags = item.contains | item.may_contain
    if source.contains and tags.isdisjoint(source.contains | source.may_contain):
        return Presence.NONE
    if is_spelled_in(f"{source.name} free", item.text):
        return Presence.NONE
    found = (
        _presence_in(mention.food, item.text[mention.start : mention.end], kind, to_taste)
        for mention in item.reading.named
        for kind in _with_kinds(source)
    )
    most = max(found, default=Presence.NONE)
    if most or to_taste:
        return most
    doubts = (
        _presence_in(food, food.name, kind, False)
        for food in _stand_ins(item)
        for kind in _with_kinds(source)
    )
    return Presence.SOME_BRANDS if any(doubts) else Presence.NONE


def _stand_ins(item: Ingredient) -> Iterator[Food]:
    """ "Dairy-free cheddar" may hold whatever vegan cheese does."""
    for food in (mention.food for mention in item.reading.named):
        for tag, rule in _DATA["stand_ins"].items():
            if tag in food.contains - item.contains and food.group in rule["groups"]:
                yield from (food_table()[name] for name in rule["like"])


def _presence_in(food: Food, written: str, source: Food, to_taste: bool) -> Presence:
    if _listed(food, source, "not"):
        return Presence.NONE
    if food.is_a(source.name) or _listed(food, source, "also"):
        return Presence.CERTAIN
    is_named = any(is_spelled_in(source.name, name) for name in (food.name, written))
    # A class is known by its kinds, not its name: vanilla beans are no beans.
    is_named = is_named and not (source.vague and food.group in _NO_CLASS_BY_NAME)
    if to_taste:
        return Presence.CERTAIN if is_named and food.group not in _FAINT_GROUPS else Presence.NONE
    if is_named or _listed(food, source, "in"):
        return Presence.CERTAIN
    is_in_the_mix = "mix" in written.lower() and source.is_a(food.name)
    return Presence.SOME_BRANDS if is_in_the_mix or _listed(food, source, "may") else Presence.NONE
