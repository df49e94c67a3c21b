"""Score jiedu, its ablations and its peers on labelled corpora, all on jiedu's tokens and one thread.

    python benchmarks/topics_quality.py CORPUS_FOLDER... [--systems jiedu lda ...] [--seconds 60]

A folder holds docs.jsonl.gz, whose rows have `labels`, and domains.yaml. The peers need the package
tomotopy. `bertopic` needs its own, best in a separate environment.
"""

import argparse
import time
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

import jiedu
from jiedu.documents import read_corpus
from jiedu.evaluation.topics import Cooccurrence, diversity, labels_of, nmi
from jiedu.topics.outline import read_outline
from jiedu.topics.sample import Sample
from jiedu.topics.tokens import Tokenizer, finance_words, stop_words

TOPICS, SWEEPS = 50, 300


class Corpus:
    def __init__(self, folder):
        self.folder = folder
        self.documents = list(read_corpus(folder / "docs.jsonl.gz"))
        self.labels = [labels_of(document.fields) for document in self.documents]
        self.outline = read_outline(folder / "domains.yaml")
        seeds, texts = self.outline.seeds, [(document.id, document.text) for document in self.documents]
        self.sample = Sample.of(texts, seeds, Tokenizer([*seeds, *finance_words()]), stop_words() - seeds)
        self.tokens = self.sample.block.documents()


class Result(NamedTuple):
    topics: list  # The words of each leaf topic.
    leaves: list  # Each document's main leaf topic.
    domains: list | None = None
    families: list = ()  # Pairs of a parent's words and a child's.
    note: str = ""


def ours(corpus, options, **settings):
    domains = corpus.folder / "domains.yaml"
    tree = jiedu.mine(corpus.documents, domains=domains, seed=options.seed, workers=1, **settings)
    filed = jiedu.assign(tree, corpus.documents, workers=1)
    return Result(
        [subtopic.words for subtopic in tree.subtopics],
        [one.subtopic for one in filed],
        [one.domain for one in filed],
        [(domain.words, subtopic.words) for domain in tree.domains for subtopic in domain.subtopics],
        f"{tree.sweeps} sweeps, {len(tree.aspects)} aspects",
    )


def votes_alone(corpus, options):
    """jiedu's domains by membership only, with no sampling."""
    tree = jiedu.mine(corpus.documents, domains=corpus.folder / "domains.yaml", seed=options.seed, workers=1)
    block = corpus.sample.block
    shares = tree.model.votes.membership(block.counts(), block.lengths) * block.lengths[:, None]
    domains = [tree.columns[column] for column in np.add.reduceat(shares, block.starts[:-1]).argmax(axis=1)]
    return Result([domain.words for domain in tree.domains], domains, domains, note="domains only")


def trained(model, corpus, options):
    """Train for 300 sweeps or the CPU time allowed. Returns each document, None if empty, and a note."""
    for words in filter(None, corpus.tokens):
        model.add_doc(words)
    started = time.process_time()
    while model.global_step < SWEEPS and time.process_time() - started < options.seconds:
        model.train(5, workers=1)
    documents = iter(model.docs)
    return [next(documents) if words else None for words in corpus.tokens], f"{model.global_step} sweeps"


def words_of(model, topic):
    return [word for word, _ in model.get_topic_words(topic, top_n=10)]


def with_words(model, mains, note):
    """Only topics that lead five documents or more are scored for their words."""
    used = [topic for topic, size in Counter(mains).items() if topic is not None and size >= 5]
    return Result([words_of(model, topic) for topic in used], mains, note=note)


def by_counts(model, documents, note, is_leaf=lambda topic: True):
    """A document's main topic is the leaf that most of its words have."""
    seats = (Counter(document.topics.tolist() if document else ()).most_common() for document in documents)
    return with_words(
        model, [next((topic for topic, _ in own if is_leaf(topic)), None) for own in seats], note
    )


def lda(corpus, options):
    import tomotopy

    model = tomotopy.LDAModel(k=TOPICS, seed=options.seed)
    return by_counts(model, *trained(model, corpus, options))


def seeded_lda(corpus, options):
    """A topic for each domain, with a prior for its seeds, and one spare."""
    import tomotopy

    names = list(corpus.outline.domains)
    model = tomotopy.LDAModel(k=len(names) + 1, seed=options.seed)
    seeds = corpus.sample.seed_matrix(list(corpus.outline.domains.values()))
    totals = corpus.sample.counts.sum(axis=0)
    for word in np.flatnonzero(seeds.any(axis=1)):
        model.set_word_prior(
            corpus.sample.block.tokens.words[word], [*(seeds[word] * totals[word] + 0.01), 0.01]
        )
    result = by_counts(model, *trained(model, corpus, options), is_leaf=lambda topic: topic < len(names))
    return result._replace(domains=[None if leaf is None else names[leaf] for leaf in result.leaves])


