"""What every screen has: the timers and keys at its foot, and a way to ask the core."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from assistant.tui.bars import KeyBar, TimerBar

if TYPE_CHECKING:
    from assistant.api import Assistant
    from assistant.tui.app import SousApp

T = TypeVar("T")
BACK = Binding("escape", "back", "Back", priority=True)
PAGING = (
    Binding("pageup", "page(-1)", "Scroll", key_display="PgUp PgDn", priority=True),
    Binding("pagedown", "page(1)", show=False, priority=True),
)


class SousScreen(Screen[None], inherit_bindings=False):
    app: "SousApp"
    is_typed_on = False
    """Leaving it for another screen would lose what was typed."""

    def __init__(self) -> None:
        super().__init__()
        self.timer_bar, self.key_bar = TimerBar(), KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield from (self.timer_bar, self.key_bar)

    def on_screen_resume(self) -> None:
        if self is self.app.screen:
            self.tick()

    def tick(self) -> None:
        """Called several times a second while there are timers, and whenever they change."""
        self.timer_bar.show(self.app.timers)

    def changed(self) -> None:
        """A turn has ended, or the cook's place or timers have changed."""
        self.tick()

    def ask(
        self,
        work: "Callable[[Assistant], T]",
        then: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """`work` runs off the screen's thread, and `then` only if this screen is still open."""
        app = self.app
        app.backstage.ask(
            lambda: work(app.backstage.sous),
            lambda result: self in app.screen_stack and then(result),
            failed or app.complain,
        )

    def action_back(self) -> None:
        if self is self.app.screen:
            self.app.pop_screen()

    def may_quit(self) -> bool:
        return True
