"""What a row and a column together say of the cell where they meet: its name, period and unit."""

import re
from math import log10
from typing import NamedTuple

from jiedu.language.dates import parse_period
from jiedu.language.numbers import is_missing
from jiedu.language.periods import CLOSING, OPENING, Period
from jiedu.language.script import fold, has_han
from jiedu.language.units import CURRENCIES, NO_UNIT, PERCENT, POINTS, Unit, parse_unit, stated_unit
from jiedu.tables.captions import name_for_figures, quantity_in
from jiedu.tables.heading import Heading
from jiedu.tables.labels import Label, completed, inherited, is_per_share, signed_currency, tidy
from jiedu.tables.layout import Layout
from jiedu.tables.lines import Line
from jiedu.tables.plans import USED
from jiedu.tables.records import Role
from jiedu.tables.vocabulary import (
    BRIDGE,
    GRAND_TOTAL,
    LIFETIME,
    RATES,
    is_amount_name,
    measure_kind,
    role_of,
)

_PER_CENT_OF = re.compile(r"(?:%|per ?cent(?:age)?) of (\w.{0,40})", re.I)
_INDEX_BASE = re.compile(r"(?:[^()（）]*[(（])?([^()（）]+= ?100)[)）]?")
_RATE_NAME = re.compile(
    r"[率比速幅]|增长|%|growth|change|rate|ratio|margin|share|revision|inflation|yoy|\bro[aei]\b", re.I
)
_STEP = re.compile(r"^(?:change|revision)\b|^share change$|^vs\b|^[较比]", re.I)
_A_BUDGET = re.compile(r"^budget\b|\bbudget$|预算表?$", re.I)
_GAPS = re.compile(
    r"\b(?:variances?|differences?) (?:to|vs\.?|from|against) |\bbudget variances?(?: by \w+)?(?: \(.*)?$"
    r"|^changes? (?:on|from|vs\.?) (?:last|prior|previous) (?!.*%)"
    r"|[与较比](?:预算|计划|上年|去年)(?:同期)?的?(?:差[异额]|增减额)"
    r"|[同环]比(?:增减|变动)额|变动\(增加.?/减少",
    re.I,
)
_ON_PERIOD = re.compile(r"环比|\b(?:mom|qoq|(?:on|over|previous|prior)[ -](?:week|month|quarter))\b", re.I)
_MOVEMENT = re.compile(r" movements?\b|^movements? in |(?:增减)?变动(?:情况)?表?$", re.I)


class Slot(NamedTuple):
    """All of a record but its entity, its figure and its row."""

    column: int
    indicator: str
    period: Period | None
    unit: Unit
    exponent: str  # Appended to the digits, to scale them exactly.
    role: Role
    parent: str
    measure: str
    block: str
    borrows_unit: bool


