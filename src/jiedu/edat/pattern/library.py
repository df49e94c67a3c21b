"""Every formula that a house might print or judge by, worked out on all its past tables, simplest first."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise, permutations
from typing import TypeVar

import numpy as np

from jiedu.edat.pattern.frame import NOW, Frame, Pick, Row, age_of
from jiedu.edat.pattern.names import all_names, text_of
from jiedu.edat.pattern.terms import DATES, OPERATIONS, Term, apply, cell, cells_in, is_figure, value_of

Item = TypeVar("Item")
Quantity = Callable[[str], Term]  # Gives its term at a lag.

FEWEST = 3  # Uses of anything, for it to be learned.

_PRESENT = 0.3  # The share of tables that a row or a lag must be in.
_NEARLY_ALL = 0.97
_MOST_ROWS, _MOST_PAIRED, _MOST_COLUMNS, _MOST_MEMBERS, _MOST_LAGS = 80, 14, 4, 8, 13
_RECENT = 5  # Periods, for a formula over two rows.
_FEW_TITLES = 2
_OF_ALIKE = ("share", "gap", "rate", "margin", "ratio", "sum", "days365", "days360")  # Rows in one unit.
_OF_UNLIKE = ("share", "ratio", "product", "part")
_ENDING = re.compile(r"[\u3400-\u9fff]$| \w+$")


class Library:
    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frames = frames
        self._values: dict[Term, np.ndarray] = {}
        self._rows = self._usual(frame.with_ratios() for frame in frames)[:_MOST_ROWS]
        self._columns = self._usual(frame.columns for frame in frames)[:_MOST_COLUMNS]
        self.by_position = bool(frames[0].by_position)
        lags = sorted(self._usual(frame.periods for frame in frames), key=age_of)
        # An alias is worth trying only if it is not always one of the others.
        times = {lag: tuple(frame.periods.get(lag) for frame in frames) for lag in lags}
        lags = [lag for number, lag in enumerate(lags) if times[lag] not in map(times.get, lags[:number])]
        aliases = [lag for lag in lags if lag.isalpha()]
        self._lags = [lag for lag in lags if lag not in aliases][:_MOST_LAGS] + aliases or [NOW]
        always = self._usual((frame.lags for frame in frames), _NEARLY_ALL)
        self._window = [lag for lag in self._lags if lag in always]
        self._is_ragged = any(len(frame.lags) > max(len(self._window), 2) for frame in frames)
        self._earlier = [lag for lag in self._lags if lag != NOW and "~" not in lag]
        usual = [lag for lag in self._earlier if lag in self._window + aliases] or self._earlier
        self._bases = list(dict.fromkeys([*usual[:1], *["12"] * ("12" in usual)]))
        self._recent = list(dict.fromkeys([*self._lags[:_RECENT], *self._bases, *aliases]))
        self._picks = list(self._all_picks())
        is_titled = len({frame.plain_title for frame in frames}) > _FEW_TITLES
        self.names: list[Term] = list(all_names(self._picks, self.by_position, is_titled))

    def _usual(self, groups: Iterable[Iterable[Item]], share: float = _PRESENT) -> list[Item]:
        counts = Counter(item for group in groups for item in group)
        return [item for item, count in counts.items() if count >= share * len(self.frames)]

    def values(self, term: Term) -> np.ndarray:
        """One for each table."""
        if term not in self._values:
            name, *operands = term
            if name in OPERATIONS:
                self._values[term] = apply(name, [self.values(operand) for operand in operands])
            else:
                self._values[term] = np.array([value_of(term, frame) for frame in self.frames])
        return self._values[term]

    def _all_picks(self) -> Iterator[Pick]:
        most = min(max(len(frame.members) for frame in self.frames), _MOST_MEMBERS)
        orders = [("order", place) for place in range(most)]
        if self.by_position:
            yield from orders
            return
        yield from (("named", name) for name in self._usual((f.members for f in self.frames), _NEARLY_ALL))
        yield from [("titled", 0)] * any(frame.member(("titled", 0)) for frame in self.frames)
        # Where past tables were sorted, a place is the safer reading than a position.
        for column in self._columns:
            yield from (("level", place, column, NOW) for place in (0, -1, *range(1, most - 1)))
        yield from orders
        for column in self._columns:
            for lag in self._bases:
                yield from ((how, place, column, lag) for how in ("rate", "gap") for place in (0, -1))

    def own_words(self, frame: Frame) -> dict[str, str]:
        """The words that a text may take from this table, each with its kind."""
        labels = {series.label: "label" for series in frame.rows.values() if not series.label.isdigit()}
        names = {text_of(name, frame): "unit" if name[0] == "unit" else "name" for name in self.names}
        return names | {label: kind for label, kind in labels.items() if label not in frame.members}

    def dates(self) -> list[Term]:
        extremes = (term for row in self._rows for term in self._across_periods(row, "max", "min"))
        return [(part, when) for when in (*self._lags, *extremes) for part in DATES]

    def figures(self) -> list[Term]:
        rows: list[Row] = [*self._rows, *((pick, column) for pick in self._picks for column in self._columns)]
        terms: list[Term] = [("count", "members"), ("count", "periods")]
        terms += [term for row in rows for term in self._over_time(partial(cell, row))]
        terms += [term for row in rows for term in self._summaries(row)]
        terms += [term for row in rows[len(self._rows) :] for term in self._among_members(row)]
        terms += [term for quantity in self._compounds() for term in self._over_time(quantity, latest=True)]
        races = self._races(self._rows[:_MOST_PAIRED])
        terms += [(name, *race[1:]) for name in ("gap", "gap1", "gap2") for race in races]
        terms += [term for row in self._rows for term in self._rounded(partial(cell, row))]
        terms += [term for quantity in self._compounds() for term in self._rounded(quantity)]
        return [term for term in dict.fromkeys(terms) if not np.isnan(self.values(term)).all()]

    def _over_time(self, quantity: Quantity, latest: bool = False) -> Iterator[Term]:
        lags = self._recent if latest else self._lags
        yield from map(quantity, lags)
        spans = [(NOW, lag) for lag in self._earlier if lag in lags]
        if not latest:
            other = [lag for lag in self._lags if "~" in lag]
            spans += [*pairwise(lag for lag in self._earlier if not lag.isalpha()), *pairwise(other)]
        yield from ((name, quantity(new), quantity(old)) for new, old in spans for name in ("rate", "gap"))

    def _rounded(self, quantity: Quantity) -> Iterator[Term]:
        if quantity(NOW)[0] in ("cell", "share", "margin", "ratio", "days360", "days365"):
            yield from ((f"gap{n}", quantity(NOW), quantity(lag)) for lag in self._bases for n in range(3))

    def _across_periods(self, row: Row, *names: str) -> Iterator[Term]:
        if self._is_ragged:
            yield from (("periods", name, row) for name in names)
        if len(self._window) > 2:
            yield from ((name, *(cell(row, lag) for lag in self._window)) for name in names)

    def _summaries(self, row: Row) -> Iterator[Term]:
        yield from self._across_periods(row, "mean", "sum", "max", "min", "streak", "rank")
        years, months = divmod(age_of(self._window[-1]), 12) if self._window else (0, 0)
        if f"cagr{years}" in OPERATIONS and not months:
            yield (f"cagr{years}", cell(row), cell(row, self._window[-1]))

    def _among_members(self, row: Row) -> Iterator[Term]:
        """Its place, the average, and its gaps to that and to the leader."""
        if self.by_position:
            return
        yield from (("members", "rank", row, lag, True) for lag in (NOW, *self._bases))
        for with_own in (True, False):
            mean = ("members", "mean", row, NOW, with_own)
            yield from (mean, *((name, cell(row), mean) for name in ("gap", "gap1", "rate")))
        yield from (
            ("members", "sum", row, NOW, True),
            ("gap", cell((("level", 0, row[1], NOW), row[1])), cell(row)),
        )

    def _compounds(self) -> Iterator[Quantity]:
        """What two rows make together: a margin, a gap to budget, a share of the total."""
        if self.by_position:
            return
        printed = set(self._usual(frame.rows for frame in self.frames))
        rows = [row for row in self._rows if row in printed][:_MOST_PAIRED]
        pairs: list[tuple[Row, Row]] = list(permutations(rows, 2))
        totals = self._usual(frame.totals for frame in self.frames)
        for pick in self._picks:
            own = [(pick, column) for column in self._columns]
            pairs += [*permutations(own, 2), *((one, row) for one in own for row in totals)]
        for name in dict.fromkeys(_OF_ALIKE + _OF_UNLIKE):
            for first, second in dict.fromkeys(pairs):
                if name in (_OF_ALIKE if _unit(first) == _unit(second) else _OF_UNLIKE):
                    yield partial(_paired, name, first, second)

    def _races(self, rows: Sequence[Row]) -> list[Term]:
        """By how much one row outgrew another."""
        rates = [[("rate", cell(row), cell(row, lag)) for row in rows] for lag in self._earlier[:1]]
        return [("gap", *pair) for one in rates for pair in combinations(one, 2)]

    def is_amount(self, term: Term) -> bool:
        """Whether it grows with the size of the company."""
        if term[0] == "cell":
            series = next(filter(None, (frame.series(term[1]) for frame in self.frames)), None)
            return series is not None and series.indicator.kind != "rate" and series.unit.name != "%"
        return term[0] in ("gap", "sum", "mean", "max", "min") and self.is_amount(term[1])

    def traits(self, row: Row) -> list[Term]:
        """How a new indicator may differ from the past ones, so that their words would not suit it."""
        return [("percent", row), ("cost", row)] * self.by_position

    def directions(self, printed: Sequence[Term]) -> list[list[Term]]:
        """The latest change in what the texts print, and in the rows behind it; in every row, if none."""
        cells = [one for term in printed for one in cells_in(term)]
        fixed = [one for one in cells if isinstance(one[1], str) or one[1][0][0] == "order"]
        own = [term for term in printed if (term in fixed and term[2] == NOW) or _is_compound(term)]
        behind = [cell(row) for row in [one[1] for one in fixed] or self._rows]
        return [
            [("gap", term, _moved(term, lag)) for term in dict.fromkeys(terms) for lag in self._bases]
            for terms in (own, behind)
        ]

    def measures(self, printed: Sequence[Term]) -> list[list[Term]]:
        """What may decide a choice of words, likeliest first: what the texts print, and then more."""
        figures = [term for term in printed if is_figure(term)]
        rows = list(dict.fromkeys([*(one[1] for term in figures for one in cells_in(term)), *self._rows]))
        quantities: list[Quantity] = [partial(cell, row) for row in rows]
        quantities += [partial(_moved, term) for term in figures if _is_compound(term)]
        near: list[Term] = [term for one in quantities for term in self._over_time(one)]
        near += [term for row in rows for term in self._across_periods(row, "streak", "rank", "below")]
        near += [term for row in rows for term in self.traits(row)]
        near += [term for one in quantities for term in self._rounded(one) if not self.is_amount(term[1])]
        for term in filter(_is_compound, figures):
            runs = (
                (name, *(_moved(term, lag) for lag in self._window)) for name in ("streak", "rank", "below")
            )
            near += runs if len(self._window) > 2 else []
        ranks = [term for term in figures if term[:2] == ("members", "rank") and term[3] == NOW]
        near += [("gap", term, (*term[:3], lag, True)) for term in ranks for lag in self._bases]
        picks = [term[1] for term in printed if term[0] == "member" and term[1][0] == "level"]
        near += [("same", pick, (*pick[:3], lag)) for pick in picks for lag in self._earlier[:1]]
        near += filter(None, map(change_of_pick, printed))
        endings = (_ENDING.findall(frame.facts.entity) for frame in self.frames)
        near += [
            ("count", "members"),
            ("count", "periods"),
            ("month", NOW),
            *(("ending", one) for one in self._usual(endings, 0.05)),
        ]
        ratios = [one for one in self._compounds() if one(NOW)[0] == "share"]
        far = [one(NOW) for one in ratios]
        far += [("gap", one(NOW), one(lag)) for one in ratios for lag in self._earlier[:1]]
        return [figures, near + self._races(rows[:_MOST_PAIRED]), far]


def change_of_pick(term: Term) -> Term | None:
    """For the name of the fastest riser, its rise."""
    if term[0] != "member" or term[1][0] not in ("rate", "gap"):
        return None
    row = (term[1], term[1][2])
    return ("gap", cell(row), cell(row, term[1][3]))


def _paired(name: str, first: Row, second: Row, lag: str) -> Term:
    return (name, cell(first, lag), cell(second, lag))


def _is_compound(term: Term) -> bool:
    return term[0] in OPERATIONS and all(one[0] == "cell" and one[2] == NOW for one in term[1:])


def _moved(term: Term, lag: str) -> Term:
    return cell(term[1], lag) if term[0] == "cell" else (term[0], *(_moved(one, lag) for one in term[1:]))


def _unit(row: Row) -> str:
    return (row if isinstance(row, str) else row[1]).rpartition("|")[2]
