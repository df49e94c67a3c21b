"""Stage 6: whether a figure that does not fit is surely the writer's mistake, and not the linker's."""

from __future__ import annotations

import math

from jiedu.claims.atoms import plain, roots, terms
from jiedu.claims.cases import Case
from jiedu.claims.coverage import covers, knows
from jiedu.claims.cues import EARLIER, Cue
from jiedu.claims.findings import Finding
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_balance, is_ratio, is_tallied, note_kind
from jiedu.claims.matches import Match, tested
from jiedu.claims.precision import TELLING, Fit, distance, fit
from jiedu.claims.settling import has_object
from jiedu.claims.statements import Role
from jiedu.claims.tokens import has_cue
from jiedu.claims.vocabulary import expression, is_among, listed
from jiedu.claims.worked import attainment
from jiedu.facts import Fact, Series, add
from jiedu.language.units import CURRENCIES

_MOST_ADDED = 50  # Rows.
_SLIP = 2.5  # A figure further out than this many times is likelier to be about something else.
_OTHER_KIND = 30  # Times. So far out, and with other digits, it is a ratio to something.
_ALL_BUT = (0.8, 1.3)  # Times the row. A smaller figure may be a part of it.


def is_certain(case: Case, match: Match, finding: Finding, grade: Grade, attempt: list[Match]) -> bool:
    """No other reading makes it true, and its neighbours, its words or its digits tie it to the row."""
    if _may_be_misread(case, match, finding):
        return False
    if match.token.text == "no" and match.facts:  # "No dividend was paid."
        return grade >= Grade.LIKELY
    hits = [other for other in attempt if other.fit is Fit.YES and other.track.series is match.track.series]
    is_odd_one_out = sum(hit.digits for hit in hits) >= TELLING and 2 * len(hits) >= len(attempt) - 1
    if (is_odd_one_out and match.facts) or _is_firm(case, match, grade, attempt):
        return True
    if _is_traced(case, match, finding, grade, len(attempt)):
        return True
    is_lone_slip = len(attempt) == 1 and _is_near(match) and not _is_effect(case, match)
    if not (is_lone_slip and _is_all_but(case, match, grade)):
        return False
    match.part.subject.confirmed.add(match.track.series)
    return True


def is_plainly_said(case: Case) -> bool:
    """Whether the linker knows every noun of a clause about a user's own table."""
    return case.is_own and all(
        knows(case.index, case.statement.clause.tokens, r) for r in case.subject.rows[:1]
    )


def is_pointed_to(case: Case, match: Match) -> bool:
    """In a user's own table, two digits are evidence enough for a row that the clause names."""
    subject = match.part.subject
    is_named = subject.names or subject.entity or subject.rows[0] in case.index.totals
    return bool(is_named) and not (case.index.is_excerpt or match.is_guess or match.group.stray)


def is_of_another_figure(case: Case) -> bool:
    """Whether the words make the figure a ratio to something, or a part of another that they give."""
    statement = case.statement
    is_per = statement.says("for_every") and all(group.unit != "%" for group in statement.groups)
    is_of_budget = Cue.BUDGET in statement.marks and statement.groups[-1].roles == ("base",)
    is_part = statement.says("of_the_sum") and not (is_of_budget and statement.groups[0].unit == "%")
    return is_per or is_part or any(map(statement.says, ("within_figure", "weighted")))


