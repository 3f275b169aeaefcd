"""A recipe's method as a bag of short phrases, so that it can be compared with thousands of others at once."""

import re
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from tools.recipe.recipe import Recipe

Phrases = NDArray[np.uint32]

_TOKEN = re.compile(r"\w+|[^\w\s]")
_SPREAD = np.uint32(2654435761)


def phrases_of(recipe: Recipe) -> Phrases:
    """A hash for each word and each pair of words. A phrase said twice gives two different ones."""
    tokens = _TOKEN.findall(" ".join(step.text for step in recipe.steps).lower())
    words = np.array([crc32(token.encode(errors="replace")) for token in tokens], np.uint32)
    hashes = np.sort(np.concatenate([words, words[:-1] * _SPREAD + words[1:]]))
    repeats = np.arange(len(hashes)) - np.searchsorted(hashes, hashes)
    phrases: Phrases = hashes + repeats.astype(np.uint32)
    return phrases