class Slots:
    """`unnamed` is what to call a series that neither its header nor its caption names."""

    def __init__(self, layout: Layout, unnamed: str) -> None:
        self.layout = layout
        self.unnamed = unnamed
        headings = layout.headings
        self.titled = _quantity_titled(layout)
        # Under "Variance to budget", a row called "Net profit" holds no profit.
        self.holds_gaps = bool(_GAPS.search(layout.caption.title)) and not any(h.measure for h in headings)
        self.are_steps = _ON_PERIOD.search(layout.caption.title) is not None
        self.one_quantity = len(layout.names) < 2
        self.has_bare_budget = any(measure_kind(h.measure) == "budget" and not h.name.name for h in headings)
        self.column_units = _units_row(layout)
        # A column of currencies is for a whole row, ratios included. One that has other units too is exact.
        units = {_unit_in((cell,)) for c in layout.columns if c.role == "unit" for cell in c.cells}
        self.has_own_units = len(units) > 1 and not all(map(_is_bare_currency, units))
        # Beside "dozen" and "lb", a column in dollars holds prices.
        self.has_measures = all(unit.name not in ("%", *CURRENCIES) and unit.scale == 1 for unit in units)
        options = layout.options
        self.unit = options.stated_unit if options.unit else layout.caption.unit or NO_UNIT
        cells = [cell for column in layout.columns if column.role == "figures" for cell in column.cells]
        self.are_percentages = all("%" in cell for cell in cells)
        if not self.unit.name and layout.keys.indicator and not (layout.names or layout.entity_of_column):
            self.unit = self.unit._replace(name=signed_currency(cells))

    def at(self, heading: Heading, line: Line, member: Label, unit_cells: tuple[str, ...]) -> Slot:
        """`member` is the row's entity, perhaps a total or a part. It has a name if it is only a line."""
        layout = self.layout
        measure = line.measure if _says_more(line.measure) else heading.measure
        section = member.name if line.label.name and member.name else line.section or heading.group
        label = line.label if line.label.name else member
        if not label.name:
            unnamed = self.titled or self.unnamed
            if not (layout.caption.subject or layout.names) and any(
                h.measure == "余额" for h in layout.headings
            ):
                unnamed = "余额"
            elif heading.measure == "金额" and not layout.caption.subject:
                unnamed = heading.measure
            elif layout.names and not _says_more(heading.measure) and not self.has_bare_budget:
                unnamed = heading.measure or unnamed  # 余额 beside 收入 and 支出.
            label = heading.name if heading.name.name else Label(unnamed)
        # A quantity over the column, such as 毛利率, says more about the unit than the row's product does.
        quantity = heading.name.name or (line.section if is_per_share(line.section) else label.name)
        unit = self._unit(heading, line, quantity, measure, unit_cells)
        of_section = NO_UNIT if role_of(line.section) == "unit" else line.section_unit
        stated = (line.label.unit, of_section, member.unit, _unit_in(unit_cells))
        # "2024 £m" may stand over a count of stores, but 2024年（亿元） holds for every row.
        is_firm = heading.name.name or has_han(heading.text)
        is_own = heading.measure == "金额" or (is_firm and self._column_unit(heading) != NO_UNIT)
        borrows = unit != NO_UNIT and not is_own and all(own == NO_UNIT for own in stated)
        measure = measure if _says_more(measure) else ""
        whole = next((found[1] for found in map(_PER_CENT_OF.fullmatch, unit_cells) if found), "")
        whole = whole or ("GDP" if layout.caption.of_gdp and borrows else "")
        name = label.name + (f" (% of {whole})" if whole and unit == PERCENT else "")
        is_rate = (borrows and unit == PERCENT) or self.are_percentages
        if layout.caption.of_growth and is_rate and _is_level(name, measure, line, heading):
            zh, en = ("环比增速", " growth on the previous period") if self.are_steps else ("增速", " growth")
            name += zh if has_han(name) else en
        if self.holds_gaps and (line.label.name or heading.name.name):
            name += "差额" if has_han(name) else " variance"
        if label is not heading.name and (base := _INDEX_BASE.fullmatch(heading.name.name)):
            name += f"（{base[1]}）" if has_han(name) else f" ({base[1]})"
        elif label is not heading.name and USED.fullmatch(heading.name.name):  # So its budget stays one.
            name += heading.name.name if has_han(name) else f" {heading.name.name.lower()}"
        elif heading.name.name and label is not heading.name:
            measure = f"{heading.name.name} {measure}".strip()
        placed = member if member.role != "item" and not line.label.name else label
        axes = layout.axes
        is_titled = not (axes.time or axes.of_row or axes.of_column or LIFETIME.match(heading.name.name))
        period = axes.of_column.get(heading.column) or (axes.anchor if is_titled else None)
        block = " / ".join(filter(None, (layout.caption.title, section)))
        exponent = f"e{round(log10(unit.scale))}"
        role, parent = placed.role, placed.parent
        is_column = role == "total" and placed is heading.name and layout.is_ranking
        if is_column and not GRAND_TOTAL.fullmatch(fold(name)):
            role = "item"  # A bank's "Total assets" is one of a column of figures to be ranked.
        return Slot(heading.column, name, period, unit, exponent, role, parent, measure, block, borrows)

    def _column_unit(self, heading: Heading) -> Unit:
        return heading.unit if heading.unit != NO_UNIT else self.column_units.get(heading.column, NO_UNIT)

    def _unit(
        self, heading: Heading, line: Line, quantity: str, measure: str, cells: tuple[str, ...]
    ) -> Unit:
        """The nearest statement wins: the row's, the column's, the section's, then the caption's."""
        column = self._column_unit(heading)
        if heading.is_aside:
            return column
        own = line.label.unit
        beside = _unit_in(cells)
        is_amount = heading.measure == "金额" or heading.name.name.endswith("金额")
        if is_amount and beside.name not in (*CURRENCIES, "%"):  # It is the 数量 column's.
            beside = NO_UNIT
        if measure_kind(measure) in RATES:
            stated = (column, own if line.measure else NO_UNIT, line.section_unit)
            rate = next((unit for unit in stated if unit.name in ("%", "points")), NO_UNIT)
            if (
                rate == PERCENT
                and PERCENT in (own, beside)
                and not line.measure
                and measure_kind(measure) == "growth"
            ):
                return POINTS  # Statistical tables give a rate's change in points, in the same column.
            if rate != NO_UNIT or measure.lower() != "change":  # A bare "Change" may be an amount.
                return rate
        if heading.name.is_count or (line.label.is_count and not heading.name.name):
            return NO_UNIT
        wide = line.section_unit if line.section_unit != NO_UNIT else self.unit
        is_step = len(self.layout.headings) > 1 and _STEP.search(heading.name.name)
        if is_step and wide == PERCENT and column == NO_UNIT:
            return NO_UNIT  # Beside percentages, a change may be in points.
        if own == NO_UNIT and self.one_quantity and (self.has_own_units or not _is_bare_currency(beside)):
            own = beside
        else:  # It is for the whole row, which may hold ratios too.
            wide = completed(beside, wide)
        is_bridge = own == NO_UNIT and BRIDGE.search(self.layout.caption.title)  # Its "Volume" is money too.
        is_price = heading.name.name.lower().endswith(("价", "价格", "price", "unit cost"))
        is_price = is_price or (self.has_measures and _is_bare_currency(column) and not heading.name.name)
        if is_price and beside.name not in ("", "%", *CURRENCIES) and not column.per:
            return completed(column, self.unit)._replace(per=beside.name)  # Each row's is for its own unit.
        if is_bridge or (column != NO_UNIT and heading.name.name):
            return completed(column, wide)
        if column != NO_UNIT and own == NO_UNIT:
            if not has_han(heading.text):  # A filing's "in thousands" holds for each of its currencies.
                wide = wide._replace(name="")
            return inherited(quantity, completed(column, wide), line.small)
        share_scale = self.layout.caption.share_scale
        if share_scale and (own.name == "shares" or (own == NO_UNIT and "shares" in quantity.lower())):
            return Unit("shares", share_scale)
        return completed(own, inherited(quantity, wide, line.small))


