"""Rows to be ranked: the leader and its margin, the tail, and the largest moves."""

from __future__ import annotations

import re

from jiedu.analyst.changes import largest_move, last_change, like_changes
from jiedu.analyst.draft import Draft
from jiedu.commentary import Sentence
from jiedu.facts import Breakdown, Fact, Series
from jiedu.facts.breakdown import is_member, is_misranked, is_place, is_remainder, sums_its_row

FAR_AHEAD = 1.5  # The leader's figure as a multiple of the next.
CLOSE = 1.03
_BALANCE_AT = re.compile(
    r"(?:balance )?(?:as )?at \d|(?:opening|closing) balance|net book value"
    r"|(?:报告期)?[期年][初末].{0,2}(?:余额|总额)",
    re.I,
)


def ranking(draft: Draft) -> None:
    if not draft.facts.is_ranking:
        return
    named = (_without_remainder(breakdown) for breakdown in draft.facts.breakdowns)
    breakdowns = [b for b in named if len(b.ranked()) > 1 and _is_news(draft, b)]
    # After its first column a sheet works towards a result: a rate, or else its last column.
    breakdowns[1:] = sorted(breakdowns[1:], key=lambda b: (not _is_rate(b), b is not breakdowns[-1]))
    breakdowns.sort(key=lambda b: not sums_its_row(b.parts[0]))
    breakdowns.sort(key=lambda b: last_change(b.parts[0]) is None)  # A history has more to tell.
    for number, breakdown in enumerate(breakdowns[: draft.pick(1, 3, 8)]):
        _rank(draft, breakdown, is_alone=len(draft.facts.breakdowns) == 1, is_first=not number)


def _without_remainder(breakdown: Breakdown) -> Breakdown:
    """ "Others" may be the largest part of a total, and eliminations the smallest. Neither is ranked."""
    ranked = breakdown.ranked()
    is_misplaced = any(is_remainder(fact.series) for fact in ranked if fact is ranked[0] or fact.value < 0)
    if not is_misplaced or ranked[0].series.facts.table.is_pair:
        return breakdown
    return Breakdown(breakdown.total, [part for part in breakdown.parts if not is_remainder(part)])


def _is_rate(breakdown: Breakdown) -> bool:
    series = breakdown.parts[0]
    return series.indicator.kind == "rate" and series.meaning.aspect != "share"


def _is_news(draft: Draft, breakdown: Breakdown) -> bool:
    if len(draft.facts.entities) > 1 and len({part.entity for part in breakdown.parts}) == 1:
        return False  # The columns of one row.
    top = breakdown.ranked()[0]
    if top.value == breakdown.ranked()[-1].value and len(draft.facts.breakdowns) > 1:
        return False  # A limit or a rate that is the same for all.
    if is_misranked(top.series):
        return False
    if any(_BALANCE_AT.match(draft.names.row(part)) for part in breakdown.parts):
        return False  # Balances and the movements between them are not rivals.
    return not all(draft.is_told(s) or draft.is_restated(s) or is_place(s) for s in breakdown.parts)


def _lead(leaders: list[Fact], rest: list[Fact]) -> str:
    if not rest:
        return "level"
    if len(leaders) > 1:
        return "tied" if len(leaders) <= 3 else "many_tied"
    if len(rest) == 1:
        return "higher"
    if rest[0].value <= 0 or "chained" in rest[0].indicator.traits:  # 102 is twice as far from 100 as 101.
        return "first"
    margin = leaders[0].value / rest[0].value
    return "far_ahead" if margin >= FAR_AHEAD else "narrowly" if margin < CLOSE else "first"


