"""A total and its parts: which is largest, which moved the total, and which went the other way."""

from __future__ import annotations

import re

from jiedu.analyst.changes import amount_of, change_of, last_change
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.ranking import tell_last
from jiedu.commentary import Sentence
from jiedu.facts import Breakdown, Fact, Series
from jiedu.facts.breakdown import is_remainder, sums_its_row

BULK = 80  # Per cent of the total.
DOMINANT = 50.05  # Less would print as 50.0%.
DRIVER = 30  # Per cent of the total's change.
REVENUES = ("revenue", "total_revenue", "main_revenue")
DETAIL = ("operating_expenses", "period_expenses", "total_assets", "total_liabilities")
MINOR = 3  # A part with a smaller share of the total is left out.
NOTICEABLE = 0.003  # The part of the total that a move against it must come to.
_RECENT = 13  # Periods.
_TOP_FEW = re.compile(r"前.{1,2}[名大位]|\btop[ -]?(?:\d|three|five|ten)", re.I)


def structure(draft: Draft) -> None:
    # Beside a full diagnosis, only the make-up of revenue earns a place.
    is_crowded = len(draft.sections) >= (3 if draft.facts.table.is_pair else 2)
    wanted = (*REVENUES, *(DETAIL if draft.long else ()))
    breakdowns = [
        breakdown
        for breakdown in draft.facts.breakdowns
        if (total := breakdown.total) and (not is_crowded or total.key in wanted)
        if (whole := total.value()) and whole.value > 0 and _is_news(draft, breakdown)
        if whole.unit.name != "%"  # A share of a share would be taken for it.
    ]
    if len(draft.facts.entities) > 1:  # A column of changes is ranked, and one with a history comes first.
        breakdowns = [b for b in breakdowns if b.ranked()[-1].value >= 0 or len(breakdowns) == 1]
        if any(sums_its_row(b.parts[0]) for b in draft.facts.breakdowns):  # Then no one row is taken apart.
            things = {part.entity for b in draft.facts.breakdowns for part in b.parts if sums_its_row(part)}
            breakdowns = [b for b in breakdowns if b.total and b.total.entity not in things]
            breakdowns.sort(key=lambda b: not (b.total and sums_its_row(b.total)))
    if len(draft.facts.entities) > 1 or not draft.facts.table.is_pair:
        breakdowns.sort(key=lambda breakdown: change_of(breakdown.total) is None)
    for breakdown in breakdowns[: draft.pick(1, 2, 4)]:
        if _is_news(draft, breakdown):
            _describe(draft, breakdown)


def _is_news(draft: Draft, breakdown: Breakdown) -> bool:
    if breakdown.total and draft.is_restated(breakdown.total):
        return False
    return sum(not draft.is_told(part) and part.value() is not None for part in breakdown.parts) >= 2


def _describe(draft: Draft, breakdown: Breakdown) -> None:
    total, ranked = breakdown.total, breakdown.ranked()
    assert total is not None
    if not draft.is_told(total):
        name = draft.names.whole(total)
        since = None if change_of(total) or draft.facts.table.is_pair else last_change(total)
        draft.add(draft.moved(since, name) if since else draft.movement(total, name))
    change = change_of(total)
    largest = ranked[0]
    has_shares = _has_shares(draft, breakdown, ranked)
    driver = _driver(breakdown, change)
    for value in ranked[: draft.pick(1, 2, 5)]:
        part = breakdown.share(value.series) if has_shares else None
        if value is largest or not part or part.value >= MINOR:
            draft.add(_part(draft, value.series, total, part, driver))
            draft.add(_of_which(draft, value.series) if draft.normal else None)
    if driver and not draft.is_told(driver.series):
        draft.add(_part(draft, driver.series, total, None, driver))
    if draft.normal and change and (contrary := _contrary(draft, breakdown, change)):
        clause = draft.moved(contrary, draft.names.part(contrary.series, total))
        draft.add(draft.say("structure.contrary", first=clause))
    if draft.normal and draft.facts.is_ranking and not change and not draft.is_told(ranked[-1].series):
        tell_last(draft, breakdown, ranked)
    draft.mark_told(*breakdown.parts)
    draft.conclude(draft.heading("structure"), _verdict(draft, breakdown, ranked, driver, change), 2.5)


def _has_shares(draft: Draft, breakdown: Breakdown, ranked: list[Fact]) -> bool:
    """A share of the top five's own sum would be taken for a share of the whole."""
    is_whole = breakdown.total is not None and not _TOP_FEW.search(draft.names.of(breakdown.total))
    part = breakdown.share(ranked[0].series)
    column = draft.facts.twin(ranked[0].series, "share", ranked[0].period)
    stated = column.value(ranked[0].period) if column and column.unit.name == "%" else None
    is_of_other = part and stated and abs(part.value - stated.value) > 1
    return is_whole and ranked[-1].value >= 0 and part is not None and not is_of_other


