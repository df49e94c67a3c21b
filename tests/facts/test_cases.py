"""Arithmetic that similar tools get wrong, against answers worked by hand."""

import pytest
from facts.sheets import EN, ZH, addresses, line, records, subject, table_of

from jiedu.facts import round_half_away, subjects
from jiedu.language.dates import parse_period
from jiedu.tables.records import Cell

QUARTERS = "2024Q1 2024Q2 2024Q3 2024Q4"


def test_c2_a_silent_unit_change_is_warned_of_and_never_reported():
    facts = subject("2022 2023 2024", ("营业收入", [52000, 54000, 5.6], {"unit": "万元"}))
    (warning,) = facts.warnings
    assert "unit change" in warning and "D2" in warning
    assert facts.revenue.value(parse_period("2024")) is None
    assert facts.revenue.on_year(parse_period("2024")) is None
    assert ZH.change(facts.revenue.on_year()) == "增长3.8%"


def test_c2_a_profit_that_all_but_vanishes_is_no_unit_change():
    facts = subject("2022 2023 2024", ("净利润", [5200, 5400, 6], {"unit": "万元"}))
    assert facts.warnings == []
    assert ZH.change(facts.profit.on_year()) == "下降99.9%"


def test_c3_currency_and_scale_are_kept_and_never_invented():
    value = line("2024", "营业收入", [36], unit="亿元").value()
    assert (EN.figure(value), ZH.figure(value)) == ("CNY 3.6 billion", "36亿元")
    bare = line("2024", "营业收入", [36]).value()
    assert (EN.figure(bare), ZH.figure(bare)) == ("36", "36")


def test_c4_a_real_zero_is_kept_and_a_missing_cell_gives_no_change():
    profit = line("2020 2021 2022 2023 2024", "净利润", [120, None, None, None, 0])
    assert [fact.value for fact in profit.values()] == [120, 0]
    assert profit.change() is None


@pytest.mark.parametrize("periods", [QUARTERS, "2024-03-31 2024-06-30 2024-09-30 2024-12-31"])
def test_c8_year_to_date_flows_are_taken_apart_and_balances_are_not(periods):
    facts = subject(periods, ("营业收入", [100, 220, 370, 550]), ("总资产", [100, 220, 370, 550]))
    revenue = facts.revenue
    assert [revenue.single(period).value for period in revenue.periods] == [100, 120, 150, 180]
    change = revenue.on_period()
    assert ZH.when(change) + ZH.against(change) + ZH.change(change) == "2024年第四季度环比增长20.0%"
    assert sorted(addresses(change)) == ["C2", "D2", "E2"]
    assert (ZH.when(revenue.value()), revenue.value().value) == ("2024年", 550)
    assert "累计" in ZH.basis(facts)
    assert ZH.change(facts.get("total_assets").on_period()) == "增长48.6%"


def test_c8_single_quarters_add_up_to_the_year():
    facts = subject(QUARTERS, ("营业收入", [100, 120, 150, 180]))
    assert (facts.basis, ZH.when(facts.revenue.value())) == ("single", "2024年第四季度")
    assert facts.revenue.value(parse_period("2024")).value == 550


def _long_form(*figures):
    rows = [records(period, [("营业收入", [value])])[0] for period, value in figures]
    return subjects(table_of([row._replace(cell=Cell("", n, 1)) for n, row in enumerate(rows, 1)]))[0]


def test_c9_identical_rows_count_once():
    facts = _long_form(("2023", 400), ("2024", 480), ("2024", 480))
    assert (ZH.change(facts.revenue.on_year()), facts.warnings) == ("增长20.0%", [])


def test_c9_conflicting_rows_are_reported_and_never_summed():
    facts = _long_form(("2023", 400), ("2024", 500), ("2024", 480))
    assert [fact.value for fact in facts.revenue.values()] == [400]
    assert "B3, B4" in facts.warnings[0]


def test_c9_a_line_given_twice_with_other_figures_is_reported():
    facts = subject("2023 2024", ("营业收入", [400, 500]), ("营业收入", [400, 480]))
    assert [fact.value for series in facts.series for fact in series.values()] == [400]
    assert "C2, C3" in facts.warnings[0]


