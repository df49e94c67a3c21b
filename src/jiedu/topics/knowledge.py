"""Semantic relatedness (eq. 8) and contribution (eq. 9). Arrays are words by topics; topic 0 is the root."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from jiedu.topics.space import one_hot, unit

TOPIC_WORDS = 50  # The size of a topic's word set.
NEIGHBOURS = 5  # On average, for each word. This sets the threshold of similarity as a quantile.
CANDIDATES = 3000  # Only the commonest words count as neighbours, which keeps the graph cheap.
LAMBDA = 0.8  # The weight of a subtopic's own evidence against likeness to its parent.


def neighbour_graph(vectors: np.ndarray) -> sparse.csr_array:
    """Words by words: 1 where the column is another word that is similar enough to the row."""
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


def common_rates(counts: np.ndarray) -> np.ndarray:
    """For each word, the probability that three in four of these topics give it at least."""
    rates = np.sort(probabilities(counts[:, counts.any(axis=0)]))
    return rates[:, rates.shape[1] // 4] if rates.shape[1] > 1 else np.zeros(len(counts), np.float32)


def inherited_rates(counts: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """For subtopics: the part of each word's probability that is common to the siblings."""
    rates = np.zeros(counts.shape, np.float32)
    for parent in np.unique(parents):
        rates[:, parents == parent] = common_rates(counts[:, parents == parent])[:, None]
    return rates


def scaled(scores: np.ndarray) -> np.ndarray:
    """Each topic's best word scores 1."""
    return scores / np.maximum(scores.max(axis=0), 1e-30)


def word_sets(scores: np.ndarray, size: int = TOPIC_WORDS) -> np.ndarray:
    """True for each topic's leading words."""
    floors = scores.max(axis=0) / 100  # Below this a word is never leading, which leaves few to rank.
    ranked = np.sort(scores[(scores > floors).any(axis=1)].T)
    last = ranked[:, -size] if ranked.shape[1] >= size else floors
    return (scores >= last) & (scores > floors)


def relatedness(graph: sparse.csr_array, sets: np.ndarray) -> np.ndarray:
    """A(w, k): how many other words of topic k are similar to w."""
    return graph @ sets.astype(np.float32)


def typicality(counts: np.ndarray, root: np.ndarray) -> np.ndarray:
    """For subtopics: probability times inverse topic frequency, less the root's share of the word."""
    phi, below = probabilities(counts), counts.sum(axis=1)
    # Inverse Simpson index.
    holders = phi.sum(axis=1) ** 2 / np.maximum(np.einsum("ij,ij->i", phi, phi), 1e-30)
    itf = np.log((1 + phi.shape[1]) / np.maximum(holders, 1)) * below / np.maximum(below + root, 1)
    return scaled(phi * itf.astype(np.float32)[:, None])


def closeness(scores: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Relatedness without its threshold: each word's similarity to the middle of each topic's best words."""
    return np.maximum(vectors @ unit((scaled(scores) ** 2).T @ vectors).T, 0)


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
    """Being `typical` of this subtopic, and like the words of its parent. `sets` are its own."""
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
        typical = typicality(below, counts[:, 0])
        sets = word_sets(typical)
        if self.with_relatedness:
            related = relatedness(self.graph, sets)
            # Levelled off, or a tight clique of words takes the topic.
            boost[:, 1:] += related / (1 + related)
        if self.with_contribution:
            boost[:, 0] *= 1 + root_contribution(below, parents)
            boost[:, 1:] *= 1 + subtopic_contribution(below, parents, self.vectors, typical, sets)
        return np.sqrt(boost)  # At full strength, the knowledge overrules the documents.
