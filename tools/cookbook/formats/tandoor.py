"""Tandoor's own export: a zip of zips, each with `recipe.json` and its image. Every step lists its ingredients."""

import re
from collections.abc import Iterator, Sequence

from tools.cookbook.formats.documents import Document
from tools.cookbook.formats.found import Read
from tools.cookbook.formats.rows import (
    Row,
    as_steps,
    items,
    keyed,
    label,
    markdown_lines,
    measured,
    number,
    recipe_of,
    text_of,
    written,
)
from tools.recipe.timing import durations_in

# The templates that Tandoor's editor inserts. They are matched, never run.
_TEMPLATE = re.compile(
    r"\{\{ *(?:ingredients\[(?P<index>\d{1,3})\](?:\.(?P<part>\w+))?|scale\( *(?P<number>[\d.]{1,12}) *\)) *\}\}"
    r"|\{#[^{}]{0,300}#\}"
)


def wrote(row: Row) -> bool:
    return any(
        isinstance(step, dict) and {"instruction", "ingredients"} <= step.keys()
        for step in items(row.get("steps"))
    )


def read_row(row: Row, document: Document) -> Read:
    steps = list(map(keyed, items(row.get("steps"))))
    count, what = written(row.get("servings")), text_of(row.get("servings text"))
    stated = [
        ("recipeYield", count and (what if what[:1].isdigit() else f"{count} {what}")),
        *(
            (key, row.get(key))
            for key in ("description", "keywords", "working time", "waiting time", "source url")
        ),
    ]
    ingredients = (line for step in steps for line in _ingredients(step))
    method = as_steps(line for step in steps for line in _instructions(step))
    return Read(recipe_of(row.get("name"), ingredients, method, stated), document, beside=["image"])


def _parts(item: Row) -> dict[str, str]:
    amount = 0 if item.get("no amount") else number(item.get("amount"))
    names = {}
    for key in ("unit", "food"):
        is_plural = amount > 1 or item.get(f"always use plural {key}")
        names[key] = (is_plural and text_of(keyed(item.get(key)).get("plural name"))) or text_of(
            item.get(key)
        )
    unit = names["unit"] if amount else ""
    return {
        "amount": written(amount, unit),
        "unit": unit,
        "food": names["food"],
        "note": text_of(item.get("note")),
    }


def _line(parts: dict[str, str], note: str = "") -> str:
    return f"{parts['amount']} {measured(0, parts['unit'], parts['food'], note)}".strip()


def _ingredients(step: Row) -> Iterator[str]:
    heading = text_of(step.get("name"))
    for item in map(keyed, items(step.get("ingredients"))):
        parts = _parts(item)
        if item.get("is header"):
            heading = parts["note"] or parts["food"]
        else:
            yield from (label(heading), _line(parts, parts["note"]))
            heading = ""
    if name := text_of(step.get("step recipe data")):
        yield name


def _instructions(step: Row) -> list[str]:
    listed = [_parts(keyed(item)) for item in items(step.get("ingredients"))]
    lines = markdown_lines(
        _TEMPLATE.sub(lambda found: _filled(found, listed), text_of(step.get("instruction")))
    )
    if lines and (minutes := written(step.get("time"))) and not any(map(durations_in, lines)):
        lines[-1] += f" ({minutes} min)"
    name = text_of(step.get("name"))
    return [label(name), *lines] if lines else []


def _filled(found: re.Match[str], listed: Sequence[dict[str, str]]) -> str:
    if not found["index"]:
        return found["number"] or ""
    if int(found["index"]) >= len(listed):
        return found[0]
    parts = listed[int(found["index"])]
    return parts.get(found["part"].removeprefix("numeric_"), found[0]) if found["part"] else _line(parts)
