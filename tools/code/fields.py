"""A line of a recipe with braces round the amounts that follow the servings, as `runtime.scaled` reads it."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from tools.base.data import load_toml
from tools.recipe import units
from tools.recipe.amounts import Amount, Change, counted_noun, splice
from tools.recipe.flow.graph import Span
from tools.recipe.numbers import as_decimal, as_fraction
from tools.recipe.words import plural, singular

_INDIVISIBLE = frozenset(load_toml(units.__file__, "units.toml")["words"]["indivisible"])
_HEDGES = ("generous ", "heaped ", "heaping ", "rounded ", "scant ")


def with_fields(
    text: str, amounts: Iterable[Amount] = (), factor: Fraction = Fraction(1), span: Span | None = None
) -> str:
    """`factor` is how far the line has been scaled already, and `span` picks a part of it."""
    start, end = span or (0, len(text))
    inside = (each for each in amounts if each.scales and start <= each.start and each.end <= end)
    changes = {
        change[:2]: change
        for amount in inside
        for change in _fields(text, amount, factor)
        if change[1] <= end
    }
    braces = ((*found.span(), found[0] * 2) for found in re.compile("[{}]").finditer(text, start, end))
    if (0, 0) in changes:
        text = text[0].lower()[0] + text[1:]
    return splice(text[:end], [(0, start, ""), *changes.values(), *braces])


def _fields(text: str, amount: Amount, factor: Fraction) -> Iterator[Change]:
    quantity = amount.quantity * factor
    noun = None if quantity.unit else counted_noun(text, amount.end)
    word = text[slice(*noun)] if noun else ""
    is_metric = bool(quantity.unit and quantity.unit.system == "metric")
    number = "–".join(_number(end, is_metric) for end in (quantity.low, quantity.high) if end is not None)
    gap = amount.gap.lower() if amount.gap.strip(" -") or amount.gap in ("", "-") else " "
    spelled = quantity.unit and quantity.unit.spelled(
        many=quantity.most > 1 and gap != "-", like=amount.spelling
    )
    unit = gap + spelled if spelled else ""
    rules = {
        "whole": amount.whole,
        "least_one": singular(word.lower()) in _INDIVISIBLE,
        "rough": bool(unit) and text.lower().endswith(_HEDGES, 0, amount.start),
        "rounded": factor != 1 and amount.written(quantity) != number + unit,
    }
    rule = next((name for name, applies in rules.items() if applies), "")
    field = f"{{{number}{unit}{':' * bool(rule)}{rule}}}"
    if amount.start == amount.end:
        field += " × " if amount.gap else " "
    elif not unit and re.match(r" \d", text[amount.end : amount.end + 2]):
        field += " ×"
    yield amount.start, amount.end, field
    if noun:
        word = word.lower() if not noun[0] else word
        one, many = (
            (word[0] + singular(word.lower())[1:], word) if amount.quantity.most > 1 else (word, plural(word))
        )
        if one != many:
            yield *noun, f"{{{one}|{many}}}"


def _number(value: Fraction, is_metric: bool) -> str:
    """Exact, however it will be rounded."""
    decimal = as_decimal(value) or "0"
    return decimal if is_metric and Fraction(decimal) == value else as_fraction(value)
