"""rHDP_DK from a corpus to a model: votes, the domain level, reallocation, and the subtopic level."""

import zlib
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from jiedu.cluster import Pool, open_pool
from jiedu.progress import Progress
from jiedu.topics.aspects import Shared
from jiedu.topics.batches import batched
from jiedu.topics.checkpoint import Checkpoint
from jiedu.topics.groups import Group, discover, regroup, release_unclaimed, seeded_groups, without_sources
from jiedu.topics.intake import Intake
from jiedu.topics.knowledge import Knowledge, common_rates
from jiedu.topics.level import Level
from jiedu.topics.model import Model, place, read_shard, shard_of
from jiedu.topics.outline import Outline
from jiedu.topics.sample import Sample
from jiedu.topics.sampler import ROUND, run_level
from jiedu.topics.settings import Settings
from jiedu.topics.shards import Shards
from jiedu.topics.space import Space, sums_by
from jiedu.topics.sweeps import ROOT, Counts, Dishes, Shard
from jiedu.topics.vectors import CORPUS, model_vectors
from jiedu.topics.votes import Votes, first_guess, learn_votes

_SHARD_CHARACTERS = 40_000_000
_SWEEPS_WITHOUT_VOTES = 40  # At the domain level, when only the seeds show the way.


@dataclass
class Fitted:
    model: Model
    groups: list[Group]  # What each subtopic started from.
    aspects: list[Shared]
    mains: np.ndarray  # Each document's main subtopic.
    sweeps: int


