"""What jiedu knows about each indicator. The knowledge itself is in the files under data/."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from jiedu.language.script import fold
from jiedu.language.units import TIMES, Unit

TOPICS = ("profitability", "growth", "solvency", "efficiency", "cash_flow", "traffic", "macro", "market")
FINANCE_TOPICS = frozenset(TOPICS[:5])

OWN_UNITS = {"times": TIMES, "turns": Unit("次"), "days": Unit("天")}

IndicatorKind = Literal["flow", "balance", "rate", ""]


class Band(NamedTuple):
    """The usual range, in the indicator's own unit. An end may be infinite."""

    low: float
    high: float
    source: str


@dataclass(frozen=True, slots=True)
class Indicator:
    """An entry of the catalogue. docs/indicators.md explains the units and the traits."""

    key: str = ""
    zh: str = ""
    en: str = ""
    topic: str = ""
    kind: IndicatorKind = ""
    good: int = 0  # 1 when a rise is good, -1 when it is bad, 0 when it depends.
    importance: int = 0
    unit: str = ""
    traits: frozenset[str] = frozenset()
    nature: str = ""  # "profit", "cost" or "cash": how to speak of a negative figure.
    band: Band | None = None
    growth_of: str = ""

    @property
    def known(self) -> bool:
        return bool(self.key)

    @property
    def instant(self) -> bool:
        """Whether it stands at a date rather than covering a span."""
        return self.kind == "balance" or "instant" in self.traits

    @property
    def additive(self) -> bool:
        """Whether quarters add up to the year. Figures per share do not, as the share count moves."""
        return self.kind == "flow" and not self.unit

    @property
    def is_sure_cost(self) -> bool:
        """A cost that cannot really be negative, and so shows how its statement is signed."""
        return self.nature == "cost" and self.traits.isdisjoint(("credit", "outlay"))

    @property
    def is_multiple(self) -> bool:
        """Whether its band is in times, so that 206% must be read as 2.06."""
        return self.unit in ("ratio", "times", "turns")

    def anonymous(self) -> Indicator:
        """For a row that behaves like this indicator but is not the subject's own, such as a segment's."""
        return replace(self, key="", zh="", en="", topic="", good=0, importance=0, band=None, growth_of="")


UNKNOWN = Indicator()


class Code(NamedTuple):
    """A vendor's field: its indicator, and its unit where that is certain."""

    key: str
    unit: str
    factor: float
    mislabelled: bool  # The vendor prints a wrong unit in the header.


class Formula(NamedTuple):
    """Each side is a sum of (sign, key). Without a denominator the result is an amount."""

    numerator: tuple[tuple[int, str], ...]
    denominator: tuple[tuple[int, str], ...]


class Catalogue:
    def __init__(self) -> None:
        self.indicators: dict[str, Indicator] = {}
        self.aliases: dict[str, list[str]] = {}  # Key to every name that it goes by.
        self.codes: dict[str, dict[str, Code]] = {}
        self.formulas: dict[str, list[Formula]] = {}
        self.sums: dict[str, list[str]] = {}
        self._keys: dict[str, str] = {}

    def copy(self) -> Catalogue:
        twin = Catalogue()
        vars(twin).update({name: dict(table) for name, table in vars(self).items()})
        return twin

    def add(self, indicator: Indicator, aliases: Iterable[str] = ()) -> None:
        names = [name for name in (indicator.zh, indicator.en, *aliases) if name]
        self.indicators[indicator.key] = indicator
        self.aliases[indicator.key] = list(dict.fromkeys([*self.aliases.get(indicator.key, ()), *names]))
        self._keys.update((squeeze(name), indicator.key) for name in names)

    def find(self, label: str) -> Indicator | None:
        """Only a whole label matches: 净利润 is not 扣非净利润."""
        key = self._keys.get(squeeze(label))
        return self.indicators[key] if key else None

    def by_key(self, key: str) -> Indicator:
        """Also makes the entry for a reported growth rate, such as revenue_growth."""
        if key not in self.indicators and (grown := self.indicators.get(key.removesuffix("_growth"))):
            return growth_indicator(grown, on_year=True)
        return self.indicators.get(key, UNKNOWN)

    def vendor_of(self, labels: Iterable[str]) -> str:
        """One code proves nothing (NAV is also a fund's net asset value), so two must agree."""
        names = {label.lower() for label in labels}
        telling = {name for name in names if not self.find(name)}
        scores = Counter(
            {
                vendor: len(names & codes.keys())
                for vendor, codes in self.codes.items()
                if any(name in telling or codes[name].mislabelled for name in names & codes.keys())
            }
        )
        return next((vendor for vendor, score in scores.most_common(1) if score >= 2), "")


