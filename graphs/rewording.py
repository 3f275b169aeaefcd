"""Putting free talk into the words that cook mode and the shopping list know, by its learnt sense."""

import re
from dataclasses import replace

from graphs.routing.intents import Intent, Request, Routing
from graphs.turn import Turn
from tools.base.data import load_toml
from tools.cook.orders import best_named, is_report, move_of, read_orders
from tools.cook.speech import PATTERNS, clauses_in
from tools.household.wording import plain
from tools.recipe.foods import find_foods
from tools.shopping.loose import goods_named, is_bare
from tools.shopping.requests import actions_in, things_in

_WORDS = load_toml(__file__, "rewording.toml")
# The chance that a sense needs where the tool reads nothing, and where it reads something else.
_LEAST_TO_FILL_IN = 0.5
_LEAST_TO_OVERRULE = 0.75


def reworded(turn: Turn, routing: Routing) -> Routing:
    readers = {Intent.COOK: _for_the_stove, Intent.SHOPPING: _for_the_list}
    requests = (
        Request(each.intent, readers[each.intent](turn, each.text) or each.text)
        if each.intent in readers and routing.sure
        else each
        for each in routing.requests
    )
    return replace(routing, requests=tuple(requests))


def is_about_timers(turn: Turn, words: str) -> bool:
    sense, chance = turn.kitchen.router.sense(Intent.COOK, words)
    return sense in _WORDS["timers"] and chance >= _LEAST_TO_FILL_IN


def as_a_look(turn: Turn, words: str) -> str:
    """The order that shows the step or the timers, where words that got no other answer seem to ask for that."""
    step, timers = turn.stove.step(), turn.stove.timers.all()
    if not (step or timers):
        return ""
    router = turn.kitchen.router
    routing = router.route(words, has_recipe=turn.version is not None, likely=[Intent.COOK])
    if Intent.COOK not in (routing.requests[0].intent, routing.runner_up):
        return ""
    sense, chance = router.sense(Intent.COOK, words)
    can_show = timers if sense == "status" else step
    return str(_WORDS["looks"].get(sense, "")) if can_show and chance >= _LEAST_TO_FILL_IN else ""


def _for_the_stove(turn: Turn, words: str) -> str:
    clauses, (move, orders) = clauses_in(words), read_orders(words)
    texts = [each.text for each in clauses]
    is_read = all(move_of(each) or is_report(each) for each in texts) and not any(map(str.isdecimal, texts))
    if is_read or len(orders) + bool(move) > 1 or re.search(r"\bstep \d", " ".join(texts)):
        return ""
    read = move.name if move else orders[0].verb.replace("start", "time") if orders else ""
    sense, chance = turn.kitchen.router.sense(Intent.COOK, words)
    if sense == read or chance < (_LEAST_TO_OVERRULE if read else _LEAST_TO_FILL_IN):
        return ""
    lengths = [f"{length.least * 60:.0f} seconds" for each in clauses for length in each.lengths]
    lengths = lengths or [
        f"{number} minutes" for each in texts for number in re.findall(_WORDS["bare_minutes"], each)
    ]
    if sense not in _WORDS["timers"]:
        return "" if orders else str(_WORDS["moves"].get(sense, ""))
    if len(lengths) > 1 or PATTERNS["clock_time"].search(words):
        return ""
    foods = (re.sub("['’]s$", "", words[each.start : each.end]) for each in find_foods(words))
    called = best_named(" ".join(texts), [each.name for each in turn.stove.timers.all()])
    name = next(foods, called[0] if len(called) == 1 and sense != "time" else "")
    timer = "all timers" if PATTERNS["every_timer"].search(words) and not lengths else f"the {name} timer"
    return str(_WORDS["timers"][sense][bool(lengths)].format(timer=timer, length="".join(lengths)))


def _for_the_list(turn: Turn, words: str) -> str:
    actions = [each for each in actions_in(words) if each.name]
    if actions and all(is_bare(thing) for each in actions for thing in things_in(each.what)):
        return ""
    sense, chance = turn.kitchen.router.sense(Intent.SHOPPING, words)
    is_other = any(each.name != sense for each in actions)
    if chance < (_LEAST_TO_OVERRULE if is_other else _LEAST_TO_FILL_IN):
        return ""
    if sense not in _WORDS["errands"]:
        is_overruled = sense == "show" or not (actions or goods_named(words))
        if sense == "tick_all" and re.search(f"{_WORDS['denial']}|{_WORDS['exception']}", plain(words)):
            return ""
        return str(_WORDS["list"].get(sense, "")) if is_overruled else ""
    is_denied = sense in ("add", "tick", "have") and re.search(_WORDS["denial"], plain(words))
    if is_denied or len(actions) > 1 or re.search(_WORDS["two_sided"], plain(words)):
        return ""
    things = goods_named(words)
    return str(_WORDS["errands"][sense].format(", ".join(things))) if things else ""
