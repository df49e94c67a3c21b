"""Sums that are chance, and last steps that are not the table's course. All invented, and worked by hand."""


def test_a_row_that_sums_the_rest_in_one_column_of_four_is_no_total(write):
    rows = ("Build,110,25,15,120", "Sell,70,12,22,60", "Serve,40,10,10,40", "Run,21,1,2,20")
    text = write("Team,Headcount at start,Joiners,Leavers,Headcount at end", *rows).text
    assert "highest for Build" in text
    assert "of the total" not in text


def test_a_row_that_sums_the_rest_in_every_column_is_the_total(write):
    rows = ("Sell,70,60", "Serve,40,40", "Run,21,20", "Northfield,131,120")
    assert "53.4% of the total" in write("Team,Desks,Phones", *rows).text  # 70 of 131


def test_a_column_that_sums_two_others_in_one_row_of_three_is_no_total(write):
    rows = ("板材,120,80,150,50", "螺丝,900,300,400,800", "线材,500,300,250,550")
    assert "占比" not in write("物料,期初库存,本期入库,本期出库,期末库存", *rows).text


def test_a_running_total_keeps_its_own_name(write):
    text = write("2024年税务局收入", "月份,累计收入（亿元）", "1-2月,50", "1-3月,80", "1-4月,110").text
    assert "收入为110亿元" in text
    assert "营业收入" not in text


def test_a_month_is_not_measured_from_another_season(write):
    rows = [f"{month}月,{400 + 30 * month},{410 + 30 * month if month < 9 else ''}" for month in range(1, 13)]
    text = write("用电量（千瓦时）", "月份,2023年,2024年", *rows).text
    assert "同比增长1.6%" in text  # 650 against 640
    assert "2023年1月" not in text


def test_a_last_step_against_the_course_is_dated_in_the_verdict(write):
    days = zip(range(1, 7), (90, 130, 170, 100, 42, 48), strict=True)
    text = write("Date,Smog index", *(f"2024-12-0{day},{value}" for day, value in days)).text
    assert "On 6 December 2024, Smog index" in text


def test_one_branchs_fall_is_not_an_unfinished_year(write):
    loans = {"Central": (180, 176, 171), "East": (54, 59, 66), "North": (71, 64, 38)}
    rows = [f"{2022 + at},{name},{n},{n + 10}" for name, ns in loans.items() for at, n in enumerate(ns)]
    text = write("Year,Branch,Lendings,Visits", *rows, entity="North").text
    assert "fell to 38 in 2024 from 64" in text


def test_down_the_months_the_closing_balance_leads(write):
    rows = ("Jan 2024,380,210,400,190", "Feb 2024,190,260,370,80", "Mar 2024,80,480,360,200")
    text = write("Month,Opening balance,Cash in,Cash out,Closing balance", *rows).text
    assert "rose 150.0% month on month to 200" in text
    assert "Opening" not in text


def test_a_column_of_points_keeps_its_name(write):
    text = write("Team,Wins,Pts", "Ashby,9,29", "Brigg,8,26", "Carlton,5,19").text
    assert "Pts were highest for Ashby, at 29" in text


def test_provisional_figures_are_said_to_be(write):
    text = write("Year,Waste (tonnes)", "2022,980", "2023,972", "2024 (provisional),935").text
    assert "figures for 2024 as provisional" in text


def test_the_one_overspend_is_told_among_larger_savings(write):
    rows = ("甲,100,70", "乙,100,75", "丙,100,80", "丁,100,85", "戊,100,108", "合计,500,418")
    assert "戊为108万元，比预算高8.0%" in write("单位：万元", "项目,预算数,决算数", *rows).text


def test_a_word_for_no_change_is_no_growth(write):
    rows = ("东山,42.6,增长12.5%", "古城,68.3,增长25.0%", "湿地,15.2,下降6.3%", "海港,11.8,持平")
    written = write("景区,游客（万人次）,同比", *rows)
    assert "湿地降幅最大，同比下降6.3%" in written.text
    assert not written.warnings
