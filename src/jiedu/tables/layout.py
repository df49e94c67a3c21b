"""One block, understood: the period, entity and name of each of its rows and columns."""

from collections import defaultdict
from functools import cached_property

from jiedu.errors import AmbiguousError, NoDataError
from jiedu.language.dates import parse_period
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.tables.blocks import Block
from jiedu.tables.captions import Caption
from jiedu.tables.columns import TIME_ROLES, Column, read_columns
from jiedu.tables.headings import Heading, measure_periods, read_headings
from jiedu.tables.keys import entity_names, find_keys, period_labels, time_columns
from jiedu.tables.labels import read_label
from jiedu.tables.options import ReadOptions
from jiedu.tables.records import Cell, Region
from jiedu.tables.timeline import DateOrderError, read_periods, with_years
from jiedu.tables.vocabulary import COMPANY, SCOPE, SUMMARY, TOTAL, name_quantities, role_of


class Layout:
    """Raises a JieduError, without the file's name, if the block cannot be read in one way only."""

    def __init__(self, block: Block, caption: Caption, options: ReadOptions) -> None:
        self.block, self.caption, self.options = block, caption, options
        self.anchor = options.period or caption.period
        self.warnings: list[str] = []
        self.labels: dict[str, Period] = {}  # Every period label in the block.
        self.columns = read_columns(block)
        time = [] if options.layout == "across" else time_columns(self.columns)
        self.headings = self._headings(time)
        time = self._settle_direction(time)
        self.column_periods = self._column_periods(dated_rows=bool(time))
        names = list(dict.fromkeys(heading.name.name for heading in self.headings if heading.name.name))
        self.keys = find_keys(block, self.columns, time, names)
        self._need_labels()
        self.row_periods = self._row_periods() if time else {}
        # Where the rows name the indicators, names over the columns are entities or kinds of measure.
        self.entities_across = bool(self.keys.indicator and not self.keys.entity) and _are_entities(names)
        self.are_companies = self.keys.are_companies or self.entities_across
        self.rows_of = self._rows_of(names)

    def address(self, row: int, column: int) -> str:
        return Cell(self.block.sheet.name, row, column).address

    def _headings(self, time: list[Column]) -> list[Heading]:
        block = self.block
        figures = [column for column in self.columns if column.role == "figures"]
        if not any(column.cells for column in figures) and len(block.sheet.rows.sample(block.data)) == len(
            block.data
        ):
            raise NoDataError(
                "There are no figures here, only labels, codes or dates.",
                "If the cells hold formulas, open the file in a spreadsheet program and save it again.",
                place=self.address(block.data[0], block.columns.start),
            )
        if not block.header and (len(figures) > 1 or len(block.data) < 2):
            raise AmbiguousError(
                "These figures have no header to say what they are.",
                "Add a header row, or pass --header-row.",
                place=self.address(block.data[0], figures[0].index),
            )
        self._check_widths()
        for column in figures:
            if block.header and not column.parts and len(figures) > 1:
                column.role = "ignored"
                self.warnings.append(
                    f"{self.address(block.header[-1], column.index)}: This column has no header, and was left out."
                )
        return read_headings(
            [column for column in figures if column.role == "figures"], dated_rows=bool(time)
        )

    def _check_widths(self) -> None:
        """In a csv, 1,250 without quotation marks is two cells, and moves every cell after it."""
        grid = self.block.sheet.rows
        if not self.block.sheet.is_delimited or not self.block.header:
            return
        width = max(grid.lines[row].count(grid.separator) for row in self.block.header) + 1
        for row in self.block.data if width < grid.width else ():
            if any(cell.strip() for cell in grid[row][width:]):
                raise AmbiguousError(
                    f"This row has more cells than the header's {width}.",
                    'Put quotation marks round any cell that holds the separator, such as "1,250".',
                    place=self.address(row, width),
                )

    def _settle_direction(self, time: list[Column]) -> list[Column]:
        """Dates both down and across are a table of months by years, or need a choice."""
        across = {p for heading in self.headings if (p := parse_period(heading.period, "dmy"))}
        down = {p for column in time[:1] for cell in column.cells if (p := parse_period(cell, "dmy"))}
        real_across, real_down = (
            any(p.calendar not in ("yearless", "relative") for p in ps) for ps in (across, down)
        )
        if self.options.layout == "down":
            if not time:
                raise AmbiguousError(
                    "No column holds periods.", "Leave out --layout down.", place=self._corner()
                )
            if real_down:
                self.headings = [
                    Heading(h.column, h.text, name=read_label(h.text), unit=h.unit) for h in self.headings
                ]
        elif self.options.layout == "across" and not across:
            raise AmbiguousError(
                "The header holds no periods.", "Check --layout and --header-row.", place=self._corner()
            )
        elif real_across and real_down:
            # Years down a schedule of payments, under the date of the report, are only labels.
            is_schedule = min(down).end.year >= max(across).end.year and min(down).months == 12
            if role_of(time[0].header) in TIME_ROLES or (time[0] is self.columns[0] and not is_schedule):
                raise AmbiguousError(
                    "Both the header and this column hold periods.",
                    "Pass --layout across or --layout down to say where the figures' periods are.",
                    place=self.address(self.block.data[0], time[0].index),
                )
            time = []
        for column in self.columns:
            if column.role in TIME_ROLES and column not in time:
                column.role = "label" if column is self.columns[0] else "ignored"
        return time

    def _corner(self) -> str:
        return self.address((self.block.header or self.block.data)[0], self.block.columns.start)

    def _read(
        self, labels: list[str], cells: list[tuple[int, int]], *, dated: bool = True
    ) -> dict[str, Period]:
        try:
            return read_periods(labels, self.options.date_order, self.anchor if dated else None)
        except DateOrderError as error:
            raise AmbiguousError(
                f"The date {error.label} could be day first or month first.",
                "Pass --date-order dmy or --date-order mdy.",
                place=self.address(*cells[labels.index(error.label)]),
            ) from error

    def _column_periods(self, *, dated_rows: bool) -> dict[int, Period]:
        headings = self.headings
        if len({p for h in headings if (p := parse_period(h.period)) and p.calendar != "relative"}) > 2:
            headings = [h for h in headings if not SUMMARY.fullmatch(fold(h.period))]
        labels = [
            label or heading.text
            for label, heading in zip(with_years([h.period for h in headings]), headings, strict=True)
        ]
        cells = [(self.block.header[-1], heading.column) for heading in headings] if self.block.header else []
        found = self._read(labels, cells, dated=not dated_rows) if any(h.period for h in headings) else {}
        periods = {
            h.column: found[label]
            for h, label in zip(headings, labels, strict=True)
            if h.period and label in found
        }
        if not dated_rows:
            self.labels |= found
        if periods:
            self._date_the_rest(headings, periods)
        return periods

    def _date_the_rest(self, headings: list[Heading], periods: dict[int, Period]) -> None:
        """Give 占比 and 同比 columns the period that they go with, and leave out other undated ones."""
        periods |= measure_periods(headings, periods)
        for heading in self.headings:
            if heading.column not in periods:
                column = next(column for column in self.columns if column.index == heading.column)
                column.role = "ignored"
                if column.cells and not _is_summary(heading.text):
                    place = self.address(self.block.header[-1], heading.column)
                    self.warnings.append(
                        f"{place}: {heading.text[:40]!r} is not a period, so its column was left out."
                    )
        self.headings = [heading for heading in self.headings if heading.column in periods]

    def _need_labels(self) -> None:
        keys = self.keys
        if keys.time or keys.entity or keys.indicator or len(self.block.data) == 1:
            return
        first = self.columns[0]
        if len(self.headings) > 1 and first.index == self.headings[0].column and not self.headings[0].period:
            raise AmbiguousError(
                f"No column names the rows, and {first.cells[0]!r} is not a period that jiedu knows."
                if first.cells
                else "No column names the rows.",
                "Give each row a label or a period, such as 2024-06.",
                place=self.address(self.block.data[0], first.index),
            )
        raise AmbiguousError(
            "No column names the rows.", "Give each row a label or a period.", place=self._corner()
        )

    def _row_periods(self) -> dict[int, Period]:
        keys, rows = self.keys, self.block.body
        labels = period_labels(self.block, keys.time, rows, repeats=bool(keys.entity or keys.indicator))
        column = keys.time[-1].index
        by_years = any(period.calendar != "relative" for period in self.column_periods.values())
        found = self._read(labels, [(row, column) for row in rows], dated=not by_years)
        self.labels |= {} if by_years else found
        periods = {row: found[label] for row, label in zip(rows, labels, strict=True) if label in found}
        if len(periods) < len(rows):
            lost = [
                (r, label)
                for r, label in zip(rows, labels, strict=True)
                if r not in periods and r not in self.block.text_rows
            ]
            lost = [
                (r, label)
                for r, label in lost
                if not any(map(_is_summary, self.block.sheet.rows[r][: column + 2]))
            ]
            for row, label in lost[:5]:
                what = f"{label[:40]!r} is not a period" if label else "The period is blank"
                more = f", as were {len(lost) - 5} more" if len(lost) > 5 and row == lost[4][0] else ""
                self.warnings.append(f"{self.address(row, column)}: {what}, so its row was left out{more}.")
        return periods

    def _rows_of(self, names: list[str]) -> dict[str, list[int]]:
        """The rows of each entity. The one entity of a block that names none is ""."""
        block, keys = self.block, self.keys
        rows = block.body if keys.indicator else block.data
        if keys.time:
            rows = [row for row in block.body if row in self.row_periods]
            if (
                block.text_rows
            ):  # An empty row counts if it is one of the series, and not a heading such as 2024年.
                lengths = {self.row_periods[row].months for row in rows if row not in block.text_rows}
                dated = {row for row in block.text_rows if block.sheet.rows[row][keys.time[-1].index].strip()}
                rows = [
                    r
                    for r in rows
                    if r not in block.text_rows or (r in dated and self.row_periods[r].months in lengths)
                ]
        if self.entities_across:
            return dict.fromkeys(names, rows)
        if not keys.entity:
            return self._under_company_headings(rows) or {"": rows}
        rows_of = defaultdict(list)
        for row, name in zip(rows, entity_names(block, keys, rows), strict=True):
            rows_of[name].append(row)
        return {name: found for name, found in rows_of.items() if not block.text_rows.issuperset(found)}

    def _under_company_headings(self, rows: list[int]) -> dict[str, list[int]]:
        """Where each company's name stands on a row of its own, above its figures."""
        grid = self.block.sheet.rows
        lone = {
            row: cells
            for row in sorted(self.block.text_rows)
            if len(cells := list(filter(str.strip, grid[row]))) == 1
        }
        starts = {
            row: read_label(cells[0]).name for row, cells in lone.items() if COMPANY.search(cells[0].strip())
        }
        if self.caption.entity or len(starts) < 2 or min(starts) > self.block.data[0]:
            return {}
        self.are_companies = True
        ends = [*list(starts)[1:], len(grid)]
        return {
            starts[start]: [row for row in rows if start < row < end]
            for start, end in zip(starts, ends, strict=True)
        }

    @cached_property
    def periods(self) -> set[Period]:
        return set(self.row_periods.values()) | set(self.column_periods.values())

    @cached_property
    def is_ranking(self) -> bool:
        """Whether the entities are better described together than one by one."""
        if len(self.rows_of) < 2 or self.options.layout in ("ranking", "panel"):
            return self.options.layout == "ranking"
        one_period = len(self.periods) < 2
        one_indicator = not self.keys.indicator and len({heading.name.name for heading in self.headings}) == 1
        if self.are_companies:
            return one_period and one_indicator
        has_total = any(TOTAL.fullmatch(fold(name)) for name in self.rows_of)
        return one_period or one_indicator or has_total or not self.keys.time and not self.keys.indicator

    @property
    def region(self) -> Region:
        keys, block = self.keys, self.block
        roles = {column.index: column.role for column in self.columns if column.role != "empty"}
        described = {"label": "ignored", "dimension": "ignored", "name": "ignored", "indicator": "ignored"}
        names: dict[int, str] = {at: described.get(role, role) for at, role in roles.items()}
        keyed = {"group": [keys.group], "entity": keys.entity, "indicator": [keys.indicator]}
        names |= {column.index: role for role, columns in keyed.items() for column in columns if column}
        labels = [at for at, role in names.items() if role in (*keyed, *TIME_ROLES, "code", "measure")]
        layout = "periods down" if keys.time else "periods across" if self.column_periods else "no periods"
        rows = range(block.body[0], block.body[-1] + 1)
        return Region(
            block.sheet.name, self.caption.title, layout, tuple(block.header), tuple(labels), rows, names
        )


def _is_summary(label: str) -> bool:
    name = fold(read_label(label).name)
    return bool(TOTAL.fullmatch(name) or SUMMARY.fullmatch(name))


def _are_entities(names: list[str]) -> bool:
    if sum(bool(COMPANY.search(name)) for name in names) * 2 > len(names) > 1:
        return True
    return (
        len(names) > 1
        and not name_quantities(names)
        and not any(SCOPE.fullmatch(fold(name)) for name in names)
    )
