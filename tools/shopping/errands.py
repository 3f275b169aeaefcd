"""Carrying out what is said about single items and the pantry. Each returns what to say."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tools.base.errors import BadInput
from tools.base.text import joined
from tools.recipe.ingredient import Ingredient
from tools.recipe.words import singular
from tools.shopping.basket import Basket
from tools.shopping.goods import DATA
from tools.shopping.loose import goods_named
from tools.shopping.needs import needs_of
from tools.shopping.requests import PATTERNS, REQUESTS, Action, is_a_thing, things_in
from tools.shopping.rows import Row


def _add(basket: Basket, thing: str) -> str:
    basket.add_line(thing)
    return f"Added: {thing}."


def _out(basket: Basket, thing: str) -> str:
    with suppress(BadInput):
        basket.run_out(thing)
        if _rows_for(basket, thing):
            return f"The pantry no longer has {thing}, so it is on the list."
        basket.add_line(thing)
        return f"Out of the pantry and on the list: {thing}."
    return _add(basket, thing)


def _have(basket: Basket, thing: str) -> str:
    lasting = all(need.good.aisle not in DATA["perishable"] for need in needs_of(Ingredient(thing)))
    return _keep(basket, thing, lasting=lasting)


def _keep(basket: Basket, thing: str, *, lasting: bool = True) -> str:
    basket.have(thing, lasting=lasting)
    similar = ""
    if not Ingredient(thing).quantity:
        basket.drop_extra(thing)
        with suppress(BadInput):
            similar = f' "{basket.find(thing).name}" is still on the list; name it if you have that.'
    return (
        f"In the pantry: {thing}." if lasting else f"At home, until the list is cleared: {thing}."
    ) + similar


def _unkeep(basket: Basket, thing: str) -> str:
    basket.run_out(thing)
    return f"Out of the pantry: {thing}."


def _remove(basket: Basket, thing: str) -> str:
    if PATTERNS["what_i_have"].fullmatch(thing):
        return 'Tell me what you have, as in "I have rice and 2 onions".'
    for row in (rows := _class_of(basket, thing)):
        basket.drop(row)
    return f"Off the shopping list: {joined(row.name for row in rows) or basket.remove(thing)}."


def _tick(basket: Basket, thing: str, *, ticked: bool = True) -> str:
    for row in (rows := _class_of(basket, thing) or [basket.find(thing)]):
        basket.tick(row, ticked=ticked)
    return f"{'Ticked off' if ticked else 'Still to buy'}: {joined(row.name for row in rows)}."


def _ask(basket: Basket, thing: str) -> str:
    if not (rows := _rows_for(basket, thing)):
        with suppress(BadInput):
            rows = [basket.find(thing)]
    states = (
        f"{row.name}{f' ({row.amount})' * bool(row.amount)}{', ticked off' * row.ticked}" for row in rows
    )
    if rows:
        return f"On the list: {joined(states)}."
    at_home = _stock(basket, thing)
    return f'There is no "{thing}" on the list.' + f" At home: {joined(at_home)}." * bool(at_home)


def _stock(basket: Basket, thing: str) -> list[str]:
    goods = [need.good for need in needs_of(Ingredient(thing))]
    return [
        line
        for line in basket.pantry
        if any(
            each.covers(own.good) or own.good.covers(each)
            for own in needs_of(Ingredient(line))
            for each in goods
        )
    ]


def _ask_pantry(basket: Basket, thing: str) -> str:
    at_home = _stock(basket, thing)
    return f"At home: {joined(at_home)}." if at_home else f"Not in the pantry, as far as I know: {thing}."


def _double(basket: Basket, thing: str) -> str:
    row = basket.find(thing)
    if not row.amount:
        raise BadInput(f'The list has no amount for {row.name}; say how much, as in "add 2 {row.name}".')
    for line in row.as_lines(row.name):
        basket.add_line(line)
    return f"Doubled: {row.name}."


def _set(basket: Basket, line: str) -> str:
    if needs := needs_of(Ingredient(line)):
        with suppress(BadInput):
            basket.remove(needs[0].good.name)
    basket.add_line(line)
    return f"Now {line}."


def _swap(basket: Basket, old: str, new: str) -> str:
    row = basket.find(old)
    basket.remove(row.name)
    for line in [new] if Ingredient(new).quantity else row.as_lines(new):
        basket.add_line(line)
    return f"On the list, {new} takes the place of {row.name}. No recipe was changed."


def _rows_for(basket: Basket, thing: str) -> list[Row]:
    goods = [need.good for need in needs_of(Ingredient(thing))]
    return [
        row for row in basket.rows() if not row.is_at_home and any(each.covers(row.good) for each in goods)
    ]


def _class_of(basket: Basket, thing: str) -> list[Row]:
    """The items that "everything", "spices" or "staples" stands for."""
    rows, word = [row for row in basket.rows() if not row.is_at_home], thing.lower().removeprefix("pantry ")
    if PATTERNS["everything"].fullmatch(word) or word in ("lot", "rest"):
        return rows
    if word in REQUESTS["groups"]:
        return [row for each in REQUESTS["groups"][word] for row in _rows_for(basket, each)]
    return [row for row in rows if row.good.aisle == REQUESTS["aisles"].get(singular(word))]


_FOR_EACH: dict[str, Callable[[Basket, str], str]] = {
    "add": _add,
    "out": _out,
    "have": _have,
    "keep": _keep,
    "unkeep": _unkeep,
    "remove": _remove,
    "tick": _tick,
    "untick": partial(_tick, ticked=False),
    "ask": _ask,
    "ask_pantry": _ask_pantry,
    "double": _double,
    "set": _set,
}


def run_errand(basket: Basket, action: Action) -> list[str]:
    """A thing that is not on the list does not stop the others."""
    said = []
    for place, thing in enumerate(things_in(action.what)):
        if place and PATTERNS["a_reason"].search(thing) and not goods_named(thing):
            continue
        try:
            if action.name in ("add", "out", "have", "keep") and not is_a_thing(thing):
                said.append(f'I could not read "{thing}" as a thing to buy, such as "2 lemons".')
            elif action.name == "swap":
                said.append(_swap(basket, thing, action.to))
            elif action.to:
                said.append(_set(basket, action.to if Ingredient(action.to).food else f"{action.to} {thing}"))
            else:
                said.append(_FOR_EACH[action.name](basket, thing))
        except BadInput as error:
            said.append(str(error))
    return _gathered(said)


def _gathered(lines: list[str]) -> list[str]:
    """ "Ticked off: eggs." and "Ticked off: milk." are one sentence."""
    groups: dict[str, list[str]] = {}
    for line in lines:
        opening, colon, rest = line.partition(": ")
        is_short = colon and rest.count(". ") == 0
        groups.setdefault(opening if is_short else line, []).extend(
            [rest.removesuffix(".")] if is_short else []
        )
    return [f"{opening}: {joined(names)}." if names else opening for opening, names in groups.items()]
