"""What a LoRA run is asked to do, and what it reports. Importing this loads no model library."""

from dataclasses import dataclass, field

from tools.training.options import RunReport, check_ranges

_RANGES = {
    "examples": (1, 10**9),
    "epochs": (1, 1000),
    "batch_size": (1, 4096),
    "rank": (1, 256),
    "held_out": (0, 10_000),
    "longest": (100, 50_000),
    "checkpoint_every": (1, 10**9),
    "seed": (0, 2**32),
}


@dataclass(frozen=True)
class LoraOptions:
    examples: int | None = None
    """How many recipes to train on; all by default."""
    epochs: int = 1
    batch_size: int = 4
    learning_rate: float = 3e-4
    rank: int = 16
    held_out: int = 32
    """Recipes kept for measuring the loss; at most a fifth of all."""
    longest: int = 2500
    """Recipes whose ingredients and steps have more characters are left out."""
    checkpoint_every: int = 10
    minutes: float | None = None
    """Pause after training this long."""
    seed: int = 0

    def __post_init__(self) -> None:
        check_ranges(self, _RANGES)


@dataclass(frozen=True)
class LoraReport(RunReport):
    adapter: str
    model: str
    examples: int
    left_out: int
    """Recipes that have no photo, or are too long."""
    held_out: int
    loss_before: dict[str, float] = field(default_factory=dict)
    """Held-out cross-entropy of a token of each kind of answer. Measured when the run finishes."""
    loss_after: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        if not self.finished:
            return self.paused
        losses = (
            f"  {kind}: {before:.3f} before, {self.loss_after[kind]:.3f} after"
            for kind, before in self.loss_before.items()
        )
        return "\n".join(
            (
                f"Trained on {self.examples:,} recipes in {self.steps:,} steps ({self.left_out:,} left out).",
                f"Loss on {self.held_out:,} held-out recipes:"
                if self.held_out
                else "No recipe was held out.",
                *losses,
                f"To use it, set model to {self.model}, adapter to {self.adapter} and strategy to write.",
            )
        )
