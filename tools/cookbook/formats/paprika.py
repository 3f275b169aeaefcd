"""Paprika: a zip of gzipped JSON files, each with its photo inside."""

import base64
import gzip
import hashlib
import json
import uuid

from tools.cookbook.formats.documents import Document
from tools.cookbook.formats.exact import exact_fields, restored
from tools.cookbook.formats.found import Dish, Read
from tools.cookbook.formats.rows import (
    Row,
    as_steps,
    credited,
    ingredient_lines,
    items,
    keyed,
    lines_in,
    recipe_of,
    text_of,
    yield_text,
)
from tools.recipe.details import stated_in
from tools.recipe.recipe import Recipe
from tools.recipe.timing import written_minutes

# What Paprika has no field for stands in the notes, where its users see it.
_IN_NOTES = ("Wait", "Also called", "Author")
_FIELDS = ("description", "prep time", "cook time", "total time", "categories")


def wrote(row: Row) -> bool:
    return "directions" in row and not row.keys().isdisjoint({"uid", "photo data", "photo hash"})


def read_row(row: Row, document: Document) -> Read:
    # `photo_data` is a thumbnail where `photos` has the same at full size.
    photos = {
        text_of(each.get("filename")): each.get("data") for each in map(keyed, items(row.get("photos")))
    }
    photo = (
        photos.get(text_of(row.get("photo large")))
        or row.get("photo data")
        or next(iter(photos.values()), "")
    )
    link = f"data:,{text_of(photo)}" if photo else text_of(row.get("image url"))
    return Read(_recipe(row), document, link, uid=text_of(row.get("uid")))


def _recipe(row: Row) -> Recipe:
    notes = lines_in(row.get("notes"))
    nutrition = ", ".join(lines_in(row.get("nutritional info")))
    stated = [
        ("recipeYield", row.get("servings")),
        *((key, row.get(key)) for key in _FIELDS),
        *(pair for note in notes for pair in _stated_in(note)),
        ("notes", nutrition and f"Nutrition: {nutrition}"),
        ("source", row.get("source")),
        ("source", row.get("source url")),
    ]
    steps = as_steps(lines_in(row.get("directions")))
    return restored(
        recipe_of(row.get("name"), lines_in(row.get("ingredients")), steps, stated), row.get("sous")
    )


def _stated_in(note: str) -> list[tuple[str, str]]:
    return (note.partition(": ")[0] in _IN_NOTES and stated_in(note)) or [("notes", note)]


def write(dish: Dish) -> bytes:
    recipe, times = dish.recipe, dish.recipe.times
    notes, credits = credited(recipe)
    prep, cook, wait, total = (
        "" if count is None else written_minutes(count)
        for count in (times.prep, times.cook, times.wait, times.stated_total)
    )
    others = zip(_IN_NOTES, (wait, ", ".join(recipe.aliases), credits.get("author")), strict=True)
    text = recipe.to_text()
    uid = str(uuid.uuid5(uuid.NAMESPACE_OID, text)).upper()
    fields = {
        "uid": uid,
        "name": recipe.title,
        "description": recipe.description,
        "servings": yield_text(recipe.makes),
        "prep_time": prep,
        "cook_time": cook,
        "total_time": total,
        "categories": list(recipe.tags),
        "ingredients": "\n".join(ingredient_lines(recipe)),
        "directions": "\n\n".join(map(str, recipe.steps)),
        "notes": "\n".join((*notes, *(f"{name}: {value}" for name, value in others if value))),
        "source": credits.get("source", ""),
        "source_url": credits.get("url", ""),
        "nutritional_info": "",
        "difficulty": "",
        "rating": 0,
        "hash": hashlib.sha256(text.encode()).hexdigest(),
        "image_url": None,
        "photo": dish.photo and f"{uid}.jpg",
        "photo_hash": dish.photo and hashlib.sha256(dish.photo).hexdigest(),
        "photo_data": dish.photo and base64.b64encode(dish.photo).decode(),
        "photo_large": None,
        "photos": [],
    }
    fields |= exact_fields(recipe, lambda: _recipe(keyed(fields)))
    return gzip.compress(json.dumps(fields, ensure_ascii=False).encode(), mtime=0)
