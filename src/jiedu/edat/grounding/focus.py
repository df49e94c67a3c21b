"""The figure that the decoder has pointed at: the facts that follow from it, and what is true of it.

A clause names facts by slot, such as {value} or {change}, and lists the traits that it needs. Both are
relative to the focus, so a figure can only be printed with its own label, period and direction.
"""

import re
from collections.abc import Hashable, Iterator
from itertools import pairwise

from jiedu.edat.grounding.scene import Scene, identity
from jiedu.facts import Breakdown, Fact, compare
from jiedu.facts.breakdown import is_member
from jiedu.facts.spans import months_apart
from jiedu.language.units import CURRENCIES
from jiedu.lazy import cached_property

BASES = ("last", "step", "first")  # Compared with: the usual period, the one just before, the earliest.
CHANGES = ("change", "rate", "amount")  # "change" is in the form that suits the indicator.
FIGURES = ("value", "values", "share", "shares", "before", *CHANGES)

_OF_CHANGE = (*CHANGES, "move", "gap")
_LONGEST_LIST = 6
_SIZES = (2, 3, 5, 10, 15, 20, 25, 30, 50)  # Per cent: where a house's words for a change may turn stronger.
_STABLE = 10  # Per cent.
_BULK = 0.7  # The share of a total that its main parts make up.
_ALL = re.compile(r"(?:total|all|overall)\**", re.IGNORECASE)
_PEERS = re.compile(r"同行|同类|可比|\bpeers?\b|competitors", re.IGNORECASE)
_OF_SIZE = re.compile(r".*\.(?:move|change|rate|amount)|peak|highest|lowest|biggest|leader|second|third")
_OF_ALL_PERIODS = {"complete", "steady", "stable", "peak", "highest", "lowest", "largest"}
_DEPENDENT = re.compile(
    r"[所]?占|(?:比例|比重|同比|环比|增长|增幅|增速|变动|差异)(?:率|幅度|比例|增长率?)?$|% |as a %"
)
_NOT_A_NAME = re.compile(r"^Unnamed|=|[①-⑩][-+/]|^[^a-zA-Z\u3400-\u9fff]*[①-⑩]")
_MOVEMENT = re.compile("(?:同比|环比)?(?:变动|增减|变化)")  # It leaves open whether of a rate or an amount.
_RESIDUE = re.compile("毛利|利润|净[额值]")  # Revenue is not "mainly cost and profit".
_LEFT_OVER = re.compile(
    r"^(?:all |the )?(?:others?|rest of|none|no answer|don.t know|其他|其它)", re.IGNORECASE
)


def tell_of(slot: str, base: str) -> str:
    """The trait that a figure's slot uses up, so that no figure is given twice."""
    return f"new:{base}.{slot}" if slot in ("before", *CHANGES) else f"new:{slot}"


