"""Checking the router's reading against the open recipe.

The router sees only words. The tools that change a recipe store nothing, so they can be tried, and whether one
makes sense of a message is evidence about what it means.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from graphs.follow_ups import mentions
from graphs.routing.intents import Intent, Request, Routing
from tools.base.errors import BadInput, Declined, Unclear
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.search import content_words
from tools.customize.customize import customize
from tools.customize.method import unsafe_reason
from tools.generate.wish import read_wish
from tools.measure.convert import convert
from tools.measure.scale import scale
from tools.recipe.change import Change
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.words import stems

CHANGES: dict[Intent, Callable[[Recipe, str, Sequence[Restriction]], Change]] = {
    Intent.CUSTOMIZE: customize,
    Intent.SCALE: scale,
    Intent.CONVERT: convert,
}
_ONLY_LOOKS = (Intent.QUESTION, Intent.NUTRITION, Intent.CHAT, Intent.SEARCH)


def makes_sense(request: Request, recipe: Recipe, restrictions: Sequence[Restriction]) -> bool:
    """Declining a request, or asking what the recipe serves, takes understanding it."""
    try:
        change = CHANGES[request.intent](recipe, request.text, restrictions)
    except Declined:
        return True
    except (Unclear, BadInput) as doubt:
        return mentions("asks_yield", str(doubt))
    # Any unit in a message makes sense to the converter.
    return bool(change.edits) or request.intent is not Intent.CONVERT or not find_foods(request.text)


def reconsidered(
    routing: Routing, words: str, recipe: Recipe, restrictions: Sequence[Restriction]
) -> Routing:
    def works(intent: Intent | None, text: str = words) -> bool:
        return intent in CHANGES and makes_sense(Request(Intent(intent), text), recipe, restrictions)

    def surely(*requests: Request) -> Routing:
        return Routing(requests, True, None)

    requests = _joined(routing.requests)
    changes = [request for request in requests if request.intent in CHANGES]
    others = [request for request in requests if request not in changes]
    is_question = mentions("a_question", words)
    if not changes and not is_question and unsafe_reason(recipe, words):
        return surely(Request(Intent.CUSTOMIZE, words))
    understood = [each for each in changes if works(each.intent, each.text)]
    is_order = mentions("edit_it", words) or (not is_question and mentions("begins_an_order", words))
    only_looks = all(request.intent in _ONLY_LOOKS for request in others) and not understood
    if is_order and only_looks and not mentions("leave_it", words) and works(Intent.CUSTOMIZE):
        return surely(Request(Intent.CUSTOMIZE, words))
    first = requests[0]
    if first.intent is Intent.NUTRITION and is_question and changes and not mentions("an_order", words):
        return surely(Request(Intent.NUTRITION, words))  # "How many calories, without the icing?"
    is_polite = first.intent is Intent.QUESTION and mentions("asks_nicely", first.text)
    if is_polite and [each.intent for each in requests[1:]] == [Intent.CONVERT]:
        return surely(
            Request(Intent.CONVERT, words)
        )  # "Can I get the flour and sugar by weight" was cut at "and".
    if changes and not any(_is_wished(change, words, others) for change in changes):
        kept = (request for request in others if request.intent is not Intent.QUESTION)
        return (
            surely(*kept)
            if {Intent.NUTRITION, Intent.SEARCH} & {each.intent for each in others}
            else surely(Request(Intent.QUESTION, words), *kept)
        )
    if len(understood) < min(len(changes), 2) and (routing.sure or not is_question):
        # A part that means nothing alone is usually the reason for the rest: "it's for a baby, no salt".
        likeliest = dict.fromkeys((*(each.intent for each in (*understood, *changes)), *CHANGES))
        if find_foods(words) and mentions("multiplies_a_food", words):
            likeliest.pop(Intent.SCALE)
        if intent := next(filter(works, likeliest), None):
            return surely(
                *(each for each in understood if each.intent != intent), Request(intent, words), *others
            )
    if routing.sure or len(requests) > 1:
        # A question is answered whole, as its reason may be in another part.
        is_one_question = not changes and [
            each.intent for each in others if each.intent is not Intent.REMEMBER
        ] == [Intent.QUESTION]
        whole = (
            replace(each, text=words) if is_one_question and each.intent is Intent.QUESTION else each
            for each in requests
        )
        return replace(routing, requests=tuple(whole))
    # Acting on a doubt is all right where it changes nothing, or where the message is plainly no question.
    if is_question:
        return replace(routing, sure=requests[0].intent in _ONLY_LOOKS and not mentions("an_order", words))
    return replace(
        routing,
        sure=bool(understood)
        or (routing.runner_up in CHANGES and not changes and not works(routing.runner_up)),
    )


def _is_wished(change: Request, words: str, others: Sequence[Request]) -> bool:
    """A question never changes the recipe, so beside one, or in the form of one, a change must be asked for."""
    if mentions("leave_it", words):
        return not mentions("leave_it", change.text) and mentions("begins_an_order", change.text)
    if mentions("begins_a_question", change.text) and change.intent is not Intent.SCALE:
        return mentions("an_order", change.text) or mentions("asks_nicely", change.text)
    is_beside_one = any(request.intent is Intent.QUESTION for request in others)
    if is_beside_one or (change.intent is Intent.CUSTOMIZE and mentions("inquires", words)):
        return any(mentions(sign, change.text) for sign in ("an_order", "a_wish", "batch"))
    return True


def with_missed_scaling(routing: Routing, recipe: Recipe) -> Routing:
    """ "He's allergic to eggs and we need double" is two requests, even where the router heard one."""
    if any(request.intent in (Intent.SCALE, Intent.RECIPE, Intent.QUESTION) for request in routing.requests):
        return routing
    for place, request in enumerate(routing.requests):
        clauses = re.split(r"[,.;] (?:and )?| and ", request.text)
        for clause in clauses if request.intent is Intent.CUSTOMIZE and clauses[1:] else ():
            scaling = Request(Intent.SCALE, clause)
            is_batch = (
                mentions("batch", clause)
                and not find_foods(clause)
                and not mentions("multiplies_a_food", clause)
            )
            if is_batch and makes_sense(scaling, recipe, ()):
                rest = replace(request, text=request.text.replace(clause, ""))
                requests = (*routing.requests[:place], rest, scaling, *routing.requests[place + 1 :])
                return replace(routing, requests=requests)
    return routing


def names_another_dish(words: str, recipe: Recipe, cookbook: Cookbook) -> bool:
    """ "Pad thai without peanuts" asks for a new recipe, whatever is open."""
    if mentions("about_this_dish", words) or not (name := content_words(read_wish(words).name)):
        return False
    own = set(stems(" ".join((recipe.title, *recipe.aliases, *map(str, recipe.ingredients)))))
    for other in cookbook.named(name):
        for title in map(content_words, (other.title, *other.aliases)):
            if title and set(name[: len(title)]) == set(title) and not own.issuperset(title):
                return True
    return False


def _joined(requests: Sequence[Request]) -> list[Request]:
    """Neighbours with one intent are one request."""
    return [
        Request(intent, ", ".join(request.text for request in group))
        for intent, group in groupby(requests, lambda request: request.intent)
    ]
