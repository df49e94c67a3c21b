"""Where a block's periods run, and the period of each of its rows and columns."""

import re
from collections import Counter
from collections.abc import Callable
from math import log
from operator import itemgetter

from jiedu.errors import AmbiguousError
from jiedu.language.dates import parse_period
from jiedu.language.notices import notice
from jiedu.language.periods import (
    THIS_MONTH,
    THIS_PERIOD,
    THIS_QUARTER,
    THIS_YEAR,
    YEAR_AGO,
    YEAR_TO_DATE,
    Period,
)
from jiedu.language.script import fold
from jiedu.language.steps import week_named
from jiedu.tables.blocks import Block
from jiedu.tables.captions import Caption
from jiedu.tables.columns import Column
from jiedu.tables.false_periods import are_not_a_timeline, dated, is_ledger, lifetime_budgets, not_periods
from jiedu.tables.footnotes import shortened
from jiedu.tables.heading import Heading, period_within
from jiedu.tables.headings import measure_periods, read_headings
from jiedu.tables.keys import first_with, period_labels, time_columns, with_spans
from jiedu.tables.labels import Label, read_label, tidy
from jiedu.tables.options import ReadOptions
from jiedu.tables.plans import with_actuals
from jiedu.tables.timeline import DateOrderError, in_sequence, openings, read_sheet_periods
from jiedu.tables.titled import dated_by_title, keep_to_title, parts_of_years
from jiedu.tables.vocabulary import SUMMARY, TIME_ROLES, TOTAL, measure_kind, name_quantities, role_of
from jiedu.tables.year_to_date import fits_january, is_borne_out, years_to_date

_MOST_LABELS = 200
_TO_DATE = re.compile(r"(?<!year.)\bto.date|so far", re.I)
_YEAR_BEFORE: dict[Period | None, tuple[str, str]] = {
    THIS_MONTH: ("上年同月", "same month last year"),
    YEAR_TO_DATE: ("上年同期累计", "prior year ytd"),
}
_MAY_BE_PERIOD = re.compile(r"\d|[期年季月周]|period|year|quarter|half|month|week|prior|last|latest", re.I)


