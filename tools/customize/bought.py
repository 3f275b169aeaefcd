"""A cook with no time for one job buys its result. The rows are in data/bought.toml."""

from collections.abc import Sequence

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.customize.draft import Draft as FoodDraft
from tools.customize.granting import grant
from tools.customize.method.actions import actions_in
from tools.customize.method.draft import Draft, Proposal, with_times
from tools.customize.method.wishes import WISHES
from tools.customize.planning import plan_for
from tools.customize.reading import read_wishes
from tools.measure.wishes import plain
from tools.recipe.edits import Replace
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

_ROWS = load_toml(__file__, "bought.toml")["bought"]


def bought(recipe: Recipe, wish: str, restrictions: Sequence[Restriction]) -> Proposal | None:
    proposal = _bought(recipe, plain(wish), restrictions)
    return (with_times(recipe, proposal[0]), proposal[1]) if proposal else None


def _bought(recipe: Recipe, wish: str, restrictions: Sequence[Restriction]) -> Proposal | None:
    if WISHES.find("ready_made", wish) or not WISHES["{faster}|{no_wait}|{reluctant}"].search(wish):
        return None
    for row in _ROWS:
        if WISHES[row["wish"]].search(wish) and any(action.matches(row) for action in actions_in(recipe)):
            if "line" in row:
                return _without_the_job(recipe, row["line"], row["job"], row["remark"])
            if granted := _granted(recipe, row["means"], restrictions):
                return granted[0], [row["remark"], *granted[1]]
    return None


def _granted(recipe: Recipe, request: str, restrictions: Sequence[Restriction]) -> Proposal | None:
    draft = FoodDraft(recipe, restrictions)
    try:
        for wish in plan_for(recipe, read_wishes(request, recipe), []).wishes:
            grant(draft, wish)
    except Unclear:
        return None
    return (list(draft.edits), list(draft.remarks)) if draft.edits else None


def _without_the_job(recipe: Recipe, line: list[str], job: dict[str, str], remark: str) -> Proposal | None:
    draft = Draft(recipe)
    for action in draft.actions:
        if action.matches(job):
            draft.drop(action)
    old = next((item for item in recipe.ingredients if WISHES[line[0]].search(str(item))), None)
    return ([Replace(str(old), line[1]), *draft.edits()], [remark]) if old else None
