"""EDAT, defined once. Equation numbers are the paper's; docs/edat.md writes them out.

The equations call their layers by name. `torch_layers` supplies those as PyTorch modules, to train and
to decode on CUDA. `numpy_layers` supplies them from saved weights, so that writing starts without
importing torch. Shapes: B tables, R records, T steps or beams, V tokens, H hidden, F features.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

import numpy as np

from jiedu.edat.config import Config
from jiedu.edat.inputs import Array, Batch, Column, Source, batch_of

State = tuple[Array, Array]  # An LSTM's output and cell, each [rows, H].
Plan = dict[str, tuple[Literal["embedding", "linear", "lstm"], int, int]]  # Name to kind, inputs, outputs.

_NEVER = -1e9  # The score of padding.


class Sizes(NamedTuple):
    """What the training data decides about the network."""

    words: int  # The vocabulary of labels, titles and topics.
    tokens: int  # The decoder's vocabulary.
    fields: int


class Layers(Protocol):
    def array(self, values: np.ndarray) -> Array: ...
    def numpy(self, values: Array) -> np.ndarray: ...
    def embed(self, name: str, ids: Array) -> Array: ...
    def bag(self, name: str, ids: Array, weights: Array) -> Array:
        """The weighted sum of the embeddings in each row of `ids`."""

    def records(self, columns: Sequence[Column]) -> Array:
        """Each record's vectors from all the columns, joined: [B, R, inputs]."""

    def linear(self, name: str, inputs: Array) -> Array: ...
    def lstm(self, name: str, inputs: Array, state: State | None = None) -> tuple[Array, State]:
        """Eq. 4-9 over [rows, T, inputs]: the output of every step, and the last state."""

    def join(self, parts: Sequence[Array]) -> Array: ...
    def tanh(self, inputs: Array) -> Array: ...
    def softmax(self, inputs: Array) -> Array: ...
    def dropout(self, inputs: Array) -> Array: ...


class Memory(NamedTuple):
    """What the decoder reads about a batch of tables."""

    records: Array  # [B, R, H]: h
    padding: Array  # [B, 1, R]: 0 at a record, and far below any score elsewhere
    topic: Array  # [B, 1, H]: the share of eq. 18 that comes from z, which is the same at every step
    start: Array  # [B, H]: d_0


class Grid(NamedTuple):
    """Indexes for search, where states are [rows, 1, H] and a table has a row for each live candidate."""

    tables: Array  # Each row's table.
    rows: Array  # Lays the rows out as [B, T], repeating some.
    cells: Array  # Takes them back.


AS_GIVEN = Grid(..., ..., ...)


