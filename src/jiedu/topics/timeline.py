"""Topics' shares over time."""

from collections import Counter
from collections.abc import Callable

_MOST_PERIODS = 40
_LEAST_DOCUMENTS = 10  # In an average period. With fewer, a share is mostly chance.

Tally = Callable[[list[str]], tuple[int, list[float]]]


def _quarter(month: str) -> str:
    return f"{month[:4]}-Q{(int(month[5:]) + 2) // 3}"


def _year(month: str) -> str:
    return month[:4]


def tallies(calendar: dict[str, dict[str, int]]) -> tuple[list[str], Tally]:
    """The periods that have documents, and a function from subtopics to their documents and shares.

    `calendar` counts documents by subtopic and month, with "" for neither. Periods are the finest of months,
    quarters and years that is still readable.
    """
    dated: Counter[str] = Counter()
    for months in calendar.values():
        dated.update({month: documents for month, documents in months.items() if month})
    most = min(_MOST_PERIODS, max(dated.total() // _LEAST_DOCUMENTS, 4))
    is_yearly = len(dated) > 1 and all(month.endswith("-12") for month in dated)  # As bare years are read.
    finer = () if is_yearly else (str, _quarter)
    period_of = next((name for name in finer if len(set(map(name, dated))) <= most), _year)

    def by_period(counts: list[dict[str, int]]) -> Counter[str]:
        periods: Counter[str] = Counter()
        for months in counts:
            for month, documents in months.items():
                periods[month and period_of(month)] += documents
        return periods

    totals = by_period([dated])
    periods = sorted(totals)

    def tally(subtopics: list[str]) -> tuple[int, list[float]]:
        own = by_period([calendar.get(name, {}) for name in subtopics])
        return own.total(), [round(own[period] / totals[period], 4) for period in periods]

    return periods, tally
