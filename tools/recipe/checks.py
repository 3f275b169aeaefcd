"""The one checker, for recipes from any source."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from tools.base.data import load_toml
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import first_uses, is_staple, unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, conflicts
from tools.recipe.step_words import HEATS, sentences
from tools.recipe.timing import durations_in, temperatures_in
from tools.recipe.words import stems

Kind = Literal["empty", "unlisted", "unused", "amount", "loop", "undercooked", "temperature", "restriction"]
_LIMITS = load_toml(__file__, "limits.toml")


@dataclass(frozen=True)
class Fault:
    kind: Kind
    subject: str
    """What it is about, in words that outlast an edit elsewhere."""
    message: str = field(compare=False)

    def __str__(self) -> str:
        return self.message


def check(recipe: Recipe, restrictions: Iterable[Restriction] = ()) -> list[Fault]:
    if not (recipe.title and recipe.ingredients and recipe.steps):
        return [Fault("empty", "", "A recipe needs a title, ingredients and steps.")]
    uses = first_uses(recipe)
    return [
        *_unlisted(recipe),
        *_unused(recipe, uses),
        *_amounts(recipe),
        *_loops(recipe),
        *_undercooked(recipe, uses),
        *_temperatures(recipe),
        *(
            Fault(
                "restriction",
                f"{found.restriction}: {found.ingredient.name}",
                f"The {found.ingredient.name} goes against: {found.restriction}.",
            )
            for found in conflicts(recipe, restrictions)
            if found.certain
        ),
    ]


def new_faults(before: Recipe, after: Recipe, restrictions: Iterable[Restriction] = ()) -> list[Fault]:
    """An edit answers only for the faults that it adds."""
    restrictions = list(restrictions)
    faults = check(after, restrictions)
    known = set(check(before, restrictions)) if faults else set()
    return [fault for fault in faults if fault not in known]


def _unlisted(recipe: Recipe) -> Iterator[Fault]:
    for link in unlisted_foods(recipe):
        name = str(recipe.steps[link.step])[link.start : link.end].lower()
        yield Fault("unlisted", name, f"Step {link.step + 1} uses {name}, which is not in the list.")


def _unused(recipe: Recipe, uses: dict[int, int]) -> Iterator[Fault]:
    text = " ".join(map(str, recipe.steps)).lower()
    for index, item in enumerate(recipe.ingredients):
        is_implied = (is_staple(item.food) and ("season" in text or not item.quantity)) or (
            item.food
            and (item.food.group == "other" or (item.food.group == "fat" and re.search("grease|spray", text)))
        )
        if index not in uses and not item.optional and not is_implied:
            yield Fault("unused", item.name, f"No step uses the {item.name}.")


def _limit(item: Ingredient) -> float:
    kinds, food = _LIMITS["kinds"], item.food
    named = next((kinds[name] for name in food.lineage if name in kinds), None) if food else None
    return float(named or _LIMITS["groups"].get(food and food.group, _LIMITS["default"]))


def _amounts(recipe: Recipe) -> Iterator[Fault]:
    counted = recipe.makes and recipe.makes.verb == "Serves"
    servings = (counted and recipe.servings) or max(recipe.servings or 0, _LIMITS["servings_if_unstated"])
    text = " ".join(map(str, recipe.steps))
    for item in recipe.ingredients:
        if re.match(r"0+(?:[.,]0+)?\s(?!flour)", item.text):
            yield Fault("amount", item.name, f"The amount of {item.name} is zero.")
        elif item.grams and item.grams / servings > _limit(item):
            is_medium = item.food and (
                item.food.group == "fat" or item.food.is_a("salt", "water", "baking soda")
            )
            context = f"{item.text} {item.section} {recipe.title} {text if item.food and item.food.group == 'fat' else ''}"
            if not (is_medium and re.search(_LIMITS["discarded"], context, re.I)):
                yield Fault("amount", item.name, f'"{item}" is too much for this recipe.')


def _loops(recipe: Recipe) -> Iterator[Fault]:
    steps = [" ".join(stems(str(step))) for step in recipe.steps]
    said = Counter(" ".join(stems(each)) for step in recipe.steps for each in sentences(str(step)))
    lines = Counter((item.section, item.text.lower()) for item in recipe.ingredients)
    repeated = [
        *(step for step, count in Counter(steps).items() if count > 1 and step.count(" ") > 2),
        *(sentence for sentence, count in said.items() if count > 2 and sentence.count(" ") > 2),
        *(found[1] for step in steps if (found := re.search(r"\b((?:\w+ ){1,8}?)\1\1\1", f"{step} "))),
        *(line for (_, line), count in lines.items() if count > 3),
    ]
    if repeated:
        yield Fault("loop", "", f'The recipe repeats itself: "{repeated[0][:60]}".')


def _undercooked(recipe: Recipe, uses: dict[int, int]) -> Iterator[Fault]:
    meant_raw = re.search(_LIMITS["raw_dishes"], f"{recipe.title} {recipe.description}", re.I)
    for index, item in enumerate(recipe.ingredients):
        if not (item.food and "raw" in item.food.traits and index in uses):
            continue
        is_poultry = item.food.group == "poultry" and not item.food.is_a("duck", "game meat", "offal")
        if re.search(
            r"\b(?:cooked|smoked|cured|canned|cans?|tins?|roasted|grilled|fried|leftover|crumbled|rotisserie)\b",
            item.text,
            re.I,
        ):
            continue
        later = " ".join(map(str, recipe.steps[uses[index] :]))
        times = [duration.most for duration in durations_in(later)]
        inside = [found.celsius for found in temperatures_in(later) if 40 < found.celsius < 100]
        if not HEATS.search(later):
            if is_poultry or not meant_raw:
                yield Fault("undercooked", item.name, f"No step cooks the {item.name}.")
        elif is_poultry and inside and max(inside) < _LIMITS["poultry_celsius"]:
            yield Fault("undercooked", item.name, f"The {item.name} must reach 74°C (165°F).")
        elif is_poultry and times and sum(times) < _LIMITS["poultry_minutes"] and "until" not in later:
            yield Fault("undercooked", item.name, f"The {item.name} is not cooked for long enough.")


def _temperatures(recipe: Recipe) -> Iterator[Fault]:
    for number, step in enumerate(map(str, recipe.steps), 1):
        for found in temperatures_in(step):
            if found.celsius > _LIMITS["oven_celsius"]:
                said = step[found.start : found.end]
                yield Fault(
                    "temperature", said, f"Step {number} asks for {said}, hotter than a kitchen oven."
                )
