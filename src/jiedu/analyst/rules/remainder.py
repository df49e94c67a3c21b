"""The series that no other rule has covered: the main one in depth, and the most notable of the rest."""

from __future__ import annotations

import re
from collections import Counter

from jiedu.analyst.changes import change_of, clear_end, largest_move, last_change, like_changes, rate_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.large_moves import large_moves
from jiedu.analyst.rules.structure import REVENUES
from jiedu.analyst.rules.trend import describe
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Facts, Series
from jiedu.facts.breakdown import are_windows, is_member, is_misranked

DIAGNOSED = 2  # With this many sections written, the rest of the accounts is only searched for large moves.
HEADLINES = 4  # In a table of so few lines, each one is worth telling.
ACCOUNTS = 8  # A table with more lines than this may be a statement, which is never recited.
SUMMARY = 20  # With more than this, it is one.
WORLDS_APART = 10_000  # Figures with no unit that differ by this factor measure different things.
NOTABLE = 10  # Per cent.
_CALENDAR = re.compile(  # These follow the length of the month.
    r"\bavailable\b|^(?:working |trading )?days$|^hours worked$|可[售供]|(?:工作|营业|日历)天数", re.I
)
_OPENING = re.compile(r"opening|beginning|starting|[期年月]初|.* start\b", re.I)
_CLOSING = re.compile(r"closing|ending|[期年月]末|.* end\b", re.I)


def remainder(draft: Draft) -> None:
    facts = draft.facts
    is_diagnosed = len(draft.sections) >= (DIAGNOSED if facts.table.is_pair else 1)
    if facts.domain == "finance" and is_diagnosed and _is_statement(facts):
        if draft.normal:
            large_moves(draft)
        return
    if facts.domain == "traffic" and len(draft.sections) >= DIAGNOSED:
        return
    rest = [series for series in untold(draft) if not _is_told_to_date(draft, series)]
    if draft.sections and facts.is_ranking and len(facts.breakdowns) > 1:
        rest = [series for series in rest if not is_member(series)]  # Not stray cells of unranked columns.
    if draft.sections and facts.domain == "finance" and not draft.long:
        is_brief = len(facts.series) <= HEADLINES
        rest = [s for s in rest if is_brief or not s.meaning.indicator.key or _is_striking(s)]
        rest = [series for series in rest if series.meaning.aspect != "share" or facts.table.is_pair]
    if not draft.sections and (lead := lead_of(rest)):
        describe(draft, lead)
        is_closing = _CLOSING.match(lead.label)  # The opening balance is the last period's news.
        rest = [s for s in rest if s is not lead and not (is_closing and _OPENING.match(s.label))]
    is_covered = facts.table.is_pair and sum(len(section.sentences) for section in draft.sections) > 3
    if rest and (not draft.sections or draft.long or (draft.normal and not is_covered)):
        _several(draft, rest)


def _is_statement(facts: Facts) -> bool:
    """A summary is shorter, and has lines of its own that no large move in the accounts would bring out."""
    lines = [series for series in facts.series if series.meaning.aspect == "value"]
    if not ACCOUNTS < len(lines) <= SUMMARY:
        return len(facts.series) > SUMMARY
    units = {series.unit.name for series in lines if not series.key}
    yardstick = facts.revenue or facts.get("total_assets")
    return yardstick is not None and units <= {yardstick.unit.name}


def _is_told_to_date(draft: Draft, series: Series) -> bool:
    """The running total of a line that has been covered is news only with an official rate of its own."""
    if (series.meaning.basis, series.meaning.aspect) != ("ytd", "value"):
        return False
    if (change := last_change(series)) and change.note == "reported":
        return False
    return any(
        other.meaning.stem == series.meaning.stem for other in draft.facts.series if draft.is_told(other)
    )


def _is_striking(series: Series) -> bool:
    """A known line that the diagnosis passed over is news only if it moved a long way."""
    change = series.change()
    if change is None or series.indicator.kind == "rate" or series.indicator.unit == "share":
        return False
    if series.meaning.indicator.key in (*REVENUES, "net_profit", "income_tax"):  # A near twin has been told.
        return False
    if change.kind != "rate":
        return change.state != "flat"
    # A cost or a subtotal that only keeps step with revenue is no news.
    is_flow = series.indicator.kind == "flow"
    sales = rate_of(change_of(series.facts.revenue)) if is_flow else None
    return min(abs(change.value), abs(change.value - (sales or 0))) >= NOTABLE


def untold(draft: Draft) -> list[Series]:
    """Series with a figure now, less those that restate another or are part of another."""
    facts = draft.facts
    own = [s for s in facts.series if facts.own in (None, s.entity)]  # Peers have their own rule.
    present = [s for s in own if not (draft.is_told(s) or draft.is_restated(s) or _is_all(s)) and s.value()]
    names = Counter((s.entity, s.label, s.measure, s.qualifier, s.unit.name) for s in own if s.value())
    # Of two lines that would be called the same, a reader could not tell which is meant.
    present = [s for s in present if names[s.entity, s.label, s.measure, s.qualifier, s.unit.name] == 1]
    present = [series for series in present if series.meaning.aspect != "budget"] or present
    if facts.periods and not (draft.long or facts.table.is_pair):  # Undated columns beside dated ones.
        present = [series for series in present if series.periods or not series.measure] or present
    return [series for series in present if series.role != "part"] or ([] if draft.sections else present)


