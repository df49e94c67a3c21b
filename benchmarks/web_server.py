"""A `jiedu serve` of the benchmark's own, on a free loopback port."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

JIEDU = [sys.executable, "-m", "jiedu"]


@contextmanager
def running(*options: str) -> Iterator[tuple[str, int]]:
    """The server's address and process id."""
    with subprocess.Popen(
        [*JIEDU, "serve", "--port", "0", *options], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stderr
            line = server.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", line)
            if address is None:
                sys.exit(f"The server did not start: {line}{server.stderr.read()}")
            Thread(target=shutil.copyfileobj, args=(server.stderr, sys.stderr, 1), daemon=True).start()
            yield address[0], server.pid
        finally:
            server.terminate()
            server.wait()
