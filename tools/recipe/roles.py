"""What a food does in a dish: an egg that binds is not an egg that is fried."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from tools.base.data import load_toml
from tools.recipe.foods import Food
from tools.recipe.links import first_uses, links_of
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import HEATS, sentence_at, sentences
from tools.recipe.timing import durations_in
from tools.recipe.titles import span_in_title

_ROLES = load_toml(__file__, "roles.toml")
_GRAMS_A_SERVING = {"sweet": 100, "savory": 350}
_USUAL_SERVINGS = 4


def is_among(food: Food | None, kinds: Iterable[str]) -> bool:
    """`kinds` are names of the food table, and its groups."""
    return food is not None and any(kind == food.group or kind in food.lineage for kind in kinds)


def total_grams(recipe: Recipe, kinds: Iterable[str] | None = None) -> float:
    return sum(item.grams or 0 for item in recipe.ingredients if kinds is None or is_among(item.food, kinds))


def portions(recipe: Recipe) -> float:
    """How many it feeds; judged by its weight where it makes a number of things, or does not say."""
    if recipe.makes and recipe.makes.verb == "Serves":
        return float(recipe.makes.count)
    eaten = sum(item.grams or 0 for item in recipe.ingredients if "deep-fry" not in item.text)
    each = _GRAMS_A_SERVING["sweet" if dish_roles(recipe) & {"sweet", "batter"} else "savory"]
    return max(1, round(eaten / each)) if eaten else _USUAL_SERVINGS


def uses_of(recipe: Recipe, index: int) -> Iterator[str]:
    """Each sentence that names the ingredient, with @ for its name."""
    for link in links_of(recipe):
        if link.means(index):
            step = str(recipe.steps[link.step])
            start, end = sentence_at(step, link.start)
            yield f"{step[start : link.start]}@{step[link.end : end]}"


def _heating_after(recipe: Recipe, index: int) -> list[str]:
    """The sentences that apply heat, from the one that first names the ingredient."""
    link = next((link for link in links_of(recipe) if link.means(index)), None)
    number = link.step if link else first_uses(recipe).get(index, len(recipe.steps))
    steps = [str(step) for step in recipe.steps[number:]]
    if link:
        steps[0] = steps[0][sentence_at(steps[0], link.start)[0] :]
    # "The toasted almonds" are not cooked again, nor is anything "off the heat".
    done = r"\b(?:off|from) (?:the )?heat\b|\b(?:toast|roast|fri|cook|grill|steam|boil|bak|smok)ed\b"
    return [
        each for step in steps for each in sentences(step) if HEATS.search(re.sub(done, "", each, flags=re.I))
    ]


@lru_cache(64)
def dish_roles(recipe: Recipe) -> frozenset[str]:
    return _holding(_ROLES["dish"], recipe, {}, frozenset())


@lru_cache(512)
def roles_of(recipe: Recipe, index: int) -> frozenset[str]:
    """The headings of roles.toml that hold for the ingredient, those of the whole dish included."""
    item, heating = recipe.ingredients[index], _heating_after(recipe, index)
    facts = {
        "line": f"{item.section} {item}",
        "uses": list(uses_of(recipe, index)),
        "grams": item.grams and item.grams / portions(recipe),
        "cooked": bool(heating),
        "minutes": sum(duration.most for each in heating for duration in durations_in(each)),
        "in_title": span_in_title(recipe, index) is not None,
    }
    return _holding(_ROLES["food"], recipe, facts, dish_roles(recipe))


def applies(rule: Mapping[str, Any], roles: frozenset[str]) -> bool:
    """Whether all of a rule's `is` roles hold, and none of its `not` roles."""
    return roles.issuperset(rule.get("is", ())) and roles.isdisjoint(rule.get("not", ()))


def _holding(
    table: Mapping[str, list[dict[str, Any]]], recipe: Recipe, facts: Mapping[str, Any], roles: frozenset[str]
) -> frozenset[str]:
    texts = {
        "line": facts.get("line", ""),
        "title": " ".join((*recipe.tags, *recipe.aliases, recipe.title)),
        "steps": " ".join(map(str, recipe.steps)),
    }

    def holds(rule: dict[str, Any], key: str) -> bool:
        wanted = rule[key]
        match key:
            case "line" | "title" | "steps":
                return bool(re.search(wanted, texts[key], re.I))
            case "use" | "every_use":
                found = [re.search(wanted, use, re.I) for use in facts["uses"]]
                return any(found) and (key == "use" or all(found))
            case "has" | "lacks":
                return any(is_among(item.food, wanted) for item in recipe.ingredients) == (key == "has")
            case "share":
                return bool(total_grams(recipe, rule["has"]) > wanted * total_grams(recipe))
            case "above":
                return bool((facts["grams"] or 0) > wanted)
            case "below":
                return bool((facts["grams"] or 0) < wanted)
            case "minutes":
                return bool(facts[key] >= wanted)
        return key in ("is", "not") or bool(facts[key] == wanted)

    for name, rules in table.items():
        if any(applies(rule, roles) and all(holds(rule, key) for key in rule) for rule in rules):
            roles |= {name}
    return roles
