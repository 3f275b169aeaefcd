"""Adding a food, in an amount that suits the servings and at a moment that suits the food."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Declined, Unclear
from tools.base.text import capitalized
from tools.customize.doneness import doneness, is_raw, kind_of
from tools.customize.draft import Draft
from tools.customize.placing import MOMENTS, in_part, place_of, precede, write_in
from tools.measure.minutes import written_time
from tools.recipe.amounts import amounts_in_line
from tools.recipe.change import Change, make_change
from tools.recipe.edits import Add
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import short_name
from tools.recipe.measures import kitchen_amount, system_of
from tools.recipe.numbers import exact
from tools.recipe.quantity import Quantity
from tools.recipe.recipe import Recipe
from tools.recipe.restating import counted, weighed_out
from tools.recipe.roles import dish_roles, is_among, portions
from tools.recipe.substitutes import free_from, is_made_free_from

_DATA = load_toml(__file__, "additions.toml")


def line_to_add(recipe: Recipe, name: str, amount: str = "", times: float = 1) -> str:
    """`times` the usual amount for the servings, unless the cook gave one."""
    food = Ingredient(name).food
    kinds = (*food.lineage, food.group) if food else ()
    if food and food.name.startswith(("dried ", "ground ")) and food.group == "herb":
        kinds = ("spice",)
    # "Meat" and "vegetable" are kinds too, and say less than the food's own group.
    template = next((_DATA["servings"][kind] for kind in kinds if kind in _DATA["servings"]), None)
    if template is None:
        raise Unclear(f"How much {name} should go in, and in which step?")
    serving, _, note = template.format(name).replace("cloves clove", "clove").partition(", ")
    if re.search(
        r"\b(?:chopped|sliced|diced|grated|shredded|minced|crushed|mashed|ground|dried|powder)\b", name
    ):
        note = ""
    if is_among(food, ["chocolate"]) and "savory" in dish_roles(recipe):
        times /= 3
    if is_among(food, ["grain", "pasta"]) and "soup" in dish_roles(recipe):
        times /= 2
    if amount:
        line = f"{amount} {name}"
        note = note.removeprefix("cooked or canned, ") if re.search("can|tin", amount) else note
        line = line if line[0].isnumeric() else capitalized(line)
    else:
        line = measured(recipe, serving, times)
    return ", ".join(filter(None, (line, note)))


def measured(recipe: Recipe, serving: str, times: float = 1) -> str:
    """A line for one serving, made into one for the recipe in its own units."""
    each = amounts_in_line(serving)[0]
    name, food = serving[each.end :].strip(), Ingredient(serving).food
    total, system = each.quantity * exact(portions(recipe) * times), system_of(recipe)
    if not (total.unit and total.unit.kind == "mass") or is_among(food, ["pasta"]):
        return counted(kitchen_amount(total, food, system), name)
    line = weighed_out(float(total.size), name, system)
    count = Ingredient(line).quantity
    is_odd = count and not count.unit and count.size > 1
    return counted(Quantity(Fraction(ceil(count.size))), name) if count and is_odd else line


def permitted(draft: Draft, line: str) -> str:
    """The line, labelled where only some brands would do. Raises Declined where none would."""
    item = Ingredient(line)
    if broken := next((each for each in draft.restrictions if each.rules_out(item)), None):
        is_only_gluten = all(each.tags == {"gluten"} for each in draft.restrictions if each.rules_out(item))
        if is_only_gluten and is_made_free_from(item.food):
            draft.remark(f"The usual {item.name} has gluten, so buy the gluten-free kind.")
            return free_from(line, draft.restrictions, certain=True)
        whose = f" ({broken.person}, {broken.reason})" if broken.person else ""
        version = free_from(item.name, draft.restrictions, certain=True)
        is_sold = is_made_free_from(item.food) and version != item.name
        advice = f"Ask for {version.lower()}, or name" if is_sold else "Name"
        raise Declined(
            f"I left out the {item.name}, which goes against: {broken}{whose}. {advice} something else."
        )
    return free_from(line, draft.restrictions)


def add_line(draft: Draft, line: str, where: str = "", beside: Sequence[int] = ()) -> None:
    """`where` is "top", "side" or a part of the dish, if the cook said, and `beside` that part's lines."""
    item = Ingredient(line := permitted(draft, line))
    way, name = _way(item), short_name(item)
    if (kind := kind_of(item)) and kind.tough:
        raise Declined(
            f"{capitalized(name)} needs hours of cooking. Add a tender cut, or some that is cooked."
        )
    if where == "side" and is_among(item.food, _DATA["crudites"]):
        way, line = {"at": {}}, f"{line.partition(', ')[0]}, cut into sticks"
    at = way["at"]
    if where in _DATA["places"]:
        melted = {
            moment: at[moment] for moment in ("on_pizza", "baked_on") if moment in at and where == "top"
        }
        at = {**melted, **_DATA["places"][where]}
    elif where and (part := in_part(draft, where, beside)):
        at = {"part": ""}
    for moment, sentence in at.items():
        found = part if moment == "part" else place_of(draft, MOMENTS[moment])
        if found:
            step = write_in(
                draft,
                *found,
                name,
                sentence.format(name),
                before=MOMENTS.get(moment, {}).get("before", False),
            )
            is_cooked = moment in way.get("cooked_by", ()) or (moment == "batter" and "grated" in line)
            if "first" in way and not is_cooked:
                step = cook_first(draft, item, step)
            if cut := MOMENTS.get(moment, {}).get("cut"):
                line = re.sub(r", (?:cut into small dice|diced|chopped|finely chopped)$", f", {cut}", line)
            draft.apply(Add(line, step + 1))
            return
    raise Unclear(f"In which step should the {name} go?")


def finish_with(recipe: Recipe, line: str, sentence: str) -> Change:
    """The sentence goes where the dish is served."""
    draft = Draft(recipe, ())
    if found := place_of(draft, MOMENTS["end"]):
        draft.apply(Add(line, write_in(draft, *found, "", sentence, before=False) + 1))
    return make_change(recipe, draft.edits)


def cook_first(draft: Draft, item: Ingredient, step: int) -> int:
    """Insert a step that cooks it. Returns that step, from 0."""
    way, kind = _way(item), kind_of(item)
    time = written_time(*kind.minutes["fry"]) if kind and "fry" in kind.minutes else "a few minutes"
    text = way["first"].format(
        short_name(item), time=time, cue=doneness(draft.recipe, kind) if kind else "done"
    )
    draft.cook_longer(way["minutes"])
    return precede(draft, step, text)


def _way(item: Ingredient) -> dict[str, Any]:
    return next(
        (
            way
            for way in _DATA["ways"]
            if (is_among(item.food, way["foods"]) or ("raw flesh" in way["foods"] and is_raw(item)))
            and not is_among(item.food, way.get("not_foods", ()))
            and not ("first" in way and re.search(r"\b(?:cooked|boiled)\b(?! or)", item.text))
        ),
        {"at": {"end": "Serve with the {}."}},
    )
