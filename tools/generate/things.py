"""The foods, diets, courses and methods that a search names, and which of them it denies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tools.base.data import load_toml
from tools.cookbook.search import ANIMALS
from tools.cookbook.traits import COURSES, CUISINES, METHODS, is_dish
from tools.household.wording import meant_by
from tools.recipe.foods import food_named
from tools.recipe.restrictions import Restriction, avoidables_in, rule_names
from tools.recipe.words import any_form_of, singular, stems

_DATA = load_toml(__file__, "query.toml")
PATTERNS: dict[str, str] = _DATA["patterns"]
_BETWEEN, _STOPS = (frozenset(PATTERNS[name].split()) for name in ("between", "stops"))
CHATTER = frozenset(f"{_DATA['chatter']} {load_toml(__file__, 'asking.toml')['chatter']}".split()) | _BETWEEN

Sort = Literal["food", "diet", "kind", "method", "word", "allowed"]
_NAMES: dict[str, tuple[Sort, str]] = {
    **{name: ("kind", course) for course, rule in COURSES.items() for name in rule["names"]},
    **{name: ("kind", name) for name in CUISINES},
    **{name: ("method", method) for method, rule in METHODS.items() for name in rule["names"]},
}
_NAME = re.compile(rf"\b{any_form_of(_NAMES)}\b")
_MEANING = {" ".join(stems(name)): meaning for name, meaning in _NAMES.items()}
_JOINER = re.compile(r"-?(,)? ?(?:(and|or|nor|&|/) ?)?(?:(?:an?|any|the) )?")
_CLAUSE = re.compile(r"(?:(?! - | (?:but|because|since|so) )[^,.;:?!])+")
_ENDS_AN_ITEM = re.compile(r" ?(?:$|[,.;!?/&)]|(?:and|or|nor|please|pls|either|in|for|but|that|at all)\b)")


@dataclass(frozen=True)
class Thing:
    sort: Sort
    """A `word` is something denied that Sous does not know, and `allowed` a food that "is fine"."""
    what: str
    start: int
    end: int
    denied: bool = False
    said_from: int | None = None
    """Where a word that describes it starts."""
    is_guess: bool = False
    """It is denied only as a remark on it shows no liking."""

    @property
    def is_class(self) -> bool:
        return self.what in rule_names().values()

    @property
    def is_dish(self) -> bool:
        food = food_named(self.what)
        return bool(food and (is_dish(food) or food.group == "pasta"))


def things_in(text: str) -> list[Thing]:
    """In order."""
    things = {each.start: each for each in _named(text)}
    for cue in re.finditer(PATTERNS["denies"], text):
        if first := _denied_at(text, cue.end(), things):
            things |= {each.start: replace(each, denied=True) for each in _list_from(text, first, things)}
    ordered = sorted(things.values(), key=lambda each: each.start)
    for place, thing in enumerate(ordered):
        if thing.sort == "food" and _follows("is_allowed", text, thing) and not thing.denied:
            things[thing.start] = replace(thing, sort="allowed")
        elif thing.sort != "diet" and _is_denied_after(text, thing):
            things |= {
                each.start: replace(each, denied=True) for each in _list_to(text, ordered[: place + 1])
            }
    for word in re.finditer(r"([a-z]+) free\b(?! range| from| of)", text):
        if word[1] not in CHATTER and not any(
            each.start <= word.start() < each.end for each in things.values()
        ):
            things[word.start()] = replace(_unknown(word[1], *word.span(1)), denied=True)
    things |= {each.start: replace(each, denied=True, is_guess=True) for each in _remarked(text, things)}
    return [
        each
        for _, each in sorted(things.items())
        if each.denied
        or each.sort != "food"
        or food_named(text[each.start : each.end])
        or food_named(each.what)
    ]


def remarks_in(text: str) -> list[tuple[int, int]]:
    """The clauses that tell rather than ask, beside one that asks: "tacos, cilantro tastes of soap"."""
    clauses = [each for each in _CLAUSE.finditer(text) if each[0].strip()]
    remarks = [each.span() for each in clauses if re.search(PATTERNS["remark"], each[0])]
    return remarks if clauses[1:] else []


def loose_denials(text: str, things: Sequence[Thing]) -> list[str]:
    """The clauses that deny something, but nothing that Sous knows."""
    known = [each.start for each in things if each.denied and each.sort != "word"]
    return [
        clause[0].strip()
        for clause in _CLAUSE.finditer(text)
        if re.search(PATTERNS["denies"], clause[0])
        and not any(clause.start() <= start < clause.end() for start in known)
    ]


def _remarked(text: str, things: dict[int, Thing]) -> Iterator[Thing]:
    """There is no end to the ways of turning a food down, so those of asking for one are listed instead."""
    foods = [each for each in things.values() if each.sort == "food" and not each.denied]
    for start, end in remarks_in(text):
        own = [each for _, each in sorted(things.items()) if start <= each.start < end]
        cue = re.compile(PATTERNS["denies"]).search(text, start, own[-1].start) if own else None
        is_refused = cue and _STOPS.isdisjoint(text[cue.end() : end].split())
        is_welcome = re.search(PATTERNS["welcome"], text[start:end]) and not is_refused
        if not (is_welcome or any(each.denied and each.sort != "word" for each in own)):
            elsewhere = {each.what for each in foods if each not in own}
            yield from (each for each in own if each in foods and each.what not in elsewhere)


def _follows(pattern: str, text: str, thing: Thing) -> bool:
    return bool(re.compile(PATTERNS[pattern]).match(text, thing.end))


def _is_denied_after(text: str, thing: Thing) -> bool:
    """ "Nut free", "the oven is broken", "eggs make me ill". A wrong guess leaves recipes out, and is said back."""
    is_asked_for = re.search(PATTERNS["wants"], text[: thing.start])
    is_suspect = _follows("troubles", text, thing) or re.fullmatch(
        PATTERNS["never_wanted"], text[thing.start : thing.end]
    )
    return _follows("denied", text, thing) or bool(
        thing.sort == "food" and is_suspect and not (is_asked_for or thing.is_dish)
    )


def _named(text: str) -> list[Thing]:
    """The longer name wins: "baking soda" and "soy sauce" are foods. A label is no part of a food's name here."""
    apart = re.sub(r"\b(free|vegan|vegetarian|veggie|based|kosher(?! salt)|halal|keto|non|no) ", r"\1,", text)
    apart = re.sub(r" (?=free\b)", ",", apart)
    things = [Thing(*_MEANING[" ".join(stems(name[0]))], *name.span()) for name in _NAME.finditer(text)]
    for what, start, end in avoidables_in(apart):
        food = food_named(what)
        if text[start:end] not in CHATTER and not (food and food.group == "other"):
            things.append(Thing("diet" if Restriction(what).is_diet else "food", what, start, end))
    kept: list[Thing] = []
    for thing in sorted(things, key=lambda each: each.start - each.end):
        if all(thing.end <= other.start or other.end <= thing.start for other in kept):
            kept.append(thing)
    # In "with bread" and "no bread" it is a food.
    return [
        replace(each, sort="food")
        if each.what == "bread" and re.search(r"\b(?:no|with\w*|have|got|and)\W+$|, $", text[: each.start])
        else each
        for each in kept
    ]


