"""A past text as clauses whose figures, names and periods are slots of the figure that each is about."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from jiedu.claims import Linked, Mention
from jiedu.claims.precision import Fit, digits, fit
from jiedu.claims.results import LinkedSentence
from jiedu.edat.focus import BASES, CHANGES, FIGURES, Foci, Focus, tell_of
from jiedu.edat.naming import as_title, with_names
from jiedu.edat.notation import Sample
from jiedu.edat.scene import Scene
from jiedu.edat.wording import Wording
from jiedu.facts import Fact
from jiedu.language.mentions import find_numbers
from jiedu.language.script import fold

Reason = Literal["cause", "figure", "wording"]

_MARKS = " \t\n，,；;：:。.！!？?(（"
_LIST_JOINT = re.compile(r"[、,，/ ]*(?:和|及|与|以及|and )?")
_RANGE_JOINT = re.compile(r" ?[-—–~～至到]+ ?")
_CONJUNCTION = re.compile(r" (?=(?:and|while|whereas|but|with) )|(?=[和及、而])")
_COMPOSITION = re.compile(r"(.{0,20}?)主要(?:(由).*(构成|组成)|(为|是|包括).*)")
_MOST_FOCI = 8


@dataclass
class Draft:
    original: str
    lead: str  # The punctuation that joins it to the clause before.
    reason: Reason | None = None  # Why no table could support it.
    focus: Focus | None = None
    base: str = "last"
    exact: str = ""  # With slots for what the linker found.
    named: str | None = None  # The same, with a paraphrase of the title or label made a slot too.
    samples: list[Sample] = field(default_factory=list)
    stated: list[tuple[Focus, str]] = field(
        default_factory=list
    )  # Each figure's focus, and its "new:" trait.


class DraftSentence(NamedTuple):
    drafts: list[Draft]
    stop: str


class _Piece(NamedTuple):
    """A mention, or a list of them."""

    kind: str
    start: int
    end: int
    mentions: Sequence[Mention]


class Drafter:
    def __init__(self, scene: Scene, wording: Wording) -> None:
        self.scene, self.wording = scene, wording
        self._foci = Foci(scene)
        self._text = ""
        # A title such as "Kelso, May results" is quoted whole; one that is just the topic is ordinary wording.
        title = scene.facts.table.title
        self._title = title if len(title) > 3 and title == scene.title.heading != scene.topic else ""
        self._current: Focus | None = None

    def draft(self, linked: Linked) -> list[DraftSentence]:
        self._text, self._current = linked.text.replace("{", "(").replace("}", ")"), None
        return [self._sentence(sentence) for sentence in linked.sentences]

    def _sentence(self, sentence: LinkedSentence) -> DraftSentence:
        whole = self._text[sentence.start : sentence.end].strip()
        body = whole.rstrip(_MARKS)
        stop = whole[len(body) :]
        if title := as_title(body, self.scene, self.wording):
            return DraftSentence([Draft(body, "", exact=title)], stop)
        drafts: list[Draft] = []
        before, last_end = self._current, sentence.start
        for clause in sentence.clauses:
            text = self._text[clause.start : clause.end]
            start = clause.start + len(text) - len(text.lstrip())
            end = clause.start + len(text.rstrip(_MARKS))
            if start >= end:
                continue
            lead, last_end = self._text[last_end:start], end
            if clause.cause:
                drafts.append(Draft(self._text[start:end], lead, "cause"))
                continue
            own = list(self._pieces([self._by_size(mention, clause.mentions) for mention in clause.mentions]))
            if any(piece.kind == "figure" and not all(m.facts for m in piece.mentions) for piece in own):
                drafts.append(self._unusable(start, end, own, lead, "figure"))
            elif end == clause.end < sentence.end and self._text[end - 1] == "的":  # …增长的[原因是…]
                drafts.append(self._unusable(start, end, own, lead, "cause"))
            else:
                drafts += self._split(start, end, own, lead, sentence)
        for draft in drafts:
            before = draft.focus = draft.focus or before
            if self._title:
                draft.exact = draft.exact.replace(self._title, "{heading}")
        return DraftSentence(drafts, stop)

    def _by_size(self, mention: Mention, others: Sequence[Mention]) -> Mention:
        """The linker wants a figure's row and direction in words that it knows. A house may have its own."""
        numbers = find_numbers(mention.text) if mention.kind == "figure" and not mention.facts else []
        if not numbers or digits(numbers[0]) < 2:
            return mention
        named = self._named([_Piece("", 0, 0, [other]) for other in others if other.name][:1])
        near = [*filter(None, [self._current]), *named]
        facts = [fact for focus in near for slot in FIGURES for fact in focus.find(slot)] + self.scene.figures
        number = numbers[0]._replace(bound="about" if numbers[0].bound != "exact" else "exact")
        signs = ((fact, -1 if fact.value < 0 < number.value else 1) for fact in facts)
        return replace(mention, facts=tuple(f for f, sign in signs if fit(number, f, sign, set()) is Fit.YES))

    def _unusable(self, start: int, end: int, pieces: list[_Piece], lead: str, reason: Reason) -> Draft:
        """Its wording is lost, but not which figures the writer chose."""
        stated = []
        for piece in pieces:
            for focus in self._about(piece)[:1] if piece.kind == "figure" else ():
                if sample := _sample(piece, focus, "last", self._text):
                    stated.append((focus, tell_of(sample.slot, "last")))
                    self._current = focus
        return Draft(self._text[start:end], lead, reason, stated=stated)

    def _pieces(self, mentions: Sequence[Mention]) -> Iterator[_Piece]:
        last: _Piece | None = None
        for mention in filter(self._is_reference, mentions):
            gap = self._text[last.end : mention.start] if last and last.kind == mention.kind else "?"
            is_list = mention.kind in ("figure", "period") and _LIST_JOINT.fullmatch(gap)
            if last and (is_list or (mention.kind == "period" and _RANGE_JOINT.fullmatch(gap))):
                last = last._replace(end=mention.end, mentions=[*last.mentions, mention])
                continue
            if last:
                yield last
            has_article = mention.kind == "period" and self._text[: mention.start].lower().endswith(" the ")
            last = _Piece(mention.kind, mention.start - 4 * has_article, mention.end, [mention])
        if last:
            yield last

    def _is_reference(self, mention: Mention) -> bool:
        """Words such as "last year", "rose" and "公司" are judged with the rest of the wording."""
        if mention.kind == "figure":
            return bool(mention.facts) or mention.text not in self.scene.facts.table.title
        if mention.kind == "period":
            return any(character.isdigit() for character in mention.text)
        is_known = all(word.kind != "foreign" for word in self.wording.scan(mention.text))
        return mention.kind != "direction" and not (is_known and mention.text != mention.name)

    def _split(
        self, start: int, end: int, pieces: list[_Piece], lead: str, at: LinkedSentence
    ) -> list[Draft]:
        """One draft or, for "sales rose 5% and profit fell 3%", one for each thing spoken of."""
        if whole := self._read(start, end, pieces, lead, at):
            return [whole]
        for joint in _CONJUNCTION.finditer(self._text, start + 1, end):
            left = [piece for piece in pieces if piece.end <= joint.start()]
            right = [piece for piece in pieces if piece.start >= joint.end()]
            has_figures = all(any(piece.kind == "figure" for piece in side) for side in (left, right))
            whole_pieces = len(left) + len(right) == len(pieces)
            if has_figures and whole_pieces and (first := self._read(start, joint.start(), left, lead, at)):
                return [first, *self._split(joint.end(), end, right, joint[0], at)]
        return [self._unusable(start, end, pieces, lead, "wording")]

    def _read(
        self, start: int, end: int, pieces: list[_Piece], lead: str, at: LinkedSentence
    ) -> Draft | None:
        original = self._text[start:end]
        if composition := self._composition(original, pieces, lead):
            return composition
        if not pieces and not any(clause.mentions and clause.start >= end for clause in at.clauses):
            return Draft(original, lead, exact=original)
        moves = self.wording.moves_in(original)
        if not moves and not any(piece.kind == "figure" for piece in pieces):
            # In a remark, "cash" is the subject in general, rather than the row "Cash and equivalents".
            pieces = [
                p
                for p in pieces
                if p.kind != "indicator" or fold(p.mentions[0].text) == fold(p.mentions[0].name)
            ]
        foci = self._candidates(pieces, at, end)
        # A figure is read as the focus's own before it is read as the one that the focus is compared with.
        compares = moves or lead.strip()
        options = [(focus, base) for focus in foci for base in BASES]
        for focus, base in options if compares else [(focus, "") for focus in foci] + options:
            samples = [_sample(piece, focus, base, self._text) for piece in pieces]
            if all(
                sample or piece.kind == "indicator" for sample, piece in zip(samples, pieces, strict=True)
            ):
                exact = original
                for piece, sample in reversed(list(zip(pieces, samples, strict=True))):
                    if sample:
                        exact = f"{exact[: piece.start - start]}{{{sample.slot}}}{exact[piece.end - start :]}"
                self._current = focus
                base, found = base or "last", list(filter(None, samples))
                stated = [(focus, tell_of(one.slot, base)) for one in found if one.slot in FIGURES]
                named = with_names(exact, focus, self.wording)
                return Draft(original, lead, None, focus, base, exact, named, found, stated)
        is_remark = all(piece.kind == "indicator" for piece in pieces)
        return Draft(original, lead, exact=original) if is_remark else None

    def _candidates(self, pieces: list[_Piece], sentence: LinkedSentence, end: int) -> list[Focus]:
        """What the clause may be about. One that only gives a date is about what follows it."""
        figures = [piece for piece in pieces if piece.kind == "figure"]
        current = [self._current] if self._current else []
        if figures:
            return list(dict.fromkeys(current + [focus for one in figures for focus in self._about(one)]))
        later = [m for clause in sentence.clauses for m in clause.mentions if m.start >= end]
        ahead = [
            focus for piece in self._pieces(later) if piece.kind == "figure" for focus in self._about(piece)
        ]
        names = [piece for piece in pieces if piece.kind in ("indicator", "entity")]
        if not names:
            names = [piece for piece in self._pieces(later) if piece.kind == "indicator"][:1]
            return [*ahead[:_MOST_FOCI], *self._named(names), *current]
        named = self._named(names)
        return [focus for focus in current + ahead if focus in named] + named

    def _named(self, names: list[_Piece]) -> list[Focus]:
        """The figures of the row with these names, latest first."""
        wanted = {piece.mentions[0].name for piece in names}
        figures = list(enumerate(self.scene.figures, 1))[::-1]
        records = [n for n, fact in figures if wanted and wanted <= {fact.entity, fact.series.label}]
        return [self._foci[record] for record in records[:_MOST_FOCI]]

    def _about(self, piece: _Piece) -> list[Focus]:
        """The records that a figure, or the latest of a list of them, may belong to."""
        facts = [fact for mention in piece.mentions for fact in mention.facts[:_MOST_FOCI]]
        if len(piece.mentions) > 1:
            rows = {_row(fact): None for fact in facts}
            ends = [
                run[-1] for row in rows for run in self.scene.runs.values() if run and _row(run[-1]) == row
            ]
            facts = ends
        places = dict.fromkeys(map(_place, facts))
        records = [
            (place, n) for place in places for n, f in enumerate(self.scene.figures, 1) if _place(f) == place
        ]
        return [self._foci[record] for _, record in records[:_MOST_FOCI]]

    def _composition(self, original: str, pieces: list[_Piece], lead: str) -> Draft | None:
        """ "…主要由甲、乙构成": the table supplies the list."""
        found = _COMPOSITION.fullmatch(original)
        if not found or not pieces or any(piece.kind == "figure" for piece in pieces):
            return None
        for part in self._named(pieces[-1:])[:1]:
            total = part.breakdown and part.breakdown.total
            for record, fact in enumerate(self.scene.figures, 1):
                if fact.series is total and fact.period == part.period:
                    self._current = self._foci[record]
                    exact = f"{found[1]}主要{found[2] or found[4]}{{largest}}{found[3] or ''}"
                    named = with_names(exact, self._current, self.wording)
                    return Draft(original, lead, None, self._current, "last", exact, named)
        return None


