"""How fast the built-in analyst writes: a whole panel, and one company from process start.

python benchmarks/write.py PANEL.csv[.gz] ONE_COMPANY.csv
"""

import argparse
import resource
import statistics
import subprocess
import sys
import time


def run(*arguments: str) -> tuple[float, float, bytes]:
    """Wall seconds, CPU seconds and output of one `jiedu write`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "jiedu", "write", *arguments], capture_output=True, check=True
    )
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def peak_megabytes() -> float:
    """Of the largest process run so far. Linux counts kilobytes, and macOS bytes."""
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("panel")
    parser.add_argument("company")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    for name, table in (("one company", options.company), ("panel", options.panel)):
        runs = [run(table, "--format", "json") for _ in range(options.runs)]
        wall, cpu = (statistics.median(times) for times in list(zip(*runs, strict=True))[:2])
        count = runs[0][2].count(b"\n")
        rate = f", {count:,} companies, {count / wall:,.0f} a second" if count > 1 else ""
        print(f"{name}: {wall:.2f} s from process start ({cpu:.2f} s CPU), {peak_megabytes():.0f} MB{rate}")


if __name__ == "__main__":
    main()
