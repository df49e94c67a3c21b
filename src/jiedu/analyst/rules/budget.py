"""Actual against budget: the headline lines, then the largest gaps."""

from __future__ import annotations

import re

from jiedu.analyst.changes import amount_of, change_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.phrasebook import Slot
from jiedu.analyst.progress import is_period_open, is_running
from jiedu.analyst.rules.growth import OTHER_PROFITS
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Series
from jiedu.facts.breakdown import sums_its_row
from jiedu.facts.fact import compare, quotient
from jiedu.language.periods import Period
from jiedu.tables.vocabulary import measure_kind

MATERIAL = 1.0  # A smaller gap (%, or points) is not worth a line of its own.
HEADLINES = ("revenue", "net_profit")
FEW = 3  # Of so few lines, a narrow miss is news too.
_WORDS = {"budget": "预算|budget", "target": "目标|任务|定额|target", "plan": "计划|plan", "quota": "quota"}


def budget(draft: Draft) -> None:
    facts = draft.facts
    if not any(series.meaning.aspect == "budget" for series in facts.series):
        return
    if facts.forecasts:
        _forecasts(draft)
        return
    if is_period_open(facts):
        _progress(draft, is_under_way=True)
        return
    whole = (series for series in facts.series if not is_running(series))
    gaps = [gap for series in whole if (gap := _gap_of(series))]
    gaps = [gap for gap in gaps if not _is_whole_of_shares(gap)]
    if not gaps:
        _progress(draft)
        return
    headlines = (facts.revenue, facts.profit or facts.get(*OTHER_PROFITS))
    leads = [gap for line in headlines for gap in gaps if gap.series is line]
    leads = leads or [gap for gap in gaps if _is_total(gap.series)][-1:]
    fiscal = [gap for gap in gaps if gap.series.key.startswith("fiscal_") and not facts.is_ranking]
    leads = gaps if len(gaps) <= 2 else leads or fiscal[:2]
    is_scorecard = len({gap.series.unit.name for gap in gaps}) > 2  # Its amounts cannot be compared.
    size = _relative_size if is_scorecard else _size
    rest = sorted((gap for gap in gaps if gap not in leads), key=size, reverse=True)
    notable = [gap for gap in rest if gap.kind == "amount" or abs(gap.value) >= MATERIAL] or rest
    notable = rest if len(rest) <= FEW else notable
    shown = notable[: draft.pick(1, 4, 12)]
    if draft.normal and len({gap.direction for gap in (*leads, *shown)}) == 1:  # As the one overspend may be.
        shown += [gap for gap in notable if gap.direction == -shown[0].direction][:1] if shown else []
    for group in (leads, shown):
        draft.add(*(_against_budget(draft, gap) for gap in group))
    for series in (gap.series for gap in leads if draft.normal):
        if series not in headlines and (change := change_of(series)):
            draft.add(draft.moved(change, _name(draft, change)))
        draft.add(_to_date(draft, series))
    draft.mark_told(*(gap.series for gap in gaps))
    weight = 4 + sum(gap.good < 0 for gap in leads)
    is_echo = len(gaps) == 1 and not gaps[0].good  # A verdict would only repeat the one sentence.
    is_echo = is_echo or any(map(_is_credit, leads))
    # On a scorecard, one line above its target and another below may both be misses.
    is_echo = is_echo or (is_scorecard and not leads and len({gap.direction for gap in rest}) > 1)
    verdict = None if is_echo else _verdict(draft, leads, rest)
    if verdict and (split := next(filter(_differs_over_other_span, leads or rest), None)):
        verdict = draft.say("growth.as_of", when=draft.during(split.operands[0]), first=verdict)
    draft.conclude(draft.heading("budget"), verdict, weight)


def _gap_of(series: Series) -> Fact | None:
    """For the period in focus, the year to date, or the year that this period closes."""
    focus = series.facts.period
    year = focus._replace(months=12) if focus and focus.months and focus.end.month == 12 else None
    return series.to_budget() or series.to_budget(series.other_span()) or (year and series.to_budget(year))


