"""A mined tree: what it shows, and what can be done with it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from jiedu import store
from jiedu.errors import OptionError, needs_extra
from jiedu.topics import render, timeline
from jiedu.topics.nodes import OTHER, Aspect, Assignment, Domain, Passage, Subtopic, Topic
from jiedu.topics.settings import Settings

if TYPE_CHECKING:
    import numpy as np

    from jiedu.documents import Corpus
    from jiedu.language.script import Language
    from jiedu.lexicon import Lexicon
    from jiedu.topics.model import Model

KIND, FORMAT = "tree", 1
_PLAIN = ("language", "columns", "words", "leaves", "issued", "calendar", "sweeps", "warnings")


@dataclass(repr=False, eq=False)
class Tree:
    settings: Settings
    language: Language
    columns: list[str]  # The id of each of the model's domains.
    words: list[str] = field(default_factory=list)  # The root's.
    domains: list[Domain] = field(default_factory=list)
    aspects: list[Aspect] = field(default_factory=list)
    leaves: list[str] = field(default_factory=list)  # The id of each of the model's subtopics; "" if unused.
    issued: list[str] = field(default_factory=list)  # Every id that a subtopic or aspect has ever had.
    calendar: dict[str, dict[str, int]] = field(default_factory=dict)  # Subtopic, month, documents. "": none.
    sweeps: int = 0
    warnings: list[str] = field(default_factory=list)
    periods: list[str] = field(default_factory=list)
    _saved_model: tuple[dict[str, Any], dict[str, np.ndarray]] = field(default_factory=lambda: ({}, {}))

    @property
    def subtopics(self) -> list[Subtopic]:
        return [subtopic for domain in self.domains for subtopic in domain.subtopics]

    @property
    def documents(self) -> int:
        """How many were read, the unassigned included."""
        return sum(sum(months.values()) for months in self.calendar.values())

    @property
    def unassigned(self) -> int:
        return sum(self.calendar.get("", {}).values())

    @cached_property
    def model(self) -> Model:
        with needs_extra("topics"):
            from jiedu.topics.model import Model

        return Model.restored(*self._saved_model)

    def set_model(self, model: Model) -> None:
        self.model, self._saved_model = model, model.saved()

    def topic(self, name: str) -> Topic:
        """The domain, subtopic or aspect with this id or, failing that, this label."""
        topics = [*self.domains, *self.subtopics, *self.aspects]
        found = [t for t in topics if t.id == name] or [t for t in topics if t.label == name]
        if len(found) != 1:
            problem = "More than one topic is" if found else "No topic is"
            raise OptionError(f"{problem} called {name!r}.", "Give an id, as `jiedu show` prints them.")
        return found[0]

    def owners(self, parents: np.ndarray) -> np.ndarray:
        """The column of the domain that now holds each of the model's subtopics, given their parents."""
        domain_of = {subtopic.id: subtopic.domain for subtopic in self.subtopics}
        owners = parents.copy()
        for leaf, (parent, name) in enumerate(zip_longest(parents, self.leaves)):
            owners[leaf] = self.columns.index(domain_of[name] if name else self.columns[parent])
        return owners

    def recount(self) -> None:
        """Bring aspects' members, and every topic's documents and trend, in line with the subtopics."""
        for aspect in self.aspects:
            aspect.subtopics = [subtopic.id for subtopic in self.subtopics if subtopic.aspect == aspect.id]
        self.periods, tally = timeline.tallies(self.calendar)
        for subtopic in self.subtopics:
            subtopic.documents, subtopic.trend = tally([subtopic.id])
        for domain in self.domains:
            domain.documents, domain.trend = tally([subtopic.id for subtopic in domain.subtopics])
        for aspect in self.aspects:
            aspect.documents, aspect.trend = tally(aspect.subtopics)

    def assign(
        self,
        documents: Corpus,
        *,
        text_column: str | None = None,
        workers: int | None = None,
        ray: str | None = None,
    ) -> Iterator[Assignment]:
        """Where each document belongs, in order. Documents are read as the results are used."""
        from jiedu.documents import read_corpus
        from jiedu.topics.assigning import assign

        return assign(self, read_corpus(documents, text_column=text_column), workers, ray)

    def rename(self, topic: str, name: str) -> None:
        """Give a domain, subtopic or aspect a new name. Its id stays."""
        target, name = self.topic(topic), name.strip()
        if not name:
            raise OptionError(f"The new name of {topic} is empty.", "Write it as ID=NAME.")
        if target.id == OTHER:
            raise OptionError(
                f'"{OTHER}" keeps its name.', "To name what is in it, add a domain and mine again."
            )
        taken = [OTHER, *(domain.name for domain in self.domains if domain is not target)]
        if isinstance(target, Domain) and name in taken:
            raise OptionError(
                f"A domain is already called {name!r}.", "Choose another name, or merge the two."
            )
        target.label = name

    def merge(self, target: str, *others: str) -> None:
        """Merge subtopics, domains or aspects into `target`, which keeps its id and name."""
        from jiedu.topics.merging import merge

        merge(self, self.topic(target), [self.topic(name) for name in others])

    def lexicon(self) -> Lexicon:
        """Each named or discovered domain's words and their weights."""
        return {
            domain.name: {
                word: max(weight, 1e-4) for word, weight in zip(domain.words, domain.weights, strict=True)
            }
            for domain in self.domains
            if domain.id != OTHER
        }

    def rows(self) -> list[dict[str, Any]]:
        """One for each subtopic, with its share of the documents in each period."""
        return [
            {
                "domain": domain.name,
                "subtopic": subtopic.id,
                "label": subtopic.label,
                "aspect": subtopic.aspect,
                "documents": subtopic.documents,
                "words": ", ".join(subtopic.words[:10]),
                **dict(zip(self.periods, subtopic.trend, strict=True)),
            }
            for domain in self.domains
            for subtopic in domain.subtopics
        ]

    def to_dict(self) -> dict[str, Any]:
        return render.to_dict(self)

    def to_text(self) -> str:
        return render.to_text(self)

    __str__ = to_text

    def __repr__(self) -> str:
        return f"<Tree: {render.summary(self)}>"

    def save(self, folder: str | os.PathLike[str]) -> None:
        model, arrays = self._saved_model
        data = {name: getattr(self, name) for name in _PLAIN} | {
            "settings": asdict(self.settings),
            "domains": list(map(asdict, self.domains)),
            "aspects": list(map(asdict, self.aspects)),
            "model": model,
        }
        store.save(folder, KIND, FORMAT, data, arrays)

    @classmethod
    def load(cls, folder: Tree | str | os.PathLike[str]) -> Tree:
        """Open a saved tree. One that is already open is returned as it is."""
        if isinstance(folder, Tree):
            return folder
        saved = store.load(folder, KIND, FORMAT)
        data = saved.data
        tree = cls(Settings(**data["settings"]), **{name: data[name] for name in _PLAIN})
        tree._saved_model = data["model"], saved.arrays
        tree.aspects = [Aspect(**_fields(aspect)) for aspect in data["aspects"]]
        for domain in data["domains"]:
            subtopics = [Subtopic(**_fields(subtopic)) for subtopic in domain["subtopics"]]
            tree.domains.append(Domain(**_fields(domain | {"subtopics": subtopics})))
        tree.recount()
        return tree


def _fields(saved: dict[str, Any]) -> dict[str, Any]:
    return saved | {"passages": [Passage(*passage) for passage in saved["passages"]]}
