"""Load on the service: 32 clients for a minute, on loopback. Fails on any error, or if memory grows.

python benchmarks/web_load.py [--seconds 60]
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import httpx
import psutil
from web_server import running

from jiedu import examples

CLIENTS = 32
GROWTH = 1.1  # The most that memory may grow from the second quarter of the run to the last.


def upload(name: str) -> tuple[str, bytes]:
    return name, (examples.FOLDER / name).read_bytes()


REQUESTS = [
    request
    for language in ("zh", "en")
    for table in [{"table": upload(f"company_{language}.csv")}]
    for request in (
        ("write", table, {}),
        ("inspect", table, {}),
        ("preview", table, {}),
        ("check", {**table, "text": upload(f"draft_{language}.txt")}, {}),
        ("write", table, {"format": "docx" if language == "zh" else "xlsx"}),
    )
]


def client(address: str, number: int, until: float) -> list[tuple[str, float]]:
    """The outcome and seconds of each request, sent one after another."""
    results = []
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as session:
        for route, files, fields in islice(cycle(REQUESTS), number, None):
            if (start := time.monotonic()) > until:
                break
            try:
                outcome = str(session.post(f"/v1/{route}", files=files, data=fields).status_code)
            except httpx.HTTPError as error:
                outcome = type(error).__name__
            results.append((outcome, time.monotonic() - start))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, choices=range(8, 601), metavar="8..600")
    seconds = parser.parse_args().seconds

    with running() as (address, pid), ThreadPoolExecutor(CLIENTS) as pool:
        until = time.monotonic() + seconds
        clients = [pool.submit(client, address, number, until) for number in range(CLIENTS)]
        megabytes, health = [], []
        with httpx.Client(base_url=address, timeout=60, trust_env=False) as session:
            while time.monotonic() < until:
                time.sleep(0.5)
                megabytes.append(psutil.Process(pid).memory_info().rss / 1e6)
                health.append(session.get("/healthz").raise_for_status().elapsed.total_seconds())
        results = [result for future in clients for result in future.result()]

    outcomes = Counter(outcome for outcome, _ in results)
    waits = statistics.quantiles([wait for _, wait in results], n=20)
    quarter = len(megabytes) // 4
    peaks = [max(megabytes[n * quarter : (n + 1) * quarter]) for n in range(4)]
    print(f"{len(results):,} requests from {CLIENTS} clients in {seconds} s: {dict(outcomes)}")
    print(f"latency: median {waits[9]:.2f} s, 95% {waits[18]:.2f} s")
    print(f"/healthz meanwhile: median {statistics.median(health):.2f} s, worst {max(health):.2f} s")
    print("peak memory in each quarter of the run:", ", ".join(f"{peak:.0f} MB" for peak in peaks))
    sys.exit(set(outcomes) != {"200"} or peaks[3] > GROWTH * peaks[1])


if __name__ == "__main__":
    main()
