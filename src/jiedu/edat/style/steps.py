"""A training sentence: its clauses, each with the cursor at which it is said."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from jiedu.edat.grounding.clause import Clause, Cursor
from jiedu.edat.grounding.focus import Focus
from jiedu.edat.style.drafts import Draft


class Step(NamedTuple):
    clause: Clause
    before: Cursor  # With its focus already pointed at.
    draft: Draft | None = None  # None if it restates a figure.


class Kept(NamedTuple):
    steps: list[Step]
    stop: str


def cursor_after(steps: Sequence[Step], start: Cursor, focus: Focus | None = None) -> Cursor:
    """Where the text stands after these steps, and then pointing at `focus`."""
    cursor = steps[-1].before.say(steps[-1].clause) if steps else start
    return cursor.point(focus) if focus and focus is not cursor.focus else cursor


def telling(steps: list[Step]) -> list[Step]:
    """The steps up to the last that tells something."""
    return steps[: max((number for number, step in enumerate(steps, 1) if step.clause.tells), default=0)]


def joined(clause: Clause, cursor: Cursor | None = None) -> Clause:
    """Within a sentence, a clause must stand to the one before it as it did in the past text."""
    turns = [trait for trait in cursor.traits if trait.startswith("turn:")] if cursor else []
    return clause if clause.opens else _with_turn(clause, turns[0] if turns else "stayed")


@lru_cache(maxsize=4096)
def _with_turn(clause: Clause, turn: str) -> Clause:
    others = frozenset(need for need in clause.needs if need != "stayed" and not need.startswith("turn:"))
    return replace(clause, needs=others | {turn})


@lru_cache(maxsize=4096)
def notable(clause: Clause) -> Clause:
    """Writers of free prose pick figures for reasons outside the table. We need one inside it."""
    is_figure = not {"value", "values", "share", "shares"}.isdisjoint(clause.slots)
    return replace(clause, needs=clause.needs | {"notable"}) if is_figure else clause
