"""Reading a search: its dish, its conditions, and the foods at hand."""

import re
from collections.abc import Container
from dataclasses import replace
from functools import cache
from itertools import pairwise

from tools.base.data import load_toml
from tools.cookbook.conditions import Conditions, Query
from tools.cookbook.traits import COURSES
from tools.generate.things import CHATTER, PATTERNS, Thing, loose_denials, remarks_in, things_in
from tools.generate.wish import read_wish
from tools.household.statements import plain, restrictions_told
from tools.household.wording import meant_by
from tools.recipe.foods import Food, find_foods, food_named
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.restrictions import Restriction, avoidables_in
from tools.recipe.timing import durations_in
from tools.recipe.words import blanked, keys_in

_DATA = load_toml(__file__, "query.toml")
_BOUND = "(?:(?:(?P<most>{at_most})|(?P<below>{below})|(?P<above>{above})) ?(?:about |around )?)"
_TALK = frozenset(_DATA["talk"].split())
_DAY = 24 * 60
# It stands for words that have been read, so that a denial does not reach across them.
_READ = ";"


@cache
def _pattern(template: str) -> re.Pattern[str]:
    while found := re.search(r"\{([a-z_]+)\}", template):
        template = template.replace(found[0], f"(?:{PATTERNS[found[1]]})")
    return re.compile(template)


class _Words:
    """The request, less what has been read of it."""

    def __init__(self, message: str) -> None:
        text = re.sub(r"(?<=[a-z])[-‐–](?=[a-z])|(?<=\d)-(?=[a-z])", " ", plain(message))
        text = " ".join(re.sub(r"[\n·]", ", ", text).split())
        for pattern, same in _DATA["same_as"].items():
            text = re.sub(pattern, same, text)
        self.text = re.sub("[a-z]{5,}", lambda word: _diet_meant(word[0]), text)
        self.ignored: list[str] = []

    def take(self, template: str) -> list[re.Match[str]]:
        found = list(_pattern(template).finditer(self.text))
        self.text = blanked(self.text, (each.span() for each in found), _READ)
        return found

    def ingredients(self) -> int | None:
        counts = [_DATA["amounts"]["few_ingredients"] for _ in self.take("{few_ingredients}")]
        number = rf"(?:\d+ ?(?:-|to|or) ?)?(?<![\w.])(?P<count>{NUMBER})"
        for found in self.take(rf"{_BOUND}?{number}{{or_less}} ingredients?\b{{or_less}}"):
            if found["above"]:
                self.ignored.append(found[0])
            else:
                counts.append(int(parse_number(found["count"])) - bool(found["below"]))
        return min(counts, default=None)

    def minutes(self) -> int | None:
        """An outright time stands, whatever "quick" would mean."""
        limits = []
        for time in durations_in(self.text):
            bound = _pattern(f"{_BOUND}?$").search(self.text, 0, time.start)
            assert bound
            if bound["above"]:
                self.ignored.append(self.text[bound.start() : time.end])
            elif time.most <= _DAY and not self.text.startswith(" ago", time.end):
                limits.append(int(time.most))
            self.text = blanked(self.text, [(bound.start(), time.end)], _READ)
        bare = self.take(r"(?:{at_most}|{below}|\bin) ?(\d{1,3})(?= ?(?:$|[,.;?!]|and\b|with|no\b))")
        limits += (int(found[1]) for found in bare)
        is_quick = self.take("{quick}")
        return min(limits, default=_DATA["amounts"]["quick"] if is_quick else None)


def _diet_meant(word: str) -> str:
    meant = None if word in CHATTER or avoidables_in(word) else meant_by(word, is_sure=False)
    return meant if meant and (Restriction(meant).is_diet or meant == "gluten") else word


