"""Stage 6: whether a figure that does not fit is surely the writer's mistake, and not the linker's."""

from __future__ import annotations

from jiedu.claims.atoms import plain, terms
from jiedu.claims.cases import Case
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding
from jiedu.claims.index import Grade
from jiedu.claims.labels import note_kind
from jiedu.claims.matches import Match, tested
from jiedu.claims.precision import TELLING, Fit, distance, fit
from jiedu.claims.settling import has_object
from jiedu.claims.statements import Role
from jiedu.claims.tokens import has_cue
from jiedu.claims.vocabulary import listed
from jiedu.facts import Fact, Series, add

_MOST_ADDED = 50  # Rows.
_SLIP = 2.5  # A figure further out than this many times is likelier to be about something else.
_ALL_BUT = (0.8, 1.3)  # Times the row. A smaller figure may be a part of it.


def is_certain(case: Case, match: Match, finding: Finding, grade: Grade, attempt: list[Match]) -> bool:
    """No other reading makes it true, and its neighbours, its words or its digits tie it to the row."""
    if _may_be_misread(case, match, finding):
        return False
    hits = [other for other in attempt if other.fit is Fit.YES and other.track.series is match.track.series]
    is_odd_one_out = sum(hit.digits for hit in hits) >= TELLING and 2 * len(hits) >= len(attempt) - 1
    if (is_odd_one_out and match.facts) or _is_firm(case, match, grade, attempt):
        return True
    if _is_traced(case, match, finding, grade, len(attempt)):
        return True
    if (
        len(attempt) > 1
        or not _is_near(match)
        or _is_effect(case, match)
        or not _is_all_but(case, match, grade)
    ):
        return False
    match.part.subject.confirmed.add(match.track.series)
    return True


def is_plainly_said(case: Case) -> bool:
    """Whether the linker knows every noun of a clause about a user's own table."""
    words = (token for token in case.statement.clause.tokens if token.cue is Cue.WORD and not token.is_verb)
    rows = case.subject.rows[:1]
    return not case.index.is_excerpt and all(case.index.covers(word, row) for word in words for row in rows)


def is_pointed_to(case: Case, match: Match) -> bool:
    """In a user's own table, two digits are evidence enough for a row that the clause names."""
    subject = match.part.subject
    is_named = subject.names or subject.entity or subject.rows[0] in case.index.totals
    return bool(is_named) and not (case.index.is_excerpt or match.is_guess or match.group.stray)


def _may_be_misread(case: Case, match: Match, finding: Finding) -> bool:
    """Whether the figure is true under a reading that the words allow, though the linker took another."""
    if case.rival and match.role != "level" and (case.rival.grade < Grade.LIKELY or _is_far(match, finding)):
        return case.rival.grade < Grade.LIKELY or match.role == "base"
    if finding.aspect in ("indicator", "entity") and isinstance(finding.other, Fact):
        return _may_mean(case, match, finding.other.series)
    if finding.aspect != "figure":
        return False
    if _is_against_unknown(case, match) or _is_row_guessed(case, match):
        return True
    is_net = (
        case.timing.bases or case.timing.against or any(t.text == "net" for t in case.statement.clause.tokens)
    )
    if case.move and case.move.text in listed("gross") and not is_net:
        return True  # More stores may open than the count rises by.
    role: Role = "level" if match.role == "change" else "change"
    is_other_role = _is_far(match, finding) and tested(case, match._replace(role=role)).fit is Fit.YES
    return is_other_role or _is_sum(case, match)


def _is_row_guessed(case: Case, match: Match) -> bool:
    """No one is named; or the line is not, or has unknown words about it, and the figure is far from it."""
    index, subject, series = case.index, match.part.subject, match.track.series
    if index.is_excerpt or series in subject.confirmed:
        return False
    if index.owner_of(series) and not (
        subject.entity or series in index.totals or series.entity == series.facts.own
    ):
        return True
    words = [t for t in (*case.statement.head, *case.statement.whole) if t.cue is Cue.WORD and not t.is_verb]
    unit = match.token.value.unit.name
    like = [row for row in subject.rows if row.unit.name == unit or unit in ("", "%", "points", "times")]
    has_choice = subject.is_line_open and len(set(map(index.line_of, like))) > 1
    is_vague = has_choice or not all(index.covers(word, series) for word in words)
    return is_vague and distance(match.token.value, match.facts[0]) > _ALL_BUT[1]


