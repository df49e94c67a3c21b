"""Stage 4: what each clause is about, given the clauses before it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from jiedu.claims import ellipsis, losses, quotients
from jiedu.claims.answers import place_answers, sample_meant
from jiedu.claims.atoms import key_of
from jiedu.claims.budgets import set_outturn, set_plan
from jiedu.claims.by_unit import set_line_by_unit
from jiedu.claims.cases import Case
from jiedu.claims.coverage import covers
from jiedu.claims.cues import NOUNS, PACES, Cue
from jiedu.claims.index import Grade, Index, Name
from jiedu.claims.labels import is_timed, note_kind
from jiedu.claims.lead_ins import pass_forward
from jiedu.claims.lines import set_line
from jiedu.claims.parts import group_of, parts_of, without
from jiedu.claims.resolving import resolve
from jiedu.claims.rivals import set_rival
from jiedu.claims.shorthand import paraphrased, spell_out
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Subject, says_nothing, split
from jiedu.claims.timeline import Timeline
from jiedu.claims.tokens import VERB_TAGS, Token, has_cue
from jiedu.claims.vocabulary import listed
from jiedu.claims.wholes import read_whole, set_whole
from jiedu.claims.worked import Worked, first_row
from jiedu.facts import Series
from jiedu.language.script import has_han


class Discourse:
    """What a reader has in mind between clauses."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._timeline = Timeline(index.subjects[0])
        self._last: Case | None = None  # The last clause that had a subject.
        self._main: Case | None = None  # The same, outside a cause.
        self._is_near = False  # `_last` is in this sentence.
        self._spoken: set[Series] = set()  # The subjects of this sentence.
        self._each: list[Subject] = []  # Those of them that were given a single figure.
        self._earlier: list[Subject] = []  # The last such subject of the sentence before.
        self._less: list[Subject] = []  # What this sentence leaves out of its subject.
        self._owner: Name | None = None  # The entity or segment being spoken of.
        self._is_owner_near = False  # It was named in this sentence.
        self._is_owner_new = False  # It was named after `_last`.
        self._was_one = True  # The sentence before had a single subject.

    def read(self, statements: list[Statement], is_new_paragraph: bool) -> Iterator[Case]:
        """The cases of one sentence. Judge each before taking the next, which builds on what that finds."""
        pass_forward(statements, self.index.is_excerpt)
        self._last, self._is_near = self._main, False
        is_both = statements[0].says("the_two") and Cue.TOTAL in statements[0].marks
        self._earlier, self._each = self._each[-1:], self._each[-2:] if is_both else []
        among: set[str] = set()
        self._was_one, self._spoken = is_both or len(self._spoken) <= 1, set()
        self._less, is_what_if, self._is_owner_near = [], False, False
        if is_new_paragraph and len(self.index.subjects) == 1 and self._last and self._last.statement.groups:
            self._owner = None
        for statement, timing in zip(
            statements, self._timeline.read(statements, is_new_paragraph), strict=True
        ):
            is_what_if = is_what_if and not (statement.clause.fresh and statement.lines)
            if statement.less and statement.groups and statement.says("deducted"):
                statement.head, statement.less = statement.less, []  # 扣除所得税4,580万元后
                del statement.marks[Cue.EXCEPT]
            if Cue.EXCEPT in statement.marks and (statement.less or not statement.skipped):
                self._less += [resolve(item, [], self.index, None) for item in split(statement.less)]
                if self.index.is_excerpt or not all(
                    less.grade >= Grade.LIKELY or (less.entity and less.rows and not less.is_sliced)
                    for less in self._less
                ):
                    self._less, is_what_if = [], True
            is_what_if = is_what_if or (Cue.IF in statement.marks and not statement.says("to_the_reader"))
            case = Case(statement, self.index, timing, move=statement.move)
            case.less = [less.rows[0] for less in self._less]
            case.among = among = among or group_of(statement, self.index)
            if len(self._each) == 1 and statement.says("the_two"):
                self._each[:0] = self._earlier
            is_worked_out = self._less and statement.says("would_have")
            case.is_supposed = is_what_if or (Cue.SUPPOSE in statement.marks and not is_worked_out)
            self._fill(case)
            self._remember(case)
            yield case
            if case.is_own:
                self._follow_owner(case)

    def _follow_owner(self, case: Case) -> None:
        """Once a clause is judged: whom it names, or whose figure it turned out to give."""
        statement, index = case.statement, self.index
        named = [token.value for token in statement.head if token.is_entity]
        named = named or [token.value for token in statement.tail if token.is_entity]
        named = [name for name in named if name.rows.keys().isdisjoint(index.totals)] or named
        rows = [row for row in case.subject.rows if row in case.subject.confirmed]
        if self._last is case:
            self._is_owner_new = False
        if named:
            self._is_owner_new = self._is_owner_new or (
                self._last is not case and named[-1] is not self._owner
            )
            self._owner, self._is_owner_near = named[-1], True
        elif (
            rows
            and not statement.clause.cause
            and not (self._owner and first_row(rows[0]) in self._owner.rows)
        ):
            self._owner = None if rows[0] in index.totals else index.owner(rows[0])

    def _remember(self, case: Case) -> None:
        clause = case.statement.clause
        names_one = case.subject.grade >= Grade.LIKELY or has_cue(case.statement.head, Cue.NAME)
        names_one = names_one or (case.is_own and has_cue(clause.tokens[-1:], Cue.NAME))
        # "TV money, though, was down."
        is_unknown = case.is_own and all(t.cue in NOUNS and t.text.isascii() for t in clause.tokens)
        names_one = (names_one or (is_unknown and not self._is_near)) and not case.statement.less
        is_new = not (case.is_carried or clause.aside) and (clause.has_predicate or names_one)
        is_apposition = case.statement.extreme and not (
            case.statement.groups or Cue.IS in case.statement.marks
        )
        is_example = (
            case.is_own and clause.words.lstrip().startswith("including") and not clause.has_predicate
        )
        is_apposition = is_apposition or is_example
        if is_apposition and self._is_near and self._last and not self._last.statement.clause.has_predicate:
            return  # "Property, our largest asset, was..."
        if is_new or (
            case.is_carried and clause.has_predicate and not (clause.aside and len(clause.tokens) == 1)
        ):
            is_passing = clause.cause or (self._is_near and case.statement.says("concession"))
            self._last, self._is_near = case, True
            self._main = self._main if is_passing else case
            self._spoken.update(case.subject.rows[:1])
            if not case.is_carried and any(len(group.figures) == 1 for group in case.statement.groups):
                self._each.append(case.subject)

    def _fill(self, case: Case) -> None:
        statement, last = case.statement, self._antecedent(case.statement)
        near = last if self._is_near else None
        before = self._taken_for_granted(statement)
        if near and not (
            case.timing.when.is_stated or near.timing.is_own or statement.extreme or self.index.is_excerpt
        ):
            case.timing.when = near.timing.when  # Its figures may have shown which period is meant.
        spell_out(statement, last, self.index)
        if self.index.poll:
            place_answers(statement)
        if self._less:
            statement.head = [token for token in statement.head if token.text not in listed("the_rest")]
        tail = [*statement.tail, *read_whole(case, before, self._last if self._is_near else None)]
        names = [token for token in (*statement.head, *tail) if token.cue is Cue.NAME]
        losses.set_loss(case, names)
        case.measure = own_measure = ellipsis.measure_of(case)
        case.owner = self._owner
        case.is_adrift = bool(near and not near.subject.confirmed and has_cue(near.statement.head, Cue.WORD))
        case.is_owned = case.is_own and (self._is_owner_near or statement.says("pronoun"))
        case.is_carried = not names and ellipsis.has_no_subject(case, tail, near)
        sample = sample_meant(case, names, near)

        case.is_carried = case.is_carried or (not names and len(self._each) > 1 and statement.says("the_two"))
        subjects = self._implied(case, last) if case.is_carried or _is_cell(statement, near) else None
        subjects = [sample] if sample else subjects
        if subjects is None:
            subjects = self._named(case, tail, before)
            if near and ellipsis.is_parallel(statement, near.statement):
                ellipsis.inherit(case, near, True)
            if near and case.is_own and len(subjects) == 1 and statement.groups and not statement.lines:
                subjects = [quotients.for_another(subjects[0], near.subject, self.index)]
            if self._less and statement.groups and Cue.COUNT not in statement.marks:
                subjects = [without(subjects[0], self._less, case)]
            subjects = [paraphrased(case, subjects[0])] if len(subjects) == 1 else subjects

        is_placed = near and near.statement.groups and len(near.timing.when.periods) == 1
        if (
            near
            and is_placed
            and case.is_own
            and case.is_carried
            and statement.extreme
            and not case.timing.is_own
        ):
            case.timing.when = near.timing.when  # It ranks the figure just given.
        if near and case.is_carried and near.statement.lines and not near.statement.groups:
            case.is_introduced = near.subject.grade is Grade.EXACT and not (near.rival or near.whole)
        ellipsis.set_budget(case, near)
        for subject in subjects if not (self.index.is_excerpt or sample) else ():
            set_line(case, subject)
            set_line_by_unit(case, subject)
        ellipsis.set_part_of_change(case, near)
        case.is_supposed |= bool(
            near and near.is_supposed and case.is_carried and statement.groups and self.index.table.estimates
        )
        set_plan(case, subjects)
        set_rival(case, subjects[0], near, last)
        set_outturn(case, subjects[0])
        if case.rival and ellipsis.compares_growth(case, subjects[0], case.rival):
            case.measure = own_measure = "growth"
        for subject in subjects[::-1]:
            set_whole(case, subject)
        if last and not self.index.is_excerpt:
            case.wider = last.wider if case.is_carried else last.subject.rows[:1]
        ellipsis.set_place(case, near)
        for row in subjects[0].rows[:1]:
            is_speed = row.key.endswith(("_turnover", "_days")) or (case.is_own and is_timed(row))
            is_fastest = statement.extreme and statement.extreme.text in listed("quickest") and not case.move
            is_fastest = is_fastest and is_speed and case.is_own and Cue.GROWTH not in statement.marks
            if is_fastest or (case.moves(*PACES) and (subjects[0].theme or is_speed)):
                case.measure = own_measure = "level"  # Faster turnover is not faster growth of it.
            for cue in statement.marks.keys() & {Cue.AVERAGE, Cue.MEDIAN}:
                # The row is an average itself.
                if any(covers(self.index, statement.marks[cue], each) for each in subjects[0].rows[:4]):
                    del statement.marks[cue]
        case.parts = parts_of(case, subjects, own_measure)

    def _implied(self, case: Case, last: Case | None) -> list[Subject] | None:
        """The subjects of a clause that names none. None if the clauses before it do not supply any."""
        statement, near = case.statement, last if self._is_near else None
        if _is_cell(statement, near):
            return [Subject([], Grade.OTHER)]
        if subject := (near and ellipsis.just_named(statement, near)) or losses.profit_implied(case, last):
            return [subject]
        if self._less and last and statement.groups and statement.says("that_is_it"):
            return [without(last.subject.capped(Grade.LIKELY), self._less, case)]  # "Net of cash, that is 5."
        is_reduced = self._less and not near  # Something has since been left out of the subject.
        is_another = self._is_owner_new and case.is_owned
        if last is None or is_reduced or is_another:
            return [Subject([], Grade.OTHER)] if statement.clause.cause else None
        subjects = [part.subject for part in last.parts]
        counts = [len(group.figures) for group in statement.groups]
        if near and (net := _net_of_two(case, self._each[-2:])):
            return [net]
        is_both = Cue.TOTAL in statement.marks or (Cue.GAP in statement.marks and statement.says("the_two"))
        is_each = is_both or (len(subjects) == 1 and len(self._each) in counts)
        has_whole = last.whole and (last.whole.entity or is_both)
        if is_each and len(self._each) > 1:
            subjects = self._each  # "A was 5 and B was 7, up 1% and 2%."
        elif Cue.GAP in statement.marks and has_whole and len(subjects) == 1:
            last = replace(last, measure="level")
            subjects = [*subjects, *filter(None, [last.whole])]  # "A is twice B, a gap of 5."
        elif last.rival and len(subjects) == 1 and Cue.GAP in statement.marks and statement.says("that_gap"):
            subjects = [*subjects, last.rival]
        elif last.rival and len(subjects) == 1 and 2 in counts:
            subjects = [*subjects, last.rival]  # "A grew faster than B: 9% and 5%."
        elif last.rival and statement.clause.aside and last.rival.grade is Grade.OTHER:
            subjects = [subject.capped(Grade.LOOSE) for subject in subjects]  # "above its peers (16%)"
        subjects = [self._carried(subject, statement) for subject in subjects]
        if near and ellipsis.changes_line(case, near) and (owner := subjects[0].entity):
            subjects = [Subject(list(owner.rows), Grade.LIKELY, [], owner, is_line_open=True)]
        ellipsis.inherit(case, last, self._is_near)
        return subjects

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
        if not self.index.is_excerpt and (before or self._owner):
            before = replace(before or Subject([], Grade.OTHER), entity=self._owner)
        if before is None or self._is_near:
            return before
        is_row = self.index.is_excerpt and (self.index.table.is_ranking or not self.index.subjects[0].own)
        has_line = any(token.cue is Cue.NAME and not token.is_entity for token in statement.head)
        return replace(
            before, names=[] if has_line else before.names, entity=None if is_row else before.entity
        )

    def _named(self, case: Case, tail: list[Token], before: Subject | None) -> list[Subject]:
        head = case.statement.head
        is_object = says_nothing(head) and case.move and has_han(case.move.text)  # 增加收入 is an effect.
        is_object = is_object and self.index.is_excerpt
        if says_nothing(head) and not says_nothing(tail):
            head, tail = [*head, *tail], []
        if sum(token.is_entity for token in tail) > 1 and not any(token.is_entity for token in head):
            # 低于1%的有甲和乙
            head, tail = [*(t for t in tail if t.is_entity or t.cue is Cue.AND), *head], []
        head = self._under_heading(head)
        if self._owner and case.is_owned and not has_cue([*head, *tail], Cue.NAME, Cue.TOTAL, Cue.SELF):
            head = [*self._owner_named(case), *head]
        last = self._last.statement if self._last and self._is_near else None
        is_sliced = before and before.is_sliced and not before.confirmed
        is_narrowed = is_sliced and last and last.groups and not last.clause.cause  # 海外收入增长，毛利率为…

        items = self._items(case, head)  # Items share the first one's entity, and the last one's measure.
        entity = [token for token in items[0] if token.is_entity][:1]
        measure = [token for token in items[-1][1:] if token.cue is Cue.NAME and not token.is_entity][-1:]
        if entity and not measure and items[-1][0].is_entity:  # "The gap in pay between A and B"
            measure = [token for token in items[0] if token.cue is Cue.NAME and not token.is_entity][-1:]
        subjects = []
        for item in items:
            has_entity = any(token.is_entity for token in item)
            phrase = [*([] if has_entity else entity), *item, *(measure if len(item) == 1 else [])]
            subject = resolve(phrase, tail, self.index, before)
            is_pointed = case.is_own and case.statement.says("pronoun")
            if before and (is_pointed or (last and not last.groups)) and self._is_line_of(before, subject):
                subject = before.capped(Grade.LIKELY)
            is_anyones = case.is_own and not (has_entity or entity or case.is_owned or self.index.is_market)
            if before and subject.entity and subject.names and is_anyones:
                subject = self._or_everyone(subject, resolve(phrase, tail, self.index, None))
            losses.narrow_to_profit(case, subject)
            is_unproven = subject.is_described and not (case.statement.groups or case.statement.extreme)
            if is_object or is_unproven or (is_narrowed and not has_entity):
                subject.grade = min(subject.grade, Grade.LOOSE)
            subjects.append(subject)
        return subjects

    def _owner_named(self, case: Case) -> list[Token]:
        start = case.statement.clause.start - 2  # Apart, so that no word is a piece of it.
        return [Token(Cue.NAME, start, start, "", self._owner)] if self._owner and case.is_owned else []

    def _items(self, case: Case, head: list[Token]) -> list[list[Token]]:
        """One for each subject. Several entities may each have the line named, or each of several lines."""
        counts = {len(group.figures) for group in case.statement.groups}
        entities = [token for token in head if token.is_entity]
        lines = [token for token in head if token.cue is Cue.NAME and not token.is_entity]
        is_recalled = self._is_near or case.statement.says("the_two")
        said = (*self._last.statement.head, *self._last.statement.tail) if self._last and is_recalled else ()
        earlier = [token for token in said if token.is_entity]
        if Cue.GAP in case.statement.marks and len(lines) == 1 and case.is_own:
            named = [*earlier[-2:]] if not entities else [*self._owner_named(case), *entities]
            if len({token.value for token in named}) == len(named) == 2:  # 该区与江北区的GDP差距
                return [[entity, *lines] for entity in named]
        if len(lines) == 1 and not entities and len(earlier) > 1 and counts == {len(earlier)}:
            return [[entity, *head] for entity in earlier]  # "A and B led, with sales of 5 and 4."
        last = self._last.statement if self._last else case.statement
        total = (last if last.clause.has_predicate else case.statement).marks.get(Cue.TOTAL)
        if len(lines) == 1 and not entities and len(earlier) > 1 and total and counts == {1}:
            case.statement.marks[Cue.TOTAL] = total
            return [[entity, *head] for entity in earlier]
        if len(entities) > 1 < len(lines) and not counts and entities[-1].start < lines[0].start:
            return [[entity, line] for entity in entities for line in lines]
        return split(head)

    def _or_everyone(self, own: Subject, general: Subject) -> Subject:
        """With no "its", a new sentence may have gone back from a segment to the whole."""
        whole = general.rows[:1]
        is_anothers = whole and self.index.owner(whole[0]) and whole[0] not in self.index.totals
        if is_anothers or not whole:
            return own
        if not own.rows:
            return general
        return replace(own, rows=list(dict.fromkeys([*own.rows, *whole])), grade=min(own.grade, Grade.LIKELY))

    def _under_heading(self, head: list[Token]) -> list[Token]:
        """In "Europe. Operating income rose", the heading is part of the subject."""
        if self._last is None or self._is_near:
            return head
        heading = self._last.statement.clause.tokens
        is_part = [t.cue for t in heading] == [Cue.NAME] and not any(row.key for row in heading[0].value.rows)
        return [*heading, *head] if is_part and any(t.cue is Cue.NAME and t.value.key for t in head) else head

    def _is_line_of(self, before: Subject, subject: Subject) -> bool:
        """In 加盟业务发展较快，收入为…, 收入 is 加盟收入."""
        if (
            not len(subject.names) == len(before.rows) == 1
            or before.is_sliced
            or (subject.entity and subject.grade is Grade.EXACT)
        ):
            return False
        row = before.rows[0]
        is_free = not (self.index.is_excerpt or row.key or subject.entity)
        wholes = [b.total for b in row.facts.breakdowns if is_free and row in b.parts]
        return any(whole in wholes for whole in subject.rows[:1]) or row in self.index.holding(
            subject.names[0]
        )

    def _carried(self, subject: Subject, statement: Statement) -> Subject:
        # The segmenter calls many nouns verbs. One that has a verb of its own after it may be a new subject.
        may_be_new = any(token.value in VERB_TAGS for token in statement.head) and (
            statement.move or Cue.IS in statement.marks
        )
        last = self._last.statement if self._last else statement
        is_of_budget = Cue.BUDGET in last.marks and not (last.move or statement.has(Cue.BUDGET, Cue.WITHIN))
        is_of_budget = is_of_budget and (self._is_near or not has_cue(statement.head, Cue.SOFT))
        if (
            is_of_budget and statement.base and all(group.unit != "%" for group in last.groups)
        ):  # "The budget is 9, which is 1 above last year."
            return Subject([], Grade.OTHER)
        is_actual = statement.says("actual") and not statement.base
        if subject.rows and note_kind(plan := subject.rows[0]) == "budget" and is_actual:
            return replace(subject, rows=self.index.actuals_of(plan) or subject.rows, confirmed=set())
        has_words = any(
            token.cue is Cue.WORD or key_of(token.text)[0] in listed("outlays")
            for token in statement.head
            if token.cue in (Cue.WORD, Cue.SOFT)
        )
        has_words = has_words and not has_cue(statement.head, Cue.SAME)
        if has_words and not (self._is_near or self.index.is_excerpt):  # "We spent 5" may be about any row.
            return subject.capped(Grade.LOOSE).widened(
                subject.entity.rows if subject.entity else self.index.main_rows
            )
        if may_be_new or not (self._is_near or self._was_one):
            return subject.capped(Grade.LOOSE)
        return subject if self._is_near else subject.capped(Grade.LIKELY)


def _net_of_two(case: Case, given: list[Subject]) -> Subject | None:
    """In 入职73人，离职51人，净增22人 the last figure is the first less the second."""
    statement = case.statement
    if not (case.is_own and case.move and given[1:] and statement.groups and statement.says("net_of_two")):
        return None
    came, went = (each.capped(Grade.LIKELY).rows[:1] for each in given)
    if not (came and went and came[0].unit.name == went[0].unit.name and came != went):
        return None
    sides = (went, came) if case.moves(Cue.DOWN) else (came, went)
    case.move = statement.move = None
    statement.groups[0].roles = ("level",)
    return Subject([Worked(*sides)], Grade.LOOSE)


def _is_cell(statement: Statement, near: Case | None) -> bool:
    """Whether it is a figure on a line of its own, from a pasted table or the foot of a page."""
    return not (near or statement.head) and all(token.cue is Cue.FIGURE for token in statement.clause.tokens)
