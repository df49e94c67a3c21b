"""The parts of a topic tree, as plain data."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

OTHER = "other"
"""The id and name of the domain that takes what fits no named one."""


class Passage(NamedTuple):
    document: str
    text: str


@dataclass(kw_only=True)
class Topic:
    id: str
    label: str
    words: list[str]  # Best first.
    weights: list[float]
    documents: int = 0
    passages: list[Passage] = field(default_factory=list)  # The most typical first.
    trend: list[float] = field(default_factory=list)  # Its share of the documents in each period of the tree.


@dataclass(kw_only=True)
class Subtopic(Topic):
    domain: str
    aspect: str | None = None


@dataclass(kw_only=True)
class Domain(Topic):
    seeds: list[str] = field(default_factory=list)
    subtopics: list[Subtopic] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.label


@dataclass(kw_only=True)
class Aspect(Topic):
    """What subtopics of different domains have in common."""

    subtopics: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Assignment:
    """Where one document belongs. `domain` is a name and `subtopic` an id."""

    id: str
    domain: str | None
    subtopic: str | None
    shares: dict[str, float]
    reason: str = ""  # Why it is unassigned.

    def to_dict(self) -> dict[str, Any]:
        row = {"id": self.id, "domain": self.domain, "subtopic": self.subtopic, "shares": self.shares}
        return {**row, "reason": self.reason} if self.reason else row
