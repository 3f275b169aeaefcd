"""A time or an oven temperature that the cook sets."""

import re

from tools.base.errors import Declined, Unclear
from tools.customize.method.actions import WORDS, Action, is_raw_meat
from tools.customize.method.draft import Draft, Proposal, degrees
from tools.customize.method.rephrase import detail_for, with_heat, with_time
from tools.customize.method.wishes import WISHES, actions_named, steps_named
from tools.measure.minutes import exact_time
from tools.measure.temperatures import is_setting, readings, span_of
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Duration, durations_in

_SETTING = re.compile(
    r"\b(?:at|to|on|be|oven|temp\w*) (\d{2,3})(?! ?(?:min|g\b|ml|cal|kcal|%|\d))(?: ?(?:°|º|degrees?))? ?"
    r"(c|f|celsius|fahrenheit)?\b"
)
_LEAST_SHARE = 0.75
_ENOUGH_SIMMERING = 25
_LEAST_TO_FINISH = 8
_COOKED_BY_THEN = {
    "place": "hob",
    "not_uses": "{tough_meat}|{dried_pulses}|whole_chicken|split_pea|grain_group",
}
_MOST_DEGREES_OFF = 35
_COOLEST_FOR_MEAT = 115
# The time that is replaced, or that the cook has.
_BEFORE_ANOTHER_TIME = re.compile(
    r"\b(?:not|of|than|from|in|within|(?:have|got)(?:(?! to) [^,.;]* and)?(?: about| only| just| maybe)*) $"
)


def time_set(recipe: Recipe, wish: str) -> Proposal | None:
    wish = re.sub(r"(?<!not )(?<!of )(?<!than )(?<!wait )\bovernight\b", "8 hours", wish)
    if (share := WISHES.find("share_of_the_time", wish)) and (main := _main_cooking(Draft(recipe))):
        part = 2 if "half" in share[0] else 3 if "third" in share[0] else 4
        if main in actions_named(recipe, wish) or WISHES["cook"].search(wish):
            wish = wish.replace(share[0], f"for {round(main.minutes / part)} minutes")
    times = [time for time in durations_in(wish) if not _BEFORE_ANOTHER_TIME.search(wish[: time.start])]
    if not times or WISHES[
        "{add_step}|{no_wait}|{no_time_for}|{protest}|{ahead}|tops|or less|cant|wont"
    ].search(wish):
        return None
    draft, steps = Draft(recipe), steps_named(recipe, wish)
    old = {time.most for time in durations_in(wish) if time not in times}
    actions = [
        action for action in actions_named(recipe, wish, by_verb_and_food=True) if action.time or action.place
    ]
    actions = [action for action in actions if not steps or action.step in steps]
    actions = actions or [
        action
        for action in draft.actions
        if action.time
        and (action.step in steps or (action.time.most in old and WISHES["instead|not|from"].search(wish)))
    ]
    if (
        not actions
        and WISHES["(?:cook|cooking time|oven)"].search(wish)
        and WISHES["for|{longer}|time to"].search(wish)
    ):
        actions = [action for action in draft.actions if action.heats and action.time]
    if not actions and WISHES.find("stops", wish):
        actions = list(filter(None, [_main_cooking(draft)]))
    if not actions:
        return None
    action = max(actions, key=lambda action: (bool(action.time and action.time.most in old), action.minutes))
    time = times[-1]
    near = f"{wish[max(0, time.start - 16) : time.start]} {wish[time.start : time.end + 9]}"
    sign = (
        -1
        if WISHES["{shorter}|(?:cut|reduce|shorten)\\w*.* by"].search(near)
        else 1
        if WISHES["{longer}|by"].search(near)
        else 0
    )
    least, most = (
        (action.time.least + sign * time.least, action.time.most + sign * time.most)
        if sign and action.time
        else time[:2]
    )
    if least <= 0:
        raise Unclear(f"That leaves step {action.step + 1} no time at all. How long should it be?")
    if action.time and (least, most) == action.time[:2]:
        return None  # The step's own time is quoted for some other wish.
    _check_time(draft, action, most)
    draft.rewrite(action, with_time(action, exact_time(least, most)))
    return draft.edits(), [f"Step {action.step + 1} now takes {exact_time(least, most)}."]


def _main_cooking(draft: Draft) -> Action | None:
    timed = [action for action in draft.actions if action.heats and action.time]
    return max(reversed(timed), key=lambda action: action.minutes, default=None)


def _finishes_the_meat(draft: Draft, action: Action) -> bool:
    """The last heat that it gets, with no long cooking of its own before: a biryani's steaming."""
    earlier = draft.actions[: draft.actions.index(action)]
    had = sum(each.minutes for each in earlier if each.heats and each.has_raw_meat)
    return not _is_cooked_later(draft, action) and action.minutes > max(had, _LEAST_TO_FINISH)


def _is_cooked_later(draft: Draft, action: Action) -> bool:
    later = draft.actions[draft.actions.index(action) + 1 :]
    return any(each.heats and each.verb not in ("toast", "warm", "melt") for each in later)


