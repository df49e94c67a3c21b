"""Any series over time. Nothing is called good or bad here: the verdict is the shape of the movement."""

from __future__ import annotations

from jiedu.analyst.draft import LEAP, Draft, change_of, rate_of, streak_of
from jiedu.analyst.rules.growth import compound_growth, pace_of, previous_growth
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Series

SHARP = 20  # Per cent.
SLIGHT = 2
OFF_PEAK = 0.05  # The share below the high, from which the high is worth recalling.
DIAGNOSED = 2  # With this many sections written, the rest of the table is only searched for large moves.
MATERIAL = 0.03  # A large move, as a share of revenue or of total assets.
# Subtotals and near twins of lines that the diagnosis has covered.
REDUNDANT = {
    "revenue", "total_revenue", "main_revenue", "cost_of_sales", "total_costs", "gross_profit", "main_profit",
    "operating_profit", "pretax_profit", "net_profit", "parent_net_profit", "recurring_net_profit",
    "total_assets", "current_assets", "total_liabilities", "current_liabilities", "equity", "parent_equity",
    "working_capital", "net_cash_change", "operating_expenses", "ebitda", "income_tax",
}  # fmt: skip


def trend(draft: Draft) -> None:
    facts = draft.facts
    if facts.domain in ("finance", "traffic") and len(draft.sections) >= DIAGNOSED:
        if facts.domain == "finance":
            _large_moves(draft)
        return
    rest = untold(draft)
    if not draft.sections and (lead := lead_of(rest)):
        describe(draft, lead)
        rest.remove(lead)
    if rest and (not draft.sections or (draft.normal and not _is_covered(draft))):
        _several(draft, rest)


def _is_covered(draft: Draft) -> bool:
    return draft.facts.table.is_pair and not draft.long and sum(len(s.sentences) for s in draft.sections) > 3


def untold(draft: Draft) -> list[Series]:
    """Series with a figure now. One that restates another, as its growth, share or budget, is left out."""
    present = [series for series in draft.facts.series if not draft.is_told(series) and series.value()]
    own = [series for series in present if not draft.is_restated(series)]
    return [series for series in own if series.role != "part"] or own


def lead_of(candidates: list[Series]) -> Series | None:
    """The series that the table is plainly about, if there is one."""
    if not candidates:
        return None
    best = max(candidates, key=lambda series: (series.indicator.importance, series.role == "total"))
    is_plain = len(candidates) == 1 or best.role == "total" or best.indicator.importance >= 4
    return best if is_plain else None


def describe(draft: Draft, series: Series) -> None:
    """One series in depth, as a section of its own."""
    change, value, name = last_change(series), series.value(), draft.names.titled(series)
    assert value is not None
    verdict = None
    if _is_forecast(draft, value):
        draft.mark_told(series)
        draft.add(draft.say("trend.projected", name=name, when=draft.when(value), value=value))
    elif change is None:
        draft.add(draft.movement(series, None, name))
    else:
        shape, grounds = _shape(series, change)
        verdict = draft.say(f"trend.{shape}", name=name, change=change, base=grounds) if shape else None
        clause = draft.movement(series, change, (verdict and draft.phrases.word("names.again")) or name)
        if grounds and grounds.kind == "rate":
            key = f"trend.after_{grounds.state}"
            clause = draft.say(key, first=clause, before=grounds, earlier=draft.during(grounds))
        elif draft.normal and (step := _step(series, change)):
            clause = draft.say("move.and_also", first=clause, against=draft.against(step), change=step)
        else:
            clause = draft.with_streak(clause, change)
        draft.add(clause)
        if draft.normal:
            _longer_run(draft, value, change)
    last = series.values()[-1]
    if last.period != value.period and _is_forecast(draft, last):
        draft.add(draft.say("trend.forecast", value=last))
    draft.conclude(draft.heading("trend"), verdict, 3 + min(abs(rate_of(change) or 0), 100) / 50)


def _is_forecast(draft: Draft, value: Fact) -> bool:
    return value.period is not None and value.period.end in {p.end for p in draft.facts.table.estimates}


def _step(series: Series, change: Fact) -> Fact | None:
    """The change on the month or quarter before, beside the change on the year."""
    step = series.on_period() if change.against == "year" and change.state in ("up", "down") else None
    is_plain = step and step.state in ("up", "down") and step.kind != "amount" and step.value < LEAP
    return step if step and is_plain and step.period == change.period else None


def _shape(series: Series, change: Fact) -> tuple[str, Fact | None]:
    """The most telling thing about the latest change, and the fact that shows it."""
    if change.state == "flat":
        return "flat", None
    if change.state not in ("up", "down"):
        return change.state if change.state.startswith("turned") else "", None
    before = previous_growth(change)
    if before and abs(change.value) < LEAP and (pace := pace_of(change, before)):
        return pace, before
    extreme = series.extreme()
    is_whole = extreme and extreme.count == len(series.history())
    if extreme and is_whole and (extreme.kind == "high") == (change.direction > 0):
        return extreme.kind, extreme
    if streak := streak_of(change):
        return f"still_{change.state}", streak
    size = abs(rate_of(change) or SLIGHT)
    return change.state + ("_sharp" if size >= SHARP else "_slight" if size < SLIGHT else ""), None


