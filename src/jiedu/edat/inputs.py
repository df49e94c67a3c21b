"""Tables and texts as the network takes them: ids and values, padded into batches."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from jiedu.edat.config import Config

Array = Any  # A NumPy array or a torch tensor.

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


class Source(NamedTuple):
    """One table of R records, R at least 1."""

    fields: tuple[Array, ...]  # Each [R, W]: word ids, such as those of the indicator and of the period.
    values: Array  # [R]
    topic: int


class Example(NamedTuple):
    source: Source
    target: Sequence[int]  # Token ids, then END. The number of tokens plus j points at record j.
    options: Sequence[Sequence[int]] = ()  # What the rules allow at each step. By default, any token.


class Batch(NamedTuple):
    """B tables, padded to R records."""

    fields: tuple[Array, ...]  # Each [B, R, W]
    values: Array  # [B, R]: g(value)
    intervals: Array  # [B, R]
    present: Array  # [B, R]: 1.0 for a record, 0.0 for padding
    backwards: Array  # [B, R]: the order that reverses each table and leaves its padding at the end
    topics: Array  # [B]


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
    fields = []
    for tables in zip(*(source.fields for source in sources), strict=True):
        field = np.zeros((*present.shape, max(ids.shape[1] for ids in tables)), dtype=np.int64)
        for row, ids in zip(field, tables, strict=True):
            row[: len(ids), : ids.shape[1]] = ids
        fields.append(field)
    return Batch(
        tuple(fields),
        _squashed(values, config).astype(np.float32),
        np.searchsorted(config.intervals, values, side="right") + 1,
        present.astype(np.float32),
        np.where(present, counts - 1 - places, places),
        np.array([source.topic for source in sources]),
    )


def _squashed(values: np.ndarray, config: Config) -> np.ndarray:
    if config.squash == "log":
        return np.arcsinh(values)  # Like a logarithm, but it keeps zero and the sign.
    return np.tanh(values) if config.squash == "tanh" else values
