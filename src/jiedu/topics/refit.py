"""Fit new documents on top of a tree's counts, which stand in for the documents that it was mined from."""

from dataclasses import replace

import numpy as np

from jiedu.topics.fit import Fitted, Job, counts_of
from jiedu.topics.groups import Group, regroup
from jiedu.topics.knowledge import Knowledge, probabilities
from jiedu.topics.level import Level
from jiedu.topics.sample import Sample
from jiedu.topics.space import Space, sums_by, unit
from jiedu.topics.sweeps import Counts
from jiedu.topics.tree import Tree
from jiedu.topics.votes import Votes

NOVEL = 0.4  # A group of new passages that is less like every subtopic than this starts a new one.
_LEAST_PASSAGES = 5


def _longer(array: np.ndarray, words: int) -> np.ndarray:
    """With rows for new words."""
    return np.pad(array, [(0, words - len(array))] + [(0, 0)] * (array.ndim - 1))


def refit(job: Job, tree: Tree) -> Fitted:
    model, sample, settings = tree.model, job.sample, job.settings
    words, random = sample.counts.shape[1], np.random.default_rng(settings.seed)
    space = Space.of(sample.counts, random)
    votes = _votes(tree, sample, space)
    labels = votes.membership(sample.counts, sample.block.lengths).argmax(axis=1)
    labels[np.diff(sample.counts.indptr) == 0] = -1

    base = model.counts._replace(words=_longer(model.counts.words, words))
    found = regroup(sample.counts, unit(space.points), labels, [], None, random)
    new, old = (unit(np.sqrt(probabilities(c.words[:, 1:])).T) for c in (counts_of(sample, found), base))
    is_sibling = np.array([[group.domain] for group in found]) == model.parents[1:]
    novel = [
        group
        for group, likeness, siblings in zip(found, new @ old.T, is_sibling, strict=True)
        if not siblings.any() or (likeness[siblings].max() < NOVEL and len(group.members) >= _LEAST_PASSAGES)
    ]

    groups = [Group(int(domain), np.zeros(0, int)) for domain in model.parents[1:]] + novel
    base = Counts(*(np.pad(counts, [(0, 0)] * (counts.ndim - 1) + [(0, len(novel))]) for counts in base))
    level = Level(
        np.array([0, *(group.domain for group in groups)]),
        counts_of(sample, groups).plus(base),
        is_kept=np.arange(len(groups) + 1) < len(model.parents),
        aspects={
            aspect.id: [topic for topic, leaf in enumerate(tree.leaves, 1) if leaf in aspect.subtopics]
            for aspect in tree.aspects
        },
        base=base,
    )
    is_name = np.append(model.is_name, sample.names()[len(model.is_name) :])
    knowledge = Knowledge(_longer(model.vectors, words), is_name, settings.relatedness, settings.contribution)
    votes = votes.limited_to(level.parents[1:])
    return job.subtopic_level(level, groups, votes, knowledge, tree.owners(level.parents[1:]))


def _votes(tree: Tree, sample: Sample, space: Space) -> Votes:
    """The tree's own votes. A new word votes for the domains of the passages that it comes in."""
    old, words = tree.model.votes, sample.counts.shape[1]
    by_id = {domain.id: domain.seeds for domain in tree.domains}
    seeds = sample.seed_matrix([by_id.get(name, []) for name in tree.columns])
    votes = replace(
        old,
        idf=np.append(old.idf, space.idf[len(old.idf) :]),
        ballots=_longer(old.ballots, words),
        familiarity=_longer(old.familiarity, words),
        is_seed=seeds.max(axis=1),
    )
    labels = votes.membership(sample.counts, sample.block.lengths).argmax(axis=1)
    # A domain that had no documents has no votes either, so its seeds speak for it.
    hits, is_empty = space.weights @ seeds, ~np.isin(np.arange(len(old.bias)), tree.model.parents[1:])
    labels = np.where(hits.any(axis=1) & is_empty[hits.argmax(axis=1)], hits.argmax(axis=1), labels)

    company = sums_by(labels, len(old.bias), sample.counts)[len(old.idf) :, :-1]
    company /= np.maximum(company.sum(axis=1, keepdims=True), 1)
    votes.familiarity[len(old.idf) :] = company
    votes.ballots[len(old.idf) :, :-1] = company / 3  # A passage's tf-idf weights add up to three or so.
    votes.ballots[:, is_empty] += seeds[:, is_empty]
    return replace(votes, bias=np.where(is_empty, 0, old.bias))
