"""Actions as the short orders of a written recipe."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from tools.base.text import capitalized, joined
from tools.recipe.numbers import parse_number
from tools.recipe.units import unit_named
from tools.recipe.words import is_plural
from tools.video.actions import Action, Phrase
from tools.video.numbers import CONTAINER, NUMBER, RANGE, UNCLEAR, UNIT
from tools.video.script import word_set
from tools.video.terms import Term

_WAITS, _INTRANSITIVE = word_set("waits"), word_set("intransitive")
_SIZED = re.compile(rf"(?:({RANGE}) |(?=.* {CONTAINER}))\(?({RANGE} {UNIT})[,)]?( {CONTAINER})?")
_MEASURE = re.compile(rf"({NUMBER}) ({UNIT})$")
_SCALE = re.compile(r" ?(?:°|degrees?)? ?\b(?:([cf])|(c)elsius|(c)entigrade|(f)ahrenheit)\b|(?<=\d)([cf])\b")
_ORDER = {"heat": 1, "temperature": 1, "time": 2}


def written_amount(amount: Term) -> str:
    text = re.sub(r"^an? (?!few)|^(?=pinch|dash|splash|handful)", "1 ", amount.text)
    if sized := _SIZED.fullmatch(text):
        return f"{sized[1] or 1} ({sized[2]}){sized[3] or ''}"
    if measure := _MEASURE.search(text):
        unit = unit_named(measure[2]).spelled(many=parse_number(measure[1]) > 1, like=measure[2])
        text = text[: measure.start(2)] + unit
    return text.replace(" more", "")


def name_of(food: Term) -> str:
    return f"{food.described} {food.text}".strip()


def sentences_for(actions: Sequence[Action], with_amounts: Container[Term] = ()) -> str:
    """A food's amount is in the list, so it is written only for those in `with_amounts`."""
    clauses = list(dict.fromkeys(_clause(each, with_amounts) for each in _without_repeats(merged(actions))))
    pairs = (" and ".join(clauses[start : start + 2]) for start in range(0, len(clauses), 2))
    return " ".join(f"{capitalized(pair)}." for pair in pairs)


def merged(actions: Sequence[Action]) -> list[Action]:
    """ "Add the salt. Add the pepper" is one order, and so is an order that is said twice."""
    done: list[Action] = []
    for action in actions:
        last = done[-1] if done else None
        if last and _is_one(last, action):
            said = {each.text for phrase in last.phrases for each in phrase.things}
            if any(each.kind == "tool" for each in last.things):
                said |= {each.text for each in action.things if not each.is_said}
            done[-1] = replace(
                last,
                objects=[*last.objects, *action.objects],
                phrases=[
                    *last.phrases,
                    *(each for each in action.phrases if each.things[0].text not in said),
                ],
                until=last.until or action.until,
            )
        else:
            done.append(action)
    return done


def _without_repeats(actions: Sequence[Action]) -> Iterator[Action]:
    """A step names its pan once, and says "them" for the foods that it has just named."""
    tools: set[str] = set()
    objects: list[str] = []
    for action in actions:
        phrases = [
            each for each in action.phrases if each.things[0].is_said or each.things[0].text not in tools
        ]
        tools |= {each.text for each in action.things if each.kind == "tool"}
        last, objects = objects, [each.text for each in action.objects]
        if objects and objects == last and not any(each.amount for each in action.objects):
            action = replace(
                action, objects=[], pronoun="them" if len(last) > 1 or is_plural(last[0]) else "it"
            )
        yield replace(action, phrases=phrases)


def _is_one(first: Action, second: Action) -> bool:
    def said(action: Action, kind: str) -> set[str]:
        return {each.text for each in action.things if each.kind == kind and each.is_said}

    return (
        (first.verb, first.optional, first.forbidden) == (second.verb, second.optional, second.forbidden)
        and not (second.objects and (first.until or said(first, "time")))
        and not any(each.preposition == "or" for each in first.phrases)
        and not (first.phrases and any(each.things[0].kind in ("food", "noun") for each in second.phrases))
        and all(
            not (ours := said(first, kind)) or said(second, kind) <= ours
            for kind in ("tool", "time", "temperature", "heat")
        )
    )


