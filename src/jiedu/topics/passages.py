"""Documents as passages of word ids. A passage is the model's restaurant, so a report may span domains."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from jiedu.topics.tokens import Tokenizer, Tokens
from jiedu.topics.vocabulary import Vocabulary, count_matrix, is_content

PASSAGE_BYTES = 1500  # About a hundred content words, in Chinese as in English.
_ENDS = (
    re.compile(r"[.!?。！？][\"”)）]?[ \t\r]*\n"),
    re.compile(r"[。！？]|[.!?]\s"),
    re.compile(r"[\s，,、;；]"),
)


def passages_of(text: str) -> list[str]:
    """Pieces of about equal length that end where a paragraph does, or else a sentence."""
    pieces = round(len(text.encode()) / PASSAGE_BYTES) if len(text) > PASSAGE_BYTES // 3 else 1
    if pieces < 2:
        return [text]
    length, cuts = len(text) // pieces, [0]
    while len(text) - cuts[-1] > 1.5 * length:
        start, stop = cuts[-1] + 3 * length // 4, cuts[-1] + 5 * length // 4
        ends = (pattern.search(text, start, stop) for pattern in _ENDS)
        cuts.append(next((end.end() for end in ends if end), cuts[-1] + length))
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def split_documents(texts: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """All the passages, and where each document's begin."""
    split = [passages_of(text) for text in texts]
    return [passage for passages in split for passage in passages], np.cumsum([0, *map(len, split)])


@dataclass
class Block:
    """Some documents. Document `j` is passages `starts[j]` to `starts[j + 1]` of `tokens`."""

    tokens: Tokens
    starts: np.ndarray
    unknown: np.ndarray  # For each passage, how many of its content words are not in the vocabulary.

    @property
    def lengths(self) -> np.ndarray:
        """Each passage's content words, known or not."""
        return np.diff(self.tokens.offsets) + self.unknown

    def counts(self) -> sparse.csr_array:
        return count_matrix(self.tokens)

    def documents(self) -> list[list[str]]:
        """Each document's words."""
        words = np.array(self.tokens.words, object)[self.tokens.ids]
        return [part.tolist() for part in np.split(words, self.tokens.offsets[self.starts[1:-1]])]

    def part(self, first: int, last: int) -> "Block":
        """Documents `first` to `last`."""
        begin, end = self.starts[first], self.starts[last]
        offsets = self.tokens.offsets[begin : end + 1]
        tokens = Tokens(self.tokens.words, self.tokens.ids[offsets[0] : offsets[-1]], offsets - offsets[0])
        return Block(tokens, self.starts[first : last + 1] - begin, self.unknown[begin:end])


@dataclass
class Reader:
    """Everything that turns text into word ids. It is saved with a tree."""

    tokenizer: Tokenizer
    vocabulary: Vocabulary
    stop: frozenset[str]

    def read(self, texts: Sequence[str]) -> Block:
        passages, starts = split_documents(texts)
        return self.encode(self.tokenizer.read(passages), starts)

    def encode(self, tokens: Tokens, starts: np.ndarray) -> Block:
        index = self.vocabulary.index
        is_new = [word not in index and word not in self.stop and is_content(word) for word in tokens.words]
        unknown = np.diff(tokens.keep(np.array(is_new, bool)[tokens.ids]).offsets)
        return Block(self.vocabulary.encode(tokens), starts, unknown)
