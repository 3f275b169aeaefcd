"""One turn of the conversation: understand the message, take note of allergies, then run each request in order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from graphs.attachments import Attached, Attachment, split_message
from graphs.chat_tools import chat_tools, introduce
from graphs.events import Reply
from graphs.follow_ups import PURPOSES, chosen, is_just, mentions, slash_command
from graphs.kitchen import Kitchen
from graphs.remembering import fit_to_news, listen
from graphs.routing.intents import Intent, Request, Routing
from graphs.running import run_graph
from graphs.second_opinion import CHANGES, names_another_dish, reconsidered, with_missed_scaling
from graphs.turn import Turn
from prompts import render
from tools.base.errors import BadInput, Declined, ModelError, SousError, Unclear
from tools.base.job import check_cancelled
from tools.base.text import printable, within_limit
from tools.customize.method import unsafe_reason
from tools.generate.verdict import as_chosen
from tools.recipe.markdown import MAX_CHARACTERS
from tools.recipe.numbers import NUMBER
from tools.recipe.recipe import Recipe

Update = dict[str, Any]
_MOST_REQUESTS = 4
_LONGEST_ANSWER = 6
_A_NUMBER = re.compile(rf"(?:[a-z' ]{{0,20}} )?(?!an? )({NUMBER})\b[a-z .]{{0,20}}", re.I)
_READS_PHOTOS = {Intent.RECIPE, Intent.INGREDIENTS, Intent.SEARCH}


@dataclass
class State:
    words: str = ""
    """The message without its paths."""
    requests: tuple[Request, ...] = ()
    done: int = 0


def understand(state: State, runtime: Runtime[Turn]) -> Update:
    turn = runtime.context
    if pasted := _pasted_recipe(turn.message):
        # A recipe's own words are never a request, nor news about the household.
        turn.open(pasted)
        introduce(turn, pasted)
        return {}
    words, found = split_message(within_limit(turn.message))
    turn.attachments = (*turn.attachments, *found)
    if command := slash_command(words):
        return {"words": command.text, "requests": (command,)}
    requests = None if turn.attachments else _follow_up(turn, words)
    return {"words": words, "requests": _routed(turn, words) if requests is None else requests}


def _pasted_recipe(message: str) -> Recipe | None:
    if message.count("\n") >= 3:
        with suppress(BadInput):
            return Recipe.from_text(message, title="Pasted recipe")
    return None


def _follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """None where the message stands on its own."""
    before = turn.before
    waiting = [Request(Intent(intent), text) for intent, text in before.waiting]
    if len(waiting) == 2:
        place = (
            0 if is_just("yes", words) else chosen(words, [PURPOSES[request.intent] for request in waiting])
        )
        if place is not None:
            return (waiting[place],)
    elif waiting and mentions("asks_yield", before.asked_back) and (number := _A_NUMBER.fullmatch(words)):
        return (Request(Intent.SCALE, f"{waiting[0].text}, it serves {number[1]}"),)
    if (before.offer or waiting) and is_just("no", words):
        turn.say("All right, I left it as it is.")
        return ()
    if before.offer and is_just("yes", words):
        return (Request(Intent.CUSTOMIZE, before.offer),)
    if before.choices and not waiting and len(words.split()) < 12:
        versions = [turn.dialogues.version(number) for number in before.choices]
        if (place := chosen(words, [version.recipe.title for version in versions])) is not None:
            turn.open(picked := as_chosen(versions[place].recipe), versions[place].asked)
            introduce(turn, picked)
            return ()
    return None


def route(kitchen: Kitchen, text: str, *, has_recipe: bool, attachment: str | None) -> Routing:
    """The classifier first; a model that calls tools takes what it is unsure of."""
    routing = kitchen.router.route(text, has_recipe=has_recipe, attachment=attachment)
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


def _routed(turn: Turn, words: str) -> tuple[Request, ...]:
    kind = next((each.kind for each in turn.attachments), None)
    text = " ".join((words, *(str(each.source) for each in turn.attachments if each.kind == "url")))
    routing = route(turn.kitchen, text, has_recipe=turn.version is not None, attachment=kind)
    if turn.version and not kind:
        is_change = all(request.intent in CHANGES for request in routing.requests)
        if is_change and names_another_dish(words, turn.recipe, turn.kitchen.cookbook):
            return (Request(Intent.RECIPE, words),)
        routing = with_missed_scaling(
            reconsidered(routing, words, turn.recipe, turn.restrictions), turn.recipe
        )
    requests, waiting = routing.requests, turn.before.waiting
    if kind == "photo":
        has_reader = _READS_PHOTOS.intersection(request.intent for request in requests)
        others = tuple(request for request in requests if request.intent is not Intent.IMPORT)
        return requests if has_reader else (Request(Intent.RECIPE, words), *others)
    if len(waiting) == 1 and len(words.split()) <= _LONGEST_ANSWER and not routing.sure:
        return (Request(Intent(waiting[0][0]), f"{waiting[0][1]} {words}"),)
    if routing.sure or kind or not routing.runner_up or len(requests) > 1:
        return requests
    readings = (requests[0].intent, routing.runner_up)
    turn.dialogue.waiting = [[intent, words] for intent in readings]
    turn.say(
        f"I'm not sure what you mean. Shall I (1) {PURPOSES[readings[0]]}, or (2) {PURPOSES[readings[1]]}?"
    )
    return ()


def take_note(state: State, runtime: Runtime[Turn]) -> Update:
    listen(runtime.context, state.words, state.requests)
    return {}


def act(state: State, runtime: Runtime[Turn]) -> Update:
    """One request a visit, as edits must not run side by side."""
    turn, request = runtime.context, state.requests[state.done]
    check_cancelled()
    try:
        # The danger may be in another part of the message: "it's for the baby, use honey".
        if request.intent in CHANGES and turn.version and (danger := unsafe_reason(turn.recipe, state.words)):
            raise Declined(danger)
        chat_tools()[request.intent].invoke({"request": request.text}, {"configurable": {"turn": turn}})
    except Declined as refusal:
        turn.say(str(refusal))
    except Unclear as question:
        # "My son is allergic to eggs" needs no open recipe, and no question, to be worth saying.
        if not any(told.restriction.person for told in turn.told):
            turn.dialogue.waiting, turn.dialogue.asked_back = [[request.intent, request.text]], str(question)
            turn.say(str(question))
    return {"done": state.done + 1}


def what_next(state: State) -> Literal["act", "keep_to_restrictions"]:
    return "act" if state.done < len(state.requests) else "keep_to_restrictions"


def keep_to_restrictions(state: State, runtime: Runtime[Turn]) -> Update:
    if state.requests:
        fit_to_news(runtime.context, state.requests)
    return {}


@cache
def chat_graph() -> Any:
    graph = StateGraph(State, context_schema=Turn)
    graph.add_sequence([understand, take_note])
    graph.add_node(act)
    graph.add_node(keep_to_restrictions)
    graph.add_edge(START, "understand")
    graph.add_conditional_edges("take_note", what_next)
    graph.add_conditional_edges("act", what_next)
    graph.add_edge("keep_to_restrictions", END)
    return graph.compile()


def take_turn(
    kitchen: Kitchen, conversation: str, message: str, attachments: Sequence[Attached] = ()
) -> Reply:
    """A turn that fails or is cancelled leaves the recipe as it was, and says why."""
    message = printable(message[: MAX_CHARACTERS + 1]).strip()
    turn = Turn(kitchen, conversation, message, [Attachment(source) for source in attachments])
    try:
        run_graph(chat_graph(), State(), turn)
        check_cancelled()
    except SousError as error:
        turn.abandon()
        turn.failed = True
        turn.say(str(error))
    return turn.finish()


def open_recipe(kitchen: Kitchen, conversation: str, recipe: Recipe) -> Reply:
    """It is flagged against the household's restrictions, never changed."""
    turn = Turn(kitchen, conversation, "")
    turn.open(recipe)
    introduce(turn, recipe)
    return turn.finish()
