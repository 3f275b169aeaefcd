"""The one checker, for recipes from any source."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal

from tools.base.data import load_toml
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import first_uses, is_staple, links_of, unlisted_foods
from tools.recipe.needs import is_aside
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, conflicts
from tools.recipe.step_words import HEATS, sentences
from tools.recipe.timing import durations_in, temperatures_in

Kind = Literal["empty", "unlisted", "unused", "amount", "loop", "undercooked", "temperature", "restriction"]
_LIMITS = load_toml(__file__, "limits.toml")
_DISCARDED, _RAW_DISH, _READY = (
    re.compile(_LIMITS[name], re.I) for name in ("discarded", "raw_dishes", "ready")
)
_OWN_PURPOSE = re.compile(r"\bfor (?:the )?(?:\w+ing|(?:work )?surface|pan|tin|dish|grill)\b", re.I)
_SUMMED = re.compile(r"\b(?:plus|both|all)\b|\band \S+ \S+$", re.I)
_ZERO = re.compile(r"0+(?:[.,]0+)?\s(?!flour)")
_WORD = re.compile(r"\w+")
_SAID_OFTEN = re.compile(r"(?:preheat|season)(?: \S+){0,8}$|do ahead")
_STUTTER = re.compile(r" ((?:\w+ ){1,8}?)\1\1\1")
_ONLY_HEAT = re.compile(r"\b(?:heat|oven|brown sugar)\b", re.I)
_OVEN_LIT = re.compile(r"\b(?:pre-?)?heat (?:the |your |an )?oven\b", re.I)
_OVEN_USED = re.compile(
    r"\b(?:oven|baked?|baking(?! sheet| pa| dish| powder| soda| t)"
    r"|(?:roast|broil|toast|brais|cook|grill|heat|reheat)(?:e|ing)?)\b",
    re.I,
)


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
        *_listed_twice(recipe),
        *_amounts(recipe),
        *_loops(recipe),
        *_undercooked(recipe, uses),
        *_idle_oven(recipe),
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
    # What takes the place of a line that no step used is not used either.
    inherited = sum(fault.kind == "unused" for fault in known.difference(faults))
    new = [fault for fault in faults if fault not in known]
    excused = [fault for fault in new if fault.kind == "unused"][:inherited]
    return [fault for fault in new if fault not in excused]


def _unlisted(recipe: Recipe) -> Iterator[Fault]:
    for link in unlisted_foods(recipe):
        name = str(recipe.steps[link.step])[link.start : link.end].lower()
        yield Fault("unlisted", name, f"Step {link.step + 1} uses {name}, which is not in the list.")


def _unused(recipe: Recipe, uses: dict[int, int]) -> Iterator[Fault]:
    unused = [item for index, item in enumerate(recipe.ingredients) if index not in uses]
    text = _text_from(recipe, 0).lower() if unused else ""
    for item in unused:
        if not (item.optional or _goes_without_saying(item, text)):
            yield Fault("unused", item.name, f"No step uses the {item.name}.")


def _listed_twice(recipe: Recipe) -> Iterator[Fault]:
    """Two lines for a food that the steps fetch once. Only then is the flow graph built, to see which is left."""
    items = recipe.ingredients
    lines = Counter(item.food for item in items if item.food and item.quantity and not item.optional)
    for food in (food for food, count in lines.items() if count > 1 and not is_staple(food)):
        twins = {index for index, item in enumerate(items) if item.food is food}
        links = [link for link in links_of(recipe) if not twins.isdisjoint(link.ingredients)]
        if (
            len(links) != 1
            or links[0].several
            or _SUMMED.search(str(recipe.steps[links[0].step]), 0, links[0].end)
        ):
            continue
        from tools.recipe.flow.building import flow_of

        for item in (
            items[each.line]
            for each in flow_of(recipe).unused
            if each.line in twins and each.line is not None
        ):
            if item.quantity and not (
                item.optional or _goes_without_saying(item, _text_from(recipe, 0).lower())
            ):
                # Not the bare name, by which repair would drop both lines.
                yield Fault(
                    "unused",
                    f"second {item.name}",
                    f'The {item.name} is listed twice, and no step uses "{item}".',
                )


def _goes_without_saying(item: Ingredient, steps: str) -> bool:
    food = item.food
    if not item.quantity and (not food or is_staple(food) or is_aside(item.text)):
        return True
    if not food:
        return False
    return bool(
        food.group == "other"
        or food.is_a("water", "ice")
        or _OWN_PURPOSE.search(item.text)
        or (is_staple(food) and "season" in steps)
        or (food.group == "fat" and ("grease" in steps or "spray" in steps))
    )


def _text_from(recipe: Recipe, step: int) -> str:
    return " ".join(map(str, recipe.steps[step:]))


def _limit(food: Food | None) -> float:
    kinds = _LIMITS["kinds"]
    named = next((kinds[name] for name in food.lineage if name in kinds), None) if food else None
    return float(named or _LIMITS["groups"].get(food and food.group, _LIMITS["default"]))


def _amounts(recipe: Recipe) -> Iterator[Fault]:
    served = recipe.servings if recipe.makes and recipe.makes.verb == "Serves" else None
    batches = max(1, *(item.factor for item in recipe.ingredients))
    servings = served or max(recipe.servings or 0, _LIMITS["servings_if_unstated"] * batches)
    fries = cache(lambda: bool(_DISCARDED.search(_text_from(recipe, 0))))
    for index, item in enumerate(recipe.ingredients):
        if _ZERO.match(item.text):
            yield Fault("amount", item.name, f"The amount of {item.name} is zero.")
        elif item.grams and (
            (item.grams / servings > _limit(item.food) and not _is_discarded(item, recipe.title, fries()))
            or _is_too_salty(recipe, index, item.grams, served)
        ):
            yield Fault("amount", item.name, f'"{item}" is too much for this recipe.')


def _is_discarded(item: Ingredient, title: str, fries: bool) -> bool:
    """Frying oil, brine and the like."""
    is_said = bool(_DISCARDED.search(f"{item.text} {item.section} {title}"))
    if item.food and item.food.group == "fat":
        return is_said or fries
    return is_said and bool(item.food and item.food.is_a("salt", "water", "baking soda"))


def _is_too_salty(recipe: Recipe, index: int, grams: float, served: float | None) -> bool:
    limits, item = _LIMITS["salt"], recipe.ingredients[index]
    if not (item.food and item.food.is_a("salt") and grams >= limits["least"]):
        return False
    weights = [each.grams for each in recipe.ingredients if each.quantity]
    known = [weight for weight in weights if weight]
    is_weighed = len(known) >= limits["weighed"] * len(weights)
    is_salty = (served and grams / served > limits["a_serving"]) or (
        is_weighed and grams / sum(known) > limits["share"]
    )
    purpose = (item.text.partition(",")[2], item.section, recipe.title)
    if not is_salty or any(re.search(limits["not_eaten"], text, re.I) for text in purpose):
        return False
    steps = {link.step for link in links_of(recipe) if link.means(index)}
    uses = " ".join(str(recipe.steps[step]) for step in steps)
    return not re.search(limits["poured_away"], f"{item.text} {uses}", re.I)


def _loops(recipe: Recipe) -> Iterator[Fault]:
    if repeated := next(_repeats(recipe), None):
        yield Fault("loop", "", f'The recipe repeats itself: "{repeated[:60]}".')


def _repeats(recipe: Recipe) -> Iterator[str]:
    """A long recipe may well say "season with salt" three times, and heat the oven twice."""
    steps = [" ".join(_WORD.findall(str(step).lower())) for step in recipe.steps]
    yield from (step for step, following in pairwise(steps) if step == following and step)
    for step, count in Counter(steps).items():
        if count > 1 and step.count(" ") > 2 and (count > 2 or not _SAID_OFTEN.match(step)):
            yield step
    said = Counter(each.lower() for step in recipe.steps for each in sentences(str(step)))
    for sentence, count in said.items():
        if count > (5 if _SAID_OFTEN.match(sentence) else 2) and sentence.count(" ") > 2:
            yield sentence
    yield from (found[1] for step in steps if (found := _STUTTER.search(f" {step} ")))
    for item, count in Counter(recipe.ingredients).items():
        if count > (6 if is_staple(item.food) else 3):
            yield item.text


def _temperatures(recipe: Recipe) -> Iterator[Fault]:
    for number, step in enumerate(map(str, recipe.steps), 1):
        for found in temperatures_in(step):
            if found.celsius > _LIMITS["oven_celsius"]:
                said = step[found.start : found.end]
                yield Fault(
                    "temperature", said, f"Step {number} asks for {said}, hotter than a kitchen oven."
                )


def _undercooked(recipe: Recipe, uses: dict[int, int]) -> Iterator[Fault]:
    meant_raw = _RAW_DISH.search(f"{recipe.title} {recipe.description}")
    cooking_from = cache(lambda step: _Cooking(_text_from(recipe, step)))
    for index, item in enumerate(recipe.ingredients):
        food = item.food
        if not (food and index in uses and "raw" in food.traits):
            continue
        if _READY.search(item.text):
            continue
        is_poultry = food.group == "poultry" and not food.is_a(*_LIMITS["served_pink"])
        cooking = cooking_from(uses[index])
        if not cooking.happens:
            if is_poultry or not meant_raw:
                yield Fault("undercooked", item.name, f"No step cooks the {item.name}.")
        elif is_poultry and cooking.is_too_cool:
            yield Fault("undercooked", item.name, f"The {item.name} must reach 74°C (165°F).")
        elif is_poultry and cooking.is_too_short:
            yield Fault("undercooked", item.name, f"The {item.name} is not cooked for long enough.")


def _idle_oven(recipe: Recipe) -> Iterator[Fault]:
    text = _text_from(recipe, 0)
    if (lit := _OVEN_LIT.search(text)) and not _OVEN_USED.search(text, lit.end()):
        yield Fault("undercooked", "oven", "The oven is heated, but no step uses it.")


@dataclass
class _Cooking:
    """What the steps do, from the first that uses a raw food."""

    text: str

    @cached_property
    def happens(self) -> bool:
        """ "Heat the oil" cooks nothing, unless a time or a sign of doneness follows."""
        if HEATS.search(_ONLY_HEAT.sub("", self.text)):
            return True
        heat = HEATS.search(self.text)
        return bool(heat and (durations_in(self.text[heat.end() :]) or "until" in self.text[heat.end() :]))

    @cached_property
    def is_too_cool(self) -> bool:
        inside = [found.celsius for found in temperatures_in(self.text) if 40 < found.celsius < 100]
        return bool(inside) and max(inside) < _LIMITS["poultry_celsius"]

    @cached_property
    def is_too_short(self) -> bool:
        if "until" in self.text:
            return False
        return bool(
            0 < sum(duration.most for duration in durations_in(self.text)) < _LIMITS["poultry_minutes"]
        )
