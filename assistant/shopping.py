"""`Assistant.shopping`."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from tools.recipe.recipe import Recipe
from tools.shopping.items import ShoppingList

if TYPE_CHECKING:
    from assistant.api import Assistant
    from tools.shopping.basket import Basket


class Shopping:
    """The home's one list, and its pantry. No model is loaded. Each change returns the list as it then stands."""

    def __init__(self, assistant: "Assistant") -> None:
        self._assistant = assistant

    @property
    def list(self) -> ShoppingList:
        with self._basket() as basket:
            return basket.shown(self._assistant._restrictions)

    @property
    def pantry(self) -> tuple[str, ...]:
        """What is at home, a line each: "salt", "500 g rice"."""
        with self._basket() as basket:
            return tuple(basket.pantry)

    def add(self, *wanted: Recipe | str) -> ShoppingList:
        """Recipes, or lines such as "2 l milk". A recipe that is on the list already takes its own place."""
        with self._basket() as basket:
            for each in wanted:
                basket.add_recipe(each) if isinstance(each, Recipe) else basket.add_line(each)
        return self.list

    def remove(self, *unwanted: Recipe | str) -> ShoppingList:
        """Recipes, their titles, or the names of items."""
        with self._basket() as basket:
            for each in unwanted:
                basket.remove_recipe(each) if isinstance(each, Recipe) else basket.remove(each)
        return self.list

    def tick(self, *names: str, ticked: bool = True) -> ShoppingList:
        with self._basket() as basket:
            for name in names:
                basket.tick(basket.find(name), ticked=ticked)
        return self.list

    def clear(self, *, only_ticked: bool = False) -> ShoppingList:
        """The pantry stays."""
        with self._basket() as basket:
            basket.clear(only_ticked=only_ticked)
        return self.list

    def have(self, *lines: str) -> ShoppingList:
        """Put things in the pantry. Without an amount, there is always enough."""
        with self._basket() as basket:
            for line in lines:
                basket.have(line)
        return self.list

    def run_out(self, *names: str) -> ShoppingList:
        """Take things out of the pantry."""
        with self._basket() as basket:
            for name in names:
                basket.run_out(name)
        return self.list

    def undo(self) -> ShoppingList:
        """Take back the last change to the list or the pantry."""
        with self._basket() as basket:
            basket.undo()
        return self.list

    def _basket(self) -> "AbstractContextManager[Basket]":
        from tools.shopping.basket import opened

        return opened(self._assistant._database)
