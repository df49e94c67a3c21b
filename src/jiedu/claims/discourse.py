"""Stage 4: a clause takes the subject, measure and verb that it leaves out from the clause before."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from jiedu.claims import tracks
from jiedu.claims.atoms import terms
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import NOUNS, PACES, TURNS, Cue
from jiedu.claims.index import Index
from jiedu.claims.precision import digits
from jiedu.claims.shorthand import paraphrased, spell_out
from jiedu.claims.statements import Statement, share_unit
from jiedu.claims.subjects import Grade, Subject, resolve, says_nothing, split
from jiedu.claims.timeline import Timeline
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.tracks import Measure
from jiedu.claims.vocabulary import expression, listed
from jiedu.facts import Series
from jiedu.language.script import has_han

_PEERS = (Cue.PEERS, Cue.AVERAGE, Cue.MEDIAN)


class Discourse:
    """What a reader has in mind between clauses."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._timeline = Timeline(index.subjects[0].period)
        self._last: Case | None = None  # The last clause that had a subject.
        self._main: Case | None = None  # The same, outside a cause.
        self._is_near = False  # `_last` is in this sentence.
        self._spoken: set[Series] = set()  # The subjects of this sentence.
        self._each: list[Subject] = []  # Those of them that were given a single figure.
        self._was_one = True  # The sentence before had a single subject.

    def read(self, statements: list[Statement], is_new_paragraph: bool) -> Iterator[Case]:
        """The cases of one sentence. Judge each before taking the next, which builds on what that finds."""
        _pass_forward(statements)
        self._last, self._is_near = self._main, False
        self._was_one, self._spoken, self._each = len(self._spoken) <= 1, set(), []
        is_what_if = False
        for statement, timing in zip(
            statements, self._timeline.read(statements, is_new_paragraph), strict=True
        ):
            is_what_if = is_what_if or statement.has(Cue.IF)
            case = Case(statement, self.index, timing, move=statement.move)
            case.is_supposed = is_what_if or statement.has(Cue.SUPPOSE)
            self._fill(case)
            self._remember(case)
            yield case

    def _remember(self, case: Case) -> None:
        clause = case.statement.clause
        names_one = case.subject.grade >= Grade.LIKELY or has_cue(case.statement.head, Cue.NAME)
        is_new = not (case.is_carried or clause.aside) and (clause.has_predicate or names_one)
        if is_new or (case.is_carried and clause.has_predicate):
            self._last, self._is_near = case, True
            self._main = self._main if clause.cause else case
            self._spoken.update(case.subject.rows[:1])
            if not case.is_carried and any(len(group.figures) == 1 for group in case.statement.groups):
                self._each.append(case.subject)

    def _fill(self, case: Case) -> None:
        statement, last = case.statement, self._antecedent(case.statement)
        near = last if self._is_near else None
        before = self._taken_for_granted(statement)
        spell_out(statement, last, self.index)
        tail = [*statement.tail, *self._read_whole(case, before)]
        names = [token for token in (*statement.head, *tail) if token.cue is Cue.NAME]
        case.is_loss = statement.has(Cue.LOSS) or any(tracks.is_loss(token.text) for token in names)
        case.measure = own_measure = _measure(case)
        case.is_carried = not names and _has_no_subject(case, tail, near)

        is_cell = not near and all(token.cue is Cue.FIGURE for token in statement.clause.tokens)
        if is_cell:  # Or a page number.
            subjects = [Subject([], Grade.OTHER)]
        elif case.is_carried and (profit := self._profit(case, last)):
            subjects = [profit]
        elif case.is_carried and last:
            subjects = [part.subject for part in last.parts]
            if any(len(group.figures) == len(self._each) > 1 == len(subjects) for group in statement.groups):
                subjects = self._each  # "A was 5 and B was 7, up 1% and 2%."
            subjects = [self._carried(subject, statement) for subject in subjects]
            _inherit(case, last, self._is_near)
        elif case.is_carried and statement.clause.cause:
            subjects = [Subject([], Grade.OTHER)]
        else:
            subjects = self._named(case, tail, before)
            if near and _is_parallel(statement, near.statement):
                _inherit(case, near, True)
            subjects = [paraphrased(case, subjects[0])] if len(subjects) == 1 else subjects

        if near and statement.has(Cue.CONTRIBUTION) and statement.groups and not statement.extreme:
            case.move = case.move or (near.move if statement.groups[0].unit != "%" else None)
        _set_rival(case, subjects[0], near)
        _set_place(case, near)
        for row in subjects[0].rows[:1]:
            if case.moves(*PACES) and (subjects[0].theme or row.key.endswith(("_turnover", "_days"))):
                case.measure = own_measure = "level"  # Faster turnover is not faster growth of it.
            for cue in statement.marks.keys() & {Cue.AVERAGE, Cue.MEDIAN}:
                if self.index.covers(statement.marks[cue], row):  # The row is an average itself.
                    del statement.marks[cue]
        case.parts = _parts(case, subjects, own_measure)

    def _antecedent(self, statement: Statement) -> Case | None:
        """A cause has subjects of its own, and the text goes back to the main one after it."""
        last = self._last
        if last is None or last.statement.clause.cause == statement.clause.cause:
            return last
        if statement.clause.cause:
            return last if has_cue(statement.head, Cue.SAME) else None
        return self._main

    def _taken_for_granted(self, statement: Statement) -> Subject | None:
        """Within a sentence, the entity and the line. Between sentences, only the one that is not renewed."""
        before = self._last.parts[-1].subject if self._last else None
        if before is None or self._is_near:
            return before
        table = self.index.table
        is_row = table.is_ranking or (table.is_pair and not self.index.subjects[0].own)
        has_line = any(token.cue is Cue.NAME and not token.is_entity for token in statement.head)
        return replace(
            before, names=[] if has_line else before.names, entity=None if is_row else before.entity
        )

    def _read_whole(self, case: Case, before: Subject | None) -> list[Token]:
        """Set what a share is of. Among percentages, "of adults" is part of the subject, and is returned."""
        statement, index = case.statement, self.index
        words = [
            token for token in statement.whole if token.cue in (Cue.NAME, Cue.WORD, Cue.SLICE, Cue.TOTAL)
        ]
        if not words:
            return []
        if all(row.unit.name == "%" for row in index.main_rows[:50]):
            return statement.whole
        entity = next((token.value for token in statement.head if token.is_entity), None)
        owner = (entity or (before and before.entity)) if len(index.subjects) > 1 else None
        whole = resolve(statement.whole, [], index, Subject([], Grade.OTHER, entity=owner or None))
        if whole.grade and whole.rows[0].unit.name == "%" and not statement.has(Cue.SHARE):
            return statement.whole
        case.whole, case.whole_words = whole if whole.grade else None, words
        return []

    def _named(self, case: Case, tail: list[Token], before: Subject | None) -> list[Subject]:
        head = case.statement.head
        is_object = says_nothing(head) and case.move and has_han(case.move.text)  # 增加收入 is an effect.
        if says_nothing(head) and not says_nothing(tail):
            head, tail = [*head, *tail], []
        if self._last and not self._is_near and not self._last.statement.clause.has_predicate:
            heading = self._last.statement.clause.tokens  # "Europe. Operating income rose..."
            is_part = [t.cue for t in heading] == [Cue.NAME] and not any(r.key for r in heading[0].value.rows)
            head = (
                [*heading, *head]
                if is_part and any(t.cue is Cue.NAME and t.value.key for t in head)
                else head
            )
        last = self._last.statement if self._last and self._is_near else None
        is_sliced = before and before.is_sliced and not before.confirmed
        is_narrowed = is_sliced and last and last.groups and not last.clause.cause  # 海外收入增长，毛利率为…

        items = split(head)  # Items share the first one's entity, and the last one's measure.
        entity = [token for token in items[0] if token.is_entity][:1]
        measure = [token for token in items[-1][1:] if token.cue is Cue.NAME and not token.is_entity][-1:]
        subjects = []
        for item in items:
            has_entity = any(token.is_entity for token in item)
            phrase = [*([] if has_entity else entity), *item, *(measure if len(item) == 1 else [])]
            subject = resolve(phrase, tail, self.index, before)
            profit = subject.rows[0].facts.profit if subject.rows and not subject.names else None
            if (case.is_loss or case.moves(*TURNS)) and profit and profit in subject.rows:
                subject.rows, subject.grade = [profit], Grade.EXACT  # "Corvid returned to profit."
            if is_object or (is_narrowed and not has_entity):
                subject.grade = min(subject.grade, Grade.LOOSE)
            subjects.append(subject)
        return subjects

    def _carried(self, subject: Subject, statement: Statement) -> Subject:
        # The segmenter calls many nouns verbs. One that has a verb of its own after it may be a new subject.
        may_be_new = any(token.value == "v" for token in statement.head) and (
            statement.move or statement.has(Cue.IS)
        )
        if may_be_new or not (self._is_near or self._was_one):
            return subject.capped(Grade.LOOSE)
        return subject if self._is_near else subject.capped(Grade.LIKELY)

    def _profit(self, case: Case, last: Case | None) -> Subject | None:
        """扭亏为盈 and "the loss narrowed" are about profit, unless the last subject can be negative too."""
        row = next(iter(last.subject.rows), None) if last else None
        if not (has_cue(case.statement.clause.tokens, Cue.LOSS, Cue.GAIN) or case.moves(*TURNS)):
            return None
        if row and (row.indicator.nature in ("profit", "cash") or any(f.value < 0 for f in row.values())):
            return None
        facts = row.facts if row else self.index.subjects[0]
        profits = [
            found for key in ("net_profit", "parent_net_profit", "profit") if (found := facts.get(key))
        ]
        return Subject(profits, Grade.EXACT if profits else Grade.OTHER)