def read_query(message: str) -> Query:
    words = _Words(message)
    words.ignored += (found[0] for found in words.take("{unchecked}"))
    ingredients, minutes, own = words.ingredients(), words.minutes(), bool(words.take("{own}"))
    asks_what = bool(_pattern("{what_to_make}").search(words.text))
    names_pantry = bool(words.take("{pantry}"))

    text, things = words.text, things_in(words.text)
    avoid = _avoided(message, things)
    known = {each.what for each in things}
    unread, text = tuple(loose_denials(text, things)), _without_reasons(text, things, avoid)
    text = _without_asides(text, things)
    notes = Query(
        ignored=tuple(words.ignored),
        guessed=tuple(each.what for each in things if each.is_guess),
        unread=unread,
    )
    things += (
        Thing("word", what, *found.span(), denied=True)
        for what in avoid.keys() - known
        for found in re.finditer(rf"\b{re.escape(what)}s?\b", text)
    )
    unwanted = [each for each in things if each.denied or each.what in avoid or each.sort == "allowed"]
    wanted = [each for each in things if each not in unwanted]
    foods = [each for each in wanted if each.sort == "food"]
    kinds = [each for each in wanted if each.sort == "kind" and _is_condition(text, each, things)]
    uses = [each for each in wanted if each.sort == "method" and _is_used(text, each)]
    read, asked = [*unwanted, *kinds, *uses], _asked_for(text, foods)
    conditions = Conditions(
        avoid=tuple(avoid.values()),
        minutes=minutes,
        ingredients=ingredients,
        kinds=tuple(tuple(each.what for each in group) for group in _groups(text, kinds)),
        not_kinds=tuple(each.what for each in things if each.denied and each.sort == "kind"),
        uses=tuple(dict.fromkeys(each.what for each in uses)),
        lacks=tuple(dict.fromkeys(each.what for each in things if each.denied and each.sort == "method")),
        own=own,
    )
    is_list = any(text[a.end : b.start].strip() == "," for a, b in pairwise(foods))
    if (
        names_pantry
        or any(_is_had(text, each) for each in foods)
        or (asks_what and (foods or not uses))
        or (is_list and not asked and not _dish(text, [*read, *foods]))
    ):
        # "What cake can I make with apples" has no cake at hand.
        first = min((each.start for each in foods if _is_had(text, each) or each in asked), default=0)
        had = [each for each in foods if each.start >= first or not each.is_dish]
        query = replace(notes, dish=_dish(text, [*read, *had]), conditions=conditions)
        return query.with_at_hand(*(_food(text, each) for each in had))
    groups = tuple(tuple(_food(text, each) for each in group) for group in _groups(text, asked))
    dish = _dish(text, [*read, *asked])
    name = dish and _dish(text, unwanted, *kinds)
    return replace(notes, dish=dish, conditions=replace(conditions, foods=groups), name=name)


def _without_reasons(text: str, things: list[Thing], avoid: Container[str]) -> str:
    """The "soap" of "cilantro tastes of soap" is no dish."""
    for start, end in remarks_in(text):
        own = [each for each in things if start <= each.start < end]
        is_refusal = own and all(each.what in avoid for each in own) and own[-1].sort == "food"
        if is_refusal and not re.match(r" (?:in|on|for|and|find|show)\b", text[own[-1].end :]):
            before = [] if _pattern("{welcome}").search(text, start, end) else [(start, own[0].start)]
            text = blanked(text, [*before, (own[-1].end, end)], _READ)
    return text


def _without_asides(text: str, things: list[Thing]) -> str:
    """ "I'm worn out, any soups to take to work on Monday?" asks only for soups."""
    named = [each for each in things if not each.denied and (each.sort == "food" or each.what in COURSES)]
    # After a food, a remark may turn it down, and its words are then told as not understood.
    first_food = min((each.start for each in named if each.sort == "food"), default=len(text))
    remarks = [
        (start, end)
        for start, end in remarks_in(text)
        if end <= first_food and not _pattern("{welcome}").search(text, start, end)
    ]
    has_more = named or _dish(blanked(text, remarks, _READ), things)
    purposes = (found.span() for each in named if (found := _pattern("{purpose}").match(text, each.end)))
    occasions = (found.span() for found in _pattern("{occasion}").finditer(text))
    for start, end in (*(remarks if has_more else ()), *purposes, *occasions):
        if not any(start <= each.start < end for each in things):
            text = blanked(text, [(start, end)], _READ)
    return text