def _longer_run(draft: Draft, value: Fact, change: Fact) -> None:
    """Set the latest figure against the peak, or else against where the series began."""
    series = value.series
    history = series.history()
    if len(history) < 3:
        return
    first, high, low = history[0], series.highest(), series.lowest()
    told = {value.period, change.base}
    is_off_peak = high and high.period not in told and value.value < high.value - abs(high.value) * OFF_PEAK
    if high and is_off_peak:
        draft.add(draft.say("trend.peak", high=high, earlier=draft.during(high)))
        told.add(high.period)
    if draft.long and low and low.period not in {*told, first.period}:
        draft.add(draft.say("trend.trough", low=low, earlier=draft.during(low)))
    if is_off_peak and not draft.long:
        return
    if not draft.names.is_the_subject and len(history) > 5 and (rate := compound_growth(draft, series, 5)):
        draft.add(rate)
    elif first.period not in told:
        draft.add(draft.say("trend.start", base=first, earlier=draft.during(first)))


def last_change(series: Series) -> Fact | None:
    """The usual change, or else the one since the last like period that the table has."""
    if change := change_of(series):
        return change
    earlier = series.history()[-2:-1]
    return series.between(None, earlier[0].period) if earlier and earlier[0].period else None


def _several(draft: Draft, rest: list[Series]) -> None:
    changes = {id(series): last_change(series) for series in rest}
    same_unit = len({series.unit.name for series in rest}) == 1
    sizes = {id(series): abs(value.value) for series in rest if (value := series.value())}
    largest = max(sizes.values()) or 1

    def interest(series: Series) -> float:
        change = changes[id(series)]
        swing = min(abs(rate_of(change) or 0), 50) / 50 if change else -1
        return series.indicator.importance + swing + (2 * sizes[id(series)] / largest if same_unit else 0)

    limit = draft.pick(2, 4, 12) + (len(rest) == draft.pick(0, 5, 0))
    chosen = sorted(rest, key=interest, reverse=True)[:limit]
    is_first = not draft.sections
    draft.add(*(draft.movement(series, changes[id(series)]) for series in chosen))
    verdict = _overall(draft, [change for change in changes.values() if change], is_first)
    draft.conclude(draft.heading("trend" if is_first else "others"), verdict, 2 if is_first else 1)


def _overall(draft: Draft, changes: list[Fact], is_first: bool) -> Sentence | None:
    if len(changes) < 2 or any(change.state not in ("up", "down", "flat") for change in changes):
        return None
    risen, fallen = ([c for c in changes if c.direction == way] for way in (1, -1))
    if len(changes) <= 3 and risen and fallen and len(risen) + len(fallen) == len(changes):
        up, down = (draft.listed([draft.names.of(c.series) for c in group]) for group in (risen, fallen))
        verdict = draft.say("several.apart", name=up, other=down)
    else:
        most, way = max((len(risen), "up"), (len(fallen), "down"))
        shape = f"all_{way}" if most == len(changes) else f"most_{way}" if most > len(changes) / 2 else ""
        if not shape and not (risen and fallen):
            return None
        if len(changes) == 2 and shape.startswith("all"):
            names = draft.listed([draft.names.of(change.series) for change in changes])
            verdict = draft.say(f"several.both_{way}", names=names)
        else:
            scope = draft.phrases.word("several.items" if is_first else "several.other_items")
            verdict = draft.say(f"several.{shape or 'mixed'}", name=scope)
    return Sentence(verdict.text, grounds=tuple(changes))


def _large_moves(draft: Draft) -> None:
    """Other lines of the main statements that moved by a material share of the business."""
    facts = draft.facts
    assets, revenue = facts.get("total_assets"), facts.revenue
    yardsticks = {series.block: series for series in (assets, revenue) if series}
    found = []
    for series in facts.series if draft.normal else ():
        if series.key in REDUNDANT or series.role != "item" or series.indicator.kind == "rate":
            continue
        if series.block not in yardsticks or draft.is_told(series) or series.meaning.aspect != "value":
            continue
        yardstick = assets if series.indicator.kind == "balance" and assets else yardsticks[series.block]
        if (
            series.indicator.topic == "cash_flow"
            or series.unit.name != yardstick.unit.name
            or series.unit.per
        ):
            continue
        change, scale = series.change(), yardstick.value()
        if change and scale and scale.value > 0 and (change.kind != "rate" or abs(change.value) >= SHARP):
            size = abs(change.operands[0].value - change.operands[1].value) / scale.value
            if size >= MATERIAL * (0.5 if draft.long else 1) and change.operands[1].value:
                found.append((size, change))
    chosen = [change for _, change in sorted(found, key=lambda pair: -pair[0])[: draft.pick(0, 3, 8)]]
    draft.add(*(draft.movement(change.series, change) for change in chosen))
    if len(chosen) > 1:
        names = draft.listed([draft.names.of(change.series) for change in chosen[:3]])
        draft.conclude(draft.heading("others"), draft.say("several.large", names=names), 1)
    else:
        draft.conclude(draft.heading("others"), None, 0.5)
