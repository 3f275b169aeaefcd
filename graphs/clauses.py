"""Finding the request that the router missed beside another: "cut it in half and use oil, not lard"."""

import re
from collections.abc import Sequence

from graphs.follow_ups import mentions
from graphs.routing.intents import Intent, Request
from graphs.trials import CHANGES, Trials
from tools.recipe.foods import find_foods

_JOINT = re.compile(
    r"((?:[,.;]| [/+&-]) (?:(?:oh|and|also|then|plus) )*| (?:and(?! half\b(?<=half and half))|then|plus) "
    r"| (?=in (?:grams|metric|cups|ounces|imperial)(?: please| pls)?\W*$))",
    re.I,
)


def with_missed_changes(requests: Sequence[Request], trials: Trials) -> tuple[Request, ...]:
    intents = {request.intent for request in requests}
    if Intent.RECIPE in intents:
        return tuple(requests)
    return tuple(part for request in requests for part in _divided(request, intents, trials))


def _divided(request: Request, heard: set[Intent], trials: Trials) -> list[Request]:
    pieces = _JOINT.split(request.text) if request.intent in CHANGES else []
    for place in range(0, len(pieces), 2) if pieces[1:] else ():
        clause, intent = pieces[place], _plainly_asks_for(pieces[place])
        rest = "".join((*pieces[: max(place - 1, 0)], *pieces[place + (1 if place else 2) :]))
        if intent is None or intent in heard or not trials.makes_sense(intent, clause):
            continue
        # After "I can't eat eggs" the rest asks for nothing by itself, and is still acted on.
        if request.intent is Intent.CUSTOMIZE or trials.makes_sense(request.intent, rest):
            others = _divided(Request(request.intent, rest), heard | {intent}, trials)
            return [*others, Request(intent, clause)] if place else [Request(intent, clause), *others]
    return [request]


def _plainly_asks_for(clause: str) -> Intent | None:
    if find_foods(clause):
        return Intent.CUSTOMIZE if mentions("changes_a_food", clause) else None
    if mentions("units", clause):
        return Intent.CONVERT
    return Intent.SCALE if mentions("batch", clause) and not mentions("of_a_part", clause) else None
