"""Stage 5: a second reading, which starts from the figure. It is for a clause whose words led nowhere.

Every row, and then every pair of rows, that the words leave open is tried. The more that are tried, the more
digits a fit needs before it counts.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from jiedu.claims import quotients, tracks
from jiedu.claims.atoms import plain, roots
from jiedu.claims.candidates import Candidates
from jiedu.claims.cases import Case, Part
from jiedu.claims.certainty import is_of_another_figure, is_other_column
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, unverifiable
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_balance, is_change, is_ratio, note_kind
from jiedu.claims.matches import Match, tested
from jiedu.claims.mistakes import mistake
from jiedu.claims.precision import TELLING, Fit, distance
from jiedu.claims.slots import Slot, layouts
from jiedu.claims.statements import Group, Role
from jiedu.claims.subjects import Subject
from jiedu.claims.tracks import Measure, Track
from jiedu.claims.vocabulary import expression
from jiedu.claims.worked import Product, Worked
from jiedu.facts import Series
from jiedu.language.periods import Period

Judged = list[tuple[Match, Finding]]
SURE, LIKELY = 0.1, 0.3  # A fit must be this unlikely by chance to overturn "wrong", and to settle a doubt.

_FROM_EARLIER = (Cue.SINCE, Cue.SAME_SPAN, Cue.CUMULATIVE)
_NEAR = 1.5  # Times.
_MOST_PAIRS = 150
_MOST_PERIODS = 24
_CROWD = 2.0  # Times. Figures this near to the one written might have fitted by chance.


class Reading(NamedTuple):
    case: Case  # As the words would have to be read.
    track: Track
    roles: tuple[Role, ...] = ()  # By default, those that the clause gives.
    is_pinned: bool = False  # The words or the unit point to this row, and do not just allow it.


class Try(NamedTuple):
    reading: Reading
    match: Match
    chance: float  # That a figure of this size, written at random, would fit one of those tried.


def search(case: Case, group: Group) -> list[Try]:
    """For a group of one figure. It stops at the first stage that gives a fit."""
    number = group.figures[0].value
    if number.is_bound or not number.value or group.stray or (case.less and not case.subject.rows):
        return []
    candidates = Candidates(case, group)
    tries: list[Try] = []
    crowd: set[float] = set()
    for stage in (_single, _paired):
        found = [(each, match) for each in stage(case, candidates) for match in _matches(each, group)]
        crowd |= {fact.value for _, m in found for fact in m.facts if distance(number, fact) < _CROWD}
        tries += [Try(*pair, len(crowd) * number.step / abs(number.value)) for pair in found]
        if any(match.fit is Fit.YES for _, match in found):
            break
    return tries


def adopt(case: Case, reading: Reading) -> None:
    """The rest of the sentence is about the row that the search found."""
    part, series = case.parts[0], reading.track.series
    if series not in part.subject.rows or not part.subject.grade:
        part.subject = Subject([series], Grade.LIKELY, [], part.subject.entity)
    part.subject.confirmed.add(series)
    part.tracks, case.measure, case.rival = [reading.track], reading.case.measure, reading.case.rival
    if reading.case.move is None:  # The figure's sign has answered for the verb.
        case.move = case.statement.move = None


def slip(tries: list[Try]) -> Judged:
    """The digits are right and something else is not, or the one figure that can be meant is very near."""
    tries = [each for each in tries if each.match.fit > Fit.APART and each.match.digits > 1]
    tries = [each for each in tries if not is_of_another_figure(each.reading.case)]
    tries = [each for each in tries if each.reading.case.subject.grade or each.match.track.kind != "share"]
    if any(each.match.fit is Fit.CLOSE or each.reading.case.statement.clause.cause for each in tries):
        return []
    for reading, match, chance in sorted(tries, key=lambda each: -each.match.fit):
        is_telling = match.digits + reading.is_pinned >= TELLING and chance <= SURE
        finding = mistake(reading.case, match) if is_telling else unverifiable("unclear")
        is_named = reading.is_pinned and not (reading.case.is_carried and finding.aspect == "indicator")
        is_elsewhere = is_named and finding.aspect in ("indicator", "entity")
        is_elsewhere = is_elsewhere and not is_other_column(reading.case, match, finding.other)
        if is_elsewhere or finding.aspect in ("direction", "unit", "period"):
            return [(match, finding)]
    pinned = {each.match.facts[0]: each for each in tries if each.reading.is_pinned}
    near = [each for fact, each in pinned.items() if distance(each.match.token.value, fact) < _NEAR]
    near = [each for each in near if not (each.reading.case.is_loss and each.match.facts[0].value > 0)]
    judged = [(match, mistake(reading.case, match)) for reading, match, _ in near]
    return judged if len(judged) == 1 and judged[0][1].verdict == "wrong" else []


def _matches(reading: Reading, group: Group) -> Iterator[Match]:
    case, track, roles, _ = reading
    statement, periods = case.statement, track.series.periods[-_MOST_PERIODS:]
    part = Part(Subject([track.series], Grade.LIKELY), [track])
    case = replace(case, parts=[part])
    for role in roles or group.roles or ("level", "change"):
        slots = [slot for (slot,) in layouts(case, track, role, group.figures)]
        if not case.timing.is_own and (Cue.THEN in statement.marks or (statement.extreme and periods[2:])):
            slots += [Slot([period]) for period in periods]
        is_open = not (case.timing.is_own or case.timing.bases)
        if is_open and role == "change" and statement.has(*_FROM_EARLIER):
            slots += [Slot([periods[-1]], base) for base in periods[:-1]]
        if not case.timing.is_own and Cue.BUDGET in statement.marks and periods:  # The year so far.
            slots.append(Slot([periods[-1]._replace(months=periods[-1].end.month)]))
        slots += _unstated(case, periods, role)
        found = (tested(case, Match(group.figures[0], group, part, track, role, slot)) for slot in slots)
        # Once a period is being spoken of, another's cell is no reading of the whole run.
        is_dated = bool(case.timing.when.periods)
        yield from (
            m
            for m in found
            if m.facts and not (is_dated and m.slot.span and m.slot.periods == [None] and m.facts[0].cell)
        )


def _unstated(case: Case, periods: list[Period], role: Role) -> Iterator[Slot]:
    """The sum of the periods, or the change between two that the sentence has given."""
    timing = case.timing
    if role == "change" and case.is_carried and timing.when.periods and not (timing.is_own or timing.bases):
        yield from (Slot([timing.when.anchor], when.anchor) for when in timing.others if when.periods)
    if role != "level" or not periods[1:] or (timing.is_own and timing.when.periods):
        return
    if not timing.is_own and sum(period.months for period in periods) == 12:
        yield Slot([periods[-1]._replace(months=12)])
    is_short = periods[-1].months < (12 if case.is_owned else 3 * (len(periods) > 2))
    if timing.when.is_window or is_short:
        yield Slot([None], None, tuple(periods))


def _single(case: Case, candidates: Candidates) -> Iterator[Reading]:
    statement = case.statement
    is_ratio_unit = case.measure == "growth" or candidates.unit in ("%", "points", "times", "")
    is_measured = is_ratio_unit and (statement.has(Cue.SHARE, Cue.GROWTH, Cue.DECLINE) or statement.whole)
    for row in case.subject.rows[:1] if statement.lines else ():
        yield from _blended(case, row)
    for row, is_pinned in candidates.rows():
        measures: list[Measure] = [case.measure]
        if case.measure != "level" and (row.unit.name == "%" or not is_measured):
            measures.append("level")
        for measure in () if note_kind(row) else measures:
            read = replace(case, measure=measure)
            found = read.tracks_of(Subject([row], Grade.LIKELY), measure)[:2]
            yield from (Reading(read, track, (), is_pinned) for track in found)
        yield from _blended(case, row)
        track = tracks.level(row)
        if candidates.unit == "%" != row.unit.name and case.timing.is_own and _is_share(case, row):
            yield Reading(replace(case, measure="share"), tracks.part_of_run(track), ("level",))
        if (
            case.is_carried
            and case.timing.bases
            and case.moves(Cue.ABOVE, Cue.BELOW)
            and candidates.unit != "%"
        ):
            yield Reading(case, tracks.amounts_of_change(track))  # 净增29座，少于2023年的37座
        is_plain = not (case.rival or statement.has(Cue.TO, Cue.FROM))
        if (
            is_plain
            and (is_change(row) or case.index.is_return(row) or _is_net_flow(row))
            and (sign := case.sign(track))
        ):
            read = replace(case, move=None, measure="level")
            yield Reading(read, replace(track, sign=sign), ("level",), is_pinned)


def _blended(case: Case, row: Series) -> Iterator[Reading]:
    if case.measure == "level" and not case.subject.entity and (whole := quotients.blended(row, case.index)):
        yield Reading(case, tracks.level(whole))


def _is_share(case: Case, row: Series) -> bool:
    """Whether a period may be given as a share of the row's own sum."""
    is_own = case.is_carried and (not (case.whole and case.whole.names) or row in case.whole.rows)
    is_said = case.statement.has(Cue.SHARE, Cue.CONTRIBUTION)
    return is_said and is_own and not (case.move or is_ratio(row) or is_balance(row))


