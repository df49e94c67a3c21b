"""What a reader sees of each topic: its words, its label and its most typical passages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from jiedu.language.script import fold, has_han
from jiedu.topics import knowledge
from jiedu.topics.aspects import common_words, profiles_of
from jiedu.topics.nodes import Passage, Topic
from jiedu.topics.sample import Sample
from jiedu.topics.space import tf_idf

if TYPE_CHECKING:
    from jiedu.topics.tree import Tree

MOST_WORDS, LEAST_WORDS, PASSAGES = 30, 10, 3
_EXCERPT_BYTES = 360
_SENTENCE = re.compile(r".+?(?:[。！？；]|[.!?](?= )|$)")


def set_words(tree: Tree) -> None:
    """Rank every topic's words by their contribution, or by their counts where that is switched off."""
    model, subtopics = tree.model, tree.subtopics
    numbers = {subtopic.id: number for number, subtopic in enumerate(subtopics)}
    gathers = np.zeros((len(tree.leaves), len(subtopics)), np.float32)
    for leaf, name in enumerate(tree.leaves):
        if name in numbers:
            gathers[leaf, numbers[name]] = 1
    root, counts = (
        model.counts.words[:, :1].astype(np.float32),
        model.counts.words[:, 1:].astype(np.float32) @ gathers,
    )
    parents = np.array([number for number, domain in enumerate(tree.domains) for _ in domain.subtopics])
    in_domains, overall = knowledge.by_parent(counts, parents), model.counts.words.sum(axis=1)
    if tree.settings.contribution:
        top = knowledge.root_contribution(counts, parents)
        middle = knowledge.domain_contribution(counts, parents)
        # What all its siblings say as well is the domain's, and says little about a subtopic.
        own = np.maximum(counts - knowledge.inherited_rates(counts, parents) * counts.sum(axis=0), counts / 5)
        typical = knowledge.typicality(own, root[:, 0])
        bottom = knowledge.subtopic_contribution(
            counts, parents, model.vectors, typical, knowledge.word_sets(typical)
        )
    else:
        top, middle, bottom = root[:, 0], in_domains, counts
    if tree.settings.relatedness:  # A word that an update brought has no vector, and gets the middle value.
        has_vector = model.vectors.any(axis=1, keepdims=True)
        middle, bottom = (
            scores * (0.05 + np.where(has_vector, knowledge.closeness(scores, model.vectors), 0.5) ** 2)
            for scores in (middle, bottom)
        )

    def best(*scores: np.ndarray) -> tuple[list[str], list[float]]:
        return _ranked(model.reader.vocabulary.words, scores[0], [*scores[1:], overall])

    tree.words = best(top)[0]
    for number, domain in enumerate(tree.domains):
        alone = domain.seeds, [0.0] * len(domain.seeds)
        domain.words, domain.weights = best(middle[:, number]) if domain.subtopics else alone
    for number, subtopic in enumerate(subtopics):
        subtopic.words, subtopic.weights = best(bottom[:, number], in_domains[:, parents[number]])
    family = np.append(0, parents)
    profiles = profiles_of(np.hstack([root, counts]), family) * ~model.is_name
    # A word that marks subtopics all over the tree says little about one aspect.
    breadth = np.log((1 + len(profiles)) / (1 + np.count_nonzero(profiles, axis=0))) ** 2
    for aspect in tree.aspects:
        members = [numbers[name] + 1 for name in aspect.subtopics]
        common = common_words(profiles, family, members) * breadth
        aspect.words, aspect.weights = best(common, profiles[members].sum(axis=0))


def _ranked(words: list[str], scores: np.ndarray, spares: list[np.ndarray]) -> tuple[list[str], list[float]]:
    """The best words. A topic with very few is filled up from `spares`, at weight 0."""
    chosen = _leading(scores, MOST_WORDS)
    for spare in spares:
        if len(chosen) < LEAST_WORDS:
            chosen = list(dict.fromkeys(chosen + _leading(spare, 2 * LEAST_WORDS)))[:LEAST_WORDS]
    weights = scores[chosen] / max(scores.max(), 1e-30)
    return [words[word] for word in chosen], [round(float(weight), 4) for weight in weights]


def _leading(scores: np.ndarray, most: int) -> list[int]:
    positive = np.flatnonzero(scores > 0)
    if len(positive) > most:
        positive = positive[scores[positive] >= np.partition(scores[positive], -most)[-most]]
    return positive[np.argsort(-scores[positive], kind="stable")[:most]].tolist()


