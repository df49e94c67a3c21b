"""Facts that follow from several cells."""

import pytest
from facts.sheets import EN, ZH, addresses, line, records, subject, table_of

from jiedu.errors import OptionError
from jiedu.facts import subjects
from jiedu.language.dates import parse_period

YEARS = "2020 2021 2022 2023 2024"


def test_a_ratio_shows_its_formula_and_cells():
    facts = subject("2024", ("流动资产", [500]), ("存货", [200]), ("流动负债", [240]))
    quick = facts.get("quick_ratio").value()
    assert (ZH.figure(quick), ZH.when(quick), addresses(quick)) == ("1.25", "2024年末", ["B2", "B3", "B4"])
    assert ZH.formula(quick) == "(流动资产 500 − 存货 200) ÷ 流动负债 240"


def test_a_reported_ratio_wins_unless_its_cell_is_empty():
    items = [("营业收入", [200]), ("净利润", [20])]
    assert subject("2024", *items, ("净利率", [9.5], {"unit": "%"})).get("net_margin").value().value == 9.5
    assert subject("2024", *items, ("净利率", [None], {"unit": "%"})).get("net_margin").value().value == 10


def test_average_balances_are_used_only_if_both_years_can():
    three = subject("2022 2023 2024", ("净利润", [8, 9, 22]), ("股东权益", [80, 100, 120])).get("roe")
    assert ([fact.value for fact in three.values()], three.value().note) == ([10, 20], "")
    two = subject("2023 2024", ("净利润", [9, 24]), ("股东权益", [100, 120])).get("roe")
    assert [fact.value for fact in two.values()] == [9, 20]
    assert "closing balances" in EN.formula(two.value())


def test_no_ratio_on_a_negative_base_or_across_units():
    assert subject("2024", ("净利润", [-30]), ("股东权益", [-60])).get("roe") is None
    assert subject("2024", ("净利润", [-30]), ("经营现金流", [-60])).get("cash_to_profit") is None
    assert (
        subject("2024", ("净利润", [3], {"unit": "美元"}), ("收入", [60], {"unit": "元"})).get("net_margin")
        is None
    )


def test_days_follow_the_length_of_the_period():
    facts = subject("2024H1", ("营业成本", [900]), ("存货", [300]))
    assert ZH.figure(facts.get("inventory_days").value()) == "60.0天"


def test_spans_of_different_length_are_never_compared():
    facts = subject(
        "2023-12-31 2024-06-30",
        ("营业收入", [900, 500]),
        ("净资产收益率", [12, 4], {"unit": "%"}),
        ("总资产", [1000, 1100]),
    )
    revenue, roe, assets = facts.series
    assert (revenue.change(), roe.change(), roe.level()) == (None, None, None)
    assert revenue.between(None, parse_period("2023-12-31")) is None
    assert ZH.against(assets.change()) + ZH.change(assets.change()) == "较上年末增长10.0%"


def test_an_unknown_series_is_cumulative_only_if_it_starts_again_each_year():
    periods = "2023Q1 2023Q2 2023Q3 2023Q4 2024Q1 2024Q2"
    assert ZH.when(line(periods, "产量", [10, 21, 33, 45, 12, 25]).value()) == "2024年上半年"
    assert ZH.when(line(periods, "会员", [10, 21, 33, 45, 58, 70]).value()) == "2024年第二季度"


def test_financial_years_of_52_weeks_and_the_trailing_column():
    rows = [(label, [90, 100, 110, 115]) for label in ("Revenue", "Gross profit", "Net income")]
    weeks = subject("2022-09-24 2023-09-30 2024-09-28 TTM", *rows).revenue.on_year()
    assert (EN.change(weeks), EN.when(weeks)) == ("rose 10.0%", "the year to 28 September 2024")
    months = subject("2022-09 2023-09 2024-09 TTM", *rows, period="2023").revenue.value()
    assert (months.value, EN.when(months)) == (100, "the year to September 2023")


@pytest.mark.parametrize(
    ("periods", "label", "against"),
    [
        ("上年同期 本期", "收入", "较上年同期"),
        ("上期 本期", "收入", "较上期"),
        ("期初 期末", "存货", "较期初"),
    ],
)
def test_relative_periods(periods, label, against):
    change = line(periods, label, [80, 100]).change()
    assert ZH.against(change) + ZH.change(change) == against + "增长25.0%"


def test_a_forecast_is_not_the_focus_and_is_named_as_one():
    facts = subject("2023 2024 2025", ("收入", [8, 10, 15]), estimates={parse_period("2025")})
    assert [ZH.when(facts.revenue.value()), ZH.when(facts.revenue.values()[-1])] == [
        "2024年",
        "2025年（预测）",
    ]


def test_streaks_extremes_and_compound_growth():
    revenue = line(YEARS, "收入", [120, 100, 110, 121, 133.1])
    streak = revenue.streak()
    assert (streak.value, streak.state, streak.step) == (3, "up", 12)
    assert (revenue.extreme().kind, revenue.extreme().count) == ("high", 5)
    assert revenue.extreme(parse_period("2023")).count == 4
    assert ZH.when(revenue.lowest()) == "2021年"
    assert ZH.figure(revenue.cagr(years=3)) == "10.0%"
    assert revenue.average().value == pytest.approx(116.82)
    losses = line(YEARS, "净利润", [-50, -40, -30, 10, 20])
    assert (losses.streak(), losses.cagr()) == (None, None)


