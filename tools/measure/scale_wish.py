"""The factor that a wish asks for: outright, by a number of servings, or by what is in the kitchen."""

import re
from fractions import Fraction
from typing import NamedTuple

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.measure.wishes import Patterns
from tools.recipe.amounts import amounts_in_line
from tools.recipe.foods import Mention, find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_edits import ingredients_named
from tools.recipe.line_words import LINKS, descriptors
from tools.recipe.numbers import DIGITS, exact, nearest, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.units import CONTAINERS, PIECES, UNIT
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
    span: tuple[int, int]
    """Where the wish says so."""


def with_digits(wish: str) -> str:
    def number(found: re.Match[str]) -> str:
        return str(sum(_SPELLED[word] for word in re.split("[ -]", found[0])))

    tens, units = (
        any_of(w for w, n in _SPELLED.items() if n in values) for values in (range(20, 100, 10), range(1, 10))
    )
    wish = re.sub(r"\b(this|that|the|last|which|big|small) one\b", r"\1", wish)
    wish = re.sub(rf"\b(?:{tens}[ -]{units}|{any_of(_SPELLED)})\b", number, wish)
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
    lead = re.match(r" (?:(?:of|the|as|much|many|up|on|amount|quantity|an?) )*", wish[end:])
    is_stock = WORDS["(?:have|got) $"].search(wish[:start]) and lead and re.search("the|as", lead[0])
    if not lead or is_stock or WORDS["{whole}"].match(wish, end + lead.end()):
        return False
    return any(
        found.start == end + lead.end() and found.food.group != "prepared" for found in find_foods(wish)
    )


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


def read_stock(recipe: Recipe, wish: str) -> list[Stock]:
    """For each ingredient of which the cook has a stated amount, the batch that uses it up."""
    stocks: list[Stock] = []
    named = {
        found: [
            recipe.ingredients[index] for index in ingredients_named(recipe, wish[found.start : found.end])
        ]
        for found in find_foods(wish)
        if found.food.group != "prepared"
    }
    listed = {found: lines for found, lines in named.items() if lines}
    for found, lines in listed.items():
        name = wish[found.start : found.end]
        same = [item for item in lines if item.food is lines[0].food]
        if loss := _after_a_loss(wish, found, same):
            stocks.append(loss)
            continue
        if after := WORDS["{weighs}"].match(wish, found.end + 1):
            amount, span = after["amount"], (found.start, after.end())
        elif before := _amount_before(wish[: found.start]):
            amount, span = before, (found.start - len(before), found.end)
        elif len({each.food for each in listed}) == 1 and not stocks and (only := _only_amount(wish)):
            amount, span = only[0], only.span()
        else:
            continue
        stocks.append(Stock(_share(_as_line(amount, name), same), lines[0], span))
    return stocks


def _as_line(amount: str, name: str) -> Ingredient:
    return Ingredient(re.sub(r"^an? (?=\d)|\bsingle ", "", f"{amount.strip()} {name}"))


def _after_a_loss(wish: str, food: Mention, lines: list[Ingredient]) -> Stock | None:
    """In "I dropped an egg" the amount is what is gone. What is said to be left outranks it."""
    name = wish[food.start : food.end]
    gone = WORDS[
        "(?P<verb>{lost_before} )?(?P<amount>{n}(?:[ -]?{unit})?|an?)(?: of)?(?: the| my)? $"
    ].search(wish[: food.start].rstrip() + " ")
    is_lost = gone and (gone["verb"] or WORDS["{lost_after}"].match(wish, food.end + 1))
    if not (gone and is_lost) or WORDS["in|into"].match(wish, food.end + 1):
        return None
    rest = wish[food.end :]
    if left := WORDS.find("rest_left", rest) or _only_amount(rest):
        amount = left.groupdict().get("amount") or left[0]
        return Stock(_share(_as_line(amount, name), lines), lines[0], (gone.start(), food.end + left.end()))
    lost = _as_line(re.sub("^an?$", "1", gone["amount"]), name)
    return Stock(1 - _share(lost, lines), lines[0], (gone.start(), food.end))


