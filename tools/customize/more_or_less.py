"""Wishes for more, less or none of a food."""

from collections.abc import Iterator

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.base.text import joined
from tools.customize.adding import add_line, line_to_add
from tools.customize.amounts import multiply, take_share, top_up
from tools.customize.bakes import holds_the_bake, mind_the_bake
from tools.customize.crustless import can_be_crustless, drop_crust
from tools.customize.draft import Draft
from tools.customize.swapping import replace_or_drop, separate
from tools.customize.targets import (
    lines_for,
    lines_of_part,
)
from tools.customize.wishes import VAGUE_COUNTS, Thing, Wish
from tools.recipe.amounts import amounts_in_line
from tools.recipe.edits import RemoveStep, RewriteStep, SetAmount
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_edits import without_mention
from tools.recipe.measures import times_as_much
from tools.recipe.restrictions import Restriction
from tools.recipe.roles import dish_roles, is_among, roles_of
from tools.recipe.words import is_plural

_ADDITIONS = load_toml(__file__, "additions.toml")


def each_line(draft: Draft, thing: Thing) -> Iterator[int]:
    # An earlier wish may have seen to it.
    if not ((found := lines_for(draft.recipe, thing)) or lines_for(draft.original, thing)):
        verb = "are" if is_plural(thing.name.split()[-1]) else "is"
        raise Unclear(f"There {verb} no {thing.name} in this recipe. Which ingredient do you mean?")
    if any(len(draft.recipe.ingredients[index].foods) > 1 for index in found):
        for index in draft.each(found):
            separate(draft, index)
        found = lines_for(draft.recipe, thing)
    return draft.each(found)


def amount_wished(thing: Thing) -> str:
    """ "An onion" is one; "a spinach" is no amount."""
    if thing.amount not in VAGUE_COUNTS:
        return thing.amount
    return (
        VAGUE_COUNTS[thing.amount]
        if thing.food
        and (thing.food.grams_each or 0) >= 5
        and is_among(thing.food, ["fruit", "vegetable", "egg"])
        else ""
    )


def add_food(draft: Draft, thing: Thing) -> None:
    if not thing.food:
        raise Unclear(f"Which {thing.name} would you like to add?")
    recipe = draft.recipe
    same = [n for n in lines_for(recipe, thing) if is_among(recipe.ingredients[n].food, [thing.food.name])]
    same = [n for n in same if thing.where not in ("top", "side") or "topping" in roles_of(recipe, n)]
    same = [
        n
        for n in same
        if thing.food.vague
        or thing.name.split()[-1].rstrip("s") in recipe.ingredients[n].name.lower()
        or recipe.ingredients[n].food is thing.food
    ]
    if (
        same
        and amount_wished(thing)
        and top_up(draft, same[0], Ingredient(f"{amount_wished(thing)} {thing.name}"))
    ):
        return
    if same and multiply(draft, same[0], 1.5):
        draft.remark(f"It already had {recipe.ingredients[same[0]].name}, so I added more.")
        return
    name = thing.name if "mixed" in thing.name else _ADDITIONS["specific"].get(thing.food.name, thing.name)
    if dish_roles(recipe) >= {"sweet", "batter"} and not (thing.amount or thing.where in ("top", "side")):
        name = _ADDITIONS["flavorings"].get(thing.name, name)
    if is_among(thing.food, ["nut"]) and name.endswith(("nut", "almond", "pecan", "cashew")):
        name = name if is_among(thing.food, ["coconut"]) else f"{name}s"
    add_line(
        draft,
        line_to_add(recipe, name, amount_wished(thing)),
        thing.where,
        lines_of_part(recipe, thing.where),
    )


