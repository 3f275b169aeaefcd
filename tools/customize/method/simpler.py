"""Fewer words, fewer steps and fewer pans."""

import re

from tools.base.errors import Declined, Unclear
from tools.customize.method.actions import WORDS
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.wishes import WISHES, steps_named
from tools.recipe.editing import apply_edits
from tools.recipe.edits import InsertStep, RemoveStep, RewriteStep
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentences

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
    starts = [
        (action, vessel.search(action.text))
        for action in draft.actions
        if action.place == "hob" and (vessel.search(action.text) or action.verb == "boil")
    ]
    if len(starts) < 2:
        return [], ["This already needs no more than one pan on the hob."]
    if len(starts) > _MOST_TURNS:
        raise Declined("This has too many parts to take turns in one pot. I can find you a one-pot recipe.")
    for number, (action, found) in enumerate(starts):
        if found:
            new = "the same pot" if number else "a large, wide pot"
            draft.put(action.step, action.start + found.start(), action.start + found.end(), new)
        since = draft.actions[draft.actions.index(starts[number - 1][0]) : draft.actions.index(action)]
        if number and not any(
            WORDS["drain|lift|remove|transfer|set aside|strain"].search(each.text) for each in since
        ):
            draft.precede(action, "Empty the pot into a bowl, cover it and wipe the pot clean.")
    draft.substitute(WORDS["meanwhile(?=,| )"], "Next")
    return draft.edits(), ["The parts now take turns in one pot, which takes a little longer."]
