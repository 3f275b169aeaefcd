"""Undo and redo. Every version is stored whole, so both are exact."""

import re
from dataclasses import replace

from graphs.dialogue import Version
from graphs.follow_ups import ABOUT, mentions, without
from graphs.routing.intents import Intent
from graphs.second_opinion import CHANGES
from graphs.turn import Turn
from graphs.wording import headline
from tools.base.errors import Declined
from tools.recipe.difference import difference
from tools.recipe.foods import find_foods
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_COUNT = re.compile(
    rf"\b(?!an?\b)({NUMBER}) (?:changes|edits|steps|times|versions|things)"
    rf"|(?:last|undo|redo|back) ({NUMBER})(?:\W*$| )|\b(twice|both)\b",
    re.I,
)
_FURTHEST_NAMED = 10
_MOST_LINES_SHOWN = 5


def undo(turn: Turn, request: str) -> None:
    """Undo or redo changes to the open recipe, or go back to the original."""
    before = turn.recipe
    turn.store()
    start, is_redo = turn.dialogue.version, mentions("redo", request)
    if is_redo:
        for _ in range(min(_count(request), len(turn.dialogue.undone))):
            turn.go_to(turn.dialogue.undone.pop())
    elif later := _after_the_one_named(turn, request):
        _undo_one_of_several(turn, later)
    else:
        to_original = mentions("original", request) and not _COUNT.search(request)
        _step_back(turn, None if to_original else _count(request))
    if turn.dialogue.version == start:
        turn.say(
            "There is nothing to redo." if is_redo else "There is nothing to undo: this is the original."
        )
        return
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
    words = set(stems(without("around_an_undo", request)))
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
        and (find_foods(" ".join(words)) or words & set(stems(" ".join(ABOUT.values()))))
        and not mentions("original", request)
    ):
        raise Declined('I find no such change. "Undo" alone takes back the last one.')
    return []


def _words_for(version: Version, before: Recipe) -> set[str]:
    said = [f"{text} {ABOUT[intent]}" for intent, text in version.requests]
    changed = difference(before, version.recipe)
    is_swap = any(intent == Intent.CUSTOMIZE for intent, _ in version.requests)
    return set(stems(" ".join((*said, *((*changed.removed, *changed.added) if is_swap else ())))))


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
