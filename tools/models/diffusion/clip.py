"""CLIP, or any model like it, such as SigLIP: pictures and texts in one space."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from tools.base.errors import ModelError
from tools.models.devices import exact_dtype
from tools.models.encoders import in_batches
from tools.models.interfaces import Vectors
from tools.models.loading import Lazy, pretrained

if TYPE_CHECKING:
    import torch

_A_BATCH = 8


class ClipEncoder:
    def __init__(self, name: str, device: str = "auto") -> None:
        self.name = name
        self._model = Lazy(name, device, self._load)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return in_batches(texts, _A_BATCH, self._encode_texts)

    def encode_photos(self, photos: Sequence[Image]) -> Vectors:
        return in_batches(photos, _A_BATCH, self._encode_photos)

    def _encode_texts(self, texts: Sequence[str]) -> "torch.Tensor":
        with self._model.use() as (processor, model):
            longest = model.config.text_config.max_position_embeddings
            tokens = processor.tokenizer(
                list(texts), padding="max_length", max_length=longest, truncation=True, return_tensors="pt"
            )
            vectors: torch.Tensor = model.get_text_features(tokens.input_ids.to(model.device)).pooler_output
            return vectors

    def _encode_photos(self, photos: Sequence[Image]) -> "torch.Tensor":
        with self._model.use() as (processor, model):
            pixels = processor.image_processor(list(photos), return_tensors="pt").pixel_values
            vectors: torch.Tensor = model.get_image_features(
                pixels.to(model.device, model.dtype)
            ).pooler_output
            return vectors

    def _load(self, folder: Path, device: "torch.device") -> tuple[Any, Any]:
        from transformers import AutoModel, AutoProcessor

        model = pretrained(AutoModel, folder, device, exact_dtype(device))
        if not hasattr(model, "get_image_features") or not hasattr(model, "get_text_features"):
            raise ModelError(
                f"{self.name} does not encode both pictures and texts; name a CLIP or SigLIP model."
            )
        return AutoProcessor.from_pretrained(folder), model  # type: ignore[no-untyped-call]