def _forecasts(draft: Draft) -> None:
    """Where the period is expected to end: the headline lines, then the largest gaps."""
    facts = draft.facts
    gaps = [gap for series in facts.series if series in facts.forecasts and (gap := series.to_budget())]
    gaps.sort(key=_size, reverse=True)
    gaps.sort(key=lambda gap: not (_is_total(gap.series) or gap.series.meaning.stem in HEADLINES))
    for gap in gaps[: draft.pick(1, 5, 12)]:
        value, planned = gap.operands
        form = "signed" if _is_signed(gap) else gap.state
        amount = gap if gap.kind == "points" else compare(value, planned, "amount", "budget")
        name, when = draft.names.forecast(gap.series), draft.when(value)
        slots: dict[str, Slot] = {"value": value, "amount": amount, "base": planned}
        draft.add(_say(draft, f"budget.forecast.{form}", name=name, when=when, **slots))
    draft.mark_told(*(facts.series if gaps else ()))
    draft.conclude(draft.heading("budget"), None, 4)


def _differs_over_other_span(gap: Fact) -> bool:
    """The month may be above its budget and the year to date below."""
    span = gap.series.other_span()
    other = gap.series.to_budget(span) if span else None
    return other is not None and other.direction != gap.direction


def _is_total(series: Series) -> bool:
    """Marked as one, or the sum of the other entities, as "Group" may be."""
    facts = series.facts
    if sums_its_row(series) and any(series in breakdown.parts for breakdown in facts.breakdowns):
        return False
    return series.role == "total" or (facts.is_ranking and any(b.total is series for b in facts.breakdowns))


def _is_whole_of_shares(gap: Fact) -> bool:
    """Weights add up to 100% whatever they are, so that is no target met."""
    is_percent = gap.series.unit.name == "%"
    return is_percent and _is_total(gap.series) and all(side.value == 100 for side in gap.operands)


def _is_credit(gap: Fact) -> bool:
    """A ledger prints income as a negative, and then "below plan" would be more of it."""
    return max(side.value for side in gap.operands) < 0 and gap.indicator.nature not in ("profit", "cash")


def _say(draft: Draft, key: str, **slots: Slot) -> Sentence:
    """With the table's own word: a target is not a budget."""
    facts = draft.facts
    cited = [slot for slot in slots.values() if isinstance(slot, Fact)]
    gaps = cited or filter(None, (series.to_budget() for series in facts.series))
    used = [side.series for gap in gaps for side in gap.operands[1:]] or facts.series
    return draft.say(key, other=plan_word(draft, used), **slots)


def plan_word(draft: Draft, lines: list[Series]) -> str:
    plans = " ".join(s.measure or s.label for s in lines if s.meaning.aspect == "budget").lower()
    word = next((word for word, pattern in _WORDS.items() if re.search(pattern, plans)), "budget")
    return draft.phrases.word(f"budget.words.{word}")


def _progress(draft: Draft, is_under_way: bool = False) -> None:
    """A year-to-date figure has not missed the whole year's target: it has reached a share of it."""
    shares = (
        series.attainment()
        if is_under_way
        else _share_of_target(series, series.other_span()) or _share_of_target(series, None)
        for series in draft.facts.series
    )
    ordered = sorted(filter(None, shares), key=lambda done: (not _is_total(done.series), done.value <= 100))
    for done in ordered[: draft.pick(2, 6, 14)]:
        draft.add(_reached(draft, done))
        draft.mark_told(done.series)
    draft.conclude(draft.heading("budget"), None, 3)


def _to_date(draft: Draft, series: Series) -> Sentence | None:
    """The year so far, against its own budget or else the whole year's."""
    span = series.other_span()
    if span and series.to_budget() and (gap := series.to_budget(span)):
        return _against_budget(draft, gap)
    done = span and _share_of_target(series, span)
    return _reached(draft, done) if done else None


def _reached(draft: Draft, done: Fact) -> Sentence:
    actual = done.operands[0]
    draft.withhold(actual)
    name, when = _name(draft, actual), draft.when(actual)
    is_for_year = done.operands[1].period != actual.period and not is_running(done.series)
    key = "progress" if is_for_year else "so_far"
    return _say(draft, f"budget.line.{key}", name=name, when=when, value=actual, share=done)


