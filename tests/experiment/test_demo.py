import json

import pytest

import jiedu
from jiedu import edat, examples
from jiedu.context import label_pairs
from jiedu.errors import OptionError, OutputError
from jiedu.examples.folder import DemoFolder
from jiedu.files import Upload
from jiedu.tables import read_tables


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return jiedu.demo(tmp_path_factory.mktemp("demo"))


def test_the_demo_shows_each_part_at_work(demo):
    text = demo.to_text()
    assert "Revenue rose 12.7%" in text
    assert "51.3%" in next(shown for title, shown in demo.steps.items() if title.startswith("check"))
    assert "“澜溪科技2024年营业收入" in text
    assert "营业收入录得95,320万元" in text
    assert {"tree", "model", "report.html", "report.docx", "topics.html"} < {
        p.name for p in demo.folder.iterdir()
    }


def test_the_demo_may_replace_its_own_files_and_no_others(demo, tmp_path, cli):
    DemoFolder(demo.folder, [*examples.files(), "model/jiedu.json", "tree/jiedu.json", "report.docx"])
    (tmp_path / "report.html").write_text("mine")
    run = cli("demo", "-o", tmp_path)
    assert run.status == 2
    assert "report.html" in run.err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("report.html", "mine")]


def test_an_example_that_the_user_has_edited_is_kept(tmp_path):
    DemoFolder(tmp_path, ["a.txt"]).write("a.txt", b"first")
    DemoFolder(tmp_path, ["a.txt"]).write("a.txt", b"second")
    (tmp_path / "a.txt").write_text("edited")
    with pytest.raises(OutputError):
        DemoFolder(tmp_path, ["a.txt"])


def test_a_tree_gives_labels_topic_words_and_centre_words(demo):
    rows = examples.house_pairs(20)
    bare = [{**row, "topic": None, "title": f"表{number % 5}"} for number, row in enumerate(rows)]
    labelled, lexicon = label_pairs(
        read_tables(Upload("a.jsonl", examples.to_jsonl(bare))), demo.folder / "tree"
    )
    assert [table.topic for table in labelled] == [row["topic"] for row in rows]
    assert "毛利率" in lexicon["盈利能力"]
    assert "毛利率" in edat.load(demo.folder / "model").themes.centre


def test_a_tree_that_fits_no_pair_is_refused(demo):
    english = read_tables(Upload("a.jsonl", examples.to_jsonl(examples.house_pairs(5, language="en"))))
    with pytest.raises(OptionError, match="--topics"):
        label_pairs(english, demo.folder / "tree")


def test_evaluate_scores_a_model_and_names_its_tokenizer(demo, cli):
    run = cli("evaluate", demo.folder / "model", demo.folder / "pairs_test.jsonl", "--format", "json")
    scores = json.loads(run.out)
    assert (scores["pairs"], scores["tokenizer"], scores["centre_words"]) == (50, "zh", "tree")
    assert (scores["figure_accuracy"], scores["direction_accuracy"], scores["fallback"]) == (1, 1, 0)
    assert scores["bleu_4"] > 80


def test_evaluate_scores_a_tree(demo, cli):
    assert jiedu.evaluate(demo.folder / "tree", demo.folder / "documents.jsonl")["accuracy"] > 0.95
    assert (
        cli("evaluate", demo.folder / "tree", demo.folder / "documents.jsonl", "--unit", "万元").status == 2
    )


@pytest.mark.parametrize(("language", "fault"), [("zh", "增长59.3%"), ("en", "15.3%")])
def test_each_draft_has_one_planted_fault(language, fault):
    checked = jiedu.check(
        examples.FOLDER / f"company_{language}.csv", examples.FOLDER / f"draft_{language}.txt"
    )
    [doubted] = [claim for claim in checked.claims if claim.verdict != "supported"]
    assert doubted.verdict == "wrong"
    assert fault in doubted.text


def test_reversed_pairs_hold_the_same_values_backwards():
    for pair, other in zip(examples.house_pairs(5), examples.house_pairs(5, reverse=True), strict=True):
        assert [r["value"] for r in pair["records"][:3]] == [r["value"] for r in other["records"][2::-1]]
