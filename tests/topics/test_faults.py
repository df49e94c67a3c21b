"""Interrupted runs, full disks, corpora that do not fit in memory, and word vectors that cannot be had."""

import errno
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file
from topics.invented import WORDS, domains_of, mine

import jiedu
from jiedu.errors import ModelError, OutputError
from jiedu.topics import Tree, checkpoint, intake
from jiedu.topics.vectors import model_vectors

KILLED = """
import os, sys, jiedu
from jiedu.topics import checkpoint

checkpoint.SECONDS, writes = 0, 0

def die_at_a_write(event, arguments):
    global writes
    writes += event == "os.rename" and str(arguments[0]).endswith(".partial")
    if writes == int(sys.argv[4]):
        os._exit(9)

sys.addaudithook(die_at_a_write)
jiedu.mine(sys.argv[1], sys.argv[3], domains=sys.argv[2], vectors="corpus", sweeps=18, subtopics=3)
"""


@pytest.mark.parametrize(
    "write", [5, 9]
)  # Within the second checkpoint; just before the new tree takes over.
def test_a_killed_run_leaves_the_old_tree_and_resumes(write, files, tree, tmp_path):
    tree.save(folder := tmp_path / "tree")
    killed = subprocess.run([sys.executable, "-c", KILLED, files[0], files[2], folder, str(write)])
    assert killed.returncode == 9
    assert Tree.load(folder).to_dict() == tree.to_dict()

    options, seen = {"domains": files[2], "sweeps": 18, "subtopics": 3}, []
    resumed = mine(files[0], output=folder, progress=lambda *step: seen.append(step[2]), **options)
    assert "sweep 6" not in seen
    assert (resumed.model.dishes.table == mine(files[0], **options).model.dishes.table).all()
    assert len(list(folder.iterdir())) == 3


def test_another_runs_checkpoint_is_ignored(corpus, tmp_path, monkeypatch):
    def interrupt(stage, done, status):
        if status == "sweep 12":
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        mine(corpus, output=tmp_path, sweeps=18, progress=interrupt)
    with pytest.raises(ModelError, match="interrupted"):
        Tree.load(tmp_path)
    assert mine(corpus[1:], output=tmp_path, sweeps=18).to_dict() == mine(corpus[1:], sweeps=18).to_dict()


def no_space(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_leaves_the_old_tree(corpus, tree, tmp_path, monkeypatch):
    tree.save(tmp_path)
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(OutputError, match="No space"):
        mine(corpus[::2], output=tmp_path)
    assert Tree.load(tmp_path).to_dict() == tree.to_dict()


def test_a_corpus_larger_than_its_sample(corpus, monkeypatch):
    monkeypatch.setattr(intake, "SAMPLE_BYTES", 100_000)
    tree = mine(corpus * 5, workers=1)
    assert [domain.documents for domain in tree.domains] == [500, 500]
    assert tree.model.counts.words.sum() == 5 * len(tree.model.reader.read(corpus).tokens.ids)
    assert mine(corpus * 5, workers=3).to_dict() == tree.to_dict()

    monkeypatch.setattr(intake.marshal, "dump", no_space)
    with pytest.raises(OutputError, match="TMPDIR"):
        mine(corpus * 5)


@pytest.fixture
def encoder(tmp_path):
    """A model folder with an invented embedding for each character."""
    characters = sorted(set("".join(WORDS.values())) - {" "})
    pieces = {
        piece: number for number, piece in enumerate(["[UNK]", *characters, *(f"##{c}" for c in characters)])
    }
    model = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "vocab": pieces}
    (folder := tmp_path / "encoder").mkdir()
    (folder / "tokenizer.json").write_text(
        json.dumps({"version": "1.0", "model": model | {"max_input_chars_per_word": 99}})
    )
    embeddings = np.random.default_rng(0).normal(size=(len(pieces), 64)).astype(np.float32)
    save_file({"bert.embeddings.word_embeddings.weight": embeddings}, folder / "model.safetensors")
    return folder


def test_vectors_from_a_folder(encoder, corpus):
    vectors = model_vectors(str(encoder), ["电站", "电网", "银行", "水稻", "学校"])
    assert (vectors[1:] @ vectors[0]).argmax() == 0  # The two that share a piece are the nearest.
    assert domains_of(mine(corpus, vectors=encoder), corpus) == ["银行"] * 100 + ["光伏"] * 100
    (encoder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="--vectors corpus"):
        mine(corpus, vectors=encoder)


def test_a_mirror_then_offline(encoder, files, tmp_path):
    asked = []

    class Mirror(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            file = encoder / self.path.rpartition("/")[2]
            content = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if content else 404)
            for header in {
                "X-Repo-Commit": "0" * 40,
                "ETag": f'"{file.stem}"',
                "Content-Length": len(content),
            }.items():
                self.send_header(*header)
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    def run(**variables):
        hub = {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        clean = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        command = [sys.executable, "-m", "jiedu", "mine", *files[:3], "-o", tmp_path / "tree"]
        return subprocess.run(command, env=clean | hub | variables, capture_output=True, encoding="utf-8")

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        refused = run(HF_HUB_OFFLINE="1")
        assert (refused.returncode, asked) == (2, [])
        assert "--vectors corpus" in refused.stderr
        assert not (tmp_path / "tree").exists()
        assert run().returncode == 0
        server.shutdown()
    assert "/google-bert/bert-base-chinese/resolve/main/model.safetensors" in asked
    assert run().returncode == 0  # The mirror is gone, and is no longer needed.
    assert jiedu.show(tmp_path / "tree").startswith("200 documents")
