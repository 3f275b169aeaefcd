"""Waiting for a network or a lock in a way that the user can cancel."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

from tools.base.job import check_cancelled

T = TypeVar("T")

POLL_SECONDS = 0.05


def started(work: Callable[[], T]) -> Future[T]:
    """Runs in the current job, on a daemon thread: an executor's would keep the program from quitting."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # noqa: BLE001 - raised again by `result`
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


def cancellable(work: Callable[[], T]) -> T:
    """The result of a blocking call, which is left behind if the job is cancelled."""
    check_cancelled()
    future = started(work)
    while not wait([future], POLL_SECONDS).done:
        check_cancelled()
    return future.result()


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    while not lock.acquire(timeout=POLL_SECONDS):
        check_cancelled()
    try:
        check_cancelled()
        yield
    finally:
        lock.release()
