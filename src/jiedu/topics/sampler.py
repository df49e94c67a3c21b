"""One level of the franchise: sweeps in rounds, with the menu and the domain knowledge renewed for each."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from jiedu.topics.aspects import Shared, find_aspects
from jiedu.topics.checkpoint import Checkpoint
from jiedu.topics.knowledge import Knowledge
from jiedu.topics.shards import Shards
from jiedu.topics.sweeps import ROOT, Counts, Dishes

ALPHA = 1.0  # A passage's readiness to open a new table.
ROOT_PRIOR = 4.0
ETA = 0.02  # Every topic's pseudo-count of every word.
SEED_PRIOR = 0.3  # The share of a seed's tokens that its topic is lent.
ASPECT_PRIOR = 0.05  # The weight of an aspect's word list, beside a member's own.
ROUND = 6  # Sweeps.
MOST_SWEEPS = 200
TOLERANCE = 0.03  # Nats a token, gained in a round.
_LEAST_SHARE = 0.001  # Of the passages, that a subtopic must lead to stay on the menu.


@dataclass
class Level:
    """The topics of one level, the root first. Sampling changes `counts` and `is_open`."""

    parents: np.ndarray
    counts: Counts
    is_kept: np.ndarray  # True for a topic that stays, however little it is used.
    seeds: dict[int, list[int]] = field(default_factory=dict)  # Topic to word ids.
    aspects: dict[str, list[int]] | None = None  # Known aspects and their topics. None: nothing is shared.
    base: Counts | None = None  # What earlier documents gave, when a tree is updated.
    evenness: np.ndarray | float = 1.0  # Of each word over the topics, as they started.
    is_open: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        self.is_open = np.ones(len(self.parents), bool)

    def close_unused(self) -> None:
        """Take subtopics that few passages prefer off the menu. A domain's largest always stays."""
        mains = self.counts.mains
        is_largest = mains >= (mains[1:] * (self.parents[:, None] == self.parents[1:])).max(axis=1)
        self.is_open &= self.is_kept | is_largest | (mains >= max(2, _LEAST_SHARE * mains.sum()))

    def without_closed(self) -> "Level":
        is_open, number = self.is_open, (np.cumsum(self.is_open) - 1).tolist()
        return Level(
            self.parents[is_open],
            Counts(*(counts[..., is_open] for counts in self.counts)),
            self.is_kept[is_open],
            {number[topic]: seeds for topic, seeds in self.seeds.items()},
            {name: [number[topic] for topic in topics] for name, topics in (self.aspects or {}).items()},
            evenness=self.evenness,
        )

    def menu(self) -> np.ndarray:
        """Each topic's prior weight in its domain, in proportion to the tables that serve it."""
        tables = (self.counts.tables + 1.0) * self.is_open
        tables[ROOT] = 0
        menu = ALPHA * tables / np.maximum(np.bincount(self.parents, tables), 1)[self.parents]
        menu[ROOT] = ROOT_PRIOR
        return menu.astype(np.float32)

    def shared(self, knowledge: Knowledge) -> list[Shared]:
        if self.aspects is None:
            return []
        return find_aspects(self.counts.words * self.is_open, self.parents, knowledge, self.aspects)

    def server(self, knowledge: Knowledge) -> Callable[[np.ndarray], Dishes]:
        """Settle all that holds for a round. The result turns a sweep's word counts into its dishes."""
        words = self.counts.words
        prior = np.full(words.shape, ETA, np.float32)
        for topic, seeds in self.seeds.items():
            prior[seeds, topic] += SEED_PRIOR * words[seeds].sum(axis=1)
        for members, common, _ in self.shared(knowledge):
            used = np.flatnonzero(common)
            prior[np.ix_(used, members)] += ASPECT_PRIOR * np.outer(
                common[used], words[:, members].sum(axis=0)
            )
        menu, boost = self.menu(), knowledge.boost(words, self.parents)
        boost[:, ROOT] *= np.minimum(
            0.1 + 2 * self.evenness, 1
        )  # Or the root would swallow the words of aspects.

        def serve(counts: np.ndarray) -> Dishes:
            table = np.add(counts, prior, dtype=np.float32)
            table *= boost
            return Dishes(self.parents, menu, table, boost)

        return serve


def _entropy(counts: np.ndarray) -> float:
    """Of a token's word given its topic, in nats. It falls as the topics sharpen."""
    cells, totals = counts[counts > 1].astype(np.float32), counts.sum(axis=0).clip(1)
    return float((totals @ np.log(totals) - (cells * np.log(cells)).sum(dtype=np.float64)) / totals.sum())


def run_level(
    level: Level,
    shards: Shards,
    knowledge: Knowledge,
    seed: int,
    sweeps: int | None,
    report: Callable[[float, str], None],
    checkpoint: Checkpoint | None = None,
) -> int:
    """Sweep `sweeps` times, or until the fit stops improving. Returns the number of sweeps."""
    done, limit = 0, sweeps or MOST_SWEEPS
    if checkpoint and (saved := checkpoint.load()):
        done, level.counts, level.is_open, shards.seats = saved
    entropy = _entropy(level.counts.words)
    while done < limit:
        serve, stop = level.server(knowledge), min(done + ROUND, limit)
        for number in range(done, stop):
            level.counts = shards.sweep(serve(level.counts.words), salt=(seed << 24) + number + 1)
            if level.base:
                level.counts = level.counts.plus(level.base)
        done, before, entropy = stop, entropy, _entropy(level.counts.words)
        if done == limit or (sweeps is None and done > ROUND and before - entropy < TOLERANCE):
            break
        level.close_unused()
        report(done / (sweeps or done + 2 * ROUND), f"sweep {done}")
        if checkpoint and checkpoint.is_due():
            checkpoint.save(done, level.counts, level.is_open, shards.seats)
    report(1.0, f"{done} sweeps")
    return done
