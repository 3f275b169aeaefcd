"""How much of something a recipe takes, what it takes, and how much it makes."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from tools.answer.passages import is_foreign, lines_for, quoted, recipe_words, sentences_of
from tools.answer.question import ASKS, WORDING, Question, keywords
from tools.answer.reply import Answer, together
from tools.base.text import capitalized
from tools.nutrition import nutrition_reply
from tools.recipe.amounts import amounts_in_line
from tools.recipe.foods import Mention
from tools.recipe.ingredient import Ingredient
from tools.recipe.numbers import exact, parse_number
from tools.recipe.quantity import Quantity
from tools.recipe.recipe import Recipe
from tools.recipe.units import UNIT, UNITS, Unit, unit_named
from tools.recipe.words import stems

INGREDIENTS = "the recipe's ingredients"
_EACH = ASKS["each"]
_MOST_PEOPLE = 200
_AND = "(?:and|plus)"
_SAYS_HOW_MUCH = r"\d|\b(?:pinch|dash|splash|handful|knob|drizzle|few|little|one|half)\b"
_THE_REST = r"\b(?:remaining|reserved|rest of|half|last|other) (?:\S+ ){0,5}"
_UNIT_ASKED = re.compile(rf"\b(?:in|many) (?P<unit>(?=\w\w){UNIT})")


def listed(item: Ingredient) -> str:
    return f"{item} ({item.section.lower()})" if item.section else str(item)


def how_much(question: Question, recipe: Recipe) -> Answer | None:
    for dish, wrapper in WORDING["counted_by"].items():
        if keywords(dish) <= keywords(recipe.title):
            question = Question(question.text.replace(f"how many {dish}", f"how many {wrapper}"))
    if not (asked := question.has(ASKS["amount"])) or question.has(
        r"\b(?:equals?|instead|too much|can i|could i|how long)\b"
    ):
        return None
    foods: list[Mention] = []
    for mention in (each for each in question.foods if each.start >= asked.end()):
        between = question.text[(foods[-1].end if foods else asked.end()) : mention.start]
        if not re.fullmatch(
            r",? (?:and )?" if foods else r" (?:\w+ )?(?:of )?(?:the )?(?<! in the )", between
        ):
            break
        foods.append(mention)
    foods = foods or [each for each in question.foods if each.end + 1 == asked.start()]
    if not foods and question.has(ASKS["in_all"]) and not question.has(ASKS["time"]):
        foods = question.foods[:1]
    if not foods:
        return _unlisted_name(question, recipe, asked)
    rest = question.text[foods[-1].end :]
    if (
        stems(question.said(foods[0])) == stems(recipe.title)
        or is_foreign(rest, recipe)
        or re.search(r"\b(?:in|from) (?:an?|one) ", rest)
    ):
        return None
    is_unlisted = not lines_for(recipe, foods[0].food, question.said(foods[0]))
    is_in_steps = any(keywords(question.said(foods[0])) <= each.words for each in sentences_of(recipe))
    if is_unlisted and not is_in_steps and foods[0].food.is_a("water") and keywords(rest):
        return None  # How much water the rice takes is kitchen knowledge.
    sized = _for_the_number_asked(question, recipe)
    answer = together(_amount(question, sized, mention) for mention in foods)
    if not question.has(ASKS["for_a_number"]):
        return answer
    return replace(answer, text=f"{sized.makes or 'As written'}: {answer.text}")


def _for_the_number_asked(question: Question, recipe: Recipe) -> Recipe:
    asked = question.has(ASKS["for_a_number"])
    people = parse_number(asked["number"]) if asked else 0
    if not (1 <= people <= _MOST_PEOPLE and recipe.makes and recipe.makes.verb == "Serves"):
        return recipe
    return recipe.scaled(people / recipe.makes.count)


def added_up(question: Question, recipe: Recipe) -> Answer | None:
    """ "What do the flour and the almonds come to?"."""
    is_asked = question.has(ASKS["sum"]) and (
        question.has(ASKS["amount"]) or question.has(r"\bwhat\b.* to\b")
    )
    if not is_asked or question.has(f"{ASKS['time']}|{_EACH}"):
        return None
    question = Question(_with_shared_noun(question.text, recipe))
    pairs = (
        pair
        for pair in pairwise(question.foods)
        if re.fullmatch(rf"(?:,? {_AND}|,) (?:the )?", question.text[pair[0].end : pair[1].start])
    )
    named = [lines_for(recipe, each.food, question.said(each)) for pair in pairs for each in pair]
    lines = list(dict.fromkeys(item for each in named for item in each))
    if len(lines) < 2 or not all(named) or not (total := _total(lines, _unit_asked(question))):
        return None
    return Answer(f"{_about(lines, total)}{total} in all: {'; '.join(map(listed, lines))}.", INGREDIENTS)


def _with_shared_noun(text: str, recipe: Recipe) -> str:
    """In "the caster and the icing sugar" both are sugars."""
    for item in recipe.ingredients:
        if len(words := item.name.lower().split()) > 1:
            kind, noun = map(re.escape, words[-2:])
            text = re.sub(rf"\b{kind}(?= {_AND} (?:\w+ ){{1,3}}{noun})", " ".join(words[-2:]), text)
    return text


def as_added(text: str, recipe: Recipe) -> str:
    """ "How much sugar" may mean the nutrient or the ingredient, so an answer about the one adds the other."""
    question = Question(text.lower())
    named = [each for each in question.foods if each.food.name in ("sugar", "salt")]
    if not named or question.has(_EACH) or not lines_for(recipe, named[0].food, question.said(named[0])):
        return ""
    return f"As an ingredient: {_amount(question, recipe, named[0]).text}"


def _unlisted_name(question: Question, recipe: Recipe, asked: re.Match[str]) -> Answer | None:
    """A food that the table lacks is still on the list."""
    words = keywords(question.clause(asked))
    lines = [item for item in recipe.ingredients if not item.known and words and words <= keywords(item.name)]
    if question.has(r"how many (?:cans|tins)\b"):
        lines = [item for item in recipe.ingredients if re.search(r"\b(?:can|tin)s?\b", item.text)]
    return Answer("; ".join(map(listed, lines)) + ".", INGREDIENTS) if lines else None


def _amount(question: Question, recipe: Recipe, mention: Mention) -> Answer:
    name = question.said(mention)
    lines = _in_parts_asked(question, name, lines_for(recipe, mention.food, name))
    in_steps = [each for each in sentences_of(recipe) if keywords(name) <= each.words]
    if not lines:
        return (
            quoted(in_steps[:3]) if in_steps else Answer(f"The ingredients do not list {name}.", "the recipe")
        )
    text = capitalized("; ".join(map(listed, lines))) + "."
    unit = _unit_asked(question)
    total = _total(lines, unit)
    if total and question.has(_EACH) and recipe.makes:
        share = "a serving" if recipe.makes.verb == "Serves" else "each"
        text = f"About {total * (1 / recipe.makes.count)} {share}, from: {text}"
    elif total and (len(lines) > 1 or (unit and total != lines[0].quantity)):
        text = f"{_about(lines, total)}{total} of {name}{' in all' * (len(lines) > 1)}: {text}"
    elif len(lines) == 1 and lines[0].grams and re.search(r"\beach\)", lines[0].text):
        text = f"About {_by_weight(lines, _weighed_in(lines[0]))} in all: {text}"
    elif not any(item.quantity or re.search(_SAYS_HOW_MUCH, item.text, re.I) for item in lines):
        text = f"The recipe's list gives no amount for {name}: {text}"
    is_shared_out = len(lines) == 1 and any(
        re.search(_THE_REST + re.escape(name), each.text, re.I) for each in in_steps
    )
    if is_shared_out or any(re.search(r"\bdivided\b", item.text) for item in lines):
        text += "".join(f"\n{step}" for step in in_steps[:4])
    return Answer(text, INGREDIENTS)


def _in_parts_asked(question: Question, name: str, lines: list[Ingredient]) -> list[Ingredient]:
    """ "For the icing" picks that part, "without the icing" the others, and "icing included" all."""
    but_for = question.has(ASKS["but_for"])
    unwanted = keywords(but_for[0]) - keywords(name) if but_for else frozenset()
    lines = [item for item in lines if not keywords(item.section) & unwanted] or lines
    rest = re.sub(rf"{ASKS['but_for']}|\b(?:whole|entire) \w+", " ", question.text)
    wanted = frozenset() if re.search(ASKS["all_parts"], rest) else keywords(rest) - keywords(name)
    return [item for item in lines if keywords(item.section) & wanted] or lines


def _unit_asked(question: Question) -> Unit | None:
    found = _UNIT_ASKED.search(question.text)
    return unit_named(found["unit"]) if found else None


def _about(lines: list[Ingredient], total: Quantity) -> str:
    return "About " * any(not item.quantity or _kind(item.quantity) != _kind(total) for item in lines)


def _weighed_in(item: Ingredient) -> Unit | None:
    units = (amount.quantity.unit for amount in amounts_in_line(item.text))
    return next((unit for unit in units if unit and unit.kind == "mass"), None)


def _kind(quantity: Quantity) -> str:
    return quantity.unit.kind if quantity.unit else "count"


def _total(lines: list[Ingredient], unit: Unit | None) -> Quantity | None:
    """Exact where the lines are measured alike, else by weight. None where a line has no amount."""
    quantities = [item.quantity for item in lines if item.quantity]
    if len(quantities) < len(lines):
        return None
    # A lemon's zest and its juice make no sum, as two sugars do.
    foods = {item.food for item in lines}
    if len(foods) > 1 and any(food and food.group in ("fruit", "egg", "spice") for food in foods):
        return None
    kinds = {_kind(each) for each in quantities} | ({unit.kind} if unit else set())
    if kinds == {"count"}:
        # Nor do two cans and three tomatoes.
        if (
            len({item.quantity and item.grams and round(item.grams / item.quantity.size) for item in lines})
            > 1
        ):
            return None
    elif len(kinds) == 1:
        unit = unit or max((each.unit for each in quantities if each.unit), key=lambda each: each.size)
    else:
        return _by_weight(lines, unit)
    parts = [each.to(unit) if unit else each for each in quantities]
    low, high = sum((each.low for each in parts), Fraction()), sum((each.most for each in parts), Fraction())
    return Quantity(low, high if high != low else None, unit)


def _by_weight(lines: list[Ingredient], unit: Unit | None) -> Quantity | None:
    if not all(item.grams for item in lines) or (unit is None and len({item.food for item in lines}) > 1):
        return None
    grams = sum(item.grams or 0 for item in lines)
    if unit is None or unit.kind == "mass":
        return Quantity(exact(float(f"{grams:.3g}")), unit=UNITS["g"]).to(unit or UNITS["g"])
    per_cup = lines[0].food.grams_per_cup if lines[0].food else None
    if unit.kind != "volume" or not per_cup:
        return None
    return Quantity(exact(grams / per_cup), unit=UNITS["cup"]).to(unit)


def how_many_it_serves(question: Question, recipe: Recipe) -> Answer | None:
    if not question.has(ASKS["servings"]) or question.topic or is_foreign(question.text, recipe):
        return None
    first = question.foods[0] if question.foods else None
    is_ingredient = first and not keywords(question.said(first)) <= keywords(f"{recipe.title} {recipe.makes}")
    if is_ingredient or question.has(
        r"\bhow many (?:days|hours|minutes|calories)|how much (?!does|will|do)|to make|(?:wells|holes|layers) "
    ):
        return None
    text = (
        f"It {str(recipe.makes).lower()}." if recipe.makes else "The recipe does not say how many it serves."
    )
    return Answer(text, "the recipe")


def nutrients(question: Question, recipe: Recipe) -> Answer | None:
    is_asked = question.has(ASKS["nutrients"])
    if not is_asked or question.has(r"\bwhy\b|^what is (?!the)") or is_foreign(question.text, recipe):
        return None
    return Answer(nutrition_reply(recipe, question.text), f"{INGREDIENTS} and the USDA's figures")


def what_it_takes(question: Question, recipe: Recipe) -> Answer | None:
    asked = question.has(ASKS["ingredients"])
    if not asked or question.topic or not keywords(question.clause(asked)) - {"mak"} <= recipe_words(recipe):
        return None
    food = next((each for each in question.foods if asked.start() <= each.start <= asked.end() + 1), None)
    if food or not re.search(r"ingredients|\bin|need", asked[0]):
        lines = lines_for(recipe, food.food, question.said(food)) if food else []
    else:
        words = keywords(question.clause(asked)) - keywords(f"{recipe.title} {' '.join(recipe.aliases)} make")
        lines = [item for item in recipe.ingredients if words <= keywords(item.section)]
    return Answer("\n".join(f"- {listed(item)}" for item in lines), INGREDIENTS) if lines else None
