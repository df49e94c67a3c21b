"""Which indicator a line is, and how its figures are to be read."""

import pytest
from facts.sheets import EN, ZH, line, records, subject, table_of

from jiedu.facts import TOPICS, subjects
from jiedu.facts.catalogue import built_in, squeeze


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("净利润", "net_profit"),
        ("淨利潤", "net_profit"),
        ("净利润（净亏损以“－”号填列）", "net_profit"),
        ("归属于母公司所有者的净利润", "parent_net_profit"),
        ("净利润(扣除非经常性损益后)", "recurring_net_profit"),
        ("营业收入", "revenue"),
        ("营业总收入", "total_revenue"),
        ("资产负债率（合并）", "debt_ratio"),
        ("Net income (loss)", "net_profit"),
        ("Net cash provided by (used in) operating activities", "operating_cash_flow"),
        ("Total Stockholders' Equity", "equity"),
        ("净利润同比增长率", "net_profit_growth"),
        ("Revenue growth (YoY)", "revenue_growth"),
        ("货币和准货币(M2)供应量期末值", "m2"),
        ("货币和准货币(M2)供应量同比增长", "m2_growth"),
        ("International passengers", "international_passengers"),
        ("资产负债率（母公司）", ""),
        ("被合并方在合并前实现净利润", ""),
        ("Deferred revenue recognised", ""),
        ("累计折旧", ""),
        ("NAV", ""),
    ],
)
def test_only_whole_labels_match(label, key):
    assert line("2024", label, [5]).key == key


def test_the_catalogue_is_consistent():
    catalogue = built_in()
    for key, names in catalogue.aliases.items():
        assert {catalogue.find(name).key for name in names} == {key}, "an alias belongs to two indicators"
        assert catalogue.indicators[key].topic in TOPICS
    for codes in catalogue.codes.values():
        assert [code for code in codes.values() if code.key and not catalogue.by_key(code.key).known] == []
    used = {
        key for formulas in catalogue.formulas.values() for f in formulas for side in f for _, key in side
    }
    assert used - catalogue.indicators.keys() == {"sales"}
    assert squeeze("Ｒ＆Ｄ expense") == squeeze("r&d Expense")


def test_a_label_needs_a_unit_that_suits_it():
    assert line("2024", "Sales", [5], unit="tons").key == ""
    assert line("2024", "Revenue", [100.0], unit="%").key == ""
    assert [line("2024", "Sales", [5], **unit).key for unit in ({}, {"unit": "USD"})] == ["", "revenue"]
    assert line("2024", "Gross margin", [820], unit="USD million").key == "gross_profit"


def test_an_unknown_indicator_is_never_good_or_bad():
    assert line("2023 2024", "投诉处理费用", [5, 9]).on_year().good == 0
    assert line("2023 2024", "资产负债率", [50, 60], unit="%").on_year().good == -1


def test_vendor_codes_count_only_in_company():
    facts = subject("2024", ("business_income", [250]), ("nav", [12]), ("cf_sales", [0.094]))
    assert ZH.figure(facts.revenue.value()) == "2.5亿元"
    assert facts.series[1].key == "equity_growth"
    assert ZH.figure(facts.get("cash_to_revenue").value()) == "9.4%"


def test_a_growth_column_is_its_base_lines_growth_and_has_none_of_its_own():
    facts = subject("2024", ("营业收入", [500]), ("营业收入同比增长率", [12.5], {"unit": "%"}))
    growth = facts.growth(facts.revenue)
    assert (ZH.change(growth), growth.note, growth.cells[0].address) == ("增长12.5%", "reported", "B3")
    rates = line("2023 2024", "营业收入增长率", [10, 20], unit="%")
    assert (rates.on_year().kind, rates.on_year(form="rate")) == ("points", None)


def test_a_reported_rate_on_a_loss_is_not_believed():
    facts = subject("2024", ("净利润", [-50]), ("净利润同比增长率", [60], {"unit": "%"}))
    assert facts.growth(facts.profit) is None


def test_real_growth_in_the_table_beats_nominal_growth_from_levels():
    facts = subject("2023 2024", ("GDP", [100, 110]), ("GDP growth", [6.0, 5.2], {"unit": "%"}))
    assert EN.change(facts.growth(facts.get("gdp"))) == "rose 5.2%"


def test_percentages_stored_as_fractions():
    facts = subject("2023 2024", ("毛利率", [0.184, 0.2]), ("净利率", [0.05, 0.061]))
    assert ZH.change(facts.get("gross_margin").on_year()) == "上升1.6个百分点"
    assert ZH.figure(facts.get("net_margin").value()) == "6.1%"
    thin = subject("2023 2024", ("毛利率", [18.4, 20.0]), ("净利率", [0.3, 0.2]))
    assert ZH.figure(thin.get("net_margin").value()) == "0.2%"
    assert line("2023 2024", "净利率", [0.7, 0.8]).unit.name == ""


def test_zeros_written_for_missing():
    facts = subject("2023 2024", ("营业收入", [0, 90]), ("经营现金流", [0, 9]), ("总资产", [300, 0]))
    assert [len(series.values()) for series in facts.series] == [1, 1, 1]


