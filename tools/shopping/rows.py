"""From the recipes' needs, the single items and the pantry to the rows of the list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tools.base.text import folded, joined
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, conflicts, warnings_for
from tools.recipe.words import is_plural, plural, stems
from tools.shopping.goods import DATA, Good, plain_good
from tools.shopping.items import Item, ShoppingList
from tools.shopping.needs import WHOLE, Need, own_pieces
from tools.shopping.totals import Total, less, totals_of, written

Ticks = Mapping[str, tuple[str, dict[str, float]]]


@dataclass
class Row:
    good: Good
    name: str = ""
    uses: dict[int, list[Need]] = field(default_factory=dict)
    """By recipe."""
    extras: list[Need] = field(default_factory=list)
    recipes: list[str] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_at_home: bool = False
    ticked: bool = False

    @property
    def needs(self) -> list[Need]:
        return [*(need for each in self.uses.values() for need in each), *self.extras]

    @property
    def keys(self) -> set[str]:
        return {need.good.key for need in self.needs}

    @property
    def amount(self) -> str:
        return " + ".join(written(total, self.good) for total in self.totals)

    @property
    def sizes(self) -> dict[str, float]:
        return {
            "|".join(each.measure): float(each.amount if each.unit else each.pieces) for each in self.totals
        }

    def as_lines(self, name: str) -> list[str]:
        """Its amounts, as lines of this or another thing."""
        amounts = (written(replace(total, is_rough=False, detail=""), self.good) for total in self.totals)
        return [f"{amount} {name}" for amount in amounts] or [name]


def rows_of(
    recipes: Sequence[tuple[str, list[Need]]], extras: Sequence[Need], pantry: Sequence[Need], ticks: Ticks
) -> list[Row]:
    """In the order of the aisles. Those that the pantry covers are among them."""
    rows: dict[str, Row] = {}
    goods = {need.good.key: need.good for _, needs in recipes for need in needs}
    for number, (title, needs) in enumerate(recipes):
        for need in needs:
            good = _bought_for(need.good, goods)
            row = rows.setdefault(good.key, Row(good))
            row.recipes += [] if number in row.uses else [title]
            row.uses.setdefault(number, []).append(need)
    for need in extras:
        rows.setdefault(need.good.key, Row(need.good)).extras.append(need)
    stocks = list(pantry)
    for key, row in rows.items():
        _add_up(row, stocks)
        row.name = _name(row)
        if key in ticks:
            words, bought = ticks[key]
            row.ticked = all(size <= bought.get(measure, 0) for measure, size in row.sizes.items())
            row.notes += [] if row.ticked else [f"{words or 'some'} bought already"]
    seen: Counter[str] = Counter()
    for row in rows.values():
        seen[row.name.lower()] += 1
        row.name += f" #{seen[row.name.lower()]}" if seen[row.name.lower()] > 1 else ""
    return sorted(rows.values(), key=lambda row: (DATA["aisles"].index(row.good.aisle), _beside(row)))


def _bought_for(good: Good, goods: Mapping[str, Good]) -> Good:
    """The unsalted butter of one recipe will do for the butter of another."""
    if not good.food or good.words:
        return good
    marked = (replace(good, words=frozenset(words.split())) for words in DATA["words"]["will_do"])
    kinds = (*map(plain_good, DATA["will_do"].get(good.food.name, ())), *marked)
    return next((goods[each.key] for each in kinds if each.key in goods), good)


def _beside(row: Row) -> tuple[str, str]:
    """Red onions come next to onions."""
    name = row.good.food.name if row.good.food else row.name.partition(" or ")[0]
    return "".join(stems(name)[-1:]), folded(row.name)


def _add_up(row: Row, stocks: list[Need]) -> None:
    """The pantry counts against the recipes only: a thing that was asked for by name is wanted anyway."""
    row.totals = totals_of(row.good, [*row.uses.values(), row.extras])
    measured = [need for need in row.needs if need.is_measured]
    if all(need.is_optional for need in row.needs):
        row.notes.append("optional")
    if measured and (len(measured) < len(row.needs) or any(need.is_open for need in measured)):
        row.notes.append(
            "plus a little more" if all(each.quantity for each in row.extras) else "plus what you added"
        )
    if parts := dict.fromkeys(need.part for need in row.needs if need.part):
        row.notes.append(f"{'some ' * (not all(need.part for need in row.needs))}for {joined(parts)}")
    for place, stock in enumerate(stocks if row.uses else ()):
        if not stock.good.covers(row.good):
            continue
        wanted = totals_of(row.good, list(row.uses.values()))
        left, used = less(wanted, stock) if stock.quantity else ([], 0)
        if not left:
            row.totals, row.notes, row.is_at_home = totals_of(row.good, [row.extras]), [], not row.extras
        else:
            row.totals = less(row.totals, stock)[0]
            row.notes.append(f"{'besides' if used else 'check'} the {stock.line} at home")
        if stock.quantity and used:
            # What is left of it may serve another row, as butter does for unsalted butter.
            rest = Fraction(1 - used)
            stocks[place] = replace(
                stock, quantity=stock.quantity * rest, weight=stock.weight and stock.weight * rest
            )
        break


def _name(row: Row) -> str:
    """The shortest that the lines have for it, and in the plural if several are counted."""
    food, names = row.good.food, [need.good.name for need in row.needs if need.good.key == row.good.key]
    if not food:
        return min(names, key=len)
    if not row.good.words and own_pieces(row.good)[0]:
        return food.name
    noun = stems(food.name)[-1:]
    name = min(names, key=lambda each: (stems(each)[-1:] != noun, len(each.split()), not is_plural(each)))
    counts = [each.pieces for each in row.totals if each.measure._replace(each="") == WHOLE]
    *first, last = name.split(" ")
    is_counted = counts and stems(name)[-1:] == noun and "of" not in first and not own_pieces(row.good)[0]
    return " ".join((*first, plural(last))) if is_counted and sum(counts) > 1 else name


def shown(
    rows: Sequence[Row], recipes: Sequence[tuple[str, Recipe]], restrictions: Sequence[Restriction]
) -> ShoppingList:
    """`recipes` come with their labels. What breaks a restriction is flagged even if it need not be bought."""
    caveats = dict.fromkeys(each.caveat for each in restrictions if each.caveat)
    wanted = [row for row in rows if not row.is_at_home]

    def against(line: Ingredient) -> list[str]:
        return [each for each in warnings_for(Recipe("", (line,), ()), restrictions) if each not in caveats]

    def flags(row: Row) -> tuple[str, ...]:
        if not restrictions or row.good.aisle == "Household":
            return ()
        lines = dict.fromkeys(need.line for need in row.needs)
        return tuple(dict.fromkeys(each for line in lines for each in against(line)))

    items = tuple(
        Item(
            row.name,
            row.amount,
            row.good.aisle,
            tuple(row.recipes),
            "; ".join(row.notes),
            row.ticked,
            flags(row),
        )
        for row in wanted
    )
    listed = {need.line for row in wanted for need in row.needs}
    warnings = []
    for _, recipe in recipes:
        found = list(conflicts(recipe, restrictions))
        flagged = {each.restriction for each in found if each.certain and each.ingredient in listed}
        # The "yolks" of a step are the listed eggs.
        unlisted = dict.fromkeys(
            each.ingredient
            for each in found
            if each.ingredient not in listed
            and (each.ingredient in recipe.ingredients or each.restriction not in flagged)
        )
        warnings += [
            f"{each} That is in {recipe.title}, and not on the list."
            for line in unlisted
            for each in against(line)
        ]
    at_home = tuple(row.name for row in rows if row.is_at_home)
    return ShoppingList(
        items, tuple(label for label, _ in recipes), at_home, (*warnings, *(caveats if items else ()))
    )
