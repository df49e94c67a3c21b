"""Time `jiedu mine` and `assign` beside their peers, on all cores.

    python benchmarks/topics_speed.py CORPUS_FOLDER [--encoder-python PYTHON]

jiedu is timed as a whole command. tomotopy is timed for training alone, on tokens that it is given. LDA
runs all 300 sweeps. HPA would take minutes, so --hpa-sweeps of them are timed and scaled to 300. PYTHON is
an interpreter that has sentence-transformers.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import tomotopy
from topics_quality import SWEEPS, TOPICS, Corpus
from topics_timing import command

import jiedu
from jiedu.cluster import cores
from jiedu.topics import Tree

EMBED = """
import gzip, itertools, json, sys, time
from sentence_transformers import SentenceTransformer
texts = [json.loads(line)["text"] for line in itertools.islice(gzip.open(sys.argv[1]), 500)]
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
model.encode(texts[:16])
started = time.perf_counter()
model.encode(texts)
print(len(texts) / (time.perf_counter() - started))
"""


def seconds(function):
    started = time.perf_counter()
    function()
    return time.perf_counter() - started


def training(model, tokens, sweeps):
    """Seconds for 300 sweeps."""
    for words in tokens:
        model.add_doc(words)
    model.train(0)
    return seconds(lambda: model.train(sweeps, workers=cores())) * SWEEPS / sweeps


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--hpa-sweeps", type=int, default=20)
    parser.add_argument("--encoder-python")
    options = parser.parse_args()
    docs = options.corpus / "docs.jsonl.gz"
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache = Path(scratch, "tree"), {"NUMBA_CACHE_DIR": str(Path(scratch, "kernels"))}
        mine = ("mine", docs, "--domains", options.corpus / "domains.yaml", "-o", folder)
        first = command(*mine, **cache).seconds
        ours, _, memory = map(median, zip(*(command(*mine, **cache) for _ in range(3)), strict=True))
        whole_assign = median(command("assign", folder, docs, **cache).seconds for _ in range(3))
        tree = Tree.load(folder)
    print(f"{cores()} cores\nmine: {ours:.2f} s, {memory:.0f} MB; {first:.2f} s with compilation")

    corpus = Corpus(options.corpus)
    tokens, count = list(filter(None, corpus.tokens)), len(corpus.documents)
    lda = tomotopy.LDAModel(k=TOPICS, seed=0)
    hpa = tomotopy.HPAModel(k1=len(corpus.outline.domains), k2=TOPICS, seed=0)
    for name, model, sweeps in (("LDA", lda, SWEEPS), ("HPA", hpa, options.hpa_sweeps)):
        theirs = training(model, tokens, sweeps)
        print(
            f"tomotopy {name}: {theirs:.1f} s; {theirs / ours:.1f}x, or {theirs / first:.1f}x on a first run"
        )

    whole = count / whole_assign
    rate = count / median(seconds(lambda: jiedu.assign(tree, corpus.documents)) for _ in range(3))
    print(f"assign, from text: {rate:,.0f} documents a second; as a command, {whole:,.0f}")
    unseen = [lda.make_doc(words) for words in tokens[:5000]]
    peers = {"tomotopy infer, from tokens": len(unseen) / seconds(lambda: lda.infer(unseen, workers=cores()))}
    if options.encoder_python:
        peers["MiniLM embedding"] = float(
            subprocess.check_output([options.encoder_python, "-c", EMBED, docs])
        )
    for name, theirs in peers.items():
        print(f"{name}: {theirs:,.0f} a second; {rate / theirs:.1f}x, {whole / theirs:.1f}x as a command")


if __name__ == "__main__":
    main()
