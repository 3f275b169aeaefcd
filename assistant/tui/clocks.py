"""The timers in large figures, one of them chosen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.containers import HorizontalScroll
from textual.content import Content
from textual.widgets import Digits

from assistant.tui.bars import on_the_clock
from tools.base.text import one_line

if TYPE_CHECKING:
    from tools.cook.timers import Timer

_NARROWEST = 20
_AROUND_A_TITLE = 6


class Clocks(HorizontalScroll, can_focus=False):
    chosen = 0
    _shown: "Sequence[Timer]" = ()
    _known: Sequence[tuple[str, bool]] = ()

    def show(self, timers: "Sequence[Timer]") -> None:
        """A timer that has just been started, or has just come due, becomes the chosen one."""
        states = [(each.name, each.due) for each in timers]
        fresh = [
            (is_due, place)
            for place, (name, is_due) in enumerate(states)
            if (name, is_due) not in self._known
        ]
        self._shown, self._known = timers, states
        self.chosen = max(fresh)[1] if fresh else max(0, min(self.chosen, len(timers) - 1))
        self.display = bool(timers)
        clocks = list(self.query(Digits))
        if more := [Digits() for _ in timers[len(clocks) :]]:
            self.mount_all(more)
        for place, clock in enumerate(clocks + more):
            clock.display = place < len(timers)
            if clock.display:
                clock.set_class(place == self.chosen, "chosen")
                _set(clock, timers[place], self.app.size.width // len(timers))
        if fresh:
            self.call_after_refresh(self._reveal_chosen)

    def choose(self, by: int) -> None:
        if self._shown:
            self.chosen = (self.chosen + by) % len(self._shown)
            self.show(self._shown)
            self._reveal_chosen()

    def _reveal_chosen(self) -> None:
        for clock in self.query(".chosen"):  # None, if the screen has closed meanwhile.
            clock.scroll_visible(animate=False)


def _set(clock: Digits, timer: "Timer", room: int) -> None:
    if (time := on_the_clock(timer.left)) != clock.value:
        clock.update(time)
    clock.border_title = name = Content(one_line(timer.name))
    clock.border_subtitle = "time is up" if timer.due else "paused" if timer.paused else None
    clock.styles.min_width = max(_NARROWEST, min(name.cell_length + _AROUND_A_TITLE, room))
    clock.set_class(timer.due, "due")
