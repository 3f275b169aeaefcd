"""Keeping what a format has no way to say, such as an ingredient that looks like a heading.

Such a recipe carries its Markdown under the key `sous`, with a digest of what the format's own fields say. Once
those are edited the digest no longer fits, so the edit is never hidden by the older text.
"""

import hashlib
from collections.abc import Callable
from typing import Any

from tools.base.errors import BadInput
from tools.recipe.recipe import Recipe


def _digest(recipe: Recipe) -> str:
    return hashlib.sha256(recipe.to_text().encode()).hexdigest()[:16]


def exact_fields(recipe: Recipe, read_back: Callable[[], Recipe]) -> dict[str, Any]:
    """None where the format's own fields say it all."""
    try:
        read = read_back()
    except BadInput as error:
        raise BadInput(f'"{recipe.title}" cannot be written in this format; use Markdown. {error}') from error
    if read == recipe or read.to_text() == recipe.to_text():
        return {}
    return {"sous": {"fields": _digest(read), "markdown": recipe.to_text()}}


def restored(recipe: Recipe, kept: Any) -> Recipe:
    kept = kept if isinstance(kept, dict) else {}
    if isinstance(kept.get("markdown"), str) and kept.get("fields") == _digest(recipe):
        return Recipe.from_text(kept["markdown"])
    return recipe
