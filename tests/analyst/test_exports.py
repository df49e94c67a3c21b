"""Habits of vendors' exports, on invented figures. The expected values are worked by hand."""

import io

import pytest

import jiedu
from jiedu.errors import OptionError


def test_a_null_date_does_not_make_a_half_year_a_quarter(write):
    text = write(
        "报表日期,20230630,20230331,20221231,20220630,19700101",
        "营业收入,880,450,1700,800,0",
        "净利润,350,180,600,280,0",
    ).text
    assert "2023年上半年营业收入为880，同比增长10.0%" in text
    assert "单看2023年第二季度，营业收入为430" in text


def test_opening_balances_and_the_parent_company_give_way(write):
    result = write(
        "Stkcd,Accper,Typrep,B001101000,B002000000",
        "000742,2021-12-31,A,500,40",
        "000742,2022-01-01,A,500,40",
        "000742,2022-12-31,B,90,70",
        "000742,2022-12-31,A,600,30",
        "000742,2023-01-01,A,600,30",
    )
    assert "Revenue rose 20.0% to 600 in 2022" in result.text
    assert not result.warnings


def test_figures_accumulate_to_a_march_year_end(write):
    text = write(
        "Item,2022-06-30,2022-09-30,2022-12-31,2023-03-31,2023-06-30,2023-09-30,2023-12-31",
        "Revenue,100,210,320,440,110,230,352",
    ).text
    assert "rose 10.0% year on year to 352 in April-December 2023" in text
    assert "alone, revenue rose 10.9% year on year to 122" in text


@pytest.mark.parametrize("values", ["20,22,30,200,21,24,33", "100,104,108,112,103,107,111"])
def test_a_seasonal_peak_is_not_a_year_end(write, values):
    header = "Item,2022-06-30,2022-09-30,2022-12-31,2023-03-31,2023-06-30,2023-09-30,2023-12-31"
    assert (
        f"to {values.split(',')[-1]} in the fourth quarter of 2023" in write(header, f"Revenue,{values}").text
    )


def test_a_statement_headed_by_every_third_month_is_quarterly(write):
    text = write(
        ",Jun-22,Sep-22,Dec-22,Mar-23,Jun-23",
        "Sales,500,520,540,530,550",
        "Operating profit,90,91,95,92,99",
        "Net profit,60,61,64,62,66",
    ).text
    assert "Sales rose 10.0% year on year to 550 in the second quarter of 2023" in text


def test_growth_rates_under_bare_dates_are_year_to_date(write):
    text = write("报告日期,2020-09-30,2020-06-30,2020-03-31", "主营业务收入增长率(%),-4.2,-9.8,-21.0").text
    assert "2020年前三季度主营业务收入同比下降4.2%" in text


def test_the_date_under_ttm_is_not_a_half_year(write):
    text = write(
        "Fiscal Year,TTM,FY 2023,FY 2022",
        'Period Ending,"Jun 30, 2024","Dec 31, 2023","Dec 31, 2022"',
        "Revenue,950,960,800",
    ).text
    assert "rose 20.0% to 960 in 2023" in text
    assert "trailing twelve months, the table shows revenue of 950" in text


def test_a_report_is_dated_by_its_last_day(write):
    rows = ("报表期起始日,报表期截止日,营业收入", "20170101,20170930,900", "20160101,20160930,750")
    assert "2017年前三季度营业收入为900，同比增长20.0%" in write(*rows).text


def test_series_are_named_above_their_ids(write):
    text = write(
        "指标名称,社会消费品零售总额:当月值,CPI:当月同比",
        "频率,月,月",
        "单位,亿元,%",
        "指标ID,M0000001,M0000002",
        "2022-10-31,400,2.1",
        "2023-09-30,390,0.0",
        "2023-10-31,430,-0.2",
    ).text
    assert "2023年10月为430亿元，同比增长7.5%" in text


def test_routes_take_the_name_and_unit_of_their_measure(write):
    result = write(
        "指标,2024年7月,同比(%),2024年累计,累计同比(%)",
        "可用座公里（百万）,3300,8.5,20500,24.0",
        "国内,2300,-2.0,14600,4.0",
        "国际,1000,48.0,5900,150.0",
        "收入客公里（百万）,2700,16.0,16400,38.0",
        "国内,1900,5.0,11900,16.0",
        "国际,800,60.0,4500,190.0",
        "客座率（%）,81.8,5.3,80.0,8.1",
    )
    for said in ("国际收入客公里为8亿，同比增长60.0%", "2024年1-7月收入客公里为164亿", "同比上升5.3个百分点"):
        assert said in result.text
    assert not result.warnings


def test_a_heading_may_start_over_a_column_of_ranks(write):
    text = write(
        "机场,旅客吞吐量（人次）,,,货邮吞吐量（吨）,,",
        ",名次,本期完成,上年同期,名次,本期完成,上年同期",
        "云州,1,600,500,2,20,10",
        "海门,2,300,400,1,30,40",
        "江城,3,100,100,3,5,5",
    ).text
    assert "从旅客吞吐量看，本期云州最高，为600人次" in text


