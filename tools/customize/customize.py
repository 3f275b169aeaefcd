"""Changing a recipe on request."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tools.base.errors import Declined, SousError, Unclear
from tools.base.text import joined, one_line, short_request
from tools.customize.bought import bought
from tools.customize.draft import Draft
from tools.customize.extras import add_extra, extras_in
from tools.customize.fitting import fit_draft, rename_leftovers
from tools.customize.goals import nutrition_remark, pursue, shortfall_remark
from tools.customize.granting import grant
from tools.customize.indirect import Hinted, hinted_wishes, wishes_beside
from tools.customize.method import asks_only_for_detail, propose_method, unsafe_reason
from tools.customize.method.dictated import renamed, step_added, step_rewritten
from tools.customize.method.draft import Proposal
from tools.customize.method.wishes import WISHES
from tools.customize.planning import Plan, plan_for
from tools.customize.reading import read_wishes
from tools.customize.spelling import tidied
from tools.household.statements import restrictions_told
from tools.recipe.change import Change, make_change
from tools.recipe.edits import SetTitle
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, avoidables_in

if TYPE_CHECKING:
    from tools.customize.hints import Hinter
    from tools.models.interfaces import ChatModel

# Words that sound like a wish about the method, and are not.
_FIGURES_OF_SPEECH = re.compile(
    r"\bhow (?:(?:do|can|would|could|should) (?:i|we)|to)\b|\bno,? wait\b|\bput (?:it|that) in\W*$"
    r"|\b(?:lasagn[ae]|pasta|pastry|filo|phyllo|nori) sheets?\b"
    r"|\b(?:get|bring|cut) (?:it|this) down(?= (?:in|on) (?!time))",
    re.I,
)
_UNKNOWN_FOOD = re.compile(
    r"\b(?:add|use|remove|without|replace|swap|allergic to|out of|instead of)(?: the| some| an?)? "
    r"(?!it\b|everything|this\b|them\b|to\b|more\b|less\b)([a-z][\w-]{2,30})"
)


def customize(
    recipe: Recipe,
    wish: str,
    restrictions: Sequence[Restriction] = (),
    model: "ChatModel | None" = None,
    hints: "Hinter | None" = None,
) -> Change:
    """Raises Declined for what cannot work or is unsafe, and Unclear for what is not understood.

    Without `hints`, an indirect wish is judged by its wording alone.
    """
    wish = short_request(wish)
    if reason := unsafe_reason(recipe, wish):
        raise Declined(reason)
    try:
        return _understood(recipe, wish, restrictions, hints)
    except Unclear:
        if not (model and model.abilities.writes and wish.strip()):
            raise
    from tools.customize.by_model import customize_by_model

    return customize_by_model(recipe, wish, restrictions, model)


def fit(recipe: Recipe, restrictions: Sequence[Restriction]) -> Change:
    """No edits if the recipe already meets them; Declined if it cannot."""
    draft = Draft(recipe, restrictions)
    fit_draft(draft, restrictions)
    return make_change(recipe, draft.edits, draft.remarks, restrictions)


class _Reading(NamedTuple):
    text: str
    """Tidied, and without what was dictated."""
    guesses: dict[str, str]
    plan: Plan
    method: Proposal | None
    restrictions: list[Restriction]


def _understood(
    recipe: Recipe, wish: str, household: Sequence[Restriction], hints: "Hinter | None"
) -> Change:
    reading = _read(recipe, wish, household)
    plan, hinted = reading.plan, list[Hinted]()
    if not _asks_something(reading, household):
        hinted = hinted_wishes(reading.text, recipe, hints)
    elif not reading.method:
        hinted = wishes_beside(reading.text, recipe, hints)
    meant = list(dict.fromkeys(each.wish for each in hinted))
    for spent in filter(None, (each.spent for each in hinted)):
        wish = reading.text.replace(spent, "")
    if meant:
        reading = _read(recipe, "; ".join([wish, *meant]), household)
    if not _asks_something(reading, household):
        if not plan.guesses:
            kept = joined(f'"{recipe.ingredients[index]}"' for index in plan.kept)
            raise Unclear(f"I left {kept} in. What should change?" if kept else _question(reading.text))
        reading.plan.wishes = plan.guesses
    taken_as = [f"I took that to mean: {joined(meant)}."] if meant else []
    return _carried_out(recipe, reading, household, taken_as)


def _asks_something(reading: _Reading, household: Sequence[Restriction]) -> bool:
    plan = reading.plan
    return bool(reading.method or plan.wishes or plan.named or (plan.fits_household and household))


def _read(recipe: Recipe, wish: str, household: Sequence[Restriction]) -> _Reading:
    free_words = _undictated(recipe, one_line(wish))
    text, guesses = tidied(free_words, recipe)
    rest, extras = extras_in(text, recipe)
    plan = plan_for(recipe, [*read_wishes(rest, recipe), *extras], _allergies_in(free_words))
    restrictions = [
        *household,
        *(
            each
            for each in plan.named
            if each.what not in {own.what for own in household if own.reason != "dislike"}
        ),
    ]
    # "How do I make it lighter?" asks for a lighter dish, not for fuller steps.
    method = bought(recipe, free_words, restrictions) or propose_method(
        recipe, _FIGURES_OF_SPEECH.sub("", wish) if plan.wishes or plan.named else wish
    )
    return _Reading(text, guesses, plan, method, restrictions)


def _carried_out(
    recipe: Recipe, reading: _Reading, household: Sequence[Restriction], taken_as: list[str]
) -> Change:
    text, guesses, plan, method, restrictions = reading
    draft = Draft(recipe, [*restrictions, *plan.lacking])
    if method:
        draft.apply(*method[0])
        draft.remarks += method[1]
    refusals = _grant_all(draft, plan, is_aside=bool(method or (plan.fits_household and household)))
    if fitted := restrictions if plan.fits_household else [*plan.named, *_half_met(draft, household)]:
        fit_draft(draft, fitted)
        if not (draft.edits or method):
            draft.remark(f"I found nothing to change for: {joined(map(str, dict.fromkeys(fitted)))}.")
    rename_leftovers(draft)
    if refusals and not draft.edits:
        raise refusals[0]
    draft.remark(nutrition_remark(recipe, draft.recipe, (each.goal for each in plan.wishes if each.goal)))
    draft.remark(shortfall_remark(draft.recipe, text))
    named = " ".join(
        [
            *(thing.name for each in plan.wishes for thing in (*each.olds, *each.news)),
            *(each.what for each in plan.named),
        ]
    )
    read_as = [
        f'I read "{typed}" as "{word}".' for typed, word in guesses.items() if word.rstrip("s") in named
    ]
    return make_change(
        recipe, draft.edits, [*taken_as, *read_as, *draft.remarks, *map(str, refusals)], restrictions
    )


def _half_met(draft: Draft, household: Sequence[Restriction]) -> list[Restriction]:
    """Whoever swaps the peanuts that they are allergic to needs the peanut oil gone too."""

    def breaches(recipe: Recipe, restriction: Restriction) -> int:
        return sum(map(restriction.rules_out, recipe.ingredients))

    return [each for each in household if 0 < breaches(draft.recipe, each) < breaches(draft.original, each)]


def _undictated(recipe: Recipe, wish: str) -> str:
    """The words of a dictated step or title, or of a request for detail, are not wishes about foods."""
    if (
        step_added(recipe, wish)
        or step_rewritten(recipe, wish)
        or asks_only_for_detail(_FIGURES_OF_SPEECH.sub("", wish))
    ):
        return ""
    match renamed(recipe, wish):
        case [SetTitle(title=title)], _:
            without_old = re.sub(f"(?i)(?<=rename ).*(?= (?:to|as) \\W?{re.escape(title)})", "it", wish)
            return re.sub(f"(?i)(.*){re.escape(title)}", r"\1;", without_old)
    return wish


def _allergies_in(wish: str) -> list[Restriction]:
    """The household's reader knows more ways to say it, and allergens that the food table lacks."""
    return [
        told.restriction
        for told in restrictions_told(wish)
        if told.restriction.reason == "allergy" and not told.withdrawn
    ]


def _grant_all(draft: Draft, plan: Plan, *, is_aside: bool) -> list[SousError]:
    """Returns why wishes failed. Beside a larger change, one that is not understood was only chatter."""
    before, refusals = draft.recipe, list[SousError]()
    kept = {str(draft.original.ingredients[index]) for index in plan.kept}
    for wish in plan.wishes:
        try:
            with draft.all_or_nothing():
                if wish.goal:
                    pursue(draft, wish.goal, wish.factor, wish.where, before, kept)
                elif wish.extra:
                    add_extra(draft, wish.extra)
                else:
                    grant(draft, wish)
        except (Declined, Unclear) as error:
            if not (is_aside and isinstance(error, Unclear)):
                refusals.append(error)
    return refusals


def _question(text: str) -> str:
    if tool := WISHES.find("equipment", text):
        return f"I know no change to make for the {tool[0]}. What do you have to cook with, and what do you lack?"
    if (unknown := _UNKNOWN_FOOD.search(text)) and not avoidables_in(text):
        return f'I do not know "{unknown[1]}" as a food. What else is it called, or what is it like?'
    return (
        'What should change? Name a food to swap, add or leave out, a diet, or a taste such as "less sweet".'
    )
