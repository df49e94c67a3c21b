"""Scores for a topic tree. Coherence and diversity need only documents; accuracy and NMI need labels too."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from math import log
from statistics import fmean
from typing import Any

import numpy as np

from jiedu.documents import Corpus, Document, read_corpus
from jiedu.errors import NoDataError
from jiedu.topics import Tree
from jiedu.topics.batches import batched

TOP = 10  # Words of each topic that are scored.


class Cooccurrence:
    """In how many documents each two of some words occur together."""

    def __init__(self, words: Iterable[str]) -> None:
        self._index = {word: number for number, word in enumerate(dict.fromkeys(words))}
        self._joint = np.zeros((len(self._index),) * 2)
        self._documents = 0

    def add(self, documents: Sequence[Iterable[str]]) -> None:
        holds = np.zeros((len(documents), len(self._index)), np.float32)
        for row, words in zip(holds, documents, strict=True):
            row[[self._index[word] for word in self._index.keys() & words]] = 1
        self._joint += holds.T @ holds
        self._documents += len(documents)

    def npmi(self, first: str, second: str) -> float:
        """From -1 for words that never meet, through 0 for chance, to 1 for words that are never apart."""
        one, two = self._index[first], self._index[second]
        both = self._joint[one, two] / self._documents
        if both in (0, 1):
            return 1.0 if both else -1.0
        return log(both * self._documents**2 / (self._joint[one, one] * self._joint[two, two])) / -log(both)

    def coherence(self, topics: Iterable[Sequence[str]]) -> float:
        """The mean NPMI of the pairs of a topic's words, averaged over topics."""
        return _mean(_mean(self.npmi(*pair) for pair in combinations(words[:TOP], 2)) for words in topics)

    def kinship(self, families: Iterable[tuple[Sequence[str], Sequence[str]]]) -> float:
        """The mean NPMI between a parent's words and its child's other words, averaged over the children."""
        return _mean(
            _mean(self.npmi(one, two) for one in parent[:TOP] for two in child[:TOP] if one != two)
            for parent, child in families
        )


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0.0])


def diversity(topics: Iterable[Sequence[str]]) -> float:
    """The share of the topics' words that are distinct."""
    words = [word for topic in topics for word in topic[:TOP]]
    return len(set(words)) / max(len(words), 1)


def nmi(first: Sequence[Hashable], second: Sequence[Hashable]) -> float:
    """Mutual information over the mean of the two entropies."""

    def entropy(values: Iterable[Hashable]) -> float:
        return -sum(n / len(first) * log(n / len(first)) for n in Counter(values).values())

    apart = entropy(first) + entropy(second)
    return 2 * (apart - entropy(zip(first, second, strict=True))) / apart if apart else 1.0


def labels_of(fields: Mapping[str, Any]) -> list[str]:
    """A document's true domain and subtopic: a `labels` list, or the fields `domain` and `subtopic`."""
    labels = fields.get("labels") or fields.get("label") or [fields.get("domain"), fields.get("subtopic")]
    return [str(label) for label in (labels if isinstance(labels, list) else [labels]) if label]


def score_tree(tree: Tree, docs: Corpus, *, text_column: str | None = None) -> dict[str, float]:
    """An unassigned document counts as wrong. A score that needs absent labels is left out."""
    subtopics = [subtopic.words for subtopic in tree.subtopics]
    together = Cooccurrence(word for topic in (*tree.domains, *tree.subtopics) for word in topic.words[:TOP])
    truths: list[list[str]] = []

    def counted(batches: Iterable[list[Document]]) -> Iterable[Document]:
        for batch in batches:
            together.add(tree.model.reader.read([document.text for document in batch]).documents())
            truths.extend(labels_of(document.fields) for document in batch)
            yield from batch

    documents = batched(read_corpus(docs, text_column=text_column), lambda _: 1, 2000)
    found = [(filed.domain, filed.subtopic) for filed in tree.assign(counted(documents))]
    if not any(domain for domain, _ in found):
        raise NoDataError(
            "There are no documents with words to score the tree on.",
            "Give the corpus that it was mined from.",
        )
    families = [[subtopic.words for subtopic in domain.subtopics] for domain in tree.domains]
    scores = {
        "documents": len(found),
        "unassigned": sum(domain is None for domain, _ in found),
        "subtopics": len(subtopics),
        "aspects": len(tree.aspects),
        "npmi": together.coherence(subtopics),
        "diversity": diversity(subtopics),
        "parent_child_coherence": together.kinship(
            (d.words, s.words) for d in tree.domains for s in d.subtopics
        ),
        "sibling_diversity": _mean(diversity(family) for family in families if len(family) > 1),
    }
    pairs = list(zip(truths, found, strict=True))
    if first := [(truth[0], domain) for truth, (domain, _) in pairs if truth]:
        ids = {
            domain.id: domain.name for domain in tree.domains
        }  # A label may be a name from before renaming.
        if any(domain.seeds for domain in tree.domains):
            scores["accuracy"] = fmean(ids.get(truth, truth) == domain for truth, domain in first)
        scores["domain_nmi"] = nmi(*zip(*first, strict=True))
    if second := [(truth[1], subtopic) for truth, (_, subtopic) in pairs if len(truth) > 1]:
        scores["nmi"] = nmi(*zip(*second, strict=True))
    return scores