def _paired(case: Case, candidates: Candidates) -> Iterator[Reading]:
    """One column against another, less another, as a share of another, or per unit of another."""
    statement, unit = case.statement, candidates.unit
    marks = dict(statement.marks)
    marks.pop(Cue.BUDGET, None)
    marks.pop(Cue.CONTRIBUTION, None)
    read = replace(case, measure="level", rival=None, statement=replace(statement, marks=marks))
    is_unnamed = (candidates.names_no_row or statement.says("a_ratio")) and not case.move
    is_share = unit == "%" and (case.measure == "share" or is_unnamed)
    for first, second in islice(candidates.pairs(), _MOST_PAIRS):
        is_alike = first.unit.name == second.unit.name
        is_one_thing = first.label == second.label or case.index.owner_of(first)
        if is_alike and is_one_thing and case.move and _is_base(second, case):
            rival = Subject([second], Grade.LIKELY)
            yield Reading(replace(read, rival=rival), tracks.level(first), is_pinned=True)
        elif first.unit.name == "%" != unit and _is_of_whole(case, first, second):
            yield Reading(read, tracks.level(Product(first, second)))
        elif is_ratio(first) or is_ratio(second):
            continue
        elif is_alike and unit in ("", first.unit.name) and _is_net_of(case, first, second):
            yield Reading(read, tracks.level(Worked([first], [second])))
        elif is_alike and is_share:
            is_margin = (
                statement.says("margin") and _is_line(first, "profit_row") and _is_line(second, "revenue_row")
            )
            yield Reading(read, tracks.quotient_of(tracks.level(first), second, "share", True), (), is_margin)
        elif (
            not is_alike
            and unit == first.unit.name
            and candidates.is_per_unit
            and _may_be_spread(case, first)
        ):
            each = Worked([first], over=second, unit=first.unit._replace(scale=1, per=second.unit.name))
            yield Reading(read, tracks.level(each), (), _are_named(case, first, second))


