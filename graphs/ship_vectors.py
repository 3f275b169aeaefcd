"""Encode Sous' own texts for the package: `make vectors`, after changing the starter cookbook, a caption or a note."""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.answer.notes import note_texts
from tools.base.database import Database
from tools.cookbook.schema import VECTORS_TABLE
from tools.cookbook.shelf import summary_of
from tools.cookbook.starter_shelf import starter_texts
from tools.cookbook.vectors import VectorCache, ship_vectors
from tools.customize.hints import hint_texts
from tools.models.encoders import SentenceEncoder, SiglipEncoder
from tools.models.interfaces import TextEncoder
from tools.recipe.recipe import Recipe
from tools.recognize.captions import all_captions
from tools.video.sights import video_captions


def own_texts() -> tuple[list[str], list[str]]:
    """For the photo encoder, and for the text encoder."""
    recipes = list(map(Recipe.from_text, starter_texts()))
    return [*(recipe.title for recipe in recipes), *all_captions(), *video_captions()], [
        *map(summary_of, recipes),
        *note_texts(),
        *hint_texts(),
    ]


def main(names: Sequence[str]) -> None:
    encoders: tuple[TextEncoder, ...] = SiglipEncoder(names[0], "cpu"), SentenceEncoder(names[1], "cpu")
    with TemporaryDirectory() as folder:
        database = Database(Path(folder, "vectors.db"), [[VECTORS_TABLE]])
        for encoder, texts in zip(encoders, own_texts(), strict=True):
            ship_vectors(encoder.name, texts, VectorCache(database).of_texts(encoder, texts))
        database.close()


if __name__ == "__main__":
    main(sys.argv[1:])
