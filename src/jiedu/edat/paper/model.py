"""A trained comparison system, and the writer that keeps its false sentences from the reader."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from os import PathLike

import numpy as np

from jiedu import store
from jiedu.commentary import Writer
from jiedu.edat.config import Config
from jiedu.edat.inputs import Source, Vocabulary
from jiedu.edat.network import Sizes
from jiedu.edat.numpy_layers import NumpyLayers
from jiedu.edat.paper.length import AtLeast
from jiedu.edat.paper.slots import Slots, printed
from jiedu.edat.paper.writer import CheckedWriter
from jiedu.edat.search import search
from jiedu.edat.themes import Themes
from jiedu.edat.words import words_of
from jiedu.facts import Facts
from jiedu.language.script import Language

_FORMAT = 1


@dataclass
class PaperModel:
    variant: str
    language: Language
    config: Config
    themes: Themes
    words: Vocabulary  # Of labels and topics.
    tokens: Vocabulary  # Of the output.
    least: int = 0  # The fewest words in a text.
    templates: list[list[int]] = field(default_factory=list)  # Template and KN: each topic's one text.
    weights: dict[str, np.ndarray] = field(default_factory=dict)  # The networks.

    @property
    def sizes(self) -> Sizes:
        return Sizes(len(self.words), len(self.tokens), fields=2)

    def source(self, facts: Facts, slots: Slots) -> Source:
        indicators, ages = zip(*labels(slots), strict=True)
        fields = (self.words.bags(indicators), self.words.bags(ages))
        return Source(fields, np.array([printed(fact) for _, _, fact in slots.cells]), self.topic(facts))

    def topic(self, facts: Facts) -> int:
        return self.themes.number(facts.table.topic, words_of(facts.table.title))

    def drafts(self, subjects: Sequence[Facts]) -> list[str]:
        """The system's own text for each subject, unchecked. One without figures gets none."""
        tables = {n: slots for n, facts in enumerate(subjects) if (slots := Slots(facts)).cells}
        outputs: list[Sequence[int]]
        if self.templates:
            outputs = [self.templates[self.topic(subjects[n])] for n in tables]
        else:
            topics = self.themes.arrays(self.words)
            network = AtLeast(self.config, self.sizes, topics, NumpyLayers(self.weights))
            network.least = self.least
            sources = [self.source(subjects[n], slots) for n, slots in tables.items()]
            outputs = [best.tokens for best, *_ in search(network, sources, self.config.beam)]
        drafts = [""] * len(subjects)
        for (number, slots), output in zip(tables.items(), outputs, strict=True):
            drafts[number] = slots.text(self.tokens.items[token] for token in output)
        return drafts

    def writer(self, fallback: Writer) -> CheckedWriter:
        return CheckedWriter(self.drafts, self.language, fallback)

    def save(self, folder: str | PathLike[str]) -> None:
        data = {
            "variant": self.variant,
            "language": self.language,
            "config": asdict(self.config),
            "themes": vars(self.themes),
            "words": self.words.items,
            "tokens": self.tokens.items,
            "least": self.least,
            "templates": self.templates,
        }
        store.save(folder, "model", _FORMAT, data, self.weights)


def labels(slots: Slots) -> list[tuple[list[str], list[str]]]:
    """The words of each record's indicator, and of its period, which is told by its age."""
    return [
        (words_of(f"{fact.series.label} {fact.series.measure}"), [f"<age {age}>"])
        for _, age, fact in slots.cells
    ]


def load(saved: store.Saved) -> PaperModel:
    data = saved.data
    return PaperModel(
        data["variant"],
        data["language"],
        Config(**data["config"]),
        Themes(**data["themes"]),
        Vocabulary(data["words"]),
        Vocabulary(data["tokens"]),
        data["least"],
        data["templates"],
        saved.arrays,
    )
