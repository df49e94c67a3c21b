import json

import docx
import pytest

import jiedu
from jiedu import limits
from jiedu.errors import LimitError, NoDataError, OptionError

TRUE, FALSE = "2024年收入920万元，同比增长15.0%。", "成本下降20.0%。"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("单位：万元\n项目,2023年,2024年\n收入,800,920\n成本,500,600\n", encoding="utf-8")
    return path


def draft(folder, text, name="draft.txt", encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


def test_exit_status_says_whether_a_claim_is_wrong(cli, table, tmp_path):
    assert cli("check", table, draft(tmp_path, TRUE)).status == 0
    run = cli("check", table, draft(tmp_path, TRUE + FALSE))
    assert run.status == 1
    assert "成本增长20.0%" in run.out
    assert "C4" in run.out


def test_json_has_the_interfaces_fields(cli, table, tmp_path):
    (claim,) = json.loads(cli("check", table, draft(tmp_path, FALSE), "--format", "json").out)["claims"]
    assert (claim["text"], claim["verdict"], claim["cells"]) == ("成本下降20.0%", "wrong", ["C4", "B4"])
    assert claim["expected"].endswith("成本增长20.0%")


def test_html_is_chosen_by_the_outputs_name_and_keeps_text_as_text(cli, table, tmp_path):
    page = tmp_path / "audit.html"
    assert cli("check", table, draft(tmp_path, FALSE + "<script>x</script>"), "-o", page).status == 1
    assert "&lt;script&gt;x" in page.read_text(encoding="utf-8")


def test_output_may_not_overwrite_the_text(cli, table, tmp_path):
    text = draft(tmp_path, TRUE)
    assert cli("check", table, text, "-o", text).status == 2
    assert text.read_text(encoding="utf-8") == TRUE


def test_c16_an_unreadable_table_gives_an_error_and_no_result(cli, tmp_path):
    broken = tmp_path / "table.xlsx"
    broken.write_bytes(b"PK\x03\x04 damaged")
    run = cli("check", broken, draft(tmp_path, TRUE))
    assert (run.status, run.out) == (2, "")
    assert "table.xlsx" in run.err


def test_txt_md_docx_and_a_string_give_the_same_verdicts(table, tmp_path):
    document = docx.Document()
    document.add_paragraph(TRUE + FALSE)
    document.save(tmp_path / "draft.docx")
    marked = "# 2024年经营情况\n\n1. 2024年**收入**920万元，同比增长**15.0**%。\n2. 成本下降20.0%。\n"
    texts = [TRUE + FALSE, tmp_path / "draft.docx", str(draft(tmp_path, marked, "draft.md"))]
    for text in [*texts, draft(tmp_path, TRUE + FALSE, encoding="utf-16")]:
        assert [c.verdict for c in jiedu.check(table, text).claims] == ["supported", "supported", "wrong"]


def test_bad_arguments_are_refused(table):
    with pytest.raises(NoDataError):
        jiedu.check(table, " \n")
    with pytest.raises(OptionError):
        jiedu.check(table, TRUE, lang="fr")
    with pytest.raises(LimitError):
        jiedu.check(table, "a" * (limits.CHECKED_CHARACTERS + 1))


def test_period_and_language_options(table):
    assert jiedu.check(table, "收入为800万元", period=2023).claims[0].verdict == "supported"
    assert jiedu.check(table, "收入为800万元").claims[0].verdict == "unverifiable"
    assert "rose 20.0%" in jiedu.check(table, FALSE, lang="en").wrong[0].expected


def test_a_panel_follows_the_company_named(tmp_path):
    rows = [
        f"{600000 + n},北辰{n}号,{year},{1000 + 37 * n + 100 * (year - 2023)}"
        for n in range(30)
        for year in (2023, 2024)
    ]
    panel = draft(tmp_path, "\n".join(["股票代码,股票简称,年份,营业收入(万元)", *rows]), "panel.csv")
    text = "北辰7号2024年营业收入1,359万元。公司营收同比增加100万元。\n北辰8号营业收入1,359万元。"
    claims = jiedu.check(panel, text).claims
    assert [(claim.verdict, claim.aspect) for claim in claims] == [("supported", None)] * 2 + [
        ("wrong", "entity")
    ]
    assert jiedu.check(panel, "营业收入1,359万元", entity="600007").claims[0].verdict == "supported"


def test_each_paragraph_finds_its_own_pair(tmp_path):
    def pair(name, old, new):
        values = zip(("2023", "2024"), (old, new), strict=True)
        records = [{"attribute": "Visitors", "period": period, "value": value} for period, value in values]
        return json.dumps({"id": name, "title": f"Visitors to {name}", "records": records})

    pairs = draft(tmp_path, "\n".join([pair("Tarn", 4120, 5150), pair("Calder", 9300, 8370)]), "pairs.jsonl")
    text = "Visitors to Calder fell to 8,370 in 2024.\nVisitors to Tarn fell to 5,150 in 2024."
    first, second = jiedu.check(pairs, text).claims
    assert (first.verdict, second.verdict) == ("supported", "wrong")
    assert text[second.start : second.end] == second.text


def test_python_saves_the_audit_and_refuses_a_kind_of_file_that_it_cannot_write(table, tmp_path):
    jiedu.check(table, FALSE, output=tmp_path / "audit.json")
    assert json.loads((tmp_path / "audit.json").read_bytes())["claims"][0]["verdict"] == "wrong"
    with pytest.raises(OptionError, match="docx"):
        jiedu.check(table, FALSE, output=tmp_path / "audit.docx")
    assert not (tmp_path / "audit.docx").exists()


def test_swapped_arguments_are_named(cli, table, tmp_path):
    run = cli("check", draft(tmp_path, TRUE), table)
    assert run.status == 2
    assert "table first" in run.err


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Freight rose by $30 million in 2024.", "supported"),
        ("Freight fell by $30 million in 2024.", "wrong"),
        ("Revenue edged up to $900 million.", "wrong"),
        ("Revenue wobbled to $900 million.", "unverifiable"),
        ("Revenue plunged 1% in 2024.", "unverifiable"),
        ("Revenue fell by almost a half to $900 million.", "wrong"),
    ],
)
def test_a_right_figure_does_not_carry_a_false_word(tmp_path, text, verdict):
    costs = draft(tmp_path, "$ million,2023,2024\nRevenue,909,900\nFreight,-100,-130\n", "costs.csv")
    assert [claim.verdict for claim in jiedu.check(costs, text).claims] == [verdict]


def test_a_row_may_be_labelled_with_a_common_word(tmp_path):
    bills = draft(tmp_path, ",2023,2024\nUsage,50,55\nCost,200,240\n", "bills.csv")
    claims = jiedu.check(bills, "Usage rose 10%. Cost rose 20%. Cost rose 10%.").claims
    assert [claim.verdict for claim in claims] == ["supported", "supported", "wrong"]
