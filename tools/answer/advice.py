"""What a cook would say about this recipe: why a step is there, a missing cue, what went wrong."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import Template
from typing import Any

from tools.answer.amounts import listed
from tools.answer.notes import all_notes, kind_of
from tools.answer.passages import is_foreign, lines_for, quoted, sentences_of
from tools.answer.question import ASKS, VESSEL, Question
from tools.answer.reply import Answer, together
from tools.base.data import load_toml
from tools.base.text import capitalized
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

_DATA = load_toml(__file__, "advice.toml")
_PURPOSES = load_toml(__file__, "purposes.toml")
_SOURCE = "the kitchen notes"
_MOST_RULES = 2
_MOST_QUOTED = 3


def advice(question: Question, recipe: Recipe, restrictions: Sequence[Restriction]) -> Answer | None:
    foreign = is_foreign(question.text, recipe)
    named = [Ingredient(question.said(each)) for each in question.foods]
    if foreign and any(each.rules_out(item) for each in restrictions for item in named):
        return None
    rules = (rule for rule in _DATA["rule"] if rule.get("other_foods") or not foreign)
    answers = list(filter(None, (_by_rule(rule, question, recipe) for rule in rules)))[:_MOST_RULES]
    return together(answers) if answers else _purpose(question, recipe)


def _by_rule(rule: dict[str, Any], question: Question, recipe: Recipe) -> Answer | None:
    patterns = (Template(each).safe_substitute(_DATA["words"], vessel=VESSEL) for each in rule["asks"])
    if question.topic not in ("", rule.get("topic")) or not all(map(question.has, patterns)):
        return None
    if not re.search(rule.get("dish", ""), f"{recipe.title} ({kind_of(recipe)})", re.I):
        return None
    answers = []
    if "step" in rule:
        found = [each for each in sentences_of(recipe) if re.search(rule["step"], each.text, re.I)]
        if not found:
            return None
        answers.append(quoted(found[:_MOST_QUOTED]))
    if "text" in rule:
        answers.append(Answer(rule["text"], _SOURCE))
    answers += [Answer(note.text, note.source) for note in all_notes() if note.title == rule.get("note")]
    return together(answers)


def _purpose(question: Question, recipe: Recipe) -> Answer | None:
    """ "What is the mustard for?" """
    if len(question.foods) != 1 or question.topic:
        return None
    mention = question.foods[0]
    masked = f"{question.text[: mention.start]}@{question.text[mention.end :]}"
    lines = lines_for(recipe, mention.food, question.said(mention))
    if not (lines and re.search(ASKS["purpose"], masked) and (purpose := purpose_of(lines[0]))):
        return None
    return replace(purpose, text=f"{capitalized(listed(lines[0]))}. {purpose.text}")


def purpose_of(item: Ingredient) -> Answer | None:
    if not (food := item.food):
        return None
    texts = [
        *(_PURPOSES["foods"].get(name) for name in (food.name, *food.lineage)),
        _PURPOSES["groups"].get(food.group),
    ]
    text = next(filter(None, texts), None)
    return Answer(text, _SOURCE) if text else None
