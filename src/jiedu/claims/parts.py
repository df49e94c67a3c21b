"""Stage 4: what a statement's subjects come to together, and what they are set against."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import NOUNS, SIGNS, Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_ratio
from jiedu.claims.precision import is_convertible
from jiedu.claims.subjects import Subject, resolve, says_nothing, split
from jiedu.claims.timing import When, spots
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.tracks import Measure, is_loss
from jiedu.claims.vocabulary import expression, listed
from jiedu.claims.worked import Planned, Ranking, Spread, Worked, figure
from jiedu.facts import Series
from jiedu.facts.breakdown import is_remainder

_MOST_ROWS = 60
_PEERS = (Cue.PEERS, Cue.AVERAGE, Cue.MEDIAN)


def set_rival(case: Case, subject: Subject, near: Case | None, last: Case | None) -> None:
    """It is the same line of another entity, or another line of the same entity."""
    statement = case.statement
    if not (statement.rival or case.move):
        return
    phrase, own = statement.rival, next(iter(subject.rows), None)
    is_on_time = statement.base or statement.has(Cue.ON_YEAR, Cue.ON_PERIOD, Cue.BUDGET)
    is_comparative = case.moves(Cue.ABOVE, Cue.BELOW) or case.moves_as("comparatives")
    if near and is_comparative and not (phrase or is_on_time or case.is_carried or case.rival):
        # "A sold less than B, but earned more."
        phrase = [token for token in near.statement.rival if token.is_entity]
    if own and case.is_own and not is_on_time and (mark := _mark_or_rest(case, own, near)):
        case.rival = Subject([mark], Grade.LIKELY)
        return
    if own and not (is_on_time or has_cue(phrase, Cue.NAME)) and (whole := _everyone(case, own, phrase)):
        case.rival = Subject([whole], Grade.LIKELY, entity=case.index.owner(whole), is_line_open=True)
        return
    is_dated = statement.base or Cue.BUDGET in statement.marks  # "...more than the team spent in 2024"
    is_its_own = statement.base and all(
        token.start > statement.base[0].start for token in phrase
    )  # "2019 total"
    is_empty = says_nothing(phrase) or (
        is_dated and not has_cue(phrase, Cue.NAME, *[Cue.TOTAL] * (not is_its_own))
    )
    if is_empty and case.is_own and not is_on_time and has_cue(phrase, Cue.WORD):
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
    elif own is None:
        case.rival = Subject([], Grade.OTHER)
    elif has_cue(phrase, *_PEERS) and not any(token.is_entity for token in phrase):
        same = [row for row in own.facts.series if (row.label, row.measure) == (own.label, own.measure)]
        rows = [row for row in same if row is not own and expression("average").search(row.entity.lower())]
        case.rival = Subject(rows, Grade.LIKELY if rows else Grade.OTHER)
    elif (rival := _beside(case, subject, phrase)).rows[:1] != [own] or not (
        has_cue(phrase, Cue.NAME) and (statement.base or statement.groups)
    ):
        is_list = len(split(phrase)) > 1 and case.is_own  # Only one rival is tested.
        case.rival = rival.capped(Grade.LOOSE) if is_list else rival
    elif any(is_loss(token.text) for token in phrase):  # "..., against a net loss of 6 a year ago"
        for token in (
            token for group in statement.groups if "base" in group.roles for token in group.figures
        ):
            token.value = token.value._replace(value=-abs(token.value.value))


def _mark_or_rest(case: Case, own: Series, near: Case | None) -> Series | None:
    """The row that "that level" or "the others combined" stands for, or that a count is set against."""
    statement, index = case.statement, case.index
    if statement.says("others_combined") and not is_ratio(own):
        others = [row for column in index.columns([own])[:1] for row in column if row is not own]
        return Worked(others) if others else None
    if near and statement.says("that_level") and not has_cue(statement.rival, Cue.NAME):
        return next(iter(near.subject.confirmed), None)
    is_everyone = statement.says("everyone") or has_cue(statement.rival, Cue.AVERAGE)
    return own if Cue.COUNT in statement.marks and own in index.totals and is_everyone else None


def _everyone(case: Case, own: Series, phrase: list[Token]) -> Series | None:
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
        _ranked(case, case.index.members if own in case.index.members else case.index.column_of(own))
        if places
        else []
    )
    return rows[places[0] - 1] if places and 0 < places[0] <= len(rows) else None


def _ranked(case: Case, rows: list[Series]) -> list[Series]:
    """Largest first, at the clause's period."""
    periods = spots(rows[0], case.timing.when, case.timing)[0][:1] if rows else []
    if (key := (*rows[:1], len(rows), *periods)) not in case.index.rankings:
        named = (row for row in rows if not is_remainder(row))
        case.index.rankings[key] = Ranking((figure(row, period) for row in named for period in periods), 1)
    return [fact.series for fact in case.index.rankings[key].ordered[:_MOST_ROWS]]