def hdp(corpus, options):
    import tomotopy

    model = tomotopy.HDPModel(initial_k=TOPICS, seed=options.seed)
    documents, note = trained(model, corpus, options)
    mains = [int(np.argmax(document.get_topic_dist())) if document else None for document in documents]
    return with_words(model, mains, note)


def pa(corpus, options):
    import tomotopy

    model = tomotopy.PAModel(k1=len(corpus.outline.domains), k2=TOPICS, seed=options.seed)
    documents, note = trained(model, corpus, options)
    mains = [int(np.argmax(document.get_sub_topic_dist())) if document else None for document in documents]
    return Result([words_of(model, topic) for topic in range(TOPICS)], mains, note=note)


def hpa(corpus, options):
    import tomotopy

    model = tomotopy.HPAModel(k1=len(corpus.outline.domains), k2=TOPICS, seed=options.seed)
    documents, note = trained(model, corpus, options)
    first = 1 + model.k1  # The root and the parents come before the leaves.
    mains = [
        int(np.argmax(document.get_topic_dist()[first:])) if document else None for document in documents
    ]
    return Result([words_of(model, first + topic) for topic in range(TOPICS)], mains, note=note)


def hlda(corpus, options):
    import tomotopy

    model = tomotopy.HLDAModel(depth=3, seed=options.seed)
    documents, note = trained(model, corpus, options)
    return by_counts(model, documents, note, is_leaf=lambda topic: model.level(topic) == 2)


def bertopic(corpus, options):
    """Clusters of sentence embeddings, on the first documents only. Outliers join their nearest topic."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer
    from sklearn.feature_extraction.text import CountVectorizer

    name = (
        "paraphrase-multilingual-MiniLM-L12-v2" if corpus.sample.chinese_share > 0.5 else "all-MiniLM-L6-v2"
    )
    encoder = SentenceTransformer(f"sentence-transformers/{name}")
    vectors = encoder.encode([document.text for document in corpus.documents[: options.subset]])
    texts = [" ".join(word.replace(" ", "_") for word in words) for words in corpus.tokens[: options.subset]]
    model = BERTopic(language="multilingual", vectorizer_model=CountVectorizer(analyzer=str.split))
    mains, _ = model.fit_transform(texts, vectors)
    mains = model.reduce_outliers(texts, mains, strategy="embeddings", embeddings=vectors)
    topics = [words for topic, words in model.get_topics().items() if topic >= 0]
    known = corpus.sample.reader.vocabulary.index
    words = [
        [word.replace("_", " ") for word, _ in topic if word.replace("_", " ") in known] for topic in topics
    ]
    return Result(words, mains, note=f"first {len(texts):,} documents")


SYSTEMS = {
    "jiedu": ours,
    "votes-alone": votes_alone,
    "corpus-vectors": partial(ours, vectors="corpus"),
    "no-membership": partial(ours, membership=False),
    "no-relatedness": partial(ours, relatedness=False),
    "no-contribution": partial(ours, contribution=False),
    **{peer.__name__.replace("_", "-"): peer for peer in (lda, seeded_lda, hdp, pa, hpa, hlda, bertopic)},
}


def scores(corpus, result):
    together = Cooccurrence(
        w for words in [*result.topics, *(p for p, _ in result.families)] for w in words[:10]
    )
    for first in range(0, len(corpus.tokens), 2000):
        together.add(corpus.tokens[first : first + 2000])
    below = [
        (labels[1], leaf) for labels, leaf in zip(corpus.labels, result.leaves, strict=False) if labels[1:]
    ]
    right = [
        labels[0] == name for labels, name in zip(corpus.labels, result.domains or (), strict=False) if labels
    ]
    return [
        fmean(right) if right else None,
        together.coherence(result.topics),
        nmi(*zip(*below, strict=True)),
        diversity(result.topics),
        together.kinship(result.families) if result.families else None,
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS)[:-1])
    parser.add_argument("--seconds", type=float, default=60, help="CPU time for each tomotopy model")
    parser.add_argument("--subset", type=int, default=4000, help="documents for BERTopic")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| corpus | system | accuracy | NPMI | NMI | diversity | parent-child | topics | CPU s | note |")
    print("|---" * 10 + "|")
    for folder in options.corpora:
        corpus = Corpus(folder)
        for name in options.systems:
            started = time.process_time()
            result = SYSTEMS[name](corpus, options)
            spent = time.process_time() - started
            cells = ["" if score is None else f"{score:.3f}" for score in scores(corpus, result)]
            print(f"| {folder.name} | {name} |", *(f"{cell} |" for cell in cells), end=" ")
            print(f"{len(result.topics)} | {spent:.0f} | {result.note} |", flush=True)


if __name__ == "__main__":
    main()
