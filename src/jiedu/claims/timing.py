"""Stage 4: which of the table's periods a statement speaks of."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import timedelta
from math import prod

from jiedu.claims.cues import EARLIER, Cue
from jiedu.claims.labels import is_balance, is_ratio
from jiedu.claims.statements import Statement
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression, listed, step_of
from jiedu.claims.worked import figure, pieces
from jiedu.facts import Series
from jiedu.facts.spans import nearest
from jiedu.language.periods import CLOSING, NO_YEAR, OPENING, YEAR_TO_DATE, Period, resolve, span
from jiedu.language.steps import STEPS

_SPAN_MARKS = (Cue.SINCE, Cue.ONWARDS, Cue.SPAN, Cue.WHOLE_YEAR, Cue.THROUGHOUT)
_TIME_MARKS = frozenset({*_SPAN_MARKS, Cue.SINGLE, Cue.CUMULATIVE, Cue.ON_YEAR, Cue.ON_PERIOD})


@dataclass(slots=True, unsafe_hash=True)
class When:
    """Named periods, or a window. With neither, the table's latest."""

    periods: tuple[Period, ...] = ()
    first: Period | None = None
    last: Period | None = None
    steps: tuple[int, int] | None = None  # The last so many steps, and the months in each.
    is_window: bool = False

    @property
    def is_stated(self) -> bool:
        return self.is_window or bool(self.periods)

    @property
    def anchor(self) -> Period | None:
        return max(self.periods, default=self.last)


@dataclass(slots=True)
class Timing:
    when: When = field(default_factory=When)
    others: list[When] = field(default_factory=list)  # Other readings, where the period is only implied.
    is_own: bool = False  # The clause itself names it.
    bases: tuple[Period, ...] = ()
    against: Cue | None = None  # A base named relatively: 同比, 较上年末.
    recalled: Period | None = None  # An earlier period spoken of just before, which may be the base.
    is_single: bool = False
    is_cumulative: bool = False
    is_part_year: bool = False  # It speaks of a quarter or a half, without saying which.
    may_look_ahead: bool = False  # A rise is from an earlier period, but "level with" may name a later one.

    @property
    def readings(self) -> list[When]:
        return list(dict.fromkeys([self.when, *self.others]))