def _rank(draft: Draft, breakdown: Breakdown, is_alone: bool, is_first: bool) -> None:
    ranked = breakdown.ranked()
    top = ranked[0]
    leaders = [value for value in ranked if value.value == top.value]
    rest = ranked[len(leaders) :]
    names = draft.listed([draft.names.row(value.series) for value in leaders[:3]])
    key = _lead(leaders, rest)
    figure, rank = draft.names.figure(top.series), breakdown.rank(top.series)
    row = rest and draft.say("ranking.row", name=draft.names.row(rest[0].series), value=rest[0])
    verdict = draft.say(
        f"ranking.{key}",
        name=names,
        other=figure,
        verb=draft.phrases.word("names.verbs.many" if draft.names.is_plural(figure) else "names.verbs.one"),
        value=top,
        when=draft.when(top),
        rank=rank,
        second=row if row and key == "higher" else None,
    )
    is_named = figure != draft.phrases.word("names.figure") or (is_alone and draft.names.subject)
    if not is_named and top.series.label and len(draft.facts.entities) > 1:
        verdict = draft.say("ranking.measure", first=verdict, name=draft.names.measure(top.series))
    verdict = _aside(draft, verdict, _left_aside(draft, breakdown, top))
    if key != "higher" and (is_first or draft.long):
        _followers(draft, breakdown, rest)
    elif len(rest) > 1:
        tell_last(draft, breakdown, rest)
    if draft.normal and is_first:
        _movers(draft, ranked, _unranked(draft, breakdown, top))
    draft.mark_told(*breakdown.parts)
    draft.conclude(draft.heading("ranking"), verdict, 3 if is_first else 1)


def _aside(draft: Draft, clause: Sentence, names: list[str]) -> Sentence:
    return draft.say("ranking.aside", first=clause, names=draft.listed(names)) if names else clause


def _unranked(draft: Draft, breakdown: Breakdown, one: Fact) -> list[Series]:
    line = (one.series.label, one.series.measure, one.series.block, "item")
    column = (s for s in draft.facts.series if (s.label, s.measure, s.block, s.role) == line)
    ranked = {part for other in draft.facts.breakdowns for part in _without_remainder(other).parts}
    return [s for s in column if s not in ranked and s is not breakdown.total]


def _left_aside(draft: Draft, breakdown: Breakdown, top: Fact, way: int = 1) -> list[str]:
    """The rows beyond the first, or with a `way` of -1 the last, that are not ranked: "Others" or "EU"."""
    unranked = _unranked(draft, breakdown, top)
    beyond = (s for s in unranked if (own := s.value()) and (own.value - top.value) * way > 0)
    # It may be dearer.
    unlike = (s for s in unranked if way > 0 and s.value() and s.unit.per != top.unit.per)
    return [draft.names.row(series) for series in dict.fromkeys([*beyond, *unlike])]


def _followers(draft: Draft, breakdown: Breakdown, rest: list[Fact]) -> None:
    count = draft.pick(1, 2, 4)
    count = len(rest) if len(rest) == count + 1 and draft.normal else count
    following = [
        draft.say("ranking.row", name=draft.names.row(value.series), value=value) for value in rest[:count]
    ]
    if following:
        clause = draft.say("ranking.next", names=draft.listed(following))
        passed = [s for s in _unranked(draft, breakdown, rest[0]) if is_remainder(s)]
        top, last = breakdown.ranked()[0].value, rest[len(following) - 1].value
        between = [draft.names.row(s) for s in passed if (own := s.value()) and last < own.value <= top]
        draft.add(_aside(draft, clause, between))
    if len(rest) > count and draft.normal:
        tell_last(draft, breakdown, rest)


def tell_last(draft: Draft, breakdown: Breakdown, rest: list[Fact]) -> None:
    last = rest[-1]
    if last.value < rest[-2].value and not is_remainder(last.series):
        names, total, rank = draft.names, breakdown.total, breakdown.rank(last.series)
        name = (
            names.part(last.series, total)
            if total and total.entity == last.entity
            else names.row(last.series)
        )
        clause = draft.say("ranking.last", name=name, value=last, rank=rank)
        draft.add(_aside(draft, clause, _left_aside(draft, breakdown, last, -1)))


def _movers(draft: Draft, ranked: list[Fact], unranked: list[Series]) -> None:
    """The largest rise and the largest fall, where every row has a change of the same kind."""
    changes = like_changes(ranked)
    if len(changes) == 2:  # "The most" of two says less than both figures do.
        for change in changes:
            draft.withhold(change.operands[0])
        draft.add(*(draft.moved(change, draft.names.row(change.series)) for change in changes))
        return
    for way, key in ((1, "ranking.riser"), (-1, "ranking.faller")):
        move = largest_move(changes, way)
        others = (last_change(s) for s in unranked if is_member(s) and not is_remainder(s))
        if move and not any(other and (other.value - move.value) * way > 0 for other in others):
            draft.add(
                draft.say(key, name=draft.names.row(move.series), change=move, against=draft.against(move))
            )
