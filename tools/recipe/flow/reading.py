"""A recipe's steps as sentences of clauses."""

import re
from collections import defaultdict
from dataclasses import dataclass

from tools.recipe.flow.clauses import Clause, clauses_of
from tools.recipe.flow.lexicon import MADE, MANUAL, PATTERNS, TOOL_KINDS, VERBS, WORDS
from tools.recipe.foods import food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.line_words import descriptors
from tools.recipe.links import Link, counted_references, links_of
from tools.recipe.needs import is_aside, title_nouns
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_spans
from tools.recipe.words import singular, stems

_UNMARKED_BREAK = re.compile(
    r"(?<=[a-z]{3}[.!])(?:\s+(?=[a-z]{3}|\d)|(?=[A-Z][a-z]))|(?<=[a-z)][.!])\s+(?=[\"*])"
)
_ABBREVIATION = re.compile(r"\b(?:tb?sp|tbs|approx|min|pkg|lbs|etc|deg|hrs|sec)\.$", re.I)


@dataclass
class Sentence:
    step: int
    start: int
    end: int
    clauses: list[Clause]
    heading: str = ""
    """What it says is about to be made: the sauce of "For the sauce, ..."."""
    meanwhile: bool = False
    is_remark: bool = False
    may_be_remark: bool = False
    """It is in brackets or gives no order, and is a remark unless it brings in an ingredient."""


def dish_nouns(title: str) -> frozenset[str]:
    return frozenset(
        noun
        for noun in title_nouns(title)
        if len(noun) > 2 and noun not in VERBS and noun not in descriptors()
    )


def sentences_of(recipe: Recipe) -> list[Sentence]:
    links: dict[int, list[Link]] = defaultdict(list)
    for link in (*counted_references(recipe), *links_of(recipe)):
        if link.food or link.several or not _is_equipment(recipe.ingredients[link.ingredients[0]]):
            links[link.step].append(link)
    dish, sentences = dish_nouns(recipe.title), []
    for number, step in enumerate(map(str, recipe.steps)):
        is_ahead = False
        for start, end in _spans(step):
            sentence = _sentence(number, step, start, end, links[number], dish)
            is_ahead = _note_remark(sentence, step[start:end], after_ahead=is_ahead)
            sentences.append(sentence)
    return sentences


def _is_equipment(item: Ingredient) -> bool:
    return not item.food and any(word in TOOL_KINDS or word == "equipment" for word in stems(item.text))


def _spans(step: str) -> list[tuple[int, int]]:
    """Also where the next sentence lacks its capital or its space."""
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(step):
        if spans and _goes_on_from_a_unit(step, spans[-1][1], start):
            start = spans.pop()[0]
        for found in _UNMARKED_BREAK.finditer(step, start, end):
            if not _ABBREVIATION.search(step, max(start, found.start() - 8), found.start()):
                spans.append((start, found.start()))
                start = found.end()
        spans.append((start, end))
    return spans


def _goes_on_from_a_unit(step: str, end: int, start: int) -> bool:
    """As in "2 Tbsp. Dijon mustard"."""
    word = next(iter(stems(step[start : start + 30])), "")
    return bool(_ABBREVIATION.search(step, max(0, end - 8), end) and word not in VERBS and food_named(word))


def _sentence(
    number: int, step: str, start: int, end: int, links: list[Link], dish: frozenset[str]
) -> Sentence:
    text, name, first = step[start:end], "", start
    if (found := PATTERNS["heading"].match(text)) and found.end() < len(text):
        words = (found["name"] or found["label"]).lower().split() or [""]
        if not (found["label"] and words[0] in VERBS and len(words) > 3):
            is_food = singular(words[-1]) in MADE | dish or food_named(words[-1])
            name, first = words[-1] if is_food else "", start + found.end()
    clauses = clauses_of(step, first, end, [link for link in links if first <= link.start < end], dish)
    clauses[0].start = start
    return Sentence(number, start, end, clauses, name, bool(PATTERNS["meanwhile"].match(text)))


def _note_remark(sentence: Sentence, text: str, *, after_ahead: bool) -> bool:
    """True for "can be made a day ahead", and for the sentences after that which say how to keep it."""
    has_order = any(clause.verb for clause in sentence.clauses)
    sentence.may_be_remark = text.startswith(("(", "*")) or not has_order
    is_chat = bool(PATTERNS["remark"].match(text)) or (sentence.may_be_remark and is_aside(text))
    is_ahead = bool(PATTERNS["made_ahead"].search(text)) and (is_chat or not has_order or is_aside(text))
    is_keeping = after_ahead and all(
        each.operation.name in (MANUAL, *WORDS["keeping"]) for each in sentence.clauses
    )
    sentence.is_remark = is_chat or is_ahead or is_keeping
    return is_ahead or is_keeping
