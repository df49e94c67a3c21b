"""A past text as clauses whose figures, names and periods are slots of the figure that each is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, NamedTuple

from jiedu.claims import Linked
from jiedu.claims.results import LinkedClause, LinkedSentence
from jiedu.edat.grounding.focus import BASES, FIGURES, Foci, Focus, tell_of
from jiedu.edat.grounding.notation import Sample
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.style.naming import as_title, with_names
from jiedu.edat.style.pieces import Piece, about, by_size, named, pieces_of, sample_of
from jiedu.edat.style.wording import Wording
from jiedu.language.script import fold

Reason = Literal["cause", "figure", "wording"]

_MARKS = " \t\n，,；;：:。.！!？?(（"
_SIGN = re.compile(r"(?<=[，,；;:： ])[+＋←-⯿🌀-🫿]\ufe0f? ?$")
_CONJUNCTION = re.compile(r" (?=(?:and|while|whereas|but|with) )|(?=[和及、而])")
_COMPOSITION = re.compile(r"(.{0,20}?)主要(?:(由).*(构成|组成)|(为|是|包括).*)")


@dataclass
class Draft:
    original: str
    lead: str  # The punctuation that joins it to the clause before.
    reason: Reason | None = None  # Why no table could support it.
    focus: Focus | None = None
    base: str = "last"
    exact: str = ""  # With slots for what the linker found.
    named: str | None = None  # The same, with a paraphrase of the title or label made a slot too.
    samples: Sequence[Sample] = ()
    stated: Sequence[tuple[Focus, str]] = ()  # Each figure's focus, and its "new:" trait.


class DraftSentence(NamedTuple):
    drafts: list[Draft]
    stop: str


class Text(NamedTuple):
    original: str
    scene: Scene
    sentences: list[DraftSentence]

    @property
    def drafts(self) -> list[Draft]:
        return [draft for sentence in self.sentences for draft in sentence.drafts]


class _Span(NamedTuple):
    """A clause, or part of one."""

    start: int
    text: str
    lead: str
    pieces: list[Piece]
    later: list[Piece]  # Those in the rest of its sentence.


def draft(linked: Linked, scene: Scene, wording: Wording) -> Text:
    drafter = _Drafter(linked.text, scene, wording)
    return Text(linked.text, scene, [drafter.sentence(sentence) for sentence in linked.sentences])


class _Drafter:
    def __init__(self, text: str, scene: Scene, wording: Wording) -> None:
        self.text, self.scene, self.wording = text.replace("{", "(").replace("}", ")"), scene, wording
        self.foci = Foci(scene)
        self.current: list[Focus] = []  # The focus of the last clause that had one.

    def sentence(self, sentence: LinkedSentence) -> DraftSentence:
        whole = self.text[sentence.start : sentence.end].strip()
        body = whole.rstrip(_MARKS)
        if title := as_title(body, self.scene, self.wording):
            return DraftSentence([Draft(body, "", exact=title)], whole[len(body) :])
        drafts: list[Draft] = []
        focus, last_end = next(iter(self.current), None), sentence.start
        pieces = self._pieces(sentence.clauses)
        edges = [*(self._start(clause) for clause in sentence.clauses), sentence.end]
        for number, (clause, own) in enumerate(zip(sentence.clauses, pieces, strict=True), 1):
            raw = self.text[edges[number - 1] : edges[number]]
            start, text = edges[number] - len(raw.lstrip()), raw.lstrip().rstrip(_MARKS)
            if text:
                later = [piece for rest in pieces[number:] for piece in rest]
                drafts += self._clause(_Span(start, text, self.text[last_end:start], own, later), clause)
                last_end = start + len(text)
        main = next((one for one in drafts if one.stated), None)
        for one in takewhile(lambda one: one is not main, drafts if main else ()):
            if main and not one.samples:  # Opening words are about the sentence's first figure.
                one.focus = main.stated[0][0]
        for one in drafts:
            focus = one.focus = one.focus or focus
            one.exact = self._with_heading(one.exact)
        return DraftSentence(drafts, whole[len(body) :])

    def _start(self, clause: LinkedClause) -> int:
        """A sign such as ▲ or + belongs to the figure after it."""
        found = _SIGN.search(self.text, max(clause.start - 3, 0), clause.start)
        return found.start() if found else clause.start

    def _pieces(self, clauses: Sequence[LinkedClause]) -> list[list[Piece]]:
        found, near = [], self.current
        for clause in clauses:
            near = named([mention.name for mention in clause.mentions if mention.name][:1], self.foci) or near
            mentions = [] if clause.cause else [by_size(one, near, self.foci) for one in clause.mentions]
            found.append(pieces_of(self.text, mentions, self.scene.facts.table.title, self.wording))
        return found

    def _with_heading(self, text: str) -> str:
        """A title such as "Kelso, May results" is quoted whole. Where there are topics, it is one of them."""
        title = self.scene.facts.table.title
        is_own = len(title) > 3 and title == self.scene.title.heading and not self.scene.topic
        return text.replace(title, "{heading}") if is_own else text

    def _clause(self, span: _Span, clause: LinkedClause) -> list[Draft]:
        # The second is the start of "…增长的原因是…".
        if clause.cause or self.text[clause.start : clause.end].endswith("的"):
            return [self._unusable(span, "cause")]
        if not all(mention.facts for piece in _figures(span.pieces) for mention in piece.mentions):
            return [self._unusable(span, "figure")]
        return self._split(span)

    def _unusable(self, span: _Span, reason: Reason) -> Draft:
        """Its wording is lost, but not which figures the writer chose."""
        stated = []
        for piece in _figures(span.pieces):
            focus = next(about([piece], self.foci), None)
            if focus and (sample := sample_of(piece, focus, "last")):
                stated.append((focus, tell_of(sample.slot, "last")))
                self.current = [focus]
        return Draft(span.text, span.lead, reason, stated=stated)

    def _split(self, span: _Span) -> list[Draft]:
        """One draft or, for "sales rose 5% and profit fell 3%", one for each thing spoken of."""
        if whole := self._composition(span) or self._read(span):
            return [whole]
        for joint in _CONJUNCTION.finditer(span.text, 1):
            left = [piece for piece in span.pieces if piece.end <= span.start + joint.start()]
            right = [piece for piece in span.pieces if piece.start >= span.start + joint.end()]
            if not (_figures(left) and _figures(right) and left + right == span.pieces):
                continue
            if first := self._read(span._replace(text=span.text[: joint.start()], pieces=left)):
                rest = _Span(span.start + joint.end(), span.text[joint.end() :], joint[0], right, span.later)
                return [first, *self._split(rest)]
        return [self._unusable(span, "wording")]

    def _read(self, span: _Span) -> Draft | None:
        pieces, moves = span.pieces, self.wording.moves_in(span.text)
        if not _figures(pieces):
            pieces = [
                piece for piece in pieces if piece.kind != "indicator" or _names_row(piece, bool(moves))
            ]
        foci = self._candidates(pieces, span.later)
        options = [(focus, base) for focus in foci for base in BASES]
        looks_back = any(".year" in word.meaning for word in self.wording.scan(span.text))  # "(last year: 5)"
        if not (moves or looks_back or span.lead.strip()):  # Then a figure is more likely its focus's own.
            options = [(focus, "") for focus in foci] + options
        for focus, base in options:
            samples = [(piece, sample_of(piece, focus, base)) for piece in pieces]
            if all(sample or piece.kind == "indicator" for piece, sample in samples):
                return self._filled(span, focus, base or "last", [(p, one) for p, one in samples if one])
        is_remark = all(piece.kind == "indicator" for piece in pieces)
        return Draft(span.text, span.lead, exact=span.text) if is_remark else None

    def _filled(self, span: _Span, focus: Focus, base: str, found: list[tuple[Piece, Sample]]) -> Draft:
        exact, samples = span.text, [sample for _, sample in found]
        for piece, sample in reversed(found):
            exact = f"{exact[: piece.start - span.start]}{{{sample.slot}}}{exact[piece.end - span.start :]}"
        self.current = [focus]
        stated = [(focus, tell_of(one.slot, base)) for one in samples if one.slot in FIGURES]
        paraphrased = with_names(exact, focus, self.wording)
        return Draft(span.text, span.lead, None, focus, base, exact, paraphrased, samples, stated)

    def _candidates(self, pieces: list[Piece], later: list[Piece]) -> list[Focus]:
        """What a clause may be about. One that only gives a date is about what follows it."""
        if figures := _figures(pieces):
            return list(dict.fromkeys([*self.current, *about(figures, self.foci)]))
        ahead = list(about(_figures(later)[:2], self.foci))
        if rows := named(_names(pieces), self.foci):
            return [focus for focus in self.current + ahead if focus in rows] + rows
        return [] if _names(pieces) else ahead + named(_names(later)[:1], self.foci) + self.current

    def _composition(self, span: _Span) -> Draft | None:
        """In "…主要由甲、乙构成", the table supplies the list."""
        found = _COMPOSITION.fullmatch(span.text)
        parts = named(_names(span.pieces)[-1:], self.foci) if found and not _figures(span.pieces) else []
        total = parts and parts[0].breakdown and parts[0].breakdown.total
        wholes = [one for one in named([total.label], self.foci) if one.series is total] if total else []
        if not (found and wholes):
            return None
        exact = f"{found[1]}主要{found[2] or found[4]}{{largest}}{found[3] or ''}"
        composed = self._filled(span._replace(text=exact), wholes[0], "last", [])
        composed.original = span.text
        return composed


def _figures(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.kind == "figure"]


def _names_row(piece: Piece, has_move: bool) -> bool:
    """In a remark, "cash" is the subject in general, and "profit fell" is not about "Profit growth"."""
    label = piece.mentions[0].name
    return fold(piece.text) == fold(label) or (has_move and not re.search("增[长速幅]|[Gg]rowth", label))


def _names(pieces: list[Piece]) -> list[str]:
    return [piece.mentions[0].name for piece in pieces if piece.kind in ("indicator", "entity")]
