"""Whether a recipe or a food has something in it. It says what was found, never that a dish is safe."""

import re
from collections.abc import Iterable

from tools.answer.amounts import INGREDIENTS
from tools.answer.passages import name_words
from tools.answer.question import Question, keywords
from tools.answer.reply import Answer
from tools.base.text import capitalized, joined
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Named, Restriction, avoidables_in, conflicts

# The fourteen that UK and EU labels must declare, which include the nine of the US.
_ALLERGENS = (
    *("gluten", "milk", "egg", "fish", "crustaceans", "molluscs", "peanuts", "tree nuts"),
    *("soy", "sesame", "mustard", "celery", "lupin", "sulphites"),
)
_ALLERGY = r"allerg|intoleran|co?eliac|anaphyla|(?:can not|does not|do not) (?:eat|have(?! (?:an?|any|enough)\b).*\b(?:ok|safe|eat))"
_PRESENCE = (
    r"[ -]free\b|\bcontains?\b|\b(?:is|are) there\b|^(?:\w+ )?any\b|\b(?:does|do|has|have) (?!i\b|you\b|we\b)(?:\w+ ){1,4}(?:have|got|use|include)\b(?! to\b)"
    r"|^(?!.*\b(?:how|why|when|what|can|should|do i|go)\b).*\bin (?:it|this|here|these|them|there)\W*$|\b(?:suitable|ok|okay|safe|fine) for\b"
)
_NOT_PRESENCE = (
    r"\b(?:instead|substitut\w*|replace\w*|alternative|swap|difference|way|trick|tips?|reason|point|need to|why|enough|too much)\b"
    r"|\b(?:can|could) i use\b|cross.conta|reaction|(?:cook|burn)s? (?:off|out)|destroy|^what (?:is|does) (?:an? )?\w+(?: mean| do\b.*)?\W*$"
)
_WISH = r"\b(?:can|could|possible|how)\b.*\b(?:ma[kd]e|be|adapt)\b"


def _targets(question: Question) -> tuple[list[Named], Named | None]:
    """What is looked for, and the food that it is looked for in."""
    named = avoidables_in(question.text)
    for each in named if len(named) > 1 else ():
        before = question.text[: each.start]
        is_subject = each is named[0] and re.search(
            r"\b(?:is|are|does|do|has) (?:the |this |these |an? )?$", before
        )
        is_listed = re.match(r"[ -]free|,| (?:and|or) ", question.text[each.end :])
        is_place = re.search(r"\bin (?:the |this |these |an? )?$", before)
        if (is_place or (is_subject and not is_listed)) and not Restriction(each.what).is_diet:
            return [other for other in named if other is not each], each
    return named, None


def _restrictions(question: Question, named: Iterable[Named]) -> list[Restriction]:
    is_allergy = question.has(_ALLERGY)
    return list(dict.fromkeys(Restriction(each.what, "allergy" if is_allergy else "diet") for each in named))


def _is_asked(question: Question, named: list[Named]) -> bool:
    has_diet = any(Restriction(each.what).is_diet for each in named)
    if question.has(_NOT_PRESENCE) or (question.topic and not question.has(_ALLERGY)):
        return False
    return bool(has_diet or question.has(_ALLERGY) or question.has(_PRESENCE))


def in_a_food(question: Question, recipe: Recipe | None) -> Answer | None:
    """ "Is there gluten in soy sauce?" """
    named, place = _targets(question)
    if not place or not _is_asked(question, named):
        return None
    name = question.text[place.start : place.end]
    is_this = re.search(r"\b(?:the|this|these) $", question.text[: place.start])
    if recipe and (is_this or keywords(name) <= name_words(recipe)):
        return None
    item = Ingredient(name)
    # A dish is as its cook makes it, so the table cannot speak for it.
    if not item.known or not item.food or item.food.vague or item.food.group == "prepared":
        return None
    findings = []
    for each in _restrictions(question, named):
        fault = f"is not {each.what}" if each.is_diet else f"contains {each.what}"
        if each.rules_out(item):
            findings.append(f"{capitalized(name)} {fault}, as usually made.")
        elif each.may_rule_out(item):
            findings.append(f"Some brands of {name} contain {_tags(each, [item])}: read the label.")
        elif each.tags or each.is_diet:
            found = (
                f"nothing in {name} that is not {each.what}" if each.is_diet else f"no {each.what} in {name}"
            )
            findings.append(f"I know of {found}, but brands differ: read the label.")
    return Answer(" ".join(findings), "the food table") if findings else None


