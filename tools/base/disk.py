"""Sharing a folder with other processes, and saying what is wrong with a disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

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
def replacing(path: Path, *, is_only_writer: bool = False) -> Iterator[Path]:
    """Gives a file to write, which then takes the path's place whole, or is removed after an error.

    The only writer always gets the same one, so that a killed process leaves nothing to pile up.
    """
    unfinished = path.with_name(f".{path.name if is_only_writer else uuid4().hex}.part")
    try:
        yield unfinished
        unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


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
