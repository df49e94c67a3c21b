"""Work runs off the event loop, a bounded amount at a time."""

from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException

_LARGE = 250_000  # Bytes.
_WAITING = 256

T = TypeVar("T")


class Lanes:
    """Large uploads queue apart from small ones, so that a whole market never holds up one company."""

    def __init__(self) -> None:
        self.small, self.large = CapacityLimiter(4), CapacityLimiter(2)

    async def run(self, size: int, work: Callable[[], T]) -> T:
        lane = self.large if size > _LARGE else self.small
        if lane.statistics().tasks_waiting >= _WAITING:
            raise HTTPException(429, "The server is busy. Try again shortly.", {"Retry-After": "5"})
        return await to_thread.run_sync(work, limiter=lane)
