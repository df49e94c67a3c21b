"""Which of the rows above a run of figures are its header."""

from jiedu.language.dates import length_ended, parse_period
from jiedu.language.units import parse_unit
from jiedu.tables.labels import read_label
from jiedu.tables.shapes import Shape
from jiedu.tables.vocabulary import TIME_ROLES, measure_kind, role_of


def find_header(between: list[Shape], data: list[Shape], previous: list[Shape]) -> list[int]:
    """`data` is the first few rows of the run, and `previous` the header that it would otherwise be under."""
    figures = {at for row in data for at in row.figures | row.years | row.missing if at > row.first}
    start = min(figures, default=1)
    rows = [row for row in between if any(at >= start for at in row.cells.keys() - row.missing)]
    if data[0].first in data[0].periods and not previous:
        # A database lists its series' names, and under them their frequency, unit, id and source.
        named = [row.number for row in rows[:-2] if _names_series(row)]
        is_list = all(row.first == data[0].first for row in rows)  # Tiers of a header share their corner.
        if named and is_list and role_of(rows[-1].label) not in TIME_ROLES:
            return named[:1]
    # Filing dates and kinds of report look like periods too.
    rows = [row for row in rows if role_of(row.label) not in ("ignored", "flag") or not row.periods] or rows
    candidates = [row for row in rows if not row.is_caption] or [row for row in rows if row.periods]
    full = [row for row in candidates if 2 * len(figures & row.cells.keys()) > len(figures)]
    main = _row_of_periods(candidates, full)
    if main is None:
        varied = [row for row in full if len(set(row.cells.values())) > 2]  # Not "Ticker, ACME, ACME".
        main = next(reversed(varied or full or candidates), None)
        if main is None or (previous and not (full and _starts_anew(main, between, previous))):
            return []
    header = [main]
    by_number = {row.number: row for row in candidates}
    while (upper := by_number.get(header[0].number - 1)) and _are_tiers(upper, header[0], start):
        header.insert(0, upper)
    while (lower := by_number.get(header[-1].number + 1)) and _are_tiers(header[-1], lower, start):
        header.append(lower)
    return [row.number for row in header]


def _names_series(row: Shape) -> bool:
    return (role_of(row.label) == "indicator" or row.label.lower() == "title") and not row.periods


def _row_of_periods(candidates: list[Shape], full: list[Shape]) -> Shape | None:
    dated = [row for row in candidates if len(row.periods) > 1 or (row.periods and row in full[-1:])]
    headed = [row for row in dated if role_of(row.label) == "period"]
    best = max(reversed(headed or dated), key=lambda row: len(row.periods), default=None)
    if best and len(best.periods) == 2 and full and len(full[-1].cells) > 2 * len(best.cells) + 2:
        return None  # "From, 2023-01-01, to, 2023-12-31" above the real header.
    return best


def _starts_anew(row: Shape, between: list[Shape], previous: list[Shape]) -> bool:
    """Whether a row of words amid figures is a new header, rather than a line such as 审计意见."""
    if any(row.cells == other.cells for other in previous):
        return True
    words = row.cells_from(1)
    if len(set(words)) < len(words) or row.first in row.periods or any(len(word) > 40 for word in words):
        return False
    apart = any(len(other.cells) < 2 for other in between if other.number < row.number)
    return apart or role_of(row.label) not in (None, "remark", "unit", "ignored", "industry")


def _are_tiers(upper: Shape, lower: Shape, start: int) -> bool:
    """Whether two rows belong to one header. `start` is the first column of figures."""
    tops, words = upper.cells_from(start), lower.cells_from(start)
    one_corner = max(upper.first, lower.first) >= start or upper.label == lower.label
    if all(parse_unit(word) or measure_kind(read_label(word).name) for word in words):
        return len(upper.cells) > 1 and (one_corner or bool(upper.periods) or all(map(parse_unit, words)))
    if len(upper.cells) == 1:  # A title, unless it completes the periods below: "Year ended 31 March".
        return bool(length_ended(tops[0]) or (not upper.periods and parse_period(f"{tops[0]} {words[0]}")))
    spans_several = len(set(tops)) < len(words) or upper.cells.keys() - lower.cells.keys() - {upper.first}
    if not lower.periods and (len(set(words)) == 1 < len(words) or (upper.periods and not spans_several)):
        return False  # A line of words under the header, such as 报表类型.
    if len(upper.periods) > 1 and len(set(words)) < len(words):  # The labels may stand in the middle.
        return True
    return one_corner or min(len(upper.periods), len(lower.periods)) > 1
