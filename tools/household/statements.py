"""Reading what a message says about who cannot eat what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tools.household.claims import Claim, claims_in, lead_in
from tools.household.defaults import (
    asks_to_forget_all,
    asks_to_see,
    forgotten_defaults,
    servings_told,
    units_told,
)
from tools.household.marking import Thing, marked
from tools.household.owners import YOU, Owner, Owners
from tools.household.profile import WEIGHT
from tools.household.wording import NOT_EATEN, WORDS, plain, spoken
from tools.recipe.restrictions import Restriction, avoidables_in
from tools.recipe.words import blanked

__all__ = [
    "YOU",
    "Told",
    "asks_to_forget_all",
    "asks_to_see",
    "forgotten_defaults",
    "leaves_allergy_open",
    "plain",
    "restrictions_told",
    "says",
    "servings_told",
    "units_told",
]

_ADDING = frozenset(("and", "also", "plus", "too"))


@dataclass(frozen=True)
class Told:
    restriction: Restriction
    """Its person is empty where the message is about the dish: "make it vegan"."""
    lasting: bool
    """False for a guest's, which binds one conversation."""
    withdrawn: bool = False


def owner_of(told: Told | None) -> Owner | None:
    return Owner(told.restriction.person, told.lasting) if told else None


def says(what: str, text: str) -> bool:
    """Whether a pattern of phrases.toml, such as `lasting` or `passing`, is in the text."""
    return bool(WORDS.find(what, spoken(text)))


def restrictions_told(
    message: str, earlier: Told | None = None, *, to_remember: bool = False, just_told: bool = False
) -> list[Told]:
    """`earlier` is who "she" is. `to_remember` says that the message is known to be about the household.

    `just_told` says that `earlier` came in the message before, so that "and sesame" goes on from it.
    """
    text, before = marked(message), None
    if earlier and earlier.restriction.person and not earlier.withdrawn and (just_told or to_remember):
        before = Claim((text.mark_for(Thing(earlier.restriction.what)),), earlier.restriction.reason, 0, 0)
    claims = claims_in(text, to_remember=to_remember, before=before)
    owners = Owners(text, claims, owner_of(earlier), to_remember)
    told = _settled(
        [
            Told(Restriction(what, claim.reason, owner.person), owner.lasting, claim.stance == "withdrawn")
            for claim in claims
            if claim.stance != "void"
            for owner in owners.of(claim)
            for mark in claim.marks
            if (what := text.thing(mark).what) and (owner.person or claim.stance == "stated")
        ]
    )
    return [*told, *_afterthoughts(message, told)]


def _afterthoughts(message: str, told: Sequence[Told]) -> Iterator[Told]:
    """In "sesame allergy here, and soy", a clause of nothing but foods adds to the allergy before it."""
    allergy = next((each for each in reversed(told) if each.restriction.reason == "allergy"), None)
    if not allergy or allergy.withdrawn:
        return
    known = {each.restriction.what for each in told}
    for clause in re.split(r"[,.;!]", plain(message))[1:]:
        named = avoidables_in(clause)
        rest = set(blanked(clause, ((each.start, each.end) for each in named)).replace("_", " ").split())
        if rest & _ADDING and rest <= _ADDING | {"oh", "as", "well"}:
            new = (
                each.what for each in named if each.what not in known and not Restriction(each.what).is_diet
            )
            yield from (replace(allergy, restriction=replace(allergy.restriction, what=what)) for what in new)


def leaves_allergy_open(message: str, told: Sequence[Told]) -> bool:
    """The message speaks of someone's allergy, and `told` names none, so the chat should ask to what."""
    if any(each.restriction.reason == "allergy" or each.withdrawn for each in told):
        return False
    text = marked(message).text
    return any(
        not WORDS["{denial}|{not_asserted}|{question}"].search(lead_in(text, found.start()))
        for found in WORDS["{allergy_word}"].finditer(text)
    ) and not (asks_to_see(message) or NOT_EATEN.intersection(spoken(message).split()))


def _settled(told: list[Told]) -> list[Told]:
    """One for each thing and person. Stating beats withdrawing, and an allergy beats a dislike."""
    kept: dict[tuple[str, str], Told] = {}
    for each in told:
        key = each.restriction.what, each.restriction.person
        kept[key] = max(kept.get(key, each), each, key=_strength)
    stated = [key for key, each in kept.items() if not each.withdrawn]
    owned = {what for what, person in stated if person}
    return [
        each
        for (what, person), each in kept.items()
        if not (each.withdrawn and (what, "") in stated) and (person or what not in owned)
    ]


def _strength(told: Told) -> tuple[bool, int, bool]:
    return not told.withdrawn, WEIGHT[told.restriction.reason], told.lasting
