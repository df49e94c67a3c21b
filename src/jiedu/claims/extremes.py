"""Stage 6: superlatives and ranks, over time or among rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from jiedu.claims import quotients, tracks
from jiedu.claims.bases import pairs, spans_mix
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import EXTREMES, PACES, Cue
from jiedu.claims.figures import Figures
from jiedu.claims.findings import Finding, kindest, supported, unverifiable, wrong
from jiedu.claims.index import Grade
from jiedu.claims.labels import good_direction, is_change, is_ratio, is_timed
from jiedu.claims.matches import Match
from jiedu.claims.precision import Fit
from jiedu.claims.subjects import Subject
from jiedu.claims.timing import When, spots, window
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.tracks import Track
from jiedu.claims.vagueness import may_rank_otherwise
from jiedu.claims.vocabulary import expression, listed
from jiedu.claims.worked import Ranking, Worked, attainment, pieces
from jiedu.facts import Fact, Series, compare
from jiedu.facts.breakdown import is_member, is_remainder
from jiedu.facts.fact import Form, rank
from jiedu.language.periods import Period
from jiedu.language.script import has_han

_MOST_CITED = 30
_MEASURED = (Cue.BUDGET, Cue.ATTAINED, Cue.CAGR)
_OVER_TIME = (Cue.RECORD, Cue.SPAN, Cue.SINCE, Cue.ONWARDS)


def judge(case: Case, part: Part, word: Token, figures: Figures) -> Finding:
    """A period that was only carried over may have been a passing mention."""
    first = _judge(case, part, word, figures)
    others = case.timing.others if first.verdict == "wrong" and not case.timing.is_own else []
    cases = [replace(case, timing=replace(case.timing, when=when)) for when in others]
    cases += _from_other_bases(case) if first.verdict == "wrong" else ()
    return kindest([first, *(_judge(each, part, word, figures) for each in cases)])


def _from_other_bases(case: Case) -> Iterator[Case]:
    """The largest rise may be on the week as well as on the year, and one "since 2021" is from that year."""
    statement, timing = case.statement, case.timing
    if not (case.is_own and (case.move or case.measure == "growth")) or timing.bases or timing.against:
        return
    if statement.since and statement.since.cue is Cue.PERIOD and case.subject.entity:
        ranked = replace(statement, since=None, marks=dict(statement.marks))
        ranked.marks.pop(Cue.SINCE, None)
        yield replace(case, statement=ranked, timing=replace(timing, bases=(statement.since.value,)))
    elif case.index.table.week:
        yield replace(case, timing=replace(timing, against=Cue.ON_PERIOD))


def by_figure(case: Case, word: Token, shown: Case, match: Match) -> Finding:
    """In "A did best, up 15%", the figure says what is ranked. `shown` is the clause that gives it."""
    statement, series, is_step = case.statement, match.track.series, match.role == "change"
    is_of_step = case.measure == "growth" or _ranks_change(case, match.track, word)
    is_vague = has_cue([*statement.head, *statement.tail], Cue.WORD, Cue.QUALITY)
    is_open = case.move or shown is case or (is_vague and shown.is_carried)
    if shown.statement.says("despite"):
        return unverifiable("unclear")
    if is_step and not (is_of_step or is_open or word.text in listed("judgements") | listed("standings")):
        return unverifiable("unclear")  # "A is the largest, and grew 15%."
    is_level = not (is_step or is_change(series) or match.track.kind == "growth")
    if (is_of_step and is_level) or any(
        t.value.is_exact and series not in t.value.rows for t in statement.lines
    ):
        return unverifiable("unclear")
    marks = statement.marks | {cue: t for cue, t in shown.statement.marks.items() if cue in _MEASURED}
    move = case.move or (shown.move if is_step and Cue.BUDGET in marks else None)
    part = Part(
        Subject([series], Grade.EXACT), [replace(match.track, kind="growth") if is_step else match.track]
    )
    part.subject.confirmed.add(series)
    timing = replace(shown.timing, when=case.timing.when) if statement.when else shown.timing
    read = replace(case, statement=replace(statement, marks=marks), timing=timing, parts=[part])
    return _judge(replace(read, move=move), part, word, Figures())


def _judge(case: Case, part: Part, word: Token, figures: Figures) -> Finding:
    statement, subject = case.statement, part.subject
    found = part.likely
    is_known = found and (subject.grade >= Grade.LIKELY or subject.confirmed)
    is_among_others = has_cue(statement.tail, Cue.PEERS) and case.is_own and not case.index.kinds
    is_gap = Cue.GAP in statement.marks and not (found and isinstance(found[0].series, Worked))
    if not is_known or is_among_others or is_gap or Cue.NOT in statement.marks:
        return unverifiable("no_subject")
    track = found[0]
    if (
        case.is_own
        and Cue.POSITIVE in statement.marks
        and not expression("margin_row").search(track.series.label.lower())
    ):
        return unverifiable("no_subject")  # "The most profitable", of a row that is no profit.
    levels = [
        m.facts[0].period
        for m in figures.matches
        if m.fit is Fit.YES and m.role == "level" and m.part is part
    ]
    periods = levels[-1:] or spots(track.series, case.timing.when, case.timing)[0][:1]
    if _scope(case, track) and not levels:
        periods = [case.timing.recalled or track.series.latest]
    sign = EXTREMES.get(word.cue, -1 if "倒数" in word.text else 1) * track.sign
    if word.text == "worst" and case.moves(Cue.UP, Cue.DOWN):
        sign = track.sign  # The worst overrun is the largest.
    elif word.text in listed("judgements"):
        is_growth = Cue.CAGR in statement.marks or track.kind == "growth"
        sign *= track.sign * (1 if is_growth else _merit(track.series, word))
        if not sign:
            return unverifiable("unclear")
    if _ranks_speed(track, word) and track.series.unit.name not in ("times", "次"):
        sign = -sign
    forms: tuple[Form | None, ...] = (None,)
    way = 1
    if _ranks_change(case, track, word):
        is_level_too = Cue.CONTRIBUTION in statement.marks or case.index.is_growth(track.series)
        forms = ("rate", "amount", None) if is_level_too else ("rate", "amount")
        is_rate = word.text in listed("fastest") or statement.says("a_rate")
        forms = ("rate",) if Cue.ATTAINED in statement.marks or is_rate else forms
        is_part = any(track.series in breakdown.parts for breakdown in track.series.facts.breakdowns)
        if (
            case.is_own
            and Cue.CONTRIBUTION in statement.marks
            and not ((is_part and not levels) or case.move)
        ):
            forms = (None,)  # Of several years' sum, the largest year gave most.
        if case.is_own and is_change(track.series) and not case.moves(*PACES):
            # The rate itself may have risen.
            has_steps = case.moves(Cue.UP, Cue.DOWN) and track.series.periods[1:]
            forms, track = (None, "amount") if has_steps else (None,), tracks.level(track.series)
        way = _direction(case, track, periods[0] if periods else None)
    is_time = word.cue in (Cue.PEAK, Cue.TROUGH) or (
        statement.has(*_OVER_TIME) and Cue.CAGR not in statement.marks
    )
    is_time = is_time or bool(expression("best_time").search(statement.clause.words.partition(word.text)[2]))
    is_time = is_time or statement.says("at_its") or (case.is_carried and statement.says("own_record"))
    is_kind = any(t.text in listed("kinds") and t.start == word.end + 1 for t in statement.tail)
    is_kind = is_kind or (f"{word.text} single " in statement.clause.words and not is_time)
    is_kind = is_kind and not (is_time and has_han(word.text))  # 最高的年份
    is_time = is_time and not (is_kind and case.is_own and statement.says("in_every"))
    is_time = is_time and not (case.is_own and statement.says("in_both_years"))
    is_dated = case.is_own and case.timing.is_own and (case.is_carried or not subject.entity)  # 其中2月最高
    is_kind = is_kind or (Cue.WITHIN in statement.marks and not (is_time or is_dated))  # 在各货类中最多
    findings = []
    for form in forms:
        ranked = _changes(case, track, form) if form else track
        if not (periods and (own := ranked.at(periods[0]))):
            continue
        end = sign if form is None and Cue.CONTRIBUTION in statement.marks else sign * way
        among = None if is_time else _among_rows(case, ranked, own, end, form)
        findings.append(among)
        is_of_rows = is_kind or (among and len(track.series.periods) < 3)
        may_be_time = not among or Cue.THROUGHOUT in statement.marks or case.is_carried
        may_be_time = may_be_time or bool(statement.when and f"its {word.text}" in statement.clause.words)
        # 在2022年最高
        may_be_time = may_be_time or (case.is_own and any(t.end == word.start for t in statement.when))
        may_be_time = may_be_time or (case.is_own and statement.says("highest_in"))
        is_of_rows = is_of_rows or (case.is_own and not is_time and statement.says("of_any"))
        if word.cue in EXTREMES and may_be_time and not is_of_rows:
            findings.append(_over_time(case, ranked, own, end, word))
    tested = [finding for finding in findings if finding]
    finding = kindest(tested) if tested else unverifiable("unclear")
    return (
        unverifiable("unclear")
        if finding.verdict == "wrong" and may_rank_otherwise(case, part, word)
        else finding
    )


def _ranks_speed(track: Track, word: Token) -> bool:
    return word.text in listed("quickest") and track.kind == "level" and is_timed(track.series)


def _merit(series: Series, word: Token) -> int:
    """The best month for something that is counted, like the strongest of any, has most of it."""
    is_count = not (series.indicator.known or is_ratio(series))
    return good_direction(series) or is_count or word.text in listed("strengths")


def _direction(case: Case, track: Track, period: Period | None) -> int:
    """Whether it is the largest rise or the largest fall that is meant."""
    if Cue.CONTRIBUTION in case.statement.marks:
        totals = [b.total for b in track.series.facts.breakdowns if b.total and track.series in b.parts]
        change = totals[0].change(period) if totals else None
        return change.direction or 1 if change else 1
    if case.moves(Cue.BETTER, Cue.WORSE, *PACES) and case.is_own:
        return case.sign(tracks.level(track.series)) or 1
    return -1 if case.moves(Cue.DOWN, Cue.BELOW) and track.sign > 0 else 1


def _ranks_change(case: Case, track: Track, word: Token) -> bool:
    """In "rose the most" it is the change that is ranked, but not in "rose to its highest"."""
    is_noun = case.move is not None and word.end <= case.move.start and not has_han(word.text)
    is_rise = case.moves(Cue.UP, Cue.DOWN) and (Cue.TO not in case.statement.marks or is_noun)
    return (
        track.kind == "growth"
        or (case.moves(Cue.BETTER, Cue.WORSE) and word.cue is Cue.MOST and case.is_own)
        or case.statement.has(Cue.CONTRIBUTION, Cue.ATTAINED, Cue.CAGR)
        or (Cue.BUDGET in case.statement.marks and case.move is not None)
        or (is_rise and word.cue in (Cue.MOST, Cue.LEAST))
    )


def _changes(case: Case, track: Track, form: Form) -> Track:
    series, timing, word = track.series, case.timing, case.statement.extreme
    # "The smallest gain" is among those that gained.
    is_least = case.moves(Cue.UP, Cue.DOWN) and word and case.move and word.end + 1 == case.move.start
    is_least, way = is_least and word and word.cue is Cue.LEAST, case.sign(track)

    def at(period: Period | None) -> Fact | None:
        if case.statement.has(Cue.BUDGET, Cue.ATTAINED):
            is_done = Cue.ATTAINED in case.statement.marks
            gap = None if case.is_for_year else series.to_budget(period, form)
            return gap or (attainment(series, period, case.is_for_year) if is_done else None)
        if Cue.CAGR in case.statement.marks:
            return series.cagr(period)
        found = pairs(series, period, timing, timing.bases[-1] if timing.bases else timing.when.first)[:1]
        for new, old, against in found:
            change = compare(series.value(new), series.value(old), form, against)
            return None if change and is_least and change.direction != way else change
        return series.facts.growth(series, period) if form == "rate" else None

    return replace(track, at=at, kind="growth")


def _over_time(case: Case, track: Track, own: Fact, sign: int, word: Token) -> Finding | None:
    statement, series, timing = case.statement, track.series, case.timing
    if own.period is None:
        return None
    is_scoped = _scope(case, track) or statement.says("this_year")
    is_new = word.text in listed("new_extremes")
    when = timing.when if timing.when.is_window and timing.is_own else When(is_window=True)
    since = statement.since.value if statement.since and statement.since.cue is Cue.PERIOD else None
    if since or Cue.SPAN in statement.marks or is_new or Cue.RECORD in statement.marks:
        count = statement.marks[Cue.SPAN].value if Cue.SPAN in statement.marks else None
        is_first = since and own.period.end <= since.end  # 2021年是2021年以来最慢的一年
        when = When(first=since, last=None if is_first else own.period, steps=count, is_window=True)
    periods = window(series, when, timing)
    if is_scoped:
        periods = [period for period in periods if period.end.year == own.period.end.year]
    if when.steps and len(periods) < when.steps[0]:  # The four years may run on past the period.
        periods = window(series, replace(when, last=None), timing)
    if when.steps and when.steps[0] == len(series.periods) > len(periods) and statement.says("shown"):
        periods = series.periods  # They need not follow each other.
    periods = [period for period in periods if period.months == own.period.months or spans_mix(series)]
    if since and Cue.SINCE in statement.marks:
        # "Highest since 2019" leaves 2019 out; 2019年以来 takes it in.
        periods = [period for period in periods if period.end > since.end]
    run = [fact for period in periods if (fact := track.at(period))]
    if not run or (len(run) < 2 and not since):
        return unverifiable("no_period")
    best = max(run, key=lambda fact: fact.value * sign)
    if (best.value - own.value) * sign > 1e-9:
        is_dated = timing.when.periods or statement.groups or is_new or since or when.steps
        frame = "highest" if sign > 0 else "lowest"
        return wrong("superlative", track, best, frame=frame) if is_dated else unverifiable("unclear")
    is_short = (since and series.periods[0].start > since.end) or (when.steps and len(run) < when.steps[0])
    is_record = Cue.RECORD in statement.marks or (
        is_new and not (since or when.steps or Cue.THROUGHOUT in statement.marks or is_scoped)
    )
    if is_record and not (since or when.steps):
        return unverifiable("record", *run)
    return unverifiable("no_period", *run) if is_short else supported(own, *run)


def _scope(case: Case, track: Track) -> Period | None:
    """In 创上半年新高 the half year is what the last clause's month is ranked within."""
    periods = case.timing.when.periods
    is_field = case.is_carried or (case.is_own and case.statement.says("best_of_span"))
    is_scope = is_field and case.timing.is_own and periods and pieces(track.series, periods[-1])
    return periods[-1] if is_scope else None


