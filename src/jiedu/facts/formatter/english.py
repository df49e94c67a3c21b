"""Figures, periods and changes as English reports print them."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from jiedu.facts.catalogue import Indicator
from jiedu.facts.formatter.words import MEASURES, SYMBOLS, has_year, is_month_end, season
from jiedu.language.periods import Period
from jiedu.language.steps import STEPS
from jiedu.language.units import Unit

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_ORDINALS = ("first", "second", "third", "fourth")
_COUNTS = {3: "three", 6: "six", 9: "nine"}
_MEASURES = MEASURES | SYMBOLS
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
# Headline lines keep the table's own term, so that an American statement is not told of its "net profit".
_HOUSE_TERM = re.compile(
    r"(?:total |net |operating )*(?:sales|revenues?|income|earnings)|turnover|total expenses|net assets"
    r"|property, plant and equipment|distribution costs"
)
_PLAIN_WORDS = re.compile(r"[a-z-]{5,}(?: (?!net\b)[a-z-]{3,}){0,3}")


class English:
    space = " "
    multiples: Mapping[float, str] = {1e3: "thousand", 1e6: "million", 1e9: "billion", 1e12: "trillion"}
    ladder: Sequence[tuple[float, float]] = ((1e12, 1e9), (1e9, 1e6), (1e6, 1))
    plain_below = 1e6
    topics: Mapping[str, str] = {
        "profitability": "Profitability",
        "growth": "Growth",
        "solvency": "Solvency",
        "efficiency": "Efficiency",
        "cash_flow": "Cash flow",
        "traffic": "Traffic",
        "macro": "Economy",
        "market": "Market",
    }
    verbs: Mapping[str, str] = {
        "up": "rose",
        "down": "fell",
        "flat": "was broadly flat",
        "up budget": "was up",
        "down budget": "was down",
        "turned_positive": "turned positive",
        "turned_negative": "turned negative",
        "turned_positive profit": "swung to a profit",
        "turned_negative profit": "swung to a loss",
        "loss_narrowed": "was a loss that narrowed",
        "loss_widened": "was a loss that widened",
        "loss_narrowed cash": "was an outflow that narrowed",
        "loss_widened cash": "was an outflow that widened",
    }
    phrases: Mapping[str, str] = {
        "company": "the company",
        "year": "year on year",
        "period 1": "month on month",
        "period 3": "quarter on quarter",
        "period 6": "on the previous half-year",
        "year_end": "from the previous year end",
        "budget": "against budget",
        "since": "from {}",
        "trailing": "the trailing twelve months",
        "latest": "the latest date",
        "ended": "the period ended {}",
        "quarter ended": "the quarter ended {}",
        "so far": "the year to date as of {}",
        "week ending": "the week ending {}",
        "week starting": "the week starting {}",
        "this week": "this week",
        "last week": "last week",
        "estimate": "{} (forecast)",
        "ytd": "Figures within a year are read as cumulative, year to date.",
        "single": "Figures within a year are read as single periods, not as cumulative.",
        "period_end": "{} (on closing balances)",
        "reported": "{} (as the table gives it)",
        "average of": "average {}",
        "streak": "{} moves in a row in one direction",
        "high": "the highest of {} periods",
        "low": "the lowest of {} periods",
        "rank": "among {}, largest first",
        "median": "the median of {}",
    }

    def name(self, indicator: Indicator, label: str, aliases: Sequence[str]) -> str:
        own = label.lower()
        # So do minor ones, whose aliases are loose: an accumulated deficit is not "retained earnings".
        is_minor = indicator.importance < 3 and _PLAIN_WORDS.fullmatch(own)
        line = own.removeprefix("group ")
        is_known = line.replace(",", "") in aliases or line in aliases or line == indicator.en
        return own if is_known and (is_minor or _HOUSE_TERM.fullmatch(line)) else indicator.en

    def label(self, label: str, measure: str, qualifier: str) -> str:
        name = f"{label} {measure}".strip()
        return f"{name} ({qualifier})" if qualifier else name

    def places(self, size: float, scale: float) -> int:
        return 2 if size < (10 if scale > 1 else 1000) else 1

    def money(self, number: str, multiple: str, currency: str) -> str:
        sign, number = ("-", number[1:]) if number.startswith("-") else ("", number)
        if len(number.partition(".")[2]) == 1 and not multiple:
            number += "0"
        lead = sign + _SYMBOLS[currency] if currency in _SYMBOLS else f"{currency} {sign}"
        return f"{lead}{number} {multiple}".rstrip()

    def quantity(self, number: str, multiple: str, measure: str) -> str:
        return " ".join(filter(None, (number, multiple, _MEASURES.get(measure, measure))))

    def axis(self, multiple: str, unit: Unit) -> str:
        if unit.name.isupper():
            return f"{unit.name} {multiple}".strip()
        return self.quantity("", multiple, unit.name)

    def points(self, number: str) -> str:
        return f"{number} percentage point{'s' * (number != '1')}"

    def ordinal(self, place: int) -> str:
        ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
        return f"{place}{ending}"

    def span(self, period: Period) -> str:
        last, months = period.end.month, period.months
        year = self._year(period)
        of_year = f" of {year}" if year else ""
        month = f"{_MONTHS[last - 1]} {year}".rstrip()
        length = "the year" if months == 12 else f"the {_COUNTS.get(months, months)} months"
        if not is_month_end(period.end):
            return f"{length} to {self.day(period.end)}"
        if months == last == 12:
            return year or "the year"
        if months == 1:
            return month
        if months in (3, 6) and not last % months:
            return f"the {_ORDINALS[last // months - 1]} {'quarter' if months == 3 else 'half'}{of_year}"
        if months == last == 9:
            return f"the first nine months{of_year}"
        if months <= last:
            return f"{_MONTHS[last - months]}-{month}"
        if last == 12 and not months % 12:
            return f"{period.start.year}-{year}"
        return f"{length} to {month}"

    def end(self, period: Period) -> str:
        if not is_month_end(period.end):
            return self.day(period.end)
        is_quarter = period.calendar == "fiscal" and not period.end.month % 3
        return "the end of " + self.span(
            period._replace(months=12 if period.end.month == 12 else 3 if is_quarter else 1)
        )

    def day(self, day: date) -> str:
        return f"{day.day} {_MONTHS[day.month - 1]}" + f" {day.year}" * has_year(day)

    def during(self, when: str, period: Period) -> str:
        if when.startswith(("last ", "this ", "a year ")):
            return when
        if period.months or period.calendar in STEPS or when.startswith(("the period", "the week")):
            return f"in {when}"
        return f"on {when}" if when[0].isdigit() else f"at {when}"

    def _year(self, period: Period) -> str:
        if period.calendar == "season":
            return season(period)
        return (
            ""
            if period.calendar == "yearless"
            else f"{'fiscal ' * (period.calendar == 'fiscal')}{period.end.year}"
        )
