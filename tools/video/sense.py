"""Speech has no commas and many slips, so only what can go with a verb is kept with it."""

from dataclasses import replace

from tools.recipe.flow.lexicon import MADE, SHAPES
from tools.recipe.words import singular
from tools.video.actions import Action, Phrase
from tools.video.grammar import HAVE
from tools.video.script import SPEECH, word_set
from tools.video.terms import Term

_WHOLE = word_set("whole_verbs") | word_set("waits")
_ON_TOOLS, _NEED_A_PLACE = word_set("verbs_for_tools"), word_set("need_a_place")
_PLACES = ("in", "into", "to", "on", "onto", "over")


def made_sensible(action: Action) -> Action:
    """No food is lost: one that fits no phrase becomes an object."""
    action = _respelled(action)
    objects = [each for each in action.objects if _can_be_object(action, each)]
    phrases: list[Phrase] = []
    allowed = SPEECH["goes_with"].get(action.kind, SPEECH["goes_with"]["handle"])
    for phrase in action.phrases:
        preposition, first = phrase.preposition, phrase.things[0]
        is_second_place = preposition in _PLACES and any(
            each.preposition in _PLACES and each.things[0].kind == first.kind for each in phrases
        )
        is_inverted = (
            action.kind in ("add", "scatter") and not (objects or action.pronoun) and preposition != "with"
        )
        if first.kind in ("time", "temperature", "heat") or (preposition == "or" and first.kind == "food"):
            phrases.append(phrase)
        elif (
            is_inverted
            and preposition != "to"
            and (first.kind == "food" or (first.kind == "noun" and not first.article))
        ):
            objects += phrase.things  # "Pour over the sauce."
        elif action.verb == "deglaze" or (
            preposition in allowed.get(_class_of(first), ()) and not is_second_place
        ):
            phrases.append(phrase)
        elif first.kind == "food" and (preposition != "for" or first.amount):
            objects += phrase.things
    if (
        action.verb == "add"
        and not (objects or action.pronoun)
        and phrases
        and phrases[0].things[0].kind == "food"
    ):
        objects = phrases.pop(0).things
    manner = "" if action.manner in ("finely", "thinly") and action.kind == "add" else action.manner
    return replace(action, objects=objects, phrases=phrases, manner=manner)


def _class_of(term: Term) -> str:
    if term.kind in ("food", "noun") and singular(term.text) in SHAPES | {"patty", "dice"}:
        return "shape" if term.kind == "noun" else "food"
    return "food" if term.kind == "noun" and singular(term.text) in MADE | {"ingredient"} else term.kind


def _can_be_object(action: Action, term: Term) -> bool:
    if term.kind == "tool":
        return action.verb in _ON_TOOLS
    return (
        _class_of(term) == "food" or action.kind != "add" or bool(term.article and _class_of(term) == "shape")
    )


def _respelled(action: Action) -> Action:
    if action.verb == "take":
        if action.particle or any(each.preposition in ("from", "off") for each in action.phrases):
            return replace(action, verb="remove", particle="", pronoun=action.pronoun or "it")
        return replace(action, verb=HAVE)
    if action.verb == "season" and len(action.objects) == len(action.foods) > 0:
        spices = [each for each in action.objects if each.food and each.food.group in ("spice", "herb")]
        others = [each for each in action.objects if each not in spices]
        action = replace(
            action, objects=others, phrases=[*([Phrase("with", spices)] if spices else []), *action.phrases]
        )
    return replace(action, verb=SPEECH["written"].get(action.verb, action.verb))


def is_order(action: Action) -> bool:
    """Whether a cook could act on it."""
    if action.verb in ("let", "allow") or (action.forbidden and (action.foods or action.verb not in _WHOLE)):
        return False
    if action.verb.startswith("over"):
        return action.forbidden
    if action.kind == "add" and action.verb != "repeat":
        return bool(action.objects or action.foods or (action.pronoun and action.phrases))
    if action.verb in _NEED_A_PLACE:
        is_placed = bool(action.foods or (action.things and (action.phrases or action.particle)))
        return is_placed or action.particle in ("over", "aside")
    if action.pronoun and (
        action.kind in ("cut", "fry", "boil", "cook") or action.verb in ("remove", "coat", "season")
    ):
        return True
    return bool(action.things or action.until) or action.verb in _WHOLE
