"""The series that no other rule has covered: the main one in depth, and the most notable of the rest."""

from __future__ import annotations

import re

from jiedu.analyst.draft import Draft, rate_of, value_of
from jiedu.analyst.rules.trend import SHARP, describe, last_change
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Series

DIAGNOSED = 2  # With this many sections written, the rest of the accounts is only searched for large moves.
ACCOUNTS = 8  # A table with more lines than this is a statement, and is never recited.
MATERIAL = 0.03  # A large move, as a share of revenue or of total assets.
NOTABLE = 10  # Per cent.
# Subtotals, and near twins of lines that the diagnosis covers.
REDUNDANT = {
    "revenue", "total_revenue", "main_revenue", "cost_of_sales", "main_cost", "total_costs", "income_tax",
    "operating_expenses", "comprehensive_income", "total_assets", "current_assets", "non_current_assets",
    "total_liabilities", "current_liabilities", "non_current_liabilities", "equity", "parent_equity",
    "liabilities_and_equity", "working_capital", "retained_earnings",
}  # fmt: skip
_FIELD_CODE = re.compile(r"[A-Z]+(?:_[A-Z]+)+")


def remainder(draft: Draft) -> None:
    facts = draft.facts
    is_diagnosed = len(draft.sections) >= (DIAGNOSED if facts.table.is_pair else 1)
    if facts.domain == "finance" and is_diagnosed and len(facts.series) > ACCOUNTS:
        _large_moves(draft)
        return
    if facts.domain == "traffic" and len(draft.sections) >= DIAGNOSED:
        return
    rest = untold(draft)
    if draft.sections and facts.domain == "finance" and not draft.long:
        rest = [series for series in rest if not series.key or _is_striking(series)]
    if not draft.sections and (lead := lead_of(rest)):
        describe(draft, lead)
        rest.remove(lead)
    is_covered = facts.table.is_pair and sum(len(section.sentences) for section in draft.sections) > 3
    if rest and (not draft.sections or draft.long or (draft.normal and not is_covered)):
        _several(draft, rest)


def _is_striking(series: Series) -> bool:
    """A known line that the diagnosis passed over is news only if it moved a long way."""
    change = series.change()
    if change is None or series.indicator.kind == "rate" or series.indicator.unit == "share":
        return False
    return abs(change.value) >= NOTABLE if change.kind == "rate" else change.state != "flat"


def untold(draft: Draft) -> list[Series]:
    """Series with a figure now, less those that restate another or are part of another."""
    facts = draft.facts
    own = [
        series for series in facts.series if facts.own in (None, series.entity)
    ]  # Peers have their own rule.
    present = [s for s in own if not (draft.is_told(s) or draft.is_restated(s)) and s.value()]
    return [series for series in present if series.role != "part"] or ([] if draft.sections else present)


def lead_of(candidates: list[Series]) -> Series | None:
    """The series that the table is about. Of unlike measures, people put the main one first."""
    if not candidates:
        return None
    best = max(candidates, key=lambda s: (max(s.indicator.importance, 3), s.role == "total"))
    if len(candidates) == 1 or best.role == "total" or best.indicator.importance >= 4:
        return best
    return None if _are_alike(candidates) or not last_change(best) else best


def _are_alike(group: list[Series]) -> bool:
    """Whether the series measure one thing, as products or regions do, so that their sizes compare."""
    return (
        len({(s.unit.name, s.unit.name == "%" or s.indicator.kind == "rate", s.measure) for s in group}) == 1
    )


def _several(draft: Draft, rest: list[Series]) -> None:
    changes = {series: last_change(series) for series in rest}
    found = [change for change in changes.values() if change]
    is_first, is_alike = not draft.sections, _are_alike(rest)
    values = {series: value for series in rest if (value := series.value())}
    largest = max(abs(value.value) for value in values.values()) or 1
    if is_alike:
        verdict = _among_like(draft, list(values.values()), found) if is_first else None
    else:
        verdict = _widest(draft, found)
    named = {fact.series for fact in verdict.facts} if verdict else set()

    def interest(series: Series) -> float:
        change = changes[series]
        swing = min(abs(rate_of(change) or 0), 50) / 50 if change else -1
        size = 2 * abs(values[series].value) / largest if is_alike else 0
        return series.indicator.importance + swing + size + 10 * (series in named)

    limit = draft.pick(2, 5 if len(rest) == 5 else 4, 12)
    chosen = sorted(rest, key=interest, reverse=True)[:limit]
    if is_alike:
        chosen.sort(key=lambda series: -values[series].value)
    draft.add(
        *(draft.movement(s, changes[s], draft.names.whole(s) if s.role == "total" else "") for s in chosen)
    )
    topic = "ranking" if draft.facts.is_ranking else "trend" if is_first else "others"
    draft.conclude(draft.heading(topic), verdict, 2 if is_first else 1)


