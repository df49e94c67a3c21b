"""What one jiedu command costs. For Linux and macOS."""

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu: float
    memory: float  # The peak, in MB.


def command(*arguments, **variables):
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(
        [sys.executable, "-m", "jiedu", *arguments], env=os.environ | variables, **quiet
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"jiedu {' '.join(map(str, arguments))} failed")
    memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, memory)
