"""Mine and assign a tenth of a large corpus and then all of it, to see how time and memory grow.

    python benchmarks/topics_scale.py CORPUS_FOLDER [--documents 1000000]

The large corpus is resampled from the given one, with replacement. So it tests size, not variety.
"""

import argparse
import gzip
import random
import tempfile
from pathlib import Path

from topics_timing import command

from jiedu.topics import Tree


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--documents", type=int, default=1_000_000)
    options = parser.parse_args()
    with gzip.open(options.corpus / "docs.jsonl.gz") as source:
        lines = [line.rstrip() + b"\n" for line in source]
    results = {"mine": [], "assign": []}
    with tempfile.TemporaryDirectory() as scratch:
        docs, folder = Path(scratch, "docs.jsonl"), Path(scratch, "tree")
        for count in (options.documents // 10, options.documents):
            with docs.open("wb") as file:
                file.writelines(random.Random(0).choices(lines, k=count))
            results["mine"].append(
                command("mine", docs, "--domains", options.corpus / "domains.yaml", "-o", folder)
            )
            results["assign"].append(command("assign", folder, docs))
            tree = Tree.load(folder)
            print(f"{tree!r}, {tree.sweeps} sweeps")
            print(f"  a sweep's table of counts: {tree.model.counts.words.nbytes / 1e6:.1f} MB")
            for name, runs in results.items():
                print(
                    "  {}: {:.1f} s, {:.1f} s of CPU, {:.0f} MB".format(name, *runs[-1]),
                    flush=True,
                )
    for name, (small, large) in results.items():
        time, cpu, memory = (big / little for big, little in zip(large, small, strict=True))
        print(
            f"{name}, ten times the input: {time:.1f}x the time, {cpu:.1f}x the CPU, {memory:.1f}x the memory"
        )


if __name__ == "__main__":
    main()
