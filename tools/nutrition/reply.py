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
from tools.recipe.words import is_plural, singular, stems

_WITHOUT = re.compile(
    r"(?:\b(?:without|minus|excluding|except|not (?:counting|including)|skip(?:ped|ping)?"
    r"|omit(?:ted|ting)?|ignor(?:e|ing)|(?:leave|leaving|left) (?:out|off)|hold|sans"
    r"|no(?= (?!idea|need|chang)))\b|\bw/o\b)"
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
    rf"\b(?:(?:into|between|among(?:st)?|serves|feeds|makes?|get|cut (?:it )?in|we(?:'re| are))"
    rf" (?P<count>{NUMBER}))"
    r"(?<! a)(?<! an)(?<! one)(?<! 1)(?<!half)\b(?! ?(?:g\b|gram|of (?:them|these)))",
    re.I,
)
_EATEN = re.compile(
    rf"\b(?:(?:in|for|eat|ate|have|had|are|is) (?P<count>{NUMBER})|per|each)"
    r" (?P<noun>of (?:them|these|those)|\w+)",
    re.I,
)
_PORTION_WORDS = frozenset(
    {"serving", "portion", "slice", "piece", "helping", "bowl", "plate", "people", "person"}
)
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
    if sections := _whole_sections(recipe, without):
        others_named = (item.name for item in without if item.section not in sections)
        parts = (re.sub(r"^for ", "", section.lower()) for section in sections)
        counted = replace(counted, left_out=(*parts, *others_named))
    if part:
        names = joined(dict.fromkeys(line.name for line in counted.lines))
        counted = replace(counted, basis=f"{counted.basis}, from {names} alone", left_out=())
    asked = [each for each in NUTRIENTS.values() if re.search(rf"\b(?:{each.asked})\b", rest, re.I)]
    remarks = [counted.written(asked)]
    if absent:
        remarks.append(f"I found no {joined(absent, 'or')} in the ingredients to leave out.")
    if portion is None and counted.servings is None:
        remarks.append("Tell me how many it serves (“split between 4”) and I'll divide it.")
    elif portion is None and not _number_made(recipe, _noun_eaten(rest)):
        remarks.append(
            "The recipe does not say how many it makes. Tell me (“it makes 12”) and I'll divide it."
        )
    if re.search(r"insulin|diabet|bolus", question, re.I):
        remarks.append("For a dose, weigh your portion and check the labels of what you used.")
    return "\n".join(remarks)


def _whole_sections(recipe: Recipe, lines: list[Ingredient]) -> list[str]:
    return [name for name, items in recipe.sections() if name and all(item in lines for item in items)]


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


def _noun_eaten(question: str) -> str:
    return singular(found["noun"].lower()) if (found := _EATEN.search(question)) else ""


def _is_counted(recipe: Recipe, question: str) -> bool:
    """Whether "3 pancakes" or "per slice" counts portions of this dish."""
    noun = _noun_eaten(question)
    return noun in _PORTION_WORDS or noun.startswith("of ") or noun in stems(f"{recipe.title} {recipe.makes}")


def _number_made(recipe: Recipe, noun: str) -> float | None:
    """Tacos that serve 4 are not four tacos; their twelve taco shells tell how many."""
    if recipe.makes is None or not recipe.makes.is_counted:
        return None
    if (
        recipe.makes.verb == "Makes"
        or noun not in stems(recipe.title)
        or not is_plural(recipe.title.split()[-1])
    ):
        return float(recipe.makes.count)
    counted = (item for item in recipe.ingredients if item.quantity and not item.quantity.unit)
    shells = next((item for item in counted if {noun, "tortilla", "bun"} & set(stems(item.name))), None)
    return float(shells.quantity.low) if shells and shells.quantity else None


def _portion(recipe: Recipe, question: str, total_grams: float) -> _Portion | None:
    """None where the question means one serving."""
    if (weight := _WEIGHT.search(question)) and total_grams:
        return _Portion(total_grams / int(weight[1]), f"per {weight[1]} g of the uncooked ingredients")
    if fraction := _FRACTION.search(question):
        return _Portion(_FRACTIONS[fraction[1].lower()], f"for a {fraction[1].lower()} of the recipe")
    divided, eaten = _DIVIDED.search(question), _EATEN.search(question)
    made = float(parse_number(divided["count"])) if divided else _number_made(recipe, _noun_eaten(question))
    count = (
        float(parse_number(eaten["count"]))
        if eaten and eaten["count"] and _is_counted(recipe, question)
        else 1
    )
    if made and count and (divided or count != 1 or made != recipe.servings):
        return _Portion(made / count, f"for {count:g} of {made:.3g} portions")
    if _WHOLE.search(question) and not re.search(r"\b(?:per|each)\b", question, re.I):
        return _Portion(None, "for the whole recipe")
    return None
