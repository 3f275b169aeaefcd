"""Between an ingredient line and Cooklang's `@name{quantity%unit}(note)`."""

import re

from tools.cookbook.formats.cooklang_syntax import Component, escaped
from tools.recipe.numbers import DIGITS, parse_number
from tools.recipe.units import PIECES, UNIT
from tools.recipe.words import any_form_of

_LINE = re.compile(
    rf"(?:(?P<low>{DIGITS})(?: ?[-–] ?(?P<high>{DIGITS}))?"
    rf"(?: ?(?P<unit>{UNIT}|(?:\([^()]{{1,20}}\) )?{any_form_of(PIECES)}))? (?=[^\W\d]|\d+ ?[^\d /⁄]|\())?"
    r"(?P<name>.+?)(?:, (?P<note>.+))?",
    re.I,
)


def line_of(food: Component) -> str:
    # Of "1|2|3", the first goes with the first number of servings.
    quantity = re.sub(r"(?<=\d) ?/ ?(?=\d)", "/", food.quantity.partition("|")[0])
    quantity = re.sub(r"^(\d+),(?=\d+/\d)", r"\1 ", quantity)
    line = " ".join(filter(None, (quantity, food.unit, food.name)))
    return line + f", {food.note}" * bool(food.note) + " (optional)" * ("?" in food.modifiers)


def declaration(line: str) -> str:
    """With its amount in digits and slashes, which every Cooklang program can scale."""
    found = _LINE.fullmatch(line)
    if not found:
        return ""
    amount = "-".join(_digits(found[end]) for end in ("low", "high") if found[end])
    amount += f"%{escaped(found['unit'])}" if found["unit"] else ""
    name = re.sub(r"^[&?+.-]", r"\\\g<0>", escaped(found["name"].strip(), "|"))
    return f"@{name}{{{amount}}}" + (f"({escaped(found['note'], '()')})" if found["note"] else "")


def _digits(number: str) -> str:
    if re.fullmatch(r"[\d.,]+", number):
        return number if re.search(r"[1-9]\d*[.,]\d{3}\b", number) else number.replace(",", ".")
    whole, part = divmod(parse_number(number), 1)
    return " ".join(str(each) for each in (whole, part) if each) or "0"
