"""The kinds of object in a picture, by DETR."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from tools.models.loading import Lazy, pretrained

if TYPE_CHECKING:
    import torch

# DETR learnt on 800 pixels. People and pans are large, and this takes a sixth of the time.
_SIZE = {"shortest_edge": 288, "longest_edge": 512}
_LEAST_SURE = 0.7


class Detector:
    def __init__(self, name: str, device: str = "auto") -> None:
        self._model = Lazy(name, device, _load)

    def objects_in(self, picture: Image) -> set[str]:
        """By their COCO names, such as "person" and "bowl"."""
        with self._model.use() as (processor, model):
            pixels = processor(picture.convert("RGB"), size=_SIZE, return_tensors="pt").to(model.device)
            # The last class is "no object".
            chances, labels = model(**pixels).logits[0].softmax(-1)[:, :-1].max(-1)
            return {model.config.id2label[label] for label in labels[chances >= _LEAST_SURE].tolist()}


def _timm_names() -> dict[str, str]:
    """From the names of timm's ResNet-50 to those of transformers' own."""
    names = {r"\.model\.conv1\.": ".model.embedder.embedder.convolution."}
    names[r"\.model\.bn1\."] = ".model.embedder.embedder.normalization."
    parts = {r"downsample\.0": "shortcut.convolution", r"downsample\.1": "shortcut.normalization"}
    for index in range(3):
        parts[f"conv{index + 1}"] = f"layer.{index}.convolution"
        parts[f"bn{index + 1}"] = f"layer.{index}.normalization"
    for stage in range(4):
        for old, new in parts.items():
            names[rf"layer{stage + 1}\.(\d+)\.{old}\."] = rf"encoder.stages.{stage}.layers.\1.{new}."
    return names


def _load(folder: Path, device: "torch.device") -> tuple[Any, Any]:
    import torch
    from transformers import DetrConfig, DetrForObjectDetection, DetrImageProcessorPil, ResNetConfig

    settings, options = DetrConfig.get_config_dict(folder)[0], {}
    # The hub's DETR asks for timm, which needs torchvision. The same weights fit transformers' ResNet.
    if not settings.get("backbone_config"):
        settings["backbone_config"] = ResNetConfig.from_dict({"out_features": ["stage4"]})
        options["key_mapping"] = _timm_names()
    config = DetrConfig.from_dict(settings)
    model = pretrained(DetrForObjectDetection, folder, device, torch.float32, config=config, **options)
    return DetrImageProcessorPil.from_pretrained(folder), model
