"""Clearing away what a change has left with nothing to do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tools.customize.doneness import COOKING
from tools.customize.draft import Draft
from tools.customize.method.actions import actions_in
from tools.customize.method.draft import Draft as MethodDraft
from tools.customize.method.finishing import drop_preheating
from tools.recipe.edits import Remove
from tools.recipe.links import first_uses
from tools.recipe.recipe import Recipe
from tools.recipe.roles import is_among

# What is only there to season or fry something else.
_SERVANTS = ("fat", "butter", "salt", "spice")
_JOINS = re.compile(r"\b(?:return|serve|toss)", re.I)


@contextmanager
def tidying(draft: Draft) -> Iterator[None]:
    """The oil that only toasted the nuts goes with them, and so does the heating of the oven."""
    before = draft.recipe
    used = {before.ingredients[n].text for n in first_uses(before)}
    yield
    uses = first_uses(draft.recipe)
    for each in draft.each(
        n
        for n, item in enumerate(draft.recipe.ingredients)
        if item.text in used and n not in uses and is_among(item.food, _SERVANTS)
    ):
        draft.apply(Remove(draft.line(each)))
    if _uses_oven(before):
        spare_oven(draft)


def drop_preparation(draft: Draft, index: int) -> None:
    """The sentences that only season and cook this food, and those that go on about it in the same step."""
    items, texts, step = draft.recipe.ingredients, {}, None
    for sentence in draft.sentences():
        is_alone = all(n == index or is_among(items[n].food, _SERVANTS) for n in sentence.lines)
        goes_on = sentence.step == step and not sentence.lines
        is_its_own = goes_on or (is_alone and sentence.names(index) and not _JOINS.search(sentence.text))
        step = sentence.step if is_its_own else None
        texts[sentence] = "" if is_its_own else sentence.text
    draft.reword(texts)


def drop_orphaned_cues(draft: Draft) -> None:
    """ "Cook for 5 minutes, until pink" was about the shrimp that have gone."""
    for pattern, kinds in COOKING["own_cues"].items():
        if not any(is_among(item.food, kinds) for item in draft.recipe.ingredients):
            draft.reword(
                {each: "" for each in draft.sentences() if not each.lines and re.search(pattern, each.text)}
            )


def spare_oven(draft: Draft) -> None:
    if not _uses_oven(draft.recipe):
        method = MethodDraft(draft.recipe)
        drop_preheating(method)
        draft.apply(*method.edits())


def _uses_oven(recipe: Recipe) -> bool:
    return any(action.place == "oven" for action in actions_in(recipe))