def _check_time(draft: Draft, action: Action, minutes: float) -> None:
    if not action.time:
        usual = durations_in(detail_for(action).get("time", ""))
        if (
            usual
            and any(map(is_raw_meat, action.in_use if action.place in ("deep", "oven") else action.foods))
            and not _is_cooked_later(draft, action)
            and minutes < usual[0].least * _LEAST_SHARE
        ):
            raise Declined(
                f"In {exact_time(minutes, minutes)} it would be undercooked and unsafe: step {action.step + 1} "
                f"needs about {detail_for(action)['time']}."
            )
        if usual:
            _check_for_burning(action, usual[0], minutes)
        return
    if (
        action.place == "waiting"
        and minutes > 120
        and action.time.most <= 120
        and any(map(is_raw_meat, action.in_use))
        and not WORDS["fridge|refrigerat\\w+|chill"].search(action.text)
    ):
        raise Declined(
            "More than 2 hours out of the fridge lets bacteria multiply in meat and fish, which is "
            "unsafe. Ask me to add a step that chills it instead."
        )
    has_meat = any(map(is_raw_meat, action.in_use))
    needs_time = (
        action.place == "oven"
        or action.has_raw_meat
        or (has_meat and (action.minutes > 30 or action.place == "deep" or _finishes_the_meat(draft, action)))
        or action.matches({"uses": "{dried_pulses}"})
    )
    is_enough = minutes >= _ENOUGH_SIMMERING and action.matches(_COOKED_BY_THEN)
    if action.heats and needs_time and not is_enough and minutes < action.time.least * _LEAST_SHARE:
        raise Declined(
            f"In {exact_time(minutes, minutes)} it would be undercooked{' and unsafe' * has_meat}: step "
            f"{action.step + 1} needs about {exact_time(*action.time[:2])}. I can look for other ways to "
            "make it quicker."
        )
    _check_for_burning(action, action.time, minutes)


def _check_for_burning(action: Action, needed: Duration, minutes: float) -> None:
    if action.place in ("oven", "broiler", "deep") and needed.most < 90 and minutes > needed.most * 2.5:
        raise Declined(
            f"It would burn: step {action.step + 1} needs only about {exact_time(*needed[:2])}. For "
            "a darker finish, add a few minutes at a time."
        )


def heat_set(recipe: Recipe, wish: str) -> Proposal | None:
    said = [
        found
        for found in WISHES["{heat}"].finditer(wish)
        if not WISHES["(?:not|of) $"].search(wish[: found.start()])
    ]
    if not said:
        return None
    draft, steps = Draft(recipe), steps_named(recipe, wish)
    meant = [action for action in draft.actions if action.step in steps] or actions_named(recipe, wish)
    if not (on_the_hob := [action for action in meant if action.place == "hob"]):
        return None
    action = next((each for each in on_the_hob if WORDS["{heat_level}"].search(each.text)), on_the_hob[0])
    draft.rewrite(action, with_heat(action.text, f"over {said[-1]['heat'].replace(' ', '-')} heat"))
    return draft.edits(), ["The time will change with the heat, so go by the signs in the step."]


def temperature_set(recipe: Recipe, wish: str) -> Proposal | None:
    said = list(_SETTING.finditer(wish))
    if (
        not said
        or not WISHES["{setting}"].search(wish)
        or WISHES["{add_step}|internal|inside|reach\\w*"].search(wish)
    ):
        return None
    draft, number = Draft(recipe), int(said[-1][1])
    settings = [
        (action, group)
        for action in draft.actions
        if action.place in ("preheat", "oven")
        for group in readings(action.text)
        if is_setting(action.text, group[0])
    ]
    if not settings or number < 90:
        return None
    group = settings[0][1]
    scale = (said[-1][2] or ("f" if number >= 275 else group[0].scale))[0].upper()
    celsius = number if scale == "C" else (number - 32) / 1.8
    change = celsius - group[0].celsius
    if celsius < _COOLEST_FOR_MEAT and any(is_raw_meat(food) for food in draft.actions[-1].in_use):
        raise Declined(
            "In so cool an oven the meat sits for hours where bacteria multiply, which is unsafe. Use "
            f"{degrees(recipe, 120)} or more."
        )
    if abs(change) > _MOST_DEGREES_OFF and WORDS["{baked_good}|{custard}"].search(recipe.title):
        outcome = (
            "burn outside before the middle is done" if change > 0 else "dry out before it rose and browned"
        )
        raise Declined(
            f"At {number}°{scale} it would {outcome}. Stay within about 20°C (35°F) of the recipe's setting."
        )
    new = f"{number}°{scale}" + " fan" * bool(re.search(r"\bfan\b", wish))
    for action, same in settings:
        if same[0].celsius == group[0].celsius:
            start, end = span_of(action.text, same)
            fan = re.match(r" ?\([^)]*(?:fan|gas)[^)]*\)", action.text[end:])
            draft.put(action.step, action.start + start, action.start + end + (fan.end() if fan else 0), new)
    if abs(change) < 5:
        return draft.edits(), ["That is much the same heat, so the time stays."]
    advice = (
        "start checking about a fifth sooner" if change > 0 else "expect it to take a fifth longer or more"
    )
    return draft.edits(), [f"With the oven at {number}°{scale}, {advice}, and go by the signs in the step."]
