"""What users do with a tree, from Python and from the command line."""

import copy
import csv
import io
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import log
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from topics.invented import DOMAINS, domains_of, mine, texts

import jiedu
from jiedu.errors import NoDataError, OptionError
from jiedu.evaluation.topics import Cooccurrence, diversity, nmi, score_tree
from jiedu.topics import TopicModel, Tree


def test_mine_show_assign_and_evaluate(cli, files, tmp_path):
    folder = tmp_path / "tree"
    assert cli("mine", *files, "-o", folder).out.startswith("200 documents, 2 domains")
    shown = json.loads(cli("show", folder, "--format", "json").out)
    assert [(domain["name"], domain["documents"]) for domain in shown["domains"]] == [
        ("银行", 100),
        ("光伏", 100),
    ]
    for subtopic in (subtopic for domain in shown["domains"] for subtopic in domain["subtopics"]):
        assert len(subtopic["words"]) >= 10
        assert subtopic["label"] in cli("show", folder).out
        assert any(word in subtopic["passages"][0]["text"] for word in subtopic["words"][:5])

    lines = [
        json.loads(line) for line in cli("assign", folder, files[0], "--format", "json").out.splitlines()
    ]
    assert lines == [assignment.to_dict() for assignment in jiedu.assign(folder, files[0])]
    rows = list(csv.DictReader(io.StringIO(cli("assign", folder, files[0]).out)))
    assert [(row["id"], row["subtopic"]) for row in rows] == [
        (line["id"], line["subtopic"]) for line in lines
    ]
    assert json.loads(cli("evaluate", folder, files[0], "--format", "json").out)["accuracy"] == 1


def test_bad_usage_changes_nothing(cli, files, tmp_path, tree):
    tree.save(folder := tmp_path / "tree")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    for arguments, message in [
        (("mine", *files, "-o", tmp_path), "holds other files"),
        (("mine", *files, "-o", folder, "--update"), "keeps the tree's own"),
        (("mine", *files, "-o", folder, "--workers", "0"), "0 workers"),
        (("mine", tmp_path / "absent.jsonl", "-o", folder), "no such file"),
        (("assign", folder, files[0], "-o", files[0]), "overwrite an input"),
        (("assign", folder, files[0], "--format", "xml"), "csv, json"),
        (("show", folder, "-o", folder / "jiedu.json"), "overwrite an input"),
        (("show", tmp_path / "absent"), "no saved"),
        (("edit", folder, "--rename", "银行=金融", "--rename", "水运=x"), "No topic is called '水运'"),
        (("edit", folder, "--merge", "银行,光伏.1"), "its own kind"),
    ]:
        run = cli(*arguments)
        assert (run.status, run.out) == (2, ""), arguments
        assert message in run.err
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_text_stays_text_in_csv(cli, tree, tmp_path):
    tree.save(tmp_path / "tree")
    (tmp_path / "a.jsonl").write_text('{"id": "=1+1", "text": "x"}')
    assert cli("assign", tmp_path / "tree", tmp_path / "a.jsonl").out.splitlines()[1].startswith("'=1+1,")


def test_rename_and_merge(cli, plant, tmp_path):
    documents, _, _, tree = plant
    tree.save(tmp_path)
    run = cli("edit", tmp_path, "--merge", "d0.1,d0.2", "--merge", "d2,d3", "--rename", "d0=Banks")
    assert run.status == 0
    edited = Tree.load(tmp_path)
    assert [(d.id, d.name, d.documents) for d in edited.domains] == [
        ("d0", "Banks", 320),
        ("d1", "d1", 320),
        ("d2", "d2", 640),
    ]
    assert edited.topic("d0.1").documents == tree.topic("d0.1").documents + tree.topic("d0.2").documents
    assert {tree.topic("d0.1").words[0], tree.topic("d0.2").words[0]} <= set(edited.topic("d0.1").words)
    for old, new in zip(jiedu.assign(tree, documents), jiedu.assign(edited, documents), strict=True):
        assert new.subtopic == old.subtopic.replace("d0.2", "d0.1")
        assert new.domain == {"d0": "Banks", "d3": "d2"}.get(old.domain, old.domain)
    with pytest.raises(OptionError, match="already called"):
        edited.rename("d1", "Banks")