class Foci(dict[int, "Focus"]):
    """A scene's foci by record, each made when it is first asked for."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def __missing__(self, record: int) -> "Focus":
        return self.setdefault(record, Focus(self, record))


class Focus:
    def __init__(self, foci: Foci, record: int) -> None:
        self._foci, self.record = foci, record
        self.scene = scene = foci.scene
        self.fact = scene.figures[record - 1]
        self.series, self.period = self.fact.series, self.fact.period

    @property
    def latest(self) -> "Focus":
        """The last figure of the same row."""
        figures = self.scene.figures
        return self._foci[max(n for n, fact in enumerate(figures, 1) if fact.series is self.series)]

    @cached_property
    def place(self) -> dict[str, Hashable]:
        """Where it lies along each dimension that a reader must be told."""
        series, run = self.series, self.scene.runs[self.series]
        return {
            "entity": series.entity,
            "label": (series.label, series.measure, series.qualifier),
            "period": self.period and self.period.end,
            "periods": (len(run), run[0].period),
        }

    def find(self, slot: str, base: str = "last") -> list[Fact]:
        """The facts that a slot prints or rests on; none if the table cannot fill it."""
        if slot in ("value", "period"):
            return [self.fact]
        if slot in ("values", "periods"):
            run = self.scene.runs[self.series]
            return run if 1 < len(run) <= _LONGEST_LIST and run[-1] is self.fact else []
        if slot in ("share", "shares"):
            shares = [self._share(fact) for fact in self.find("value" if slot == "share" else "values")]
            found = list(filter(None, shares))
            return found if all(shares) and any(share.value != 100 for share in found) else []
        if slot == "largest":
            return self._main_parts
        change = self.comparisons.get(base)
        if change is None or slot in ("before", "then"):
            return [change.operands[1]] if change else []
        if slot in ("rate", "amount"):
            new, old = change.operands
            change = compare(new, old, "rate" if slot == "rate" else "amount", change.against)
            return [change] if change and change.kind == slot and change.state in ("up", "down") else []
        return [change]

    @cached_property
    def history(self) -> list[Fact]:
        """The series' figures for spans like this one, oldest first, later ones included."""
        kind = self.period and self.period[1:]
        return [fact for fact in self.scene.runs[self.series] if fact.period and fact.period[1:] == kind]

    @cached_property
    def comparisons(self) -> dict[str, Fact]:
        earlier = [fact for fact in self.history if fact.period < self.period]  # type: ignore[operator]
        if not earlier:
            return {}
        found = {
            "last": self.series.change(self.period) or compare(self.fact, earlier[-1]),
            "step": self.series.on_period(self.period),
            "first": compare(self.fact, earlier[0]) if len(earlier) > 1 else None,
        }
        # A change in one quarter, worked out from a year-to-date figure, is not a change in that figure.
        return {base: one for base, one in found.items() if one and one.operands[0].value == self.fact.value}

    @cached_property
    def breakdown(self) -> Breakdown | None:
        """The list of parts that it is one of, or is the total of."""
        breakdowns = self.scene.facts.breakdowns
        within = (one for one in breakdowns if self.series in one.parts)
        return next(within, None) or next((one for one in breakdowns if one.total is self.series), None)

    @cached_property
    def ranked(self) -> list[Fact]:
        """None are, if the rows are in different units, or if a bloc such as the EU outweighs them all."""
        if not self.breakdown or self.scene.mixes_units:
            return []
        ranked = self.breakdown.ranked(self.period)
        blocs = (one.value(self.period) for one in self.scene.blocs if one.label == self.series.label)
        is_outweighed = not self.breakdown.total and any(
            f and ranked and f.value > ranked[0].value for f in blocs
        )
        return [] if is_outweighed else ranked

    @cached_property
    def rank(self) -> int:
        """1 for the largest part; 0 if it is tied, or is not a part."""
        values = [fact.value for fact in self.ranked]
        is_part = self.breakdown and self.series in self.breakdown.parts and len(values) > 1
        return values.index(self.fact.value) + 1 if is_part and values.count(self.fact.value) == 1 else 0

    def _share(self, fact: Fact) -> Fact | None:
        if reported := self.scene.facts.twin(self.series, "share"):
            return reported.value(fact.period) if self.series.role != "total" else None
        if self.breakdown and self.breakdown.total and self.series in self.breakdown.parts:
            return self.breakdown.share(self.series, fact.period) if fact.unit.name != "%" else None
        return None

    @cached_property
    def _main_parts(self) -> list[Fact]:
        """Up to four parts, but not all, that make up the bulk of this total in every period."""
        if not (self.breakdown and self.breakdown.total is self.series) or self.fact.unit.name == "%":
            return []
        named = [fact for fact in self.ranked if fact.value > 0 and not _LEFT_OVER.match(fact.series.label)]
        for count in range(1, min(len(named), len(self.ranked) - 1, 4) + 1):
            if all(_is_bulk(named[:count], total) for total in self.scene.runs[self.series]):
                is_residue = any(_RESIDUE.search(fact.series.label) for fact in named[:count])
                return [] if is_residue and self.series.role != "total" else named[:count]
        return []

    @cached_property
    def keys(self) -> dict[str, tuple[Hashable, ...]]:
        """For each "new:" trait, what telling it tells; then anything else that would have told it too."""
        series, period = self.series, self.period
        keys: dict[str, tuple[Hashable, ...]] = {
            "new:value": ((series, period), series),
            "new:values": (series, *((series, fact.period) for fact in self.find("values"))),
            "new:share": ((series, period, "share"), (series, "share")),
            "new:shares": ((series, "share"), *((series, f.period, "share") for f in self.find("values"))),
            "new:largest": ((series, "largest"),),
            "new:remark": ((series, "remark"),),
        }
        for base, change in self.comparisons.items():
            keys[f"new:{base}.before"] = ((series, change.base), series)
            keys |= {f"new:{base}.{form}": ((series, period, change.base, form),) for form in _OF_CHANGE}
        return keys

    @cached_property
    def traits(self) -> frozenset[str]:
        traits = [*self._of_figure(), *self._of_time(), *self._of_rank()]
        for base, change in self.comparisons.items():
            traits += [base, *(f"{base}.{trait}" for trait in _of_change(change))]
        if self.scene.gives_places:
            traits = [trait for trait in traits if not _OF_SIZE.fullmatch(trait)]
        return frozenset(traits) - _OF_ALL_PERIODS if self.scene.is_cut else frozenset(traits)

    def _of_figure(self) -> Iterator[str]:
        series = self.series
        yield from ("focus", f"is:{identity(series)}", f"level:{series.level(self.period)}")
        yield "negative" if self.fact.value < 0 else "positive"
        yield "balance" if series.indicator.instant or (self.period and not self.period.months) else "flow"
        yield from (slot for slot in ("values", "share", "shares", "largest") if self.find(slot))
        if series.entity:
            yield from ["all_entities"] if _ALL.fullmatch(series.entity) else ["entity", "entity_if_any"]
        is_dependent = _DEPENDENT.match(series.label)
        is_all = series.role == "total" and self.fact.unit.name == "%" and self.fact.value == 100
        is_aside = is_all or (self.scene.many_labels and _MOVEMENT.fullmatch(series.measure or series.label))
        if _ALL.fullmatch(series.label):
            yield "all_labels"
        elif series.label and not (is_dependent or is_aside or _NOT_A_NAME.search(series.label)):
            yield "label"
        yield from ["dependent"] * bool(is_dependent and not is_aside)
        if series.key or not self.scene.many_labels:
            yield "noun"
        if self.scene.facts.entity:
            yield "known"
        has_peers = self.scene.many_entities or _PEERS.search(self.scene.facts.table.title)
        if not (has_peers or is_dependent) and self.scene.facts.domain != "macro":
            yield "company"
        if series.indicator.kind != "rate" and self.fact.unit.name != "%":
            yield "quantity"
        if not self.fact.unit.name:
            yield "count"
        elif self.fact.unit.name in CURRENCIES:
            yield "money"

    def _of_time(self) -> Iterator[str]:
        scene, run = self.scene, self.scene.runs[self.series]
        if self.period not in scene.marked:
            yield "actual"
        if self.period is None:
            yield "notable"
            return
        yield "period"
        if self.period.months == 12 or (not self.period.months and self.period.end.month == 12):
            yield "annual"
        is_last = self.period.end == scene.periods[-1].end
        if self.period in scene.marked:
            # One or two asterisks may be any footnote, so those periods get neither "was" nor "will be".
            if len(scene.marked) > 2 or scene.is_forecast or "*" not in scene.printed(self.period):
                yield "estimate"
        elif scene.is_forecast and is_last:
            yield "estimate"
        if is_last:
            yield "latest"
        final = [fact for fact in run if fact.period not in scene.marked]
        if any(self.fact is fact for fact in (run[-1], *final[-1:])):
            yield "notable"
        if self.fact is run[0]:
            yield "landmark"
        if len(run) == len({period.end for period in scene.periods}):
            yield "complete"
        values = [fact.value for fact in self.history]
        if len(values) > 2 and self.history[-1] is self.fact and min(values) > 0:
            steps = {(new > old) - (new < old) for old, new in pairwise(values)}
            periods = [fact.period for fact in self.history if fact.period]
            gaps = [months_apart(old, new) for old, new in pairwise(periods)]
            # "Year after year", though a balance may end part of the way through one.
            is_yearly = set(gaps[:-1]) == {12} and gaps[-1] <= 12
            if len(steps) == 1 and 0 not in steps and len(values) >= len(run) - 1 and is_yearly:
                yield from ["steady"] * self._goes_on(run[-1], *steps)
            if max(values) / min(values) < 1 + _STABLE / 100 and len(values) == len(run):
                yield "stable"

    def _goes_on(self, last: Fact, direction: int) -> bool:
        """Whether a closing part of a year leaves a trend standing. A part of a flow is bound to be less."""
        if last is self.fact or (direction > 0 and self.series.indicator.additive):
            return True
        return (last.value - self.fact.value) * direction > 0

    def _unranked(self) -> list[float]:
        """A ranking leaves out rows such as "No answer", but the reader sees them."""
        rows = (one for one in self.scene.series if one.label == self.series.label and is_member(one))
        return [fact.value for one in rows if (fact := one.value(self.period))]

    def _of_rank(self) -> Iterator[str]:
        values, own = [fact.value for fact in self.history], self.fact.value
        # A forecast has not "peaked".
        over_time = 2 < len(values) == len(self.scene.runs[self.series]) and not self.scene.is_forecast
        if over_time and own == max(values) and values.count(own) == 1:
            yield from ("peak", "landmark")
        if over_time and own == min(values):
            yield "landmark"
        # Unqualified, "highest" could be among the rows or over time, so it must be both.
        if self.rank or (over_time and len(self.scene.series) == 1):
            among = [*values, *(fact.value for fact in self.ranked)]
            if values.count(own) <= 1 and own in (max(among), min(among)):
                among += self._unranked()
                yield from ["highest"] * (own == max(among))
                # The last of the ten largest is not the lowest of anything.
                yield from ["lowest"] * (
                    own == min(among) and not (self.rank and self.scene.title.is_selection)
                )
        if not self.rank or not self.breakdown:
            return
        yield "part"
        if self.rank == 1:
            yield "biggest"
        # A place is a rank only where the table is itself in that order: less can be better.
        above = [fact.series for fact in self.ranked[: self.rank]]
        if above == self.breakdown.parts[: self.rank] and not _LEFT_OVER.match(self.series.entity):
            yield from ("ranked", *("leader", "second", "third")[self.rank - 1 : self.rank])