def _is_of_whole(case: Case, part: Series, whole: Series) -> bool:
    """Whether a count of the over-65s may be their share of the population."""
    return not (case.move or is_ratio(whole)) and _is_line(part, "share_row") and _are_named(case, part)


def _may_be_spread(case: Case, row: Series) -> bool:
    """A price is revenue for each unit, and never a cost."""
    return row.indicator.nature != "cost" or not case.statement.says("a_price")


def _are_named(case: Case, *rows: Series) -> bool:
    return all(any(row in token.value.rows for token in case.statement.lines) for row in rows)


def _is_net_of(case: Case, first: Series, second: Series) -> bool:
    """ "Net finance costs" are finance costs less finance income."""
    statement = case.statement
    words = " ".join(t.text for t in statement.clause.tokens if t.cue not in (Cue.UP, Cue.DOWN))
    is_net = expression("less").search(words) and not (
        _is_line(first, "less") or first.indicator.nature == "profit"
    )
    if case.measure != "level" or not is_net:
        return False
    is_first, is_second = _are_named(case, first), _are_named(case, second)
    is_its_own = bool(roots(first.label) & roots(second.label)) and not _is_line(second, "less")
    return is_first and first.unit.scale == second.unit.scale and (is_second or is_its_own)


def _is_net_flow(row: Series) -> bool:
    """As "Net borrowings" is, which is negative when debt is repaid."""
    values = row.printed_values()
    return _is_line(row, "net_word") and row.indicator.nature != "profit" and min(values, default=0) < 0


def _is_line(row: Series, name: str) -> bool:
    return bool(expression(name).search(plain(f"{row.label} {row.measure}".strip())))


def _is_base(row: Series, case: Case) -> bool:
    """Whether its header says that it is what the clause compares with."""
    is_budget = _is_line(row, "budget_row")
    if is_budget or Cue.BUDGET in case.statement.marks:
        return is_budget and Cue.BUDGET in case.statement.marks
    return not case.rival and _is_line(row, "earlier_row")
