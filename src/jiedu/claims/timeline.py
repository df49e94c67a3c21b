"""Stage 4: a clause that names no period takes one from the clauses around it."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims.cues import EARLIER, Cue
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import says_nothing
from jiedu.claims.timing import Timing, When, stated
from jiedu.claims.tokens import has_cue
from jiedu.facts import Facts
from jiedu.language.periods import Period, span


class Timeline:
    def __init__(self, facts: Facts) -> None:
        self._focus, self._last = facts.period, facts.latest
        self._periods = list({period.end: period for period in facts.periods}.values())
        self._is_panel = facts.peer_count > 1
        self._is_excerpt = facts.table.is_pair
        self._earlier = When()  # What the sentences before were about.
        self._bases: tuple[Period, ...] = ()  # What the last of them compared with.

    def read(self, statements: list[Statement], is_new_paragraph: bool) -> list[Timing]:
        """The timing of each clause of one sentence."""
        if is_new_paragraph and self._earlier.is_window:
            self._earlier = When()
        timings: list[Timing] = []
        present: list[Timing] = []  # Those that set the time spoken of.
        recalled: list[When] = []
        main = None
        for before, statement in zip([None, *statements], statements, strict=False):
            anchor = (present[-1].when if present else self._earlier).anchor
            is_onward = has_cue(statement.when, Cue.YEAR_AFTER) or statement.says("before_that")
            anchor = recalled[0].anchor if recalled and is_onward else anchor
            timing = self._own(statement, before, timings[-1] if timings else Timing(), anchor)
            if not self._is_excerpt:
                _open_year(timing, statement, anchor or self._focus, self._periods)
                if (
                    self._focus
                    and max(self._focus.months, self._focus.end.month) < 12
                    and statement.says("last_year")
                ):
                    timing.others = []  # While a year is under way, it is not "last year".
            if not (timings or timing.is_own or timing.bases) and statement.says("that_is"):
                timing.bases = self._bases
            elif timings and timings[-1].bases and statement.says("originally"):
                timing.bases, timing.against = timings[-1].bases, None
            is_led_in = before is not None and not before.clause.has_predicate
            if is_led_in and timing.when == When(is_window=True) and timings[-1].when.first:
                timing.when = timings[-1].when  # 自2023年起，各期均…
            is_bare = says_nothing(statement.head)
            is_set_against = (
                before is statements[0] and before.base and not (before.move or before.head or before.when)
            )
            if timings and (is_led_in or is_set_against or not timing.is_own) and not statement.clause.fresh:
                _keep_base(timing, timings[-1], statement)
            if timings and not (timing.is_own or timing.is_single) and _opens_to_date(statements[0]):
                timing.is_cumulative = True
            if timing.is_own and _looks_back(statement, timing.when, anchor, bool(before) and not is_led_in):
                recalled = [timing.when]
            elif timing.is_own:
                present.append(timing)
                recalled = []
                main = main or (None if statement.clause.cause else timing.when)
            elif recalled and (is_led_in or (is_bare and statement.extreme)) and not self._is_excerpt:
                # "A year earlier, it was 5, the lowest of all."
                timing.when, timing.others, timing.is_own = recalled[0], timings[-1].others, True
            elif present:
                older = [*recalled, *(each.when for each in present[-2:-4:-1])] if is_bare else []
                timing.when, timing.others = present[-1].when, [*present[-1].others, *older]
                timing.is_part_year = present[-1].is_part_year
                timing.is_own = is_led_in and timings[-1].is_own
            timings.append(timing)

        # With none before it in the sentence: the one after it, the last sentence's, or the table's latest.
        later = [each.when for each in present[:1] if not each.when.is_window]
        dated = (s for s, timing in zip(statements, timings, strict=True) if present and timing is present[0])
        is_contrast = not self._is_excerpt and any(_turns_back(each) for each in dated)
        later, contrasted = ([], later) if is_contrast else (later, [])
        # "..., for the year 2023."
        is_binding = self._is_excerpt or any(map(_only_dates, statements[1:]))
        guesses = [when for when in (*later, self._earlier) if when.is_stated]
        is_recalled = guesses and not self._is_excerpt and statements[0].says("that_time")
        if not ((later and is_binding) or is_recalled):
            guesses += [*self._latest(), *contrasted]
        for timing in timings:
            if not timing.when.is_stated:
                timing.when, *timing.others = guesses
        self._earlier, self._bases = main or self._earlier, timings[-1].bases
        return timings

    def _own(
        self, statement: Statement, before: Statement | None, last: Timing, anchor: Period | None
    ) -> Timing:
        """What the clause says of time, itself or by pointing at the clause before."""
        ends_with_base = before and before.base and all(t.start < before.base[-1].start for t in before.when)
        is_of_base = ends_with_base and statement.clause.opens_with("of_base")
        if before and is_of_base and not last.bases:
            statement.when = statement.when or before.base[-1:]  # "...than a year ago, when it was 5"
        if before and before.since and before.extreme and statement.move and not statement.when:
            statement.since = statement.since or before.since  # "The worst since May, losing 9%"
        timing = stated(statement, anchor, self._focus)
        if anchor and last.is_own and not timing.is_own and (later := self._after(statement, anchor)):
            return replace(timing, when=later[0], others=later[1:], is_own=True)
        if anchor and has_cue(statement.when, Cue.YEAR_AFTER) and statement.says("over_the_next"):
            timing.bases = (anchor,)
        if is_of_base and last.bases and not timing.is_own:
            return Timing(When(last.bases[-1:]), is_own=True)
        is_lead_in = has_cue(statement.clause.tokens[:1], Cue.EXCEPT)
        skipping = before if before and before.skipped else None if is_lead_in else statement
        if skipping and skipping.skipped and not timing.when.periods:
            return replace(timing, when=self._all_but(skipping, anchor), is_own=True)
        return timing

    def _after(self, statement: Statement, anchor: Period) -> list[When]:
        """In "it peaked in 2023 before easing 5%" the fall is in a later period."""
        is_open = statement.move and not (statement.base or statement.extreme or self._is_excerpt)
        periods = sorted(self._periods) if is_open and statement.says("next_step") else []
        return [When((period,)) for period in periods if period.end > anchor.end]

    def _all_but(self, statement: Statement, anchor: Period | None) -> When:
        """除第三周外 and "in every month but August" leave the table's other periods."""
        skipped = stated(replace(statement, when=statement.skipped, marks={}), anchor, self._focus).when
        ends = {period.end for period in skipped.periods}
        return When(tuple(period for period in self._periods if period.end not in ends))

    def _latest(self) -> list[When]:
        """A last period that looks unfinished is not the focus, but a text may still speak of it."""
        anchor, last = self._earlier.anchor, self._last
        if last is None or (last == self._focus and not self._is_panel):  # Each company has its own focus.
            return [When()]
        return [When((last,))] if anchor and anchor.end >= last.end else [When(), When((last,))]


