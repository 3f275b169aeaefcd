"""Where bulk work runs. It is written once, as two steps, and each place runs the same two."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from tools.base.database import Database
from tools.base.errors import BadInput, SousError

Ticket = TypeVar("Ticket")
Item = TypeVar("Item")
Result = TypeVar("Result")

Worker = Callable[[Iterable[Item]], Iterator[Result]]


class ClusterError(SousError):
    """A Ray cluster cannot be reached, or cannot do the work."""


@dataclass(frozen=True)
class Work(Generic[Ticket, Item, Result]):
    """Either step may be repeated for a ticket, so neither may write anything that lasts."""

    tickets: Sequence[Ticket]
    fetch: Callable[[Ticket], Item]
    """Always runs on this machine, so it may read its disk."""
    hire: Callable[[], Worker[Item, Result]]
    """Called once in each process that works."""
    at_once: int
    """How many tickets travel to a worker together."""

    @property
    def parcels(self) -> int:
        return math.ceil(len(self.tickets) / self.at_once)


class Place(Protocol):
    workers: int

    def lend(self, store: Database) -> Callable[[], Path]:
        """Gives what a worker calls for a home with the store's cookbook and household."""
        ...

    def run(self, work: Work[Ticket, Item, Result]) -> Iterator[Result]:
        """Each result once, in any order."""
        ...


class Here:
    workers = 1

    def lend(self, store: Database) -> Callable[[], Path]:
        return store.path.parent.absolute

    def run(self, work: Work[Ticket, Item, Result]) -> Iterator[Result]:
        return work.hire()(map(work.fetch, work.tickets))


def check_place(ray: str | None, workers: int | None) -> None:
    if workers is not None and (ray is None or workers < 1):
        raise BadInput("--workers needs --ray, and a number from 1 up.")
    if ray is not None and not all(map(find_spec, ("ray", "pyarrow", "pandas"))):
        raise BadInput("--ray needs Ray Data; install it with: pip install 'sous[ray]'")


@contextmanager
def place_for(ray: str | None, workers: int | None, most: int, device: str) -> Iterator[Place]:
    """`most` is how many workers could be kept busy."""
    if ray is None:
        yield Here()
        return
    from assistant.scale.cluster import Cluster
    from assistant.scale.connecting import LOCAL, connected

    with connected(ray), Cluster(workers, most, device, is_local=ray == LOCAL) as cluster:
        yield cluster
