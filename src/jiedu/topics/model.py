"""What a tree needs in order to file a document."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from jiedu.topics.passages import Block, Reader
from jiedu.topics.sweeps import Counts, Dishes, Shard, infer
from jiedu.topics.tokens import Tokenizer
from jiedu.topics.vocabulary import Vocabulary
from jiedu.topics.votes import Votes

PASSES = 8
VOTE_TOKENS = 6.0  # In a passage's shares, its votes weigh as much as this many of its words.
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
    by_subtopic = np.add.reduceat(
        infer(shard, dishes, PASSES, VOTE_TOKENS) * shard.lengths[:, None], shard.starts[:-1]
    )
    by_domain = np.zeros((len(by_subtopic), domain_of.max() + 1))
    for subtopic, domain in enumerate(domain_of):
        by_domain[:, domain] += by_subtopic[:, subtopic]
    totals = by_domain.sum(axis=1)
    mains = (by_subtopic * (domain_of == by_domain.argmax(axis=1)[:, None])).argmax(axis=1)
    return np.where(totals > 0, mains, NOWHERE), by_domain / np.maximum(totals, 1e-30)[:, None]


@dataclass
class Model:
    """Topics are the root and then the subtopics. `table` holds their final word weights."""

    reader: Reader
    votes: Votes
    parents: np.ndarray
    menu: np.ndarray
    table: np.ndarray
    counts: Counts
    vectors: np.ndarray  # These and the counts are kept for merging and updating.
    is_name: np.ndarray

    @cached_property
    def dishes(self) -> Dishes:
        return Dishes(self.parents, self.menu, self.table, boost=self.table[:0])  # No token is in the table.

    def place(self, texts: list[str], domain_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return place(read_shard(texts, self.reader, self.votes), self.dishes, domain_of)

    def saved(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        data = {
            "terms": self.reader.tokenizer.terms,
            "stop": sorted(self.reader.stop),
            "words": self.reader.vocabulary.words,
            "aliases": self.reader.vocabulary.aliases,
        }
        own = {"parents": self.parents, "menu": self.menu, "table": self.table, "is_name": self.is_name}
        own["vectors"] = self.vectors.astype(np.float16)
        return data, {**own, **vars(self.votes), **self.counts._asdict()}

    @classmethod
    def restored(cls, data: dict[str, Any], arrays: dict[str, np.ndarray]) -> "Model":
        vocabulary = Vocabulary(data["words"], data["aliases"])
        return cls(
            Reader(Tokenizer(data["terms"]), vocabulary, frozenset(data["stop"])),
            Votes(*(arrays[field.name] for field in fields(Votes))),
            arrays["parents"],
            arrays["menu"],
            arrays["table"],
            Counts(*(arrays[name] for name in Counts._fields)),
            arrays["vectors"].astype(np.float32),
            arrays["is_name"],
        )
