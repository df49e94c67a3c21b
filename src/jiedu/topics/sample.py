"""The part of a corpus that is held in memory, in the forms that the start of a fit works on."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from jiedu.language.script import has_han, language_of
from jiedu.topics.passages import Block, Reader, split_documents
from jiedu.topics.tokens import Tokenizer, Tokens
from jiedu.topics.vocabulary import Vocabulary, choose

_CAPITALISED = re.compile(r"[a-z,] ([A-Z][a-z]+)")
_NAME_TAGS = ("ns", "nr", "nrt")  # jieba's tags for places and people.


@dataclass
class Sample:
    ids: list[str]  # Of documents.
    passages: list[str]
    raw: Tokens  # With stop words and breaks.
    reader: Reader
    block: Block

    @classmethod
    def of(
        cls,
        documents: list[tuple[str, str]],
        seeds: set[str],
        tokenizer: Tokenizer,
        stop: frozenset[str],
        known: Vocabulary | None = None,
    ) -> "Sample":
        """Read ids and texts, and choose the vocabulary. Words already `known` keep their ids."""
        passages, starts = split_documents(text for _, text in documents)
        raw = tokenizer.read(passages)
        vocabulary = choose(raw, seeds, set(tokenizer.terms), stop)
        reader = Reader(tokenizer, known.extended(vocabulary) if known else vocabulary, stop)
        return cls([name for name, _ in documents], passages, raw, reader, reader.encode(raw, starts))

    @cached_property
    def counts(self) -> sparse.csr_array:
        return self.block.counts()

    @cached_property
    def is_chinese(self) -> np.ndarray:
        return np.array([not text.isascii() and language_of(text[:200]) == "zh" for text in self.passages])

    @property
    def chinese_share(self) -> float:
        return float(np.average(self.is_chinese, weights=self.block.lengths))

    def word_ids(self, seeds: list[str]) -> list[int]:
        return sorted({word for seed in seeds for word in self.reader.vocabulary.matches(seed)})

    def seed_matrix(self, lists: list[list[str]]) -> np.ndarray:
        """Words by lists: 1 where the word matches a seed of the list."""
        matrix = np.zeros((self.counts.shape[1], len(lists)), np.float32)
        for column, seeds in enumerate(lists):
            matrix[self.word_ids(seeds), column] = 1
        return matrix

    def names(self) -> np.ndarray:
        """True for the names of places and people, as far as capitals or jieba's dictionary show them."""
        text = " ".join(self.passages[:: len(self.passages) // 1500 + 1])
        capitals = Counter(word.lower() for word in _CAPITALISED.findall(text))
        plain = Counter(text.split())
        tag = self.reader.tokenizer.tag
        return np.array(
            [
                tag(word) in _NAME_TAGS if has_han(word) else capitals[word] > 2 * plain[word]
                for word in self.reader.vocabulary.words
            ]
        )
