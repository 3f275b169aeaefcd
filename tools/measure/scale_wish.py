"""The factor that a wish asks for: outright, by a number of servings, or by what is in the kitchen."""

import re
from fractions import Fraction
from typing import NamedTuple

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.measure.wishes import Patterns
from tools.recipe.amounts import amounts_in_line
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_edits import ingredients_named
from tools.recipe.numbers import DIGITS, exact, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.units import UNIT
from tools.recipe.words import any_of, singular, stems

_DATA = load_toml(__file__, "scale_wishes.toml")
WORDS = Patterns({**_DATA["words"], "n": rf"(?<![\d.,/-]){DIGITS}(?![\d/]|[.,]\d)", "unit": UNIT})
_SPELLED: dict[str, int] = _DATA["numbers"]


class Count(NamedTuple):
    """A number of servings or pieces."""

    wanted: Fraction
    now: Fraction | None = None
    """What the wish says that the recipe makes now."""
    of_people: bool = False
    noun: str = ""
    is_extra: bool = False
    """`wanted` is on top of the present number, and may be negative."""


class Stock(NamedTuple):
    factor: Fraction
    item: Ingredient


def with_digits(wish: str) -> str:
    def number(found: re.Match[str]) -> str:
        return str(sum(_SPELLED[word] for word in re.split("[ -]", found[0])))

    tens, units = (
        any_of(w for w, n in _SPELLED.items() if n in values) for values in (range(20, 100, 10), range(1, 10))
    )
    wish = re.sub(r"\b(this|that|the|last|which|big|small) one\b", r"\1", wish)
    wish = re.sub(rf"\b(?:{tens}[ -]{units}|{any_of(_SPELLED)})\b", number, wish)
    wish = re.sub(r"\b(\d{1,3}) and a half\b", r"\1.5", wish)
    wish = re.sub(r"\bhalf (?:a )?dozen\b", "6", wish)
    return re.sub(
        rf"\b(?:({DIGITS}) |an? )?dozen\b", lambda found: str(round(12 * parse_number(found[1] or "1"))), wish
    )


def _number(found: re.Match[str], name: str = "n") -> Fraction:
    return parse_number(found[name])


def stated_yield(wish: str) -> tuple[str, Fraction | None, str]:
    """The wish without its "it serves 4", that number, and its verb."""
    found = list(WORDS["{states}"].finditer(wish))
    if not found:
        return wish, None, ""
    verb = "Makes" if found[-1]["verb"].startswith(("make", "yield")) else "Serves"
    return WORDS["{states}"].sub(" ; ", wish), _number(found[-1]), verb


def _is_about_a_food(wish: str, end: int) -> bool:
    """ "Double the garlic" is not the whole recipe."""
    lead = re.match(r" (?:(?:of|the|as|much|many|up|on|amount|quantity|an?) )*", wish[end:])
    foods = find_foods(wish)
    return bool(lead) and any(
        lead
        and found.start == end + lead.end()
        and found.food.group != "prepared"
        and not WORDS["{whole}"].match(wish, found.start)
        for found in foods
    )


def read_factor(wish: str) -> Fraction | None:
    for pattern, rule in _DATA["factors"]:
        for found in WORDS[pattern].finditer(wish):
            if _is_about_a_food(wish, found.end()) or WORDS["{negated} $"].search(wish[: found.start()]):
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
    for pattern in _DATA["changes"]:
        if found := WORDS[pattern].search(wish):
            return Count(_number(found), _number(found, "now"), of_people)
    for pattern, sign in _DATA["extras"]:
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


def read_stock(recipe: Recipe, wish: str) -> list[Stock]:
    """For each ingredient of which the cook has a stated amount, the batch that uses it up."""
    stocks = []
    for found in find_foods(wish):
        before = wish[: found.start]
        said = re.search(
            rf"(?:{DIGITS}|\bhalf an?\b|\ban?\b)(?:[ -]?{UNIT})?(?: (?!and\b|for\b|with\b|people\b)[a-z]+){{0,3}} $",
            before,
        )
        after = re.match(
            rf"(?: \w+)? (?:is|are|weighs?|comes? in) (?:only |just |about )?({DIGITS} ?{UNIT})",
            wish[found.end :],
        )
        if not (said or after) or (
            said and not after and WORDS["{asks_for} $"].search(before[: said.start()])
        ):
            continue
        lines = [
            recipe.ingredients[index] for index in ingredients_named(recipe, wish[found.start : found.end])
        ]
        if not lines or found.food.group == "prepared":
            continue
        amount = f"{after[1]} " if after else said[0] if said else ""
        if re.match(r"an? ", amount) and not re.search(
            rf"\b(?:{UNIT}|single|stick|can|tin)\b|only|just", before[-30:]
        ):
            continue
        have = Ingredient(re.sub(r"^an? (?=\d)|\bsingle ", "", amount) + wish[found.start : found.end])
        same = [item for item in lines if item.food is lines[0].food]
        stocks.append(Stock(_share(have, same), lines[0]))
    return stocks


def _share(have: Ingredient, lines: list[Ingredient]) -> Fraction:
    def kind(item: Ingredient) -> str:
        unit = item.quantity and item.quantity.unit
        pieces = set(stems(item.text)) & {
            "can",
            "tin",
            "jar",
            "stick",
            "head",
            "bulb",
            "bunch",
            "pack",
            "packet",
        }
        return unit.kind if unit else "container" if pieces & {"can", "tin"} else "".join(sorted(pieces))

    sized = [amount for amount in amounts_in_line(have.text) if not amount.scales]
    if have.quantity and not sized and all(item.quantity and kind(item) == kind(have) for item in lines):
        return have.quantity.size / sum(item.quantity.size for item in lines if item.quantity)
    grams = Ingredient(f"{have.quantity} {lines[0].name}").grams if not kind(have) else have.grams
    if grams and all(item.grams for item in lines):
        return exact(grams / sum(item.grams or 0 for item in lines))
    raise Unclear(f'The recipe calls for "{lines[0]}". How much do you have, measured that way?')
