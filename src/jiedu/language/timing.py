"""Whether a passage speaks of the period that a commentary covers."""

import re
from datetime import date

from jiedu.language.mentions import find_periods
from jiedu.language.periods import Period, span

# "Last year" as the time spoken of, and not as what that is compared with.
_LAST_YEAR = re.compile(
    r"(?<![较比于与和从由])(?:去年|上一?年度?)(?!同期)"
    r"|(?<!from )(?<!than )(?<!with )(?<!over )(?<!on )(?<!to )\blast year\b(?!['’])",
    re.IGNORECASE,
)
_LONGEST_LAG = 4  # Months. Annual reports are out by the end of April.


def period_named(text: str, inherited: Period | None, written: date | None) -> Period | None:
    """The latest period that a text names, since earlier ones are its comparisons. Else `inherited`."""
    year = inherited.end.year if inherited else written.year if written else None
    named = [mention.period for mention in find_periods(text)]
    if dated := [period for period in named if period.calendar != "yearless"]:
        return max(dated)
    if _LAST_YEAR.search(text) and (written or inherited) and year:
        year = (written.year if written else year) - 1
        named = named or [span(year, 12, 12)]
    if not named:
        return inherited
    return max(named).in_year(year) if year else max(named)


def is_about(focus: Period, named: Period | None, written: date | None) -> bool:
    """A passage that names no period is about the one being reported on when it was written."""
    if named is None:
        lag = min(_LONGEST_LAG, max(1, (focus.months or 12) // 3))
        reported = focus._replace(months=focus.months or 12).shifted(lag)
        return (
            written is not None and focus.calendar == "calendar" and reported.start <= written <= reported.end
        )
    # A quarter or month names its year-to-date report too, but the last of them does not name the year.
    is_same_span = 0 in (focus.months, named.months) or (focus.months == 12) == (named.months == 12)
    return focus.end == named.end and is_same_span
