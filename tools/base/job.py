"""Progress and cancellation for the work in hand.

The job travels in a context variable, which LangGraph copies into its nodes, so a tool at any depth can
report and be stopped without a callback in every signature.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from tools.base.errors import Cancelled


@dataclass(frozen=True)
class Event:
    """Something that a front may show while work goes on."""


@dataclass(frozen=True)
class Progress(Event):
    message: str
    done: int = 0
    total: int | None = None


@dataclass(frozen=True)
class Token(Event):
    """A piece of an answer that a model is still writing."""

    text: str


@dataclass(frozen=True)
class Job:
    listener: Callable[[Event], None] = lambda _: None
    stop: threading.Event = field(default_factory=threading.Event)

    @contextmanager
    def running(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Job | None] = ContextVar("job", default=None)


def check_cancelled() -> None:
    if (job := _current.get()) and job.stop.is_set():
        raise Cancelled


def report(event: Event) -> None:
    """Tell the front. Every report is also a point at which the work can stop."""
    check_cancelled()
    if job := _current.get():
        job.listener(event)
