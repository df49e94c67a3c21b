"""Columns of numbers that only name, order or weight their rows: staff numbers, rooms, years and ranks."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from jiedu.language.dates import parse_period
from jiedu.language.mentions import find_periods
from jiedu.language.script import fold
from jiedu.tables.vocabulary import name_quantities

if TYPE_CHECKING:
    from jiedu.tables.columns import Column

NAMING_ROLES = ("label", "indicator", "company", "name", "dimension", "code")
_ID = re.compile(
    r".{1,5}(?<![挂放叫退约])(?:号码?|电话|邮编)|.*id(?<![a-z]id)"
    r"|(?!total |average |avg )[a-z]+[ _](?:no\.?|nr|#|ref|id)|(?:tele)?phone|zip|post ?code"
    r"|(?:asset|badge|batch|employee|id|payroll|room|serial|site|store|unit)[ _]number"
)
_CENTRE = re.compile(r"(?:cost|profit) cent(?:re|er)|(?:成本|利润)中心")
_GROUP = re.compile(r"班级|楼[层栋]|房间|车间|班组|room|floor|class|ward|bay|lot|shift|team|zone|grade|route")
_WHEN = re.compile(
    r"\b(?:(?:model|build|start|end|birth) year|year (?:of )?[a-z]+|maturity|due|built|opened|vintage"
    r"|expir\w+|acquired|since)$|年份|年度$|建成|投产|到期|成立"
)
_WEIGHT = re.compile(r"权[重数](?: ?\([%‰]\))?|(?:(?:basket|cpi|index) )?weight(?:ing|s)?(?: ?\([%‰]\))?")
_GROWTH = re.compile(r"[同环]比|涨[跌幅]|\b(?:y[/o]y|m[/o]m|(?:year|month).on.(?:year|month)|inflation)\b")
_PLACE = re.compile(r".{1,8}(?:排名|位次|名次)|[a-z]+ rank(?:ing)?")


def settle_identifiers(columns: list[Column]) -> None:
    """Such a column names the rows if nothing else tells them apart. It is never a figure or a date."""
    for column in columns:
        header = fold(column.parts[-1]) if column.parts else ""
        others = [other for other in columns if other is not column]
        is_whole = column.role in ("figures", "period") and all(map(str.isdecimal, _cells(column)))
        if not (is_whole and any(other.role == "figures" for other in others)):
            continue
        is_first = all(other.role != "figures" for other in others if other.index < column.index)
        is_place = _PLACE.fullmatch(header) and not any(other.role in ("period", "year") for other in others)
        if is_first and _GROUP.fullmatch(header):
            column.role = "dimension"
        elif _is_id(header):
            is_named = any(other.role in NAMING_ROLES and _is_distinct(other) for other in others)
            column.role = "dimension" if is_first and not is_named else "ignored"
        elif is_place or (column.role == "figures" and _are_years(header, column.cells)):
            column.role = "ignored"
    for column in _basket_weights([column for column in columns if column.role == "figures"]):
        column.role = "ignored"
    for names, column in pairwise(columns[:2]):
        if names.role in NAMING_ROLES and column.role == "figures" and _make_a_grid(names, column):
            column.role = "label"


def _is_id(header: str) -> bool:
    is_numbered = _ID.fullmatch(header) and (header.endswith("number") or not name_quantities([header]))
    return bool(is_numbered or _CENTRE.fullmatch(header))


def _basket_weights(figures: list[Column]) -> list[Column]:
    """Before a rate of growth, or beside nothing else, they would be taken for what grew."""
    rates = [column for column in figures if _GROWTH.search(fold(column.header))]
    is_alone = len(rates) == len(figures) - 1 > 0
    weights = (column for column in figures if any(_WEIGHT.fullmatch(fold(part)) for part in column.parts))
    return [c for c in weights if c not in rates and (is_alone or any(r.index == c.index + 1 for r in rates))]


def _make_a_grid(names: Column, column: Column) -> bool:
    """Each name comes once with each of a few figures, as a mortgage does with each loan-to-value."""
    rows, kinds = len(names.cells), len(set(column.cells))
    is_full = rows == len(column.cells) == kinds * len(set(names.cells)) and 1 < kinds < rows
    return is_full and len(set(zip(names.cells, column.cells, strict=True))) == rows


def _are_years(header: str, cells: list[str]) -> bool:
    """When each thing was made or falls due. Under a header that gives no hint, only a close run counts."""
    if not header or parse_period(header) or find_periods(header) or not all(map(str.isdecimal, cells)):
        return False
    years = set(map(int, cells))
    if _WHEN.search(header):
        return min(years) > 1800 and max(years) < 2100
    return len(years) > 3 and min(years) > 1995 and max(years) < 2045 and not name_quantities([header])


def _cells(column: Column) -> list[str]:
    """Without the last, which may be the name of a total."""
    return column.cells[:-1] or ["-"]


def _is_distinct(column: Column) -> bool:
    return len(set(column.cells)) == len(column.cells)
