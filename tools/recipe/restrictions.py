"""What someone cannot eat, and the lines of a recipe that it rules out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from tools.base.data import load_toml
from tools.base.text import joined
from tools.recipe.foods import Food, find_foods, food_named, food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import Link, is_staple, links_of, unlisted_foods
from tools.recipe.made_from import Presence, is_spelled_in, origin_of, presence
from tools.recipe.recipe import Recipe
from tools.recipe.words import singular, words_in

Reason = Literal["allergy", "diet", "dislike"]
NOTHING_LISTED = "Unchecked, as the recipe lists no ingredients."
_RULES: dict[str, dict[str, Any]] = load_toml(__file__, "diets.toml")
_CLASSES: dict[str, list[str]] = load_toml(__file__, "made_from.toml")["classes"]
_LABEL_BEFORE = re.compile(r"\b(?:(?:\w+[ -]free|vegan|vegetarian|plant[ -]based|non-?dairy) )+$", re.I)


@dataclass(frozen=True)
class Restriction:
    what: str
    """A heading of diets.toml, such as `vegan` or `tree nuts`, or any food's name."""
    reason: Reason = "diet"
    person: str = ""

    def __str__(self) -> str:
        return self.what if self.is_diet else f"no {self.what}"

    @property
    def is_diet(self) -> bool:
        return bool(self._rule.get("diet"))

    @property
    def caveat(self) -> str:
        """What the check cannot see."""
        if not (self._rule or self._food or self.reason == "dislike"):
            return f'My food table has no "{self.what}", so I looked for that name only.'
        return str(self._rule.get("caveat", ""))

    @cached_property
    def tags(self) -> frozenset[str]:
        if self._rule:
            return frozenset(() if self._is_taste else self._rule.get("tags", ()))
        if self.reason != "allergy" or not (food := self._food):
            return frozenset()
        # An allergy to prawns or to walnuts is treated as one to their whole class.
        is_of_class = food.group in _CLASSES["groups"] or food.is_a(*_CLASSES["foods"])
        return food.contains.intersection(_CLASSES["tags"] if is_of_class else ())

    def rules_out(self, item: Ingredient) -> bool:
        return (
            bool(self.tags & item.contains)
            or any(self._is_listed(found.food) for found in item.reading.named)
            or bool(self._sources_in(item, Presence.CERTAIN))
            or (not (self._rule or self._food) and is_spelled_in(self.what, item.text))
        )

    def may_rule_out(self, item: Ingredient) -> bool:
        """It depends on the brand."""
        return bool(self.doubts(item))

    def doubts(self, item: Ingredient) -> list[str]:
        """What to look for on its label."""
        if self.reason == "dislike":
            return []
        tags = (tag.replace("_", " ") for tag in self.tags & item.may_contain)
        found = {*tags, *self._sources_in(item, Presence.SOME_BRANDS)}
        if self._rule.get("rennet") and _may_have_rennet(item):
            found.add("animal rennet")
        return sorted(found)

    @property
    def _rule(self) -> dict[str, Any]:
        return _RULES.get(self.what, {})

    @cached_property
    def _food(self) -> Food | None:
        return food_named(self.what)

    @property
    def _is_taste(self) -> bool:
        """Someone who dislikes mustard can still eat mayonnaise."""
        return self.reason == "dislike" and bool(self._rule.get("traces_pass_for_taste"))

    @cached_property
    def _sources(self) -> tuple[Food, ...]:
        """The foods that are ruled out along with all that is made of them."""
        if self._rule and not self._is_taste:
            return tuple(food_table()[name] for name in self._rule.get("foods", ()))
        if not self._food:
            return ()
        return (origin_of(self._food) if self.reason == "allergy" else self._food,)

    def _is_excepted(self, food: Food) -> bool:
        return food.is_a(*self._rule.get("except", ()))

    def _is_listed(self, food: Food) -> bool:
        is_listed = food.group in self._rule.get("groups", ()) or food.is_a(*self._rule.get("kinds", ()))
        return is_listed and not self._is_excepted(food)

    def _sources_in(self, item: Ingredient, level: Presence) -> list[str]:
        if not self._sources or all(self._is_excepted(found.food) for found in item.reading.named):
            return []
        to_taste = self.reason == "dislike"
        return [food.name for food in self._sources if presence(food, item, to_taste=to_taste) is level]


def _may_have_rennet(item: Ingredient) -> bool:
    is_labelled = re.search(
        r"\b(?:vegetarian|veggie|vegan|(?:vegetable|microbial) rennet)\b", item.text, re.I
    )
    return "milk" in item.contains and not is_labelled and bool(presence(food_table()["rennet"], item))


class Named(NamedTuple):
    what: str
    start: int
    end: int


@cache
def rule_names() -> dict[str, str]:
    """Each name of a heading of diets.toml, with its last word in the singular."""
    return {_rule_key(name): what for what, rule in _RULES.items() for name in (what, *rule["names"])}


