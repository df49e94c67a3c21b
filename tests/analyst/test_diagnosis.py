"""The five financial topics, on invented companies."""

import pytest

YEARS = "项目(万元),2023年,2024年"


def section(result, heading):
    return next(section for section in result[0].sections if section.topic == heading)


def verdict(result, heading):
    return section(result, heading).sentences[0].text


@pytest.mark.parametrize(
    ("revenue", "profit", "expected"),
    [
        ("1000,1100", "100,111", "收入与利润同步增长。"),
        ("1000,1100", "100,140", "收入与利润双双增长，利润增长更快。"),
        ("1000,1300", "100,102", "收入与利润双双增长，但利润没有跟上收入的步伐。"),
        ("1000,1100", "100,80", "增收不增利。"),
        ("1000,900", "100,110", "收入下滑，但利润实现增长。"),
        ("1000,900", "100,40", "收入与利润双双下滑，利润降幅更大。"),
        ("1000,1300", "100,-40", "收入快速增长，但业绩转为亏损。"),
        ("1000,700", "-10,-40", "收入大幅下滑，亏损进一步扩大。"),
        ("1000,1000", "-40,-40", "收入基本持平，亏损未见改善。"),
    ],
)
def test_the_growth_verdict_follows_both_lines(write, revenue, profit, expected):
    assert verdict(write(YEARS, f"营业收入,{revenue}", f"净利润,{profit}"), "成长能力") == expected


def test_a_change_of_pace_is_noted(write):
    text = write("项目,2022年,2023年,2024年", "营业收入,1000,1300,1365").text
    assert "同比增长5.0%，增速低于上年的30.0%" in text


def test_a_tiny_base_gets_its_figures_and_no_rate(write):
    text = write(YEARS, "净利润,2,500").text
    assert "净利润为500万元，上年仅为2万元" in text
    assert "%" not in text


def test_without_a_like_period_the_last_comparable_change_is_given(write):
    text = write("项目,2022年报,2023年报,2024年三季报", "营业收入,800,1000,900").text
    assert "2023年营业收入为1,000，同比增长25.0%" in text
    assert "2024年前三季度营业收入为900" in text
    assert "无法计算同比增速" in text


def test_solvency_as_an_analyst_would_put_it(write):
    result = write(
        "指标,2021年,2022年,2023年,2024年", "流动比率,1.5,1.9,1.81,2.06", "资产负债率(%),50,47,44.7,41.5"
    )
    assert section(result, "偿债能力").text == (
        "短期偿债能力稳健且有所增强，杠杆有所下降。"
        "2024年末流动比率为2.06，高于上年末的1.81；资产负债率较上年末下降3.2个百分点至41.5%，已连续三年下降。"
    )


def test_ratios_that_disagree_get_no_one_sided_verdict(write):
    result = write("指标,2023年,2024年", "毛利率(%),30,36", "净利率(%),10,7")
    assert verdict(result, "盈利能力") == "盈利指标有升有降。"


def test_profit_up_while_operating_cash_fell(write):
    result = write(YEARS, "净利润,1000,1184", "经营活动产生的现金流量净额,698,544.4")
    assert verdict(result, "现金流") == "利润增长而经营现金流下降，利润的现金含量偏低，值得关注。"
    assert "同比下降22.0%，仅为净利润的0.46倍" in result.text


def test_cash_is_never_a_multiple_of_a_loss(write):
    result = write(YEARS, "净利润,-100,-200", "经营活动产生的现金流量净额,-300,-400")
    assert "现金净流出" in verdict(result, "现金流")
    assert "倍" not in result.text


def test_revenue_up_but_margin_squeezed(write):
    result = write(YEARS, "营业收入,1000,1200", "营业成本,700,900")
    assert "毛利率受到挤压" in verdict(result, "盈利能力")
    assert "营业成本为900万元，同比增长28.6%" in result.text


def test_receivables_that_outrun_sales(write):
    result = write(YEARS, "营业收入,1000,1050", "应收账款,200,320", "存货,100,104")
    assert verdict(result, "营运能力") == "应收账款的增长明显快于收入，值得关注。"
    assert "应收账款为320万元，较上年末增长60.0%" in result.text