def _may_be_misread(case: Case, match: Match, finding: Finding) -> bool:
    """Whether the figure is true under a reading that the words allow, though the linker took another."""
    if is_of_another_figure(case) or (case.is_own and match.facts and match.fit is Fit.APART):
        return True
    if finding.aspect == "period" and match.role == "change" and case.statement.says("from_a_level"):
        return True
    if case.rival and match.role != "level" and (case.rival.grade < Grade.LIKELY or _is_far(match, finding)):
        return case.rival.grade < Grade.LIKELY or match.role == "base"
    if finding.aspect in ("indicator", "entity") and isinstance(finding.other, Fact):
        return _may_mean(case, match, finding.other.series)
    if finding.aspect != "figure":
        return False
    number = match.token.value
    is_taken_over = case.is_carried or match.role == "base"  # No word of the clause names its row.
    if case.is_own and (_is_of_something_else(case, match) or (is_taken_over and _is_far_out(match))):
        return True
    is_averaged = case.statement.says("averaged") and not is_ratio(match.track.series)
    if is_averaged and not (_is_near(match) and match.track.series.key):
        return True
    if f" of the {number.value:,.0f} " in case.statement.clause.words:
        return True
    is_fraction = number.unit.name == "%" and number.step > 1 and not any(map(str.isdigit, match.token.text))
    if is_fraction and match.role == "change" and not case.statement.move and case.measure == "level":
        return True  # "A third of it came in August."
    base = match.facts[0].base if match.facts and case.timing.against is Cue.LAST_YEAR_END else None
    if base and base.end.month == 1 and is_balance(match.track.series):
        return True  # The end of January only stands in for the start of the year.
    if any(expression("earlier_row").search(token.text) for token in case.statement.whole):
        return True  # "42% of its opening headcount"
    if _is_against_unknown(case, match) or _is_row_guessed(case, match):
        return True
    if case.moves_as("gross") and not (
        case.timing.bases or case.timing.against or case.statement.says("net_word")
    ):
        return True  # More stores may open than the count rises by.
    role: Role = "level" if match.role == "change" else "change"
    is_other_role = _is_far(match, finding) and tested(case, match._replace(role=role)).fit is Fit.YES
    return is_other_role or _is_sum(case, match)


def _is_of_something_else(case: Case, match: Match) -> bool:
    """It may be what the row leaves out, a part of it, or a multiple or percentage of an unnamed thing."""
    statement, unit = case.statement, match.token.value.unit.name
    is_no_part = match.track.kind == "share" and match.facts[0].value > 100 >= match.token.value.value
    if Cue.NOT in statement.marks or (is_no_part and unit == "%"):
        return True
    is_amount = match.role == "level" and unit in CURRENCIES and not match.token.value.is_bound
    if is_amount and case.is_carried and _OTHER_KIND < distance(match.token.value, match.facts[0]) < math.inf:
        return True
    if unit == "times":
        return match.facts[0].unit.name == "%" and match.role == "level" and not case.whole
    if case.move or statement.has(Cue.SHARE):
        return False
    if case.is_carried:
        return Cue.WITHIN in statement.marks and not case.timing.is_own
    is_unplaced = (
        unit == "%" and case.measure == "level" and not (match.group.roles or statement.has(Cue.CONTRIBUTION))
    )
    is_one_of_several = not statement.lines and case.index.lines_of(match.track.series)
    return is_unplaced and bool(match.role == "change" or is_one_of_several)


def _is_row_guessed(case: Case, match: Match) -> bool:
    """The line is not named, or has unknown words about it, and the figure is far from it."""
    index, subject, series = case.index, match.part.subject, match.track.series
    if index.is_excerpt or series in subject.confirmed:
        return False
    is_anyones = index.owner_of(series) and not (subject.entity or series.entity == series.facts.own)
    tries = (tested(case, match._replace(track=track)) for track in match.part.tracks if track.is_sure)
    lines = {index.line_of(each.track.series) for each in tries if each.fit > Fit.APART}
    has_choice = subject.is_line_open and len(lines) > 1
    is_anyones = is_anyones and series not in index.totals
    if is_anyones and subject.grade is Grade.LOOSE and not case.is_carried:
        return True
    is_vague = has_choice or is_anyones
    is_vague = is_vague or not knows(index, [*case.statement.head, *case.statement.whole], series)
    return is_vague and distance(match.token.value, match.facts[0]) > _ALL_BUT[1]


