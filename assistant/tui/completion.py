"""Tab completion of slash commands, and of paths anywhere in a line."""

# os.path never raises on what a message may hold, such as an overlong word or an unknown ~user; pathlib does.
# ruff: noqa: PTH111, PTH112, RUF071

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

_FURTHEST_BACK = 1000
_ESCAPES = os.sep == "/"


class Completion(NamedTuple):
    start: int
    """Where the text that it replaces begins."""
    common: str
    """What every option begins with; the whole of a single option."""
    options: dict[str, str]
    """The name to list, and the text to type for it."""


def complete(line: str, commands: Iterable[str]) -> Completion | None:
    """`line` is the text before the cursor."""
    if re.fullmatch(r"/[a-zA-Z]*", line) and (
        names := sorted(name for name in commands if name.startswith(line.lower()))
    ):
        options = {name: f"{name} " for name in names}
        return Completion(0, os.path.commonprefix(list(options.values())), options)
    # A path may have spaces, so the earliest word that begins one is meant.
    for word in re.compile(r"(?<!\S)(?<!\\ )(?=\S)|^$|(?<=\s)$").finditer(line, len(line) - _FURTHEST_BACK):
        if completion := _paths(line[word.start() :], word.start()):
            return completion
    return None


def _paths(typed: str, start: int) -> Completion | None:
    quote = typed[0] if typed.startswith(("'", '"')) else ""
    path = typed[1:] if quote else re.sub(r"\\(.)", r"\1", typed) if _ESCAPES else typed
    path += os.sep * (path == "~")
    begun = os.path.basename(path)  # noqa: PTH119 - empty after a slash, unlike Path.name
    folder = path.removesuffix(begun)
    if not (names := _names_in(os.path.expanduser(folder or "."), begun)):
        return None

    def as_typed(name: str, *, whole: bool) -> str:
        text = folder + name
        if _ESCAPES and not quote:
            text = re.sub(r"""([\s\\'"])""", r"\\\1", text)
        return quote + text + (f"{quote} " if whole and not name.endswith(os.sep) else "")

    options = {name: as_typed(name, whole=True) for name in names}
    shared = os.path.commonprefix(names)
    common = as_typed(shared if len(shared) >= len(begun) else begun, whole=len(names) == 1)
    return Completion(start, common, options)


def _names_in(folder: str, begun: str) -> list[str]:
    """Folders end with a slash. Case counts only where it picks something; hidden files need their dot."""
    try:
        with os.scandir(folder) as entries:
            names = [
                entry.name + os.sep * os.path.isdir(entry)
                for entry in entries
                if entry.name.lower().startswith(begun.lower())
                and entry.name.isprintable()
                and (begun or not entry.name.startswith("."))
            ]
    except (OSError, ValueError):
        return []
    return sorted([name for name in names if name.startswith(begun)] or names, key=str.lower)