def _among_rows(case: Case, track: Track, own: Fact, sign: int, form: Form | None) -> Finding | None:
    """Rows that are shares of one whole rank as their amounts do. With a `form`, their changes are ranked."""
    series, facts = track.series, track.series.facts
    is_kind = any(token.text.rpartition(" ")[2] in listed("kinds") for token in case.statement.tail)
    groups = [breakdown.parts for breakdown in facts.breakdowns if series in breakdown.parts]
    if case.is_own and series.unit.name == "%" and case.index.lines_of(series):
        # Not its owner's other rates.
        groups = [rows for rows in groups if rows[0].entity != rows[-1].entity]
    if not groups and facts.peer_count > 1 and series.key:
        # The panel keeps each ranking, so that checking a whole market stays linear.
        if sign > 0 and not (form or track.whole) and (known := facts.rank(series, own.period)):
            is_true = known.value == case.place and _among(case) in (0, known.count)
            return supported(known) if is_true else wrong("superlative", tracks.level(series), known)
        groups = [[row for peer in facts.peers if (row := peer.get(series.key))]]
    if not groups and case.is_own and (alike := quotients.column_of(series, case.index)):
        groups = [alike]
    if not groups and case.is_own and case.index.owner_of(series):
        groups = case.index.columns([series])
    if not groups and series.indicator.nature == "cost" and case.is_own:
        # "The largest expense"
        costs = [row for row in facts.series if row.indicator.nature == "cost" and row.role == "item"]
        groups = (
            [costs, [row for row in costs if row.key != "cost_of_sales"]]
            if is_kind or Cue.WITHIN in case.statement.marks
            else []
        )
    is_listed = case.index.is_excerpt or series in case.index.members or series.entity != facts.own
    if is_listed and is_member(series) and not (groups or series.key):
        groups = [case.index.siblings_of(series)]
    is_account = case.is_own and series.indicator.known and not (groups or series in case.index.totals)
    if is_account:  # A line of a statement may be ranked among its like, but which those are is a guess.
        items = [row for row in case.index.main_rows if row.role == "item" and row.unit == series.unit]
        like = [row for row in items if row.indicator.topic == series.indicator.topic]
        groups = [items, [row for row in like if row.indicator.nature == series.indicator.nature]] * bool(
            form
        )
    if case.index.poll and series.label in case.index.poll.groups:  # "The young are likeliest to cycle."
        groups = [
            *groups,
            [row for row in (series, *case.index.lines_of(series)) if row.label in case.index.poll.groups],
        ]
    if case.among:
        groups = [[row for row in rows if case.index.owner_of(row) in case.among] for rows in groups]
    findings = []
    for is_named, rows in product((False, True), groups):  # "Others" need not count as a rival.
        field = _ranking(case, track, rows, (own.period, sign, form, is_named))
        mine = field.of.get(series)
        if mine is None or len(field.of) < 2:
            continue
        places = field.places(mine)
        if case.is_own and len(places) == len(field.of) > 2:
            continue  # Where all are level, it is some other column that is ranked.
        if (
            places.start < case.place + len(case.parts)
            and case.place < places.stop
            and _among(case) in (0, len(field.of))
        ):
            return supported(mine, *islice(field.of.values(), _MOST_CITED))
        if case.place == 1:
            best, frame = field.ordered[0], "highest" if sign > 0 else "lowest"
            findings.append(wrong("superlative", tracks.level(best.series), best, frame=frame))
        else:
            findings.append(wrong("superlative", tracks.level(series), rank(mine, field.ordered[::-sign])))
    return None if is_account else next(iter(findings), None)


