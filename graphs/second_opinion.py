"""Checking the router's reading against the open recipe.

The router sees only words. Whether a tool makes sense of a message is evidence about what it means.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from graphs.clauses import with_missed_changes
from graphs.follow_ups import mentions
from graphs.routing.intents import Intent, Request, Routing
from graphs.trials import CHANGES, Trials
from tools.answer.amounts import as_added
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.search import content_words, provides
from tools.customize.method import asks_only_for_detail, unsafe_reason
from tools.generate.wish import read_wish
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_ONLY_LOOKS = (Intent.QUESTION, Intent.NUTRITION, Intent.CHAT, Intent.SEARCH)
_MISTAKEN_FOR_UNITS = {Intent.QUESTION, Intent.SHOPPING, Intent.INGREDIENTS, Intent.CONVERT}
_MISTAKEN_FOR_EDITS = {
    Intent.CUSTOMIZE,
    Intent.REMEMBER,
    Intent.IMAGES,
    Intent.QUESTION,
    Intent.CHAT,
    Intent.NUTRITION,
}
_MISTAKEN_FOR_STOCK = {Intent.SCALE, Intent.CUSTOMIZE, Intent.RECIPE, Intent.INGREDIENTS, *_ONLY_LOOKS}


def _surely(*requests: Request) -> Routing:
    return Routing(requests, True, None)


def reconsidered(routing: Routing, words: str, trials: Trials) -> Routing:
    if whole := _as_one_request(routing, words, trials):
        return _surely(Request(whole, words))
    routing = _weighed(routing, words, trials)
    requests = with_missed_changes(routing.requests, trials)
    return routing if requests == routing.requests else _surely(*requests)


def _as_one_request(routing: Routing, words: str, trials: Trials) -> Intent | None:
    """The messages whose wording outweighs whatever the router made of them."""
    intents = {request.intent for request in routing.requests}
    if Intent.REMEMBER not in intents and mentions("asks_if_it_works", words):
        return Intent.QUESTION
    if intents == {Intent.SCALE, Intent.CUSTOMIZE} and mentions("spares_a_food", words):
        return Intent.SCALE if trials.makes_sense(Intent.SCALE, words) else None
    if intents == {Intent.RECIPE, Intent.SCALE} and mentions("fits_the_rest", words):
        return Intent.SCALE if trials.makes_sense(Intent.SCALE, words) else None
    is_to_be_written_in = mentions("edit_it", words) and not mentions("leave_it", words)
    if intents == {Intent.CUSTOMIZE, Intent.QUESTION} and is_to_be_written_in and asks_only_for_detail(words):
        return Intent.CUSTOMIZE
    if intents <= _MISTAKEN_FOR_STOCK and _resizes_to_stock(words, trials):
        return Intent.SCALE
    if Intent.REMEMBER not in intents and _asks_a_total(words, intents, trials.recipe):
        return Intent.QUESTION
    if (
        mentions("asks_a_weight", words)
        and mentions("begins_a_question", words)
        and mentions("edit_it", words)
    ):
        is_all_of_it = (
            intents <= {*_ONLY_LOOKS, Intent.CONVERT, Intent.SHOPPING}
            or asks_only_for_detail(words)
            or not trials.is_plain(Intent.CUSTOMIZE, words)
        )
        if is_all_of_it and Intent.SCALE not in intents and trials.makes_sense(Intent.CONVERT, words):
            return Intent.CONVERT
    names_foods = mentions("only_names", words) and find_foods(words) and intents <= _MISTAKEN_FOR_UNITS
    if _is_one_list_to_convert(routing.requests) or (names_foods and mentions("ends_in_units", words)):
        return Intent.CONVERT
    if (len(intents) == 1 and mentions("asks_for_a_cue", words)) or (
        intents == {Intent.COOK} and mentions("asks_a_fact", words)
    ):
        return Intent.QUESTION
    asks = mentions("begins_a_question", words) and not mentions("asks_nicely", words)
    if asks and intents <= {Intent.NUTRITION, Intent.SHOPPING, Intent.COOK} and mentions("an_amount", words):
        return Intent.QUESTION
    if intents == {Intent.NUTRITION} and mentions("asks_what_to_do", words):
        return Intent.QUESTION
    is_order = (intents == {Intent.COOK} and mentions("edit_it", words)) or (
        intents <= {Intent.QUESTION, Intent.CUSTOMIZE, Intent.COOK, Intent.NUTRITION}
        and mentions("asks_us_to", words)
        and not mentions("leave_it", words)
    )
    is_order |= intents <= {Intent.RECIPE, Intent.SEARCH, Intent.CUSTOMIZE} and mentions("recasts_it", words)
    is_order |= (
        intents == {Intent.NUTRITION} and mentions("lowers", words) and not mentions("a_question", words)
    )
    is_unsettled = len(routing.requests) == 1 or not routing.sure or Intent.CUSTOMIZE not in intents
    if intents <= _MISTAKEN_FOR_EDITS and is_unsettled and not mentions("leave_it", words):
        is_order |= mentions("orders_an_edit", words)
    if is_order and trials.is_plain(Intent.CUSTOMIZE, words):
        return Intent.CUSTOMIZE
    is_edit = mentions("edit_it", words) or mentions("batch", words)
    if intents <= {Intent.CUSTOMIZE, Intent.SCALE} and mentions("asks_the_method", words) and not is_edit:
        return Intent.QUESTION
    is_in_doubt = not routing.sure and len(routing.requests) == 1 and routing.runner_up is Intent.QUESTION
    if (
        asks
        and is_in_doubt
        and intents <= CHANGES.keys()
        and not mentions("edit_it", words)
        and (mentions("inquires", words) or not mentions("an_order", words))
    ):
        return Intent.QUESTION
    if intents == {Intent.CHAT} and _is_about_a_line(words, trials.recipe) and not mentions("praise", words):
        return Intent.CUSTOMIZE if trials.is_plain(Intent.CUSTOMIZE, words) else None
    if intents == {Intent.CHAT} and mentions("begins_a_wish", words):
        return Intent.CUSTOMIZE if trials.makes_sense(Intent.CUSTOMIZE, words) else None
    return None


def _is_about_a_line(words: str, recipe: Recipe) -> bool:
    named = {each.food for each in find_foods(words)}
    return bool(named) and named <= {item.food for item in recipe.ingredients}


def _resizes_to_stock(words: str, trials: Trials) -> bool:
    """ "One egg is all I have, make it fit" asks for a smaller batch, and not for fewer eggs in this one."""
    is_one_food = len({each.food for each in find_foods(words)}) == 1
    is_asked = mentions("resizes", words) and not any(
        mentions(sign, words) for sign in ("changes_a_food", "a_question", "leave_it")
    )
    return is_one_food and is_asked and trials.makes_sense(Intent.SCALE, words)


def _asks_a_total(words: str, intents: set[Intent], recipe: Recipe) -> bool:
    """ "Total butter? In grams" converts nothing. The answer on nutrition has the total of sugar or salt."""
    if not (mentions("asks_a_total", words) and find_foods(words)):
        return False
    is_answered = intents == {Intent.NUTRITION} and as_added(words, recipe)
    return not (is_answered or any(mentions(sign, words) for sign in ("an_order", "batch", "edit_it")))


def _is_one_list_to_convert(requests: Sequence[Request]) -> bool:
    """ "Give me the sugar and butter in grams" was cut between its foods."""
    if [each.intent for each in requests] != [Intent.CUSTOMIZE, Intent.CONVERT]:
        return False
    return mentions("only_names", requests[0].text) and all(find_foods(each.text) for each in requests)


def _weighed(routing: Routing, words: str, trials: Trials) -> Routing:
    def works(intent: Intent | None, text: str = words) -> bool:
        # A guess at what a fragment means is no evidence that the line was rightly cut.
        is_heard = [each.intent for each in routing.requests if each.intent in CHANGES] == [intent]
        return trials.makes_sense(intent, text) if is_heard else trials.is_plain(intent, text)

    requests = _joined([_swap_for_a_search(each, trials) for each in routing.requests])
    changes = [request for request in requests if request.intent in CHANGES]
    others = [request for request in requests if request not in changes]
    is_question = mentions("a_question", words)
    if not changes and not is_question and unsafe_reason(trials.recipe, words):
        return _surely(Request(Intent.CUSTOMIZE, words))
    understood = [each for each in changes if works(each.intent, each.text)]
    is_order = mentions("edit_it", words) or (
        not is_question and (mentions("begins_an_order", words) or mentions("a_swap", words))
    )
    only_looks = all(request.intent in _ONLY_LOOKS for request in others) and not understood
    if is_order and only_looks and not mentions("leave_it", words) and works(Intent.CUSTOMIZE):
        return _surely(Request(Intent.CUSTOMIZE, words))
    first = requests[0]
    if first.intent is Intent.NUTRITION and is_question and changes and not mentions("an_order", words):
        return _surely(Request(Intent.NUTRITION, words))  # "How many calories, without the icing?"
    is_polite = first.intent is Intent.QUESTION and mentions("asks_nicely", first.text)
    if is_polite and [each.intent for each in requests[1:]] == [Intent.CONVERT]:
        return _surely(
            Request(Intent.CONVERT, words)
        )  # "Can I get the flour and sugar by weight" was cut at "and".
    if changes and not any(_is_wished(change, words, others) for change in changes):
        kept = (request for request in others if request.intent is not Intent.QUESTION)
        return (
            _surely(*kept)
            if {Intent.NUTRITION, Intent.SEARCH} & {each.intent for each in others}
            else _surely(Request(Intent.QUESTION, words), *kept)
        )
    if len(understood) < min(len(changes), 2) and (routing.sure or not is_question):
        # A part that means nothing alone is usually the reason for the rest: "it's for a baby, no salt".
        likeliest = dict.fromkeys((*(each.intent for each in (*understood, *changes)), *CHANGES))
        if find_foods(words) and mentions("multiplies_a_food", words):
            likeliest.pop(Intent.SCALE)
        if intent := next(filter(works, likeliest), None):
            return _surely(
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
    if is_question and not (understood and mentions("edit_it", words)):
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
        return any(mentions(sign, change.text) for sign in ("an_order", "asks_nicely", "edit_it"))
    is_beside_one = any(request.intent is Intent.QUESTION for request in others)
    if is_beside_one or (change.intent is Intent.CUSTOMIZE and mentions("inquires", words)):
        return any(mentions(sign, change.text) for sign in ("an_order", "a_wish", "batch")) or _is_a_swap(
            change.text
        )
    return True


def _is_a_swap(text: str) -> bool:
    """ "Pecans for walnuts"."""
    foods = find_foods(text)
    between = text[foods[0].end : foods[1].start] if len(foods) == 2 and foods[0].start == 0 else ""
    return between in (" for ", " for the ")


def _swap_for_a_search(request: Request, trials: Trials) -> Request:
    is_swap = request.intent is Intent.SEARCH and _is_a_swap(request.text)
    is_listed = is_swap and any(
        provides(find_foods(request.text)[1].food, each) for each in trials.recipe.ingredients
    )
    return Request(Intent.CUSTOMIZE, request.text) if is_listed else request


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
