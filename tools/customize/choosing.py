"""Swapping in the food that the cook chose: its form, its amount, and whether it can do the job."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tools.base.errors import Declined
from tools.base.text import capitalized, joined
from tools.customize.adding import add_line, line_to_add, permitted
from tools.customize.draft import Draft
from tools.customize.starches import is_other_starch, soaks_up, starch_line
from tools.customize.swapping import KINSHIP, are_related, family_of, use_substitute
from tools.customize.wishes import Thing
from tools.recipe.amounts import amounts_in_line
from tools.recipe.edits import Remove, Replace
from tools.recipe.foods import Food, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import short_name
from tools.recipe.measures import grams, kitchen_amount, system_of
from tools.recipe.recipe import Recipe
from tools.recipe.restating import purposes_of, restated
from tools.recipe.roles import applies, is_among, roles_of
from tools.recipe.substitutes import (
    Substitute,
    is_needed,
    known_substitute,
    substitutes_for,
    why_irreplaceable,
)


def swap_for(draft: Draft, index: int, name: str, *, amount: str = "", partners: Sequence[str] = ()) -> None:
    """Use the food that the cook chose. `partners` are others that they named with it."""
    name = _fitting_form(draft, index, name)
    permitted(draft, name)
    for rule in KINSHIP["unfit"]:
        if re.search(rule["title"], draft.recipe.title, re.I) and re.search(rule["line"], name):
            raise Declined(rule["reason"])
    _swap_in(draft, index, name, amount, partners)
    food = Ingredient(name).food
    included = KINSHIP["includes"].get(food.name if food else "", ())
    for each in draft.each(
        n for n, item in enumerate(draft.recipe.ingredients) if is_among(item.food, included)
    ):
        draft.apply(Remove(draft.line(each)))


def _swap_in(draft: Draft, index: int, name: str, amount: str, partners: Sequence[str]) -> None:
    recipe, old = draft.recipe, draft.recipe.ingredients[index]
    food = Ingredient(name).food
    if (
        is_among(food, ["rice", "pasta"])
        and "batter" in roles_of(recipe, index)
        and not is_among(old.food, ["rice", "pasta"])
    ):
        raise Declined(f"{capitalized(name)} would stay hard in a batter or a dough.")
    if not amount and is_other_starch(old.food, food) and not soaks_up(draft, index, food):
        use_substitute(draft, index, Substitute((permitted(draft, starch_line(recipe, old, name)),)))
    elif not amount and (known := known_substitute(recipe, index, name, draft.restrictions, partners)):
        lines = tuple(_unheaped(recipe, old, line) for line in known.lines)
        use_substitute(draft, index, replace(known, lines=lines))
    elif are_related(old.food, food) or not old.food:
        if (
            (reason := why_irreplaceable(recipe, index))
            and old.food
            and food
            and not _is_close(old.food, food)
        ):
            raise Declined(f"{capitalized(name)} cannot take the place of the {old.name}. {reason}")
        line = (
            ", ".join([f"{amount} {name}", *purposes_of(old)])
            if amount
            else restated(old, _prepared(old, name), system_of(recipe), _ratio(old, name))
        )
        use_substitute(
            draft, index, Substitute((permitted(draft, line if amount else _unheaped(recipe, old, line)),))
        )
    elif not is_needed(recipe, index):
        where = "top" if "garnish" in roles_of(recipe, index) else ""
        draft.apply(Remove(draft.line(index)))
        add_line(draft, line_to_add(draft.recipe, name, amount), where)
    else:
        options = [
            short_name(Ingredient(each.lines[0]))
            for each in substitutes_for(recipe, index, draft.restrictions)
            if each.lines
        ]
        advice = f"Try {joined(options[:3], 'or')}." if options else why_irreplaceable(recipe, index)
        raise Declined(f"{capitalized(name)} cannot do the job of the {old.name} here. {advice}".strip())


def use_blend(draft: Draft, thing: Thing) -> bool:
    """One jar in place of the spices that it is mixed from. False unless the recipe has several of those."""
    kinds = KINSHIP["blends"].get(thing.food.name if thing.food else "", ())
    items = draft.recipe.ingredients
    spoons = {
        n: item.quantity
        for n, item in enumerate(items)
        if is_among(item.food, kinds)
        and item.quantity
        and item.quantity.unit
        and item.quantity.unit.kind == "volume"
    }
    if len(spoons) < 2:
        return False
    first, *others = spoons
    total = spoons[first] * (sum(each.size for each in spoons.values()) / spoons[first].size)
    line = permitted(draft, f"{kitchen_amount(total, thing.food, system_of(draft.recipe))} {thing.name}")
    draft.apply(Replace(draft.line(first), line))
    for index in draft.each(others):
        draft.apply(Remove(draft.line(index)))
    return True


def _unheaped(recipe: Recipe, old: Ingredient, line: str) -> str:
    """A head of lettuce is a weight of kale, not thirteen cups of it."""
    new = Ingredient(line)
    is_heap = (
        new.quantity and new.quantity.unit and new.quantity.unit.kind == "volume" and new.quantity.most > 6
    )
    if not (is_heap and new.grams and "cup" in line) or (old.quantity and old.quantity.unit):
        return line
    amount = amounts_in_line(line)[0]
    return f"{kitchen_amount(grams(new.grams), new.food, system_of(recipe))}{line[amount.end :]}"


def _is_close(old: Food, new: Food) -> bool:
    return old.group == new.group or {old.group, new.group} <= {"meat", "poultry"}


def _ratio(old: Ingredient, name: str) -> Fraction:
    """Strong foods go in by the pinch where mild ones went in by the spoon, and dried beans swell."""
    if is_among(old.food, ["legume"]) and "dried" in old.text and re.match("canned|tinned|cooked", name):
        return Fraction(5, 2)

    def strength(food: Food | None) -> Fraction:
        if food and food.group == "herb" and food.name.startswith("dried "):
            return Fraction(3)
        kinds = food.lineage if food else ()
        return Fraction(
            next((KINSHIP["strengths"][kind] for kind in kinds if kind in KINSHIP["strengths"]), 1)
        )

    return strength(old.food) / strength(Ingredient(name).food)


def _prepared(old: Ingredient, name: str) -> str:
    """A large piece in place of small ones must be cut."""
    is_small = is_among(old.food, ["shrimp", "scallop", "squid", "legume"]) and not is_among(
        old.food, ["tofu", "tempeh"]
    )
    food = Ingredient(name).food
    if (
        is_among(food, ["legume"])
        and not is_among(food, ["tofu", "tempeh", "chickpea tofu"])
        and not is_among(old.food, ["legume"])
    ):
        return f"{name}, cooked or canned, drained"
    if is_among(food, ["shrimp"]) and not is_among(old.food, ["shellfish"]):
        return f"{name}, peeled"
    if is_among(food, ["cookie", "cracker"]) and re.search("crushed|crumbs", old.text):
        return f"{name}, finely crushed"
    if is_small and is_among(food, ["meat", "poultry", "fish", "tofu", "paneer"]) and "ground" not in name:
        return f"{name}, cut into bite-size pieces"
    return name


def _fitting_form(draft: Draft, index: int, name: str) -> str:
    """ "Orange" for lemon zest is orange zest, and "beef" for ground pork is ground beef."""
    old, food = draft.recipe.ingredients[index], food_named(name)
    if not (food and old.food):
        return name
    if is_among(food, ["zucchini"]) and "sheets" in roles_of(draft.recipe, index):
        return name
    for rule in KINSHIP["cuts"].get(food.name, ()):
        if applies(rule, roles_of(draft.recipe, index)):
            return str(rule["use"])
    if is_among(food, ["fish"]) and "fillets" in old.text and not re.search("fillet|canned|tinned", name):
        return f"{name} fillets"
    if is_among(old.food, ["dried fruit"]) and is_among(food_named(f"dried {name}"), ["dried fruit"]):
        return name if is_among(food, ["dried fruit"]) or "fresh" in name else f"dried {name}"
    if name.endswith("pastry") and old.quantity and not old.quantity.unit and "(" not in old.text:
        return f"{name} sheets"
    part = old.food.name.rpartition(" ")[2]
    is_made_of = (
        part in KINSHIP["parts"]
        and not is_other_starch(old.food, food)
        and (food.group != old.food.group or food.group == "fruit")
    )
    # Butter for oil is butter, not butter oil.
    is_made_of &= food.name.rpartition(" ")[2] not in KINSHIP["parts"] and family_of(food) != "fat"
    return form if is_made_of and food_named(form := f"{food.name} {part}") else name
