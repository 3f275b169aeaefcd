"""What `sous train images` takes and gives. Importing this loads no model."""

from dataclasses import dataclass
from typing import Literal, get_args

from tools.base.errors import BadInput
from tools.base.text import joined
from tools.illustrate.options import Net
from tools.training.options import RunReport, check_ranges

CLIP = "openai/clip-vit-base-patch32"
Tuned = Literal["lora", "unet"]
_RANGES = {
    "epochs": (1, 10_000),
    "batch_size": (1, 4096),
    "rank": (1, 1024),
    "held_out": (0, 0.5),
    "checkpoint_every": (1, 10**9),
    "seed": (0, 2**32),
}


@dataclass(frozen=True)
class MemoryOptions:
    net: Net = "text"
    tune: Tuned = "lora"
    encoder: str = CLIP
    epochs: int = 10
    batch_size: int = 8
    learning_rate: float | None = None
    """By default 0.0001 for a LoRA, and the paper's 0.00001 for the UNet."""
    rank: int = 8
    held_out: float = 0.1
    """The share of recipes that is not trained on."""
    checkpoint_every: int = 50
    minutes: float | None = None
    """Pause after training this long."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("net", get_args(Net)), ("tune", get_args(Tuned))):
            if getattr(self, name) not in choices:
                raise BadInput(f"The option {name} must be {joined(choices, 'or')}.")
        check_ranges(self, _RANGES)

    @property
    def rate(self) -> float:
        return self.learning_rate or (1e-4 if self.tune == "lora" else 1e-5)


@dataclass(frozen=True)
class MemoryReport(RunReport):
    folder: str
    net: Net
    recipes: int
    frames: int
    held_out: int
    loss_before: float | None = None
    """On the held-out recipes' frames, with the same noise before and after."""
    loss_after: float | None = None

    def __str__(self) -> str:
        if not self.finished:
            return self.paused
        what = "the model with no memory net" if self.net == "none" else f"the {self.net} memory net"
        return "\n".join(
            (
                f"Trained {what} on {self.frames:,} frames of {self.recipes:,} recipes in {self.steps:,} steps.",
                f"Loss on {self.held_out:,} held-out recipes: "
                f"{self.loss_before:.4f} before, {self.loss_after:.4f} after."
                if self.held_out
                else "No recipe was held out.",
                f"To use it, set image_memory to {self.folder}.",
            )
        )
