"""The whole corpus as shards, which stay with their workers. Only counts pass between sweeps."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any

import numpy as np

from jiedu.cluster import Handle, Pool, in_order
from jiedu.topics.sweeps import Counts, Dishes, Shard, resample


def _made(make: Callable[..., Shard], *arguments: Any) -> tuple[Shard, int]:
    shard = make(*arguments)
    return shard, len(shard.words)


class Shards:
    def __init__(self, pool: Pool, make: Callable[..., Shard], parts: Iterable[tuple[Any, ...]]) -> None:
        """Have the workers `make` a shard from each tuple of arguments."""
        self._pool = pool
        self._shards: list[Handle] = []

        def start(arguments: tuple[Any, ...]) -> Handle:
            shard, size = pool.run_pair(_made, make, *arguments)
            self._shards.append(shard)
            return size

        self._sizes = list(in_order(pool, map(start, parts)))
        self._seats: list[Handle] = [None] * len(self._shards)

    def sweep(self, dishes: Dishes, salt: int) -> Counts:
        shared = self._pool.share(dishes)

        def start(number: int) -> Handle:
            self._seats[number], counts = self._pool.run_pair(
                resample, self._shards[number], self._seats[number], shared, salt
            )
            return counts

        return reduce(Counts.plus, in_order(self._pool, map(start, range(len(self._shards)))))

    def each(self, function: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
        """`function(shard, *arguments)` for each shard, in order."""
        shared = [self._pool.share(argument) for argument in arguments]
        return in_order(self._pool, (self._pool.run(function, shard, *shared) for shard in self._shards))

    @property
    def seats(self) -> np.ndarray:
        return np.concatenate([self._pool.get(seats) for seats in self._seats])

    @seats.setter
    def seats(self, seats: np.ndarray) -> None:
        self._seats = [self._pool.share(part) for part in np.split(seats, np.cumsum(self._sizes)[:-1])]
