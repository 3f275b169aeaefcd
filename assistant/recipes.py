"""`Assistant.cookbook`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from assistant.api import Assistant
    from tools.cookbook.cookbook import ImportReport


class Recipes:
    """The cookbook: your own recipes, then the starter cookbook's."""

    def __init__(self, assistant: "Assistant") -> None:
        self._assistant = assistant

    def add(self, source: str | Path | Recipe) -> "ImportReport":
        """A recipe, a Markdown or JSON Lines file, or a folder of them."""
        with self._assistant._reporting():
            return self._assistant._kitchen.cookbook.add(source)

    def __len__(self) -> int:
        return len(self._assistant._kitchen.cookbook)

    def __iter__(self) -> Iterator[Recipe]:
        return iter(self._assistant._kitchen.cookbook)
