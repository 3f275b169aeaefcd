"""A sentence as a row of tokens: times, temperatures, tools, foods and plain words."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tools.base.text import folded
from tools.recipe.flow.lexicon import MADE, PARTS, PATTERNS, SHAPES, TOOL_KINDS, WORDS
from tools.recipe.links import Link
from tools.recipe.timing import durations_in, temperatures_in
from tools.recipe.units import UNIT_WORDS
from tools.recipe.words import singular

Kind = Literal[
    "word", "mark", "number", "time", "temperature", "heat", "speed", "tool", "food", "noun", "verb", "gerund"
]
_TOKEN = re.compile(
    r"(?P<number>[\d¼-¾⅐-⅞](?:[\w/¼-¾⅐-⅞-]|[.,](?=\d))*\"?)|(?P<word>[^\W\d_]+(?:[-'’][^\W\d_]+)*)|\S"
)
_NOUNS = MADE | PARTS | SHAPES | {"ingredient", "veggie", "aromatic", "herb", "seafood"}
_LONGEST_TOOL = max(name.count(" ") + 1 for name in TOOL_KINDS)


@dataclass(slots=True)
class Token:
    kind: Kind
    start: int
    end: int
    key: str
    """In lower case and without accents. For a tool, its name in tools.toml."""
    link: Link | None = None
    minutes: tuple[float, float] = (0, 0)

    @property
    def noun(self) -> str:
        return singular(self.key.rpartition(" ")[2])


@lru_cache(16384)
def _key(word: str) -> str:
    return "and" if word == "&" else folded(word).replace("’", "'")


def tokens_of(step: str, start: int, end: int, links: Sequence[Link], dish: Container[str]) -> list[Token]:
    """`links` are the sentence's, and `dish` holds the nouns of the title."""
    words = [
        Token(
            "number" if found["number"] else "word" if found["word"] or found[0] == "&" else "mark",
            *found.span(),
            _key(found[0]),
        )
        for found in _TOKEN.finditer(step, start, end)
    ]
    foods = (
        Token("food", link.start, link.end, _key(step[link.start : link.end]), link)
        for link in links
        if link.ingredients or not link.food or link.food.group != "other"
    )
    # Where they overlap the first to start wins, then the longest: "pan juices" are food, a "pie dish" is not.
    spans = sorted(
        (*_settings(step, start, end), *_tools(words), *foods),
        key=lambda span: (
            span.start,
            -span.end,
            not (span.link and span.link.ingredients and (span.link.food or span.noun in SHAPES)),
        ),
    )
    tokens: list[Token] = []
    place = 0
    for word in words:
        if tokens and word.start < tokens[-1].end:
            continue
        if word.key == "." and tokens and _shortens_a_unit(step, word, tokens[-1], links, end):
            continue
        while place < len(spans) and spans[place].start < word.start:
            place += 1
        span = spans[place] if place < len(spans) and spans[place].start < word.end else None
        # "Stir-fry" and "flour-dusted" hold a food's name and are none.
        if span and (span.kind != "food" or (span.start == word.start and span.end >= word.end)):
            tokens.append(span)
            continue
        if word.kind == "word" and (word.noun in _NOUNS or word.noun in dish):
            word.kind = "noun"
        tokens.append(word)
    return tokens


def _shortens_a_unit(step: str, stop: Token, before: Token, links: Sequence[Link], end: int) -> bool:
    """The full stop of "2 Tbsp. oil" ends nothing."""
    if before.key not in UNIT_WORDS or stop.end + 1 >= end:
        return False
    return not step[stop.end + 1].isupper() or any(link.start == stop.end + 1 for link in links)


def _tools(words: list[Token]) -> Iterator[Token]:
    for last, word in enumerate(words):
        name = singular(word.key)
        for first in range(last, max(-1, last - _LONGEST_TOOL), -1):
            name = name if first == last else f"{words[first].key} {name}"
            if name in TOOL_KINDS:
                yield Token("tool", words[first].start, word.end, name)


def _settings(step: str, start: int, end: int) -> Iterator[Token]:
    text = step[start:end]

    def token(kind: Kind, first: int, last: int, minutes: tuple[float, float] = (0, 0)) -> Token:
        return Token(kind, start + first, start + last, text[first:last], minutes=minutes)

    for found in PATTERNS["loose_time"].finditer(text):
        minutes = WORDS["loose_minutes"][folded(found[0].upper()).split()[-1]]
        yield token("time", *found.span(), (minutes, minutes))
    for time in durations_in(text):
        yield token("time", time.start, time.end, (time.least, time.most))
    for degrees in temperatures_in(text):
        yield token("temperature", degrees.start, degrees.end)
    for found in PATTERNS["one_word"].finditer(text):
        phrase = token("word", *found.span())
        phrase.key = "which" if found[0].endswith("which") else "occasionally"
        yield phrase
    for found in PATTERNS["gas_mark"].finditer(text):
        yield token("temperature", *found.span())
    for found in PATTERNS["heat"].finditer(text):
        level = token("speed" if (found["of"] or "").lower() == "speed" else "heat", *found.span())
        level.key = found[0 if (found["of"] or "").lower() in ("power", "pressure") else "level"].lower()
        yield level
