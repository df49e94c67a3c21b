"""Stage 4: a statement with its gaps filled from the clauses before it, ready to be judged."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from jiedu.claims import tracks
from jiedu.claims.cues import EARLIER, NOUNS, SIGNS, Cue
from jiedu.claims.index import Index
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Grade, Subject, resolve, says_nothing, split
from jiedu.claims.timing import Timing, When, stated
from jiedu.claims.tokens import Token
from jiedu.claims.tracks import Track
from jiedu.facts import Series
from jiedu.language.periods import Period
from jiedu.language.script import has_han

Measure = Literal["level", "share", "growth"]
_RATES = (Cue.FASTER, Cue.SLOWER)
_OUTPACES = ("faster", "more slowly", "更快", "更慢")
_TURNS = (Cue.TO_PROFIT, Cue.TO_LOSS)
_MOST_TRACKS = 24


@dataclass
class Part:
    """One of the things that a statement speaks of."""

    subject: Subject
    tracks: list[Track]  # Likeliest first.


@dataclass
class Case:
    statement: Statement
    index: Index
    timing: Timing
    parts: list[Part] = field(default_factory=list)
    measure: Measure = "level"
    whole: Subject | None = None
    whole_words: list[Token] = field(default_factory=list)
    rival: Subject | None = None
    move: Token | None = None  # Its own, or that of the clause whose figure it repeats in another form.
    is_loss: bool = False
    is_carried: bool = False  # The subject is not in the clause.
    is_supposed: bool = False
    place: int = 0  # The rank that it claims.

    def sign(self, track: Track) -> int | None:
        """The claimed direction of the table's figure. None for "improved" when no way is known to be better."""
        if self.move is None:
            return track.sign if self.measure == "growth" or self.statement.has(Cue.CAGR) else None
        sign = SIGNS[self.move.cue]
        theme = self.parts[0].subject.theme
        is_pace = self.move.cue in _RATES and track.kind == "level" and not self.index.is_growth(track.series)
        if self.move.cue in (Cue.BETTER, Cue.WORSE) or is_pace or theme not in ("", "leverage"):
            indicator = track.series.indicator
            return sign * (indicator.good or indicator.nature == "profit") or None
        return sign if self.move.cue in (Cue.TO_PROFIT, Cue.TO_LOSS) else sign * track.sign

    def tracks_of(self, subject: Subject, measure: Measure) -> list[Track]:
        statement = self.statement
        is_turn = bool(self.move and self.move.cue in _TURNS) or (self.is_loss and statement.has(Cue.FROM, Cue.VERSUS) and bool(statement.groups) and not statement.move)
        ways = (False, True) if is_turn else (self.is_loss,)
        levels = [t for row in subject.rows[:_MOST_TRACKS] for way in ways for t in tracks.levels(row, way)]
        return self.measured(levels, measure)

    def measured(self, levels: list[Track], measure: Measure) -> list[Track]:
        if measure == "growth":
            sign = -1 if self.statement.has(Cue.DECLINE) else 1
            return [found for track in levels for found in tracks.growths(track, self.timing, self.index, sign)]
        if measure == "share":
            return [t for track in levels for t in tracks.shares(track, self.whole, self.whole_words, self.index)]
        return levels