def _rule_key(phrase: str) -> str:
    *first, last = (word.key for word in words_in(phrase))
    return " ".join((*first, singular(last)))


def avoidables_in(text: str) -> list[Named]:
    """The diets, allergens and foods that a sentence names, each as a `Restriction.what`."""
    words, found = words_in(text), []
    for index, word in enumerate(words):
        for length in (3, 2, 1):
            *first, last = words[index : index + length]
            is_one_name = not re.search(r"[,.;:!?/]", text[word.start : last.end])
            key = " ".join((*(each.key for each in first), singular(last.key)))
            if is_one_name and (what := rule_names().get(key)):
                found.append(Named(what, word.start, last.end))
                break
    # The longer name wins: "peanut butter" and "kosher salt" are foods, "tree nuts" is a class.
    found += [Named(mention.food.name, mention.start, mention.end) for mention in find_foods(text)]
    kept: list[Named] = []
    for named in sorted(found, key=lambda each: each.start - each.end):
        if all(named.end <= other.start or other.end <= named.start for other in kept):
            kept.append(named)
    return sorted(kept, key=lambda named: named.start)


class Conflict(NamedTuple):
    ingredient: Ingredient
    restriction: Restriction
    certain: bool


def _only_in_steps(recipe: Recipe) -> Iterator[Ingredient]:
    def is_unlisted(link: Link) -> bool:
        if not link.ingredients:
            return is_staple(link.food)
        # "The coconut oil" says more than the list's "oil" does.
        listed = [food for index in link.ingredients for food in recipe.ingredients[index].foods]
        return bool(link.food and listed and all(food.name in link.food.lineage[1:] for food in listed))

    for link in (*unlisted_foods(recipe), *filter(is_unlisted, links_of(recipe))):
        step = str(recipe.steps[link.step])
        # The label belongs with the food: "serve with gluten-free bread".
        label = _LABEL_BEFORE.search(step, max(0, link.start - 40), link.start)
        yield Ingredient(step[label.start() if label else link.start : link.end])


def conflicts(recipe: Recipe, restrictions: Iterable[Restriction]) -> Iterator[Conflict]:
    """Foods that only the steps name count too."""
    if not (restrictions := list(restrictions)):
        return
    for item in (*recipe.ingredients, *dict.fromkeys(_only_in_steps(recipe))):
        for restriction in restrictions:
            if (certain := restriction.rules_out(item)) or restriction.may_rule_out(item):
                yield Conflict(item, restriction, certain)


def _problem(restriction: Restriction) -> str:
    if restriction.is_diet:
        return f"Not {restriction.what}"
    is_widened = restriction.tags and restriction.what not in _RULES
    return f"Contains {restriction.what}{' or a related allergen' if is_widened else ''}"


def warnings_for(recipe: Recipe, restrictions: Iterable[Restriction]) -> list[str]:
    """What was found, which labels to read, and what could not be checked. Never that a dish is safe."""
    restrictions = list(dict.fromkeys(restrictions))
    found = list(conflicts(recipe, restrictions))
    warnings = []
    for restriction in restrictions:
        whose = f" ({restriction.person})" if restriction.person else ""
        own = [conflict for conflict in found if conflict.restriction == restriction]
        if names := dict.fromkeys(conflict.ingredient.name for conflict in own if conflict.certain):
            warnings.append(f"{_problem(restriction)}{whose}: {joined(names)}.")
        labels: dict[str, dict[str, None]] = {}
        for item in (conflict.ingredient for conflict in own if not conflict.certain):
            labels.setdefault(joined(restriction.doubts(item), "or"), {})[item.name] = None
        warnings += [
            f"Read the label on the {joined(names)}: some brands contain {doubt}."
            for doubt, names in labels.items()
        ]
        if restriction.caveat:
            warnings.append(restriction.caveat)
    if any(restriction.reason != "dislike" for restriction in restrictions):
        if unknown := [item.name for item in recipe.ingredients if not item.known]:
            warnings.append(f"Unchecked, as not in my food table: {joined(unknown)}.")
        if not recipe.ingredients:
            warnings.append(NOTHING_LISTED)
    return list(dict.fromkeys(warnings))


def suits(recipe: Recipe, restrictions: Iterable[Restriction]) -> bool:
    """Whether it may be suggested: nothing is ruled out nor, for an allergy or a diet, unchecked."""
    restrictions = list(restrictions)
    is_checked = recipe.ingredients and all(item.known for item in recipe.ingredients)
    if not is_checked and any(each.reason != "dislike" for each in restrictions):
        return False
    return not any(conflict.certain for conflict in conflicts(recipe, restrictions))


def tags_in(recipe: Recipe) -> tuple[list[str], list[str]]:
    """What it contains, and what else it may. Foods that only the steps name count too."""
    items = (*recipe.ingredients, *_only_in_steps(recipe))
    contains = {tag for item in items for tag in item.contains}
    return sorted(contains), sorted({tag for item in items for tag in item.may_contain} - contains)