def _driver(breakdown: Breakdown, change: Fact | None) -> Fact | None:
    """The part that accounts for most of the total's change, as its contribution."""
    if change is None or change.state not in ("up", "down") or change.base is None:
        return None
    shares = [fact for part in breakdown.parts if (fact := breakdown.contribution(part, None, change.base))]
    best = max(shares, key=lambda fact: fact.value, default=None)
    # With a part's figure missing, the others' order proves nothing unless one accounts for most of it.
    unexplained = 100 - sum(fact.value for fact in shares)
    enough = DRIVER if abs(unexplained) < 5 else max(DOMINANT, unexplained)
    return best if best and best.value >= enough and sum(f.value == best.value for f in shares) == 1 else None


def _part(
    draft: Draft, series: Series, total: Series, part: Fact | None, driver: Fact | None
) -> Sentence | None:
    clause = draft.movement(series, draft.names.part(series, total))
    if part and clause:
        # After "from $8 million a year earlier", a bare share would be taken for that year's.
        ends_on_base = clause.figures[-1].fact.period != part.period and not draft.facts.table.is_pair
        clause = draft.say(f"structure.share{'_too' * ends_on_base}", first=clause, share=part)
    is_telling = driver and driver.value <= 100 and not (part and part.value >= BULK)
    if driver and is_telling and driver.series is series and draft.normal:
        way = "rise" if (change := change_of(series)) and change.direction > 0 else "fall"
        clause = draft.say(f"structure.{way}_{'also' if part else 'alone'}", first=clause, share=driver)
    return clause


def _of_which(draft: Draft, whole: Series) -> Sentence | None:
    """The largest 其中 row under a part."""
    rows = (series for series in draft.facts.series if series.role == "part" and series.parent == whole.label)
    values = [value for series in rows if series.measure == whole.measure and (value := series.value())]
    if not values or len(draft.facts.entities) > 1:
        return None
    return draft.say("structure.of_which", first=draft.movement(max(values, key=lambda v: v.value).series))


def _contrary(draft: Draft, breakdown: Breakdown, change: Fact) -> Fact | None:
    """The largest untold move against the total's, if it is big enough to matter."""
    changes = [
        own
        for part in breakdown.parts
        if not draft.is_told(part) and (own := change_of(part)) and own.direction * change.direction < 0
    ]
    alike = (own for own in changes if own.base == change.base)  # Not one on the month, one on the year.
    largest = max(alike, key=amount_of, default=None)
    whole = change.series.value(change.period)
    if not (largest and whole):
        return None
    # Among places or branches, the only one that went the other way is news at any size.
    is_exception = len(changes) == 1 and len(draft.facts.entities) > 1 and not is_remainder(largest.series)
    return largest if is_exception or amount_of(largest) >= NOTICEABLE * abs(whole.value) else None


def _verdict(
    draft: Draft, breakdown: Breakdown, ranked: list[Fact], driver: Fact | None, change: Fact | None
) -> Sentence | None:
    largest = ranked[0]
    if is_remainder(largest.series):  # "Others" is not one part.
        return None
    if largest.value <= 0 or largest.value == ranked[1].value or largest.value < -ranked[-1].value:
        return None
    total = breakdown.total
    assert total is not None
    whole = total.value()
    if whole and whole.value - sum(value.value for value in ranked) >= largest.value:
        return None  # What the table leaves out may hold a larger part.
    part = breakdown.share(largest.series)
    held = part.value if part and _has_shares(draft, breakdown, ranked) else 0
    size = "bulk" if held >= BULK else "most" if held > DOMINANT else "largest"
    verdict = draft.say(
        f"structure.{size}",
        name=draft.names.part(largest.series, total),
        other=draft.names.whole(total),
        rank=breakdown.rank(largest.series),
    )
    if not draft.names.is_bare(total) and draft.names.is_quantity(total):
        verdict = draft.say("structure.within", first=verdict, other=draft.names.measure(total))
    if driver and change:
        key = f"structure.{'same' if driver.series is largest.series else 'other'}_{change.state}"
        verdict = draft.say(key, first=verdict, name=draft.names.part(driver.series, total), share=driver)
    is_part_year = largest.period and largest.period.is_under_a_year
    leaders = (breakdown.ranked(period)[:1] for period in total.periods[-_RECENT:] if is_part_year)
    if any(top.series is not largest.series for found in leaders for top in found):
        return draft.say("growth.as_of", when=draft.during(largest), first=verdict)  # It led only then.
    return verdict
