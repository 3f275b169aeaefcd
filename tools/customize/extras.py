"""Small recipes that a cook adds to a dish, such as a crumble top, and treatments such as browning the butter."""

import re
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.customize.adding import measured
from tools.customize.draft import Draft
from tools.customize.fitting import fit_line
from tools.customize.parts import drop_part, part_named
from tools.customize.placing import precede, put_sentence
from tools.customize.wishes import Wish
from tools.recipe.edits import Add, Reword
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import short_name
from tools.recipe.links import first_uses
from tools.recipe.recipe import Recipe
from tools.recipe.roles import applies, dish_roles, is_among, roles_of

_DATA = load_toml(__file__, "extras.toml")
_EXTRAS: dict[str, dict[str, Any]] = _DATA["extras"]


def extras_in(text: str, recipe: Recipe) -> tuple[str, list[Wish]]:
    """A tidied request without the extras that it asks for, and a wish for each of those."""
    wishes = []
    for name, row in _EXTRAS.items():
        tail = _DATA["in_place_of_part"] if "part" in row else ""
        found = re.search(rf"{_DATA['asking']}\b(?:{row['says']})\b{tail}", text)
        if not found or not applies(row, dish_roles(recipe)) or not _is_news(recipe, row):
            continue
        before, after = text[: found.start()], text[found.end() :]
        if not (re.search(_DATA["not_after"], before) or re.match(_DATA["not_before"], after)):
            text = f"{before};{after}"
            wishes.append(Wish("extra", extra=name))
    return text, wishes


def _is_news(recipe: Recipe, row: dict[str, Any]) -> bool:
    if "treats" in row and _treated(recipe, row) is None:
        return False
    return not re.search(row.get("unless", "$^"), " ".join(map(str, _words_of(recipe))), re.I)


def _words_of(recipe: Recipe) -> list[object]:
    return [recipe.title, *(f"{item.section} {item}" for item in recipe.ingredients), *recipe.steps]


def _treated(recipe: Recipe, row: dict[str, Any]) -> int | None:
    lines = [
        n
        for n, item in enumerate(recipe.ingredients)
        if is_among(item.food, row["treats"])
        and not is_among(item.food, row.get("except", ()))
        and applies(row.get("role", {}), roles_of(recipe, n))
    ]
    return next(iter(lines), None)


def add_extra(draft: Draft, name: str) -> None:
    row = _EXTRAS[name]
    if "treats" in row:
        _treat(draft, row)
    else:
        _make(draft, name, row)
    draft.cook_longer(row.get("minutes", 0))
    draft.remark(row.get("remark", ""))


def _treat(draft: Draft, row: dict[str, Any]) -> None:
    if (index := _treated(draft.recipe, row)) is None:
        raise Unclear("Which ingredient do you mean?")
    item = draft.recipe.ingredients[index]
    if (line := re.sub(row.get("stale", "$^"), "", str(item))) != str(item):
        draft.apply(Reword(draft.line(index), line))
    if "first" in row:
        precede(draft, first_uses(draft.recipe).get(index, 0), row["first"].format(short_name(item)))


def _make(draft: Draft, name: str, row: dict[str, Any]) -> None:
    if "part" in row and (part := part_named(draft.recipe, row["part"])):
        drop_part(draft, part)
    amounts = [measured(draft.recipe, each) for each in row["lines"]]
    bare = [amount.partition(", ")[0] for amount in amounts]
    step = put_sentence(draft, {moment: text.format(*bare) for moment, text in row["at"].items()}, name)
    listed = {item.food for item in draft.recipe.ingredients}
    lines = [
        f"{line}, for the {row['for']}" if "for" in row and Ingredient(line).food in listed else line
        for line in amounts
    ]
    draft.apply(*(Add(line, step + 1) for line in lines))
    for index in draft.each(n for n, item in enumerate(draft.recipe.ingredients) if str(item) in lines):
        fit_line(draft, index, draft.restrictions)
