"""What the recogniser makes of one photo."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tools.cookbook.search import Hit
from tools.models.interfaces import Vectors
from tools.recipe.recipe import Recipe
from tools.recognize.captions import FOODS, Embed
from tools.recognize.fitted import TUNING, Fitted
from tools.recognize.odds import log_odds, probability, softmax
from tools.recognize.phrases import phrases_of
from tools.recognize.regression import centred
from tools.recognize.vocabulary import GROUPS, foods_of


@dataclass(frozen=True)
class Reading:
    foods: Mapping[str, float]
    """How likely each is to be in the dish."""
    groups: Mapping[str, float]
    fitted: Fitted
    weights: Vectors
    """How much each of the fitted recipes says about this photo."""

    def foods_match(self, recipe: Recipe) -> float:
        """The F1 to expect between the recipe's foods and the dish's."""
        own = foods_of(recipe)
        shared = sum(self.foods.get(food.name, 0) for food in own)
        return 2 * shared / max(len(own) + self._food_count, 1)

    def method_match(self, recipe: Recipe) -> float:
        """The overlap to expect between the phrases of the recipe's method and of the dish's."""
        known, own = self.fitted.known_phrases, phrases_of(recipe)
        places = np.searchsorted(known, own).clip(max=len(known) - 1)
        shared = self._expected_phrases[places[known[places] == own]].sum()
        return float(2 * shared / (len(own) + self._phrase_count))

    @cached_property
    def _food_count(self) -> float:
        return sum(self.foods.values())

    @cached_property
    def _phrase_count(self) -> float:
        return float(np.exp(self.weights @ np.log1p(self.fitted.phrase_counts)))

    @cached_property
    def _expected_phrases(self) -> Vectors:
        counts = self.fitted.phrase_counts
        # A long method has more of every phrase, so each of its phrases says less.
        shares = self.weights * 2 * self._phrase_count / (counts + self._phrase_count)
        return np.bincount(self.fitted.phrases, np.repeat(shares, counts)).astype(np.float32)


def neighbours_vote(hits: Sequence[Hit]) -> dict[str, float]:
    votes: dict[str, float] = defaultdict(float)
    shares = softmax([TUNING["vote_sharpness"] * hit.score for hit in hits]).tolist() if hits else []
    for hit, share in zip(hits, shares, strict=True):
        for food in foods_of(hit.recipe):
            votes[food.name] += share
    return votes


def _by_captions(
    vector: Vectors, regions: Vectors, embed: Embed, blend: Mapping[str, float]
) -> dict[str, float]:
    """A food is likelier when its caption fits the photo, and when it fits one region better than the rest."""
    captions = embed(FOODS.values())
    captions = centred(captions, captions.mean(axis=0))
    odds = blend["caption"] * captions @ vector
    if len(regions):
        fits = regions @ captions.T
        peaks = fits.max(axis=0) - fits.mean(axis=0)
        odds += blend["region"] * (peaks - peaks.mean())
    return dict(zip(FOODS, odds.tolist(), strict=True))


def read(fitted: Fitted, views: Vectors, hits: Sequence[Hit], embed: Embed) -> Reading:
    """Blends two regressions, the neighbours' vote and the foods' own captions."""
    photo, is_pictured = views[0], len(fitted.pictured) > 0
    blend = TUNING["blend"]["pictured" if is_pictured else "text"]
    vector = centred(photo, fitted.photo_mean) if is_pictured else photo / TUNING["photo_spread"]
    by_title = by_photo = fitted.by_title.weights(vector)
    if is_pictured:
        by_photo = np.zeros_like(by_title)
        by_photo[fitted.pictured] = fitted.by_photo.weights(vector)
    votes, fits = neighbours_vote(hits), _by_captions(vector, views[1:], embed, blend)
    # Recipes saved since the fit may have foods that it lacks.
    names = list(dict.fromkeys((*fitted.names.tolist(), *votes)))
    regressed = np.zeros((2, len(names)), np.float32)
    regressed[:, : len(fitted.names)] = np.stack([by_photo, by_title]) @ fitted.foods
    regressed[:, len(fitted.names) :] = [votes[name] for name in names[len(fitted.names) :]]
    odds = (
        blend["photos"] * log_odds(regressed[0])
        + blend["titles"] * log_odds(regressed[1])
        + blend["vote"] * log_odds(np.array([votes[name] for name in names]))
        + np.array([fits.get(name, 0) for name in names])
        + blend["bias"]
    )
    # The two regressions each fall short of their mark, as ridges do, so together they count for more than 1.
    weights = (by_photo + 0.4 * by_title - 0.4 / len(by_title)).astype(np.float32)
    return Reading(
        dict(zip(names, probability(odds).tolist(), strict=True)),
        dict(zip(GROUPS, (weights @ fitted.groups).clip(0, 1).tolist(), strict=True)),
        fitted,
        weights,
    )