def _is_all(series: Series) -> bool:
    """The 100% that the other lines are shares of."""
    is_share = series.unit.name == "%" or series.meaning.aspect == "share"
    return is_share and set(series.printed_values()) == {100}


def lead_of(candidates: list[Series]) -> Series | None:
    """The series that the table is about. Of unlike measures, people put the main one first."""
    if not candidates:
        return None
    closing = [series for series in candidates if _CLOSING.match(series.label)]
    if _OPENING.match(candidates[0].label) and closing:
        return closing[0]
    news = [series for series in candidates if not _CALENDAR.search(series.label)] or candidates
    # Of an index on the month and one on the year, the second leads.
    news = sorted(news, key=lambda series: "monthly" in series.indicator.traits)
    best = max(news, key=lambda s: (max(s.indicator.importance, 3), s.role == "total"))
    if len(candidates) == 1 or best.role == "total" or best.indicator.importance >= 4:
        return best
    return None if _are_alike(candidates) or not last_change(best) else best


def _are_alike(group: list[Series]) -> bool:
    """Whether the series measure one thing, as products or regions do, so that their sizes compare."""
    kinds = {
        (s.unit.name, s.unit.per, s.unit.name == "%" or s.indicator.kind == "rate", s.measure) for s in group
    }
    sizes = [abs(value.value) for s in group if not s.unit.name and (value := s.value()) and value.value]
    is_one_kind = len(kinds) == 1 and not are_windows(group)
    return is_one_kind and (not sizes or max(sizes) < WORLDS_APART * min(sizes))


def _several(draft: Draft, rest: list[Series]) -> None:
    changes = {series: last_change(series) for series in rest}
    is_first, is_alike = not draft.sections, _are_alike(rest)
    values = {series: value for series in rest if (value := series.value())}
    largest = max(abs(value.value) for value in values.values()) or 1
    if is_alike:
        verdict = _among_like(draft, list(values.values())) if is_first else None
    else:
        verdict = _widest(draft, [change for change in changes.values() if change])
    named = {fact.series for fact in verdict.facts} if verdict else set()

    def interest(series: Series) -> float:
        change = changes[series]
        swing = min(abs(rate_of(change) or 0), 50) / 50 if change else -1
        size = 2 * abs(values[series].value) / largest if is_alike else 0
        return series.indicator.importance + swing + size + 10 * (series in named)

    limit = draft.pick(2, 5 if len(rest) == 5 else 4, 12)
    best = sorted(rest, key=interest, reverse=True)[:limit]
    chosen = [series for series in rest if series in best]
    if is_alike and verdict and draft.names.measures_one_thing:
        chosen.sort(key=lambda series: -values[series].value)
    if not (is_alike or is_first or draft.facts.table.is_pair):
        verdict = None  # Under "Other movements", "X moved markedly" only repeats the evidence.
    draft.add(*(_clause(draft, series, changes[series]) for series in chosen))
    topic = "ranking" if draft.facts.is_ranking else "trend" if is_first else "others"
    draft.conclude(draft.heading(topic), verdict, 2 if is_first else 1)


def _clause(draft: Draft, series: Series, change: Fact | None) -> Sentence | None:
    name = draft.names.whole(series) if series.role == "total" else None
    return draft.moved(change, name) if change else draft.movement(series, name)


def _widest(draft: Draft, changes: list[Fact]) -> Sentence | None:
    widest = max(changes, key=lambda change: abs(rate_of(change) or 0), default=None)
    if widest is None or len(changes) < 3 or abs(rate_of(widest) or 0) < NOTABLE:
        return None
    return draft.say("several.large", names=draft.names.of(widest.series), change=widest)


def _among_like(draft: Draft, values: list[Fact]) -> Sentence | None:
    """Which moved most and, if a title says what they all measure, which is largest."""
    changes = like_changes(values)
    riser, faller = largest_move(changes, 1), largest_move(changes, -1)
    name = draft.names.of
    if draft.names.measures_one_thing and (top := clear_end(values, 1)) and not is_misranked(top.series):
        verdict = draft.say("several.largest", name=name(top.series), value=top)
        if mover := riser or faller:
            key = f"several.{'rose' if riser else 'fell'}_most{'_too' * (mover.series is top.series)}"
            return draft.say(key, first=verdict, name=name(mover.series), change=mover)
        return verdict
    if riser and faller:
        key = "several.apart" if len(changes) == 2 else "several.ends"
        return draft.say(key, name=name(riser.series), other=name(faller.series), change=riser, base=faller)
    parts = [change for s in draft.facts.series if s.role == "part" and (change := last_change(s))]
    if len(changes) < 3 and not draft.names.measures_one_thing:
        return None
    if (mover := riser or faller) and all(c.direction == mover.direction for c in (*changes, *parts)):
        return draft.say(f"several.all_{mover.state}", name=name(mover.series), change=mover)
    return None
