"""A bake in another kind of dish, where no sizes can be compared. The rows are in data/portions.toml."""

from tools.base.data import load_toml
from tools.customize.method.actions import WORDS, Action
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.rephrase import detail_for, sharpened, with_time
from tools.customize.method.wishes import WISHES, lacks, owned
from tools.measure.minutes import written_time
from tools.measure.pans import pan_of
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in

_DATA = load_toml(__file__, "portions.toml")


def other_dish(recipe: Recipe, wish: str) -> Proposal | None:
    draft = Draft(recipe)
    bakes = [action for action in draft.actions if action.place == "oven"]
    if not bakes or lacks(wish, "{oven}") or WISHES["{microwave}|{air_fryer}|{slow}|{pressure}"].search(wish):
        return None
    bake = max(reversed(bakes), key=lambda action: action.minutes or _DATA["untimed_minutes"])
    for row in _DATA["dishes"]:
        old = WORDS[row.get("old", _DATA["old"])]
        is_for_refit = row.get("only_unsized") and pan_of(recipe)
        if (has := owned(wish, row["has"])) and bake.matches(row) and not is_for_refit:
            if not old.search(bake.method) or WORDS[row["has"]].search(bake.method):
                continue
            if "share" in row:
                _retime(draft, bake, row["share"], row.get("minutes", 0))
            draft.substitute(old, row["new"].replace("{has}", has))
            draft.substitute(WORDS[_DATA["again"]], row["again"])
            return draft.edits(), [row["remark"]]
    return None


def _retime(draft: Draft, bake: Action, share: float, fewest: int) -> None:
    if old := bake.time or next(iter(durations_in(detail_for(bake).get("time", ""))), None):
        least = min(old.least, max(fewest, old.least * share)) if share < 1 else old.least * share
        time = written_time(least, max(old.most * share, least * 1.2))
        draft.rewrite(bake, sharpened(draft.recipe, bake, with_time(bake, time)))
