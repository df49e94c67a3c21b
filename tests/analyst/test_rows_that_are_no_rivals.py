"""Rows and columns that must stay out of a ranking or a ratio. All invented, and worked by hand."""


def test_others_take_no_place_among_companies(write):
    rows = ("甲能源,84,60", "乙科技,48,24", "丙动力,37,31", "其他,42,30")
    text = write("企业,2024年出货量（GWh）,2023年出货量（GWh）", *rows, entity="丙动力").text
    assert "3家中的第3位" in text


def test_eliminations_and_a_subtotal_of_the_largest_are_not_ranked(write):
    rows = ("Pumps,210,0.30", "Valves,150,0.20", "Seals,80,0.25", "Corporate and eliminations,-40,")
    assert "eliminations at" not in write("Segment,Revenue ($m),Defects", *rows, "Group,400,0.26").text
    rows = ("Alder,50", "Birch,40", "Cedar,20", "Three largest customers,110", "Other customers,45")
    assert "highest for Alder" in write("Customer,Revenue ($m)", *rows).text


def test_a_row_that_sums_the_next_few_is_left_aside(write):
    rows = ("粮食,1100,540", "稻谷,600,280", "小麦,300,140", "玉米,200,120", "油菜籽,140,22", "棉花,30,3")
    assert "不计粮食，从播种面积看，稻谷最高" in write("作物,播种面积（万亩）,总产量（万吨）", *rows).text


def test_one_segments_lines_are_not_ranked_against_each_other(write):
    rows = ("对外交易收入,520,310,86", "分部利润,58,6,14", "分部资产,880,240,110")
    assert (
        "最高"
        not in write("2024年度分部信息（单位：万元）", "项目,制造,贸易,服务", *rows, entity="服务").text
    )


def test_a_cost_centres_code_is_no_actual(write):
    rows = ("410,IT,92000,85000", "420,Facilities,41000,46000", "430,Legal,38000,20000")
    assert "IT came to 92,000, above budget by 7,000" in write("Cost centre,Name,Actual,Budget", *rows).text


def test_a_unit_stated_only_over_the_target_holds_for_the_actuals(write):
    rows = ("华北,4000,920,1080,2000", "华东,6000,1400,1600,3000")
    text = write("区域,全年任务（万元）,一季度,二季度,累计完成", *rows).text
    assert "1,080万元" in text
    assert "0.005%" not in text


def test_a_unit_alone_under_the_header_holds_for_the_table(write):
    rows = ("€000,,", "Cash,620,1480", "Inventories,2150,1720", "Total assets,2770,3200")
    assert "€2.77 million" in write("Balance sheet,31 Dec 2025,31 Dec 2024", *rows).text


def test_the_month_leads_beside_the_year_to_date(write):
    header = ",Actual,Budget,YTD Actual,YTD Budget"
    text = write("Month ended 30 September 2025 (£000)", header, "Revenue,1240,1300,11450,11200").text
    assert "£1.24 million in September 2025, below budget by £60,000" in text
    assert "above budget by £250,000" in text


def test_a_quota_before_its_bookings_is_their_target(write):
    rows = ("Ana,600,732,610", "Ben,550,484,550", "Cy,500,355,400")
    text = write("Rep,Q3 quota ($k),Q3 bookings ($k),Q2 bookings ($k)", *rows).text
    assert "above quota by $132,000, or 22.0%" in text


def test_the_same_month_last_year_goes_with_a_month_that_has_no_year(write):
    text = write("项目（万元）,10月实际,9月实际,上年同月", "营业收入,8640,9120,7500").text
    assert "同比增长15.2%" in text


def test_a_change_between_two_of_the_years_makes_no_season(write):
    rows = ("Assault,15000,15450,3.0", "Fraud,7500,8700,16.0", "Robbery,2000,1760,-12.0")
    text = write("Offence,2023,2024,Change 2023-24 (%)", *rows).text
    assert "in 2024" in text
    assert "2023/24" not in text


def test_the_parts_of_a_purchasing_managers_index_get_no_rate(write):
    text = write("月份,制造业PMI,新订单指数", "2024年8月,49.1,48.9", "2024年9月,49.8,49.9").text
    assert "49.9，高于上月的48.9" in text


def test_the_margin_is_on_sales_after_allowances(write):
    rows = (
        "销售收入,9600,9000",
        "减：销售折让,200,100",
        "销售净额,9400,8900",
        "销售成本,6110,6000",
        "毛利,3290,2900",
    )
    assert "毛利率为35.0%" in write("科目（万元）,2024年,2023年", *rows).text


def test_a_bulletin_without_dates_is_written(write):
    rows = ("进出口总额,2860,4.4", "出口,1820,8.3", "进口,1040,-1.8")
    assert "进出口总额为2,860亿元，同比增长4.4%" in write("指标,绝对值（亿元）,比上年增长（%）", *rows).text


def test_a_total_may_say_so_in_brackets(write):
    text = write("Source,Employees", "Plants (total),1900", "Gas,475", "Wind,460", "Coal,450", "Oil,20").text
    assert "Gas stood at 475, or 25.0% of the total" in text
    text = write("类别,人数", "电力（合计）,1900", "火电,475", "核电,460", "水电,450", "风电,20").text
    assert "火电为475，占比25.0%" in text


def test_a_citywide_rate_takes_no_place_among_boroughs(write):
    rows = ("Harwick,6.4", "Dunmore,4.0", "Oakvale,3.3", "Portside,7.0", "Citywide,5.1")
    text = write("Area,Unemployment rate (%)", *rows).text
    assert "Harwick at 6.4%, Dunmore at 4.0% and Oakvale at 3.3%. Citywide stood at 5.1%." in text