def test_c10_periods_are_matched_by_calendar():
    revenue = line("2024Q3 2024Q1 2023Q4 2023Q3", "营业收入", [132, 125, 118, 110])
    change = revenue.change()
    assert ZH.when(change) + ZH.against(change) + ZH.change(change) == "2024年第三季度同比增长20.0%"
    assert revenue.on_period() is None
    assert revenue.streak() is None


@pytest.mark.parametrize(
    ("old", "new", "words", "has_rate"),
    [
        (-200, -50, "亏损收窄75.0%", True),
        (-50, -80, "亏损扩大60.0%", True),
        (-50, 100, "扭亏为盈", False),
        (80, -20, "由盈转亏", False),
        (0, 30, "增加30", False),
    ],
)
def test_c11_a_base_at_or_below_zero(old, new, words, has_rate):
    profit = line("2023 2024", "净利润", [old, new])
    assert ZH.change(profit.on_year()) == words
    assert (profit.on_year(form="rate") is not None) == has_rate


def test_c11_only_profits_make_losses():
    assert ZH.change(line("2023 2024", "经营现金流", [-200, -50]).on_year()) == "净流出收窄75.0%"
    assert ZH.change(line("2023 2024", "财务费用", [-200, 50]).on_year()) == "由负转正"
    assert ZH.change(line("2023 2024", "气温", [-20, -5]).on_year()) == "上升15"


def test_c12_costs_shown_as_negatives():
    facts = subject(
        "2023 2024",
        ("Revenue", [2000, 2200]),
        ("Cost of sales", [-1200, -1300]),
        ("Selling expenses", [-400, -460]),
        ("Income tax", [-90, 20]),
    )
    selling = facts.get("selling_expenses")
    assert (EN.change(selling.on_year()), selling.value().value) == ("rose 15.0%", 460)
    assert facts.get("gross_profit").value().value == 900
    assert [fact.value for fact in facts.get("income_tax").values()] == [90, -20]


def test_c12_net_interest_received_stays_negative_among_positive_costs():
    facts = subject("2023 2024", ("销售费用", [400, 460]), ("财务费用", [-30, -45]))
    assert facts.get("finance_expenses").value().value == -45


def test_c13_percentages_change_by_points():
    change = line("2023 2024", "毛利率", [25.0, 27.5], unit="%").on_year()
    assert (ZH.change(change), EN.change(change)) == ("上升2.5个百分点", "rose 2.5 percentage points")


def test_c14_totals_and_parts_are_not_counted_twice():
    facts = subject(
        "2023 2024",
        ("甲", [100, 110]),
        ("乙", [300, 360]),
        ("出口", [50, 90], {"role": "part", "parent": "乙"}),
        ("合计", [400, 470], {"role": "total"}),
    )
    (breakdown,) = facts.breakdowns
    assert ZH.change(breakdown.total.on_year()) == "增长17.5%"
    assert [fact.series.label for fact in breakdown.ranked()] == ["乙", "甲"]
    assert ZH.figure(breakdown.share(facts.series[1])) == "76.6%"
    main = breakdown.contribution(facts.series[1])
    assert (main.series.label, ZH.figure(main)) == ("乙", "85.7%")


def test_c15_rounding():
    assert [round_half_away(value, 2) for value in (2.675, -2.675, 1.005, 2.6749)] == [
        2.68,
        -2.68,
        1.01,
        2.67,
    ]
    assert str(round_half_away(-0.01, 1)) == "0.0"
    assert ZH.change(line("2023 2024", "营业收入", [800, 850]).on_year()) == "增长6.3%"
    assert ZH.change(line("2023 2024", "营业收入", [10000, 9998]).on_year()) == "基本持平"
    assert ZH.change(line("2023 2024", "营业收入", [10000, 9995]).on_year()) == "下降0.1%"
    assert ZH.change(line("2023 2024", "毛利率", [40.0, 40.05], unit="%").on_year()) == "上升0.1个百分点"


def test_c12_unknown_costs_follow_the_known_ones_and_losses_do_not():
    rows = [("Cost of sales", [-600, -700]), ("Marketing", [-40, -70]), ("Segment result", [-5, -9])]
    assert [series.value().value for series in subject("2023 2024", *rows).series] == [700, 70, -9]
