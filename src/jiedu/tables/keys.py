"""Which columns say whose figure a row holds, of what, and for when."""

import re
from collections import Counter
from dataclasses import dataclass, field
from unicodedata import normalize

from jiedu.language.dates import MONTH_NAMES, length_ended, parse_period
from jiedu.language.periods import NO_YEAR
from jiedu.language.script import fold, has_han
from jiedu.language.steps import parse_step
from jiedu.tables.blocks import Block
from jiedu.tables.columns import Column
from jiedu.tables.labels import tidy
from jiedu.tables.timeline import from_serial, in_sequence
from jiedu.tables.vocabulary import GRAND_TOTAL, TIME_ROLES, TOTAL, is_amount_name, name_quantities, role_of

_RATE = re.compile(r"(?<!fixed)(?<!floating)(?<!variable)(?<!standard) (?:rate|ratio)$|..率$")
_SPAN = re.compile(r"(3|6|9|12)M")


@dataclass
class Keys:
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
    """The column of periods, or those of the year and its part. A header that says so counts most."""
    years: list[Column] = []
    parts: list[Column] = []
    whole: list[Column] = []
    for column in columns:
        if column.role in TIME_ROLES:
            labels = (_spelled(cell, column) for cell in column.cells)
            found = {period for label in labels if (period := parse_period(label) or parse_step(label))}
            if found and all(abs(period.end.year - NO_YEAR) < 2 for period in found):
                parts.append(column)
            else:
                (years if found and all(period.months == 12 for period in found) else whole).append(column)
    headed = [column for column in whole if any(role_of(part) in TIME_ROLES for part in column.parts)]
    if headed or (whole and not years):
        return (headed or whole)[:1]
    part = first_with(parts, "week", "month", "period", "quarter")
    return years[:1] + ([part] if part else [])


def period_labels(block: Block, time: list[Column], *, repeats: bool) -> list[str]:
    """A label for each row of the body. With `repeats`, a blank is the period above it."""
    grid, (*year, last) = block.sheet.rows, time
    cells = grid.column(last.index, block.body)
    spelled = {cell: _spelled(cell.strip(), last) for cell in set(cells)}
    labels = [spelled[cell] for cell in cells]
    labels = filled_down(labels) if repeats else labels
    if not year:
        return in_sequence(labels)
    years = [from_serial(cell) or cell for cell in filled_down(grid.column(year[0].index, block.body))]
    return [f"{year} {part}".strip() for year, part in zip(years, labels, strict=True)]


def with_spans(labels: list[str], spans: list[str]) -> list[str]:
    """A column of 3M, 12M and TTM says how many months end on each row's date."""
    months = (_SPAN.fullmatch(span.strip().upper().replace("TTM", "12M")) for span in spans)
    ended = (
        found and f"{found[1]} months ended {label}" for found, label in zip(months, labels, strict=True)
    )
    return [new if new and parse_period(new) else old for new, old in zip(ended, labels, strict=True)]


def _spelled(label: str, column: Column) -> str:
    """3 under "Month" is March, and 45657 under "Date" is 31 December 2024."""
    digits = label.removesuffix(".0")
    if column.role == "week" and digits.isdecimal() and len(digits) <= 2:
        return f"第{digits}周" if has_han(column.header) else f"Week {digits}"
    if not (digits.isdecimal() and len(digits) <= 2 and 1 <= int(digits) <= 12):
        label = from_serial(label) or label
        ended = f"{column.header} {label}"  # Under "Quarter ended", a date is three months.
        return ended if length_ended(column.header) and parse_period(ended) else label
    if column.role == "quarter":
        return f"{'H' if fold(column.header) in ('half', '半年') else 'Q'}{int(digits)}"
    return f"{int(digits)}月" if has_han(column.header) else MONTH_NAMES[int(digits) - 1].title()


class _Sample:
    """Some of a block's rows, for telling how its columns of labels depend on each other."""

    def __init__(self, block: Block) -> None:
        self.grid = block.sheet.rows
        self.rows = block.sample

    def distinct(self, *columns: Column) -> int:
        cells = (filled_down(self.grid.column(column.index, self.rows)) for column in columns)
        return len(set(zip(*cells, strict=True)))

    def go_together(self, first: Column, second: Column) -> bool:
        return self.distinct(first, second) <= 1.2 * min(self.distinct(first), self.distinct(second))

    def take_turns(self, columns: list[Column]) -> bool:
        return all(sum(bool(self.grid[row][c.index].strip()) for c in columns) < 2 for row in self.rows)


