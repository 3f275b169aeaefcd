"""Swapping only half of a food."""

from tools.base.errors import Unclear
from tools.customize.amounts import multiply
from tools.customize.choosing import swap_for
from tools.customize.draft import Draft
from tools.customize.placing import join_list
from tools.recipe.edits import Add
from tools.recipe.ingredient_names import short_name


def swap_half(draft: Draft, index: int, name: str) -> None:
    """The line is halved, and what would stand in for that half goes in beside it."""
    links = [link for each in draft.sentences() for link in each.links if link.means(index)]
    if not (links and multiply(draft, index, 0.5, exactly=True)):
        raise Unclear(f"How much {name} should go in, and in which step?")
    whole = Draft(draft.recipe, draft.restrictions)
    swap_for(whole, index, name)
    listed = set(map(str, draft.recipe.ingredients))
    for item in (each for each in whole.recipe.ingredients if str(each) not in listed):
        uses = [link for each in draft.sentences() for link in each.links if link.means(index)]
        link = next((link for link in uses if not link.is_verb), uses[0])
        join_list(draft, link, short_name(item).removesuffix(" mince"))
        draft.apply(Add(str(item).replace(", divided", "").partition(", plus")[0], link.step + 1))
