"""Aspects: what subtopics of different domains have in common. A subtopic shares one only on evidence."""

from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from jiedu.topics.clusters import link
from jiedu.topics.knowledge import Knowledge, by_parent, probabilities, word_sets
from jiedu.topics.space import unit

PROFILE_WORDS = 150
LEAST_LIKENESS = 0.16  # The cosine of two profiles, in a corpus where subtopics seldom overlap.
LEAST_COMMON = 4  # Words that two profiles have in common.
LEAST_COHESION = 0.28  # The mean similarity of an aspect's best words. Below it they are a jumble.
MOST_NAMES = 0.17  # A subtopic whose profile has a greater share of names is about a place, not an aspect.


class Shared(NamedTuple):
    members: list[int]  # Topics, counting the root as 0.
    words: np.ndarray  # The aspect's own word list: a probability for each word of the vocabulary.
    name: str = ""  # When it was known beforehand.


def profiles_of(counts: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """Topics by words, of unit length: what sets each subtopic apart from its siblings and the root."""
    below, parents = counts[:, 1:].astype(np.float32), parents[1:]
    rest = by_parent(below, parents)[:, parents] - below + counts[:, :1].astype(np.float32)
    excess = np.maximum(probabilities(below) - 2 * probabilities(rest), 0)
    return np.pad(unit(np.sqrt(excess * word_sets(excess, PROFILE_WORDS)).T), ((1, 0), (0, 0)))


def find_aspects(
    counts: np.ndarray, parents: np.ndarray, knowledge: Knowledge, known: dict[str, list[int]]
) -> list[Shared]:
    """Group subtopics whose profiles agree, by average linkage. `known` groups are there from the start."""
    if len(set(parents[1:])) < 2:
        return []
    profiles = profiles_of(counts, parents)
    is_free = (profiles[:, knowledge.is_name] ** 2).sum(axis=1) <= MOST_NAMES
    profiles[:, knowledge.is_name] = 0  # Texts that name the same place need not treat the same matter.
    apart = (parents[:, None] != parents).astype(np.float32)  # Siblings are neither for nor against a link.
    holds = (profiles > 0).astype(np.float32)
    likeness = (profiles @ profiles.T) * (holds @ holds.T >= LEAST_COMMON)
    # Where all subtopics overlap somewhat, as in reports written to one pattern, a link needs more.
    needed = LEAST_LIKENESS + 1.2 * np.median(likeness[1:, 1:][apart[1:, 1:] > 0])

    is_free[[0, *(topic for members in known.values() for topic in members)]] = False
    known = {name: members for name, members in known.items() if members}
    groups = [*known.values(), *([topic] for topic in np.flatnonzero(is_free).tolist())]
    groups = link(groups, likeness, apart, needed, fixed=len(known))
    found = [
        Shared(sorted(group), common_words(profiles, parents, group), name)
        for group, name in zip(groups, chain(known, repeat("")), strict=False)
        if len(set(parents[group])) > 1
    ]
    return [one for one in found if one.name or _cohesion(one.words, knowledge.vectors) >= LEAST_COHESION]


def common_words(profiles: np.ndarray, parents: np.ndarray, members: list[int]) -> np.ndarray:
    """A word belongs to the aspect in the measure that members under different parents both use it."""
    rows, apart = profiles[members], parents[members][:, None] != parents[members]
    agreement = ((apart.astype(np.float32) @ rows) * rows).sum(axis=0)
    return agreement / max(agreement.sum(), 1e-30)


def _cohesion(scores: np.ndarray, vectors: np.ndarray) -> float:
    used = np.flatnonzero(scores)
    best = used[np.argsort(-scores[used], kind="stable")[:10]]
    rows = vectors[best[scores[best] > scores.max() / 20]]
    rows = rows[rows.any(axis=1)]  # A word that an update brought has no vector.
    return float((rows @ rows.T)[np.triu_indices(len(rows), 1)].mean()) if len(rows) > 1 else 0.0
