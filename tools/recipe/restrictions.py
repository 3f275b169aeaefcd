"""What someone cannot eat, and the lines of a recipe that it rules out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from tools.base.data import load_toml
from tools.base.text import joined
from tools.recipe.foods import Food, find_foods, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.words import singular, stems, words_in

Reason = Literal["allergy", "diet", "dislike"]
_RULES: dict[str, dict[str, Any]] = load_toml(__file__, "diets.toml")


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
        return str(self._rule.get("caveat", ""))

    @property
    def tags(self) -> frozenset[str]:
        # Someone who dislikes mustard can still eat mayonnaise.
        if self.reason == "dislike" and self.what in ("egg", "milk", "celery", "mustard", "soy"):
            return frozenset()
        if self._rule or self.reason != "allergy" or not (food := food_named(self.what)):
            return frozenset(self._rule.get("tags", ()))
        # An allergy to prawns or to walnuts is treated as one to their whole class.
        return (
            food.contains & {"crustacean", "mollusc", "tree_nut", "fish", "sesame", "peanut"}
            if food.group in ("shellfish", "nut", "fish", "seed")
            else frozenset()
        )

    @property
    def _rule(self) -> dict[str, Any]:
        return _RULES.get(self.what, {})

    def rules_out(self, item: Ingredient) -> bool:
        return (
            bool(self.tags & item.contains)
            or any(self._names(found.food) for found in item.reading.named)
            or self._is_spelled_in(item)
        )

    def may_rule_out(self, item: Ingredient) -> bool:
        """It depends on the brand."""
        return self.reason != "dislike" and bool(self.tags & item.may_contain)

    def _names(self, food: Food) -> bool:
        if self._rule and (self.tags or "tags" not in self._rule):
            listed = food.is_a(*self._rule.get("foods", ())) or food.group in self._rule.get("groups", ())
            return listed and not food.is_a(*self._rule.get("except", ()))
        own = food_named(self.what)
        return own is not None and food.is_a(own.name)

    def _is_spelled_in(self, item: Ingredient) -> bool:
        """Garlic powder is no kind of garlic, and a food may be missing from the table; the name still tells."""
        if self._rule or (self.reason == "dislike" and food_named(self.what)):
            return False
        own, used = food_named(self.what), item.reading.named
        spelled = " ".join(f"{found.food.name} {item.text[found.start : found.end]}" for found in used)
        return (
            f" {' '.join(stems(own.name if own else self.what))} "
            in f" {' '.join(stems(spelled if own else item.text))} "
        )


class Named(NamedTuple):
    what: str
    start: int
    end: int


@cache
def _rule_names() -> dict[str, str]:
    return {name: what for what, rule in _RULES.items() for name in rule["names"]}


def avoidables_in(text: str) -> list[Named]:
    """The diets, allergens and foods that a sentence names, each as a `Restriction.what`."""
    words, found = words_in(text), []
    for index, word in enumerate(words):
        for length in (2, 1):
            phrase = words[index : index + length]
            if what := _rule_names().get(
                " ".join([*(each.key for each in phrase[:-1]), singular(phrase[-1].key)])
            ):
                found.append(Named(what, word.start, phrase[-1].end))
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


def conflicts(recipe: Recipe, restrictions: Iterable[Restriction]) -> Iterator[Conflict]:
    """Foods that only the steps name count too."""
    if not (restrictions := list(restrictions)):
        return
    in_steps = (
        Ingredient(str(recipe.steps[link.step])[link.start : link.end]) for link in unlisted_foods(recipe)
    )
    for item in (*recipe.ingredients, *in_steps):
        for restriction in restrictions:
            if (certain := restriction.rules_out(item)) or restriction.may_rule_out(item):
                yield Conflict(item, restriction, certain)


def warnings_for(recipe: Recipe, restrictions: Iterable[Restriction]) -> list[str]:
    """What was found, which labels to read, and what could not be checked. Never that a dish is safe."""
    restrictions = list(dict.fromkeys(restrictions))
    found = list(conflicts(recipe, restrictions))
    warnings = []
    for restriction in restrictions:
        whose = f" ({restriction.person})" if restriction.person else ""
        own = [conflict for conflict in found if conflict.restriction == restriction]
        if names := dict.fromkeys(conflict.ingredient.name for conflict in own if conflict.certain):
            problem = f"Not {restriction.what}" if restriction.is_diet else f"Contains {restriction.what}"
            warnings.append(f"{problem}{whose}: {joined(names)}.")
        if doubts := [conflict.ingredient for conflict in own if not conflict.certain]:
            tags = sorted(
                {tag.replace("_", " ") for item in doubts for tag in item.may_contain & restriction.tags}
            )
            names = dict.fromkeys(item.name for item in doubts)
            warnings.append(
                f"Read the label on the {joined(names)}: some brands contain {joined(tags, 'or')}."
            )
        if restriction.caveat:
            warnings.append(restriction.caveat)
    unknown = [item.name for item in recipe.ingredients if not item.known]
    if unknown and any(restriction.reason != "dislike" for restriction in restrictions):
        warnings.append(f"Unchecked, as not in my food table: {joined(unknown)}.")
    return list(dict.fromkeys(warnings))


def suits(recipe: Recipe, restrictions: Iterable[Restriction]) -> bool:
    """Whether it may be suggested: nothing is ruled out and, for an allergy or a diet, nothing is unchecked."""
    restrictions = list(restrictions)
    if any(each.reason != "dislike" for each in restrictions) and not all(
        item.known for item in recipe.ingredients
    ):
        return False
    return not any(conflict.certain for conflict in conflicts(recipe, restrictions))
