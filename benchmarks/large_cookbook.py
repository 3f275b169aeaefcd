"""A home of any size, made from a file of recipes and encoded by the stand-ins.

Its rows are put together from lines that were read once, which is many times quicker than an import.
"""

import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from clock import Cost, cost_of
from stand_in import stand_ins

from tools.cookbook.embedded_index import index_at
from tools.cookbook.index import Batch
from tools.cookbook.keywords import _columns
from tools.cookbook.schema import open_store
from tools.cookbook.shelf import Shelf
from tools.cookbook.vectors import VectorCache, digest
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_AT_ONCE = 5000
_NEW_NAMES = 0.1


class Line(NamedTuple):
    stored: dict[str, str]
    name: str
    keywords: str


class Dish(NamedTuple):
    title: str
    lines: list[Line]
    rest: str
    """The stored JSON of all else."""


def taken_apart(recipe: Recipe) -> Dish:
    rest = recipe.to_dict()
    lines = [
        Line(stored, item.name, _columns(Recipe("", (item,), ()))[-1])
        for item, stored in zip(recipe.ingredients, rest.pop("ingredients"), strict=True)
    ]
    return Dish(rest.pop("title"), lines, json.dumps(rest, ensure_ascii=False))


def _variant(dish: Dish, others: Sequence[Dish], chance: random.Random) -> Dish:
    """Another word in the title, now and then one that no recipe has, and other lines for half of its own."""
    words = dish.title.split()
    word = chance.choice(chance.choice(others).title.split())
    if chance.random() < _NEW_NAMES:
        word = "".join(chance.choice("bcdfghklmnprstv") + chance.choice("aeiou") for _ in range(3)).title()
    place = chance.randrange(len(words))
    words[place : place + (len(words) > 2)] = [word]
    lines = [chance.choice(chance.choice(others).lines) if chance.random() < 0.5 else x for x in dish.lines]
    return Dish(" ".join(words), lines, dish.rest)


def _store(shelf: Shelf, dishes: Sequence[Dish], ids: range) -> None:
    chance, rows, keywords = random.Random(ids.start), [], []
    for number in ids:
        dish = dishes[(number - 1) % len(dishes)]
        title, lines, rest = _variant(dish, dishes, chance) if number > len(dishes) else dish
        head = json.dumps({"title": title, "ingredients": [x.stored for x in lines]}, ensure_ascii=False)
        body, summary = f"{head[:-1]}, {rest[1:]}", f"{title}. . {', '.join(x.name for x in lines[:8])}"
        rows.append((number, digest(body), body, summary))
        keywords.append((number, " ".join(stems(title)), " ".join(x.keywords for x in lines)))
    words = {word for _, names, foods in keywords for word in f"{names} {foods}".split()}
    with shelf.store.database.transaction() as connection:
        insert = connection.executemany
        insert("INSERT INTO recipes (id, digest, origin, body, summary) VALUES (?, ?, '', ?, ?)", rows)
        insert("INSERT INTO keywords (rowid, names, tags, foods) VALUES (?, ?, '', ?)", keywords)
        insert("INSERT OR IGNORE INTO words VALUES (?)", zip(words))


def grow(home: Path, dishes: Sequence[Dish], size: int) -> Cost:
    """The dishes, then variants of each in turn. Gives what Chroma took. A stopped build resumes."""
    database, encoders, chroma = open_store(home), stand_ins(), Cost()
    shelf, vectors = Shelf(database, encoders, lambda _: 0), VectorCache(database)
    index = index_at(home.resolve() / "index")
    database.rows("PRAGMA synchronous = OFF")
    database.rows("PRAGMA cache_size = -200000")
    while (after := index.through(shelf.source)) < size:
        through = min(after + _AT_ONCE, size)
        _store(shelf, dishes, range(shelf.store.last_id + 1, through + 1))
        query = "SELECT id, body ->> 'title', summary FROM recipes WHERE id > ? AND id <= ?"
        ids, titles, summaries = zip(*database.rows(query, after, through), strict=True)
        with database.transaction():
            made = {
                "captions": dict(zip(ids, vectors.of_texts(encoders.photo, titles), strict=True)),
                "summaries": dict(zip(ids, vectors.of_texts(encoders.text, summaries), strict=True)),
            }
        chroma = chroma.plus(cost_of(index.add, shelf.source, Batch(after, through, made)))
    shelf.update_index()
    shelf.close()
    return chroma
