"""Units, totals and meanings that a table has to bear out. The figures are invented and worked by hand."""

import json

import pytest

import jiedu
from jiedu.files import Upload

MILLIONS = ("Key figures (£m)", ",2023,2024", "Revenue,400,440")


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Rooms,1200,1320", "to 1,320 in"),
        ("Sales staff,200,220", "to 220 in"),
        ("Comparable sales,3.1,2.4", "to 2.4 in"),
        ("Dividend (p),10,11", "to 11 pence"),
        ("Dividend (HK cents),10,11", "to 11 hk cents"),
        ("Net debt / EBITDA,2.4,1.9", "to 1.9 times at"),
        ("Marketing spend,20,22", "to £22 million"),
        ("Backlog,£200,£220", "to £220 million"),
    ],
)
def test_a_line_earns_the_unit_of_its_table(write, row, expected):
    assert expected in write(*MILLIONS, row).text


def test_a_withheld_unit_gets_a_warning(write):
    result = write("指标,2023年,2024年", "单位：万元,,", "营业收入,400,440", "会员,5000,6000")
    assert "会员为6,000，同比增长20.0%" in result.text
    assert "“会员”" in result.warnings[0]


@pytest.mark.parametrize(
    "rows",
    [
        (*MILLIONS, "Retail,300,330", "Online,100,110"),
        (*MILLIONS, "Retail,300,330", "Logistics,60,50", "Operating profit,40,60"),
        ("Key figures (£m)", ",2023,2024", "Retail,300,330", "Online,100,110"),
        ("Revenue by line (£m)", ",2023,2024", "Retail,300,330", "Licence fees,100,110"),
    ],
)
def test_a_sum_a_list_or_a_title_bears_the_unit_out(write, rows):
    assert "£330 million" in write(*rows, length="long").text


def test_an_exchange_rate_is_not_a_unit(write):
    text = write("Year,EUR/USD,GBP/USD", "2023,1.0816,1.2918", "2024,1.1328,1.3329").text
    assert "EUR/USD rose to 1.1328 in 2024 from 1.0816" in text


def test_a_row_of_totals_may_hold_averages(write):
    text = write("仓库,库存,周转天数", "甲,180,42", "乙,120,55", "合计,300,47").text
    assert "库存合计为300" in text
    assert "总体周转天数为47" in text


def test_the_top_three_are_not_the_whole(write):
    text = write("供应商,采购额", "甲,600", "乙,250", "丙,150", "前三名合计,1000").text
    assert "前三名合计为1,000" in text
    assert "60.0%" not in text
    assert "过半" not in text


def test_an_unmarked_total_is_not_ranked_in_any_column(write):
    text = write(
        "Site,Shifts,Incidents per million", "A,820,2.4", "B,410,7.3", "C,150,0.5", "Group,1380,3.6"
    ).text
    assert "A stood at 820, or 59.4% of the total" in text
    assert "Next came A at 2.4 and C at 0.5" in text


def test_income_is_not_made_up_of_spending(write):
    assert "占" not in write("年份,收入,支出,结余", "2023,200,150,50", "2024,220,190,30").text


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (("OEM,65%,70%", "Retail,35,30", "Total,100%,100%"), "Retail fell 5 percentage points to 30%"),
        (("Cash,65,70", "Bonds,35,30"), "Bonds fell to 30"),
    ],
)
def test_figures_that_come_to_100_are_shares(write, rows, expected):
    assert expected in write("Item,2023,2024", *rows).text


@pytest.mark.parametrize(
    ("costs", "said"), [(["Cost of sales,3100,3500"], "rose 50.0% to 900"), ([], "-900, against -600")]
)
def test_a_ledgers_credits_are_not_losses(write, costs, said):
    text = write("Account,2023,2024", "Revenue,-5200,-6100", *costs, "Net profit,-600,-900").text
    assert said in text
    assert "loss" not in text


def test_an_exchange_difference_has_no_known_sign(write):
    assert "扭亏" not in write("项目,2023年,2024年", "汇兑损益,-140,280").text


def test_the_previous_period_is_not_a_year_ago(write):
    text = write("项目,本期金额,上期金额,增减率", "营业收入,1100,1000,10%").text
    assert "较上期增长10.0%" in text
    assert "上年" not in text


@pytest.mark.parametrize(("stated", "expected"), [("-13%", "fell 13.5% to"), ("-9%", "fell 9% to")])
def test_a_rounded_rate_gains_no_decimal(write, stated, expected):
    assert expected in write("Item,2023,2024,% change", f"Bookings,7500,6489,{stated}").text


def test_a_bare_margin_is_that_of_the_line_above(write):
    rows = (",2023,2024", "EBITDA,150,140", "margin,15%,14%", "Adjusted profit,100,90", "margin,10%,9%")
    assert "Adjusted profit margin fell 1 percentage point to 9%" in write(*rows).text


def test_the_parents_ratio_stands_at_a_date(write):
    text = write("项目,2024-06-30,2023-12-31", "资产负债率（母公司）,52.3%,49.7%", "息税前利润,200,380").text
    assert "较上年末上升2.6个百分点" in text


def test_a_verdict_on_the_month_says_so_when_the_year_differs(write):
    text = write("2024年6月现金流量表", "项目,本月,本年累计", "经营活动产生的现金流量净额,-31,64").text
    assert text.startswith("2024年6月经营活动现金净流出")


