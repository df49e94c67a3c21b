"""Notes round a table that cut its last year short."""

import re

from jiedu.language.dates import SO_FAR
from jiedu.language.mentions import find_periods
from jiedu.language.periods import Period
from jiedu.language.script import fold

_UP_TO = re.compile(r"(?:\b(?:to|through|until|as of|as at)|截[至止]到?) ?(?:\d\d? )?$")


def shortened(found: dict[str, Period], notes: list[str], header: str) -> dict[str, Period]:
    """Above "* January to June", 2024* is six months. Above "* Year to date", it is no period at all."""
    label = max(found, key=found.__getitem__, default="")
    if not label or found[label].months != 12 or found[label].calendar != "calendar":
        return found
    year = found[label].end.year
    names_year = re.compile(
        rf"{year}年?度?(?:的?数据)?[为系是截]|{year} (?:data |figures? )?(?:is|are|covers?|to|through)\b"
    )
    is_starred = label.endswith("*") or f"{label}*" in header
    for note in map(fold, notes):
        if not (names_year.search(note) or (is_starred and note.startswith("*"))):
            continue
        if part := _part_named(note, year):
            return found | {label: part}
        if SO_FAR.search(note):
            return {other: period for other, period in found.items() if other != label}
    return found


def _part_named(note: str, year: int) -> Period | None:
    for mention in find_periods(note):
        part = mention.period.in_year(year) if mention.period.calendar == "yearless" else mention.period
        is_from_january = part.months == part.end.month or _UP_TO.search(note[: mention.start])
        if part.end.year == year and part.end.month < 12 and is_from_january:
            return part._replace(months=part.end.month)
    return None