def _ranking(
    case: Case, track: Track, rows: list[Series], way: tuple[Period | None, int, Form | None, bool]
) -> Ranking:
    """Each is kept, so that a claim on every row of a long table takes linear time."""
    (period, sign, form, is_named), index, timing = way, case.index, case.timing
    is_margin = track.whole and not form and index.owner_of(track.whole) == index.owner_of(track.series) != ""
    whole = track.whole if is_margin else None
    marks = (*map(case.statement.has, _MEASURED), case.move and case.move.cue, case.is_for_year)
    key = (*rows[:1], len(rows), way, whole, marks, timing.bases, timing.against, timing.when.first)
    if key not in index.rankings:
        levels = [tracks.level(row) for row in rows if not (is_named and is_remainder(row))]
        if whole:  # Each is a share of its own revenue, so that margins do not rank as profits do.
            own = {index.owner_of(row): row for row in index.peers_of(whole)}
            wholes = ((level, own.get(index.owner_of(level.series))) for level in levels)
            levels = [tracks.quotient_of(level, row, "share", True) for level, row in wholes if row]
        ranked = (_changes(case, level, form) if form else level for level in levels)
        index.rankings[key] = Ranking((each.at(period) for each in ranked), sign)
    return index.rankings[key]


def _among(case: Case) -> int:
    """The 53 of "14th of 53", or 0."""
    word = case.statement.extreme
    return word.value[1] if word and word.cue is Cue.RANK else 0
