"""Finds the formula behind each number of the past texts: the one that also fits wherever its words recur."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from jiedu.edat.pattern.library import FEWEST, Library
from jiedu.edat.pattern.names import HEADS
from jiedu.edat.pattern.terms import AS_PRINTED, DATES, OPERATIONS, Meaning, Term, is_figure, row_of, scale_of
from jiedu.edat.pattern.tokens import Reading, Token

_SCALES = (1, 1e-3, 1e-4, 1e-6, 1e-8, 1e-9, 1e-12, 100)
_ONLY = {
    "month": ["month"], "mon": ["month"], "han_half": ["half"], "han_year": list(DATES),
    "name": ["name", "member"], "unit": ["unit"],
}  # fmt: skip
_CLAUSE_EDGE = re.compile(r"[，。；！？\n]|[,.;!?] ")
_DATE_LOOKS = {
    "month": "@月|#[-/.]@",
    "first_month": "@[-—–~～至]$",
    "quarter": "Q@|@(?:Q|季|[ -]quarter)",
    "half": "H@|@(?:H|[ -]half)",
    "day": "@(?:日|st|nd|rd|th|,? $)|# @",
    "yy": "(?:FY|'|#[QH])@",
}
_NEAR = 20  # Characters.
_PLAUSIBLE = 0.02  # The share of some words' uses that a formula must fit, to be considered at all.
_MOST_CONSIDERED = 80
_NEARLY_ALL = 0.9
# The log of the chance that a formula fits by accident. There are far more of some kinds to try.
_BEYOND_CHANCE = {True: -16.0, False: -6.0}
_STAYING, _PER_OPERATION = 0.3, 0.05  # Against three shares of uses fitted, which add up to 3 at most.
_LONG = 0.2  # The chance for a number of two digits.
_MOST_PASSES = 40


LITERAL = Meaning(("literal",))  # A number that never changes, and is no figure: the 1 of 1-6月.


@dataclass
class _Use:
    token: Token
    setting: tuple[str, str, str]  # The words before it, its kind, and the words after.
    fits: list[int]  # Meanings, by number.
    before: "_Use | None" = None
    choice: int | None = None
    is_constant: bool = False  # In its setting.
    groups: tuple[Hashable, ...] = field(default=())

    def regroup(self) -> None:
        """The same words may be used of several rows. What came before tells those uses apart."""
        after = (self.before.choice, self.before.token.kind) if self.before else None
        self.groups = ((after, self.setting), ("after", after, self.token.kind), ("setting", self.setting))


def explain(readings: Sequence[Reading], library: Library) -> list[list[Meaning | None]]:
    """For each token of each text, its meaning; None if the tables do not give it."""
    matcher = _Matcher(library)
    texts = [list(_uses(reading, number, matcher)) for number, reading in enumerate(readings)]
    uses = [use for text in texts for use in text]
    _narrow(uses, matcher)
    for text in texts:
        before = None
        for use in text:
            is_aside = not use.fits or matcher.meaning(use.fits[0]).term[0] in ("year", "name", "month")
            use.before, before = before, before if is_aside else use
    counts: dict[Hashable, Counter[int]] = {}
    for _ in range(_MOST_PASSES):
        counts, sizes = _count(uses)
        choices = [_best(use, counts, sizes, matcher) for use in uses]
        if choices == [use.choice for use in uses]:
            break
        for use, choice in zip(uses, choices, strict=True):
            use.choice = choice
    judge = _Judge(uses, matcher)
    return [[judge.meaning(use) for use in text] for text in texts]


class _Matcher:
    def __init__(self, library: Library) -> None:
        figures = library.figures()
        # Where any row may come, so may any scale: then the table's own is tried first.
        own = [Meaning(term, AS_PRINTED) for term in figures if library.by_position and not _is_percent(term)]
        self._plain = [*map(Meaning, (*library.names, *library.dates())), *own, *map(Meaning, figures)]
        self._sizes = np.abs([self._sizes_of(meaning, library) for meaning in self._plain])
        self._heads = np.array([term[0] for term, _ in self._plain])
        self._is_figure = np.array([is_figure(term) for term, _ in self._plain])
        self._scalable = self._is_figure & [
            scale == 1 and not _is_percent(term) for term, scale in self._plain
        ]

        self.member = cache(lambda number: _member(self.meaning(number).term))
        self.depth = cache(lambda number: _operations(self.meaning(number).term))

    @staticmethod
    def _sizes_of(meaning: Meaning, library: Library) -> np.ndarray:
        values = library.values(meaning.term)
        return values if meaning.scale else values * [scale_of(meaning, frame) for frame in library.frames]

    def meaning(self, number: int) -> Meaning:
        plain, scale = divmod(number, len(_SCALES))
        return self._plain[plain]._replace(scale=_SCALES[scale]) if scale else self._plain[plain]

    def fits(self, reading: Reading, table: int) -> Iterator[list[int]]:
        order = np.argsort(self._sizes[:, table])
        sizes = self._sizes[order, table]
        for token in reading.tokens:
            found = []
            step = 10.0 ** (token.zeros if token.zeros > 1 else -token.places)
            for number, scale in enumerate(_SCALES if token.kind == "number" else _SCALES[:1]):
                first, last = np.searchsorted(
                    sizes, (token.value + np.array([-step, step]) * 0.500001) / scale
                )
                terms = order[first:last]
                suits = self._scalable[terms] if number else self._suits(terms, token, table)
                found.append(terms[suits] * len(_SCALES) + number)
            yield np.sort(np.concatenate(found)).tolist()

    def _suits(self, terms: np.ndarray, token: Token, table: int) -> np.ndarray:
        heads, is_exact = self._heads[terms], self._sizes[terms, table] == token.value
        if token.kind in _ONLY:
            return is_exact & np.isin(heads, _ONLY[token.kind])
        is_whole = is_exact & ~np.isin(heads, HEADS) & (not token.places)
        return is_whole | (self._is_figure[terms] & (token.kind == "number"))


def _member(term: Term) -> object:
    row = row_of(term)
    return term[1] if term[0] in ("member", "unit") else row[0] if isinstance(row, tuple) else None


def _operations(term: Term) -> float:
    return 1 + max(map(_operations, term[1:])) + (term[0][-1].isdigit()) / 2 if term[0] in OPERATIONS else 0


def _is_percent(term: Term) -> bool:
    return not is_figure(term) or (term[0] in OPERATIONS and OPERATIONS[term[0]].kind in ("rate", "share"))


def _uses(reading: Reading, table: int, matcher: _Matcher) -> Iterator[_Use]:
    left = ""
    for number, (token, fits) in enumerate(zip(reading.tokens, matcher.fits(reading, table), strict=True)):
        left = _CLAUSE_EDGE.split(f"{left}#{reading.words[number]}")[-1][-_NEAR:]
        setting = (left, token.kind, _CLAUSE_EDGE.split(reading.words[number + 1])[0][: _NEAR // 2])
        yield _Use(token, setting, fits)


def _dates_for(use: _Use) -> Sequence[str]:
    """By its own look. Texts that are all about March may also speak of 3 divisions."""
    before, kind, after = use.setting
    if kind in _ONLY or 1900 < use.token.value < 2100:
        return list(DATES)
    return [part for part, look in _DATE_LOOKS.items() if re.search(look, f"{before}@{after}")]


def _narrow(uses: list[_Use], matcher: _Matcher) -> None:
    """A short number fits hundreds of formulas. Keep those that fit often somewhere."""
    by_setting = defaultdict(list)
    for use in uses:
        by_setting[use.setting].append(use)
    kept: set[int] = set()
    for alike in (alike for alike in by_setting.values() if len(alike) >= FEWEST):
        if len({use.token.text for use in alike}) == 1:  # The same number each time is no sum's result.
            always = set(alike[0].fits).intersection(*(use.fits for use in alike))
            heads = ("cell", *HEADS, *_dates_for(alike[0]))
            plain = sorted(number for number in always if matcher.meaning(number).term[0] in heads)
            for use in alike:
                use.fits, use.is_constant = plain, True
        numbers, counts = np.unique(np.concatenate([use.fits for use in alike]), return_counts=True)
        best = np.argsort(-counts, kind="stable")[:_MOST_CONSIDERED]
        kept.update(int(n) for n in numbers[best][counts[best] >= max(FEWEST, _PLAUSIBLE * len(alike))])
    for use in uses:
        use.fits = [number for number in use.fits if number in kept]


def _count(uses: list[_Use]) -> tuple[dict[Hashable, Counter[int]], Counter[Hashable]]:
    counts: dict[Hashable, Counter[int]] = defaultdict(Counter)
    sizes: Counter[Hashable] = Counter()
    for use in uses:
        use.regroup()
        sizes.update(use.groups)
        for group in use.groups:
            counts[group].update(use.fits)
    return counts, sizes


def _best(
    use: _Use, counts: dict[Hashable, Counter[int]], sizes: Counter[Hashable], matcher: _Matcher
) -> int | None:
    """Of near equals, the simplest, and one about the member that was just named."""
    weighed = [(counts[group], 1 / (sizes[group] + 2)) for group in use.groups]
    last = use.before and use.before.choice
    member = None if last is None else matcher.member(last)

    def score(fit: int) -> float:
        stays = member is not None and matcher.member(fit) == member
        share = sum(count[fit] * weight for count, weight in weighed)
        return share + _STAYING * stays - _PER_OPERATION * matcher.depth(fit)

    return max(use.fits, key=score, default=None)


def _chance(token: Token) -> float:
    """That a formula of about the right size fits it by accident."""
    return min(0.5, 2 * 10.0**-token.places / (token.value or 1e-9)) if token.kind == "number" else 0.5


class _Judge:
    """Some formula always fits best. This asks whether it fits too well for chance."""

    def __init__(self, uses: list[_Use], matcher: _Matcher) -> None:
        self._matcher = matcher
        self._groups: dict[Hashable, list[_Use]] = defaultdict(list)
        for use in uses:
            use.regroup()
            for group in use.groups:
                self._groups[group].append(use)
        chosen = {(group, use.choice) for use in uses for group in use.groups if use.choice is not None}
        self._agreed = {pair for pair in chosen if self._agrees(*pair)}
        self._proved = {choice for group, choice in self._agreed if self._proves(group, choice)}
        self._constant = {group: self._is_constant(group) for group in self._groups}

    def _agrees(self, group: Hashable, choice: int) -> bool:
        """It fits nearly all the group, or more of it than chance allows."""
        uses = self._groups[group]
        fitting = [use for use in uses if choice in use.fits]
        is_long = all(_chance(use.token) < _LONG for use in fitting)
        return len(fitting) >= _NEARLY_ALL * len(uses) or (is_long and self._proves(group, choice))

    def _proves(self, group: Hashable, choice: int) -> bool:
        uses = self._groups[group]
        chances = [_chance(use.token) for use in uses if choice in use.fits]
        log_chance = math.log(math.comb(len(uses), len(chances))) + sum(map(math.log, chances))
        return log_chance < _BEYOND_CHANCE[self._matcher.meaning(choice).term[0] in OPERATIONS]

    def _is_constant(self, group: Hashable) -> bool:
        uses = self._groups[group]
        return len(uses) >= FEWEST and len({use.token.text for use in uses}) == 1

    def meaning(self, use: _Use) -> Meaning | None:
        if use.choice in self._proved and any((group, use.choice) in self._agreed for group in use.groups):
            assert use.choice is not None
            return self._matcher.meaning(use.choice)
        return LITERAL if use.is_constant or self._constant[use.groups[0]] else None
