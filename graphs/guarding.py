"""At the stove or over the shopping list, a remark that the router takes for a change is seldom one."""

import re
from contextlib import suppress

from graphs.follow_ups import is_just, mentions
from graphs.rewording import is_about_timers
from graphs.routing.intents import Intent, Request, Routing
from graphs.turn import Turn
from tools.base.errors import BadInput
from tools.cook.orders import gives_a_time, move_of
from tools.cook.speech import clauses_in
from tools.cookbook.search import provides
from tools.household.statements import restrictions_told
from tools.recipe.foods import find_foods
from tools.recipe.words import stems
from tools.shopping.basket import opened
from tools.shopping.loose import goods_named

_EDITS = (Intent.CUSTOMIZE, Intent.SCALE)


def busy_with(turn: Turn) -> list[Intent]:
    stove = turn.stove
    is_busy = {Intent.SHOPPING: _is_shopping(turn), Intent.COOK: stove.step() or stove.timers.all()}
    return [intent for intent, busy in is_busy.items() if busy]


def guarded_undo(turn: Turn, routing: Routing, undoing: tuple[Request, ...], words: str) -> Routing:
    """ "Read it back" and "back up one" need not be about an edit."""
    busy = busy_with(turn)
    is_outright = len(undoing) > 1 or any(mentions(sign, words) for sign in ("undoes", "redo", "original"))
    if is_outright or not busy:
        return Routing(undoing, True, None)
    is_recent = turn.before.just_did in ("change", "undo", "nothing")
    if is_recent or mentions("of_the_recipe", words):
        is_in_doubt = all(each.intent in busy for each in routing.requests) and not is_just("regrets", words)
        return Routing(undoing, not is_in_doubt, busy[0] if is_in_doubt else None)
    return Routing(undoing, False, busy[0])


def guarded(turn: Turn, routing: Routing, words: str) -> Routing:
    intents = {each.intent for each in routing.requests}
    if (is_just("skips_a_step", words) and not turn.stove.step()) or (
        intents == {Intent.SHOPPING} and mentions("edits_the_ingredients", words)
    ):
        return Routing((Request(Intent.CUSTOMIZE, words),), True, None)
    if _is_only_an_edit(turn, intents, words):
        return Routing((Request(Intent.CUSTOMIZE, words),), True, None)
    if intents == {Intent.SHOPPING} and mentions("updates_the_list", words) and mentions("batch", words):
        routing = Routing((Request(Intent.SCALE, words),), True, None)
    if intents == {Intent.UNDO} and not mentions("undoes", words) and (busy := busy_with(turn)):
        return Routing((Request(busy[0], words),), True, None)  # There is no edit to take back.
    edits = [each for each in routing.requests if each.intent in _EDITS]
    if not edits or _tells_of_someone(words):
        return routing
    if mentions("updates_the_list", words) and all(each in edits for each in routing.requests):
        return Routing((*edits, Request(Intent.SHOPPING, "update the list")), True, None)
    if _is_shopping(turn) and _may_be_about_the_list(turn, words):
        return Routing((Request(edits[0].intent, words),), False, Intent.SHOPPING)
    is_cooking = turn.stove.step()
    remarks = [
        each for each in edits if mentions("a_timer", each.text) or (is_cooking and _is_a_remark(turn, each))
    ]
    if remarks:
        others = [each for each in routing.requests if each not in remarks and each.intent is not Intent.COOK]
        for_the_stove = ", ".join(each.text for each in routing.requests if each not in others)
        return Routing((*others, Request(Intent.COOK, for_the_stove)), True, None)
    if is_cooking and not _asks_outright(words):
        return Routing((Request(edits[0].intent, words),), False, Intent.COOK)
    return routing


def by_what_is_at_hand(turn: Turn, routing: Routing, words: str) -> Routing:
    """An edit that the recipe cannot take is for the list that has its food, or for the timer that runs."""
    (first, *others), busy = routing.requests, busy_with(turn)
    if others or first.intent not in _EDITS or not busy or _tells_of_someone(words):
        return routing
    if Intent.SHOPPING in busy and _is_only_on_the_list(turn, words):
        return Routing((Request(Intent.SHOPPING, words),), True, None)
    is_for_a_timer = turn.stove.timers.all() and not (find_foods(words) or mentions("of_the_recipe", words))
    if is_for_a_timer and not turn.trials.is_plain(first.intent, words) and is_about_timers(turn, words):
        return Routing((Request(Intent.COOK, words),), True, None)
    return routing


def _is_only_an_edit(turn: Turn, intents: set[Intent], words: str) -> bool:
    """With no list or stove in use, "needs a kick" starts neither."""
    others = intents - {Intent.CUSTOMIZE}
    if not others or not others <= {Intent.SHOPPING, Intent.COOK, Intent.IMAGES} or busy_with(turn):
        return False
    if mentions("of_another_tool", words) or (
        mentions("a_question", words) and not mentions("edit_it", words)
    ):
        return False
    return turn.trials.is_plain(Intent.CUSTOMIZE, words)


def _tells_of_someone(words: str) -> bool:
    return any(told.restriction.person for told in restrictions_told(words))


def _is_only_on_the_list(turn: Turn, words: str) -> bool:
    """The first thing named, as in "swap the yoghurt for cream". "Use the yoghurt" may be an edit."""
    things = goods_named(words)
    if not things or mentions("brings_in", words):
        return False
    own = set(stems(" ".join(map(str, turn.recipe.ingredients))))
    foods = [each.food for each in find_foods(things[0])]
    is_own = not own.isdisjoint(stems(things[0])) or any(
        provides(food, item) for food in foods for item in turn.recipe.ingredients
    )
    with opened(turn.kitchen.database) as basket, suppress(BadInput):
        return not is_own and bool(basket.find(things[0]))
    return False


def _may_be_about_the_list(turn: Turn, words: str) -> bool:
    places = " ".join(re.findall(r"\b(?:to|in|into|from|out of) the (\w+)", words, re.I))
    names_the_dish = not set(stems(places)).isdisjoint(stems(turn.recipe.title))
    is_for_the_recipe = names_the_dish or mentions("of_the_recipe", words) or mentions("batch", words)
    return not _asks_outright(words) or (bool(find_foods(words)) and not is_for_the_recipe)


def _is_shopping(turn: Turn) -> bool:
    return turn.before.just_did in ("shopping", "list", "aside")


def _asks_outright(words: str) -> bool:
    return any(mentions(sign, words) for sign in ("asks_outright", "batch", "edit_it"))


def _asks(words: str) -> bool:
    return any(mentions(sign, words) for sign in ("an_order", "a_wish", "batch"))


def _is_a_remark(turn: Turn, request: Request) -> bool:
    """It gives a time or a move, or it asks for nothing and only a guess would make a change of it."""
    text = request.text
    if gives_a_time(text) and not mentions("an_order", text):
        return True
    if any(move_of(each.text) for each in clauses_in(text)) and not _asks_outright(text):
        return True
    return not (_asks(text) or turn.trials.is_plain(request.intent, text))
