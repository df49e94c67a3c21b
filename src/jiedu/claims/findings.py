"""What testing one part of a statement gives, and how the table's own version of it is worded."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from jiedu.claims.results import Aspect, Verdict
from jiedu.claims.vocabulary import expression, vocabulary
from jiedu.facts import Fact, Formatter
from jiedu.language.script import Language

if TYPE_CHECKING:
    from jiedu.claims.tracks import Track

_CHANGES = ("rate", "amount", "points")


@dataclass(slots=True)
class Finding:
    verdict: Verdict
    reason: str = ""  # A key of the vocabulary's reasons.
    facts: list[Fact] = field(default_factory=list)
    aspect: Aspect | None = None
    right: list[tuple[Track, Fact]] = field(default_factory=list)  # What the table says instead.
    frame: str = ""  # A key of its phrases, to set `right` in.
    other: Fact | str = ""  # What the reason names.
    exact: bool = False  # Word `right` with all of the table's digits.


def supported(*facts: Fact) -> Finding:
    return Finding("supported", facts=list(facts))


def unverifiable(reason: str, *facts: Fact, other: Fact | str = "") -> Finding:
    return Finding("unverifiable", reason, list(facts), other=other)


def wrong(aspect: Aspect, track: Track, *right: Fact, frame: str = "", other: Fact | str = "") -> Finding:
    return Finding("wrong", aspect, list(right), aspect, [(track, fact) for fact in right], frame, other)


def kindest(findings: Iterable[Finding]) -> Finding:
    """Where words can be read in several ways, they are wrong only if every reading is."""
    order = ("supported", "unverifiable", "wrong")
    return min(findings, key=lambda finding: order.index(finding.verdict), default=unverifiable("no_period"))


class Wording:
    def __init__(self, language: Language) -> None:
        self._reasons: dict[str, str] = vocabulary(language)["reasons"]
        self._phrases: dict[str, str] = vocabulary(language)["phrases"]
        self._formatter = Formatter(language)

    def expected(self, findings: list[Finding]) -> str:
        phrases = []
        for finding in findings:
            said = [self._fact(track, fact, finding.exact) for track, fact in finding.right]
            phrases += (
                [self._phrases[finding.frame].format(level=text) for text in said] if finding.frame else said
            )
        return self._phrases["join"].join(dict.fromkeys(phrases))

    def reason(self, finding: Finding) -> str:
        other = finding.other
        if isinstance(other, Fact):
            is_period = finding.reason in ("period", "which_period")
            base = self._against(other) if is_period and other.kind in _CHANGES else ""
            other = self._join(self._formatter.when(other), base) if is_period else self._name(other, True)
        return self._reasons[finding.reason].format(other=other)

    def _fact(self, track: Track, fact: Fact, exact: bool) -> str:
        formatter, name = self._formatter, self._name(fact)
        when = formatter.during(fact)
        if track.kind in ("share", "multiple"):
            whole = formatter.name(track.whole) if track.whole else ""
            key = "multiple" if track.kind == "multiple" else "share_of" if whole else "share"
            name = self._phrases[key].format(
                name=self._name(track.at(fact.period) or fact, row=track), whole=whole
            )
        elif track.kind == "growth" and fact.kind == "points":
            name = self._phrases["growth"].format(name=name)
        elif fact.kind in ("average", "cagr", "contribution", "attainment"):
            name = self._phrases[fact.kind].format(name=name)
        figure = formatter.figure(fact, exact)
        if fact.kind == "rank":
            return self._phrases["rank"].format(name=name, rank=int(fact.value), count=fact.count)
        if fact.kind not in _CHANGES:
            figure = "-" + figure if fact.kind == "cagr" and fact.value < 0 else figure
            phrase = self._phrases["levels" if expression("plural").match(name) else "level"]
            return self._join(phrase.format(when=when, name=name, figure=figure))
        change = formatter.change(fact).replace(formatter.figure(fact), figure)
        return self._join(
            self._phrases["change"].format(when=when, name=name, against=self._against(fact), change=change)
        )

    def _against(self, fact: Fact) -> str:
        """A change on the year is the usual one, and goes without saying."""
        return "" if fact.against == "year" else self._formatter.against(fact)

    def _name(self, fact: Fact, in_full: bool = False, row: Track | None = None) -> str:
        series = row.series if row else fact.series
        name = self._formatter.name(series)
        is_one_of_many = len(series.facts.table.by_entity) > 1
        entity = series.facts.entity if series.entity == series.facts.own else series.entity
        if not (is_one_of_many and entity):
            return name
        return self._phrases["of"].format(entity=entity, name=name) if name else entity

    @staticmethod
    def _join(*parts: str) -> str:
        return (
            " ".join(" ".join(parts).split())
            if "".join(parts).isascii() or " " in "".join(parts)
            else "".join(parts)
        )