def _clause(action: Action, with_amounts: Container[Term]) -> str:
    verb, particle = action.verb, action.particle
    action, others = _with_alternatives(action, with_amounts)
    objects = _things(action.objects, with_amounts, others)
    needs_object = not objects and (
        verb not in _INTRANSITIVE or action.pronoun == "everything" or particle in ("in", "over")
    )
    objects = objects or (action.pronoun or "it") * (needs_object and not action.forbidden)
    if verb in _WAITS and particle != "aside" and (verb not in ("set", "dry") or not action.objects):
        words = ["let", objects or "it", verb]
    elif particle == "in" and action.objects:
        words = [verb, particle, objects]
    else:
        words = [verb, objects, particle]
    phrases = sorted(action.phrases, key=lambda each: _ORDER.get(each.things[0].kind, 0))
    is_early = action.manner in ("finely", "thinly", "gently", "slowly", "gradually", "lightly")
    parts = (
        "do not" * action.forbidden,
        action.manner * is_early,
        *words,
        *dict.fromkeys(_phrase(action, each, with_amounts, others) for each in phrases),
        action.manner * (not is_early),
        action.until and f"until {action.until}",
        "(optional)" * action.optional,
    )
    return " ".join(filter(None, parts))


def _with_alternatives(action: Action, with_amounts: Container[Term]) -> tuple[Action, dict[Term, str]]:
    """Without its "or" phrases, and their words by the food that each stands in for."""
    choices = [each for each in action.phrases if each.preposition == "or"]
    action = replace(action, phrases=[each for each in action.phrases if each not in choices])
    others: dict[Term, str] = {}
    for choice in choices:
        if earlier := [each for each in action.foods if each.start < choice.things[0].start]:
            first = max(earlier, key=lambda each: each.start)
            others[first] = f"{others.get(first, '')} or {_things(choice.things, with_amounts, {})}"
        else:
            action = replace(action, objects=[*action.objects, *choice.things])
    return action, others


def _phrase(action: Action, phrase: Phrase, with_amounts: Container[Term], others: dict[Term, str]) -> str:
    preposition, first = phrase.preposition, phrase.things[0]
    if first.kind in ("time", "temperature") and first.unclear:
        heard = "" if UNCLEAR in first.text else f"{preposition} {_thing(first)} "
        return f"{heard}({first.kind} not heard clearly)"
    if action.verb == "add" and preposition in ("in", "into") and first.kind != "noun":
        preposition = "to"
    if action.verb == "remove" and preposition == "off":
        preposition = "from"
    if first.kind == "temperature" and action.verb in ("preheat", "heat", "turn", "set"):
        preposition = "to"
    return f"{preposition} {_things(phrase.things, with_amounts, others)}"


def _things(things: Sequence[Term], with_amounts: Container[Term], others: dict[Term, str]) -> str:
    names: dict[object, str] = {}
    for each in things:
        if each.amount and each in with_amounts:
            key: object = each
            names[key] = f"{written_amount(each.amount)} {each.text}"
        else:
            key = each.food, each.text.split()[-1][:3]
            names.setdefault(key, _thing(each, is_first=not names))
        names[key] += others.get(each, "")
    return joined(names.values())


def _thing(term: Term, *, is_first: bool = True) -> str:
    if term.kind == "food":
        name = name_of(term) if not term.food or term.food.vague else term.text
        if "remaining" in term.described:
            return f"the remaining {term.text}"
        if term.article in ("half the", "more"):
            return f"{term.article} {name}"
        return f"the {name}" if is_first and (term.article == "the" or term.amount) else name
    if term.kind == "temperature":
        return _SCALE.sub(lambda found: f"°{found[found.lastindex or 1].upper()}", term.text)
    if term.kind == "heat" and not term.text.endswith(("heat", "flame", "speed")):
        return term.text
    name = name_of(term)
    article = term.article or "the" * (term.kind == "tool")
    return f"{'an' if article == 'a' and name[0] in 'aeiou8' else article} {name}".strip()