def test_an_aspect_ends_when_one_domain_holds_all_of_it(plant):
    tree = copy.deepcopy(plant[-1])
    tree.merge("A1", "A2")
    assert [len(aspect.subtopics) for aspect in tree.aspects] == [6]
    tree.merge("d0", "d1", "d2")
    assert not tree.aspects
    assert not any(subtopic.aspect for subtopic in tree.subtopics)


def test_shares_over_time():
    banks, solar = texts("bank", 40), texts("solar", 20)
    dates = ["2023-01-05"] * 30 + ["2023-02-05"] * 10 + ["2023-01-20"] * 10 + ["2023-02-20"] * 10
    tree = mine(
        [{"text": text, "date": day} for text, day in zip(banks + solar, dates, strict=True)], subtopics=1
    )
    assert tree.periods == ["2023-01", "2023-02"]
    assert [domain.trend for domain in tree.domains] == [[0.75, 0.5], [0.25, 0.5]]
    assert jiedu.show(tree, "csv").splitlines()[1].endswith(",0.75,0.5")


@pytest.mark.parametrize(
    ("dates", "periods"),
    [
        (["05/03/2024", "25/04/2024"], ["2024-03", "2024-04"]),
        (["05/03/2024", "04/25/2024"], ["2024-04", "2024-05"]),
        (["45356", "Tue, 02 Apr 2024 09:30:00"], ["2024-03", "2024-04"]),
        (["05/03/2024", "06/04/2024"], []),
    ],
)
def test_dates_are_read_or_reported(dates, periods):
    tree = mine([{"text": "银行贷款，光伏组件", "date": date} for date in dates])
    assert tree.periods == periods
    assert any("'05/03/2024' could not be read" in warning for warning in tree.warnings) == (not periods)


def test_an_update_keeps_ids_and_adds_what_is_new(corpus):
    first = mine(corpus, {**DOMAINS, "农业": ["水稻", "化肥"]})
    first.rename("银行.1", "日常业务")
    mortgages = [f"银行贷款，{text}" for text in texts("house", 40)]
    farming = texts("farm", 30)
    tree = jiedu.mine(texts("bank", 30, seed=1) + mortgages + farming, update=first)
    assert (first.documents, tree.documents) == (200, 300)
    assert jiedu.assign(tree, corpus[:100:5])[0].subtopic == "银行.1"
    assert [one.subtopic for one in jiedu.assign(tree, corpus)] == [
        one.subtopic for one in jiedu.assign(first, corpus)
    ]
    assert tree.topic("银行.1").label == "日常业务"
    assert {one.subtopic for one in jiedu.assign(tree, mortgages)}.isdisjoint(s.id for s in first.subtopics)
    assert domains_of(tree, mortgages + farming) == ["银行"] * 40 + ["农业"] * 30


def test_update_from_the_command_line(cli, files, tmp_path, tree):
    tree.save(tmp_path / "tree")
    assert cli("mine", files[0], "-o", tmp_path / "tree", "--update").out.startswith("400 documents")


def test_seeded_subtopics_and_aspects():
    prices = "价格上涨，涨价，成本，报价。"
    documents = [t + prices * (n % 3 == 0) for s in ("bank", "solar") for n, t in enumerate(texts(s, 60))]
    cards = [f"银行信用卡，刷卡，分期，{text}" for text in texts("bank", 10, seed=1, length=2)]
    outline = {
        "银行": {"seeds": ["银行"], "subtopics": {"信用卡": ["信用卡"], "保险": ["保单"]}},
        "光伏": ["光伏"],
        "aspects": {"价格": ["涨价"]},
    }
    tree = mine(documents + cards, outline)
    assert {one.subtopic for one in jiedu.assign(tree, cards)} == {tree.topic("信用卡").id}
    assert {tree.topic(name).domain for name in tree.topic("价格").subtopics} == {"银行", "光伏"}
    assert "涨价" in tree.topic("价格").words[:5]
    assert any("保险" in warning for warning in tree.warnings)


