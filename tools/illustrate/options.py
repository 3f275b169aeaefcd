"""How steps are drawn. Importing this loads no model."""

from dataclasses import dataclass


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
