"""Any series over time. Nothing is called good or bad here: the verdict is the shape of the movement."""

from __future__ import annotations

from jiedu.analyst.changes import (
    base_of,
    is_plain_rate,
    last_change,
    pace_of,
    previous_growth,
    rate_of,
    short_step,
    streak_of,
)
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.growth import compound_growth, over_other_span, with_step
from jiedu.analyst.rules.notes import OUTPUT
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Series
from jiedu.language.periods import Period

SHARP = 20  # Per cent.
SLIGHT = 2
_YEAR = 360  # Days.
OFF_PEAK = 0.05  # The share below the high, from which the high is worth recalling.


def describe(draft: Draft, series: Series, topic: str = "trend") -> None:
    """One series in depth, as a section of its own."""
    change, value, name = last_change(series), series.value(), draft.names.titled(series)
    assert value is not None
    verdict = None
    if draft.facts.table.is_estimate(value.period):
        draft.mark_told(series)
        draft.add(draft.projected(value, name))
    elif change is None:
        draft.add(draft.movement(series, name))
    else:
        shape, grounds = _shape(series, change)
        is_index = "chained" in series.indicator.traits
        key = f"index.{shape}"
        if not (is_index and change.against == "year" and key in draft.phrases):
            key = f"trend.{shape}"
        verdict = draft.say(key, name=name, change=change, base=grounds) if shape else None
        if verdict and _is_against_course(change, grounds):
            verdict = draft.say("growth.as_of", when=draft.during(value), first=verdict)
            if draft.phrases.word("names.again"):  # Chinese has no subject there, and opens with the period.
                draft.turn_to(value)
        clause: Sentence | None = draft.moved(change, _again(draft, value, name) if verdict else name)
        if grounds and grounds.kind == "rate":
            key = f"trend.after_{grounds.state}"
            clause = draft.say(key, first=clause, before=grounds, earlier=draft.earlier(grounds, change))
        elif draft.normal and short_step(change):
            clause = with_step(draft, clause, change)
        else:
            clause = draft.with_streak(clause, change)
        draft.add(clause)
        is_real = change.note == "reported" and series.key in OUTPUT  # Its levels are at current prices.
        if draft.normal and not is_index and not is_real:
            _longer_run(draft, value, change)
        if draft.normal:
            draft.add(over_other_span(draft, series))
    last = series.values()[-1]
    if last.period != value.period and draft.facts.table.is_estimate(last.period):
        draft.add(draft.say("trend.forecast", when=draft.formatter.period(last.period), value=last))
    draft.conclude(draft.heading(topic), verdict, 3 + min(abs(rate_of(change) or 0), 100) / 50)


def _again(draft: Draft, value: Fact, name: str) -> str:
    """Chinese leaves the name out, unless there is no period to open the sentence with."""
    return draft.phrases.word("names.again") or ("" if value.period else name)


def _shape(series: Series, change: Fact) -> tuple[str, Fact | None]:
    """The most telling thing about the latest change, and the fact that shows it."""
    if change.state == "flat":
        return "flat", None
    if series.key and series.may_be_rate:
        return "", None
    if change.state not in ("up", "down"):
        return change.state if change.state.startswith("turned") else "", None
    before = previous_growth(change)
    if before and (pace := pace_of(change, before)):
        return pace, before
    if before and change.direction > 0 < before.direction and change.value >= SLIGHT and series.key:
        return "steady", before  # Output or money that sets a record each year makes no news by it.
    if "chained" in series.indicator.traits:  # Its highs and runs are those of a rate, not of prices.
        return change.state, None
    extreme = series.extreme()
    is_whole = extreme and extreme.count == len(series.history())
    if extreme and is_whole and (extreme.kind == "high") == (change.direction > 0):
        return extreme.kind, extreme
    if streak := streak_of(change):
        return f"still_{change.state}", streak
    return degree(change), None


def _is_against_course(change: Fact, grounds: Fact | None) -> bool:
    """A day's or a month's step against the way that the whole table goes is no verdict on that table."""
    first = next((fact.period for fact in change.series.history()), None)
    is_short = change.period and change.base and (change.period.end - change.base.end).days < _YEAR
    if grounds or not (is_short and first) or change.series.facts.table.is_pair:
        return False
    overall = change.series.between(None, first)
    return overall is not None and overall.direction * change.direction < 0


def degree(change: Fact) -> str:
    """As in "up", "up_sharp" or "down_slight"."""
    if not change.direction:
        return "flat"
    base = base_of(change)
    size = abs(change.operands[0].value / base.value - 1) * 100 if base and base.value else abs(change.value)
    if change.kind == "points" and abs(change.value) < 1:  # From 1.7% to 2.6% is no leap.
        size = min(size, SLIGHT)
    return change.state + ("_sharp" if size >= SHARP else "_slight" if size < SLIGHT else "")


def _is_other_season(first: Period, change: Fact) -> bool:
    """Once August is set against August, its distance from a January says nothing."""
    last = change.period
    is_amount = change.kind != "points" and change.against == "year" and not change.series.facts.table.is_pair
    return bool(is_amount and last and last.is_under_a_year and last.end.month != first.end.month)


def _longer_run(draft: Draft, value: Fact, change: Fact) -> None:
    """Set the latest figure against the peak, or else against where the series began."""
    series = value.series
    history = series.history()
    is_seasonal = series.indicator.kind == "flow" and series.key and value.period and value.period.months < 12
    if len(history) < 3 or (is_seasonal and not draft.names.is_the_subject and change.against == "year"):
        return
    first, high, low = history[0], series.highest(), series.lowest()
    again = draft.phrases.word("names.again")
    told = {value.period, change.base}
    is_off_peak = high and high.period not in told and value.value < high.value - abs(high.value) * OFF_PEAK
    if high and is_off_peak:
        draft.add(draft.say("trend.peak", high=high, earlier=draft.during(high)))
        told.add(high.period)
    if draft.long and low and low.period not in {*told, first.period}:
        draft.add(draft.say("trend.trough", low=low, earlier=draft.during(low)))
    if is_off_peak and not draft.long:
        return
    if (
        not draft.names.is_the_subject
        and len(history) > 5
        and (rate := compound_growth(draft, series, 5, again))
    ):
        draft.add(rate)
    elif first.period and first.period not in told and not _is_other_season(first.period, change):
        overall = series.between(None, first.period)
        is_plain = overall and (overall.kind == "points" or is_plain_rate(overall))
        if overall and overall.state == change.state == "flat":
            return
        key = "trend.overall" if is_plain else "trend.start"
        draft.add(draft.say(key, base=first, change=overall, earlier=draft.during(first)))
