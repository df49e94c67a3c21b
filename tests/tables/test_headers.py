"""Headers that mix names, periods and budgets. All invented."""

from tables.reading_helpers import read, record, year

from jiedu.language.units import Unit


def test_years_under_a_tier_that_repeats_its_names_are_a_header():
    table = read("""
        ,,Occupancy %,Occupancy %,Revenue ($m),Revenue ($m)
        Hotel,Rooms,2023,2024,2023,2024
        Harbour,320,78.4,82.1,19.6,22.0
        Linden,145,71.0,68.5,11.2,11.5
    """)
    cell = record(table, "D3")
    assert (cell.entity, cell.indicator, cell.period, cell.value) == (
        "Harbour",
        "Occupancy",
        year(2024),
        82.1,
    )
    assert set(table.by_entity) == {"Harbour", "Linden"}


def test_the_actual_names_the_budget_and_last_year_beside_it():
    table = read("部门,预算,实际支出,差额（实际-预算）,上年实际\n甲部,400,436,36,450\n乙部,300,327,27,280\n")
    assert {record(table, f"{column}2").indicator for column in "BCDE"} == {"支出"}
    assert record(table, "E2").period < record(table, "C2").period


def test_where_the_rows_name_the_costs_the_actual_names_nothing():
    table = read(
        "2024年费用\n费用科目,年度预算,实际支出,2023年实际\n差旅费,480,552,436\n培训费,220,143,168\n"
    )
    found = [record(table, f"{column}3") for column in "BCD"]
    assert [(r.indicator, r.measure, r.period.end.year) for r in found] == [
        ("差旅费", "年度预算", 2024),
        ("差旅费", "", 2024),
        ("差旅费", "", 2023),
    ]


def test_may_in_a_header_is_the_month():
    table = read("Store,April sales,May sales\nAsh,840,910\nElm,720,570\n")
    assert [(r.indicator, r.period.end.month) for r in (record(table, "B2"), record(table, "C2"))] == [
        ("sales", 4),
        ("sales", 5),
    ]


def test_a_share_after_a_month_keeps_its_name():
    table = read("品牌,2025年5月销量,2024年5月销量,2025年5月份额\n甲,600,500,60%\n乙,400,500,40%\n")
    assert (record(table, "D2").indicator, record(table, "D2").measure) == ("销量", "份额")


def test_a_quarters_total_after_its_months_is_the_same_quantity():
    table = read("门店（销量单位：辆）,7月,8月,9月,三季度合计\n东店,186,204,251,641\n西店,142,135,168,445\n")
    month, quarter = record(table, "D2"), record(table, "E2")
    assert (month.indicator, quarter.indicator, quarter.period.months) == ("销量", "销量", 3)
    assert quarter.unit == Unit("辆")


def test_a_change_from_a_year_is_not_that_years_figure():
    table = read("Item,2019,2023,2024,Change vs 2019\nVisits,400,450,500,25%\nCalls,80,90,60,-25%\n")
    assert {r.cell.address[0] for r in table.records} == {"B", "C", "D"}
    assert "E1" in table.warnings[0]


def test_a_target_goes_with_the_current_column_and_not_the_earlier_one():
    table = read("门店,营业额（元）,8月营业额（元）,月度目标（元）\n东店,1260,1180,1200\n西店,864,920,900\n")
    assert (record(table, "D2").indicator, record(table, "D2").measure) == ("营业额", "月度目标")


def test_a_title_gives_the_quantity_without_the_words_against_budget():
    table = read("Operating costs against budget\nDepartment,Budget,Actual\nLegal,320,305\nIT,95,110\n")
    assert record(table, "C3").indicator == "Operating costs"


def test_a_unit_that_the_title_gives_for_prices_goes_to_the_prices():
    table = read("批发价格（价格单位：元/公斤）\n品种,本周均价,上周均价\n猪肉,22.4,23.1\n鸡蛋,9.6,10.4\n")
    assert record(table, "B3").unit == Unit("CNY", 1, "公斤")


def test_a_line_or_an_sku_in_words_names_its_row():
    for header in ("Line", "SKU"):
        table = read(
            f"Month,{header},Cases\n2025-01,A10,480\n2025-01,B20,360\n2025-02,A10,510\n2025-02,B20,350\n"
        )
        assert (record(table, "C5").entity, record(table, "C5").value) == ("B20", 350)


def test_a_month_in_brackets_dates_its_column():
    table = read("Plan,Members (March),Members (April)\nGold,320,310\nBasic,118,129\n")
    found = [record(table, address) for address in ("B2", "C2")]
    assert [(r.indicator, r.period.end.month) for r in found] == [("Members", 3), ("Members", 4)]