def test_stop_words(corpus):
    assert "利率" not in mine(corpus, stop_words=["利率"]).model.reader.vocabulary.words


def test_the_estimator(corpus):
    model = TopicModel(DOMAINS, vectors="corpus")
    shares = TopicModel(**model.get_params()).fit_transform(iter(corpus))
    assert shares.argmax(axis=1).tolist() == [0] * 100 + [1] * 100
    assert model.set_params(subtopics=2).fit(corpus).predict([corpus[0], ""]).tolist() == ["银行", None]
    assert model.classes_ == ["银行", "光伏", "other"]
    assert model.partial_fit(corpus[:10]).tree_.documents == 210
    with pytest.raises(OptionError, match="no parameter 'topics'"):
        model.set_params(topics=3)


def test_many_threads_share_one_tree(tree, corpus):
    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(lambda _: jiedu.assign(tree, corpus), range(16)))
    assert results == [jiedu.assign(tree, corpus)] * 16


def test_scores_by_hand():
    together = Cooccurrence("abcd")
    together.add(["ab", "ab", "ac", "d"])
    assert together.npmi("a", "b") == pytest.approx(log(0.5 / (0.75 * 0.5)) / log(2))
    assert together.npmi("b", "c") == -1
    assert together.kinship([("a", "ab")]) == together.coherence(["ab"]) == together.npmi("a", "b")
    assert diversity(["ab", "bc"]) == 0.75
    assert nmi("aabb", "xxyy") == 1
    assert nmi("aabb", "xyxy") == pytest.approx(0)


def test_an_unassigned_document_counts_as_wrong(tree, corpus):
    scores = score_tree(tree, [{"text": text, "labels": ["银行"]} for text in (*corpus[:3], "")])
    assert (scores["accuracy"], scores["unassigned"]) == (0.75, 1)


def test_a_format_1_tree_opens_and_files_as_it_did():
    folder = Path(__file__).parent / "saved"
    expected = json.loads((folder / "format-1.json").read_text(encoding="utf-8"))
    tree = Tree.load(folder / "format-1")
    assert tree.to_dict() == expected["shown"]
    assert [one.to_dict() for one in jiedu.assign(tree, expected["documents"])] == expected["filed"]
    assert jiedu.mine(expected["documents"], update=tree).documents == tree.documents + len(
        expected["documents"]
    )


PIECES = [
    "银行",
    "贷款",
    "光伏",
    "组件",
    "水稻",
    "bank",
    "banks",
    "solar",
    "的",
    "2024",
    "！",
    "\n",
    "铜",
    "café",
    "😀",
]
CORPORA = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), max_size=30)
OPTIONS = st.fixed_dictionaries(
    {
        "domains": st.sampled_from([None, DOMAINS, {"a": ["bank"]}, {"a": ["absent"], "b": ["铜"]}]),
        "subtopics": st.sampled_from([None, 1, 3]),
        "membership": st.booleans(),
    }
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(CORPORA, CORPORA, OPTIONS)
def test_any_small_corpus_gives_a_sound_tree(first, second, options):
    with suppress(NoDataError):
        tree = mine(first, workers=1, **options)
        filed = jiedu.assign(tree, first, workers=1)
        assert Counter(one.subtopic for one in filed if one.domain) == +Counter(
            {subtopic.id: subtopic.documents for subtopic in tree.subtopics}
        )
        assert all(sum(one.shares.values()) == pytest.approx(1, abs=0.02) for one in filed if one.domain)
        updated = jiedu.mine(second, update=tree, workers=1)
        assert {subtopic.id for subtopic in tree.subtopics} <= {subtopic.id for subtopic in updated.subtopics}
        assert updated.documents == len(first) + len(second)
        assert "NaN" not in jiedu.show(updated, "json")
