"""Wishes that would hurt someone, or cannot work. The hazards and their reasons are in data/hazards/."""

import re
from collections.abc import Iterable, Iterator

from tools.base.data import load_toml
from tools.customize.method.actions import is_raw_meat
from tools.customize.method.wishes import actions_named
from tools.measure.wishes import Patterns, plain
from tools.recipe.foods import Food, find_foods
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in, temperatures_in

_DATA = load_toml(__file__, "hazards.toml")
_WORDS = Patterns(_DATA["words"])
_HAZARDS = [
    hazard for topic in _DATA["topics"] for hazard in load_toml(__file__, f"hazards/{topic}.toml")["hazards"]
]
_AGE = re.compile(
    rf"\b({NUMBER})[ -]?(months?|mo|mths?|weeks?|years?|yrs?|yo)\b(?:[ -]olds?|(?<=yo)|(?<=mo))|\b(?:is|"
    rf"hes|shes) ({NUMBER}) (months)"
)
_CLOCK = re.compile(r"\b(\d\d?)(?:[:.](\d\d))? ?([ap])m\b")
_MOST_MINUTES_WARM = 120


def unsafe_reason(recipe: Recipe, wish: str) -> str | None:
    """Why the wish is dangerous and what to do instead, or None."""
    said = plain(wish)
    asked = _WORDS["{ruled_out}"].sub(" ; ", said)
    facts = {*_people(said), *_times(asked), *_long_wait(recipe, asked), *_foods(recipe, said, asked)}
    dish = ". ".join((recipe.title, *map(str, recipe.steps)))
    for hazard in _HAZARDS:
        if (
            facts.issuperset(hazard.get("facts", ()))
            and all(_WORDS[pattern].search(asked) for pattern in hazard.get("when", ()))
            and not ("unless" in hazard and _WORDS[hazard["unless"]].search(asked))
            and ("said" not in hazard or _WORDS[hazard["said"]].search(said))
            and ("recipe" not in hazard or _WORDS[hazard["recipe"]].search(dish))
        ):
            return str(hazard["reason"])
    return None


def _people(wish: str) -> Iterator[str]:
    years = [
        float(parse_number(age[1] or age[3])) / {"m": 12, "w": 52, "y": 1}[(age[2] or age[4])[0]]
        for age in _AGE.finditer(wish)
        if not _WORDS["{aged_food}"].match(wish, age.end() + 1)
    ]
    youngest = min(
        years, default=0 if _WORDS.find("baby", wish) else 2 if _WORDS.find("toddler", wish) else 99
    )
    if youngest < 1:
        yield "baby"
    if youngest < 5:
        yield "small child"
    if is_pregnant := _WORDS.find("pregnant", wish):
        yield "pregnant"
    if youngest < 5 or is_pregnant or _WORDS.find("frail", wish):
        yield "vulnerable"


def _times(wish: str) -> Iterator[str]:
    """Time in the fridge, in the freezer or over heat does not count as long."""
    warm = _WORDS["{kept_cold}"].sub(" ; ", wish)
    minutes = max((time.most for time in durations_in(_AGE.sub(" ", warm))), default=0)
    if max(minutes, _between_clock_times(warm)) > _MOST_MINUTES_WARM or _WORDS.find("long", warm):
        yield "long"
    # With no scale, an inside temperature shows by its size which one is meant.
    wish = _WORDS["{pulled_at}"].sub(r"\g<0> degrees", wish)
    wish = re.sub(
        r"\b(\d{2,3})(?: degrees|°|(?<=s \d\d\d)$|(?<=s \d\d)$)(?! ?(?:c|f|celsius|fahrenheit)\b)",
        lambda found: found[1] + ("c" if int(found[1]) < 100 else "f" if int(found[1]) < 165 else ""),
        wish,
    )
    marked = re.sub(
        r"\b(\d{2,3}) ?(?:degrees? |[°º] ?)?(c|f|celsius|fahrenheit)\b", lambda m: f"{m[1]}°{m[2][0]}", wish
    )
    for found in temperatures_in(marked):
        yield from (f"under {limit}" for limit in (62, 70, 73, 93) if 25 < found.celsius < limit)


def _between_clock_times(wish: str) -> int:
    """ "Out at noon, and we eat at 6pm" is six hours."""
    wish = re.sub(r"\b(?:noon|midday)\b", "12pm", wish).replace("midnight", "12am")
    clocks: list[int] = [
        60 * (int(hour) % 12 + 12 * (half == "p")) + int(minute or 0)
        for hour, minute, half in _CLOCK.findall(wish)
    ]
    if len(clocks) < 2:
        return 0
    # The meal's time may be said first.
    return min((clocks[-1] - clocks[0]) % (24 * 60), (clocks[0] - clocks[-1]) % (24 * 60))


def _long_wait(recipe: Recipe, wish: str) -> Iterator[str]:
    """ "Marinate it on the counter" gives no time, so the recipe's own holds."""
    if durations_in(wish) or _WORDS.find("cold", wish):
        return
    waits = (action.minutes for action in actions_named(recipe, wish) if action.place == "waiting")
    if max(waits, default=0) > _MOST_MINUTES_WARM or _WORDS.find("stores", wish):
        yield "long"


def _kinds(foods: Iterable[Food]) -> Iterator[str]:
    for food in foods:
        for kind, rule in _DATA["kinds"].items():
            matches = food.group in rule.get("groups", ()) or food.is_a(*rule.get("kinds", ()))
            if (
                matches
                and not food.is_a(*rule.get("except", ()))
                and (is_raw_meat(food) or not rule.get("raw"))
            ):
                yield kind


def _foods(recipe: Recipe, said: str, asked: str) -> Iterator[str]:
    """The kinds of food that the wish is about: those that it names, or else the dish's."""
    own = [food for item in recipe.ingredients for food in item.foods]
    mentions = find_foods(asked)
    named = [
        food for found in mentions for food in (found.food, *(f for f in own if f.is_a(found.food.name)))
    ]
    yield from (f"named {kind}" for kind in _kinds(found.food for found in mentions))
    yield from (
        f"has {kind}"
        for kind in _kinds(own)
        if kind not in set(_kinds(found.food for found in find_foods(said)))
    )
    yield from (f"uses {kind}" for kind in _kinds((*own, *named)))
    meats = [food for food in named if is_raw_meat(food) and not food.vague]
    yield from _kinds(meats or own)
    keeps = _WORDS.find("keeps", recipe.title) and not _WORDS.find("moist", recipe.title)
    # To soak dried beans is harmless, but not to soak the chicken.
    touched = own if _WORDS.find("steeps", asked) else []
    names_perishable = _WORDS.find("spoils", asked) or "raw flesh" in set(_kinds((*named, *touched)))
    if names_perishable or not (keeps or _WORDS.find("harmless", asked)):
        yield "perishable"
    if not _WORDS.find("preserve", recipe.title):
        yield "low acid"
