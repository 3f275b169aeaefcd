"""Reading the wishes out of a request."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from tools.base.data import load_toml
from tools.customize.things import AMOUNT, FIRST_DIET, FIRST_LISTED, FIRST_UNLISTED, MOST_THINGS, marked
from tools.customize.wishes import Thing, Wish
from tools.recipe.foods import food_named
from tools.recipe.recipe import Recipe
from tools.recipe.roles import dish_roles, is_among
from tools.recipe.words import any_of, singular, stems

_REQUESTS = load_toml(__file__, "requests.toml")
GOALS: dict[str, dict[str, Any]] = load_toml(__file__, "goals.toml")
_LISTED, _UNLISTED, _DIET = (
    f"[{chr(first)}-{chr(first + MOST_THINGS - 1)}]" for first in (FIRST_LISTED, FIRST_UNLISTED, FIRST_DIET)
)
_FOOD = _LISTED[:-1] + _UNLISTED[1:]
# In "add some juicy prawns" the adjective asks for nothing.
_EPITHET = re.compile(rf"\b(add|use|with|in|no) (?!only|then|need)[a-z]{{3,}}(?:y|ed|en) (?={_FOOD})")
_FLAVOR = re.compile(
    rf"(?:^|(?<=[,.;] )|(?<=it )|(?<=them )|(?<=an )|(?<=a ))({_FOOD})[- ]flavou?r(?:ed|ing)?"
    r"(?=$|[,.;!?]| please| version| would| in\b)"
)
_FILLER = re.compile(
    rf"(?<![\w-]){any_of(_REQUESTS['fillers'])}(?: |(?=[,.;!?]|$))(?!(?:cup|tsp|tbsp|table|tea|pinch))"
)
_PRONOUN = re.compile(
    r"\b(add|include|swap|switch|replace|sub|substitute|remove|omit|skip|ditch|drop|lose|rid of"
    r"|scrap|bin|nix|axe|delete|(?<!dont )(?<!never )use(?= \w+(?:(?: up| instead)?(?:$|[,.;!?])| for the| instead of))"
    r"|(?:leave|take)(?= \w+ out))"
    r" (?:it|them|those|em)\b"
)
_CLAUSE_END = r"[,.;:!?|]|\bbut\b|\bso (?:i|we|can|could|make)\b"
_LESS = re.compile(
    r"\b(?:less|fewer|low(?:er)?|reduc\w+|cut\w*|too|overly|down|back|drop|watch\w*|count\w*|ease|easy|half"
    r"|halve|lose|shave|trim|slash|remove|without|no|non|zero|limit\w*|decrease)\b"
)
_NOT = re.compile(
    r"\b(?:not|isnt|wasnt|arent|werent|dont|doesnt|cant|wont|never|hates?|nothing|nowhere|hardly|barely)\b"
)
_WANTS = re.compile(
    r"\b(?:make|wants?|like|love|needs?|prefer|could|should|more|extra|add|give|be|get|high(?:er)?|up|boost"
    r"|increase|with(?= *$)|lacks?|lacking|missing|bump|crank|bring|enough)\b"
)
_COMPLAINS = re.compile(
    r"\b(?:is|was|its|are|were|theyre|isnt|wasnt|came out|turned out|tastes?|tasted"
    r"|bit|so|way|rather|quite|very|pretty|found)\b"
)
_ASKS = re.compile(r"\b(?:make|wants?|needs?)\b")
_STRONGLY = re.compile(
    r"\b(?:much|way|far|lot|lots|loads|properly|super|very|seriously|extremely|really|insanely|serious|proper"
    r"|levels?|tons)\b"
)
_WITHOUT_A_WAY = ("likewise", "mention", "nothing", "keep")
_SLIGHTLY = re.compile(r"\b(?:slightly|bit|touch|tad|little)\b")


@cache
def _patterns() -> list[tuple[dict[str, Any], re.Pattern[str]]]:
    # In "no onion, garlic is fine" the list ends at the comma.
    joiner = rf"(?:,? (?:and|or|nor) |, | ?/ ?| (?={_FOOD}(?:,| and| or)? {_FOOD}))"
    several = rf"{_FOOD}(?:{joiner}{_FOOD}(?! (?:is|are|ok|okay|will|instead|would|for {_LISTED})(?![a-z])))*"
    slots = {
        "old": _FOOD,
        "new": _FOOD,
        "old_listed": _LISTED,
        "new_unlisted": _UNLISTED,
        "words": "(?:[a-z]+[,.:?]? ){0,6}?",
        "olds": several,
        "news": several,
        "diet": _DIET,
        "label": f"{_DIET}|{_FOOD}-free|(?:without|with no) {_FOOD}",
        "amount": AMOUNT,
        "adjective": _REQUESTS["adjectives"],
    }

    def compiled(pattern: str) -> re.Pattern[str]:
        count = iter(range(100))
        text = re.sub(
            r"\{([a-z_]+)\}",
            lambda slot: f"(?P<{slot[1].removesuffix('s')}_{next(count)}>{slots[slot[1]]})",
            pattern,
        )
        return re.compile(rf"(?<![a-z])(?:{text})")

    return [(rule, compiled(pattern)) for rule in _REQUESTS["patterns"] for pattern in rule["match"]]


@cache
def _goal_patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    forms = ("lacking", "excess", "words", "opposites", "nouns")
    return [
        (name, form, re.compile(rf"\b(?:{goal[form]})\b"))
        for form in forms
        for name, goal in GOALS.items()
        if form in goal
    ]


def with_marks(text: str, recipe: Recipe) -> tuple[str, dict[str, Thing]]:
    """As `marked`, except that a food's name that is used for a quality stays a word."""
    # "Low carb" asks for fewer, where keto would rule them out.
    text, things = marked(re.sub(r"\blow[- ]carb", "lower carb", text), recipe)
    for mark, thing in things.items():
        is_quality = not thing.food and any(pattern.fullmatch(thing.name) for *_, pattern in _goal_patterns())
        is_dish = singular(thing.name) in _REQUESTS["dishes"] and not re.search(
            rf"{_LISTED}(?<={mark})|\b(?:add|some|top with|serve with) {mark}", text
        )
        if is_quality or is_dish or thing.name in _REQUESTS["qualities"]:
            text = text.replace(mark, thing.name)
    return text, things