class Axes:
    """Settles the header when it is made. `date_rows` follows once the other columns are understood."""

    def __init__(self, block: Block, columns: list[Column], caption: Caption, options: ReadOptions) -> None:
        self.block, self.columns, self.options = block, columns, options
        self.anchor = options.period or caption.period
        self.warnings: list[str] = []
        self.labels: dict[str, Period] = {}  # As printed.
        self._openings: set[str] = set()  # Labels that are passed over without a warning.
        self.of_row: dict[int, Period] = {}
        self.of_column: dict[int, Period] = {}
        self.row_names: dict[int, str] = {}  # What is left of a label that holds its row's period.
        self.time = [] if options.layout == "across" else time_columns(columns)
        figures = [column for column in columns if column.role == "figures"]
        if self.time and not options.layout and is_ledger(self.time[0], columns):
            raise AmbiguousError(
                "These rows are separate transactions, and not figures for one period after another.",
                "Add them up by month or by category first, or pass --layout down to read them as a series.",
                place=block.address(block.data[0], self.time[0].index),
            )
        if self.time and not options.layout and are_not_a_timeline(self.time[0], columns, caption.title):
            self.time = []
        down = [text for column in self.time for text in (column.header, *column.cells[:2])]
        self.week = week_named(down or [column.header for column in (*figures, columns[0])])
        is_for_day = caption.period and not caption.period.months
        if not (self.week or self.time) and is_for_day and week_named([caption.title]):
            self.week = "current"
        if self.week == "current":  # A title's date does not make 上周 the same date last year.
            self.anchor = None
        if not (self.time or self.anchor):
            figures = dated_by_title(figures, caption.title)
        figures = with_actuals(figures)
        self.headings = read_headings(figures, dated_rows=bool(self.time), has_title_period=bool(self.anchor))
        if not (self.time or self.anchor):
            keep_to_title(self.headings, caption.title)
        _pair_year_ago(self.headings, figures)
        if self.anchor and self._may_start_elsewhere(self.anchor, figures):
            self.anchor = None
        if not options.layout:
            days = dated(self.time[0].cells if self.time else [])
            when = min(days, key=lambda period: period.end.day, default=self.anchor)
            self._name_columns(not_periods(self.headings, when, caption.title))
        for heading in lifetime_budgets(self.headings):
            heading.period = heading.text  # Which is no period, so the column is left out with a warning.
        self._settle_direction()
        for column in columns:
            if column.role in TIME_ROLES and column not in self.time:
                column.role = "label" if column is columns[0] else "ignored"
        if any(heading.period for heading in self.headings):
            self._date_columns()
        if self.of_column:
            self._leave_out_undated()

    @property
    def direction(self) -> str:
        return "periods down" if self.time else "periods across" if self.of_column else "no periods"

    @property
    def open_starts(self) -> set[Period]:
        """The years to date that need not run from January."""
        if not (so_far := years_to_date(self.labels)):
            return so_far
        sizes: dict[Period, float] = {}
        columns = {column.index: column for column in self.columns}
        for heading in self.headings:
            if (period := self.of_column.get(heading.column)) and measure_kind(heading.measure) == "value":
                sizes[period] = max(sizes.get(period, 0), columns[heading.column].size)
        return set() if any(is_borne_out(period, sizes) for period in so_far) else so_far

    def _may_start_elsewhere(self, anchor: Period, figures: list[Column]) -> bool:
        """Whether the title's month or quarter would misdate "Spend to date", or a year from April."""
        if self.options.period or self.time or anchor.months not in (0, 1, 3):
            return False
        if anchor.months and any(_TO_DATE.search(heading.name.name) for heading in self.headings):
            return True
        sizes = {
            parse_period(heading.period): column.size
            for heading, column in zip(self.headings, figures, strict=True)
            if heading.period.isascii() and measure_kind(heading.measure) == "value"
        }
        if not anchor.months:  # Under a date, only a month's own column shows how long the year has run.
            if not {THIS_MONTH, YEAR_TO_DATE} <= sizes.keys():
                return False
            anchor = anchor._replace(months=1)
        if YEAR_TO_DATE not in sizes:
            return THIS_YEAR in sizes  # It may be this year's September, or the year so far.
        last = next(filter(None, map(sizes.get, (THIS_MONTH, THIS_QUARTER, THIS_PERIOD, anchor))), 0)
        return not fits_january(sizes[YEAR_TO_DATE], last, anchor)

    def _name_columns(self, headings: list[Heading]) -> None:
        """Take these headers for names, even if they look like periods."""
        named = {h.column: Heading(h.column, h.text, name=read_label(h.text), unit=h.unit) for h in headings}
        self.headings = [named.get(heading.column, heading) for heading in self.headings]

    def _settle_direction(self) -> None:
        """Periods both down and across are months by years, or need a choice."""
        layout = self.options.layout
        across = [heading.period for heading in self.headings if heading.period]
        if (layout == "down" and not self.time) or (layout == "across" and not across):
            remedy = "Check --layout and --header-row."
            raise AmbiguousError(f"No periods run {layout} this table.", remedy, place=self.block.corner)
        dates_across, dates_down = dated(across), dated(self.time[0].cells if self.time else [])
        if not dates_across or not dates_down:
            return
        if layout == "down":
            self._name_columns(self.headings)
            return
        column = self.time[0]
        # Years down a schedule of payments, under the date of the report, are only labels.
        is_schedule = min(dates_down).months == 12 and min(dates_down).end.year >= max(dates_across).end.year
        if role_of(column.header) in TIME_ROLES or (column is self.columns[0] and not is_schedule):
            raise AmbiguousError(
                "Both the header and this column hold periods.",
                "Pass --layout across or --layout down to say where the figures' periods are.",
                place=self.block.address(self.block.data[0], column.index),
            )
        self.time = []

    def _read(self, labels: list[str], address: Callable[[int], str], *, alone: bool) -> dict[str, Period]:
        try:
            found = read_sheet_periods(labels, self.options.date_order, self.anchor, alone=alone)
        except DateOrderError as error:
            error.place = address(next(at for at, label in enumerate(labels) if error.label in label))
            raise
        if alone:
            found = found if self.of_column else parts_of_years(found, self.block.top_lines)
            found = shortened(found, self.block.notes, " ".join(column.header for column in self.columns))
        self._openings |= openings(found)
        found = {label: period for label, period in found.items() if label not in self._openings}
        self.labels |= found if alone else {}
        return found

    def _date_columns(self) -> None:
        # After many months, 累计 is only their sum.
        proper = [heading for heading in self.headings if not SUMMARY.fullmatch(fold(heading.period))]
        headings = proper if len({h.period for h in proper} - {""}) > 5 else self.headings
        stated = in_sequence([self._with_year_end(heading.period) for heading in headings])
        labels = [label or heading.text for label, heading in zip(stated, headings, strict=True)]
        found = self._read(labels, lambda at: self._header_cell(headings[at]), alone=not self.time)
        self.of_column = {
            h.column: found[label] for h, label in zip(headings, stated, strict=True) if label in found
        }
        if self.of_column:
            self._align_years(headings)
            if self.anchor:
                self.of_column |= dict.fromkeys(self._under_title(headings), self.anchor)
            self.of_column |= _latest_twins(headings, self.of_column)
            self.of_column |= measure_periods(headings, self.of_column)

    def _align_years(self, headings: list[Heading]) -> None:
        """Beside "Year to March 2025" or "FY2025", the year in "Charge rate 2025" is that one."""
        own = {p.end.year: p for h in headings if not h.name.name and (p := self.of_column.get(h.column))}
        for heading in headings:
            year = own.get(int(heading.period)) if heading.name.name and heading.period.isdecimal() else None
            if year and year.months == 12:
                self.of_column[heading.column] = self.labels[heading.period] = year

    def _under_title(self, headings: list[Heading]) -> list[int]:
        """Undated columns that are for the title's period: "Revenue" beside "Seats 2023", or one "Amount"."""
        undated = [h for h in headings if h.column not in self.of_column and not h.period]
        if own := _stand_alone(headings):
            return own
        amounts = [h.column for h in undated if h.measure and measure_kind(h.measure) == "value"]
        return amounts if len(amounts) == 1 and self.anchor not in self.of_column.values() else []

    def _with_year_end(self, label: str) -> str:
        """A corner such as "Year to 31 March" says when the bare years beside it end."""
        corner = read_label(self.columns[0].header).name
        ended = parse_period(f"{corner} {label}") if label.isdecimal() and corner else None
        return f"{corner} {label}" if ended and ended.months == 12 and ended.end.month != 12 else label

    def _header_cell(self, heading: Heading) -> str:
        return self.block.address(self.block.header[-1], heading.column)

    def _leave_out_undated(self) -> None:
        kept = {*self.of_column, *_stand_alone(self.headings)}
        names = {heading.name.name for heading in self.headings if heading.column in self.of_column}
        for other in self.headings:
            name = other.name.name
            if other.column in kept or other.period or self.time or _is_summary(other.text):
                continue
            if name and name not in names and not _MAY_BE_PERIOD.search(name):
                own = "" if measure_kind(other.measure) == "value" else other.measure
                other.measure, other.name, other.is_aside = f"{name} {own}".strip(), Label(""), True
            if other.is_aside or measure_kind(other.measure) == "budget":
                kept.add(other.column)
        undated = {h.column: h for h in self.headings if h.column not in kept}
        for column in self.columns:
            if heading := undated.get(column.index):
                column.role = "ignored"
                if column.cells and not _is_summary(heading.text) and heading.period not in self._openings:
                    place = self._header_cell(heading)
                    self.warnings.append(notice("undated_column", place=place, text=heading.text[:40]))
        self.headings = [heading for heading in self.headings if heading.column not in undated]

    def date_labels(self, column: Column) -> None:
        """一季度单量 and 二季度单量 are one line, in two periods."""
        rows = self.block.data[:_MOST_LABELS]
        texts = {row: tidy(self.block.sheet.rows[row][column.index]) for row in rows}
        parts = {row: period_within(text) for row, text in texts.items()}
        parts = {
            row: (stamp, rest) for row, (stamp, rest) in parts.items() if texts[row].startswith(stamp or "\n")
        }
        names = Counter(rest for _, rest in set(parts.values()) if rest)
        found = read_sheet_periods([stamp for stamp, _ in parts.values()], None, self.anchor, alone=True)
        is_alike = len({period[1:] for period in found.values() if period.months}) == 1
        if len(parts) < len(self.block.data) or len(names) < 2 or max(names.values()) < 2 or not is_alike:
            return
        if all(stamp in found and rest for stamp, rest in parts.values()):
            self.labels |= found
            self.of_row = {row: found[stamp] for row, (stamp, _) in parts.items()}
            self.row_names = {row: rest for row, (_, rest) in parts.items()}

    def date_rows(self, *, repeats: bool) -> None:
        """`repeats` says that several rows may share a period, which is then written once."""
        block, column = self.block, self.time[-1].index
        labels = period_labels(block, self.time, repeats=repeats)
        if spans := first_with(self.columns, "span"):
            labels = with_spans(labels, block.sheet.rows.column(spans.index, block.body))
        alone = not any(period.calendar not in ("relative", "yearless") for period in self.of_column.values())
        found = self._read(labels, lambda at: block.address(block.body[at], column), alone=alone)
        for row, label in zip(block.body, labels, strict=True):
            if label in found:
                self.of_row[row] = found[label]
            elif row in block.text_rows or label in self._openings:
                continue
            elif not any(map(_is_summary, block.sheet.rows[row][: column + 2])):
                key = "undated_row" if label else "blank_period"
                self.warnings.append(notice(key, place=block.address(row, column), text=label[:40]))
        # An empty row counts if it is one of the series, and not a heading such as 2024年 over the months.
        empty = block.text_rows & self.of_row.keys()
        lengths = (
            {period.months for row, period in self.of_row.items() if row not in empty} if empty else set()
        )
        for row in empty:
            if self.of_row[row].months not in lengths or not block.sheet.rows[row][column].strip():
                del self.of_row[row]


