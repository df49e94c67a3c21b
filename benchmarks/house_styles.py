"""How closely a model keeps to each of the invented house styles in invented_styles/.

Each is trained on its own pairs, and then writes 25 new tables and the same 25 with their values reversed.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from invented_styles import STYLES

import jiedu

NEW_TABLES = 25
CLAUSE_END = re.compile(r"[，。；：！？\n]|[,.;:!?](?:\s|$)")


def clauses(text):
    return {clause.strip() for clause in CLAUSE_END.split(text)} - {""}


def save(path, pairs):
    lines = (json.dumps({key: pair[key] for key in pair if key != "all"}) for pair in pairs)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def outcome(written, references):
    if any(section.writer == "analyst" for section in written.sections):
        return "by the analyst"
    if written.text in references:
        return "exact"
    is_theirs = clauses(written.text) <= set().union(*map(clauses, references))
    return "only the house's clauses" if is_theirs else "other words"


def trial(style, count, work, shown):
    past = [style(Random(seed), False, False) for seed in range(count)]
    new = [style(Random(count + seed), True, flip) for seed in range(NEW_TABLES) for flip in (False, True)]
    jiedu.train(save(work / "past.jsonl", past), work / "model")
    result = jiedu.write(
        save(work / "new.jsonl", [pair | {"texts": []} for pair in new]), model=work / "model"
    )
    counts = Counter()
    for pair, written in zip(new, result, strict=True):
        counts[kind := outcome(written, pair.get("all", pair["texts"]))] += 1
        if kind != "exact" and counts[kind] <= shown:
            print(f"  {kind}: {written.text!r}\n  the house: {pair['texts'][0]!r}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", default=list(STYLES))
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--show", type=int, default=0, help="texts to print of each kind that is not exact")
    options = parser.parse_args()
    total = Counter()
    for name in options.styles:
        with tempfile.TemporaryDirectory() as work:
            total += (counts := trial(STYLES[name], options.pairs, Path(work), options.show))
        print(name, dict(counts), flush=True)
    print("all", dict(total))


if __name__ == "__main__":
    main()
