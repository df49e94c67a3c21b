"""The `write` command and function: options, phrases, output, and what holds for every commentary."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from local_ray import local_cluster

import jiedu
from jiedu import examples
from jiedu.analyst.phrasebook import _built_in
from jiedu.errors import OptionError, OutputError
from jiedu.files import Upload

COMPANY = examples.FOLDER / "company_zh.csv"
TABLES = ["company_zh.csv", "company_en.csv", "airline.csv", "key_figures.csv"]


def sentences(result):
    return [sentence for c in result for section in c.sections for sentence in section.sentences]


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("name", TABLES)
def test_sentences_are_traced_and_never_repeated(name, lang):
    result = jiedu.write(examples.FOLDER / name, lang=lang, length="long")
    said = sentences(result)
    assert len({sentence.text for sentence in said}) == len(said) > 3
    for section in result[0].sections:
        assert section.topic in ("说明", "Notes") or all(sentence.cells for sentence in section.sentences)
    for sentence in said:
        assert "{" not in sentence.text
        spans = [sentence.text[start:end] for start, end, _ in sentence.figures]
        assert all(span and span == span.strip() for span in spans)
        assert sum(span.count("%") for span in spans) == sentence.text.count("%")


def test_lengths_differ_and_all_keep_revenue_and_profit():
    texts = [jiedu.write(COMPANY, length=length).text for length in ("short", "normal", "long")]
    assert len(texts[0]) < len(texts[1]) < len(texts[2])
    assert all("营业收入为" in text and "净利润为" in text for text in texts)


def test_topics_are_named_in_either_language():
    result = jiedu.write(COMPANY, topic=["cash flow", "偿债"])
    assert [section.topic for section in result[0].sections] == ["偿债能力", "现金流"]


@pytest.mark.parametrize(
    "options",
    [{"topic": "weather"}, {"lang": "fr"}, {"length": "huge"}, {"format": "pdf"}, {"period": "1850"}],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(OptionError):
        jiedu.write(COMPANY, **options)


def test_the_languages_have_the_same_verdicts():
    optional = ("grammar.", "numerals.", "losses.")
    zh, en = ({key for key in _built_in(lang) if not key.startswith(optional)} for lang in ("zh", "en"))
    assert zh == en


def test_a_settings_file_replaces_a_phrase(write, tmp_path):
    settings = tmp_path / "house.yaml"
    settings.write_text(
        'phrases:\n  zh:\n    move:\n      rate: "{name}实现{value}（{change.change}）"\n', "utf-8"
    )
    result = write("项目,2023年,2024年", "营业收入(万元),800,920", settings=settings)
    evidence = sentences(result)[0]
    assert evidence.text == "营业收入实现920万元（增长15.0%）。"
    assert [evidence.text[start:end] for start, end, _ in evidence.figures] == ["920万元", "15.0%"]


@pytest.mark.parametrize(
    ("phrase", "message"),
    [
        ('move.rat: "x"', "move.rate"),
        ('move.rate: "{amount}"', "no slot"),
        ('move.rate: "{name.size}"', "cannot be shown"),
        ('move.rate: "{value"', "braces"),
        ('grammar.stands_alone: "("', "pattern"),
    ],
)
def test_a_faulty_phrase_is_reported_with_its_line(tmp_path, phrase, message):
    settings = tmp_path / "house.yaml"
    settings.write_text(f"phrases:\n  en:\n    {phrase}\n", "utf-8")
    with pytest.raises(OptionError, match=f"line 3.*{message}"):
        jiedu.write(COMPANY, settings=settings)


def test_the_command_and_python_agree(cli):
    run = cli("write", COMPANY, "--format", "json")
    assert run.status == 0
    assert json.loads(run.out)["text"] == jiedu.write(COMPANY).text


def test_the_output_name_sets_the_format(cli, tmp_path):
    assert cli("write", COMPANY, "-o", tmp_path / "out.md").out == ""
    assert (tmp_path / "out.md").read_text("utf-8").startswith("# ")


def test_the_output_never_replaces_the_table(tmp_path):
    table = tmp_path / "table.csv"
    table.write_bytes(COMPANY.read_bytes())
    with pytest.raises(OutputError):
        jiedu.write(table, output=table, format="text")
    assert table.read_bytes() == COMPANY.read_bytes()


def test_bad_input_gives_a_message_and_no_output(cli, tmp_path):
    (tmp_path / "words.csv").write_text("just,words\nand,more\n")
    run = cli("write", tmp_path / "words.csv", "-o", tmp_path / "out.txt")
    assert (run.status, run.out) == (2, "")
    assert "words.csv" in run.err
    assert not (tmp_path / "out.txt").exists()


def test_a_result_becomes_a_frame_and_a_notebook_card():
    result = jiedu.write(COMPANY)
    assert list(result.to_frame()["text"]) == [sentence.text for sentence in sentences(result)]
    assert "成长能力" in result._repr_html_()


def test_writing_loads_no_heavy_library():
    code = f"import sys, jiedu; jiedu.write({str(COMPANY)!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"torch", "numba", "numpy", "jinja2"} & set(loaded.split())


LINES = (
    "营业收入",
    "营业成本",
    "销售费用",
    "净利润",
    "扣非净利润",
    "经营活动产生的现金流量净额",
    "应收账款",
    "存货",
)
LINES += ("流动资产", "总资产", "流动负债", "总负债", "股东权益")
SIGNED = ("净利润", "扣非净利润", "经营活动产生的现金流量净额", "股东权益")


@st.composite
def statements(draw):
    years = draw(st.integers(1, 5))
    rows = ["项目(万元)," + ",".join(f"{2025 - years + n}年" for n in range(years))]
    for line in draw(st.lists(st.sampled_from(LINES), min_size=2, unique=True)):
        figures = st.integers(-900 if line in SIGNED else 100, 3000)
        rows.append(",".join([line, *map(str, draw(st.lists(figures, min_size=years, max_size=years)))]))
    return Upload("table.csv", "\n".join(rows).encode())


@given(statements(), st.sampled_from(["zh", "en"]), st.sampled_from(["short", "normal", "long"]))
def test_check_finds_nothing_wrong_in_what_write_produces(table, lang, length):
    text = jiedu.write(table, lang=lang, length=length).text
    assert [(claim.text, claim.expected) for claim in jiedu.check(table, text).wrong] == []


def test_every_real_table_gets_commentary_that_passes_the_check(shared):
    for path in sorted((shared / "raw_tables").iterdir()):
        if path.suffix != ".md":
            result = jiedu.write(path)
            commentary = result[0]
            assert len(commentary.text) > 30, path.name
            checked = jiedu.check(result.tables[0], commentary.text, entity=commentary.facts.own or None)
            assert not checked.wrong, path.name


def test_a_cluster_writes_the_same_file_even_if_a_worker_is_killed(write, monkeypatch):
    ray = pytest.importorskip("ray")
    rows = [f"公司{n},{year},{100 * n + year - 2000}" for n in range(1, 12) for year in (2023, 2024)]
    rows.insert(0, "公司,年份,营业收入")
    with local_cluster() as (cluster, nodes):

        def kill_one(pool, tasks):
            started = list(tasks)
            if nodes[1:]:
                ray.wait(started, fetch_local=False)  # One share is done, and the others are under way.
                cluster.remove_node(nodes.pop(), allow_graceful=False)
            return map(pool.get, started)

        monkeypatch.setattr("jiedu.cluster.in_order", kill_one)
        for format in ("text", "md", "json"):
            shared_out = write(*rows, ray=cluster.address, format=format)
            assert shared_out.render(format) == write(*rows).render(format)
    assert (len(nodes), len(shared_out), shared_out.text) == (1, 11, write(*rows).text)


def test_a_cluster_does_not_write_word_files():
    with pytest.raises(OptionError, match="text, md, json"):
        jiedu.write(COMPANY, ray="auto", format="docx")


def test_an_empty_pair_keeps_its_line():
    lines = [{"id": "a", "records": []}, {"id": "b", "records": [{"attribute": "Visits", "value": "3"}]}]
    result = jiedu.write(Upload("pairs.jsonl", "\n".join(map(json.dumps, lines)).encode()))
    assert [(c.id, c.text) for c in result] == [
        ("a", "The table has no usable figures for this period."),
        ("b", "Visits stood at 3."),
    ]


def test_the_output_never_replaces_a_quoted_document(tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("澜溪科技2024年营业收入增长较快。", "utf-8")
    with pytest.raises(OutputError):
        jiedu.write(COMPANY, context=tmp_path, output=note)


def test_a_misspelt_topic_is_refused_with_a_model_too(cli):
    model = Path(__file__).parents[1] / "edat" / "format-1"
    run = cli("write", examples.FOLDER / "company_en.csv", "--model", model, "--topic", "grwoth")
    assert (run.status, run.out, "There is no topic 'grwoth'" in run.err) == (2, "", True)