def _quantity_titled(layout: Layout) -> str:
    """What the title calls the figures that no header names. "" if it would misname them."""
    subject = layout.caption.subject
    if layout.names and not is_amount_name(quantity_in(subject)):
        unnamed = [heading for heading in layout.headings if not heading.name.name]
        if unnamed and all(measure_kind(h.measure) in ("budget", "attainment") for h in unnamed):
            return ""  # Such a column goes by its own header.
    if _A_BUDGET.search(quantity_in(subject)) and any(
        measure_kind(h.measure) == "budget" for h in layout.headings
    ):
        return ""  # The actuals are no budget.
    if {OPENING, CLOSING} <= {parse_period(heading.period) for heading in layout.headings}:
        subject = _MOVEMENT.sub("", subject)  # These columns are balances, and not their movement.
    return name_for_figures(subject)


def _is_level(name: str, measure: str, line: Line, heading: Heading) -> bool:
    """Whether a row or a column goes by a name that does not show it to be a percentage."""
    is_named = bool(line.label.name) != bool(heading.name.name)
    return is_named and not measure and not _RATE_NAME.search(name)


def _says_more(measure: str) -> bool:
    """金额 and "Actual" only say that a figure is the plain one."""
    return measure_kind(measure) != "value"


def _is_bare_currency(unit: Unit) -> bool:
    return unit.name in CURRENCIES and unit == Unit(unit.name)


def _unit_in(cells: tuple[str, ...]) -> Unit:
    """What a row's cells under 单位 and 币种 say."""
    if any(map(_PER_CENT_OF.fullmatch, cells)):
        return PERCENT
    words = [tidy(cell) for cell in cells if parse_unit(cell) or not is_missing(cell)]
    return parse_unit(" ".join(words)) or stated_unit(words[0] if words else "")


def _units_row(layout: Layout) -> dict[int, Unit]:
    """Each column's unit, where a row such as "单位, 万元, 万元" gives it."""
    for cells in layout.block.first_text_rows:
        if any(role_of(cell) == "unit" for cell in cells[: layout.headings[0].column]):
            return {h.column: unit for h in layout.headings if (unit := parse_unit(cells[h.column]))}
    return {}