def _pass_forward(statements: list[Statement]) -> None:
    """English may open with a phrase about what follows: "Up 15%, revenue...", "Together, A and B..."."""
    for number, (first, second) in enumerate(pairwise(statements)):
        tokens = first.clause.tokens
        if len(tokens) == 1 and tokens[0].cue in (Cue.TOTAL, Cue.AVERAGE, Cue.CUMULATIVE):
            second.marks = first.marks | second.marks
        elif first.whole and not (first.clause.has_predicate or second.whole or has_cue(first.head, *NOUNS)):
            second.whole = first.whole  # "As a percentage of revenue, ..."
        elif (
            not number
            and tokens
            and not has_cue([*first.head, *(t for t in first.tail if t.cue is Cue.NAME)], *NOUNS)
            and not has_han(tokens[0].text)
        ):
            first.head = [t for t in second.head if t.cue is Cue.NAME] if first.clause.has_predicate else []


def _has_no_subject(case: Case, tail: list[Token], near: Case | None) -> bool:
    """Within a sentence, the title's words and "the largest port" beside a name are no new subject."""
    is_apposition = near and case.statement.extreme and not near.statement.clause.has_predicate
    known = case.index.context if near and not case.index.table.is_pair else frozenset()
    head, tail = (
        [
            token
            for token in part
            if token.cue is not Cue.WORD or not (is_apposition or terms(token.text) <= known)
        ]
        for part in (case.statement.head, tail)
    )
    is_afterthought = near and case.move and not has_han(case.move.text)  # ", a rise on strong demand"
    return says_nothing(head) and bool(is_afterthought or says_nothing(tail))


