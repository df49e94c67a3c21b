"""Stage 4: a lead-in, a list or a bracket hands its words to the clause that they belong with."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, product

from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.statements import Statement
from jiedu.claims.tokens import has_cue
from jiedu.language.script import has_han


def pass_forward(statements: list[Statement], is_excerpt: bool) -> None:
    """English may open with a phrase about what follows: "Up 15%, revenue...", "Together, A and B..."."""
    for first, second in pairwise(statements):
        tokens = first.clause.tokens
        if len(tokens) == 1 and tokens[0].cue in (Cue.TOTAL, Cue.AVERAGE, Cue.CUMULATIVE):
            second.marks = first.marks | second.marks
        elif has_cue(tokens[:1], Cue.BETWEEN) and first.lines[1:] and not first.clause.has_predicate:
            second.head = [*first.head, *second.lines]  # "Between A and B, holders received 5."
            second.marks.setdefault(Cue.TOTAL, tokens[0])
        elif not (is_excerpt or second.clause.has_predicate) and second.says("credit"):
            first.tail += [token for token in second.head if token.is_entity]  # "..., achieved by Line A."
            first.when = first.when or second.when
        elif (
            first.says("times_earnings")
            and second.base
            and not (second.when or second.move or second.has(Cue.VERSUS))
        ):
            second.when, second.base = second.base, []  # "25x 2025 earnings and 20x 2026"
        elif Cue.STREAK in first.marks and second.clause.opens_with("until_then"):
            first.marks[Cue.THEN] = second.clause.tokens[0]
        elif first.whole and not (first.clause.has_predicate or second.whole or has_cue(first.head, *NOUNS)):
            second.whole = first.whole  # "As a percentage of revenue, ..."
        elif not (first.clause.has_predicate or has_cue(tokens, Cue.NAME, Cue.WORD)):
            second.head[:0] = [t for t in tokens if t.cue is Cue.SLICE]  # "At constant currency, ..."
    for number, statement in enumerate(statements):
        _pass_names_back(statement, statements[number + 1 : number + 8])
    if not is_excerpt:
        _pass_names_over_asides(statements)
        _pass_column_on(statements)
    first, *rest = statements
    if not (is_excerpt or first.clause.has_predicate):
        _pass_measure_on(first, rest)
    tokens = first.clause.tokens
    if rest and has_cue(tokens[:1], Cue.IS, Cue.WITH) and not (first.when or is_excerpt):
        first.when = list(rest[0].when)  # "At $9 million, costs were highest in 2024."
    if not tokens or tokens[0].cue is Cue.OF or has_han(tokens[0].text) or not first.clause.has_predicate:
        return
    owned = next((number for number, each in enumerate(statements) if any(t.is_entity for t in each.head)), 0)
    if tokens[0].text == "with" and owned > 1 and not is_excerpt:  # "With 5 stores and sales of 9, Acme..."
        for statement in statements[:owned]:
            statement.head[:0] = [token for token in statements[owned].head if token.is_entity]
        return
    if tokens[0].text == "with" and owned == 1 and first.lines and not is_excerpt:
        first.head[:0] = [token for token in rest[0].head if token.is_entity and has_cue(first.head, *NOUNS)]
    main = next((statement for statement in rest if not statement.clause.aside), None)
    if main and not (main.clause.cause or has_cue(first.head, *NOUNS)):
        named = {
            token.is_entity for token in first.tail if token.cue is Cue.NAME
        }  # "With a profit of 5, Acme..."
        first.head = [
            t for t in main.head if t.cue is Cue.NAME and named <= {False} and t.is_entity not in named
        ]
        if main.extreme and not (named or is_excerpt or main.groups):  # "At 17%, Acme had the best margin."
            first.tail += [
                replace(t) for t in main.tail if t.cue is Cue.NAME or t.text in ("margin", "margins")
            ]


def _pass_measure_on(lead: Statement, rest: list[Statement]) -> None:
    """As 从增速看 and "On attainment, ..." do."""
    measures = (Cue.ATTAINED,) if has_cue(lead.head, *NOUNS) else (Cue.GROWTH, Cue.ATTAINED)
    for cue, statement in product(filter(lead.has, measures), rest):
        if not (statement.lines or statement.move):
            statement.marks.setdefault(cue, lead.marks[cue])


def _pass_names_back(statement: Statement, later: list[Statement]) -> None:
    """ "Two stores fell: Leeds and York." """
    for other in later if Cue.COUNT in statement.marks else ():
        tokens = other.clause.tokens[other.clause.opens_with("including") :]
        if not all(token.cue in (Cue.NAME, Cue.AND, Cue.IS, Cue.SOFT) for token in tokens):
            break
        statement.counted += [token for token in other.clause.tokens if token.cue is Cue.NAME]


def _pass_names_over_asides(statements: list[Statement]) -> None:
    """ "A majority (53%) would consider one." """
    for before, aside in pairwise(statements):  # "...more burglaries (96) than thefts (80)"
        is_rivals = has_cue(before.clause.tokens[:1], Cue.VERSUS) and not before.clause.has_predicate
        if is_rivals and aside.clause.aside and len(aside.clause.tokens) == 1 and aside.groups:
            aside.head += [token for token in before.rival if token.cue is Cue.NAME]
    for before, aside, after in zip(statements, statements[1:], statements[2:], strict=False):
        is_cut = aside.clause.aside and not (after.clause.aside or after.clause.has_predicate)
        if is_cut and not any(has_cue(each.clause.tokens, Cue.NAME) for each in (before, aside)):
            owner = before if before.groups else aside
            owner.head += [token for token in after.head if token.cue in (Cue.NAME, Cue.AND)]


def _pass_column_on(statements: list[Statement]) -> None:
    """After "Among over-55s" or 从销量看, a clause that names only a row means that column of it."""
    for lead, statement in pairwise(statements):
        lines, named = lead.lines, [t for t in (*statement.head, *statement.tail) if t.is_entity]
        is_opening = not (lead.clause.has_predicate or lead.clause.aside or lead.clause.cause)
        if not (is_opening and len(lines) == 1 and named) or any(t.is_entity for t in lead.clause.tokens):
            continue
        is_theirs = not lines[0].value.rows.keys().isdisjoint(named[0].value.rows)
        if is_theirs and statement.clause.has_predicate and not statement.lines:
            statement.head.insert(0, lines[0])
            if lead.has(Cue.GROWTH):
                statement.marks.setdefault(Cue.GROWTH, lead.marks[Cue.GROWTH])