def take_out(draft: Draft, thing: Thing, kind: str, suits: str = "") -> None:
    lines = lines_for(draft.recipe, thing)
    if kind == "remove" and len(lines) == 1 and _is_a_part_of(draft.recipe.ingredients[lines[0]], thing):
        change_amount(draft, thing, Wish("shift", factor=-1, amount=amount_wished(thing)))
        return
    is_crust = bool(lines) and all(is_among(draft.recipe.ingredients[n].food, ["pastry"]) for n in lines)
    if is_crust and kind == "remove" and can_be_crustless(draft.recipe):
        drop_crust(draft, lines)
        return
    # "The sauce" of a dish is not its soy sauce and its mustard.
    if thing.name == "sauce" and (
        len(lines) > 1 or any("sauce" not in draft.recipe.ingredients[n].name for n in lines)
    ):
        raise Unclear("Which ingredients do you mean by the sauce?")
    restrictions = (
        [*draft.restrictions, Restriction(thing.food.name, "dislike")]
        if thing.food and kind == "remove"
        else draft.restrictions
    )
    label = [Restriction(suits, "diet")] if suits else []
    for index in each_line(draft, thing):
        if not (thing.where == "top" and kind == "remove" and _take_off_top(draft, index)):
            replace_or_drop(draft, index, [*restrictions, *label], prefer_dropping=kind == "remove")


def _is_a_part_of(item: Ingredient, thing: Thing) -> bool:
    """ "Take out one egg" leaves the others."""
    amount = amount_wished(thing)
    return bool(amount) and (times_as_much(Ingredient(f"{amount} {item.name}"), item) or 1) < 1


def _take_off_top(draft: Draft, index: int) -> bool:
    """Where one line goes both in and on the dish, only its last use goes."""
    recipe = draft.recipe
    links = [link for sentence in draft.sentences() for link in sentence.links if link.means(index)]
    if len(links) < 2 or "topping" in roles_of(recipe, index):
        return False
    text = without_mention(recipe, links[-1])
    draft.apply(RewriteStep(links[-1].step + 1, text) if text else RemoveStep(links[-1].step + 1))
    take_share(draft, index, recipe, links[-1])
    return True


def change_amount(draft: Draft, thing: Thing, wish: Wish) -> None:
    if wish.kind == "more" and not lines_for(draft.recipe, thing):
        add_food(draft, thing)
        return
    if not (lines := list(each_line(draft, thing))):
        return
    if wish.kind in ("set", "shift"):
        if len(lines) > 1:
            raise Unclear(f"Which one: {joined((str(draft.recipe.ingredients[n]) for n in lines), 'or')}?")
        before, item = draft.recipe, draft.recipe.ingredients[lines[0]]
        is_counted = item.food and item.food.grams_each and not is_among(item.food, ["cheese"])
        if wish.amount.isdigit() and item.quantity and item.quantity.unit and not is_counted:
            raise Unclear(f"{wish.amount} of what? The recipe has: {item}.")
        if wish.kind == "set":
            draft.apply(SetAmount(draft.line(lines[0]), _written(wish.amount)))
        elif not top_up(draft, lines[0], Ingredient(f"{wish.amount} {item.name}"), wish.factor):
            raise Unclear(f"How much {thing.name} should there be in all? The recipe has: {item}.")
        old, new = before.ingredients[lines[0]].grams, draft.recipe.ingredients[lines[0]].grams
        mind_the_bake(draft, before, lines[0], new / old if old and new else 1)
        return
    if wish.factor <= 0:
        take_out(draft, thing, "remove")
        return
    changed = False
    for index in draft.each([n for n in lines if "side" not in roles_of(draft.recipe, n)] or lines):
        is_bound = holds_the_bake(draft.recipe, index) and wish.kind != "times"
        factor = min(max(wish.factor, 0.75), 1.25) if is_bound else wish.factor
        mind_the_bake(draft, draft.recipe, index, factor)
        changed |= multiply(draft, index, factor, exactly=wish.kind == "times" and factor in (0.5, 2, 3))
    if not changed:
        raise Unclear(
            f"How much {thing.name} would you like? The recipe has: {draft.recipe.ingredients[lines[0]]}."
        )


def _written(amount: str) -> str:
    found = amounts_in_line(f"{amount} of it")
    return str(found[0].quantity) + amount[found[0].end :] if found else amount
