"""The messages that the router learns from.

A line is one message, with `\\n` for a line break. It may begin with its context in braces: `open` or
`closed` where the meaning depends on whether a recipe is open, and the kind of attachment. In a
labelled file the intents come first, before a colon, and `|` marks where each later request begins. A heading
`# sense: next` says what the lines under it want of their tool.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

from graphs.routing.intents import Intent
from tools.base.data import data_path

_FOLDER = data_path(__file__, "examples")
_SEVERAL = data_path(__file__, "several.txt")
_LINE = re.compile(r"(?:\{(?P<context>[a-z ]+)\} ?)?(?P<text>.*)")


@dataclass(frozen=True)
class Example:
    intents: tuple[Intent, ...]
    parts: tuple[str, ...]
    has_recipe: bool | None
    """None where the message means the same either way."""
    attachment: str | None

    @property
    def text(self) -> str:
        return "".join(self.parts)

    @property
    def marks(self) -> list[int]:
        """Where in the text each later request begins."""
        return list(accumulate(map(len, self.parts[:-1])))


def training_examples() -> list[Example]:
    singles = [_example(line, intent) for intent in Intent for line in lines_in(_FOLDER / f"{intent}.txt")]
    return singles + read_labelled(_SEVERAL)


@cache
def examples_by_sense(intent: Intent) -> dict[str, list[str]]:
    _, *sections = (_FOLDER / f"{intent}.txt").read_text("utf-8").split("# sense: ")
    return {
        sense: [_example(line, intent).text for line in lines if line]
        for sense, *lines in map(str.splitlines, sections)
    }


def read_labelled(path: Path) -> list[Example]:
    rows = (line.partition(": ") for line in lines_in(path))
    return [_example(text, *map(Intent, labels.split())) for labels, _, text in rows]


def examples_digest() -> str:
    """Changes with the examples and with the knowledge that shapes their features."""
    paths = [
        *(_FOLDER / f"{intent}.txt" for intent in Intent),
        _SEVERAL,
        *sorted(_FOLDER.parent.glob("*.toml")),
    ]
    return hashlib.sha256("\0".join(path.read_text("utf-8") for path in paths).encode()).hexdigest()


def lines_in(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("# ")]


def _example(line: str, *intents: Intent) -> Example:
    context, text = _LINE.findall(line)[0]
    tags = set(context.split())
    has_recipe = True if "open" in tags else False if "closed" in tags else None
    attachment = next(iter(tags - {"open", "closed"}), None)
    return Example(intents, tuple(text.replace("\\n", "\n").split("|")), has_recipe, attachment)