def set_whole(case: Case, subject: Subject) -> None:
    """A whole and its part each take from the other the line or the entity that they leave out."""
    whole, index = case.whole, case.index
    is_multiple = subject.rows and any(group.unit == "times" for group in case.statement.groups)
    if is_multiple and not whole and (row := _everyone(case, subject.rows[0], [])):  # 是整体水平的两倍
        case.whole, case.measure = Subject([row], Grade.LIKELY), "share"
    if not (whole and subject.rows):
        return
    unit = subject.rows[0].unit.name
    is_its_base = (
        unit == "times"
        and whole.names
        and not whole.entity
        and whole.names[-1].label in subject.rows[0].label
    )
    if case.is_own and (
        is_its_base
        or (
            subject.rows[0] in whole.rows
            and unit in ("%", "times")
            and not any(t.is_entity for t in case.whole_words)
        )
    ):
        case.whole, case.whole_words, case.measure = None, [], "level"  # Under "Net debt/EBITDA".
        return
    is_titled = all(t.cue is not Cue.WORD or index.covers(t, whole.rows[0]) for t in case.whole_words)
    if case.is_own and subject.entity and case.statement.says("of_its"):
        _narrow(whole, subject.entity.rows)
    is_narrowed = whole.is_sliced or whole.entity or has_cue(case.whole_words, Cue.SLICE)
    if is_titled and case.is_own and not is_narrowed:
        part = next((row for row in subject.rows if row in subject.confirmed), subject.rows[0])
        totals = [b.total for b in part.facts.breakdowns if b.total and part in b.parts]
        whole.rows += [] if whole.names else totals
        _narrow(whole, totals)
    names_entity = any(token.is_entity for token in case.whole_words)
    if not whole.names:
        if names_entity:  # "Twice Acme's"
            case.whole = _beside(case, subject, case.whole_words)
        else:
            whole.rows.sort(key=lambda row: (row.label != subject.rows[0].label, row not in index.totals))
        return
    if (
        case.is_own
        and subject.entity
        and subject.is_line_open
        and whole.entity is not subject.entity
        and not (case.is_carried and whole.entity is None)
    ):
        subject.rows, subject.names = list(subject.entity.rows), []  # "Twice as many stores as Acme"
    if subject.entity and subject.grade and not subject.names:  # 甲占总收入的四成
        _narrow(subject, whole.names[-1].rows)
    if subject.rows[0] in index.segments and not subject.names:
        _narrow(subject, index.holding(whole.names[-1]))
    if not names_entity:
        whole.rows.sort(key=lambda row: row not in index.totals)
    if whole.entity:
        return
    if subject.entity and subject.names and subject.rows[0] not in whole.rows:
        _narrow(whole, subject.entity.rows)  # "A third of the visits to A ended in admission."


def _narrow(subject: Subject, allowed: Collection[Series]) -> None:
    if rows := [row for row in subject.rows if row in allowed]:
        subject.rows, subject.grade = rows, max(subject.grade, Grade.LIKELY)


def _beside(case: Case, subject: Subject, phrase: list[Token]) -> Subject:
    """What a phrase names, taking from the subject the line or the entity that it leaves out."""
    index, own = case.index, subject.rows[0]
    found = resolve([token for token in phrase if token.cue in NOUNS], [], index, subject)
    if found.entity and not any(t.cue is Cue.NAME and not t.is_entity for t in phrase) and found.grade:
        owner = next(iter(found.entity.rows))
        same = [row for row in found.entity.rows if (row.label, row.measure) == (own.label, own.measure)]
        same = same or [row for row in [owner.facts.get(own.key) if own.key else None] if row]
        if same and any(token.is_entity for token in phrase):
            return replace(found, rows=same, grade=max(found.grade, Grade.LIKELY))
    return found