def _is_against_unknown(case: Case, match: Match) -> bool:
    """Whether it may be a budget or a rival that the table lacks, or the gap to one."""
    if Cue.BUDGET in case.statement.marks:
        is_first = match.group is case.statement.groups[0] and not case.is_carried
        return not (is_first or attainment(match.track.series, match.facts[0].period))
    is_compared = case.rival or case.timing.bases or case.timing.against
    words = (t for t in case.statement.rival if t.cue is Cue.SOFT and is_among(t.text, "outlays"))
    if match.role == "base" and not is_compared and any(words):
        return True  # "Fares of 35 against costs of 52"
    is_gap = Cue.GAP in case.statement.marks and case.is_own and case.index.entity_count > 1
    is_race = is_gap or (case.move and not case.moves(Cue.UP, Cue.DOWN) and has_object(case.move))
    return bool(is_race) and match.role == "change" and not is_compared


def _is_far_out(match: Match) -> bool:
    """A rate or a change may be out by any factor, but an amount so far out is another thing's."""
    is_amount = match.role != "change" and match.token.value.unit.name not in ("%", "points", "times")
    return is_amount and match.digits > 1 and bool(match.facts) and not _is_near(match)


def _is_far(match: Match, finding: Finding) -> bool:
    return finding.aspect == "figure" and match.digits > 1 and not _is_near(match)


def _may_mean(case: Case, match: Match, other: Series) -> bool:
    """The figure is another row's. The text may mean that row, unless it has spelled out which it means."""
    statement, subject, own = case.statement, match.part.subject, match.track.series
    names = [token.value for token in (*statement.tail, *statement.whole) if token.cue is Cue.NAME]
    if any(other in name.rows and own not in name.rows for name in names) or _is_quoted(other, own, case):
        return True
    is_guess = any(not token.text for token in statement.lines) or (
        case.is_carried and any(t.text in listed("quantities") for t in statement.head)
    )
    if case.is_own and is_guess and case.index.owner_of(own) == case.index.owner_of(other):
        return True  # Only a verb or a word such as 人数 stood for the line.
    if case.is_own and _is_loosely_named(case, own, other):
        return True
    is_unlike = match.fit is Fit.APART or (match.role == "level" and not _is_near(match))
    if is_other_column(case, match, other.value()):
        return True
    is_settled = (own in subject.confirmed and match.role == "change") or _is_peer(case, own, other)
    is_unread = subject.is_line_open and match.digits < TELLING and case.measure == "share"
    if is_unread and not is_plainly_said(case):
        return True
    if case.is_own and is_settled and (case.is_owned or not case.is_carried):
        return False
    if subject.is_line_open and other.entity == own.entity != own.facts.own:
        return True
    is_echoed = case.is_own and case.echoes(other) - roots(f"{own.label} {own.measure}")
    is_guessed = not (subject.names or subject.entity) and match.token.value.unit.name != own.unit.name
    is_open = case.is_carried and not (case.is_introduced and match.fit > Fit.APART)
    if is_echoed or (case.is_own and is_unlike and (is_open or is_guessed)):
        return True  # "With 118,000 square metres, it is..."
    named = [token for token in statement.clause.tokens if token.cue is Cue.NAME and token.value.rows]
    if case.index.is_excerpt or case.is_carried:
        return case.is_own and has_cue([*statement.head, *statement.tail], Cue.WORD)
    is_renamed = any(t.cue is Cue.NAME and not t.value.rows for t in statement.head) and not subject.names
    may_be_part = is_ratio(own) or other.largest < own.largest
    return not named or is_renamed or (subject.is_sliced and may_be_part)


def is_other_column(case: Case, match: Match, other: Fact | str | None) -> bool:
    """A loose name, and a figure that is not of its row's kind: "the jobless total" is no rate."""
    own, index, number = match.track.series, case.index, match.token.value
    if not (case.is_own and isinstance(other, Fact) and index.owner_of(own) == index.owner_of(other.series)):
        return False
    is_spelled = any(plain(own.label).startswith(t.text) and t.value.is_exact for t in case.statement.lines)
    is_unlike = own.unit.name == "%" != other.series.unit.name or (
        match.fit is Fit.APART and match.role == "level"
    )
    is_unlike = is_unlike or (is_tallied(own) and number.decimals > 0 and number.unit.scale == 1)
    is_named = any(token.value.is_exact and not token.value.key for token in case.statement.lines)
    return bool(is_unlike and case.statement.lines) and not (is_spelled or is_named)


