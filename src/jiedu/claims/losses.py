"""Stage 4: clauses that speak of a loss or a return to profit, and the row that they mean."""

from __future__ import annotations

from itertools import islice

from jiedu.claims import tracks
from jiedu.claims.cases import Case
from jiedu.claims.cues import TURNS, Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_change
from jiedu.claims.subjects import Subject
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression


def set_loss(case: Case, names: list[Token]) -> None:
    statement = case.statement
    case.is_loss = Cue.LOSS in statement.marks or any(map(_names_loss, names))
    in_the_red = statement.marks.get(Cue.NEGATIVE)
    if in_the_red and statement.groups:  # "$5 million in the red", "negative cash flow of $5 million"
        is_after = statement.groups[-1].figures[-1].end + 1 == in_the_red.start
        case.is_loss |= is_after or any(0 <= name.start - in_the_red.end <= 1 for name in names)


def narrow_to_profit(case: Case, subject: Subject) -> None:
    profit = subject.rows[0].facts.profit if subject.rows and not subject.names else None
    if (case.is_loss or case.moves(*TURNS)) and profit and profit in subject.rows:
        subject.rows, subject.grade = [profit], Grade.EXACT  # "Corvid returned to profit."


def profit_implied(case: Case, last: Case | None) -> Subject | None:
    """扭亏为盈 and "the loss narrowed" are about profit, unless the last subject can be negative too."""
    row = next(iter(last.subject.rows), None) if last else None
    is_said = has_cue(case.statement.clause.tokens, Cue.LOSS, Cue.GAIN) or case.statement.says("of_profit")
    if not (is_said or case.moves(*TURNS)):
        return None
    if row and (row.indicator.nature in ("profit", "cash") or any(f.value < 0 for f in row.values())):
        return None
    if case.owner and row in case.index.segments:
        rows = [row for row in case.owner.rows if expression("profit").search(row.label.lower())]
        return Subject(rows, Grade.LIKELY if rows else Grade.OTHER, entity=case.owner)
    facts = row.facts if row else case.index.subjects[0]
    profits = [found for key in ("net_profit", "parent_net_profit", "profit") if (found := facts.get(key))]
    for key in ("net_profit", "profit"):
        name = case.index.indicator(key)
        profits = (
            profits or [row for row in name.rows if row.facts is facts and name.grade >= Grade.LIKELY][:1]
        )
    if not profits and case.is_own and any(map(is_change, case.index.main_rows[:20])):
        return None  # A fund makes money by its return.
    return Subject(
        profits, Grade.EXACT if profits else Grade.OTHER, entity=last.subject.entity if last else None
    )


def _names_loss(name: Token) -> bool:
    """A loss ratio is no loss."""
    return tracks.is_loss(name.text) and not any(row.unit.name == "%" for row in islice(name.value.rows, 1))
