"""Passages in groups, which the sampler starts from: the subtopics of a domain, or discovered domains."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import betaln

from jiedu.topics.clusters import divide, link, settle
from jiedu.topics.outline import Outline
from jiedu.topics.sample import Sample
from jiedu.topics.settings import MOST_SUBTOPICS
from jiedu.topics.space import Space, centred, one_hot, sums_by, unit

LEAST_GAIN = 0.0017  # The share of the corpus's variance that one more subtopic must explain.
LEAST_EVIDENCE = 0.02  # Nats a token, by which two subtopics must beat their union.
KINDRED = 0.12  # The mean cosine of clusters that are discovered as one domain.
EVEN = 0.2  # A name whose spread over the domains diverges less from theirs, in nats, marks a source.
DAMP = 200  # How much the directions of sources shrink.
UNCLAIMED = 0.2  # A share of the corpus's usual rate of seeds.


class Group(NamedTuple):
    """The passages that a subtopic starts from."""

    domain: int
    members: np.ndarray
    seeds: tuple[int, ...] = ()
    name: str = ""  # Of a seeded subtopic.
    aspect: str = ""  # The name of a seeded aspect.


def discover(sample: Sample, space: Space, random: np.random.Generator) -> np.ndarray:
    """A domain for each passage: small clusters, joined for as long as two are alike."""
    points = unit(space.points)
    everything = [np.flatnonzero(np.diff(sample.counts.indptr))]
    parts = divide(points, everything, least_gain(points), 60, random)
    groups = settle(points, _joined(settle(points, parts), sample.counts))
    centres = unit(np.array([points[members].mean(axis=0) for members in groups]))
    likeness = centres @ centres.T
    families = link([[number] for number in range(len(groups))], likeness, np.ones_like(likeness), KINDRED)
    labels = np.zeros(len(points), int)
    found = sorted(
        (np.concatenate([groups[at] for at in family]) for family in families), key=len, reverse=True
    )
    for label, members in enumerate(found):
        labels[members] = label
    return labels


def least_gain(points: np.ndarray) -> float:
    """What a split must explain. In a small corpus, chance alone explains a few passages' variance."""
    return max(LEAST_GAIN * len(points), 2.0)


def seeded_groups(
    sample: Sample, space: Space, outline: Outline, names: list[str], labels: np.ndarray
) -> list[Group]:
    """For each seeded subtopic and aspect: the domain's passages with its seeds, and their like."""
    groups = []
    for domain, name in enumerate(names):
        members = np.flatnonzero(labels == domain)
        wanted = [(seeds, sub, "") for sub, seeds in outline.subtopics.get(name, {}).items()]
        wanted += [(seeds, "", aspect) for aspect, seeds in outline.aspects.items()]
        if not wanted or not len(members):
            continue
        hits = space.weights[members] @ sample.seed_matrix([seeds for seeds, _, _ in wanted])
        holds = one_hot(hits.argmax(axis=1), len(wanted)).toarray() * hits.any(axis=1, keepdims=True)
        points = centred(space.points[members])
        likeness = points @ unit(holds.T @ points).T
        usual = (likeness * holds).sum(axis=0) / np.maximum(holds.sum(axis=0), 1)
        claims = np.maximum(likeness / np.maximum(usual, 1e-6), 9 * holds)
        for column, (seeds, sub, aspect) in enumerate(wanted):
            chosen = members[(claims.argmax(axis=1) == column) & (claims[:, column] > 0.7)]
            if holds[:, column].sum() >= (1 if sub else max(3, 0.02 * len(members))) and len(chosen):
                groups.append(Group(domain, chosen, tuple(sample.word_ids(seeds)), sub, aspect))
    return groups


