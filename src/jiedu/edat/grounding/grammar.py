"""Which clause or pointer may come next: the rules that beam search runs under."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from jiedu.edat.grounding.bounds import bounds_in
from jiedu.edat.grounding.clause import DATES, Clause, Cursor
from jiedu.edat.grounding.focus import Foci, Focus
from jiedu.edat.grounding.offers import Needs, Offers
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.inputs import END, UNKNOWN
from jiedu.edat.words import size_of

FIRST = UNKNOWN + 1  # The token of the first clause.
_START = -1
_TOO_SHORT = -20.0  # The reward for ending early: any true sentence is better.
_PER_WORD = 0.15  # Up to that length. Without it, a beam fills with texts that have said less so far.
_LOOKAHEAD = 4


@dataclass
class Grammar:
    """The house's clauses, and the order in which its texts have put them."""

    clauses: list[Clause]
    follows: list[list[int]]  # For each clause, those seen next in the same sentence.
    stops: list[str | None]  # The punctuation, for a clause that may end a sentence.
    titled: bool
    latest_only: bool = False  # The house never makes an earlier period its subject.

    def __post_init__(self) -> None:
        self.bounds = bounds_in(need for clause in self.clauses for need in clause.needs)
        self.sizes = [0] * FIRST + [clause.size for clause in self.clauses]  # By token.
        self.turns = [any("stayed" not in self.clauses[n].needs for n in nexts) for nexts in self.follows]

    def to_dict(self) -> dict[str, Any]:
        clauses = [[c.text, c.opens, c.base, sorted(c.needs), sorted(c.says)] for c in self.clauses]
        return {
            "clauses": clauses,
            "follows": self.follows,
            "stops": self.stops,
            "titled": self.titled,
            "latest_only": self.latest_only,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Grammar":
        clauses = [
            Clause(text, opens, base, frozenset(needs), frozenset(says))
            for text, opens, base, needs, says in data["clauses"]
        ]
        return cls(clauses, data["follows"], data["stops"], data["titled"], data["latest_only"])

    @property
    def tokens(self) -> int:
        return FIRST + len(self.clauses)

    def closes(self, last: int) -> bool:
        return last == _START or self.stops[last] is not None

    def allowed(self, last: int, traits: frozenset[str]) -> list[int]:
        """The tokens of the clauses that are true here, and from which the sentence can be finished."""
        return self._offers.given(last, traits)

    @cached_property
    def _offers(self) -> Offers:
        @cache
        def ways(number: int, depth: int) -> list[Needs]:
            """The sets of traits under which a clause is true and its sentence can be finished."""
            clause = self.clauses[number]
            # A date must lead to something about its own figure; other words may turn to another.
            if self.stops[number] is not None or (self.turns[number] and not clause.says & DATES):
                return [clause.needs]
            later = (needs for n in self.follows[number] if depth for needs in ways(n, depth - 1))
            found = {clause.needs | (needs - clause.says) for needs in later if clause.after(needs) >= needs}
            return [needs for needs in found if not any(other < needs for other in found)]

        openers = [number for number, clause in enumerate(self.clauses) if clause.opens]
        nexts = {last: openers * self.closes(last) + after for last, after in enumerate(self.follows)}
        return Offers(
            {FIRST + number: ways(number, _LOOKAHEAD) for number in range(len(self.clauses))},
            {last: [FIRST + n for n in numbers] for last, numbers in (nexts | {_START: openers}).items()},
        )


class Position(NamedTuple):
    cursor: Cursor
    last: int  # The last clause.
    size: int  # Of the text so far, in words.
    choices: list[int]
    remarks: frozenset[int]  # Closing clauses that tell no figure, which nothing else uses up.


class Rules:
    """The grammar over one table, as `search.Rules`."""

    def __init__(self, grammar: Grammar, scene: Scene, least: int) -> None:
        """`least`: the text goes on until it has about this many words, if it truly can."""
        self.grammar, self.scene, self.least = grammar, scene, least
        self._pointers = [
            grammar.tokens + record
            for record, fact in enumerate(scene.figures, 1)
            if not grammar.latest_only or fact is scene.runs[fact.series][-1]
        ]
        self._no_rewards = [0.0] * len(self._pointers)
        self._title_size = size_of(scene.title.subject or scene.title.question)
        self._foci = Foci(scene)
        self.start = self._at(Cursor.start(scene, grammar.titled, grammar.bounds), _START, 0, frozenset())

    def _at(self, cursor: Cursor, last: int, size: int, remarks: frozenset[int]) -> Position:
        return Position(cursor, last, size, self.grammar.allowed(last, cursor.traits), remarks)

    def options(self, position: Position) -> tuple[list[int], list[float]]:
        grammar, tokens = self.grammar, position.choices
        wanted = max(self.least - position.size, 0)
        rewards = [_PER_WORD * min(grammar.sizes[token], wanted) for token in tokens]
        if "pointed" in position.cursor.traits:
            return tokens, rewards
        if grammar.closes(position.last):
            is_short = wanted or position.last == _START or (grammar.titled and not position.cursor.focus)
            return [*tokens, *self._pointers, END], [*rewards, *self._no_rewards, _TOO_SHORT * bool(is_short)]
        if grammar.turns[position.last]:
            return tokens + self._pointers, rewards + self._no_rewards
        return tokens, rewards

    def after(self, position: Position, token: int) -> Position | None:
        cursor, last, size, _, remarks = position
        if token < self.grammar.tokens:
            clause = self.grammar.clauses[token - FIRST]
            size += clause.size + self._title_size * bool(clause.tells & {"new:title", "new:subject"})
            if token in remarks or cursor.repeats(clause):
                return None
            if not clause.tells and self.grammar.closes(token - FIRST):
                remarks |= {token}
            return self._at(cursor.say(clause), token - FIRST, size, remarks)
        focus = self._foci[token - self.grammar.tokens]
        if focus is cursor.focus:
            return None
        pointed = self._at(cursor.point(focus), last, size, remarks)
        return pointed if pointed.choices else None

    def sentences(self, tokens: Sequence[int]) -> list[tuple[list[tuple[Focus | None, Clause]], str]]:
        """Each sentence's clauses with their foci, and its stop. One that was cut off is left out."""
        grammar, focus = self.grammar, None
        found: list[tuple[list[tuple[Focus | None, Clause]], str | None]] = []
        for token in tokens:
            if token >= grammar.tokens:
                focus = self._foci[token - self.grammar.tokens]
                continue
            clause = grammar.clauses[token - FIRST]
            earlier = [] if clause.opens else found.pop()[0]
            found.append(([*earlier, (focus, clause)], grammar.stops[token - FIRST]))
        return [(clauses, stop) for clauses, stop in found if stop is not None]
