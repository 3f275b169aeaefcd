"""CookingDiffusion's two measures."""

from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np
import torch
from PIL.Image import Image
from torch import nn
from torchmetrics.image.fid import FrechetInceptionDistance

from tools.base.errors import ModelError
from tools.base.job import Progress, report
from tools.models.interfaces import Vectors

_INCEPTION_SIDE = 299


def procedure_consistency(texts: Vectors, images: Vectors, places: Sequence[int]) -> float:
    """Each image's CLIP score with the other steps' texts, weighted by how like its own step's they are.

    `places` says which text each image is of. There must be two texts or more.
    """
    rows = np.arange(len(places))
    weights = np.maximum(texts[list(places)] @ texts.T, 1e-9)
    weights[rows, places] = 0
    scores = 100 * np.maximum(images @ texts.T, 0)
    return float(((weights * scores).sum(1) / weights.sum(1)).mean())


class _Given(nn.Identity):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.num_features = features


def frechet_distance(real: Vectors, drawn: Vectors) -> float:
    metric = FrechetInceptionDistance(_Given(real.shape[1]))
    metric.update(torch.from_numpy(real), real=True)
    metric.update(torch.from_numpy(drawn), real=False)
    return max(0.0, float(metric.compute()))


class Inception:
    """The features that published FIDs use."""

    def __init__(self) -> None:
        report(Progress("Loading Inception-v3"))
        try:
            self._model = FrechetInceptionDistance().inception
        except (OSError, RuntimeError, ImportError) as error:
            raise ModelError(
                "Could not load Inception-v3; check your internet connection and try again."
            ) from error

    @staticmethod
    def is_installed() -> bool:
        return find_spec("torch_fidelity") is not None

    def encode_photos(self, photos: Sequence[Image]) -> Vectors:
        pixels = np.stack([np.asarray(photo.resize((_INCEPTION_SIDE, _INCEPTION_SIDE))) for photo in photos])
        with torch.inference_mode():
            features: Vectors = self._model(torch.from_numpy(pixels).permute(0, 3, 1, 2)).numpy()
        return features
