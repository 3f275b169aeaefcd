"""What profiles.toml says of architectures and models."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import PurePath


@dataclass(frozen=True)
class Architecture:
    label: str
    processor: str
    image_options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Profile:
    writes: bool = False
    default_from_gb: Mapping[str, float] = field(default_factory=dict)


_TABLES = tomllib.loads(files("tools.models").joinpath("profiles.toml").read_text(encoding="utf-8"))
ARCHITECTURES: dict[str, Architecture] = {
    kind: Architecture(**row) for kind, row in _TABLES["architectures"].items()
}
PROFILES: dict[str, Profile] = {name: Profile(**row) for name, row in _TABLES["models"].items()}


def profile_of(name: str) -> Profile:
    """Found by the name's last part, so a folder named after a model counts as that model."""
    by_last_part = {PurePath(known).name.lower(): profile for known, profile in PROFILES.items()}
    return by_last_part.get(PurePath(name).name.lower(), Profile())
