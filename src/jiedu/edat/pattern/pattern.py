"""A set pattern, and writing from it. It is plain data, saved with the model."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from jiedu.commentary import Figure, Sentence
from jiedu.edat.grounding.bounds import DIGITS, Bound
from jiedu.edat.pattern.frame import NOW, Frame, Listing, Row
from jiedu.edat.pattern.names import HEADS, text_of
from jiedu.edat.pattern.terms import Meaning, Term, cells_in, fact_of, is_figure, row_of, scale_of, value_of
from jiedu.edat.pattern.tokens import Look, in_words
from jiedu.facts import Fact, Facts
from jiedu.language.mentions import find_numbers

ALL_BUT_ZERO = 0.99
_DEPENDENT = re.compile(r"(?:After|Although|At|Despite|Excluding|Including|While|With)\b")  # Not a sentence.

Passage = list[list[Sentence]]  # The sentences of each line.


class Slot(NamedTuple):
    kind: str  # As a token's.
    term: Term
    scale: float
    look: Look
    slack: float  # How far rounding may move it, as a share of it. At 1, it may print as zero.
    units: list[str]  # Where any row may come but the words give its unit: the units that they suit.

    def print(self, frame: Frame) -> str:
        """Empty if the table cannot fill it."""
        if self.term[0] in HEADS:
            return text_of(self.term, frame) or _unnamed(self.term, frame)
        size = abs(value_of(self.term, frame)) * scale_of(Meaning(self.term, self.scale), frame)
        if math.isnan(size) or (self.units and unit_of(self.term, frame) not in self.units):
            return ""
        if self.kind != "number":
            return in_words(self.kind, size)
        text = self.look.print(size, fact_of(self.term, frame).decimals if self.look.places is None else 0)
        return text if rounding_error(float(text.replace(",", "")), size) <= self.slack else ""


def _unnamed(term: Term, frame: Frame) -> str:
    """What stands for the name, in a company's table that does not give one."""
    is_company = term[:2] == ("name", "entity") and not frame.facts.entity and frame.facts.domain == "finance"
    return {"zh": "公司", "en": "the company"}[frame.facts.language] if is_company else ""


def rounding_error(printed: float, size: float) -> float:
    return min(abs(printed / size - 1), ALL_BUT_ZERO) if printed and size else 1


def unit_of(term: Term, frame: Frame) -> str:
    return repr(tuple(fact_of(term, frame).unit))


class Piece(NamedTuple):
    lead: str
    words: list[str]  # Before each slot, and after the last.
    slots: list[Slot]
    bounds: list[Bound]  # All must hold.
    unless: list[list[Bound]]
    nexts: list[int]  # What may go on from it, best first.
    stop: str | None  # The punctuation, if a sentence may end here.
    is_unfinished: bool  # It may end a sentence only for want of the rest, and after a figure.
    leans_on: Row | None  # It opens a sentence on the row that the one before was about.
    avoids: list[int]  # The openers of other wordings.

    @property
    def figures(self) -> list[Term]:
        return [slot.term for slot in self.slots if is_figure(slot.term)]


@dataclass
class Pattern:
    topic: str | None
    by_position: Listing
    shapes: list[str]  # Of the tables that it was learned from.
    by_month: bool  # They all ended in one month, which the texts do not name.
    owners: list[str]  # Whom it may be used of. Empty: anyone.
    measures: dict[str, Term]
    assumes: list[Bound]  # What was so in every past table, such as that revenue rose.
    pieces: list[Piece]
    places: list[list[int]]  # For each sentence in turn, the pieces that may open it.
    least: int = 0  # A text of fewer pieces means that the table is of another kind.
    fewest_figures: int = 0  # In a whole text.
    is_backed: bool = True  # The network learned this style well enough to write where the pattern cannot.
    usual: list[str] = field(default_factory=list)  # The rows that nearly every past text gave a figure for.

    def write(self, facts: Facts) -> Passage:
        """Empty if the pattern does not suit the table."""
        writing = _Writing(self, Frame(facts, self.by_position))
        lines: Passage = []
        for path in writing.paths():
            if self.pieces[path[0]].lead or not lines:
                lines.append([])
            lines[-1].append(writing.sentence(path))
        return lines

    def left_out(self, facts: Facts, sentences: list[Sentence]) -> list[str]:
        """The labels of usual rows that the table has and the text passes over."""
        frame = Frame(facts, self.by_position)
        told = {cell for one in sentences for figure in one.figures for cell in figure.fact.cells[:1]}
        found = filter(None, (frame.figure(row, NOW) for row in self.usual))
        return [fact.series.label for fact in found if told.isdisjoint(fact.cells)]

    @property
    def rows(self) -> list[Row]:
        terms = [*self.measures.values(), *(term for piece in self.pieces for term in piece.figures)]
        return list(dict.fromkeys(one[1] for term in terms for one in cells_in(term)))

    def pieces_for(self, frame: Frame) -> list[Piece]:
        return [self.pieces[number] for path in _Writing(self, frame).paths() for number in path]

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Pattern":
        """`data` is `vars(pattern)`, after a trip through JSON."""
        pieces = [Piece(*piece) for piece in data["pieces"]]
        pattern = cls(**data)
        pattern.measures = {name: _tuples(term) for name, term in pattern.measures.items()}
        pattern.assumes = _bounds(pattern.assumes)
        pattern.pieces = [
            piece._replace(
                slots=[_slot(*slot) for slot in piece.slots],
                bounds=_bounds(piece.bounds),
                unless=list(map(_bounds, piece.unless)),
                leans_on=_tuples(piece.leans_on),
            )
            for piece in pieces
        ]
        return pattern


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _bounds(rows: list[Any]) -> list[Bound]:
    return [Bound(*row) for row in rows]