def in_the_recipe(question: Question, recipe: Recipe) -> Answer | None:
    named, place = _targets(question)
    if not _is_asked(question, named):
        return None
    if place and not re.search(r"\b(?:the|this|these) $", question.text[: place.start]):
        if not keywords(question.text[place.start : place.end]) <= name_words(recipe):
            return None
    # In "can a coeliac eat the pancakes" the pancakes are the dish.
    sought = [each for each in named if Restriction(each.what).tags or not _is_the_dish(question, each)]
    restrictions = _restrictions(question, sought)
    if not restrictions and not question.has(r"allerg"):
        return None
    if restrictions:
        lines = [line for each in restrictions for line in _findings(recipe, each)]
    else:
        lines = _every_allergen(recipe, is_particular=not question.has("allergens|allergies"))
    if unknown := [item for item in recipe.ingredients if not item.known]:
        lines.append(f"Unchecked, as not in my food table: {_lines(unknown)}.")
    is_strict = question.has(_ALLERGY) or any(each.tags and not each.is_diet for each in restrictions)
    if is_strict:
        lines.append("For an allergy, read the label of everything packaged too.")
    broken = [str(each) for each in restrictions if any(found.certain for found in conflicts(recipe, [each]))]
    wish = (
        f"make it {joined(broken)}".replace("make it no ", "make it with no ")
        if broken and question.has(_WISH)
        else None
    )
    return Answer("\n".join(lines), f"{INGREDIENTS} and the food table", wish)


def _is_the_dish(question: Question, named: Named) -> bool:
    return bool(re.search(r"\b(?:this|these|(?:eat|have|is|are) the) $", question.text[: named.start]))


def _lines(items: Iterable[Ingredient]) -> str:
    return "; ".join(dict.fromkeys(map(str, items)))


def _tags(restriction: Restriction, items: list[Ingredient]) -> str:
    tags = {tag.replace("_", " ") for item in items for tag in item.may_contain & restriction.tags}
    return joined(sorted(tags), "or")


def _findings(recipe: Recipe, restriction: Restriction) -> list[str]:
    found, what = list(conflicts(recipe, [restriction])), restriction.what
    certain = [each.ingredient for each in found if each.certain]
    doubtful = [each.ingredient for each in found if not each.certain]
    lines = []
    if certain:
        lines.append(f"{'It is not' if restriction.is_diet else 'It contains'} {what}: {_lines(certain)}.")
    if doubtful:
        lead = "Also read" if certain else f"{capitalized(what)} depends on the brands. Read"
        lines.append(
            f"{lead} the label on these, as some contain {_tags(restriction, doubtful)}: {_lines(doubtful)}."
        )
    if not found:
        lines.append(
            f"I found no ingredient that is not {what}."
            if restriction.is_diet
            else f"I found no {what} in the ingredients."
        )
    return [*lines, *filter(None, [restriction.caveat])]


def _every_allergen(recipe: Recipe, *, is_particular: bool) -> list[str]:
    found = list(conflicts(recipe, (Restriction(what, "allergy") for what in _ALLERGENS)))

    def named(certain: bool) -> str:
        names = {
            what: dict.fromkeys(
                each.ingredient.name for each in found if each[1:] == (Restriction(what, "allergy"), certain)
            )
            for what in _ALLERGENS
        }
        return "; ".join(f"{what} ({', '.join(each)})" for what, each in names.items() if each)

    lines = [
        "I could not tell which allergy you mean, so I looked for the 14 major allergens only."
    ] * is_particular
    lines.append(
        f"It contains {named(True)}."
        if named(True)
        else "No ingredient is certain to hold one of the 14 major allergens."
    )
    return lines + [f"Read the labels for {named(False)}."] * bool(named(False))


def how_spicy(question: Question, recipe: Recipe) -> Answer | None:
    if not question.has(
        r"\bhow spicy\b|\b(?:is|are|will) (?:it|this|these|they|that)\b(?: \w+){0,3} (?:spicy|mild)\b"
    ):
        return None
    hot = [item for item in recipe.ingredients if any("hot" in food.traits for food in item.foods)]
    if not hot:
        unknown = [item for item in recipe.ingredients if not item.known]
        unchecked = f" I do not know these: {_lines(unknown)}." * bool(unknown)
        return Answer(f"I found no chilli or other hot ingredient in it.{unchecked}", INGREDIENTS)
    among = f" It {str(recipe.makes).lower()}." if recipe.makes else ""
    return Answer(
        f"The heat comes from: {_lines(hot)}.{among} For a milder dish, start with half.", INGREDIENTS
    )


def vouches(text: str) -> bool:
    """Whether a model's words call a dish safe or free of something, which only the labels can tell."""
    claim = (
        r"\b(?:is|are|it['’]s|['’]re|be)(?: (?!not\b)\w+){0,2} (?:safe\b|\w+[- ]free\b|free (?:of|from)\b)"
    )
    return any(not re.search(r"\b(?:not|never)\b", found) for found in re.findall(claim, text, re.I))
