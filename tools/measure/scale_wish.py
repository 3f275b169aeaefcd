"""The factor that a wish asks for: outright, or by a number of servings."""

import re
from fractions import Fraction
from typing import NamedTuple

from tools.base.data import load_toml
from tools.measure.wishes import Patterns
from tools.recipe.foods import find_foods
from tools.recipe.ingredient_names import ingredients_named
from tools.recipe.number_words import ONES, TENS, VALUES
from tools.recipe.numbers import DIGITS, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.units import UNIT
from tools.recipe.words import any_of, singular, stems

_DATA = load_toml(__file__, "scale_wishes.toml")
WORDS = Patterns({**_DATA["words"], "n": rf"(?<![\d.,/-]){DIGITS}(?![\d/]|[.,]\d)", "unit": UNIT})


class Count(NamedTuple):
    """A number of servings or pieces."""

    wanted: Fraction
    now: Fraction | None = None
    """What the wish says that the recipe makes now."""
    of_people: bool = False
    noun: str = ""
    is_extra: bool = False
    """`wanted` is on top of the present number, and may be negative."""


def with_digits(wish: str) -> str:
    def number(found: re.Match[str]) -> str:
        return str(sum(VALUES[word] for word in re.split("[ -]", found[0])))

    wish = re.sub(
        r"\b(?:down to|on|only|just)(?: got| have)? (?:my|the|our) last (?=[a-z])(?!one|two|three|four|few)",
        "only have 1 ",
        wish,
    )
    wish = re.sub(r"\b(this|that|the|last|which|big|small) one\b", r"\1", wish)
    wish = re.sub(rf"\b(?:{TENS}[ -]{ONES}|{any_of(VALUES)})\b", number, wish)
    wish = re.sub(r"\b(\d{1,3}) and a half\b", r"\1.5", wish)
    wish = WORDS[r"(?:an?|(?P<whole>\d{1,3})) (?P<of>{unit}) and a half"].sub(
        lambda found: f"{found['whole'] or 1}.5 {found['of']}", wish
    )
    wish = re.sub(r"\bhalf (?:a )?dozen\b", "6", wish)
    return re.sub(
        rf"\b(?:({DIGITS}) |an? )?dozen\b", lambda found: str(round(12 * parse_number(found[1] or "1"))), wish
    )


def with_full_names(recipe: Recipe, wish: str) -> str:
    """ "Mince" names no food by itself, but beside this recipe it means its beef mince."""
    wish = re.sub(r"(?<=\d)[ -]?pounder\b", " lb", wish)
    for item in recipe.ingredients:
        last = item.name.lower().rpartition(" ")[2]
        is_named = any(item.food and item.food.is_a(found.food.name) for found in find_foods(wish))
        is_short = last.isalpha() and _names_nothing_else(recipe, last)
        if item.food and is_short and not is_named:
            wish = WORDS[f"{singular(last)}s?"].sub(item.food.name, wish)
    meats = [item for item in recipe.ingredients if item.food and "raw" in item.food.traits and item.grams]
    meat = max(meats, key=lambda item: item.grams or 0, default=None)
    if meat and meat.food and not find_foods(wish) and (found := WORDS.find("bare_weight", wish)):
        return f"{wish[: found.end()]} {meat.food.name}{wish[found.end() :]}"
    return wish


def _names_nothing_else(recipe: Recipe, word: str) -> bool:
    """Beside chocolate chips, "chips" are not fries."""
    own = [food for item in recipe.ingredients for food in item.foods]
    is_listed = any(food.is_a(found.food.name) for found in find_foods(word) for food in own)
    return not is_listed and singular(word) not in stems(recipe.title)[-1:]


def _number(found: re.Match[str], name: str = "n") -> Fraction:
    return parse_number(found[name])


def stated_yield(wish: str) -> tuple[str, Fraction | None, str]:
    """The wish without its "it serves 4", that number, and its verb."""
    found = list(WORDS["{states}"].finditer(wish))
    if not found:
        return wish, None, ""
    verb = "Makes" if found[-1]["verb"].startswith(("make", "yield")) else "Serves"
    return WORDS["{states}"].sub(" ; ", wish), _number(found[-1]), verb


