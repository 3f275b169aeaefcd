"""What every training run is given and reports. Importing this loads no model library."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from tools.base.errors import BadInput


def check_ranges(options: object, ranges: Mapping[str, tuple[float, float]]) -> None:
    """Every run also has a learning rate and a time limit. None is always in range."""
    for name, (least, most) in ranges.items():
        if (value := getattr(options, name)) is not None and not least <= value <= most:
            raise BadInput(f"The option {name} must be from {least:,} to {most:,}, not {value:,}.")
    for name in ("learning_rate", "minutes"):
        if (value := getattr(options, name)) is not None and not 0 < value < math.inf:
            raise BadInput(f"The option {name} must be above zero, not {value:g}.")


@dataclass(frozen=True, kw_only=True)
class RunReport:
    steps_done: int
    steps: int
    is_main: bool = True
    """False in all but the first of several processes, which alone saves and measures."""
    problems: tuple[str, ...] = ()

    @property
    def finished(self) -> bool:
        return self.steps_done == self.steps

    @property
    def paused(self) -> str:
        return f"Paused after step {self.steps_done:,} of {self.steps:,}; the same command goes on."
