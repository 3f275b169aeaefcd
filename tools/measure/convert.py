"""Converting a recipe's units, in its lines and in its steps."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal

from tools.base.errors import BadInput
from tools.base.text import joined, short_request
from tools.measure.lengths import lengths_in, with_lengths
from tools.measure.remeasure import Measured, remeasured
from tools.measure.temperatures import is_setting, readings, with_temperatures
from tools.measure.units_wish import SYSTEMS, WORDS, Wanted, read_wanted
from tools.measure.wishes import plain
from tools.recipe.amounts import Amount, amounts_in_line, amounts_in_step, splice
from tools.recipe.change import Change, make_change
from tools.recipe.edits import Edit, Reword, RewriteStep
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import links_of
from tools.recipe.numbers import exact
from tools.recipe.quantity import Quantity
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.step_words import sentences
from tools.recipe.units import PIECE_GRAMS

_UP_TO_FOOD = re.compile(
    r"\.?(?: ?\([^)]*\)|/\S+(?: [a-z]+)?| sticks?)?(?: more)?(?: of)?(?: the)?(?: (?!(?:and|in|into|to|on|"
    r"over|for|with|at|per|each)\b)[\w-]+,?){0,3} ",
    re.I,
)
_OWN_FIGURE = re.compile(
    r"(?:[\d¼-¾⅐-⅞]|\b(?:an?|one|two|three|half an?) (?=cup|stick|pound|ounce|t\w+spoon))"
    r".*?(?= (?:in|to|into|as|for|on|with|weighs?)\b|[?,]|$)"
)
_MADE_OF_IT = re.compile(r" (?:mixture|mix|batter|dough|filling|sauce|water|liquid|cooking)\b", re.I)


def convert(recipe: Recipe, wish: str, restrictions: Iterable[Restriction] = ()) -> Change:
    """A question, such as "what is 350°F in Celsius?", is answered in the remarks and changes nothing."""
    wish = plain(short_request(wish))
    if answer := _answer(recipe, wish):
        return make_change(recipe, (), answer, restrictions)
    return _converted(recipe, read_wanted(recipe, wish), restrictions)


def convert_to(
    recipe: Recipe, system: Literal["metric", "us"], restrictions: Iterable[Restriction] = ()
) -> Change:
    if system not in SYSTEMS:
        raise BadInput(f'The units can be "metric" or "us", not "{system}".')
    return _converted(recipe, SYSTEMS[system], restrictions)


def _converted(recipe: Recipe, wanted: Wanted, restrictions: Iterable[Restriction]) -> Change:
    edits = list(_edits(recipe, wanted))
    remarks = (
        _remarks(recipe, wanted, edits)
        if edits
        else ["Nothing in this recipe needs converting to those units."]
    )
    return make_change(recipe, edits, remarks, restrictions)


def _edits(recipe: Recipe, wanted: Wanted) -> Iterator[Edit]:
    for index, item in enumerate(recipe.ingredients):
        line = _line(item, wanted) if wanted.lines is None or index in wanted.lines else str(item)
        if (line := _dials_and_lengths(line, wanted)) != str(item):
            yield Reword(str(item), line)
    for index, step in enumerate(map(str, recipe.steps)):
        text = remeasured(step, amounts_in_step(step), wanted, partial(_in_step, recipe, index, wanted))
        if (text := _dials_and_lengths(text, wanted)) != step:
            yield RewriteStep(index + 1, text)


def _dials_and_lengths(text: str, wanted: Wanted) -> str:
    for dial in wanted.dials:
        text = with_temperatures(text, dial)
    return with_lengths(text, wanted.ruler) if wanted.ruler else text


def _line(item: Ingredient, wanted: Wanted) -> str:
    line = str(item)
    amounts = amounts_in_line(line)

    if wanted.sticks and item.food and item.food.is_a("butter") and item.grams and "stick" not in line:
        sticks = Quantity(exact(item.grams / PIECE_GRAMS["stick butter"]))
        main = next(amount for amount in amounts if amount.scales)
        return splice(line, [(main.start, main.end, f"{sticks} stick{'s' * (sticks.low >= 1.125)}")])

    def of(amount: Amount) -> Measured:
        # One measure of several foods has no one weight.
        if re.match(r"\.? each\b", line[amount.end :]) and len(find_foods(line)) > 1:
            return Measured()
        other = next((found for found in find_foods(line) if found.start >= amount.end), None)
        is_first = not any(each.scales and each.end < amount.start for each in amounts)
        if is_first or not other or not _UP_TO_FOOD.fullmatch(line, amount.end, other.start):
            return Measured(item.food, item)
        return (
            Measured(item.food, item)
            if item.food and item.food.is_a(other.food.name)
            else Measured(other.food)
        )

    return remeasured(line, amounts, wanted, of)


def _in_step(recipe: Recipe, index: int, wanted: Wanted, amount: Amount) -> Measured | None:
    step = str(recipe.steps[index])
    link = next((link for link in links_of(recipe) if link.step == index and link.start >= amount.end), None)
    if not (link and _UP_TO_FOOD.fullmatch(step, amount.end, link.start)) or _MADE_OF_IT.match(
        step, link.end
    ):
        return Measured() if wanted.lines is None else None
    line = next(iter(link.ingredients), None)
    if wanted.lines is not None and line not in wanted.lines:
        return None
    if line is None or link.several:
        return Measured(link.food if link.food and "liquid" in link.food.traits else None)
    item = recipe.ingredients[line]
    # The juice of a listed lemon is not measured like the lemon.
    is_part = link.food and item.food and not item.food.is_a(link.food.name) and link.food.grams_per_cup
    is_short_name = link.food and item.food and item.food.name.endswith(f" {link.food.name}")
    return Measured(link.food) if is_part and not is_short_name else Measured(item.food, item)


def _settings(before: Iterable[str], wanted: Wanted) -> list[str]:
    """The sentences that hold a temperature, converted."""
    only_dials = Wanted(dials=wanted.dials)
    found = (each for step in before for each in sentences(step) if readings(each))
    return [_dials_and_lengths(sentence, only_dials) for sentence in found]


def _remarks(recipe: Recipe, wanted: Wanted, edits: list[Edit]) -> Iterator[str]:
    steps = [edit.text for edit in edits if isinstance(edit, RewriteStep)]
    if wanted.dials:
        yield from [
            sentence
            for sentence in _settings(steps, wanted)
            if "oven" in sentence and is_setting(sentence, readings(sentence)[0][0])
        ][:1]
    lines = [
        (Ingredient(edit.ingredient), Ingredient(edit.line)) for edit in edits if isinstance(edit, Reword)
    ]
    kinds = [(old.name, _kind(old), _kind(new), Measured(old.food).pours) for old, new in lines]
    has_cups = any(re.search(r"\bcups?\b", f"{old} {new}") for old, new in lines)
    if has_cups and any(old != new and not pours for _, old, new, pours in kinds):
        yield "Cups are level US cups (237 ml), spooned full, and each food is converted by its own density."
    solids = [(name, new) for name, _, new, pours in kinds if not pours]
    if wanted.solids in ("g", "oz") and (left := [name for name, new in solids if new == "volume"]):
        yield f"I have no weight for a cup of {joined(left, 'or')}, so that stays a volume."
    if wanted.solids == "cup" and (left := [name for name, new in solids if new == "mass"]):
        yield f"A cup does not suit the {joined(left, 'or')}: go by the weight on the pack."


def _kind(item: Ingredient) -> str:
    return item.quantity.unit.kind if item.quantity and item.quantity.unit else ""


def figure_converted(recipe: Recipe, question: str) -> str:
    """For "what is 200C in a fan oven" or "how many grams is a cup of butter"; empty for other questions."""
    wish = _with_degree_signs(plain(question))
    if not (own := _OWN_FIGURE.search(wish)):
        return ""
    rest = wish[: own.start()] + wish[own.end() :]
    is_asked = WORDS.find("any_unit", rest) and not WORDS["how long|minutes|why"].search(wish)
    return "".join(_figure(recipe, own[0], read_wanted(recipe, rest))) if is_asked else ""


def _with_degree_signs(wish: str) -> str:
    return re.sub(
        r"(\d) ?(?:degrees? |[°º] ?)?(c|f|celsius|fahrenheit)\b", lambda m: f"{m[1]}°{m[2][0].upper()}", wish
    )


def _answer(recipe: Recipe, wish: str) -> list[str]:
    asks = WORDS.find("asks", wish)
    if not asks and not re.match(r"(?:convert )?[\d¼-¾⅐-⅞]", wish):
        return []
    wish = _with_degree_signs(wish)
    if own := _OWN_FIGURE.search(wish):
        rest = wish[: own.start()] + wish[own.end() :]
        if WORDS.find("any_unit", rest):
            return [] if WORDS.find("orders", rest) else _figure(recipe, own[0], read_wanted(recipe, rest))
    if not asks or WORDS["{into_the_recipe}|{orders_it_all}"].search(wish):
        return []
    wanted = read_wanted(recipe, wish)
    if wanted.dials and not (wanted.solids or wanted.liquids):
        return _settings(map(str, recipe.steps), wanted) or ["This recipe gives no temperature."]
    if wanted.lines is None:
        return []
    items = (recipe.ingredients[index] for index in sorted(wanted.lines))
    return [f"That is {_line(item, wanted)}." for item in items]


def _figure(recipe: Recipe, said: str, wanted: Wanted) -> list[str]:
    """The cook's own amount, temperature or length, in the wanted units."""
    if wanted.dials and (number := re.match(r"\d{2,3}(?!\d|°[CF])", said)):
        is_fahrenheit = "C" in wanted.dials or ("F" not in wanted.dials and int(number[0]) >= 275)
        said = f"{number[0]}°{'F' if is_fahrenheit else 'C'}"
    if found := readings(said):
        lead = "oven at " if found[0][0].celsius >= 105 else ""
        new = _dials_and_lengths(lead + said, wanted).removeprefix(lead)
    elif lengths_in(said):
        new = _dials_and_lengths(said, wanted)
    else:
        item = Ingredient(said)
        if not item.food and "stick" in said:
            item = Ingredient(f"{said} of butter")
        is_weight = wanted.solids in ("g", "oz")
        new = _line(
            item,
            Wanted(
                wanted.solids or wanted.liquids,
                wanted.solids if is_weight and item.food else wanted.liquids,
                spoons=True,
            ),
        )
    if beside := re.fullmatch(rf"{re.escape(said)} \((.+)\)", new):
        new = beside[1]
    return [f"{said} is {new}."] if new != said else []
