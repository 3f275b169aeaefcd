"""Taking note of who cannot eat what. Every message passes through here, whatever it asks for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from graphs.echoes import TAKE_NOTE
from graphs.follow_ups import mentions
from graphs.routing.intents import Intent, Request
from graphs.turn import Turn
from tools.base.errors import Declined, Unclear
from tools.base.text import joined
from tools.cook.orders import is_plain
from tools.customize.customize import fit
from tools.household import statements
from tools.household.mentions import Mention, food_mentions
from tools.household.profile import Profile, described
from tools.household.statements import Told, restrictions_told
from tools.measure.scale import scale_to
from tools.recipe.restrictions import avoidables_in, conflicts, rule_names

# Chances of harm from which a food is kept out, or asked about. The bar is lower for the major allergens.
_FOR_AN_ALLERGEN, _FOR_OTHER_FOODS = (0.5, 0.12), (0.7, 0.35)
_BESIDE_AN_ALLERGY = 0.9
_MOST_JUDGED = 12
_FEW_WORDS = 10


def _suspected(
    turn: Turn, words: str, unread: Sequence[Mention], told: Sequence[Told]
) -> tuple[list[Told], list[Told]]:
    """The allergies that no pattern read, but that the wording makes likely, and those that it leaves possible."""
    known = {each.restriction.what for each in told if each.restriction.person}
    known |= {each.what for each in turn.people if each.reason == "allergy"}
    unread = [each for each in unread if each.concerns_someone]
    if mentions("a_mishap", words):
        unread = [each for each in unread if each.speaks_of_harm]
    elif mentions("asks_for_guidance", words) or is_plain(words, cooking=True, has_recipe=True, timers=()):
        # The "me" of "chicken's in, buzz me in 40" is not eating.
        unread = [each for each in unread if each.hints_at_harm]
    unread = sorted(unread, key=lambda mention: not mention.is_major)[:_MOST_JUDGED]
    # Beside an allergy that was read, any food sounds alarming.
    is_explained = any(each.restriction.reason == "allergy" or each.withdrawn for each in told)
    likely, possible = list[Told](), list[Told]()
    for mention, chance in zip(unread, turn.kitchen.router.chances_of_harm(unread), strict=True):
        new = [each for each in mention.as_allergy if each.restriction.what not in known]
        to_act, to_ask = _FOR_AN_ALLERGEN if mention.is_major else _FOR_OTHER_FOODS
        if chance >= (_BESIDE_AN_ALLERGY if is_explained else to_act) and not mention.is_liked:
            likely += (each for each in new if each.restriction.person)
        elif chance >= (to_act if is_explained else to_ask) or (
            mention.is_major and mention.speaks_of_harm and not is_explained
        ):
            possible += new
    return list(dict.fromkeys(likely)), possible


def _afterthoughts(turn: Turn, words: str, unread: Sequence[Mention]) -> list[Told]:
    """Right after an allergy, another allergen in a few words that ask for nothing is worth a question."""
    last = turn.dialogue.last_told
    if not (turn.before.just_told and last and last.reason == "allergy") or len(words.split()) > _FEW_WORDS:
        return []
    if any(mentions(sign, words) for sign in ("an_order", "a_question", "asks_for_a_dish", "suggests")):
        return []
    named = {told.restriction.what for each in unread if not each.is_liked for told in each.as_allergy}
    known = {each.what for each in turn.people}
    return [
        Told(replace(last, what=what), False)
        for what in sorted(named - known)
        if what in rule_names().values()
    ]


def _names(told: Sequence[Told]) -> list[str]:
    return list(dict.fromkeys(each.restriction.what for each in told))


def _heard(turn: Turn, words: str, requests: Sequence[Request]) -> list[Told]:
    read = partial(restrictions_told, earlier=turn.last_told, just_told=turn.before.just_told)
    facts = [request.text for request in requests if request.intent is Intent.REMEMBER]
    told = read(words, to_remember=bool(facts) and len(facts) == len(requests))
    heard = {each.restriction.what for each in told if each.restriction.person}
    extra = [
        each for fact in facts for each in read(fact, to_remember=True) if each.restriction.what not in heard
    ]
    if facts:
        return [*told, *extra]
    # Only a request to forget drops an allergy, and a passing "I hate olives" is about this dish.
    return [
        Told(replace(each.restriction, person=""), lasting=False)
        if each.restriction.reason == "dislike"
        else each
        for each in told
        if not each.withdrawn
    ]


def listen(turn: Turn, words: str, requests: Sequence[Request], implied: Sequence[Told]) -> None:
    household, dialogue = turn.kitchen.household, turn.dialogue
    heard = [] if implied and requests == (TAKE_NOTE,) else _heard(turn, words, requests)
    told = [*implied, *(each for each in heard if each.restriction.what not in _names(implied))]
    unread = [each for each in food_mentions(words, turn.last_told) if each.is_open]
    likely, possible = _suspected(turn, words, unread, told)
    told += likely
    possible = possible or ([] if told else _afterthoughts(turn, words, unread))
    turn.told = [each for each in told if not each.withdrawn]
    dialogue.just_told = any(each.restriction.person for each in turn.told)
    if foods := _names(possible):
        person = possible[0].restriction.person or "guest"
        who = (
            "I am" if person == statements.YOU else f"{person} is" if person.istitle() else f"my {person} is"
        )
        dialogue.suspected = f"{who} allergic to {joined(foods)}"
        turn.notices.append(f'Must someone avoid {joined(foods)}? Say "yes" and I will keep it out.')
    elif statements.leaves_allergy_open(words, told):
        turn.notices.append(
            'I caught no new allergy in that. If there is one, say who and to what: "my son is allergic to eggs".'
        )
    kept, guests, dropped = [], [], []
    for each in told:
        restriction = each.restriction
        if each.withdrawn:
            dropped += _forget(turn, each)
        elif each.lasting:
            household.remember(restriction.what, restriction.reason, restriction.person)
            kept.append(restriction)
        elif restriction.person:
            dialogue.guests = list(Profile(tuple(dialogue.guests)).adding(restriction).restrictions)
            guests.append(restriction)
        dialogue.last_told = restriction if restriction.person and not each.withdrawn else dialogue.last_told
    turn.notices += [
        *([f"I'll remember: {joined(map(described, kept))}."] if kept else []),
        *([f"For this conversation: {joined(map(described, guests))}."] if guests else []),
        *(f'I read that as an allergy. If it is not, say "forget {what}".' for what in _names(likely)),
        *dropped,
    ]


def _forget(turn: Turn, told: Told) -> list[str]:
    """One person's allergy goes only when that person is named, or nobody else has it."""
    what, person = told.restriction.what, told.restriction.person
    having = [each for each in turn.people if each.what == what]
    if told.restriction.reason == "dislike" and any(each.reason != "dislike" for each in having):
        return [f"I still remember {joined(map(described, having))}. To drop that, say: forget {what}."]
    named = [each for each in having if each.person == person]
    if not having:
        return [f"I had nothing noted about {what}."]
    if not named and (len(having) > 1 or person != statements.YOU):
        return [f"I still remember {joined(map(described, having))}. Say whose I should forget."]
    (gone, *_) = named or having
    turn.dialogue.guests = [guest for guest in turn.dialogue.guests if guest != gone]
    turn.kitchen.household.forget(gone.what, gone.person)
    return [f"I've forgotten: {described(gone)}."]


