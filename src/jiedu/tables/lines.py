"""The rows of a statement: which are headings, and what each of the others is called."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from jiedu.language.headings import HAN_NUMBERING
from jiedu.language.numbers import DecimalMark, is_missing, parse_number
from jiedu.language.script import fold, has_han, uncapitalised
from jiedu.language.units import NO_UNIT, Unit
from jiedu.tables.keys import Keys, filled_down
from jiedu.tables.labels import Label, indent, outline, read_label
from jiedu.tables.layout import Layout
from jiedu.tables.records import Role
from jiedu.tables.vocabulary import AMOUNTS, is_amount_name, measure_kind, name_quantities

_HEADING = re.compile(
    rf"[:：]\s*$|^\s*{HAN_NUMBERING}|\[(?:abstract|member)\]"
    r"|(?:表|能力|指标|数据|情况|类|statement|sheet|activities|ratios|metrics)\s*(?:[(（].*)?$|^cash flows?$",
    re.I,
)
_SIDES = ("income", "revenue", "expenditure", "expenses", "costs", "assets", "liabilities")
_ROUTE = re.compile(
    r"(?:国内|国际|地区|港澳台|港澳台?地区)(?:航线)?"
    r"|domestic|international|regional|(?:trans)?(?:atlantic|pacific)|latin(?: america)?"
)
_OWNERS = re.compile(r"^(?:\w+ )?(?:owners|\w*holders)\b|^non-?controlling interests?$", re.I)
_PROFIT = re.compile(r"(?:profit|income|earnings|ebit(?:da)?)$", re.I)
_ALL_MEMBERS = re.compile(r"[合总小]计|(?:total )?(?:system|consolidated|group)|total", re.I)
_AS_HEADING = re.compile(r"^segment(?:al)? |,? by [a-z ]+$", re.I)


class Line(NamedTuple):
    label: Label
    measure: str  # For a row such as 同比增长, which belongs to the label above it.
    section: str
    section_unit: Unit
    small: bool  # Its figures are under 100.


def read_lines(layout: Layout, rows: list[int]) -> dict[int, Line]:
    """A line for each row that names an indicator, even if all its figures are missing."""
    sheet, keys, is_long = layout.block.sheet, layout.keys, bool(layout.axes.time)
    cells = [sheet.rows[row] for row in rows]
    texts = [layout.axes.row_names.get(row) or _text(own, keys) for row, own in zip(rows, cells, strict=True)]
    texts = filled_down(texts) if is_long else texts  # In long form a label may be merged down its periods.
    groups = filled_down([row[keys.group.index] if keys.group else "" for row in cells])
    values = [[text for h in layout.headings if (text := row[h.column].strip())] for row in cells]
    figures = [_first_figure(found, sheet.decimal) for found in values]
    last = max((at for at, found in enumerate(values) if found), default=-1)
    lines: dict[int, Line] = {}
    section, above = Label(""), Label(layout.caption.subject)
    seen: set[str] = set()
    labels = outline(texts, figures)
    for at, label in enumerate(labels if is_long else _with_members(labels, values)):
        is_words = figures[at] is None and not all(map(is_missing, values[at]))  # As in 报表类型, 合并报表.
        if (
            not label.name and label.unit != NO_UNIT and figures[at] is not None
        ):  # "USD million" under a name.
            label = label._replace(name=above.name or texts[at].strip())
        if not label.name or (not is_long and (is_words or at > last)):
            continue
        after_gap = at == 0 or rows[at - 1] < rows[at] - 1
        # "Fixed" after "Mobile" is a heading too.
        is_bare = at < last and not values[at] and values[at + 1]
        is_next = is_bare and _are_names(texts[0], section.name, label.name)
        if not values[at] and not is_long and (is_next or _is_heading(texts, at, seen, after_gap=after_gap)):
            section, above = label, label._replace(unit=NO_UNIT)
            continue
        label, measure = _named(label, above, section)
        above = above if measure else label
        heading = read_label(groups[at]) if groups[at] else section
        lines[rows[at]] = Line(label, measure, heading.name, heading.unit, abs(figures[at] or 0) < 100)
        seen.add(label.name)
        if label.role == "total" and fold(section.name) in fold(label.name):
            section = Label("")
    return lines


def _with_members(labels: list[Label], values: list[list[str]]) -> list[Label]:
    """Segments or routes that repeat under each measure take its name and its unit: "Coatings revenue"."""
    counts = Counter(label.name for label in labels if label.name and not measure_kind(label.name))
    members = {name for name, count in counts.items() if count > 1 and not _ALL_MEMBERS.fullmatch(name)}
    are_routes = all(map(_is_route, members))
    if len(members) < 2 or not (are_routes or _are_under_quantities(members, labels)):
        return labels
    named = list(labels)
    above = None
    for at, label in enumerate(labels):
        if above is None or not (
            label.name in members or _is_route(label.name) or _sums(label, labels[above])
        ):
            is_amid = above is not None and not values[above] and values[at] and not are_routes
            above = at if label.name and not measure_kind(label.name) and not is_amid else above
            continue
        whole = labels[above]
        measure, unit = _AS_HEADING.sub("", whole.name), whole.unit if label.unit == NO_UNIT else label.unit
        role: Role = "item" if are_routes else "total"
        named[above] = whole._replace(role=role) if values[above] else Label("")
        if not _sums(label, whole):
            named[at] = Label(_of_member(label.name, measure), unit)
        elif not values[above]:
            named[at] = Label(measure if _ALL_MEMBERS.fullmatch(label.name) else label.name, unit, role)
            above = above if are_routes else None
    return named


def _are_under_quantities(members: set[str], labels: list[Label]) -> bool:
    """Whether the repeated rows name things, and each run of them is headed by a quantity of its own."""
    names = [label.name for label in labels if label.name]
    heads = [above for above, name in pairwise(["", *names]) if name in members and above not in members]
    if "basic" in map(fold, members) or name_quantities(list(members)):
        return False
    return len(heads) == max(map(names.count, members)) and all(map(_is_quantity, heads))


def _is_quantity(name: str) -> bool:
    return name_quantities([name]) or is_amount_name(name)


def _are_names(*texts: str) -> bool:
    return all(text and not _HEADING.search(text) and not _is_quantity(text) for text in texts)


def _sums(label: Label, heading: Label) -> bool:
    """As "Total" and "Group revenue" do under "Revenue"."""
    rest = fold(label.name).replace(fold(_AS_HEADING.sub("", heading.name)).removeprefix("分部"), "").strip()
    return _ALL_MEMBERS.fullmatch(rest) is not None


def _of_member(member: str, measure: str) -> str:
    if has_han(member + measure):
        return member + measure
    return f"{member} {uncapitalised(measure)}"


def _is_route(name: str) -> bool:
    return _ROUTE.fullmatch(fold(name)) is not None


def _first_figure(texts: list[str], decimal: DecimalMark) -> float | None:
    return next((number.value for text in texts if (number := parse_number(text, decimal))), None)


def _text(cells: list[str], keys: Keys) -> str:
    """A row's label. Where labels step across several columns, the step is its indent."""
    columns = keys.steps or [column for column in (keys.indicator, keys.group) if column]
    for depth, column in enumerate(columns):
        if cells[column.index].strip():
            return "  " * (depth if keys.steps else 0) + cells[column.index]
    return ""


