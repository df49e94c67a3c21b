"""Stage 3: each clause is read into slots: who, what measure, when, against what, and what is said."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims.clauses import Clause, is_counting, is_of_budget
from jiedu.claims.cues import EXTREMES, MOMENTS, MULTIPLES, NOUNS, SIGNS, TURNS, Cue
from jiedu.claims.jobs import is_percent, with_jobs
from jiedu.claims.precision import digits
from jiedu.claims.settling import has_object, settled
from jiedu.claims.statements import Group, Role, Statement
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression, listed
from jiedu.language.script import has_han
from jiedu.language.units import NO_UNIT, TIMES

_COMPARATIVES = frozenset({Cue.ABOVE, Cue.BELOW, Cue.BETTER, Cue.WORSE, Cue.FASTER, Cue.SLOWER})
_RATES = (Cue.GROWTH, Cue.DECLINE, Cue.CAGR)
_MEASURES = frozenset({*_RATES, Cue.SHARE, Cue.CONTRIBUTION, Cue.LOSS, Cue.GAIN, Cue.ATTAINED, Cue.AVERAGE})


def read(clause: Clause) -> Statement:
    reader = _Reader(clause)
    tokens = with_jobs(clause.tokens)
    for position, token in enumerate(tokens):
        reader.take(token, tokens[max(position - 2, 0) : position], tokens[position + 1 : position + 4])
    return settled(reader.statement)


class _Reader:
    """Reads left to right. Each joining word says where the next noun, period and figure belong."""

    def __init__(self, clause: Clause) -> None:
        self.statement = Statement(clause)
        self.nouns = self.statement.head
        self.times = self.statement.when
        self.roles: tuple[Role, ...] = ()

    def take(self, token: Token, before: list[Token], after: list[Token]) -> None:
        cue, statement = token.cue, self.statement
        last = before[-1] if before else None
        if self.nouns is statement.less and cue not in (Cue.NAME, Cue.AND, Cue.SOFT):
            self.nouns = statement.tail if statement.move or statement.groups else statement.head
        if cue is Cue.FIGURE:
            self._figure(token, before, after)
        elif cue in MOMENTS:
            self._moment(token, before, after)
        elif (
            cue in SIGNS
            and [(t.text, t.start) for t in after[:1]] == [("的", token.end)]
            and has_cue(after[1:2], Cue.NAME)
        ):
            self.nouns.append(Token(Cue.QUALITY, token.start, token.end, token.text))  # 增加的净利润
        elif cue in SIGNS:
            self._move(token, before[0] if last and last.cue is Cue.BY else last, after)
        elif cue in EXTREMES or cue in (Cue.RANK, Cue.NEXT):
            # "down from a high of 8.1"
            is_base = self.nouns is statement.rival or self.times is statement.base
            is_base = has_cue(before, Cue.FROM) or (is_base and not has_cue(before[-1:], Cue.BUDGET))
            if not is_base:
                statement.extreme, self.nouns = statement.extreme or token, statement.tail
            elif self.nouns is statement.rival and (cue is Cue.RANK or token.text in listed("leading")):
                self.nouns.append(replace(token, cue=Cue.WORD))  # 领先第二名
        elif cue in NOUNS or (cue in (Cue.AVERAGE, Cue.MEDIAN) and self.nouns is statement.rival):
            self.nouns.append(token)
            is_recalled = self.nouns is statement.rival and last in statement.base  # "its 2019 total"
            if cue is Cue.TOTAL and not (self.nouns is statement.whole or is_recalled):
                statement.marks[cue] = token
        else:
            if not (cue is Cue.LOSS and self.roles == ("base",)):
                statement.marks.setdefault(cue, token)
            self._joint(token, last, after)

    def _joint(self, token: Token, last: Token | None, after: list[Token]) -> None:
        cue, statement = token.cue, self.statement
        following = after[0].cue if after else None
        is_change = statement.move or (last is not None and last.cue is Cue.GROWTH)
        if cue is Cue.FROM and _is_no_base(last, after):
            pass
        elif cue is Cue.FROM and self._leads_to_figure_or_time(after):
            self.times, self.roles = statement.base, ("base",)
        elif cue is Cue.TO and not (last and last.cue in MOMENTS and following in MOMENTS):
            if token.text == "→" and statement.groups and not statement.base:  # "38% in Q3 → 42% in Q4"
                statement.groups[-1].roles, statement.base, statement.when = ("base",), statement.when, []
            self.times, self.roles = statement.when, ("level",)
        elif cue is Cue.ONLY and statement.move:  # 高于上年的只有甲
            self.nouns = statement.tail
        elif cue is Cue.EXCEPT:
            self.nouns, self.times = statement.less, statement.skipped if following in MOMENTS else self.times
        elif cue is Cue.VERSUS:
            self.times, self.nouns, self.roles = statement.base, statement.rival, ("base",)
        elif cue is Cue.BY and not statement.move and has_cue(after[1:2], Cue.OF) and is_percent(after[:1]):
            self.roles = ("level",)  # "Used by 43% of respondents"
        elif cue is Cue.BY and (statement.move or following is Cue.FIGURE):
            self.roles = ("change",)
        elif cue is Cue.IS and last is not None and (last.cue is Cue.VERSUS or self._is_after_base(last)):
            pass  # "than at Leeds"
        elif cue is Cue.IS and statement.move and (last in statement.base or last in statement.rival):
            self.roles = (
                ("level", "base") if statement.groups and last in statement.base else ("base", "level")
            )
        elif cue is Cue.IS or (cue is Cue.SHARE_OF and _is_change(after)):
            is_moved = last is not None and last is statement.move and last.cue not in (Cue.FLAT, Cue.STABLE)
            self.roles = ("change", "level") if is_moved else ("level",)
            self.nouns = self._after_verb(after)
        elif cue is Cue.SHARE_OF:
            statement.marks.setdefault(Cue.SHARE, token)
            self.nouns, self.roles = (statement.whole if has_han(token.text) else statement.tail), ("level",)
        elif cue is Cue.OF and following is Cue.FIGURE and statement.move and last and last.cue is Cue.BUDGET:
            self.roles = ("base",)
        elif cue is Cue.OF and self._opens_whole(last, after):
            self.nouns = statement.whole
        elif (
            cue is Cue.GROWTH
            and self.nouns is statement.whole
            and token.text == "growth"
            and statement.groups
        ):
            # "a third of the group's growth"
            statement.marks[Cue.CONTRIBUTION] = statement.marks.pop(Cue.GROWTH)
            statement.whole, self.nouns = [], []
        elif cue is Cue.CONTRIBUTION and last and last.start > statement.marks[cue].start:  # 贡献了GDP增量的…
            self.nouns[:] = [noun for noun in self.nouns if noun.start < statement.marks[cue].start]
            statement.whole, self.roles = [], ("level",)
        elif cue is Cue.CONTRIBUTION and self.nouns is statement.whole:  # 收入增量的八成
            statement.whole, self.nouns, self.roles = [], [], ("level",)
        elif cue is Cue.SHARE and self.nouns is statement.head and _has_locative(statement.head):
            # 在流动资产中的比重
            start = next(i for i, noun in enumerate(statement.head) if noun.cue is Cue.IN)
            statement.whole, statement.head[start:] = statement.head[start + 1 :], []
            self.roles = ("level",)
        elif cue in _MEASURES and not statement.move and self.nouns is not statement.rival:
            self.roles = self.roles or ("level",)
            if self.nouns is statement.whole and not token.text.startswith("as "):
                self.nouns = statement.tail
        elif cue is Cue.IN and token.text in ("on", "over") and is_change and following in MOMENTS:
            is_day = after[0].cue is Cue.PERIOD and not after[0].value.months
            self.times = self.times if is_day else statement.base
        elif cue is Cue.IN and statement.base and (self.roles != ("base",) or _ends_base(last, statement)):
            self.times = statement.when
        sides = {following, last.cue if last else None}
        is_in_list = cue is Cue.AND and (sides <= MOMENTS or sides == {Cue.FIGURE})
        if cue in (Cue.AND, Cue.IN, Cue.OF, Cue.FROM, Cue.PER, Cue.WITHIN) and not is_in_list:
            self.nouns.append(token)

    def _is_after_base(self, last: Token) -> bool:
        """As in "twice the $4 million generated in 2023"."""
        return last.cue is Cue.FIGURE and self.roles == ("base",) and self.nouns is self.statement.rival

    @staticmethod
    def _leads_to_figure_or_time(after: list[Token]) -> bool:
        """In "revenue from services", "from" opens no comparison."""
        is_of = [token.text for token in after[1:2]] == ["of"]  # "from a profit of 5"
        cues = [token.cue for token in after[2 * is_of :]]
        return bool(cues) and (cues[0] is Cue.FIGURE or cues[0] in MOMENTS)

    def _after_verb(self, after: list[Token]) -> list[Token]:
        statement = self.statement
        if statement.move or self.nouns is statement.rival:
            return statement.tail
        if after and after[0].cue in NOUNS and has_han(after[0].text) and any(t.cue is Cue.OF for t in after):
            return statement.whole  # 为净利润的0.46倍
        return statement.tail if any(token.cue in NOUNS for token in statement.head) else statement.head

    def _opens_whole(self, last: Token | None, after: list[Token]) -> bool:
        if last is None or not after:
            return False
        if has_han(after[0].text):  # 贡献了一半以上的收入
            is_stated = is_percent([last]) and not (self.statement.move or self.statement.whole)
            return is_stated and has_cue(self.statement.head, Cue.NAME) and after[0].cue is Cue.NAME
        if last.cue is Cue.SHARE:  # "Europe's share of sales", but not "the share of Europe".
            return has_cue(self.statement.head, Cue.NAME) or last.text.startswith("as")
        return last.cue is Cue.FIGURE and last.value.unit.name == "%" and self.roles[:1] != ("change",)

    def _moment(self, token: Token, before: list[Token], after: list[Token]) -> None:
        statement = self.statement
        cues = [earlier.cue for earlier in before]
        if cues[-1:] == [Cue.SINCE] or (after and after[0].cue is Cue.ONWARDS):
            statement.since = token
        elif cues[:1] == [Cue.PERIOD] and (
            cues[-1] in (Cue.DASH, Cue.TO, Cue.BREAK)
            or (cues[-1] is Cue.AND and Cue.BETWEEN in statement.marks)
        ):
            if before[0] in statement.base and Cue.VERSUS not in statement.marks:
                statement.base.remove(before[0])
                statement.when.append(before[0])
                self.times = statement.when
                self.roles = ("change",) if statement.move else ()
            statement.is_range = statement.is_range or self.times is statement.when
            self.times.append(token)
        elif (
            cues[-1:] in ([], [Cue.IS], [Cue.TO])
            and _is_ratio_to(after)
            and not (statement.move or statement.base or statement.extreme)
        ):
            statement.base.append(token)  # 是上年的1.2倍
        else:
            self.times.append(token)
            if cues[-1:] == [Cue.VERSUS] and not has_cue(statement.head, Cue.NAME):
                self.nouns = statement.head  # 2024年较2023年收入增长

    def _move(self, token: Token, last: Token | None, after: list[Token]) -> None:
        statement = self.statement
        is_bare = len(token.text) == 1 and token.cue in _COMPARATIVES
        if is_bare and not (
            statement.has(Cue.VERSUS, Cue.ON_YEAR, Cue.ON_PERIOD)
            or has_cue(after[:1], Cue.BUDGET)
            or (has_cue(after[:1], Cue.FIGURE) and after[0].value.unit.name == "points")
        ):
            return
        is_noun = has_han(token.text) or (
            last is not None and last.cue in (Cue.OF, Cue.TOTAL, Cue.TREND, Cue.ON_YEAR)
        )
        if self.nouns is statement.whole and is_noun and not has_cue(after[:1], Cue.TO, Cue.FIGURE):
            statement.marks[Cue.CONTRIBUTION] = token  # "60% of the increase"
            return
        if statement.move is None or statement.move.cue is Cue.STABLE:
            statement.move = token
        elif last is statement.move and statement.move.cue in MULTIPLES and token.text == "多":
            statement.move.value = "over"  # 翻了一番多
            return
        elif last is statement.move and token.cue in (*_COMPARATIVES, Cue.STABLE, *MULTIPLES):
            # "Grew faster" and 增长放缓 speak of the rate; "fell behind" does not.
            if token.cue not in MULTIPLES and (has_han(token.text) or not has_object(token)):
                rate = Cue.DECLINE if statement.move.cue is Cue.DOWN else Cue.GROWTH
                statement.marks[rate] = statement.move
            statement.move = token
        elif token.cue in TURNS:
            statement.move = token
        elif statement.move.cue in _COMPARATIVES and last and is_percent([last]):  # "less than the 9% fall"
            statement.marks[Cue.DECLINE if token.cue is Cue.DOWN else Cue.GROWTH] = token
            return
        else:
            is_named = any(t.cue is Cue.NAME and not t.is_entity for t in (*statement.head, *statement.tail))
            if is_named or not (last and last.cue is Cue.OF):
                self.nouns, self.roles = [], ()  # "rose on higher volumes": the rest is another matter.
            return
        is_open = statement.groups and statement.groups[-1].roles in ((), ("level",))
        is_after = not has_han(token.text) or (
            last and (last.cue is Cue.OF or expression("digits").match(last.text))
        )
        if is_open and is_after and self.times is statement.when:
            is_level_too = has_cue(after[:1], Cue.FROM, Cue.VERSUS, Cue.FIGURE, Cue.BY) or (
                token.cue in _COMPARATIVES and has_object(token)
            )
            is_level_too = is_level_too and not (
                last and last.cue is Cue.FIGURE and has_cue(after[:1], Cue.VERSUS) and after[0].text == "than"
            )
            is_twice = statement.says("or_rate") and len(statement.groups) == 2  # "$157K, or 2.5%, over"
            for group in statement.groups[-1 - is_twice :]:
                group.roles = ("change", "level") if is_level_too else ("change",)
        self.roles = ("level",) if token.cue in TURNS else ("change",)
        if token.text in listed("either_role") and not is_percent(after[:1]):
            self.roles = ("change", "level")
        if token.cue in TURNS and " from " in token.text:
            self.times, self.roles = statement.base, ("base",)
            return
        takes_rival = token.cue in _COMPARATIVES or token.cue in (Cue.FLAT, Cue.STABLE, *MULTIPLES)
        is_transitive = after and (
            after[0].cue is not Cue.IN or has_han(token.text) or any(t.is_entity for t in after[1:2])
        )
        if takes_rival and is_transitive and Cue.VERSUS not in statement.marks and has_object(token):
            self.times, self.nouns = statement.base, statement.rival
            self.roles = ("change", "base") if has_han(token.text) else ("base",)
        else:
            self.nouns = statement.tail
            self.times = statement.when

    def _figure(self, token: Token, before: list[Token], after: list[Token]) -> None:
        statement = self.statement
        last = before[-1] if before else None
        if self.roles == ("base",) and has_cue([*before, *after[:1]], Cue.LOSS):  # "...from a loss of 3"
            token.value = token.value._replace(value=-abs(token.value.value))
        if token.text[0] == "-" and is_percent([token]) and not self.roles:
            self.roles = ("level", "change")
        if is_percent([token]) and _is_one_whole(statement.head) and statement.says("near_whole"):
            statement.whole, statement.head[:] = statement.head[:-1], []  # 接近总收入的一半
        elif _ends_with_whole(statement, token):
            statement.whole, statement.head[-2:] = statement.head[-2:-1], []
            if statement.says("under"):
                token.value = token.value._replace(bound="under")
        elif statement.base and is_percent([token]) and not statement.move and statement.says("under"):
            token.value = token.value._replace(bound="under")  # 不到上年的一半
        elif token.text == "half" and not statement.move and _is_half_of(after):
            token.value = token.value._replace(value=0.5, unit=TIMES, decimals=1, step=0.1)
        group = statement.groups[-1] if statement.groups else None
        if group and _continues(group, token, before):
            group.figures.append(token)
        else:
            roles = self.roles
            if roles == ("change",) and expression("past_mark").search(
                statement.clause.words.partition(token.text)[0]
            ):
                roles = ("level",)  # "Fell below 10%"
            is_budget = (
                statement.move or (group and not has_han(token.text + statement.clause.words))
            ) and is_of_budget(after)
            if (last and last.cue is Cue.OF and "base" in roles) or is_budget:
                roles = ("base",)
            if is_percent([token]) and has_cue(
                after[:1], Cue.ATTAINED
            ):  # "...against a quota of 6, or 99% attainment"
                roles = ("level",)
            is_bare = token.value.unit == NO_UNIT and not token.value.decimals
            is_label = last and last.cue in (Cue.WORD, Cue.DASH, Cue.PER, Cue.IN) and not last.is_verb
            stray = (
                is_bare and bool(is_label) and not (digits(token.value) > 1 and is_counting([token, *after]))
            )
            is_age = bool(last and last.text.startswith("age")) or (
                token.value.unit.name == "years" and not roles
            )
            stray = stray or is_age or bool(group and group.stray and before[0] is group.figures[-1])
            is_note = statement.clause.aside and not (roles or before) and token.value.unit == NO_UNIT
            stray = stray or (is_note and "," not in token.text)
            statement.groups.append(group := Group([token], roles, stray))
        if self.roles[:1] != ("base",) and last and last.cue is Cue.IS and statement.base:
            self.times = statement.when  # "...flat from last year at 5% in June"
        group.counts = (
            bool(after) and after[0].cue in (Cue.WORD, Cue.NAME) and after[0].start <= token.end + 1
        )
        is_dated = has_cue(after[:1], *MOMENTS) and not statement.says("times_earnings")
        if token.value.unit.name == "times" and (is_dated or _is_as_in(statement, after)):
            self.times = statement.base
        elif token.value.unit.name == "times" and has_cue(after[:1], Cue.FIGURE) and not statement.move:
            # "Twice the $4 million of 2023"
            self.times, self.nouns, self.roles = statement.base, statement.rival, ("base",)
        elif token.value.unit.name == "times" and has_cue(after[:1], *NOUNS, Cue.GROWTH):
            self.nouns = statement.whole
        elif self.nouns is not statement.rival:
            self.nouns = statement.tail


def _ends_base(last: Token | None, statement: Statement) -> bool:
    """In "below its 2019 total in 2024" the second year is the present."""
    is_noun = last is not None and last.cue in (Cue.TOTAL, Cue.SOFT, Cue.PERIOD)
    return is_noun and not statement.when and has_cue(statement.base, Cue.PERIOD)


def _is_half_of(after: list[Token]) -> bool:
    """In "half the 2022 level" and "half Acme's" it is a multiple, as "twice" is."""
    return has_cue(after[:1], *MOMENTS) or any(token.is_entity for token in after[:1])


def _is_as_in(statement: Statement, after: list[Token]) -> bool:
    return has_cue(after[:1], Cue.IN) and has_cue(after[1:2], *MOMENTS) and statement.says("as_much")


def _is_no_base(last: Token | None, after: list[Token]) -> bool:
    """Nothing is compared in "from March to May", nor in a clause that opens "from 40 orders"."""
    is_span = has_cue(after[:1], Cue.PERIOD) and expression("whole_range").search(after[0].text)
    is_source = is_counting(after) or (has_cue(after[:1], Cue.NAME) and not after[0].is_entity)
    return bool(is_span) or (last is None and is_source and not has_cue(after, Cue.TO))


def _is_ratio_to(after: list[Token]) -> bool:
    cues = [token.cue for token in after[:2]]
    return (
        cues == [Cue.OF, Cue.FIGURE] and has_han(after[0].text) and after[1].value.unit.name in ("%", "times")
    )


def _is_change(after: list[Token]) -> bool:
    """No share is given by "representing a 5% rise"."""
    cues = [token.cue for token in after[:2]]
    return (
        Cue.OF not in cues[:1]
        and any(cue in SIGNS or cue is Cue.GROWTH for cue in cues)
        and not has_han(after[0].text)
    )


def _ends_with_whole(statement: Statement, figure: Token) -> bool:
    """甲的收入不到乙的三分之二"""
    head = statement.head
    is_part = figure.value.unit.name in ("%", "times") and not (
        statement.move or statement.whole or Cue.CONTRIBUTION in statement.marks
    )
    return (
        is_part
        and [token.cue for token in head[-2:]] == [Cue.NAME, Cue.OF]
        and head[-1].end == figure.start
        and (has_cue(head[:-2], Cue.NAME) or (len(head) == 2 and head[0].is_entity and has_han(figure.text)))
    )


def _is_one_whole(head: list[Token]) -> bool:
    return has_cue(head, Cue.TOTAL) or [token.cue for token in head] == [Cue.NAME, Cue.OF]


def _has_locative(head: list[Token]) -> bool:
    cues = [token.cue for token in head if token.cue is not Cue.OF]
    return Cue.IN in cues and cues[-1] is Cue.WITHIN


def _continues(group: Group, token: Token, before: list[Token]) -> bool:
    last = group.figures[-1]
    is_next = before[-1] is last or (before[0] is last and before[-1].cue is Cue.AND)
    return (
        is_next
        and last.value.unit.name in ("", "个", token.value.unit.name)
        and before[-1].text not in ("or", "或")
    )
