from datetime import date

import pytest

import jiedu
from jiedu import examples
from jiedu.context.domains import Domains
from jiedu.language.names import Names
from jiedu.language.periods import span
from jiedu.language.timing import is_about

ZH, EN = examples.FOLDER / "company_zh.csv", examples.FOLDER / "company_en.csv"


def quotes(table, text, **fields):
    [commentary] = jiedu.write(table, context=[{"id": "note", "text": text, **fields}])
    return {
        section.topic: [q.text for q in section.quotes] for section in commentary.sections if section.quotes
    }


@pytest.mark.parametrize(
    ("table", "topic", "text"),
    [
        (ZH, "成长能力", "澜溪科技2024年营业收入增长15.6%，主要得益于海外订单。"),
        (ZH, "成长能力", "2024年，澜溪科技股份有限公司新产品放量，带动营业收入增长。"),
        (ZH, "成长能力", "瀾溪科技2024年營業收入增長，主要由於海外訂單增加。"),
        (ZH, "成长能力", "澜溪科技2024年营业收入较2023年增长。主要原因是海外订单增加。"),
        (ZH, "盈利能力", "受芯片降价影响，澜溪科技2024年毛利率有所上升。"),
        (ZH, "现金流", "澜溪科技2024年经营现金流下降，因为客户推迟了回款。"),
        (EN, "Growth", "Larkfield Outdoor's revenue rose 12.7% in 2024, driven by new stores."),
        (ZH, "盈利能力", "澜溪科技2024年盈利能力提升，主要是原材料价格下降。"),
        (
            EN,
            "Growth",
            "Larkfield Outdoor's net income fell in 2024. The decline was driven by interest costs.",
        ),
        (
            EN,
            "Efficiency",
            "In 2024 Larkfield Outdoor's inventories swelled after a winter left coats unsold.",
        ),
        (EN, "Growth", "Revenue at Larkfield Outdoor grew in 2024 because of new stores."),
        (EN, "Profitability", "In 2024 Larkfield Outdoor Inc. saw gross margin fall due to markdowns."),
    ],
)
def test_a_passage_on_the_same_entity_period_and_topic_is_quoted_whole(table, topic, text):
    assert quotes(table, text) == {topic: [text]}


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (ZH, "岚桥食品2024年营业收入增长，主要得益于海外订单。"),
        (ZH, "澜溪科技2023年营业收入增长，主要得益于海外订单。"),
        (ZH, "澜溪科技2025年营业收入有望较2024年增长，主要得益于海外订单。"),
        (ZH, "澜溪科技2024年上半年营业收入增长，主要得益于海外订单。"),
        (ZH, "澜溪科技2024年第四季度营业收入增长，主要得益于海外订单。"),
        (ZH, "澜溪科技营业收入增长，主要得益于海外订单。"),  # No period, and no date.
        (ZH, "澜溪科技2024年举办了员工运动会，因为天气很好。"),
        (ZH, "澜溪科技2024年营业收入增长25.0%，主要得益于海外订单。"),
        (ZH, "澜溪科技2024年营业收入下降，主要由于海外订单减少。"),
        (ZH, "澜溪科技2024年营业收入增长15.6%。"),  # The commentary says that already.
        (ZH, "澜溪科技的竞争对手岚桥食品2024年营业收入增长，主要得益于海外订单。"),
        (ZH, "与澜溪科技不同，岚桥食品2024年营业收入增长，主要得益于海外订单。"),
        (ZH, "岚桥食品2024年营业收入增长，主要由于澜溪科技加大了采购。"),
        (ZH, "澜溪科技召开了年会。岚桥食品2024年营业收入增长，主要得益于海外订单。"),
        (ZH, "澜溪科技召开了年会。岚桥食品发布了年报。公司2024年营业收入增长，主要得益于海外订单。"),
        (EN, "Unlike Larkfield Outdoor, Fenwick Tools saw revenue rise in 2024 because of exports."),
        (EN, "Larkfield Outdoor held a sale. Fenwick Tools' revenue rose in 2024 because of exports."),
        (EN, "Larkfield Outdoor's revenue fell in 2024 because of the weather."),
    ],
)
def test_any_other_passage_is_not(table, text):
    assert quotes(table, text) == {}


def test_a_reports_title_gives_its_sentences_their_entity_and_period():
    sentence = "报告期内，公司营业收入增长，主要系海外订单增加。"
    report = "澜溪科技{}年年度报告\n\n一、经营情况\n\n行业需求回暖，竞争加剧。\n\n" + sentence
    assert quotes(ZH, report.format(2024)) == {"成长能力": [sentence]}
    assert quotes(ZH, report.format(2023)) == {}


@pytest.mark.parametrize(
    ("when", "written", "is_quoted"),
    [
        ("", "2025-03-20", True),
        ("", "2024-03-20", False),
        ("去年", "2025-09-01", True),
        ("去年", "2024-09-01", False),
    ],
)
def test_the_documents_date_stands_in_for_a_period(when, written, is_quoted):
    assert bool(quotes(ZH, f"澜溪科技{when}营业收入增长，主要得益于海外订单。", date=written)) == is_quoted


def test_a_cause_appears_only_inside_a_quotation_with_its_source():
    text = "澜溪科技2024年营业收入增长，主要得益于海外订单。"
    [plain] = jiedu.write(ZH)
    [quoting] = jiedu.write(ZH, context=[{"id": "调研纪要", "date": "2025-03-01", "text": text}] * 2)
    assert quoting.text.replace(f"据调研纪要（2025-03-01）：“{text}”", "", 1) == plain.text != quoting.text


def test_sections_follow_the_order_of_the_domains():
    [commentary] = jiedu.write(ZH)
    lexicon = {
        "现金": {"回款": 1.0},
        "天气": {"降水": 1.0},
        "债务": {"资产负债率": 1.0},
        "Growth": {"orders": 1.0},
    }
    Domains(lexicon).order(commentary)
    topics = [section.topic for section in commentary.sections]
    assert topics[:5] == ["现金流", "盈利能力", "偿债能力", "营运能力", "成长能力"]


def test_a_quarter_names_its_year_to_date_report_but_not_the_year():
    assert is_about(span(2024, 9, 9), span(2024, 9, 3), None)
    assert not is_about(span(2024, 12, 12), span(2024, 12, 3), None)
    assert is_about(span(2024, 9, 3), None, date(2024, 10, 25))
    assert not is_about(span(2024, 9, 3), None, date(2024, 7, 25))


def test_names_match_whole_and_the_longest_wins():
    names = Names([("Alder Inc.", 1), ("Alder Foods Ltd", 2), ("岚桥食品股份有限公司", 3)])
    assert names.owners("ALDER FOODS, 岚桥食品 and Alder") == [2, 3, 1]
    assert names.owners("An alderman") == []
