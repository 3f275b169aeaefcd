"""At the stove or over the shopping list, a remark that the router takes for a change is seldom one."""

from graphs.follow_ups import mentions
from graphs.routing.intents import Intent, Request, Routing
from graphs.stove import Stove
from graphs.turn import Turn
from tools.household.statements import restrictions_told
from tools.recipe.foods import find_foods

_EDITS = (Intent.CUSTOMIZE, Intent.SCALE)


def guarded(turn: Turn, routing: Routing, words: str) -> Routing:
    edits = [each for each in routing.requests if each.intent in _EDITS]
    if not edits or any(told.restriction.person for told in restrictions_told(words)):
        return routing
    if turn.before.just_did in ("shopping", "list") and _may_be_about_the_list(words):
        return Routing((Request(edits[0].intent, words),), False, Intent.SHOPPING)
    is_cooking = Stove(turn.kitchen.database, turn.conversation, turn.dialogue.version).step()
    remarks = [
        each for each in edits if mentions("a_timer", each.text) or (is_cooking and _is_a_remark(turn, each))
    ]
    if not remarks:
        return routing
    others = [each for each in routing.requests if each not in remarks and each.intent is not Intent.COOK]
    for_the_stove = ", ".join(each.text for each in routing.requests if each not in others)
    return Routing((*others, Request(Intent.COOK, for_the_stove)), True, None)


def _may_be_about_the_list(words: str) -> bool:
    return bool(find_foods(words)) and not (mentions("of_the_recipe", words) or mentions("batch", words))


def _is_a_remark(turn: Turn, request: Request) -> bool:
    """It asks for nothing in so many words, and only a guess would make a change of it."""
    is_asked = any(mentions(sign, request.text) for sign in ("an_order", "a_wish", "batch"))
    return not (is_asked or turn.trials.is_plain(request.intent, request.text))
