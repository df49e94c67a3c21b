"""What the kernel is given and what it gives back, for one shard of passages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jiedu.topics import kernel

ROOT = 0  # The first topic. It takes the words that are common to all domains.
_LANES = 32  # Rows of this many floats leave the compiled loop no slow remainder.


@dataclass
class Shard:
    """Passages, as the sampler needs them. `starts` groups them into documents."""

    words: np.ndarray
    offsets: np.ndarray
    membership: np.ndarray  # Passages by domains, of which the last is "other".
    lengths: np.ndarray
    starts: np.ndarray


@dataclass
class Dishes:
    """The topics, frozen for one sweep. Closed topics pad each array to a width that suits the processor."""

    topics: int
    parents: np.ndarray
    menu: np.ndarray
    table: np.ndarray
    boost: np.ndarray
    totals: np.ndarray

    @classmethod
    def server(
        cls, parents: np.ndarray, menu: np.ndarray, prior: np.ndarray, boost: np.ndarray
    ) -> Callable[[np.ndarray], "Dishes"]:
        """A function from word counts to dishes with the weights `(counts + prior) * boost`."""
        topics = len(menu)
        spare = -topics % (_LANES if topics > 16 else 8)
        columns = _padded(np.append(0, parents[1:] + 1), spare, np.int32)  # Column 0 is for the root.
        menu, prior, boost = (_padded(array, spare, np.float32) for array in (menu, prior, boost))

        def serve(counts: np.ndarray) -> Dishes:
            table = _padded(counts, spare, np.float32)
            table += prior
            table *= boost
            totals = table.sum(axis=0, dtype=np.float64).astype(np.float32)
            totals[topics:] = 1
            return cls(topics, columns, menu, table, boost, totals)

        return serve


def _padded(array: np.ndarray, spare: int, dtype: type) -> np.ndarray:
    padded: np.ndarray = np.zeros((*array.shape[:-1], array.shape[-1] + spare), dtype)
    padded[..., : array.shape[-1]] = array
    return padded


class Counts(NamedTuple):
    """All that a worker reports after a sweep. Integers add up the same in any order."""

    words: np.ndarray  # Words by topics.
    tables: np.ndarray  # For each topic, the passages that use it.
    mains: np.ndarray  # For each topic, the passages that use it most.

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


def _run(
    shard: Shard, dishes: Dishes, seats: np.ndarray, counts: np.ndarray, salt: int, passes: int
) -> np.ndarray:
    passages, width = len(shard.lengths), len(dishes.menu)
    tallies = np.zeros((passages, width), np.int32)
    membership = np.hstack([np.ones((passages, 1), np.float32), shard.membership])  # All belong to the root.
    # Arrays from Ray's store are read-only, which numba would compile a second time for. So all are made so.
    frozen = [
        array.view()
        for array in (
            shard.words,
            shard.offsets,
            membership,
            dishes.parents,
            dishes.menu,
            dishes.table,
            dishes.boost,
            dishes.totals,
        )
    ]
    for array in frozen:
        array.flags.writeable = False
    kernel.sweep(*frozen, seats, counts, tallies, np.empty((3, width), np.float32), salt, passes)
    return tallies[:, : dishes.topics]


def resample(shard: Shard, seats: np.ndarray | None, dishes: Dishes, salt: int) -> tuple[np.ndarray, Counts]:
    """One sweep of fitting. It changes none of its arguments, so a lost task can simply run again."""
    seats = np.full(len(shard.words), -1, np.int16) if seats is None else seats.copy()
    words = np.zeros((len(dishes.table), dishes.topics), np.int32)
    tallies = _run(shard, dishes, seats, words, salt, passes=1)
    below = tallies[:, 1:]
    mains = np.bincount(below.argmax(axis=1)[below.any(axis=1)] + 1, minlength=dishes.topics)
    return seats, Counts(words, np.count_nonzero(tallies, axis=0), mains)


def infer(shard: Shard, dishes: Dishes, passes: int) -> np.ndarray:
    """Each passage's shares of the topics below the root, under topics that it does not change."""
    seats = np.full(len(shard.words), -1, np.int16)
    tallies = _run(shard, dishes, seats, np.zeros((0, 0), np.int32), 0, passes)
    below = slice(1, dishes.topics)
    prior = shard.membership[:, dishes.parents[below] - 1] * dishes.menu[below]
    shares = tallies[:, 1:] / (passes - passes // 2) + prior
    return shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-30)