def test_gap_to_budget():
    facts = subject("2024", ("收入", [210], {"measure": "实际"}), ("收入", [200], {"measure": "预算"}))
    gap = facts.revenue.to_budget()
    assert (ZH.against(gap) + ZH.change(gap), ZH.figure(facts.revenue.attainment())) == (
        "较预算高5.0%",
        "105.0%",
    )


def test_totals_that_the_table_does_not_mark():
    (routes,) = subject(
        "2024", ("Domestic passengers", [70]), ("International passengers", [30]), ("Pax", [100])
    ).breakdowns
    assert routes.share(routes.parts[0]).value == 70
    (products,) = subject("2024", ("营业收入", [100]), ("茶饮", [60]), ("烘焙", [40])).breakdowns
    assert products.total.key == "revenue"
    assert subject("2024", ("营业收入", [100]), ("营业成本", [60]), ("毛利", [40])).breakdowns == []


def _panel():
    margins = {"澜溪科技": 30, "岚桥食品": 20, "岚桥物流": 10, "松屿软件": 80}
    rows = [row for name, value in margins.items() for row in records("2024", [("毛利率", [value])], name)]
    industries = {
        name: {"industry": "软件" if value == 80 else "制造", "code": f"0007{value}"}
        for name, value in margins.items()
    }
    return table_of(rows, attributes=industries)


def test_rank_and_median_within_the_industry():
    (facts,) = subjects(_panel(), entity="岚桥食品")
    place = facts.rank(facts.get("gross_margin"))
    assert (place.value, place.count, facts.median(facts.get("gross_margin")).value) == (2, 3, 20)


@pytest.mark.parametrize("asked", ["澜溪科技", "瀾溪科技", "澜溪", "000730", "730"])
def test_an_entity_is_found_by_name_or_code(asked):
    assert [facts.entity for facts in subjects(_panel(), entity=asked)] == ["澜溪科技"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"entity": "岚桥"}, "fits 2 entities"),
        ({"entity": "澜西科技"}, "Did you mean 澜溪科技"),
        ({"period": "2019"}, "run from 2024"),
        ({"period": "soon"}, "not a period"),
    ],
)
def test_an_unknown_entity_or_period_is_explained(options, message):
    with pytest.raises(OptionError, match=message):
        subjects(_panel(), **options)


def test_a_ranking_leaves_out_averages():
    sales = {"North": 30, "South": 50, "Average": 40}
    rows = [row for name, value in sales.items() for row in records("-", [("Revenue", [value])], name)]
    (facts,) = subjects(table_of(rows, is_pair=True))
    assert (facts.is_ranking, facts.revenue) == (True, None)
    assert [fact.entity for fact in facts.breakdowns[0].ranked()] == ["South", "North"]


def test_the_year_ago_column_goes_with_the_span_that_it_fits():
    change = line("本月 本年累计 上年同期", "收入", [120, 700, 100]).change()
    assert ZH.when(change) + ZH.against(change) + ZH.change(change) == "本月较上年同期增长20.0%"
    assert line("本月 本年累计 上年同期", "收入", [120, 240, 170]).change() is None


def test_a_cumulative_line_beside_a_monthly_one_keeps_its_span():
    facts = subject("2024年4月 2024年5月", ("出口额_当期值", [10, 12]), ("出口额_累计值", [40, 52]))
    said = [ZH.when(s.value()) + ZH.name(s) + ZH.figure(s.value()) for s in facts.series]
    assert said == ["2024年5月出口额12", "2024年1-5月出口额52"]


def test_an_index_on_last_year_states_its_own_change():
    change = line("2023年5月 2024年5月", "居民消费价格指数(上年同月=100)", [100.2, 100.5]).on_year()
    assert ZH.against(change) + ZH.change(change) == "同比上升0.5%"


def test_a_reported_return_on_negative_equity_is_left_out():
    facts = subject("2023 2024", ("股东权益", [50, -40]), ("净资产收益率", [-30, 225], {"unit": "%"}))
    assert [fact.value for fact in facts.series[1].values()] == [-30]


def test_a_quarter_asked_of_a_monthly_table_is_added_up():
    facts = subject("2024-04 2024-05 2024-06", ("Passengers", [10, 9, 12]), period="2024Q2")
    assert EN.formula(facts.series[0].value()) == "10 + 9 + 12"


def test_an_unmarked_subtotal_stands_for_its_sub_rows():
    rows = [("饮品", [60, 80]), ("茶", [40, 50]), ("咖啡", [20, 30]), ("烘焙", [40, 45])]
    (breakdown,) = subject("2023 2024", *rows, ("合计", [100, 125], {"role": "total"})).breakdowns
    assert [part.label for part in breakdown.parts] == ["饮品", "烘焙"]
