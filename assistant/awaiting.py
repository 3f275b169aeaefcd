"""Awaiting the blocking API."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from assistant.calls import started
from tools.base.errors import Cancelled
from tools.base.job import Event, Job

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S")

_MOST_THREADS = 64
_streaming_to: ContextVar[Callable[[Event], None] | None] = ContextVar("streaming_to", default=None)


@dataclass(frozen=True)
class Done(Event, Generic[R]):
    """The last event of a streamed call."""

    result: R


class Calls:
    """Those in progress. Their events reach the listener on the loop's thread."""

    def __init__(self, listener: Callable[[Event], None]) -> None:
        self._listener = listener
        self._room = asyncio.Semaphore(_MOST_THREADS)
        self._running: dict[Future[Any], Job] = {}
        self._stops = 0

    async def run(self, work: Callable[[], R]) -> R:
        loop, listener = asyncio.get_running_loop(), _streaming_to.get() or self._listener

        def tell(event: Event) -> None:
            with suppress(RuntimeError):  # The loop has closed, and the work is about to stop.
                loop.call_soon_threadsafe(listener, event)

        stops = self._stops
        async with self._room:
            if stops != self._stops:  # All were stopped while this one waited for room.
                raise Cancelled
            future = started(work, job := Job(tell))
            self._running[future] = job
            future.add_done_callback(self._running.pop)
            try:
                return await asyncio.wrap_future(future)
            except asyncio.CancelledError:
                job.stop.set()
                raise

    async def stop(self) -> None:
        """Returns when none is at work any longer."""
        self._stops += 1
        while running := self._running.copy():
            for job in running.values():
                job.stop.set()
            await asyncio.gather(*map(asyncio.wrap_future, running), return_exceptions=True)


class Twin(Generic[S]):
    """The async form of `sync`."""

    def __init__(self, sync: S, calls: Calls) -> None:
        self.sync = sync
        self._calls = calls

    async def run(self, work: Callable[[S], R]) -> R:
        """Any function of the blocking form, heard and cancelled as the methods are."""
        return await self._calls.run(partial(work, self.sync))


def awaited(
    method: Callable[Concatenate[S, P], R],
) -> Callable[Concatenate[Twin[S], P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def call(twin: Twin[S], /, *arguments: P.args, **keywords: P.kwargs) -> R:
        return await twin.run(lambda sync: method(sync, *arguments, **keywords))

    return call


async def events_of(call: Coroutine[Any, Any, R]) -> AsyncGenerator[Event | Done[R], None]:
    """A call's events, of which the last is `Done`. Closing the stream early cancels the call."""
    events: asyncio.Queue[Event | None] = asyncio.Queue()
    context = copy_context()
    context.run(_streaming_to.set, events.put_nowait)
    task = asyncio.create_task(call, context=context)
    task.add_done_callback(lambda _: events.put_nowait(None))
    try:
        while event := await events.get():
            yield event
        yield Done(task.result())
    finally:
        task.cancel()
