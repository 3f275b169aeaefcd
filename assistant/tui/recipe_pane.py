"""The chat's right side: the open recipe, a draft, or the recipe as code."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.tui.chat_lines import table
from assistant.tui.news import Page, Rendered
from assistant.tui.pane import CHANGED, Line, Pane
from assistant.tui.places import PLACES
from tools.base.text import number_of

if TYPE_CHECKING:
    from tools.code.code import Form

_FORM_NAMES = {
    "diagram": "Diagram",
    "python": "Python",
    "json": "JSON",
    "mermaid": "Mermaid",
    "triples": "Triples",
}
_NEXT_FORM: "dict[Form | None, Form]" = {None: "diagram", "diagram": "python"}
_TOUR = {PLACES[name].key.upper(): PLACES[name].purpose for name in ("cookbook", "cook", "list", "keys")}
NO_RECIPE = Page(
    [Line("The recipe will appear here.", "quiet"), Line(), *table(_TOUR | {"^P": "find any command"}, 4)]
)
_DRAFT_LABEL = Line("DRAFT: the nearest cookbook recipe, to read while I work. It may change.", "warning")


class RecipePane(Pane):
    def __init__(self, render: Callable[[Page, "Form"], None]) -> None:
        super().__init__(id="recipe")
        self.page = NO_RECIPE
        self._render_behind = render
        self._form: Form | None = None
        self._rendered: Rendered | None = None

    @property
    def is_draft(self) -> bool:
        return self.has_class("draft")

    @property
    def to_copy(self) -> tuple[str, str] | None:
        """What it is, and its text."""
        if rendered := self._code_in_view:
            return f"the {_FORM_NAMES[rendered.form]} view", rendered.text
        return ("the recipe", self.page.recipe.to_text()) if self.page.recipe else None

    def open(self, page: Page, form: "Form | None" = None) -> None:
        """The cook keeps their place in a dish, unless there is a new warning at its top."""
        # Another dish opens as a recipe, with its allergens in view.
        self._choose_form(form or (self._form if page.is_same_dish else None))
        keeps_place = page.is_same_dish and set(page.warnings) <= set(self.page.warnings)
        self.page = page
        self.restore()
        if keeps_place:
            self.reveal("added")
        else:
            self.scroll_home(animate=False)

    def show_draft(self, page: Page) -> None:
        self._draw(page, is_draft=True)
        self.scroll_home(animate=False)

    def restore(self) -> None:
        self._draw(self.page)

    def next_form(self) -> None:
        self._choose_form(_NEXT_FORM.get(self._form))
        self.restore()

    def take(self, rendered: Rendered) -> None:
        if rendered.page is self.page and rendered.form == self._form:
            is_new_view, self._rendered = self._rendered is None, rendered
            if not self.is_draft:
                self.restore()
                if is_new_view and not self.page.warnings:
                    self.scroll_to_text("SERVINGS =")  # Past a program's imports.

    def _choose_form(self, form: "Form | None") -> None:
        if form != self._form:
            self._form, self._rendered = form, None
            self.scroll_home(animate=False)

    def _draw(self, page: Page, *, is_draft: bool = False) -> None:
        count = len(page.warnings)
        warnings = f" · ⚠ {number_of(count, 'warning')}" if count else ""
        form = None if is_draft else self._form
        self.border_title = (_FORM_NAMES[form] if form else "Draft" if is_draft else "Recipe") + warnings
        is_marked = not form and any(line.look == "added" for line in page.lines)
        self.border_subtitle = (
            f"{CHANGED} just changed" if is_marked else "PgUp PgDn" if page.recipe else None
        )
        self.set_class(is_marked, "changed")
        self.set_class(is_draft, "draft")
        if not form:
            self.show([_DRAFT_LABEL, Line(), *page.lines] if is_draft else page.lines)
        elif rendered := self._code_in_view:
            self.show([*(Line(warning, "alert", "⚠ ") for warning in page.warnings), *rendered.lines])
        else:
            self._render_behind(page, form)

    @property
    def _code_in_view(self) -> Rendered | None:
        rendered = self._rendered
        return rendered if rendered and rendered.page is self.page and rendered.form == self._form else None
