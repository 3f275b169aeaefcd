"""Encoders that cost nothing, and recipes by number."""

import json
from functools import cache
from zlib import crc32

import numpy as np

from assistant import Assistant, Recipe, Settings
from tests.support import ScriptedModel
from tools.cookbook.shelf import Encoders

DEFAULTS = Settings.model_construct()


class Hashed:
    """Each text has a direction of its own. A photo has that of its first pixel's colour."""

    def __init__(self, name, width):
        self.name, self._width = name, width

    def encode(self, texts):
        drawn = np.array(
            [np.random.default_rng(crc32(text.encode())).normal(size=self._width) for text in texts]
        )
        return (drawn / np.linalg.norm(drawn, axis=-1, keepdims=True)).astype(np.float32)

    def encode_photos(self, photos):
        return self.encode([repr(photo.getpixel((0, 0))) for photo in photos])

    def encode_regions(self, photos):
        return np.repeat(self.encode_photos(photos)[:, None], 17, axis=1)


@cache
def encoders(photo, text, device):
    """Under the defaults' names they have the defaults' widths, so that the shipped router needs no fitting."""
    return Encoders(
        Hashed(photo, 1024 if photo == DEFAULTS.photo_encoder else 48),
        Hashed(text, 384 if text == DEFAULTS.text_encoder else 24),
    )


def settings_for(home):
    return {"home": home, "cache": home.parent / "cache", "starter_cookbook": False}


def open_home(home, **settings):
    return Assistant(**settings_for(home) | {"chat_model": ScriptedModel()} | settings)


def title(number):
    return f"Egg Dish {number}"


def dish(number):
    return Recipe.from_lines(title(number), ["2 eggs"], ["Boil the eggs."])


def write_dishes(path, numbers):
    rows = ({"title": title(n), "ingredients": ["2 eggs"], "steps": ["Boil the eggs."]} for n in numbers)
    path.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    return path


def indexed(sous, near="anything", limit=5000):
    """Titles by the index alone, nearest first: a search by words would also find them by their keywords."""
    kitchen = sous._kitchen
    return [
        hit.recipe.title for hit in kitchen.cookbook.by_photo(kitchen.encoders.photo.encode([near])[0], limit)
    ]


def assert_whole(sous, numbers):
    """The store and the index have just these, each under its own vector."""
    titles = sorted(map(title, numbers))
    for place, found in (("store", [each.title for each in sous.cookbook]), ("index", indexed(sous))):
        assert sorted(found) == titles, (
            f"The {place} has {len(found)}, and differs in {set(found) ^ set(titles)}"
        )
    for wanted in titles[:: 1 + len(titles) // 4]:
        assert indexed(sous, wanted, 1) == [wanted]
