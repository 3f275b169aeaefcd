"""Carrying out wishes, one at a time."""

from collections.abc import Iterator, Sequence

from tools.base.data import load_toml
from tools.base.errors import Declined, Unclear
from tools.base.text import joined
from tools.customize.adding import add_line, line_to_add
from tools.customize.amounts import multiply, take_share, top_up
from tools.customize.bakes import holds_the_bake, mind_the_bake
from tools.customize.choosing import swap_for, use_blend
from tools.customize.crustless import can_be_crustless, drop_crust
from tools.customize.draft import Draft
from tools.customize.halves import swap_half
from tools.customize.parts import Part, buy_part, drop_part, replace_part, scale_part
from tools.customize.swapping import family_of, replace_or_drop, separate
from tools.customize.targets import (
    kinship,
    line_described,
    line_to_replace,
    lines_for,
    lines_of_part,
    part_meant,
)
from tools.customize.wishes import VAGUE_COUNTS, Thing, Wish
from tools.recipe.amounts import amounts_in_line
from tools.recipe.edits import Remove, RemoveStep, RewriteStep, SetAmount
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_edits import without_mention
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.roles import dish_roles, is_among, roles_of
from tools.recipe.substitutes import is_needed
from tools.recipe.words import is_plural

_ADDITIONS = load_toml(__file__, "additions.toml")


def grant(draft: Draft, wish: Wish) -> None:
    """Any wish about named foods."""
    if wish.kind in ("remove", "more", "less", "times", "buy") and (
        part := part_meant(draft.recipe, wish.olds[0])
    ):
        _change_part(draft, part, wish)
        return
    match wish.kind:
        case "buy":
            _buy(draft, wish.olds[0])
        case "swap" | "exchange":
            _swap(draft, wish.olds, wish.news, is_either_way=wish.kind == "exchange")
        case "share":
            _share(draft, (wish.olds or wish.news)[0], wish.news[0])
        case "use":
            for thing in wish.news:
                _use(draft, thing, wish.unlike, is_instead=wish.where == "instead")
        case "add":
            for thing in wish.news:
                _add(draft, thing)
        case "lack" | "replace" | "remove":
            for thing in wish.olds:
                _take_out(draft, thing, wish.kind)
        case _:
            for thing in wish.olds:
                _change_amount(draft, thing, wish)


def _change_part(draft: Draft, part: Part, wish: Wish) -> None:
    if wish.kind == "remove":
        drop_part(draft, part)
    elif wish.kind == "buy":
        buy_part(draft, part, wish.olds[0].name)
    else:
        scale_part(draft, part, wish.factor)


def _buy(draft: Draft, thing: Thing) -> None:
    if not lines_for(draft.recipe, thing):
        raise Unclear(f"Which ingredients should the bought {thing.name} take the place of?")
    draft.remark(f"Bought {thing.name} goes in just the same way.")


def _lines(draft: Draft, thing: Thing) -> Iterator[int]:
    # An earlier wish may have seen to it.
    if not ((found := lines_for(draft.recipe, thing)) or lines_for(draft.original, thing)):
        verb = "are" if is_plural(thing.name.split()[-1]) else "is"
        raise Unclear(f"There {verb} no {thing.name} in this recipe. Which ingredient do you mean?")
    if any(len(draft.recipe.ingredients[index].foods) > 1 for index in found):
        for index in draft.each(found):
            separate(draft, index)
        found = lines_for(draft.recipe, thing)
    return draft.each(found)


def _amount(thing: Thing) -> str:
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


def _swap(draft: Draft, olds: Sequence[Thing], news: Sequence[Thing], *, is_either_way: bool) -> None:
    is_pair = len(olds) == len(news) == 1
    if is_pair and olds[0].name == news[0].name and _amount(news[0]):
        _change_amount(draft, olds[0], Wish("set", amount=_amount(news[0])))
        return
    # People say "swap tofu for the chicken" as well as "swap the chicken for tofu".
    if (
        is_pair
        and not lines_for(draft.recipe, olds[0])
        and lines_for(draft.recipe, news[0])
        and is_either_way
    ):
        olds, news = news, olds
    if is_pair and not lines_for(draft.recipe, olds[0]) and (part := part_meant(draft.recipe, olds[0])):
        _swap_part(draft, part, news[0])
        return
    pairs = zip(olds, news, strict=True) if len(olds) == len(news) else ((old, news[0]) for old in olds)
    partners = [thing.name for thing in news[1:]] if len(olds) != len(news) else []
    for old, new in pairs:
        is_mixed = len(lines_for(draft.recipe, old)) > 1
        is_broad = bool(old.food and old.food.vague) and is_mixed
        for index in _lines(draft, old):
            if is_mixed and _is_for_frosting(draft.recipe, index, new):
                draft.remark(f"The frosting keeps its {old.name}, as it needs a fat that is solid.")
                continue
            # Brown sugar for "the sugar" leaves the brown sugar as it is.
            if new.food is not old.food and is_mixed and draft.recipe.ingredients[index].food is new.food:
                continue
            # With lentils for "the meat", the pancetta just goes.
            if is_broad and family_of(old.food) == "protein" and not is_needed(draft.recipe, index):
                draft.apply(Remove(draft.line(index)))
                continue
            swap_for(
                draft,
                index,
                new.name,
                amount=new.amount * (new.amount not in VAGUE_COUNTS),
                partners=partners,
            )
    for thing in news[1:] if partners else ():
        if lines_for(draft.recipe, thing):
            continue
        # "Salmon and haddock for the cod" share its weight.
        if family_of(thing.food) == family_of(news[0].food) and len(news) == 2 and not thing.amount:
            _share(draft, news[0], thing)
        else:
            _add(draft, thing)