def _unknown(word: str, start: int, end: int) -> Thing:
    """A slip is put right only towards leaving more out, and the search says what it took it for."""
    meant = meant_by(word, is_sure=False)
    return Thing("food" if meant else "word", meant or singular(word), start, end)


def _denied_at(text: str, position: int, things: dict[int, Thing]) -> Thing | None:
    """The thing that a denial which ends here is about."""
    is_close = True
    while word := re.compile(r":? ([a-z]+)").match(text, position):
        if thing := things.get(word.start(1)):
            # "No cooking" is about heat, and "I don't want to cook fish" about fish.
            return (
                things.get(thing.end + 1, thing)
                if thing.what == "heat" and text.endswith(" to", 0, position)
                else thing
            )
        if word[1] in _STOPS or re.fullmatch(PATTERNS["denies"], word[1]):
            return None
        if word[1] not in CHATTER:
            following, unknown = things.get(word.end() + 1), _unknown(word[1], *word.span(1))
            if following and following.sort == "food" and not following.is_dish and unknown.sort == "word":
                return replace(following, said_from=word.start(1))  # "No raw onion".
            return unknown if is_close or unknown.sort == "food" else None
        position, is_close = word.end(), is_close and word[1] in _BETWEEN
    return None


def _list_from(text: str, first: Thing, things: dict[int, Thing]) -> list[Thing]:
    """ "No nuts, eggs or dairy" denies all three, and "no cream, pasta" only one."""
    items: list[Thing] = [first]
    sure = 1
    while (joiner := _JOINER.match(text, items[-1].end + text.startswith(" ", items[-1].end))) and any(
        joiner.groups()
    ):
        word = re.compile("[a-z]+").match(text, joiner.end())
        thing = things.get(joiner.end())
        if not thing and word and word[0] not in CHATTER and not re.fullmatch(PATTERNS["denies"], word[0]):
            thing = things.get(word.end() + 1) if joiner[2] else None
            thing = thing or _unknown(word[0], *word.span())
        is_either = joiner[2] in ("or", "nor", "/")
        if not thing or thing.sort == "diet" or not (is_either or _ENDS_AN_ITEM.match(text, thing.end)):
            break
        is_alike = thing.sort == first.sort or {thing.sort, first.sort} == {"food", "word"}
        if not (is_either or is_alike):
            break
        items.append(thing)
        is_centrepiece = thing.is_dish or _is_of(thing, *ANIMALS, "grain")
        are_animals = _is_of(first, *ANIMALS) and _is_of(thing, *ANIMALS)
        is_plain = thing.sort == "food" and (thing.is_class or are_animals or not is_centrepiece)
        if is_either or (joiner[2] and thing.sort != "word") or is_plain:
            sure = len(items)
        if is_either and not re.compile(r" (?:or|nor)\b| ?/").match(text, thing.end):
            break
    return items[:sure]


def _is_of(thing: Thing, *groups: str) -> bool:
    food = food_named(thing.what)
    return bool(food and food.group in groups)


def _list_to(text: str, things: list[Thing]) -> list[Thing]:
    """ "Egg, nut and dairy free" denies all three, and "chicken, dairy free" only one."""
    items, is_list = [things[-1]], False
    for thing in reversed(things[:-1]):
        joiner = _JOINER.fullmatch(text[thing.end : items[-1].start].strip() + " ")
        is_list = is_list or bool(joiner and joiner[2])
        is_bare = thing.is_class and thing.what not in ("fish", "seafood", "shellfish", "pork", "meat")
        is_alike = thing.is_class or not things[-1].is_class
        if not (
            joiner and any(joiner.groups()) and thing.sort == "food" and ((is_list and is_alike) or is_bare)
        ):
            break
        items.append(thing)
    return items
