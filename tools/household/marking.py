"""A message with its people, foods and diets replaced by numbered marks, so that patterns can read it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tools.household.wording import (
    NOT_EATEN,
    NOUN_OF,
    PEOPLE,
    WORDS,
    is_all,
    is_common,
    meant_by,
    next_is,
    plain,
    spoken,
)
from tools.recipe.restrictions import Restriction, avoidables_in

_MAX_UNKNOWN_WORDS = 30
# Far enough back for the words that introduce a name.
_REACH = 60


class Person(NamedTuple):
    name: str
    """Empty for a pet, whose needs are about the dish."""
    lives_here: bool | None
    """None where only the occasion can tell: a first name, or "the kids"."""


class Thing(NamedTuple):
    what: str
    """Empty for an allergen that is not eaten, which only keeps a list together."""
    needs_no_cue: bool = False
    is_medical: bool = False


@dataclass
class Marked:
    text: str
    things: list[Thing] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)

    def thing(self, mark: str) -> Thing:
        return self.things[int(mark[2:])]

    def person(self, mark: str) -> Person:
        return self.people[int(mark[2:])]

    def mark_for(self, item: Thing | Person) -> str:
        if isinstance(item, Person):
            self.people.append(item)
            return f"_p{len(self.people) - 1}"
        self.things.append(item)
        return f"_{'d' if item.needs_no_cue else 'f'}{len(self.things) - 1}"

    def put(self, start: int, end: int, item: Thing | Person) -> None:
        self.text = self.text[:start] + self.mark_for(item) + self.text[end:]


def marked(message: str) -> Marked:
    found = Marked(spoken(message))
    _mark_names(found, message)
    _mark_things(found)
    found.text = WORDS["{relative}"].sub(lambda match: _relative(found, match, message), found.text)
    for _ in range(_MAX_UNKNOWN_WORDS):
        if not (_mark_a_word_after_a_cue(found) or _mark_a_word_before_a_cue(found)):
            break
    return found


def _mark_things(found: Marked) -> None:
    companions = {match.end() for match in WORDS["{companion}"].finditer(found.text)}
    for what, start, end in reversed(avoidables_in(found.text)):
        written = found.text[start:end]
        is_medical = is_all("medical_condition", written)
        if written == "veggies":
            found.put(start, end, Thing("vegetable"))
        elif end not in companions:
            needs_no_cue = is_medical or is_all("way_of_eating", written) or Restriction(what).is_diet
            found.put(start, end, Thing(what, needs_no_cue, is_medical))


def _mark_names(found: Marked, message: str) -> None:
    """Before the foods, as Olive and Basil may be allergic too."""
    capitals = {plain(name): name for name in re.findall(r"\b[A-ZÀ-Þ][^\W\d_A-Z]+", message)}
    for name in {plain(name) for name in re.findall(r"\b([^\W\d_]+)['’]s\b", message)}:
        if not (is_common(name) or name in NOUN_OF or avoidables_in(name) or name in PEOPLE["not_names"]):
            found.text = re.sub(rf"\b{name}s\b", f"{name} s", found.text)
    for match in reversed(list(WORDS["{named_subject}"].finditer(found.text))):
        for group in filter(match.group, ("second", "name")):
            word, (start, end) = match[group], match.span(group)
            before = found.text[max(0, start - _REACH) : start]
            if is_common(word) or WORDS["{noun}$"].search(before + word):
                continue
            if word in capitals and WORDS["{noun}(?: ,)? $"].search(before):
                # "My daughter Emma" is the daughter.
                found.text = found.text[:start] + found.text[end + 1 :]
            elif person := _named_person(word, capitals.get(word), before, is_sure=bool(match["sure"])):
                found.put(start, end, person)


def _named_person(word: str, capital: str | None, before: str, *, is_sure: bool) -> Person | None:
    """`is_sure` says that what follows the word is said only of people."""
    is_food = bool(avoidables_in(word))
    if WORDS.find("of_a_place", before):
        return None
    if WORDS["{determiner} $"].search(before):
        return Person(word, False) if is_sure and not is_food else None
    if capital:
        return Person(capital, None) if is_sure or not is_food else None
    is_a_name = is_sure and not is_food and (not before or WORDS.find("before_a_name", before))
    return Person(word.capitalize(), None) if is_a_name else None


def _relative(found: Marked, match: re.Match[str], message: str) -> str:
    written, determiner = match["child"] or match["noun"], match["determiner"] or ""
    noun, whose = NOUN_OF[written], (match["whose"] or "")[:-1]
    if noun in PEOPLE["ambiguous"] and not (determiner or whose):
        return match[0]
    is_one_of = determiner.startswith("one")
    # Without its apostrophe, "son's" looks like "sons".
    has_s = written == f"{noun}s" and bool(
        noun in PEOPLE["only_one"]
        or re.search(rf"\b{noun.split()[-1]}['’]s\b", message, re.I)
        or (next_is("said_of_one", match.string, match.end()) and not is_one_of)
    )
    name = PEOPLE["called"].get(noun) or (noun if has_s or is_one_of else written)
    if noun in PEOPLE["pets"]:
        person = Person("", False)
    elif whose:
        person = Person(f"{whose}'s {name}", whose in PEOPLE["partners"] and noun in PEOPLE["household"])
    else:
        person = Person(name, _lives_here(noun, determiner))
    diet = f" who is {match['diet']}" if match["diet"] else ""
    return f"{found.mark_for(person)}{diet}{' s' * has_s}"


def _lives_here(noun: str, determiner: str) -> bool | None:
    if noun not in (*PEOPLE["partners"], *PEOPLE["household"]):
        return False
    if WORDS.find("own", determiner):
        return True
    if determiner and not determiner.endswith("the"):
        return False
    return True if noun in (*PEOPLE["partners"], "son", "daughter") else None


def _mark_a_word_after_a_cue(found: Marked) -> bool:
    """A misspelt food is put right. An allergen that the table lacks is kept under its own name."""
    for place, is_allergen in (("{allergen_place}", True), ("{food_place}", False)):
        for match in WORDS[place].finditer(found.text):
            words = match["word"].split()
            if is_common(words[0]):
                continue
            if is_common(words[-1]) or meant_by(words[0], is_sure=is_allergen):
                words = words[:1]
            start = match.start("word")
            end = start + len(written := " ".join(words))
            if not _stands_as_an_item(found.text, match.start(), start, end):
                continue
            what = meant_by("".join(words), is_sure=is_allergen) or meant_by(words[-1], is_sure=False)
            if what or is_allergen:
                found.put(start, end, Thing("" if words[0] in NOT_EATEN else what or written))
                return True
    return False


def _stands_as_an_item(text: str, cue: int, start: int, end: int) -> bool:
    """In "allergic to eggs, thoughts?" and "allergic to eggs and cooking for six" the list has ended."""
    if "_f" not in text[cue:start]:
        return bool(meant_by(text[start:end], is_sure=False)) or not next_is("leads_to_a_food", text, end)
    is_joined = text[:start].endswith((" and ", " or ")) or next_is("more_items", text, end)
    is_closed = end == len(text) or next_is("after_an_item", text, end)
    # A longer slip speaks for itself, where "fix" could only be "fig" in a plain list.
    is_a_slip = (is_closed or end - start > 4) and meant_by(text[start:end], is_sure=True)
    return bool((is_joined and is_closed) or is_a_slip)


def _mark_a_word_before_a_cue(found: Marked) -> bool:
    for match in WORDS["{place_before_a_cue}"].finditer(found.text):
        word, is_sure = match["word"], match["cue"] != "free"
        if is_common(word) or is_all("severity", word) or is_all("degree", word):
            continue
        is_an_item = is_sure and WORDS["{severity} $"].search(found.text[: match.start()])
        what = "" if word in NOT_EATEN else meant_by(word, is_sure=is_sure) or (word if is_an_item else None)
        if what is not None:
            found.put(*match.span("word"), Thing(what))
            return True
    return False
