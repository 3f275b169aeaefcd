"""The screen, its keys, and the order in which messages take their turn."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.theme import Theme
from textual.widgets import Footer

from assistant.tui import backstage, chat_lines
from assistant.tui.backstage import Backstage, Page
from assistant.tui.pane import CHANGED, Line, Pane
from assistant.tui.prompt import Prompt
from assistant.tui.status import Options, Status
from tools.base.errors import SousError
from tools.base.job import Progress, Token

if TYPE_CHECKING:
    from tools.code.code import Form

_MOST_CHAT_LINES = 3000
_FORM_NAMES = {
    "diagram": "Diagram",
    "python": "Python",
    "json": "JSON",
    "mermaid": "Mermaid",
    "triples": "Triples",
}
_NEXT_FORM: "dict[Form | None, Form]" = {None: "diagram", "diagram": "python"}
_NO_RECIPE = Page([Line("The recipe will appear here.", "quiet")])
_DRAFT_LABEL = Line("DRAFT: the nearest cookbook recipe, to read while I work. It may change.", "warning")
_THEME = Theme(
    "sous",
    primary="#e8a15c",
    accent="#e8a15c",
    success="#9ccf7f",
    warning="#f2cc60",
    error="#f08c7c",
    foreground="#e6e1da",
    background="#1c1b1a",
    surface="#1c1b1a",
    panel="#303030",
)


class SousApp(App[str], inherit_bindings=False):
    """Its result is the reason why it could not start, if any."""

    TITLE = "Sous"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "page('recipe', -1)", "Recipe", key_display="pg↑↓", priority=True),
        Binding("pagedown", "page('recipe', 1)", show=False, priority=True),
        Binding("shift+up", "page('chat', -1)", "Chat", key_display="⇧↑↓", priority=True),
        Binding("ctrl+b", "page('chat', -1)", show=False),
        Binding("shift+down,ctrl+f", "page('chat', 1)", show=False, priority=True),
        Binding("ctrl+r", "widen", "Wide"),
        Binding("ctrl+y", "copy_recipe", "Copy", priority=True),
        Binding("ctrl+n", "new", "New"),
        Binding("f1", "keys", "Keys"),
        Binding("f2", "next_form", "Code"),
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("escape", "cancel", "Cancel"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
    ]

    def __init__(self, settings: Mapping[str, Any], resume: bool = False) -> None:
        super().__init__()
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.chat, self.recipe = Pane(id="chat"), Pane(id="recipe")
        self.status, self.options, self.prompt = Status(), Options(), Prompt()
        self._backstage = Backstage(settings, self.post_message)
        self._resume = resume
        self._said: deque[Line] = deque(() if resume else chat_lines.WELCOME, _MOST_CHAT_LINES)
        self._waiting: deque[str] = deque()
        self._streamed = ""
        self._page = _NO_RECIPE
        self._form: Form | None = None
        self._rendered: backstage.Rendered | None = None
        self._is_open = self._is_cancelling = False
        self._loading: Progress | None = Progress("Warming up; you can type already")
        self._working: Progress | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self.chat, self.recipe)
        yield from (self.status, self.options, self.prompt, Footer(compact=True))

    def on_mount(self) -> None:
        self.chat.border_title = "Sous"
        self._show_recipe(self._page)
        self._show_chat()

    def on_ready(self) -> None:
        self._show_status()
        self._backstage.start(resume=self._resume)

    def on_prompt_options(self, message: Prompt.Options) -> None:
        self.options.show(message.names, message.chosen)

    def on_prompt_sent(self, message: Prompt.Sent) -> None:
        if message.text.lower() in ("/quit", "/exit"):
            self.exit()
            return
        self._waiting.append(message.text)
        self._take_next()
        self._reveal_chat()

    def _take_next(self) -> None:
        if self._waiting and self._is_open and not self._working:
            needs_models = self._waiting[0].lower() not in chat_lines.APP_COMMANDS
            if not (needs_models and self._loading):
                text = self._waiting.popleft()
                self._said += chat_lines.from_cook(text)
                self._working = Progress("Thinking")
                self._backstage.send(text)
        self._show_chat()
        self._show_status()
        self.refresh_bindings()

    def on_refused(self, message: backstage.Refused) -> None:
        self.exit(message.reason, return_code=1)

    def on_opened(self, message: backstage.Opened) -> None:
        self._is_open, self._form = True, None
        self._said = deque(message.chat, _MOST_CHAT_LINES)
        self.prompt.remember(*message.sent, *self._waiting)
        self._open_page(message.page or _NO_RECIPE)
        self._take_next()
        self._reveal_chat()

    def on_commands_known(self, message: backstage.CommandsKnown) -> None:
        self.prompt.commands = (*message.names, *chat_lines.APP_COMMANDS)

    def on_loading(self, message: backstage.Loading) -> None:
        self._loading = message.progress
        self._show_status()

    def on_loaded(self, message: backstage.Loaded) -> None:
        self._loading = None
        if message.problem:
            self._said += chat_lines.from_sous(message.problem, failed=True)
        self._take_next()

    def on_working(self, message: backstage.Working) -> None:
        if self._is_cancelling:
            return
        match message.news:
            case Progress() as progress:
                self._working = progress
                self._show_status()
            case Token(text):
                self._streamed += text
                self._show_chat()
            case Page() as draft:
                self._show_recipe(draft, is_draft=True)
                self.recipe.scroll_home(animate=False)

    def on_finished(self, message: backstage.Finished) -> None:
        self._working, self._streamed, self._is_cancelling = None, "", False
        self._said += message.chat
        if message.page:
            # Another dish opens as a recipe, with its allergens in view.
            self._choose_form(message.form or (self._form if message.page.is_same_dish else None))
            self._open_page(message.page)
        else:
            self._show_recipe(self._page)
        self._take_next()

    def on_rendered(self, message: backstage.Rendered) -> None:
        if message.page is self._page and message.form == self._form:
            is_new_view, self._rendered = self._rendered is None, message
            if not self.recipe.has_class("draft"):
                self._show_recipe(self._page)
                if is_new_view and not self._page.warnings:
                    self.recipe.scroll_to_text("SERVINGS =")  # Past a program's imports.

    def _choose_form(self, form: "Form | None") -> None:
        if form != self._form:
            self._form, self._rendered = form, None
            self.recipe.scroll_home(animate=False)

    def _open_page(self, page: Page) -> None:
        """The cook keeps their place in a dish, unless there is a new warning at its top."""
        keeps_place = page.is_same_dish and set(page.warnings) <= set(self._page.warnings)
        self._page = page
        self._show_recipe(page)
        if not keeps_place:
            self.recipe.scroll_home(animate=False)

    def _show_recipe(self, page: Page, *, is_draft: bool = False) -> None:
        count = len(page.warnings)
        warnings = f" · ⚠ {count} warning{'s' * (count > 1)}" if count else ""
        form = None if is_draft else self._form
        self.recipe.border_title = (
            _FORM_NAMES[form] if form else "Draft" if is_draft else "Recipe"
        ) + warnings
        is_marked = not form and any(line.look == "added" for line in page.lines)
        self.recipe.border_subtitle = f"{CHANGED} just changed" if is_marked else None
        self.recipe.set_class(is_draft, "draft")
        if not form:
            self.recipe.show([_DRAFT_LABEL, Line(), *page.lines] if is_draft else page.lines)
        elif rendered := self._code_in_view:
            self.recipe.show([*(Line(warning, "alert", "⚠ ") for warning in page.warnings), *rendered.lines])
        else:
            self._backstage.render(page, form)

    @property
    def _code_in_view(self) -> backstage.Rendered | None:
        rendered = self._rendered
        return rendered if rendered and rendered.page is self._page and rendered.form == self._form else None

    def _show_chat(self) -> None:
        """It follows the end, unless the cook has scrolled away from it."""
        follows = self.chat.is_vertical_scroll_end
        streamed = [Line(self._streamed.strip(), "quiet", "… ")] if self._streamed else []
        waiting = (line for text in self._waiting for line in chat_lines.from_cook(text, "quiet", "next › "))
        self.chat.show([*self._said, *streamed, *waiting])
        if follows:
            self.chat.anchor()

    def _show_status(self) -> None:
        self.status.show(self._working or self._loading)

    def _reveal_chat(self) -> None:
        self.screen.remove_class("wide")
        self.chat.anchor()

    def _say(self, lines: Iterable[Line]) -> None:
        self._said += lines
        self._show_chat()
        self._reveal_chat()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cancel" or bool(self._working or self._waiting)

    def action_cancel(self) -> None:
        """Waiting messages may rest on the cancelled one, so they go back to the input."""
        self.prompt.take_back(self._waiting)
        self._waiting.clear()
        if self._working:
            self._backstage.cancel()
            self._working, self._streamed, self._is_cancelling = Progress("Cancelling"), "", True
            self._show_recipe(self._page)
        self._take_next()

    def action_interrupt(self) -> None:
        """Ctrl+C does the first of these that applies: copy, cancel, clear the input, quit."""
        if selected := self.prompt.selected_text or self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
        elif (self._working or self._waiting) and not self._is_cancelling:
            self.action_cancel()
        elif self.prompt.text:
            self.prompt.discard()
        else:
            self.exit()

    def action_page(self, pane: str, direction: int) -> None:
        self.query_one(f"#{pane}", Pane).turn_page(direction)

    def action_widen(self) -> None:
        self.screen.toggle_class("wide")

    def action_next_form(self) -> None:
        if self.recipe.has_class("draft") or not self._page.recipe:
            self.notify("There is no recipe to show as code yet.")
        else:
            self._choose_form(_NEXT_FORM.get(self._form))
            self._show_recipe(self._page)

    def action_copy_recipe(self) -> None:
        if self.recipe.has_class("draft"):
            self.notify("This is only a draft. Copy the recipe when it is ready.")
        elif rendered := self._code_in_view:
            self.copy_to_clipboard(rendered.text)
            self.notify(f"Copied the {_FORM_NAMES[rendered.form]} view, if your terminal allows it.")
        elif self._page.markdown:
            self.copy_to_clipboard(self._page.markdown)
            self.notify("Copied the recipe, if your terminal allows it.")
        else:
            self.notify("There is no recipe to copy yet.")

    def action_new(self) -> None:
        self.post_message(Prompt.Sent("/new"))

    def action_keys(self) -> None:
        self._say([*chat_lines.KEY_HELP, *chat_lines.aside("/help lists the commands.")])


def run(settings: Mapping[str, Any], resume: bool = False) -> NoReturn:
    """Open the chat, and end the process when it closes. `settings` are keywords of `Assistant`."""
    app = SousApp(settings, resume)
    if reason := app.run():
        raise SousError(reason)
    sys.stdout.flush()
    sys.stderr.flush()
    # Each turn is stored as it ends. An orderly shutdown would be slow, and aborts under a running model.
    os._exit(app.return_code or 0)
