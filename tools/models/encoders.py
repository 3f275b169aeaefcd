"""Photos and texts as unit vectors."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from tools.base.job import check_cancelled
from tools.base.text import printable
from tools.models.devices import fast_dtype
from tools.models.interfaces import Vectors
from tools.models.loading import Lazy, pretrained
from tools.models.sentence_models import load_sentence_model

if TYPE_CHECKING:
    import torch

T = TypeVar("T")

_PHOTOS_A_BATCH = 8
_TEXTS_A_BATCH = 32
_REGIONS_A_SIDE = 4


class SiglipEncoder:
    """Each tower is loaded when first needed: a search by photo never pays for the text tower."""

    def __init__(self, name: str, device: str = "auto") -> None:
        self.name = name
        self._text = Lazy(name, device, _load_text_tower)
        self._vision = Lazy(name, device, _load_vision_tower)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return in_batches(texts, _TEXTS_A_BATCH, self._encode_texts)

    def encode_photos(self, photos: Sequence[Image]) -> Vectors:
        return in_batches(photos, _PHOTOS_A_BATCH, self._encode_photos)

    def encode_regions(self, photos: Sequence[Image]) -> Vectors:
        """For each photo its usual vector, then one for each region of a 4×4 grid, row by row.

        All 17 are in the captions' space, and come from one pass through the tower.
        """
        return in_batches(photos, _PHOTOS_A_BATCH, self._encode_regions)

    def _encode_texts(self, texts: Sequence[str]) -> "torch.Tensor":
        with self._text.use() as (tokenizer, tower):
            # SigLIP was trained on lower case and unmasked padding, and reads its vector from the last position.
            tokens = tokenizer(
                [printable(text).lower() for text in texts],
                padding="max_length",
                max_length=tower.config.max_position_embeddings,
                truncation=True,
                return_tensors="pt",
            )
            vectors: torch.Tensor = tower(tokens.input_ids.to(tower.device)).pooler_output
            return vectors

    def _encode_photos(self, photos: Sequence[Image]) -> "torch.Tensor":
        with self._vision.use() as (processor, tower):
            vectors: torch.Tensor = _seen(processor, tower, photos).pooler_output
            return vectors

    def _encode_regions(self, photos: Sequence[Image]) -> "torch.Tensor":
        with self._vision.use() as (processor, tower):
            import torch

            seen = _seen(processor, tower, photos)
            regions = seen.last_hidden_state[:, _patches_by_region(seen.last_hidden_state.shape[1])]
            pooled = tower.head(regions.flatten(0, 1)).unflatten(0, regions.shape[:2])
            return torch.cat([seen.pooler_output[:, None], pooled], dim=1)


def _seen(processor: Any, tower: Any, photos: Sequence[Image]) -> Any:
    pixels = processor(
        [photo.convert("RGB") for photo in photos], input_data_format="channels_last", return_tensors="pt"
    ).pixel_values
    return tower(pixels.to(tower.device, tower.dtype))


def _patches_by_region(patches: int) -> NDArray[np.intp]:
    """Regions are of one size, so neighbours share a line of patches where the side does not divide."""
    side = math.isqrt(patches)
    size = math.ceil(side / _REGIONS_A_SIDE)
    starts = np.linspace(0, side - size, _REGIONS_A_SIDE).round().astype(int)
    grid = np.arange(patches).reshape(side, side)
    return np.array([grid[top : top + size, left : left + size].ravel() for top in starts for left in starts])


class SentenceEncoder:
    def __init__(self, name: str, device: str = "auto") -> None:
        self.name = name
        self._model = Lazy(name, device, load_sentence_model)

    def encode(self, texts: Sequence[str]) -> Vectors:
        # Texts of like length share a batch, so that little of it is padding.
        order = np.argsort([len(text) for text in texts], kind="stable")
        vectors = in_batches([printable(texts[index]) for index in order], _TEXTS_A_BATCH, self._encode)
        return vectors[np.argsort(order)]

    def _encode(self, texts: Sequence[str]) -> "torch.Tensor":
        with self._model.use() as model:
            return model(texts)


def in_batches(items: Sequence[T], size: int, encode: Callable[[Sequence[T]], "torch.Tensor"]) -> Vectors:
    """No items give an array of shape (0, 0), and load no model."""
    if not items:
        return np.empty((0, 0), np.float32)
    batches = []
    for start in range(0, len(items), size):
        check_cancelled()
        batches.append(encode(items[start : start + size]).float().cpu().numpy())
    vectors: Vectors = np.concatenate(batches)
    vectors /= np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors


def _load_text_tower(folder: Path, device: "torch.device") -> tuple[Any, Any]:
    from transformers import AutoTokenizer, SiglipTextModel

    tower = _load_tower(SiglipTextModel, folder, device)
    return AutoTokenizer.from_pretrained(folder), tower


def _load_vision_tower(folder: Path, device: "torch.device") -> tuple[Any, Any]:
    from transformers import SiglipImageProcessorPil, SiglipVisionModel

    tower = _load_tower(SiglipVisionModel, folder, device)
    return SiglipImageProcessorPil.from_pretrained(folder), tower


def _load_tower(kind: Any, folder: Path, device: "torch.device") -> Any:
    """In the device's fastest arithmetic: float32 takes three times as long, in twice the memory."""
    import torch

    from tools.models.cpu_linear import compute_in_float32, compute_in_int8, has_int8

    if (dtype := fast_dtype(device)) != torch.float32:
        return pretrained(kind, folder, device, dtype)
    tower = pretrained(kind, folder, device, torch.float16)
    compute_in_float32(tower)
    if has_int8():
        compute_in_int8(tower.encoder)
    return tower
