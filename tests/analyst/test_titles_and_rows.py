"""What a title or a row shows the figures to be. Invented tables, worked by hand."""

import pytest

CASES = {
    "a year's title with a day in it": (
        (
            "2026年预算执行情况（截至6月30日）",
            "科目,年初预算,已执行,剩余预算",
            "人员经费,1200,600,600",
            "公用经费,300,120,180",
        ),
        "2026年6月末人员经费已执行为600，占预算的50.0%",
        "2026年人员",
    ),
    "a report to October is not October's": (
        ("Budget report to October 2026", "Line,Budget,Actual", "Staff,1200,1020", "Rent,240,216"),
        "1,020 on 31 October 2026, or 85.0% of the budget",
        "in October",
    ),
    "balances are not their movement": (
        ("Headcount movement", "Team,Opening,Joiners,Closing", "A,40,4,44", "B,60,6,66", "Total,100,10,110"),
        "The total rose 10.0%",
        "headcount movement rose",
    ),
    "a title that is no quantity": (
        ("Top customers (£000)", "Customer,2026,2025", "Ash,800,600", "Elm,300,400", "Total,1100,1000"),
        "The total rose 10.0% to £1.1 million",
        "Total Top customers",
    ),
    "actuals are not the budget of the title": (
        ("Budget vs actual", "Category,Budget,Actual,% used", "Venue,300,330,110%", "Ads,150,90,60%"),
        "Ads came to 90, below budget by 60",
        "highest for Venue, at 330",
    ),
    "years under a title's months": (
        ("Visitors, January to August", "Site,2025,2026", "Castle,1200,1320", "Museum,800,760"),
        "January-August 2026",
        "in 2026",
    ),
    "years to June": (
        ("Offences, 12 months to June", "Year,Offences", "2025,2000", "2026,2100"),
        "in the year to June 2026",
        "in 2026",
    ),
    "a title's date of issue cuts no year": (
        ("Offences, updated June", "Year,Offences", "2024,2000", "2025,2100"),
        "2,100 in 2025",
        "June 2025",
    ),
    "a forecast whose months have passed": (
        ("现金流量预测表（万元）", "项目,2025年10月,2025年11月", "销售回款,900,1200"),
        "2025年10月（预测）",
        "环比",
    ),
    "a budget with no actuals": (
        ("2025 budget", ",Jan,Feb", "Revenue,500,550", "Net profit,40,45"),
        "On the forecast figures",
        "rose",
    ),
    "Monday is no month": (
        ("Employee,Mon,Tue,Total", "Khan,8,9,17", "Li,8,10,18", "Ross,4,4,8"),
        "Total was highest for Li, at 18",
        "August",
    ),
    "a shop's opening month is not its figures'": (
        ("门店,开业月份,员工数", "甲店,2025年3月,9", "乙店,2025年8月,7", "丙店,2026年2月,6"),
        "甲店最高，为9",
        "2025年3月",
    ),
    "nor is a loan's maturity": (
        ("Facility,Limit,Drawn,Maturity", "RCF,50,20,Jun 2028", "Term loan,80,80,Jun 2029"),
        "higher for Term loan, at 80",
        "2028",
    ),
    "years of registration": (
        ("Fleet by registration year", "Year,Vehicles", "2022,18", "2023,25", "2024,9"),
        "highest for 2023, at 25",
        "fell",
    ),
    "years of maturity": (
        (",2031,2032,2033+", "Bonds,10,250,600", "Loans,50,50,20"),
        "250",
        "forecast",
    ),
    "intakes that are still enrolled": (
        ("在校生人数", "学院,2025级,2026级,合计", "工学院,900,950,1850", "文学院,350,300,650"),
        "工学院较高，为1,850",
        "同比",
    ),
    "prior years are no one year": (
        ("Project,Prior years,2025,2026", "ERP,400,900,990", "Fleet,200,200,210"),
        "990",
        "400",
    ),
    "a version is no figure": (
        ("Version,Released,Installs", "3.1,2026-05-04,120", "3.2,2026-07-15,180", "3.3,2026-09-01,95"),
        "highest for 3.2, at 180",
        "Version increased",
    ),
    "the smallest cut is not the highest": (
        ("期限,调整后(%),调整幅度(BP)", "活期,0.10,-5", "一年,1.10,-25", "三年,1.50,-30"),
        "三年最高，为1.50%",
        "从调整幅度看",
    ),
    "a change in percentages is not one": (
        ("Poll (%)", "Party,Support,Change since June", "Red,34,-2", "Blue,30,1", "Green,12,3"),
        "highest for Red, at 34%",
        "at 3%",
    ),
    "a plant's power is not the economy's": (
        ("月份,用电量(千瓦时)", "1月,5000", "2月,5500"),
        "10.0%",
        "宏观",
    ),
    "an average of three months is no year": (
        ("Month,2025,2026", "Jan,55%,58%", "Feb,60%,63%", "Mar,64%,71%", "Apr,74%,", "Full year,73%,64%"),
        "7 percentage points year on year to 71% in March 2026",
        "64% in 2026",
    ),
    "a total that waits for its last part": (
        ("Year,Interim,Final,Total", "2023,4,8,12", "2024,5,10,15", "2025,5,,5"),
        "rose 25.0% to 15 in 2024",
        "fell",
    ),
    "years of intake": (
        ("Start year,Starts,Completion rate", "2023,95,74%", "2024,110,28%", "2025,120,0%"),
        "highest for 2023, at 74%",
        "fell",
    ),
    "months of closing": (
        ("Pipeline by close month", "Month,Deals", "Oct 2025,12", "Nov 2025,18", "Dec 2025,7"),
        "highest for Nov 2025, at 18",
        "fell",
    ),
    "months after the title's date": (
        ("Bookings as at 1 October 2025", "Month,Rooms", "Oct 2025,2100", "Nov 2025,1300"),
        "2,100 in October 2025 (forecast)",
        "fell",
    ),
    "targets are no results": (
        ("Sales targets 2025", "Rep,Q1,Q2", "Ann,100,110", "Bob,80,90"),
        "on the forecast figures",
        "rose",
    ),
    "a variance is no profit": (
        ("Variance to budget", "Line,Aug,Sep", "Revenue,-30,25", "Net profit,-18,3"),
        "profit variance came to 3, against -18",
        "loss",
    ),
    "January, then December": (
        ("Plan,Members Jan,Members Dec", "Standard,800,920", "Premium,210,180", "Student,150,260"),
        "at 920",
        "month on month",
    ),
    "weeks by years": (
        ("Week,2024,2025", "Week 1,120,150", "Week 2,300,330"),
        "10.0% year on year to 330 in week 2 of 2025",
        "no usable",
    ),
    "a row for the year to date does not hide its months": (
        ("Month,Hours", "May,900", "June,630", "Year to date,1530"),
        "30.0% month on month to 630",
        "1,530",
    ),
    "the least fine is not the highest": (
        ("网点,单量,罚款", "城东,120,-600", "城西,90,-1400", "城南,70,-100"),
        "城东最高，为120",
        "-100",
    ),
    "yen do not outrank pounds": (
        ("Sales by market (local currency)", "Market,2024,2025", "Japan,4000,4200", "UK,280,308", "US,50,49"),
        "UK rose 10.0% to 308",
        "highest",
    ),
    "answers that add up to more than all": (
        ("原因,人数,比例", "薪酬,72,60%", "发展,54,45%", "家庭,42,35%", "合计,168,140%"),
        "薪酬为72",
        "42.9%",
    ),
    "payments do not outrank a balance": (
        ("Cash position", "Month,Receipts,Payments,Balance", "May,580,360,200", "June,350,410,140"),
        "410",
        "highest",
    ),
    "a portfolio's return is no total": (
        ("Year,Portfolio,Benchmark,Value", "2024,12.0%,14.1%,1120", "2025,5.0%,4.0%,1176"),
        "ortfolio",
        "the total",
    ),
    "indices make no margin": (
        ("Results indexed to 2023 = 100", ",2023,2024,2025", "Revenue,100,120,132", "Net profit,100,104,90"),
        "132",
        "margin",
    ),
    "staff are no sales": (
        ("Staff by function", "Function,2024,2025", "Sales,400,460", "Research and development,300,330"),
        "Staff by function",
        "R&D expenses",
    ),
    "places do not rise or fall": (
        ("Peer ranking", "Measure,2024,2025", "Revenue,4,2", "Net margin,9,11"),
        "stood at 2 in 2025 (against 4 in 2024)",
        "%",
    ),
    "a store's average is not the company's": (
        ("Average per store (£000)", ",2024,2025", "Revenue,800,760", "Net profit,60,48"),
        "Average per store: ",
        "Growth:",
    ),
    "rates of growth with their own signs": (
        ("主要指标同比增长", "指标,2024年,2025年", "营业收入,12.0%,8.0%"),
        "2025年营业收入同比增长8.0%",
        "下降4",
    ),
    "growth on the month is not on the year": (
        ("Month-on-month growth (%)", ",2025-07,2025-08", "Revenue,2.0,3.0"),
        "3.0%",
        "year on year",
    ),
    "changes are no profits": (
        ("同比增减额（万元）", "项目,二季度,三季度", "营业收入,-150,320", "净利润,-45,30"),
        "净利润差额为30万元",
        "扭亏",
    ),
    "a net of answers is no answer": (
        ("Answer,2025 (n=388)", "Very likely,38%", "Likely,33%", "Unlikely,29%", "Net likely,71%"),
        "highest for Very likely in 2025, at 38%",
        "n=388",
    ),
    "a count below the total": (
        (
            "Cost per student ($)",
            ",2024,2025",
            "Teaching,7200,7500",
            "Buses,600,640",
            "Total,7800,8140",
            "Roll,4000,3800",
        ),
        "5.0% to 3,800",
        "$3,800",
    ),
    "a group that is smaller than its best division": (
        (
            "Profit by division (£m)",
            "Division,2025,2024",
            "Shops,42,38",
            "Web,-6,-11",
            "Vans,3,-2",
            "Group,39,25",
        ),
        "£42 million",
        "came Group",
    ),
    "a unit for the first of two things": (
        ("Time on site (seconds) and sessions", "Device,Sessions,Time", "Mobile,5600,90", "Desktop,2800,220"),
        "5,600",
        "5,600 seconds",
    ),
    "cash that is taken off debt": (
        (",2024,2025", "Gross debt,620,700", "Cash,(120),(90)", "Net debt,500,610"),
        "25.0% to 90",
        "-90",
    ),
    "one row's loss keeps the row's name": (
        ("Profit by division", "Division,2025,2024", "Shops,420,380", "Web,-120,-100", "Total,300,280"),
        "Web widened 20.0% to 120",
        "the loss widened",
    ),
    "a month's fall is not against a year's rise": (
        ("月份,门诊,专家,急诊,合计,去年同期", "8月,300,100,70,470,460", "9月,290,110,50,450,440"),
        "同比增长2.3%",
        "相反",
    ),
    "the week is not one of its days": (
        ("KPI,Mon,Tue,Wed,Week", "Picked,420,450,390,1260", "Late,3,5,0,8"),
        "Picked ranked 1st of 3",
        "of 4",
    ),
    "balances do not outrank their movements": (
        ("项目,A类,C类", "报告期期初份额总额,520,180", "总申购份额,60,95", "报告期期末份额总额,490,155"),
        "490",
        "最高",
    ),
}


@pytest.mark.parametrize(("rows", "said", "unsaid"), CASES.values(), ids=CASES)
def test_what_is_said_and_what_is_not(write, rows, said, unsaid):
    result = write(*rows)
    assert said in result.text
    assert unsaid not in str(result).partition("\n")[2]
