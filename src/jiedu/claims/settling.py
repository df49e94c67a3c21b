"""Stage 3: what can be seen of a clause only once all of it has been read."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims.cues import SIGNS, Cue
from jiedu.claims.jobs import is_percent
from jiedu.claims.statements import Group, Statement, share_divisor, share_unit
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression, listed
from jiedu.language.script import has_han
from jiedu.language.units import TIMES


def settled(statement: Statement) -> Statement:
    if statement.whole:
        _whole(statement)
    if statement.move:
        _turn(statement, statement.move)
        _comparison(statement, statement.move)
    _dated(statement)
    if statement.groups:
        _multiple(statement)
        _range(statement)
        _ends(statement)
        _steps(statement)
        _scoreline(statement)
        _short_of(statement)
        _never(statement)
    share_divisor(statement.groups, statement.groups)
    for group in statement.groups:
        share_unit(group.figures)
        if Cue.CONTRIBUTION in statement.marks and group.unit != "%":
            group.roles = ("level", "change")
        elif (
            statement.extreme
            and statement.move
            and group.roles == ("level",)
            and Cue.TO not in statement.marks
        ):
            group.roles = ("level", "change")  # "The largest overrun, at £36,500"
        elif group.unit == "points" and group.roles == ("level",) and len(statement.clause.tokens) == 2:
            group.roles = ("level", "change")  # 提升最多，达2.5个百分点
        elif group.unit == "points" and Cue.GROWTH in statement.marks and not statement.move:  # 变动5个百分点
            statement.marks[Cue.GAP] = statement.marks.pop(Cue.GROWTH)
        elif statement.has(Cue.GROWTH, Cue.DECLINE) and not (statement.move or is_percent(group.figures)):
            # "A change of $5"
            group.roles = ("change", *group.roles) if group.unit != "times" else group.roles
    return statement


def has_object(comparative: Token) -> bool:
    """高于 and "exceeded" take an object; "higher" and 改善 do not."""
    return bool(expression("transitive").search(comparative.text))


def _whole(statement: Statement) -> None:
    """Some words after "of" are no whole: "60% of the increase", "a third of February's figure"."""
    whole = statement.whole
    if statement.says("of_them") and has_cue(whole[2:], Cue.NAME) and not statement.lines:
        statement.tail, statement.whole = whole[2:], whole[:2]  # "4% of them became customers"
        statement.marks.setdefault(Cue.SHARE, whole[0])
        return
    later = [token for token in statement.when if token.start > whole[0].start]
    is_itself = not has_cue(whole, Cue.NAME, Cue.WORD, Cue.SLICE, Cue.IN) and (
        has_cue(whole, Cue.SAME, Cue.SOFT) or not has_cue(whole, Cue.TOTAL)
    )
    verbs = (token for token in statement.clause.tokens if token.cue is Cue.IS)
    is_itself = is_itself and not any(whole[0].start < v.start < t.start for v in verbs for t in later[:1])
    if Cue.CONTRIBUTION in statement.marks and statement.marks[Cue.CONTRIBUTION].cue in SIGNS:
        statement.whole = []
    elif later and is_itself and not (statement.base or has_han(later[0].text)):
        statement.when, statement.base, statement.whole = statement.when[: -len(later)], later, []
    elif not statement.groups and Cue.SHARE not in statement.marks:  # 是成本的主要部分
        statement.tail, statement.whole = [*statement.tail, *whole], []


def _dated(statement: Statement) -> None:
    """In "over budget in May" no months are compared. 以2019年为基准 names only the base."""
    is_named = all(token.cue is Cue.PERIOD for token in statement.base)
    is_off = statement.move and statement.move.text in listed("off_budget")
    is_budget = Cue.BUDGET in statement.marks or (is_off and Cue.VERSUS not in statement.marks)
    is_from = Cue.FROM in statement.marks or (statement.base and statement.says("looking_ahead"))
    is_from = is_from or (Cue.VERSUS in statement.marks and not (statement.head or statement.tail))
    if statement.when and not statement.base and statement.says("as_base"):
        statement.when, statement.base = [], statement.when
    elif is_budget and is_named and not (statement.when or is_from):
        statement.when, statement.base = statement.base, []


def _turn(statement: Statement, move: Token) -> None:
    """ "Sank to a loss" does not say that a loss sank, and "rose 5% on average" is a compound rate."""
    if (
        move.cue is Cue.DOWN
        and Cue.TO in statement.marks
        and not (Cue.FROM in statement.marks or has_han(move.text))
    ):
        loss = next(
            (token for token in statement.clause.tokens if expression("loss").search(token.text)), None
        )
        if loss and loss.start > statement.marks[Cue.TO].start > move.start:
            move.cue = Cue.TO_LOSS
    average = statement.marks.get(Cue.AVERAGE)
    if move.cue in (Cue.UP, Cue.DOWN) and average and average.text in listed("yearly"):
        statement.marks[Cue.CAGR] = statement.marks.pop(Cue.AVERAGE)


def _comparison(statement: Statement, move: Token) -> None:
    """In "fell below 50" or 站上8亿元, with nothing else to compare with, the figure is a bound."""
    rivals = [
        token for token in statement.rival if token.cue in (Cue.NAME, Cue.SLICE) and not has_han(token.text)
    ]
    base = statement.base[0] if statement.base and not statement.when else None
    if rivals and base and base.cue in (Cue.PERIOD, Cue.NOW) and base.start > rivals[0].end:
        statement.when, statement.base = statement.base, []  # "A grew faster than B in 2024."
    rival = statement.rival
    is_aimed = rival and rival[-1].end < move.start and not (statement.base or has_han(move.text))
    if is_aimed and move.cue in (Cue.UP, Cue.DOWN) and statement.lines and all(t.is_entity for t in rival):
        statement.head, statement.rival = [*rival, *statement.head], []  # "Claims against Acme fell."
        statement.marks.pop(Cue.VERSUS, None)
    verb = next((t for t in statement.clause.tokens if t.cue is Cue.IS and t.start > move.start), None)
    if verb and statement.says("those_that") and not any(t.is_entity for t in statement.head):
        statement.tail += [t for t in rival if t.start > verb.start]  # 高于全市的有甲和乙
        rival[:] = [t for t in rival if t.start < verb.start]
    if rival[2:] and rival[0].is_entity and rival[1].cue is Cue.IN and not statement.lines:
        statement.tail += rival[1:]  # "A overtook B in profit."
        del rival[1:]
    if move.cue in (Cue.ABOVE, Cue.BELOW) and len(statement.groups) == 1 and _is_threshold(statement, move):
        group = statement.groups[0]
        figure = group.figures[0]
        figure.value = figure.value._replace(bound="over" if move.cue is Cue.ABOVE else "under")
        statement.when, statement.base = statement.when or statement.base, []
        statement.tail += statement.rival
        group.roles, statement.move, statement.rival = ("level",), None, []


def _is_threshold(statement: Statement, move: Token) -> bool:
    figure = statement.groups[0].figures[0]
    if len(move.text) == 1 and figure.value.unit.name == "points":
        return False
    if not has_object(move) or statement.has(Cue.VERSUS, Cue.BY, Cue.ON_YEAR, Cue.ON_PERIOD, Cue.BUDGET):
        return False
    if statement.base and (statement.when or not has_cue(statement.base, Cue.PERIOD, Cue.NOW)):
        return False
    if figure.start < move.end or any(move.end <= t.start < figure.start for t in statement.clause.tokens):
        return False
    is_mark = any(token.text in listed("marks") for token in statement.rival)
    is_recalled = statement.base and figure.start - move.end > 2 and not is_mark  # "Below the 8% of 2022"
    return not (is_recalled or move.text[-1] == "出" or has_cue(statement.rival[:1], Cue.OF))


def _multiple(statement: Statement) -> None:
    """ "Profit covered interest 4 times", 现金对借款的倍数: the first row is divided by the second."""
    first, rival, move = statement.groups[0], statement.rival, statement.move
    if first.unit == "times" and has_cue(rival, Cue.NAME) and not statement.whole:
        is_of = has_cue(rival[-1:], Cue.OF) and not any(token.is_entity for token in rival)
        if move and move.cue in (Cue.ABOVE, Cue.BELOW) and is_of:  # 超过货币资金的1.5倍
            figure = first.figures[0]
            figure.value = figure.value._replace(bound="over" if move.cue is Cue.ABOVE else "under")
            statement.whole, statement.rival, statement.move, first.roles = rival, [], None, ("level",)
        elif not move and statement.groups[-1].roles == ("base",) != first.roles:
            statement.whole = [token for token in rival if token.is_entity] or list(rival)
    lines = [token for token in statement.head if token.cue is Cue.NAME and not token.is_entity]
    is_ratio = len(lines) == 2 and statement.says("ratio_of")
    if statement.whole or not (is_ratio or any(group.unit == "times" for group in statement.groups)):
        return
    if is_ratio:
        statement.whole, statement.head = lines[1:], statement.head[: statement.head.index(lines[1])]
        for figure in (figure for group in statement.groups for figure in group.figures if not group.unit):
            figure.value = figure.value._replace(unit=TIMES)
    elif lines and has_cue(statement.tail, Cue.NAME) and statement.says("covered_by"):
        statement.whole, statement.head, statement.tail = statement.head, statement.tail, []
    elif lines and has_cue(statement.tail, Cue.NAME):
        statement.whole, statement.tail = statement.tail, []
    elif lines and f"对{lines[-1].text}" in statement.clause.words:
        statement.whole = lines[-1:]
        statement.head = statement.head[: statement.head.index(lines[-1])]


def _ends(statement: Statement) -> None:
    """ "From 35 in Leeds to 82 in York" gives two rows a figure each."""
    groups, tokens = statement.groups, statement.clause.tokens
    named = [token for token in tokens if token.is_entity]
    if (
        statement.move
        or statement.base
        or not (len(groups) == len(named) == 2 and groups[0].roles == ("base",))
    ):
        return
    if named[0].start > statement.marks.get(Cue.FROM, named[1]).start and Cue.TO in statement.marks:
        figures = [group.figures[0] for group in groups]
        statement.groups = [Group(figures, ("level",))]
        joint = replace(named[0], cue=Cue.AND, value=None)
        statement.head, statement.tail = [named[0], joint, named[1], *statement.lines], []
        del statement.marks[Cue.FROM], statement.marks[Cue.TO]


def _steps(statement: Statement) -> None:
    """ "From 5% to 7% to 9%" is a list, with a figure for each period."""
    groups = statement.groups
    is_run = [group.roles for group in groups[:3]] == [("base",), ("level",), ("level",)]
    is_alike = len({group.unit for group in groups}) == 1 and sum(len(g.figures) for g in groups) == len(
        groups
    )
    if is_run and is_alike and not (statement.when or statement.base) and statement.says("steps"):
        statement.groups = [Group([group.figures[0] for group in groups], ("level",))]


def _scoreline(statement: Statement) -> None:
    """In "A overtook B, by 61% to 58%" the second figure is B's."""
    groups = statement.groups
    is_pair = len(groups) == 2 and groups[0].unit == groups[1].unit and Cue.FROM not in statement.marks
    has_verb = statement.move is not None and not any(token.is_entity for token in statement.rival)
    if is_pair and statement.says("scoreline") and not has_verb:
        groups[0].roles, groups[1].roles = ("level",), ("base",)
        statement.marks[Cue.VERSUS] = statement.marks.pop(Cue.TO)


