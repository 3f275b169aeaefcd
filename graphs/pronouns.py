"""Restrictions told over two messages: "is there sesame?", then "my son's allergic to it"."""

import re

from graphs.echoes import TAKE_NOTE, WORDS, Shape, SpeltOut, last_wishes, shape_of
from graphs.follow_ups import mentions
from graphs.turn import Turn
from tools.household.statements import Told, leaves_allergy_open, restrictions_told

_MOST_MEANT = 4
_PLACES = {"first": 0, "former": 0, "second": 1, "latter": -1, "last": -1}


def pointed_back(turn: Turn, said: Shape) -> SpeltOut | None:
    if said.is_just("only_foods"):
        return _answers_to_what(turn, said)
    if not (pointer := WORDS["{pointer}"].search(said.blank)) or _of_people(turn, said.text):
        return None
    if not 0 < len(foods := _foods_meant(turn, said)) <= _MOST_MEANT:
        return None
    if place := WORDS["{ordinal}"].search(said.text):
        food = foods[min(_PLACES[place["place"]], len(foods) - 1)]
        whole = f"{said.text[: place.start()]}{food}{said.text[place.end() :]}"
    else:
        whole = f"no {' or '.join(foods)}, {said.text[: pointer.end()]}."
        whole = re.sub(r" (?:too|either|as well)(?=\.$)", "", whole)
    told = tuple(each for each in _of_people(turn, whole) if each.restriction.reason != "dislike")
    return SpeltOut(said.text, told) if told and not any(each.withdrawn for each in told) else None


def _answers_to_what(turn: Turn, said: Shape) -> SpeltOut | None:
    """ "Peanuts", after "my son has an allergy"."""
    last = turn.last_message
    if turn.before.just_told or not leaves_allergy_open(last, ()):
        return None
    told = tuple(_of_people(turn, f"no {said.names()}, {last}"))
    return SpeltOut("", told, (TAKE_NOTE,)) if told else None


def _of_people(turn: Turn, words: str) -> list[Told]:
    return [each for each in restrictions_told(words, turn.last_told) if each.restriction.person]


def _foods_meant(turn: Turn, said: Shape) -> list[str]:
    if turn.before.just_told and (told := _of_people(turn, turn.last_message)):
        return list(dict.fromkeys(each.restriction.what for each in told if not each.withdrawn))
    wishes = [each for each in last_wishes(turn) if each.kind not in ("keep", "diet")]
    olds, news = [old for each in wishes for old in each.olds], [new for each in wishes for new in each.news]
    if olds or news:
        # After a swap, an allergy is the reason for it or an objection to it. In doubt, both foods are kept out.
        is_reason, objects = (
            bool(WORDS[f"{{{name}}}"].search(said.text)) for name in ("a_reason", "objects")
        )
        meant = [*olds, *news] if is_reason == objects else (olds or news) if is_reason else (news or olds)
        return list(dict.fromkeys(each.what for each in meant))
    is_about_foods = turn.before.just_told or mentions("a_question", turn.last_message)
    return [each.what for each in shape_of(turn.last_message).foods] if is_about_foods else []
