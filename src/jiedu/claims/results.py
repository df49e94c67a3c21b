"""What linking a text to a table gives. Every `start` and `end` indexes the text as it was given."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from jiedu.facts import cells_of

if TYPE_CHECKING:
    from jiedu.facts import Fact
    from jiedu.language.periods import Period
    from jiedu.tables.records import Cell

Verdict = Literal["supported", "wrong", "unverifiable"]
Aspect = Literal[
    "figure", "direction", "period", "indicator", "entity", "unit", "comparison", "superlative", "trend"
]


@dataclass(slots=True, unsafe_hash=True)
class Mention:
    """A phrase that points into the table. A figure's span takes in its sign, currency, scale and unit."""

    kind: Literal["figure", "period", "entity", "indicator", "direction"]
    start: int
    end: int
    text: str
    facts: tuple[Fact, ...] = ()  # For a figure, every fact that it may state, likeliest first.
    period: Period | None = None  # For a period, the table's period, if the table has it.
    name: str = ""  # For an entity or indicator, the table's label.
    sign: int = 0  # For a direction word: 1 up, -1 down, 0 level.


@dataclass(frozen=True, slots=True)
class Claim:
    """One statement and what the table says of it."""

    text: str
    start: int
    end: int
    verdict: Verdict
    aspect: Aspect | None = None  # What is wrong.
    expected: str | None = None  # For a wrong claim, the right phrase with its value.
    reason: str = ""  # Why it is wrong or unverifiable, in the text's language.
    facts: tuple[Fact, ...] = field(default=(), repr=False)  # What supports or contradicts it.

    @property
    def cells(self) -> list[Cell]:
        return cells_of(self.facts)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "verdict": self.verdict,
            "expected": self.expected,
            "cells": [cell.address for cell in self.cells],
            "aspect": self.aspect,
            "reason": self.reason,
            "start": self.start,
            "end": self.end,
        }


@dataclass(slots=True, unsafe_hash=True)
class LinkedClause:
    """The clauses of a sentence tile it: each ends with its own punctuation."""

    start: int
    end: int
    cause: bool  # It gives a reason (主要系…, due to…), which no table can support.
    mentions: tuple[Mention, ...]
    claims: tuple[Claim, ...]  # Empty when it states nothing that a table could test.


@dataclass(slots=True, unsafe_hash=True)
class LinkedSentence:
    start: int
    end: int
    clauses: tuple[LinkedClause, ...]


@dataclass(frozen=True, slots=True)
class Linked:
    """A text, tied to the facts of a table. Mentions are in order and do not overlap; nor do claims."""

    text: str
    sentences: tuple[LinkedSentence, ...]

    @property
    def clauses(self) -> list[LinkedClause]:
        return [clause for sentence in self.sentences for clause in sentence.clauses]

    @property
    def mentions(self) -> list[Mention]:
        return [mention for clause in self.clauses for mention in clause.mentions]

    @property
    def claims(self) -> list[Claim]:
        return [claim for clause in self.clauses for claim in clause.claims]

    @property
    def wrong(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.verdict == "wrong"]

    @property
    def unmatched(self) -> list[Mention]:
        """Figures that state no fact of the table."""
        return [mention for mention in self.mentions if mention.kind == "figure" and not mention.facts]
