"""Stage 5: of all the ways to read a figure or a list of them, the one that best fits the table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from jiedu.claims import tracks
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import EXTREMES, Cue
from jiedu.claims.index import Grade
from jiedu.claims.precision import NEAR, TELLING, Fit, digits, distance, fit
from jiedu.claims.readings import readings
from jiedu.claims.slots import Slot, layouts
from jiedu.claims.statements import Group, Role
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.tracks import Track
from jiedu.claims.worked import pieces
from jiedu.facts import Fact
from jiedu.language.units import CURRENCIES

_JUST = 1.02  # Times.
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
        number = self.token.value
        is_just = number.is_bound and self.fit is Fit.YES and len(self.facts) == 1
        if is_just and distance(number, self.facts[0]) < _JUST:  # Only just met, it is no chance fit.
            return min(digits(number._replace(bound="exact")), TELLING - 1)
        return digits(number)

    @property
    def is_guess(self) -> bool:
        subject = self.part.subject
        return self.track.series in subject.guesses and self.track.series not in subject.confirmed

    @property
    def is_sure(self) -> bool:
        return self.track.is_sure and self.slot.is_sure and not self.group.stray


def best_reading(case: Case, group: Group, stated: Stated) -> list[Match]:
    """A match for each figure of the group, or none if there is nothing to hold it against."""
    best: list[Match] = []
    for attempt in _attempts(case, group):
        is_true = all(match.fit is Fit.YES for match in attempt)
        is_traced = all(match.fit > Fit.NO and match.digits >= TELLING for match in attempt)
        is_guess = (
            not group.roles
            and attempt[0].role == "change"
            and not (is_traced or (is_true and (attempt[0].digits > 1 or case.move)))
        )
        if not is_guess and (not best or _score(attempt) > _score(best)):
            best = attempt
        for match in attempt if is_true else ():
            subject = match.part.subject
            if subject.grade or (match.digits >= TELLING and not subject.is_sliced):
                facts = stated.setdefault(match.token, [])
                facts += [fact for fact in match.facts if fact not in facts]
        if is_true and attempt is best and all(map(_is_beyond_doubt, attempt)):
            break
    return best


def _is_beyond_doubt(match: Match) -> bool:
    return match.is_sure and match.digits >= TELLING and match.part.subject.grade >= Grade.LIKELY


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
        any(
            match.fit is Fit.NO and not match.is_guess and distance(match.token.value, match.facts[0]) < NEAR
            for match in attempt
        ),
    )


def _attempts(case: Case, group: Group) -> Iterator[list[Match]]:
    figures = group.figures
    roles: Sequence[Role] = group.roles or ("level", "change")
    is_gap = all(row.unit.name == "points" for row in case.subject.rows[:1]) and not case.move
    if (
        group.unit == "points"
        and not (is_gap and case.is_own and not group.roles)
        and ("change" in roles or (case.is_own and case.move and case.statement.extreme))
    ):
        roles = ("change",)
    for role in dict.fromkeys(roles):
        if len(case.parts) > 1 and (_is_of_each(case, group) or len(case.parts) == len(figures)):
            each = zip(case.parts, cycle(figures))
            tried = (_attempts_of(case, group, part, role, [figure]) for part, figure in each)
            found = [match for attempts in tried for match in max(attempts, key=_score, default=[])]
            if len(found) == len(case.parts):
                yield found
            continue
        for part in case.parts:
            yield from _attempts_of(case, group, part, role, figures)


def _is_of_each(case: Case, group: Group) -> bool:
    """In "A and B topped 5" and "both grew 5%" it holds for each."""
    is_both = case.is_own and case.statement.says("both")
    return len(group.figures) == 1 and (is_both or group.is_bound)


def _attempts_of(
    case: Case, group: Group, part: Part, role: Role, figures: list[Token]
) -> Iterator[list[Match]]:
    found = _tracks(case, part, role, group)
    if (
        case.is_own and group.unit == "%" and figures[0].value.is_bound
    ):  # A bound would fit some guess by chance.
        found = [track for track in found if track.is_sure and track.kind == "share"] or found
    for track in found:
        if len(case.parts) not in (1, len(group.figures)) and not _is_of_each(
            case, group
        ):  # It may be their sum.
            track = replace(track, is_sure=False)
        for slots in layouts(case, track, role, figures):
            placed = zip(figures, slots, strict=True)
            yield [tested(case, Match(figure, group, part, track, role, slot)) for figure, slot in placed]


def _tracks(case: Case, part: Part, role: Role, group: Group) -> list[Track]:
    """The figure's unit has a say: a percentage of an amount is its share or its growth, and the reverse."""
    unit, rows = group.unit, part.subject.rows
    is_percent = unit in ("%", "points")
    number = group.figures[0].value
    # "$73 million, or $1.18"
    is_small = unit in CURRENCIES and number.decimals > 1 and abs(number.value) < 100
    is_per_share = (
        number.unit.per == "share"
        or unit in ("cents", "pence")
        or (is_small and rows and rows[0].unit.scale > 1)
    )
    if is_per_share and rows and rows[0].key.endswith("profit"):
        earnings = filter(None, map(rows[0].facts.get, ("diluted_eps", "eps")))  # "$5 million, or $1 a share"
        return [track for row in earnings for track in tracks.levels(row, case.is_loss)]
    if case.measure != "level":
        levels = case.tracks_of(part.subject, "level")
        if unit == "times" and case.whole and Cue.GROWTH in case.statement.marks:  # 增速是收入的两倍
            rates = (case.tracks_of(subject, "growth") for subject in (part.subject, case.whole))
            return [tracks.multiple_of(*pair) for pair in zip(*rates, strict=False)]
        if unit == "times" and case.whole:
            return [found for level in levels for found in tracks.multiples(level, case.whole)]
        unitless = [replace(level, is_sure=False) for level in levels if not level.series.unit.name]
        return [*part.tracks, *(unitless if is_percent else levels)]
    if not is_percent or (unit, role) == ("%", "change"):
        return part.tracks
    amounts = [t for t in part.tracks if t.kind == "level" and t.series.unit.name not in ("%", "times")]
    may_grow = (role == "base" or case.move) and Cue.BUDGET not in case.statement.marks
    is_from_base = role == "level" and case.timing.bases and "change" in group.roles  # "A 5% rise on 2019"
    may_grow = may_grow and not is_from_base
    growths = case.measured(amounts, "growth") if may_grow else []
    guesses = [*case.measured(amounts, "share"), *growths]
    return [*part.tracks, *(replace(track, is_sure=False) for track in guesses)]


