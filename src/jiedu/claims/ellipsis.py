"""Stage 4: a clause takes the measure, verb and comparison that it leaves out from the clause beside it."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims.atoms import terms
from jiedu.claims.cases import Case
from jiedu.claims.cues import NOUNS, PACES, Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_change, is_ratio
from jiedu.claims.precision import digits
from jiedu.claims.resolving import resolve
from jiedu.claims.statements import Group, Statement, share_divisor, share_unit
from jiedu.claims.subjects import Subject, says_nothing
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.tracks import Measure
from jiedu.claims.vocabulary import expression, listed
from jiedu.claims.worked import Worked
from jiedu.language.script import has_han


def has_no_subject(case: Case, tail: list[Token], near: Case | None) -> bool:
    """Within a sentence, the title's words and "the largest port" beside a name are no new subject."""
    is_apposition = near and case.statement.extreme and not near.statement.clause.has_predicate
    if near and case.statement.extreme and expression("ranked_too").match(case.statement.clause.words):
        return not (case.index.is_excerpt and not is_apposition and has_cue(tail, Cue.WORD))
    known = case.index.context if near and case.is_own else frozenset()
    head, tail = (
        [
            token
            for token in part
            if token.cue is not Cue.WORD or not (is_apposition or terms(token.text) <= known)
        ]
        for part in (case.statement.head, tail)
    )
    is_afterthought = near and case.move and not has_han(case.move.text)  # ", a rise on strong demand"
    is_afterthought = is_afterthought and not has_cue(tail, Cue.SLICE)  # "...but fell at the other mines"
    total = case.statement.marks.get(Cue.TOTAL)
    is_its_total = (
        total
        and case.is_own
        and (
            total.text in listed("in_all")
            or Cue.RESULT in case.statement.marks
            or (near and Cue.COUNT in near.statement.marks)
        )
    )
    if near and (len(near.parts) > 1 or Cue.TOTAL in near.statement.marks or is_its_total):
        # "A and B fell, by 840 in all."
        head, tail = ([token for token in part if token.cue is not Cue.TOTAL] for part in (head, tail))
    return says_nothing(head) and bool(is_afterthought or says_nothing(tail))


def just_named(statement: Statement, near: Case) -> Subject | None:
    """A figure in brackets, or after "of", belongs to the name straight before it: "...below Acme (58%)"."""
    is_figure = not (statement.move or Cue.VERSUS in statement.marks) and (
        statement.clause.aside or has_cue(statement.clause.tokens[:1], Cue.OF)
    )
    if not (is_figure or statement.clause.opens_with("relatives")):
        return None
    tokens = near.statement.clause.tokens
    is_dated = not is_figure and has_cue(tokens[-1:], Cue.PERIOD) and has_cue(tokens[-2:-1], Cue.IN)
    last = tokens[-3 if is_dated and tokens[2:] else -1]
    found = (
        near.rival if last in near.statement.rival else near.whole if last in near.statement.whole else None
    )
    if near.is_own and last in near.statement.lines and has_cue(statement.clause.tokens[:1], Cue.OF):
        found = found or resolve([last], [], near.index, near.subject)  # "...at a price of 5"
    is_share = near.measure == "share" and any(group.unit == "%" for group in statement.groups)
    return (
        found if last.cue is Cue.NAME and not (is_figure and (is_share or near.measure == "growth")) else None
    )


def set_budget(case: Case, near: Case | None) -> None:
    """ "Overspent" needs no word for the budget, and nor do the parts of one just named."""
    statement = case.statement
    if statement.base or statement.has(Cue.ON_YEAR, Cue.ON_PERIOD):
        return
    words = listed("off_budget") | listed("variances") if case.index.has_budget else listed("off_budget")
    word = next((t for t in statement.clause.tokens if t.text in words), None)
    if near and (Cue.WITHIN in statement.marks or statement.clause.opens_with("including")):
        word = word or near.statement.marks.get(Cue.BUDGET)
    elif near and case.is_carried and near.move and Cue.BUDGET in near.statement.marks and not statement.base:
        word = word or (near.statement.marks[Cue.BUDGET] if case.move or near.statement.extreme else None)
        is_gap = word and not (case.move or has_cue(statement.clause.tokens, Cue.BUDGET))
        for group in statement.groups if is_gap else ():  # 超支最严重，达25%
            group.roles, case.move = ("change", "level"), near.move
    elif (
        near
        and case.moves(Cue.ABOVE, Cue.BELOW)
        and case.index.has_budget
        and not has_cue(statement.rival, *NOUNS)
    ):
        word = word or near.statement.marks.get(Cue.BUDGET)  # "A beat its target; B fell short."
    if word:
        statement.marks.setdefault(Cue.BUDGET, word)


