"""Whether a recipe or a food has something in it. It says what was found, never that a dish is safe."""

import re
from collections.abc import Iterable

from tools.answer.amounts import INGREDIENTS
from tools.answer.notes import note_words
from tools.answer.passages import name_words, points_elsewhere, recipe_words
from tools.answer.question import ASKS, WORDING, Question, keywords
from tools.answer.reply import Answer
from tools.base.text import capitalized, joined
from tools.recipe.foods import find_foods, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import NOTHING_LISTED, Named, Restriction, avoidables_in, conflicts

# The fourteen that UK and EU labels must declare, which include the nine of the US.
_ALLERGENS = (
    *("gluten", "milk", "egg", "fish", "crustaceans", "molluscs", "peanuts", "tree nuts"),
    *("soy", "sesame", "mustard", "celery", "lupin", "sulphites"),
)
_ARTICLE = r"(?:the |this |these |an? )?"


def _targets(question: Question) -> tuple[list[Named], Named | None]:
    """What is looked for, and the food that it is looked for in. Foods after "if I use" are neither."""
    condition = question.has(ASKS["condition"])
    start, end = condition.span() if condition else (0, 0)
    named = [each for each in avoidables_in(question.text) if not start <= each.start < end]
    for each in named if len(named) > 1 else ():
        before = question.text[: each.start]
        is_subject = each is named[0] and re.search(rf"\b(?:is|are|does|do|has) {_ARTICLE}$", before)
        is_listed = re.match(r"[ -]free|,| (?:and|or|allerg)", question.text[each.end :])
        is_place = re.search(rf"\b(?:in|can (?!not)\w+ .*(?:eat|have)) {_ARTICLE}$", before)
        if (is_place or (is_subject and not is_listed)) and not Restriction(each.what).is_diet:
            return [other for other in named if other is not each], each
    return named, None


def _restrictions(question: Question, named: Iterable[Named]) -> list[Restriction]:
    is_allergy = question.has(ASKS["allergy"])
    return list(dict.fromkeys(Restriction(each.what, "allergy" if is_allergy else "diet") for each in named))


def stated_restrictions(question: Question) -> list[Restriction]:
    """Those in "he's allergic to nuts and soy, what can replace the milk?"."""
    spans = [found.span() for found in re.finditer(ASKS["stated_allergy"], question.text)]
    return [
        Restriction(each.what, "allergy")
        for each in avoidables_in(question.text)
        if Restriction(each.what).is_diet
        or any(start <= each.start < end for start, end in spans)
        or re.match(r"co?eliac", question.text[each.start :])
        or re.match(r"(?:,? (?:and |or )?\w+)?[ -](?:free|allerg|intoleran)", question.text[each.end :])
    ]


def _is_asked(question: Question, named: list[Named]) -> bool:
    if question.has(ASKS["about_allergies"]):
        return False
    if question.has(ASKS["allergy"]):
        return True
    unconditional = Question(re.sub(ASKS["condition"], "", question.text))
    if unconditional.has(ASKS["not_presence"]) or question.topic:
        return False
    has_diet = any(Restriction(each.what).is_diet for each in named)
    is_a_name = len(named) == 1 and question.text.strip(" ?") == question.text[named[0].start : named[0].end]
    return bool(has_diet or is_a_name or unconditional.has(ASKS["presence"]))


def _is_the_recipe(question: Question, place: Named, recipe: Recipe) -> bool:
    is_this = re.search(r"\b(?:the|this|these) $", question.text[: place.start])
    return bool(is_this) or keywords(question.text[place.start : place.end]) <= name_words(recipe)


def _strange_words(question: Question, named: list[Named]) -> list[str]:
    """Unknown words that stand where an allergen would: a misspelt one must not go unremarked."""
    masked = question.text
    for each in named:
        masked = masked[: each.start] + "@" * (each.end - each.start) + masked[each.end :]
    after_cue = r"(?:allergic to|\bany|contains?|@,?(?: and| or|,)) (?=([a-z]+))"
    before_cue = r"\b([a-z]+)(?=,? (?:and|or) @|[ -]free\b| allergy)"
    words = (after or before for after, before in re.findall(f"{after_cue}|{before_cue}", masked))
    ordinary = note_words() | keywords(WORDING["with_allergies"])
    return list(dict.fromkeys(word for word in words if keywords(word) - ordinary and not food_named(word)))


def _about_a_food(name: str, restrictions: list[Restriction]) -> list[str]:
    item, findings = Ingredient(name), []
    # A dish is as its cook makes it, so the table cannot speak for it.
    if not item.known or not item.food or item.food.vague or item.food.group == "prepared":
        return []
    for each in restrictions:
        if each.rules_out(item):
            findings.append(
                f"{capitalized(name)}, as usually made: {'not' if each.is_diet else 'contains'} {each.what}."
            )
        elif each.may_rule_out(item):
            findings.append(f"Some brands of {name} contain {_doubts(each, [item])}: read the label.")
        elif each.tags or each.is_diet:
            found = (
                f"nothing in {name} that is not {each.what}" if each.is_diet else f"no {each.what} in {name}"
            )
            findings.append(f"I know of {found}, but brands differ: read the label.")
    return findings