def test_one_column_of_rates_has_one_unit(write):
    text = write("商品,金额同比", "大豆,-13.1", "原油,-0.4", "芯片,11.5").text
    assert "原油（-0.4%）" in text


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (("项目,2024年末/度,2023年末/度", "营业收入(亿元),44,40"), "2024年营业收入为44亿元，同比增长10.0%"),
        (
            ("£m,52 weeks to 1 Mar 2025,53 weeks to 2 Mar 2024", "Revenue,440,400"),
            "rose 10.0% to £440 million",
        ),
        (("Year to 31 March,2023,2024", "Total assets,400,440"), "440 at the end of March 2024"),
        (("Item,Mar Q 2025,Mar Q 2024", "Ore,440,400"), "440 in the first quarter of 2025"),
        (("Item,FY2023,FY2024,FY2025 (8 months)", "Revenue,400,440,300"), "440 in fiscal 2024"),
        (("公司,营业收入,上年营业收入", "甲公司,440,400"), "较上年同期增长10.0%"),
        (("Fleet, 2024", "Airline,Revenue,Seats 2023,Seats 2024", "Aa,500,10,12"), "500 in 2024"),
        (("指标,2023年,2024年", "出杯量（百万杯）,100,122"), "1.22亿杯"),
        (("Field,Yield 2023 (t/ha),Yield 2024 (t/ha)", "North,8.1,7.2", "Mill,9.4,8.8"), "at 8.8 t/ha"),
        (("Year,Cases per million", "2023,400", "2024,440"), "to 440 in 2024"),
        (("Item,2023,2024", "Accumulated deficit,400,440"), "Accumulated deficit increased"),
        (("Item,2023,2024", "Total assets,1000,1000", "Total liabilities,-600,-700"), "points to 70.0%"),
        (("Partner,Exports", "EU,350", "US,180", "China,30"), "Leaving aside EU"),
        ((",Period,Year to Date", "Net sales,48,402"), "Net sales came to 48 in the current period"),
        (("年份,份额(亿份),持有人", "2023,40,900", "2024,44,950"), "份额有所上升"),
        (("年份,收入,余额", "2023,400,900", "2024,440,990"), "余额为990"),
        (("Item,2023,2024", "Net revenue retention,114,109"), "fell to 109 in 2024 from 114"),
        (("项目,2024年", "净资产收益率,12.5", "销售现金比率,0.18"), "为0.18。"),
        (("Year,Deposits made,Growth", "2023,6000,5200", "2024,6600,6900"), "rose 10.0% to 6,600"),
        (("Sector,2023,2024", "GDP,0.7,0.3", "Services,0.7,0.4"), "GDP fell to 0.3 in 2024 from 0.7"),
        (("品种,本周,上周", "猪肉,220,200"), "本周为220，较上周增长10.0%"),
        (("项目,2023年,2024年", "存贷比,74.5,77.2"), "高于上年的74.5"),
        (
            (
                "From Jan 2025 to Jun 2025",
                "Item,Amount,Comparison Amount (Jan 2024 - Jun 2024)",
                "Revenue,440,400",
            ),
            "rose 10.0% year on year to 440 in the first half of 2025",
        ),
        (
            (
                "Item,2023,2024",
                "Inventory,-240,120",
                "Accounts payable,200,150",
                "Operating cash flow,625,925",
            ),
            "Accounts payable (effect on cash) fell 25.0%",
        ),
        (("Step,$m", "Input costs,-38", "Tax,-5", "EBITDA,410"), "-$38 million"),
    ],
)
def test_a_header_or_label_is_read_whole(write, rows, expected):
    assert expected in write(*rows).text


@pytest.mark.parametrize(
    ("rows", "unwanted"),
    [
        (("项目,2023年,2024年", "存款,400,440", "其中：活期,300,280", "贷款,500,600"), "各项均"),
        (("Tenant,Rent,Lease end", "Acme,720,2021-06-30", "Borg,570,2022-06-30"), "fell"),
        (("Product,MTD,Last month", "Alpha,120,410", "Beta,85,300"), "fell"),
        (("类别,环比(%),1-8月同比(%)", "食品,2.2,-0.8", "衣着,-0.1,1.6", "交通,-0.3,-1.0"), "1-8月食品"),
        (("品种,单位,本周", "猪肉,元/公斤,20.5", "鸡蛋,元/公斤,8.9", "大米,元/吨,3980"), "大米最高"),
        (("Event,Date,Seats", "Gala,2024-03-14,400", "Fair,2024-06-21,2000", "Talk,2024-11-02,150"), "fell"),
        (("区域,一季度,二季度,三季度", "华东,820,910,", "华南,610,590,", "合计,1430,1500,0"), "100.0%"),
        (("Item,2023,2024", "Opening ARR,800,860", "New,70,65", "Churn,-10,-20", "ARR,860,905"), "made up"),
    ],
)
def test_unlike_things_are_not_set_against_each_other(write, rows, unwanted):
    text = write(*rows).text
    assert any(character.isdigit() for character in text)
    assert unwanted not in text


def test_a_share_column_that_comes_to_100_is_in_per_cent(write):
    facts = write("项目,2024年,", ",金额,占比", "甲,350,35.00", "乙,650,65.00")[0].facts
    assert [series.unit.name for series in facts.series if series.measure == "占比"] == ["%", "%"]


def test_a_record_that_lacks_the_scale_of_the_others_gives_no_ratio():
    figures = (("Net sales", "$200", "millions"), ("Operating income", "$20", None))
    records = [
        {"attribute": name, "period": "2024", "value": value, "unit": unit} for name, value, unit in figures
    ]
    text = jiedu.write(Upload("pair.jsonl", json.dumps({"records": records}).encode())).text
    assert "came to 20" in text
    assert "margin" not in text
