"""What is on the list and what is at home, as it is stored. The items are worked out from it afresh."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tools.base.database import Database
from tools.base.errors import BadInput
from tools.base.text import joined, one_line
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.words import stems
from tools.shopping.goods import Good
from tools.shopping.items import ShoppingList
from tools.shopping.needs import Need, needs_of
from tools.shopping.rows import Row, rows_of, shown

MAX_RECIPES = 200
MAX_LINES = 1000
MAX_LINE_LENGTH = 200


@dataclass
class Entry:
    recipe: Recipe
    dish: int | None = None
    """Its first version in a conversation, by which it is known after a change of title."""
    dropped: list[str] = field(default_factory=list)
    """The keys of the goods that were taken off the list."""
    source: list[str] = field(default_factory=list)
    """The lines of the recipe that it was resized from for the list alone, if it was."""

    def is_behind(self, recipe: Recipe) -> bool:
        """Whether the dish has changed since it was added."""
        return (self.source or _lines(self.recipe)) != _lines(recipe)

    @property
    def label(self) -> str:
        makes = self.recipe.makes
        return f"{self.recipe.title} ({str(makes).lower()})" if makes else self.recipe.title

    @property
    def needs(self) -> list[Need]:
        needs = (need for line in self.recipe.ingredients for need in needs_of(line))
        return [need for need in needs if need.good.is_bought and need.good.key not in self.dropped]


@dataclass
class Basket:
    entries: list[Entry] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    ticks: dict[str, tuple[str, dict[str, float]]] = field(default_factory=dict)
    """By good: what was bought, in words and by measure. If more comes to be needed, the tick goes."""
    kept: list[str] = field(default_factory=list)
    """The pantry."""
    for_now: list[str] = field(default_factory=list)
    """What is at home until the list is cleared."""
    before: str = ""
    """All this as it was before the last change."""

    @property
    def pantry(self) -> list[str]:
        return [*self.kept, *self.for_now]

    def rows(self) -> list[Row]:
        recipes = [(entry.recipe.title, entry.needs) for entry in self.entries]
        return rows_of(recipes, _needs(self.extras), _needs(self.pantry), self.ticks)

    def shown(self, restrictions: Sequence[Restriction]) -> ShoppingList:
        return shown(self.rows(), [(entry.label, entry.recipe) for entry in self.entries], restrictions)

    def entry_for(self, recipe: Recipe, dish: int | None = None) -> Entry | None:
        """The same dish, scaled or edited or not. Another recipe of that title is not."""

        def is_same(entry: Entry) -> bool:
            old, new = (
                {item.food or item.name for item in each.ingredients} for each in (entry.recipe, recipe)
            )
            is_alike = 2 * len(old & new) >= len(old | new)
            return (dish is not None and entry.dish == dish) or (
                entry.recipe.title == recipe.title and is_alike
            )

        return next(filter(is_same, self.entries), None)

    def add_recipe(
        self, recipe: Recipe, dish: int | None = None, source: Recipe | None = None
    ) -> Literal["added", "updated", "same"]:
        new = Entry(recipe, dish, source=_lines(source) if source else [])
        if not recipe.ingredients:
            raise BadInput(f"{recipe.title} lists no ingredients.")
        if old := self.entry_for(recipe, dish):
            is_same = old.recipe.ingredients == recipe.ingredients and not old.dropped
            self.entries[self.entries.index(old)] = replace(new, dish=dish or old.dish)
            return "same" if is_same else "updated"
        if len(self.entries) >= MAX_RECIPES:
            raise BadInput(f"The shopping list can hold at most {MAX_RECIPES} recipes.")
        self.entries.append(new)
        return "added"

    def add_line(self, line: str) -> None:
        """Amounts add up. A thing with no amount is listed once."""
        line = _checked(line, self.extras)
        for need in _needs([line]):
            if not need.quantity:
                self.ticks.pop(need.good.key, None)
        if Ingredient(line).quantity or line.lower() not in map(str.lower, self.extras):
            self.extras.append(line)

    def entries_named(self, title: str) -> list[Entry]:
        return [
            each for each in self.entries if stems(title) in (stems(each.recipe.title), stems(each.label))
        ]

    def remove_recipe(self, recipe: Recipe, dish: int | None = None) -> None:
        if not (entry := self.entry_for(recipe, dish)):
            raise BadInput(f"{recipe.title} is not on the shopping list.")
        self.entries.remove(entry)

    def remove(self, name: str) -> str:
        """An item, or else a recipe, whose title may be cut short. Returns what it was called on the list."""
        rows, words = self.rows(), stems(name)
        entries = [] if any(row.name == name for row in rows) else self.entries_named(name)
        try:
            row = None if entries else self.find(name)
        except BadInput:
            row, entries = (
                None,
                [each for each in self.entries if stems(each.recipe.title)[-len(words) :] == words],
            )
            if len(entries) != 1:
                raise
        if row:
            self.drop(row)
            return row.name
        self.entries.remove(entries[-1])
        return entries[-1].recipe.title

    def tick(self, row: Row, *, ticked: bool = True) -> None:
        self.ticks.pop(row.good.key, None)
        if ticked:
            self.ticks[row.good.key] = (row.amount, row.sizes)

    def clear(self, *, only_ticked: bool = False) -> None:
        if not only_ticked:
            self.entries, self.extras, self.ticks, self.for_now = [], [], {}, []
        for row in self.rows():
            if row.ticked:
                self.drop(row)

    def have(self, line: str, *, lasting: bool = True) -> None:
        """It takes the place of what was known of that thing."""
        line = _checked(line, self.pantry)
        for need in _needs([line]):
            self.kept, self.for_now = (_without(each, need.good) for each in (self.kept, self.for_now))
        (self.kept if lasting else self.for_now).append(line)

    def drop_extra(self, line: str) -> None:
        for need in _needs([line]):
            self.extras = _without(self.extras, need.good)

    def run_out(self, name: str) -> None:
        named = [need.good for need in _needs([one_line(name)])]
        goods = [
            need.good
            for need in _needs(self.pantry)
            if any(each.covers(need.good) or need.good.covers(each) for each in named)
        ]
        if not goods:
            raise BadInput(f'The pantry has no "{one_line(name)}".')
        for good in goods:
            self.kept, self.for_now = (_without(each, good) for each in (self.kept, self.for_now))

    def find(self, name: str) -> Row:
        """By its name, by another name for it, or by words of its name that no other item has."""
        rows, words = [row for row in self.rows() if not row.is_at_home], set(stems(name))
        goods = [need.good for need in _needs([one_line(name)[:MAX_LINE_LENGTH]])]
        foods = [good.food.name for good in goods if good.food and not good.words]
        found = (
            [row for row in rows if row.name.lower() == name.lower()]
            or [row for row in rows if any(good.key in row.keys for good in goods)]
            or [row for row in rows if any(good.covers(row.good) for good in goods)]
            or [row for row in rows if words and words <= set(stems(row.name)[-len(words) :])]
            or [row for row in rows if row.good.food and row.good.food.is_a(*foods)]
        )
        if not found:
            raise BadInput(f'There is no "{one_line(name)}" on the shopping list.')
        if len(found) > 1:
            raise BadInput(
                f'"{one_line(name)}" could be {joined((row.name for row in found), "or")}; say which.'
            )
        return found[0]

    def undo(self) -> None:
        if not self.before:
            raise BadInput("There is no change to the shopping list to take back.")
        vars(self).update(vars(_loaded(self.before)))

    def drop(self, row: Row) -> None:
        self.extras = _without(self.extras, row.good)
        self.ticks.pop(row.good.key, None)
        for entry in self.entries:
            entry.dropped += sorted(row.keys.intersection(need.good.key for need in entry.needs))


def _lines(recipe: Recipe) -> list[str]:
    return list(map(str, recipe.ingredients))


def _needs(lines: Sequence[str]) -> list[Need]:
    return [need for line in lines if line for need in needs_of(Ingredient(line))]


def _without(lines: Sequence[str], good: Good) -> list[str]:
    """Of "salt and pepper" without the salt, the pepper stays."""
    kept = []
    for line in lines:
        needs = _needs([line])
        others = [need.good.name for need in needs if need.good.key != good.key]
        kept += [line] if len(others) == len(needs) else others
    return kept


def _checked(line: str, lines: Sequence[str]) -> str:
    line = one_line(line).rstrip(":")
    if not any(map(str.isalpha, line)):
        raise BadInput(f'Name a thing, such as "2 lemons", not "{line[:MAX_LINE_LENGTH]}".')
    if len(line) > MAX_LINE_LENGTH or len(lines) >= MAX_LINES:
        raise BadInput(
            f"There can be at most {MAX_LINES:,} things, each of at most {MAX_LINE_LENGTH} characters."
        )
    return line


def _dumped(basket: Basket, **changes: Any) -> str:
    entries = [vars(each) | {"recipe": each.recipe.to_dict()} for each in basket.entries]
    return json.dumps(vars(basket) | {"entries": entries} | changes)


def _loaded(text: str) -> Basket:
    body = json.loads(text)
    entries = [Entry(**each | {"recipe": Recipe.from_dict(each["recipe"])}) for each in body["entries"]]
    return Basket(**body | {"entries": entries})


@contextmanager
def opened(database: Database) -> Iterator[Basket]:
    """Changes are stored together at the end, and not at all after an error."""
    with database.transaction():
        rows = database.rows("SELECT body FROM shopping")
        basket = _loaded(rows[0][0]) if rows else Basket()
        before = _dumped(basket, before="")
        yield basket
        if _dumped(basket, before="") != before:
            keys = {row.good.key for row in basket.rows()}
            basket.ticks = {key: tick for key, tick in basket.ticks.items() if key in keys}
            database.rows("INSERT OR REPLACE INTO shopping VALUES (1, ?)", _dumped(basket, before=before))
