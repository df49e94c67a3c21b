"""Stage 4: what a statement's subject is compared with."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims import quotients
from jiedu.claims.cases import Case
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import good_direction, is_ratio
from jiedu.claims.resolving import resolve
from jiedu.claims.subjects import Subject, says_nothing, split
from jiedu.claims.timing import spots
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.tracks import is_loss
from jiedu.claims.vocabulary import expression, listed
from jiedu.claims.worked import Ranking, Worked, figure
from jiedu.facts import Series
from jiedu.facts.breakdown import is_remainder

_MOST_ROWS = 60
_PEERS = (Cue.PEERS, Cue.AVERAGE, Cue.MEDIAN)


def set_rival(case: Case, subject: Subject, near: Case | None, last: Case | None) -> None:
    """It is the same line of another entity, or another line of the same entity."""
    statement = case.statement
    if not (statement.rival or case.move or (near and near.rival and Cue.VERSUS in statement.marks)):
        return
    phrase, own = statement.rival, next(iter(subject.rows), None)
    is_on_time = statement.base or statement.has(Cue.ON_YEAR, Cue.ON_PERIOD, Cue.BUDGET)
    is_comparative = case.moves(Cue.ABOVE, Cue.BELOW) or case.moves_as("comparatives")
    if near and is_comparative and not (phrase or is_on_time or case.is_carried or case.rival):
        # "A sold less than B, but earned more."
        phrase = [token for token in near.statement.rival if token.is_entity]
    if (
        near
        and Cue.VERSUS in statement.marks
        and statement.groups[1:]
        and not (phrase or is_on_time or case.rival)
    ):
        # "A is cheaper than B, on a P/E of 9 against 12."
        phrase = [token for token in near.statement.rival if token.is_entity]
    if own and case.is_own and not is_on_time and (mark := _mark_or_rest(case, own, near)):
        case.rival = Subject([mark], Grade.LIKELY)
        return
    if own and not (is_on_time or has_cue(phrase, Cue.NAME)) and (whole := everyone(case, own, phrase)):
        case.rival = Subject([whole], Grade.LIKELY, entity=case.index.owner(whole), is_line_open=True)
        return
    is_dated = statement.base or Cue.BUDGET in statement.marks  # "...more than the team spent in 2024"
    # "2019 total"
    is_its_own = statement.base and all(
        token.start > statement.base[0].start or token.cue is Cue.SAME for token in phrase
    )
    is_its_own = is_its_own or Cue.BUDGET in statement.marks  # "a combined quota"
    is_empty = says_nothing(phrase) or (
        is_dated and not has_cue(phrase, Cue.NAME, *[Cue.TOTAL] * (not is_its_own))
    )
    is_overall = {Cue.TREND, Cue.VERSUS} <= statement.marks.keys()  # 比总体涨幅高
    if is_empty and case.is_own and not is_on_time and (has_cue(phrase, Cue.WORD) or is_overall):
        case.rival = Subject([], Grade.OTHER)  # "...more than we shipped"
    elif is_empty and not has_cue(phrase, *_PEERS):
        has_gap = any("level" not in group.roles for group in statement.groups)
        is_race = case.moves_as("outpaces") and not (statement.base or has_gap or subject.theme)
        if (
            is_race
            and last
            and last.subject.rows[:1] != subject.rows[:1]
            and (near or last.move or last.statement.extreme)
        ):
            # "Revenue grew, and profit grew faster."
            case.rival = last.subject if case.index.is_excerpt else last.subject.capped(Grade.EXACT)
    elif own and (placed := _placed(case, own, phrase)):
        case.rival = Subject([placed], Grade.LIKELY)
    elif Cue.COUNT in statement.marks and statement.says("its_benchmark"):
        rows = list(case.index.indicator("benchmark").rows)
        case.rival = Subject(rows, Grade.LIKELY if rows else Grade.OTHER)
    elif own is None:
        case.rival = Subject([], Grade.OTHER)
    elif has_cue(phrase, *_PEERS) and not any(token.is_entity for token in phrase):
        same = [row for row in own.facts.series if (row.label, row.measure) == (own.label, own.measure)]
        rows = [row for row in same if row is not own and expression("average").search(row.entity.lower())]
        case.rival = Subject(rows, Grade.LIKELY if rows else Grade.OTHER)
    elif (rival := beside(case, subject, phrase)).rows[:1] != [own] or not (
        has_cue(phrase, Cue.NAME) and (statement.base or statement.groups)
    ):
        case.rival = _several(case, subject, split(phrase)) if case.is_own and split(phrase)[1:] else rival
    elif any(is_loss(token.text) for token in phrase):  # "..., against a net loss of 6 a year ago"
        for token in (
            token for group in statement.groups if "base" in group.roles for token in group.figures
        ):
            token.value = token.value._replace(value=-abs(token.value.value))


def _several(case: Case, subject: Subject, items: list[list[Token]]) -> Subject:
    """ "A and B combined" is their sum. Otherwise the one that is hardest to beat stands for them all."""
    rivals = [beside(case, subject, [t for t in item if t.cue is not Cue.TOTAL]) for item in items]
    rows = [rival.rows[0] for rival in rivals if rival.grade >= Grade.LIKELY]
    way = case.moves(Cue.ABOVE) - case.moves(Cue.BELOW)
    if len(rows) < len(items) or len({row.unit.name for row in rows}) > 1:
        return rivals[0].capped(Grade.LOOSE)
    is_summed = has_cue(case.statement.rival, Cue.TOTAL) or isinstance(subject.rows[0], Worked)
    if is_summed and not is_ratio(rows[0]):
        case.statement.marks.pop(Cue.TOTAL, None)
        return Subject([Worked(rows)], Grade.LIKELY)
    ordered = ranked(case, rows) if way and case.measure == "level" and not case.statement.groups else []
    return (
        Subject([ordered[0 if way > 0 else -1]], Grade.LIKELY) if ordered else rivals[0].capped(Grade.LOOSE)
    )


def _mark_or_rest(case: Case, own: Series, near: Case | None) -> Series | None:
    """The row that "that level" or "the others combined" stands for, or that a count is set against."""
    statement, index = case.statement, case.index
    if statement.says("others_combined") and not is_ratio(own):
        others = [row for column in index.columns([own])[:1] for row in column if row is not own]
        return Worked(others) if others else None
    way = case.moves(Cue.ABOVE) - case.moves(Cue.BELOW)
    way = way or (case.moves(Cue.BETTER) - case.moves(Cue.WORSE)) * good_direction(own)
    if way and statement.says("all_others") and case.measure == "level":
        rest = [row for column in index.columns([own])[:1] for row in ranked(case, column) if row is not own]
        return rest[0 if way > 0 else -1] if rest and not statement.groups else None
    if near and statement.says("that_level") and not has_cue(statement.rival, Cue.NAME):
        return next(iter(near.subject.confirmed), None)
    is_everyone = statement.says("everyone") or has_cue(statement.rival, Cue.AVERAGE)
    return own if Cue.COUNT in statement.marks and own in index.totals and is_everyone else None


def everyone(case: Case, own: Series, phrase: list[Token]) -> Series | None:
    """The row that "the company figure", "the average" or 整体水平 stands for, beside one of its members."""
    index = case.index
    words = " ".join(token.text for token in (*phrase, *filter(None, [case.statement.marks.get(Cue.TREND)])))
    is_whole = has_cue(phrase, Cue.SELF, Cue.TOTAL, Cue.AVERAGE) or expression("everyone").search(words)
    if index.is_excerpt or not is_whole or own in index.totals:
        return None
    if not index.owner_of(own):
        return index.totals[0] if own in index.members and index.totals and says_nothing(phrase) else None
    peers = index.peers_of(own)
    wholes = [row for row in index.aggregates if index.line_of(row) == index.line_of(own)]
    if has_cue(phrase, Cue.AVERAGE) and not (wholes and (is_ratio(own) or has_cue(phrase, Cue.SELF))):
        wholes = [row for row in wholes if expression("average").search(row.entity.lower())]
        return next(iter(wholes), index.sum_of(peers, True) if len(peers) > 1 else None)
    return next(iter(wholes), None)


def _placed(case: Case, own: Series, phrase: list[Token]) -> Series | None:
    """The row that "the leader" or 第二名 stands for."""
    if has_cue(phrase, Cue.NAME):
        return None
    places = [
        1 if t.text in listed("leading") else t.value[0]
        for t in phrase
        if t.text in listed("leading") or isinstance(t.value, tuple)
    ]
    rows = (
        ranked(case, case.index.members if own in case.index.members else case.index.column_of(own))
        if places
        else []
    )
    return rows[places[0] - 1] if places and 0 < places[0] <= len(rows) else None


def ranked(case: Case, rows: list[Series]) -> list[Series]:
    """Largest first, at the clause's period."""
    periods = spots(rows[0], case.timing.when, case.timing)[0][:1] if rows else []
    if (key := (*rows[:3], len(rows), *periods)) not in case.index.rankings:
        named = (row for row in rows if not is_remainder(row))
        case.index.rankings[key] = Ranking((figure(row, period) for row in named for period in periods), 1)
    return [fact.series for fact in case.index.rankings[key].ordered[:_MOST_ROWS]]


