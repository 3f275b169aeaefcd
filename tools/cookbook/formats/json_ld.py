"""schema.org's Recipe, which Nextcloud Cookbook keeps too, and plain objects with a title, ingredients and steps."""

import base64
import json
from collections.abc import Iterable, Iterator
from typing import Any

from tools.base.errors import BadInput
from tools.cookbook.formats.documents import Document
from tools.cookbook.formats.exact import exact_fields, restored
from tools.cookbook.formats.found import Dish, Read
from tools.cookbook.formats.rows import (
    Row,
    as_steps,
    credited,
    field,
    ingredient_lines,
    items,
    keyed,
    label,
    lines_in,
    photo_link,
    recipe_of,
    text_of,
    without_html,
    yield_text,
)
from tools.recipe.recipe import Recipe
from tools.recipe.text_lines import without_marker

_CREDITS = ("author", "source", "is based on", "url")


def is_typed(node: Row, name: str) -> bool:
    return any(
        text_of(each).rpartition("/")[2].rpartition(":")[2] == name for each in items(node.get("@type"))
    )


def recipes_in(value: Any) -> Iterator[Row]:
    """The Recipe nodes, however deep in a graph or a page's other data."""
    waiting = [value]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict) and is_typed(node, "Recipe"):
            yield node
        elif isinstance(node, dict | list):
            waiting += reversed(list(node.values()) if isinstance(node, dict) else node)


def read_object(node: Row, document: Document) -> Read:
    # Nextcloud has the photo beside the recipe, and the address that it came from inside.
    beside = ("full", "thumb") if document.name == "recipe.json" else (document.stem,)
    return Read(recipe_from(node), document, photo_link(keyed(node)), beside)


def recipe_from(node: Row) -> Recipe:
    row = keyed(node)
    if "@type" not in row and "@context" not in row:
        ingredients, steps = (_plain_lines(field(row, name), name) for name in ("ingredients", "steps"))
        return recipe_of(field(row, "title"), ingredients, steps, _stated(node))
    title = field(row, "title")
    stated = [(key, without_html(value) if isinstance(value, str) else value) for key, value in _stated(node)]
    tools = ", ".join(filter(None, map(text_of, items(row.get("tool")))))
    recipe = recipe_of(
        without_html(title) if isinstance(title, str) else title,
        _lines(field(row, "ingredients"), "ingredients"),
        as_steps(_lines(field(row, "steps"), "steps")),
        [*stated, ("notes", tools and f"Equipment: {tools}")],
    )
    return restored(recipe, row.get("sous"))


def _stated(node: Row) -> list[tuple[str, Any]]:
    row = keyed(node)
    credits = [("author" if key == "author" else "source", row.get(key)) for key in _CREDITS]
    page = row.get("main entity of page")
    credits.append(("source", page if isinstance(page, str) and not row.get("url") else None))
    others = [(key, value) for key, value in node.items() if key.lower() not in (*_CREDITS, "image", "sous")]
    return [*others, *credits]


def _plain_lines(value: Any, name: str) -> list[str]:
    lines: list[str] = []
    for item in items(value):
        # schema.org groups steps in sections, and like Recipe1M wraps each line as {"text": ...}.
        group = item.get("itemListElement") if isinstance(item, dict) else None
        texts = [_text(each, name) for each in items(group or [item])]
        if group and texts and item.get("name"):
            texts[0] = f"{item['name']}: {texts[0]}"
        lines += texts
    lines = [line for text in lines for line in text.splitlines()] if isinstance(value, str) else lines
    return list(map(without_marker, lines))


def _text(item: Any, name: str) -> str:
    text = item.get("text") if isinstance(item, dict) else item
    if not isinstance(text, str):
        raise BadInput(f"The {name} must be a list of lines of text.")
    return text


def _lines(value: Any, name: str) -> Iterator[str]:
    for item in items(value):
        if isinstance(item, list):
            yield from _lines(item, name)
        elif not isinstance(item, dict):
            yield from lines_in(without_html(_text(item, name)))
        elif "value" in item:
            parts = (item["value"], item.get("unitText") or item.get("unitCode"), item.get("name"))
            yield " ".join(str(part) for part in parts if part)
        else:
            title, text = (without_html(text_of(item.get(key))) for key in ("name", "text"))
            inner = list(_lines(item.get("itemListElement") or item.get("item"), name))
            lines = lines_in(text) + inner
            # A step's name is often only its first words.
            is_heading = lines and not lines[0].startswith(title.rstrip(".… "))
            yield from [label(title), *lines] if is_heading else lines or lines_in(title)


def object_of(dish: Dish, image: str | None = None) -> Row:
    recipe, times = dish.recipe, dish.recipe.times
    notes, credits = credited(recipe)
    minutes = {"prep": times.prep, "cook": times.cook, "wait": times.wait, "total": times.stated_total}
    fields = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": recipe.title,
        "alternateName": list(recipe.aliases),
        "description": recipe.description,
        "author": "author" in credits and {"@type": "Person", "name": credits["author"]},
        "isBasedOn": credits.get("source"),
        "url": credits.get("url"),
        "recipeYield": yield_text(recipe.makes),
        **{f"{name}Time": _duration(count) for name, count in minutes.items() if count is not None},
        "keywords": ", ".join(recipe.tags),
        "recipeIngredient": ingredient_lines(recipe),
        "recipeInstructions": [{"@type": "HowToStep", "text": str(step)} for step in recipe.steps],
        "notes": notes,
    }
    fields = {key: value for key, value in fields.items() if value}
    fields |= exact_fields(recipe, lambda: recipe_from(fields))
    return fields | ({"image": image or data_address(dish.photo)} if dish.photo else {})


def _duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"PT{f'{hours}H' * bool(hours)}{f'{rest}M' * bool(rest or not hours)}"


def data_address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def write(dish: Dish) -> str:
    return json.dumps(object_of(dish), ensure_ascii=False, indent=2) + "\n"


def write_all(dishes: Iterable[Dish]) -> Iterator[str]:
    yield "[\n"
    for place, dish in enumerate(dishes):
        yield ",\n" * bool(place) + write(dish).rstrip()
    yield "\n]\n"
