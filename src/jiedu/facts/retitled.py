"""Rows that are named like accounts, under a title that says they hold something else.

Under "Staff by function", "Sales" is no revenue, and two indices make no margin.
"""

import re

from jiedu.facts.catalogue import FINANCE_TOPICS, UNKNOWN, Indicator
from jiedu.facts.series import Series
from jiedu.language.script import fold
from jiedu.language.units import CURRENCIES, NO_UNIT

_PLACES = re.compile(r"\brank(?:s|ings?)?\b|排名|位次|名次")
_NOT_MONEY = re.compile(
    r"\bindex(?:ed)?\b|= ?100|^number of|\bemployee numbers"
    r"|^(?:staff|employees|headcount|ftes?)\b(?! cost)|人数|[家户]数|人员(?:分布|构成|结构)"
)
_NOT_THE_WHOLE = re.compile(
    r"\bper (?:store|site|order|unit|employee|head|fte|customer|user)\b|单店|店均|人均"
)
_PER_SHARE = re.compile(r"^(?:data |figures )?per share\b|^每股")
_ASIDE = re.compile(r"\b(?:except|unless)\b.*|除.*外")
_SEVERAL = re.compile(r"[及与和、]|\band\b")
_LAST_PLACE = 500


def read_under_title(found: list[Series]) -> None:
    table = found[0].facts.table if found else None
    if table is None or table.is_pair or len(table.by_entity) > 1 or len(table.regions) > 1:
        return
    title = _ASIDE.sub("", fold(table.title))
    if _SEVERAL.search(title):
        return
    are_places = _PLACES.search(title) and all(map(_may_be_places, found))
    is_per_share = _PER_SHARE.search(title) and all(series.unit.scale == 1 for series in found)
    for series in found:
        if are_places:
            series.indicator, series.unit = Indicator(traits=frozenset({"place"})), NO_UNIT
        elif series.indicator.topic not in FINANCE_TOPICS or series.indicator.kind == "rate":
            continue
        elif _NOT_MONEY.search(title) and series.unit.name not in CURRENCIES:
            series.indicator = UNKNOWN
        elif (is_per_share or _NOT_THE_WHOLE.search(title)) and not series.indicator.unit:
            series.indicator = series.indicator.anonymous()


def _may_be_places(series: Series) -> bool:
    is_whole = all(value.is_integer() and 0 < value < _LAST_PLACE for value in series.printed_values())
    return is_whole and all(record.unit == NO_UNIT for record in series.records.values())
