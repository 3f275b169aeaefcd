"""A recipe's steps as sentences of clauses."""

import re
from collections import defaultdict
from dataclasses import dataclass

from tools.recipe.flow.clauses import Clause, clauses_of
from tools.recipe.flow.lexicon import PATTERNS, VERBS
from tools.recipe.line_words import descriptors
from tools.recipe.links import Link, counted_references, links_of
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_spans
from tools.recipe.words import stems

_TITLE_PARTS = re.compile(r"[,:(&]|\b(?:with|and|in|on|for|over|recipe|[IVX]+$)\b", re.I)
_UNMARKED_BREAK = re.compile(
    r"(?<=[a-z]{3}[.!])(?:\s+(?=[a-z]{3}|\d)|(?=[A-Z][a-z]))|(?<=[a-z)][.!])\s+(?=[\"*])"
)
_ABBREVIATION = re.compile(r"\b(?:tb?sp|tbs|approx|min|pkg|lbs|etc|deg|hrs|sec)\.$", re.I)


@dataclass(frozen=True)
class Sentence:
    step: int
    start: int
    end: int
    clauses: list[Clause]
    heading: str
    """What it says is about to be made: the sauce of "For the sauce, ..."."""
    meanwhile: bool
    is_remark: bool


def dish_nouns(title: str) -> frozenset[str]:
    """ "Cake" and "icing" in "Chocolate Cake with Icing"."""
    nouns = (noun for part in _TITLE_PARTS.split(title) for noun in stems(part)[-1:])
    return frozenset(
        noun for noun in nouns if len(noun) > 2 and noun not in VERBS and noun not in descriptors()
    )


def sentences_of(recipe: Recipe) -> list[Sentence]:
    links: dict[int, list[Link]] = defaultdict(list)
    for link in (*counted_references(recipe), *links_of(recipe)):
        links[link.step].append(link)
    dish = dish_nouns(recipe.title)
    return [
        _sentence(
            number, step, start, end, [each for each in links[number] if start <= each.start < end], dish
        )
        for number, step in enumerate(map(str, recipe.steps))
        for start, end in _spans(step)
    ]


def _spans(step: str) -> list[tuple[int, int]]:
    """Also where the next sentence lacks its capital or its space."""
    spans = []
    for start, end in sentence_spans(step):
        for found in _UNMARKED_BREAK.finditer(step, start, end):
            if not _ABBREVIATION.search(step, max(start, found.start() - 8), found.start()):
                spans.append((start, found.start()))
                start = found.end()
        spans.append((start, end))
    return spans


def _sentence(
    number: int, step: str, start: int, end: int, links: list[Link], dish: frozenset[str]
) -> Sentence:
    text = step[start:end]
    name, first = "", start
    if (found := PATTERNS["heading"].match(text)) and found.end() < len(text):
        name = (found["name"] or found["label"]).lower()
        is_order = found["label"] and name.split()[0] in VERBS and len(name.split()) > 3
        name, first = ("", start) if is_order else (name, start + found.end())
    clauses = clauses_of(step, first, end, [link for link in links if link.start >= first], dish)
    clauses[0].start = start
    is_remark = bool(PATTERNS["remark"].match(text))
    return Sentence(number, start, end, clauses, name, bool(PATTERNS["meanwhile"].match(text)), is_remark)
