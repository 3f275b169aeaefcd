"""Waiting for a network or a lock in a way that the user can cancel."""

import asyncio
import math
import os
import threading
import time
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache, partial
from typing import Any, TypeVar

from tools.base.job import check_cancelled

T = TypeVar("T")
Item = TypeVar("Item")

_POLL_SECONDS = 0.05
_starting_loop = threading.Lock()


def _started(work: Callable[[], T]) -> Future[T]:
    """Runs in the current job, on a daemon thread: an executor's would keep the program from quitting."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # noqa: BLE001 - raised again by `result`
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


def cancellable(work: Callable[[], T], seconds: float = math.inf) -> T:
    """The result of a blocking call, which is left behind if the job is cancelled or on a TimeoutError."""
    check_cancelled()
    future, deadline = _started(work), time.monotonic() + seconds
    while not wait([future], _POLL_SECONDS).done:
        check_cancelled()
        if time.monotonic() > deadline:
            raise TimeoutError
    return future.result()


def each_result(work: Callable[[Item], T], items: Sequence[Item], at_once: int) -> list[T]:
    """The results in order. No further call starts once one has failed or the job is cancelled."""
    futures: list[Future[T]] = []
    running: set[Future[T]] = set()
    while running or len(futures) < len(items):
        check_cancelled()
        while len(running) < at_once and len(futures) < len(items):
            futures.append(_started(partial(work, items[len(futures)])))
            running.add(futures[-1])
        running = _still_running(running)
    return [future.result() for future in futures]


def all_awaited(
    work: Iterable[Coroutine[Any, Any, T]], on_done: Callable[[int], None] = lambda _: None
) -> list[T]:
    """The results in order. The rest are stopped once one has failed or the job is cancelled."""
    futures = [asyncio.run_coroutine_threadsafe(each, _event_loop()) for each in work]
    running, done = set(futures), 0
    try:
        while running:
            check_cancelled()
            running = _still_running(running)
            while done < len(futures) - len(running):
                on_done(done := done + 1)
    finally:
        for future in running:
            future.cancel()
    return [future.result() for future in futures]


def _still_running(futures: set[Future[T]]) -> set[Future[T]]:
    """After a short wait. Raises the error of one that failed."""
    finished, running = wait(futures, _POLL_SECONDS, FIRST_COMPLETED)
    for future in finished:
        future.result()
    return running


def _event_loop() -> asyncio.AbstractEventLoop:
    with _starting_loop:
        return _loop_of(os.getpid())  # A forked process has none of its parent's threads.


@cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name=f"sous-requests-{process}", daemon=True).start()
    return loop


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    while not lock.acquire(timeout=_POLL_SECONDS):
        check_cancelled()
    try:
        check_cancelled()
        yield
    finally:
        lock.release()
