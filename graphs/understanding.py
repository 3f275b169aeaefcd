"""What a message asks for: as a reply to what came before, or else as the router reads it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from graphs import cooking, filing, picturing, searching, shopping
from graphs.chat_tools import chat_tools
from graphs.corrections import corrected
from graphs.echoes import SpeltOut, echoed, shape_of
from graphs.follow_ups import PURPOSES, chosen, is_just, mentions
from graphs.guarding import busy_with, by_what_is_at_hand, guarded, guarded_undo
from graphs.kitchen import Kitchen
from graphs.pronouns import pointed_back
from graphs.routing.intents import Intent, Request, Routing
from graphs.second_opinion import names_another_dish, reconsidered
from graphs.trials import CHANGES
from graphs.turn import Turn
from graphs.undoing import as_undo
from prompts import render
from tools.base.errors import ModelError
from tools.generate.verdict import as_chosen
from tools.household.statements import restrictions_told
from tools.recipe.ingredient import Ingredient
from tools.recipe.numbers import NUMBER
from tools.recipe.restrictions import avoidables_in

_MOST_REQUESTS = 4
_LONGEST_ANSWER = 6
_LONGEST_LEANING = 300
_A_NUMBER = re.compile(rf"(?:[a-z' ]{{0,20}} )?(?!an? )({NUMBER})\b[a-z .]{{0,20}}", re.I)
_VAGUE = {Intent.CUSTOMIZE, Intent.QUESTION, Intent.CHAT, Intent.COOK}
_SUIT_EVERYONE = "fix the recipe"
_READS_PHOTOS = {Intent.RECIPE, Intent.INGREDIENTS, Intent.SEARCH}


def follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """None where the message stands on its own."""
    before = turn.before
    waiting = [Request(Intent(intent), text) for intent, text in before.waiting]
    if len(waiting) == 2:
        place = (
            0 if is_just("yes", words) else chosen(words, [PURPOSES[request.intent] for request in waiting])
        )
        if place is not None:
            return (waiting[place],)
    elif waiting and before.asked_yield and (number := _A_NUMBER.fullmatch(words)):
        return (Request(Intent.SCALE, f"{waiting[0].text}, it serves {number[1]}"),)
    if (before.offer or before.suspected or waiting) and is_just("no", words):
        turn.say("All right." if before.suspected else "All right, I left it as it is.")
        return ()
    if before.offer and is_just("yes", words):
        return (Request(Intent.CUSTOMIZE, before.offer),)
    if before.just_did == "change" and turn.version and is_just("further", words):
        last = [Request(Intent(intent), text) for intent, text in turn.version.requests[-1:]]
        if last and last[0].intent is Intent.CUSTOMIZE and _goes_the_same_way(words, last[0].text):
            return (last[0],)
    may_choose = not waiting and len(words.split()) < 12
    titles = list(map(turn.dialogues.title, before.choices)) if may_choose else []
    if (place := chosen(words, titles)) is not None:
        version = turn.dialogues.version(before.choices[place])
        turn.open(picked := as_chosen(version.recipe), version.asked)
        turn.introduce(picked)
        return ()
    claims = (tool.follow_up(turn, words) for tool in (filing, cooking, shopping, searching))
    return next((requests for requests in claims if requests is not None), None)


def _goes_the_same_way(words: str, earlier: str) -> bool:
    ways = [way for way in ("lessens", "adds_to") if mentions(way, earlier)]
    return len(ways) == 1 and (mentions(ways[0], words) or "further" in words.lower())


def spelt_out(turn: Turn, words: str) -> SpeltOut:
    if len(words) > _LONGEST_LEANING or turn.attachments:
        return SpeltOut(words)
    said = shape_of(words)
    return echoed(turn, said) or corrected(turn, said) or pointed_back(turn, said) or SpeltOut(words)


def route(
    kitchen: Kitchen, text: str, *, has_recipe: bool, attachment: str | None, likely: Sequence[Intent] = ()
) -> Routing:
    """The classifier first; a model that calls tools takes what it is unsure of."""
    routing = kitchen.router.route(text, has_recipe=has_recipe, attachment=attachment, likely=likely)
    names_foods = [request.intent for request in routing.requests] == [Intent.INGREDIENTS]
    if (
        attachment == "photo"
        and names_foods
        and not (mentions("a_question", text) or mentions("asks_for_foods", text))
    ):
        # "It's lamb, not beef" tells what is in the photo, and asks for no list.
        return Routing((Request(Intent.RECIPE, text),), True, None)
    if routing.sure or not kitchen.model.abilities.calls_tools:
        return routing
    context = f"{'A' if has_recipe else 'No'} recipe is open. {f'A {attachment} is attached.' if attachment else ''}"
    with suppress(ModelError):  # Sous can still ask.
        calls = kitchen.model.choose_tools(
            render("route", context=context, message=text), list(chat_tools().values())
        )
        intents = dict.fromkeys(Intent(call["name"]) for call in calls if call["name"] in chat_tools())
        # The tools get the cook's words, not the model's: they decide what is remembered and what is changed.
        if intents:
            return Routing(tuple(Request(intent, text) for intent in intents)[:_MOST_REQUESTS], True, None)
    return routing


def routed(turn: Turn, words: str) -> Routing:
    kind = next((each.kind for each in turn.attachments), None)
    if kind == "photo" and turn.version and picturing.is_own_photo(words):
        return Routing((Request(Intent.IMAGES, words),), True, None)
    text = " ".join((words, *(str(each.source) for each in turn.attachments if each.kind == "url")))
    routing = route(
        turn.kitchen, text, has_recipe=turn.version is not None, attachment=kind, likely=busy_with(turn)
    )
    if turn.version and not kind:
        routing = _beside_the_recipe(turn, routing, words)
    requests, waiting = routing.requests, turn.before.waiting
    if kind == "photo" and not _READS_PHOTOS.intersection(request.intent for request in requests):
        others = (request for request in requests if request.intent is not Intent.IMPORT)
        requests = (Request(Intent.RECIPE, words), *others)
    elif kind != "photo" and len(waiting) == 1 and len(words.split()) <= _LONGEST_ANSWER and not routing.sure:
        requests = (Request(Intent(waiting[0][0]), f"{waiting[0][1]} {words}"),)
    elif not kind and len(requests) == 1:
        return routing
    return Routing(requests, True, None)


def _beside_the_recipe(turn: Turn, routing: Routing, words: str) -> Routing:
    if len(routing.requests) == 1 and mentions("renames", words):
        return Routing((Request(Intent.CUSTOMIZE, words),), True, None)  # A title may hold any words.
    intents = [request.intent for request in routing.requests]
    if intents == [Intent.CUSTOMIZE] and mentions("a_format", words):
        return Routing((Request(Intent.SAVE, words),), True, None)
    if intents == [Intent.SAVE, Intent.CUSTOMIZE] and mentions("names_it", routing.requests[1].text):
        return Routing(routing.requests[::-1], True, None)  # It is saved under its new name.
    if undoing := as_undo(turn, routing, words):
        return guarded_undo(turn, routing, undoing, words)
    is_change = all(request.intent in CHANGES for request in routing.requests)
    if is_change and names_another_dish(words, turn.recipe, turn.kitchen.cookbook):
        return Routing((Request(Intent.RECIPE, words),), True, None)
    if turn.people and _says_only_to_go_on(turn, routing, words):
        return Routing((Request(Intent.CUSTOMIZE, _SUIT_EVERYONE),), True, None)
    return by_what_is_at_hand(turn, guarded(turn, reconsidered(routing, words, turn.trials), words), words)


def _says_only_to_go_on(turn: Turn, routing: Routing, words: str) -> bool:
    """ "Yeah, sort it out", or "so what replaces the eggs? change it", after an allergy was told."""
    if not (turn.before.just_told and mentions("go_on", words)) or mentions("leave_it", words):
        return False
    if restrictions_told(words, just_told=True) or any(
        each.intent not in _VAGUE for each in routing.requests
    ):
        return False
    if mentions("begins_a_question", words):
        # "Which flour" is settled by an allergy to wheat.
        foods = {each.what for each in avoidables_in(words)}
        is_settled = bool(foods) and all(
            any(each.what == food or each.rules_out(Ingredient(food)) for each in turn.people)
            for food in foods
        )
        if is_settled and mentions("go_on", words.partition("?")[2]):
            return True
        if not mentions("edit_it", words):
            return False
    return not turn.trials.is_plain(Intent.CUSTOMIZE, words)
