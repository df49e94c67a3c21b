"""Stage 1: 非车险, "non-food" and 水泥以外的业务 name the rows that are listed beside those."""

from __future__ import annotations

from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from jiedu.claims.cues import Cue
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import listed
from jiedu.facts import Series

if TYPE_CHECKING:
    from jiedu.claims.index import Index

_LONGEST_LIST = 16  # Tokens.


def read_the_rest(tokens: list[Token], index: Index) -> None:
    for position, (word, after) in enumerate(pairwise(tokens)):
        if word.text in listed("negating") and (rest := _all_but([after], index)):
            word.cue, after.value = Cue.FILLER, index.group(word.text + after.text, rest)
        elif word.text in listed("besides") and after.cue is Cue.OF:
            before = tokens[max(position - _LONGEST_LIST, 0) : position][::-1]
            named = list(takewhile(lambda token: token.cue in (Cue.NAME, Cue.AND), before))
            is_excepted = has_cue(before[len(named) :][:1], Cue.EXCEPT)
            if not is_excepted and (rest := _all_but([t for t in named if t.cue is Cue.NAME], index)):
                word.cue, word.value = Cue.NAME, index.group(word.text, rest)
                for token in named:
                    token.cue = Cue.FILLER


def _all_but(names: list[Token], index: Index) -> list[Series]:
    if not all(name.cue is Cue.NAME and index.is_one_of_many(name.value) for name in names):
        return []
    named = [row for name in names for row in name.value.rows]
    return [row for column in index.columns(named) for row in column if row not in named]
