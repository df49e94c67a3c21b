"""Run schemathesis against a loopback server of its own. It fails on any 5xx.

    python benchmarks/web_schema.py [OPTIONS OF jiedu serve]

Random bytes are seldom a table, so most uploads are swapped for an example, whole or damaged.
"""

import random
import sys
from collections import Counter

import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from web_server import running

from jiedu import examples

EXAMPLES = 300  # For each route, and each of valid and invalid requests.
TABLES = [file.read_bytes() for file in sorted(examples.FOLDER.glob("*.csv"))]
SPLICES = [b"", b",", b"\n", b"-", b"0", b'"', b"%", b"1e308", b"\xff", b"\x00", b"9" * 30, b"2024Q5"]


def damaged(chance: random.Random) -> bytes:
    table = bytearray(chance.choice(TABLES))
    for _ in range(chance.choice([0, 1, 5, 30])):
        place = chance.randrange(len(table) + 1)
        table[place : place + chance.choice([0, 1, 8])] = chance.choice(SPLICES)
    return bytes(table)


def main() -> None:
    statuses: Counter[int] = Counter()
    with running(*sys.argv[1:]) as (address, _):
        schema = schemathesis.openapi.from_url(f"{address}/openapi.json")
        for operation in (result.ok() for result in schema.get_all_operations()):
            for mode in schemathesis.GenerationMode:
                if mode is schemathesis.GenerationMode.NEGATIVE and operation.method == "get":
                    continue

                @settings(
                    max_examples=EXAMPLES,
                    deadline=None,
                    derandomize=True,
                    database=None,
                    suppress_health_check=list(HealthCheck),
                )
                @given(operation.as_strategy(generation_mode=mode), st.integers(0, 10**6))
                def call(case: schemathesis.Case, seed: int) -> None:
                    if isinstance(case.body, dict) and "table" in case.body and seed % 5:
                        case.body["table"] = damaged(random.Random(seed))
                    statuses[case.call_and_validate(checks=[not_a_server_error]).status_code] += 1

                call()
    print(f"{statuses.total():,} requests, by status: {dict(sorted(statuses.items()))}")


if __name__ == "__main__":
    main()
