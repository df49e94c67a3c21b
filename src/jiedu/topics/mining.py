"""Mine a new tree, or update one with more documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from jiedu.cluster import open_pool
from jiedu.documents import Document
from jiedu.errors import NoDataError
from jiedu.progress import Progress, silent
from jiedu.topics import describe
from jiedu.topics.fit import Fitted, Job, fit
from jiedu.topics.intake import Intake
from jiedu.topics.nodes import OTHER, Aspect, Domain, Subtopic
from jiedu.topics.outline import Outline
from jiedu.topics.refit import refit
from jiedu.topics.sample import Sample
from jiedu.topics.settings import Settings
from jiedu.topics.tokens import Tokenizer, finance_words, stop_words
from jiedu.topics.tree import Tree
from jiedu.topics.vectors import default_model
from jiedu.topics.vocabulary import Vocabulary


@dataclass(frozen=True)
class Run:
    """How a job runs. None of this changes the tree."""

    workers: int | None = None
    ray: str | None = None
    checkpoint: Path | None = None
    progress: Progress = silent
    source: str = ""  # Names the corpus in messages.


@contextmanager
def _job(
    documents: Iterable[Document],
    settings: Settings,
    run: Run,
    seeds: set[str],
    tokenizer: Tokenizer,
    stop: frozenset[str],
    known: Vocabulary | None = None,
) -> Iterator[Job]:
    # BLAS rounds differently on different numbers of threads, and the tree must not depend on the machine's.
    with open_pool(run.ray, run.workers) as pool, closing(Intake()) as intake, threadpool_limits(1, "blas"):
        intake.read(documents, run.progress)
        sample = Sample.of(intake.sample, seeds, tokenizer, stop, known)
        if not len(sample.block.tokens.ids):
            raise NoDataError(
                " ".join(["Found no words to mine.", *intake.warnings[:1]]),
                "Give documents with Chinese or English text; a spreadsheet may need --text-column.",
                file=run.source,
            )
        settings = replace(settings, vectors=settings.vectors or default_model(sample.chinese_share))
        yield Job(intake, sample, settings, pool, run.progress, run.checkpoint)


def mine(
    documents: Iterable[Document],
    outline: Outline,
    settings: Settings,
    run: Run,
    words: Iterable[str] = (),
    stop: Iterable[str] = (),
) -> Tree:
    """`words` stay whole and `stop` words are left out. Both are spelt as `spelling` gives them."""
    own = {*outline.seeds, *words}
    stopped = (stop_words() - own) | frozenset(stop)
    tokenizer = Tokenizer([*own, *finance_words(), *stop])
    with _job(documents, settings, run, outline.seeds, tokenizer, stopped) as job:
        fitted = fit(job, outline)
        names = sorted(outline.domains) or [f"D{number}" for number in range(1, len(fitted.model.votes.bias))]
        tree = Tree(job.settings, "zh" if job.sample.chinese_share >= 0.5 else "en", columns=[*names, OTHER])
        tree.domains = [
            Domain(id=name, label=name, words=[], weights=[], seeds=outline.voters(name))
            for name in outline.domains
        ]
        _grow(tree, fitted, job)
        tree.warnings += _outline_warnings(tree, outline, job.sample)
    return tree


def update(tree: Tree, documents: Iterable[Document], run: Run) -> None:
    """Add documents. Ids, names and labels stay; what no subtopic covers becomes a new one."""
    reader, seeds = tree.model.reader, {seed for domain in tree.domains for seed in domain.seeds}
    with _job(documents, tree.settings, run, seeds, reader.tokenizer, reader.stop, reader.vocabulary) as job:
        _grow(tree, refit(job, tree), job)


def _grow(tree: Tree, fitted: Fitted, job: Job) -> None:
    """Add a fit's new subtopics, aspects and documents to the tree."""
    tree.set_model(fitted.model)
    tree.sweeps, tree.warnings = fitted.sweeps, job.intake.warnings
    sizes = np.bincount(fitted.mains + 1, minlength=len(fitted.groups) + 1)[1:]
    new = range(len(tree.leaves), len(fitted.groups))
    tree.leaves += [""] * len(new)
    for leaf in sorted(range(len(sizes)), key=lambda leaf: -sizes[leaf]):
        group = fitted.groups[leaf]
        if not tree.leaves[leaf] and (sizes[leaf] or tree.columns[group.domain] != OTHER):
            domain = _domain(tree, tree.columns[group.domain])
            tree.leaves[leaf] = name = _fresh_id(tree, f"{domain.id}.")
            domain.subtopics.append(
                Subtopic(id=name, label=group.name, words=[], weights=[], domain=domain.id)
            )
    for (leaf, month), documents in Counter(
        zip(fitted.mains.tolist(), job.intake.months, strict=True)
    ).items():
        months = tree.calendar.setdefault(tree.leaves[leaf] if leaf >= 0 else "", {})
        months[month] = months.get(month, 0) + documents
    _link_aspects(tree, fitted, sizes)
    tree.recount()

    describe.set_words(tree)
    for level in (tree.domains, tree.subtopics, tree.aspects):
        if bare := [topic for topic in level if not topic.label]:
            describe.set_labels(list(bare), job.sample, [OTHER, *(topic.label for topic in level)])
    describe.set_passages(tree, job.sample)


