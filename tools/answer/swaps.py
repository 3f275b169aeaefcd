"""Whether one food can stand in for another, or be left out. The change is offered, not made."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tools.answer.advice import purpose_of
from tools.answer.passages import lines_for
from tools.answer.question import Question, keywords
from tools.answer.reply import Answer
from tools.base.data import load_toml
from tools.base.text import capitalized, joined
from tools.recipe.foods import Food, Mention, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.substitutes import (
    Substitute,
    is_needed,
    known_substitute,
    substitutes_for,
    why_irreplaceable,
)

_DATA = load_toml(__file__, "swaps.toml")
UNSURE = "I don't know whether"
_SOURCE = "the substitutes table"
_MOST_OPTIONS = 3


def _in_place(question: Question, place: str) -> Mention | None:
    """The food that stands where one of the place's patterns has its @."""
    for pattern in _DATA["places"][place]:
        before, after = pattern.split("@")
        for each in question.foods:
            fits = re.search(rf"(?<!\w){before}{_DATA['article']}$", question.text[: each.start])
            if fits and re.match(after, question.text[each.end :]) and each.food.group != "other":
                return each
    return None


def _with_whole_cuts(question: Question, recipe: Recipe) -> Question:
    """Beside a leg of lamb, "shoulder" is lamb shoulder."""
    meats = [item for item in recipe.ingredients if item.food and item.food.group in ("meat", "poultry")]
    if not (meat := max(meats, key=lambda item: item.grams or 0, default=None)):
        return question

    def whole(cut: re.Match[str]) -> str:
        is_named = any(each.start <= cut.start() < each.end for each in question.foods)
        is_a_part = question.text[: cut.start()].endswith("the ") and not keywords(cut[0]) <= keywords(
            meat.name
        )
        names = (f"{animal} {cut[0]}" for animal in meat.food.name.split()) if meat.food else ()
        return cut[0] if is_named or is_a_part else next(filter(food_named, names), cut[0])

    return Question(re.sub(_DATA["bare_cut"], whole, question.text))


def swap(question: Question, recipe: Recipe | None, restrictions: Sequence[Restriction]) -> Answer | None:
    question = _with_whole_cuts(question, recipe) if recipe else question
    answer = _swap(question, recipe, restrictions)
    offered = question.has(r"\b(?:use|put|add) ([\w -]+?) (?:instead|in place) of\b")
    if answer and offered and keywords(offered[1]) and not _in_place(question, "new"):
        return replace(answer, text=f"{UNSURE} {offered[1]} would work.\n{answer.text}")
    return answer


def _swap(question: Question, recipe: Recipe | None, restrictions: Sequence[Restriction]) -> Answer | None:
    if question.topic or question.has(_DATA["not_a_swap"]):
        return None
    omitted = _in_place(question, "omitted")
    if not omitted and len(question.foods) == 1 and question.has(_DATA["omits_it"]):
        omitted = question.foods[0]
    old, new = _in_place(question, "old") or omitted, _in_place(question, "new")
    if old and new and old.food is new.food:
        if old != new:
            return None
        new = None
    if recipe and new and not old:
        index = _likeliest_line(recipe, question.said(new), new.food)
    elif recipe and old and (lines := lines_for(recipe, old.food, question.said(old))):
        index = recipe.ingredients.index(
            next((each for each in lines if keywords(each.section) & question.keywords), lines[0])
        )
    elif (
        recipe and omitted and (question.text[: omitted.start].endswith("the ") or question.has(r"\bhere\b"))
    ):
        return Answer(f"The ingredients do not list {question.said(omitted)}.", "the recipe")
    else:
        return _in_general(question, old, new, restrictions) if old and old != omitted else None
    if index is None:
        return None
    if new and _is_canned_for_dried(question, new, recipe.ingredients[index]):
        rules = (rule for rule in _DATA["for_dried_pulses"] if re.search(rule["dish"], recipe.title, re.I))
        return Answer(next(rules)["text"], _SOURCE)
    if new:
        return _with(recipe, index, question.said(new), restrictions)
    if old == omitted:
        return _without(recipe, index, restrictions)
    return _options(recipe, index, restrictions)


def _is_canned_for_dried(question: Question, new: Mention, old: Ingredient) -> bool:
    is_same = keywords(question.said(new)) & keywords(old.name)
    is_dried = old.food and old.food.group == "legume" and "dried" in old.text
    return bool(is_same and is_dried and question.has(r"\b(?:canned|tinned|cans|tins)\b"))


def stand_in(question: Question, recipe: Recipe, restrictions: Sequence[Restriction]) -> Answer | None:
    """However it is worded, a yes-or-no question about a food that the recipe lacks asks whether it would do."""
    is_other = question.topic or question.has(f"{_DATA['not_a_swap']}|{_DATA['about_safety']}")
    if is_other or not question.has(_DATA["wonders"]):
        return None
    for each in question.foods:
        name = question.said(each)
        if (
            not lines_for(recipe, each.food, name)
            and (index := _likeliest_line(recipe, name, each.food)) is not None
        ):
            return _with(recipe, index, name, restrictions)
    return None


def _in_general(
    question: Question, old: Mention, new: Mention | None, restrictions: Sequence[Restriction]
) -> Answer | None:
    amounts = _DATA["usual_amounts"]
    amount = amounts.get(old.food.group, amounts["by_cup" if old.food.grams_per_cup else "by_weight"])
    bare = Recipe("", (Ingredient(f"{amount} {question.said(old)}"),), ())
    answer = _with(bare, 0, question.said(new), restrictions) if new else _options(bare, 0, restrictions)
    return answer and Answer(f"{answer.text}\nThat is a general rule: it depends on the dish.", answer.source)


