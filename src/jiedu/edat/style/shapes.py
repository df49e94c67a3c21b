"""The grammar that a house's sentences show: which clause may follow which, and where a sentence may end."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from jiedu.edat.grounding.clause import DATES, Clause
from jiedu.edat.grounding.grammar import Grammar
from jiedu.edat.style.restating import Chain
from jiedu.edat.style.steps import Kept


def learn_grammar(
    kept: Sequence[Kept], plain: list[Chain], full_stop: str, titled: bool, is_prose: bool
) -> Grammar:
    """The plain sentences are in it too, so that something true can be said of any figure."""
    sentences = [(tuple(step.clause for step in steps), stop) for steps, stop in kept]
    sentences += [(chain, full_stop) for chain in plain if chain[0].opens]
    clauses = list(dict.fromkeys(clause for chain, _ in sentences for clause in chain))
    numbers = {clause: number for number, clause in enumerate(clauses)}
    follows: list[set[int]] = [set() for _ in clauses]
    seen_stops: list[Counter[str]] = [Counter() for _ in clauses]
    for chain, stop in sentences:
        for first, second in pairwise(chain):
            follows[numbers[first]].add(numbers[second])
        seen_stops[numbers[chain[-1]]][stop] += 1
    for nexts in follows:  # A comparison that the table cannot give may be skipped.
        for number in [number for number in nexts if clauses[number].is_comparison]:
            nexts |= {later for later in follows[number] if "stayed" not in clauses[later].needs}
    if is_prose:
        _tidy(clauses, follows, {chain[0].text for chain in plain if not chain[0].opens})
    # A sentence may also end after any figure, in case what the house says next is not true of this table.
    stops = [
        max(seen, key=seen.__getitem__) if seen else full_stop if clause.can_end else None
        for clause, seen in zip(clauses, seen_stops, strict=True)
    ]
    foci = (step.before.focus for steps, _ in kept for step in steps)
    latest_only = all(focus.latest is focus for focus in foci if focus)
    return Grammar(clauses, [sorted(nexts) for nexts in follows], stops, titled, latest_only)


def _tidy(clauses: list[Clause], follows: list[set[int]], plain: set[str]) -> None:
    """A plain clause may follow any main clause of its kind, but not itself. No date follows a date."""
    after_kind: dict[frozenset[str], set[int]] = defaultdict(set)
    for clause, nexts in zip(clauses, follows, strict=True):
        after_kind[clause.tells] |= {number for number in nexts if clauses[number].text in plain}
    for clause, nexts in zip(clauses, follows, strict=True):
        if clause.text in plain:
            nexts -= {number for number in nexts if clauses[number].text == clause.text}
        elif clause.can_end:
            nexts |= after_kind[clause.tells]
        elif not clause.tells and clause.says & DATES:
            nexts -= {number for number in nexts if clauses[number].says & DATES}
