"""Tables and texts as the network takes them: ids and values, padded into batches."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from jiedu.edat.config import Config

Array = Any  # A NumPy array or a torch tensor.
Bag = tuple[int, ...]  # The word ids of one label.

PAD, END, UNKNOWN = 0, 1, 2  # The first ids of every vocabulary. PAD embeds as zeros, so it is also y_0.


class Vocabulary:
    """Strings and their ids. `Vocabulary(vocabulary.items)` makes it again."""

    def __init__(self, items: Sequence[str]) -> None:
        self.items = list(items)
        self._ids = {item: number for number, item in enumerate(self.items)}

    @classmethod
    def of(cls, items: Iterable[str], least: int = 1, most: int | None = None) -> "Vocabulary":
        """The `most` commonest items, of those that occur at least `least` times."""
        common = [item for item, count in Counter(items).most_common(most) if count >= least]
        return cls(["<pad>", "<end>", "<unknown>", *common])

    def __len__(self) -> int:
        return len(self.items)

    def __contains__(self, item: str) -> bool:
        return item in self._ids

    def ids(self, items: Iterable[str]) -> list[int]:
        return [self._ids.get(item, UNKNOWN) for item in items]

    def bags(self, labels: Iterable[Iterable[str]]) -> list[Bag]:
        find = self._ids.get
        return [tuple([find(word, UNKNOWN) for word in words]) for words in labels]


class Source(NamedTuple):
    """One table of R records, R at least 1."""

    fields: tuple[Sequence[Bag], ...]  # Each has a bag for every record: its indicator, say, or its period.
    values: Array  # [R]
    topic: int


class Example(NamedTuple):
    source: Source
    target: Sequence[int]  # Token ids, then END. The number of tokens plus j points at record j.
    options: Sequence[Sequence[int]] = ()  # What the rules allow at each step. By default, any token.


class Column(NamedTuple):
    """Something that every record has. Most records share theirs, so each is worked on once."""

    distinct: Array  # [D, ...]
    which: Array  # [B, R]: each record's place in `distinct`
    basis: Array = None  # [M, F]: if given, `distinct` is [D, M], and holds weights on these vectors

    @property
    def factors(self) -> list[Array]:
        """Matrices whose product is the distinct vectors."""
        return [self.distinct] if self.basis is None else [self.distinct, self.basis]


class Batch(NamedTuple):
    """B tables, padded to R records."""

    fields: tuple[Column, ...]  # Of word ids, [D, W]
    values: Column  # Of g(value)
    intervals: Column
    present: Array  # [B, R]: 1.0 for a record, 0.0 for padding
    backwards: Array  # [B, R]: the order that reverses each table and leaves its padding at the end
    topics: Column  # One for each table, so R is 1 here


def padded(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """Lists of ids as one [rows, longest] array."""
    width = max(1, max(map(len, rows)))
    return np.array([[*row, *[PAD] * (width - len(row))] for row in rows], dtype=np.int32)


def batch_of(sources: Sequence[Source], config: Config) -> Batch:
    counts = np.array([len(source.values) for source in sources])[:, None]
    places = np.arange(counts.max())
    present = places < counts
    values = np.zeros(present.shape)
    values[present] = np.concatenate([source.values for source in sources])
    return Batch(
        tuple(_bags(tables, present) for tables in zip(*(source.fields for source in sources), strict=True)),
        Column(*np.unique_inverse(_squashed(values, config).astype(np.float32))),
        Column(*np.unique_inverse(np.searchsorted(config.intervals, values, side="right") + 1)),
        present.astype(np.float32),
        np.where(present, counts - 1 - places, places),
        Column(*np.unique_inverse([[source.topic] for source in sources])),
    )


def _bags(tables: Sequence[Sequence[Bag]], present: np.ndarray) -> Column:
    places: dict[Bag, int] = {(): 0}
    which = np.zeros(present.shape, dtype=np.int64)
    which[present] = [places.setdefault(bag, len(places)) for table in tables for bag in table]
    return Column(padded(list(places)), which)


def _squashed(values: np.ndarray, config: Config) -> np.ndarray:
    if config.squash == "log":
        return np.arcsinh(values)  # Like a logarithm, but it keeps zero and the sign.
    return np.tanh(values) if config.squash == "tanh" else values
