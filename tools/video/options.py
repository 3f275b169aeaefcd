"""How a video is read. Importing this loads no model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Watching:
    speech_model: str | None = None
    """None for the default on this device."""
    detector: str = "facebook/detr-resnet-50"
    device: str = "auto"
