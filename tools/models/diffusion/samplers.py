"""How each kind of model is sampled in few steps."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from tools.base.data import load_toml

_DATA = load_toml(__file__, "samplers.toml")
DEFAULT_MODEL: str = _DATA["default"]["model"]
DEFAULT_LORA: str = _DATA["default"]["lora"]
DEFAULT_DECODER: str = _DATA["default"]["decoder"]


@dataclass(frozen=True)
class Sampler:
    """The fields are explained in samplers.toml."""

    pattern: str
    steps: int
    guidance: float | None = None
    scheduler: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)


def sampler_for(names: Iterable[str], traits: Iterable[str] = ()) -> Sampler:
    """Of a path only the last part counts: a folder called turbo says nothing of the models in it."""
    text = " ".join((*(PurePath(name).name for name in names), *traits)).lower()
    return next(Sampler(**row) for row in _DATA["samplers"] if re.search(row["pattern"], text))
