"""What a tree needs in order to file a document."""

from dataclasses import asdict, dataclass, fields
from functools import reduce
from typing import Any

import numpy as np
from scipy import sparse

from jiedu.topics.passages import Block, Reader
from jiedu.topics.sweeps import Counts, Dishes, Shard, infer
from jiedu.topics.tokens import Tokenizer
from jiedu.topics.vocabulary import Vocabulary
from jiedu.topics.votes import Votes

NOWHERE = -1  # The topic of a document that has no content words.


def shard_of(block: Block, votes: Votes) -> Shard:
    lengths = block.lengths
    membership = votes.membership(block.counts(), lengths)
    return Shard(block.tokens.ids, block.tokens.offsets.astype(np.int64), membership, lengths, block.starts)


def read_shard(texts: list[str], reader: Reader, votes: Votes) -> Shard:
    return shard_of(reader.read(texts), votes)


def place(shard: Shard, dishes: Dishes, domain_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each document's main subtopic within its main domain, and its shares of the domains.

    Subtopics are counted from 0 here, without the root. `domain_of` gives the domain of each.
    """
    shares, fits = infer(shard, dishes), _fits(shard, dishes)
    by_domain = np.zeros((len(shard.starts) - 1, domain_of.max() + 1))
    for parent in np.unique(dishes.parents[1:]):
        # The domain's words go to the subtopics in the measure that each could have given the whole passage.
        siblings = np.flatnonzero(dishes.parents[1:] == parent)
        odds = np.exp(fits[:, siblings] - fits[:, siblings].max(axis=1, keepdims=True))
        shares[:, siblings] = odds * (_sum(shares[:, siblings]) / _sum(odds))[:, None]
    by_subtopic = np.add.reduceat(shares * shard.lengths[:, None], shard.starts[:-1])
    for subtopic, domain in enumerate(domain_of):
        by_domain[:, domain] += by_subtopic[:, subtopic]
    totals = _sum(by_domain)
    mains = (by_subtopic * (domain_of == by_domain.argmax(axis=1)[:, None])).argmax(axis=1)
    return np.where(totals > 0, mains, NOWHERE), by_domain / np.maximum(totals, 1e-30)[:, None]


def _sum(rows: np.ndarray) -> np.ndarray:
    """Column by column, so that a row's sum is rounded the same whatever rows it comes with."""
    return reduce(np.add, rows.T)


def _fits(shard: Shard, dishes: Dishes) -> np.ndarray:
    """Passages by subtopics: the log chance that the subtopic gave the passage."""
    ones = np.ones(len(shard.words), np.float32)
    tokens = sparse.csr_array((ones, shard.words, shard.offsets), (len(shard.lengths), len(dishes.table)))
    return tokens @ dishes.log_chances + np.log(dishes.menu[1:])


@dataclass
class Model:
    """Topics are the root and then the subtopics."""

    reader: Reader
    votes: Votes
    dishes: Dishes  # Without `boost`: a new document's tokens are not in the table.
    counts: Counts  # These and what follows are kept for merging and updating.
    vectors: np.ndarray
    is_name: np.ndarray

    @property
    def parents(self) -> np.ndarray:
        return self.dishes.parents

    def place(self, texts: list[str], domain_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return place(read_shard(texts, self.reader, self.votes), self.dishes, domain_of)

    def saved(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        data = {
            "terms": self.reader.tokenizer.terms,
            "stop": sorted(self.reader.stop),
            "words": self.reader.vocabulary.words,
            "aliases": self.reader.vocabulary.aliases,
        }
        words = {"vectors": self.vectors.astype(np.float16), "is_name": self.is_name}
        return data, {**vars(self.votes), **asdict(self.dishes), **self.counts._asdict(), **words}

    @classmethod
    def restored(cls, data: dict[str, Any], arrays: dict[str, np.ndarray]) -> "Model":
        vocabulary = Vocabulary(data["words"], data["aliases"])
        return cls(
            Reader(Tokenizer(data["terms"]), vocabulary, frozenset(data["stop"])),
            Votes(*(arrays[field.name] for field in fields(Votes))),
            Dishes(*(arrays[field.name] for field in fields(Dishes))),
            Counts(*(arrays[name] for name in Counts._fields)),
            arrays["vectors"].astype(np.float32),
            arrays["is_name"],
        )
