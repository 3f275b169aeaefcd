"""Cookie dough baked as one slab and cut into bars."""

from tools.base.data import load_toml
from tools.customize.method.actions import WORDS
from tools.customize.method.draft import Draft, Proposal
from tools.measure.pans import Pan
from tools.recipe.editing import apply_edits
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at

_RULE = load_toml(__file__, "moves.toml")["bars"]


def as_bars(recipe: Recipe, wanted: Pan | None) -> Proposal | None:
    """None unless the recipe shapes cookies and bakes them."""
    draft = Draft(recipe)
    shaping = [action for action in draft.actions if WORDS[_RULE["shaping"]].fullmatch(action.verb)]
    bakes = [action for action in draft.actions if action.verb == "bake"]
    if not (WORDS[_RULE["dish"]].search(recipe.title) and shaping and len(bakes) == 1):
        return None
    grams = sum(item.grams or 0 for item in recipe.ingredients)
    pan = (
        str(wanted)
        if wanted and wanted.is_sized
        else next(name for most, name in _RULE["pans"] if grams < most)
    )
    first, bake = shaping[0], bakes[0]
    is_lined = any(action.verb in ("line", "grease") for action in draft.actions)
    end = sentence_at(draft.text(first.step), first.start)[1] - 1
    if bake.step == first.step and bake.start < end:
        end = max(each.end for each in draft.actions if each.step == bake.step and each.end < bake.start)
    press = _RULE["press"].format(pan="the pan" if is_lined else f"{pan}, lined")
    draft.put(
        first.step, first.start, end, press if first.text[0].isupper() else press[0].lower() + press[1:]
    )
    draft.rewrite(bake, _RULE["bake"])
    for action in draft.actions:
        if (action.step, action.start) > (bake.step, bake.start) and WORDS["sheets?|trays?|rack"].search(
            action.text
        ):
            draft.drop(action)
    draft.substitute(WORDS[_RULE["sheets"]], pan)
    edits = draft.edits()
    second = Draft(apply_edits(recipe, edits))
    last = len(second.recipe.steps) - 1
    second.put(last, len(second.text(last)), len(second.text(last)), f" {_RULE['last']}")
    return [*edits, *second.edits()], [_RULE["remark"]]
