"""Writes with a trained model. What it cannot say truly is left to the fallback, and the result says so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from jiedu.claims import Linker
from jiedu.commentary import Brief, Commentary, Length, Section, Sentence, Writer
from jiedu.edat.grounding.grammar import Rules
from jiedu.edat.grounding.printing import Printed, Printer
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.network import Network
from jiedu.edat.numpy_layers import NumpyLayers
from jiedu.edat.outline import scenes_of
from jiedu.edat.pattern.pattern import Passage
from jiedu.edat.search import Candidate, search
from jiedu.edat.vetting import passing
from jiedu.facts import Facts
from jiedu.forks import shared_out

if TYPE_CHECKING:
    from jiedu.edat.model import Model

_LANGUAGES = {"zh": "Chinese", "en": "English"}
_AT_A_TIME = 512  # Subjects. It bounds the memory that a large panel takes.

Choice = tuple[tuple[int, ...], int]  # A candidate's tokens, and how many of its sentences passed.


class HouseWriter:
    def __init__(
        self, model: Model, fallback: Writer, *, beam: int | None = None, network: Network | None = None
    ) -> None:
        self.model, self.fallback = model, fallback
        self.beam = beam or model.config.beam
        self.network = network or model.network
        self._printer = Printer(model.language, model.notation, is_prose=model.least > 0)

    def write(self, subjects: list[Facts], brief: Brief) -> list[Commentary]:
        chunks = (subjects[first : first + _AT_A_TIME] for first in range(0, len(subjects), _AT_A_TIME))
        return [commentary for chunk in chunks for commentary in self._write(chunk, brief)]

    def _write(self, subjects: list[Facts], brief: Brief) -> Iterator[Commentary]:
        refusals = [self._other_language(facts, brief) for facts in subjects]
        plans = [
            [] if no else scenes_of(facts, self.model, brief)
            for facts, no in zip(subjects, refusals, strict=True)
        ]
        passages = iter(self.passages([scene for plan in plans for scene in plan], brief.length))
        for facts, refusal, plan in zip(subjects, refusals, plans, strict=True):
            sections, skipped = [], []
            for scene in plan:
                lines = next(passages)
                for number, line in enumerate(
                    _up_to_first_figure(lines) if brief.length == "short" else lines
                ):
                    sections.append(
                        Section(_heading(scene) * (not number), line, self.model.language, "model")
                    )
                skipped += [scene] * (not lines)
            if sections:
                warnings = [*facts.warnings]
                sections += self._stand_ins(skipped, brief, warnings)
                warnings += self._omissions(facts, plan, sections) if brief.length != "short" else []
                yield Commentary(facts.id, facts.title, self.model.language, sections, facts, warnings)
                continue
            why = "The model found nothing that it could say truly about this table"
            why = refusal or (why if plan else "The model was trained on nothing like this table or topic")
            commentary = self.fallback.write([facts], brief)[0]
            commentary.warnings.append(f"{why}, so the built-in analyst wrote the text.")
            yield commentary

    def _other_language(self, facts: Facts, brief: Brief) -> str:
        language = self.model.language
        if facts.language == language == (brief.language or language):
            return ""
        return f"The model reads and writes {_LANGUAGES[language]} only"

    def _omissions(self, facts: Facts, scenes: list[Scene], sections: list[Section]) -> list[str]:
        topics, sentences = {scene.topic for scene in scenes}, [s for one in sections for s in one.sentences]
        patterns = (pattern for pattern in self.model.patterns if pattern.topic in topics)
        labels = dict.fromkeys(label for pattern in patterns for label in pattern.left_out(facts, sentences))
        return [
            f"Your past texts have no wording for {label} as it is here, so it is left out."
            for label in labels
        ]

    def _stand_ins(self, scenes: list[Scene], brief: Brief, warnings: list[str]) -> Iterator[Section]:
        """The fallback's sections on the topics of a statement that the model had to leave out."""
        topics: dict[str, None] = {}
        for scene in scenes:
            topic = scene.series[0].indicator.topic
            topics |= {topic: None} if topic else {}
            who = "the built-in analyst wrote that section" if topic else "it is left out"
            warnings.append(f"The model could say nothing true about {scene.topic}: {who}.")
        if topics:
            yield from self.fallback.write([scenes[0].facts], replace(brief, topics=tuple(topics)))[
                0
            ].sections

    def passages(self, scenes: Sequence[Scene], length: Length = "normal") -> list[Passage]:
        """From a set pattern where one suits the table, and otherwise from the network."""
        found = [self._by_pattern(scene, length) for scene in scenes]
        least = {"short": 0, "normal": self.model.least, "long": 2 * self.model.usual}[length]
        rest = [scene for scene, lines in zip(scenes, found, strict=True) if lines is None]
        decoded = ([sentences] if sentences else [] for sentences in self.decode(rest, least))
        return [next(decoded) if lines is None else lines for lines in found]

    def _by_pattern(self, scene: Scene, length: Length) -> Passage | None:
        """None leaves the scene to the network. A pattern has only one length."""
        is_known = (scene.topic or "") in self.model.outlines
        patterns = [one for one in self.model.patterns if one.topic == scene.topic or not is_known]
        is_backed = all(pattern.is_backed for pattern in patterns)
        if not patterns or (is_backed and length == "long"):
            return None
        pattern, lines = max(
            ((one, one.write(scene.facts)) for one in patterns), key=lambda found: _size(found[1])
        )
        is_whole = lines and _size(lines)[0] >= pattern.fewest_figures
        return lines if is_whole or not is_backed else None

    def decode(self, scenes: Sequence[Scene], least: int, vet: bool = True) -> list[list[Sentence]]:
        """For each scene, the network's best text that passes the linker; it is empty if none does."""
        rules = [Rules(self.model.grammar, scene, least) for scene in scenes]
        choose = partial(self._choose, vet=vet)
        is_numpy = isinstance(self.network.layers, NumpyLayers)  # Torch does not survive a fork.
        chosen = shared_out(choose, rules, least=32) if is_numpy else choose(rules)
        return [
            [printed.sentence for printed in self._printed(one, tokens)[:count]] if count else []
            for one, (tokens, count) in zip(rules, chosen, strict=True)
        ]

    def _choose(self, rules: Sequence[Rules], vet: bool) -> list[Choice]:
        found = search(self.network, [self.model.source(one.scene) for one in rules], self.beam, rules)
        return [self._first_true(one, candidates, vet) for one, candidates in zip(rules, found, strict=True)]

    def _first_true(self, rules: Rules, candidates: list[Candidate], vet: bool) -> Choice:
        """A sentence may lean on those before it, so a fault ends its text there."""
        linker = Linker(rules.scene.facts)
        best: Choice = ((), 0)
        for candidate in candidates:
            printed = self._printed(rules, candidate.tokens)
            true = printed[: passing(linker, printed)] if vet else printed
            if any(one.figures or one.grounds for one in true) and len(true) > best[1]:
                best = (candidate.tokens, len(true))
                if len(true) == len(printed):
                    break
        return best

    def _printed(self, rules: Rules, tokens: Sequence[int]) -> list[Printed]:
        return self._printer.passage(rules.sentences(tokens), rules.scene)


def _size(lines: Passage) -> tuple[int, int]:
    """In figures, and in sentences."""
    return sum(len(sentence.figures) for line in lines for sentence in line), sum(map(len, lines))


def _heading(scene: Scene) -> str:
    """Without a topic, the commentary's own title is heading enough."""
    return scene.facts.table.topic or scene.topic or ""


def _up_to_first_figure(lines: Passage) -> Passage:
    for count, line in enumerate(lines):
        if end := next((n for n, sentence in enumerate(line, 1) if sentence.figures), None):
            return [*lines[:count], line[:end]]
    return lines