def _swap_part(draft: Draft, part: Part, new: Thing) -> None:
    if is_among(new.food, part.row.get("instead", ())):
        replace_part(draft, part, new.name)
        return
    items = draft.recipe.ingredients
    line = max(part.lines, key=lambda n: (kinship(draft.recipe, n, new), items[n].grams or 0))
    if not kinship(draft.recipe, line, new):
        raise Declined(
            f"I do not know how to use {new.name} in place of the whole {part.name}. "
            f"It is made of the {joined(items[n].name for n in part.lines)}; name one of those to swap."
        )
    swap_for(draft, line, new.name)


def _is_for_frosting(recipe: Recipe, index: int, new: Thing) -> bool:
    return "frosting" in roles_of(recipe, index) and is_among(new.food, ["oil", "fruit", "yogurt"])


def _share(draft: Draft, old: Thing, new: Thing) -> None:
    def weight(thing: Thing) -> float:
        return sum(draft.recipe.ingredients[n].grams or 1 for n in lines_for(draft.recipe, thing))

    if weight(new) > weight(old):
        old, new = new, old
    if old is new:
        lines = [n for n in [line_to_replace(draft.recipe, new, surely=True)] if n is not None]
    else:
        lines = list(_lines(draft, old))
    if not lines:
        raise Unclear(f"Half of which ingredient should be {new.name}?")
    swap_half(draft, max(lines, key=lambda n: draft.recipe.ingredients[n].grams or 0), new.name)


def _use(draft: Draft, thing: Thing, unlike: str, *, is_instead: bool) -> None:
    if use_blend(draft, thing):
        return
    if (index := line_described(draft.recipe, unlike, thing)) is not None:
        swap_for(draft, index, thing.name)
        return
    same = [n for n in lines_for(draft.recipe, thing) if draft.recipe.ingredients[n].food is thing.food]
    if thing.name in ("pasta", "rice", "noodles") and not is_instead:
        same = lines_for(draft.recipe, thing)
    if thing.where in ("top", "side") and not is_instead:
        _add(draft, thing)
    elif thing.amount[:1].isnumeric() and lines_for(draft.recipe, thing):
        _change_amount(draft, thing, Wish("set", amount=_amount(thing)))
    elif same and all(
        word in str(draft.recipe.ingredients[same[0]]).lower() for word in thing.name.split()[:-1]
    ):
        draft.remark(f"The recipe already uses {thing.name}.")
    elif (index := same[0] if same else line_to_replace(draft.recipe, thing, surely=is_instead)) is None:
        if is_instead:
            raise Unclear(f"Which ingredient should the {thing.name} take the place of?")
        _add(draft, thing)
    elif not same and draft.recipe.ingredients[index].food not in {
        item.food for item in draft.original.ingredients
    }:
        _add(draft, thing)  # That place has just gone to another food that was asked for.
    else:
        food = draft.recipe.ingredients[index].food
        # A lemon's zest and its juice change together.
        kind = (
            next((name for name in food.lineage if name in ("lemon", "lime", "orange")), food.name)
            if food
            else ""
        )
        for each in draft.each(
            n
            for n, item in enumerate(draft.recipe.ingredients)
            if n == index
            or (
                is_among(item.food, [kind])
                and item.food
                and (item.food is food or item.food.group == "fruit")
            )
        ):
            swap_for(draft, each, thing.name)


def _add(draft: Draft, thing: Thing) -> None:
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
    if same and _amount(thing) and top_up(draft, same[0], Ingredient(f"{_amount(thing)} {thing.name}")):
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
        draft, line_to_add(recipe, name, _amount(thing)), thing.where, lines_of_part(recipe, thing.where)
    )


def _take_out(draft: Draft, thing: Thing, kind: str) -> None:
    lines = lines_for(draft.recipe, thing)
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
    for index in _lines(draft, thing):
        if not (thing.where == "top" and kind == "remove" and _take_off_top(draft, index)):
            replace_or_drop(draft, index, restrictions, prefer_dropping=kind == "remove")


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


def _change_amount(draft: Draft, thing: Thing, wish: Wish) -> None:
    if wish.kind == "more" and not lines_for(draft.recipe, thing):
        _add(draft, thing)
        return
    if not (lines := list(_lines(draft, thing))):
        return
    if wish.kind == "set":
        if len(lines) > 1:
            raise Unclear(f"Which one: {joined((str(draft.recipe.ingredients[n]) for n in lines), 'or')}?")
        before, item = draft.recipe, draft.recipe.ingredients[lines[0]]
        is_counted = item.food and item.food.grams_each and not is_among(item.food, ["cheese"])
        if wish.amount.isdigit() and item.quantity and item.quantity.unit and not is_counted:
            raise Unclear(f"{wish.amount} of what? The recipe has: {item}.")
        draft.apply(SetAmount(draft.line(lines[0]), _written(wish.amount)))
        old, new = before.ingredients[lines[0]].grams, draft.recipe.ingredients[lines[0]].grams
        mind_the_bake(draft, before, lines[0], new / old if old and new else 1)
        return
    if wish.factor <= 0:
        _take_out(draft, thing, "remove")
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
