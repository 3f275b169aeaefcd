"""The starter cookbook's store and index. They are the same for every user, so they live in the cache."""

from pathlib import Path

from tools.base.data import load_toml
from tools.base.job import Progress, report
from tools.cookbook.schema import MIGRATIONS, open_store
from tools.cookbook.shelf import Encoders, Shelf
from tools.cookbook.store import NewRecipe
from tools.cookbook.vectors import digest
from tools.recipe.recipe import Recipe

STARTER = Path(__file__).parent / "starter"


def starter_texts() -> list[str]:
    return [path.read_text("utf-8") for path in sorted(STARTER.glob("*/*.md"))]


def fame(recipe: Recipe) -> int:
    levels = load_toml(__file__, "fame.toml")
    return next(
        (
            3 - n
            for n, level in enumerate(("everywhere", "common", "familiar"))
            if recipe.title in levels[level]
        ),
        0,
    )


def open_starter(cache: Path, encoders: Encoders) -> Shelf:
    texts = starter_texts()
    names = (encoders.photo.name, encoders.text.name)
    # Each edition has a folder of its own, so two versions of Sous can run side by side.
    folder = cache / f"starter-{digest(repr((texts, names, MIGRATIONS)))}"
    shelf = Shelf(open_store(folder), encoders, fame)
    if not shelf.store.last_id:
        report(Progress("Unpacking the starter cookbook"))
        shelf.store.add(NewRecipe(Recipe.from_text(text)) for text in texts)
    return shelf