def _turns_back(statement: Statement) -> bool:
    """而2022年末还有… is about another time than the clause before it."""
    return has_cue(statement.clause.tokens[:1], Cue.BUT) and says_nothing(statement.head)


def _only_dates(statement: Statement) -> bool:
    is_bare = not (statement.clause.has_predicate or has_cue(statement.clause.tokens, Cue.IS))
    return bool(statement.when) and is_bare


def _open_year(timing: Timing, statement: Statement, now: Period | None, periods: list[Period]) -> None:
    """ "It began 2024 with 5" is said of the end of 2023."""
    year = timing.when.anchor or now
    if not (year and (year.months == 12 or not timing.is_own) and statement.says("opening")):
        return
    if timing.is_single:
        timing.when = When((span(year.end.year, 3, 3, year.calendar),))  # "...with quarterly sales of 5"
    elif periods and periods[0].calendar == "yearless" and not periods[0].months:  # "1 Jan" and "31 Dec"
        timing.when, timing.is_own = When((periods[0],)), True
    else:
        timing.when, timing.is_own = When((span(year.end.year - 1, 12, 0, year.calendar),)), True
        january = span(year.end.year, 1, 1, year.calendar)
        timing.others = [When((january,))] if january in periods else []


def _opens_to_date(first: Statement) -> bool:
    """本年累计 at the start of a sentence holds for all of it."""
    return has_cue(first.clause.tokens[:1], Cue.NOW) and Cue.CUMULATIVE in first.marks


def _keep_base(timing: Timing, before: Timing, statement: Statement) -> None:
    is_bare = says_nothing(statement.head) and not has_cue(statement.tail, Cue.NAME)
    if not (timing.bases or timing.against or (has_cue(statement.rival, Cue.NAME) and statement.groups)):
        timing.bases, timing.against = before.bases, before.against
    timing.is_single = timing.is_single or (before.is_single and not timing.is_cumulative)
    timing.is_cumulative = timing.is_cumulative or (before.is_cumulative and is_bare and not timing.is_single)


def _looks_back(statement: Statement, when: When, anchor: Period | None, follows: bool) -> bool:
    """In 2024年为920万元，2023年为800万元 the second period is only recalled: the present stays 2024."""
    is_bare = says_nothing(statement.head) and statement.clause.has_predicate
    is_earlier = is_bare or (has_cue(statement.clause.tokens[:1], Cue.THEN) and not (follows and anchor))
    if statement.clause.aside or (statement.clause.opens_with("asides") and is_earlier):
        return True
    if has_cue(statement.when, Cue.AGO, *EARLIER):
        return is_bare or anchor is not None
    if not (follows and is_bare and anchor and len(when.periods) == 1):
        return False
    return when.periods[0].end < anchor.end
