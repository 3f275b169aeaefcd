"""Mealie: a JSON file for each recipe, or a backup's `database.json`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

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
from tools.recipe.text_lines import plain

_FIELDS = (
    "prep time",
    "perform time",
    "cook time",
    "total time",
    "category",
    "categories",
    "tags",
    "org url",
)
_UUID = re.compile(r"(\w{8})-?(\w{4})-?(\w{4})-?(\w{4})-?(\w{12})")


def wrote(row: Row) -> bool:
    return "slug" in row and "ingredient" in row


def read_row(row: Row, document: Document) -> Read:
    uid = "-".join(found.groups()) if (found := _UUID.fullmatch(text_of(row.get("id")))) else ""
    notes = (_titled(keyed(note)) for note in items(row.get("notes")))
    tools = ", ".join(filter(None, map(text_of, items(row.get("tools")))))
    stated = [
        ("recipeYield", written(row.get("servings"))),
        ("recipeYield", _yield(row)),
        ("description", " ".join(markdown_lines(row.get("description")))),
        *((key, row.get(key)) for key in _FIELDS),
        ("notes", [*(line for note in notes for line in as_steps(note)), tools and f"Equipment: {tools}"]),
    ]
    has_amounts = not keyed(row.get("settings")).get("disable amount")
    ingredients = (line for item in items(row.get("ingredient")) for line in _ingredient(item, has_amounts))
    steps = as_steps(
        line for step in items(row.get("instructions")) for line in _titled(keyed(step) or {"text": step})
    )
    slug = text_of(row.get("slug"))
    beside = ["images/original", "original", f"data/recipes/{uid}/images/original", f"../images/{slug}"]
    return Read(recipe_of(row.get("name"), ingredients, steps, stated), document, beside=beside, uid=uid)


def _yield(row: Row) -> str:
    text = text_of(row.get("yield"))
    return f"{count} {text}" if (count := written(row.get("yield quantity"))) else text


def _titled(part: Row) -> list[str]:
    return [
        *(label(text_of(part.get(key))) for key in ("title", "summary")),
        *markdown_lines(part.get("text")),
    ]


def _ingredient(item: Any, has_amounts: bool) -> Iterator[str]:
    row = keyed(item) or {"note": item}
    yield label(text_of(row.get("title")))
    amount, note = number(row.get("quantity")), " ".join(map(plain, text_of(row.get("note")).splitlines()))
    unit, food = (_named(row.get(key), amount > 1) for key in ("unit", "food"))
    food = food or text_of(row.get("referenced recipe"))
    # A line that Mealie has not parsed is all in its note, beside a quantity of 1 that means nothing.
    is_unparsed = not (food or unit) and amount == 1
    if is_unparsed and (not has_amounts or row.get("disable amount", True) or note[:1].isnumeric()):
        amount = 0
    yield measured(amount, unit if amount else "", food, note) or text_of(row.get("original text"))


def _named(value: Any, is_plural: bool) -> str:
    row = keyed(value)
    keys = ["plural abbreviation"] * is_plural + ["abbreviation"] if row.get("use abbreviation") else []
    names = (text_of(row.get(key)) for key in keys + ["plural name"] * is_plural)
    return next(filter(None, names), text_of(value))


def is_backup(data: Any) -> bool:
    return isinstance(data, dict) and {"recipes", "recipes_ingredients"} <= data.keys()


def recipes_in_backup(tables: Row) -> list[Row]:
    """The tables joined, into the shape of one recipe's file."""

    def rows(name: str) -> list[Row]:
        return [row for row in items(tables.get(name)) if isinstance(row, dict)]

    by_id = {
        f"{key}_id": {str(row.get("id")): row for row in rows(name)}
        for key, name in (
            ("food", "ingredient_foods"),
            ("unit", "ingredient_units"),
            ("referenced_recipe", "recipes"),
            ("tag", "tags"),
            ("category", "categories"),
            ("tool", "tools"),
        )
    }
    parts: defaultdict[str, defaultdict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for key, name, only in (
        ("recipe_ingredient", "recipes_ingredients", ""),
        ("recipe_instructions", "recipe_instructions", ""),
        ("notes", "notes", ""),
        ("tags", "recipes_to_tags", "tag"),
        ("categories", "recipes_to_categories", "category"),
        ("tools", "recipes_to_tools", "tool"),
    ):
        for row in sorted(rows(name), key=lambda row: number(row.get("position"))):
            linked = {key[:-3]: known.get(str(row[key]), {}) for key, known in by_id.items() if row.get(key)}
            parts[str(row.get("recipe_id"))][key].append(linked.get(only, {}) if only else row | linked)
    settings = {str(row.get("recipe_id")): row for row in rows("recipe_settings")}
    return [
        {"slug": "", "recipe_ingredient": [], "settings": settings.get(key)} | row | parts[key]
        for key, row in by_id["referenced_recipe_id"].items()
    ]
