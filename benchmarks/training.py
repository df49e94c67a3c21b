"""How soon jiedu reaches the best validation BLEU that OpenNMT-py reaches within a budget.

Both run on one thread and are timed in CPU seconds from process start, reading the data included, so other
work on the machine matters little. OpenNMT-py's curve is kept in the work folder and made only once.
"""

import gzip
import json
import os
import resource
import subprocess
import sys
from itertools import islice

from seq2seq import parser, peer

SCORED = 300  # The first validation tables. jiedu's own validation uses the next as many.


def cpu_seconds(*arguments):
    """Of one jiedu command, and what it prints."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "jiedu", *map(str, arguments)]
    printed = subprocess.run(command, check=True, capture_output=True).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, printed


def main():
    options = parser(__doc__)
    options.add_argument("--minutes", type=float, default=30, help="OpenNMT-py's budget of CPU time")
    options.add_argument("--first", type=float, default=0.5, help="jiedu's first budget, which then doubles")
    arguments = options.parse_args()
    data, work, minutes = arguments.data, arguments.work, arguments.minutes
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", CUDA_VISIBLE_DEVICES="")
    work.mkdir(parents=True, exist_ok=True)
    saved = work / f"curve-{minutes:g}.json"
    if not saved.exists():
        curve = peer(arguments.peers, "train", data=data, work=work, seconds=60 * minutes, scored=SCORED)
        saved.write_text(json.dumps(curve))
    curve = json.loads(saved.read_text())
    best = max(curve, key=lambda point: point["bleu"])
    print("| System | CPU seconds | Validation BLEU | Fallback |\n|---|---|---|---|")
    for point in curve:
        print(f"| OpenNMT-py | {point['cpu_seconds']:.0f} | {point['bleu']:.1f} | |")

    scored, valid, model = work / "scored.jsonl", work / "valid.jsonl", work / "jiedu"
    with gzip.open(data / "valid.jsonl.gz") as lines:
        scored.write_bytes(b"".join(islice(lines, SCORED)))
        valid.write_bytes(b"".join(islice(lines, SCORED)))
    budget = arguments.first
    while budget <= minutes:
        spent, _ = cpu_seconds(
            "train", data / "train.jsonl.gz", "-o", model, "--valid", valid, "--minutes", budget
        )
        scores = json.loads(cpu_seconds("evaluate", model, scored, "--format", "json")[1])
        print(f"| jiedu | {spent:.0f} | {scores['bleu_4']:.1f} | {scores['fallback']:.0%} |", flush=True)
        if scores["bleu_4"] >= best["bleu"]:
            print(
                f"\njiedu reaches BLEU {best['bleu']:.1f} at least {best['cpu_seconds'] / spent:.1f}x sooner."
            )
            return
        budget *= 2
    print(f"\njiedu does not reach BLEU {best['bleu']:.1f} within the budget.")


if __name__ == "__main__":
    main()
