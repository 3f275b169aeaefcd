"""Carrying out wishes, one at a time."""

from collections.abc import Sequence

from tools.base.errors import Declined, Unclear
from tools.base.text import joined
from tools.customize.choosing import swap_for, use_blend
from tools.customize.draft import Draft
from tools.customize.halves import swap_half
from tools.customize.more_or_less import add_food, amount_wished, change_amount, each_line, take_out
from tools.customize.parts import Part, buy_part, drop_part, replace_part, scale_part
from tools.customize.swapping import family_of
from tools.customize.targets import (
    kinship,
    line_described,
    line_to_replace,
    lines_for,
    part_meant,
)
from tools.customize.wishes import VAGUE_COUNTS, Thing, Wish
from tools.recipe.edits import Remove
from tools.recipe.recipe import Recipe
from tools.recipe.roles import is_among, roles_of
from tools.recipe.substitutes import is_needed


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
                add_food(draft, thing)
        case "lack" | "replace" | "remove":
            for thing in wish.olds:
                take_out(draft, thing, wish.kind, wish.suits)
        case _:
            for thing in wish.olds:
                change_amount(draft, thing, wish)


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


def _swap(draft: Draft, olds: Sequence[Thing], news: Sequence[Thing], *, is_either_way: bool) -> None:
    is_pair = len(olds) == len(news) == 1
    if is_pair and olds[0].name == news[0].name and amount_wished(news[0]):
        change_amount(draft, olds[0], Wish("set", amount=amount_wished(news[0])))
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
    # "Corn tortillas, not flour" is about the flour tortillas.
    is_unlisted = is_pair and not lines_for(draft.recipe, olds[0])
    if is_unlisted and (index := line_described(draft.recipe, olds[0].name, news[0])) is not None:
        swap_for(draft, index, news[0].name)
        return
    pairs = zip(olds, news, strict=True) if len(olds) == len(news) else ((old, news[0]) for old in olds)
    partners = [thing.name for thing in news[1:]] if len(olds) != len(news) else []
    for old, new in pairs:
        is_mixed = len(lines_for(draft.recipe, old)) > 1
        is_broad = bool(old.food and old.food.vague) and is_mixed
        for index in each_line(draft, old):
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
            add_food(draft, thing)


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
        lines = list(each_line(draft, old))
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
        add_food(draft, thing)
    elif thing.amount[:1].isnumeric() and lines_for(draft.recipe, thing):
        change_amount(draft, thing, Wish("set", amount=amount_wished(thing)))
    elif same and all(
        word in str(draft.recipe.ingredients[same[0]]).lower() for word in thing.name.split()[:-1]
    ):
        draft.remark(f"The recipe already uses {thing.name}.")
    elif (index := same[0] if same else line_to_replace(draft.recipe, thing, surely=is_instead)) is None:
        if is_instead:
            raise Unclear(f"Which ingredient should the {thing.name} take the place of?")
        add_food(draft, thing)
    elif not same and draft.recipe.ingredients[index].food not in {
        item.food for item in draft.original.ingredients
    }:
        add_food(draft, thing)  # That place has just gone to another food that was asked for.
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