def set_plan(case: Case, subject: Subject) -> None:
    """A budget dates a clause that names no period. One with no actual yet is that period's figure."""
    statement, anchor = case.statement, case.timing.when.anchor
    if not (subject.rows and (case.is_supposed or statement.has(Cue.BUDGET, Cue.ATTAINED))):
        return
    row = subject.rows[0]
    budget = row.facts.twin(row, "budget", anchor)
    if not (budget and budget.latest and row.latest):
        return
    word = statement.marks.get(Cue.BUDGET)
    if (
        word
        and case.moves(Cue.UP, Cue.DOWN)
        and any(0 <= t.start - word.end <= 1 and t.text for t in statement.lines)
    ):
        subject.rows = [budget]  # 计划产量上调到…
        del statement.marks[Cue.BUDGET]
    elif not (case.timing.is_own or case.is_supposed or row.to_budget(anchor)) and row.to_budget(
        budget.latest
    ):
        case.timing.when = When((budget.latest,))
    elif anchor and row.latest.end < anchor.end and budget.value(anchor):
        subject.rows, case.is_supposed = [Planned(row, budget)], False
        statement.marks.pop(Cue.BUDGET, None)


def parts_of(case: Case, subjects: list[Subject], own_measure: Measure) -> list[Part]:
    parts = []
    for subject in _combined(case, subjects):
        found = case.tracks_of(subject, case.measure)
        if case.measure != own_measure:  # It was carried over, and the clause may not mean it.
            levels = case.tracks_of(subject, "level")
            is_rise = case.measure == "growth" and case.moves(Cue.UP, Cue.DOWN, Cue.BETTER, Cue.WORSE)
            found = [*levels, *found] if is_rise else [*found, *levels]
        parts.append(Part(subject, found))
    return parts


def _combined(case: Case, subjects: list[Subject]) -> list[Subject]:
    """Several subjects may be meant as their sum or their gap, and one may be meant for every entity."""
    statement, index, first = case.statement, case.index, subjects[0]
    if len(subjects) == 1 and case.is_own and (worked := _of_column(case, first)):
        return [worked]
    if len(subjects) == 1 and not statement.has(Cue.GAP, Cue.TOTAL):
        return subjects
    if len(subjects) == 1 and case.is_own and (some := _those_that_do(case, first)):
        rows = [some, *first.rows] if case.is_loss else [*first.rows, some]
        return [Subject(rows, min(max(first.grade, Grade.LOOSE), Grade.LIKELY), first.names)]
    rows = list(dict.fromkeys(subject.rows[0] for subject in subjects if subject.rows))
    grade = min(subject.grade for subject in subjects) if len(rows) == len(subjects) else Grade.OTHER
    if Cue.GAP in statement.marks and len(rows) == 2:
        rows.sort(key=lambda row: -(fact.value if (fact := row.value()) else 0))
        return [Subject([Worked(rows[:1], rows[1:])], grade)]
    for group in statement.groups if Cue.GAP in statement.marks else ():
        group.roles = ("change",)
    if len(subjects) > 1 and _is_sum(case, len(subjects)):
        is_mixed = (
            len({row.unit.name for row in rows}) > 1
            or min(len({r.entity for r in rows}), len({r.label for r in rows})) > 1
        )
        has_total = any(
            row in index.totals and (row.role == "total" or not index.owner_of(row)) for row in rows
        )
        grade = Grade.OTHER if (is_mixed or has_total) and not index.is_excerpt else grade
        return [Subject([Worked(rows)] if rows else [], grade)]
    if len(subjects) > 1 or Cue.TOTAL not in statement.marks or first.entity:
        return subjects
    if not (
        (first.grade and index.is_excerpt) or index.totals or has_cue(statement.head, Cue.NAME, Cue.SLICE)
    ):
        rows = index.main_rows  # "The four ports together", in a table of ports.
        is_one_line = len({(row.label, row.measure) for row in rows}) == 1 < len(rows)
        columns = [rows] if is_one_line else _columns(case, first)
        if sums := [index.sum_of(column) for column in columns if not is_ratio(column[0])]:
            return [Subject([*sums], Grade.LOOSE)]
    return subjects


def _those_that_do(case: Case, subject: Subject) -> Series | None:
    """合计亏损 and "a combined 58 over budget" may add up only the rows that lost, or went over."""
    statement = case.statement
    is_named = any(token.is_entity for token in statement.head)
    is_each = case.move and statement.has(Cue.BUDGET, Cue.COUNT) and case.moves(*SIGNS)
    columns = (
        []
        if is_named or Cue.GAP in statement.marks or not (case.is_loss or is_each)
        else _columns(case, subject)
    )
    for column in (column for column in columns[:1] if not is_ratio(column[0])):
        period = next(iter(spots(column[0], case.timing.when, case.timing)[0]), None)
        way = Series.to_budget if Cue.BUDGET in statement.marks else Series.change
        facts = {row: way(row, period) if is_each else row.value(period) for row in column}
        sign = SIGNS[case.move.cue] if case.move and is_each else -1
        rows = [row for row, fact in facts.items() if fact and fact.value * sign > 0]
        if 1 < len(rows) < len(column):
            return Worked(rows)
    return None