def find_keys(block: Block, columns: list[Column], time: list[Column], *, has_names: bool) -> Keys:
    """`has_names` says that the header names the figures, as 收入 does and 2024 does not."""
    sample = _Sample(block)
    labels = [column for column in columns if column.role in ("label", "indicator")]
    if len(labels) > 1 and not time and sample.take_turns(labels):
        return Keys(indicator=labels[0], steps=labels)
    indicator = first_with(columns[::-1], "indicator")
    code, company = _company(columns, indicator, sample)
    known = [column for column in (code, company, indicator, first_with(columns, "measure")) if column]
    others = _distinguishing(columns, known, time, sample)
    if indicator is None:
        quantities = [
            column
            for column in others
            if name_quantities(column.cells) or _are_accounts(column) or _mixes_rates(column)
        ]
        indicator = next(reversed(quantities or ([] if has_names else others)), None)
    group = None
    for column in labels:
        # "Harbourside" and "Airport", each over the same few measures, are whose figures they are.
        is_repeated = indicator and 2 * sample.distinct(indicator) <= sample.distinct(column, indicator)
        is_owner = time or (indicator and is_repeated and name_quantities(indicator.cells))
        is_entity = column is company or (is_owner and column in others and not name_quantities(column.cells))
        if indicator and column.index < indicator.index and not is_entity and sample.distinct(column) > 1:
            group = column
    entity = [column for column in (company, *others) if column and column not in (indicator, group)]
    constant = first_with(columns, "dimension", "name")
    if not entity and constant and constant is not indicator and sample.distinct(constant) == 1:
        entity = [constant]
    return Keys(
        entity, code, indicator, group, are_companies=company is not None and company.role != "dimension"
    )


def _are_accounts(column: Column) -> bool:
    """Lines such as "Grants" and "Youth work", told from a list of names by "Total income" among them."""
    totals = [cell for cell in column.cells if cell.lower().startswith("total ") and is_amount_name(cell)]
    return len(set(totals)) > 1


def _mixes_rates(column: Column) -> bool:
    """As "Employed" and "Unemployment rate" do, which no one quantity measures."""
    return 0 < sum(bool(_RATE.search(fold(cell))) for cell in column.cells) < len(column.cells)


def _company(
    columns: list[Column], indicator: Column | None, sample: _Sample
) -> tuple[Column | None, Column | None]:
    """The column of company codes, and the column that best names the companies."""
    code, company = first_with(columns, "code"), first_with(columns, "company")
    if company or not code:
        return code, company
    names = [column for column in columns if column.role in ("name", "dimension", "label")]
    name = first_with(
        [column for column in names if sample.go_together(code, column)], "name", "dimension", "label"
    )
    numbers_lines = indicator and sample.distinct(code) > 1 and sample.go_together(code, indicator)
    if numbers_lines or (name and name_quantities(name.cells)):
        return None, None
    return code, name if name and (name.role != "label" or sample.distinct(name) > 1) else code


def _distinguishing(
    columns: list[Column], known: list[Column], time: list[Column], sample: _Sample
) -> list[Column]:
    """The other columns that are needed to tell the rows apart. The rest only describe them."""
    candidates = [
        c for c in columns if c.role in ("name", "dimension", "label", "industry") and c not in known
    ]
    chosen: list[Column] = []
    for column in sorted(
        candidates, key=lambda column: (column.role == "industry", -sample.distinct(column))
    ):
        # Two regions are never one series, even if no period has both.
        keys = [*known, *chosen, *([] if column.role in ("name", "dimension") and not known else time)]
        if sample.distinct(*keys, column) > max(sample.distinct(*keys), 1 if time else 0):
            chosen.append(column)
    return sorted(chosen, key=lambda column: column.index)


def entity_names(block: Block, keys: Keys, rows: list[int]) -> list[str]:
    """The entity of each row."""
    grid = block.sheet.rows
    printed = [grid.column(column.index, rows) for column in keys.entity]
    for at in (at for at, name in enumerate(printed[0]) if not name.strip()):  # 合计 may be in any column.
        opening = next(filter(str.strip, grid[rows[at]]), "")
        printed[0][at] = opening if GRAND_TOTAL.fullmatch(fold(tidy(opening))) else ""
    if keys.entity[0].role == "dimension" and all(map(str.isdecimal, keys.entity[0].cells[:-1])):
        kind = keys.entity[0].header + " " * keys.entity[0].header.isascii()  # "Room 101" reads as a name.
        printed[0] = [kind + name.strip() if name.strip().isdecimal() else name for name in printed[0]]
    first, *others = map(filled_down, printed)
    if keys.code and keys.code is not keys.entity[0]:
        first = _latest_names(first, [code.strip() for code in grid.column(keys.code.index, rows)])
    joined = [" / ".join(parts) for parts in zip(first, *others, strict=True)] if others else first
    for at, cells in enumerate(zip(*printed, strict=True) if others else ()):  # A total is no one's below it.
        if TOTAL.fullmatch(fold(cells[0].strip())) and not any(map(str.strip, cells[1:])):
            joined[at] = first[at]
    # "ASH", "Ash." and "Ash" are one entity, under its last spelling.
    plain = {name: normalize("NFC", tidy(name)).casefold().rstrip(".") for name in dict.fromkeys(joined)}
    spelling = {key: tidy(name) for name, key in plain.items()}
    return [spelling[plain[name]] for name in joined]


def _latest_names(names: list[str], codes: list[str]) -> list[str]:
    """A code holds a company together through a change of name, and keeps two of one name apart."""
    code_of = {name: code for name, code in zip(names, codes, strict=True) if code}
    codes = [code or code_of.get(name, name) for name, code in zip(names, codes, strict=True)]
    name_of = dict(zip(codes, names, strict=True))
    name_of |= {code: code for code, name in name_of.items() if not name or TOTAL.fullmatch(code.lower())}
    uses = Counter(name_of.values())
    return [name_of[code] if uses[name_of[code]] == 1 else f"{name_of[code]} {code}" for code in codes]