def _share_of_target(series: Series, span: Period | None) -> Fact | None:
    if is_running(series):
        return series.attainment()
    actual = series.value(span)
    period = actual.period if actual else None
    if not (period and period.is_year_to_date) or series.indicator.kind == "rate":
        return None
    year = period._replace(months=12).shifted(12 - period.months)
    target = series.facts.twin(series, "budget", year)
    return quotient("attainment", actual, target.value(year)) if target and year in target.periods else None


def _size(gap: Fact) -> tuple[bool, float]:
    """Amounts before ratios, largest first."""
    return gap.indicator.kind != "rate", amount_of(gap)


def _relative_size(gap: Fact) -> tuple[bool, float]:
    """Known misses first."""
    actual, planned = gap.operands
    return gap.good < 0, abs(actual.value / planned.value - 1) if planned.value else 0


def _is_signed(gap: Fact) -> bool:
    """Where a side is not above zero, both figures say more than "above" or "below" does."""
    return bool(gap.direction) and min(side.value for side in gap.operands) <= 0


def _against_budget(draft: Draft, gap: Fact) -> Sentence:
    actual, planned = gap.operands
    draft.withhold(actual)
    form = gap.state + ("_with_amount" if gap.kind == "rate" and gap.direction else "")
    return _say(
        draft,
        f"budget.line.{'signed' if _is_signed(gap) else form}",
        name=_name(draft, gap),
        amount=compare(actual, planned, "amount", "budget"),
        when=draft.when(actual),
        value=actual,
        gap=gap,
        base=planned,
    )


def _name(draft: Draft, gap: Fact) -> str:
    return draft.names.whole(gap.series) if _is_total(gap.series) else draft.names.of(gap.series)


def _outcome(gap: Fact) -> str:
    if not gap.direction:
        return "met"
    if gap.indicator.nature == "cost" and gap.indicator.good < 0:
        return "overspent" if gap.direction > 0 else "underspent"
    if gap.indicator.good > 0:
        return "beat" if gap.direction > 0 else "missed"
    return "above" if gap.direction > 0 else "below"


def _verdict(draft: Draft, leads: list[Fact], rest: list[Fact]) -> Sentence:
    if len(leads) == 2 and _outcome(leads[0]) == _outcome(leads[1]):
        names = draft.listed([draft.names.of(gap.series) for gap in leads])
        return _say(draft, f"budget.{_outcome(leads[0])}", name=names, gap=leads[0], base=leads[1])
    parts = [_say(draft, f"budget.{_outcome(gap)}", name=_name(draft, gap), gap=gap) for gap in leads]
    if len(parts) == 2:
        first, second = (gap.direction * (-1 if gap.indicator.nature == "cost" else 1) for gap in leads)
        joint = "join.but" if first * second < 0 else "join.and"
        return draft.say(joint, first=parts[0], second=parts[1])
    if parts:
        verdict = parts[0]
    else:
        is_unanimous = len({gap.direction for gap in rest}) == 1
        is_split = {1, -1} <= {gap.direction for gap in rest}
        key = f"all_{rest[0].state}" if is_unanimous else "both_sides" if is_split else "mixed"
        verdict = _say(draft, f"budget.{key}", gap=rest[0])
    rivals = [gap for gap in (*leads, *rest) if gap.series.role == "item" and not _is_total(gap.series)]
    has_others = any(
        s.meaning.aspect == "other" and measure_kind(s.measure) == "budget" for s in draft.facts.series
    )
    if len(rivals) > 2 and not has_others and len({gap.series.unit.name for gap in rivals}) == 1:
        widest, runner_up = sorted(rivals, key=_size, reverse=True)[:2]
        is_alike = widest.direction and all(lead.direction != -widest.direction for lead in leads)
        if widest in rest[:1] and is_alike and _size(widest) > _size(runner_up):
            return draft.say("budget.furthest", first=verdict, name=_name(draft, widest), gap=widest)
    return verdict
