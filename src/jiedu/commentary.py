"""What a writer produces. Every output format is rendered from these objects."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from jiedu.facts import cells_of

if TYPE_CHECKING:
    from jiedu.facts import Fact, Facts
    from jiedu.language.script import Language
    from jiedu.tables.records import Cell

Length = Literal["short", "normal", "long"]


class Figure(NamedTuple):
    """`text[start:end]` of a sentence prints this fact."""

    start: int
    end: int
    fact: Fact


@dataclass(slots=True)
class Sentence:
    text: str
    figures: tuple[Figure, ...] = ()
    grounds: tuple[Fact, ...] = ()  # Facts that the sentence rests on without printing them.

    @property
    def facts(self) -> list[Fact]:
        return [*(figure.fact for figure in self.figures), *self.grounds]

    @property
    def cells(self) -> list[Cell]:
        return cells_of(self.facts)


class Quote(NamedTuple):
    """A passage from the user's documents. Causes appear only like this, never in jiedu's own voice."""

    text: str
    source: str


@dataclass(slots=True)
class Section:
    topic: str  # The heading, in the commentary's language.
    sentences: list[Sentence]  # The verdict comes first.
    language: Language
    writer: Literal["analyst", "model"] = "analyst"
    weight: float = 0.0  # How much it deserves the reader's attention.
    quotes: list[Quote] = field(default_factory=list)

    @property
    def text(self) -> str:
        own = [sentence.text for sentence in self.sentences]
        if self.language == "zh":
            return "".join([*own, *(f"据{quote.source}：“{quote.text}”" for quote in self.quotes)])
        return " ".join([*own, *(f"From {quote.source}: “{quote.text}”" for quote in self.quotes)])


@dataclass(slots=True)
class Commentary:
    """The text for one entity or pair."""

    id: str
    title: str
    language: Language
    sections: list[Section]
    facts: Facts = field(repr=False)
    warnings: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The sections' text, one to a line, without headings."""
        return "\n".join(section.text for section in self.sections)

    @property
    def weight(self) -> float:
        return sum(section.weight for section in self.sections)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "title": self.title,
            "text": self.text,
            "sections": [{"topic": s.topic, "text": s.text, "writer": s.writer} for s in self.sections],
            "claims": [
                {"text": sentence.text, "cells": [cell.address for cell in cells]}
                for section in self.sections
                for sentence in section.sentences
                if (cells := sentence.cells)
            ],
            "warnings": self.warnings,
        }


@dataclass(frozen=True)
class Brief:
    """What the user asked a writer for."""

    language: Language | None = None  # None: the table's own.
    topics: tuple[str, ...] = ()  # Empty: all.
    length: Length = "normal"


class Writer(Protocol):
    def write(self, subjects: list[Facts], brief: Brief) -> list[Commentary]:
        """One commentary for each subject, in order."""
        ...
