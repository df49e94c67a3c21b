"""Stage 6: a clause is not called wrong where the figures beside it show that it was misread."""

from __future__ import annotations

from itertools import pairwise

from jiedu.claims import movements
from jiedu.claims.cases import Case
from jiedu.claims.cues import Cue
from jiedu.claims.figures import Figures
from jiedu.claims.findings import unverifiable
from jiedu.claims.matches import Match
from jiedu.claims.precision import Fit
from jiedu.claims.tokens import has_cue
from jiedu.claims.vocabulary import listed


def spare_misread(judged: list[tuple[Case, Figures]]) -> None:
    """For the clauses of one sentence, about a user's own table, that have no figure themselves."""
    for (first, before), (second, after) in pairwise(judged):
        if second.statement.extreme and _narrows_field(first):
            _spare(after, "superlative")
        if not second.is_carried:
            continue
        if first.statement.extreme and (ends := _levels(before, after)):
            _measure_from(second, after, *ends)
        if not second.statement.groups and (is_astray(before) or _may_compare_changes(before, second)):
            _spare(after)
        if not (first.statement.groups or second.move) and _is_other_share(first, after):
            _spare(before)


def spare_strangers(judged: list[Figures]) -> None:
    """An excerpt's text speaks of much else. If no figure of a sentence is in the table, it is about that."""
    missed = [f for each in judged for f in each.findings if f.aspect == "figure"]
    is_tied = any(match.fit > Fit.NO and match.digits > 1 for each in judged for match in each.matches)
    if len(missed) > 1 and not is_tied:
        for each in judged:
            each.findings = [unverifiable("no_subject") if f.aspect == "figure" else f for f in each.findings]


def is_astray(found: Figures) -> bool:
    """A figure that is not even in the row's unit shows that the sentence is about something else."""
    return bool(found.matches) and all(match.facts and match.fit is Fit.APART for match in found.matches)


def _may_compare_changes(before: Figures, case: Case) -> bool:
    """ "It added 5, more than B" may set the rise against B's."""
    is_amount = all(match.role == "change" and match.group.unit != "%" for match in before.matches)
    is_open = case.rival and case.measure == "level" and case.moves_as("more_or_less")
    return bool(before.matches and is_amount and is_open)


def _is_other_share(case: Case, after: Figures) -> bool:
    """ "A has the highest rate, at 44%", where no reading of the rate gives 44%."""
    is_unread = after.matches and all(match.fit <= Fit.NO for match in after.matches)
    is_doubted = all(finding.verdict == "unverifiable" for finding in after.findings)
    return bool(is_unread) and is_doubted and case.measure == "share" and not case.subject.confirmed


def _levels(*found: Figures) -> list[Match]:
    """The one level that each gives, if all are of one row."""
    levels = [match for each in found for match in each.matches if len(each.matches) == 1]
    levels = [match for match in levels if match.role == "level" and match.fit is Fit.YES]
    return levels if len(levels) == len(found) and len({m.track.series for m in levels}) == 1 else []


def _measure_from(case: Case, found: Figures, old: Match, new: Match) -> None:
    """ "It peaked at 700 and was down to 265 by June" measures from the peak."""
    if case.moves(Cue.UP, Cue.DOWN) and found.findings[-1].aspect == "direction" and not case.statement.base:
        found.findings[-1] = movements.between(case, old, new)


def _narrows_field(case: Case) -> bool:
    """在盈利的六家中 leaves some rows out of the ranking."""
    clause = case.statement.clause
    is_field = clause.opens_with("amongst") or clause.words.endswith(tuple(listed("amongst")))
    is_described = has_cue(clause.tokens, Cue.GAIN, Cue.LOSS, Cue.POSITIVE, Cue.NEGATIVE)
    return is_field and is_described and not case.among


def _spare(found: Figures, aspect: str | None = None) -> None:
    found.findings = [
        unverifiable("unclear") if f.verdict == "wrong" and aspect in (None, f.aspect) else f
        for f in found.findings
    ]
