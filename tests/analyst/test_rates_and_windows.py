"""Tables of rates, indices and windows, and rows that are no rivals. All are invented."""

import pytest

PEERS = ("Alder Corp,3100,310", "Birch Inc,900,120", "Cedar plc,6400,520")
FUNDS = ("甲基金,12.4,-18.5", "乙基金,8.6,-9.2", "丙基金,-3.1,-25.4")


@pytest.mark.parametrize(
    ("rows", "true", "false"),
    [
        (
            ("2025年1-8月", "税种,年度任务,累计入库", "增值税,520,358", "房产税,60,41", "合计,580,399"),
            "完成全年目标的68.8%",
            "低于",
        ),
        (
            ("2025年6月", "项目,上月=100,上年同月=100", "食品,99.5,101.2", "衣着,99.9,101.5"),
            "同比上升1.2%",
            "2025年5月",
        ),
        (
            ("2025年6月", "项目,上年同月=100,上年同期=100", "食品,101.2,100.6", "衣着,101.5,101.1"),
            "食品（上年同期=100）为100.6",
            "最高",
        ),
        (("项目,上月=100,上年同月=100", "食品,99.5,101.2"), "食品（上月=100）为99.5", "食品为"),
        (("基金名称,收益率(%),最大回撤(%)", *FUNDS), "最大回撤为-9.2%", "最大回撤由高到低"),
        (("阶段,净值增长率", "过去三个月,2.1%", "过去一年,11.2%", "过去三年,-6.3%"), "11.2%", "最高"),
        (
            ("类别,投诉量", "物业,510", "其他,380", "噪声,260", "停车,190"),
            "不计其他，其后依次为噪声",
            "。其后",
        ),
        (("2024年", "指标,单位,绝对数,比上年增长(%)", "生产总值,亿元,1250,5.6"), "同比增长5.6%", "绝对数"),
        (("商品,单位,进价(元)", "大米,袋,48", "食用油,桶,62", "鸡蛋,斤,4.6"), "62元/桶", "最高"),
        (("主要指标增速（%）", "指标,2023年,2024年", "营业收入,4.2,2.1"), "同比增长2.1%", "下降"),
        (("Growth on the year (%)", "Item,2023,2024", "Revenue,4.2,2.1"), "Revenue rose 2.1%", "fell"),
        (('"GDP, annual % change"', "Country,2024", "Norland,2.0", "Sudia,3.9"), "at 3.9%", "at 3.9."),
        (
            ("Traffic (thousand tonnes)", "Item,2023,2024", "Bulk,3100,2950", "Calls (number),1520,1585"),
            "to 1,585 in",
            "1.59 million",
        ),
        (
            ("Indicator,Baseline,Target,Achieved", "Farmers trained,200,1200,1350", "Wells built,10,60,48"),
            "1,350, above target by 150",
            "200, below",
        ),
        (
            ("KPI,Target,Actual", "Complaints,50,70", "Visits,400,350", "Referrals,150,120"),
            "Some lines came in above target and others below",
            "uneven",
        ),
        (("指标,2025年1-6月/6月末,2024年1-6月/6月末", "营业收入,110,100"), "上半年营业收入为110", "6月30日"),
        (("Item (Rs crore unless stated),FY24,FY25", "Revenue,800,900"), "INR 9 billion", "to 9 billion"),
        (("Team,Budget,Actual,Over/(under) budget %", "IT,800,868,8.5%", "HR,90,81,-10%"), "by 68", "by 859"),
        (("Fund,1 month,3 years", "Alder,1.2%,24.0%", "Birch,0.4%,12.3%"), "24.0%", "years were"),
        (("Item,2023,2024", "Lease term,3 years,5 years", "Rooms,10,12"), "to 12", "Lease term:"),
    ],
)
def test_it_reads_as_a_person_does(write, rows, true, false):
    text = write(*rows, length="long").text
    assert true in text
    assert false not in text


@pytest.mark.parametrize("name", ["Median", "Peer average", "行业平均", "中位数"])
def test_a_panels_average_is_no_company(write, name):
    header = "Company,Revenue ($m),Net income ($m)"
    with_it = write(header, *PEERS, f"{name},3100,310", lang="en")
    assert with_it.text == write(header, *PEERS, lang="en").text


def test_the_price_of_a_share_gives_no_rank(write):
    text = write("Company,Share price ($),Beta", "A Corp,42,1.1", "B Inc,188,0.9", "C plc,7,1.4").text
    assert "Beta ranked" in text
    assert "price ranked" not in text


@pytest.mark.parametrize(
    ("rows", "true", "false"),
    [
        (
            (
                ",Week,,Year to date,",
                "Store,TY,LY,TY,LY",
                "Leeds,48000,45000,900000,880000",
                "York,31000,33000,7,8",
            ),
            "48,000",
            "2031",
        ),
        (
            (
                "Spending FY 2025",
                "Department,Budget,YTD actual",
                "Police,180,96",
                "Fire,120,84",
                "Total,300,180",
            ),
            "60.0% of the budget",
            "below budget",
        ),
        (
            ("Fund,1 month,1 year", "Fund,-1.8,14.2", "Benchmark,-1.2,17.5", "Relative,-0.6,-3.3"),
            "Benchmark",
            "for Relative",
        ),
        (
            ("District,2011,2021,% change", "Ash,100,112,12.0", "Elm,300,318,6.0", "Total,400,430,7.5"),
            "from 400 in 2011",
            "to 430 in 2021.",
        ),
        (("Month,Cash,Card", "Jan 2024,500,2100", "Feb 2024,150,760"), "Cash fell", "equivalents"),
        (("Five-year financial summary", "Item,2023,2024", "Revenue,100,110"), "Revenue rose", "At Five"),
        (
            ("2024年投资进度表（1-10月）", "项目,完成投资", "地铁,80", "水厂,20", "医院,40"),
            "1-10月",
            "2024年地铁",
        ),
        (("月份,销售额（万元）", "2024年11月,825", "2024年12月,468"), "从环比看，收入大幅下滑", "同比"),
        (
            ("产品,一季度,二季度,三季度", "空调,210,486,172", "冰箱,185,213,194", "合计,395,699,366"),
            "第三季度冰箱占比过半",
            "空调占比过半",
        ),
    ],
)
def test_a_period_or_a_subject_is_not_overstated(write, rows, true, false):
    text = write(*rows).text
    assert true in text
    assert false not in text


def test_a_gain_and_its_rate_do_not_conflict(write):
    assert write("Holding,Gain/loss,Gain/loss %", "Alder,560,50.5%", "Birch,-104,-10.7%").warnings == []
