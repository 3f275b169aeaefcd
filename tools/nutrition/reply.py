"""Answering a question about nutrition: which nutrients, of how much of the dish, leaving out what."""

import re
from dataclasses import replace
from typing import NamedTuple

from tools.base.text import joined, one_line
from tools.nutrition.nutrients import NUTRIENTS
from tools.nutrition.totals import nutrition, nutrition_of_portion
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.line_foods import descriptors
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.words import singular, stems

_WITHOUT = re.compile(
    r"(?:\b(?:without|minus|excluding|except|not (?:counting|including)|skip(?:ped|ping)?"
    r"|omit(?:ted|ting)?|ignor(?:e|ing)|(?:leave|leaving|left) (?:out|off)|hold|sans|no(?= (?!idea|need|chang)))\b|\bw/o\b)"
    r"(?P<what>.+?)(?=[?.!;]|$|,? (?:and )?\b(?:how|what|per|each|please|for|in|if|is|are|does|would)\b)"
    r"|\b(?:leave|leaving|left|take|took) (?P<split>.+?) (?:out|off)\b",
    re.I,
)
_ONLY = re.compile(r"\b(?:in|from|of|for) (?:just |only )?the (?P<what>[\w -]+)", re.I)
_WHOLE = re.compile(
    r"\b(?:(?:the|a) (?:whole|entire|full)|all of (?:it|them|this)"
    r"|altogether|in (?:total|all)|total for|the lot)\b",
    re.I,
)
_DIVIDED = re.compile(
    rf"\b(?:(?:into|between|among(?:st)?|serves|feeds|makes?|get|cut (?:it )?in|we(?:'re| are)|for)"
    rf" (?P<count>{NUMBER}))"
    r"(?<! a)(?<! an)(?<! one)(?<! 1)(?<!half)\b(?! ?(?:g\b|gram|of (?:them|these)))",
    re.I,
)
_PORTIONS = re.compile(
    rf"\b(?:in|for|eat|ate|have|had|are|is) (?P<count>{NUMBER}) (?P<noun>of (?:them|these|those)|\w+)", re.I
)
_PORTION_WORDS = frozenset({"serving", "portion", "slice", "piece", "helping", "bowl", "plate", "square"})
_FRACTION = re.compile(r"\b(half|third|quarter) (?:of )?(?:the|it|this)\b", re.I)
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4}
_WEIGHT = re.compile(r"\b(?:per|in|for) (?:a )?([1-9]\d{0,3}) ?(?:g|grams?)\b", re.I)
# Cooks use these for one another.
_COATINGS = frozenset({"icing", "frosting", "glaze", "drizzle", "topping", "buttercream"})
_FILLER = frozenset({"the", "any", "all", "that", "this", "it", "my", "on", "top", "of", "for", "and"})


class _Portion(NamedTuple):
    servings: float | None
    basis: str


def nutrition_reply(recipe: Recipe, question: str) -> str:
    question = one_line(question)
    without: list[Ingredient] = []
    absent = []
    for found in _WITHOUT.finditer(question):
        for phrase in re.split(r",| (?:and|or|no) ", found["what"] or found["split"]):
            without += (lines := _lines_called(recipe, phrase))
            if not lines and set(stems(phrase)) - _FILLER and not re.search(r"chang|edit", phrase):
                absent.append(f"“{phrase.strip()}”")
    rest = _WITHOUT.sub(" ", question)
    only = _ONLY.search(rest)
    part = _lines_called(recipe, only["what"]) if only and not _is_the_dish(recipe, only["what"]) else []
    if part and only:
        rest = rest.replace(only[0], " ")
    others = [item for item in recipe.ingredients if part and item not in part]
    counted = nutrition(recipe, without=without + others)
    if portion := _portion(recipe, rest, sum(line.grams for line in counted.lines) * (counted.servings or 1)):
        counted = nutrition_of_portion(recipe, *portion, without + others)
    if part:
        names = joined(dict.fromkeys(line.name for line in counted.lines))
        counted = replace(counted, basis=f"{counted.basis}, from {names} alone", left_out=())
    asked = [each for each in NUTRIENTS.values() if re.search(rf"\b(?:{each.asked})\b", rest, re.I)]
    remarks = [counted.written(asked)]
    if absent:
        remarks.append(f"I found no {joined(absent, 'or')} in the ingredients to leave out.")
    if portion is None and counted.servings is None:
        remarks.append("Tell me how many it serves (“split between 4”) and I'll divide it.")
    if re.search(r"insulin|diabet|bolus", question, re.I):
        remarks.append("For a dose, weigh your portion and check the labels of what you used.")
    return "\n".join(remarks)


def _is_the_dish(recipe: Recipe, phrase: str) -> bool:
    return bool(_WHOLE.search(f"the {phrase}")) or stems(recipe.title)[-1:] == stems(phrase)[-1:]


def _lines_called(recipe: Recipe, phrase: str) -> list[Ingredient]:
    """The lines of a section ("the icing"), or of a food or a class of foods ("the nuts")."""
    words = set(stems(phrase)) - _FILLER
    foods = [found.food for found in find_foods(phrase)]
    named = [
        item for item in recipe.ingredients if item.food and item.food.is_a(*(each.name for each in foods))
    ]
    if named and not any(food.vague for food in foods):
        return named

    def part(names: set[str] | frozenset[str]) -> list[Ingredient]:
        def purpose(item: Ingredient) -> str:
            return f"{item.section} {item.text.partition(' for ')[2]}"

        return [item for item in recipe.ingredients if names.intersection(stems(purpose(item)))]

    return (
        part(words)
        or (part(_COATINGS) if words & _COATINGS else [])
        or named
        or [
            item for item in recipe.ingredients if (words - descriptors()).intersection(stems(item.name)[-1:])
        ]
    )


def _portion(recipe: Recipe, question: str, total_grams: float) -> _Portion | None:
    """None where the question means one serving."""
    if (weight := _WEIGHT.search(question)) and total_grams:
        return _Portion(total_grams / int(weight[1]), f"per {weight[1]} g of the uncooked ingredients")
    if fraction := _FRACTION.search(question):
        return _Portion(_FRACTIONS[fraction[1].lower()], f"for a {fraction[1].lower()} of the recipe")
    nouns = (
        _PORTION_WORDS
        | set(stems(f"{recipe.title} {recipe.makes or ''}"))
        | {"of them", "of these", "of those"}
    )
    several = _PORTIONS.search(question)
    if several and singular(several["noun"].lower()) in nouns and recipe.makes and recipe.makes.is_counted:
        count, made = float(parse_number(several["count"])), float(recipe.makes.count)
        if count not in (0, 1):
            return _Portion(made / count, f"for {count:g} of the {made:.3g} servings")
    if (divided := _DIVIDED.search(question)) and (count := float(parse_number(divided["count"]))):
        return _Portion(count, f"per serving (1 of {count:g})")
    if _WHOLE.search(question) and not re.search(r"\b(?:per|each)\b", question, re.I):
        return _Portion(None, "for the whole recipe")
    return None
