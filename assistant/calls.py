"""Running a call of the API on a thread of its own, where its caller can hear it and stop it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar, copy_context
from typing import TypeVar

from tools.base.job import Event, Job

R = TypeVar("R")

_callers_job: ContextVar[Job | None] = ContextVar("callers_job", default=None)


def job_for(listener: Callable[[Event], None]) -> Job:
    """The one that this thread was started for, or else a new one."""
    return _callers_job.get() or Job(listener)


def started(work: Callable[[], R], job: Job) -> Future[R]:
    """On a daemon thread: an executor's would keep the program from quitting."""
    future: Future[R] = Future()
    future.set_running_or_notify_cancel()  # Only the job can stop it, so it is done only when the work is.

    def run() -> None:
        _callers_job.set(job)
        try:
            with job.running():
                future.set_result(work())
        except BaseException as error:  # noqa: BLE001 - raised again by `result`
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), name="sous-call", daemon=True).start()
    return future
