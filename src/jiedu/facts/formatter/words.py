"""What the formatter needs from a language."""

from collections.abc import Hashable, Mapping, Sequence
from datetime import date, timedelta
from typing import Protocol

from jiedu.facts.catalogue import Indicator
from jiedu.language.periods import NO_YEAR, Period
from jiedu.language.units import Unit

# The same measure in Chinese and English. Any other is printed as the table has it.
MEASURES = {
    "倍": "times", "次": "times", "天": "days", "人": "people", "人次": "persons", "吨": "tonnes",
    "辆": "vehicles", "台": "units", "件": "items", "股": "shares", "架次": "flights", "小时": "hours",
    "公里": "kilometres", "千瓦时": "kWh", "平方米": "square metres", "立方米": "cubic metres",
    "客公里": "passenger kilometres", "座公里": "seat kilometres", "吨公里": "tonne kilometres",
}  # fmt: skip
SYMBOLS = {name.lower(): name for name in ("kWh", "MWh", "GWh", "TWh", "kW", "MW", "GW", "TEU")}


class Words(Hashable, Protocol):
    space: str
    multiples: Mapping[float, str]
    ladder: Sequence[tuple[float, float]]  # The multiples in everyday use, largest first, each with the next.
    plain_below: float
    topics: Mapping[str, str]
    verbs: Mapping[str, str]  # By state, or by "state manner" where the word depends on what moved.
    phrases: Mapping[str, str]

    def name(self, indicator: Indicator, label: str, aliases: Sequence[str]) -> str: ...
    def label(self, label: str, measure: str, qualifier: str) -> str: ...
    def places(self, size: float, scale: float) -> int: ...
    def money(self, number: str, multiple: str, currency: str) -> str: ...
    def quantity(self, number: str, multiple: str, measure: str) -> str: ...
    def axis(self, multiple: str, unit: Unit) -> str: ...
    def points(self, number: str) -> str: ...
    def ordinal(self, place: int) -> str: ...
    def span(self, period: Period) -> str: ...
    def end(self, period: Period) -> str: ...
    def day(self, day: date) -> str: ...
    def during(self, when: str, period: Period) -> str: ...


def is_month_end(day: date) -> bool:
    return (day + timedelta(days=1)).day == 1


def has_year(day: date) -> bool:
    return abs(day.year - NO_YEAR) > 100


def season(period: Period) -> str:
    return f"{period.end.year - 1}/{period.end.year % 100:02}"