def _widest(draft: Draft, changes: list[Fact]) -> Sentence | None:
    widest = max(changes, key=lambda change: abs(rate_of(change) or 0), default=None)
    if widest is None or len(changes) < 3 or abs(rate_of(widest) or 0) < NOTABLE:
        return None
    return draft.say("several.large", names=draft.names.of(widest.series), change=widest)


def _among_like(draft: Draft, values: list[Fact], changes: list[Fact]) -> Sentence | None:
    """Which moved most and, if a title says what they all measure, which is largest."""
    is_complete = len(changes) == len(values) and len({(change.kind, change.base) for change in changes}) == 1
    if not is_complete or any(change.kind != "points" and rate_of(change) is None for change in changes):
        changes = []
    riser, faller = _clear_end(changes, 1), _clear_end(changes, -1)
    riser, faller = (end if end and end.direction == way else None for end, way in ((riser, 1), (faller, -1)))
    name = draft.names.of
    if draft.names.subject and (top := _clear_end(values, 1)):
        verdict = draft.say("several.largest", name=name(top.series), value=top)
        if mover := riser or faller:
            key = "several.rose_most" if riser else "several.fell_most"
            return draft.say(key, first=verdict, name=name(mover.series), change=mover)
        return verdict
    if riser and faller:
        key = "several.apart" if len(changes) == 2 else "several.ends"
        return draft.say(key, name=name(riser.series), other=name(faller.series), change=riser, base=faller)
    if (mover := riser or faller) and all(change.direction == mover.direction for change in changes):
        return draft.say(f"several.all_{mover.state}", name=name(mover.series), change=mover)
    return None


def _clear_end(facts: list[Fact], way: int) -> Fact | None:
    """The highest (1) or lowest (-1), unless the next would print the same."""
    ordered = sorted(facts, key=lambda fact: -way * fact.value)
    return ordered[0] if len(ordered) > 1 and abs(ordered[0].value - ordered[1].value) >= 0.1 else None


def _large_moves(draft: Draft) -> None:
    """Other lines of the main statements that moved by a material share of the business."""
    if not draft.normal:
        return
    assets, revenue = value_of(draft.facts.get("total_assets")), value_of(draft.facts.revenue)
    yardsticks = {figure.series.block: figure for figure in (assets, revenue) if figure and figure.value > 0}
    found = []
    for series in draft.facts.series:
        if series.block not in yardsticks or not _stands_alone(series) or draft.is_told(series):
            continue
        scale = assets if series.indicator.kind == "balance" and assets else yardsticks[series.block]
        change = series.change() if series.unit.name == scale.unit.name and scale.value else None
        if change and change.operands[1].value and (change.kind != "rate" or abs(change.value) >= SHARP):
            size = abs((change.operands[0].value - change.operands[1].value) / scale.value)
            if size >= MATERIAL * (0.5 if draft.long else 1):
                found.append((size, change))
    chosen = [change for _, change in sorted(found, key=lambda pair: -pair[0])[: draft.pick(0, 3, 8)]]
    draft.add(*(draft.movement(change.series, change) for change in chosen))
    names = [draft.names.of(change.series) for change in chosen[:3]]
    verdict = draft.say("several.large", names=draft.listed(names)) if len(chosen) > 2 else None
    draft.conclude(draft.heading("others"), verdict, 0.3 * len(names))


def _stands_alone(series: Series) -> bool:
    """An amount in its own right, with a name fit to print."""
    indicator = series.indicator
    if series.key in REDUNDANT or indicator.kind == "rate" or indicator.nature == "profit" or indicator.unit:
        return False
    is_item = series.role == "item" and series.meaning.aspect == "value" and not series.unit.per
    return (
        is_item
        and indicator.topic != "cash_flow"
        and bool(series.key or not _FIELD_CODE.fullmatch(series.label))
    )
