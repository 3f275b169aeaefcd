"""How many requests a server has from us at once, and how long each may take."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_MOST_TIMEOUTS = 10


class Slots:
    """A server may answer one request at a time, so a reply to any of them gives the others more time."""

    def __init__(self, count: int, timeout: float) -> None:
        self.timeout = timeout
        self._free = asyncio.Semaphore(count)
        self._latest: dict[asyncio.Timeout, float] = {}

    @asynccontextmanager
    async def taken(self) -> AsyncIterator[None]:
        """Raises TimeoutError. Waiting for a free slot does not count."""
        async with self._free, asyncio.timeout(self.timeout) as clock:
            self._latest[clock] = asyncio.get_running_loop().time() + _MOST_TIMEOUTS * self.timeout
            try:
                yield
            finally:
                del self._latest[clock]
            self.server_is_working()

    def server_is_working(self) -> None:
        later = asyncio.get_running_loop().time() + self.timeout
        for clock, latest in self._latest.items():
            if not clock.expired():
                clock.reschedule(min(later, latest))
