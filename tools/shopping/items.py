"""The shopping list as it is shown."""

from dataclasses import dataclass
from itertools import groupby

from tools.base.text import joined


@dataclass(frozen=True)
class Item:
    name: str
    """No other item has it. `tick` and `remove` take it."""
    amount: str
    """Empty where no line gives one; "200 g + 2 cans" where amounts cannot be added."""
    aisle: str
    recipes: tuple[str, ...] = ()
    """The titles of those that need it."""
    note: str = ""
    """Such as "optional" or "100 g at home"."""
    ticked: bool = False
    warnings: tuple[str, ...] = ()
    """What it has against the household's restrictions."""

    @property
    def line(self) -> str:
        """With its box and its warnings."""
        return "  ".join((f"{'☑' if self.ticked else '☐'} {self}", *(f"⚠ {each}" for each in self.warnings)))

    def __str__(self) -> str:
        return self.name + f": {self.amount}" * bool(self.amount) + f" ({self.note})" * bool(self.note)


@dataclass(frozen=True)
class ShoppingList:
    items: tuple[Item, ...] = ()
    """In the order of the aisles, ticked or not."""
    recipes: tuple[str, ...] = ()
    at_home: tuple[str, ...] = ()
    """What the recipes need and the pantry has enough of."""
    warnings: tuple[str, ...] = ()
    """What the check against the household's restrictions cannot see."""

    def aisles(self) -> dict[str, list[Item]]:
        return {aisle: list(items) for aisle, items in groupby(self.items, lambda item: item.aisle)}

    def __str__(self) -> str:
        lines = [f"Shopping list for {joined(self.recipes)}" if self.recipes else "Shopping list"]
        for aisle, items in self.aisles().items():
            lines += ["", aisle]
            lines += (item.line for item in items)
        if not self.items:
            lines = [*lines, "Nothing to buy."] if self.recipes else ["The shopping list is empty."]
        if self.at_home:
            lines += ["", f"At home: {joined(self.at_home)}."]
        return "\n".join((*lines, *(f"⚠ {warning}" for warning in self.warnings)))
