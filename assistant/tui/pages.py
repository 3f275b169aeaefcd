"""What the screen needs from the core. All of it runs off the screen's thread."""

from collections.abc import Sequence
from contextlib import suppress

from assistant.api import Assistant
from assistant.tui.news import Page
from assistant.tui.recipe_lines import is_same_dish, recipe_lines
from graphs.attachments import only_photo, split_message
from tools.base.errors import BadInput
from tools.base.text import within_limit
from tools.models.photos import MAX_SIDE, to_jpeg
from tools.recipe.recipe import Recipe


def page_of(sous: Assistant, recipe: Recipe, warnings: Sequence[str], before: Recipe | None = None) -> Page:
    earlier = before if before and is_same_dish(before, recipe) else None
    lines = tuple(recipe_lines(recipe, warnings, earlier))
    return Page(lines, warnings, bool(earlier), recipe, sous.pictures(recipe))


def photo_sent(message: str) -> bytes:
    with suppress(BadInput):  # The turn says what is wrong with it.
        if photo := only_photo(split_message(within_limit(message))[1]):
            return to_jpeg(photo, MAX_SIDE)
    return b""


def photo_kept(sous: Assistant, recipe: Recipe) -> bytes:
    """The one that came into the cookbook with this dish."""
    for entry in sous.cookbook.page(recipe.title, own=True, limit=10).entries:
        if entry.has_photo and entry.title == recipe.title:
            return sous.cookbook.photo(entry) or b""
    return b""