@dataclass
class Job:
    """One run over a corpus."""

    intake: Intake
    sample: Sample
    settings: Settings
    pool: Pool
    progress: Progress
    checkpoint: Path | None

    def sample_shards(self, votes: Votes) -> Shards:
        block = self.sample.block
        bounds = np.linspace(0, len(block.tokens.ids), self.pool.size + 1)[1:-1]
        inner = np.searchsorted(block.tokens.offsets[block.starts], bounds).tolist()
        cuts = sorted({0, *inner, len(block.starts) - 1})
        return Shards(
            self.pool, shard_of, ((block.part(first, last), votes) for first, last in pairwise(cuts))
        )

    def corpus_shards(self, votes: Votes) -> Shards:
        if self.intake.is_whole:
            return self.sample_shards(votes)
        size = min(_SHARD_CHARACTERS, self.intake.size // (4 * self.pool.size))
        shared = self.pool.share(self.sample.reader), self.pool.share(votes)
        batches = batched(self.intake.texts(), lambda text: len(text) + 50, size)
        self.progress("tokenising", 0.0, "")
        shards = Shards(self.pool, read_shard, ((texts, *shared) for texts in batches))
        self.progress("tokenising", 1.0, "")
        return shards

    def subtopic_level(
        self, level: Level, groups: list[Group], votes: Votes, knowledge: Knowledge, domain_of: np.ndarray
    ) -> Fitted:
        """Sample over the whole corpus, and then file each document as `assign` will."""
        shards, settings = self.corpus_shards(votes), self.settings
        run = f"{self.intake.digest.hexdigest()} {settings} {zlib.crc32(level.counts.words.tobytes())}"
        checkpoint = Checkpoint(self.checkpoint, run) if self.checkpoint else None
        report = partial(self.progress, "subtopics")
        # A large corpus starts from a large sample, so it needs few sweeps. A fixed number keeps it linear.
        wanted = settings.sweeps or (None if self.intake.is_whole else 2 * ROUND)
        sweeps = run_level(level, shards, knowledge, settings.seed, wanted, report, checkpoint)

        is_open = level.is_open
        level.drop_closed()
        dishes = level.server(knowledge)(level.counts.words)
        dishes.boost = dishes.boost[:0].copy()
        model = Model(self.sample.reader, votes, dishes, level.counts, knowledge.vectors, knowledge.is_name)
        mains = np.concatenate(list(shards.each(_mains, model.dishes, domain_of[is_open[1:]])))
        kept = [group for group, stays in zip(groups, is_open[1:], strict=True) if stays]
        return Fitted(model, kept, level.shared(knowledge), mains, sweeps)


def _mains(shard: Shard, dishes: Dishes, domain_of: np.ndarray) -> np.ndarray:
    return place(shard, dishes, domain_of)[0].astype(np.int16)


def _word_space(job: Job, random: np.random.Generator) -> Space:
    model = job.settings.vectors
    if model is None or model == CORPUS:
        return Space.of(job.sample.counts, random)
    with open_pool(workers=1) as helper:  # The SVD runs while the encoder's vectors are fetched and read.
        space = helper.run(Space.of, job.sample.counts, random)
        if job.pool.size == 1:
            helper.get(space)
        vectors = model_vectors(model, job.sample.reader.vocabulary.words)
        return helper.get(space).with_encoder(vectors)


def fit(job: Job, outline: Outline) -> Fitted:
    """Domains are numbered in the order of their names, so the order in the user's file changes nothing."""
    sample, settings, names = job.sample, job.settings, sorted(outline.domains)
    random = np.random.default_rng(settings.seed)
    job.progress("word vectors", 0.0, settings.vectors or "")
    space = _word_space(job, random)
    # Rounded as they are saved, so that a reloaded tree merges and updates just as this one does.
    vectors = space.vectors.astype(np.float16).astype(np.float32)
    knowledge = Knowledge(vectors, sample.names(), settings.relatedness, settings.contribution)
    job.progress("word vectors", 1.0, settings.vectors or "")

    if names:
        seeds = sample.seed_matrix([outline.voters(name) for name in names])
        hits = space.weights @ seeds
        labels = first_guess(hits, space.points)
        is_sure = np.pad(hits, ((0, 0), (0, 1)))[np.arange(len(labels)), labels] > 0
    else:
        labels = discover(sample, space, random)
        seeds = np.zeros((sample.counts.shape[1], labels.max() + 1), np.float32)
        is_sure = np.ones(len(labels), bool)
    votes = learn_votes(sample, space, seeds, labels, is_sure)
    if not settings.membership:
        votes = votes.abstaining()

    labels = _domain_level(job, votes, seeds, knowledge)
    seeded = seeded_groups(sample, space, outline, names, labels)
    points = without_sources(sample, space, labels, knowledge.is_name)
    groups = regroup(sample.counts, points, labels, seeded, settings.subtopics, random)
    other = seeds.shape[1]
    if names and settings.membership:
        released = release_unclaimed(groups, hits, space.points)
        if any(new.domain != old.domain for new, old in zip(released, groups, strict=True)):
            labels = _labels_of([group.domain for group in released], released, len(labels), other)
            votes, groups = learn_votes(sample, space, seeds, labels, is_sure), released
    if all(group.domain != other for group in groups):  # A later document may need it.
        groups.append(Group(other, np.zeros(0, int)))
    groups.sort(key=lambda group: group.domain)
    level = _level_of(counts_of(sample, groups), groups)
    level.aspects = {
        name: [topic for topic, group in enumerate(groups, 1) if group.aspect == name]
        for name in outline.aspects
    }
    level.is_kept |= settings.subtopics is not None
    votes = votes.limited_to(level.parents[1:])
    return job.subtopic_level(level, groups, votes, knowledge, level.parents[1:])


def _labels_of(values: list[int], groups: list[Group], passages: int, default: int) -> np.ndarray:
    labels = np.full(passages, default)
    for value, group in zip(values, groups, strict=True):
        labels[group.members] = value
    return labels


def counts_of(sample: Sample, groups: list[Group]) -> Counts:
    """An empty root, and a topic for each group with the words of its passages."""
    labels = _labels_of(list(range(1, len(groups) + 1)), groups, len(sample.passages), ROOT)
    words = sums_by(labels, len(groups) + 1, sample.counts).astype(np.int32)
    words[:, ROOT] = 0
    sizes = np.array([0, *(len(group.members) for group in groups)])
    return Counts(words, sizes, sizes)


def _level_of(counts: Counts, groups: list[Group]) -> Level:
    """The root starts with what nearly all the groups have in common."""
    counts.words[:, ROOT] = np.round(common_rates(counts.words) * counts.words.sum())
    return Level(
        np.array([0, *(group.domain for group in groups)]),
        counts,
        np.array([True, *(bool(group.seeds) for group in groups)]),
        {topic: list(group.seeds) for topic, group in enumerate(groups, 1) if group.seeds},
    )


def _domain_level(job: Job, votes: Votes, seeds: np.ndarray, knowledge: Knowledge) -> np.ndarray:
    """Seat the sample's words at the root or in a domain. Returns each passage's main domain, or -1."""
    sample, settings = job.sample, job.settings
    membership = votes.membership(sample.counts, sample.block.lengths)
    passages, width = membership.shape
    voted = membership.argmax(axis=1) if settings.membership else np.full(passages, -1)
    lists = [tuple(np.flatnonzero(column).tolist()) for column in seeds.T] + [()]
    groups = [Group(domain, np.flatnonzero(voted == domain), lists[domain]) for domain in range(width)]
    counts = counts_of(sample, groups)
    if not settings.membership:  # Only the seeds set the domains apart.
        counts.words[:, 1:] = sample.counts.sum(axis=0)[:, None] // width + 1
    level = _level_of(counts, groups)

    shards = job.sample_shards(votes)
    sweeps = ROUND if settings.membership else _SWEEPS_WITHOUT_VOTES
    run_level(level, shards, knowledge, settings.seed, sweeps, partial(job.progress, "domains"))
    lengths = np.diff(sample.block.tokens.offsets)
    places = np.repeat(np.arange(passages) * (width + 1), lengths) + shards.seats
    seated = np.bincount(places, minlength=passages * (width + 1)).reshape(passages, -1)[:, 1:]
    shares = seated / np.maximum(seated.sum(axis=1, keepdims=True), 1)
    return np.where(lengths > 0, (shares + membership).argmax(axis=1), -1)
