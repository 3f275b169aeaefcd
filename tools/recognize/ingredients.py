"""The foods in a photo: those that can be seen, and those that dishes like it call for."""

from collections.abc import Mapping
from dataclasses import dataclass

from tools.models.interfaces import Vectors
from tools.recipe.foods import Food, food_named
from tools.recognize.captions import PRODUCE, VISIBLE, Embed
from tools.recognize.fitted import TUNING
from tools.recognize.odds import softmax
from tools.recognize.reading import Reading

# SigLIP's own scale turns cosines into logits. It is halved, as a photo may show several foods.
_SHARPNESS = 54
_LEAST_SEEN = 0.05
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


def _shares(photo: Vectors, embed: Embed, captions: Mapping[str, str], sharpness: float) -> dict[str, float]:
    """Best first."""
    shares = softmax(sharpness * (embed(captions.values()) @ photo))
    return dict(sorted(zip(captions, shares.tolist(), strict=True), key=lambda pair: -pair[1]))


def groceries_in(photo: Vectors, embed: Embed) -> list[Sighting]:
    shares = list(_shares(photo, embed, PRODUCE, 2 * _SHARPNESS).items())[:_MOST_GROCERIES]
    return [Sighting(name, share, True) for name, share in shares if share >= 0.1 * shares[0][1]]


def standing_out(photo: Vectors, embed: Embed) -> dict[str, float]:
    """How far each visible food stands out from the others, best first."""
    return _shares(photo, embed, VISIBLE, _SHARPNESS)


def foods_in_dish(photo: Vectors, embed: Embed, reading: Reading | None) -> list[Sighting]:
    """With no `reading`, as the cookbook is empty, only what stands out."""
    seen = {name: share for name, share in standing_out(photo, embed).items() if share >= _LEAST_SEEN}
    scores = seen | dict(reading.foods if reading else {})
    return [
        Sighting(name, score, name in seen)
        for name, score in sorted(scores.items(), key=lambda pair: (-pair[1], pair[0]))
        if score >= TUNING["least_likely"]
    ]
