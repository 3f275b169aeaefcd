"""The shopping list, to tick off."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from assistant.tui.screens.asking import AskingScreen
from assistant.tui.screens.base import BACK
from tools.base.text import joined, one_line

if TYPE_CHECKING:
    from assistant.api import Assistant
    from assistant.shopping import Shopping
    from tools.shopping.items import Item, ShoppingList

_EMPTY = "The list is empty. r adds the open recipe, and a adds anything else."


class Row(NamedTuple):
    shown: Content
    kind: Literal["text", "item", "recipe", "pantry"] = "text"
    name: str = ""


def _item(item: "Item", *, names_recipes: bool) -> Row:
    shown = Content.assemble(
        "[x] " if item.ticked else "[ ] ",
        (one_line(str(item)), "strike dim" if item.ticked else ""),
        (f"  for {one_line(joined(item.recipes))}" * bool(names_recipes and item.recipes), "dim"),
        *((f"\n    ⚠ {one_line(each)}", "bold $warning") for each in item.warnings),
    )
    return Row(shown, "item", item.name)


def _rows(shopping: "ShoppingList", pantry: Sequence[str]) -> Iterator[Row]:
    def heading(text: str) -> tuple[Row, Row]:
        return Row(Content()), Row(Content.styled(one_line(text), "bold $primary"))

    yield from (Row(Content.styled(f"⚠ {one_line(each)}", "bold $warning")) for each in shopping.warnings)
    if not shopping.items:
        yield Row(Content.styled("Nothing to buy." if shopping.recipes else _EMPTY, "dim"))
    for aisle, items in shopping.aisles().items():
        yield from heading(aisle)
        yield from (_item(each, names_recipes=len(shopping.recipes) > 1) for each in items)
    if shopping.recipes:
        yield from heading("Recipes")
        yield from (Row(Content(f"    {one_line(each)}"), "recipe", each) for each in shopping.recipes)
    if pantry or shopping.at_home:
        yield from heading("At home")
        yield from (Row(Content(f"    {one_line(each)}"), "pantry", each) for each in pantry)
    if shopping.at_home:
        yield Row(Content.styled(f"    Left off the list: {one_line(joined(shopping.at_home))}.", "dim"))


class Screen(AskingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("space,enter", "tick", "Tick", priority=True),
        Binding("a", "add", "Add", priority=True),
        Binding("r", "add_recipe", "Recipe", priority=True),
        Binding("h", "have", "At home", priority=True),
        Binding("d,delete", "remove", "Remove", priority=True),
        Binding("c", "clear", "Clear", priority=True),
        Binding("ctrl+z,u", "undo", "Undo", priority=True),
        Binding("ctrl+y", "copy", "Copy", priority=True),
        *(Binding(key, f"move('cursor_{key}')", show=False, priority=True) for key in ("up", "down")),
        *(Binding(f"page{key}", f"move('page_{key}')", show=False, priority=True) for key in ("up", "down")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.menu = OptionList(id="list", classes="menu")
        self.menu.can_focus = False
        self._rows: Sequence[Row] = ()

    def body(self) -> ComposeResult:
        self.menu.border_title = "Shopping list"
        yield from (self.menu, self.question)

    def on_mount(self) -> None:
        self._change(lambda _: None)

    def changed(self) -> None:
        super().changed()
        self._change(lambda _: None)

    @property
    def _chosen(self) -> Row:
        return Row(Content()) if self.menu.highlighted is None else self._rows[self.menu.highlighted]

    def _change(self, act: "Callable[[Shopping], object]", said: str = "") -> None:
        def work(sous: "Assistant") -> "tuple[ShoppingList, Sequence[str]]":
            act(sous.shopping)
            return sous.shopping.list, sous.shopping.pantry

        def done(found: "tuple[ShoppingList, Sequence[str]]") -> None:
            self._show(*found)
            if said:
                self.app.clear_notifications()
                self.notify(said)

        self.ask(work, done)

    def _show(self, shopping: "ShoppingList", pantry: Sequence[str]) -> None:
        """The highlight stays on its row, or on what has taken that row's place."""
        chosen, place, top = self._chosen, self.menu.highlighted or 0, self.menu.scroll_y
        rows = list(_rows(shopping, pantry))
        self._rows = rows = rows if rows[0].shown else rows[1:]
        self.menu.set_options(Option(each.shown, disabled=each.kind == "text") for each in rows)
        self.menu.scroll_to(y=top, animate=False, immediate=True)
        self.menu.highlighted = min(
            (number for number, each in enumerate(rows) if each.kind != "text"),
            key=lambda number: (rows[number][1:] != chosen[1:], abs(number - place - 0.25)),
            default=None,
        )
        ticked = sum(each.ticked for each in shopping.items)
        self.menu.border_subtitle = f"{ticked} of {len(shopping.items)} ticked" if shopping.items else None

    def action_move(self, how: str) -> None:
        getattr(self.menu, f"action_{how}")()
        if all(each.kind == "text" for each in self._rows[: self.menu.highlighted]):
            self.menu.scroll_home(animate=False)

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def action_tick(self) -> None:
        def toggle(shopping: "Shopping") -> None:
            is_ticked = any(each.ticked for each in shopping.list.items if each.name == row.name)
            shopping.tick(row.name, ticked=not is_ticked)

        if (row := self._chosen).kind == "item":
            self._change(toggle)

    def action_add(self) -> None:
        self.question.ask("Add", "2 l milk", lambda line: self._change(lambda shopping: shopping.add(line)))

    def action_add_recipe(self) -> None:
        if recipe := self.app.recipe.page.recipe:
            self._change(lambda shopping: shopping.add(recipe))
        else:
            self.notify("No recipe is open. In the cookbook (F7), Ctrl+L adds any.")

    def action_have(self) -> None:
        if (row := self._chosen).kind == "item":
            self._change(
                lambda shopping: shopping.have(row.name), f"Moved {row.name} to At home, at the end."
            )

    def action_remove(self) -> None:
        if (row := self._chosen).kind == "pantry":
            self._change(lambda shopping: shopping.run_out(row.name), f"No longer at home: {row.name}.")
        elif row.name:
            self._change(lambda shopping: shopping.remove(row.name), f"Removed {row.name}.")

    def action_clear(self) -> None:
        self._change(lambda shopping: shopping.clear(only_ticked=True), "Cleared what was ticked.")

    def action_undo(self) -> None:
        self._change(lambda shopping: shopping.undo())

    def action_copy(self) -> None:
        self.ask(lambda sous: str(sous.shopping.list), lambda text: self.app.copy("the list", text))
