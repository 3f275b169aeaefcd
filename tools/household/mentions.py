"""Each food that a message names, with the words round it, for a classifier to judge what the patterns cannot."""

import re
from dataclasses import dataclass

from tools.household.claims import Claim, claims_in, is_a_major_allergen
from tools.household.marking import marked
from tools.household.owners import Owners
from tools.household.statements import Told, owner_of
from tools.household.wording import WORDS
from tools.recipe.restrictions import Restriction

_WORDS_EACH_SIDE = 20
_KINDS = {"f": "FOOD", "d": "DIET", "p": "PERSON"}


@dataclass(frozen=True)
class Mention:
    """A food, or a list of them."""

    before: tuple[str, ...]
    """Its other foods, diets and people are FOOD, DIET and PERSON."""
    after: tuple[str, ...]
    as_allergy: tuple[Told, ...]
    """What the message tells, if this food harms someone."""
    is_major: bool
    is_read: bool
    """The patterns have settled what is said of it."""

    @property
    def is_open(self) -> bool:
        """Neither read by the patterns nor said to be fine."""
        return not (
            self.is_read or WORDS["{cleared}"].search(f"{' '.join(self.before)} IT {' '.join(self.after)}")
        )

    @property
    def is_liked(self) -> bool:
        return bool(WORDS["{liked}(?: the)? $"].search(" ".join((*self.before, ""))))

    @property
    def speaks_of_harm(self) -> bool:
        return self._has("{vital}")

    @property
    def concerns_someone(self) -> bool:
        """Whether the message has any sign of a person, a body or harm."""
        return self.hints_at_harm or self._has("PERSON|{one_subject}|him")

    @property
    def hints_at_harm(self) -> bool:
        return self._has("{body}|{care}|{alarm}|{wariness}")

    def _has(self, pattern: str) -> bool:
        return bool(WORDS[pattern].search(" ".join((*self.before, *self.after))))


def food_mentions(message: str, earlier: Told | None = None) -> list[Mention]:
    text = marked(message)
    claims = claims_in(text, to_remember=False)
    read = {mark for claim in claims if claim.of != "wish" for mark in claim.marks}
    mentions = []
    for match in WORDS["{things}"].finditer(text.text):
        marks = re.findall(r"_f\d+", match[0])
        claim = Claim(tuple(marks), "allergy", text.text.index(marks[0], match.start()), match.end())
        owners = Owners(text, [claim], owner_of(earlier), False).of_a_guess(claim)
        things = [what for mark in marks if (what := text.thing(mark).what)]
        mentions.append(
            Mention(
                _words(text.text[: claim.start])[-_WORDS_EACH_SIDE:],
                _words(text.text[claim.end :])[:_WORDS_EACH_SIDE],
                tuple(
                    Told(Restriction(what, "allergy", owner.person), owner.lasting)
                    for owner in owners
                    for what in things
                ),
                any(map(is_a_major_allergen, things)),
                bool(read.intersection(marks)),
            )
        )
    return mentions


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.sub(r"\b_([fdp])\d+", lambda mark: _KINDS[mark[1]], text).split())