def stated(statement: Statement, anchor: Period | None, focus: Period | None) -> Timing:
    """What the clause itself says of time. `anchor` is the period last spoken of."""
    if not (statement.when or statement.base or statement.since) and _TIME_MARKS.isdisjoint(statement.marks):
        return Timing(recalled=anchor)
    now = anchor or focus
    if has_cue(statement.when, Cue.YEAR_AFTER) and has_cue(statement.base, Cue.PERIOD):
        now = max(_periods(statement.base, now, focus), default=now)  # "From 5 in 2023 to 6 a year later"
    periods = _periods(statement.when, now, focus)
    # Not in "the best of the year to date", nor in 7、8两月累计, which adds the two.
    is_added = len(periods) > 1 and all(p.months == 1 for p in periods) and len(statement.groups) == 1
    is_added = is_added and not (statement.is_range or statement.groups[0].figures[1:])
    is_cumulative = Cue.CUMULATIVE in statement.marks and not (statement.extreme or is_added)
    is_field = (
        Cue.ONLY in statement.marks
        and statement.says("only_time")
        and not has_cue(statement.when, Cue.PERIOD)
    )
    if is_field or (
        statement.has(Cue.FIRST) and statement.has(Cue.SPAN) and statement.groups and not periods
    ):
        # 全年唯一的季度, 三年来首次: the span is only where it is picked from.
        return Timing(recalled=anchor)
    timing = Timing(is_single=Cue.SINGLE in statement.marks, is_cumulative=is_cumulative)
    if years := _part_of_each_year(statement, periods, focus):
        timing.when = When(years)
    elif statement.is_range and len(periods) == 2:
        timing.when = When(first=min(periods), last=max(periods), is_window=True)
    elif statement.is_range and len(periods) == 3:  # 2017-2019年及2020年1-6月
        timing.when = When(first=periods[0], last=periods[2], is_window=True)
    elif statement.since and not statement.extreme:
        first = _periods([statement.since], now, focus)
        timing.when = When(first=min(first, default=None), last=max(periods, default=None), is_window=True)
    elif statement.has(Cue.SINCE, Cue.ONWARDS) and anchor and not (periods or statement.since):
        timing.when = When(first=anchor, is_window=True)  # "...and has grown since"
    elif Cue.SPAN in statement.marks and not statement.extreme and not (periods and _is_among(statement)):
        timing.when = When(
            last=max(periods, default=None), steps=statement.marks[Cue.SPAN].value, is_window=True
        )
    elif periods:
        timing.when = When(periods)
        if anchor and statement.when[0].cue in EARLIER:  # The anchor itself may have been a passing mention.
            timing.others = [When(_periods(statement.when, focus, focus))]
        elif focus and expression("last_year").match(statement.when[0].text):
            is_part = statement.when[0].cue is Cue.PERIOD
            later = periods[0].shifted(12) if is_part else focus
            # A report written in 2025 calls 2024 "last year".
            later = (
                span(NO_YEAR, 12, 12, "yearless") if later.calendar == "yearless" and not is_part else later
            )
            is_open = later.end <= focus.end and not (focus.calendar == "relative" and focus.months == 12)
            timing.others = [When((later,))] if is_open else []
    elif (
        Cue.WHOLE_YEAR in statement.marks
        and not (statement.is_part_of_year or statement.says("year_budget"))
        and not (anchor and statement.says("best_of_year"))
        and now
        and now.is_under_a_year
        and (now.calendar != "relative" or Cue.BUDGET in statement.marks)
    ):
        timing.when = When((span(now.end.year, 12, 12, now.calendar),))
    elif Cue.THROUGHOUT in statement.marks and not statement.extreme:
        timing.when = When(is_window=True)
        if statement.marks[Cue.THROUGHOUT].text in listed("the_period") and not statement.has(
            Cue.ALL, Cue.AVERAGE
        ):
            timing.others = [When()]
    timing.recalled = anchor
    timing.is_part_year = bool(periods and statement.says("part_year"))
    move = statement.move
    timing.may_look_ahead = (
        move.cue in (Cue.FLAT, Cue.ABOVE, Cue.BELOW) if move else Cue.VERSUS in statement.marks
    )
    timing.is_own = timing.when.is_stated
    is_list = sum(token.cue in EARLIER for token in statement.base) > 1  # 分别比上月末和上年同期
    named = [token for token in statement.base if is_list or token.cue not in EARLIER]
    now = timing.when.anchor or now
    timing.bases = _periods(named, now, focus)
    if Cue.SAME_SPAN in statement.marks and now and now.calendar == "calendar":  # 较2023年同期
        timing.bases = tuple(
            now.in_year(base.end.year) if base.months == 12 else base for base in timing.bases
        )
        if not named and anchor and len(periods) == 1 and periods[0].months == 12:
            timing.when = When((anchor.in_year(periods[0].end.year),))
    relative = [
        Cue.ON_YEAR
        if token.cue is Cue.YEAR_BEFORE and expression("same_span").search(token.text)
        else token.cue
        for token in statement.base
        if token.cue in EARLIER
    ]
    relative += [cue for cue in (Cue.ON_YEAR, Cue.ON_PERIOD) if statement.has(cue)]
    timing.against = relative[0] if relative and not timing.bases else None
    return timing


def _part_of_each_year(
    statement: Statement, periods: tuple[Period, ...], focus: Period | None
) -> tuple[Period, ...]:
    """两年的一季度 is the first quarter of each."""
    if not (Cue.SPAN in statement.marks and focus and len(periods) == 1 and statement.says("of_each_year")):
        return ()
    last = periods[0].in_year(focus.end.year)
    last = last if last.end <= focus.end else last.year_before()
    return tuple(
        last.shifted(-12 * back) for back in reversed(range(min(statement.marks[Cue.SPAN].value[0], 9)))
    )


def _is_among(statement: Statement) -> bool:
    """In 三年中只有2023年… the span is only what the period is picked from; or it is that year's part."""
    is_part = statement.says("months_of_year")
    return (
        is_part
        or Cue.FIRST in statement.marks
        or bool(expression("among").search(statement.marks[Cue.SPAN].text))
    )


