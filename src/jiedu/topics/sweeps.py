"""What the kernel is given and what it gives back, for one shard of passages."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from jiedu.topics import kernel

ROOT = 0  # The first topic. It takes the words that are common to all domains.
ELSEWHERE = 0.4  # The share of a passage's words that are taken to owe nothing to its subtopic.
PASSES = 2  # Over a new passage.
VOTE_TOKENS = 6.0  # In a passage's shares, its votes weigh as much as this many of its words.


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
    """The topics, frozen for one sweep. Arrays are by topic, or words by topics."""

    parents: np.ndarray  # Columns of a shard's membership. The root's means nothing.
    menu: np.ndarray  # A topic's prior weight within its parent.
    table: np.ndarray
    boost: np.ndarray  # What one token adds to the table.
    totals: np.ndarray

    @cached_property
    def log_chances(self) -> np.ndarray:
        """Words by subtopics. Some of any passage's words come from elsewhere, so none is ruled out."""
        overall = self.table.sum(axis=1, keepdims=True) / self.totals.sum()
        return np.log((1 - ELSEWHERE) * self.table[:, 1:] / self.totals[1:] + ELSEWHERE * overall)

    def priors(self, shard: Shard) -> np.ndarray:
        """Passages by topics."""
        priors = shard.membership.take(self.parents, axis=1)
        priors[:, ROOT] = 1
        priors *= self.menu
        return priors


class Counts(NamedTuple):
    """All that a worker reports after a sweep. Integers add up the same in any order."""

    words: np.ndarray  # Words by topics.
    tables: np.ndarray  # For each topic, the passages that use it.
    mains: np.ndarray  # For each topic, the passages whose main subtopic it is.

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


def _tallies(
    shard: Shard,
    dishes: Dishes,
    priors: np.ndarray,
    seats: np.ndarray,
    counts: np.ndarray,
    salt: int,
    passes: int,
) -> np.ndarray:
    tallies, topics = np.zeros(priors.shape, np.int32), len(dishes.menu)
    arrays = (shard.words, shard.offsets, priors, dishes.table, dishes.boost, dishes.totals)
    # Arrays from Ray's store are read-only, which numba would compile a second time for. So all are made so.
    frozen = [np.ascontiguousarray(array).view() for array in arrays]
    for array in frozen:
        array.flags.writeable = False
    scratch = np.empty((2, topics), np.float32), np.empty(topics, np.uint32)
    kernel.sweep(*frozen, seats, counts, tallies, *scratch, salt, passes)
    return tallies


def resample(shard: Shard, seats: np.ndarray | None, dishes: Dishes, salt: int) -> tuple[np.ndarray, Counts]:
    """One sweep of fitting. It changes none of its arguments, so a lost task can simply run again."""
    seats = np.full(len(shard.words), -1, np.int16) if seats is None else seats.copy()
    words = np.zeros(dishes.table.shape, np.int32)
    tallies = _tallies(shard, dishes, dishes.priors(shard), seats, words, salt, passes=1)
    tables = np.count_nonzero(tallies, axis=0)
    tallies[:, ROOT] = 0
    return seats, Counts(words, tables, np.bincount(tallies.argmax(axis=1), minlength=len(tables)))


def infer(shard: Shard, dishes: Dishes) -> np.ndarray:
    """Each passage's shares of the topics below the root, under topics that it does not change."""
    seats, priors = np.full(len(shard.words), -1, np.int16), dishes.priors(shard)
    tallies = _tallies(shard, dishes, priors, seats, np.zeros((0, 0), np.int32), 0, PASSES)
    shares = tallies[:, 1:].astype(np.float32) / (PASSES - PASSES // 2) + VOTE_TOKENS * priors[:, 1:]
    return shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-30)
