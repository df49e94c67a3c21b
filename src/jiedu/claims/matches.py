"""Stage 5: of all the ways to read a figure or a list of them, the one that best fits the table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from jiedu.claims import tracks
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import Cue
from jiedu.claims.precision import TELLING, Fit, digits, fit
from jiedu.claims.slots import Slot, layouts, readings
from jiedu.claims.statements import Group, Role
from jiedu.claims.tokens import Token
from jiedu.claims.tracks import Track
from jiedu.facts import Fact

Stated = dict[Token, list[Fact]]  # Every fact that each figure may state.


class Match(NamedTuple):
    """One figure, held against one place in the table."""

    token: Token
    group: Group
    part: Part
    track: Track
    role: Role
    slot: Slot
    fit: Fit = Fit.APART
    facts: tuple[Fact, ...] = ()  # Those that fit this well. Empty if the table has nothing there.

    @property
    def digits(self) -> int:
        return digits(self.token.value)

    @property
    def is_sure(self) -> bool:
        return self.track.is_sure and self.slot.is_sure and not self.group.stray


def best_reading(case: Case, group: Group, stated: Stated) -> list[Match]:
    """A match for each figure of the group, or none if there is nothing to hold it against."""
    best: list[Match] = []
    for attempt in _attempts(case, group):
        is_true = all(match.fit is Fit.YES for match in attempt)
        is_guess = not group.roles and attempt[0].role == "change" and not is_true
        if not is_guess and (not best or _score(attempt) > _score(best)):
            best = attempt
        for match in attempt if is_true else ():
            subject = match.part.subject
            if subject.grade or (match.digits >= TELLING and not subject.is_sliced):
                facts = stated.setdefault(match.token, [])
                facts += [fact for fact in match.facts if fact not in facts]
    return best


def _score(attempt: list[Match]) -> tuple[int, ...]:
    """Of equals, the first stays. A near miss counts only if it is unlikely to be chance."""
    near = [match for match in attempt if Fit.NO < match.fit < Fit.YES]
    return (
        sum(match.fit is Fit.YES for match in attempt),
        sum(match.fit for match in near if match.digits > 1 or match.track.is_sure),
        sum(match.fit > Fit.APART for match in attempt),
        sum(match.is_sure and bool(match.facts) for match in attempt),
        sum(bool(match.facts) for match in attempt),
        bool(attempt),
    )


def _attempts(case: Case, group: Group) -> Iterator[list[Match]]:
    figures = group.figures
    for role in dict.fromkeys(group.roles or ("level", "change")):
        if len(case.parts) == len(figures) > 1:
            each = zip(case.parts, figures, strict=True)
            tried = (_attempts_of(case, group, part, role, [figure]) for part, figure in each)
            found = [match for attempts in tried for match in max(attempts, key=_score, default=[])]
            if len(found) == len(figures):
                yield found
            continue
        for part in case.parts:
            yield from _attempts_of(case, group, part, role, figures)


def _attempts_of(
    case: Case, group: Group, part: Part, role: Role, figures: list[Token]
) -> Iterator[list[Match]]:
    for track in _tracks(case, part, role, group):
        if len(case.parts) not in (1, len(group.figures)):  # The figure may be any one's, or their sum.
            track = replace(track, is_sure=False)
        for slots in layouts(case, track, role, len(figures)):
            placed = zip(figures, slots, strict=True)
            yield [tested(case, Match(figure, group, part, track, role, slot)) for figure, slot in placed]


def _tracks(case: Case, part: Part, role: Role, group: Group) -> list[Track]:
    """The figure's unit has a say: a percentage of an amount is its share or its growth, and the reverse."""
    unit, rows = group.unit, part.subject.rows
    is_percent = unit in ("%", "points")
    if group.figures[0].value.unit.per == "share" and rows and rows[0].key.endswith("profit"):
        earnings = filter(None, map(rows[0].facts.get, ("diluted_eps", "eps")))  # "$5 million, or $1 a share"
        return [track for row in earnings for track in tracks.levels(row, case.is_loss)]
    if case.measure != "level":
        levels = case.tracks_of(part.subject, "level")
        if unit == "times" and case.whole:
            return [found for level in levels for found in tracks.multiples(level, case.whole)]
        unitless = [replace(level, is_sure=False) for level in levels if not level.series.unit.name]
        return [*part.tracks, *(unitless if is_percent else levels)]
    if not is_percent or (unit, role) == ("%", "change"):
        return part.tracks
    amounts = [t for t in part.tracks if t.kind == "level" and t.series.unit.name not in ("%", "times")]
    growths = case.measured(amounts, "growth") if role == "base" or case.move else []
    guesses = [*case.measured(amounts, "share"), *growths]
    return [*part.tracks, *(replace(track, is_sure=False) for track in guesses)]


def tested(case: Case, match: Match) -> Match:
    """The same match, with its fit and its facts."""
    number, statement, slot = match.token.value, case.statement, match.slot
    is_each = number.bound in ("over", "under") or statement.has(Cue.ALL)
    if (
        is_each
        and match.role == "level"
        and len(slot.span) > 1
        and not statement.has(Cue.AVERAGE, Cue.CUMULATIVE)
    ):
        each = [tested(case, match._replace(slot=Slot([period]))) for period in slot.span]
        worst = min(each, key=lambda one: one.fit if one.facts else Fit.YES)
        facts = tuple(fact for one in each for fact in one.facts) if worst.fit is Fit.YES else worst.facts
        return worst._replace(slot=slot._replace(is_sure=statement.has(Cue.ALL)), facts=facts)
    found = readings(case, match.track, match.role, slot, number.unit.name)
    fits = [
        fit(number, fact, 1 if match.token.text[0] == "+" else sign, case.index.scales, match.group.counts)
        for fact, sign in found
    ]
    best = max(fits, default=Fit.APART)
    if best is not Fit.YES and match.role == "base" and not slot.is_free:
        return tested(case, match._replace(slot=slot._replace(is_free=True)))
    fitting = [reading.fact for reading, one in zip(found, fits, strict=True) if one is best]
    if best is Fit.NO:  # A change in a percentage is best put in points.
        fitting.sort(key=lambda fact: fact.kind != "points")
    return match._replace(fit=best, facts=tuple(fitting))
