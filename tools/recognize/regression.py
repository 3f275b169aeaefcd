"""Kernel ridge regression, as the weight that each example has in the prediction for a new vector."""

from dataclasses import dataclass

import numpy as np

from tools.models.interfaces import Vectors


def centred(vectors: Vectors, mean: Vectors) -> Vectors:
    """Photos and captions lie in two far-apart cones. Less its own mean, each kind points to what it shows."""
    moved = vectors - mean
    unit: Vectors = moved / np.maximum(np.linalg.norm(moved, axis=-1, keepdims=True), 1e-6)
    return unit


@dataclass(frozen=True)
class Regression:
    examples: Vectors
    inverse: Vectors
    sharpness: float

    @classmethod
    def fit(cls, examples: Vectors, sharpness: float, ridge: float) -> "Regression":
        import torch  # NumPy inverts only in double precision and by LU, four times as slowly.

        kernel = torch.from_numpy(np.exp(sharpness * (examples @ examples.T - 1)))
        kernel.diagonal().add_(ridge)
        return cls(examples, torch.cholesky_inverse(torch.linalg.cholesky(kernel)).numpy(), sharpness)

    def weights(self, vector: Vectors) -> Vectors:
        """They add up to 1: what the near examples leave over goes to all alike. Some are negative."""
        weights: Vectors = self.inverse @ np.exp(self.sharpness * (self.examples @ vector - 1))
        weights += (1 - weights.sum()) / len(weights)
        return weights
