"""Mean average precision, the measure for food groups."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def mean_average_precision(scores: NDArray[np.floating[Any]], truths: NDArray[np.bool_]) -> float:
    """Over the groups that some recipe has. Tied photos share the precision at the end of their tie."""
    precisions = []
    for score, truth in zip(scores.T, truths.T, strict=True):
        if truth.any():
            wanted = np.sort(-score[truth])
            found, ranked = (np.searchsorted(each, wanted, "right") for each in (wanted, np.sort(-score)))
            precisions.append(np.mean(found / ranked))
    return float(100 * np.mean(precisions)) if precisions else 0.0