def set_part_of_change(case: Case, near: Case | None) -> None:
    """After "of the $9 million increase", or with "contributed", an amount may be a part of that change."""
    statement = case.statement
    is_step = (
        near and near.move and any(g.roles == ("change",) and g.unit != "%" for g in near.statement.groups)
    )
    if (
        is_step
        and case.is_own
        and statement.has(Cue.WITHIN)
        and case.measure == "share"
        and not statement.whole
    ):
        statement.marks.setdefault(Cue.CONTRIBUTION, statement.marks[Cue.WITHIN])  # 净增…，其中光伏占六成
    is_part = near and near.move and Cue.WITHIN in near.statement.marks and not near.statement.move
    if (
        near
        and is_part
        and case.is_own
        and case.is_carried
        and case.measure == "share"
        and not statement.whole
    ):
        statement.marks.setdefault(Cue.CONTRIBUTION, near.statement.marks[Cue.WITHIN])  # 其中光伏665万，占64%
    if not near or case.move or statement.extreme or any(group.unit == "%" for group in statement.groups):
        return
    tokens = near.statement.clause.tokens
    is_part = has_cue(tokens[:1], Cue.OF) or has_cue(tokens[-1:], Cue.WITHIN)
    is_led_in = near.move and (is_part or has_cue(statement.tail[:1], Cue.FROM))
    if statement.groups and (is_led_in or Cue.CONTRIBUTION in statement.marks):
        case.move, case.measure = near.move, "level"
        for group in statement.groups:
            group.roles = ("change", "level") if is_led_in else group.roles


def is_parallel(statement: Statement, earlier: Statement) -> bool:
    """In "revenue rose 15% and cost 20%" the second clause leaves out its verb."""
    if statement.extreme and (earlier.extreme or statement.extreme.cue is Cue.NEXT):
        return not any(token.cue is Cue.NAME and not token.is_entity for token in statement.clause.tokens)
    if earlier.move and Cue.BY in statement.marks and statement.groups and not statement.move:
        return True  # "A fell by 5% and B by 9%."
    if statement.move or not statement.groups or any(group.roles for group in statement.groups):
        return False
    return any(group.unit == statement.groups[0].unit for group in earlier.groups)


def measure_of(case: Case) -> Measure:
    statement, move, extreme = case.statement, case.statement.move, case.statement.extreme
    anchor = case.timing.when.anchor if case.is_own and not case.index.members else None
    if (
        statement.is_part_of_year
        and (statement.when or (anchor and anchor.is_under_a_year))
        and (statement.says("of_its") or not (case.whole or case.index.owner_of(case.index.rows[0])))
    ):
        return "level"
    if (
        case.whole_words
        or (case.is_own and has_cue(statement.whole, Cue.SELF) and not (move or statement.has(Cue.BUDGET)))
        or any(token.text in ("market", "mix") for token in statement.whole)
        or (Cue.SHARE in statement.marks and Cue.CONTRIBUTION not in statement.marks)
    ):
        return "share"
    if (
        case.moves_as("races")
        and any(group.unit == "points" for group in statement.groups)
        and statement.rival
    ):
        rows = [row for token in statement.rival if token.is_entity for row in token.value.rows]
        if any(map(is_change, rows)):
            return "level"  # One fund beat another by so many points.
    if case.moves(*PACES) or (extreme and extreme.text in listed("fastest")):
        return "growth"
    rate = statement.marks.get(Cue.GROWTH) or statement.marks.get(Cue.DECLINE)
    is_of_rate = rate and (
        extreme or not move or rate.start <= move.start or case.moves(Cue.ABOVE, Cue.BELOW)
    )
    return "growth" if is_of_rate else "level"


