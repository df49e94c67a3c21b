from datetime import date

import pytest
from tables.reading_helpers import day, month, year

from jiedu.language import periods
from jiedu.language.dates import parse_period
from jiedu.language.mentions import find_periods
from jiedu.language.periods import Period, resolve, span
from jiedu.tables.timeline import DateOrderError, estimates, in_sequence, read_periods

SPELLINGS = {
    year(
        2024
    ): "2024|2024年|113年|2024年度|2024年报|2024年年报|２０２４年|二〇二四年|2024A|2024E|2024*|CY2024|2024.0"
    "|24年"
    "|2024年12月31日/2024年度|Year ended December 31, 2024|2024年1-12月",
    span(
        2024, 6, 6
    ): "2024H1|1H24|H1 2024|2024年1-6月|2024年 1 - 6 月|2024上半年|2024中报|2024年半年度|2024半年報"
    "|Jan-Jun 2024|2024-01-01至2024-06-30|截至2024年6月30日止六個月|Six months ended 30 June 2024"
    "|2024年第1-2季度",
    span(
        2024, 9, 3
    ): "2024Q3|Q3 2024|3Q24|24Q3|Q3'24|2024-Q3|2024年第三季度|2024三季度|third quarter of 2024",
    span(2024, 9, 9): "2024年三季报|2024年前三季度|2024年9月累计|9M 2024|2024年1-9月|Nine months 2024",
    month(2024, 6): "2024-06|2024/6|202406|2024年6月|2024年06月份|Jun 2024|June-24|2024M06|06/2024",
    day(
        "2024-06-30"
    ): "20240630|2024-06-30|2024.6.30|2024年6月30日|2024年6月末|30/06/2024|6/30/2024|30-Jun-24"
    "|Jun. 30, 2024|2024-06-30 00:00:00|As at 30 June 2024|2024-06-30T00:00:00+08:00|End-Jun 2024"
    "|Sun 30 Jun 2024|2024年6月30日（周日）",
    span(2024, 12, 12, "fiscal"): "FY24|FY 2024|FYE24|Fiscal 2024|2024财年",
    span(2024, 3, 3, "fiscal"): "Q1 FY24|FY2024 Q1",
    span(2020, 12, 12, "season"): "2019/20|2019-20|2019/2020|2019 -2020",
    periods.YEAR_AGO: "上年同期|去年同期|Same period last year",
}


def test_a_weekday_shows_that_the_number_beside_a_month_is_a_day():
    found = read_periods(["Mon\u00a0Mar\u00a024", "Tue Mar 25", "Wed Mar 26"])
    assert [(period.end.day, period.months) for period in found.values()] == [(24, 0), (25, 0), (26, 0)]


@pytest.mark.parametrize(
    ("text", "period"), [(t, p) for p, texts in SPELLINGS.items() for t in texts.split("|")]
)
def test_every_spelling_of_a_period(text, period):
    assert parse_period(text) == period


@pytest.mark.parametrize(
    "text", ["2023-02-30", "000742", "12345", "2010-2017", "1年以内", "Market", "01/02/2024"]
)
def test_what_is_not_one_period(text):
    assert parse_period(text) is None


def test_calendar_arithmetic():
    assert month(2024, 2).year_before().end == date(2023, 2, 28)
    assert month(2024, 3).previous().end == date(2024, 2, 29)
    assert span(2024, 9, 3).start == date(2024, 7, 1)
    assert day("2024-06-30").previous() is None
    assert year(2024).contains(span(2024, 9, 3)) and not span(2024, 6, 6).overlaps(span(2024, 9, 3))


def test_relative_periods_take_their_dates_from_the_report():
    half = span(2024, 6, 6)
    assert resolve(periods.LAST_PERIOD, half) == span(2023, 6, 6)
    assert resolve(periods.OPENING, half) == day("2023-12-31")
    assert resolve(periods.YEAR_TO_DATE, month(2024, 5)) == span(2024, 5, 5)
    assert resolve(periods.LAST_PERIOD, month(2024, 5)) is None  # April, or May 2023?


def test_periods_in_a_sentence():
    text = (
        "2024年1-6月收入2000万元，较2023年末增加; in the third quarter of 2019 it may pass $2019, as in May."
    )
    found = [text[mention.start : mention.end] for mention in find_periods(text)]
    assert found == ["2024年1-6月", "2023年末", "third quarter of 2019", "May"]


@pytest.mark.parametrize(
    ("labels", "first"),
    [
        (["01/02/2024", "13/02/2024"], day("2024-02-01")),
        (["01/02/2024", "01/13/2024"], day("2024-01-02")),
        (["2004-05", "2005-06"], span(2005, 12, 12, "season")),
        (["2004-05", "2004-06"], month(2004, 5)),
        (["Mar 20", "Apr 20"], month(2020, 3)),
        (["Mar 30", "Mar 31", "Apr 01"], Period(date(periods.NO_YEAR, 3, 30), 0, "yearless")),
        (["2024-01-01", "2024-02-01"], month(2024, 1)),
        (["2024-01-01", "2024-04-01", "2024-07-01"], span(2024, 3, 3)),
        (["2021-09", "2022-09", "2023-09", "TTM"], span(2021, 9, 12)),
    ],
)
def test_labels_explain_each_other(labels, first):
    assert read_periods(labels)[labels[0]] == first


def test_the_order_of_day_and_month_is_never_guessed():
    with pytest.raises(DateOrderError):
        read_periods(["01/02/2024", "01/03/2024"])


def test_the_year_turns_between_december_and_january():
    found = read_periods(["Nov", "Dec", "Jan"])
    assert found["Jan"].previous() == found["Dec"]
    assert in_sequence(["Dec 2023", "Jan", "Feb"]) == ["Dec 2023", "2024 Jan", "2024 Feb"]


def test_forecasts_are_marked():
    assert estimates(read_periods(["2023", "2024E"]), "") == {year(2024)}
    assert estimates(read_periods(["2023", "2024*", "2025*"]), "") == {year(2024), year(2025)}
    assert estimates(read_periods(["2022*", "2023"]), "") == set()


def test_a_title_may_say_where_the_forecasts_begin():
    years = read_periods(["2017", "2018", "2019", "2020"])
    assert estimates(years, "Kite users from 2017 to 2018 with a forecast until 2020") == {
        year(2019),
        year(2020),
    }
    assert estimates(years, "Kite users 2017-2019, and projections to 2020") == {year(2020)}


def test_a_month_may_run_into_a_figure():
    assert [period for _, _, period in find_periods("2024年7月1,250万元")] == [span(2024, 7, 1)]
