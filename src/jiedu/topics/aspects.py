"""Aspects: what subtopics of different domains have in common. A subtopic shares one only on evidence."""

from typing import NamedTuple

import numpy as np

from jiedu.topics.knowledge import by_parent, probabilities, word_sets
from jiedu.topics.space import unit

LEAST_LIKENESS = 0.25
LEAST_WORDS = 4  # That the members have in common.


class Shared(NamedTuple):
    members: list[int]  # Topics, counting the root as 0.
    words: np.ndarray  # The aspect's own word list: a probability for each word of the vocabulary.
    name: str = ""  # When the user seeded it.


def profiles_of(counts: np.ndarray, parents: np.ndarray, is_name: np.ndarray) -> np.ndarray:
    """Topics by words: what sets each subtopic apart from its siblings and the root, which is its aspect."""
    counts = counts.astype(np.float32)
    families = by_parent(counts[:, 1:], parents[1:])
    phi, others = (
        probabilities(counts[:, 1:]),
        probabilities(families[:, parents[1:]] - counts[:, 1:] + counts[:, :1]),
    )
    excess = np.maximum(phi - 2 * others, 0)
    excess[is_name] = 0  # Texts that name the same place need not treat the same matter.
    return np.pad(unit(np.sqrt(excess * word_sets(excess)).T), ((1, 0), (0, 0)))


def find_aspects(
    counts: np.ndarray, parents: np.ndarray, is_name: np.ndarray, seeded: dict[str, list[int]]
) -> list[Shared]:
    """Group subtopics whose profiles agree, by average linkage. `seeded` groups are there from the start."""
    profiles = profiles_of(counts, parents, is_name)
    apart = (parents[:, None] != parents).astype(np.float32)  # Siblings are neither for nor against a link.
    holds = (profiles > 0).astype(np.float32)
    likeness = (profiles @ profiles.T) * apart * (holds @ holds.T >= LEAST_WORDS)

    taken = {topic for members in seeded.values() for topic in members}
    groups = [*seeded.values(), *([topic] for topic in range(1, len(parents)) if topic not in taken)]
    names = list(seeded)
    while len(groups) > 1:
        belongs = np.array([np.bincount(group, minlength=len(parents)) for group in groups], np.float32)
        mean = np.triu(belongs @ likeness @ belongs.T / np.maximum(belongs @ apart @ belongs.T, 1), 1)
        mean[:, : len(names)] = 0  # The user's aspects stay distinct.
        first, second = np.unravel_index(mean.argmax(), mean.shape)
        if mean[first, second] < LEAST_LIKENESS:
            break
        groups[first] = groups[first] + groups.pop(second)
    return [
        Shared(sorted(group), common_words(profiles, parents, group), names[at] if at < len(names) else "")
        for at, group in enumerate(groups)
        if len(set(parents[group])) > 1
    ]


def common_words(profiles: np.ndarray, parents: np.ndarray, members: list[int]) -> np.ndarray:
    """A word belongs to the aspect in the measure that members under different parents both use it."""
    rows, apart = profiles[members], parents[members][:, None] != parents[members]
    agreement = ((apart.astype(np.float32) @ rows) * rows).sum(axis=0)
    return agreement / max(agreement.sum(), 1e-30)