def _is_about_a_food(wish: str, start: int, end: int) -> bool:
    """ "Double the garlic" is not the whole recipe, but "I only have half the chicken" is."""
    foods = [each for each in find_foods(wish) if each.food.group != "prepared"]
    within = (each for each in foods if start < each.start and each.end < end)
    if any(not WORDS["{whole}"].match(wish, each.start) for each in within):
        return True  # "Increase the rice by 2 tbsp".
    lead = re.match(r" (?:(?:of|the|as|much|many|up|on|amount|quantity|an?) )*", wish[end:])
    is_stock = WORDS["(?:have|got) $"].search(wish[:start]) and lead and re.search("the|as", lead[0])
    if not lead or is_stock or WORDS["{whole}"].match(wish, end + lead.end()):
        return False
    return any(each.start == end + lead.end() for each in foods)


def read_factor(wish: str) -> Fraction | None:
    for pattern, rule in _DATA["factors"]:
        for found in WORDS[pattern].finditer(wish):
            if _is_about_a_food(wish, *found.span()) or WORDS["{negated} $"].search(wish[: found.start()]):
                continue
            said = found.groupdict()
            n = _DATA["parts"].get(said.get("part") and singular(said["part"]), 1)
            number = (
                Fraction(n) * (_number(found) if said.get("n") else 1) / (100 if said.get("percent") else 1)
            )
            if rule == "divide":
                return 1 / number if number else number
            return (
                {"times": number, "more": 1 + number, "less": 1 - number}.get(rule)
                if rule.isalpha()
                else Fraction(rule)
            )
    return None


def read_count(wish: str) -> Count | None:
    wish = WORDS["{other_number}"].sub(" ; ", wish)
    of_people = bool(WORDS["{people}|{company}"].search(wish))
    if found := WORDS.find("concluded", wish):
        return Count(parse_number(found["n"] or found["enough"]))
    for pattern in _DATA["changes"]:
        if found := WORDS[pattern].search(wish):
            thing = WORDS["{n} (?!{filler}\\b|to\\b|into\\b|rather\\b|{pieces})([a-z]+)"].search(found[0])
            return Count(
                _number(found), _number(found, "now"), of_people, thing[1] if thing and not of_people else ""
            )
    for pattern, sign in () if WORDS.find("and_me", wish) else _DATA["extras"]:
        if found := WORDS[pattern].search(wish):
            return Count(
                sign * (_number(found) if found.groupdict().get("n") else 1), None, of_people, is_extra=True
            )
    if found := WORDS.find("each_for_days", wish):
        return Count(_number(found) * _number(found, "days"), of_people=True)
    groups = [_number(found) for found in WORDS["(?P<n>{n}) (?:{kinds_of_people})"].finditer(wish)]
    cook = 1 if WORDS.find("and_me", wish) else 0
    if groups and not WORDS[
        "(?:for|serves?|feeds?|we are) {n}(?! {kinds_of_people})|{n} (?:of us|in total|in all)"
    ].search(wish):
        return Count(sum(groups, Fraction(cook)), of_people=True)
    for pattern in _DATA["counts"]:
        for found in WORDS[pattern].finditer(wish):
            noun = found.groupdict().get("noun") or ""
            is_people = not WORDS["{pieces}"].match(noun) and (of_people or "{serving}" in pattern)
            return Count(_number(found), None, is_people, "" if is_people else noun)
    for pattern, number in _DATA["households"]:
        if WORDS[pattern].search(wish):
            return Count(Fraction(number), of_people=True)
    return None


def read_each(wish: str) -> Count | None:
    """ "A class of 27, two each", for a recipe that counts pieces."""
    each = WORDS.find("so_many_each", wish)
    heads = WORDS["{n}"].findall(WORDS["{so_many_each}|{other_number}"].sub(" ", wish))
    return Count(parse_number(heads[0]) * _number(each)) if each and len(heads) == 1 else None


def read_kept(recipe: Recipe, wish: str) -> list[int]:
    """The lines that are to stay as they are, as in "double everything except the chili"."""
    said = " ; ".join(found["before"] or found["between"] for found in WORDS["{kept}"].finditer(wish))
    names = (said[found.start : found.end] for found in find_foods(said))
    return list(dict.fromkeys(line for name in names for line in ingredients_named(recipe, name)))