def remember(turn: Turn, request: str) -> None:
    """Show or change what is remembered about the household: allergies, diets, dislikes, servings, units."""
    household = turn.kitchen.household
    if statements.asks_to_forget_all(request):
        turn.say(f"I've forgotten all of this:\n{household.profile}")
        household.clear()
        turn.dialogue.guests = []
        return
    forgotten = statements.forgotten_defaults(request)
    # "One child is allergic to nuts" gives no number of servings.
    counts_everyone = (
        not turn.told or mentions("batch", request) or statements.says("household_size", request)
    )
    servings = statements.servings_told(request) if counts_everyone else None
    if "servings" in forgotten:
        household.set_servings(None)
        turn.say("I've forgotten your usual servings.")
    elif servings and turn.version and not statements.says("lasting", request):
        turn.apply(
            scale_to(turn.recipe, servings=servings, restrictions=turn.restrictions),
            (Intent.SCALE, f"for {servings}"),
        )
    elif servings:
        household.set_servings(servings)
        turn.say(f"I'll remember: new recipes serve {servings}.")
    if "units" in forgotten:
        household.set_units(None)
        turn.say("I've forgotten your usual units.")
    elif units := statements.units_told(request):
        household.set_units("us" if units == "us" else "metric")
        turn.say(f"I'll remember: new recipes use {'US' if units == 'us' else units} units.")
    if turn.lines or turn.notices:
        return
    if request and not statements.asks_to_see(request):
        turn.say(
            "I noted nothing from that. I can remember allergies, diets, dislikes, your usual servings and units."
        )
    turn.say(
        str(household.profile),
        *(f"• {described(guest)}, for this conversation" for guest in turn.dialogue.guests),
    )


def is_only_news(turn: Turn, words: str) -> bool:
    """Whether the message tells who cannot eat what, names no other food and asks for nothing."""
    news = {each.restriction.what for each in turn.told if each.restriction.person}
    return (
        bool(news)
        and all(each.what in news for each in avoidables_in(words))
        and not (mentions("a_question", words) or mentions("asks_for_a_dish", words))
    )


def fit_to_news(turn: Turn, requests: Sequence[Request]) -> None:
    """ "My mum's coeliac" changes the open recipe. A question never does, nor does opening one."""
    news = [each.restriction for each in turn.told if each.restriction.person]
    intents = {request.intent for request in requests}
    asks = mentions("inquires", turn.message) or (
        Intent.QUESTION in intents and mentions("a_question", turn.message)
    )
    only_looking = Intent.CUSTOMIZE not in intents and (
        asks or intents & {Intent.IMPORT, Intent.SEARCH, Intent.NUTRITION}
    )
    if not turn.version or only_looking or mentions("leave_it", turn.message):
        return
    if any(conflicts(turn.recipe, news)):
        try:
            if (change := fit(turn.recipe, turn.restrictions)).edits:
                turn.apply(change, (Intent.CUSTOMIZE, f"make it {joined(map(str, news))}"))
        except (Declined, Unclear) as refusal:
            turn.say(*([] if str(refusal) in turn.lines else [str(refusal)]))
