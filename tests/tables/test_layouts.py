"""Layouts as people save them. Each lists some of the figures that must be read from it."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tables.reading_helpers import day, figures, month, read, record, year

from jiedu.language import periods
from jiedu.language.periods import span
from jiedu.language.units import NO_UNIT, Unit

LAYOUTS = {
    "statutory income statement": (
        """
        利润表,,,
        编制单位：岚桥食品有限公司,2024年度,,单位：元
        项目,行次,本期金额,上期金额
        一、营业收入,1,"9,200.00","8,000.00"
        减：营业成本,2,6000,5000
        二、营业利润（亏损以“－”号填列）,3,900,800
        单位负责人：张三,,制表人：李四,
        """,
        {
            ("岚桥食品有限公司|营业收入", year(2024)): 9200,
            ("岚桥食品有限公司|营业成本", year(2023)): 5000,
            ("岚桥食品有限公司|营业利润", year(2024)): 900,
        },
    ),
    "assets beside liabilities": (
        """
        资产负债表,,,,,,,
        ,,,2024年6月30日,,,,单位：万元
        资产,行次,期末余额,年初余额,负债和所有者权益,行次,期末余额,年初余额
        货币资金,1,500,400,短期借款,31,200,100
        资产总计,2,800,750,负债合计,32,350,260
        """,
        {("货币资金", day("2024-06-30")): 5e6, ("短期借款", day("2023-12-31")): 1e6},
    ),
    "current and prior without dates": (
        "项目,本期,上年同期,同比增减(%)\n营业收入,920,800,15.0",
        {("营业收入", periods.YEAR_AGO): 800, ("营业收入|同比增减", periods.THIS_PERIOD): 15},
    ),
    "a change column amid the years": (
        "主要会计数据,2024年,2023年,本期比上年同期增减(%),2022年\n营业收入,920,800,15.0,700",
        {("营业收入|本期比上年同期增减", year(2024)): 15, ("营业收入", year(2022)): 700},
    ),
    "amounts and shares under each year": (
        "项目,2024年,,2023年,,增长率\n,金额,占比,金额,占比,\n甲,110,22%,100,25%,10%",
        {("甲", year(2023)): 100, ("甲|占比", year(2023)): 25, ("甲|增长率", year(2024)): 10},
    ),
    "management accounts": (
        """
        Management accounts March 2024,,,,,,
        £'000,,,,,,
        ,Month,,,YTD,,
        ,Actual,Budget,Prior year,Actual,Budget,Prior year
        Revenue,100,90,80,300,280,250
        """,
        {
            ("Revenue", month(2024, 3)): 100_000,
            ("Revenue", month(2023, 3)): 80_000,
            ("Revenue|Budget", span(2024, 3, 3)): 280_000,
        },
    ),
    "quarterly filing": (
        """
        "(In millions, except per share amounts)",,,,
        ,"Three Months Ended June 30,",,"Six Months Ended June 30,",
        ,2024,2023,2024,2023
        Net sales,$120,$100,$230,$190
        Earnings per share:,,,,
        Basic,$1.20,$1.00,$2.30,$1.90
        """,
        {("Net sales", span(2023, 6, 6)): 190e6, ("Basic earnings per share", span(2024, 6, 3)): 1.2},
    ),
    "Hong Kong interim report": (
        ',截至6月30日止六個月,\n,二零二四年,二零二三年\n,千港元,千港元\n,(未經審核),(未經審核)\n收益,"1,200","1,000"',
        {("收益", span(2023, 6, 6)): 1e6},
    ),
    "years under a fiscal year's title": (
        "Results for the year ended 31 March 2024,,\n,2024,2023\nRevenue,120,100",
        {("Revenue", span(2023, 3, 12)): 100},
    ),
    "long form with a unit column": (
        "entity,indicator,period,value,unit\n甲公司,营业收入,2024,120,万元\n甲公司,毛利率,2024,25,%\n乙公司,营业收入,2024,2,亿元",
        {
            ("甲公司|营业收入", year(2024)): 1.2e6,
            ("甲公司|毛利率", year(2024)): 25,
            ("乙公司|营业收入", year(2024)): 2e8,
        },
    ),
    "year written once beside its quarters": (
        "年份,季度,营业收入\n2023,一季度,100\n,二季度,120\n2024,一季度,130",
        {("营业收入", span(2023, 6, 3)): 120, ("营业收入", span(2024, 3, 3)): 130},
    ),
    "year and month as numbers": ("Year,Month,Pax\n2023,12,5\n2024,1,6", {("Pax", month(2024, 1)): 6}),
    "years as headings over months": (
        "时间,旅客量\n2023年,\n1月,100\n2024年,\n1月,120",
        {("旅客量", month(2023, 1)): 100, ("旅客量", month(2024, 1)): 120},
    ),
    "months by years": (
        "Passengers (thousands),,\nMonth,2023,2024\nJan,10,12\nFeb,11,13\nTotal,21,25",
        {("Passengers", month(2024, 2)): 13_000},
    ),
    "last year's figure beside each month": (
        "月份,收入,上年同期,同比,利润,上年同期,同比\n2024年1月,110,100,10%,12,10,20%",
        {("收入", month(2023, 1)): 100, ("利润|同比", month(2024, 1)): 20},
    ),
    "growth rows under their amounts": (
        ",2023A,2024E\n营业收入(百万元),120,150\n同比(%),20,25",
        {("营业收入", year(2024)): 150e6, ("营业收入|同比", year(2024)): 25},
    ),
    "periods inside the headers": (
        "Product,Revenue 2023,Revenue 2024\nTents,100,120\nBoots,50,40",
        {("Boots|Revenue", year(2024)): 40},
    ),
    "terminal export": (
        '证券代码,证券简称,"营业收入\n[报告期] 2024年报\n[报表类型] 合并报表\n[单位] 亿元"\n'
        "000742.SZ,澜溪科技,12.6\n\n数据来源：某终端",
        {("澜溪科技|营业收入", year(2024)): 1.26e9},
    ),
    "companies over years": (
        "指标,甲公司,,乙公司,\n,2023,2024,2023,2024\n营业收入,100,120,10,12",
        {("甲公司|营业收入", year(2024)): 120, ("乙公司|营业收入", year(2023)): 10},
    ),
    "companies as headings": (
        "项目,2023,2024\n甲公司,,\n收入,100,120\n乙公司,,\n收入,50,60",
        {("甲公司|收入", year(2024)): 120, ("乙公司|收入", year(2024)): 60},
    ),
    "a block for each branch": (
        "华东,,\n项目,2023,2024\n收入,100,120\n,,\n华南,,\n项目,2023,2024\n收入,80,90",
        {("华东|收入", year(2024)): 120, ("华南|收入", year(2024)): 90},
    ),
    "labels indented across columns": (
        ",,2023,2024\nRevenue,,,\n,Products,100,120\nNet income,,11,14",
        {("Products", year(2024)): 120, ("Net income", year(2023)): 11},
    ),
    "account codes": (
        "科目编码,科目名称,2023年,2024年\n6001,主营业务收入,100,120",
        {("主营业务收入", year(2024)): 120},
    ),
    "figures that look like years": (
        "Item,2023,2024\nEmployees,1980,2010\nStores,2020,2021\nRevenue,2010.5,2020.3",
        {("Stores", year(2024)): 2021, ("Revenue", year(2023)): 2010.5},
    ),
    "a column that looks like years": (
        "年份,员工人数\n2023,2010\n2024,2020",
        {("员工人数", year(2024)): 2020},
    ),
    "a scenario column": (
        "Month,Scenario,Revenue\n2024-01,Actual,100\n2024-01,Budget,90",
        {("Revenue", month(2024, 1)): 100, ("Revenue|Budget", month(2024, 1)): 90},
    ),
    "budget in the names": (
        "Month,Actual sales,Budget sales\n2024-01,100,90",
        {("sales", month(2024, 1)): 100, ("sales|Budget", month(2024, 1)): 90},
    ),
    "a row of units": (
        "Month,Passengers\n,thousands\n2024-01,100",
        {("Passengers", month(2024, 1)): 100_000},
    ),
    "years with a thousands mark": ('Year,Sales\n"2,023",6\n"2,024",7', {("Sales", year(2024)): 7}),
    "companies over indicators": (
        "年份,甲公司,,乙公司,\n,收入,利润,收入,利润\n2024,100,10,50,5",
        {("甲公司|利润", year(2024)): 10, ("乙公司|收入", year(2024)): 50},
    ),
    "regions with no period in common": (
        "地区,年份,收入\n华东,2023,5\n华南,2024,6",
        {("华东|收入", year(2023)): 5, ("华南|收入", year(2024)): 6},
    ),
    "actual and budget as rows": (
        "Revenue,,\n,Jan 2024,Feb 2024\nActual,10,12\nBudget,9,11",
        {("Revenue", month(2024, 2)): 12, ("Revenue|Budget", month(2024, 2)): 11},
    ),
    "a statistical bulletin": (
        """
        2024年6月份主要生产指标,,,,,
        统计指标,计算单位,本月,,当年累计,
        ,,实际完成数,比上年同月增长%,实际完成数,比上年同期增长%
        旅客运输量,万人,120,18.2,700,32.2
        """,
        {("旅客运输量", month(2024, 6)): 1.2e6, ("旅客运输量|比上年同期增长", span(2024, 6, 6)): 32.2},
    ),
    "entity and unit in the title": (
        "澜溪科技利润表（单位：万元）\n项目,2024\n收入,5",
        {("澜溪科技|收入", year(2024)): 5e4},
    ),
    "a total under the months": (
        "Year,Month,Pax\n2023,12,5\n2024,1,6\nTotal,13,11",
        {("Pax", month(2024, 1)): 6},
    ),
    "a total under the companies": (
        "代码,名称,收入,利润\n000742,澜溪科技,5,1\n600999,岚桥食品,6,2\n合计,,11,3",
        {("岚桥食品|收入", None): 6},
    ),
    "quoted cells between tabs": ('"Year"\t"Pax"\n"2024"\t"6"', {("Pax", year(2024)): 6}),
    "one label typed three ways": (
        "Year,Metric,Value\n2022,Revenue.,1\n2023,Ｒｅｖｅｎｕｅ,2\n2024, Revenue,3",
        {("Revenue", year(2022)): 1, ("Revenue", year(2023)): 2, ("Revenue", year(2024)): 3},
    ),
    "October without its zero": ("月份,收入\n2024.09,2\n2024.1,3\n2024.11,4", {("收入", month(2024, 10)): 3}),
    "months as numbers across": (
        "年份,1,2,3,4,5,6,7,8,9,10,11,12\n2024,5,6,7,5,6,7,5,6,7,5,6,8",
        {("数值", month(2024, 12)): 8},
    ),
    "a length over the dates": ("Quarter ended,Revenue\n30 Jun 2024,12", {("Revenue", span(2024, 6, 3)): 12}),
    "dates that lost their format": ("Date,Sales\n45657,7", {("Sales", day("2024-12-31")): 7}),
    "a markdown table": (
        "| 项目 | 2023 | 2024 |\n|---|---:|---:|\n| 收入 | 100 | 120 |",
        {("收入", year(2024)): 120},
    ),
    "decimal commas": ("Kennzahl;2023;2024\nUmsatz;1.234,5;1.480", {("Umsatz", year(2024)): 1480}),
    "traditional script, full width": (
        "項目,２０２４年\n營業收入（萬元）,１，４４０",
        {("營業收入", year(2024)): 14_400_000},
    ),
    "lines of metadata": (
        "股票代码,600999\nRows,1\n\n项目,2023,2024\n收入,100,120",
        {("600999|收入", year(2024)): 120},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(layout):
    text, expected = LAYOUTS[layout]
    table = read(text)
    found = figures(table)
    assert {key: found.get(key) for key in expected} == expected
    assert None not in found.values()
    assert table.warnings == []


def test_a_tables_unit_does_not_reach_ratios_counts_or_figures_per_share():
    table = read("单位：万元,\n项目,2024\n营业收入,920\n流动比率,2.06\n员工人数,310\n每股收益,0.5")
    assert [(r.value, r.unit) for r in table.records] == [
        (9_200_000, Unit("CNY", 1e4)),
        (2.06, NO_UNIT),
        (310, NO_UNIT),
        (0.5, Unit("CNY")),
    ]


def test_a_unit_column_gives_each_row_its_unit():
    table = read("指标,单位,2024\n净利润,万元,12\n毛利率,%,27.5\n客座数,座位,9")
    assert [r.unit for r in table.records] == [Unit("CNY", 1e4), Unit("%"), Unit("座位")]


def test_a_rates_change_in_a_growth_column_is_in_points():
    table = read("指标,单位,2024,同比(%)\n旅客量,万人,120,18.2\n客座率,%,83,4.4")
    assert [r.unit.name for r in table.records if r.measure] == ["%", "points"]


@pytest.mark.parametrize(
    ("line", "unit"),
    [
        ("单位：万元 币种：港币", Unit("HKD", 1e4)),
        ("单位：万元，%", Unit("CNY", 1e4)),
        ("金额：万元", Unit("CNY", 1e4)),
        ("利  润  表（单位：万元）", Unit("CNY", 1e4)),
        ("（除特别注明外，金额单位均为人民币千元）", Unit("CNY", 1e3)),
        ("（人民币百万元，百分比除外）", Unit("CNY", 1e6)),
        ("Unit: 10,000 yuan", Unit("CNY", 1e4)),
        ("All amounts in thousands of euros", Unit("EUR", 1e3)),
        ("(Dollars in millions, except per share data)", Unit("USD", 1e6)),
        ("Figures in $000s", Unit("USD", 1e3)),
        ("Results (US$m)", Unit("USD", 1e6)),
        ("单位：万吨、万元", NO_UNIT),
        ("Sales and % of total", NO_UNIT),
    ],
)
def test_a_unit_stated_above_the_table(line, unit):
    assert read(f'"{line}"\n项目,2024\n收入,5').records[0].unit == unit


def test_a_unit_stated_beside_under_or_below_the_header():
    for text in (
        "项目,2024,单位：万元\n收入,5,",
        "项目,2024\n单位：万元,\n收入,5",
        "项目,2024\n收入,5\n注：单位为万元。",
    ):
        assert figures(read(text)) == {("收入", year(2024)): 50_000}


def test_a_blank_form_field_takes_nothing_from_its_neighbour():
    table = read("利  润  表,,\n编制单位：,2024 年 6 月,单位：元\n项目,本月数,本年累计数\n收入,5,30")
    assert table.title == "利润表"
    assert figures(table) == {("收入", month(2024, 6)): 5, ("收入", span(2024, 6, 6)): 30}


def test_a_title_on_exports_is_not_an_export_stamp():
    assert read("Exports by region 2024\nRegion,Exports\nEast,5\nWest,6").records[0].period == year(2024)
    assert read("Exported on 2025-01-31\nRegion,Exports\nEast,5\nWest,6").records[0].period is None


def test_one_budget_beside_several_months_is_not_given_to_the_last():
    table = read("部门,预算,1月,2月\n销售,100,10,12")
    assert [(r.value, r.period is None) for r in table.records] == [(100, True), (10, False), (12, False)]


def test_shares_and_dollars_may_have_different_scales():
    table = read(
        '"Operations - USD ($) shares in Thousands, $ in Millions",2024\nSales,5\nDiluted (in shares),7'
    )
    assert [(r.value, r.unit.name) for r in table.records] == [(5e6, "USD"), (7000, "shares")]


def test_a_ranking_is_described_as_a_whole_and_companies_one_by_one():
    ranking = read("2024年各省GDP排名,,\n排名,省份,GDP（亿元）\n1,甲省,14\n2,乙省,13")
    assert ranking.is_ranking and figures(ranking) == {
        ("甲省|GDP", year(2024)): 14e8,
        ("乙省|GDP", year(2024)): 13e8,
    }
    panel = read(",code,name,industry,roe,eps\n0,000742,澜溪科技,软件,12,0.5\n1,600999,岚桥食品,食品,8,0.2")
    assert not panel.is_ranking
    assert panel.attributes["澜溪科技"] == {"code": "000742", "name": "澜溪科技", "industry": "软件"}


def test_a_code_holds_a_company_together_through_a_change_of_name():
    table = read(
        "代码,简称,年份,收入\n000742,澜溪股份,2023,1\n000742,澜溪科技,2024,2\n600999,岚桥食品,2024,3"
    )
    assert {entity: len(records) for entity, records in table.by_entity.items()} == {
        "澜溪科技": 2,
        "岚桥食品": 1,
    }


def test_a_files_name_and_a_filing_date_give_no_period():
    table = read(
        "名称,代码,每股收益,净利润,最新公告日期\n澜溪科技,000742,0.5,9,2024-04-20", name="澜溪2015_4.csv"
    )
    assert {r.period for r in table.records} == {None}


def test_sections_head_their_rows_and_a_blank_line_item_stays_missing():
    table = read("项目,2023,2024\n流动资产,,\n存货,1,2\n应收票据,,\n流动资产合计,1,2\n固定资产,5,6")
    assert [(r.indicator, r.block, r.value) for r in table.records[::2]] == [
        ("存货", "流动资产", 1),
        ("应收票据", "流动资产", None),
        ("流动资产合计", "流动资产", 1),
        ("固定资产", "", 5),
    ]


def test_prose_is_kept_apart_from_labels_and_figures():
    down = read("公司,年份,营业收入,点评\n甲公司,2024,120,收入增长两成，表现良好。")
    across = read("甲公司,,\n项目,2023,2024\n营业收入,100,120\n点评,,收入增长两成，表现良好。")
    for table in (down, across):
        assert [(r.entity, r.period, r.text) for r in table.remarks] == [
            ("甲公司", year(2024), "收入增长两成，表现良好。")
        ]
        assert {r.indicator for r in table.records} == {"营业收入"}


def test_warnings_name_their_cell():
    table = read("Month,Sales\n2024-01,10\n2024-02,about ten\nSpring,12\n2024-04,13\n2024-05,14")
    assert record(table, "B3").value is None
    assert [warning.split(":")[0] for warning in table.warnings] == ["A4", "B3"]


def test_a_panels_warnings_go_to_the_entity_that_they_concern():
    table = read("公司,年份,收入\n甲公司,2023,1\n甲公司,2024,2\n乙公司,2024,待定")
    assert [r.value for r in table.records] == [1, 2, None]
    assert table.warnings_of("甲公司") == [] and table.warnings_of("乙公司")[0].startswith("C4")


def test_field_codes_take_the_language_of_the_names():
    assert read("name,end_date,n_income\n澜溪科技,20241231,5").language == "zh"
    assert read("Company,Year,Net income\n澜溪科技,2024,5").language == "en"


def _csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


NAMES = ["营业收入(万元)", "净利润(万元)", "毛利率(%)", "员工人数"]
CELLS = st.one_of(st.integers(-3000, 3000), st.integers(1990, 2030), st.decimals(0, 2100, places=1))


@given(
    st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=4, max_size=4),
    st.sampled_from(
        [("2022", "2023", "2024"), ("2024Q1", "2024Q2", "2024Q3"), ("20221231", "20231231", "20241231")]
    ),
    st.permutations(range(4)),
    st.permutations(range(3)),
)
@example(
    [[0, year, 0] for year in range(1996, 2000)], ("20221231", "20231231", "20241231"), range(4), range(3)
)
def test_reordering_transposing_or_melting_a_table_changes_no_figure(values, labels, down, across):
    expected = figures(
        read(_csv([["项目", *labels], *([n, *row] for n, row in zip(NAMES, values, strict=True))]))
    )
    assert len(expected) == 12
    rows = [
        ["项目", *(labels[c] for c in across)],
        *([NAMES[r], *(values[r][c] for c in across)] for r in down),
    ]
    long = [["指标", "期间", "数值"], *([NAMES[r], labels[c], values[r][c]] for r in down for c in across)]
    for shape in (rows, zip(*rows, strict=True), long):
        assert figures(read(_csv(shape))) == expected