def _short_of(statement: Statement) -> None:
    """距离万亿只差137亿元 says that the figure is the one less the other."""
    if len(statement.groups) != 2 or not statement.says("short_of"):
        return
    if Cue.BUDGET in statement.marks:
        statement.groups[0].roles = ("base",)
        return
    mark, gap = (group.figures[0] for group in statement.groups)
    gap.value = gap.value._replace(value=mark.value.value - gap.value.value)
    statement.groups, statement.move = [Group([gap], ("level",))], None
    statement.head = [token for token in statement.head if token.cue is not Cue.WORD]


def _never(statement: Statement) -> None:
    """ "It never fell below 5" is a floor that holds in each period."""
    figure = statement.groups[0].figures[0]
    if len(statement.groups) > 1 or not figure.value.is_bound or not statement.says("never"):
        return
    figure.value = figure.value._replace(bound="over" if figure.value.bound == "under" else "under")
    statement.move, statement.groups[0].roles = None, ("level",)
    statement.marks.pop(Cue.NOT, None)
    _in_each_period(statement, figure)


def _in_each_period(statement: Statement, word: Token) -> None:
    statement.marks.setdefault(Cue.ALL, replace(word, cue=Cue.ALL))
    if not (statement.when or statement.since or Cue.SPAN in statement.marks):
        statement.marks.setdefault(Cue.THROUGHOUT, replace(word, cue=Cue.THROUGHOUT))


def _range(statement: Statement) -> None:
    """ "Stayed between 29% and 31%" is two bounds, which hold in each period."""
    figures = [figure for group in statement.groups for figure in group.figures]
    if len(figures) != 2 or statement.move or figures[1].start - figures[0].end > 5:
        return
    is_range = expression("range").search(statement.clause.words.replace(figures[0].text, "#", 1))
    if not is_range or (len(statement.when) == 2 and not statement.is_range):
        return
    share_unit(figures)
    low, high = sorted(figures, key=lambda figure: figure.value.value)
    low.value = low.value._replace(value=low.value.value - low.value.step / 2, bound="over")
    high.value = high.value._replace(value=high.value.value + high.value.step / 2, bound="under")
    statement.groups = [Group([figure], ("level",)) for figure in figures]
    statement.marks.pop(Cue.TO, None)
    _in_each_period(statement, low)