def _domain(tree: Tree, name: str) -> Domain:
    """The domain with this id. "Other" and discovered domains appear with their first subtopic."""
    if not (found := [domain for domain in tree.domains if domain.id == name]):
        found = [Domain(id=name, label=OTHER if name == OTHER else "", words=[], weights=[])]
        order = [domain.id for domain in tree.domains if domain.seeds] + tree.columns
        tree.domains = sorted(tree.domains + found, key=lambda domain: order.index(domain.id))
    return found[0]


def _fresh_id(tree: Tree, prefix: str) -> str:
    """An id that this tree has never used, not even for a topic that was merged away."""
    used = {*tree.issued, *tree.columns}
    tree.issued.append(next(name for number in count(1) if (name := f"{prefix}{number}") not in used))
    return tree.issued[-1]


def _link_aspects(tree: Tree, fitted: Fitted, sizes: np.ndarray) -> None:
    subtopics, aspects = {topic.id: topic for topic in tree.subtopics}, {a.id: a for a in tree.aspects}
    for members, _, name in sorted(
        fitted.aspects, key=lambda shared: -sizes[np.array(shared.members) - 1].sum()
    ):
        ids = [tree.leaves[topic - 1] for topic in members]
        free = [subtopics[id] for id in dict.fromkeys(ids) if id in subtopics and not subtopics[id].aspect]
        if name not in aspects:
            if len({subtopic.domain for subtopic in free}) < 2:
                continue
            aspects[name] = Aspect(id=_fresh_id(tree, "A"), label=name, words=[], weights=[])
            tree.aspects.append(aspects[name])
        aspect = aspects.pop(name)
        for subtopic in free:
            subtopic.aspect = aspect.id


def _outline_warnings(tree: Tree, outline: Outline, sample: Sample) -> list[str]:
    """Whatever the user asked for that the documents do not bear out."""
    warnings = []
    for name, seeds in [
        *((name, outline.voters(name)) for name in outline.domains),
        *outline.aspects.items(),
    ]:
        if absent := [seed for seed in seeds if not sample.word_ids([seed])]:
            warnings.append(f"{name}: no document has the seed {', '.join(absent)}.")
    wanted = tree.settings.subtopics or 0
    for domain in tree.domains:
        labels = {subtopic.label for subtopic in domain.subtopics}
        if not domain.documents:
            warnings.append(
                f"{domain.name}: no document belongs mainly here. Try seeds that the documents use."
            )
        elif len(labels) < wanted and domain.id != OTHER:
            warnings.append(
                f"{domain.name}: its documents differ enough for {len(labels)} of the {wanted} subtopics."
            )
        for name in outline.subtopics.get(domain.id, {}).keys() - labels:
            warnings.append(f"{domain.name}: no passage here has the seeds of the subtopic {name}.")
    for name in outline.aspects.keys() - {aspect.label for aspect in tree.aspects}:
        warnings.append(f"{name}: this aspect was not found in two or more domains.")
    has_seed = sample.counts @ tree.model.votes.is_seed > 0
    for language, is_in in (("Chinese", sample.is_chinese), ("English", ~sample.is_chinese)):
        is_in = is_in & (sample.block.lengths > 0)
        if outline.domains and is_in.mean() >= 0.05 and has_seed[is_in].mean() < 0.02:
            warnings.append(
                f"The {language} documents match almost no seed. Add {language} seeds to the domains."
            )
    return sorted(warnings)