def without_sources(sample: Sample, space: Space, labels: np.ndarray, is_name: np.ndarray) -> np.ndarray:
    """The points, with less weight on the directions that only tell who wrote a text.

    A name that turns up evenly in all domains, such as a branch's city, marks a source. The house style that
    goes with it would otherwise give each source a subtopic of its own under every domain.
    """
    holds = sample.counts[:, np.flatnonzero(is_name)].sign()
    spread, sizes = sums_by(labels + 1, labels.max() + 2, holds), np.bincount(labels + 1) / len(labels)
    passages = spread.sum(axis=1, keepdims=True)
    shares = spread / np.maximum(passages, 1)
    unevenness = (shares * np.log((shares + 1e-9) / (sizes + 1e-9))).sum(axis=1)
    sources = np.flatnonzero((unevenness < EVEN) & (passages[:, 0] >= max(30, len(labels) / 100)))
    means = one_hot(labels + 1, len(sizes)).T @ space.points / np.maximum(sizes * len(labels), 1)[:, None]
    within = space.points - means[labels + 1].astype(np.float32)
    pulls = holds[:, sources].T @ within / np.sqrt(passages[sources])
    damping = np.eye(pulls.shape[1]) + DAMP * pulls.T @ pulls / len(labels)
    return unit(space.points @ np.linalg.inv(damping).astype(np.float32))


def regroup(
    counts: sparse.csr_array,
    points: np.ndarray,
    labels: np.ndarray,
    seeded: list[Group],
    wanted: int | None,
    random: np.random.Generator,
) -> list[Group]:
    """Divide each domain's passages into `wanted` groups, or as many as the data shows. -1 is no domain."""
    labels = labels.copy()
    for group in seeded:
        labels[group.members] = -1
    wholes = [np.flatnonzero(labels == domain) for domain in np.unique(labels[labels >= 0])]
    if wanted is None:
        parts = divide(points, wholes, least_gain(points), MOST_SUBTOPICS - len(seeded) - 1, random)
    else:
        parts = []
        for members in wholes:
            room = wanted - sum(group.domain == labels[members[0]] for group in seeded)
            parts += divide(points, [members], 1e-3, room, random) if room > 0 else []
    groups = list(seeded)
    for domain in np.unique(labels[labels >= 0]).tolist():
        if own := [members for members in parts if labels[members[0]] == domain]:
            own = settle(points, own)
            if wanted is None:
                own = settle(points, _joined(own, counts))
            groups += [Group(domain, members) for members in own]
    return groups


def evidence(first: np.ndarray, second: np.ndarray, sizes: np.ndarray) -> float:
    """The log Bayes factor, in nats a token, that two groups with these word counts and sizes differ.

    Any passages can be sorted into two groups that look different, so the sorting itself is charged for.
    """
    used = first + second > 1
    one, two = first[used].astype(float), second[used].astype(float)
    share = first.sum() / (first + second).sum()
    alike = one.sum() * np.log(share) + two.sum() * np.log1p(-share)
    priors = ((strength * share, strength * (1 - share)) for strength in (1, 10))
    unlike = max((betaln(one + a, two + b) - betaln(a, b)).sum() for a, b in priors)
    return float((unlike - alike + sizes @ np.log(sizes / sizes.sum())) / (first + second).sum())


def _joined(parts: list[np.ndarray], counts: sparse.csr_array) -> list[np.ndarray]:
    """Join each part with the one most like it, unless their words are evidence that they differ."""
    words = [counts[members].sum(axis=0) for members in parts]
    while len(parts) > 1:
        roots = unit(np.sqrt(words))
        nearest = (roots @ roots.T - np.eye(len(parts))).argmax(axis=1).tolist()
        pairs = {(min(pair), max(pair)) for pair in enumerate(nearest) if pair[0] != pair[1]} or {(0, 1)}
        least, one, two = min(
            (evidence(words[a], words[b], np.array([len(parts[a]), len(parts[b])])), a, b) for a, b in pairs
        )
        if least > LEAST_EVIDENCE:
            break
        parts[one], words[one] = np.union1d(parts[one], parts.pop(two)), words[one] + words.pop(two)
    return parts


def release_unclaimed(groups: list[Group], hits: np.ndarray, points: np.ndarray) -> list[Group]:
    """Give "other" each group that all but lacks seeds, and is unlike its domain's passages with them."""
    other, strength = hits.shape[1], hits.sum(axis=1)
    centres = unit(hits.T @ points)

    def is_unclaimed(group: Group) -> bool:
        if group.domain == other or group.seeds or len(group.members) * (strength > 0).mean() < 5:
            return False
        likeness = float(unit(points[group.members].mean(axis=0, keepdims=True))[0] @ centres[group.domain])
        seeds = strength[group.members].mean() / strength.mean()
        return seeds < 2 * UNCLAIMED and seeds + 2 * likeness < UNCLAIMED

    return [group._replace(domain=other) if is_unclaimed(group) else group for group in groups]