def _alike(one: Food | None, other: Food | None, table: str = "alike") -> str:
    """What to expect where two foods are of a kind whose members stand in for each other."""
    if not one or not other or one.group != other.group:
        return ""
    shared = (
        kinds
        for kinds in _DATA[table]
        if {one.name, other.name} <= set(kinds.split(", ")) or (one.is_a(kinds) and other.is_a(kinds))
    )
    return str(_DATA[table].get(next(shared, ""), ""))


def _likeliest_line(recipe: Recipe, name: str, food: Food) -> int | None:
    """What "can I use pecans" would replace: a close relative, or a food for which the table offers it."""
    if any(item.food is food for item in recipe.ingredients):
        return None
    scores = {
        index: 2 * _is_close(item, name, food) + bool(known_substitute(recipe, index, name))
        for index, item in enumerate(recipe.ingredients)
    }
    best = max(scores, key=lambda index: (scores[index], recipe.ingredients[index].grams or 0), default=None)
    return best if best is not None and scores[best] else None


def _is_close(item: Ingredient, name: str, food: Food) -> bool:
    if not item.food or item.food.group != food.group:
        return bool(item.food and {item.food.group, food.group} == {"meat", "poultry"})
    shares_a_word = keywords(item.name) & keywords(name)
    return bool(
        _alike(item.food, food) or shares_a_word or food.group in ("meat", "poultry", "fish", "cheese")
    )


def _with(recipe: Recipe, index: int, name: str, restrictions: Sequence[Restriction]) -> Answer | None:
    old, new = recipe.ingredients[index], Ingredient(name)
    if broken := [each for each in restrictions if each.rules_out(new)]:
        whose = joined(f"{each}{f' ({each.person})' * bool(each.person)}" for each in broken)
        others = _options(recipe, index, restrictions)
        return Answer(
            f"{capitalized(name)} would go against: {whose}.\n{others.text if others else ''}".strip(),
            _SOURCE,
        )
    if not known_substitute(recipe, index, name, restrictions):
        name = _kind_that_works(recipe, index, new, restrictions) or name
    if substitute := known_substitute(recipe, index, name, restrictions):
        text = f"Yes. For {old}, use {substitute}{_brings(recipe, substitute)}"
    elif (effect := _alike(old.food, new.food)) and not why_irreplaceable(recipe, index):
        substitute = Substitute((name,))
        text = f"Yes, you can use {name} in place of {old}. {effect}{_brings(recipe, substitute)}"
    elif effect := _alike(old.food, new.food, "cuts"):
        return Answer(
            f"Yes, you can use the same weight of {name} in place of the {old.name}. {effect}", _SOURCE
        )
    elif others := _options(recipe, index, restrictions):
        return replace(others, text=f"{UNSURE} {name} would work.\n{others.text}")
    else:
        return None
    return Answer(text, _SOURCE, f"use {name} instead of {old.name}")


def _kind_that_works(recipe: Recipe, index: int, new: Ingredient, restrictions: Sequence[Restriction]) -> str:
    """Asked about yogurt, the table may know of Greek yogurt."""
    offered = (
        Ingredient(each.lines[0]) for each in substitutes_for(recipe, index, restrictions) if each.lines
    )
    kinds = (item for item in offered if item.food and new.food and item.food.is_a(new.food.name))
    return next((item.name for item in kinds if item.contains == new.contains), "")


def _brings(recipe: Recipe, substitute: Substitute) -> str:
    """The allergens that the dish did not have before."""
    had = {tag for item in recipe.ingredients for tag in item.contains}
    tags = {tag.replace("_", " ") for line in substitute.lines for tag in Ingredient(line).contains - had}
    return f" That adds {joined(sorted(tags))}." if tags else ""


def _options(recipe: Recipe, index: int, restrictions: Sequence[Restriction]) -> Answer | None:
    old, options = recipe.ingredients[index], substitutes_for(recipe, index, restrictions)[:_MOST_OPTIONS]
    if not options:
        refusal = why_irreplaceable(recipe, index)
        return Answer(refusal, _SOURCE) if refusal else None
    first = options[0].lines
    wish = f"use {Ingredient(first[0]).name} instead of {old.name}" if first else f"leave out the {old.name}"
    listed = (f"- {each}{_brings(recipe, each)}" for each in options)
    return Answer("\n".join((f"In place of {old}:", *listed)), _SOURCE, wish)


def _without(recipe: Recipe, index: int, restrictions: Sequence[Restriction]) -> Answer:
    old, options = recipe.ingredients[index], _options(recipe, index, restrictions)
    purpose = f" {found.text}" if (found := purpose_of(old)) else ""
    if is_needed(recipe, index) or why_irreplaceable(recipe, index):
        lead = (
            f"Do not simply leave out the {old.name}: the dish needs it, or something in its place.{purpose}"
        )
        return replace(options, text=f"{lead}\n{options.text}") if options else Answer(lead, _SOURCE)
    lead = f"You can leave out the {old.name}; the dish will lack what it brings, but should still work.{purpose}"
    others = f"\n{options.text}" if options else ""
    return Answer(lead + others, _SOURCE, f"leave out the {old.name}")
