"""Totals and their parts, and rankings. A total is believed only where its parts add up to it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from jiedu.facts.fact import Fact, rank, share
from jiedu.facts.series import Series
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.language.units import PERCENT
from jiedu.tables.vocabulary import ELIMINATION, GRAND_TOTAL, WINDOW, measure_kind, name_quantities

if TYPE_CHECKING:
    from jiedu.facts.subject import Facts

_AGGREGATE = re.compile(
    r"总[额数量]$|^oecd\b|^(?:high|low|(?:upper |lower )?middle)[- ]income$"
    r"|^(?:net|week)$|^全体|平均|均值|中位|中值|^全[国球省市部]$|^世界$|\b(?:average|median)\b"
    r"|^营业总?收入$|^(?:top (?:\d+|three|five|ten)|(?:\d+|three|five|ten) largest) [a-z]+s$"
    r"|^(?:world(?:wide)?|global|overall|all|mean|nationwide"
    r"|eu(?:[- ]?2\d)?|european union|euro ?(?:area|zone))\W*$"
)
_REMAINDER = re.compile(
    r"^其[他它余].{0,3}$|^(?:all )?others?(?: \w+)?(?: \(.*)?\W*$"
    rf"|{ELIMINATION.pattern}|^rest of|^(?:don.t know|not sure|no answer|none of|unknown)"
)
_STATISTIC = re.compile(
    r"(?:行业|同行业?|可比公司|同类|样本|算术)*(?:平均[值数]?|均值|中位[数值]|中值)"
    r"|(?:(?:peers?|group|sector|industry) )*(?:average|median|mean)"
)
_DEDUCTION = re.compile(
    r"allowance|discount|deduction|refund|rebate|cost|expense|payment|drawdown|adjustment|write.?off"
    r"|折[扣让]|支出|成本|费|回撤|退[款货]",
    re.I,
)
_OWN_CURRENCY = re.compile(r"local currenc|\(local\)|原币|当地货币", re.I)
_CHANGE = re.compile(r"change|reduction|幅度?$|变[动化]|增减", re.I)
_BENCHMARK = re.compile(r"benchmark|index|基准", re.I)
_EXCESS = re.compile(
    r"(?:relative|excess|active|out-?performance|difference)(?: \w+)?|超额(?:收益|回报)率?", re.I
)
_LOOKING_BACK = re.compile(r"^(?:过去|最?近|last |past |since |ytd$)")
_PLACE = re.compile(r"\b(?:rank|ranking|position|pos)\W*$|^rank\b|(?:排名|名次|位次)$", re.I)
_SUB_ROWS = 8
_LONGEST_CUTS = 40  # Rows.
_SOURCED = ("revenue", "total_revenue", "main_revenue", "fiscal_revenue", "retail_sales")
_SLIVER = 0.08  # Rows that come to less of a total may be its unit prices, and no parts of it.
_BY_CHANCE = 30  # Smaller counts often add up by chance.
_DIFFERENCE = re.compile(
    r"差[异额]|结余|盈余|赤字|[期年月]初|结转|[上昨][日月期年]末?(?:余额|结存|库存)"
    r"|\b(?:difference|variance|surplus|deficit|remaining|opening|beginning|starting|balance at)\b"
    r"|^(?:as )?at \d|brought forward|\bb/f"
)


@dataclass(eq=False)
class Breakdown:
    total: Series | None  # None for a ranking.
    parts: list[Series]

    def ranked(self, period: Period | None = None) -> list[Fact]:
        """The parts' figures, largest first."""
        values = [fact for part in self.parts if (fact := part.value(period))]
        return sorted(values, key=lambda fact: (-fact.value, fact.entity, fact.series.label))

    def rank(self, part: Series, period: Period | None = None) -> Fact | None:
        own = part.value(period) if part in self.parts else None
        return own and rank(own, self.ranked(period)[::-1])

    def share(self, part: Series, period: Period | None = None) -> Fact | None:
        return share(part.value(period), self.total.value(period)) if self.total else None

    def contribution(
        self, part: Series, period: Period | None = None, base: Period | None = None
    ) -> Fact | None:
        """The part's change as a percentage of the total's. Its state is that of the part's own change."""
        if self.total is None:
            return None
        whole = self.total.between(period, base, "amount") if base else self.total.change(period, "amount")
        if whole is None or whole.base is None or whole.state == "flat" or whole.kind != "amount":
            return None
        own = part.between(whole.period, whole.base, "amount")
        if own is None:
            return None
        fact = Fact(
            "contribution", part, own.period, own.value / whole.value * 100, PERCENT, 2, None, (own, whole)
        )
        fact.base, fact.state, fact.against, fact.expression = own.base, own.state, whole.against, "{0} ÷ {1}"
        return fact


