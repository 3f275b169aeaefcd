"""The first look at a photo, and searches, for the graphs and the API alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PIL.Image import Image

from graphs.kitchen import Kitchen
from graphs.results import Results
from tools.base.errors import BadInput, NotFood, Unclear
from tools.base.job import Progress, report
from tools.base.text import joined
from tools.cookbook.conditions import Query
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.finder import Finder
from tools.cookbook.search import Hit, content_words, name_match
from tools.cookbook.traits import is_dish
from tools.generate import leads
from tools.generate.duration import estimated_minutes
from tools.generate.query import read_query
from tools.generate.wish import Wish
from tools.models.interfaces import Vectors
from tools.recipe.foods import Food, find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.words import blanked
from tools.recognize.ingredients import Sighting, foods_in_dish, groceries_in
from tools.recognize.scene import Scene, scene_of
from tools.recognize.title import title_by
from tools.shopping.basket import opened

MOST_FOUND = 1000
# The score that a recipe needs to stand in for a dish that the conditions rule out.
_LEAST_NEAR = 0.52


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


def groceries_seen(kitchen: Kitchen, vector: Vectors) -> list[Food]:
    """The surest of them."""
    sightings = groceries_in(vector, kitchen.embed_captions)
    return [each.food for each in sightings if each.food and each.score >= sightings[0].score / 2]


def search(
    kitchen: Kitchen, photo: Image | None, words: str, limit: int, restrictions: Sequence[Restriction]
) -> list[Recipe]:
    """Only recipes that suit the restrictions, and meet any conditions that the words give."""
    return [each.entry.recipe for each in find(kitchen, photo, words, limit, restrictions).found]


def find(
    kitchen: Kitchen, photo: Image | None, words: str, limit: int, restrictions: Sequence[Restriction]
) -> Results:
    if not 1 <= limit <= MOST_FOUND:
        raise BadInput(f"The limit must be from 1 to {MOST_FOUND:,}, not {limit}.")
    cookbook, query, remarks = kitchen.cookbook, read_query(words), []
    if any(store.titled(words.strip()) for store in cookbook.stores):
        # "Leftover Turkey, Leek and Ham Pie" lists nothing at hand.
        query = Query(words.strip(), query.conditions, name=words.strip())
    vector = encode(kitchen, photo) if photo else None
    if vector is not None and _shows_groceries(kitchen, vector):
        seen = groceries_seen(kitchen, vector)
        query, vector = query.with_at_hand(*seen), None
        remarks.append(f"I see {joined(food.name for food in seen)}; name anything that I have missed.")
    finder = Finder(cookbook, query, restrictions, estimated_minutes)
    dish = cookbook.spelled(query.dish) if query.conditions or query.from_home or photo else []
    has_dish = not dish or finder.keep_to(dish)
    least = leads.LEAST_RELATED if has_dish else _settle_for_less(cookbook, finder, dish)
    if query.from_home and vector is None:
        if not ((at_home := pantry(kitchen)) or query.at_hand):
            raise Unclear(
                "What do you have? Name the foods or show me a photo of them; your pantry is empty."
            )
        found = finder.by_foods(at_home, limit)
        remarks += ["I counted what is in your pantry."] * bool(at_home)
    elif vector is not None:
        found = finder.by_photo(vector, limit)
    else:
        found = finder.by_words(query.name, limit, least) if query.dish else finder.browsing(limit)
    if not has_dish:
        remarks += [f'I found no "{query.dish}" like that; these are the nearest.'] * bool(found)
        named = [each.title for each in cookbook.named(dish) if name_match(dish, each) == (1, 1)]
        remarks += (
            f"The cookbook's {title} is left out as it stands, but I may be able to change it."
            for title in named[:1]
        )
    remarks += _doubts(cookbook, query) if found else ()
    return Results(tuple(found), query, tuple(restrictions), tuple(remarks))


def _doubts(cookbook: Cookbook, query: Query) -> Iterator[str]:
    """Words that were not understood may have turned down a food."""
    mentions = find_foods(query.dish)
    rest = content_words(blanked(query.dish, ((each.start, each.end) for each in mentions)))
    unread = query.unread or [
        word
        for word in rest
        if not any(store.keywords.with_all(cookbook.spelled(word), "names tags") for store in cookbook.stores)
    ]
    asked = (*query.at_hand, *(food for group in query.conditions.foods for food in group))
    foods = dict.fromkeys(
        food.name for food in (*(each.food for each in mentions), *asked) if not is_dish(food)
    )
    if unread and foods:
        words = joined((f'"{word}"' for word in unread), "or")
        yield (
            f"⚠ I did not understand {words}, and looked for recipes with {joined(foods)}. "
            f'To leave a food out, say "no {list(foods)[-1]}".'
        )


def _settle_for_less(cookbook: Cookbook, finder: Finder, dish: Sequence[str]) -> float:
    """Any cake will do for a birthday cake, and anything for something "cosy". Gives the least score to show."""
    titled = [
        word for word in dish if any(store.keywords.with_all([word], "names") for store in cookbook.stores)
    ]
    return _LEAST_NEAR if titled and not finder.keep_to(titled[-1:]) else -np.inf


def _shows_groceries(kitchen: Kitchen, vector: Vectors) -> bool:
    best = max((hit.fit for hit in kitchen.cookbook.by_photo(vector, leads.RETRIEVED)), default=-1)
    return scene_of(vector, kitchen.embed_captions, best) == "groceries"


def pantry(kitchen: Kitchen) -> list[Food]:
    with opened(kitchen.database) as basket:
        return [food for item in map(Ingredient, basket.pantry) if item.known for food in item.foods]
