"""The network's sizes and how it is trained: our default, and the paper's two presets."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Config:
    features: int = 64  # The size of each of a record's vectors, and of a word's.
    hidden: int = 192  # Of the decoder; each direction of the encoder has half.
    units: int = 16  # M, the quantisation units.
    squash: Literal["identity", "tanh", "log"] = "log"  # g, applied to a value before it is quantised.
    intervals: tuple[float, ...] = (0, 1, 2, 5, 10, 20, 50, 100, 1e3, 1e6, 1e9)  # Where each one starts.
    topic_words: int = 100  # L_t.

    quantise: bool = True  # Off: a record has its value's interval, but no q.
    topic: bool = True  # Off: no z.
    attend: bool = True  # Off: no encoder or attention; the decoder is given the records' mean (T-NLM).
    point: bool = True  # Off: the output is the vocabulary alone, as in the paper.

    dropout: float = 0.3
    learning_rate: float = 0.004
    decay: bool = True  # Off: the rate is constant, unless there is a time budget.
    batch: int = 32
    epochs: int = 6
    patience: int = 4  # Validations without a better loss before training stops.

    length: int = 40  # The most steps that the decoder takes.
    beam: int = 5


def _paper(**settings: object) -> Config:
    shared = {"hidden": 300, "dropout": 0.5, "learning_rate": 0.002, "decay": False, "batch": 10}
    return Config(**shared, epochs=60, patience=10, **settings)  # type: ignore[arg-type]


PRESETS = {
    "ths": _paper(features=300, units=6, squash="identity", intervals=(0, 1, 10, 50, 100), length=30),
    "iata": _paper(features=100, units=20, squash="tanh", intervals=tuple(range(-100, 101)), length=50),
}
