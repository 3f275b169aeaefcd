"""Wall time with CPU time beside it, as wall time alone says little on a busy machine."""

import os
import resource
import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float = 0
    cpu: float = 0

    def plus(self, other: "Cost", times: float = 1) -> "Cost":
        return Cost(self.wall + times * other.wall, self.cpu + times * other.cpu)

    def against(self, baseline: "Cost") -> str:
        return f"{self.wall / baseline.wall:.2f}× (CPU {self.cpu / baseline.cpu:.2f}×)"

    def __str__(self) -> str:
        if self.wall < 1:
            return f"{1000 * self.wall:.1f} ms (CPU {1000 * self.cpu:.1f})"
        return f"{self.wall:.2f} s (CPU {self.cpu:.2f})"


def now() -> Cost:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime)


def cost_of(work: Callable[..., object], *arguments: object) -> Cost:
    """The CPU time is that of every thread, and of the processes that it waits for."""
    start = now()
    work(*arguments)
    return now().plus(start, -1)


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def as_installed(folder: str) -> dict[str, str]:
    """An environment with a home in `folder`, in which Python keeps bytecode as an installer would."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return {"SOUS_HOME": f"{folder}/home"} | kept