def _named(label: Label, above: Label, section: Label) -> tuple[Label, str]:
    """A row's indicator and measure. 同比, "Budget" and "Diluted" mean nothing without what is above them."""
    kind = measure_kind(label.name)
    if kind and above.name and (kind != "value" or label.name.lower().startswith(("actual", "实际"))):
        unit = above.unit if label.unit == NO_UNIT and kind in AMOUNTS else label.unit
        return above._replace(unit=unit), label.name
    if fold(label.name).strip("% ") == "margin" and _PROFIT.search(above.name):
        return label._replace(name=f"{above.name} margin"), ""
    if fold(label.name) in ("basic", "diluted") and section.name:
        return label._replace(name=f"{label.name} {section.name[0].lower()}{section.name[1:]}"), ""
    if fold(section.name).endswith("attributable to") and _OWNERS.search(label.name):
        return label._replace(name=f"{section.name} {label.name[0].lower()}{label.name[1:]}"), ""
    return label, ""


def _is_heading(texts: list[str], at: int, seen: set[str], *, after_gap: bool) -> bool:
    """Whether a label with no figures beside it heads the rows below, rather than lacking its figures."""
    name, following = fold(read_label(texts[at]).name), read_label(texts[at + 1]).name
    later = {fold(read_label(text).name) for text in texts[at + 1 : at + 40]}
    return bool(
        _HEADING.search(texts[at])
        or indent(texts[at + 1]) > indent(texts[at])
        or following in seen
        or (following and measure_kind(following))
        or later & {f"{name}合计", f"{name}小计", f"{name}总计", f"total {name}"}
        or (name.startswith(("current ", "non-current ")) and "total " + name.partition(" ")[2] in later)
        or (name in _SIDES and "total" in later)
        or (after_gap and (at > 0 or not name_quantities([name])))
    )