def _avoided(message: str, things: list[Thing]) -> dict[str, Restriction]:
    """By name. Whoever it is said of, it holds for this search."""
    refused = {each.what for each in things if each.sort == "diet" and each.denied}
    named = (
        each.what for each in things if each.sort == "diet" or (each.denied and each.sort in ("food", "word"))
    )
    avoid = {what: Restriction(what) for what in named if what not in refused}
    others = {each.what for each in things if each.sort in ("kind", "method")} | refused
    for told in restrictions_told(message):
        what, reason = told.restriction.what, told.restriction.reason
        is_firm = told.restriction.person or reason == "allergy"
        if not told.withdrawn and others.isdisjoint((what, *what.split())) and (what in avoid or is_firm):
            avoid[what] = Restriction(what, reason if is_firm else "diet")
    same = ((each, other) for what, each in avoid.items() for other in _DATA["also_avoided"].get(what, ()))
    return avoid | {other: replace(each, what=other) for each, other in same}


def _food(text: str, thing: Thing) -> Food:
    food = food_named(text[thing.start : thing.end]) or food_named(thing.what)
    assert food
    return food


def _is_had(text: str, food: Thing) -> bool:
    """Soon after "I have", or just before "on hand"."""
    cues = _pattern("{has_at_hand}").finditer(text)
    return any(
        (
            cue.end() <= food.start
            and re.fullmatch(rf":?(?: [\w/½{_READ}]+){{0,4}} ", text[cue.end() : food.start])
        )
        or cue.start() == food.end + 1
        for cue in cues
    )


def _asked_for(text: str, foods: list[Thing]) -> list[Thing]:
    """Those after "with" and the rest of their list, and those that are alternatives: "cod or haddock"."""
    asked: list[Thing] = []
    either = [each for group in _groups(text, foods) if len(group) > 1 for each in group if not each.is_dish]
    for food in foods:
        goes_on = asked and re.fullmatch(
            r",? ?(?:and|or|&|\+|/)? ?(?:an? |some )?", text[asked[-1].end : food.start]
        )
        if goes_on or food in either or _pattern("{wants}").search(text, max(0, food.start - 40), food.start):
            asked.append(food)
    return asked


def _groups(text: str, things: list[Thing]) -> list[list[Thing]]:
    """ "Leeks or spinach" is one condition. So is "soups and salads", as no dish is both."""
    groups: list[list[Thing]] = []
    for thing in things:
        last = groups[-1][-1] if groups else None
        between = text[last.end : thing.start].strip(" ,") if last else ""
        are_alike = last and thing.sort == "kind" and (thing.what in COURSES) == (last.what in COURSES)
        if last and (between in ("or", "/", "or a") or (are_alike and between in ("and", "&"))):
            groups[-1].append(thing)
        else:
            groups.append([thing])
    return groups


def _is_condition(text: str, kind: Thing, things: list[Thing]) -> bool:
    """ "Bread" is not in "bread pudding", nor "sauce" in "pasta with a red sauce"."""
    if kind.what not in COURSES:
        return True
    following = re.match(r" ([a-z]+)", text[kind.end :])
    is_named_on = following and not (following[1] in CHATTER or _pattern("{denies}").match(following[1]))
    is_beside = re.search(r"\b(?:with|in|on)\b[a-z ]{0,25}$", text[: kind.start]) and kind.what in (
        "sauce",
        "bread",
        "salad",
    )
    is_before_a_condition = kind.what in ("breakfast", "lunch", "main") or any(
        each.start == kind.end + 1 and (each.sort != "food" or each.denied) and each.what not in COURSES
        for each in things
    )
    return not (is_beside or (is_named_on and not is_before_a_condition))


def _is_used(text: str, method: Thing) -> bool:
    """As an appliance is, unless it names a dish, and a verb such as "cook" is not."""
    said = text[method.start : method.end]
    is_appliance = said.endswith(("cooker", "pot", "fryer", "microwave"))
    is_place = said in ("oven", "grill", "barbecue", "bbq", "hob", "stove", "stovetop", "blender")
    return is_appliance or bool(is_place and _pattern("{in_or_on}").search(text, 0, method.start))


def _dish(text: str, read: list[Thing], *kept: Thing) -> str:
    """What is left of the text. `kept` stay, though they may be chatter."""
    rest = blanked(text, ((each.said_from or each.start, each.end) for each in read), _READ)
    rest = _pattern("{denies}").sub(_READ, rest)
    of_foods = {key for each in find_foods(rest) for key in keys_in(rest[each.start : each.end])}
    words = [
        word
        for word in read_wish(rest).name.split()
        if not (word in CHATTER or word in _TALK) or word in of_foods
    ]
    said = (text[each.start : each.end] for each in kept)
    return " ".join((*words, *(word for word in said if word not in words)))
