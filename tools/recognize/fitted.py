"""What is learned from a cookbook in seconds: which foods, groups and phrases go with which photos."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.base.data import load_toml
from tools.base.disk import replacing
from tools.base.job import Progress, report
from tools.cookbook.cookbook import Example
from tools.models.interfaces import Vectors
from tools.recognize.phrases import phrases_of
from tools.recognize.regression import Regression, centred
from tools.recognize.vocabulary import GROUPS, foods_of, groups_of

TUNING = load_toml(__file__, "tuning.toml")
FEWEST_PHOTOS: int = TUNING["fewest_photos"]
# The large arrays, which lose nothing that matters in half precision.
_HALVED = ("titles", "titles_inverse", "photos", "photos_inverse")
_REPORT_EVERY = 200


@dataclass(frozen=True)
class Fitted:
    names: NDArray[np.str_]
    foods: NDArray[np.bool_]
    """For each recipe, whether it has each of `names`."""
    groups: NDArray[np.bool_]
    titles: Vectors
    titles_inverse: Vectors
    pictured: NDArray[np.intp]
    """The recipes whose photos count: none, where there are too few to learn from."""
    photo_mean: Vectors
    photos: Vectors
    photos_inverse: Vectors
    known_phrases: NDArray[np.uint32]
    phrases: NDArray[np.int32]
    """Every recipe's, one after another, as places in `known_phrases`."""
    phrase_counts: NDArray[np.intp]

    @property
    def by_title(self) -> Regression:
        return Regression(self.titles, self.titles_inverse, TUNING["titles"]["sharpness"])

    @property
    def by_photo(self) -> Regression:
        return Regression(self.photos, self.photos_inverse, TUNING["photos"]["sharpness"])

    def save(self, path: Path) -> None:
        """Whole or not at all, as another process may be reading it."""
        arrays: dict[str, Any] = {field.name: getattr(self, field.name) for field in fields(self)}
        with replacing(path) as unfinished, unfinished.open("wb") as file:
            np.savez(file, **arrays | {name: arrays[name].astype(np.float16) for name in _HALVED})

    @classmethod
    def load(cls, path: Path) -> "Fitted":
        with np.load(path) as arrays:
            return cls(**dict(arrays) | {name: arrays[name].astype(np.float32) for name in _HALVED})


def fit(examples: Sequence[Example]) -> Fitted:
    foods, phrases = [], []
    for done, example in enumerate(examples):
        if done % _REPORT_EVERY == 0:
            report(Progress("Learning the cookbook's foods", done, len(examples)))
        foods.append({food.name for food in foods_of(example.recipe)})
        phrases.append(phrases_of(example.recipe))
    names = sorted(set(chain.from_iterable(foods)))
    known, places = np.unique(np.concatenate(phrases), return_inverse=True)
    captions = np.array([example.caption for example in examples])
    by_title = Regression.fit(centred(captions, captions.mean(axis=0)), **TUNING["titles"])
    pictured = {place: each.photo for place, each in enumerate(examples) if each.photo is not None}
    if len(pictured) < FEWEST_PHOTOS:
        pictured = {}
    photos = np.array([*pictured.values()], np.float32).reshape(-1, captions.shape[1])
    mean = photos.sum(axis=0) / max(len(photos), 1)
    by_photo = Regression.fit(centred(photos, mean), **TUNING["photos"])
    return Fitted(
        np.array(names, np.str_),
        table_of(foods, names),
        table_of([groups_of(example.recipe) for example in examples], GROUPS),
        by_title.examples,
        by_title.inverse,
        np.array([*pictured], np.intp),
        mean,
        by_photo.examples,
        by_photo.inverse,
        known,
        places.astype(np.int32),
        np.array(list(map(len, phrases)), np.intp),
    )


def table_of(sets: Sequence[set[str]], columns: Sequence[str]) -> NDArray[np.bool_]:
    return np.array([[column in each for column in columns] for each in sets], np.bool_)
