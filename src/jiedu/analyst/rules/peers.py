"""A company's place among the others of its industry, or of the table."""

from __future__ import annotations

import re

from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.gauges import usable
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Facts, Series
from jiedu.facts.breakdown import is_member, is_misranked

FEW = 3
MANY = 300  # Ranking reads every peer's history, so past this number it waits for --length long.
QUARTILE = 0.25
GAUGES = (("weighted_roe", "roe"), ("gross_margin", "net_margin"), ("debt_ratio",), ("current_ratio",))
_PER_UNIT_HELD = re.compile(r"^(?:(?:share|stock|last|closing) )?price$|股价|收盘价|最新价|单位净值", re.I)


def peers(draft: Draft) -> None:
    facts = draft.facts
    if len(facts.entities) > 1:
        _beside_peers(draft)
    if not draft.normal or facts.peer_count < FEW:
        return
    if facts.peer_count > MANY and not draft.long and facts.panel.has_history:
        return
    known = list(filter(None, (facts.revenue, *(usable(draft, *keys) for keys in GAUGES), facts.profit)))
    chosen = known or [s for s in facts.series if s.value() and not draft.is_restated(s) and _compares(s)]
    ranks = [rank for s in chosen[: draft.pick(0, 3, 5)] if (rank := facts.rank(s)) and rank.count >= FEW]
    draft.add(
        *(_place(draft, rank, has_median=draft.long or rank.indicator.kind == "rate") for rank in ranks)
    )
    draft.conclude(draft.heading("peers"), _verdict(draft, ranks) if len(ranks) > 1 else None, 0.5)


def _compares(series: Series) -> bool:
    """The price of one share says nothing about a company's standing."""
    return not (is_misranked(series) or _PER_UNIT_HELD.search(series.label))


def _beside_peers(draft: Draft) -> None:
    """One table holds the company, its peers and perhaps their average."""
    facts = draft.facts
    own = [series for series in facts.series if series.entity == facts.own and not draft.is_restated(series)]
    sides: dict[str, list[str]] = {}
    group = ""
    for value in [value for series in own if (value := series.value())][: draft.pick(1, 3, 6)]:
        series = value.series
        rank, average = facts.rank(series), _average(facts, series)
        clause = None if draft.is_told(series) else draft.movement(series)
        if rank:
            draft.add(clause)
            clause = _place(draft, rank, has_median=False)
        if average and average.value != value.value:
            side, group = "above" if value.value > average.value else "below", average.entity
            sides.setdefault(side, []).append(draft.names.of(series))
            clause = draft.say("peers.average", first=clause or draft.level(value), other=group, base=average)
        draft.add(clause)
    parts = [
        draft.say(f"peers.{side}", names=draft.listed(names), other=group) for side, names in sides.items()
    ]
    draft.conclude(draft.heading("peers"), draft.joined("while", parts), 2)


def _average(facts: Facts, series: Series) -> Fact | None:
    line = (series.label, series.measure, series.block)
    alike = (s for s in facts.series if (s.label, s.measure, s.block) == line and s.role == "item")
    return next((other.value() for other in alike if not is_member(other)), None)


def _verdict(draft: Draft, ranks: list[Fact]) -> Sentence:
    bands: dict[str, list[str]] = {"top": [], "bottom": [], "middle": []}
    for rank in ranks:
        depth = (rank.value - 1) / (rank.count - 1)
        band = "top" if depth <= QUARTILE else "bottom" if depth >= 1 - QUARTILE else "middle"
        bands[band].append(draft.names.of(rank.series))
    notable = [band for band in ("top", "bottom") if bands[band]] or ["middle"]
    parts = [draft.say(f"peers.{band}", names=draft.listed(bands[band])) for band in notable]
    key = "peers.industry" if draft.facts.attributes.get("industry") else "peers.table"
    return draft.say(key, first=draft.joined("while", parts))


def _place(draft: Draft, rank: Fact, has_median: bool) -> Sentence:
    median = draft.facts.median(rank.series) if has_median else None
    key = "peers.place" if rank.indicator.good > 0 else "peers.place_from_highest"  # First may not be best.
    # It may be the month's place or the year's so far, and its peers' texts may be about a later period.
    when = draft.when(rank) if rank.series.other_span() or draft.facts.period != draft.facts.latest else ""
    clause = draft.say(key, name=draft.names.of(rank.series), rank=rank, when=when)
    return draft.say("peers.median", first=clause, median=median) if median else clause