def read_wishes(text: str, recipe: Recipe) -> list[Wish]:
    """`text` is a tidied request. What no pattern knows is taken for chatter."""
    text, things = with_marks(text, recipe)
    text = _FLAVOR.sub(r"more \1", text)
    text = re.sub(rf"(?<=[,.;]|{_FOOD}) (?:just|only) (?={_FOOD})", "; use ", text)
    plain, text = text, " ".join(_FILLER.sub("", _without_pronouns(text)).split())
    text = _EPITHET.sub(r"\1 ", text)
    wishes = []
    for rule, pattern in _patterns():
        while found := pattern.search(text):
            wishes.append(_wish(rule, found, things, plain))
            text = f"{text[: found.start()]}|{_with_verb(rule['kind'], text[found.end() :])}"
    names = {ord(mark): thing.name for mark, thing in things.items() if thing.name in _REQUESTS["parts"]}
    wishes += _goals(text, plain.translate(names), recipe)
    way = shared_way(wishes)
    return [_likewise(wish, way) for wish in wishes if wish.kind != "nothing"]


def shared_way(wishes: list[Wish]) -> Wish | None:
    """What is to happen to foods, without naming any, if the wishes agree: out, less or more."""
    ways = {
        Wish(_REQUESTS["ways"].get(each.kind, ""), factor=each.factor)
        for each in wishes
        if (each.olds or each.news) and each.kind not in _WITHOUT_A_WAY
    }
    return next((way for way in ways if way.kind and len(ways) == 1), None)


def _likewise(wish: Wish, way: Wish | None) -> Wish:
    """In "skip the raisins, walnuts too" the walnuts go."""
    if wish.kind != "likewise":
        return wish
    return replace(way, olds=wish.news) if way else replace(wish, kind="want")


def _with_verb(kind: str, rest: str) -> str:
    """A wish's verb may also govern a quality that follows: "less sugar and fat", "or anything spicy"."""
    if kind in ("less", "more") and rest.startswith(" and "):
        return f" {kind}{rest}"
    return re.sub(r"^,? (?:and|or|nor) (?:anything|everything|things) (?=[a-z]+(?:$|[,.;!]))", " less ", rest)


def _without_pronouns(text: str) -> str:
    """In "cashews are dear, swap them", the pronoun is the last food named."""

    def food(found: re.Match[str]) -> str:
        named = re.findall(_FOOD, text[: found.start()])
        # In "would honey do? swap it", the honey is to go in.
        comes_in = found[1] in ("swap", "switch", "sub", "substitute") and not re.match(
            r" (?:out|for|with|to)\b", text[found.end() :]
        )
        if named and comes_in and re.match(_UNLISTED, named[-1]):
            return f"use {named[-1]}"
        return f"{found[1]} {named[-1]}" if named else found[0]

    return _PRONOUN.sub(food, text)


def _wish(rule: dict[str, Any], found: re.Match[str], things: dict[str, Thing], plain: str) -> Wish:
    groups = {name: text for name, text in found.groupdict().items() if text}

    def slot(*names: str) -> str:
        return "".join(text for name, text in groups.items() if name.partition("_")[0] in names)

    olds, news = (
        tuple(things[mark] for mark in slot(*names) if mark in things)
        for names in (("old", "diet"), ("new",))
    )
    # In "nuts and raisins in the filling", both go there.
    if news and news[-1].where in _REQUESTS["parts"]:
        news = tuple(replace(thing, where=thing.where or news[-1].where) for thing in news)
    kind, factor = rule["kind"], rule.get("factor", 1)
    if kind == "percent":
        kind, factor = (
            "times",
            1 + int(slot("percent")) / (100 if slot("way") in ("increase", "up", "raise", "more") else -100),
        )
    elif kind in ("more", "less"):
        factor = _degree(re.split(_CLAUSE_END, plain[: plain.find(slot("old")[0])])[-1], more=kind == "more")
    suits = next((things[mark].what for mark in slot("label") if mark in things), "")
    where = rule.get("where", "")
    return Wish(kind, olds, news, factor, slot("amount"), where=where, unlike=slot("unlike"), suits=suits)


