"""One block, understood: the period, entity and name of each of its rows and columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from jiedu.errors import AmbiguousError, NoDataError
from jiedu.language.notices import notice
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.language.units import PERCENT
from jiedu.tables.axes import Axes
from jiedu.tables.bases import is_everyones
from jiedu.tables.blocks import Block
from jiedu.tables.captions import Caption, quantity_in
from jiedu.tables.columns import Column, read_columns
from jiedu.tables.heading import Heading
from jiedu.tables.keys import entity_names, find_keys
from jiedu.tables.labels import Label, read_label
from jiedu.tables.options import ReadOptions
from jiedu.tables.records import Region
from jiedu.tables.vocabulary import (
    COMPANY,
    SAMPLE,
    SCOPE,
    TIME_ROLES,
    TOTAL,
    is_amount_name,
    measure_kind,
    name_quantities,
)

_NO_ENTITY = re.compile(
    r"计划|预算|目标|完成|累计|全年|\d月|[借贷]方|基[线准期]|= ?100"
    r"|\b(?:[Aa]ctual|[Bb]udget|[Bb]aseline|YTD|Debit|Credit|Qty|Quantity)$|^数量$"
)
# Such a row is about the others, and is in none of the columns' units.
_ABOUT_ROWS = re.compile(
    r"(?:\w+ )?(?:quartile rank(?:ing)?|rank(?:ing)?)|quartile|(?:un)?weighted base|base \(.*\)|sample size"
    r"|(?:同类|四分位)?排名|样本[量数]",
    re.I,
)


class Layout:
    """Raises a JieduError, without the file's name, if the block cannot be read in exactly one way."""

    def __init__(self, block: Block, caption: Caption, options: ReadOptions) -> None:
        self.block, self.caption, self.options = block, caption, options
        self.warnings: list[str] = []
        self.columns = read_columns(block)
        self._check_header()
        self._check_widths()
        self.axes = Axes(block, self.columns, caption, options)
        self.headings = self.axes.headings
        # Under the title 地区生产总值, the rows of a column 地区 are places and not indicators.
        is_quantity = name_quantities([caption.subject]) or is_amount_name(quantity_in(caption.subject))
        is_titled = is_quantity and self.columns[0].role == "dimension"
        self._take_items_for_things()
        self.keys = find_keys(block, self.columns, self.axes.time, has_names=bool(self.names) or is_titled)
        self._check_labels()
        self._drop_idle_name()
        if self.axes.time:
            self.axes.date_rows(repeats=bool(self.keys.entity or self.keys.indicator))
        elif self.keys.indicator and not self.axes.of_column:
            self.axes.date_labels(self.keys.indicator)
        self.warnings += self.axes.warnings
        self.entity_of_column = self._take_entities_from_header()
        self.are_companies = self.keys.are_companies or bool(self.entity_of_column)
        self.rows_of = self._rows_of()

    @property
    def names(self) -> list[str]:
        """Those over the columns of figures: 收入 and 成本, or none."""
        return list(dict.fromkeys(heading.name.name for heading in self.headings if heading.name.name))

    def headings_of(self, entity: str) -> list[Heading]:
        return [h for h in self.headings if self.entity_of_column.get(h.column, entity) == entity]

    def _check_header(self) -> None:
        block = self.block
        figures = [column for column in self.columns if column.role == "figures"]
        all_seen = len(block.sheet.rows.sample(block.data)) == len(block.data)
        if not figures or (all_seen and not any(column.cells for column in figures)):
            raise NoDataError(
                "There are no figures here, only labels, codes or dates.",
                "If the cells hold formulas, open the file in a spreadsheet program and save it again.",
                place=block.address(block.data[0], block.columns.start),
            )
        if not any(column.parts for column in figures) and (len(figures) > 1 or len(block.data) < 2):
            raise AmbiguousError(
                "These figures have no header to say what they are.",
                "Add a header row, or pass --header-row.",
                place=block.address(block.data[0], figures[0].index),
            )
        for column in figures:
            if not column.parts and len(figures) > 1:
                column.role = "ignored"
                place = block.address(block.header[-1], column.index)
                self.warnings.append(notice("no_header", place=place))

    def _check_widths(self) -> None:
        """In a csv, 1,250 without quotation marks is two cells, and moves every cell after it."""
        block, grid = self.block, self.block.sheet.rows
        width = max((grid.lines[row].count(grid.separator) + 1 for row in block.header), default=grid.width)
        if not block.sheet.is_delimited or width == grid.width:
            return
        for row in block.data:
            if any(cell.strip() for cell in grid[row][width:]):
                raise AmbiguousError(
                    f"This row has more cells than the header's {width}.",
                    'Put quotation marks round any cell that holds the separator, such as "1,250".',
                    place=block.address(row, width),
                )

    def _take_items_for_things(self) -> None:
        """Under "Item", bolts and belts with a cost and a value each are things to compare."""
        if self.axes.time or not _several_quantities(self.names):
            return
        for column in (column for column in self.columns if column.role == "indicator"):
            if not any(name_quantities([cell]) or is_amount_name(cell) for cell in column.cells):
                column.role = "dimension"

    def _check_labels(self) -> None:
        if self.axes.time or self.keys.entity or self.keys.indicator or len(self.block.data) == 1:
            return
        first = self.columns[0]
        why = f", and {first.cells[0]!r} is not a period that jiedu knows" if first.cells else ""
        raise AmbiguousError(
            f"No column names the rows{why}.",
            "Give each row a label, or a period such as 2024-06.",
            place=self.block.address(self.block.data[0], first.index),
        )

    def _drop_idle_name(self) -> None:
        """Where the rows name the costs, 实际支出 beside 预算 only says which column is the actual."""
        has_budget = any(measure_kind(heading.measure) == "budget" for heading in self.headings)
        is_shared = len(self.names) == 1 and all(heading.name.name for heading in self.headings)
        if self.keys.indicator and has_budget and is_shared and is_amount_name(self.names[0]):
            for heading in self.headings:
                heading.name = Label("")

    def _take_entities_from_header(self) -> dict[int, str]:
        """甲公司 and 乙公司 over the columns, where the rows or a lower tier name the indicators."""
        if self.keys.entity:
            return {}
        headings, found = self.headings, {}
        groups = list(dict.fromkeys(heading.group for heading in headings))
        if all(groups) and len(self.names) < len(headings) and _are_entities(groups):
            for heading in headings:
                found[heading.column], heading.group = heading.group, ""
        elif self.keys.indicator and _are_entities(self.names):
            bare = [heading for heading in headings if not heading.name.name]
            headings = [heading for heading in headings if heading.name.name]
            if bare:
                are_kpis = len({read_label(cell).unit for cell in self.keys.indicator.cells}) > 1
                if not (are_kpis and all(is_everyones(each, headings, self.block) for each in bare)):
                    return {}
            repeated = Counter(fold(heading.name.name) for heading in headings) - Counter(
                map(fold, self.names)
            )
            if repeated and all(map(TOTAL.fullmatch, repeated)):
                return {}  # Only the total has a history, so the other columns are its parts.
            for heading in headings:
                found[heading.column], heading.name = heading.name.name, Label("")
        return found

    def _rows_of(self) -> dict[str, list[int]]:
        """The rows of each entity. The one entity of a block that names none is ""."""
        block, keys = self.block, self.keys
        rows = list(self.axes.of_row) if self.axes.time else block.body if keys.indicator else block.data
        if self.entity_of_column:
            return dict.fromkeys(self.entity_of_column.values(), rows)
        if not keys.entity:
            return self._under_company_headings(rows) or {"": rows}
        rows_of = defaultdict(list)
        for row, name in zip(rows, entity_names(block, keys, rows), strict=True):
            rows_of[name].append(row)
        filled = {name: found for name, found in rows_of.items() if not block.text_rows.issuperset(found)}
        aside = {name for name in filled if _ABOUT_ROWS.fullmatch(name)}
        if self.caption.unit == PERCENT:
            aside |= set(filter(SAMPLE.fullmatch, filled))
        return {name: found for name, found in filled.items() if name not in aside} or filled

    def _under_company_headings(self, rows: list[int]) -> dict[str, list[int]]:
        """Where each company's name stands on a row of its own, above its figures."""
        grid = self.block.sheet.rows
        names = {}
        for row in sorted(self.block.text_rows):
            cells = [cell.strip() for cell in grid[row] if cell.strip()]
            if len(cells) == 1 and COMPANY.search(cells[0]):
                names[row] = read_label(cells[0]).name
        if self.caption.entity or len(names) < 2 or min(names) > self.block.data[0]:
            return {}
        self.are_companies = True
        stretches = zip(names, [*list(names)[1:], len(grid)], strict=True)
        return {names[start]: [row for row in rows if start < row < end] for start, end in stretches}

    @cached_property
    def periods(self) -> set[Period]:
        return set(self.axes.of_row.values()) | set(self.axes.of_column.values())

    @cached_property
    def is_ranking(self) -> bool:
        """Whether the entities are better described together than one by one."""
        if self.options.layout in ("ranking", "panel"):
            return self.options.layout == "ranking"
        if len(self.rows_of) < 2:
            return False
        one_period = len(self.periods) < 2
        one_indicator = not self.keys.indicator and len(self.names) < 2
        if self.are_companies:
            return one_period and one_indicator
        has_total = any(TOTAL.fullmatch(fold(name)) for name in self.rows_of)
        one_row_each = not self.axes.time and not self.keys.indicator
        return one_period or one_indicator or has_total or one_row_each

    @property
    def region(self) -> Region:
        keys, block = self.keys, self.block
        unused = ("label", "dimension", "name", "indicator")
        roles: dict[int, str] = {
            column.index: "ignored" if column.role in unused else column.role
            for column in self.columns
            if column.role != "empty"
        }
        keyed: dict[str, Sequence[Column | None]] = {
            "group": [keys.group],
            "entity": keys.entity,
            "indicator": [keys.indicator, *keys.steps],
        }
        roles |= {column.index: role for role, columns in keyed.items() for column in columns if column}
        labels = tuple(at for at, role in roles.items() if role in (*keyed, *TIME_ROLES, "code", "measure"))
        rows = range(block.body[0], block.body[-1] + 1)
        return Region(
            block.sheet.name,
            self.caption.title,
            self.axes.direction,
            tuple(block.header),
            labels,
            rows,
            roles,
        )


def _several_quantities(names: list[str]) -> bool:
    """One alone may be the Sales department."""
    return sum(name_quantities([name]) or is_amount_name(name) for name in names) > 1


def _are_entities(names: list[str]) -> bool:
    if len(names) < 2:
        return False
    if 2 * sum(bool(COMPANY.search(name)) for name in names) > len(names):
        return True
    if _several_quantities(names) or any(_NO_ENTITY.search(name) for name in names):
        return False
    return not name_quantities(names) and not any(SCOPE.fullmatch(fold(name)) for name in names)