def changes_line(case: Case, near: Case) -> bool:
    """In "7% of arrivals but 13% of spending" each share is of its own line."""
    whole, line_of = case.whole, case.index.line_of
    if not (case.is_own and whole and whole.names and len(near.parts) == 1 and near.subject.rows):
        return False
    was_its_own = near.whole and line_of(near.subject.rows[0]) in map(line_of, near.whole.rows[:1])
    return bool(was_its_own) or not (near.subject.confirmed or near.subject.grade is Grade.EXACT)


def inherit(case: Case, last: Case, is_near: bool) -> None:
    statement, earlier = case.statement, last.statement
    is_same = is_near or (has_cue(statement.head, Cue.SAME) and not (case.is_own and statement.extreme))
    if is_same and case.measure == "level" and not statement.has(Cue.LOSS, Cue.ATTAINED):
        case.measure = last.measure
    if case.measure == "share" and not case.whole_words:
        is_its_column = last.whole and last.whole.rows[:1] == last.subject.rows[:1] and not case.is_carried
        case.whole, case.whole_words = (None, []) if is_its_column else (last.whole, last.whole_words)
        if Cue.SHARE in earlier.marks:
            statement.marks.setdefault(Cue.SHARE, earlier.marks[Cue.SHARE])
    is_negative = last.is_loss or (Cue.NEGATIVE in earlier.marks and not (last.move or statement.when))
    is_bare = says_nothing(statement.head) and (is_near or (is_same and case.is_own and not case.move))
    case.is_loss = case.is_loss or (is_negative and case.is_carried and is_bare)
    case.is_loss = case.is_loss and Cue.GAIN not in statement.marks
    if not is_near:
        return
    share_divisor(statement.groups, earlier.groups)
    case.is_for_year = last.is_for_year and Cue.BUDGET not in statement.marks
    if (
        case.is_own
        and case.is_carried
        and not (case.timing.bases or case.timing.against or case.timing.is_own)
    ):
        is_same_base = last.move and not has_cue(statement.rival, Cue.NAME)
        # The figure before has shown which it is.
        case.timing.bases = last.timing.bases if is_same_base else ()
    is_same_rate = case.measure == "growth" and case.is_carried and Cue.ON_YEAR not in statement.marks
    kept = [Cue.ON_PERIOD] if is_same_rate else []
    if is_same_rate and case.is_own and not (statement.move or statement.has(Cue.GROWTH)):
        kept.append(Cue.DECLINE)  # 跌幅更大，为16.6%
    if case.is_own and case.is_carried and case.measure == "share" and case.timing.when.is_window:
        kept.append(Cue.CUMULATIVE)
    is_summed = isinstance(next(iter(last.subject.rows), None), Worked) and not case.is_carried
    is_its_figure = statement.clause.aside or (case.is_own and case.is_carried and not case.move)
    is_ranked = (earlier.extreme and is_its_figure) or (
        statement.extreme and (earlier.extreme or case.is_carried)
    )
    always = [*[Cue.TOTAL] * is_summed, *[Cue.ATTAINED, Cue.CAGR] * bool(is_ranked)]
    always += [Cue.CAGR] * bool(case.is_carried and statement.rival and not statement.groups)
    units = {group.unit for group in statement.groups}
    always += [Cue.ATTAINED] * bool(case.is_carried and statement.rival and units == {"points"})
    is_done = case.is_carried and units == {"%"} and statement.groups[0].roles == ("level",)
    if is_done and earlier.move and Cue.BUDGET in earlier.marks and statement.says("at_a_rate"):
        # "It was 9 short of quota, at 71%."
        statement.marks.setdefault(Cue.ATTAINED, earlier.marks[Cue.BUDGET])
    is_compared = statement.base or statement.rival or statement.has(Cue.ON_YEAR, Cue.ON_PERIOD)
    is_gap = case.moves(Cue.ABOVE, Cue.BELOW) or Cue.GAP in statement.marks
    if case.is_carried and is_gap and not is_compared:
        case.rival, kept = last.rival, [Cue.BUDGET]  # 比预算多11万元，高出10%
    elif case.is_carried and Cue.VERSUS in statement.marks and not is_compared:
        is_multiple = any(group.unit == "times" for group in earlier.groups)
        # "A outgrew B, rising 6% against 3%."
        case.rival = last.rival or (last.whole if is_multiple else None)
    for group in statement.groups if not statement.move else ():
        # "EUR 184 million (172)"
        is_alone = (
            statement.clause.aside and len(statement.clause.tokens) == 1 and _is_exact(earlier.groups[-1:])
        )
        if is_alone and group.unit in ("", earlier.groups[-1].unit) and not (group.unit and earlier.move):
            # A footnote.
            group.stray = digits(group.figures[0].value) < 2 or (
                not group.unit and earlier.groups[-1].unit == "%"
            )
            share_unit([*group.figures, earlier.groups[-1].figures[-1]])
            group.roles = ("base",)
        elif not group.roles and _is_level(statement, group, earlier):
            group.roles = ("level",)
        elif not group.roles and earlier.groups:
            group.roles = (*earlier.groups[0].roles, "level", "change")
            kept = [Cue.DECLINE, *(kept if is_gap else ())]
        elif not group.roles and Cue.DECLINE in earlier.marks:
            kept = [Cue.DECLINE]
        elif not group.roles and earlier.move:
            group.roles = ("change", "level")
        elif group.unit == "points" and "change" in group.roles and earlier.move and earlier.extreme:
            group.roles = ("change",)
        elif group.unit == "points" and earlier.extreme and (fall := earlier.marks.get(Cue.DECLINE)):
            case.measure, case.move, kept = "level", replace(fall, cue=Cue.DOWN), []  # 降幅最大，为2个百分点
        if group.roles[:1] == ("change",):
            verb = earlier.marks.get(Cue.GROWTH) or earlier.marks.get(Cue.DECLINE)  # "Rose faster, by 7%"
            case.move = verb if verb and verb.cue in (Cue.UP, Cue.DOWN) else last.move
    if last.timing.against is Cue.ON_PERIOD and Cue.ON_PERIOD in kept:
        statement.marks.setdefault(Cue.ON_PERIOD, earlier.clause.tokens[0])
    statement.marks |= {cue: earlier.marks[cue] for cue in (*kept, *always) if earlier.has(cue)}


