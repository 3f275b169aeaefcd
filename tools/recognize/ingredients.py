"""The foods in a photo: those that can be seen, and those that recipes like it call for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tools.models.interfaces import Vectors
from tools.recipe.foods import Food, food_named
from tools.recipe.recipe import Recipe
from tools.recognize.captions import IN_A_DISH, PRODUCE
from tools.recognize.scene import Embed

# SigLIP's own scale turns cosines into logits. It is halved, as a photo may show several foods.
_SHARPNESS = 60
_LEAST_SEEN = 0.12
_LEAST_INFERRED = 0.27
_MOST_GROCERIES = 6


@dataclass(frozen=True)
class Sighting:
    name: str
    score: float
    """From 0 to 1."""
    seen: bool
    """False where it is only inferred from recipes for dishes that look alike."""

    @property
    def food(self) -> Food | None:
        return food_named(self.name)


def softmax(logits: Sequence[float] | Vectors) -> Vectors:
    powers: Vectors = np.exp(np.asarray(logits, np.float32) - np.max(logits))
    return powers / float(powers.sum())


def _shares(photo: Vectors, embed: Embed, captions: Mapping[str, str], sharpness: float) -> dict[str, float]:
    """Best first."""
    shares = softmax(sharpness * (embed(captions.values()) @ photo))
    return dict(sorted(zip(captions, shares.tolist(), strict=True), key=lambda pair: -pair[1]))


def groceries_in(photo: Vectors, embed: Embed) -> list[Sighting]:
    shares = list(_shares(photo, embed, PRODUCE, 2 * _SHARPNESS).items())[:_MOST_GROCERIES]
    return [Sighting(name, share, True) for name, share in shares if share >= 0.2 * shares[0][1]]


def standing_out(photo: Vectors, embed: Embed) -> dict[str, float]:
    """How far each visible food stands out from the others, best first."""
    return _shares(photo, embed, IN_A_DISH, _SHARPNESS)


def everyday_name(food: Food) -> str:
    """Votes for cheddar and for sharp cheddar are for one food; those for cheddar and for feta are not."""
    kinds = [kind for kind in map(food_named, food.lineage) if kind and not kind.vague]
    return food.name if food.group == "fat" or not kinds else kinds[-1].name


def foods_in_dish(
    photo: Vectors, embed: Embed, neighbours: Sequence[Recipe], weights: Sequence[float]
) -> list[Sighting]:
    """The neighbours vote, each with its weight."""
    votes: dict[str, float] = defaultdict(float)
    for recipe, weight in zip(neighbours, weights, strict=True):
        for name in {
            everyday_name(food) for item in recipe.ingredients for food in item.foods if food.group != "other"
        }:
            votes[name] += weight
    seen = {name: share for name, share in standing_out(photo, embed).items() if share >= _LEAST_SEEN}
    sightings = [
        Sighting(name, 1 - (1 - min(votes[name], 1)) * (1 - seen.get(name, 0)), name in seen)
        for name in {*votes, *seen}
    ]
    return sorted(
        (each for each in sightings if each.score >= _LEAST_INFERRED),
        key=lambda each: (-each.score, each.name),
    )
