"""Which columns say whose figure a row holds, of what, and for when."""

from collections import Counter
from dataclasses import dataclass, field

from jiedu.language.dates import parse_period
from jiedu.language.script import fold, has_han
from jiedu.tables.blocks import Block
from jiedu.tables.columns import TIME_ROLES, Column
from jiedu.tables.labels import tidy
from jiedu.tables.timeline import from_serial, with_years
from jiedu.tables.vocabulary import TOTAL, name_quantities, role_of


@dataclass
class Keys:
    time: list[Column] = field(default_factory=list)
    entity: list[Column] = field(default_factory=list)  # Their cells, joined, name the entity.
    code: Column | None = None
    indicator: Column | None = None
    group: Column | None = None  # Headings to the left of the indicators.
    steps: list[Column] = field(default_factory=list)  # Columns that indent one list of labels.
    are_companies: bool = False


def first_with(columns: list[Column], *roles: str) -> Column | None:
    """The leftmost column with the first of the roles that any has."""
    return next((column for role in roles for column in columns if column.role == role), None)


def filled_down(cells: list[str]) -> list[str]:
    """A merged or repeated label is written once, with blanks below it."""
    last = ""
    return [last := cell.strip() or last for cell in cells]


def time_columns(columns: list[Column]) -> list[Column]:
    """The column of periods, or those of the year and its part."""
    timed = [column for column in columns if column.role in TIME_ROLES]
    timed.sort(key=lambda column: not column.parts or not any(map(_names_time, column.parts)))
    calendars = {c.index: {p for cell in c.cells if (p := parse_period(cell))} for c in timed}
    years = [c for c in timed if calendars[c.index] and all(p.months == 12 for p in calendars[c.index])]
    parts = [c for c in timed if all(p.calendar == "yearless" for p in calendars[c.index]) and _is_part(c)]
    whole = [column for column in timed if column not in years and column not in parts]
    if whole and (not years or whole[0] is timed[0] or any(map(_names_time, whole[0].parts))):
        return whole[:1]
    part = first_with(parts, "month", "period", "quarter")
    return [column for column in (*years[:1], part) if column] if years[:1] != [part] else years[:1]


def _names_time(header: str) -> bool:
    return role_of(header) in TIME_ROLES


def _is_part(column: Column) -> bool:
    return any(parse_period(cell) or len(cell) <= 4 for cell in column.cells)


def period_labels(block: Block, time: list[Column], rows: list[int], *, repeats: bool) -> list[str]:
    """A label for each row. `repeats` says that several rows may share a period, which is then written once."""
    *year, last = time
    labels = block.sheet.rows.column(last.index, rows)
    spelled = {label: _spelled(label.strip(), last) for label in set(labels)}
    labels = [spelled[label] for label in labels]
    labels = filled_down(labels) if repeats else labels
    if not year:
        return with_years(labels)
    pairs = list(zip(filled_down(block.sheet.rows.column(year[0].index, rows)), labels, strict=True))
    joined = {(y, part): f"{y.removesuffix('.0')} {part}".strip() for y, part in set(pairs)}
    return [joined[pair] for pair in pairs]


_MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def _spelled(label: str, column: Column) -> str:
    """3 under "Month" is March, and 45657 under "Date" is 31 December 2024."""
    digits = label.removesuffix(".0")
    if digits.isdecimal() and len(digits) <= 2 and 1 <= int(digits) <= 12:
        if column.role == "quarter":
            return f"{'H' if fold(column.header) in ('half', '半年') else 'Q'}{int(digits)}"
        return f"{int(digits)}月" if has_han(column.header) else _MONTH_NAMES[int(digits) - 1]
    return from_serial(label) or label