def _only_amount(wish: str) -> re.Match[str] | None:
    """With one food and one amount in the wish, the words between them do not matter."""
    amounts = [
        found
        for found in WORDS[
            "{n}[ -]?{unit}|{n}(?= left)|(?:(?<=have )|(?<=got )|(?<=im down to )){n}(?=\\W*$|[,.] )"
        ].finditer(wish)
        if not WORDS["(?:{asks_for}|{recipes_own})(?: an?| the)? $"].search(wish[: found.start()])
        and not WORDS["{n}[ -]?(?:cm|inch(?:es)?|in)"].fullmatch(found[0])
    ]
    return amounts[0] if len(amounts) == 1 else None


def read_kept(recipe: Recipe, wish: str) -> list[int]:
    """The lines that are to stay as they are, as in "double everything except the chili"."""
    said = " ; ".join(found["before"] or found["between"] for found in WORDS["{kept}"].finditer(wish))
    names = (said[found.start : found.end] for found in find_foods(said))
    return list(dict.fromkeys(line for name in names for line in ingredients_named(recipe, name)))


def _amount_before(text: str) -> str:
    """The "2 ripe " that ends the text before a food, unless the wish is to add that much."""
    for found in WORDS["{n}(?:[ -]?{unit})?|(?:half )?an?(?: {unit})?"].finditer(text):
        between = set(stems(text[found.end() :]))
        describes = re.fullmatch(
            r"[a-z ]*", text[found.end() :]
        ) and between <= descriptors() - LINKS | PIECES | {"of", "single"}
        is_article = found[0] in ("a", "an") and not (
            between & {*PIECES, "single"} or WORDS["{limited}"].search(text)
        )
        if (
            (describes or _is_any_adjective(text, found))
            and not is_article
            and not WORDS["(?:{asks_for}|{serving_word}) $"].search(text[: found.start()])
        ):
            return text[found.start() :]
    return ""


def _is_any_adjective(text: str, number: re.Match[str]) -> bool:
    """The "sad" of "I have 2 sad carrots", which no list of words foresees."""
    rest = text[number.end() :]
    return bool(
        number[0].isdecimal()
        and re.fullmatch(r"(?: [a-z]*[a-rt-z]){1,2} ", rest)
        and WORDS["{has} $"].search(text[: number.start()])
        and not WORDS["{people}|{filler}|{arriving}|{batches}|{unit}|{negated}|no|more|extra|less"].search(
            rest
        )
        and not set(stems(rest)) & (LINKS | CONTAINERS | PIECES)
    )


def _counted_in(item: Ingredient) -> str:
    """What its number counts: mass, volume, cans, a piece such as a stick, or with nothing the food itself."""
    if item.quantity and item.quantity.unit:
        return item.quantity.unit.kind
    words = set(stems(item.text))
    return "cans" if words & CONTAINERS else " ".join(sorted(words & set(_DATA["bundles"])))


def _share(have: Ingredient, lines: list[Ingredient]) -> Fraction:
    """454 g is meant as a pound, and not as a hair more."""
    is_sized = any(not amount.scales for amount in amounts_in_line(have.text))
    alike = all(item.quantity and _counted_in(item) == _counted_in(have) for item in lines)
    grams = have.grams if _counted_in(have) else Ingredient(f"{have.quantity} {lines[0].name}").grams
    if have.quantity and alike and not is_sized:
        share = have.quantity.size / sum(item.quantity.size for item in lines if item.quantity)
    elif grams and all(item.grams for item in lines):
        share = exact(grams / sum(item.grams or 0 for item in lines))
    else:
        raise Unclear(f'The recipe calls for "{lines[0]}". How much do you have, measured that way?')
    neat = nearest(share, (2, 3, 4))
    return neat if abs(neat - share) < share / 100 else share
