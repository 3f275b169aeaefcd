"""One turn of the conversation: understand the message, take note of allergies, then run each request in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from graphs import filing
from graphs.attachments import Attached, Attachment, split_message
from graphs.chat_tools import chat_tools
from graphs.echoes import TAKE_NOTE
from graphs.events import Reply
from graphs.follow_ups import PURPOSES, is_just, mentions, slash_command
from graphs.kitchen import Kitchen
from graphs.remembering import fit_to_news, is_only_news, listen
from graphs.rewording import reworded
from graphs.routing.intents import Intent, Request
from graphs.running import run_graph
from graphs.trials import CHANGES
from graphs.turn import Turn
from graphs.understanding import follow_up, routed, spelt_out
from tools.base.errors import Declined, SousError, Unclear
from tools.base.job import check_cancelled
from tools.base.text import printable, within_limit
from tools.customize.method import unsafe_reason
from tools.household.statements import Told
from tools.measure.scale import YieldUnknown
from tools.recipe.markdown import MAX_CHARACTERS
from tools.recipe.recipe import Recipe

Update = dict[str, Any]
_MISTAKEN_FOR_NEWS = {
    Intent.RECIPE,
    Intent.SEARCH,
    Intent.QUESTION,
    Intent.CHAT,
    Intent.COOK,
    Intent.SHOPPING,
}
_ASIDES = {Intent.QUESTION, Intent.NUTRITION, Intent.CHAT}


@dataclass
class State:
    words: str = ""
    """The message without its paths."""
    requests: tuple[Request, ...] = ()
    implied: tuple[Told, ...] = ()
    """What the message tells of someone, given the one before."""
    rival: Intent | None = None
    """Another reading of the one request, where Sous cannot tell which is meant."""
    done: int = 0


def understand(state: State, runtime: Runtime[Turn]) -> Update:
    turn = runtime.context
    if pasted := filing.pasted_recipe(turn.message):
        # A recipe's own words are never a request, nor news about the household.
        turn.open(pasted)
        turn.introduce(pasted)
        return {}
    words, found = split_message(within_limit(turn.message))
    turn.attachments = (*turn.attachments, *found)
    if command := slash_command(words):
        return {"words": command.text, "requests": (command,)}
    if (suspected := turn.before.suspected) and is_just("yes", words):
        return {"words": suspected, "requests": (TAKE_NOTE,)}
    requests = None if turn.attachments else follow_up(turn, words)
    if requests is not None:
        return {"words": words, "requests": requests}
    words, told, requests = spelt_out(turn, words)
    if requests:
        return {"words": words, "implied": told, "requests": requests}
    routing = reworded(turn, routed(turn, words))
    return {
        "words": words,
        "implied": told,
        "requests": routing.requests,
        "rival": None if routing.sure else routing.runner_up,
    }


def take_note(state: State, runtime: Runtime[Turn]) -> Update:
    turn, requests = runtime.context, state.requests
    listen(turn, state.words, () if state.rival else requests, state.implied)
    is_aside = all(each.intent in (*_ASIDES, Intent.SCALE, Intent.CONVERT) for each in requests)
    turn.dialogue.told_lately = turn.dialogue.just_told or (turn.before.told_lately and is_aside)
    is_typed = not turn.message.startswith("/") and not turn.attachments
    if turn.version and is_typed and is_only_news(turn, state.words):
        return {"requests": _beside_the_news(state) or (TAKE_NOTE,)}
    if not state.rival:
        return {}
    readings = (requests[0].intent, state.rival)
    turn.dialogue.waiting = [[intent, state.words] for intent in readings]
    turn.dialogue.just_did = "list" * (state.rival is Intent.SHOPPING)
    turn.say(
        f"I'm not sure what you mean. Shall I (1) {PURPOSES[readings[0]]}, or (2) {PURPOSES[readings[1]]}?"
    )
    return {"requests": ()}


def _beside_the_news(state: State) -> tuple[Request, ...]:
    """ "And peanuts" asks for no peanut recipe, nor "oysters nearly killed me twice" for a double batch."""
    signs = {Intent.CUSTOMIZE: ("an_order", "a_wish"), Intent.SCALE: ("batch",)}
    return tuple(
        each
        for each in state.requests
        if not (state.rival or each.intent in _MISTAKEN_FOR_NEWS)
        and (
            len(state.requests) > 1
            or each.intent not in signs
            or any(mentions(sign, each.text) for sign in signs[each.intent])
        )
    )


def act(state: State, runtime: Runtime[Turn]) -> Update:
    """One request a visit, as edits must not run side by side."""
    turn, request = runtime.context, state.requests[state.done]
    check_cancelled()
    if request.intent in CHANGES and not turn.edits and not turn.before.just_told:
        turn.dialogue.just_did = "nothing"
    if request.intent in _ASIDES and turn.before.just_did in ("shopping", "list"):
        turn.dialogue.just_did = turn.dialogue.just_did or "aside"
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
            turn.dialogue.waiting = [[request.intent, request.text]]
            turn.dialogue.asked_yield = isinstance(question, YieldUnknown)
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
    turn.introduce(recipe)
    return turn.finish()