def beside(case: Case, subject: Subject, phrase: list[Token]) -> Subject:
    """What a phrase names, taking from the subject the line or the entity that it leaves out."""
    index, own = case.index, subject.rows[0]
    if any(t.is_entity and not t.value.is_group for t in phrase):  # 同为股票型的甲
        phrase = [t for t in phrase if not (t.is_entity and t.value.is_group)]
    found = resolve([token for token in phrase if token.cue in NOUNS], [], index, subject)
    if found.entity and not any(t.cue is Cue.NAME and not t.is_entity for t in phrase) and found.grade:
        owner = next(iter(found.entity.rows))
        same = [row for row in found.entity.rows if (row.label, row.measure) == (own.label, own.measure)]
        worked = (row for name in subject.names[-1:] for row in name.rows if isinstance(row, Worked))
        same = same or [row for row in worked if row.owner == index.owner_of(owner)]
        same = same or [row for row in quotients.column_of(own, index) if row.entity == owner.entity]
        same = same or [row for row in [owner.facts.get(own.key) if own.key else None] if row]
        if same and any(token.is_entity for token in phrase):
            is_open = found.is_line_open and not same[0].is_derived
            return replace(found, rows=same, grade=max(found.grade, Grade.LIKELY), is_line_open=is_open)
    if found.names and found.grade is Grade.LOOSE and not found.entity and index.owner_of(own):
        rows = [row for row in found.names[-1].rows if index.owner_of(row) == index.owner_of(own)]
        if len(rows) == 1 and not found.is_sliced:  # Another of the subject's own columns.
            return replace(found, rows=rows, grade=Grade.LIKELY)
    return found
