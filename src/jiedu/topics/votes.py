"""Domain membership: each word votes for the domains whose seeds keep its company."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from jiedu.topics.sample import Sample
from jiedu.topics.space import Space, one_hot, sums_by, tf_idf

SHARPNESS = 5.0  # How firmly a lead in votes becomes membership.
LEAST_VOTE = 0.2  # A domain with less is closed to the passage. Otherwise small domains fill with strays.
BALANCE = 0.4  # 0 takes the seeds' frequencies for the domains' sizes; 1 makes all domains equally large.
FAMILIAR = 0.4  # A stranger has less than this share of the familiarity that is usual.
DIRECT = 0.03  # The size of a domain's own seeds as a feature, beside the space's, which are about 0.05.
_NEVER = -1e4


@dataclass
class Votes:
    """Columns are domains, of which the last is "other"."""

    idf: np.ndarray
    ballots: np.ndarray  # Words by domains.
    bias: np.ndarray
    familiarity: np.ndarray  # Words by named domains: 1 for a word that is at home there, 0 for a stranger.
    floor: np.ndarray  # A passage that is less familiar than this to every domain belongs to "other".
    is_seed: np.ndarray

    def membership(self, counts: sparse.csr_array, lengths: np.ndarray) -> np.ndarray:
        """Passages by domains; each row sums to one."""
        scores = tf_idf(counts, self.idf) @ self.ballots + self.bias
        scores[scores.argmax(axis=1) != scores.shape[1] - 1, -1] = _NEVER  # "Other" is never a second choice.
        scores[self.strangers(counts, lengths), -1] = -_NEVER
        shares = np.exp(SHARPNESS * (scores - scores.max(axis=1, keepdims=True)))
        shares[(scores < LEAST_VOTE) & (shares < 1)] = 0
        return (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32)

    def abstaining(self) -> "Votes":
        """Votes that prefer no domain, except that one without any seed in the corpus stays empty."""
        bias = np.where(self.bias > _NEVER, 0, _NEVER).astype(np.float32)
        return replace(self, ballots=np.zeros_like(self.ballots), bias=bias, floor=np.zeros_like(self.floor))

    def limited_to(self, domains: np.ndarray) -> "Votes":
        """Votes that only these domains can win."""
        return replace(self, bias=np.where(np.isin(np.arange(len(self.bias)), domains), self.bias, _NEVER))

    def strangers(self, counts: sparse.csr_array, lengths: np.ndarray) -> np.ndarray:
        unfamiliar = _familiarity(counts, lengths, self.familiarity) < self.floor
        return (unfamiliar & (counts @ self.is_seed == 0)) | (np.diff(counts.indptr) == 0)


def _familiarity(counts: sparse.csr_array, lengths: np.ndarray, familiarity: np.ndarray) -> np.ndarray:
    """The share of each passage's words that its best domain knows. A short passage gets the doubt."""
    return ((counts @ familiarity).max(axis=1, initial=0) + 1) / (lengths + 2)


def _ridge(
    features: np.ndarray, targets: np.ndarray, penalty: float, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Slopes and intercepts. The penalty is for each row, so a corpus's size does not change its effect."""
    weights = (weights / weights.sum()).astype(np.float32)
    middle, level = weights @ features, weights @ targets
    spread = features - middle
    weighted = spread.T * weights
    slopes = np.linalg.solve(weighted @ spread + penalty * np.eye(len(middle)), weighted @ targets)
    return slopes.astype(np.float32), (level - middle @ slopes).astype(np.float32)


def first_guess(hits: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Each passage's domain, by the seeds that passages like it hold. `hits` is passages by domains."""
    shares = hits / (hits.sum(axis=1, keepdims=True) + 0.05)
    sizes = shares.mean(axis=0)
    if not sizes.any():
        return np.full(len(points), hits.shape[1])
    # A passage without seeds says little. The penalty is strong, so that seeds spread to similar passages.
    slopes, levels = _ridge(points, shares, 0.01, np.where(hits.any(axis=1), 1, 0.2))
    expected = points @ slopes + levels + 0.2 * shares
    return np.where(sizes > 0, expected / np.maximum(sizes, 1e-9) ** BALANCE, _NEVER).argmax(axis=1)


def _ballots(
    labels: np.ndarray, domains: int, features: np.ndarray, word_features: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The ballots and bias that best give these labels. `features` is tf-idf times `word_features`."""
    sizes = np.bincount(labels, minlength=domains)  # A small domain's passages weigh a little more.
    slopes, levels = _ridge(features, one_hot(labels, domains).toarray(), 0.0002, sizes[labels] ** -0.15)
    return word_features @ slopes, np.where(sizes > 0, levels, _NEVER).astype(np.float32)


def _usual_words(
    counts: sparse.csr_array, lengths: np.ndarray, labels: np.ndarray, domains: int
) -> tuple[np.ndarray, np.ndarray]:
    """How usual each word is in each domain, and the floor. Unsure passages are labelled `domains`."""
    seen = sums_by(labels, domains + 1, counts)
    overall = (seen.sum(axis=1, keepdims=True) + 1e-9) / seen.sum()
    seen = seen[:, :-1]
    familiarity = np.minimum(seen / np.maximum(seen.sum(axis=0), 1) / overall, 1).astype(np.float32)
    sure = _familiarity(counts, lengths, familiarity)[labels < domains]
    return familiarity, np.array(FAMILIAR * np.median(sure) if len(sure) else np.inf, np.float32)


def learn_votes(
    sample: Sample, space: Space, seeds: np.ndarray, labels: np.ndarray, is_sure: np.ndarray
) -> Votes:
    """Votes that give these labels, except that passages unfamiliar to every domain go to "other"."""
    other, lengths = seeds.shape[1], sample.block.lengths
    familiarity = _usual_words(sample.counts, lengths, np.where(is_sure, labels, other), other)
    has_words = np.diff(sample.counts.indptr) > 0
    # Seeds are features too, since the space has no direction for a domain of a few documents.
    sizes = np.sqrt(((space.weights @ seeds) ** 2).mean(axis=0))
    direct = DIRECT * seeds / np.maximum(sizes, 1e-6)
    features = np.hstack([space.features, space.weights @ direct])[has_words]
    ballots = _ballots(labels[has_words], other + 1, features, np.hstack([space.word_features, direct]))
    return Votes(space.idf, *ballots, *familiarity, seeds.max(axis=1))
