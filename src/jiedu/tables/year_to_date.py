"""Whether an English "YTD" runs from January. Many a financial year starts in April or July."""

from collections.abc import Mapping

from jiedu.language.dates import SO_FAR
from jiedu.language.periods import Period

_SEASONAL = 0.2  # How far a year to date may be from so many times its last month.


def fits_january(so_far: float, part: float, period: Period) -> bool:
    """Whether `so_far` is about what `part`, a figure for `period`, would add up to since January."""
    return bool(part) and abs(so_far / part * period.months / period.end.month - 1) <= _SEASONAL


def years_to_date(labels: Mapping[str, Period]) -> set[Period]:
    """The periods that were dated from January only because an English label says "to date"."""
    return {
        period
        for label, period in labels.items()
        if label.isascii() and SO_FAR.search(label) and period.calendar == "calendar" and period.months > 1
    }


def is_borne_out(so_far: Period, sizes: Mapping[Period, float]) -> bool:
    """By the months, or else the quarters, that the table gives within it. Each has its largest figure."""
    for months in (1, 3):
        parts = [size for p, size in sizes.items() if p.months == months and so_far.contains(p)]
        if parts and months < so_far.months:
            return fits_january(sizes.get(so_far, 0), sum(parts) / len(parts), so_far._replace(months=months))
    return False