def is_remainder(series: Series) -> bool:
    """Whether a row, such as "Others", gathers what the table does not list."""
    is_listed = series.entity != series.facts.own
    names = (series.entity,) if is_listed else (series.entity, series.label)
    return any(_REMAINDER.search(fold(name)) for name in names)


def is_place(series: Series) -> bool:
    """A position in a league table, where a smaller number is a higher place, so no verb of ours fits."""
    is_named = "place" in series.indicator.traits or _PLACE.search(series.label) is not None
    return is_named and not series.key and not series.unit.name


def is_statistic(entity: str) -> bool:
    """An average or a median of a panel's rows. Its ratios cannot be worked out from its own figures."""
    return _STATISTIC.fullmatch(fold(entity)) is not None


def is_misranked(series: Series) -> bool:
    """Whether "highest" would mislead: a deduction or a cut with a minus sign, or sums in many currencies."""
    if _OWN_CURRENCY.search(series.label) and series.unit.name != "%":
        return True
    is_amount = series.unit.name != "%" and not (series.indicator.kind == "rate" or series.indicator.nature)
    is_cut = not series.facts.table.is_pair and (is_amount or _CHANGE.search(series.label))
    return bool(is_cut or _DEDUCTION.search(series.label)) and max(series.printed_values(), default=1) < 0


def is_member(series: Series) -> bool:
    """Whether a row stands for one thing, and not for a total, an average or part of another row."""
    return series.role == "item" and not _AGGREGATE.search(fold(series.entity))


def sums_its_row(series: Series) -> bool:
    """Whether it stands in a ranking's column of totals."""
    return series.facts.table.is_ranking and GRAND_TOTAL.fullmatch(fold(series.label)) is not None


def find_breakdowns(facts: Facts) -> list[Breakdown]:
    filled = [series for series in facts.series if series.records]
    found = list(_across_entities(filled)) if len(facts.entities) > 1 else []
    for key, part_keys in facts.panel.catalogue.sums.items():
        total = facts.reported(key)
        if total:
            parts = [part for part_key in part_keys if (part := facts.reported(part_key))]
            if _adds_up(total, parts):
                found.append(Breakdown(total, parts))
    blocks: dict[tuple[str, ...], list[Series]] = defaultdict(list)
    for series in filled:
        if series.role != "part" and (
            series.meaning.aspect == "value"
            or (series.meaning.aspect == "other" and not measure_kind(series.measure))
        ):
            blocks[series.entity, series.block, series.measure, series.unit.name].append(series)
    found += _by_outline(filled) if len(facts.entities) == 1 else []
    taken = {breakdown.total for breakdown in found}
    down = [new for rows in blocks.values() for new in _down_rows(rows) if new.total not in taken]
    found += _not_by_chance(down, filled)
    # One segment's assets, revenue and profit are no rivals.
    are_lines = len(facts.table.by_entity) > 1 and name_quantities([series.label for series in filled])
    if not found and facts.is_ranking and len(facts.entities) == 1 and not are_lines:
        found = [Breakdown(None, [series for series in filled if series.role == "item"])]
    return found


def _not_by_chance(breakdowns: list[Breakdown], filled: list[Series]) -> Iterator[Breakdown]:
    """An unmarked column is the sum of the others only if that holds in at least half of the rows."""
    hits = Counter(breakdown.total.label for breakdown in breakdowns if breakdown.total)
    tried = Counter(label for label, _ in {(s.label, s.entity) for s in filled if s.label in hits})
    for breakdown in breakdowns:
        total = breakdown.total
        if total is None or total.role == "total" or 2 * hits[total.label] >= tried[total.label]:
            yield breakdown


def _by_outline(filled: list[Series]) -> Iterator[Breakdown]:
    """Revenue over the rows indented under it, and a last total over the totals of the sections."""
    levels = [series for series in filled if series.role != "item" and series.meaning.aspect == "value"]
    for whole in (series for series in filled if levels and series.key in _SOURCED):
        parts = [s for s in levels if (s.parent, s.block) == (whole.label, whole.block) and not s.key]
        if _adds_up(whole, parts):
            yield Breakdown(whole, parts)
    totals = [series for series in levels if series.role == "total"]
    if len(totals) > 2 and not any(series.key for series in totals) and _adds_up(totals[-1], totals[:-1]):
        yield Breakdown(totals[-1], totals[:-1])


