"""All that a search can ask of a recipe, as short labels such as `has leek` and `lines 00007`."""

import math
import re
from collections.abc import Iterable, Iterator

from tools.base.data import load_toml
from tools.base.text import folded
from tools.cookbook.search import still_needed
from tools.recipe.foods import Food
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in
from tools.recipe.words import stems, without_brackets

KNOWLEDGE = load_toml(__file__, "traits.toml")
COURSES, METHODS = KNOWLEDGE["courses"], KNOWLEDGE["methods"]
CUISINES: dict[str, list[str]] = {name: [name] for name in KNOWLEDGE["cuisines"]["plain"].split()} | {
    region: [name.split()[-1] for name in (region, *names.split())]
    for region, names in KNOWLEDGE["cuisines"]["regions"].items()
}
LONGEST = 99_999

_SWEET, _WAITS = KNOWLEDGE["sweet"], KNOWLEDGE["waits"]
_PLACES = frozenset(word for words in CUISINES.values() for word in words)
_COURSE_OF_TAG = {" ".join(stems(name)): course for course, rule in COURSES.items() for name in rule["names"]}
_NEEDS = {name: re.compile(rule["steps"]).search for name, rule in METHODS.items()}
_AFTER_THE_DISH = re.compile(
    r" (?:with|in|on|for|from|over|a la|au|alla|[-–—]) .*|[,:].*|(?: [ivx]+| recipe)$"
)


def counted(name: str, number: float) -> str:
    """Labels of one name sort as their numbers do."""
    return f"{name} {min(math.ceil(number), LONGEST):05}"


def traits_of(recipe: Recipe) -> set[str]:
    items, steps = recipe.ingredients, folded(" ".join(step.text for step in recipe.steps))
    foods = {food for item in items for food in item.foods}
    methods = {name for name, needs in _NEEDS.items() if needs(steps)}
    methods |= {name for name, rule in METHODS.items() if methods.intersection(rule.get("includes", ()))}
    needed = {item.food.name if item.food else item.name for item in still_needed(recipe, ())}
    wait = longest_wait(recipe)
    return {
        *(f"has {name}" for food in foods for name in food.lineage),
        *(f"contains {tag}" for item in items for tag in item.contains),
        # A label may take from a food what it usually holds: "vegan butter", "onion-free stock".
        *(
            f"plain {item.food.name}"
            for item in items
            if item.food and _is_plain(item.food, item.contains, item.text)
        ),
        *(f"uses {item.food.name}" for item in items if item.food and not item.optional),
        *(f"needs {item.food.name}" for item in still_needed(recipe, ()) if item.food),
        *(["unknown"] if not all(item.known for item in items) else []),
        *(f"method {name}" for name in methods),
        *(f"course {name}" for name in _courses(recipe, foods)),
        *(f"cuisine {word}" for word in _PLACES.intersection(stems(" ".join((recipe.title, *recipe.tags))))),
        *(["timed"] if is_timed(recipe, wait) else []),
        counted("least", max(wait, recipe.times.total or 0)),
        counted("lines", len(items)),
        counted("needed", len(needed)),
    }


def is_dish(food: Food) -> bool:
    """Someone who names it wants a recipe for it, rather than one that uses it."""
    return food.group in ("prepared", "sweet", "bread") and not food.is_a("chocolate")


def _is_plain(food: Food, contains: frozenset[str], line: str) -> bool:
    return food.contains <= contains and "free" not in line.lower()


def is_timed(recipe: Recipe, wait: float) -> bool:
    """Whether its stated time is the whole of it. "Prep: 10 min" alone is not, nor 20 minutes and a night's soak."""
    times = recipe.times
    return bool(times.stated_total or (times.prep and times.cook is not None)) and (times.total or 0) >= wait


def longest_wait(recipe: Recipe) -> float:
    """The longest single time that the cook must spend, in minutes."""
    lines = (*(step.text for step in recipe.steps), *(item.text for item in recipe.ingredients))
    return max(_waits(part for line in lines for part in re.split(r"[.;] ", line.lower())), default=0)


def _waits(sentences: Iterable[str]) -> Iterator[float]:
    for sentence in sentences:
        times = [
            (each.start, each.least)
            for each in durations_in(sentence)
            if sentence[each.end + 1 :][:3] != "old"
        ]
        times += [(found.start(), _WAITS["overnight"]) for found in re.finditer("over ?night", sentence)]
        if times and not re.search(_WAITS["optional"], sentence):
            yield from (
                minutes
                for start, minutes in times
                if not re.search(_WAITS["before_an_optional_one"], sentence[max(0, start - 30) : start])
            )


def _courses(recipe: Recipe, foods: set[Food]) -> set[str]:
    """From its tags and title; for one with neither, from its foods."""
    tagged = {course for tag in recipe.tags if (course := _COURSE_OF_TAG.get(" ".join(stems(tag))))}
    dish = stems(_AFTER_THE_DISH.sub("", without_brackets(folded(recipe.title)).strip()))
    titled = {
        course for course, rule in COURSES.items() if dish and dish[-1] in rule.get("titles", "").split()
    }
    if tagged:
        return tagged | (titled & {"soup", "salad"} if "dessert" not in tagged else set())
    groups = {food.group for food in foods}
    is_savoury = groups.intersection(_SWEET["savoury_groups"]) or any(
        food.is_a(*_SWEET["savoury_foods"]) for food in foods
    )
    if groups.intersection(_SWEET["groups"]) and not is_savoury:
        return titled - {"sandwich", "starter"} or {"dessert"}
    if titled & {"bread", "sauce", "drink"} and groups.intersection(("meat", "poultry", "fish", "shellfish")):
        return {"main"} if "sauce" not in titled else {"main", "sauce"}
    return titled or {"main" if groups.intersection(_SWEET["filling_groups"]) else "side"}
