"""The two rows at the foot of every screen: the timers, and the keys."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.events import Click
from textual.widget import Widget

from tools.base.text import clock, one_line

if TYPE_CHECKING:
    from tools.cook.timers import Timer

_LONGEST_NAME = 20


def fitted(parts: Iterable[Text], width: int, gap: str = "  ") -> Text:
    """As many of the first as fit."""
    row = Text(no_wrap=True, overflow="ellipsis")
    for part in parts:
        if row and row.cell_len + len(gap) + part.cell_len > width:
            break
        row.append(gap * bool(row), "dim").append(part)
    return row


def on_the_clock(seconds: float) -> str:
    return clock(max(math.ceil(seconds), 0))


class TimerBar(Widget):
    _row = Text()

    def show(self, timers: "Sequence[Timer]") -> None:
        """Those that are due come first, then the soonest."""
        self.display = bool(timers)
        is_ringing = any(each.due for each in timers)
        self.set_class(is_ringing, "ringing")
        parts = [_brief(each) for each in sorted(timers, key=lambda each: (each.paused, each.left))]
        hint = "  ^T dismisses" if is_ringing else "  F5 timers"
        room = self.app.size.width - 2 - len(hint)
        row = fitted(parts, room - len(" · +99"), " · ")
        if hidden := len(parts) - row.plain.count("◷"):
            row.append(f" · +{hidden}")
        row.truncate(room, pad=True)
        row.append(hint, "" if is_ringing else "dim")
        if row != self._row:
            self._row = row
            self.refresh()

    def render(self) -> Text:
        return self._row


def _brief(timer: "Timer") -> Text:
    name = Text(one_line(timer.name))
    name.truncate(_LONGEST_NAME, overflow="ellipsis")
    state = "is up" if timer.due else on_the_clock(timer.left) + " paused" * timer.paused
    return Text.assemble("◷ ", name, " ", (state, "bold"))


class KeyBar(Widget):
    """Unlike Textual's footer, it keeps to the screen's own order and drops what does not fit."""

    COMPONENT_CLASSES = {"key-bar--key"}  # noqa: RUF012

    def render(self) -> Text:
        screen, style = self.screen, self.get_component_rich_style("key-bar--key", partial=True)
        parts = (
            Text.assemble(
                (each.key_display or _written(each.key), style),
                f" {each.description}",
                style=Style(meta={"key": each.key.partition(",")[0]}),
            )
            for each in screen.BINDINGS
            if isinstance(each, Binding) and each.show and screen.check_action(each.action, ())
        )
        return fitted(parts, self.size.width)

    def on_click(self, event: Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def _written(keys: str) -> str:
    key = keys.partition(",")[0]
    return key if len(key) == 1 else "Esc" if key == "escape" else key.replace("ctrl+", "^").title()