def _degree(words: str, *, more: bool) -> float:
    step = 0 if _STRONGLY.search(words) else 2 if _SLIGHTLY.search(words) else 1
    return (2, 1.5, 1.25)[step] if more else (0.5, 2 / 3, 0.75)[step]


def _goals(text: str, plain: str, recipe: Recipe) -> Iterator[Wish]:
    """Each quality, turned by the words of its clause: "too sweet", "not sweet enough"."""
    hits: list[tuple[int, int, str, str]] = []
    tastes = _tastes_of_foods(text, recipe)
    for name, form, pattern in (*_goal_patterns(), *tastes):
        for found in pattern.finditer(text):
            if all(found.end() <= start or end <= found.start() for start, end, *_ in hits):
                hits.append((*found.span(), name, form))
    # In "sickly sweet" the complaint says which way.
    complaints = {name for *_, name, form in hits if form in ("lacking", "excess")}
    hits = [hit for hit in hits if hit[2] not in complaints or hit[3] in ("lacking", "excess")]
    position, carried = 0, ""
    part = re.search(rf"\b({any_of(_REQUESTS['parts'])})s?\b", plain)
    for start, end, name, form in sorted(hits):
        between = text[position:start]
        before = re.split(_CLAUSE_END, between)[-1]
        if (
            re.fullmatch(r"\W*(?:and|or|nor)\W*", between)
            and form in ("nouns", "words")
            and not text[start:end].endswith("er")
        ):
            before = carried
        before = re.sub(r"^.*\band\b(?=.*\w)", "", before) if not before.rstrip().endswith("and") else before
        after = re.split(rf"{_CLAUSE_END}|\band\b", text[end:])[0]
        position, carried = end, before
        more = _direction(
            form, text[start:end], " ".join(before.split()[-6:]), after, is_alone=len(text.split()) <= 2
        )
        if more is None:
            continue
        factor = _degree(before, more=more)
        if "sweet" in dish_roles(recipe):
            name = GOALS.get(name, {}).get("in_sweet", {}).get(text[start:end], name)
        if any(name == taste for taste, *_ in tastes) and name not in GOALS:
            where = part[1] if part and f"in the {part[1]}" in plain else ""
            thing = Thing(name, name, food_named(name), where=where)
            yield Wish("more" if more else "less", (thing,), factor=factor)
        else:
            yield Wish("goal", goal=name, factor=factor, where=part[1] if part else "")


def _tastes_of_foods(text: str, recipe: Recipe) -> list[tuple[str, str, re.Pattern[str]]]:
    """ "Gingery" and "mintier" are about a seasoning, or a food that the recipe has."""
    listed = {word for item in recipe.ingredients for word in stems(item.name)}
    return [
        (name, "words", re.compile(rf"\b{found[0]}\b"))
        for found in re.finditer(r"\b([a-z]{3,}?)-?(?:y|ier)\b", text)
        for name in (found[1], f"{found[1]}e", re.sub(r"(.)\1$", r"\1", found[1]))
        if (food := food_named(name))
        and (name in listed or is_among(food, ["spice", "herb", *_REQUESTS["flavors"]]))
    ]


def _direction(form: str, word: str, before: str, after: str, *, is_alone: bool) -> bool | None:
    """True for more of the quality, False for less, None where it is only mentioned."""
    if form in ("lacking", "excess"):
        return form == "lacking"
    is_less = bool(_LESS.search(before) or re.match(r"-free| (?:\w+ ){0,3}(?:down|lower)\b", after))
    is_negated = bool(_NOT.search(before))
    if "enough" in f"{before} {after}" or (
        form == "nouns" and re.search(r"\b(?:has|theres|got|is) no\b", before)
    ):
        return form != "opposites" if is_negated or form == "nouns" or _ASKS.search(before) else None
    if form == "nouns":
        is_wanted = (
            is_alone or _WANTS.search(before) or re.match(r" (?:up|boost|rich|packed|would|wouldnt)\b", after)
        )
        return False if is_less or is_negated else True if is_wanted else None
    if re.match(r" than (?:i|we|id|wed|she|he|they|expected|needed|necessary|it (?:should|needs))\b", after):
        return form == "opposites"
    is_comparative = word.endswith(("er", "en", " up"))
    is_complaint = _COMPLAINS.search(before) and not (
        _WANTS.search(before) or is_comparative or re.search(r"\bso its\b", before)
    )
    if is_less:
        turned = True
    elif is_negated:
        turned = bool(re.search(r"\b(?:so|as) *$", before)) or not is_complaint
    else:
        turned = bool(is_complaint)
    return turned == (form == "opposites")
