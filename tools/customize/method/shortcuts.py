"""Time saved without hurrying a step: smaller pieces, a quicker food, and steps done side by side."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from tools.base.data import load_toml
from tools.customize.method.actions import WORDS, Action, kinds_of
from tools.customize.method.draft import Draft, Proposal
from tools.recipe.edits import Edit, Replace, Reword
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import first_uses, links_of
from tools.recipe.recipe import Recipe

_DATA = load_toml(__file__, "quicker.toml")


def line_edits(recipe: Recipe, action: Action, rule: Mapping[str, Any]) -> list[Edit] | None:
    """What a saving needs changed in the list; None where a food cannot be cut small enough for it."""
    if "swap" in rule:
        old, new = WORDS[rule["swap"][0]], rule["swap"][1]
        items = [item for item in recipe.ingredients if old.search(str(item))]
        return [Replace(str(item), old.sub(new, str(item))) for item in items] or None
    if "cut" not in rule:
        return []
    cuts = _DATA["cuts"]
    is_metric = any(
        item.quantity and item.quantity.unit and item.quantity.unit.system == "metric"
        for item in recipe.ingredients
    )
    edits: list[Edit] = []
    for item in _in_use(recipe, action, rule["cut"]):
        if WORDS[cuts["quick"]].search(str(item)):
            continue
        if WORDS[cuts["small"]].search(str(item)):
            if item.food and item.food.group != "vegetable":
                return None  # Its time was already written for small pieces.
        elif WORDS[cuts["large"]].search(str(item)) and not WORDS[cuts["whole"]].search(str(item)):
            size = cuts["metric" if is_metric else "us"]
            edits.append(Reword(str(item), WORDS[cuts["large"]].sub(size, str(item), count=1)))
        else:
            return None
    return edits if edits or action.place == "hob" else None


def _in_use(recipe: Recipe, action: Action, kinds: str) -> Iterator[Ingredient]:
    for line, step in first_uses(recipe).items():
        item = recipe.ingredients[line]
        if step <= action.step and WORDS[kinds].search(kinds_of(tuple(item.foods))):
            yield item


def side_by_side(recipe: Recipe) -> Proposal:
    """A step that starts afresh with its own foods can be done while the one before looks after itself."""
    draft, rule, firsts = Draft(recipe), _DATA["side_by_side"], first_uses(recipe)
    for before, first in pairwise(draft.actions):
        if before.step == first.step or not (first.matches(rule["start"]) and first.names_food):
            continue
        hosts = [each for each in draft.actions if each.step == before.step and each.time]
        own = [each for each in draft.actions if each.step == first.step]
        lines = [line for link in links_of(recipe) if link.step == first.step for line in link.ingredients]
        is_fresh = all(
            firsts.get(line) == first.step or WORDS[rule["shared"]].search(recipe.ingredients[line].name)
            for line in lines
        )
        if (
            hosts
            and any(map(hosts[-1].matches, rule["unattended"]))
            and is_fresh
            and 0 < sum(each.minutes for each in own) <= hosts[-1].minutes + rule["minutes_over"]
            and not any(each.place == "oven" for each in own)
            and not WORDS[rule["depends"]].search(draft.text(first.step))
            and not WORDS.find("meanwhile", draft.text(before.step))
        ):
            draft.put(first.step, 0, 1, f"Meanwhile, {draft.text(first.step)[0].lower()}")
    return draft.edits(), [rule["remark"]] * bool(draft)


def offers(recipe: Recipe, *, minor: bool = False) -> list[str]:
    """Savings that are the cook's to choose, since they take other shopping or equipment."""
    actions = Draft(recipe).actions
    rules = (rule for rule in _DATA["offers"] if minor or not rule.get("minor"))
    fitting = (rule["say"] for rule in rules if any(action.matches(rule) for action in actions))
    return list(fitting)[: _DATA["most_offers"]]
