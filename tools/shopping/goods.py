"""What a line sends the shopper for. Two lines are added up only where it is the same thing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from tools.base.data import load_toml
from tools.recipe.foods import Food, Mention, find_foods, food_named, food_table
from tools.recipe.line_words import LINKS
from tools.recipe.units import CONTAINERS, PIECES, UNIT_WORDS
from tools.recipe.words import Word, any_form_of, singular, stems, words_in

DATA = load_toml(__file__, "shopping.toml")
WORDS = {name: frozenset(words) for name, words in DATA["words"].items()}
_NOT_OF_THE_NAME = frozenset(DATA["not_of_the_name"].split()) | CONTAINERS | UNIT_WORDS
_HOUSEHOLD = re.compile(rf"\b{any_form_of(DATA['household'])}$", re.I)
_PRODUCE = ("vegetable", "fruit", "mushroom")
_TINNED = (*_PRODUCE, "fish", "shellfish", "meat", "poultry")
_AISLE_OF_FOOD = {food: aisle for aisle, foods in DATA["aisle_of_food"].items() for food in foods}
_AISLE_OF_GROUP = {group: aisle for aisle, groups in DATA["aisle_of_group"].items() for group in groups}


@dataclass(frozen=True)
class Good:
    name: str
    food: Food | None
    words: frozenset[str]
    """What sets it apart from the plain food; for a thing that the table lacks, all its words."""

    @property
    def key(self) -> str:
        return f"{self.food.name if self.food else ''}|{' '.join(sorted(self.words))}"

    @property
    def is_plain(self) -> bool:
        """The food table's weights hold for it."""
        return self.food is not None and self.words.isdisjoint(WORDS["forms"])

    @property
    def is_bought(self) -> bool:
        return not (self.food and self.food.name in DATA["not_bought"] and not self.words)

    @cached_property
    def aisle(self) -> str:
        if not (food := self.food):
            if _HOUSEHOLD.search(self.name):
                return "Household"
            named = find_foods(self.name)
            if not named or not re.search(r" or |/", self.name):
                return "Other"
            food = named[0].food
        words = self.words | set(stems(food.name))
        if "frozen" in words:
            return "Frozen"
        if words & {"canned", "jarred", "pickled", "marinated"} and food.group in _TINNED:
            return "Tins and jars"
        if (
            words & {"dried", "ground", "powder"}
            and food.group in ("herb", "vegetable")
            and not food.is_a("tomato")
        ):
            return "Herbs and spices"
        if "dried" in words and food.group in DATA["aisle_when_dried"]:
            return str(DATA["aisle_when_dried"][food.group])
        kinds = () if "fresh" in words and food.group in _TINNED else food.lineage
        listed = next((_AISLE_OF_FOOD[name] for name in kinds if name in _AISLE_OF_FOOD), None)
        return str(listed or _AISLE_OF_GROUP.get(food.group, "Other"))

    def covers(self, other: "Good") -> bool:
        """Whether having this is having that."""
        if not (self.food and other.food):
            return self.key == other.key
        is_same = other.food is self.food or other.food.name in DATA["covers"].get(self.food.name, ())
        return is_same and (self.words ^ other.words) <= WORDS["minor"]


def plain_good(food_name: str) -> Good:
    return Good(food_name, food_table()[food_name], frozenset())


