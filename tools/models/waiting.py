"""Waiting for a network or a lock in a way that the user can cancel."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from tools.base.job import check_cancelled

T = TypeVar("T")
Item = TypeVar("Item")

_POLL_SECONDS = 0.05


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


def each_result(
    work: Callable[[Item], T],
    items: Sequence[Item],
    at_once: int,
    on_done: Callable[[int], None] = lambda _: None,
) -> list[T]:
    """The results in order. No further call starts once one has failed or the job is cancelled."""
    futures: list[Future[T]] = []
    running: set[Future[T]] = set()
    done = 0
    while done < len(items):
        check_cancelled()
        while len(running) < at_once and len(futures) < len(items):
            futures.append(_started(partial(work, items[len(futures)])))
            running.add(futures[-1])
        finished, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
        for future in finished:
            future.result()
            done += 1
            on_done(done)
    return [future.result() for future in futures]


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    while not lock.acquire(timeout=_POLL_SECONDS):
        check_cancelled()
    try:
        check_cancelled()
        yield
    finally:
        lock.release()