def _is_against_unknown(case: Case, match: Match) -> bool:
    """Whether it may be a budget or a rival that the table lacks, or the gap to one."""
    if Cue.BUDGET in case.statement.marks:
        is_first = match.group is case.statement.groups[0] and not case.is_carried
        return not (is_first or match.track.series.to_budget(match.facts[0].period))
    is_compared = case.rival or case.timing.bases or case.timing.against
    is_race = case.move and not case.moves(Cue.UP, Cue.DOWN) and has_object(case.move)
    return bool(is_race) and match.role == "change" and not is_compared


def _is_far(match: Match, finding: Finding) -> bool:
    return finding.aspect == "figure" and match.digits > 1 and not _is_near(match)


def _may_mean(case: Case, match: Match, other: Series) -> bool:
    """The figure is another row's. The text may mean that row, unless it has spelled out which it means."""
    statement, subject, own = case.statement, match.part.subject, match.track.series
    names = [token.value for token in (*statement.tail, *statement.whole) if token.cue is Cue.NAME]
    if any(other in name.rows and own not in name.rows for name in names) or _is_quoted(other, own, case):
        return True
    named = [token for token in statement.clause.tokens if token.cue is Cue.NAME and token.value.rows]
    spoken = terms(" ".join(token.text for token in named))
    if spoken & terms(other.label) and not spoken & terms(own.label) and not own.key:
        return True  # "The loan book" was taken for "New lending", but "Gross loans" has the word itself.
    if case.is_carried and match.fit is Fit.APART and not case.index.is_excerpt:
        return True  # "With 118,000 square metres, it is..."
    is_its_unit = match.token.value.unit.name == other.unit.name != own.unit.name
    if (
        is_its_unit
        and other.unit.name != "%"
        and not case.index.is_excerpt
        and has_cue(statement.head, Cue.WORD)
    ):
        return True  # "The average customer paid €18"
    if subject.is_line_open and other.entity == own.entity != own.facts.own:
        return True
    unknown = terms(" ".join(token.text for token in statement.head if token.cue is Cue.WORD))
    is_guessed = not named or subject.grade is Grade.LOOSE
    if is_guessed and len(unknown & terms(other.label)) > len(unknown & terms(own.label)):
        return True
    if case.index.is_excerpt or case.is_carried:
        return not case.index.is_excerpt and has_cue([*statement.head, *statement.tail], Cue.WORD)
    is_renamed = any(t.cue is Cue.NAME and not t.value.rows for t in statement.head) and not subject.names
    return not named or is_renamed or subject.is_sliced


def _is_quoted(other: Series, own: Series, case: Case) -> bool:
    """Whether the clause has the very label that tells `other` from `own`, and not `own`'s."""
    words = case.statement.clause.words
    theirs, ours = ({plain(name) for name in (row.entity, row.label) if name} for row in (other, own))
    return (
        theirs != ours
        and all(n in words for n in theirs - ours)
        and not any(n in words for n in ours - theirs)
    )


def _is_sum(case: Case, match: Match) -> bool:
    """Whether it is the row and one more added up, where the clause may speak of two."""
    fact = match.facts[0]
    may_be = Cue.TOTAL in case.statement.marks or not (case.index.is_excerpt or is_plainly_said(case))
    if not (may_be and fact.cell and match.digits >= TELLING) or fact.series in case.index.totals:
        return False
    others = (
        row.value(fact.period) for row in fact.series.facts.series[:_MOST_ADDED] if row is not fact.series
    )
    sums = (
        add([fact, other], fact.series, fact.period) for other in others if other and other.unit == fact.unit
    )
    return any(fit(match.token.value, total, 1, set()) is Fit.YES for total in sums)


def _is_firm(case: Case, match: Match, grade: Grade, attempt: list[Match]) -> bool:
    """Whether the words leave no doubt which figure is meant."""
    if not match.is_sure or match.fit is Fit.APART or is_other_year(case, match) or _is_effect(case, match):
        return False
    if len(attempt) > 1 and all(m.fit is Fit.NO and m.track.series is match.track.series for m in attempt):
        is_plain = (
            grade is Grade.EXACT
            and not case.is_carried
            and match.track.kind == "level"
            and not has_cue(case.statement.head, Cue.WORD)
        )
        return (is_plain or (grade >= Grade.LIKELY and not case.index.is_excerpt)) and _is_near(match)
    if match.fit > Fit.NO or _is_near(match):
        return grade >= Grade.LIKELY
    unit, statement = match.token.value.unit.name, case.statement
    is_plain = not statement.clause.cause and (unit == match.facts[0].unit.name or not statement.tail)
    is_understood = grade is Grade.LIKELY and is_plainly_said(case)
    return (grade is Grade.EXACT or is_understood) and is_plain and (bool(unit) or not case.index.is_excerpt)