def good_of(text: str, head: Mention | None, container: str = "") -> Good:
    """`text` is a line with all but its name blanked out, and `head` the one food that it is."""
    household = _HOUSEHOLD.search(text.rstrip())
    head = None if household else head
    words = [word for word in words_in(text) if not word.key.isdecimal() or text.startswith("%", word.end)]
    foods = [head] if head else find_foods(text)
    named = [word for word in words if any(each.start <= word.start < each.end for each in foods)]
    named += (word for word in words if household and word.start >= household.start() and word not in named)
    kept = [word for word in words if word in named or _tells(word.key, head and head.food)]
    name = _name(
        text, words, [word for word in kept if not (head and _is_its_piece(word, named, text, head))]
    )
    if not head:
        return Good(name, None, _keys(kept) or frozenset([name]))
    food = food_table()[DATA["same"].get(head.food.name, head.food.name)]
    keys = _keys(word for word in kept if word not in named and not _is_brand(text, word))
    keys |= _keys(named) & WORDS["marks"]
    # The table has "vanilla vodka" as a name of vodka.
    is_flavoured = named[1:] and stems(text[named[1].start : head.end]) == stems(food.name)
    if is_flavoured and food_named(named[0].key) and singular(named[0].key) not in PIECES:
        keys |= _keys(named[:1])
    keys -= {*stems(food.name), *(word for word, which in DATA["unsaid"].items() if _is_among(food, which))}
    return _as_packed(Good(name, food, keys), container)


def _is_its_piece(word: Word, named: list[Word], text: str, head: Mention) -> bool:
    """As the leaves of "15 basil leaves" are, and those of "bay leaves" are not."""
    if word not in named or singular(word.key) not in PIECES or singular(word.key) in stems(head.food.name):
        return False
    return food_named(text[head.start : word.start] + text[word.end : head.end]) is head.food


def _as_packed(good: Good, container: str) -> Good:
    """A can of tomatoes is no fresh tomato. Beans come in cans unless they are said to be dried."""
    assert good.food
    form = "jarred" if container == "jar" else "canned"
    if good.food.name == "canned tomato":
        return replace(good, name=re.sub(r"^(?:can|tin)s?(?: of)? ", "canned ", good.name))
    name = good.name if form in _keys(words_in(good.name)) else f"{form} {good.name}"
    if container not in WORDS["tins"] and "canned" not in good.words:
        return good
    if good.food.name in ("tomato", "plum tomato"):
        return Good(name, food_table()["canned tomato"], good.words - {"canned"})
    if good.food.group in _TINNED and good.aisle in DATA["perishable"]:
        return Good(name, good.food, good.words | {form})
    return good if good.food.group in _TINNED else Good(good.name, good.food, good.words - {"canned"})


def _name(text: str, words: list[Word], kept: list[Word]) -> str:
    """The "or" of "butter or oil" stays, and that of "chopped or sliced onion" goes."""
    links = (
        word
        for last, word in pairwise(words)
        if word.key in LINKS and last in kept and word.start < kept[-1].start
    )
    shown = sorted({*kept, *links}, key=lambda word: word.start)
    name = text[shown[0].start : shown[0].end] if shown else " ".join(text.split())
    for last, word in pairwise(shown):
        between = text[last.end : word.start]
        name += (between if re.fullmatch(r"[-/]|['%,]? ", between) else " ") + text[word.start : word.end]
    # A capital that only opens the line goes.
    return name[0].lower() + name[1:] if name[1:].islower() else name


def _is_brand(text: str, word: Word) -> bool:
    is_shouted = text[word.start : word.end].isupper() and len(word.key) > 3 and not text.isupper()
    return is_shouted or text.startswith(("®", "™"), word.end)


def _keys(words: Iterable[Word]) -> frozenset[str]:
    each = (singular(word.key) for word in words)
    return frozenset(part for word in each for part in DATA["spelled"].get(word, word).split())


def _is_among(food: Food, names: list[str]) -> bool:
    return food.group in names or food.is_a(*names)


def _tells(word: str, food: Food | None) -> bool:
    if food and _is_among(food, DATA["named_with"].get(word, [])):
        return True
    if not food and word in DATA["named_with"]:
        return word in ("hot", "soft")
    is_piece = (
        food and singular(word) in PIECES and food.group in (*_PRODUCE, "herb", "egg", "bread", "cheese")
    )
    return not is_piece and _NOT_OF_THE_NAME.isdisjoint((word, singular(word)))
