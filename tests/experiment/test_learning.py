import csv
import json

import docx
import pytest

from jiedu import examples
from jiedu.errors import NoDataError
from jiedu.learning import read_pairs

STATEMENT = [
    ["岚桥食品财务数据"],
    ["单位：万元"],
    ["项目", "2022年", "2023年", "2024年"],
    ["营业收入", 640, 800, 920],
    ["营业成本", 480, 500, 690],
    ["资产总计", 1000, 1200, 1500],
    ["负债合计", 500, 540, 600],
]
SALES = "2024年营业收入为920万元，同比增长15.0%。"
DEBT = "2024年末资产负债率为40.0%，较上年末下降5.0个百分点。"


def save(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def folder_with(tmp_path, report, rows=STATEMENT):
    save(tmp_path / "a.csv", rows)
    (tmp_path / "a.md").write_text(report, encoding="utf-8")
    return read_pairs(tmp_path)


def rows_of(table):
    return {record.indicator for record in table.records}


def last_year(table):
    return max(record.period.end.year for record in table.records)


def test_a_report_is_split_by_its_headings_and_each_passage_gets_its_rows(tmp_path):
    report = (
        f"# 岚桥食品2024年报\n\n请勿外传，谢谢。\n\n## 一、收入情况\n\n{SALES}\n\n## 二、负债分析\n\n{DEBT}\n"
    )
    pairs = folder_with(tmp_path, report)
    assert [(t.topic, t.texts, rows_of(t)) for t in pairs.tables] == [
        ("收入", (SALES,), {"营业收入"}),
        ("负债", (DEBT,), {"资产负债率"}),  # Derived from two rows that the text never names.
    ]
    assert [round(record.value, 6) for record in pairs.tables[1].records] == [50, 45, 40]
    assert [dropped.text for dropped in pairs.dropped] == ["请勿外传，谢谢。"]
    assert "Linked 2 passages" in pairs.to_text()
    assert "a.md, paragraph 2" in pairs.to_text()


def test_without_headings_the_topic_comes_from_the_indicator(tmp_path):
    assert [table.topic for table in folder_with(tmp_path, f"{SALES}\n{DEBT}").tables] == [
        "成长能力",
        "偿债能力",
    ]


@pytest.mark.parametrize("form", ["**{}**：{}", "【{}】{}", "{}：{}", "1. {}：{}"])
def test_a_heading_may_open_its_paragraph(tmp_path, form):
    pairs = folder_with(tmp_path, f"{form.format('销售', SALES)}\n\n{form.format('杠杆', DEBT)}")
    assert [(table.topic, *table.texts) for table in pairs.tables] == [("销售", SALES), ("杠杆", DEBT)]


def test_a_word_reports_own_table_is_not_taken_for_headings(tmp_path):
    save(tmp_path / "tables" / "Report.csv", STATEMENT)
    document = docx.Document()
    for heading, text in ("销售", SALES), ("杠杆", DEBT):
        document.add_heading(heading)
        document.add_table(1, 1).cell(0, 0).text = "营业成本"
        document.add_paragraph(text)
    document.save(tmp_path / "report.docx")
    assert [table.topic for table in read_pairs(tmp_path).tables] == ["销售", "杠杆"]


@pytest.mark.parametrize(
    "text", ["2023年营业收入为800万元，同比增长25.0%。", "营业收入为800万元，同比增长25.0%。"]
)
def test_an_older_passage_never_sees_later_figures(tmp_path, text):
    [table] = folder_with(tmp_path, text).tables
    assert last_year(table) == 2023


def test_a_passage_finds_its_company_by_name_or_by_its_figures(tmp_path):
    rows = [["公司", "年度", "营业收入(万元)"]]
    rows += [
        ["岚桥食品", 2023, 800],
        ["岚桥食品", 2024, 920],
        ["澜溪科技", 2023, 500],
        ["澜溪科技", 2024, 450],
    ]
    pairs = folder_with(tmp_path, f"澜溪科技2024年营业收入同比下降10.0%。\n\n{SALES}", rows)
    assert [list(table.by_entity) for table in pairs.tables] == [["澜溪科技"], ["岚桥食品"]]


def test_what_cannot_be_paired_is_reported_and_the_rest_is_used(tmp_path):
    save(tmp_path / "lonely.csv", STATEMENT)
    (tmp_path / "orphan.txt").write_text(SALES, encoding="utf-8")
    (tmp_path / "~$a.docx").write_bytes(b"Word's lock file")
    (tmp_path / "broken.xlsx").write_bytes(b"PK\x03\x04 cut short")
    pairs = folder_with(tmp_path, f"{SALES}\n\n2024年营业成本同比下降38.0%。")
    assert [table.texts for table in pairs.tables] == [(SALES,)]
    assert {dropped.place: dropped.reason for dropped in pairs.dropped} == {
        "orphan.txt": "no table has its name",
        "lonely.csv": "no report has its name",
        "broken.xlsx": "it or its report could not be read",
        "a.md, paragraph 2": "the table contradicts it",
    }


def test_commentary_columns_give_a_pair_for_each_cell(tmp_path):
    rows = [
        ["年度", "营业收入(万元)", "资产负债率(%)", "销售点评", "杠杆点评"],
        [2022, 640, 50, "", ""],
        [2023, 800, 45, "营业收入同比增长25.0%，势头良好。", ""],
        [2024, 920, 40, SALES, DEBT],
    ]
    tables = read_pairs(save(tmp_path / "notes.csv", rows)).tables
    assert [(table.id, table.topic, last_year(table)) for table in tables] == [
        ("notes.csv, D3", "销售", 2023),
        ("notes.csv, D4", "销售", 2024),
        ("notes.csv, E4", "杠杆", 2024),
    ]


def test_a_name_in_brackets_stays_and_a_row_in_the_houses_own_words_is_kept(tmp_path):
    text = "【春桥店】本年卖了920万元；进店客流5.7万人次。"
    rows = [
        ["门店", "年度", "销售额(万元)", "客流量(人次)", "点评"],
        ["春桥店", 2023, 800, 53432, ""],
        ["春桥店", 2024, 920, 57051, text],
        ["秋园店", 2023, 310, 21000, ""],
        ["秋园店", 2024, 330, 22000, ""],
    ]
    (table,) = read_pairs(save(tmp_path / "shops.csv", rows)).tables
    assert (table.texts[0], table.topic == "春桥店") == (text, False)
    assert {record.indicator for record in table.by_entity["春桥店"]} == {"销售额", "客流量"}


def test_a_comment_beside_a_row_is_given_the_rows_name(tmp_path):
    rows = [
        ["Item (USD thousands)", "2023", "2024", "Comment"],
        ["Revenue", 800, 920, "Up 15.0% on the year."],
        ["Cost of sales", 500, 600, "Cost of sales rose 20.0%."],
    ]
    assert [table.texts[0] for table in read_pairs(save(tmp_path / "rows.csv", rows)).tables] == [
        "Revenue up 15.0% on the year.",
        "Cost of sales rose 20.0%.",
    ]


def test_a_pairs_file_is_taken_as_it_is(tmp_path):
    rows = examples.house_pairs(3)
    del rows[1]["texts"]
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    pairs = read_pairs(tmp_path / "pairs.jsonl")
    assert [table.texts[0] for table in pairs.tables] == rows[0]["texts"] + rows[2]["texts"]
    assert [dropped[:2] for dropped in pairs.dropped] == [("invented-2", "it has no text")]


def test_a_table_without_commentary_is_refused_with_the_forms_that_work(tmp_path):
    with pytest.raises(NoDataError, match="commentary column"):
        read_pairs(save(tmp_path / "bare.csv", STATEMENT))


def test_a_name_in_the_first_cell_is_the_company_that_the_text_opens_with(tmp_path):
    (tmp_path / "a.csv").write_text("岚桥医药,2023,2024\n营业收入（万元）,800,920\n", encoding="utf-8")
    (tmp_path / "a.txt").write_text("岚桥医药2024年营业收入920万元。", encoding="utf-8")
    assert [list(table.by_entity) for table in read_pairs(tmp_path).tables] == [["岚桥医药"]]