def _is_bulk(parts: list[Fact], total: Fact) -> bool:
    values = [figure.value for part in parts if (figure := part.series.value(total.period))]
    return total.value > 0 and _BULK <= sum(values) / total.value <= 1.001 and min(values) >= 0


def _of_change(change: Fact) -> Iterator[str]:
    new, old = change.operands
    yield {1: "up", 0: "flat", -1: "down"}[change.direction]
    yield {1: "good", 0: "neutral", -1: "bad"}[change.good]
    yield from _of_gap(new, old)
    if change.against in ("year", "period"):
        yield "regular"
    if change.state not in ("up", "down") or (min(new.value, old.value) < 0 and change.kind != "points"):
        return  # "Rose" and a rate mislead where a loss is involved.
    yield "move"
    if change.unit.name != "times":  # "Up 3 times" is read as a multiple.
        yield "change"
    if change.kind == "rate":
        yield "amount"
    if old.value > 0:
        if change.kind == "amount":
            yield "rate"
        size = abs(new.value / old.value - 1) * 100
        yield from (f"{'over' if size >= step else 'under'}{step}" for step in _SIZES)


def _of_gap(new: Fact, old: Fact) -> Iterator[str]:
    if not (new.period and old.period):
        return
    months = months_apart(old.period, new.period)
    if months in (1, 3, 12):
        yield {1: "month", 3: "quarter", 12: "year"}[months]
    if months == (new.period.months or months) <= 12:
        yield "adjacent"
    if not new.period.months and (old.period.end.month, old.period.end.year + 1) == (12, new.period.end.year):
        yield "year_end"
