from datetime import date

import pytest
from facts.sheets import EN, ZH, line

from jiedu.language.periods import NO_YEAR, Period, span
from jiedu.language.units import Unit


@pytest.mark.parametrize(
    ("value", "unit", "zh", "en"),
    [
        (114_000_000, "CNY", "1.14亿元", "CNY 114 million"),
        (99_999_999, "CNY", "1亿元", "CNY 100 million"),
        (-500_000, "USD", "-50万美元", "-$500,000"),
        (1_845_422_000, "USD", "18.45亿美元", "$1.85 billion"),
        (5.3, "USD", "5.3美元", "$5.30"),
        (48_000, "吨", "4.8万吨", "48,000 tonnes"),
        (636_138.7, "", "636,138.7", "636,138.7"),
        (0.00042, "", "0.00042", "0.00042"),
    ],
)
def test_amounts(value, unit, zh, en):
    assert (ZH.amount(value, Unit(unit)), EN.amount(value, Unit(unit))) == (zh, en)


@pytest.mark.parametrize(
    ("period", "zh", "en"),
    [
        (span(2024, 12, 12), "2024年", "2024"),
        (span(2024, 9, 9), "2024年前三季度", "the first nine months of 2024"),
        (span(2024, 9, 3), "2024年第三季度", "the third quarter of 2024"),
        (span(2024, 12, 6), "2024年下半年", "the second half of 2024"),
        (span(2024, 5, 5), "2024年1-5月", "January-May 2024"),
        (span(2024, 6, 0), "2024年6月末", "the end of June 2024"),
        (span(2024, 12, 12, "fiscal"), "2024财年", "fiscal 2024"),
        (span(2020, 12, 12, "season"), "2019/20年度", "2019/20"),
        (span(8000, 6, 3, "yearless"), "第二季度", "the second quarter"),
    ],
)
def test_periods(period, zh, en):
    assert (ZH.period(period), EN.period(period)) == (zh, en)


def test_names_keep_the_tables_own_word_where_it_is_a_good_one():
    names = [
        (ZH.name(s), EN.name(s))
        for s in (line("2024", label, [1]) for label in ("销售额", "负债合计", "Net income"))
    ]
    assert names == [("销售额", "revenue"), ("总负债", "total liabilities"), ("净利润", "net income")]


def test_exact_figures_and_formulas_use_the_tables_scale():
    revenue = line("2023 2024", "收入", [9500.25, 11400.25], unit="万元")
    assert ZH.figure(revenue.value(), exact=True) == "11,400.25万元"
    assert ZH.formula(revenue.on_year()) == "(11,400.25万元 − 9,500.25万元) ÷ 9,500.25万元"
    assert EN.figure(revenue.value(), exact=True) == "CNY 114,002,500"
    assert (ZH.scale(1.14e8, revenue.unit), EN.scale(1.14e8, revenue.unit)) == (
        (1e8, "亿元"),
        (1e6, "CNY million"),
    )


def test_a_small_rate_keeps_its_second_decimal():
    change = line("2023 2024", "不良贷款率", [1.32, 1.35], unit="%").on_year()
    assert (ZH.change(change), ZH.figure(change.operands[0])) == ("上升0.03个百分点", "1.35%")


def test_a_day_with_no_year_is_not_given_one():
    day = Period(date(NO_YEAR, 4, 2), 0, "yearless")
    assert (ZH.period(day), EN.period(day)) == ("4月2日", "2 April")