def test_a_price_index_on_last_year_gives_inflation(write):
    text = write(
        "指标,2024年3月,2024年2月,2023年3月", "居民消费价格指数(上年同月=100),100.1,100.7,100.9"
    ).text
    assert text == "居民消费价格指数同比涨幅收窄。2024年3月为100.1，同比上升0.1%，上月同比上升0.7%。"


def test_real_growth_comes_from_the_index(write):
    text = write(
        "指标,2022年,2021年", "国内生产总值(亿元),1100,1000", "国内生产总值指数(上年=100),103.0,108.4"
    ).text
    assert "同比增长3.0%，上年同比增长8.4%" in text
    assert "10.0%" not in text


def test_a_running_total_keeps_its_own_span_and_rate(write):
    text = write(
        "指标,2019年11月,2019年10月",
        "港口吞吐量当期值(万吨),530,570",
        "港口吞吐量累计值(万吨),6070,5540",
        "港口吞吐量同比增长(%),6.0,5.4",
        "港口吞吐量累计增长(%),8.1,8.4",
    ).text
    assert "2019年1-11月港口吞吐量为6,070万吨，同比增长8.1%" in text


def test_prices_are_told_by_their_close(write):
    text = write(
        "Date,Open,High,Low,Close,Volume",
        "2024-05-29,9,11,9,10,300",
        "2024-05-30,10,13,10,12.5,900",
        "2024-05-31,12,12,10,11,500",
    ).text
    assert text.startswith("The price has risen since 29 May 2024. The closing price fell 12.0% to 11.00")
    assert "a high of 12.50 on 30 May 2024" in text
    assert "Open" not in text


def test_a_current_ratio_headed_as_a_percentage(write):
    assert "流动比率为1.45，" in write("报告日期,2020-12-31,2019-12-31", "流动比率(%),1.45,1.62").text
    assert "流动比率为145%，" in write("报告日期,2020-12-31,2019-12-31", "流动比率(%),145,162").text


def test_one_field_has_two_scales_in_two_of_a_vendors_tables(write):
    assert "CNY 8.5 million" in write("code,net_profits,profits_yoy,eps_yoy", "000742,850,4,4").text
    assert "CNY 850 million" in write("code,net_profits,business_income,bips", "000742,850,4000,4").text


def test_a_printed_rate_that_may_hide_a_loss_is_not_growth(write):
    text = write("年份,营业收入增长率(%),净利润增长率(%)", "2024,3.0,135.0").text
    assert "净利润增长率为135.0%，可能涉及亏损" in text


def test_flags_and_codes_of_statistical_offices(write):
    assert "fell to 3.2 in 2022 from 3.7" in write("TIME,2021,2022", "Jobless rate,3.7 b,3.2 p").text
    text = write("Series Name,2021 [YR2021],2022 [YR2022]", "Exports (% of GDP),10.8,12.2").text
    assert "rose 1.4 percentage points to 12.2% in 2022" in text


def test_cash_used_is_an_outflow_whichever_sign_is_printed(write):
    for cells in ("210,270", "-210,-270"):
        assert (
            "came to -270 in 2023"
            in write(",2022,2023", f"Net cash used in operating activities,{cells}").text
        )


def test_an_interim_balance_sheet_is_set_against_a_september_year_end(write):
    text = write(
        ',"Jun. 29, 2024","Sep. 30, 2023"', "Total current assets,90,150", "Total current liabilities,100,100"
    ).text
    assert "fell to 0.90 on 29 June 2024 from 1.50 at the end of September 2023" in text


def test_operating_profit_that_went_the_other_way(write):
    text = write(",2017,2018", "Revenue,900,1100", "Operating income,200,300", "Net income,200,160").text
    assert "By contrast, operating income rose 50.0% to 300" in text


def test_a_broker_is_not_judged_on_leverage(write):
    text = write(
        "项目,2023年", "营业收入,120", "手续费及佣金净收入,55", "资产总计,3200", "负债合计,2550"
    ).text
    assert "金融企业" in text
    assert "偏高" not in text


def test_a_monthly_report_gives_the_year_so_far(write):
    text = write(
        "2024年6月经营月报（单位：万元）",
        "部门,本月实际,本月预算,累计实际,全年预算",
        "华东,120,100,700,1400",
        "华南,80,110,500,1100",
        "西部,50,40,300,500",
        "合计,250,250,1500,3000",
    ).text
    assert "2024年上半年合计为1,500万元，完成全年预算的50.0%" in text


def test_a_unit_price_keeps_its_divisor(write):
    assert "496元/兆瓦时" in write("项目,2023年,2024年", "上网电价(元/兆瓦时),510,496").text


def test_a_shell_that_takes_over_a_business_has_not_changed_its_unit(write):
    sales = (1900, 750, 33, 72, 66, 70, 990000, 1030000)
    result = write("年份,营业收入(万元)", *(f"{2005 + n},{value}" for n, value in enumerate(sales)))
    assert "2012年营业收入为103亿元" in result.text
    assert not result.warnings


