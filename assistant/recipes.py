"""`Assistant.cookbook`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from assistant.api import Assistant
    from graphs.attachments import Attached
    from graphs.results import Results
    from tools.cookbook.cookbook import ImportReport
    from tools.cookbook.keeper import Entry, Keeper, Page


class Recipes:
    """The cookbook: your own recipes, then the starter cookbook's.

    `which` is an entry, an id or a title. A title that several recipes may go by raises Ambiguous, with its
    `choices`, and one that none has raises NoRecipe. Only `add` and `search` load a model.
    """

    def __init__(self, assistant: "Assistant") -> None:
        self._assistant = assistant

    def add(self, source: str | Path | Recipe, *, index: bool = True) -> "ImportReport":
        """A URL, a file or a folder; or a recipe, which replaces your earlier version under its title.

        Without `index`, that is left to `Assistant.index` or the next search.
        """
        with self._assistant._reporting():
            return self._assistant._kitchen.cookbook.add(source, index=index)

    def __len__(self) -> int:
        return len(self._assistant._kitchen.cookbook)

    def __iter__(self) -> Iterator[Recipe]:
        return iter(self._assistant._kitchen.cookbook)

    def search(self, photo_or_text: "Attached" = "", words: str = "", *, limit: int = 5) -> "Results":
        """As `Assistant.search`, with how the words were read, and each recipe's id, time and missing foods."""
        from assistant.api import _photo_and_words
        from graphs.looking import find

        sous = self._assistant
        with sous._reporting():
            return find(sous._kitchen, *_photo_and_words(photo_or_text, words), limit, sous._restrictions)

    @property
    def _keeper(self) -> "Keeper":
        return self._assistant._kitchen.cookbook.keeper

    def page(self, words: str = "", *, offset: int = 0, limit: int = 50, own: bool | None = None) -> "Page":
        """`entries` and their `total`: your own, the newest first, then the starter cookbook's from A to Z.

        Each of `words` must begin a word of the title, tags, description or ingredients; titles come first.
        """
        return self._keeper.page(words, offset, limit, own)

    def get(self, which: "Entry | str") -> "Entry":
        return self._keeper.get(which) if isinstance(which, str) else which

    def photo(self, which: "Entry | str") -> bytes | None:
        """A JPEG."""
        return self._keeper.photo(self.get(which))

    def replace(self, which: "Entry | str", recipe: Recipe) -> "Entry":
        """Gives the new entry. The photo stays, and the earlier version can be restored."""
        return self._keeper.replace(self.get(which), recipe)

    def edit(self, which: "Entry | str") -> "Entry":
        """In $VISUAL or $EDITOR, which needs the terminal. Gives the same entry if nothing was changed.

        A bad edit raises BadInput, and is kept for the next call to go on from.
        """
        from tools.cookbook.editor import edit

        return edit(self._keeper, self.get(which), self._assistant.settings.home / "drafts")

    def delete(self, which: "Entry | str") -> "Entry":
        """Gives the entry that `restore` takes."""
        return self._keeper.delete(self.get(which))

    def deleted(self, words: str = "") -> "list[Entry]":
        """Deleted recipes and earlier versions, the latest first."""
        return self._keeper.deleted(words)

    def restore(self, which: "Entry | str" = "") -> "Entry":
        """One of `deleted()`; the latest by default."""
        return self._keeper.restore(self._keeper.get_deleted(which) if isinstance(which, str) else which)