@lru_cache(maxsize=512)
def growth_indicator(base: Indicator, on_year: bool) -> Indicator:
    traits = frozenset({"growth", "instant"} if base.instant else {"growth"})
    if not base.known:
        return Indicator(kind="rate", unit="%", traits=traits)
    return Indicator(
        key=base.key + ("_growth" if on_year else "_qoq"),
        zh=base.zh + ("增长率" if on_year else "环比增长率"),
        en=base.en + (" growth" if on_year else " growth on the previous period"),
        topic="growth" if base.topic in FINANCE_TOPICS else base.topic,
        kind="rate",
        good=base.good,
        importance=min(base.importance, 2),
        unit="%",
        traits=traits,
        growth_of=base.key,
    )


_PUNCTUATION = re.compile(r"[\W_]+")


def squeeze(label: str) -> str:
    """One spelling for matching: no case, spaces or punctuation."""
    return _PUNCTUATION.sub("", fold(label).replace("&", "and"))


def traits_and_nature(words: Iterable[str]) -> tuple[frozenset[str], str]:
    traits = frozenset(words)
    nature = "cost" if "outlay" in traits else min(traits & {"profit", "cost", "cash"}, default="")
    return traits, nature


@cache
def built_in() -> Catalogue:
    catalogue = Catalogue()
    bands = {row["key"]: Band(float(row["low"]), float(row["high"]), row["source"]) for row in _rows("bands")}
    catalogue.sums = {row["total"]: row["parts"].split() for row in _rows("sums")}
    for row in _rows("indicators"):
        aliases = row.pop("aliases").split("|")
        row["traits"], row["nature"] = traits_and_nature(row["traits"].split())
        row["good"], row["importance"] = int(row["good"]), int(row["importance"])
        indicator = Indicator(**row, band=bands.get(row["key"]))
        catalogue.add(indicator, aliases)
        if "split" in indicator.traits:
            _add_routes(catalogue, indicator)
    for row in _rows("codes"):
        code = Code(row["key"], row["unit"], float(row["factor"] or 1), bool(row["mislabelled"]))
        catalogue.codes.setdefault(row["vendor"], {})[row["code"]] = code
    for row in _rows("formulas"):
        formula = Formula(_terms(row["numerator"]), _terms(row["denominator"]))
        catalogue.formulas.setdefault(row["key"], []).append(formula)
    return catalogue


def _add_routes(catalogue: Catalogue, whole: Indicator) -> None:
    """Each measure of air traffic also comes for domestic and for international routes."""
    names = catalogue.aliases[whole.key]
    routes = {"domestic": "国内", "international": "国际"}
    for en, zh in routes.items():
        part = replace(whole, key=f"{en}_{whole.key}", zh=f"{zh}航线{whole.zh}", en=f"{en} {whole.en}")
        aliases = [f"{en} {name}" if name.isascii() else zh + name for name in names]
        aliases += [f"{zh}航线{name}" for name in names]
        catalogue.add(replace(part, importance=2), aliases)
    if whole.additive:
        catalogue.sums[whole.key] = [f"{en}_{whole.key}" for en in routes]


def _terms(text: str) -> tuple[tuple[int, str], ...]:
    return tuple((-1 if sign == "-" else 1, key) for sign, key in re.findall(r"([+-]?) ?(\w+)", text))


def _rows(name: str) -> Iterator[dict]:
    with (Path(__file__).parent / "data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)
