"""Whose figures each block of a file holds."""

import re
from collections import defaultdict
from typing import NamedTuple

from jiedu.language.script import fold
from jiedu.tables.captions import read_caption
from jiedu.tables.extract import Extractor
from jiedu.tables.keys import first_with
from jiedu.tables.labels import read_label, tidy
from jiedu.tables.layout import Layout
from jiedu.tables.vocabulary import (
    COMPANY,
    DEFAULT_SHEET,
    ELIMINATION,
    SCOPE,
    TOTAL,
    measure_kind,
    name_quantities,
    role_of,
)

_GAP = re.compile(r"adjustments?|gap|差距|调整数?", re.I)


class Share(NamedTuple):
    """An entity's part of one block."""

    extractor: Extractor
    key: str  # What the block's rows or columns call it, if anything.
    as_line: bool  # The key is a product or a customer of the entity, not the entity itself.


def share_out(layouts: list[Layout], unnamed: str) -> tuple[dict[str, list[Share]], bool]:
    """Each entity's shares, and whether the entities make one ranking."""
    owners = _owners(layouts)
    is_ranking = all(layout.is_ranking for layout in layouts) and len(set(owners)) == 1
    has_statements = any(list(layout.rows_of) == [""] for layout in layouts)
    shares: dict[str, list[Share]] = defaultdict(list)
    for layout, owner in zip(layouts, owners, strict=True):
        extractor = Extractor(layout, unnamed)
        as_lines = (has_statements and not layout.are_companies) or (layout.is_ranking and not is_ranking)
        for key in layout.rows_of:
            if not key or as_lines:
                shares[owner].append(Share(extractor, key, bool(key)))
            elif is_ranking:
                label = read_label(key)
                shares[label.name if label.role == "part" else key].append(Share(extractor, key, False))
            elif len(layout.rows_of) == 1 or not _is_nobody(key):
                shares[key].append(Share(extractor, key, False))
    if "" in shares and len(shares) == 2:  # A block that names nobody is about the one entity that is named.
        nobodys = shares.pop("")
        next(iter(shares.values())).extend(nobodys)
    return dict(shares), is_ranking


def _is_nobody(name: str) -> bool:
    """A panel's total, what cancels its companies' dealings with each other, or a gap between two."""
    return bool(TOTAL.fullmatch(fold(name)) or ELIMINATION.search(fold(name)) or _GAP.fullmatch(name))


def _owners(layouts: list[Layout]) -> list[str]:
    """By the captions and the sheets' names, for blocks whose rows do not say."""
    stated = {layout.caption.entity for layout in layouts} - {""}
    fullest = {name: max((other for other in stated if other.startswith(name)), key=len) for name in stated}
    named = [fullest.get(layout.caption.entity, "") for layout in layouts]
    distinct = set(fullest.values())
    legal = {name for name in distinct if COMPANY.search(name)}
    if len(legal) > 1 or (len(distinct) > 1 and _are_twins(layouts, named)):
        return named
    for names in ([x.block.sheet.name for x in layouts], [x.caption.subject for x in layouts]):
        if len(set(names)) > 1 and all(map(_could_be_entity, set(names))) and _are_twins(layouts, names):
            return [tidy(name) for name in names]
    return [next((name for name in named if name in (legal or distinct)), layouts[0].caption.code)] * len(
        layouts
    )


def _could_be_entity(name: str) -> bool:
    word, about = fold(name), read_caption([[name]])
    if DEFAULT_SHEET.fullmatch(word) or measure_kind(word) or (SCOPE.search(word) and not about.entity):
        return False
    return not (about.period or about.unit or about.basis or name_quantities([name]) or word.endswith("表"))


def _are_twins(layouts: list[Layout], names: list[str]) -> bool:
    """Whether the blocks under each name have the same lines and periods, as 华东 and 华南 would."""
    lines: dict[str, set[str]] = defaultdict(set)
    periods = {period.end for period in layouts[0].periods}
    for layout, name in zip(layouts, names, strict=True):
        if layout.keys.entity or (periods and periods.isdisjoint(period.end for period in layout.periods)):
            return False
        lines[name].update(layout.keys.indicator.cells if layout.keys.indicator else layout.names)
    first, *others = lines.values()
    return all(2 * len(first & other) > len(first | other) for other in others)


def attributes_of(entity: str, shares: list[Share]) -> dict[str, str]:
    """Its code, name and industry, as last stated."""
    said: dict[str, str] = {}
    for extractor, key, as_line in shares:
        layout, keys = extractor.layout, extractor.layout.keys
        if keys.entity and key and not as_line:
            name = keys.entity[0] if keys.entity[0] is not keys.code and len(keys.entity) == 1 else None
            columns = {"code": keys.code, "name": name, "industry": first_with(layout.columns, "industry")}
            for row in (layout.rows_of[key][0], layout.rows_of[key][-1]):
                cells = extractor.sheet.rows[row]
                said |= {kind: text for kind, at in columns.items() if at and (text := tidy(cells[at.index]))}
            continue
        if entity == layout.caption.entity:
            said |= {"name": entity, "code": layout.caption.code}
        for cells in layout.block.first_text_rows:
            if role_of(cells[0]) == "industry":  # 公司类型, 银行, 银行
                said["industry"] = tidy(cells[layout.headings[0].column])
    return {kind: text for kind, text in said.items() if text}
