"""How steps are drawn. Importing this loads no model."""

from dataclasses import dataclass
from typing import Literal

Net = Literal["text", "image", "multi", "none"]
"""A memory net, by what it reads of the other steps. `none` trains the model alone."""


@dataclass(frozen=True)
class Drawing:
    model: str | None = None
    """A diffusers text-to-image checkpoint or folder; None for the default."""
    lora: str | None = None
    memory: str | None = None
    """A folder of trained memory nets."""
    steps: int | None = None
    size: int | None = None
    device: str = "auto"
    guidance: float | None = None
    """None for the sampler's own."""
