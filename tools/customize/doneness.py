"""How long a food takes to cook, and how to tell that it is done."""

import re
from dataclasses import dataclass, field
from typing import Literal

from tools.base.data import load_toml
from tools.customize.method.draft import degrees
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.roles import is_among
from tools.recipe.step_words import HEATS
from tools.recipe.timing import durations_in

Way = Literal["fry", "simmer", "bake"]
COOKING = load_toml(__file__, "cooking.toml")
FLESH = ("meat", "poultry", "fish", "shellfish")
_COOKED = re.compile(
    r"\b(?:cooked|smoked|cured|canned|cans?|tins?|tinned|roasted|leftover|rotisserie)\b", re.I
)


@dataclass(frozen=True)
class Kind:
    """A row of cooking.toml."""

    foods: list[str]
    cue: str
    wet_cue: str = ""
    celsius: int | None = None
    minutes: dict[Way, list[int]] = field(default_factory=dict)
    longest: int | None = None
    fragile: bool = False
    tough: bool = False
    cured: bool = False


_KINDS = [Kind(**row) for row in COOKING["kinds"]]
_ALREADY_COOKED = Kind([], "hot through", longest=30)


def is_raw(item: Ingredient) -> bool:
    is_flesh = item.food is not None and item.food.group in FLESH and "raw" in item.food.traits
    return is_flesh and not _COOKED.search(item.text)


def kind_of(item: Ingredient) -> Kind | None:
    kind = next((kind for kind in _KINDS if is_among(item.food, kind.foods)), None)
    return (
        _ALREADY_COOKED
        if kind and not kind.cured and is_among(item.food, FLESH) and not is_raw(item)
        else kind
    )


def doneness(recipe: Recipe, kind: Kind, *, wet: bool = False) -> str:
    """What follows "until"."""
    cue = (wet and kind.wet_cue) or kind.cue
    return f"{cue} and {degrees(recipe, kind.celsius)} inside" if kind.celsius else cue


def heats(sentence: str) -> bool:
    _, until, cue = sentence.partition(" until ")
    is_cooking = HEATS.search(sentence) or (until and durations_in(sentence))
    return bool(
        re.search("°|degrees", cue) or (is_cooking and not re.search(COOKING["cold"], sentence, re.I))
    )


def way_of(sentence: str) -> Way:
    if re.search(COOKING["wet"], sentence, re.I):
        return "simmer"
    return "bake" if re.search(COOKING["oven"], sentence, re.I) else "fry"
