"""A simmered or braised dish in a pressure cooker or a slow cooker."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.base.text import capitalized, joined
from tools.customize.method.actions import WORDS, Action, is_raw_meat
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.finishing import drop_preheating
from tools.customize.method.rephrase import doneness, sharpened, split_cue, with_doneness
from tools.customize.method.wishes import WISHES
from tools.measure.minutes import written_time
from tools.measure.remeasure import Measured, in_measure
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit, SetAmount
from tools.recipe.foods import find_foods
from tools.recipe.links import first_uses, links_of
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at

_DATA = load_toml(__file__, "cookers.toml")


def has_a_simmer(recipe: Recipe) -> bool:
    return any(action.place == "hob" for action in _simmers(Draft(recipe)))


def _simmers(draft: Draft) -> list[Action]:
    return [action for action in draft.actions if any(map(action.matches, _DATA["simmers"]))]


def in_cooker(recipe: Recipe, name: str, wish: str) -> Proposal:
    """`name` is `pressure` or `slow`. Where the wish names a food that is simmered, that is what moves."""
    cooker, draft = _DATA[name], Draft(recipe)
    if any(
        action.place == "cooker" and WORDS[f"{name}[ -]cook\\w*"].search(action.method)
        for action in draft.actions
    ):
        return [], [f"It is made in a {cooker['name']} already."]
    wet = _simmers(draft)
    foods = [found.food.name for found in find_foods(wish)]
    named = [action for action in wet if action.is_about(*foods)]
    is_part = (
        named
        or WISHES.find("simmered_part", wish)
        or any(each.minutes >= _DATA["least_beside_a_bake"] for each in wet)
    )
    if not wet or (
        WORDS[_DATA["unsuited"]].search(recipe.title)
        and not (is_part and WORDS[_DATA["has_parts"]].search(recipe.title))
    ):
        raise Declined(cooker["unsuited"])
    # A slow cooker is for the stew, and not for the beans that are boiled and drained before it.
    stewed = [each for each in wet if name == "slow" and not each.matches(_DATA["drained"])]
    main = max(named or stewed or wet, key=lambda action: action.minutes)
    if any(
        action.place == "oven" and action.has_raw_meat and action.minutes > main.minutes
        for action in draft.actions
    ):
        raise Declined(cooker["unsuited"])
    if not (is_part or WORDS["soup"].search(recipe.title)) and any(
        action.matches(_DATA["bake"]) for action in draft.actions
    ):
        raise Declined(cooker["unsuited"])
    is_added_later = any(
        each.names_food and each.matches(_DATA["adds_seafood"])
        for each in draft.actions
        if each.step > main.step
    )
    rule = next(
        rule
        for rule in _DATA["times"]
        if main.matches(rule) and not (is_added_later and "is_for_seafood" in rule)
    )
    if name not in rule:
        raise Declined(rule["decline"])
    _rewrite_main(draft, main, cooker, rule[name])
    continued = _continue_in_it(draft, main, cooker)
    if not any(action.place == "oven" for action in draft.actions if action not in (main, *continued)):
        drop_preheating(draft)
    if name == "slow" and main.matches(_DATA["beans"]) and not _boils_hard(draft, main):
        draft.precede(main, _DATA["beans"]["first"])
    draft.substitute(_old_vessel(draft, main, cooker), f"the {cooker['name']}")
    edits = draft.edits()
    second = Draft(apply_edits(recipe, edits))
    if "vessel" in cooker:
        _brown_in_it(second, cooker)
    liquid = list(_less_liquid(recipe, main, cooker))
    remarks = [cooker["remark"], *(each["remark"] for each in _DATA["cautions"] if main.matches(each))]
    return [*edits, *second.edits(), *liquid], remarks + [cooker["less_liquid"]] * bool(liquid)


def _old_vessel(draft: Draft, main: Action, cooker: dict[str, Any]) -> re.Pattern[str]:
    """What the cooker takes the place of. A pot in which nothing is browned first is not needed at all."""
    earlier = draft.actions[: draft.actions.index(main)]
    is_browned = any(action.place == "hob" for action in earlier)
    return WORDS[cooker["other"] + ("" if is_browned else f"|{_DATA['pot']}")]


def _continue_in_it(draft: Draft, main: Action, cooker: dict[str, Any]) -> list[Action]:
    """Vegetables that join a braise late are cooked where the braise now is."""
    later = draft.actions[draft.actions.index(main) + 1 :]
    following = [each for each in later if each.heats][:1]
    continued = [each for each in following if each.place == main.place and each.matches(_DATA["continues"])]
    for action in continued:
        draft.rewrite(action, cooker["more"])
    return continued


def _boils_hard(draft: Draft, main: Action) -> bool:
    earlier = draft.actions[: draft.actions.index(main)]
    return any(action.verb == "boil" and action.minutes >= 10 for action in earlier)


def _meat_set_aside(draft: Draft, main: Action) -> str:
    """Browned meat that the recipe adds only later would wait in the warm for hours, so it goes in now."""
    recipe = draft.recipe
    later = draft.actions[draft.actions.index(main) + 1 :]
    for action in later:
        for link in links_of(recipe):
            food = recipe.ingredients[link.ingredients[0]].food if link.ingredients else None
            is_here = link.step == action.step and action.start <= link.start < action.end
            is_meat = food and is_raw_meat(food) and food.group in ("meat", "poultry") and food in main.in_use
            if is_here and is_meat and action.verb in ("add", "stir", "return") and food not in main.foods:
                return draft.text(link.step)[link.start : link.end]
    return ""


def _rewrite_main(draft: Draft, main: Action, cooker: dict[str, Any], time: str) -> None:
    time = time or written_time(max(3, main.minutes / 3))
    meat = _meat_set_aside(draft, main) if cooker["name"] == "slow cooker" else ""
    named = [
        draft.text(link.step)[link.start : link.end]
        for link in links_of(draft.recipe)
        if link.step == main.step
        and main.start <= link.start < main.start + len(split_cue(main.text)[0])
        and link.ingredients
    ]
    added = joined(filter(None, dict.fromkeys((*named, meat))))
    cue = re.sub(
        r",? (?:for )?(?:about )?[\d¼-¾].{0,14}(?:minutes?|hours?).*",
        "",
        sharpened(draft.recipe, main, main.cue),
    )
    reduces = bool(
        WORDS["thick(?:e[nr]\\w*)?|reduce[sd]|absorbed|dry|cooked away|coats|glaz\\w+"].search(cue)
    )
    cue = "" if reduces else cue
    if main.matches(_DATA["braise"]):
        cue = cue or _DATA["braise"]["cue"]
    elif (meat or not _meat_set_aside(draft, main)) and not main.matches(_DATA["browned_mince"]):
        cue = with_doneness(
            cue, doneness(draft.recipe, main, whole_pot=not main.matches({"uses": "{shellfish}"}))
        )
    signs = cue.partition("until ")[2]
    release = _DATA["release"]["quick" if main.matches(_DATA["release"]) else "natural"]
    if added and main.matches(_DATA["drained"]) and not WORDS["water"].search(added):
        added += " and water to cover"
    text = cooker["cook"].format(
        time=time, release=release, with_foods=cooker["with"].format(added) if added else ""
    )
    if _old_vessel(draft, main, cooker).search(main.method):
        text = text.removeprefix(f"transfer to the {cooker['name']}, ")
    text += cooker["until"].format(signs) if signs else ""
    _as_own_sentence(draft, main, text + f". Lift out the {meat}" * bool(meat))
    later = draft.actions[draft.actions.index(main) + 1 :]
    if main.matches(_DATA["drained"]):
        return
    if reduces and not main.matches({"uses": "rice"}):
        draft.follow(main, cooker["reduce"])
    elif any(action.matches(_DATA["carries_on"]) for action in later[:4]):
        draft.follow(main, cooker["finish"])


def _as_own_sentence(draft: Draft, main: Action, text: str) -> None:
    """It takes the place of covering the pot and lowering the heat, too."""
    start = sentence_at(draft.text(main.step), main.start)[0]
    earlier = [
        action for action in draft.actions if action.step == main.step and start <= action.start < main.start
    ]
    while earlier and WORDS[_DATA["replaced"]].fullmatch(earlier[-1].text):
        earlier.pop()
    draft.put(
        main.step, earlier[-1].end if earlier else start, main.end, ". " * bool(earlier) + capitalized(text)
    )


def _brown_in_it(draft: Draft, cooker: dict[str, Any]) -> None:
    """The pot in which the dish was started becomes the cooker."""
    sealed = next(action for action in draft.actions if "pressure-cook" in action.text)
    for action in reversed(draft.actions[: draft.actions.index(sealed)]):
        found = WORDS["an? (?:[\\w-]+,? ){0,3}?{vessel}(?! of)(?: {heat_level})?"].search(action.text)
        if found and not WORDS[_DATA["elsewhere"]].search(draft.text(action.step)):
            draft.put(action.step, action.start + found.start(), action.start + found.end(), cooker["vessel"])
            return
    if "cooker" not in draft.text(sealed.step):
        draft.precede(sealed, cooker["move"])


def _less_liquid(recipe: Recipe, main: Action, cooker: dict[str, Any]) -> Iterator[Edit]:
    """Nothing boils away under a tight lid. Soups, grains and pulses need all of theirs."""
    if not any(map(main.matches, _DATA["loses_liquid"])):
        return
    for line, step in first_uses(recipe).items():
        item = recipe.ingredients[line]
        is_thin = item.food and (item.food.group == "stock" or item.food.name == "water")
        unit = item.quantity and item.quantity.unit
        if (
            step <= main.step
            and is_thin
            and item.quantity
            and unit
            and unit.kind == "volume"
            and "divided" not in item.text
        ):
            less = item.quantity * Fraction(2, 3)
            if less.size >= cooker["least_ml"]:
                yield SetAmount(
                    str(item), in_measure(less, "ml" if unit.system == "metric" else "cup", Measured())
                )
