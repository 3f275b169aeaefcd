"""The method as a list of actions: what is done to what, where, and for how long."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from tools.base.data import load_toml
from tools.measure.wishes import Patterns
from tools.recipe.foods import Food
from tools.recipe.links import first_uses, links_of
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import VERB, sentence_spans
from tools.recipe.timing import Duration, durations_in

_DATA = load_toml(__file__, "actions.toml")
WORDS = Patterns(_DATA["words"])
_VERB = rf"(?:{_DATA['more_verbs']}|{VERB})"
_LEAD = r"(?:(?:meanwhile|then|now|next|finally|first|\w+ly),? )*"
_JOINER = re.compile(
    rf"(?:[,;] (?:and )?(?:then )?| and (?:then )?| then )(?={_LEAD}(?P<verb>{_VERB})\b(?!-))", re.I
)
_OPENING = re.compile(rf"{_LEAD}(?P<verb>{_VERB})\b", re.I)
_OVERNIGHT = re.compile(r"\bovernight\b", re.I)
_OVERNIGHT_MINUTES = 8 * 60


@dataclass(frozen=True)
class Action:
    """One clause of a step. Positions refer to the step."""

    step: int
    start: int
    end: int
    text: str
    verb: str
    time: Duration | None
    place: str
    """A heading under `places` in actions.toml, or nothing."""
    foods: tuple[Food, ...]
    """Those that it names, or else those last named."""
    names_food: bool
    in_use: tuple[Food, ...]
    """Every food used so far."""
    after_heat: bool
    """Something has been heated before it."""
    dish: str
    """The title."""
    method: str
    """All the steps."""
    listed: str
    """All the ingredient lines."""
    heat_follows: bool = False

    @property
    def minutes(self) -> float:
        """In all, so twice the time for one side."""
        return self.time.most * (2 if WORDS.find("each_side", self.text) else 1) if self.time else 0

    @property
    def heats(self) -> bool:
        return self.place not in ("", "waiting", "storage", "preheat")

    @property
    def cue(self) -> str:
        found = re.search(r"\buntil .*", self.text)
        return found[0] if found else ""

    @property
    def has_raw_meat(self) -> bool:
        return any(map(is_raw_meat, self.foods))

    def is_about(self, *kinds: str) -> bool:
        return any(food.is_a(*kinds) for food in self.foods)

    @cached_property
    def _subjects(self) -> dict[str, str]:
        foods = {"about": kinds_of(self.foods), "uses": kinds_of(self.in_use)}
        return {
            "text": self.text,
            "dish": self.dish,
            "all": f"{self.dish}. {self.method}",
            "method": self.method,
            "listed": self.listed,
            **foods,
        }

    def matches(self, rule: Mapping[str, Any]) -> bool:
        """Whether it meets every condition of a rule in a data file; see the top of actions.toml."""
        return all(self._meets(key, wanted) for key, wanted in rule.items())

    def _meets(self, key: str, wanted: Any) -> bool:
        if (name := key.removeprefix("not_")) in ("verb", "place"):
            return bool(WORDS[wanted].fullmatch(getattr(self, name))) == (name == key)
        if key == "lasting":
            return bool(wanted[0] <= self.minutes <= wanted[1])
        if key in ("after_heat", "heat_follows"):
            return bool(wanted == getattr(self, key))
        subject = self._subjects.get(name)
        return subject is None or bool(WORDS[wanted].search(subject)) != key.startswith("not_")


def is_raw_meat(food: Food) -> bool:
    """Fish and shellfish too."""
    return "raw" in food.traits and food.group in ("meat", "poultry", "fish", "shellfish")


@lru_cache(512)
def kinds_of(foods: tuple[Food, ...]) -> str:
    """Every word by which a rule may know them. A stock or a sauce is not the food in its name."""
    kinds = (
        ("raw flesh",) * is_raw_meat(food)
        + (f"{food.group}_group", *(name.replace(" ", "_") for name in food.lineage))
        for food in foods
    )
    return " ; ".join(kind for each in kinds for kind in each)


def _clauses(step: str, nouns: set[int]) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(step):
        end = start + len(step[start:end].rstrip(".!"))
        for found in _JOINER.finditer(step, start, end):
            is_food_too = found["verb"].lower() in ("oil", "butter", "cream")
            objects = "the|an?|it|them" + "|in|with|for|over|until|on" * (not is_food_too)
            has_object = re.match(rf" (?:{objects})\b", step[found.end("verb") :])
            in_cue = (
                "until " in step[start : found.start()]
                and found[0] == " and "
                and not re.match(r" (?:the|it|them|for|with)\b", step[found.end("verb") :])
                and not WORDS["remove|set aside|drain|transfer|serve|lift"].match(step, found.start("verb"))
            )
            in_brackets = step.count("(", start, found.start()) > step.count(")", start, found.start())
            is_noun = (is_food_too or found.start("verb") in nouns) and not has_object
            if not (in_cue or in_brackets or is_noun):
                yield start, found.start()
                start = found.end()
        yield start, end


def _time(text: str, offset: int) -> Duration | None:
    times = [
        time
        for time in durations_in(text)
        if not re.search(r"\b(?:every|after|last|final|within) (?:the )?$", text[: time.start])
    ]
    if not times and (night := _OVERNIGHT.search(text)):
        times = [Duration(_OVERNIGHT_MINUTES, _OVERNIGHT_MINUTES, *night.span())]
    return times[0]._replace(start=times[0].start + offset, end=times[0].end + offset) if times else None


def _place(verb: str, text: str, earlier: str, last: str) -> str:
    """`earlier` is the method so far, and `last` where the previous heat came from."""
    for rule in _DATA["places"]:
        subjects = {"text": text, "earlier": earlier, "last": last}
        if WORDS[rule.get("verb", ".*")].fullmatch(verb or "-") and all(
            WORDS[rule[key]].search(subject) for key, subject in subjects.items() if key in rule
        ):
            return str(rule["place"])
    return ""


@lru_cache(32)
def actions_in(recipe: Recipe) -> tuple[Action, ...]:
    uses, actions, earlier, last = first_uses(recipe), [], "", ""
    foods: tuple[Food, ...] = ()
    method, listed = " ".join(map(str, recipe.steps)), " ; ".join(map(str, recipe.ingredients))
    for index, step in enumerate(map(str, recipe.steps)):
        links = [link for link in links_of(recipe) if link.step == index]
        in_use = tuple(
            food for line, first in uses.items() if first <= index for food in recipe.ingredients[line].foods
        )
        for start, end in _clauses(step, {link.start for link in links if not link.is_verb}):
            text = step[start:end]
            opening = _OPENING.match(text)
            verb = opening["verb"].lower().replace("é", "e") if opening else ""
            named = tuple(
                food
                for link in links
                if start <= link.start < end
                for line in link.ingredients
                if link.means(line)
                for food in recipe.ingredients[line].foods
            )
            if WORDS.find("shaped", text) and not any(map(is_raw_meat, named)):
                named += tuple(filter(is_raw_meat, in_use))
            place = _place(verb, text, earlier, last)
            # "Fry in the oil" is still about what went before.
            is_medium = all(food.group == "fat" or food.is_a("water", "salt", "butter") for food in named)
            foods = (
                (*foods, *named)
                if named and is_medium and not re.match(r"heat|melt|bring", verb)
                else named or foods
            )
            actions.append(
                Action(
                    index,
                    start,
                    end,
                    text,
                    verb,
                    _time(text, start),
                    place,
                    foods,
                    bool(named),
                    in_use,
                    bool(last),
                    recipe.title,
                    method,
                    listed,
                )
            )
            earlier = f"{earlier} {text}."
            last = place if actions[-1].heats else last
    last_heat = max((place for place, action in enumerate(actions) if action.heats), default=0)
    return tuple(replace(action, heat_follows=place < last_heat) for place, action in enumerate(actions))


def minutes_in(recipe: Recipe) -> tuple[float, float]:
    """The timed cooking and the timed waiting. What goes on meanwhile takes no extra time."""
    cooking = waiting = 0.0
    for action in actions_in(recipe):
        if action.place == "storage" or WORDS.find("meanwhile", str(recipe.steps[action.step])[: action.end]):
            continue
        cooking += action.minutes * action.heats
        waiting += action.minutes * (action.place == "waiting")
    return cooking, waiting
