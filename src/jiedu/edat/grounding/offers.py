"""Which tokens have their needs met. Search asks at every step, so all are tested at once, a bit each."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from operator import or_

Needs = frozenset[str]

_MOST_REMEMBERED = 200_000


class Offers:
    def __init__(self, ways: Mapping[int, list[Needs]], nexts: Mapping[int, list[int]]) -> None:
        """A token is on offer if it is among a place's `nexts`, and one of its `ways` is met."""
        self._needing: dict[str, int] = defaultdict(int)
        bits, bit = dict.fromkeys(ways, 0), 1
        for token, alternatives in ways.items():
            for needs in alternatives:
                bits[token] |= bit
                for trait in needs:
                    self._needing[trait] |= bit
                bit <<= 1
        self._traits, self._bits, self._nexts = frozenset(self._needing), bits, nexts
        self._at = {place: reduce(or_, map(bits.__getitem__, tokens), 0) for place, tokens in nexts.items()}
        self._tokens: dict[tuple[int, int], list[int]] = {}

    def given(self, place: int, traits: frozenset[str]) -> list[int]:
        met = self._at[place] & ~reduce(or_, map(self._needing.__getitem__, self._traits - traits), 0)
        tokens = self._tokens.get((place, met))
        if tokens is None:
            if len(self._tokens) > _MOST_REMEMBERED:
                self._tokens.clear()
            tokens = self._tokens[place, met] = [one for one in self._nexts[place] if self._bits[one] & met]
        return tokens
