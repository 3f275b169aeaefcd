"""Finding the foods, allergens and diets of a request, each with its amount and its place in the dish."""

import re

from tools.base.data import load_toml
from tools.customize.parts import PART_NAMES, part_named
from tools.customize.swapping import KINSHIP
from tools.customize.targets import is_in
from tools.customize.wishes import VAGUE_COUNTS, Thing
from tools.recipe.foods import food_named
from tools.recipe.number_words import SPELLED
from tools.recipe.numbers import DIGITS, NUMBER, as_fraction, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Named, Restriction, avoidables_in
from tools.recipe.roles import is_among
from tools.recipe.step_words import STEP_WORDS
from tools.recipe.units import PIECES, UNIT
from tools.recipe.words import any_form_of, any_of, singular, stems

_REQUESTS = load_toml(__file__, "requests.toml")
# Each thing is one private-use character in the text that the patterns read.
FIRST_LISTED, FIRST_UNLISTED, FIRST_DIET, MOST_THINGS = 0xE000, 0xE100, 0xE200, 0x100
_MEASURE = rf"(?:{UNIT}|(?:(?:big|small|large|good) )?{any_form_of(PIECES)}\b)"
AMOUNT = rf"(?:{NUMBER} ?{_MEASURE}|{DIGITS}(?![\d%x])|(?:one|two|three|four|five|six|eight|ten)\b)"
_AMOUNT_BEFORE = re.compile(
    rf"(?<![\w/.])({AMOUNT}|an?(?= (?:extra |more )?$)|a (?:few|couple(?: of)?) {_MEASURE}|a couple|handful|pinch) "
    r"(?:of )?(?:the )?(?P<extra>(?:more|extra) )?$"
)
_ADJECTIVES = re.compile(rf"(?:\b(?:{_REQUESTS['adjectives']}) )+$")
_LABEL = re.compile(r"\b(?:\w+-free|vegan|vegetarian|veggie|plant-based|keto|halal|kosher) ")
_CHOOSES = re.compile(r"\b(?:use|using|with|for|to|add|some|in|have|got|try|of) (?:an? |the |some )?$")
_APPLIANCE = re.compile(
    rf" {any_form_of(set(STEP_WORDS['equipment']) - set(_REQUESTS['not_equipment']))}\b(?![- ]fr[iy])"
)
_PER_PERSON = re.compile(
    r"(?:\b(?:use|with|want|only) )*\b(\d|an?|one|two|three) ([a-z]+(?: [a-z]+)?) "
    r"(?:each|apiece|(?:per|a) (?:person|head|serving|portion))\b"
)
_PART_ASKED = re.compile(
    rf"\b(?:the|no|more|extra|less|much|double|triple|without|skip|bought|made) (?:\w+ )??({PART_NAMES})\b"
)
_ELSEWHERE = re.compile(
    r" (?:only )?(?:on (?:the )?(top|side)|(?:as|for) (?:a |the )?(garnish|topping)"
    r"|(to serve)|(?:in )?between the (layers))\b"
)


def marked(text: str, recipe: Recipe) -> tuple[str, dict[str, Thing]]:
    """The text with one character in place of each thing, and what each of those stands for."""
    text = re.sub(r"\b(\w+) free\b(?! (?:of|from|range))", r"\1-free", re.sub("[\ue000-\uf8ff]", "", text))
    text = re.sub(r"\b(egg|meat|flour|sugar|nut|milk)less\b", r"\1-free", text)
    text = re.sub(r"\bun(frost|glaz|ic)ed\b", "no frosting", text)
    text = _PER_PERSON.sub(lambda found: _for_everyone(found, recipe), text)
    sections = [word for item in recipe.ingredients for word in stems(item.section)[-1:]]
    part = re.compile(
        rf" (?:only |just )?(?:in|from|to|on|of|for) the "
        rf"({any_of([*_REQUESTS['parts'], *sections])})s?\b(?: only)?"
    )
    things: dict[str, Thing] = {}
    result, position = "", 0
    for named in _named(text, recipe)[:MOST_THINGS]:
        if named.start < position:
            continue
        before, end = text[position : named.start], named.end
        # Nothing of "sweet potato masher" is about the food, nor about sweetness.
        if _APPLIANCE.match(text, end):
            result, position = f"{result}{before}kitchen", end
            continue
        # In "banana pancakes" only the banana is news.
        if (
            things
            and before == " "
            and recipe.title.lower().removesuffix("s").endswith(text[named.start : end].removesuffix("s"))
        ):
            position = end
            continue
        is_diet = Restriction(named.what).is_diet or text[named.start : end] in (
            "coeliac",
            "celiac",
            "teetotal",
            "sober",
        )
        adjectives = None if is_diet else _ADJECTIVES.search(before)
        before, name = (before[: adjectives.start()], adjectives[0]) if adjectives else (before, "")
        name += text[named.start : end]
        amount = None if is_diet else _AMOUNT_BEFORE.search(before)
        where = "raw" if name.startswith("raw ") else ""
        if place := _ELSEWHERE.match(text, end) or part.match(text, end):
            said = next(filter(None, place.groups()))
            where, end = {"garnish": "top", "to serve": "side"}.get(said, said), place.end()
        thing = Thing(
            name,
            named.what,
            food_named(text[named.start : named.end]),
            _in_digits(amount[1]) if amount else "",
            where,
        )
        first = FIRST_DIET if is_diet else FIRST_LISTED if is_in(recipe, thing) else FIRST_UNLISTED
        things[mark := chr(first + len(things))] = thing
        if amount:
            before = before[: amount.start()] + (
                "add " if amount["extra"] and amount[1] not in VAGUE_COUNTS else amount["extra"] or ""
            )
        # "Eggplant parmesan" is another dish, where "eggplant" alone may be an addition.
        is_rival = (
            is_among(thing.food, KINSHIP["meaty"]) and stems(text[end:])[:1] == stems(recipe.title)[-1:]
        )
        result, position = result + before + mark + " instead" * is_rival, end
    return result + text[position:], things


