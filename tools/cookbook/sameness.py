"""Whether two recipes are one: the same dish from two files, or a later version of it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import astuple, replace

from tools.base.text import folded
from tools.cookbook.vectors import digest
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times

# Between digits, punctuation is part of an amount.
_LAYOUT = re.compile(r"(?<!\d)[\W_]+(?!\d)|(?<=\d)[\W_]+(?!\d)|(?<!\d)[^\w.](?=\d)|\s")
_SAME_SIGNS = str.maketrans("⁄–—,", "/--.")


def _bare(text: str) -> str:
    return _LAYOUT.sub("", unicodedata.normalize("NFKC", folded(text)).translate(_SAME_SIGNS))


def fingerprint(recipe: Recipe) -> str:
    """Of the title, ingredients and method, whatever their case, spacing, punctuation and division into steps."""
    lines = [_bare(str(item)) for item in recipe.ingredients]
    return digest(repr((_bare(recipe.title), lines, _bare(" ".join(map(str, recipe.steps))))))


def _lines(recipe: Recipe) -> set[str]:
    return {_bare(item.text) for item in recipe.ingredients} | {_bare(step.text) for step in recipe.steps}


def is_revision(new: Recipe, old: Recipe) -> bool:
    """Over half of the lines stand, or all the steps do under the same title, as after scaling."""
    ours, theirs = _lines(new), _lines(old)
    same_steps = [step.text for step in new.steps] == [step.text for step in old.steps]
    return 2 * len(ours & theirs) > min(len(ours), len(theirs)) or (same_steps and new.title == old.title)


def merged(first: Recipe, second: Recipe) -> Recipe:
    """Two copies of a recipe, with all that either says of it. Where their numbers differ, the first's stand."""
    description = first.description or second.description
    aside = () if _bare(second.description) in _bare(description) else (second.description,)
    has_sections = any(item.section for item in first.ingredients)
    times = zip(astuple(first.times), astuple(second.times), strict=True)
    return replace(
        first,
        ingredients=first.ingredients
        if has_sections
        else tuple(
            replace(item, section=other.section)
            for item, other in zip(first.ingredients, second.ingredients, strict=True)
        ),
        makes=first.makes or second.makes,
        times=first.times
        if first.times.total and first.times.total != second.times.total
        else Times(*(ours or theirs for ours, theirs in times)),
        description=description,
        aliases=_added(first.aliases, second.aliases),
        tags=_added(first.tags, second.tags),
        notes=_added(first.notes, (*second.notes, *aside)),
    )


def _added(first: tuple[str, ...], second: Iterable[str]) -> tuple[str, ...]:
    known = set(map(_bare, first))
    return (*first, *(text for text in second if _bare(text) not in known))