def _is_traced(case: Case, match: Match, finding: Finding, grade: Grade, count: int) -> bool:
    """Whether the digits themselves leave no doubt: they are in the table, but in another place."""
    subject, other, series = match.part.subject, finding.other, match.track.series
    if finding.aspect in ("direction", "unit") and not match.track.is_sure and match.track.kind == "share":
        return False
    if finding.aspect in ("direction", "unit", "period"):
        is_vague = grade is Grade.LOOSE and not subject.names and len(case.index.main_rows) > 1
        is_plain = finding.aspect == "direction" and not (case.index.is_excerpt or subject.is_sliced)
        if finding.aspect != "period" and match.digits > 1 and is_pointed_to(case, match):
            return True
        return match.digits >= TELLING + is_vague - is_plain and not match.group.stray
    if (
        not isinstance(other, Fact)
        or not (subject.names or subject.entity)
        or (case.is_carried and grade is Grade.LOOSE)
    ):
        return False
    # A total, or a row of shares, goes by many names, so the text may mean it after all.
    is_total = other.series.role == "total" or (note_kind(other.series) and not other.series.measure)
    is_same_line = (other.entity, other.series.meaning.stem) == (series.entity, series.meaning.stem)
    is_telling = match.digits >= TELLING + (grade is Grade.LOOSE) - (count > 1)
    return is_telling and all(name.is_exact for name in subject.names) and not (is_total or is_same_line)


def _is_effect(case: Case, match: Match) -> bool:
    """In "which raised profit by 20", the amount is one cause's part of the change."""
    is_consequence = case.statement.clause.cause or Cue.RESULT in case.statement.marks
    return is_consequence and match.fit is Fit.NO and match.facts[0].kind in ("amount", "points")


def _is_near(match: Match) -> bool:
    """Of the size that a slip would be. A percentage may be of any size."""
    if not match.facts or match.fit is Fit.APART:
        return False
    number, fact = match.token.value, match.facts[0]
    sizes = (abs(fact.value) * factor for factor in (1, 1 / fact.unit.scale, number.unit.scale))
    return fact.unit.name in ("%", "points") or any(
        s / _SLIP <= abs(number.value) <= s * _SLIP for s in sizes
    )


def _is_all_but(case: Case, match: Match, grade: Grade) -> bool:
    """A figure so close to the table's is that one, misquoted, though the words leave some doubt."""
    number, fact, subject = match.token.value, match.facts[0], match.part.subject
    if (
        match.digits < 2
        or not fact.value
        or match.group.stray
        or case.statement.clause.cause
        or match.is_guess
    ):
        return False
    is_excerpt = case.index.is_excerpt  # Its text speaks of much that the table lacks.
    is_amount = fact.unit.name not in ("%", "points")
    if not match.is_sure:  # The whole of a share, or the first year of a run, is a guess.
        is_placed = (match.slot.is_sure or match.slot.base) and (case.whole or not case.whole_words)
        is_printed = (
            fact.cell
            and match.digits > TELLING
            and match.slot.is_sure
            and grade is Grade.EXACT
            and not case.move
        )
        is_meant = bool(is_printed if is_excerpt else is_placed and grade >= Grade.LIKELY)
    elif is_excerpt:
        is_meant = is_amount and match.digits > TELLING + 1 and case.timing.is_own
    else:
        is_meant = not subject.is_sliced or (is_amount and bool(subject.names or subject.entity))
    is_close = _ALL_BUT[0] <= abs(number.value / fact.value) <= _ALL_BUT[1]
    return is_meant and is_close and not is_other_year(case, match)


def is_other_year(case: Case, match: Match) -> bool:
    """A table without periods is for the year in its title."""
    anchor = case.timing.when.anchor
    if match.track.series.periods or not (anchor and case.timing.is_own):
        return False
    return anchor.calendar in ("calendar", "fiscal") and not case.index.may_be_of(anchor.end.year)
