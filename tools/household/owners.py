"""Whose restriction a claim is, and whether it lasts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tools.household.claims import REACH, Claim, lead_in
from tools.household.marking import Marked
from tools.household.wording import PEOPLE, WORDS, is_all, next_is

YOU = "you"


class Owner(NamedTuple):
    person: str
    lasting: bool


_DISH = Owner("", False)
_SPEAKER = Owner(YOU, True)
_GUEST = Owner("guest", False)


def _for_now(owners: list[Owner]) -> list[Owner]:
    return [owner._replace(lasting=False) for owner in owners]


@dataclass(frozen=True)
class Owners:
    message: Marked
    claims: Sequence[Claim]
    earlier: Owner | None
    to_remember: bool

    @property
    def _text(self) -> str:
        return self.message.text

    @cached_property
    def _has_company(self) -> bool:
        return bool(WORDS.find("passing", self._text))

    def of(self, claim: Claim) -> list[Owner]:
        if claim.follows and not claim.who:
            return self.of(claim.follows) if claim.follows in self.claims else [self.earlier or _DISH]
        lead = lead_in(self._text, claim.start)
        if claim.of == "dish" or WORDS.find("unreal", lead):
            return [_DISH]
        owners = self._resolved(self._said_of(claim), claim.start)
        if claim.stance == "withdrawn":
            return owners or self._of_a_withdrawal(claim, lead)
        if not owners:
            is_personal = claim.of == "person" or (
                claim.reason == "allergy" and not WORDS.find("about_the_dish", lead)
            )
            owners = self._of_a_need(claim, lead) if is_personal else self._of_a_wish(claim, lead)
        return _for_now(owners) if self._is_for_now(claim, lead) else owners

    def of_a_guess(self, claim: Claim) -> list[Owner]:
        """With no phrase to go by, whoever is named nearest to the food; "me" only where nobody else is."""
        for pattern in ("{person}|she|her|he|him|his", "{somebody}"):
            if named := list(WORDS[pattern].finditer(self._text)):
                nearest = min(named, key=lambda found: abs(found.start() - claim.start))
                return self._resolved(nearest[0], nearest.start())
        return [_GUEST if self._has_company and not WORDS.find("speaker", self._text) else _SPEAKER]

    def _is_a_noun(self, claim: Claim) -> bool:
        """As "nut allergy" and "vegan" are, which may stand with no subject."""
        return self._text.startswith(("_", "allergy", "allergies"), claim.start)

    def _said_of(self, claim: Claim) -> str:
        """The words for whoever the sentence says it of outright."""
        if claim.who or claim.of == "wish":
            return claim.who
        is_label = claim.of == "subject" and claim.stance == "stated" and self._is_a_noun(claim)
        if self._is_a_noun(claim) and (described := next_is("described", self._text, claim.end)):
            return described["who"]
        lead = self._lead_without_claims(claim)
        is_of_the_home = next_is("of_the_home", self._text, claim.end)
        is_the_noun = is_label and not next_is("asked_for", self._text, claim.end)
        if WORDS.find("as_one", lead):
            return "i"
        if is_the_noun and (one := WORDS.find("one_such", lead)) and not is_of_the_home:
            return "somebody" if one["any"] else "another"
        if is_label and claim.reason != "allergy" and WORDS.find("has_a_thing", lead):
            return "we" if is_of_the_home else ""
        direct = WORDS.find("direct", lead)
        if not direct or (is_label and next_is("asked_for", self._text, claim.end)):
            return ""
        # "Make me vegan pancakes" and "my vegan chili" lack a verb; "wife vegan" is a note.
        is_a_note = self.to_remember and direct["who"].startswith("_p")
        has_verb = direct["link"].strip(" ,") and direct["who"] not in ("me", "us")
        return direct["who"] if has_verb or is_a_note or not is_label else ""

    def _lead_without_claims(self, claim: Claim) -> str:
        """So that the subject reaches the second claim of "I'm vegan and allergic to soy"."""
        text, reached = self._text[: claim.start], claim.start
        for other in reversed(self.claims):
            if claim.start - REACH < other.end <= reached and other.of != "wish":
                text, reached = f"{text[: other.start]}_said{text[other.end :]}", other.start
        return lead_in(text, len(text))

    def _said_for(self, claim: Claim) -> str:
        found = next_is("owner_after", self._text, claim.end)
        return found["who"] if found else ""

    def _of_a_withdrawal(self, claim: Claim, lead: str) -> list[Owner]:
        clause = re.split("[,:]", lead)[-1] + self._text[claim.start : claim.end]
        if not WORDS.find("order_to_forget", clause):
            return self._nearest(claim, lead) if lead.endswith(" and ") and claim.of == "person" else []
        possessor = WORDS.find("possessor", clause)
        owners = self._resolved(possessor[0] if possessor else self._said_for(claim), claim.start)
        return owners or ([_SPEAKER] if claim.of == "person" or self.to_remember else [])

    def _of_a_need(self, claim: Claim, lead: str) -> list[Owner]:
        """A bare "nut allergy" is the speaker's, unless there is company."""
        said_for = self._said_for(claim) if self._is_a_noun(claim) else ""
        if owners := self._resolved(said_for, claim.start) or self._nearest(claim, lead):
            return owners
        if WORDS["{question}|{any_such}"].search(lead):
            return [_DISH]
        if self.to_remember:
            return [_SPEAKER]
        if self._is_a_noun(claim) and self._has_company:
            return [_GUEST]
        is_wanted = claim.of == "subject" and next_is("asked_for", self._text, claim.end)
        return [_DISH] if is_wanted or WORDS.find("meant_for", lead) else [_SPEAKER]

    def _of_a_wish(self, claim: Claim, lead: str) -> list[Owner]:
        """ "No pork" and "vegan" are about the dish, unless the message says for whom or for how long."""
        # "She's coeliac, so no bread" says nothing new.
        is_a_result = claim.of == "wish" and lead.endswith("so ") and claim is not self.claims[0]
        if is_a_result or WORDS.find("question", lead):
            return []
        sentence = lead + re.split("[.;!?]", self._text[claim.start :])[0]
        is_a_fact = self.to_remember and not WORDS.find("about_the_dish", lead)
        said_for = self._said_for(claim)
        if is_a_fact or WORDS.find("always", sentence):
            return self._resolved(said_for, claim.start) or self._nearest(claim, lead) or [_SPEAKER]
        if said_for and not is_all("speaker", said_for):
            return _for_now(self._resolved(said_for, claim.start))
        return [] if claim.of == "wish" else [_DISH]

    def _nearest(self, claim: Claim, lead: str) -> list[Owner]:
        """The last subject that the verb agrees with, or else the one person named after."""
        is_third = self._is_a_noun(claim) or WORDS.find("third_person_verb", lead)
        subjects = [
            found
            for found in WORDS["{subject}"].finditer(self._text, 0, claim.start)
            if not (is_all("not_a_subject", found[0]) or (is_third and is_all("speaker", found[0])))
        ]
        if subjects:
            return self._resolved(subjects[-1][0], subjects[-1].start())
        following = WORDS["{person}"].search(self._text, claim.start)
        is_last = all(other.start < claim.end for other in self.claims)
        if following and is_last and (self._is_a_noun(claim) or following.start() < claim.end):
            return [self._person(following[0])]
        return []

    def _is_for_now(self, claim: Claim, lead: str) -> bool:
        if WORDS.find("supposing", lead):
            return True
        if claim.reason == "allergy" and not WORDS.find("cannot", self._text[claim.start : claim.end]):
            return False
        return bool(next_is("for_now_after", self._text, claim.end) or WORDS.find("for_now_before", lead))

    def _resolved(self, who: str, position: int) -> list[Owner]:
        words = re.findall(r"_p\d+|\b(?:i|me|we)\b", who) or filter(None, [who])
        return [self._one(word, position) for word in words]

    def _one(self, word: str, position: int) -> Owner:
        if word.startswith("_p"):
            return self._person(word)
        if word in PEOPLE["pronouns"]:
            return self._meant_by(word, position)
        if is_all("speaker", word) or (word.endswith("of us") and not self._has_company):
            return _SPEAKER
        return _DISH if is_all("anybody", word) and not self._has_company else _GUEST

    def _meant_by(self, pronoun: str, position: int) -> Owner:
        ruled_out = PEOPLE.get(PEOPLE["pronouns"][pronoun], ())
        for mark in reversed(re.findall(r"_p\d+", self._text[:position])):
            if self.message.person(mark).name not in ruled_out:
                return self._person(mark)
        return self.earlier if self.earlier and self.earlier.person not in ("", YOU, *ruled_out) else _GUEST

    def _person(self, mark: str) -> Owner:
        person = self.message.person(mark)
        if not person.name:
            return _DISH
        if person.lives_here or WORDS.find("lives_here", self._text):
            return Owner(person.name, True)
        is_to_be_kept = bool(WORDS.find("lasting", self._text))
        if self.earlier and self.earlier.person == person.name:
            return Owner(person.name, self.earlier.lasting or is_to_be_kept)
        is_to_be_kept = is_to_be_kept or person.lives_here is None
        return Owner(person.name, is_to_be_kept and not self._has_company)
