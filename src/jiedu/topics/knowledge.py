"""Semantic relatedness (eq. 8) and contribution (eq. 9). Arrays are words by topics; topic 0 is the root."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from jiedu.topics.space import one_hot

TOPIC_WORDS = 50  # The size of a topic's word set.
NEIGHBOURS = 5  # On average, for each word. This sets the threshold of similarity as a quantile.
CANDIDATES = 3000  # Only this many of the commonest words count as neighbours, which keeps the graph cheap.
ITF = 1
LAMBDA = 0.8  # The weight of a subtopic's own evidence against likeness to its parent.


def neighbour_graph(vectors: np.ndarray) -> sparse.csr_array:
    """Words by words: 1 where the column is another word whose similarity to the row reaches the threshold."""
    common = vectors[:CANDIDATES]
    share = min(NEIGHBOURS / len(common), 0.05)
    threshold = np.quantile(vectors[:: len(vectors) // 200 + 1] @ common.T, 1 - share)
    places = np.concatenate(
        [
            np.flatnonzero(vectors[first : first + 256] @ common.T >= threshold) + first * len(common)
            for first in range(0, len(vectors), 256)
        ]
    )
    rows, columns = np.divmod(places, len(common))
    pairs = (rows[rows != columns], columns[rows != columns])
    return sparse.csr_array((np.ones(len(pairs[0]), np.float32), pairs), shape=(len(vectors),) * 2)


def probabilities(counts: np.ndarray) -> np.ndarray:
    return counts.astype(np.float32) / np.maximum(counts.sum(axis=0), 1).astype(np.float32)


def scaled(scores: np.ndarray) -> np.ndarray:
    """Each topic's best word scores 1."""
    return scores / np.maximum(scores.max(axis=0), 1e-30)


def word_sets(scores: np.ndarray) -> np.ndarray:
    """True for each topic's leading words."""
    floors = scores.max(axis=0) / 100  # Below this a word is never leading, which leaves few to rank.
    ranked = np.sort(scores[(scores > floors).any(axis=1)].T)
    last = ranked[:, -TOPIC_WORDS] if ranked.shape[1] >= TOPIC_WORDS else floors
    return (scores >= last) & (scores > floors)


def relatedness(graph: sparse.csr_array, sets: np.ndarray) -> np.ndarray:
    """A(w, k): how many other words of topic k are similar to w."""
    return graph @ sets.astype(np.float32)


def typicality(counts: np.ndarray) -> np.ndarray:
    """Probability times inverse topic frequency. A topic holds a word in the measure of its likeliest topic."""
    phi = probabilities(counts)
    holders = np.maximum(phi.sum(axis=1) / np.maximum(phi.max(axis=1), 1e-30), 1)
    return scaled(phi * (np.log((1 + phi.shape[1]) / holders) ** ITF)[:, None])


def by_parent(values: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """Words by parents: the sum over each one's children."""
    return values @ one_hot(parents, int(parents.max()) + 1).toarray()


def domain_contribution(counts: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """Probability times count, summed over each domain's subtopics."""
    return by_parent(probabilities(counts) * counts, parents)


def root_contribution(counts: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """Probability times count, summed over the domains."""
    domains = by_parent(counts, parents)
    return scaled((probabilities(domains) * domains).sum(axis=1))


def subtopic_contribution(
    counts: np.ndarray, parents: np.ndarray, vectors: np.ndarray, typical: np.ndarray, sets: np.ndarray
) -> np.ndarray:
    """Being `typical` of this subtopic, and like the words of its parent. `sets` are the subtopics' word sets."""
    parent_words = word_sets(domain_contribution(counts, parents)).astype(np.float32)
    likeness = vectors @ (vectors.T @ parent_words / np.maximum(parent_words.sum(axis=0), 1))
    # Likeness only ranks a subtopic's own words, or all the children of a domain would show the same ones.
    contribution, (words, topics) = LAMBDA * typical, np.nonzero(sets)
    contribution[words, topics] += (1 - LAMBDA) * np.maximum(likeness[words, parents[topics]], 0)
    return contribution


@dataclass
class Knowledge:
    """What is known about each word, and which uses of that are switched on."""

    vectors: np.ndarray
    is_name: np.ndarray  # Of a place or a person.
    with_relatedness: bool
    with_contribution: bool

    @cached_property
    def graph(self) -> sparse.csr_array:
        return neighbour_graph(self.vectors)

    def boost(self, counts: np.ndarray, parents: np.ndarray) -> np.ndarray:
        """The factor by which the knowledge raises a word's weight in a topic."""
        boost = np.ones(counts.shape, np.float32)
        below, parents = counts[:, 1:].astype(np.float32), parents[1:]
        typical = typicality(below)
        sets = word_sets(typical)
        if self.with_relatedness:
            boost[:, 1:] += relatedness(self.graph, sets)
        if self.with_contribution:
            boost[:, 0] *= 1 + root_contribution(below, parents)
            boost[:, 1:] *= 1 + subtopic_contribution(below, parents, self.vectors, typical, sets)
        return np.sqrt(boost)  # At full strength, the knowledge overrules the documents.
