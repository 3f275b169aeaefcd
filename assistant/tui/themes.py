"""Sous' own themes, and the file that remembers which theme was chosen."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from textual.theme import Theme

THEMES = (
    Theme(
        "sous",
        primary="#e8a15c",
        accent="#e8a15c",
        success="#9ccf7f",
        warning="#f2cc60",
        error="#f08c7c",
        foreground="#e6e1da",
        background="#1c1b1a",
        surface="#1c1b1a",
        panel="#303030",
    ),
    Theme(
        "sous-light",
        primary="#a34a0b",
        accent="#a34a0b",
        success="#2f6b1c",
        warning="#7d5a00",
        error="#b3261e",
        foreground="#2b2622",
        background="#fbf7f0",
        surface="#fbf7f0",
        panel="#e9e1d3",
        dark=False,
    ),
)


def theme_file(settings: Mapping[str, Any]) -> Path:
    """Beside config.toml. The first frame needs it, and cannot wait for the settings to load."""
    home = settings.get("home") or os.environ.get("SOUS_HOME") or user_data_path("sous", False)
    return Path(os.path.expanduser(home), "theme")  # noqa: PTH111 - Path.expanduser raises on an unknown ~user


def remembered(file: Path) -> str:
    with suppress(OSError):
        return file.read_text("utf-8-sig", "replace").strip()
    return ""
