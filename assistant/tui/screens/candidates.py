"""The candidates with their agreement, or a search's results: whatever a number would pick from."""

from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from assistant.tui.backstage import Order
from assistant.tui.news import Page
from assistant.tui.screens.base import BACK, PAGING
from assistant.tui.screens.browser import MOVING, Browser, row

if TYPE_CHECKING:
    from assistant.api import Assistant
    from tools.recipe.recipe import Recipe

_BAR_CELLS = 10
_NONE = "A photo, a dish's name or a search brings candidates. They go once you change the recipe."


def _standing(recipe: "Recipe") -> tuple[str, ...]:
    if not (origin := recipe.origin) or origin.candidates < 2:
        return ()
    bar = f"{'█' * round(origin.agreement * _BAR_CELLS):░<{_BAR_CELLS}}"
    return (
        f"{bar} agreement {origin.agreement:.2f}",
        f"{origin.agreeing} of {origin.candidates} alike, confidence {origin.confidence:.0%}",
    )


class Screen(Browser["Recipe"]):
    heading = "Candidates"
    BINDINGS: ClassVar[list[BindingType]] = [BACK, Binding("enter", "pick", "Open"), *MOVING, *PAGING]

    def on_mount(self) -> None:
        self.changed()

    def changed(self) -> None:
        super().changed()
        recipes, current = self.app.chat_screen.candidates, self.app.recipe.page.recipe
        if recipes and recipes is self.items:
            return
        rows = [
            row(f"{number}. {each.title}{' (open)' * (each == current)}", *_standing(each))
            for number, each in enumerate(recipes, 1)
        ]
        self.offer(recipes, rows, if_none=_NONE)

    def preview(self, item: "Recipe") -> None:
        def page(sous: "Assistant") -> Page:
            from assistant.tui.pages import page_of

            return page_of(sous, item, sous.warnings(item))

        self.ask(page, lambda found: self.display_lines(found.lines))

    def action_pick(self) -> None:
        if (place := self.menu.highlighted) is not None:
            self.app.back_to_chat(Order(f"number {place + 1}"))
