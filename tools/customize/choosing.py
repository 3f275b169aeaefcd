"""Swapping in the food that the cook chose: its form, its amount, and whether it can do the job."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.base.text import capitalized, joined
from tools.customize.adding import add_line, line_to_add, permitted
from tools.customize.draft import Draft
from tools.customize.starches import is_other_starch, soaks_up, starch_line
from tools.customize.swapping import are_related, family_of, use_substitute
from tools.recipe.amounts import amounts_in_line
from tools.recipe.edits import Remove
from tools.recipe.foods import Food, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_edits import short_name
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

_DATA = load_toml(__file__, "kinship.toml")


def swap_for(draft: Draft, index: int, name: str, *, amount: str = "", partners: Sequence[str] = ()) -> None:
    """Use the food that the cook chose. `partners` are others that they named with it."""
    recipe, old = draft.recipe, draft.recipe.ingredients[index]
    name = _fitting_form(draft, index, name)
    permitted(draft, name)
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
            else restated(old, _prepared(old, name), system_of(recipe), _ratio(old.food, food))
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


def _ratio(old: Food | None, new: Food | None) -> Fraction:
    """Strong foods go in by the pinch where mild ones went in by the spoon."""

    def strength(food: Food | None) -> Fraction:
        if food and food.group == "herb" and food.name.startswith("dried "):
            return Fraction(3)
        kinds = food.lineage if food else ()
        return Fraction(next((_DATA["strengths"][kind] for kind in kinds if kind in _DATA["strengths"]), 1))

    return strength(old) / strength(new)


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
    if is_small and is_among(food, ["meat", "poultry", "fish", "tofu", "paneer"]) and "ground" not in name:
        return f"{name}, cut into bite-size pieces"
    return name


def _fitting_form(draft: Draft, index: int, name: str) -> str:
    """ "Orange" for lemon zest is orange zest, and "beef" for ground pork is ground beef."""
    old, food = draft.recipe.ingredients[index], food_named(name)
    if not (food and old.food):
        return name
    for rule in _DATA["cuts"].get(food.name, ()):
        if applies(rule, roles_of(draft.recipe, index)):
            return str(rule["use"])
    part = old.food.name.rpartition(" ")[2]
    is_made_of = (
        part in _DATA["parts"]
        and not is_other_starch(old.food, food)
        and (food.group != old.food.group or food.group == "fruit")
    )
    # Butter for oil is butter, not butter oil.
    is_made_of &= food.name.rpartition(" ")[2] not in _DATA["parts"] and family_of(food) != "fat"
    return form if is_made_of and food_named(form := f"{food.name} {part}") else name
