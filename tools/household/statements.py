"""Reading what a message says about who cannot eat what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from tools.base.data import load_toml
from tools.base.text import folded
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.restrictions import Named, Reason, Restriction, avoidables_in
from tools.recipe.words import any_form_of, any_of, singular

_PHRASES = load_toml(__file__, "phrases.toml")
_PEOPLE: dict[str, list[str]] = _PHRASES["people"]


def _compiled(table: str, template: str = "{}") -> dict[str, re.Pattern[str]]:
    return {
        name: re.compile(template.format(text.replace("\n", ""))) for name, text in _PHRASES[table].items()
    }


_BEFORE, _AFTER, _SAYS = _compiled("before", r"\b(?:{})(?!\w)"), _compiled("after"), _compiled("patterns")
_RELATIVE = any_form_of((*_PEOPLE["household"], *_PEOPLE["guests"]))
_PERSON = re.compile(
    rf"\b(?:(?P<relative>{_RELATIVE})s?|(?P<pronoun>{any_of((*_PEOPLE['self'], *_PEOPLE['everyone'], *_PEOPLE['same']))}))\b"
)
_SERVINGS = re.compile(
    rf"\b(?:for|of|serves?|serving|feeds?|feeding|were|we are|servings(?: to| is)?|portions(?: to)?) (?!an? )({NUMBER})(?! ?(?:min|hour|year|month|week|day|g\b|%))"
    rf"|\b(?!an? )({NUMBER}) (?:of us|people|persons|adults|servings|portions)"
)
_NAME = re.compile(r"\b([A-Z][a-z]+)(?:['’]s| is| has| can| does| hates)")
YOU = "you"


@dataclass(frozen=True)
class Told:
    restriction: Restriction
    """Its person is empty where the message is about the dish: "make it vegan"."""
    lasting: bool
    """False for a guest's, which binds one conversation."""
    withdrawn: bool = False


def plain(text: str) -> str:
    return re.sub("['’]", "", folded(text))


def says(what: str, text: str) -> bool:
    return bool(_SAYS[what].search(plain(text)))


def restrictions_told(message: str, earlier: Told | None = None, *, to_remember: bool = False) -> list[Told]:
    """`earlier` is who "she" is. `to_remember` says that the message is known to be about the household."""
    text = plain(message)
    named = avoidables_in(text)
    told: dict[tuple[str, str], Told] = {}
    for thing, reason, position in sorted(_avoided(text, named, to_remember), key=lambda found: found[2]):
        clause = (
            re.split(r"[.;!?]|\bbut\b", text[: position + 1])[-1]
            + re.split(r"[.;!?,]|\bbut\b", text[position + 1 :])[0]
        )
        withdrawn = says("forget", clause) and not says("keep", clause)
        person, lasting = _who(message, text, position, earlier)
        if not person and (to_remember or (reason == "allergy" and not says("nobody", text))):
            person, lasting = (YOU, True) if to_remember or not says("passing", text) else ("guest", False)
        if person and says("lasting", text):
            lasting = True
        elif (
            says("passing", text)
            and not (person == YOU and reason == "allergy")
            and f"my {person}" not in _own_people(text)
        ):
            lasting = False
        earlier = Told(Restriction(thing, reason, person), lasting and bool(person), withdrawn)
        told.setdefault((thing, person), earlier)
    return list(told.values())


def _own_people(text: str) -> list[str]:
    """ "My son is coming home tonight" is still about the household."""
    return re.findall(rf"\bmy {any_of(_PEOPLE['household'])}\b", text)


