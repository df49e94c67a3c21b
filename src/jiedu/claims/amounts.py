"""Stage 1: figures as commentary writes them: with signs, hedges and units of its own, or in words."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator

from jiedu.claims.rows import Rows
from jiedu.claims.vocabulary import count_of, expression, matches
from jiedu.language.mentions import Bound, NumberMention, PeriodMention, bound_of, find_numbers
from jiedu.language.periods import NO_YEAR, span
from jiedu.language.script import has_han
from jiedu.language.units import NO_UNIT, PERCENT, POINTS, RATIO_WORDS, SCALE_WORDS, TIMES, Unit, parse_unit

_BOUNDS: tuple[Bound, ...] = ("nearly", "over", "about")
_SHORT = {
    "p": "pence",
    "c": "cents",
    "ki": "kwh",
    "me": "mwh",
    "gi": "gwh",
    "te": "twh",
}  # By how `unit_after` starts.
_WEIGHTS = {
    **dict.fromkeys(("kt", "kilotonnes"), Unit("tonnes", 1e3)),
    **{"t": Unit("tonnes"), "mt": Unit("tonnes", 1e6), "gt": Unit("tonnes", 1e9)},
    **{"m2": Unit("m2"), "m3": Unit("m3"), "kilos": Unit("kg")},
    **{"oz": Unit("ounces"), "koz": Unit("ounces", 1e3), "moz": Unit("ounces", 1e6)},
}
_SPANS = ("days", "weeks", "hours", "minutes", "months")
_SENTENCE = 120  # Characters.
_REACH = 16  # Characters before a figure in which its sign or hedge is looked for.


def amounts(text: str, spelled: str, periods: list[PeriodMention], rows: Rows) -> list[NumberMention]:
    """`spelled` is the plain text."""
    worded = (n if n.bound != "exact" else n._replace(bound=bound_of(spelled, n)) for n in _in_words(spelled))
    lengths = _lengths(spelled) if rows.has_times else ()
    numbers = [
        n for n in (*worded, *lengths, *find_numbers(text, periods)) if spelled[n.start - 1 : n.start] != "唯"
    ]
    return [_hedged(_signed(_measured(n, spelled, rows), spelled), spelled) for n in numbers]


def _in_words(spelled: str) -> Iterator[NumberMention]:
    """One in ten, three points, fivefold, 千亿, and fractions that `find_numbers` leaves."""
    for found in matches("worded", spelled):
        count, place = count_of(found["count"] or "") or 1, found.span()
        if whole := count_of(found["whole"] or ""):
            if count < whole:
                yield NumberMention(*place, 100 * count / whole, PERCENT, 0, min(100 / whole, 10))
        elif found["scale"]:
            unit = Unit("CNY" if found[0].endswith("元") else "", SCALE_WORDS[found["scale"]])
            yield NumberMention(*place, unit.scale, unit, 0, unit.scale)
        elif found["unit"]:
            unit = TIMES if found["unit"] == "fold" else parse_unit(found["unit"]) or POINTS
            size = count / 2 if found["half"] else count + 0.5 * bool(found["and_a_half"])
            yield NumberMention(*place, size * unit.scale, unit, 0, unit.scale * (0.25 if size % 1 else 1))
    for found in matches("fraction", spelled):
        part = count_of((found["part"] or "second").replace("quarter", "fourth"))
        value = 100 * (count_of(found["count"] or "") or 1) / part
        yield NumberMention(*found.span("span"), value, PERCENT, 0, 10 if part == 2 else 5)
    for found in matches("digits", spelled):  # Double-digit growth
        yield NumberMention(
            *found.span(), 10, PERCENT, 0, 1, "under" if found["single"] or found["ge"] else "over"
        )


def _lengths(spelled: str) -> Iterator[NumberMention]:
    """ "Six minutes", in a table that has such lengths of time."""
    for found in expression("length_in_words").finditer(spelled):
        unit, size = parse_unit(found[2].removesuffix("s") + "s") or NO_UNIT, count_of(found[1]) or 1
        number = NumberMention(found.start(1), found.end(), size, unit, 0, 1)
        yield number._replace(bound=bound_of(spelled, number))


def _measured(number: NumberMention, spelled: str, rows: Rows) -> NumberMention:
    start, end, unit = number.start, number.end, number.unit
    if unit.name == "USD" and not expression("us_dollars").search(spelled, start, end):
        unit = unit._replace(name=rows.dollar)
    if unit.name == "CNY" and not has_han(spelled[start:end]) and "¥" in spelled[start:end]:
        unit = unit._replace(name=rows.yen)
    if spelled.startswith("个千分点", end - 1) or (unit == NO_UNIT and spelled.startswith(" per mille", end)):
        unit, end = POINTS if unit.name else PERCENT, end + len("千分点" if unit.name else " per mille")
        number = number._replace(value=number.value / 10, step=number.step / 10, decimals=number.decimals + 1)
    elif spelled.startswith("个bp", end - 1):
        unit, end = RATIO_WORDS["bp"], end + 2
        number = number._replace(value=number.value / 100, step=number.step / 100)
    elif spelled.startswith("个点", end - 1):
        unit, end = POINTS, end + 1
    elif unit == NO_UNIT and (found := expression("to_one").match(spelled, end)):
        unit, end = TIMES, found.end()
    elif spelled.startswith("个小时", end - 1):
        unit, end = Unit("小时"), end + 2
    elif spelled.endswith("pct", start, end) and has_han(spelled[max(start - _REACH, 0) : start]):
        unit = POINTS
    elif unit == NO_UNIT and (found := expression("unit_after").match(spelled, end)):
        is_points = found.lastgroup == "points"
        if rows.has_rates or not is_points:  # Beside rates, bare "points" are percentage points.
            unit = POINTS if is_points else Unit(_SHORT.get(found[0][:3].strip(" -"), found[0]))
            end = found.end()
    elif not unit.name and (found := expression("weight_after").match(spelled, end)):
        short = _WEIGHTS.get(found[1].removesuffix("co2e"), Unit(found[1]))
        number = number._replace(value=number.value * short.scale, step=number.step * short.scale)
        unit, end = Unit(short.name, unit.scale * short.scale), found.end()
    elif not unit.name:
        following = spelled[end : end + _REACH]
        if own := next((name for name in rows.units if _opens(following.lstrip(" "), name.lower())), None):
            unit, end = unit._replace(name=own), end + following.index(own.lower()) + len(own)
    if unit.name in ("cents", "pence") and expression("of_every").match(spelled, end):
        unit = PERCENT
    if unit == NO_UNIT and (found := expression("unit_after_more").match(spelled, end)):
        unit = Unit(found[1]) if found[1] in rows.units or found[1] in _SPANS else unit
    if unit.per and (rest := expression("rest_of_divisor").match(spelled, end - 1)):  # 元/公斤
        unit, end = unit._replace(per=rest[0]), rest.end()
    elif (
        unit.name
        and not unit.per
        and (found := expression("per_before").search(spelled, max(start - 12, 0), start))
    ):
        unit = unit._replace(per=found[1])
    elif (divisor := expression("per_measure").match(spelled, end)) and unit.name:
        unit, end = unit._replace(per=divisor[1]), divisor.end()
    if per_share := expression("per_share").match(spelled, end):
        unit, end = unit._replace(per="share"), per_share.end()
    return number if end == number.end and unit == number.unit else number._replace(unit=unit, end=end)


def _opens(words: str, unit: str) -> bool:
    """The "t" of "7.5 to 6.8" is no tonne."""
    rest = words.removeprefix(unit).removeprefix("s")
    return words.startswith(unit) and not (unit.isascii() and rest[:1].isascii() and rest[:1].isalpha())


def _signed(number: NumberMention, spelled: str) -> NumberMention:
    sign = expression("sign").search(spelled, max(number.start - _REACH, 0), number.start)
    if not sign:
        return number
    return number._replace(start=sign.start(), value=number.value if sign[0] == "+" else -abs(number.value))


def _hedged(number: NumberMention, spelled: str) -> NumberMention:
    if number.bound == "over" and expression("no_hedge").search(
        spelled, max(number.start - _REACH, 0), number.start
    ):
        return number._replace(bound="exact")
    if number.bound == "over" and spelled.startswith("多", number.end):  # 两倍多
        return number._replace(end=number.end + 1)
    before = expression("hedge_before").search(spelled, max(number.start - _REACH, 0), number.start)
    found = before or expression("hedge_after").match(spelled, number.end)
    bound = next((bound for bound in _BOUNDS if found and (found.lastgroup or "").startswith(bound)), None)
    return number._replace(bound=bound) if bound else number


def bare_ordinals(spelled: str, periods: list[PeriodMention]) -> list[PeriodMention]:
    """After "the fourth quarter", or before "and second quarters", "the first" is a quarter too."""
    found = []
    for pair in expression("two_ordinals").finditer(spelled):
        months = 3 if pair[2].endswith("quarters") else 6
        ends = ((pair.span(1), count_of(pair[1])), (pair.span(2), count_of(pair[3])))
        found += [
            PeriodMention(*at, span(NO_YEAR, min(n * months, 12), months, "yearless")) for at, n in ends
        ]
    for pair in expression("two_months").finditer(spelled) if has_han(spelled) else ():
        ends = ((pair.span(1), count_of(pair[1])), (pair.span(2), count_of(pair[3])))
        months = 3 if pair[0].endswith("季度") else 1
        found += [
            PeriodMention(*at, span(NO_YEAR, min(n * months, 12), months, "yearless")) for at, n in ends
        ]
    starts = [mention.start for mention in periods]
    for word in expression("bare_ordinal").finditer(spelled) if periods else ():
        last = periods[max(bisect(starts, word.start()) - 1, 0)]
        months, number = last.period.months, count_of(word[1])
        if 0 < word.start() - last.end < _SENTENCE and months in (3, 6) and number * months <= 12:
            found.append(PeriodMention(*word.span(1), span(NO_YEAR, number * months, months, "yearless")))
    return found


def with_length(mention: PeriodMention, spelled: str) -> PeriodMention:
    """ "The 12 months to March" is a year, and holds no figure."""
    start, end, month = mention
    found = month.months < 2 and expression("year_to").search(spelled, max(start - 24, 0), start)
    return PeriodMention(found.start(), end, month._replace(months=12)) if found else mention


def with_day(mention: PeriodMention, spelled: str) -> PeriodMention:
    """The 19 of "on 19 December" is part of a date, and no figure."""
    start, end, month = mention
    if month.calendar != "yearless" or month.months != 1:
        return mention
    if found := expression("day_before").search(spelled, max(start - _REACH - 4, 0), start):
        start = found.start("day")
    elif not spelled.endswith("in ", 0, start) and (found := expression("day_after").match(spelled, end)):
        end = found.end()
    if not found or not 0 < int(found["day"]) <= month.end.day:
        return mention
    return PeriodMention(start, end, month._replace(end=month.end.replace(day=int(found["day"])), months=0))