def plan(config: Config, sizes: Sizes) -> Plan:
    """The layers that the equations below call."""
    features, hidden = config.features, config.hidden
    record = (sizes.fields + 1 + config.quantise) * features
    layers: Plan = {
        "words": ("embedding", sizes.words, features),
        "intervals": ("embedding", len(config.intervals) + 2, features),
        "tokens": ("embedding", sizes.tokens, features),
        "decoder": ("lstm", features, hidden),
        "mix": ("linear", 2 * hidden, hidden),
        "output": ("linear", hidden, sizes.tokens),
    }
    if config.quantise:
        layers |= {"quantiser": ("linear", 1, config.units), "units": ("linear", config.units, features)}
    if config.attend:
        layers |= {"forwards": ("lstm", record, hidden // 2), "backwards": ("lstm", record, hidden // 2)}
        layers["attention"] = ("linear", hidden, hidden)
    else:
        layers["summary"] = ("linear", record, hidden)
    if config.topic:
        layers["topic"] = ("linear", features, hidden)
    if config.point:
        layers |= {"pointer": ("linear", hidden, hidden), "pointed": ("linear", hidden, features)}
    return layers


class Network:
    def __init__(
        self, config: Config, sizes: Sizes, topics: tuple[np.ndarray, np.ndarray], layers: Layers
    ) -> None:
        """`topics` holds each topic's word ids and their weights, both [topics, L_t]."""
        self.config, self.sizes, self.layers = config, sizes, layers
        self._topic_words, self._topic_weights = topics

    def encode(self, sources: Sequence[Source]) -> Memory:
        layers = self.layers
        batch = batch_of(sources, self.config)
        records, present = layers.dropout(self._records(batch)), layers.array(batch.present)
        if self.config.attend:
            states, start = self._both_ways(records, layers.array(batch.backwards))
        else:
            states, start = self._mean(records, present)
        return Memory(states, (1 - present[:, None]) * _NEVER, self._topic(batch.topics, start), start)

    def _records(self, batch: Batch) -> Array:
        """Eq. 1-3. A label is embedded from its words, so that an unseen one still means something."""
        layers = self.layers
        *fields, intervals, values = (
            Column(layers.array(column.distinct), layers.array(column.which))
            for column in (*batch.fields, batch.intervals, batch.values)
        )
        columns = [Column(layers.bag("words", ids, _evenly(ids)), which) for ids, which, _ in fields]
        columns.append(Column(layers.embed("intervals", intervals.distinct), intervals.which))
        if self.config.quantise:
            shares = layers.softmax(layers.linear("quantiser", values.distinct[:, None]))
            units = layers.linear("units", layers.array(np.eye(self.config.units, dtype=np.float32)))
            columns.append(Column(shares, values.which, units))
        return layers.records(columns)

    def _both_ways(self, records: Array, order: Array) -> tuple[Array, Array]:
        """Eq. 10-12 and 15."""
        layers = self.layers
        tables = self._count(len(order))
        reverse = (tables[:, None], order)
        forwards, _ = layers.lstm("forwards", records)
        backwards = layers.lstm("backwards", records[reverse])[0][reverse]
        last = forwards[tables, order[:, 0]]
        return layers.join([forwards, backwards]), layers.join([last, backwards[:, 0]])

    def _mean(self, records: Array, present: Array) -> tuple[Array, Array]:
        states = self.layers.tanh(self.layers.linear("summary", records))
        return states, (states * _evenly(present)[..., None]).sum(1)

    def _topic(self, topics: Column, start: Array) -> Array:
        """Eq. 13."""
        if not self.config.topic:
            return 0 * start[:, None]
        layers, (distinct, which, _) = self.layers, topics
        words, weights = (layers.array(one[distinct]) for one in (self._topic_words, self._topic_weights))
        topic = layers.records([Column(layers.bag("words", words, weights), layers.array(which))])
        return layers.linear("topic", topic)

    def inputs(self, memory: Memory, tokens: Array, grid: Grid = AS_GIVEN) -> Array:
        """The decoder's inputs [rows, T, F] for its last outputs [rows, T]. A pointer brings its record."""
        is_pointer = tokens >= self.sizes.tokens
        inputs = self.layers.embed("tokens", tokens * ~is_pointer)
        if self.config.point:
            tables = self._count(len(memory.records))[grid.tables]
            pointed = (tables[:, None], (tokens - self.sizes.tokens) * is_pointer)
            inputs = inputs + self.layers.linear("pointed", memory.records[pointed]) * is_pointer[..., None]
        return self.layers.dropout(inputs)

    def advance(self, inputs: Array, state: State) -> tuple[Array, State]:
        """Eq. 14: all steps at once in training, and one step for every beam in search."""
        return self.layers.lstm("decoder", inputs, state)

    def attention(self, memory: Memory, states: Array, grid: Grid = AS_GIVEN) -> Array:
        """Eq. 16: weights [B, T, R] for decoder states [B, T, H]."""
        return self.layers.softmax(self._match("attention", memory, states, grid))

    def scores(self, memory: Memory, states: Array, grid: Grid = AS_GIVEN) -> Array:
        """Eq. 17-19 before the softmax: [B, T, V], then R more columns for the pointers."""
        layers = self.layers
        if self.config.attend:
            context = (self.attention(memory, states, grid) @ memory.records)[grid.cells]
        else:
            context = memory.start[:, None][grid.tables] + 0 * states
        mixed = layers.linear("mix", layers.join([states, context])) + memory.topic[grid.tables]
        mixed = layers.dropout(layers.tanh(mixed))
        tokens = layers.linear("output", mixed)
        if not self.config.point:
            return tokens
        return layers.join([tokens, self._match("pointer", memory, mixed, grid)[grid.cells]])

    def _match(self, name: str, memory: Memory, queries: Array, grid: Grid) -> Array:
        return self.layers.linear(name, queries)[grid.rows] @ memory.records.mT + memory.padding

    def _count(self, stop: int) -> Array:
        return self.layers.array(np.arange(stop))


def _evenly(ids: Array) -> Array:
    """Weights that average over the last axis, leaving out padding."""
    present = ids != 0
    return present / present.sum(-1)[..., None].clip(min=1)