def _across_entities(filled: list[Series]) -> Iterator[Breakdown]:
    columns: dict[tuple[str, ...], list[Series]] = defaultdict(list)
    for series in filled:
        columns[series.label, series.measure, series.block, series.unit.name, series.unit.per].append(series)
    summed = _unmarked_sums(list(columns.values()))
    cuts = max(map(_cuts, columns.values()), key=len, default=[])
    things = {series.entity for series in filled if is_member(series)} - summed
    things -= set() if summed else _subtotals(list(columns.values()))
    is_ledger = any(_DIFFERENCE.search(fold(name)) for name in things)
    for column in columns.values():
        members = [s for s in column if is_member(s) or (sums_its_row(s) and not is_ledger)]
        members = [series for series in members if series.entity in things]
        if any(_BENCHMARK.search(series.entity) for series in members):  # The gap to it is no third rival.
            members = [series for series in members if not _EXCESS.fullmatch(series.entity)]
        wholes = [s for s in column if s.role != "part" and s not in members]
        wholes = [s for s in wholes if s.entity in summed or not is_member(s)]
        wholes.sort(
            key=lambda series: series.role != "total" or not GRAND_TOTAL.fullmatch(fold(series.entity))
        )
        for parts in [[series for series in members if series.entity in cut] for cut in cuts] or [members]:
            total = next((series for series in wholes if _holds(series, parts)), None)
            if total is None or total.unit.name == "%":
                parts = [series for series in parts if not is_remainder(series)]
            if len(parts) > 1 and not are_windows(parts):
                yield Breakdown(total, parts)
                yield from _along_foot(total, filled) if total and sums_its_row(total) else ()


def _along_foot(corner: Series, filled: list[Series]) -> Iterator[Breakdown]:
    """The columns' totals that add up to the grand total, as the ages of debts do."""
    foot = [series for series in filled if series.entity == corner.entity and not series.measure]
    before = foot[: foot.index(corner)] if corner in foot else []
    if parts := next((before[at:] for at in range(len(before)) if _adds_up(corner, before[at:])), None):
        yield Breakdown(corner, parts)


def are_windows(parts: list[Series]) -> bool:
    """The last three months lie within the last year, so their returns are no rivals."""
    names = [fold(series.entity) for series in parts]
    is_past = any(_LOOKING_BACK.search(name) for name in names)
    return is_past and 2 * sum(bool(WINDOW.fullmatch(name)) for name in names) > len(names)


def _cuts(column: list[Series]) -> list[set[str]]:
    """Runs of rows that each add up to the total, as products and then channels do. None if there is one."""
    totals = [series for series in column if series.role == "total"]
    rows = [series for series in column if is_member(series)]
    if len(totals) != 1 or totals[0].unit.name == "%" or len(rows) > _LONGEST_CUTS:
        return []
    cuts = []
    while end := next((end for end in range(2, len(rows) + 1) if _adds_up(totals[0], rows[:end])), 0):
        cuts.append({series.entity for series in rows[:end]})
        rows = rows[end:]
    return cuts if len(cuts) > 1 and not rows else []


def _unmarked_sums(columns: list[list[Series]]) -> set[str]:
    """The rows that sum the rest in at least half of the like columns. In one of four it is chance."""
    totals = [total for column in columns if (total := _head_or_foot(column))]
    hits = Counter((total.entity, total.unit.name) for total in totals)
    amounts = (column[0] for column in columns if column[0].meaning.aspect == "value")
    tried = Counter(series.unit.name for series in amounts if series.indicator.kind != "rate")
    return {entity for (entity, unit), count in hits.items() if 2 * count >= tried[unit]}


def _subtotals(columns: list[list[Series]]) -> set[str]:
    """Rows that sum the next few in two columns, as 粮食 does before 稻谷, 小麦 and 玉米."""
    amounts = (c for c in columns if c[0].indicator.kind != "rate" and len(c) <= _LONGEST_CUTS)
    found: Counter[tuple[str, int]] = Counter()
    for column in (column for column in amounts if all(series.role == "item" for series in column)):
        for at, row in enumerate(column):
            ends = range(at + 3, min(at + _SUB_ROWS, len(column)) + 1) if row.largest > _BY_CHANCE else ()
            found.update((row.entity, end) for end in ends if _adds_up(row, column[at + 1 : end]))
    return {entity for (entity, _), count in found.items() if count > 1}