class Discourse:
    """What a reader has in mind between clauses: the last subject and the last period."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._last: Case | None = None
        self._main: Case | None = None  # The last that is not part of a cause.
        self._spoken: set[Series | None] = set()  # The subjects of this sentence.
        self._was_one = True  # The last sentence had a single subject.
        self._earlier = When()  # From an earlier sentence.
        self._focus = index.subjects[0].period

    def read(self, statements: list[Statement], is_new_paragraph: bool) -> list[Case]:
        """The cases of one sentence."""
        cases: list[Case] = []
        _borrow_subject(statements)
        self._last = self._main
        self._was_one = len(self._spoken) <= 1
        self._spoken = set()
        if is_new_paragraph and self._earlier.is_window:
            self._earlier = When()
        for statement, timing in zip(statements, self._timings(statements), strict=True):
            case = self._case(statement, timing, cases)
            cases.append(case)
            case.is_supposed = statement.has(Cue.SUPPOSE) or any(c.statement.has(Cue.IF) for c in cases)
            subject = case.parts[0].subject
            if statement.clause.has_predicate or (not case.is_carried and (subject.names or subject.grade >= Grade.LIKELY or Cue.NAME in [t.cue for t in statement.head])):
                if not (statement.clause.aside and not case.is_carried):
                    self._last = case
                    self._spoken.add(subject.rows[0] if subject.rows else None)
                    self._main = self._main if statement.clause.cause else case
        return cases

    # When

    def _timings(self, statements: list[Statement]) -> list[Timing]:
        timings: list[Timing] = []
        said: list[When] = []
        implied: list[When] = []
        recalled: list[When] = []
        before: Timing | None = None
        for statement in statements:
            anchor = said[-1].anchor if said else self._earlier.anchor
            timing = stated(statement, anchor, self._focus)
            is_bare = says_nothing(statement.head)
            is_lead_in = bool(timings) and not statements[len(timings) - 1].clause.has_predicate
            is_stated = timing.is_own
            if not is_stated and said:
                timing.is_own = is_lead_in and timings[-1].is_own
                timing.when, timing.others = said[-1], [*implied, *([*recalled, *said[-2::-1]] if is_bare else [])]
            elif is_stated and _looks_back(statement, timing.when, anchor, not is_lead_in and bool(timings)):
                recalled = [timing.when]
            elif is_stated:
                said.append(timing.when)
                implied, recalled = timing.others, []
            has_base = timing.bases or timing.against
            if before and not has_base and (is_lead_in or not is_stated) and not statement.clause.fresh:
                timing.bases, timing.against = before.bases, before.against
                timing.is_single = timing.is_single or before.is_single
                timing.is_cumulative = timing.is_cumulative or (before.is_cumulative and is_bare)
            timings.append(before := timing)
        for timing in timings:
            if not timing.when.is_stated:  # Named later in the sentence, or earlier in the text.
                later = [when for when in said[:1] if not when.is_window]
                timing.when, *timing.others = [*later, self._earlier, When()]
                timing.others = [] if later and not self._earlier.is_stated else timing.others[: 2 - len(later)]
        main = [t.when for t, s in zip(timings, statements, strict=True) if t.is_own and not s.clause.cause]
        main = [when for when in main if when in said]
        self._earlier = main[0] if main else self._earlier
        return timings

    # Who and what

    def _case(self, statement: Statement, timing: Timing, sentence: list[Case]) -> Case:
        index, last = self.index, self._last
        case = Case(statement, index, timing, move=statement.move)
        is_near = any(last is earlier for earlier in sentence)
        if last and statement.clause.cause != last.statement.clause.cause and statement.clause.cause:
            last = None if not any(token.cue is Cue.SAME for token in statement.head) else last
        elif last and last.statement.clause.cause and not statement.clause.cause:
            last = self._main
        before = self._last.parts[-1].subject if self._last else None
        if before and not is_near:  # Between sentences only the entity is taken for granted.
            is_row = self.index.table.is_ranking or (self.index.table.is_pair and not self.index.subjects[0].own)
            names = before.names if _names_only_entity(statement) else []
            before = replace(before, names=names, entity=None if is_row else before.entity)
        tail = [*statement.tail, *self._read_whole(case, before)]
        case.is_loss = statement.has(Cue.LOSS) or any(
            token.cue is Cue.NAME and tracks.LOSS.search(token.text) and token.value.rows
            and next(iter(token.value.rows)).indicator.nature == "profit"
            for token in (*statement.head, *tail)
        )  # fmt: skip
        case.measure = _measure(statement, case)

        is_named_after = any(token.cue is Cue.NAME for token in tail)
        case.is_carried = says_nothing(statement.head) and not is_named_after and (
            says_nothing(tail) or bool(last and is_near and statement.move)
        )
        if case.is_carried and (profit := self._profit(case, last)):
            subjects = [profit]
        elif case.is_carried and last:
            subjects = [_carried(part.subject, statement, is_near, self._was_one) for part in last.parts]
            self._inherit(case, last, is_near)
        elif case.is_carried and statement.clause.cause:
            subjects = [Subject([], Grade.OTHER)]
        else:
            subjects = self._subjects(statement, tail, before, is_near)
            if case.is_loss or (case.move and case.move.cue in _TURNS):  # "Corvid returned to profit."
                subjects = [_profits_of(subject) for subject in subjects]
            if statement.move and has_han(statement.move.text) and says_nothing(statement.head):
                subjects = [subject.capped(Grade.LOOSE) for subject in subjects]  # 增加收入500万元 is an effect.
            if last and is_near and _is_parallel(statement):
                self._inherit(case, last, is_near)
        if statement.rival and (not says_nothing(statement.rival) or _has_peers(statement.rival)):
            case.rival = _rival(statement.rival, subjects[0], index)
        is_other = last is not None and is_near and last.parts[0].subject.rows[:1] != subjects[0].rows[:1]
        if last and is_other and not case.rival and not statement.base and case.move and case.move.text in _OUTPACES:
            case.rival = last.parts[0].subject  # "Revenue grew, and profit grew faster."
        if subjects[0].theme or any(row.key.endswith(("_turnover", "_days")) for row in subjects[0].rows[:1]):
            case.measure = "level" if case.move and case.move.cue in _RATES else case.measure
        if word := statement.extreme:
            is_elliptical = last and is_near and last.move and not statement.has(Cue.IS) and word.text == "the most"
            case.move = case.move or (last.move if last and is_elliptical else None)
            after = last.place + 1 if last and last.place and is_near else 2
            case.place = word.value[0] if word.cue is Cue.RANK else after if word.cue is Cue.NEXT else 1
        self._make_parts(case, subjects)
        return case

    def _read_whole(self, case: Case, before: Subject | None) -> list[Token]:
        """Set what a share is of. In a table of percentages, "of adults" is part of the subject, and is returned."""
        phrase = case.statement.whole
        words = [token for token in phrase if token.cue in (Cue.NAME, Cue.WORD, Cue.SLICE, Cue.TOTAL)]
        if not words:
            return []
        is_percent = all(row.unit.name == "%" for row in self.index.main_rows[:50])
        if is_percent:
            return phrase
        entity = next((t.value for t in case.statement.head if t.cue is Cue.NAME and t.value.is_entity), None)
        own = Subject([], Grade.EXACT, entity=entity if len(self.index.subjects) > 1 else None)
        whole = resolve(phrase, [], self.index, own if entity or not before else replace(before, names=[]))
        if whole.rows and whole.rows[0].unit.name == "%" and whole.grade > Grade.OTHER:
            if not case.statement.has(Cue.SHARE):
                return phrase
        case.whole, case.whole_words = whole if whole.grade > Grade.OTHER else None, words
        return []

    def _subjects(self, statement: Statement, tail: list[Token], before: Subject | None, is_near: bool) -> list[Subject]:
        head = statement.head
        if says_nothing(head) and not says_nothing(tail):
            head, tail = [*head, *tail], []
        last = self._last.statement if self._last and is_near else None
        is_narrowed = last and last.groups and not last.clause.cause and before and before.is_sliced and not before.confirmed
        items = split(head)
        shared = [token for token in items[0] if token.cue is Cue.NAME and token.value.is_entity][:1]
        subjects = []
        for item in items:
            has_entity = any(token.cue is Cue.NAME and token.value.is_entity for token in item)
            ending = [t for t in items[-1][1:] if t.cue is Cue.NAME and not t.value.is_entity][-1:]
            extra = [] if item is items[-1] or len(item) > 1 else ending
            subject = resolve([*([] if has_entity else shared), *item, *extra], tail, self.index, before)
            if is_narrowed and not has_entity:
                subject.grade = min(subject.grade, Grade.LOOSE)
            subjects.append(subject)
        return subjects

    def _profit(self, case: Case, last: Case | None) -> Subject | None:
        """"The loss narrowed" and 扭亏为盈 need no subject."""
        is_turn = case.move is not None and case.move.cue in (Cue.TO_PROFIT, Cue.TO_LOSS)
        rows = last.parts[0].subject.rows if last else []
        if not (case.is_loss or is_turn) or (rows and min(_values(rows[0]), default=0) < 0):
            return None
        if rows and rows[0].indicator.nature in ("profit", "cash"):
            return None
        facts = rows[0].facts if rows else self.index.subjects[0]
        profits = [row for key in ("net_profit", "parent_net_profit", "profit") if (row := facts.get(key))]
        return Subject(profits, Grade.EXACT if profits else Grade.OTHER)

    @staticmethod
    def _inherit(case: Case, last: Case, is_near: bool) -> None:
        statement = case.statement
        is_same = is_near or any(token.cue is Cue.SAME for token in statement.head)
        if case.measure == "level" and last.measure != "level" and is_same and not statement.has(Cue.LOSS):
            case.measure = last.measure
        if case.measure == "share" and not case.whole_words:
            case.whole, case.whole_words = last.whole, last.whole_words
        case.is_loss = case.is_loss or (last.is_loss and case.is_carried and not statement.head)
        earlier = last.statement.groups
        for group in statement.groups:
            if group.roles == ("change",) and is_near and not statement.move:
                case.move = last.move
            if not group.roles and is_near and earlier and not statement.move:
                group.roles = (*(earlier[0].roles or ("level",)), "level", "change")
                case.move = last.move if "change" in earlier[0].roles else None
                if last.statement.has(Cue.DECLINE):
                    statement.marks[Cue.DECLINE] = last.statement.marks[Cue.DECLINE]

    def _make_parts(self, case: Case, subjects: list[Subject]) -> None:
        statement = case.statement
        is_sum = len(subjects) > 1 and statement.has(Cue.TOTAL) and all(len(g.figures) != len(subjects) or case.timing.when.is_window or len(case.timing.when.periods) > 1 for g in statement.groups)
        if is_sum and statement.groups:
            rows = list(dict.fromkeys(subject.rows[0] for subject in subjects if subject.rows))
            is_whole = len(rows) == len(subjects)
            subject = Subject(rows, min(subject.grade for subject in subjects) if is_whole else Grade.OTHER)
            case.parts = [Part(subject, case.measured([tracks.total(rows)], case.measure) if rows else [])]
            return
        for subject in subjects:
            found = case.tracks_of(subject, case.measure)
            if case.measure not in ("level", _measure(statement, case)):  # It was carried over, and the clause may not mean it.
                plain = case.tracks_of(subject, "level")
                is_rise = case.move is not None and case.move.cue in (Cue.UP, Cue.DOWN)
                found = [*plain, *found] if case.measure == "growth" and is_rise else [*found, *plain]
            case.parts.append(Part(subject, found))


def _profits_of(subject: Subject) -> Subject:
    profit = subject.rows[0].facts.profit if subject.rows and not subject.names else None
    return replace(subject, rows=[profit], grade=Grade.EXACT) if profit and profit in subject.rows else subject


def _borrow_subject(statements: list[Statement]) -> None:
    """"Up 15%, revenue reached 920": an English sentence may open with a phrase about its later subject."""
    first, later = statements[0], statements[1:2]
    cues = {token.cue for token in first.clause.tokens}
    if later and first.clause.has_predicate and cues.isdisjoint(NOUNS) and not has_han(first.clause.tokens[0].text):
        first.head = [token for token in later[0].head if token.cue is Cue.NAME]


def _values(series: Series) -> list[float]:
    return [fact.value for fact in series.values()]


def _looks_back(statement: Statement, when: When, anchor: Period | None, follows: bool) -> bool:
    """In 2024年为920万元，2023年为800万元 the second period is only recalled: the present stays 2024."""
    if statement.clause.aside:
        return True
    is_bare = says_nothing(statement.head) and statement.clause.has_predicate
    if any(token.cue in EARLIER for token in statement.when):
        return is_bare or anchor is not None
    return follows and is_bare and len(when.periods) == 1 and anchor is not None and when.periods[0].end < anchor.end


def _names_only_entity(statement: Statement) -> bool:
    return all(token.value.is_entity for token in statement.head if token.cue is Cue.NAME)


def _is_parallel(statement: Statement) -> bool:
    """"Revenue rose 15% and cost 20%": the second clause leaves out its verb."""
    return bool(statement.groups) and not statement.move and not any(group.roles for group in statement.groups)


def _carried(subject: Subject, statement: Statement, is_near: bool, was_one: bool) -> Subject:
    has_word = any(token.cue is Cue.WORD and token.value == "v" for token in statement.head)
    if (has_word and (statement.move or statement.has(Cue.IS))) or not (is_near or was_one):  # The segmenter calls many nouns verbs.
        return subject.capped(Grade.LOOSE)
    return subject if is_near else subject.capped(Grade.LIKELY)


def _measure(statement: Statement, case: Case) -> Measure:
    move, extreme = statement.move, statement.extreme
    if case.whole_words or (statement.has(Cue.SHARE) and not statement.has(Cue.CONTRIBUTION)):
        return "share"
    rate = statement.marks.get(Cue.GROWTH) or statement.marks.get(Cue.DECLINE)
    if move and (move.cue in _RATES or (rate and (rate.start <= move.start or move.cue in (Cue.ABOVE, Cue.BELOW)))):
        return "growth"
    if extreme and (rate or extreme.text in ("最快", "最慢", "fastest", "slowest")):
        return "growth"
    return "growth" if rate and not move else "level"


def _has_peers(phrase: list[Token]) -> bool:
    return any(token.cue in (Cue.PEERS, Cue.AVERAGE, Cue.MEDIAN) for token in phrase)


def _rival(phrase: list[Token], subject: Subject, index: Index) -> Subject:
    """It is the same line of another entity, or another line of the same entity."""
    nouns = [token for token in phrase if token.cue in NOUNS or token.cue is Cue.AVERAGE]
    own = subject.rows[0] if subject.rows else None
    if own and _has_peers(phrase) and not any(t.cue is Cue.NAME and t.value.is_entity for t in phrase):
        same = [row for row in own.facts.series if (row.label, row.measure) == (own.label, own.measure)]
        rows = [row for row in same if row is not own and tracks.AVERAGE.search(row.entity.lower())]
        return Subject(rows, Grade.LIKELY if rows else Grade.OTHER)
    if own is None:
        return Subject([], Grade.OTHER)
    names = subject.names or [name for name in [index.name_of(own)] if name]
    return resolve(nouns, [], index, replace(subject, names=names))
