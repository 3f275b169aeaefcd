"""Which pictures a message asks for."""

import re
from dataclasses import dataclass

from tools.base.data import load_toml
from tools.customize.method.wishes import steps_named
from tools.recipe.recipe import Recipe

_PATTERNS = {name: re.compile(pattern) for name, pattern in load_toml(__file__, "requests.toml").items()}


@dataclass(frozen=True)
class Wanted:
    steps: tuple[int, ...]
    """None named means all."""
    again: bool
    chain: bool


def _says(what: str, message: str) -> bool:
    return bool(_PATTERNS[what].search(message.lower().replace("’", "'")))


def steps_in(recipe: Recipe, message: str) -> tuple[int, ...]:
    words = re.sub(r"(?<=\d) to (?=\d)", "-", message.lower())
    words = (
        re.sub(r"\b(\w+) and (\w+) steps\b", r"\1 step and \2 step", words)
        if "steps " not in words
        else words
    )
    named = [index + 1 for index in steps_named(recipe, words)]
    if _says("finished", message) and not _says("every_step", message):
        named.append(len(recipe.steps))
    return tuple(sorted(set(named)))


def wanted_in(recipe: Recipe, message: str) -> Wanted:
    again = _says("again", message) and not _says("updated", message)
    return Wanted(steps_in(recipe, message), again, _says("chain", message))


def is_own_photo(message: str) -> bool:
    """Whether the words beside a photo say that it shows a step of the open recipe."""
    return _says("one_step", message) and _says("own_photo", message)
