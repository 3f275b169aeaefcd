"""Search over ten times the recipes: python benchmarks/search.py RECIPES.jsonl PHOTOS FOLDER

Two homes are built in FOLDER and kept: one of the file's recipes, and one with nine variants of each. Their
vectors come from the stand-in encoders; the photos under PHOTOS go through the real one. Each size is searched
in a process of its own, and no query is asked twice before it is timed.
"""

import random
import statistics
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from clock import Cost, cost_of, median
from large_cookbook import build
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
Search = Callable[[], list[Hit]]


class Result(NamedTuple):
    cost: Cost
    recall: float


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
    return [ids[place] for place in np.argsort(-(vectors @ vector))[:limit]]


def exactly_matching(store: Store, words: Sequence[str], limit: int) -> list[int]:
    sql = "SELECT rowid FROM keywords WHERE keywords MATCH ? ORDER BY bm25(keywords, 8, 2, 1) LIMIT ?"
    query = " OR ".join(f'"{word}"' for word in words)
    return [number for (number,) in store.database.rows(sql, query, limit)] if words else []


def recall(found: Sequence[Hit], exact: Sequence[Hit]) -> float:
    """The share of the best ten that it has. One that ties with the tenth counts as one of them."""
    best = exact[:10]
    return sum(hit.score >= best[-1].score - 1e-6 for hit in found[: len(best)]) / len(best) if best else 1


def measure(home: Path, photos: Vectors) -> tuple[int, Cost, dict[str, Result]]:
    cookbook = Cookbook(open_store(home), stand_ins(), None)
    kinds = searches(cookbook, photos)
    opening = cost_of(lambda: [each.pop()() for each in kinds.values()])
    found: dict[Search, Any] = {}

    def run(search: Search) -> None:
        found[search] = search()

    costs = {kind: median(cost_of(run, search) for search in each) for kind, each in kinds.items()}
    with patch.object(Shelf, "nearest", exactly_nearest), patch.object(Store, "matching", exactly_matching):
        recalls = {kind: [recall(found[search], search()) for search in each] for kind, each in kinds.items()}
    return (
        len(cookbook),
        opening,
        {kind: Result(costs[kind], statistics.mean(recalls[kind])) for kind in kinds},
    )


def main(source: Path, photos: Path, folder: Path) -> None:
    recipes = [each.recipe for each in read_recipes(source) if isinstance(each, NewRecipe)]
    vectors, results = photo_vectors(photos, folder), []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart:
        for times in (1, 10):
            build(folder / f"x{times}", recipes, times)
            size, opening, by_kind = apart.submit(measure, folder / f"x{times}", vectors).result()
            results.append(by_kind)
            print(f"{size:,} recipes; opening the index and the first search of each kind: {opening}")
            for kind, (cost, share) in by_kind.items():
                print(f"  By {kind}: {cost}, {cost.against(results[0][kind].cost)}, recall@10 {share:.3f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
