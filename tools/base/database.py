"""A SQLite file with ordered migrations, shared safely between threads and processes."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from tools.base.disk import exclusively, is_read_only, using
from tools.base.errors import StoreError

_WAIT_SECONDS = 60
_DAMAGED = "it is damaged; put a backup in its place, or move it away to start afresh"
_REASONS = {
    sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; check it and try again",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only; allow writing, or choose another folder",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; check its permissions and its folder's",
    sqlite3.SQLITE_BUSY: f"another program has kept it locked for {_WAIT_SECONDS} seconds",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class Database:
    """Opened on first use. A migration is a list of statements; `user_version` counts those that have run."""

    def __init__(self, path: Path, migrations: Sequence[Sequence[str]]) -> None:
        self.path = path
        self._migrations = migrations
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self._connected() as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another joins the outer one."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                self._version(connection)  # A newer Sous may have migrated the file since it was opened.
                yield connection

    @contextmanager
    def reserved(self, name: str, waiting: str) -> Iterator[None]:
        """One holder of a name at a time, for work that is too slow to hold up all writers in a transaction."""
        self.rows("SELECT 1")  # Creates the folder for this user alone, or refuses a newer Sous' store.
        with exclusively(self.path.parent / "locks" / sha256(name.encode()).hexdigest()[:16], waiting):
            yield

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock, using(self.path):
            try:
                if not self._connection and is_read_only(self.path, self.path.parent) and self.path.exists():
                    # Without `immutable`, SQLite must create the log even to read. With it, it would not see
                    # what the file's owner writes later, so the connection serves once.
                    with self._reader("mode=ro" if self._has_log else "immutable=1") as connection:
                        if self._version(connection) < len(self._migrations):
                            raise self._trouble(_REASONS[sqlite3.SQLITE_READONLY])
                        yield connection
                else:
                    self._connection = self._connection or self._open()
                    yield self._connection
            except sqlite3.Error as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                raise self._trouble(_REASONS.get(code, str(error))) from error

    def _trouble(self, reason: str) -> StoreError:
        return StoreError(f"Cannot use {self.path}: {reason}.")

    @property
    def _has_log(self) -> bool:
        """Whether it is open somewhere, or was open in a process that was killed."""
        return Path(f"{self.path}-wal").exists()

    def _reader(self, option: str) -> closing[sqlite3.Connection]:
        uri = f"{self.path.absolute().as_uri()}?{option}"
        return closing(sqlite3.connect(uri, _WAIT_SECONDS, isolation_level=None, uri=True))

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._has_log and self.path.exists():
            # Closing a connection that may write would move a newer Sous' log into its file.
            with self._reader("mode=ro") as reader:
                self._version(reader)
        connection = sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            if self._version(connection) < len(self._migrations):
                # Switching to WAL does not wait for other connections, so two first starts must take turns.
                with exclusively(Path(f"{self.path}.lock"), "Waiting for another Sous to prepare the store"):
                    connection.execute("PRAGMA journal_mode = WAL")
                    self._migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            raise StoreError(f"{self.path} was written by a newer Sous; upgrade Sous to open it.")
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            for statements in self._migrations[self._version(connection) :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self._migrations)}")
