"""Search as a cookbook grows to the paper's size: python benchmarks/search.py RECIPES.jsonl PHOTOS FOLDER

One home in FOLDER is filled with the file's recipes and variants of them, and measured at each size that it has
not yet passed. Its vectors come from the stand-in encoders; the photos under PHOTOS go through the real one. Each
size is searched in a process of its own, and no query is asked twice before it is timed.
"""

import random
import statistics
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import psutil
from clock import cost_of, median
from large_cookbook import grow, taken_apart
from stand_in import stand_ins

from assistant.settings import load_settings
from tools.base.database import Database
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.files import read_recipes
from tools.cookbook.schema import VECTORS_TABLE, open_store
from tools.cookbook.search import Hit
from tools.cookbook.shelf import Shelf
from tools.cookbook.starter_shelf import starter_texts
from tools.cookbook.store import NewRecipe, Store
from tools.cookbook.vectors import VectorCache, digest
from tools.generate.leads import RETRIEVED
from tools.models.encoders import SiglipEncoder
from tools.models.interfaces import Vectors
from tools.models.photos import jpeg_of, open_photo
from tools.recipe.foods import food_table
from tools.recipe.recipe import Recipe

QUERIES = 50
SIZES = (20_000, 200_000, 571_587)
Search = Callable[[], list[Hit]]


def photo_vectors(photos: Path, folder: Path) -> Vectors:
    chosen = random.Random(0).sample(sorted(photos.rglob("*.jpg")), QUERIES + 1)
    jpegs = {digest(jpeg): jpeg for jpeg in map(jpeg_of, chosen)}
    encoder = SiglipEncoder(load_settings().photo_encoder)
    return VectorCache(Database(folder / "photos.db", [[VECTORS_TABLE]])).get(
        encoder.name, list(jpegs), lambda keys: encoder.encode_photos([open_photo(jpegs[k]) for k in keys])
    )


def searches(cookbook: Cookbook, photos: Vectors) -> dict[str, list[Search]]:
    """The words are starter recipes' titles, and the foods four of a starter recipe's."""
    chance = random.Random(0)
    dishes = list(map(Recipe.from_text, chance.sample(starter_texts(), QUERIES + 1)))
    names = [sorted({item.food.name for item in dish.ingredients if item.food}) for dish in dishes]
    foods = [[food_table()[name] for name in chance.sample(each, min(4, len(each)))] for each in names]
    return {
        "photo": [partial(cookbook.by_photo, photo, RETRIEVED) for photo in photos],
        "words": [partial(cookbook.by_words, dish.title, RETRIEVED) for dish in dishes],
        "foods": [partial(cookbook.by_foods, each, RETRIEVED) for each in foods],
    }


@cache
def every_vector(shelf: Shelf, collection: str) -> tuple[Sequence[int], Vectors]:
    encoders, database = stand_ins(), shelf.store.database
    encoder, text = (
        (encoders.photo, "body ->> 'title'") if collection == "captions" else (encoders.text, "summary")
    )
    ids, texts = zip(*database.rows(f"SELECT id, {text} FROM recipes WHERE current"), strict=True)
    return ids, VectorCache(database).of_texts(encoder, texts)


def exactly_nearest(shelf: Shelf, collection: str, vector: Vectors, limit: int) -> list[int]:
    if collection == "photos":
        return []
    ids, vectors = every_vector(shelf, collection)
    return [ids[place] for place in np.argpartition(-(vectors @ vector), limit)[:limit]]


def exactly_matching(store: Store, words: Sequence[str], limit: int, among: None = None) -> list[int]:
    sql = "SELECT rowid FROM keywords WHERE keywords MATCH ? ORDER BY bm25(keywords, 8, 2, 1) LIMIT ?"
    query = " OR ".join(f'"{word}"' for word in words)
    return [number for (number,) in store.database.rows(sql, query, limit)] if words else []


def recall(found: Sequence[Hit], exact: Sequence[Hit]) -> float:
    """The share of the best ten that it has. One that ties with the tenth counts as one of them."""
    best = exact[:10]
    return sum(hit.score >= best[-1].score - 1e-6 for hit in found[: len(best)]) / len(best) if best else 1


def megabytes(path: Path) -> str:
    return f"{sum(each.stat().st_size for each in (path, *path.rglob('*')) if each.is_file()) / 1e6:,.0f} MB"


def measure(home: Path, photos: Vectors) -> str:
    cookbook = Cookbook(open_store(home), stand_ins(), None)
    kinds = searches(cookbook, photos)
    opening = cost_of(lambda: [each.pop()() for each in kinds.values()])
    found: dict[Search, Any] = {}

    def run(search: Search) -> None:
        found[search] = search()

    costs = {kind: median(cost_of(run, search) for search in each) for kind, each in kinds.items()}
    lines = [
        f"  Opening the index and the first search of each kind: {opening}",
        f"  Memory: {psutil.Process().memory_info().rss / 1e6:,.0f} MB",
        f"  Disk: {megabytes(home / 'sous.db')} of store, {megabytes(home / 'index')} of index",
    ]
    with patch.object(Shelf, "nearest", exactly_nearest), patch.object(Store, "matching", exactly_matching):
        for kind, each in kinds.items():
            share = statistics.mean(recall(found[search], search()) for search in each)
            lines.append(f"  By {kind}: {costs[kind]}, recall@10 {share:.3f}")
    return "\n".join(lines)


def main(source: Path, photos: Path, folder: Path) -> None:
    dishes = [taken_apart(each.recipe) for each in read_recipes(source) if isinstance(each, NewRecipe)]
    vectors, home = photo_vectors(photos, folder), folder / "home"
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart:
        for size in SIZES:
            if size >= Store(open_store(home)).last_id:
                print(
                    f"{size:,} recipes; adding the new ones to Chroma: {grow(home, dishes, size)}", flush=True
                )
                print(apart.submit(measure, home, vectors).result(), flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
