"""Rebuilds the paper's comparison: python benchmarks/experiment.py DATA --work FOLDER

DATA holds tables/ (see docs/experiment.md). Each run is a process on one thread, and leaves a
line in FOLDER/runs.jsonl, so a stopped experiment carries on where it was. The table is printed at the end.
"""

import argparse
import gzip
import json
import multiprocessing
import os
import statistics
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from itertools import islice
from pathlib import Path

from experiment_verdicts import splits

SPLITS = ("train", "valid", "test")
STATISTA = {"train": 3000, "valid": 200, "test": 300}  # The first of each split.
COMPANIES = 600  # Of the stand-in for THS.
PRESETS = {"verdicts": "ths", "prospectus_zh": None, "statista_en": "iata"}  # For the paper's systems.
EPOCHS = {"verdicts": 4, "prospectus_zh": 16, "statista_en": 3}  # In place of the paper's 60.
COUNTING = ("kn", "template")  # They have no seed.
SYSTEMS = (*COUNTING, "t-nlm", "eda", "edat-no-topic", "edat-no-quant", "edat-plain", "edat")
MINED = ("edat-plain+topics", "edat+topics")
COLUMNS = {  # Heading: the score, and what to multiply it by.
    "BLEU-4": ("bleu_4", 1),
    "ROUGE-4": ("rouge_4", 100),
    "Topic consistency": ("topic_consistency", 100),
    "Figures right": ("figure_accuracy", 100),
    "Directions right": ("direction_accuracy", 100),
    "Exact": ("exact", 100),
    "Fallback": ("fallback", 100),
}


def prepare(name, data, folder):
    """Write a data set's splits, and mine a tree from its training texts alone, with no labels or seeds."""
    import jiedu
    from jiedu import examples

    if name == "verdicts":
        rows = splits(data / "tables/ashare_ratios_quarterly/panel.csv.gz", COMPANIES)
    else:
        rows = {}
        for split in SPLITS:
            with gzip.open(data / "tables" / name / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
                rows[split] = list(
                    map(json.loads, islice(lines, STATISTA[split] if "statista" in name else None))
                )
    folder.mkdir(parents=True, exist_ok=True)
    for split in SPLITS:
        (folder / f"{split}.jsonl").write_bytes(examples.to_jsonl(rows[split]))
    texts = ["\n".join([row["title"], *row["texts"]]) for row in rows["train"]]
    jiedu.mine(texts, folder / "tree", vectors="corpus")


def run(folder, system, seed, presets):
    import jiedu
    from jiedu.edat import config, load
    from jiedu.evaluation.consistency import centre_words, topic_consistency
    from jiedu.evaluation.writing import score_model
    from jiedu.learning import read_pairs

    began = time.monotonic()
    config.PRESETS.update(presets)
    variant, _, mined = system.partition("+")
    with tempfile.TemporaryDirectory() as model:
        report = jiedu.train(
            folder / "train.jsonl",
            model,
            valid=folder / "valid.jsonl",
            topics=folder / "tree" if mined else None,
            variant=variant,
            preset=None if variant == "edat" else PRESETS[folder.name],
            seed=seed,
        )
        tables = read_pairs(folder / "test.jsonl").tables
        scores, texts = score_model(load(model), tables)
    references = [table.texts[0] for table in tables]
    return {
        "data": folder.name,
        "system": system,
        "seed": seed,
        **scores,
        # A model with a tree has its own centre words. The table needs the same ones for all.
        "topic_consistency": topic_consistency(texts, references, centre_words(tables)),
        "exact": statistics.fmean(map(str.__eq__, texts, references)),
        "steps": report.steps,
        "device": report.device,
        "seconds": time.monotonic() - began,
        "texts": texts,
    }


def schedule(name, is_full):
    """The presets. A shortened run lowers its rate towards the end, so that it is not cut off unsettled."""
    from jiedu.edat.config import PRESETS as SETTINGS

    changes = {} if is_full else {"epochs": EPOCHS[name], "decay": True}
    return {preset: replace(settings, **changes) for preset, settings in SETTINGS.items()}


def table(runs):
    """Markdown: the mean over seeds, and the standard deviation where there are several."""
    groups = defaultdict(list)
    for one in runs:
        groups[one["data"], one["system"]].append(one)
    lines = []
    for name in (name for name in PRESETS if any(name == data for data, _ in groups)):
        lines += ["", f"### {name}", "", f"| System | {' | '.join(COLUMNS)} | Seeds | Steps |"]
        lines.append("|---" * (len(COLUMNS) + 3) + "|")
        for system in (system for system in SYSTEMS + MINED if (name, system) in groups):
            found = groups[name, system]
            cells = [
                _cell([one[key] * factor for one in found if one[key] is not None])
                for key, factor in COLUMNS.values()
            ]
            steps = round(statistics.fmean(one["steps"] for one in found))
            lines.append(f"| {system} | {' | '.join(cells)} | {len(found)} | {steps or '–'} |")
    return "\n".join(lines)


def _cell(values):
    if not values:
        return "–"
    return f"{statistics.fmean(values):.1f}" + (
        f" ± {statistics.stdev(values):.1f}" if len(values) > 1 else ""
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--sets", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS + MINED, default=SYSTEMS + MINED)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--full", action="store_true", help="the paper's 60 epochs at a constant rate")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"):
        os.environ[name] = "1"

    work, log = arguments.work, arguments.work / "runs.jsonl"
    runs = [json.loads(line) for line in log.read_bytes().splitlines()] if log.exists() else []
    done = {(one["data"], one["system"], one["seed"]) for one in runs}
    with ProcessPoolExecutor(arguments.jobs, multiprocessing.get_context("spawn")) as pool:
        missing = [name for name in arguments.sets if not (work / name / "tree" / "jiedu.json").exists()]
        for future in [pool.submit(prepare, name, arguments.data, work / name) for name in missing]:
            future.result()
        futures = {
            pool.submit(run, work / name, system, seed, schedule(name, arguments.full)): (name, system, seed)
            for seed in range(arguments.seeds)
            for system in reversed(arguments.systems)
            for name in arguments.sets
            if (name, system, seed) not in done and not (seed and system in COUNTING)
        }
        for future in as_completed(futures):
            if error := future.exception():
                print(*futures[future], f"failed: {error!r}", flush=True)
                continue
            runs.append(one := future.result())
            print(*futures[future], f"BLEU {one['bleu_4']:.1f} in {one['seconds']:.0f} s", flush=True)
            with log.open("a", encoding="utf-8") as lines:
                print(json.dumps(one, ensure_ascii=False), file=lines)
    print(table(runs))


if __name__ == "__main__":
    main()
