"""The topics of one level of the tree, and the priors that the sampler draws them under."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from jiedu.topics.aspects import Shared, find_aspects
from jiedu.topics.knowledge import Knowledge, inherited_rates
from jiedu.topics.sweeps import ROOT, Counts, Dishes

ALPHA = 1.0  # A passage's readiness to open a table in one of its domains.
ROOT_PRIOR = 4.0  # The same for the root.
ETA = 0.02  # Every topic's pseudo-count of every word.
SEED_PRIOR = 0.3  # The share of a seed's tokens that its topic is lent.
ASPECT_PRIOR = 0.05  # The weight of an aspect's word list, beside a member's own.
LEAST_SHARE = 0.001  # Of the passages, that a subtopic must lead to stay on the menu.


@dataclass
class Level:
    """Topics, the root first. Sampling changes `counts` and `is_open`."""

    parents: np.ndarray
    counts: Counts
    is_kept: np.ndarray  # True for a topic that stays, however little it is used.
    seeds: dict[int, list[int]] = field(default_factory=dict)  # Topic to word ids.
    aspects: dict[str, list[int]] | None = None  # Known aspects and their topics. None: nothing is shared.
    base: Counts | None = None  # What earlier documents gave, when a tree is updated.

    def __post_init__(self) -> None:
        """Note, from the start, which words are common to all and which to each domain's subtopics."""
        self.is_open = np.ones(len(self.parents), bool)
        words = self.counts.words
        root_share = words[:, ROOT] / np.maximum(words.sum(axis=1), 1)
        self._gate = np.minimum(0.1 + 3 * root_share, 1, dtype=np.float32)
        self._inherited = np.pad(inherited_rates(words[:, 1:], self.parents[1:]), ((0, 0), (1, 0)))

    def close_unused(self) -> None:
        """Take subtopics that few passages prefer off the menu. A domain's largest always stays."""
        mains = self.counts.mains
        is_largest = mains >= (mains[1:] * (self.parents[:, None] == self.parents[1:])).max(axis=1)
        self.is_open &= self.is_kept | is_largest | (mains >= max(2, LEAST_SHARE * mains[1:].sum()))

    def drop_closed(self) -> None:
        stays, number = self.is_open, (np.cumsum(self.is_open) - 1).tolist()
        self.parents, self.is_kept, self.is_open = self.parents[stays], self.is_kept[stays], stays[stays]
        self.counts = Counts(*(counts[..., stays] for counts in self.counts))
        self._inherited = self._inherited[:, stays]
        self.seeds = {number[topic]: seeds for topic, seeds in self.seeds.items()}
        self.aspects = {name: [number[at] for at in topics] for name, topics in (self.aspects or {}).items()}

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

    def prior(self, knowledge: Knowledge) -> np.ndarray:
        """Words by topics: what each is lent by its domain, its seeds and its aspect."""
        words = self.counts.words
        sizes = words.sum(axis=0).astype(np.float32)
        # Without its domain's everyday words, one subtopic would collect them and lead every passage.
        prior = ETA + self._inherited * sizes
        for topic, seeds in self.seeds.items():
            prior[seeds, topic] += SEED_PRIOR * words[seeds].sum(axis=1)
        for members, common, _ in self.shared(knowledge):
            used = np.flatnonzero(common)
            prior[used[:, None], members] += ASPECT_PRIOR * np.outer(common[used], sizes[members])
        return prior

    def server(self, knowledge: Knowledge) -> Callable[[np.ndarray], Dishes]:
        """Settle all that holds for a round. The result turns a sweep's word counts into its dishes."""
        menu, prior, boost = (
            self.menu(),
            self.prior(knowledge),
            knowledge.boost(self.counts.words, self.parents),
        )
        boost[:, ROOT] *= self._gate  # All but closed to uneven words, or it would swallow those of aspects.

        def serve(counts: np.ndarray) -> Dishes:
            table = np.add(counts, prior, dtype=np.float32)
            table *= boost
            totals = table.sum(axis=0, dtype=np.float64)
            totals[ROOT] = (table[:, ROOT] / self._gate).sum(dtype=np.float64)
            return Dishes(self.parents, menu, table, boost, totals.astype(np.float32))

        return serve
