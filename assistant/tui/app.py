"""The app: its screens, the keys that work on all of them, the timers and the theme."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from assistant.tui import graphics, themes
from assistant.tui.alarm import Alarm
from assistant.tui.backstage import Backstage, Order
from assistant.tui.news import Running, Stove
from assistant.tui.pane import Line
from assistant.tui.places import PLACES, TYPED_PLACES
from assistant.tui.prompt import Prompt
from assistant.tui.screens.base import SousScreen
from assistant.tui.screens.chat import ChatScreen
from tools.base.errors import SousError
from tools.base.text import printable

if TYPE_CHECKING:
    from assistant.conversation import Conversation
    from tools.cook.timers import Timer

_TICK_SECONDS = 0.25
_LONGEST_NOTICE = 400
_LETTERS_READ_A_SECOND = 20


class SousApp(App[str], inherit_bindings=False):
    """Its result is the reason why it could not start, if any."""

    TITLE = "Sous"
    CSS_PATH = "app.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(place.key, f"go('{name}')", priority=True) for name, place in PLACES.items()),
        Binding("ctrl+t", "dismiss_timers", priority=True),
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(self, settings: Mapping[str, Any], resume: bool = False) -> None:
        super().__init__()
        for theme in themes.THEMES:
            self.register_theme(theme)
        self._theme_file = themes.theme_file(settings)
        chosen = themes.remembered(self._theme_file)
        self.theme = chosen if chosen in self.available_themes else themes.THEMES[0].name
        self.terminal = graphics.Terminal(has_colour=not self.no_color)
        self.chat_screen = ChatScreen(self.terminal, resume=resume)
        self.recipe = self.chat_screen.recipe
        self.backstage = Backstage(settings, self.chat_screen.post_message)
        self.stove = Stove()
        self._alarm = Alarm(self)
        self._resume = resume

    def get_default_screen(self) -> Screen[None]:
        return self.chat_screen

    def on_ready(self) -> None:
        self._ticker = self.set_interval(_TICK_SECONDS, self._tick, pause=True)
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        # The panes get their text once they know their width. Importing the core sooner would hold that up.
        self.recipe.call_after_refresh(self._begin)

    def _begin(self) -> None:
        if self._driver and not self.is_headless:
            self._driver.write(self.terminal.question())
        self.backstage.start(resume=self._resume)

    def on_unmount(self) -> None:
        self.backstage.stop()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            drawn_with = self.terminal.graphics
            for key in self.terminal.typed(event):
                await super().on_event(key)
            if self.terminal.graphics != drawn_with:
                self.chat_screen.photo.refresh(recompose=True)
        else:
            await super().on_event(event)

    def on_prompt_sent(self, message: Prompt.Sent) -> None:
        match message.text.lower():
            case "/quit" | "/exit":
                self.exit()
            case "/copy":
                self.chat_screen.action_copy()
            case "/theme":
                self.search_themes()
            case command if command[0] == "/" and command[1:] in TYPED_PLACES:
                self.action_go(command[1:])
            case _:
                self.chat_screen.send(Order(message.text))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from assistant.tui.palette import commands

        return commands(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        screen = self.screen
        is_busy = not isinstance(screen, SousScreen) or screen.is_typed_on
        return not (is_busy and action in ("go", "command_palette"))

    def action_go(self, place: str) -> None:
        """The key that opened a screen closes it."""
        kind = import_module(f"assistant.tui.screens.{place}").Screen
        if isinstance(self.screen, kind):
            self.pop_screen()
            return
        if place != "keys":
            self.back_to_chat()
        self.push_screen(kind())

    def back_to_chat(self, order: Order | None = None) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        if order:
            self.chat_screen.send(order)

    def action_interrupt(self) -> None:
        """Ctrl+C copies what is selected, or else goes one step back."""
        screen = self.screen
        if selected := getattr(self.focused, "selected_text", "") or screen.get_selected_text():
            self.copy_to_clipboard(selected)
            screen.clear_selection()
        elif isinstance(screen, SousScreen):
            screen.action_back()
        else:
            self.simulate_key("escape")

    async def action_quit(self) -> None:
        if all(screen.may_quit() for screen in self._own_screens):
            self.exit()

    @property
    def _own_screens(self) -> list[SousScreen]:
        return [each for each in self.screen_stack if isinstance(each, SousScreen) and each.is_mounted]

    @property
    def timers(self) -> "list[Timer]":
        return [each.timer for each in self.stove.timers]

    def at_the_stove(self, act: "Callable[[Conversation], object]" = lambda _: None) -> None:
        """Acts on the current conversation, then shows the cook's place and the timers as they stand."""

        def work() -> Stove:
            act(self.backstage.sitting.conversation)
            return self.backstage.sitting.stove()

        def show(stove: Stove) -> None:
            self.stove = stove
            self._ticker.resume() if stove.timers else self._ticker.pause()
            for screen in self._own_screens:
                screen.changed()
            self._alarm.check(self.timers)

        self.backstage.ask(work, show, self.complain)

    def _tick(self) -> None:
        for screen in self._own_screens:
            screen.tick()
        self._alarm.check(self.timers)

    def action_dismiss_timers(self) -> None:
        due = [each for each in self.stove.timers if each.timer.due]
        self.stove = self.stove._replace(timers=[each for each in self.stove.timers if each not in due])
        self.clear_notifications()
        for each in due:
            self.at_the_stove(partial(_dismiss, each))

    def notify(self, message: str, **how: Any) -> None:
        """A notice may quote a recipe or the cook, so it is never markup."""
        text, how["markup"] = printable(message), False
        super().notify(text[:_LONGEST_NOTICE] + "…" * (len(text) > _LONGEST_NOTICE), **how)

    def complain(self, why: str) -> None:
        self.notify(why, severity="error", timeout=8)

    def pass_on(self, reply: Sequence[Line]) -> None:
        """What Sous says while the chat is out of sight."""
        warnings_first = sorted(reply, key=lambda line: line.look != "warning")  # A long notice is cut.
        if text := "\n".join(line.lead + line.text for line in warnings_first).strip():
            self.notify(text, timeout=min(4 + len(text) / _LETTERS_READ_A_SECOND, 20))

    def copy(self, what: str, text: str) -> None:
        self.copy_to_clipboard(text)
        self.notify(f"Copied {what}.")

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        if not self.is_headless:
            self.backstage.copy(text)

    def _remember_theme(self, theme: Theme) -> None:
        try:
            self._theme_file.write_text(f"{theme.name}\n", "utf-8")
        except OSError as error:
            self.complain(f"Cannot remember the theme in {self._theme_file}: {error.strerror}.")


def _dismiss(running: Running, _current: "Conversation") -> None:
    running.conversation.dismiss_timer(running.timer.name)


def run(settings: Mapping[str, Any], resume: bool = False) -> NoReturn:
    """Open the chat, and end the process when it closes. `settings` are keywords of `Assistant`."""
    app = SousApp(settings, resume)
    if reason := app.run():
        raise SousError(reason)
    for timer in app.timers:
        print(
            f"{timer}. It rings only while Sous is open." if not timer.due else f"{timer}.", file=sys.stderr
        )
    sys.stdout.flush()
    sys.stderr.flush()
    # Each turn is stored as it ends. An orderly shutdown would be slow, and aborts under a running model.
    os._exit(app.return_code or 0)