def in_a_food(question: Question, recipe: Recipe | None) -> Answer | None:
    """ "Is there gluten in soy sauce?" """
    named, place = _targets(question)
    if not place or not _is_asked(question, named) or (recipe and _is_the_recipe(question, place, recipe)):
        return None
    findings = _about_a_food(question.text[place.start : place.end], _restrictions(question, named))
    return Answer(" ".join(findings), "the food table") if findings else None


def in_the_recipe(question: Question, recipe: Recipe) -> Answer | None:
    named, place = _targets(question)
    if not _is_asked(question, named) or (place and not _is_the_recipe(question, place, recipe)):
        return None
    # In "can a coeliac eat the pancakes" the pancakes are the dish.
    sought = [each for each in named if Restriction(each.what).tags or not _is_the_dish(question, each)]
    restrictions = _restrictions(question, sought)
    is_about_it = restrictions or question.has(r"allerg|[ -]free\b|\bin (?:it|this|here|these)\b")
    strange = _strange_words(question, named) if is_about_it else []
    lines = [
        f"I do not know “{word}” as a food, so I have not checked for it. Is it spelt right?"
        for word in strange
    ]
    if restrictions:
        lines += [line for each in restrictions for line in _findings(recipe, each)]

    elif question.has("allerg"):
        lines += _every_allergen(recipe)
    else:
        return Answer("\n".join(lines), "the food table") if lines else None
    if condition := question.has(ASKS["condition"]):
        lines.insert(0, "As the recipe stands:")
        added = [
            found
            for found in find_foods(condition[0])
            if all(found.food is not item.food for item in recipe.ingredients)
        ]
        lines += [
            line
            for each in added
            for line in _about_a_food(condition[0][each.start : each.end], restrictions)
        ]
    if unknown := [item for item in recipe.ingredients if not item.known]:
        lines.append(f"Unchecked, as not in my food table: {_lines(unknown)}.")
    if not recipe.ingredients:
        lines.append(NOTHING_LISTED)
    if question.has(ASKS["allergy"]) or any(each.tags and not each.is_diet for each in restrictions):
        lines.append("For an allergy, read the label of everything packaged too.")
    broken = [each for each in restrictions if any(found.certain for found in conflicts(recipe, [each]))]
    wish = joined(each.what if each.is_diet else f"without {each.what}" for each in broken)
    suggestion = f"make it {wish}" if broken and question.has(ASKS["wish"]) else None
    return Answer("\n".join(lines), f"{INGREDIENTS} and the food table", suggestion)


def of_a_class(question: Question, recipe: Recipe) -> Answer | None:
    """However it is worded, a question that names an allergen with no line of its own asks where it is."""
    named = [
        each
        for each in avoidables_in(question.text)
        if Restriction(each.what).tags
        and not keywords(question.text[each.start : each.end]) <= recipe_words(recipe)
    ]
    if (
        not named
        or question.topic
        or points_elsewhere(question, recipe)
        or question.has(ASKS["not_presence"])
    ):
        return None
    return in_the_recipe(Question(f"is there any {' or '.join(each.what for each in named)} in this"), recipe)


def _is_the_dish(question: Question, named: Named) -> bool:
    return bool(re.search(r"\b(?:this|these|(?:eat|have|is|are) the) $", question.text[: named.start]))


def _lines(items: Iterable[Ingredient]) -> str:
    return "; ".join(dict.fromkeys(map(str, items)))


def _doubts(restriction: Restriction, items: list[Ingredient]) -> str:
    return joined(sorted({doubt for item in items for doubt in restriction.doubts(item)}), "or")


def _findings(recipe: Recipe, restriction: Restriction) -> list[str]:
    found, what = list(conflicts(recipe, [restriction])), restriction.what
    certain = [each.ingredient for each in found if each.certain]
    doubtful = [each.ingredient for each in found if not each.certain]
    lines = []
    if certain:
        lines.append(f"{'It is not' if restriction.is_diet else 'It contains'} {what}: {_lines(certain)}.")
    if doubtful:
        lead = "Also read" if certain else "It depends on the brands. Read"
        doubts = _doubts(restriction, doubtful)
        lines.append(f"{lead} the label on these, as some contain {doubts}: {_lines(doubtful)}.")
    if not found and recipe.ingredients:
        lines.append(
            f"I found no ingredient that is not {what}."
            if restriction.is_diet
            else f"I found no {what} in the ingredients."
        )
    return [*lines, *filter(None, [restriction.caveat])]


def _every_allergen(recipe: Recipe) -> list[str]:
    found = list(conflicts(recipe, (Restriction(what, "allergy") for what in _ALLERGENS)))

    def named(certain: bool) -> str:
        names = {
            what: dict.fromkeys(
                each.ingredient.name for each in found if each[1:] == (Restriction(what, "allergy"), certain)
            )
            for what in _ALLERGENS
        }
        return "; ".join(f"{what} ({', '.join(each)})" for what, each in names.items() if each)

    lines = ["I looked for the 14 major allergens only.", f"It contains {named(True) or 'none for certain'}."]
    return lines + [f"Read the labels for {named(False)}."] * bool(named(False))


def how_spicy(question: Question, recipe: Recipe) -> Answer | None:
    if not question.has(ASKS["spicy"]):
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
