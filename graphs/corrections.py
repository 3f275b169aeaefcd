"""Messages that put the one before right: "sorry, I meant sesame", "actually triple it", "teaspoons, sorry"."""

import re
from dataclasses import replace

from graphs.echoes import TAKE_NOTE, WORDS, Shape, SpeltOut, last_wishes, shape_of, told_likewise, wishes_in
from graphs.routing.intents import Intent, Request
from graphs.turn import Turn
from graphs.undoing import UNDO_LAST
from tools.customize.reading import shared_way
from tools.household.owners import YOU, Owner
from tools.household.statements import Told, owner_of, restrictions_told
from tools.recipe.restrictions import Named, Restriction, rule_names
from tools.recipe.units import UNIT


def corrected(turn: Turn, said: Shape) -> SpeltOut | None:
    if turn.before.just_told:
        return _other_restriction(turn, said) or _other_person(turn, said)
    if not (turn.version and turn.before.wished):
        return None
    last = shape_of(turn.before.wished)
    if _takes_it_back(turn, last, said):
        return SpeltOut("", requests=_taking_back(turn))
    if more := _once_more(last, said):
        return SpeltOut(more, requests=(Request(Intent.CUSTOMIZE, more),))
    if wish := _other_amount(last, said) or _other_factor(turn, last, said) or _other_food(last, said):
        return SpeltOut(wish, requests=(*_taking_back(turn), Request(Intent.CUSTOMIZE, wish)))
    return None


def _taking_back(turn: Turn) -> tuple[Request, ...]:
    """The last change, unless that message asked for something else too."""
    is_alone = turn.before.just_did == "change" and turn.version and len(turn.version.requests) == 1
    return (UNDO_LAST,) if is_alone else ()


def _takes_it_back(turn: Turn, last: Shape, said: Shape) -> bool:
    """ "Don't remove the mushrooms", when they have just gone."""
    is_about_those = said.foods and {each.what for each in said.foods} == {each.what for each in last.foods}
    if not (is_about_those and _taking_back(turn) and (way := shared_way(last_wishes(turn)))):
        return False
    kinds = {each.kind for each in wishes_in(said.text, turn.recipe)}
    return way.kind == "without" and kinds == {"keep"} and bool(WORDS["dont|didnt"].search(said.text))


def _meant_and_denied(said: Shape) -> tuple[list[Named], list[Named]]:
    if not said.is_just("other_food"):
        return [], []
    spans = [found.span() for found in WORDS["{denied}"].finditer(said.blank)]
    denied = [each for each in said.foods if any(start <= each.start < end for start, end in spans)]
    return [each for each in said.foods if each not in denied], denied


def _just_told(turn: Turn) -> list[Told]:
    last = turn.last_told
    return [
        each
        for each in restrictions_told(turn.last_message, last)
        if last and each.restriction.person == last.restriction.person and not each.withdrawn
    ] or [each for each in (last,) if each]


def _other_restriction(turn: Turn, said: Shape) -> SpeltOut | None:
    """The first food stays noted unless it is denied in so many words."""
    meant, denied = _meant_and_denied(said)
    if not meant:
        return None
    earlier = _just_told(turn)
    wrong = [each for each in earlier if each.restriction.what in {food.what for food in denied}]
    # "No, tofu" may choose what takes the place of the prawns.
    is_sure = (
        wrong or WORDS["{misspoke}"].search(said.text) or all(_is_at_issue(turn, each) for each in meant)
    )
    if not is_sure:
        return None
    names = dict.fromkeys(each.restriction.what for each in earlier if each not in wrong)
    turn.notices += [
        f'I still keep out {what}. If that was a slip, say "forget {what}".'
        for what in names
        if what not in {each.what for each in meant} and not denied
    ]
    told = (*told_likewise(turn, meant), *(replace(each, withdrawn=True) for each in wrong))
    return SpeltOut("", told, (*(() if names else _taking_back(turn)), TAKE_NOTE))


def _is_at_issue(turn: Turn, food: Named) -> bool:
    lines = turn.recipe.ingredients if turn.version else ()
    return food.what in rule_names().values() or any(map(Restriction(food.what).rules_out, lines))


def _other_person(turn: Turn, said: Shape) -> SpeltOut | None:
    """ "Not me, my sister"."""
    if said.foods or not (found := said.is_just("other_person")):
        return None
    wrong = _owner_named(turn, found["wrong"] or found["wrong2"])
    right = _owner_named(turn, found["right"] or found["right2"])
    if not (wrong and right):
        return None
    earlier = _just_told(turn)
    if any(each.restriction.person != wrong.person for each in earlier):
        return None
    moved = (Told(replace(each.restriction, person=right.person), right.lasting) for each in earlier)
    return SpeltOut("", (*(replace(each, withdrawn=True) for each in earlier), *moved), (TAKE_NOTE,))


def _owner_named(turn: Turn, who: str) -> Owner | None:
    """The reader gives an allergy of nobody's to the speaker, whom "not really" does not name."""
    owner = owner_of(next(iter(restrictions_told(f"{who} is allergic to eggs", turn.last_told)), None))
    return owner if owner and owner.person and (owner.person != YOU or who in ("me", "myself")) else None


def _with_amount(last: Shape, new: str) -> str:
    """The last wish with another number, unit or both in place of its only amount."""
    amounts = list(WORDS["{amount}"].finditer(last.blank))
    if len(amounts) != 1 or not last.foods:
        return ""
    old = amounts[0]
    unit = re.search(rf"(?<![a-z])(?:{UNIT})$", old[0], re.I)
    if WORDS["{unit}"].fullmatch(new):
        new = f"{old[0][: unit.start()].strip()} {new}" if unit else ""
    elif unit and re.fullmatch(r"\S+", new) and not re.search(r"\d[a-z]", new):
        new = f"{new} {unit[0]}"
    return new and f"{last.text[: old.start()]}{new}{last.text[old.end() :]}"


def _other_amount(last: Shape, said: Shape) -> str:
    found = said.is_just("other_amount")
    return _with_amount(last, next(filter(None, found.groupdict().values()))) if found else ""


def _once_more(last: Shape, said: Shape) -> str:
    """ "Another 10", after "cut the butter by 20 g"."""
    found = said.is_just("once_more")
    return _with_amount(last, found["amount"]) if found and WORDS["{shifts}"].search(last.blank) else ""


def _other_factor(turn: Turn, last: Shape, said: Shape) -> str:
    """After "no raisins", "actually double it" is still about the batch."""
    found = WORDS["{other_factor}"].fullmatch(said.blank.rstrip(".!? "))
    if not (found and (way := shared_way(last_wishes(turn)))):
        return ""
    lessens = found["verb"] in ("halve", "half")
    is_meant = {
        "times": True,
        "more": not lessens,
        "less": lessens,
        "without": lessens and WORDS["just|only|them|those|instead"].search(said.text),
    }
    return f"{found['verb']} the {last.names()}" if is_meant[way.kind] and last.foods else ""


def _other_food(last: Shape, said: Shape) -> str:
    meant, denied = _meant_and_denied(said)
    wrong = [each for each in last.foods if each.what in {food.what for food in denied}]
    if not denied and len(last.foods) == 1 and WORDS["{misspoke}"].search(said.text):
        wrong = last.foods
    if not meant or len(wrong) != 1:
        return ""
    return f"{last.text[: wrong[0].start]}{said.names(meant)}{last.text[wrong[0].end :]}"