@pytest.mark.parametrize(
    ("recurring", "expected"), [(30, "利润较多依赖非经常性损益"), (-30, "扣除非经常性损益后实为亏损")]
)
def test_profit_that_rests_on_non_recurring_items(write, recurring, expected):
    result = write(YEARS, "营业收入,1000,1100", "净利润,80,100", f"扣非净利润,78,{recurring}")
    assert expected in verdict(result, "盈利能力")


def test_negative_equity_is_the_headline_and_earns_no_return(write):
    result = write(YEARS, "净利润,-300,-400", "总资产,1000,900", "总负债,1100,1400", "股东权益,-100,-500")
    assert verdict(result, "偿债能力") == "已资不抵债，偿债风险突出。"
    assert "净资产收益率" not in result.text


def test_a_bank_is_not_judged_as_a_factory(write):
    result = write(
        "项目,2023年,2024年",
        "总资产(亿元),900,1000",
        "总负债(亿元),830,925",
        "不良贷款率(%),1.5,1.2",
        "资本充足率(%),13,12",
    )
    assert verdict(result, "偿债能力") == "资产质量有所改善，资本充足水平下降。"
    assert "偏高" not in result.text


def test_missing_topics_are_named_once(write):
    costs = ("营业成本,700,760", "销售费用,50,52", "管理费用,40,41", "财务费用,5,5")
    result = write(YEARS, "营业收入,1000,1100", *costs, "净利润,150,170")
    assert section(result, "说明").text == "表中缺少评价偿债能力、营运能力和现金流所需的数据。"


def test_a_topic_asked_for_without_data_says_so(write):
    assert write(YEARS, "营业收入,1000,1100", topic="偿债").text == "表中缺少评价偿债能力所需的数据。"


def test_cash_that_no_longer_covers_short_term_debt(write):
    rows = ("货币资金,260,120", "短期借款,200,300", "流动资产,720,740", "流动负债,490,510")
    assert "货币资金已不足以覆盖短期借款" in section(write(YEARS, *rows), "偿债能力").text


def test_a_thin_margin_with_a_good_return_is_not_called_weak(write):
    result = write("指标,2023年,2024年", "净利率(%),2.4,2.4", "净资产收益率(%),12,12")
    assert verdict(result, "盈利能力") == "盈利能力总体稳定。"


def test_years_of_loss_are_counted(write):
    result = write("项目,2021年,2022年,2023年,2024年", "营业收入,900,800,700,600", "净利润,50,-20,-40,-30")
    assert verdict(result, "盈利能力") == "已连续三年亏损，盈利能力尚未恢复。"


def test_a_loss_per_share_is_called_a_loss(write):
    assert "loss per share narrowed 75.0%" in write("Year,EPS ($)", "2023,-0.8", "2024,-0.2").text


def test_a_forecast_is_told_apart_from_the_actual_figures(write):
    text = write("指标,2023A,2024A,2025E", "营业收入(万元),1200,1500,1700").text
    assert "2024年营业收入为1,500万元，同比增长25.0%" in text
    assert "按表中预测，2025年营业收入为1,700万元" in text


def test_an_indicator_of_the_users_own_is_judged_in_its_topic(write, tmp_path):
    settings = tmp_path / "house.yaml"
    settings.write_text(
        "indicators:\n  电费回收率: {topic: cash_flow, kind: rate, good: up}\n"
        "bands:\n  电费回收率: [98, 100]\n",
        "utf-8",
    )
    result = write("指标,2023年,2024年", "营业收入,1000,1100", "电费回收率(%),99.1,96.4", settings=settings)
    assert (
        section(result, "现金流").text
        == "电费回收率有所转差。2024年电费回收率为96.4%，同比下降2.7个百分点，低于参考区间。"
    )


def test_the_users_band_decides_what_counts_as_weak_cash_conversion(write, tmp_path):
    rows = (YEARS, "净利润,100,100", "经营活动产生的现金流量净额,80,80")
    (tmp_path / "house.yaml").write_text("bands:\n  cash_to_profit: [0.9, 1.2]\n")
    assert "偏低" not in write(*rows).text
    assert "现金含量偏低" in write(*rows, settings=tmp_path / "house.yaml").text
