"""The first look at a photo, and searches, for the graphs and the API alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from PIL.Image import Image

from graphs.kitchen import Kitchen
from tools.base.errors import NotFood
from tools.base.job import Progress, report
from tools.cookbook.search import Hit
from tools.generate import leads
from tools.generate.wish import Wish, read_wish
from tools.models.interfaces import Vectors
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, suits
from tools.recipe.timing import durations_in
from tools.recipe.words import blanked
from tools.recognize.ingredients import Sighting, foods_in_dish, groceries_in
from tools.recognize.scene import Scene, scene_of
from tools.recognize.title import title_by

_SEARCHED_TO_FILTER = 300


@dataclass(frozen=True)
class Glance:
    scene: Scene
    hits: list[Hit]


def views_of(kitchen: Kitchen, photo: Image) -> Vectors:
    """The photo's vector, then its regions'."""
    report(Progress("Looking at the photo"))
    views: Vectors = kitchen.encoders.photo.encode_regions([photo])[0]
    return views


def encode(kitchen: Kitchen, photo: Image) -> Vectors:
    vector: Vectors = views_of(kitchen, photo)[0]
    return vector


def glance(kitchen: Kitchen, vector: Vectors, wish: Wish) -> Glance:
    hits = leads.photo_hits(kitchen.cookbook, vector, wish)
    scene = scene_of(vector, kitchen.embed_captions, max((hit.fit for hit in hits), default=-1))
    if scene == "other":
        raise NotFood("I see no food in that photo; try one of a dish or of groceries.")
    return Glance(scene, hits)


def identify(kitchen: Kitchen, photo: Image, *, titled: bool = False) -> tuple[str, list[Sighting]]:
    """The dish's title, empty for groceries, and the foods. With `titled`, a capable model gives the title."""
    views = views_of(kitchen, photo)
    seen = glance(kitchen, views[0], Wish())
    if seen.scene == "groceries":
        return "", groceries_in(views[0], kitchen.embed_captions)
    reading = kitchen.recogniser.read(views, seen.hits) if seen.hits else None
    nearest = seen.hits[0].recipe.title if seen.hits else ""
    # A small model names a dish worse than the nearest title does.
    title = (titled and kitchen.model.abilities.writes and title_by(kitchen.model, photo)) or nearest
    return title, foods_in_dish(views[0], kitchen.embed_captions, reading)


def food_groups(kitchen: Kitchen, views: Vectors) -> dict[str, float]:
    """How likely each is. `views` may be the photo's vector alone."""
    return dict(kitchen.recogniser.read(np.atleast_2d(views), []).groups)


def _browsed(kitchen: Kitchen, limit: int) -> Iterator[Recipe]:
    """Everyday meals first, then all the rest."""
    meals = [hit.recipe for hit in kitchen.cookbook.by_words("main dinner", limit)]
    yield from meals
    yield from (recipe for recipe in kitchen.cookbook if recipe not in meals)


def search(
    kitchen: Kitchen, photo: Image | None, words: str, limit: int, restrictions: Sequence[Restriction]
) -> list[Recipe]:
    """Only recipes that suit the restrictions, and any diet or time that the words give."""
    times = durations_in(words)
    wish = read_wish(blanked(words, [(time.start, time.end) for time in times]))
    avoid = (*restrictions, *wish.unwanted)
    wanted = max(limit, _SEARCHED_TO_FILTER if avoid or times else leads.RETRIEVED)
    found: Iterator[Recipe]
    if photo:
        found = (hit.recipe for hit in kitchen.cookbook.by_photo(encode(kitchen, photo), wanted))
    elif wish.lists_foods and len(wish.foods) > 1:
        found = (hit.recipe for hit in kitchen.cookbook.by_foods(wish.foods, wanted))
    elif wish.name:
        found = (
            hit.recipe
            for hit in kitchen.cookbook.by_words(wish.name, wanted)
            if hit.score >= leads.LEAST_RELATED
        )
    else:
        found = _browsed(kitchen, wanted)
    in_time = (recipe for recipe in found if not times or 0 < (recipe.times.total or 0) <= times[0].most)
    return list(islice((recipe for recipe in in_time if suits(recipe, avoid)), limit))
