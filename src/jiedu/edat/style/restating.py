"""Other words for a figure whose own wording could not be kept, so that the choice of it is still learned."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from jiedu.edat.grounding.clause import DATES, Clause, Cursor
from jiedu.edat.grounding.focus import Focus
from jiedu.edat.style.steps import Step, cursor_after, joined, telling
from jiedu.edat.words import words_of

Chain = tuple[Clause, ...]  # A sentence as far as its first figure, or one clause that goes on from it.


class Restater:
    def __init__(
        self, plain: list[Chain], comma: str, own: Sequence[list[Step]] = (), least: float = 1
    ) -> None:
        """`own`: the house's sentences. A wording that it has used `least` times comes before a plain one."""
        self._comma, self._plain = comma, _by_tell(plain)
        chains = Counter(chain for steps in own for chain in _chains(steps))
        self._house = _by_tell(chain for chain, count in chains.most_common() if count >= least)
        openers = Counter(steps[0].clause for steps in own if not steps[0].clause.tells).most_common()
        # What the house says of an undated figure: "During the survey", or the title's date.
        self._lead_ins = [
            c for need in ("survey", "when") for c, n in openers if n >= least and need in c.needs
        ]
        told = Counter(tell for steps in own for step in steps if step.draft for tell in step.clause.tells)
        self._lists = told["new:values"] > told["new:value"]

    def as_usual(self, focus: Focus, tell: str) -> tuple[Focus, str]:
        """A house that mostly lists a row over all its periods has a figure restated that way."""
        if self._lists and tell in ("new:value", "new:share") and focus.latest.find(tell[4:] + "s"):
            return focus.latest, tell + "s"
        return focus, tell

    def restate(self, cursor: Cursor, tell: str, steps: list[Step], original: str = "") -> list[Step]:
        """The steps that go on from `steps` to use up `tell`, in the words nearest to `original`."""
        if tell not in cursor.traits:
            return []
        if not steps and not cursor.told and cursor.focus:
            for lead in (Step(clause, cursor) for clause in self._lead_ins if cursor.allows(clause)):
                if rest := self.restate(cursor_after([lead], cursor), tell, [lead], original):
                    return [lead, *rest]
        words = set(words_of(original))
        house = sorted(self._house.get(tell, ()), key=lambda chain: _distance(chain, words))
        chains = _fitting([*house, *self._plain.get(tell, ())], steps, cursor)
        return next(filter(None, (self._said(chain, cursor, bool(steps)) for chain in chains)), [])

    def _said(self, chain: Chain, start: Cursor, goes_on: bool) -> list[Step]:
        steps: list[Step] = []
        for clause in chain:
            cursor = cursor_after(steps, start)
            if goes_on and clause.opens:
                clause = replace(
                    clause, text=self._comma + clause.text[0].lower() + clause.text[1:], opens=False
                )
            if not cursor.allows(clause := joined(clause, cursor)):
                return []
            steps.append(Step(clause, cursor))
        return steps


def _fitting(chains: list[Chain], steps: list[Step], cursor: Cursor) -> Iterable[Chain]:
    """After a figure, only a clause that goes on. Before one, a main clause that repeats no date."""
    if telling(steps):
        used = {step.clause.text for step in steps}
        return (chain for chain in chains if not chain[0].opens and chain[0].text not in used)
    mains = (chain for chain in chains if chain[0].opens)
    if not steps:
        return mains
    if "pointed" in cursor.traits or not all(_is_lead_in(step.clause) for step in steps):
        return ()  # The opening words were about another figure, or were part of the old wording.
    if _gives_date(step.clause for step in steps):
        bare = (chain[1:] if chain[0].says & DATES and not chain[0].tells else chain for chain in mains)
        mains = (chain for chain in bare if not _gives_date(chain))
    return (chain for chain in mains if chain[0].slots)


def _is_lead_in(clause: Clause) -> bool:
    starts_well = not clause.opens or not (clause.text.isascii() and clause.text[0].islower())
    return starts_well and not clause.has_name and clause.text != "{when}"


def _gives_date(clauses: Iterable[Clause]) -> bool:
    return any(slot in ("period", "periods", "when") for clause in clauses for slot in clause.slots)


def _chains(steps: list[Step]) -> list[Chain]:
    first = next((number for number, step in enumerate(steps, 1) if step.clause.tells), 0)
    turns = any("pointed" in step.before.traits for step in steps[1:first])
    if not first or turns or not all(step.draft for step in steps):
        return []
    clauses = [step.clause for step in steps]
    return [tuple(clauses[:first]), *((clause,) for clause in clauses[first:] if clause.tells)]


def _by_tell(chains: Iterable[Chain]) -> dict[str, list[Chain]]:
    found = defaultdict(list)
    for chain in chains:
        for tell in chain[-1].tells:
            found[tell].append(chain)
    return found


def _distance(chain: Chain, words: set[str]) -> int:
    return len(_words(chain) - words) // 3 - len(_words(chain) & words)


@lru_cache(maxsize=4096)
def _words(chain: Chain) -> frozenset[str]:
    return frozenset(word for clause in chain for word in words_of(clause.literal))