def _periods(tokens: list[Token], now: Period | None, focus: Period | None) -> tuple[Period, ...]:
    found: list[Period] = []
    for token in tokens:
        period = token.value if token.cue is Cue.PERIOD else _relative(token, now, focus)
        if period and period.calendar == "yearless":
            dated = [t.value for t in tokens if t.cue is Cue.PERIOD and t.value.calendar != "yearless"]
            year = next(iter([*found[-1:], *dated]), now)
            if focus and period.end.year < NO_YEAR:  # "June of last year"
                year = focus.year_before()
            period = resolve(period, year) if year and year.end.year < NO_YEAR else period
            if period and focus and not (found or dated) and focus.months < 12 and period.start > focus.end:
                period = period.year_before() if focus.calendar == period.calendar == "calendar" else period
            is_next_year = (
                token.cue is Cue.PERIOD
                and period
                and now
                and not (found or dated or now.months)
                and period.end < now.end
            )
            if is_next_year and period and focus and period.shifted(12).end == focus.end:
                period = period.shifted(12)  # "It was 5 at the end of 2024. By June..."
        if period and found and found[-1].months == 12 and period.months < 12 and found[-1].contains(period):
            found.pop()  # "In 2024, the third quarter..."
        is_its_year = (
            period
            and found
            and period.contains(found[-1])
            and tokens[0].cue is Cue.PERIOD
            and tokens[0].value.calendar == "yearless"
        )
        if period and period not in found and not is_its_year:  # "July was the best month of 2023"
            found.append(period)
    return tuple(found)


def _relative(token: Token, now: Period | None, focus: Period | None) -> Period | None:
    cue, step = token.cue, step_of(token.text)
    if cue is Cue.NOW and focus and 0 < step < focus.months < 12 and focus.calendar == "calendar":
        return focus._replace(months=step)  # "The latest quarter", beside the year to date.
    if cue is Cue.NOW or now is None or now.end.year < 3:
        return focus
    if token.text == "期初" and now in (OPENING, CLOSING):
        return OPENING
    if cue is Cue.LAST_YEAR_END or (token.text == "期初" and not now.months and now.end.month < 12):
        return span(now.end.year - 1, 12, 0, now.calendar)
    if cue is Cue.AGO:
        count, months = token.value
        return now.shifted(-count * months) if now.end.year > count + 2 else None
    if cue is Cue.YEAR_AFTER:
        return now.shifted(prod(token.value or [step_of(token.text)]) or 12)
    if cue is Cue.YEAR_BEFORE:
        return now.year_before()
    months = step_of(token.text) if now.calendar != "relative" else 0
    if months:
        return now._replace(months=min(now.months, months)).shifted(-months)
    return now.previous() or now.year_before()


def locate(series: Series, wanted: Period, timing: Timing) -> tuple[list[Period | None], bool]:
    """The series' periods that a written period may mean, and whether that is certain."""
    if not series.periods:
        return [None], True
    if series.periods[-1].calendar == "relative" != wanted.calendar:
        same = wanted if wanted in series.periods else wanted.in_year(NO_YEAR, "yearless")
        named = [period for period in series.periods if period == same]
        return ([*named], True) if named else (list(series.periods[::-1]), False)
    if series.periods[-1].calendar in STEPS and wanted.calendar not in STEPS:  # 2024 is "Fall 2024".
        steps = [step for step in series.periods[::-1] if step.end.year == wanted.end.year]
        return [*steps], len(steps) == 1
    if not series.periods[0].months and wanted.end + timedelta(days=1) == series.periods[0].end:
        return [series.periods[0]], True  # The start of the year is 1 January.
    if (
        wanted.calendar == "yearless" and series.periods[-1].calendar == "calendar"
    ):  # Other columns lack a year.
        wanted = wanted.in_year(series.periods[-1].end.year + wanted.end.year - NO_YEAR, "calendar")
    if series.periods[-1].calendar == "yearless":
        wanted = wanted if wanted in series.periods else wanted.in_year(NO_YEAR, "yearless")
    if wanted.calendar == "trailing" and not series.value(wanted):
        wanted = series.periods[-1]._replace(months=12)
    to_date = wanted._replace(months=wanted.end.month)
    if (
        timing.is_cumulative
        and 0 < wanted.months < to_date.months
        and (figure(series, to_date) or not pieces(series, wanted))
    ):
        if pieces(series, wanted) and to_date not in series.periods:  # 二季度累计 may add only its months.
            return [wanted, to_date], True
        wanted = to_date
    if wanted.calendar != "relative" and len({period.calendar for period in series.periods}) > 1:
        # "FY 2024" may stand beside plain quarters.
        other = wanted._replace(calendar="fiscal" if wanted.months == 12 else "calendar")
        wanted = (
            other if other in series.periods or (wanted.months < 12 and pieces(series, other)) else wanted
        )
    if fact := series.value(wanted):
        # Under a header "Q3" the figure as printed may be for nine months.
        is_open = not wanted.months or (
            series.facts.basis_assumed and wanted.months == 3 and not timing.is_single
        )
        ending = [period for period in series.periods if period.end == wanted.end] if is_open else []
        return list(dict.fromkeys([fact.period, *ending])), True
    if near_day := nearest(
        wanted._replace(months=wanted.months or series.periods[-1].months), series.periods
    ):
        return [near_day], True
    ending = [period for period in series.periods if period.end == wanted.end and wanted.contains(period)]
    if ending and not is_ratio(series) and ((stands := is_balance(series)) or pieces(series, wanted)):
        return [*([] if stands else [wanted]), *([] if stands is False else ending[-1:])], True
    year = wanted.end.year
    is_flow = series.indicator.kind == "flow" or len({period.months for period in series.periods}) > 1
    is_year = wanted.months == 12 or (not wanted.months and wanted.end.month == 12)
    if is_year:
        near = [period for period in series.periods if year in _years(period)]
        whole = [period for period in near if period.months in (0, 12)]
        if len(whole) == 1 and (whole[0].months or wanted.months or whole[0].end.month == 12):
            return [whole[0]], whole[0].months == 12 or whole[0].end.month == 12 or len(series.periods) > 1
        is_its_part = timing.is_part_year and len(near) == 1  # "The 2023 quarter"
        return list((whole if is_flow and not is_its_part else near)[::-1]), is_its_part
    near = [p for p in series.periods if p.end.year == year and p.end.month == wanted.end.month]
    is_label = wanted.months == 1 and all(period.months != 1 for period in series.periods)  # "to June 2024"
    near = [p for p in near if is_label or not (p.months and wanted.months) or p.months == wanted.months]
    if near:
        return list(near[::-1]), len(near) == 1
    if is_flow and wanted.months:
        return [], False
    return [
        p for p in series.periods[::-1] if (p.end.year == year and p.months == 12) or wanted.contains(p)
    ], False


