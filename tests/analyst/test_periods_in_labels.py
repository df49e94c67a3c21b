"""Periods and units that only a neighbouring row or column states. All invented, and worked by hand."""


def test_rows_that_add_up_to_a_total_have_its_unit(write):
    text = write("项目,2023年,2024年", "硬件,600,720", "软件,400,380", "合计（万元）,1000,1100").text
    assert "720万元" in text
    assert "380万元" in text


def test_a_row_outside_the_sum_does_not_get_the_totals_unit(write):
    rows = ("客户数,50,64", "硬件,600,720", "软件,400,380", "合计（万元）,1000,1100")
    text = write("项目,2023年,2024年", *rows).text
    assert "720万元" in text
    assert "64万元" not in text


def test_an_undated_column_beside_its_dated_twin_is_for_the_later_date(write):
    rows = ("制造业,900,1.50%,1.20%", "建筑业,600,0.80%,0.90%", "农业,100,0.10%,0.10%")
    text = write("行业,2025年6月末贷款余额（亿元）,不良率,2024年末不良率", *rows).text
    assert "1.50%" in text
    assert "上升0.30个百分点" in text


def test_a_year_of_quarters_is_set_against_the_years_target(write):
    text = write("$000,Q1 2024,Q2 2024,Q3 2024,Q4 2024,FY Target", "Revenue,200,250,250,400,1000").text
    assert "10.0%" in text  # 1,100 against 1,000
    assert "below" not in text


def test_a_period_at_the_start_of_a_row_label_dates_the_row(write):
    rows = (
        "一季度单量（万单）,100,80",
        "二季度单量（万单）,120,72",
        "一季度准时率（%）,97,95",
        "二季度准时率（%）,98,94",
    )
    text = write("指标,甲仓,乙仓", *rows).text
    assert "环比增长20.0%" in text
    assert "环比下降10.0%" in text


def test_the_only_part_that_moved_against_the_total_is_told(write):
    rows = ("东区,5000,8.0", "西区,3000,6.0", "南区,1500,5.0", "北区,500,-10.0", "全市,10000,5.9")
    text = write("2024年各区生产总值", "地区,生产总值（亿元）,比上年增长（%）", *rows).text
    assert "北区" in text
    assert "下降10.0%" in text


def test_a_return_is_for_its_year_and_not_at_its_end(write):
    rows = ("Alder,6.0,9.5,400", "Birch,4.0,-2.5,250", "Cedar,5.0,3.0,120")
    text = write("Fund,2023 return (%),2024 return (%),Net assets 2024 ($m)", *rows).text
    assert "9.5%" in text
    assert "9.5% at the end" not in text


def test_a_projects_spending_so_far_is_neither_under_budget_nor_for_the_half_year(write):
    header = "项目名称,预算（万元）,5月底累计支出（万元）,6月底累计支出（万元）,6月底进度"
    text = write(header, "仓库,1500,780,1035,72%", "光伏,1200,350,420,40%", "官网,80,61,84,100%").text
    assert "69.0%" in text  # 1,035 of 1,500
    assert "比预算低" not in text
    assert "上半年" not in text


def test_the_end_of_the_month_is_said_once(write):
    rows = ("2025年1月,812", "2025年2月,790", "2025年3月,731")
    assert "月末月末" not in write("月份,月末库存（万㎡）", *rows).text


def test_bands_of_days_are_in_the_tables_currency(write):
    rows = ("Not yet due,900,800", "1-30 days,200,300", "Over 30 days,150,160", "Total,1250,1260")
    assert "$300,000" in write("Age,30 June 2024 ($000),30 September 2024 ($000)", *rows).text


def test_money_received_takes_the_tables_unit(write):
    rows = ("翠湖苑,820,779", "金桂园,640,544", "江南里,510,469", "合计,1970,1792")
    assert "实收合计为1,792万元" in write("单位：万元,,", "小区,应收,实收", *rows).text
