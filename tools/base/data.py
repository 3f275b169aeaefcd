"""Reading the knowledge that ships as package data."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def data_path(module_file: str, name: str) -> Path:
    """A file in the `data` folder beside a module."""
    return Path(module_file).parent / "data" / name


@cache
def load_toml(module_file: str, name: str) -> dict[str, Any]:
    return tomllib.loads(data_path(module_file, name).read_text("utf-8"))