def _pair_year_ago(headings: list[Heading], figures: list[Column]) -> None:
    """Beside both 本月 and 本年累计, 上年同期 goes with the one of its size, or else the one before it."""
    values = [
        (h, c.size) for h, c in zip(headings, figures, strict=True) if measure_kind(h.measure) == "value"
    ]
    for heading, size in values:
        if parse_period(heading.period) != YEAR_AGO:
            continue
        rivals = [
            (h, s) for h, s in values if h.name == heading.name and parse_period(h.period) in _YEAR_BEFORE
        ]
        if len({parse_period(h.period) for h, _ in rivals}) < 2 or not (size and all(s for _, s in rivals)):
            continue
        (near, gap), (_, next_gap), *_ = sorted(
            ((h, abs(log(s / size))) for h, s in rivals), key=itemgetter(1)
        )
        before = [h for h, _ in rivals if h.column < heading.column]
        chosen = near if next_gap > 2 * gap or not before else before[-1]
        heading.period = _YEAR_BEFORE[parse_period(chosen.period)][heading.period.isascii()]


def _latest_twins(headings: list[Heading], periods: dict[int, Period]) -> dict[int, Period]:
    """Between 2025年6月末余额 and 2024年末不良率, a plain 不良率 is for the later date."""
    latest, left, found = max(periods.values()), None, {}
    for heading in headings:
        left = periods.get(heading.column, left)
        if heading.column in periods or heading.period or not heading.name.name or left != latest:
            continue
        twins = (h for h in headings if (h.name, h.measure) == (heading.name, heading.measure))
        dates = [periods[twin.column] for twin in twins if twin.column in periods]
        if dates and all(date.end < latest.end and date[1:] == latest[1:] for date in dates):
            found[heading.column] = latest
    return found


def _stand_alone(headings: list[Heading]) -> list[int]:
    """If every dated column has a name, an undated one is another quantity: "Beds" by "Visits 2024"."""
    if not all(h.name.name for h in headings if h.period):
        return []
    names = {h.name.name for h in headings if h.period}
    named = [h for h in headings if not h.period and h.name.name]
    undated = [h for h in named if not (h.measure and h.name.name in names)]
    # Beside "Profit 2023" and "Profit 2024", "Total assets" is not their sum, as "Total profit" may be.
    others = (h for h in undated if not any(fold(name) in fold(h.text) for name in names))
    totals = [h for h in others if name_quantities([h.name.name])]
    return [h.column for h in undated if h in totals or not _is_summary(h.text)]


def _is_summary(label: str) -> bool:
    name = fold(read_label(label).name)
    return bool(TOTAL.fullmatch(name) or SUMMARY.fullmatch(name))