def _years(period: Period) -> tuple[int, ...]:
    """The years that it may go by. A year of 53 weeks may end in the first days of the next."""
    end = period.end
    if period.calendar == "season":
        return end.year - 1, end.year
    return (end.year - 1,) if end.month == 1 and end.day <= 7 and period.months in (0, 12) else (end.year,)


def window(series: Series, when: When, timing: Timing) -> list[Period]:
    """The series' periods that a window or a list covers, oldest first."""
    if not when.is_window:
        found = (locate(series, period, timing)[0][:1] for period in when.periods)
        return sorted({period for periods in found for period in periods if period})
    last = (when.last or series.facts.period or series.latest or span(1, 1, 0)).end
    periods = [period for period in series.periods if period.end <= last]
    if when.first:
        periods = [period for period in periods if period.end >= when.first.start]
    if when.steps and periods:
        count, months = when.steps
        whole = [period for period in periods if months != 12 or period.end.month == 12] or periods
        months_back = min(count * months, 12 * (whole[-1].end.year - 2))
        edge = whole[-1].shifted(-months_back).end
        periods = [period for period in periods if period.end > edge] if months else periods[-count:]
    return periods


def spots(series: Series, when: When, timing: Timing) -> tuple[list[Period | None], bool]:
    """The one period that a statement is about: of a window, its end."""
    has_both = series.latest == YEAR_TO_DATE and series.periods[0].calendar == "yearless"  # "Sep" and "YTD"
    if has_both and (timing.is_cumulative or timing.is_single):
        return [series.periods[-1 if timing.is_cumulative else -2]], True
    if when.periods:
        return locate(series, when.periods[-1], timing)
    if when.is_window and series.periods:
        covered = window(series, when, timing)
        exact = [each for each in covered if when.steps and each.months == when.steps[0] * when.steps[1]]
        return [*(covered if series.facts.table.is_pair else exact or covered)[-1:]], True
    fact = series.single() if timing.is_single else series.value()
    if timing.is_cumulative and fact and fact.period and 0 < fact.period.months < fact.period.end.month:
        return [*locate(series, fact.period, timing)[0], fact.period], True
    period = fact.period if fact else series.latest
    if period and not (timing.is_single or timing.is_cumulative or series.facts.table.is_pair):
        # A quarter's column may stand beside the year to date.
        return [period, *(each for each in series.periods if each.end == period.end and each != period)], True
    return [period], True
