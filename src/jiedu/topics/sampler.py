"""One level of the franchise: sweeps in rounds, with the menu and the domain knowledge renewed for each."""

from collections.abc import Callable

import numpy as np

from jiedu.topics.checkpoint import Checkpoint
from jiedu.topics.knowledge import Knowledge
from jiedu.topics.level import Level
from jiedu.topics.shards import Shards

ROUND = 6  # Sweeps.
MOST_SWEEPS = 200
TOLERANCE = 0.03  # Nats a token, gained in a round.


def _entropy(counts: np.ndarray) -> float:
    """Of a token's word given its topic, in nats. It falls as the topics sharpen."""
    cells, totals = counts[counts > 1].astype(np.float32), counts.sum(axis=0).clip(1)
    return float((totals @ np.log(totals) - (cells * np.log(cells)).sum(dtype=np.float64)) / totals.sum())


def run_level(
    level: Level,
    shards: Shards,
    knowledge: Knowledge,
    seed: int,
    sweeps: int | None,
    report: Callable[[float, str], None],
    checkpoint: Checkpoint | None = None,
) -> int:
    """Sweep `sweeps` times, or until the fit stops improving. Returns the number of sweeps."""
    done, limit = 0, sweeps or MOST_SWEEPS
    if checkpoint and (saved := checkpoint.load()):
        done, level.counts, level.is_open, shards.seats = saved
    entropy = _entropy(level.counts.words)
    while done < limit:
        serve, stop = level.server(knowledge), min(done + ROUND, limit)
        for number in range(done, stop):
            level.counts = shards.sweep(serve(level.counts.words), salt=(seed << 24) + number + 1)
            if level.base:
                level.counts = level.counts.plus(level.base)
        done, before, entropy = stop, entropy, _entropy(level.counts.words)
        if done == limit or (sweeps is None and done > ROUND and before - entropy < TOLERANCE):
            break
        level.close_unused()
        report(done / (sweeps or done + 2 * ROUND), f"sweep {done}")
        if checkpoint and checkpoint.is_due():
            checkpoint.save(done, level.counts, level.is_open, shards.seats)
    report(1.0, f"{done} sweeps")
    return done