def _is_parallel(statement: Statement, earlier: Statement) -> bool:
    """In "revenue rose 15% and cost 20%" the second clause leaves out its verb."""
    if statement.move or not statement.groups or any(group.roles for group in statement.groups):
        return False
    return any(group.unit == statement.groups[0].unit for group in earlier.groups)


def _measure(case: Case) -> Measure:
    statement, move, extreme = case.statement, case.statement.move, case.statement.extreme
    if case.whole_words or (statement.has(Cue.SHARE) and not statement.has(Cue.CONTRIBUTION)):
        return "share"
    if case.moves(*PACES) or (extreme and extreme.text in listed("fastest")):
        return "growth"
    rate = statement.marks.get(Cue.GROWTH) or statement.marks.get(Cue.DECLINE)
    is_of_rate = rate and (
        extreme or not move or rate.start <= move.start or case.moves(Cue.ABOVE, Cue.BELOW)
    )
    return "growth" if is_of_rate else "level"


def _inherit(case: Case, last: Case, is_near: bool) -> None:
    statement, earlier = case.statement, last.statement
    if (
        case.measure == "level"
        and (is_near or has_cue(statement.head, Cue.SAME))
        and not statement.has(Cue.LOSS)
    ):
        case.measure = last.measure
    if case.measure == "share" and not case.whole_words:
        case.whole, case.whole_words = last.whole, last.whole_words
    if not is_near:
        return
    case.is_loss = case.is_loss or (last.is_loss and case.is_carried and not statement.head)
    case.is_loss = case.is_loss and not statement.has(Cue.GAIN)
    kept = []
    is_compared = statement.base or statement.rival or statement.has(Cue.ON_YEAR, Cue.ON_PERIOD)
    if case.is_carried and (case.moves(Cue.ABOVE, Cue.BELOW) or statement.has(Cue.GAP)) and not is_compared:
        case.rival, kept = last.rival, [Cue.BUDGET]  # 比预算多11万元，高出10%
    elif case.is_carried and statement.has(Cue.VERSUS) and not is_compared:
        case.rival = last.rival  # "A outgrew B, rising 6% against 3%."
    for group in statement.groups if not statement.move else ():
        # "EUR 184 million (172)"
        is_alone = statement.clause.aside and len(statement.clause.tokens) == 1 and earlier.groups
        if is_alone and group.unit in ("", earlier.groups[-1].unit) and not (group.unit and earlier.move):
            group.stray = digits(group.figures[0].value) < 2 or (
                not group.unit and earlier.groups[-1].unit == "%"
            )  # A footnote.
            share_unit([*group.figures, earlier.groups[-1].figures[-1]])
            group.roles = ("base",)
        elif not group.roles and earlier.groups:
            group.roles, kept = (*earlier.groups[0].roles, "level", "change"), [Cue.DECLINE]
        if group.roles[:1] == ("change",):
            case.move = last.move
    statement.marks |= {cue: earlier.marks[cue] for cue in kept if earlier.has(cue)}