def test_main_statements_win_over_notes_and_cash_flow_movements():
    facts = subject(
        "2023 2024",
        ("Revenue", [10, 12], {"block": "Acquisitions (Details)"}),
        ("Inventories", [-5, -7], {"block": "Consolidated Statements of Cash Flows"}),
        ("Revenue", [800, 900], {"block": "Consolidated Statements of Operations"}),
        ("Inventories", [50, 57], {"block": "Consolidated Balance Sheets"}),
    )
    assert (facts.revenue.value().value, facts.get("inventory").value().value) == (900, 57)
    assert EN.name(facts.series[0]) == "Revenue (Acquisitions (Details))"


def test_no_region_is_taken_for_the_whole():
    facts = subject("2023 2024", ("收入", [10, 12], {"block": "华东"}), ("收入", [8, 7], {"block": "华南"}))
    assert facts.revenue is None
    assert [ZH.name(series) for series in facts.series] == ["收入（华东）", "收入（华南）"]


def test_a_sheet_for_each_year_makes_one_series():
    sheets = [
        records(year, [("收入", [value], {"block": f"{year}年"})])
        for year, value in (("2023", 80), ("2024", 100))
    ]
    (facts,) = subjects(table_of(sheets[0] + sheets[1]))
    assert ZH.change(facts.revenue.on_year()) == "增长25.0%"


def test_banks_are_recognised_and_spared_industrial_ratios():
    lines = [("总资产", [1000]), ("总负债", [930]), ("营业收入", [30])]
    assert subject("2024", *lines).get("debt_ratio").level() == "high"
    for bank in (
        subject("2024", *lines, ("流动资产", [None])),
        subject("2024", *lines, ("利息净收入", [22])),
        subject("2024", *lines, attributes={"": {"industry": "银行"}}),
        subject("2024", *lines, attributes={"": {"name": "澜溪银行"}}),
    ):
        assert bank.is_financial
        assert (bank.get("debt_ratio").level(), bank.get("asset_turnover")) == (None, None)
    assert not subject("2024", *lines, ("吸收存款", [50]), ("利息收入", [2])).is_financial


@pytest.mark.parametrize("printed", [[-200, -50], [200, 50]])
def test_a_line_called_a_loss_is_a_negative_profit_however_it_is_signed(printed):
    profit = subject("2023 2024", ("Net loss attributable to Larkfield, Inc.", printed)).profit
    assert (profit.key, profit.value().value, profit.on_year().state) == (
        "parent_net_profit",
        -50,
        "loss_narrowed",
    )


def test_a_note_supplies_no_headline_figure():
    facts = subject(
        "2024",
        ("Net income", [90], {"block": "Consolidated Statements of Operations"}),
        ("Total revenue", [12], {"block": "Acquisitions (Details)"}),
    )
    assert (facts.revenue, facts.get("net_margin")) == (None, None)


def test_negative_interest_cover_is_not_judged():
    assert subject("2024", ("利息保障倍数", [-700])).get("interest_cover") is None


def test_a_budget_with_no_actual_is_an_ordinary_line():
    assert line("2023 2024", "Advertising budget", [8, 10]).meaning.aspect == "value"


def test_float_residue_is_zero_and_an_impossible_figure_is_left_out():
    facts = subject("2023 2024", ("净利润", [5.5e-17, 30]), ("收入", [90, 1e308]))
    assert ZH.change(facts.profit.on_year()) == "增加30"
    assert facts.revenue.value() is None and "C3" in facts.warnings[0]


def test_ratios_that_print_alike_are_flat():
    assert line("2023 2024", "总资产周转率", [0.4235, 0.4178]).on_year().state == "flat"


def test_a_line_that_lost_its_scale_gives_no_ratio():
    millions = {"unit": "USD million"}
    rows = [
        ("Revenue", [900], millions),
        ("Net income", [90], millions),
        ("Gross profit", [400], {"unit": "USD"}),
    ]
    facts = subject("2024", *rows)
    assert (EN.figure(facts.get("gross_profit").value()), facts.get("gross_margin")) == ("400", None)


def test_the_consolidated_column_is_the_subjects_own():
    facts = subject("2024", ("收入", [5], {"measure": "母公司"}), ("收入", [12], {"measure": "合并"}))
    assert (facts.revenue.value().value, ZH.name(facts.series[0])) == (12, "收入（母公司）")


def test_sales_above_a_total_is_only_part_of_revenue():
    facts = subject(
        "2024",
        ("Sales", [120]),
        ("Services", [20]),
        ("Total Income", [140], {"role": "total"}),
        ("Net Income", [35]),
    )
    assert (EN.name(facts.revenue), facts.get("net_margin").value().value) == ("total income", 25)


def test_a_bare_figure_beside_an_index_is_an_index():
    facts = subject(
        "2023年5月 2024年5月", ("消费价格指数(上年同月=100)", [100.2, 100.5]), ("食品类", [100.5, 96.9])
    )
    assert ZH.change(facts.series[1].on_year()) == "下降3.1%"


def test_a_monthly_report_has_a_growth_column_for_each_span():
    facts = subject(
        "本月 本年累计",
        ("旅客运输量", [610, 4010]),
        ("旅客运输量", [12.5, None], {"measure": "同比", "unit": "%"}),
        ("旅客运输量", [None, 20.1], {"measure": "累计同比", "unit": "%"}),
    )
    passengers = facts.get("passengers")
    assert (facts.growth(passengers).value, facts.growth(passengers, passengers.latest).value) == (12.5, 20.1)
