"""The chat beside the recipe, and the order in which messages take their turn."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from assistant.tui import chat_lines, news
from assistant.tui.backstage import Order
from assistant.tui.graphics import Terminal
from assistant.tui.pane import Line, Pane
from assistant.tui.picture import Picture
from assistant.tui.places import PLACES
from assistant.tui.prompt import Prompt
from assistant.tui.recipe_pane import NO_RECIPE, RecipePane
from assistant.tui.screens.base import SousScreen
from assistant.tui.status import Options, Status
from tools.base.job import Progress, Token

if TYPE_CHECKING:
    from tools.recipe.recipe import Recipe

_MOST_CHAT_LINES = 3000
_PLACE_KEYS = [Binding(each.key, f"app.go('{name}')", each.label) for name, each in PLACES.items()]
_LIST_HINT = chat_lines.aside(f"{PLACES['list'].key.upper()} opens the list, to tick things off.")


class ChatScreen(SousScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "Cancel"),
        _PLACE_KEYS[0],
        Binding("ctrl+p", "app.command_palette", "Commands"),
        *_PLACE_KEYS[1:],
        Binding("f2", "next_form", "Code"),
        Binding("ctrl+y", "copy", "Copy", priority=True),
        Binding("ctrl+q", "app.quit", "Quit"),
        Binding("ctrl+r", "widen", "Wide"),
        Binding("ctrl+n", "new", "New"),
        Binding("pageup", "page('recipe', -1)", show=False, priority=True),
        Binding("pagedown", "page('recipe', 1)", show=False, priority=True),
        Binding("shift+up,ctrl+b", "page('chat', -1)", show=False, priority=True),
        Binding("shift+down,ctrl+f", "page('chat', 1)", show=False, priority=True),
    ]

    def __init__(self, terminal: Terminal, *, resume: bool) -> None:
        super().__init__()
        self.chat, self.photo = Pane(id="chat"), Picture(terminal)
        self.recipe = RecipePane(lambda page, form: self.app.backstage.render(page, form))
        self.status, self.options, self.prompt = Status(), Options(), Prompt()
        self.commands: Mapping[str, str] = chat_lines.APP_COMMANDS
        self.candidates: Sequence[Recipe] = ()
        self._said: deque[Line] = deque(() if resume else chat_lines.WELCOME, _MOST_CHAT_LINES)
        self._waiting: deque[Order] = deque()
        self._streamed = ""
        self._is_open = self._is_cancelling = False
        self._loading: Progress | None = Progress("Warming up; you can type already")
        self._working: Progress | None = None

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self.photo, self.chat, id="left"), self.recipe)
        yield from (self.status, self.options, self.prompt)

    def on_mount(self) -> None:
        self.chat.border_title = "Sous"
        self.recipe.restore()
        self._show()

    def on_prompt_options(self, message: Prompt.Options) -> None:
        self.options.show(message.names, message.chosen)

    def on_status_taken(self, message: Status.Taken) -> None:
        self.prompt.offer(message.text)

    def send(self, order: Order) -> None:
        self._waiting.append(order)
        self._take_next()
        self.remove_class("wide")
        self.chat.anchor()

    def _take_next(self) -> None:
        is_free = self._is_open and not self._working
        if is_free and self._waiting and not (self._loading and self._waiting[0].needs_models):
            order = self._waiting.popleft()
            self._said += chat_lines.from_cook(order.text)
            self._working = Progress("Thinking")
            self.photo.add_class("earlier")
            self.app.backstage.send(order)
        self._show()

    def on_refused(self, message: news.Refused) -> None:
        self.app.exit(message.reason, return_code=1)

    def on_answered(self, message: news.Answered) -> None:
        message.deliver()

    def on_opened(self, message: news.Opened) -> None:
        self._is_open = True
        self._said = deque(message.chat, _MOST_CHAT_LINES)
        self.prompt.remember(*message.sent, *self._typed_ahead)
        self.recipe.open(message.page or NO_RECIPE)
        self.app.at_the_stove()
        self._take_next()
        self.chat.anchor()

    def on_commands_known(self, message: news.CommandsKnown) -> None:
        self.prompt.commands = self.commands = {**message.purposes, **chat_lines.APP_COMMANDS}

    def on_loading(self, message: news.Loading) -> None:
        if self._loading:
            self._loading = message.progress
            self._show()

    def on_loaded(self, message: news.Loaded) -> None:
        self._loading = None
        if message.problem:
            self._said += chat_lines.failure(message.problem)
        self._take_next()

    def on_photographed(self, message: news.Photographed) -> None:
        self.photo.show(message.jpeg, "Photo")
        self.photo.remove_class("earlier")

    def on_offered(self, message: news.Offered) -> None:
        self.prompt.suggestions = self.status.suggestions = message.suggestions
        self.candidates = message.candidates

    def on_working(self, message: news.Working) -> None:
        if self._is_cancelling:
            return
        match message.news:
            case Progress() as progress:
                self._working = progress
                self.status.show(progress)
            case Token(text):
                self._streamed += text
                self._show()
            case news.Page() as draft:
                self.recipe.show_draft(draft)

    def on_finished(self, message: news.Finished) -> None:
        self._working, self._streamed, self._is_cancelling = None, "", False
        self._said += [*message.chat, *_LIST_HINT * (message.place == "list")]
        if message.page:
            self.recipe.open(message.page, message.form)
        else:
            self.recipe.restore()
        if self is not self.app.screen:
            self.app.pass_on(message.chat)
        elif message.place in ("cook", "pictures") and not (self._waiting or self.prompt.text):
            self.app.action_go(message.place)  # Never under the fingers of a cook who is typing.
        self.app.at_the_stove()
        self._take_next()

    def on_rendered(self, message: news.Rendered) -> None:
        self.recipe.take(message)

    def _show(self) -> None:
        """The chat follows its end, unless the cook has scrolled away from it."""
        follows = self.chat.is_vertical_scroll_end
        streamed = [Line(self._streamed.strip(), "quiet", "… ")] if self._streamed else []
        waiting = (
            line for each in self._waiting for line in chat_lines.from_cook(each.text, "quiet", "next › ")
        )
        self.chat.show([*self._said, *streamed, *waiting])
        if follows:
            self.chat.anchor()
        self.status.show(self._working or self._loading)
        self.key_bar.refresh()

    @property
    def _typed_ahead(self) -> list[str]:
        return [each.text for each in self._waiting if not each.recipe]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Also what the key bar and the palette offer."""
        page = self.recipe.page
        needs = {
            "cancel": self._working or self._waiting,
            "app.go('candidates')": len(self.candidates) > 1,
            "app.go('pictures')": page.pictures or self.photo.jpeg,
            **dict.fromkeys(("app.go('cook')", "next_form", "copy", "widen"), page.recipe),
        }
        return bool(needs.get(action, True))

    def action_cancel(self) -> None:
        """Waiting messages may rest on the cancelled one, so they go back to the input."""
        self.prompt.take_back(self._typed_ahead)
        self._waiting.clear()
        if self._working:
            self.app.backstage.cancel()
            self._working, self._streamed, self._is_cancelling = Progress("Cancelling"), "", True
            self.recipe.restore()
        self._take_next()

    def action_back(self) -> None:
        """Ctrl+C does the first of these that applies: cancel, clear the input, quit."""
        if (self._working or self._waiting) and not self._is_cancelling:
            self.action_cancel()
        elif self.prompt.text:
            self.prompt.discard()
        else:
            self.app.exit()

    def action_page(self, pane: str, direction: int) -> None:
        self.query_one(f"#{pane}", Pane).turn_page(direction)

    def action_widen(self) -> None:
        self.toggle_class("wide")

    def action_next_form(self) -> None:
        if not self.recipe.is_draft:
            self.recipe.next_form()

    def action_copy(self) -> None:
        if self.recipe.is_draft:
            self.notify("This is only a draft. Copy the recipe when it is ready.")
        elif found := self.recipe.to_copy:
            self.app.copy(*found)
        else:
            self.notify("There is no recipe to copy yet.")

    def action_copy_reply(self) -> None:
        self.ask(
            lambda _: self.app.backstage.sitting.conversation.messages(1),
            lambda last: self.app.copy("the last reply", last[0].text) if last else None,
        )

    def action_new(self) -> None:
        self.send(Order("/new"))
