"""The batch that uses up what the cook says is in the kitchen."""

import re
from fractions import Fraction
from typing import NamedTuple

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.measure.scale_wish import WORDS
from tools.recipe.amounts import amounts_in_line
from tools.recipe.foods import Mention, find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import ingredients_named
from tools.recipe.line_words import LINKS, descriptors
from tools.recipe.numbers import exact, nearest
from tools.recipe.recipe import Recipe
from tools.recipe.units import CONTAINERS, PIECES
from tools.recipe.words import stems

_BUNDLES = frozenset(load_toml(__file__, "scale_wishes.toml")["bundles"])
# "Cut the butter by 20 g" tells of no stock.
_BY_SO_MUCH = re.compile(r"(?: up| down| back)? by (?!weight|volume)")


class Stock(NamedTuple):
    factor: Fraction
    item: Ingredient
    span: tuple[int, int]
    """Where the wish says so."""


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
        if _BY_SO_MUCH.match(wish, found.end):
            continue
        name = wish[found.start : found.end]
        same = [item for item in lines if item.food is lines[0].food]
        if loss := _after_a_loss(wish, found, same):
            stocks.append(loss)
            continue
        if own := _beside_the_recipes(wish, found):
            amount, span = own
        elif after := WORDS["{weighs}"].match(wish, found.end + 1):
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


def _beside_the_recipes(wish: str, food: Mention) -> tuple[str, tuple[int, int]] | None:
    """In "it wants 200 g of chocolate and my bar is 150", the second amount, in the unit of the first."""
    theirs = WORDS["{recipes_own} {n}[ -]?(?P<unit>{unit})?(?: [a-z]+){0,2} $"].search(wish[: food.start])
    mine = WORDS["(?:{has}|is|are|weighs)(?: about)? (?P<n>{n})[ -]?(?P<unit>{unit})?"].search(wish, food.end)
    if not (theirs and mine) or WORDS["{people}"].match(wish[mine.end() :].lstrip()):
        return None
    return f"{mine['n']} {mine['unit'] or theirs['unit'] or ''}", (theirs.start(), mine.end())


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
    return "cans" if words & CONTAINERS else " ".join(sorted(words & _BUNDLES))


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
