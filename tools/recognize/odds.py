"""Between scores and probabilities."""

from collections.abc import Sequence

import numpy as np

from tools.models.interfaces import Vectors

# No one opinion may rule a food in or out.
_DOUBT = 0.01


def softmax(logits: Sequence[float] | Vectors) -> Vectors:
    powers: Vectors = np.exp(np.asarray(logits, np.float32) - np.max(logits))
    return powers / float(powers.sum())


def log_odds(probabilities: Vectors) -> Vectors:
    bounded = probabilities.clip(_DOUBT, 1 - _DOUBT)
    odds: Vectors = np.log(bounded / (1 - bounded))
    return odds


def probability(odds: Vectors) -> Vectors:
    chances: Vectors = 1 / (1 + np.exp(-odds))
    return chances