def _avoided(text: str, named: list[Named], to_remember: bool) -> Iterator[tuple[str, Reason, int]]:
    """Each thing avoided, why, and where the message says so."""
    cues = sorted(
        (found.start(), found.end(), reason)
        for reason, cue in _BEFORE.items()
        for found in cue.finditer(text)
    )
    taken: set[Named] = set()
    for index, (start, end, reason) in enumerate(cues):
        stop = _SAYS["end"].search(text, end)
        limit = min(
            stop.start() if stop else len(text), cues[index + 1][0] if index + 1 < len(cues) else len(text)
        )
        things = [
            thing for thing in named if end <= thing.start < limit and not Restriction(thing.what).is_diet
        ]
        taken.update(things)
        yield from ((thing.what, cast(Reason, reason), start) for thing in things)
        if text[start:end].startswith("al") or "intol" in text[start:end]:
            yield from ((word, "allergy", start) for word in _unknown_items(text, end, limit, things))
    for index, thing in enumerate(named):
        # In "nut and sesame allergies" the cue follows the last of the list.
        last = index
        while last + 1 < len(named) and re.fullmatch(
            r"-?,? ?(?:and|or|&|/)? ?(?:an? )?", text[named[last].end : named[last + 1].start]
        ):
            last += 1
        reason_after = next(
            (reason for reason, cue in _AFTER.items() if cue.match(text, named[last].end)), None
        )
        if thing in taken:
            continue
        if _SAYS["conditions"].fullmatch(text, thing.start, thing.end):
            yield thing.what, "allergy" if thing.what == "gluten" else "diet", thing.start
        elif Restriction(thing.what).is_diet or reason_after:
            # "Vegan cheese" and "gluten-free flour" are things to cook with, and "veggies" are vegetables.
            following = next((other for other in named[last + 1 :]), None)
            describes = (
                following
                and re.fullmatch(r"(?:[ -]?free)? ", text[named[last].end : following.start])
                and not reason_after == "allergy"
            )
            if not (describes and not to_remember) and not text.startswith("veggies", thing.start):
                yield (
                    thing.what,
                    cast(Reason, "diet" if Restriction(thing.what).is_diet else reason_after),
                    thing.start,
                )
        elif to_remember and (
            says("forget", text) or re.search(r"\b(?:no|without)\b[\w ,]*$", text[: thing.start])
        ):
            yield thing.what, "allergy" if "allerg" in text else "diet", thing.start


def _unknown_items(text: str, start: int, end: int, known: list[Named]) -> Iterator[str]:
    """An allergy to something outside the food table is kept under its own name."""
    for item in re.finditer(r"(?:(?!\b(?:and|or)\b)[^,])+", text[start:end]):
        first, last = start + item.start(), start + item.end()
        words = re.sub(r"^(?:nd|r)\b", "", item[0]).split()
        if any(first <= thing.start < last for thing in known):
            continue
        is_first = item.start() == 0
        if (
            not 0 < len(words) <= 1 + is_first
            or _PERSON.search(item[0])
            or words[0] in _PHRASES["people"]["not_things"]
        ):
            return
        yield " ".join(words)


def _who(message: str, text: str, position: int, earlier: Told | None) -> tuple[str, bool]:
    """The nearest person before a position or else after it, and whether they live here."""
    people = list(_PERSON.finditer(text))
    before = [found for found in people if found.start() <= position][::-1]
    after = [
        found
        for found in people
        if found.start() > position and (found["relative"] or found[0] in ("me", "us"))
    ]
    names = [
        name for name in _NAME.findall(message) if not _PERSON.match(plain(name)) and not avoidables_in(name)
    ]
    names = [name for name in names if name.lower() not in _PEOPLE["not_things"]]
    for found in (*before, *after):
        between = text[found.end() : position]
        if relative := found["relative"]:
            return relative, singular(relative) in _PEOPLE["household"] or relative in _PEOPLE["household"]
        if found[0] in _PEOPLE["same"]:
            if earlier and earlier.restriction.person and not any(other["relative"] for other in before):
                return earlier.restriction.person, earlier.lasting
        elif names and plain(names[0]) in between:
            break
        # "I want it vegan" and "can we make it dairy free" are about the dish.
        elif (
            not re.search(
                r"\b(?:want|need|like|make|get|try|do|cook|fancy|love|wonder\w*)\b(?! to avoid)",
                re.sub(r"(?:nt|not) \w+", "", between),
            )
            and found[0] not in ("me", "us")
            or found in after
        ):
            return YOU, True
    if names:
        return names[0], True
    return ("guest", False) if any(found[0] in _PEOPLE["same"] for found in before) else ("", False)


def servings_told(message: str) -> int | None:
    if re.search(r"\b(?:just|only) (?:me|myself)\b|\blive alone\b|\bfor myself\b", text := plain(message)):
        return 1
    found = _SERVINGS.search(text)
    count = parse_number(found[1] or found[2]) if found else None
    return int(count) if count and count.denominator == 1 else None


def units_told(message: str) -> str | None:
    """ "Grams, not cups" and "I hate cups" both mean metric."""
    text = plain(message)
    for system, other in (("metric", "us"), ("us", "metric")):
        if found := _SAYS[system].search(text):
            refused = re.search(
                r"\b(?:not|no|never|hate|dont|cant|instead of|than|over|stop)\b[\w ]{0,16}$",
                text[: found.start()],
            )
            return other if refused else system
    return None