def _slot(kind: str, term: Any, scale: float, look: Any, *rest: Any) -> Slot:
    return Slot(kind, _tuples(term), scale, Look(*look), *rest)


class _Writing:
    def __init__(self, pattern: Pattern, frame: Frame) -> None:
        self._pattern, self._pieces, self._frame = pattern, pattern.pieces, frame
        self._is_true = cache(self._test)
        self._opened: set[int] = set()
        values = ((name, value_of(term, frame)) for name, term in pattern.measures.items())
        self._values = {name: round(value, DIGITS) for name, value in values if not math.isnan(value)}

    def paths(self) -> list[list[int]]:
        pattern, owner = self._pattern, self._frame.owner
        is_other = pattern.owners and owner not in pattern.owners
        is_new = any(one.measure in self._values and not one.holds(self._values) for one in pattern.assumes)
        is_alike = self._frame.shape(pattern.rows, pattern.by_month) in pattern.shapes
        paths = [] if is_other or is_new or not is_alike else list(self._paths())
        return paths if sum(map(len, paths)) >= pattern.least else []

    def _paths(self) -> Iterator[list[int]]:
        told: list[Term] = []
        for place in self._pattern.places:
            row = row_of(told[-1]) if told else None
            openers = self._in_keeping([n for n in place if self._pieces[n].leans_on in (None, row)])
            for path in (self._finished([n], is_whole) for is_whole in (True, False) for n in openers):
                figures = [term for number in path for term in self._pieces[number].figures]
                if path and self._is_coherent(path) and not (figures and set(figures) <= set(told)):
                    told += figures
                    self._opened.add(path[0])
                    yield path
                    break

    def _is_coherent(self, path: list[int]) -> bool:
        """In past tables the first store may often have been the largest. Never mix them up in a new one."""
        terms = [slot.term for number in path for slot in self._pieces[number].slots]
        named = {self._frame.member(term[1]) for term in terms if term[0] == "member"}
        picks = (
            {row[0] for _, row, _ in cells_in(term) if isinstance(row, tuple)}
            for term in terms
            if term[0] != "members"
        )
        return not named or all(self._frame.member(*one) in named for one in picks if len(one) == 1)

    def _in_keeping(self, options: list[int], *opened: int) -> list[int]:
        """Those that belong to the wording used so far come first."""
        used = self._opened.union(opened)
        return sorted(options, key=lambda number: not used.isdisjoint(self._pieces[number].avoids))

    def _finished(self, path: list[int], is_whole: bool) -> list[int]:
        """The best sentence that starts with these pieces, if the last is true here."""
        piece = self._pieces[path[-1]]
        if not self._is_true(path[-1]):
            return []
        nexts = self._in_keeping([number for number in piece.nexts if number not in path], path[0])
        longer = (self._finished([*path, number], is_whole) for number in nexts)
        has_figure = any(self._pieces[number].figures for number in path)
        may_break_off = not is_whole and has_figure and not _DEPENDENT.match(self._pieces[path[0]].words[0])
        may_end = piece.stop is not None and (may_break_off or not piece.is_unfinished)
        return next(filter(None, longer), path if may_end else [])

    def _test(self, number: int) -> bool:
        piece = self._pieces[number]
        if not all(bound.holds(self._values) for bound in piece.bounds):
            return False
        # A rival's rule must be seen to fail.
        for bounds in piece.unless:
            if all(bound.holds(self._values) or bound.measure not in self._values for bound in bounds):
                return False
        return all(slot.print(self._frame) for slot in piece.slots)

    def sentence(self, path: list[int]) -> Sentence:
        text, spans = "", []
        grounds: list[Fact] = []
        for piece in (self._pieces[number] for number in path):
            text += piece.lead.strip("\n") + piece.words[0]
            for slot, after in zip(piece.slots, piece.words[1:], strict=True):
                start, text = len(text), text + slot.print(self._frame)
                spans += [(start, len(text), slot.term)] * is_figure(slot.term)
                text += after
            grounds += [] if piece.figures else self._grounds(piece)
        text = re.sub("^the company", "The company", text) + (self._pieces[path[-1]].stop or "")
        # A figure takes in its sign, currency and unit.
        whole = [range(number.start, number.end) for number in find_numbers(text)] if spans else []
        figures = []
        for start, end, term in spans:
            around = (one for one in whole if start in one and sum(at in one for at, _, _ in spans) == 1)
            span = next(around, range(start, end))
            figures.append(Figure(span.start, max(span.stop, end), fact_of(term, self._frame)))
        return Sentence(text, tuple(figures), tuple(grounds))

    def _grounds(self, piece: Piece) -> list[Fact]:
        bounds = [*piece.bounds, *(bound for rule in piece.unless for bound in rule)]
        terms = (self._pattern.measures[bound.measure] for bound in bounds if bound.measure in self._values)
        return [fact_of(term, self._frame) for term in dict.fromkeys(terms) if is_figure(term)]
