"""Confidence intervals by drawing the photos again."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Sample = NDArray[np.int64]
"""The numbers of the photos drawn."""

_DRAWS = 1000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    """`low` to `high` is the 95% percentile interval."""

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f}–{self.high:.1f})"


@dataclass(frozen=True)
class Drawn:
    """A figure, and what it is in each draw. All figures get the same draws, so their differences are paired."""

    value: float
    draws: NDArray[np.float64]

    def __sub__(self, other: "Drawn") -> "Drawn":
        return Drawn(self.value - other.value, self.draws - other.draws)

    @property
    def estimate(self) -> Estimate:
        low, high = np.percentile(self.draws, [2.5, 97.5]).tolist()
        return Estimate(round(self.value, 2), round(low, 2), round(high, 2))


def bootstrap(photos: int, figure: Callable[[Sample], float]) -> Drawn:
    random = np.random.default_rng(0)
    draws = [figure(random.integers(photos, size=photos)) for _ in range(_DRAWS)]
    return Drawn(figure(np.arange(photos)), np.array(draws))