def _set_rival(case: Case, subject: Subject, near: Case | None) -> None:
    """It is the same line of another entity, or another line of the same entity."""
    phrase, own = case.statement.rival, next(iter(subject.rows), None)
    if says_nothing(phrase) and not has_cue(phrase, *_PEERS):
        is_race = (
            case.move
            and case.move.text in listed("outpaces")
            and not (case.statement.base or case.statement.groups)
        )
        if is_race and near and near.subject.rows[:1] != subject.rows[:1]:
            case.rival = near.subject  # "Revenue grew, and profit grew faster."
    elif own is None:
        case.rival = Subject([], Grade.OTHER)
    elif has_cue(phrase, *_PEERS) and not any(token.is_entity for token in phrase):
        same = [row for row in own.facts.series if (row.label, row.measure) == (own.label, own.measure)]
        rows = [row for row in same if row is not own and expression("average").search(row.entity.lower())]
        case.rival = Subject(rows, Grade.LIKELY if rows else Grade.OTHER)
    else:
        names = subject.names or list(filter(None, [case.index.name_of(own)]))
        nouns = [token for token in phrase if token.cue in NOUNS]
        case.rival = resolve(nouns, [], case.index, replace(subject, names=names))


def _set_place(case: Case, near: Case | None) -> None:
    word = case.statement.extreme
    if word is None:
        return
    if near and word.text == "the most" and not case.statement.has(Cue.IS):
        case.move = case.move or near.move  # "All rose, exports the most."
    following = near.place + 1 if near and near.place else 2
    case.place = word.value[0] if word.cue is Cue.RANK else following if word.cue is Cue.NEXT else 1


def _parts(case: Case, subjects: list[Subject], own_measure: Measure) -> list[Part]:
    statement, when = case.statement, case.timing.when
    is_over_time = when.is_window or len(when.periods) > 1
    is_each = not is_over_time and any(len(group.figures) == len(subjects) for group in statement.groups)
    is_sum = statement.has(Cue.TOTAL) or any(
        len(subjects) < len(g.figures) == len(when.periods) for g in statement.groups
    )
    if len(subjects) > 1 and is_sum and statement.groups and not is_each:
        rows = list(dict.fromkeys(subject.rows[0] for subject in subjects if subject.rows))
        grade = min(subject.grade for subject in subjects) if len(rows) == len(subjects) else Grade.OTHER
        subjects = [Subject(rows, grade, is_sum=True)]
    elif statement.has(Cue.TOTAL) and not (
        subjects[0].grade or case.index.totals or has_cue(statement.head, Cue.NAME, Cue.SLICE)
    ):
        rows = case.index.main_rows  # "The four ports together", in a table of ports.
        if len({(row.label, row.measure) for row in rows}) == 1 < len(rows) and rows[0].unit.name != "%":
            subjects = [Subject(rows, Grade.LOOSE, is_sum=True)]
    parts = []
    for subject in subjects:
        found = case.tracks_of(subject, case.measure)
        if case.measure != own_measure:  # It was carried over, and the clause may not mean it.
            levels = case.tracks_of(subject, "level")
            is_rise = case.measure == "growth" and case.moves(Cue.UP, Cue.DOWN, Cue.BETTER, Cue.WORSE)
            found = [*levels, *found] if is_rise else [*found, *levels]
        parts.append(Part(subject, found))
    return parts
