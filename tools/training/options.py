"""Checking the numbers that a training run is given. Importing this loads no model library."""

import math
from collections.abc import Mapping

from tools.base.errors import BadInput


def check_ranges(options: object, ranges: Mapping[str, tuple[float, float]]) -> None:
    """Every run also has a learning rate and a time limit. None is always in range."""
    for name, (least, most) in ranges.items():
        if (value := getattr(options, name)) is not None and not least <= value <= most:
            raise BadInput(f"The option {name} must be from {least:,} to {most:,}, not {value:,}.")
    for name in ("learning_rate", "minutes"):
        if (value := getattr(options, name)) is not None and not 0 < value < math.inf:
            raise BadInput(f"The option {name} must be above zero, not {value:g}.")
