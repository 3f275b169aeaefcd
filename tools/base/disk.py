"""Sharing a folder with other processes, and saying what is wrong with a disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.base.errors import StoreError
from tools.base.job import Progress, report

_SILENT_SECONDS = 0.5
_POLL_SECONDS = 0.01


def is_read_only(*paths: Path) -> bool:
    """Whether any of those that exist cannot be written."""
    return any(os.access(path, os.F_OK) and not os.access(path, os.W_OK) for path in paths)


@contextmanager
def using(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot use {path}: {str(error.strerror or error).lower()}.") from error


@contextmanager
def exclusively(lock_file: Path, waiting: str) -> Iterator[None]:
    """Against other threads and processes. The system frees the lock of one that is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    with using(lock_file.parent):
        while not lock.is_locked:
            try:
                lock.acquire(_SILENT_SECONDS, _POLL_SECONDS)
            except Timeout:
                report(Progress(waiting))
    try:
        yield
    finally:
        lock.release()
