"""Undo and redo. Every version is stored whole, so both are exact."""

import re
from dataclasses import replace

from graphs.dialogue import Version
from graphs.follow_ups import ABOUT, is_just, mentions, without
from graphs.routing.intents import Intent, Request, Routing
from graphs.trials import CHANGES
from graphs.turn import Turn
from graphs.wording import headline
from tools.base.errors import Declined
from tools.recipe.difference import difference
from tools.recipe.foods import find_foods
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

UNDO_LAST = Request(Intent.UNDO, "undo")
_COUNT = re.compile(
    rf"\b(?!an?\b)({NUMBER}) (?:changes|edits|steps|times|versions|things)"
    rf"|(?:last|undo|redo|back) ({NUMBER})(?:\W*$| )|\b(twice|both)\b",
    re.I,
)
_FURTHEST_NAMED = 10
_MOST_LINES_SHOWN = 5


def as_undo(turn: Turn, routing: Routing, words: str) -> tuple[Request, ...]:
    """The requests, if the message takes something back. The router knows nothing of what was just done."""
    did, whole = turn.before.just_did, Request(Intent.UNDO, words)
    if did == "undo" and mentions("wanted_after_all", words):
        return (Request(Intent.UNDO, "redo"),)
    if not (turn.version and turn.version.original) or mentions("begins_to_ask", words):
        return ()
    intents = [request.intent for request in routing.requests]
    if Intent.UNDO in intents:
        # In "undo the corn but keep it doubled" the rest only says what is to stay.
        is_whole = len(intents) == 1 or all(
            request.intent is Intent.UNDO
            or mentions("keeps", request.text)
            or (request.intent in CHANGES and not turn.trials.is_plain(request.intent, request.text))
            for request in routing.requests
        )
        # In "undo that and add mushrooms instead", what they stand in for is gone already.
        rest = (
            replace(each, text=re.sub(r"(?i)(?<=add )(.*) instead\W*$", r"\1", each.text))
            for each in routing.requests
        )
        return (whole,) if is_whole else tuple(rest)
    if did == "change" and is_just("regrets", words):
        return (UNDO_LAST,)
    if mentions("undoes", words):
        # "Put those back, skip the glaze instead" goes on to ask for something else.
        first, _, then = words.rpartition(", ")
        goes_on = mentions("undoes", first) and mentions("begins_an_order", then)
        if goes_on and turn.trials.is_plain(Intent.CUSTOMIZE, then := then.removesuffix(" instead")):
            return Request(Intent.UNDO, first), Request(Intent.CUSTOMIZE, then)
        return (whole,)
    if not mentions("may_undo", words):
        return ()
    is_vague = not routing.sure or not any(
        each.intent not in (*CHANGES, Intent.CHAT, Intent.COOK)
        or turn.trials.is_plain(each.intent, each.text)
        for each in routing.requests
    )
    return (whole,) if is_vague else ()


def undo(turn: Turn, request: str) -> None:
    """Undo or redo changes to the open recipe, or go back to the original."""
    before = turn.recipe
    turn.store()
    start, is_redo = turn.dialogue.version, mentions("redo", request)
    if is_redo:
        for _ in range(min(_count(request), len(turn.dialogue.undone))):
            turn.go_to(turn.dialogue.undone.pop())
    elif later := _after_the_one_named(turn, request):
        if mentions("before_it", request):
            _step_back(turn, len(later) + 1)
        else:
            _undo_one_of_several(turn, later)
    else:
        to_original = mentions("original", request) and not _COUNT.search(request)
        if (
            turn.before.just_did == "nothing"
            and not to_original
            and mentions("the_last_request", request)
            and _count(request) == 1
        ):
            raise Declined(
                'That changed nothing, so the recipe stays. Say "undo" to take back the change before it.'
            )
        _step_back(turn, None if to_original else _count(request))
    if turn.dialogue.version == start:
        turn.say(
            "There is nothing to redo." if is_redo else "There is nothing to undo: this is the original."
        )
        return
    turn.dialogue.just_did = "change" if is_redo else "undo"
    done = (
        "Redone"
        if is_redo
        else "Undone"
        if turn.version and turn.version.original
        else "Undone, back to the original"
    )
    turn.say(f"{done}: {headline(turn.recipe)}", _what_changed(before, turn.recipe))


def _count(request: str) -> int:
    found = _COUNT.search(request)
    return 1 if not found else 2 if found[3] else max(1, int(parse_number(found[1] or found[2])))


def _step_back(turn: Turn, steps: int | None) -> None:
    """None goes back to where this dish was opened."""
    while steps != 0 and turn.version and turn.version.parent and turn.dialogue.version:
        if steps is None and not turn.version.original:
            return
        turn.dialogue.undone.append(turn.dialogue.version)
        turn.go_to(turn.version.parent)
        steps = steps and steps - 1


def _after_the_one_named(turn: Turn, request: str) -> list[Version]:
    """For "undo the doubling", the versions made since that change, oldest first."""
    words = _roots(without("around_an_undo", request))
    later: list[Version] = []
    version = turn.version
    while words and version and version.original and version.parent and len(later) < _FURTHEST_NAMED:
        parent = turn.dialogues.version(version.parent)
        if words & _words_for(version, parent.recipe):
            return later
        later.insert(0, version)
        version = parent
    if (
        later
        and (find_foods(without("around_an_undo", request)) or words & _roots(" ".join(ABOUT.values())))
        and not mentions("original", request)
    ):
        raise Declined('I find no such change. "Undo" alone takes back the last one.')
    return []


def _words_for(version: Version, before: Recipe) -> set[str]:
    said = [f"{text} {ABOUT[intent]}" for intent, text in version.requests]
    changed = difference(before, version.recipe)
    is_swap = any(intent == Intent.CUSTOMIZE for intent, _ in version.requests)
    return _roots(" ".join((*said, *((*changed.removed, *changed.added) if is_swap else ()))))


def _roots(text: str) -> set[str]:
    """Alike for "spice" and "spicier"."""
    return {re.sub(r"(?<=\w{3})(?:i?er|iness|ness|ing|ed|e|y)$", "", word) for word in stems(text)}


def _undo_one_of_several(turn: Turn, later: list[Version]) -> None:
    """The later changes are asked for again, on the recipe as it was without this one."""
    if not all(version.requests for version in later):
        raise Declined('A later change depends on that one. Say "undo" to go back one change at a time.')
    named = turn.dialogues.version(later[0].parent or 0)
    recipe = turn.dialogues.version(named.parent or 0).recipe
    for intent, text in (request for version in later for request in version.requests):
        recipe = CHANGES[Intent(intent)](recipe, text, turn.people).recipe
    asked = tuple(each for each in later[-1].asked if not any(map(each.rules_out, recipe.ingredients)))
    turn.version = replace(later[-1], recipe=recipe, asked=asked, requests=())
    turn.store()


def _what_changed(before: Recipe, after: Recipe) -> str:
    changed = difference(before, after)
    is_same_dish = {item.text for item in before.ingredients} & {item.text for item in after.ingredients}
    return str(changed) if is_same_dish and len(changed.added) <= _MOST_LINES_SHOWN else ""
