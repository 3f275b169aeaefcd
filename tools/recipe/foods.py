"""The food table, and its names in text. Matching is exact: a near miss must never decide an allergen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from tools.base.data import data_path
from tools.recipe.numbers import NUMBER
from tools.recipe.words import Word, keys_in, singular, words_in

TAGS = frozenset(
    {"milk", "egg", "fish", "crustacean", "mollusc", "peanut", "tree_nut", "gluten", "soy", "sesame"}
    | {"mustard", "celery", "lupin", "sulphite", "meat", "pork", "alcohol", "honey", "gelatin"}
)
_BETWEEN_WORDS_OF_A_NAME = re.compile(r"[\s\-‐‑'’®™.%]*")
# "100 grams flour" is wheat, though "gram flour" is chickpeas. "Til" is sesame, though "til golden" is not.
_NO_FOOD = re.compile(
    rf"(?:(?:(?!\ban? ){NUMBER}|hundred)[\s-]*|\b(?=grams))grams?\b"
    r"|\b(?:(?:past|beyond|over) (?:its|it's|their|the)|out of|(?:use|sell)[ -]by|best[ -]before|expiry) date\b"
    r"|\btil(?= (?:\d+ ?[ap]m|\d+\W*$|(?:the|its?|they|i|we|you|my|tomorrow|tonight|morning|noon|later|next|\w+day"
    r"|golden|done|soft|tender|thick|smooth|set|cooked|crisp\w*|brown\w*)\b))",
    re.I,
)


@dataclass(frozen=True, eq=False)
class Food:
    name: str
    aliases: tuple[str, ...] = field(repr=False)
    kind_of: str = field(repr=False)
    group: str = field(repr=False)
    contains: frozenset[str] = field(repr=False)
    may_contain: frozenset[str] = field(repr=False)
    grams_per_cup: float | None = field(repr=False)
    grams_each: float | None = field(repr=False)
    usda: str = field(repr=False)
    traits: frozenset[str] = field(repr=False)

    @cached_property
    def lineage(self) -> tuple[str, ...]:
        """Its own name, then ever more general ones: chicken thigh, chicken, poultry, meat."""
        parent = food_table().get(self.kind_of)
        return (self.name, *(parent.lineage if parent else ()))

    @cached_property
    def _kinds(self) -> frozenset[str]:
        return frozenset(self.lineage)

    def is_a(self, *names: str) -> bool:
        return not self._kinds.isdisjoint(names)

    @property
    def vague(self) -> bool:
        return "vague" in self.traits


class Mention(NamedTuple):
    food: Food
    start: int
    end: int


def _food(row: str) -> Food:
    name, aliases, kind_of, group, contains, may_contain, per_cup, each, usda, traits = row.split("|")

    def items(cell: str) -> list[str]:
        return cell.split(";") if cell else []

    return Food(
        name,
        tuple(items(aliases)),
        kind_of,
        group,
        frozenset(items(contains)),
        frozenset(items(may_contain)),
        float(per_cup) if per_cup else None,
        float(each) if each else None,
        usda,
        frozenset(items(traits)),
    )


def read_rows() -> Iterator[Food]:
    for path in sorted(data_path(__file__, "foods").glob("*.psv")):
        yield from (_food(row) for row in path.read_text("utf-8").splitlines()[1:] if row)


@cache
def food_table() -> dict[str, Food]:
    return {food.name: food for food in read_rows()}


def name_key(name: str) -> str:
    if name.isascii() and name.replace(" ", "").isalpha():
        return name.lower()
    return " ".join(keys_in(name))


@cache
def _names() -> dict[str, Food | None]:
    """Every name, and as None the first words of longer names."""
    foods = food_table().values()
    names: dict[str, Food | None] = {name_key(alias): food for food in foods for alias in food.aliases}
    names |= {name_key(food.name): food for food in foods}
    for name in list(names):
        while " " in name:
            name = name.rpartition(" ")[0]
            names.setdefault(name, None)
    return names


@lru_cache(8192)
def _forms(word: str) -> tuple[str, ...]:
    """The word, then what it may be the plural of: "quiches", "camarones"."""
    spanish = word[:-2] if len(word) > 7 and word.endswith("ones") else word
    return tuple(dict.fromkeys((word, singular(word), word.removesuffix("s"), spanish)))


@lru_cache(16384)
def _starts_a_name(word: str) -> bool:
    return any(form in _names() for form in _forms(word))


def _matches_from(text: str, words: Sequence[Word], first: int) -> Iterator[tuple[int, Mention]]:
    names, phrases = _names(), [""]
    for last in range(first, len(words)):
        word = words[last]
        if last > first and not _BETWEEN_WORDS_OF_A_NAME.fullmatch(text, words[last - 1].end, word.start):
            return
        found = [key for phrase in phrases for form in _forms(word.key) if (key := phrase + form) in names]
        if not found:
            return
        if food := next(filter(None, map(names.get, found)), None):
            yield last - first + 1, Mention(food, words[first].start, word.end)
        phrases = [f"{key} " for key in found]


def find_foods(text: str) -> list[Mention]:
    """In order. Where names overlap the longest wins, then the last, as English puts the noun last."""
    return list(_foods_in(text))


# A line is searched for its amounts, for its name and for what it uses.
@lru_cache(512)
def _foods_in(text: str) -> list[Mention]:
    words = words_in(text)
    is_in_doubt = any(word in text.lower() for word in ("gram", "til ", " date"))
    others = {found.end() for found in _NO_FOOD.finditer(text)} if is_in_doubt else ()
    firsts = [n for n, word in enumerate(words) if _starts_a_name(word.key) and word.end not in others]
    matches = [(first, *match) for first in firsts for match in _matches_from(text, words, first)]
    taken: set[int] = set()
    mentions = []
    for first, length, mention in sorted(matches, key=lambda match: (-match[1], -match[0])):
        if taken.isdisjoint(range(first, first + length)):
            taken.update(range(first, first + length))
            mentions.append(mention)
    return _with_class_nouns(text, sorted(mentions, key=lambda mention: mention.start))


def _with_class_nouns(text: str, mentions: list[Mention]) -> list[Mention]:
    """In "Emmentaler cheese" the second word is part of the first one's name."""
    joined: list[Mention] = []
    for mention in mentions:
        last = joined[-1] if joined else None
        if last and text[last.end : mention.start] == " " and mention.food.name in last.food.lineage[1:]:
            joined[-1] = last._replace(end=mention.end)
        else:
            joined.append(mention)
    return joined


def food_named(name: str) -> Food | None:
    """The food of which this is a whole name."""
    words = words_in(name)
    return next((found.food for length, found in _matches_from(name, words, 0) if length == len(words)), None)