def _is_level(statement: Statement, group: Group, earlier: Statement) -> bool:
    """A bound, a multiple, or a budget that opens its clause, does not repeat the change before it."""
    is_bound = group.is_bound
    if group.unit == "%":
        return is_bound and any(each.unit == "points" for each in earlier.groups)
    is_bound = is_bound or (group.unit == "times" and bool(statement.base or statement.whole))
    return is_bound or has_cue(statement.clause.tokens[:1], Cue.BUDGET)


def _is_exact(groups: list[Group]) -> bool:
    """After "about six in ten", a figure in brackets is the same one again."""
    figures = [group.figures[0] for group in groups]
    return any(figure.value.bound == "exact" and any(map(str.isdigit, figure.text)) for figure in figures)


def compares_growth(case: Case, subject: Subject, rival: Subject) -> bool:
    """ "Profit did better than revenue" and "it lagged the group" cannot be about size."""
    rows = [*subject.rows[:1], *rival.rows[:1]]
    if len(rows) < 2 or any(map(is_ratio, rows)) or case.statement.groups:
        return False
    is_accounts = case.is_own and any(row.key for row in rows) and rows[0].entity == rows[1].entity
    is_race = case.moves(Cue.BETTER, Cue.WORSE) or (case.moves_as("lags") and is_accounts)
    is_own_total = rows[1] in case.index.totals and has_cue(case.statement.rival, Cue.SELF)
    return is_own_total or (is_race and rows[0].label != rows[1].label)


def set_place(case: Case, near: Case | None) -> None:
    word = case.statement.extreme
    if word is None:
        return
    if near and word.text == "the most" and Cue.IS not in case.statement.marks:
        case.move = case.move or near.move  # "All rose, exports the most."
    following = near.place + 1 if near and near.place else 2
    following = (
        following if word.cue is Cue.NEXT else max(sum(t.is_entity for t in case.statement.rival), 1) + 1
    )
    case.place = (
        (word.value[0] or following) if word.cue is Cue.RANK else following if word.cue is Cue.NEXT else 1
    )