def _is_any_base(case: Case) -> bool:
    """ "In 2024 it rose from 5" means from the year before. "From a low of 5" may mean any year."""
    return case.index.is_excerpt or not case.timing.is_own or has_cue(case.statement.clause.tokens, *EXTREMES)


def tested(case: Case, match: Match) -> Match:
    """The same match, with its fit and its facts."""
    number, statement, slot = match.token.value, case.statement, match.slot
    is_each = number.is_bound or Cue.ALL in statement.marks
    if (
        is_each
        and match.role == "level"
        and len(slot.span) > 1
        and not statement.has(Cue.AVERAGE, Cue.CUMULATIVE)
    ):
        spans = [period for period in slot.span if not pieces(match.track.series, period)]
        each = [tested(case, match._replace(slot=Slot([period]))) for period in spans or slot.span]
        worst = min(each, key=lambda one: one.fit if one.facts else Fit.YES)
        facts = tuple(fact for one in each for fact in one.facts) if worst.fit is Fit.YES else worst.facts
        is_sure = statement.has(Cue.ALL, Cue.STEADY, Cue.STREAK, Cue.ONLY)
        return worst._replace(slot=slot._replace(is_sure=is_sure), facts=facts)
    if match.role == "change" and case.is_own and match.token.text.endswith("fold"):
        number = number._replace(value=number.value - 1)  # To rise fivefold is to rise by four times.
    found = readings(case, match.track, match.role, slot, number.unit.name)
    fits = [
        fit(number, fact, 1 if match.token.text[0] == "+" else sign, case.index.scales, match.group.counts)
        for fact, sign in found
    ]
    best = max(fits, default=Fit.APART)
    if best is not Fit.YES and match.role == "base" and not slot.is_free and _is_any_base(case):
        free = tested(case, match._replace(slot=slot._replace(is_free=True)))
        if free.fit > best:
            return free
    fitting = [reading.fact for reading, one in zip(found, fits, strict=True) if one is best]
    if best is Fit.NO:  # A change in a percentage is best put in points.
        fitting.sort(
            key=lambda fact: (fact.kind != "points", match.role == "level" and distance(number, fact))
        )
    return match._replace(fit=best, facts=tuple(fitting))
