"""What the formats with named fields share: a recipe from keys and values, and back."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.base.text import one_line, without_entities
from tools.recipe.details import details_from, key_name
from tools.recipe.markdown import MAX_CHARACTERS
from tools.recipe.numbers import as_fraction
from tools.recipe.recipe import MAX_LINES, Recipe, is_label
from tools.recipe.text_lines import STEP_NUMBER, plain, without_marker
from tools.recipe.units import UNIT_WORDS, unit_named
from tools.recipe.yields import Yield

Row = dict[str, Any]
KEYS: dict[str, list[str]] = load_toml(__file__, "formats.toml")["keys"]

_BREAK = re.compile(r"</?(?:br|p|li|ol|ul|div)(?: [^<>]{0,300}|/)?>", re.I)
_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|img|sup|h\d)(?: [^<>]{0,500}|/)?>", re.I)
_HEADING = re.compile(r"#{1,6} +(.+)|\*\*([^*]{1,80})\*\*:?")
_LONGEST_LABEL = 60


def keyed(value: Any) -> Row:
    """With its keys in one spelling. What is no object has none."""
    return {key_name(str(key)): each for key, each in value.items()} if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return [each for each in (value if isinstance(value, list) else [value]) if each]


def text_of(value: Any) -> str:
    """An object stands for its name."""
    value = value.get("name") if isinstance(value, dict) else value
    return value.strip() if isinstance(value, str) else ""


def field(row: Mapping[str, Any], name: str) -> Any:
    return next((row[key] for key in KEYS[name] if row.get(key)), None)


def photo_link(row: Mapping[str, Any]) -> str | None:
    photo = next(iter(items(field(row, "photo"))), None)
    photo = photo.get("url") or photo.get("contentUrl") if isinstance(photo, dict) else photo
    return photo.strip() if isinstance(photo, str) else None


def without_html(text: str) -> str:
    return without_entities(_TAG.sub("", _BREAK.sub("\n", text)))


def lines_in(value: Any, clean: Callable[[str], str] = str) -> list[str]:
    """A text's lines. Headings become labels: "## Sauce" is "Sauce:"."""
    text = value if isinstance(value, str) else ""
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"A recipe can have at most {MAX_CHARACTERS:,} characters.")
    lines = []
    for line in map(str.strip, text.splitlines()):
        heading = _HEADING.fullmatch(line)
        is_name = heading and not (heading[2] and heading[2][0].isnumeric())
        lines.append(clean(label(heading[1] or heading[2]) if heading and is_name else without_marker(line)))
    return list(filter(None, map(one_line, lines)))


def markdown_lines(value: Any) -> list[str]:
    return lines_in(value, plain)


def label(name: str) -> str:
    return f"{name.rstrip(': ')}:" if name.strip(": ") else ""


def as_steps(lines: Iterable[str]) -> Iterator[str]:
    """A label joins the step under it, and "Step 2" goes."""
    waiting: list[str] = []
    for line in lines:
        if line[:4].lower() == "step" and (number := STEP_NUMBER.match(line)):
            line = line[number.end() :]
        if line and is_label(line) and len(line) <= _LONGEST_LABEL:
            waiting.append(line)
        elif line:
            yield " ".join((*waiting, line))
            waiting = []
    yield from waiting


def measured(amount: Any, unit: str, food: str, note: str) -> str:
    """One ingredient line from an app's separate fields."""
    line = " ".join(filter(None, (written(amount, unit), unit, food)))
    return f"{line}{', ' if food and note and note[0] != '(' else ' '}{note}".strip()


def number(value: Any) -> float:
    try:
        found = float(value or 0)
    except (TypeError, ValueError, OverflowError):
        found = math.nan
    if not 0 <= found < 10**9:
        raise BadInput(f"{str(value)[:40]!r} is not an amount.")
    return found


def written(amount: Any, unit: str = "") -> str:
    """0.333 cups are ⅓. Three decimals are never written after a whole number, as "1.125 g" looks like thousands."""
    if not (value := number(amount)):
        return ""
    near = Fraction(value).limit_denominator(8)
    is_metric = unit.lower() in UNIT_WORDS and unit_named(unit.lower()).system == "metric"
    if near and near.denominator in (2, 3, 4, 8) and abs(near - value) < 0.005 and not is_metric:
        return as_fraction(near)
    text = f"{value:.4f}".rstrip("0").rstrip(".")
    return f"{text}0" if re.fullmatch(r"[1-9]\d*\.\d{3}", text) else text


def recipe_of(
    title: Any, ingredients: Iterable[str], steps: Iterable[str], stated: Iterable[tuple[str, Any]]
) -> Recipe:
    if not isinstance(title or "", str):
        raise BadInput("The title must be text.")
    ingredients, steps = (
        list(islice(filter(None, lines), 2 * MAX_LINES + 1)) for lines in (ingredients, steps)
    )
    if max(len(ingredients), len(steps)) > 2 * MAX_LINES:
        raise BadInput(f"A recipe can have at most {MAX_LINES} ingredients and steps.")
    return Recipe.from_lines(title or "", ingredients, steps, **details_from(stated))


def ingredient_lines(recipe: Recipe) -> list[str]:
    """With a label before each section."""
    return [
        line
        for place, (section, lines) in enumerate(recipe.sections())
        for line in (label(section or "More ingredients" * bool(place)), *map(str, lines))
        if line
    ]


def yield_text(makes: Yield | None) -> str:
    """The plainest words that a `recipeYield` reads back from."""
    if makes is None:
        return ""
    text = str(makes).partition(" ")[2]
    plainest = (f"{text} servings" if makes.verb == "Serves" else text, str(makes))
    return next(
        (each for each in plainest if str(details_from([("recipeYield", each)]).get("makes")) == str(makes)),
        str(makes),
    )


def credited(recipe: Recipe) -> tuple[list[str], dict[str, str]]:
    """Its notes less the last ones, which give its `author`, its `source` and its `url`."""
    notes, credits = list(recipe.notes), {}
    for key, pattern in (
        ("url", r"Source: (https?://\S+)"),
        ("source", "Source: (.+)"),
        ("author", "Author: (.+)"),
    ):
        if notes and (found := re.fullmatch(pattern, notes[-1])):
            credits[key] = found[1]
            notes.pop()
    return notes, dict(reversed(credits.items()))