def _is_loosely_named(case: Case, own: Series, other: Series) -> bool:
    """Whether `own` was only guessed from a piece of its name, and the words suit `other` as well."""
    statement, index = case.statement, case.index
    names = [t for t in (*statement.head, *statement.tail) if t.cue is Cue.NAME and own in t.value.rows]
    if other in index.totals and index.owner_of(own) and index.line_of(own) == index.line_of(other):
        owners = (token for token in names if token.is_entity)
        is_spelled = any(not t.value.is_nickname or t.text in plain(index.owner_of(own)) for t in owners)
        return not (is_spelled or case.is_owned or case.is_carried)
    if not names or any(token.value.is_exact or token.is_entity for token in names):
        return False
    said = roots(" ".join(t.text for t in (*statement.head, *statement.whole) if t.cue is Cue.NAME))
    return said & roots(other.label) > said & roots(own.label)


def _is_quoted(other: Series, own: Series, case: Case) -> bool:
    """Whether the clause has the very label that tells `other` from `own`, and not `own`'s."""
    words = case.statement.clause.words
    theirs, ours = ({plain(name) for name in (row.entity, row.label) if name} for row in (other, own))
    is_theirs = theirs != ours and all(name in words for name in theirs - ours)
    return is_theirs and not any(name in words for name in ours - theirs)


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
        is_named = grade is Grade.EXACT and not (case.is_carried or has_cue(case.statement.head, Cue.WORD))
        is_plain = is_named and match.track.kind == "level"
        return (is_plain or (grade >= Grade.LIKELY and case.is_own)) and _is_near(match)
    if match.fit > Fit.NO or _is_near(match):
        return grade >= Grade.LIKELY
    unit, statement, subject = match.token.value.unit.name, case.statement, match.part.subject
    if subject.names and match.track.series not in (subject.rows[0], *subject.names[-1].rows):
        return False  # It is only a stand-in for the row that is named.
    is_plain = not statement.clause.cause and (unit == match.facts[0].unit.name or not statement.tail)
    is_understood = grade is Grade.LIKELY and is_plainly_said(case)
    return (grade is Grade.EXACT or is_understood) and is_plain and (bool(unit) or case.is_own)


def _is_traced(case: Case, match: Match, finding: Finding, grade: Grade, count: int) -> bool:
    """Whether the digits themselves leave no doubt: they are in the table, but in another place."""
    subject, other, series = match.part.subject, finding.other, match.track.series
    if finding.aspect in ("direction", "unit") and not match.track.is_sure and match.track.kind == "share":
        return False
    if _is_in_its_line(case, match, finding):
        return True
    if finding.aspect in ("direction", "unit", "period"):
        is_vague = grade is Grade.LOOSE and not subject.names and len(case.index.main_rows) > 1
        is_plain = finding.aspect == "direction" and not (case.index.is_excerpt or subject.is_sliced)
        if finding.aspect != "period" and match.digits > 1 and is_pointed_to(case, match):
            return True
        return match.digits >= TELLING + is_vague - is_plain and not match.group.stray
    is_spoken_of = (subject.names or subject.entity) and not (case.is_carried and grade is Grade.LOOSE)
    if not (is_spoken_of and isinstance(other, Fact)):
        return False
    # A total, or a row of shares, goes by many names, so the text may mean it after all.
    is_total = other.series.role == "total" or (note_kind(other.series) and not other.series.measure)
    is_same_line = (other.entity, other.series.meaning.stem) == (series.entity, series.meaning.stem)
    is_telling = match.digits >= TELLING + (grade is Grade.LOOSE) - (count > 1)
    return is_telling and all(name.is_exact for name in subject.names) and not (is_total or is_same_line)


