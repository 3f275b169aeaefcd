"""Baking what was deep-fried. A wet batter would run off in the oven, so it becomes a coat of crumbs."""

import re
from contextlib import suppress
from dataclasses import replace

from tools.base.errors import Declined
from tools.customize.adding import measured, permitted
from tools.customize.draft import Draft
from tools.customize.method.actions import actions_in
from tools.customize.method.moves import move as cook_otherwise
from tools.recipe.edits import Add, Remove, SetAmount
from tools.recipe.ingredient import Ingredient
from tools.recipe.roles import is_among

_DIPPING = re.compile(
    r"\b(?:[Dd]ip|[Dd]unk|[Cc]oat) ((?:the|each) [\w ]+?)(?: (?:in|into|with) the batter\b|(?= and fry))"
)
_SECOND_FRYING = re.compile(r"Fry the \w+ again\b|(?:Lift out and r|R)aise the (?:heat|oil) to\b")
_COAT = {"flour": "15 g flour", "egg": "½ egg", "crumbs": "30 g panko breadcrumbs"}


def bake_instead(draft: Draft) -> bool:
    """False where nothing is deep-fried, or it cannot be baked."""
    if any(action.place == "deep" for action in actions_in(draft.recipe)):
        with suppress(Declined), draft.all_or_nothing():
            # Once it is crumbed, a title such as "Fish and Chips" no longer means a batter.
            title = "Crumbed" if _crumbs_for_batter(draft) else draft.recipe.title
            edits, remarks = cook_otherwise(replace(draft.recipe, title=title), "not_fried")
            draft.apply(*edits)
            draft.remarks += remarks
            return True
    return False


def _crumbs_for_batter(draft: Draft) -> bool:
    items, sentences = draft.recipe.ingredients, draft.sentences()
    dip = next((each for each in sentences if _DIPPING.search(each.text)), None)
    mixing = [
        each
        for each in sentences[: sentences.index(dip) if dip else 0]
        if any(is_among(items[n].food, ["beer", "sparkling water"]) for n in each.lines)
    ]
    flours = [n for each in mixing for n in each.lines if is_among(items[n].food, ["flour"])]
    if not (dip and flours):
        return False
    lines = {name: measured(draft.recipe, each) for name, each in _COAT.items()}
    seasonings = [
        items[n].name for n in sorted(mixing[0].lines) if is_among(items[n].food, ["salt", "spice"])
    ]
    spent = [n for n in sorted(mixing[0].lines) if n != flours[0] and items[n].name not in seasonings]
    coated = _DIPPING.sub(r"coat \1 in the flour, then the eggs, then the breadcrumbs", dip.text)
    draft.reword(
        {
            mixing[
                0
            ]: f"Put the {' and '.join([items[flours[0]].name, *seasonings])} on a plate, and beat the eggs.",
            dip: re.sub(r"(?<= and )fry(?: \w+ (?:pieces )?at a time)?", "deep-fry", coated),
            **{each: "" for each in sentences if _SECOND_FRYING.match(each.text)},
        }
    )
    draft.apply(SetAmount(draft.line(flours[0]), str(Ingredient(lines["flour"]).quantity)))
    for index in draft.each(spent):
        draft.apply(Remove(draft.line(index)))
    draft.apply(Add(permitted(draft, lines["egg"]), mixing[0].step + 1))
    draft.apply(Add(permitted(draft, lines["crumbs"]), dip.step + 1))
    draft.remark("A batter would run off in the oven, so it has a coat of crumbs instead.")
    return True