def _for_everyone(found: re.Match[str], recipe: Recipe) -> str:
    """For four, "one egg each" is "use 4 eggs"."""
    if not (recipe.servings and food_named(found[2])):
        return found[0]
    each = 1 if found[1] in ("a", "an") else parse_number(found[1])
    return f"use {each * recipe.servings} {found[2]}"


def _in_digits(amount: str) -> str:
    """A bare "a" stays, as it may be no amount at all."""
    amount = re.sub(r"^(?=handful|pinch)", "1 ", re.sub(r"^a few", "3", amount))
    number = re.match(SPELLED, amount)
    if not number or amount in VAGUE_COUNTS:
        return amount
    return as_fraction(parse_number(number[0])) + amount[number.end() :]


def _named(text: str, recipe: Recipe) -> list[Named]:
    """A label that picks a product ("use vegan butter") is part of its name; any other is a wish."""
    found = [_flavor_of(each, text, recipe) for each in avoidables_in(text)]
    for label in reversed(list(_LABEL.finditer(text))):
        following = next((each for each in avoidables_in(text[label.end() :]) if each.start == 0), None)
        end = label.end() + following.end if following else label.end()
        is_chosen = _CHOOSES.search(text[: label.start()]) or re.match(
            r" (?:instead|in place|rather|not)\b", text[end:]
        )
        is_dish = not following or Restriction(following.what).is_diet or text[end:].startswith("-free")
        found = [each for each in found if not label.start() <= each.start < end]
        if following and is_chosen and not is_dish:
            whole = food_named(text[label.start() : end])
            found.append(
                Named(whole.name, label.start(), end) if whole else Named(following.what, label.end(), end)
            )
        else:
            word = label[0].strip().removesuffix("-free")
            found += [
                Named(each.what, label.start() + each.start, label.start() + each.end)
                for each in avoidables_in(word)
            ]
            found += [Named(following.what, label.end(), end)] if following else []
    return sorted([*found, *_own_words(text, recipe, found)], key=lambda each: each.start)


def _flavor_of(named: Named, text: str, recipe: Recipe) -> Named:
    """Said of a lemon cake, "chocolate cake" names only chocolate."""
    said = text[named.start : named.end]
    flavor, _, dish = said.rpartition(" ")
    title = " ".join(stems(recipe.title))
    is_variant = title.endswith(singular(dish)) and said not in recipe.title.lower()
    is_dish = is_among(food_named(said), ["prepared", "sweet"]) or singular(dish) in _REQUESTS["dishes"]
    if is_variant and is_dish and (food := food_named(flavor)):
        return Named(food.name, named.start, named.start + len(flavor))
    return named


def _own_words(text: str, recipe: Recipe, found: list[Named]) -> list[Named]:
    """Foods that the recipe lists and the table lacks, and its parts: "skip the drizzle"."""
    words = {
        word for item in recipe.ingredients for word in item.reading.strange_words if word in stems(item.name)
    }
    asked = _PART_ASKED.finditer(text)
    words.update(singular(each[1]) for each in asked if part_named(recipe, each[1]))
    return [
        Named(word[0], *word.span())
        for word in re.finditer(r"\w{4,}", text)
        if words & {word[0], singular(word[0])}
        and not any(each.start <= word.start() < each.end for each in found)
    ]
