"""What the words of a request, alone or beside a photo, ask for."""

import re
from dataclasses import dataclass
from itertools import pairwise

from tools.base.data import load_toml
from tools.household.statements import plain, restrictions_told, servings_told
from tools.recipe.foods import Food, find_foods
from tools.recipe.restrictions import Restriction, avoidables_in
from tools.recipe.units import UNIT_WORDS
from tools.recipe.words import blanked, words_in

_ASKING = load_toml(__file__, "asking.toml")
_CHATTER = frozenset(_ASKING["chatter"].split())
_UNWANTED = re.compile(_ASKING["unwanted"])


@dataclass(frozen=True)
class Wish:
    name: str = ""
    """The words that may name a dish."""
    foods: tuple[Food, ...] = ()
    unwanted: tuple[Restriction, ...] = ()
    """Foods and diets, as in "not beef" and "vegan"."""
    servings: int | None = None
    lists_foods: bool = False
    """The words read as a list of what there is."""


def read_wish(message: str) -> Wish:
    text = plain(message)
    unwanted = {
        told.restriction.what: told.restriction for told in restrictions_told(message) if not told.withdrawn
    }
    for thing in avoidables_in(text):
        before = text[max(0, thing.start - 80) : thing.start]
        # In "not beef, lamb" the comma ends the denial; in "no beef, pork or lamb" it does not.
        in_list = not before.endswith(", ") or re.match(r"(?:, \w+)* (?:or|nor) ", text[thing.end :])
        is_denied = bool(_UNWANTED.search(before) and in_list)
        is_diet = Restriction(thing.what).is_diet and not text.startswith("veggies", thing.start)
        if is_diet != is_denied or re.match(r"[ -]?free\b", text[thing.end :]):
            unwanted.setdefault(thing.what, Restriction(thing.what))
    text = blanked(
        text, [(thing.start, thing.end) for thing in avoidables_in(text) if thing.what in unwanted]
    )
    mentions = find_foods(text)
    words = [
        word
        for word in words_in(text)
        if any(mention.start <= word.start < mention.end for mention in mentions)
        or not (word.key in _CHATTER or word.key in UNIT_WORDS or word.key.isdigit())
    ]
    foods = tuple(dict.fromkeys(mention.food for mention in mentions if mention.food.group != "other"))
    is_pair = any(text[a.end : b.start].strip() in ("and", "&") for a, b in pairwise(mentions))
    is_list = (
        len(foods) > 2
        or (is_pair and len(words) == len(foods))
        or bool(foods and re.search(_ASKING["at_hand"], text))
    )
    return Wish(
        " ".join(word.key for word in words), foods, tuple(unwanted.values()), servings_told(message), is_list
    )
