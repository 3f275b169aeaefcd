"""At the stove or over the shopping list, a remark that the router takes for a change is seldom one."""

import re

from graphs.follow_ups import mentions
from graphs.routing.intents import Intent, Request, Routing
from graphs.stove import Stove
from graphs.turn import Turn
from tools.cook.orders import gives_a_time
from tools.household.statements import restrictions_told
from tools.recipe.foods import find_foods
from tools.recipe.words import stems

_EDITS = (Intent.CUSTOMIZE, Intent.SCALE)


def guarded(turn: Turn, routing: Routing, words: str) -> Routing:
    edits = [each for each in routing.requests if each.intent in _EDITS]
    if not edits or any(told.restriction.person for told in restrictions_told(words)):
        return routing
    if mentions("updates_the_list", words) and all(each in edits for each in routing.requests):
        return Routing((*edits, Request(Intent.SHOPPING, "update the list")), True, None)
    if turn.before.just_did in ("shopping", "list") and _may_be_about_the_list(turn, words):
        return Routing((Request(edits[0].intent, words),), False, Intent.SHOPPING)
    is_cooking = Stove(turn.kitchen.database, turn.conversation, turn.dialogue.version).step()
    remarks = [
        each for each in edits if mentions("a_timer", each.text) or (is_cooking and _is_a_remark(turn, each))
    ]
    if remarks:
        others = [each for each in routing.requests if each not in remarks and each.intent is not Intent.COOK]
        for_the_stove = ", ".join(each.text for each in routing.requests if each not in others)
        return Routing((*others, Request(Intent.COOK, for_the_stove)), True, None)
    if is_cooking and not _asks(words):
        return Routing((Request(edits[0].intent, words),), False, Intent.COOK)
    return routing


def _may_be_about_the_list(turn: Turn, words: str) -> bool:
    places = " ".join(re.findall(r"\b(?:to|in|into|from|out of) the (\w+)", words, re.I))
    names_the_dish = not set(stems(places)).isdisjoint(stems(turn.recipe.title))
    is_for_the_recipe = names_the_dish or mentions("of_the_recipe", words) or mentions("batch", words)
    return bool(find_foods(words)) and not is_for_the_recipe


def _asks(words: str) -> bool:
    return any(mentions(sign, words) for sign in ("an_order", "a_wish", "batch"))


def _is_a_remark(turn: Turn, request: Request) -> bool:
    """It gives a time, or it asks for nothing and only a guess would make a change of it."""
    text = request.text
    if gives_a_time(text) and not mentions("an_order", text):
        return True
    return not (_asks(text) or turn.trials.is_plain(request.intent, text))
