"""Ringing the timers that are due."""

import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import App

if TYPE_CHECKING:
    from tools.cook.timers import Timer

_SECONDS_BETWEEN_BELLS = 2
_SECONDS_OF_RINGING = 120


class Alarm:
    """The bell stops after a while, for a cook who has gone; the timer shows as due until it is dismissed."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._rung: set[tuple[str, float]] = set()
        self._next_bell = self._last_bell = 0.0

    def check(self, timers: "Sequence[Timer]") -> None:
        due, now = [each for each in timers if each.due], time.monotonic()
        for timer in due:
            if (timer.name, timer.deadline) not in self._rung:
                self._rung.add((timer.name, timer.deadline))
                self._next_bell, self._last_bell = now, now + _SECONDS_OF_RINGING
                self._app.notify(f"{timer}. {timer.note}".strip(), severity="warning", timeout=10)
        if due and self._next_bell <= now <= self._last_bell:
            self._next_bell = now + _SECONDS_BETWEEN_BELLS
            self._app.bell()


@contextmanager
def ringing_meanwhile(timers: "Sequence[Timer]") -> Iterator[None]:
    """For while an editor has the terminal, and the app stands still."""
    ring = partial(print, "\a", end="", file=sys.__stderr__, flush=True)
    bells = [threading.Timer(each.left, ring) for each in timers if not (each.paused or each.due)]
    for bell in bells:
        bell.start()
    try:
        yield
    finally:
        for bell in bells:
            bell.cancel()
