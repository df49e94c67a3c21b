"""A Chinese sentence says what its row leaves to the headings, and claims no more than they do."""

import pytest
from edat.houses import save
from edat.test_printing import clause

from jiedu.edat.grounding.focus import Foci
from jiedu.edat.grounding.headings import headings_of
from jiedu.edat.grounding.notation import Notation, Sample, learn_notation
from jiedu.edat.grounding.printing import Printer
from jiedu.edat.grounding.scene import Scene
from jiedu.facts import Formatter, subjects
from jiedu.tables import read_tables

WAGES = {"工资": [30, 45], "差旅费": [10, 15], "合计": [40, 60]}


@pytest.fixture
def focus(tmp_path):
    """A row's figure: the last, unless `at` says otherwise."""

    def make(title, rows, row, unit="万元", periods=("2023", "2024"), at=-1):
        records = [
            {"entity": "", "attribute": label, "period": period, "value": str(value), "unit": unit}
            for label, values in rows.items()
            for period, value in zip(periods, values, strict=True)
        ]
        path = save(tmp_path / "one.jsonl", [{"title": title, "records": records, "texts": []}])
        scene = Scene(subjects(read_tables(path)[0])[0], None)
        own = [n for n, fact in enumerate(scene.figures, 1) if fact.series.label == row]
        return Foci(scene)[own[at]]

    return make


def opening(focus, text="公司{label}"):
    return Printer("zh", Notation(), True).passage([([(focus, clause(text))], "")], focus.scene)[0].text


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("盈利能力分析 > 毛利率变动情况", "公司毛利率"),
        ("岚桥食品2024年经营数据", "公司毛利率"),
        ("分部业务讨论 > 冷链分部 > 毛利及毛利率", "冷链分部方面，毛利率"),
        ("毛利率分析 > 速冻水饺毛利率分析", "速冻水饺方面，毛利率"),
        ("毛利率分析 > 主要产品毛利率波动的原因", "毛利率"),
        ("冷链事业部", "冷链事业部方面，毛利率"),
    ],
)
def test_a_divisions_margin_is_not_the_companys(focus, title, expected):
    assert opening(focus(title, {"毛利率": [31, 33]}, "毛利率", "%")) == expected


def test_a_margin_beside_a_unit_price_is_one_products(focus):
    assert opening(focus("毛利率分析", {"销售单价": [5, 6], "毛利率": [31, 33]}, "毛利率", None)) == "毛利率"


def test_the_wages_within_an_expense_are_not_all_wages(focus):
    assert opening(focus("期间费用分析 > 管理费用", WAGES, "工资")) == "管理费用方面，工资金额"
    share = opening(focus("期间费用分析 > 管理费用构成", WAGES, "工资"), "公司{label}占比为{share}")
    assert share == "工资占管理费用的比例为75.0%"


@pytest.mark.parametrize(
    ("title", "expected"), [("分地区毛利率分析", "北区毛利率"), ("各地区对毛利率的贡献", "北区")]
)
def test_a_bare_row_takes_the_rate_that_its_heading_gives(focus, title, expected):
    assert opening(focus(title, {"北区": [31, 33], "南区": [22, 20]}, "北区", "%"), "{label}") == expected


def test_parts_give_away_their_total_under_any_heading(focus):
    rows = {"销售费用": [5, 6], "管理费用": [3, 4], "财务费用": [1, 1], "合计": [9, 11]}
    assert opening(focus("盈利能力分析", rows, "合计")) == "公司期间费用合计"
    rows = {"销售费用": [5, 6], "管理费用": [3, 4], "合计": [8, 10]}
    assert opening(focus("盈利能力分析", rows, "合计")) == "合计金额"


def test_an_age_is_of_the_item_above_it():
    assert headings_of("资产分析 > 其他应收款 > 账龄分析").item == "其他应收款"


@pytest.mark.parametrize(
    ("row", "values", "is_steady"),
    [
        ("利息保障倍数", [9, 7, 5, 4], True),
        ("利息保障倍数", [9, 7, 5, 8], False),
        ("营业收入", [500, 700, 900, 480], True),
        ("营业收入", [900, 700, 500, 560], False),
    ],
)
def test_a_closing_half_year_can_break_a_trend(focus, row, values, is_steady):
    periods = ("2021", "2022", "2023", "2024年1-6月")
    assert ("steady" in focus("", {row: values}, row, None, periods, at=2).traits) == is_steady


@pytest.mark.parametrize(
    ("rows", "largest"),
    [
        ({"甲类": [80, 90], "乙类": [20, 10], "合计": [100, 100]}, ["甲类"]),
        ({"甲类": [110, 90], "乙类": [-10, 10], "合计": [100, 100]}, []),
    ],
)
def test_a_part_that_takes_away_is_no_main_part(focus, rows, largest):
    assert [fact.series.label for fact in focus("", rows, "合计").find("largest")] == largest


def test_a_percentage_says_whether_it_is_a_share_or_the_headings_rate(focus):
    shares = {"短期借款": [60, 55], "应付账款": [40, 45], "负债合计": [100, 100]}
    assert opening(focus("负债构成", shares, "短期借款", "%"), "{label}") == "短期借款占比"
    margins = {"境内": [31, 33], "境外": [24, 22], "合计": [29, 30]}
    assert (
        opening(focus("毛利构成及毛利率分析 > 毛利率分析", margins, "境内", "%"), "{label}") == "境内毛利率"
    )


def test_a_total_is_not_mainly_made_of_all_its_parts(focus):
    assert not focus("收入构成", {"境内": [55, 60], "境外": [45, 50], "合计": [100, 110]}, "合计").find(
        "largest"
    )
    assert focus("收入构成", {"境内": [85, 90], "境外": [15, 20], "合计": [100, 110]}, "合计").find("largest")


def test_turns_a_year_are_not_written_of_a_table_that_gives_only_turns(focus):
    yearly, plain = (
        focus("", {"存货周转率": [1.2, 1.5]}, "存货周转率", unit).fact for unit in ("次/年", "次")
    )
    notation = learn_notation([Sample("value", "1.50次/年", yearly)] * 5, [], Formatter("zh"))
    assert [notation.figure(fact, 1.5, Formatter("zh")) for fact in (yearly, plain)] == [
        "1.50次/年",
        "1.50次",
    ]


@pytest.mark.parametrize(("words", "expected"), [("亏损{value}", "亏损614万元"), ("为{value}", "为-614万元")])
def test_a_loss_has_no_minus_sign(focus, words, expected):
    assert opening(focus("", {"净利润": [20, -614]}, "净利润"), words) == expected