def find_keys(block: Block, columns: list[Column], time: list[Column], names: list[str]) -> Keys:
    """`names` are those over the columns of figures: 收入 and 成本, or 甲公司 and 乙公司, or none."""
    grid = block.sheet.rows
    rows = grid.sample(block.data)
    steps = [column for column in columns if column.role in ("label", "indicator")]
    if (
        len(steps) > 1
        and not time
        and all(sum(bool(grid[row][c.index].strip()) for c in steps) < 2 for row in rows)
    ):
        return Keys(indicator=steps[0], steps=steps)
    texts = {
        column.index: filled_down(grid.column(column.index, rows))
        for column in columns
        if column.role not in ("figures", "empty", "ignored", "remark")
    }
    keys = Keys(time, code=first_with(columns, "code"), indicator=first_with(columns[::-1], "indicator"))
    company = first_with(columns, "company")
    if keys.code and not company:
        twins = [
            c
            for c in columns
            if c.role in ("name", "dimension", "label", "indicator") and _pairs_with(keys.code, c, texts)
        ]
        twin = first_with(twins, "name", "dimension", "label")
        is_account = keys.indicator in twins and len(set(texts[keys.code.index])) > 1
        if is_account or (twin and name_quantities(twin.cells)):
            keys.code = None  # It numbers the lines of a statement.
        else:
            company = (
                twin if twin and (twin.role != "label" or len(set(texts[twin.index])) > 1) else keys.code
            )
    keys.are_companies = company is not None and company.role != "dimension"
    used = [
        column
        for column in (*time, keys.code, company, keys.indicator, first_with(columns, "measure"))
        if column
    ]
    others = _distinguishing(
        used, [c for c in columns if c.role in ("name", "dimension", "label", "industry")], texts
    )
    if keys.indicator is None and others:
        quantities = [column for column in others if name_quantities(column.cells)]
        if quantities or not names:
            keys.indicator = (quantities or others)[-1]
            others.remove(keys.indicator)
    if keys.indicator:
        beside = [c for c in columns if c.role in ("label", "indicator") and c.index < keys.indicator.index]
        beside = [
            c
            for c in beside
            if c is not company and (c not in others or not time or name_quantities(c.cells))
        ]
        keys.group = beside[-1] if beside and len(set(texts[beside[-1].index])) > 1 else None
        others = [column for column in others if column is not keys.group]
    keys.entity = [company, *others] if company else others
    if (
        not keys.entity
        and (constant := first_with(columns, "dimension", "name"))
        and constant is not keys.indicator
    ):
        keys.entity = [constant] if len(set(texts[constant.index])) == 1 else []
    return keys


def _pairs_with(code: Column, other: Column, texts: dict[int, list[str]]) -> bool:
    pairs = set(zip(texts[code.index], texts[other.index], strict=True))
    return len(pairs) <= 1.2 * min(len(set(texts[code.index])), len(set(texts[other.index])))


def _distinguishing(
    used: list[Column], candidates: list[Column], texts: dict[int, list[str]]
) -> list[Column]:
    """The candidates that are needed to tell the rows apart. The others only describe them."""

    def distinct(columns: list[Column]) -> int:
        return len(set(zip(*(texts[column.index] for column in columns), strict=True)))

    chosen: list[Column] = []
    for column in sorted(candidates, key=lambda column: (column.role == "industry", -distinct([column]))):
        if column not in used and distinct([*used, *chosen, column]) > distinct([*used, *chosen]):
            chosen.append(column)
    return sorted(chosen, key=lambda column: column.index)


def entity_names(block: Block, keys: Keys, rows: list[int]) -> list[str]:
    """The entity of each row. A code holds a company together through a change of name."""
    grid = block.sheet.rows
    first, *others = (filled_down(grid.column(column.index, rows)) for column in keys.entity)
    if keys.code and keys.code is not keys.entity[0]:
        written = grid.column(keys.code.index, rows)
        first = [
            code.strip() if TOTAL.fullmatch(code.strip().lower()) else n
            for code, n in zip(written, first, strict=True)
        ]
        named = {name: code for name, code in zip(first, written, strict=True) if code.strip()}
        codes = [
            code.strip() or named.get(name, name).strip() for code, name in zip(written, first, strict=True)
        ]
        name_of = dict(zip(codes, first, strict=True))
        shared = Counter(name_of.values())
        name_of = {c: (name or c) if shared[name] == 1 else f"{name} {c}" for c, name in name_of.items()}
        first = [name_of[code] for code in codes]
    joined = [" / ".join(parts) for parts in zip(first, *others, strict=True)] if others else first
    tidied = {name: tidy(name) for name in set(joined)}
    return [tidied[name] for name in joined]
