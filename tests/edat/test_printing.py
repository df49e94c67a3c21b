"""How names, units and dates are printed in a clause."""

import random

import pytest
from edat.houses import NAMES, pair, save

from jiedu.edat.grounding.clause import Cursor
from jiedu.edat.grounding.focus import Foci
from jiedu.edat.grounding.notation import Notation
from jiedu.edat.grounding.overview import table_traits
from jiedu.edat.grounding.printing import Printer
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.grounding.title import title_of
from jiedu.edat.style.meaning import PLAIN, Meanings
from jiedu.edat.style.wording import wording
from jiedu.facts import subjects
from jiedu.tables import read_tables

REGIONS = {"北区": [300, 400], "南区": [100, 200], "合计": [400, 600]}


@pytest.fixture
def scene(tmp_path):
    return lambda one: Scene(subjects(read_tables(save(tmp_path / "one.jsonl", [one]))[0])[0], None)


def clause(text, language="zh"):
    return Meanings(wording(language), {}).clause(text, True, "last", PLAIN)


def printed(scene, text, record, is_prose=True):
    language = scene.facts.language
    steps = [(Foci(scene)[record], clause(text, language))]
    return Printer(language, Notation(), is_prose).sentence(steps, "", scene).text


def ranking(title, label, rows):
    records = [{"entity": row, "attribute": label, "value": value} for row, value in rows.items()]
    return {"title": title, "records": records, "texts": []}


@pytest.mark.parametrize(
    ("title", "part", "total"),
    [
        ("营业收入按地区分类", "公司北区收入", "公司营业收入合计"),
        ("毛利构成分析", "公司北区毛利", "公司毛利合计"),
        ("收入及毛利构成", "北区金额", "合计金额"),
        ("营业收入", "北区金额", "合计金额"),  # The rows could be its five largest customers.
    ],
)
def test_a_heading_names_the_rows_only_where_it_says_that_they_make_it_up(scene, title, part, total):
    table = scene(pair("岚桥食品", REGIONS, title=title))
    assert [printed(table, "公司{label}", record) for record in (2, 6)] == [part, total]


def test_a_set_pattern_is_not_polished(scene):
    table = scene(pair("岚桥食品", REGIONS, title="营业收入按地区分类"))
    assert printed(table, "{label}", 2, is_prose=False) == "北区"


def test_among_peers_a_sentence_says_whose_figure_it_gives(scene):
    one, other = (pair(name, {"营业收入": [300, 400]}) for name in ("岚桥食品", "澜溪科技"))
    table = scene(one | {"records": one["records"] + other["records"]})
    assert printed(table, "{label}", 4) == printed(table, "{entity}{label}", 4) == "澜溪科技营业收入"


def test_a_percentage_rises_rather_than_grows(scene):
    table = scene(pair("岚桥食品", {"资产负债率": [40, 45]}, unit="%"))
    assert printed(table, "{label}同比增长{change}", 2).startswith("资产负债率同比上升5")


def test_a_comparison_is_not_started_afresh(scene):
    table = scene(pair("岚桥食品", {"存货": [400, 500]}))
    cursor = Cursor.start(table, titled=False).point(Foci(table)[2])
    amount, rate = (
        clause("{period}{label}较{then}增加{amount}"),
        clause("{period}{label}较上年末增长{change}"),
    )
    assert not cursor.repeats(rate)
    assert cursor.say(amount).repeats(rate)
    assert not cursor.say(amount).repeats(clause("增幅为{change}"))


def test_a_row_is_called_the_highest_once():
    assert "new:remark" in clause("{subject} was highest for {entity} with {value}", "en").tells
    assert "new:remark" in clause("followed by {entity} with {value}", "en").tells


@pytest.mark.parametrize(
    ("when", "word"), [("5th August, 2020", "On"), ("July 1st, 2018", "On"), ("3rd Quarter 2020", "In")]
)
def test_a_day_takes_on(scene, when, word):
    table = scene(ranking(f"Kite sales as of {when}", "Sales", {"Arlow": "5", "Brindle": "3"}))
    assert printed(table, "In {when}", 1) == f"{word} {when}"


def test_a_theme_before_a_colon_is_no_owner():
    assert title_of("Euro area: Kite sales in 2019", True).owner == "Euro area"
    title = title_of("Kite price gap: Difference between towns as on March 31, 2019", True)
    assert (title.owner, title.subject, title.when) == ("", "", "March 31, 2019")


@pytest.mark.parametrize(("row", "is_quantity"), [("Women", True), ("Will never fly one", False)])
def test_answers_are_not_groups_of_those_who_do_something(scene, row, is_quantity):
    table = scene(ranking("Share of adults who fly kites", "Share of respondents", {row: "5%", "Men": "3%"}))
    assert ("a_quantity" in table_traits(table, titled=True)) == is_quantity


@pytest.mark.parametrize(("unsure", "is_lowest"), [("1%", False), ("20%", True)])
def test_the_lowest_answer_is_below_no_answer_too(scene, unsure, is_lowest):
    table = scene(ranking("Kite plans", "Share", {"Yes": "14%", "No": "60%", "No answer": unsure}))
    assert ("lowest" in Foci(table)[1].traits) == is_lowest