def _of_column(case: Case, subject: Subject) -> Subject | None:
    """What is worked out down a column: its range, its mean, or the sum of its top rows or of a group."""
    statement, index, group = case.statement, case.index, subject.entity
    is_mean = (
        Cue.AVERAGE in statement.marks
        and subject.names
        and not group
        and set(subject.rows[:1]).isdisjoint(index.totals)
    )
    is_group = group and group.label in index.groups and not case.is_carried
    if Cue.TOP in statement.marks and group and not is_group:  # "The fastest of the top five"
        return None
    if Cue.EXCEPT in statement.marks or not (is_mean or is_group or statement.has(Cue.TOP, Cue.SPREAD)):
        return None
    columns = _columns(case, subject)
    added = [column for column in columns if not is_ratio(column[0])]
    rows: list[Series]
    if Cue.SPREAD in statement.marks:
        rows = [Spread(column) for column in columns]
    elif top := statement.marks.get(Cue.TOP):
        rows = [Worked(best) for column in added if (best := _ranked(case, column)[: top.value[0]])[1:]]
    elif group:
        rows = [Worked(own) for column in added if (own := [r for r in column if r in group.rows])[1:]]
    elif rows := [index.sum_of(column, True) for column in columns if column is not index.members]:
        del statement.marks[Cue.AVERAGE]
    if not rows:
        return Subject([], Grade.OTHER) if statement.has(Cue.TOP, Cue.SPREAD) else None
    # Unknown words may mean only some of the rows, and "the top two" may not be added up.
    is_plain = len(rows) == 1 and index.knows(statement.head, rows[0]) and not subject.is_sliced
    is_plain = is_plain and (Cue.TOP not in statement.marks or statement.has(Cue.TOTAL, Cue.SHARE))
    return Subject(rows, Grade.LIKELY if is_plain else Grade.LOOSE, subject.names)


def _columns(case: Case, subject: Subject) -> list[list[Series]]:
    """Those of the line that is named, or else of any line."""
    index, statement = case.index, case.statement
    if index.is_excerpt or has_cue(statement.head, Cue.SLICE) or not (statement.groups or case.move):
        return []
    named = [row for name in subject.names[-1:] for row in name.rows]
    units = {group.unit for group in statement.groups} - {"", "%", "points", "times"}
    rows = [
        row for row in index.main_rows[:_MOST_ROWS] if all(is_convertible(u, row.unit.name) for u in units)
    ]
    return index.columns(named) or index.columns(rows)


def _is_sum(case: Case, count: int) -> bool:
    statement, when = case.statement, case.timing.when
    sizes = [len(group.figures) for group in statement.groups]
    if count in sizes and not (when.is_window or len(when.periods) > 1):
        return False  # Each has its own figure.
    if Cue.TOTAL in statement.marks or any(count < size == len(when.periods) for size in sizes):
        return bool(sizes)
    is_each = Cue.ALL in statement.marks or has_cue(statement.head, Cue.SAME) or case.move
    is_amount = case.measure == "share" or all(group.unit != "%" for group in statement.groups)
    is_joint_share = case.measure == "share" and set(sizes) == {1} and Cue.ALL not in statement.marks
    return (is_joint_share or (sizes == [1] and is_amount and not is_each)) and case.is_own


def without(subject: Subject, less: list[Subject], case: Case) -> Subject:
    """ "Excluding Mobility, revenue was...": the total, less those rows."""
    named = [row for row in subject.rows if not subject.names or row in subject.names[-1].rows]
    if named and isinstance(named[0], Worked):  # "Net debt excluding leases" may be as the formula has it.
        return Subject(named[:1], Grade.LOOSE, subject.names)
    totals = [row for row in named if row in case.index.totals]
    wholes = totals or (subject.rows if subject.names else case.index.totals)
    rows = [each.rows[0] for each in less]
    if not wholes or is_ratio(wholes[0]) or any(row.unit.name != wholes[0].unit.name for row in rows):
        return Subject([], Grade.OTHER)
    return Subject(
        [Worked(wholes[:1], rows)], min(subject.grade if subject.names else Grade.LOOSE, Grade.LIKELY)
    )
