"""Decoding with beam 5, beside OpenNMT-py and flan-t5-small on the same cores.

jiedu and OpenNMT-py both have size 300. The peers are made to write as many tokens as jiedu's mean text has.
jiedu's time includes working out facts and checking each text; the peers check nothing.
"""

import gzip
import statistics
import subprocess
import sys
import time
from itertools import islice

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from seq2seq import parser, peer

import jiedu
from jiedu import edat, store
from jiedu.tables import read_tables

TABLES = {"jiedu": (256, 64), "OpenNMT-py": (128, 32), "flan-t5-small": (16, 4)}  # Batched, and one by one.
STARTS = 3


def seconds(function, *arguments, **options):
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def first_lines(source, count, target):
    with gzip.open(source) as lines:
        target.write_bytes(b"".join(islice(lines, count)))
    return target


def ours(folder, test, work):
    """Seconds for each table, and the texts."""
    model = edat.load(folder)
    batched, single = TABLES["jiedu"]
    # Other tables for each timing, so that nothing cached in one helps the next.
    warm, *tables = read_tables(first_lines(test, 1 + batched + single, work / "test.jsonl"))
    jiedu.write(warm, model=model)
    began = time.perf_counter()
    written = list(jiedu.write(tables[:batched], model=model))
    times = {"batched": (time.perf_counter() - began) / batched}
    times["single"] = statistics.fmean(seconds(jiedu.write, table, model=model) for table in tables[batched:])
    command = [
        sys.executable,
        "-m",
        "jiedu",
        "write",
        first_lines(test, 1, work / "one.jsonl"),
        "--model",
        folder,
    ]
    times["start"] = min(
        seconds(subprocess.run, command, check=True, capture_output=True) for _ in range(STARTS)
    )
    return times, written


def main():
    options = parser(__doc__)
    options.add_argument("--model", help="a model of jiedu's; by default one of size 300 is trained once")
    arguments = options.parse_args()
    data, work = arguments.data, arguments.work
    work.mkdir(parents=True, exist_ok=True)
    model, test = arguments.model or work / "jiedu-300", data / "test.jsonl.gz"
    if not store.exists(model):
        jiedu.train(
            first_lines(data / "train.jsonl.gz", 2000, work / "train.jsonl"), model, preset="ths", minutes=1
        )
    if not any(work.glob("model_step_*.pt")):  # At a fixed length, its speed does not depend on its weights.
        peer(arguments.peers, "train", data=data, work=work, seconds=0, scored=1)

    times = {}
    times["jiedu"], written = ours(model, test, work)
    length = round(statistics.fmean(len(Tokenizer13a()(one.text).split()) for one in written))
    for name, checkpoint in ("OpenNMT-py", min(work.glob("model_step_*.pt"))), ("flan-t5-small", None):
        job = {"checkpoint": checkpoint, "pairs": test, "length": length}
        batched, single = TABLES[name]
        times[name] = peer(arguments.peers, "decode", **job, batched=batched, single=single)
        starts = range(STARTS if checkpoint else 1)
        times[name]["start"] = min(
            seconds(peer, arguments.peers, "decode", **job, batched=0, single=0) for _ in starts
        )

    fallback = statistics.fmean(any(s.writer == "analyst" for s in one.sections) for one in written)
    print(f"{length} tokens a text. jiedu fell back on {fallback:.0%}. In brackets: the ratio to jiedu.\n")
    print("| System | Batched, ms a table | One table, ms | Start to first text, ms |\n|---|---|---|---|")
    for name, own in times.items():
        cells = (
            f"{1000 * own[k]:.1f} ({own[k] / times['jiedu'][k]:.1f}x)" for k in ("batched", "single", "start")
        )
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