def set_labels(topics: list[Topic], sample: Sample, taken: Iterable[str]) -> None:
    """Name each topic by its three best terms. Two words that mostly stand side by side are one term."""
    vocabulary, used = sample.reader.vocabulary, set(taken)
    leading = {word for topic in topics for word in topic.words[:LEAST_WORDS]}
    ids = np.array([vocabulary.index[w] if w in leading else -1 for w in sample.raw.words], np.int32)[
        sample.raw.ids
    ]
    adjacent = np.flatnonzero((ids[:-1] >= 0) & (ids[1:] >= 0))
    pairs = Counter(zip(ids[adjacent].tolist(), ids[adjacent + 1].tolist(), strict=True))
    totals = np.bincount(sample.block.tokens.ids, minlength=len(vocabulary.words))

    def bond(first: str, second: str) -> float:
        one, two = vocabulary.index[first], vocabulary.index[second]
        return pairs[one, two] / max(np.sqrt(totals[one] * totals[two]), 10)

    for topic in topics:
        rest, terms = topic.words[:LEAST_WORDS], list[str]()
        while rest and (len(terms) < 3 or " / ".join(terms) in used):
            word = rest.pop(0)
            options = [pair for other in rest for pair in ((word, other), (other, word))]
            pair = max(options, key=lambda pair: bond(*pair), default=None)
            if pair and bond(*pair) >= 0.25:
                word = ("" if has_han(pair[0] + pair[1]) else " ").join(pair)
            terms.append(word)
            rest = [other for other in rest if other not in word and word not in other]
        topic.label = " / ".join(terms) if terms and " / ".join(terms) not in used else topic.id
        used.add(topic.label)


def set_passages(tree: Tree, sample: Sample) -> None:
    """Give each subtopic that lacks them the passages that are filed under it and hold most of its words."""
    bare = [subtopic for subtopic in tree.subtopics if not subtopic.passages]
    index = sample.reader.vocabulary.index
    wanted = np.zeros((len(sample.reader.vocabulary.words), len(bare)), np.float32)
    for column, subtopic in enumerate(bare):
        wanted[[index[word] for word in subtopic.words], column] = np.sqrt(subtopic.weights)
    holds = sample.counts.sign()  # Once is enough: a list or a table that repeats a word is not typical.
    scores = tf_idf(holds, tree.model.votes.idf) @ wanted
    documents = np.searchsorted(sample.block.starts, np.arange(len(scores)), side="right") - 1
    candidates = [
        (topic, at) for column, topic in enumerate(bare) for at in _leading(scores[:, column], 4 * PASSAGES)
    ]
    filed = tree.assign([sample.passages[at] for _, at in candidates], workers=1)
    for (subtopic, at), assignment in zip(candidates, filed, strict=True):
        if assignment.subtopic == subtopic.id and len(subtopic.passages) < PASSAGES:
            passage = Passage(sample.ids[documents[at]], _excerpt(sample.passages[at], subtopic.words))
            if all(
                passage.document != name and passage.text[:25] != text[:25]
                for name, text in subtopic.passages
            ):
                subtopic.passages.append(passage)
    families: list[tuple[Topic, Sequence[Topic]]] = [(domain, domain.subtopics) for domain in tree.domains]
    families += [(aspect, list(map(tree.topic, aspect.subtopics))) for aspect in tree.aspects]
    for parent, children in families:
        in_turn = (child.passages[turn : turn + 1] for turn in range(PASSAGES) for child in children)
        parent.passages = [passage for passages in in_turn for passage in passages][:PASSAGES]


def _excerpt(passage: str, words: list[str]) -> str:
    """The few consecutive sentences that hold most of the words."""
    sentences = _SENTENCE.findall(" ".join(passage.split()))
    runs = []
    for first in range(min(len(sentences), 12)):
        run = sentences[first]
        for sentence in sentences[first + 1 :]:
            if len((run + sentence).encode()) > _EXCERPT_BYTES:
                break
            run += sentence
        short = run.encode()[: 2 * _EXCERPT_BYTES].decode(errors="ignore")
        runs.append(short.strip() + ("" if short == run else "…"))
    return max(runs, key=lambda run: sum(map(fold(run).__contains__, words[:LEAST_WORDS])))
