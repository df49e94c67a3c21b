"""The order in which a house puts its sentences, and what may go on from each part of one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cmp_to_key
from itertools import combinations, pairwise
from statistics import fmean

from jiedu.edat.pattern.choices import Choice
from jiedu.edat.pattern.frame import Row
from jiedu.edat.pattern.library import FEWEST
from jiedu.edat.pattern.terms import row_of
from jiedu.edat.style.ranges import Mask

_NEAR = 0.3  # As a share of a text's sentences.


class Order:
    def __init__(self, choices: list[Choice], paths: list[list[Choice]]) -> None:
        """`choices`: those that recur, commonest first."""
        self._paths, habits = paths, set(choices)
        self._earlier = Counter(
            pair for path in paths for pair in combinations([one for one in path if one in habits], 2)
        )
        positions = defaultdict(list)
        for path in paths:
            openers = [choice for choice in path if choice.part.opens]
            for number, choice in enumerate(openers):
                positions[choice].append((number + 0.5) / len(openers))
        self._position = {choice: fmean(found) for choice, found in positions.items()}
        self.places = self._places([choice for choice in choices if choice.part.opens])
        for number, place in enumerate(self.places):
            for choice in place:
                choice.place = number

    def _places(self, openers: list[Choice]) -> list[list[Choice]]:
        """Openers that are never used together, and come at about the same point, open the same sentence."""
        places: list[list[Choice]] = []
        for choice in openers:
            free = [place for place in places if not any((one.used & choice.used).any() for one in place)]
            gaps = [abs(self._position[place[0]] - self._position[choice]) for place in free]
            if gaps and min(gaps) < _NEAR:
                free[gaps.index(min(gaps))].append(choice)
            else:
                places.append([choice])
        places.sort(key=lambda place: self._position[place[0]])
        return sorted(places, key=cmp_to_key(self._compare))

    def _compare(self, first: list[Choice], second: list[Choice]) -> int:
        return sum(self._earlier[b, a] - self._earlier[a, b] for a in first for b in second)

    def nexts(self, kept: list[Choice], allowed: Callable[[Choice], Mask]) -> dict[Choice, list[Choice]]:
        """Best first: those seen, those that the house would have used, and those past a remark."""
        seen: dict[Choice, list[Choice]] = defaultdict(list)
        for choice in (choice for choice in kept if not choice.part.opens):
            for before in choice.before:
                seen[before].append(choice)
        past = self._past_remarks(set(kept))
        found = {}
        for choice in kept:
            kin = (other for after in seen[choice] for other in after.before if _ends_alike(choice, other))
            unseen = [
                after
                for other in dict.fromkeys(kin)
                for after in seen[other]
                if after.part.figures and (allowed(after) & choice.used).sum() < FEWEST
            ]
            options = list(dict.fromkeys(seen[choice] + unseen))
            found[choice] = list(dict.fromkeys(self._ranked(options) + self._ranked(list(past[choice]))))
        return found

    def _ranked(self, options: Sequence[Choice]) -> list[Choice]:
        """An optional part comes before what follows it, and a rule before a free choice."""
        return sorted(
            options, key=lambda one: (any(self._earlier[other, one] for other in options), not one.is_rule)
        )

    def _past_remarks(self, kept: set[Choice]) -> dict[Choice, dict[Choice, None]]:
        """Where a verdict cannot be given, the sentence may go on, unless the rest leans on its words."""
        found: dict[Choice, dict[Choice, None]] = defaultdict(dict)
        for path in self._paths:
            for first, remark, after in zip(path, path[1:], path[2:], strict=False):
                if after in kept and not (remark.part.opens or after.part.opens or remark.part.slots):
                    is_same_row = first.part.figures and _row(first) == _row(after)
                    if after.part.lead.strip() in ("；", ";") or is_same_row:
                        found[first][after] = None
        return found

    def avoided(self, choice: Choice, offered: Mask) -> list[Choice]:
        """The openers that it has had the chance to go with, and never has: those of another wording."""
        openers = (one for place in self.places for one in place if not (one.used & choice.used).any())
        return [one for one in openers if (one.used & offered).sum() >= FEWEST]

    def leanings(self) -> dict[Choice, Row]:
        """An opener that always stays on the last sentence's row may leave its name out."""
        rows = defaultdict(set)
        for path in self._paths:
            stating = [choice for choice in path if choice.part.figures or choice.part.opens]
            for before, choice in pairwise(stating):
                rows[choice].add(_row(before) if _row(before) == _row(choice) else None)
        return {
            one: row
            for one, found in rows.items()
            if one.part.opens
            for row in found
            if row and None not in found
        }


def _row(choice: Choice) -> Row | None:
    return row_of(choice.part.figures[-1].term) if choice.part.figures else None


def _ends_alike(first: Choice, second: Choice) -> bool:
    return first.uses[0].ends_clause == second.uses[0].ends_clause
