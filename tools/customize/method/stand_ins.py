"""Small things that the cook lacks, and what does their job. The rows are in data/stand_ins.toml."""

from collections.abc import Iterator
from typing import Any

from tools.base.data import load_toml
from tools.base.text import capitalized
from tools.customize.method.actions import WORDS
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.wishes import lacks, owned
from tools.recipe.recipe import Recipe

_ROWS = load_toml(__file__, "stand_ins.toml")["stand_ins"]


def owned_instead(recipe: Recipe, wish: str) -> Proposal | None:
    """The cook names the stand-in: "no pie dish, I have a skillet", or "I only have a stick blender"."""
    for row in _fitting(recipe):
        if "has" in row and (has := owned(wish, row["has"])):
            is_in_its_place = lacks(wish, row["thing"]) or owned(wish, f"{{only_have}} (?:{row['has']})")
            if is_in_its_place and (proposal := _swapped(recipe, row, has))[0]:
                return proposal
    return None


def stand_in(recipe: Recipe, wish: str) -> Proposal | None:
    rows = (row for row in _fitting(recipe) if "has" not in row and lacks(wish, row["thing"]))
    return next((_swapped(recipe, row) for row in rows), None)


def _fitting(recipe: Recipe) -> Iterator[dict[str, Any]]:
    actions = Draft(recipe).actions
    return (row for row in _ROWS if actions and actions[0].matches(row))


def _swapped(recipe: Recipe, row: dict[str, Any], has: str = "") -> Proposal:
    draft = Draft(recipe)
    for pattern, new in row.get("swaps", ()):
        for step in range(len(recipe.steps)):
            for found in WORDS[pattern].finditer(draft.text(step)):
                text = found.expand(new).replace("{has}", has)
                opens = found[0][0].isupper() and draft.text(step)[: found.start()][-2:] in ("", ". ")
                draft.put(step, *found.span(), capitalized(text) if opens and text else text)
    return draft.edits(), [row["remark"]]