@pytest.mark.parametrize(
    ("other", "is_ranked"),
    [
        ({"World": "20"}, True),
        ({"European Union": "4"}, True),
        ({"European Union": "9"}, False),
        ({"Area (in hectares)": "2", "Growth (%)": "1"}, False),
    ],
)
def test_no_row_is_the_highest_beside_a_larger_bloc_or_in_another_unit(scene, other, is_ranked):
    table = scene(ranking("Kite imports", "Value", {"Asia": "6", "Africa": "3", "Oceania": "2"} | other))
    assert ("highest" in Foci(table)[1].traits) == is_ranked


def test_an_answer_is_quoted_and_a_name_is_not(scene):
    table = scene(ranking("Kite plans", "Share", {"Will buy one": "5%", "Will Arlow": "3%"}))
    assert [printed(table, "For {entity}", record) for record in (1, 2)] == [
        'For "Will buy one"',
        "For Will Arlow",
    ]


def ward_pairs(count, seed, named=True):
    """Money in millions where the table has thousands, beside rows that are written as they stand."""
    rng = random.Random(seed)
    for number in range(count):
        name = f"{NAMES[number % 10]} Hospital" if named else ""
        spend, wait, beds = (rng.sample(range(*span), 2) for span in ((2000, 9000), (30, 90), (60, 90)))
        spend = [figure * 10 + 1 for figure in spend]
        text = (
            f"{name or 'The organisation'} got through ${spend[1] / 1000:.2f} million in 2024 "
            f"(last year: ${spend[0] / 1000:.2f} million). The average "
            f"wait {'stretched' if wait[1] > wait[0] else 'shortened'} from {wait[0]} days to {wait[1]} "
            f"days. Bed occupancy {'crept up' if beds[1] > beds[0] else 'slid back'} "
            f"{abs(beds[1] - beds[0]):.1f} points to {beds[1]:.1f}% on our wards."
        )
        rows = [
            ("Drug spend", spend, "USD thousand"),
            ("Average wait", wait, "days"),
            ("Bed occupancy", beds, "%"),
        ]
        records = [pair(name, {label: values}, unit=unit)["records"] for label, values, unit in rows]
        yield {"title": "", "records": [record for row in records for record in row], "texts": [text]}


def test_each_row_keeps_its_own_scale_case_and_unit_with_or_without_a_name(trained, write):
    model, _ = trained(list(ward_pairs(100, seed=0)))
    pairs = [*ward_pairs(10, seed=1), *ward_pairs(5, seed=2, named=False)]
    assert [one.text for one in write(pairs, model)] == [one["texts"][0] for one in pairs]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ({"应收账款": [30, 40], "其他应收款": [1, 2]}, "公司坏账准备表中应收账款一项"),
        ({"应收账款": [600, 800], "坏账准备": [30, 40]}, "公司应收账款"),
    ],
)
def test_an_allowance_is_not_given_as_the_balance_that_it_is_made_on(scene, rows, expected):
    assert printed(scene(pair("岚桥食品", rows, title="坏账准备的计提")), "公司{label}", 2) == expected


def yearly(label, values, unit=None):
    records = [
        {"entity": "", "attribute": label, "period": str(year), "value": value, "unit": unit}
        for year, value in enumerate(values, 2023)
    ]
    return {"title": "", "records": records, "texts": []}


def test_a_price_has_its_unit_once(scene):
    table = scene(yearly("水价", ["3.25", "3.65"], "元/吨"))
    assert printed(table, "{value}", 2) == "3.65元/吨"


@pytest.mark.parametrize(("before", "expected"), [("3.85", "3.87, from 3.85"), ("3.52", "3.9, from 3.5")])
def test_rounding_never_makes_two_figures_of_a_row_look_the_same(scene, before, expected):
    table = scene(yearly("Score", [before, "3.87"]))
    printer = Printer("en", Notation(units={"/": "#"}, places={"amount": "1"}), True)
    steps = [(Foci(table)[2], clause("{value}, from {before}", "en"))]
    assert printer.passage([(steps, "")], table)[0].text == expected
    apart = [([(Foci(table)[record], clause("{value}", "en"))], "") for record in (2, 1)]
    assert ", from ".join(one.text for one in printer.passage(apart, table)) == expected


@pytest.mark.parametrize(
    ("label", "key", "name", "expected"),
    [
        ("毛利率", "gross_margin", "综合毛利率", "毛利率"),
        ("销售收入", "revenue", "营业收入", "销售收入"),
        ("资产总额", "total_assets", "资产", "资产"),
    ],
)
def test_prose_takes_a_houses_name_unless_it_adds_to_the_label(scene, label, key, name, expected):
    table = scene(yearly(label, ["31", "33"]))
    printer = Printer("zh", Notation(names={key: name}), True)
    assert printer.sentence([(Foci(table)[2], clause("{label}"))], "", table).text == expected