def _is_in_its_line(case: Case, match: Match, finding: Finding) -> bool:
    """Whether it is the figure of the row's other period, or of a peer, and the row is named."""
    subject, other = match.part.subject, finding.other
    is_spoken_of = not case.is_carried or (subject.entity and case.is_owned)
    if not (is_spoken_of and match.slot.is_sure and match.fit > Fit.APART and is_pointed_to(case, match)):
        return False
    if finding.aspect != "period" and isinstance(other, Fact):
        return _is_peer(case, match.track.series, other.series) and match.digits > 1 + subject.is_sliced
    return finding.aspect == "period" and match.digits > 1


def _is_peer(case: Case, own: Series, other: Series) -> bool:
    """Whether the clause names `own` among rows like `other`. No unknown word makes Law mean Medicine."""
    names = [token.value for token in case.statement.clause.tokens if token.cue is Cue.NAME]
    names += [case.owner] if case.owner and case.is_owned else []
    groups = [*case.index.columns([own]), *(b.parts for b in own.facts.breakdowns if own in b.parts)]
    is_told_apart = any(own in name.rows and other not in name.rows for name in names)
    return is_told_apart and any(other in group for group in groups)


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
    is_aside = match.group.stray or case.statement.clause.cause or match.is_guess
    if is_aside or match.digits < 2 or not fact.value:
        return False
    is_excerpt = case.index.is_excerpt  # Its text speaks of much that the table lacks.
    is_amount = fact.unit.name not in ("%", "points")
    if not match.is_sure:  # The whole of a share, or the first year of a run, is a guess.
        is_placed = (match.slot.is_sure or match.slot.base) and (case.whole or not case.whole_words)
        is_printed = fact.cell and match.digits > TELLING and match.slot.is_sure and not case.move
        is_meant = bool(
            is_printed and grade is Grade.EXACT if is_excerpt else is_placed and grade >= Grade.LIKELY
        )
    elif is_excerpt:
        is_long = match.digits > TELLING + is_amount and case.timing.is_own
        is_meant = is_long and (
            is_amount or (fact.cell is not None and _is_all_in_headers(case, fact.series))
        )
    else:
        is_meant = not subject.is_sliced or (is_amount and bool(subject.names or subject.entity))
    is_close = _ALL_BUT[0] <= abs(number.value / fact.value) <= _ALL_BUT[1]
    return is_meant and is_close and not is_other_year(case, match)


def _is_all_in_headers(case: Case, row: Series) -> bool:
    """Whether the clause names the row, and has no other noun that its headers and the title lack."""
    statement = case.statement
    words = terms(" ".join((row.label, row.measure, row.entity, case.index.table.title)))
    nouns = [
        t
        for t in (*statement.head, *statement.tail, *statement.whole)
        if t.cue in (Cue.WORD, Cue.SLICE, Cue.NAME)
    ]
    is_named = plain(row.label) in statement.clause.words and not case.move
    return is_named and all(covers(case.index, token, row) or terms(token.text) & words for token in nouns)


def _is_mistimed(case: Case, match: Match) -> bool:
    """An undated row is for the present, unless its header says "last month", and so must the clause."""
    statement, series = case.statement, match.track.series
    if series.periods or match.role != "level" or not case.is_own:
        return False
    if expression("past_row").search(plain(f"{series.label} {series.measure}")):
        return not (
            statement.says("past_row") or statement.has(Cue.THEN) or has_cue(statement.when, *EARLIER)
        )
    return has_cue(statement.when, Cue.LAST_YEAR_END, Cue.PERIOD_BEFORE)


def is_other_year(case: Case, match: Match) -> bool:
    """A table without periods is for the year in its title."""
    anchor = case.timing.when.anchor
    if match.track.series.periods or not (anchor and case.timing.is_own):
        return _is_mistimed(case, match)
    return anchor.calendar in ("calendar", "fiscal") and not case.index.may_be_of(anchor.end.year)
