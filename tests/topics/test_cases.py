"""Inputs that topic models often get wrong."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest
from topics.invented import DOMAINS, domains_of, mine, planted, texts

import jiedu
from jiedu.errors import NoDataError
from jiedu.topics import Tree
from jiedu.topics.tokens import Tokenizer, spelling


def all_words(tree):
    return {word for topic in (*tree.domains, *tree.subtopics, *tree.aspects) for word in topic.words}


def split(text, *terms):
    tokens = Tokenizer(map(spelling, terms)).read([text])
    return [tokens.words[number] for number in tokens.ids]


def test_t1_chinese_by_default(corpus):
    scripts = ["央行下调存款准备金率的。", "央行下調存款準備金率的！"]
    tree = mine(corpus + scripts * 10, {**DOMAINS, "货币": ["准备金"]})
    assert domains_of(tree, scripts) == ["货币", "货币"]
    assert {"央行", "准备金率"} <= set(tree.topic("货币").words[:4])
    assert all(word.isalpha() and 2 <= len(word) <= 4 and "的" not in word for word in all_words(tree))


def test_t2_seeds_stay_whole():
    seeds = "专精特新", "5G基站", "supply chain", "AI"
    words = split("专精特新企业建设５Ｇ基站。Supply Chain risks, supply-chains and retail用AI", *seeds)
    assert [word for word in words if word in map(spelling, seeds)] == [
        "专精特新",
        "5g基站",
        "supply chain",
        "ai",
    ]
    assert "retail" in words
    assert "supply chains" in words
    assert "supply chain" not in split("short of supply. Chain stores", *seeds)


def test_t2_one_tree_never_changes_anothers_words():
    before = split("蓝鲸快充网络")
    assert "蓝鲸快充" in split("蓝鲸快充网络", "蓝鲸快充")
    assert split("蓝鲸快充网络") == before
    assert "蓝鲸快充" not in before


def test_t2_a_short_seed_matches_no_part_of_a_word():
    tree = mine([f"retail {text}" for text in texts("bank_en", 30)], {"tech": ["AI"], "banks": ["bank"]})
    assert tree.topic("tech").documents == 0


def test_t3_absent_seeds(corpus):
    domains = {"能源": ["光伏", "钍堆", "地热"], "航运": ["集装箱", "港口"], "银行": ["银行"]}
    tree = mine([*corpus, "地热电站并网发电"], domains)
    warnings = " ".join(tree.warnings)
    assert all(seed in warnings for seed in ("钍堆", "集装箱", "港口"))
    assert "地热" not in warnings
    assert [(domain.name, domain.documents) for domain in tree.domains] == [
        ("能源", 101),
        ("航运", 0),
        ("银行", 100),
    ]


def test_t3_a_domain_of_a_few_documents_keeps_them():
    documents, _, domains = planted(domains=6, each=100, length=20, pool=100)
    rare = [f"thorium reactor {text[:40]}" for text in documents[:2000:500]]
    assert domains_of(mine(documents + rare, {**domains, "nuclear": ["thorium"]}), rare) == ["nuclear"] * 4


def test_t4_a_shared_seed_counts_for_both():
    documents, domains = (
        texts("car", 60) + texts("storage", 60),
        {"汽车": ["电池", "整车"], "储能": ["电池", "电站"]},
    )
    tree, swapped = mine(documents, domains), mine(documents, dict(reversed(domains.items())))
    assert jiedu.assign(tree, documents) == jiedu.assign(swapped, documents)
    assert domains_of(tree, documents) == ["汽车"] * 60 + ["储能"] * 60
    assert jiedu.assign(tree, ["电池"])[0].shares.keys() == {"汽车", "储能"}


@pytest.mark.parametrize("sweeps", [100, 2000])
def test_t5_seeds_do_not_fade(sweeps):
    farming = texts("farm", 25) + texts("farm", 25, seed=1, without=("水稻", "化肥"))
    tree = mine(
        texts("bank", 950) + farming, {"银行": ["银行", "贷款"], "农业": ["水稻", "化肥"]}, sweeps=sweeps
    )
    assert tree.sweeps == sweeps
    assert domains_of(tree, farming) == ["农业"] * 50
    assert tree.topic("农业").documents == 50


def test_t6_names_stay_on_their_content():
    domains = {"医药": ["药品"], "地产": ["楼盘"], "教育": ["学校"]}
    documents, more = (
        texts("drug", 20) + texts("house", 200) + texts("school", 80),
        texts("drug", 300, seed=1),
    )
    first = mine(documents, domains)
    for tree, drugs in (
        (first, 20),
        (mine(documents + more, domains), 320),
        (jiedu.mine(more, update=first), 320),
    ):
        shown = json.loads(jiedu.show(tree, "json"))["domains"]
        found = [(domain["id"], domain["name"], domain["documents"]) for domain in shown]
        assert found == [("医药", "医药", drugs), ("地产", "地产", 200), ("教育", "教育", 80)]


def test_t7_tree_shape():
    documents, _, domains = planted(domains=2, each=20)
    tree = mine(documents, domains, subtopics=3)
    assert [len(domain.subtopics) for domain in tree.domains] == [3, 3]
    assert len({subtopic.id for subtopic in tree.subtopics}) == 6
    assert all(sum(child.documents for child in d.subtopics) == d.documents == 80 for d in tree.domains)
    for new in jiedu.assign(tree, planted(seed=1, domains=2, each=2)[0]):
        assert tree.topic(new.subtopic).domain == new.domain


def test_t7_fewer_subtopics_come_with_a_reason():
    tree = mine(["银行贷款利率"] * 9 + ["光伏组件装机"] * 9, subtopics=3)
    assert len(tree.subtopics) == 2
    assert "银行: its documents differ enough for 1 of the 3 subtopics." in tree.warnings


def test_t8_empty_documents(corpus):
    odd = ["光伏装机增长", "", None, "的了", "！！", "银行净息差收窄"]
    tree = mine(corpus + odd)
    filed = jiedu.assign(tree, odd)
    assert [(one.id, one.domain) for one in filed] == list(
        zip("123456", ["光伏", *[None] * 4, "银行"], strict=True)
    )
    assert all(one.reason and one.subtopic is None for one in filed[1:5])
    assert tree.unassigned == 4
    assert not all_words(tree) & {"none", "nan", ""}


def test_t9_workers_and_seeds(plant):
    documents, _, domains, _ = plant
    one, four = (mine(documents, domains, workers=workers) for workers in (1, 4))
    assert one.to_dict() == four.to_dict()
    assert (one.model.dishes.table == four.model.dishes.table).all()
    assert abs(len(mine(documents, domains, seed=7).subtopics) - len(one.subtopics)) <= 2


def test_t9_hash_seed(files, tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "jiedu", "mine", *map(str, files), "-o", str(tmp_path / seed)]
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, check=True, capture_output=True)
    # The manifest holds the checksums of all that was saved.
    assert (tmp_path / "1" / "jiedu.json").read_text() == (tmp_path / "2" / "jiedu.json").read_text()


def test_t10_reload_and_batches(corpus, tmp_path):
    documents = [{"id": str(n), "text": text + "蓝鲸快充" * (n % 2)} for n, text in enumerate(corpus)]
    tree = mine(documents, words=["蓝鲸快充"], subtopics=3, output=tmp_path)
    filed, loaded = jiedu.assign(tree, documents), Tree.load(tmp_path)
    assert jiedu.assign(loaded, documents) == filed
    assert [jiedu.assign(loaded, [document])[0] for document in documents] == filed
    assert jiedu.assign(loaded, documents[::-1])[::-1] == filed
    assert Counter(one.subtopic for one in filed) == {s.id: s.documents for s in tree.subtopics}
    assert loaded.to_dict() == tree.to_dict()
    assert "蓝鲸快充" in loaded.model.reader.read(["蓝鲸快充网络"]).documents()[0]


@pytest.mark.parametrize("seed", range(3))
def test_t11_outliers_go_to_other(seed):
    named, recipes = texts("bank", 45, seed) + texts("solar", 45, seed), texts("recipe", 10, seed)
    tree = mine(named + recipes)
    assert domains_of(tree, named + recipes) == ["银行"] * 45 + ["光伏"] * 45 + ["other"] * 10
    assert '10 in "other", 0 unassigned' in tree.to_text()


def test_t11_a_new_outlier_goes_to_other(tree):
    assert domains_of(tree, [*texts("recipe", 5), "Whisk the eggs with butter"]) == ["other"] * 6


def test_t12_tiny_corpora():
    assert [domain.documents for domain in mine(texts("bank", 12) + texts("solar", 12)).domains] == [12, 12]
    assert [domain.documents for domain in mine(texts("bank", 1, length=30)).domains] == [1, 0]
    assert [domain.documents for domain in mine(["银行"], None).domains] == [1]
    for nothing in ([], ["", "的"]):
        with pytest.raises(NoDataError, match="no words to mine"):
            mine(nothing)


def test_t13_a_long_document(tree):
    text = "".join(texts("bank", 400, 1))[:12_000] + "".join(texts("solar", 400, 1))[:8_000]
    assert jiedu.assign(tree, [text])[0].shares == pytest.approx({"银行": 0.6, "光伏": 0.4}, abs=0.04)


def test_t14_two_languages():
    documents = [text for subject in ("bank", "bank_en", "solar", "solar_en") for text in texts(subject, 30)]
    tree = mine(documents, {"banks": ["银行", "bank"], "solar": ["光伏", "solar"]})
    assert domains_of(tree, documents) == ["banks"] * 60 + ["solar"] * 60
    assert not tree.warnings
    assert "The English documents match almost no seed" in " ".join(mine(documents).warnings)


SCRIPT = """
import multiprocessing, os, sys, tempfile

def refuse(*arguments, **keywords):
    raise PermissionError(13, "Read-only file system")

def watch(event, arguments):
    assert event not in ("os.fork", "os.posix_spawn", "subprocess.Popen"), arguments

multiprocessing.set_start_method("spawn")
os.makedirs = tempfile.TemporaryFile = refuse  # How numba finds a cache. Permissions would not stop root.
sys.addaudithook(watch)

import jiedu
from jiedu.evaluation.topics import score_tree
tree = jiedu.mine(sys.argv[1], domains=sys.argv[2], vectors="corpus", workers=2)
print(score_tree(tree, sys.argv[1])["accuracy"], multiprocessing.active_children())
"""


def test_t15_read_only_and_no_main_guard(files, tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "-B", script, files[0], files[2]], capture_output=True, text=True)
    assert done.stdout.strip() == "1.0 []", done.stderr
