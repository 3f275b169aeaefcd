"""Answers that are looked up or worked out: a conversion, a food's other name, the size of a portion."""

import re

from tools.answer.passages import is_foreign, quoted, sentences_of
from tools.answer.question import ASKS, Question, keywords
from tools.answer.reply import Answer
from tools.base.text import capitalized
from tools.measure.convert import figure_converted
from tools.recipe.measures import grams, kitchen_amount, system_of
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_FOOD_TABLE = "the food table"
_SHAPED = (
    r"(?i)\b(?:roll|shape|form|divide)\b[^.]* into (?:about )?(?P<count>\d+) (?!cm|inch)(?P<thing>[a-z -]+)"
)


def conversion(question: Question, recipe: Recipe | None) -> Answer | None:
    if not question.has(ASKS["conversion"]):
        return None
    text = figure_converted(recipe or Recipe("", (), ()), question.text)
    return Answer(capitalized(text), "the conversion tables") if text else None


def same_food(question: Question) -> Answer | None:
    if len(question.foods) != 2 or not question.has(ASKS["same"]):
        return None
    first, second = question.foods
    if first.food is not second.food or first.food.vague:
        return None
    return Answer(
        f"{capitalized(question.said(first))} and {question.said(second)} are the same in a recipe.",
        _FOOD_TABLE,
    )


def what_it_is(question: Question) -> Answer | None:
    """The table's own name for a food on which there is no note."""
    if len(question.foods) != 1 or not question.has(ASKS["identity"]):
        return None
    mention = question.foods[0]
    if question.keywords - keywords(question.said(mention)) - keywords("call name earth"):
        return None
    said, food = question.said(mention), mention.food
    if set(stems(food.name)) <= set(stems(said)):
        return None
    kind = f", a kind of {food.kind_of}" if food.kind_of else ""
    return Answer(f"I know {said} as {food.name}{kind}.", _FOOD_TABLE)


def count_each(question: Question, recipe: Recipe) -> Answer | None:
    """Of what a step shapes: "roll into 20 meatballs"."""
    asked = question.has(ASKS["count_each"])
    if not (asked and recipe.makes and recipe.makes.verb == "Serves"):
        return None
    thing = stems(asked["thing"])[-1]
    for sentence in sentences_of(recipe):
        shaped = re.search(_SHAPED, sentence.text)
        if shaped and (thing in stems(shaped["thing"]) or thing in stems(recipe.title)):
            each = int(shaped["count"]) / recipe.makes.count
            count = each if each.denominator == 1 else f"{int(each)} or {int(each) + 1}"
            return quoted([sentence], f"{count} each: it {str(recipe.makes).lower()}.")
    return None


def portion_size(question: Question, recipe: Recipe) -> Answer | None:
    if not question.has(ASKS["portion"]) or is_foreign(question.text, recipe):
        return None
    weights = [item.grams for item in recipe.ingredients if item.quantity]
    if not (recipe.makes and recipe.makes.is_counted and weights and all(weights)):
        return None
    each = kitchen_amount(grams(sum(filter(None, weights)) / recipe.makes.count), None, system_of(recipe))
    return Answer(
        f"It {str(recipe.makes).lower()}, and each takes about {each} of ingredients, weighed before cooking.",
        "the recipe's ingredients",
    )
