"""Stage 4: whether a clause speaks of an actual figure, its budget or an estimate, and for which period."""

from __future__ import annotations

from jiedu.claims.cases import Case
from jiedu.claims.cues import Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import note_kind
from jiedu.claims.subjects import Subject
from jiedu.claims.timing import When
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.worked import pieces, year_progress
from jiedu.facts import Series
from jiedu.language.periods import span


def set_plan(case: Case, subjects: list[Subject]) -> None:
    """A budget dates a clause that names no period. In a year that has no actuals, it is what is meant."""
    statement, timing, table = case.statement, case.timing, case.index.table
    subject, is_budgeted = subjects[0], statement.has(Cue.BUDGET, Cue.ATTAINED)
    is_planned = case.is_supposed or is_budgeted
    may_go_on = case.is_carried and timing.bases and case.index.has_budget  # About next year's budget.
    if not (subject.rows and (is_planned or may_go_on or statement.says("looking_ahead"))):
        return
    row, word = subject.rows[0], statement.marks.get(Cue.BUDGET)
    ahead = [When((period,)) for period in row.periods if table.is_estimate(period)]
    ahead = [] if may_go_on and not is_planned else ahead
    if ahead[1:] and not timing.is_own and Cue.STEADY in statement.marks:  # 预测期内逐年放缓
        timing.when, timing.others = When(first=ahead[0].anchor, last=ahead[-1].anchor, is_window=True), []
    elif ahead and not timing.is_own:
        timing.when, *timing.others = sorted(ahead, key=lambda when: when != timing.when)
    if statement.says("year_budget"):
        _set_year(case, row)
    anchor = timing.when.anchor
    budget = row.facts.twin(row, "budget", anchor)
    if not (budget and budget.latest and row.latest):
        # "The ad budget grew."
        is_outlay = word and not case.index.names_budget and _is_of_budget(case, word)
        if word and (table.is_estimate(anchor) or note_kind(row) == "budget" or is_outlay):
            del statement.marks[Cue.BUDGET]
        return
    is_ahead = bool(anchor and row.latest.end < anchor.end and budget.value(anchor))
    if is_ahead or (word and _is_of_budget(case, word)):
        for each in filter(None, (*subjects, case.whole)):
            each.rows = [own.facts.twin(own, "budget", anchor) or own for own in each.rows[:1]]
        case.is_supposed = case.is_supposed and not is_ahead
        statement.marks.pop(Cue.BUDGET, None)
    elif case.is_carried and case.is_owned and anchor and not anchor.months:
        return  # It goes on about the date just given.
    elif is_budgeted and not (timing.is_own or case.is_supposed or row.to_budget(anchor)):
        dated = [period for period in row.periods if row.to_budget(period)]
        dated = dated or [period for period in budget.periods if pieces(row, period)]
        timing.when = When((dated[-1],)) if dated else timing.when


def set_outturn(case: Case, subject: Subject) -> None:
    """In "the 2025 budget is 3% above 2024's outturn" the base is an actual."""
    plan = next(iter(subject.rows), None)
    if plan and note_kind(plan) == "budget" and case.timing.bases and case.statement.says("actual"):
        actuals = case.index.actuals_of(plan)
        case.rival = Subject(actuals[:1], Grade.LIKELY) if actuals else case.rival


def _set_year(case: Case, row: Series) -> None:
    """Beside "the annual budget", the actual is the year so far or, once it is over, the whole year."""
    timing, focus = case.timing, row.facts.period
    case.is_for_year = year_progress(row, None) is not None
    if timing.is_own or not (focus and focus.is_under_a_year):
        return
    year = When((span(focus.end.year, 12, 12, focus.calendar),))
    timing.when, timing.others = When((row.latest,)) if case.is_for_year and row.latest else year, []


def _is_of_budget(case: Case, word: Token) -> bool:
    """Whether the budget is itself what moves or ranks: 计划产量上调到…, "the smallest budget"."""
    statement, move = case.statement, case.statement.move
    if word.cue is not Cue.BUDGET or word not in statement.clause.tokens or case.moves_as("off_budget"):
        return False
    is_compared = has_cue(
        statement.clause.tokens[: statement.clause.tokens.index(word)], Cue.VERSUS, Cue.WITH
    )
    if move is None:
        return bool(statement.extreme) and not (is_compared or Cue.ATTAINED in statement.marks)
    is_before_line = any(0 <= token.start - word.end <= 1 and token.text for token in statement.lines)
    is_subject = word.end <= move.start and not word.text.endswith("ed")  # "Grants are budgeted to fall."
    is_subject = is_subject and not (is_compared or case.moves_as("variances"))
    return case.moves(Cue.UP, Cue.DOWN) and (is_before_line or is_subject)