def test_warnings_follow_the_language_of_the_commentary(write):
    rows = ("年份,营业收入(万元)", "2022,52000", "2023,54000", "2024,5.6")
    assert "B4处疑似单位变化" in write(*rows).warnings[0]
    assert "Likely unit change" in write(*rows, lang="en").warnings[0]


def test_many_entities_written_in_runs_give_the_same_file(write):
    rows = ["公司,年份,营业收入", *(f"公司{n},{y},{n + y % 10}" for n in range(310) for y in (2023, 2024))]
    whole, in_runs = write(*rows), write(*rows, format="json")
    assert in_runs.render() == whole.render("json")
    assert (len(in_runs), in_runs[309].text) == (310, whole[309].text)


def test_an_open_file_a_code_as_a_number_and_a_misspelt_option():
    content = b"code,year,revenue\n000742,2023,400\n000742,2024,480\n000743,2024,1"
    assert "rose 20.0%" in jiedu.write(io.BytesIO(content), entity=742).text
    with pytest.raises(OptionError, match="langauge"):
        jiedu.write(io.BytesIO(content), langauge="zh")


def test_a_currency_column_is_not_the_unit_of_a_ratio(write):
    text = write(
        "SECURITY_NAME_ABBR,REPORT_DATE,CURRENCY,TOTALOPERATEREVE,XSMLL,LD",
        "青岚医疗,2024-03-31,CNY,410,63.4,4.1",
        "青岚医疗,2023-12-31,CNY,1600,65.0,4.0",
        "青岚医疗,2023-03-31,CNY,350,66.0,4.4",
    ).text
    for said in ("毛利率为63.4%，同比下降2.6个百分点", "流动比率为4.10，", "累计数"):
        assert said in text


def test_a_filing_in_two_currencies_keeps_its_scale(write):
    text = write(
        '"STATEMENTS OF INCOME ¥ in Thousands, $ in Thousands"' + ",12 Months Ended" * 3,
        ',"Dec. 31, 2022 CNY (¥)","Dec. 31, 2022 USD ($)","Dec. 31, 2021 CNY (¥)"',
        "Revenue,9600,1400,8000",
    ).text
    assert "rose 20.0% to CNY 9.6 million" in text


def test_an_industry_total_keeps_its_official_rate(write):
    text = write(
        "指标,2023年10月,2022年10月", "营业收入_累计值(亿元),900,1000", "营业收入_累计增长(%),0.3,7.6"
    ).text
    assert "2023年1-10月营业收入为900亿元，同比增长0.3%" in text


def test_an_index_on_last_month_gives_the_monthly_change(write):
    text = write("指标,2024年3月,2024年2月,2023年3月", "食品价格指数(上月=100),96.8,103.3,98.6").text
    assert "为96.8，环比下降3.2%" in text


def test_owners_are_named_with_what_is_theirs(write):
    rows = (
        ",2023,2022",
        "Profit for the year,70,100",
        "Profit attributable to:,,",
        "Owners of the parent,60,80",
    )
    assert "attributable to shareholders fell 25.0% to 60" in write(*rows).text


def test_unknown_fields_do_not_outvote_revenue_on_the_basis(write):
    text = write(
        "报告期,营业收入,净利润,营业利润,利润总额,BPS,AAA,BBB,CCC",
        "2024-03-31,410,80,90,91,9.1,5,5,5",
        "2023-12-31,1600,300,350,351,8.9,5,5,5",
        "2023-03-31,350,70,80,81,8.3,5,5,5",
    ).text
    assert "累计数" in text
    assert "数值" not in text


def test_an_index_on_a_fixed_base_is_not_one_on_last_year(write):
    text = write("年份,同比(上年=100),定基(2020年=100)", "2023,101.0,110.0", "2024,102.0,112.2").text
    assert "12.2%" not in text
    assert "为112.2" in text


def test_a_net_item_keeps_its_sign(write):
    assert "为-410" in write("项目,2023年,2024年", "其他营业外收入和支出,-12,-410").text


def test_negative_book_value_is_negative_equity(write):
    text = write(",2017,2018", "Book value per share,-4.4,-8.8", "Current ratio,1.8,1.4").text
    assert text.startswith("Shareholders' equity is negative")


def test_a_tiny_ratio_that_halved_is_not_flat(write):
    assert "0.002次，低于上年的0.004次" in write("项目,2018年,2019年", "总资产周转率,0.004,0.002").text


def test_three_tiers_under_one_corner_are_one_header(write):
    rows = (
        "指标,旅客,,货邮,",
        ",进港,出港,进港,出港",
        ",万人,万人,吨,吨",
        "2023年,10,20,5,6",
        "2024年,11,30,5,7",
    )
    assert "30万人，同比增长50.0%" in write(*rows).text


def test_markets_under_headings_are_not_routes(write):
    result = write(
        "项目,2023年,2024年",
        *("收入：,,", "国内,60,66", "国外,40,54", "合计,100,120"),
        *("成本：,,", "国内,30,33", "国外,20,30", "合计,50,63"),
    )
    assert "为120，同比增长20.0%" in result.text
    assert not result.warnings
