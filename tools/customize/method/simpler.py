"""Fewer words, fewer steps and fewer pans."""

import re

from tools.base.data import load_toml
from tools.base.errors import Declined, Unclear
from tools.customize.method.actions import WORDS, Action
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.wishes import WISHES, steps_named
from tools.measure.minutes import written_time
from tools.measure.remeasure import Measured, in_measure
from tools.recipe.amounts import amounts_in_line
from tools.recipe.editing import apply_edits
from tools.recipe.edits import InsertStep, RemoveStep, RewriteStep
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentences

_POT = load_toml(__file__, "one_pot.toml")
_REASON = re.compile(r", (?:since|because|so that|which|or (?:it|they|the \w+) will)\b[^.,;]*(?=\.)")
_MOST_TURNS = 3
_LONGEST_MERGED_STEP = 200


def regrouped(recipe: Recipe, wish: str) -> Proposal | None:
    """Steps that the wish names, joined into one or split at their sentences."""
    merges = WISHES.find("merge", wish)
    if not (merges or WISHES.find("split", wish)) or not (steps := sorted(steps_named(recipe, wish))):
        return None
    first = steps[0] + 1
    if merges:
        if len(steps) < 2 or steps[-1] - steps[0] >= len(steps):
            raise Unclear("Which steps should be joined? They must follow one another.")
        text = " ".join(str(recipe.steps[step]) for step in steps)
        return [RewriteStep(first, text), *(RemoveStep(first + 1) for _ in steps[1:])], []
    head, *rest = sentences(
        re.sub(r", then (\w)", lambda found: f". {found[1].upper()}", str(recipe.steps[steps[0]]))
    )
    if not rest:
        raise Unclear(f"Step {first} is a single action. Would you like it in more detail?")
    return [RewriteStep(first, head), *(InsertStep(first + n, text) for n, text in enumerate(rest))], []


def simpler(recipe: Recipe, wish: str) -> Proposal | None:
    if not WISHES.find("simpler", wish) or WISHES.find("detail", wish.replace("less detail", "")):
        return None
    draft = Draft(recipe)
    for step in range(len(recipe.steps)):
        for reason in _REASON.finditer(draft.text(step)):
            if not find_foods(reason[0]):
                draft.put(step, *reason.span(), "")
    edits = draft.edits()
    steps = list(map(str, apply_edits(recipe, edits).steps))
    if not re.search(r"\bsteps? \d", " ".join(steps)):
        for number in range(len(steps) - 1, 0, -1):
            if len(merged := f"{steps[number - 1]} {steps[number]}") <= _LONGEST_MERGED_STEP:
                steps[number - 1] = merged
                edits += [RewriteStep(number, merged), RemoveStep(number + 1)]
    if not edits:
        raise Unclear(
            "Every step here is needed. Would you like it quicker, in one pot, or with an ingredient left out?"
        )
    return edits, [
        "The cooking is the same, in fewer steps and words. For less work, ask me to make it quicker or in one pot."
    ]


def one_pot(recipe: Recipe, wish: str) -> Proposal | None:
    if not WISHES.find("one_pot", wish):
        return None
    draft = Draft(recipe)
    vessel = WORDS["(?:an?|another) (?:[\\w-]+,? ){0,3}?{vessel}"]
    first_heat = next((action for action in draft.actions if action.place == "hob"), None)
    starts = [
        (action, vessel.search(action.text))
        for action in draft.actions
        if action.place == "hob"
        and (vessel.search(action.text) or action.matches(_POT["boils"]) or action is first_heat)
    ]
    if len(starts) < 2:
        return [], ["This already needs no more than one pan on the hob."]
    if len(starts) > _MOST_TURNS:
        raise Declined("This has too many parts to take turns in one pot. I can find you a one-pot recipe.")
    remarks = []
    if _cook_pasta_in_sauce(draft, starts[-1][0]):
        starts.pop()
        remarks.append(_POT["pasta"]["remark"])
    for number, (action, found) in enumerate(starts):
        if found:
            new = "the same pot" if number else "a large, wide pot"
            draft.put(action.step, action.start + found.start(), action.start + found.end(), new)
        since = draft.actions[draft.actions.index(starts[number - 1][0]) : draft.actions.index(action)]
        if number and not any(
            WORDS["drain|lift|remove|transfer|set aside|strain"].search(each.text) for each in since
        ):
            draft.precede(action, _POT["empty"])
    draft.substitute(WORDS["meanwhile(?=,| )"], "Next")
    return draft.edits(), remarks + [_POT["remark"]] * (len(starts) > 1)


def _cook_pasta_in_sauce(draft: Draft, boil: Action) -> bool:
    rule, place = _POT["pasta"], draft.actions.index(boil)
    sauce = next((action for action in reversed(draft.actions[:place]) if action.heats), None)
    items = [item for item in draft.recipe.ingredients if item.food and item.food.group == "pasta"]
    if not (
        sauce and sauce.matches(rule["sauce"]) and boil.matches(rule["boil"]) and items and items[0].grams
    ):
        return False
    is_metric = bool((amount := items[0].quantity) and amount.unit and amount.unit.system == "metric")
    ml = 50 * max(1, round(items[0].grams * rule["ml_a_gram"] / 50))
    water = in_measure(amounts_in_line(f"{ml} ml")[0].quantity, "ml" if is_metric else "cup", Measured())
    least, most = boil.time[:2] if boil.time else rule["minutes"]
    time = written_time(least + 2, most + 4)
    draft.rewrite(boil, rule["text"].format(pasta=items[0].name, water=water, time=time))
    for action in draft.actions[place + 1 :]:
        if action.matches(rule["needless"]):
            draft.drop(action)
    return True
