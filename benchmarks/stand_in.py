"""An encoder that costs next to nothing, for cookbooks that the real ones would take hours over."""

from collections.abc import Sequence
from functools import cache
from zlib import crc32

import numpy as np
from PIL.Image import Image

from assistant.settings import Settings
from tools.cookbook.shelf import Encoders
from tools.cookbook.vectors import shipped_vectors
from tools.models.interfaces import Vectors
from tools.recipe.words import stems

# How much of a vector is the text's own, beside what its words give it.
_OWN_SHARE = 0.4


class StandIn:
    """Its vectors have the width, mean and covariance of the real encoder's shipped ones.

    Each word has a direction, and earlier words count for more, so texts cluster by the words that they share.
    """

    def __init__(self, real_encoder: str) -> None:
        self.name = f"stand-in for {real_encoder}"
        real = np.array(list(shipped_vectors(real_encoder).values()), np.float32)
        self._mean = real.mean(axis=0)
        _, spread, axes = np.linalg.svd(real - self._mean, full_matrices=False)
        self._axes = spread[:, None] * axes / len(real) ** 0.5
        self._of_word = cache(self._drawn)

    def _drawn(self, seed: str) -> Vectors:
        return np.random.default_rng(crc32(seed.encode())).standard_normal(len(self._axes), np.float32)

    def _coordinates(self, text: str) -> Vectors:
        words = stems(text) or [text]
        weights = np.arange(1, len(words) + 1, dtype=np.float32) ** -0.5
        shared = weights @ np.array(list(map(self._of_word, words))) / np.linalg.norm(weights)
        return (1 - _OWN_SHARE**2) ** 0.5 * shared + _OWN_SHARE * self._drawn(f"text {text}")

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = self._mean + np.array(list(map(self._coordinates, texts))) @ self._axes
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def encode_photos(self, photos: Sequence[Image]) -> Vectors:
        raise NotImplementedError("The stand-in reads only text; give it recipes without photos.")


def stand_ins() -> Encoders:
    defaults = Settings.model_construct()
    return Encoders(StandIn(defaults.photo_encoder), StandIn(defaults.text_encoder))