def _row(fact: Fact) -> tuple[str, str]:
    return fact.entity, fact.series.label


def _place(fact: Fact) -> tuple[object, ...]:
    return *_row(fact), fact.period and fact.period.end


def _sample(piece: _Piece, focus: Focus, base: str, text: str) -> Sample | None:
    """The slot of `focus` that a piece fills. With no base, only the focus's own slots count."""
    first, is_list = piece.mentions[0], len(piece.mentions) > 1
    if piece.kind == "entity":
        return Sample("entity", first.text, focus.fact) if first.name == focus.series.entity else None
    if piece.kind == "indicator":
        return Sample("label", first.text, focus.fact) if first.name == focus.series.label else None
    if piece.kind == "period":
        written = text[piece.start : piece.end]
        if focus.period is None:
            return Sample("when", written, focus.fact) if first.text in focus.scene.title.when else None
        if is_list or (len(re.findall(r"\d{4}", written)) > 1 and not first.period):
            return Sample("periods", written, focus.fact) if focus.find("periods") else None
        for slot in ("period", "then"):
            for fact in focus.find(slot, base):
                if first.period and fact.period and first.period.end == fact.period.end:
                    return Sample(slot, written, fact)
        return None
    for slot in ("values", "shares") if is_list else ("value", "share", *CHANGES, "before"):
        own = focus.find(slot, base)
        stated = [next((fact for fact in own if _states(mention, fact)), None) for mention in piece.mentions]
        if stated[0] and all(stated):
            return Sample(slot, first.text, stated[0])
    return None


def _states(mention: Mention, fact: Fact) -> bool:
    """A rate in the table's own growth column is rounded, and is the same rate all the same."""
    slack = 0.051 if fact.kind != "value" and fact.unit.name == "%" else 0.0
    return any(
        _place(one) == _place(fact) and math.isclose(abs(one.value), abs(fact.value), abs_tol=slack)
        for one in mention.facts
    )
