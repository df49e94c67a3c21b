import pytest
from claims.wordings import linker_of

FOOD = "岚桥食品（单位：万元）\n项目,2023年,2024年\n收入,800,920\n成本,500,600\n毛利率(%),25.0,27.5\n"


def only_claim(csv, text):
    (claim,) = linker_of(csv).link(text).claims
    return claim


def test_c13_points_are_not_percent():
    assert only_claim(FOOD, "毛利率上升2.5个百分点").verdict == "supported"
    assert only_claim(FOOD, "毛利率上升10%").verdict == "supported"  # 27.5 is 1.1 times 25.
    claim = only_claim(FOOD, "毛利率上升2.5%")
    assert (claim.verdict, claim.aspect) == ("wrong", "unit")
    assert "上升2.5个百分点" in claim.expected


@pytest.mark.parametrize(
    ("text", "aspect", "expected", "cell"),
    [
        ("收入增长20.0%", "indicator", "收入增长15.0%", "C3"),
        ("收入下降15.0%", "direction", "收入增长15.0%", "B3"),
        ("2023年收入920万元", "period", "收入为800万元", "B3"),
        ("2024年收入920亿元", "unit", "收入为920万元", "C3"),
        ("2024年收入902万元", "figure", "收入为920万元", "C3"),
        ("收入增长15.1%", "figure", "收入增长15.0%", "C3"),
    ],
)
def test_c16_false_claims_get_the_right_value_and_cell(text, aspect, expected, cell):
    claim = only_claim(FOOD, text)
    assert (claim.verdict, claim.aspect, claim.text) == ("wrong", aspect, text)
    assert expected in claim.expected
    assert cell in [each.address for each in claim.cells]


def test_c16_a_record_is_unverifiable_unless_the_table_contradicts_it():
    assert only_claim(FOOD, "创历史新高").verdict == "unverifiable"
    assert only_claim(FOOD, "收入创历史新高").verdict == "unverifiable"
    assert only_claim(FOOD.replace("800,920", "920,800"), "收入创历史新高").verdict == "wrong"


def test_c17_rounded_and_worded_figures_link_and_others_are_unmatched():
    table = "单位：万元\n项目,2023年,2024年\n营业收入,40000,48260\n"
    linked = linker_of(table).link("营收4.83亿元，增长约两成，员工310人")
    level, growth, staff = (mention for mention in linked.mentions if mention.kind == "figure")
    assert (level.text, level.facts[0].value) == ("4.83亿元", 482_600_000)
    assert (growth.text, growth.facts[0].value) == ("两成", pytest.approx(20.65))
    assert linked.unmatched == [staff]
    assert [claim.verdict for claim in linked.claims] == ["supported", "supported", "unverifiable"]


@pytest.mark.parametrize(
    ("figure", "verdict"),
    [
        ("15%", "supported"),
        ("15.00%", "supported"),
        ("逾一成", "supported"),
        ("不到两成", "supported"),
        ("一成半", "supported"),
        ("近16%", "supported"),
        ("超过20%", "wrong"),
        ("约三成", "wrong"),
        ("16%", "wrong"),
        ("120万元", "supported"),
        ("120万美元", "wrong"),
        ("0.15倍", "supported"),
    ],
)
def test_a_figure_is_held_to_the_precision_written(figure, verdict):
    assert only_claim(FOOD, f"收入增长{figure}").verdict == verdict


def test_a_gap_within_the_cells_own_rounding_is_neither_passed_nor_failed():
    assert only_claim(FOOD, "毛利率上升2.6个百分点").verdict == "unverifiable"


@pytest.mark.parametrize(
    "text", ["净利润为920万元", "海外收入增长15.0%", "澜溪科技收入为920万元", "员工增长15%"]
)
def test_a_chance_match_is_not_support(text):
    assert only_claim(FOOD, text).verdict == "unverifiable"


def test_causes_are_marked_and_clauses_tile_the_text():
    text = "受春节旺季带动，收入增长15.0%，主要系销量提升。成本（含运费）为600万元。"
    linked = linker_of(FOOD).link(text)
    assert "".join(text[clause.start : clause.end] for clause in linked.clauses) == text
    assert [clause.cause for clause in linked.clauses] == [True, False, True, False]


def test_a_list_may_run_either_way_but_not_be_shuffled():
    table = "单位：万元\n项目,2022年,2023年,2024年\n收入,701,802,923\n"
    for figures, verdict in [
        ("701、802和923", "supported"),
        ("923、802和701", "supported"),
        ("802、701和923", "wrong"),
    ]:
        assert only_claim(table, f"报告期各期，收入分别为{figures}万元").verdict == verdict


def test_traditional_script_and_full_width_digits_keep_their_offsets():
    text = "２０２４年營業收入９２０萬元，同比增長１５．０％。"
    linked = linker_of(FOOD).link(text)
    assert [claim.verdict for claim in linked.claims] == ["supported", "supported"]
    assert [m.text for m in linked.mentions if m.kind == "figure"] == ["９２０萬元", "１５．０％"]


def test_a_table_inside_the_text_is_not_read_as_prose():
    text = "收入增长15.0%。\n| 项目 | 2023年 |\n| 收入 | 800 |\n成本为600万元。"
    assert [claim.verdict for claim in linker_of(FOOD).link(text).claims] == ["supported", "supported"]


def test_falls_are_compared_by_their_size():
    table = ",2023,2024\nExports,200,160\nImports,100,95\n"
    assert only_claim(table, "Imports fell by less than exports").verdict == "supported"
    assert only_claim(table, "Imports fell faster than exports").verdict == "wrong"


def test_a_change_with_an_unknown_verb_is_linked_but_not_passed():
    linked = linker_of(",2023,2024\nRevenue,200,185\n").link("Revenue ticked south 7.5%")
    assert linked.unmatched == []
    assert [claim.verdict for claim in linked.claims] == ["unverifiable"]