def _head_or_foot(column: list[Series]) -> Series | None:
    """A first or last row that is the sum of the rest, such as "Group" below its plants."""
    if len(column) < 4 or column[0].unit.name == "%" or not all(map(is_member, column)):
        return None
    has_losses = any(value < 0 for series in column for value in series.printed_values())
    is_net = has_losses and len(column[-1].records) > 1 and _adds_up(column[-1], column[:-1])
    total = column[-1] if is_net else _unmarked_total(column, [column[0], column[-1]])
    is_ledger = any(_DIFFERENCE.search(fold(series.entity)) for series in column)
    return total if total and (is_net or total.largest > _BY_CHANCE) and not is_ledger else None


def _down_rows(rows: list[Series]) -> Iterator[Breakdown]:
    items = [series for series in rows if series.role == "item" and "price" not in series.indicator.traits]
    totals = [number for number, series in enumerate(rows) if series.role == "total"]
    for number in totals:
        total = rows[number]
        above = list(takewhile(lambda series: series.role == "item", reversed(rows[:number])))[::-1]
        below = list(takewhile(lambda series: series.role == "item", rows[number + 1 :]))
        parts = next((parts for parts in (items, above, below) if _adds_up(total, parts)), None)
        if parts is None and len(totals) == 1 and not any(series.key for series in rows):
            outer = _without_sub_rows(items)
            parts = outer if _holds(total, outer) else None
        if parts:
            yield Breakdown(total, parts)
    if not totals and sum(not series.key for series in rows) >= max(len(rows) - 1, 2):
        # An unmarked total, such as 营业收入 above its product lines. One period could be a coincidence.
        whole = _unmarked_total(rows, rows)
        if whole and (whole.key or len(whole.records) > 1) and not _is_net(whole, rows):
            yield Breakdown(whole, [series for series in rows if series is not whole])
            return
    for at, whole in enumerate(rows):  # Revenue beside its sources, with the rest of the accounts below.
        if whole.key in _SOURCED and whole.role == "item":
            below = list(takewhile(lambda series: not series.key, rows[at + 1 : at + 1 + _SUB_ROWS]))
            runs = [below[:end] for end in range(2, len(below) + 1)]
            is_foot = not (totals or whole.facts.table.is_pair or any(series.key for series in rows[:at]))
            runs += [rows[:at]] if is_foot else []
            if (parts := next((run for run in runs if _adds_up(whole, run)), None)) and not _is_net(
                whole, parts
            ):
                yield Breakdown(whole, parts)


def _unmarked_total(rows: list[Series], candidates: list[Series]) -> Series | None:
    largest = max(candidates, key=lambda series: max(series.printed_values()))
    return largest if _adds_up(largest, [series for series in rows if series is not largest]) else None


def _is_net(whole: Series, rows: list[Series]) -> bool:
    """Income equals spending plus what is left over, but is not made up of them."""
    natures = {series.indicator.nature for series in rows if series is not whole}
    if whole.indicator.nature != "cost" and "cost" in natures and (whole.key or "profit" in natures):
        return True
    return any(_DIFFERENCE.search(fold(series.label)) for series in rows)


def _without_sub_rows(items: list[Series]) -> list[Series]:
    """A row that equals the sum of the next few is their subtotal, though nothing marks it."""
    outer, start = [], 0
    while start < len(items):
        row, start = items[start], start + 1
        outer.append(row)
        ends = range(start + 2, min(start + _SUB_ROWS, len(items)) + 1) if len(row.records) > 1 else ()
        start = next((end for end in ends if _adds_up(row, items[start:end])), start)
    return outer


def _gaps(total: Series, parts: list[Series]) -> Iterator[float]:
    """What the parts leave of the total in each of its last periods, in multiples of the rounding allowed."""
    for whole in total.values()[-3:]:
        values = [fact for part in parts if (fact := part.value(whole.period))]
        rounding = sum(fact.unit.scale * 0.5 / 10**fact.decimals for fact in (whole, *values))
        allowed = min(rounding, abs(whole.value) * 0.02) + abs(whole.value) * 0.0005 + 1e-9
        if values:
            yield (whole.value - sum(fact.value for fact in values)) / allowed


def _adds_up(total: Series, parts: list[Series]) -> bool:
    gaps = list(_gaps(total, parts)) if len(parts) > 1 else []
    return bool(gaps) and all(abs(gap) <= 1 for gap in gaps)


def _holds(total: Series, parts: list[Series]) -> bool:
    """The parts add up, or are amounts that leave a remainder: a list of the largest, say."""
    if _adds_up(total, parts):
        return True
    is_amount = total.role == "total" and total.indicator.kind != "rate" and len(parts) > 1
    listed = sum(part.largest for part in parts)
    return is_amount and listed >= _SLIVER * total.largest and all(gap >= -1 for gap in _gaps(total, parts))
