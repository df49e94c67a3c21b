"""The Gibbs sweep. Fitting on threads, fitting on Ray and assigning new documents all run this one kernel."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np


def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    options: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # No folder is writable, so it is compiled in each run.
        return numba.njit(**options)(function)


@_compiled
def sweep(
    words: np.ndarray,
    offsets: np.ndarray,
    membership: np.ndarray,
    parents: np.ndarray,
    menu: np.ndarray,
    table: np.ndarray,
    boost: np.ndarray,
    totals: np.ndarray,
    seats: np.ndarray,
    counts: np.ndarray,
    tallies: np.ndarray,
    scratch: np.ndarray,
    salt: int,
    passes: int,
) -> None:
    """Draw a topic for each token, while the table of word weights stays frozen.

    Token `i` of word `w` in passage `j` takes topic `k` in proportion to

        (others[j, k] + membership[j, parents[k]] * menu[k]) * table[w, k] / totals[k]

    where `others` counts the passage's other tokens. A token that arrives with a seat is part of the table,
    so its own weight, `boost[w, seat]`, is first taken out of both `table` and `totals`.

    Each passage draws from a stream of its own, seeded by its words and `salt`. The result therefore does
    not depend on how passages are ordered or divided among workers.

    With N tokens, P passages, V words and K topics, of which the first is the root:
        words int32[N], offsets int64[P + 1], membership float32[P, parents], parents int32[K],
        menu float32[K], table and boost float32[V, K], totals float32[K].
    Changed in place:
        seats int16[N]: each token's topic, or -1 for none yet.
        counts int32[V, K]: the last pass's draws are added. Give it no rows to skip this.
        tallies int32[P, K]: the draws of the later half of the passes are added.
        scratch float32[3, K].
    """
    topics, zero, one = len(menu), np.float32(0), np.float32(1)
    prior, seated, weight = scratch[0], scratch[1], scratch[2]
    multiplier, increment = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
    for passage in range(len(offsets) - 1):
        begin, end = np.uint64(offsets[passage]), np.uint64(offsets[passage + 1])
        is_counted = end > begin and seats[begin] >= 0
        likeliest = 1  # The search for a drawn topic starts in this one's domain, where it mostly ends.
        for k in range(topics):
            prior[k] = membership[passage, parents[k]] * menu[k]
            seated[k] = zero
            if (
                k > 1
                and menu[k] > 0
                and membership[passage, parents[k]] > membership[passage, parents[likeliest]]
            ):
                likeliest = k
        state = np.uint64(salt)
        for i in range(begin, end):
            state = (state ^ (state >> np.uint64(29)) ^ np.uint64(words[i])) * multiplier + increment
            if is_counted:
                seated[seats[i]] += one
        for k in range(topics):
            weight[k] = (seated[k] + prior[k]) / totals[k]

        for turn in range(passes):
            for i in range(begin, end):
                word, old, stay = np.uint32(words[i]), seats[i], zero
                if old >= 0:
                    seated[old] -= one
                    weight[old] = zero
                    own = boost[word, old] if is_counted else zero
                    stay = (seated[old] + prior[old]) * (table[word, old] - own) / (totals[old] - own)
                move = zero
                for k in range(topics):
                    move += weight[k] * table[word, k]
                state = state * multiplier + increment
                draw = np.float32(np.int64(state >> np.uint64(40))) * np.float32(2.0**-24) * (stay + move)

                new = np.int64(old)
                if draw >= stay:
                    new, k = 0, likeliest
                    draw -= stay + weight[0] * table[word, 0]
                    for _ in range(topics - 1):
                        if draw < 0:
                            break
                        if weight[k] > 0:  # Rounding may outrun the sum, but never onto a closed topic.
                            new = k
                            draw -= weight[k] * table[word, k]
                        k = k + 1 if k + 1 < topics else 1
                    if old >= 0:
                        weight[old] = (seated[old] + prior[old]) / totals[old]
                seats[i] = new
                seated[new] += one
                weight[new] = (seated[new] + prior[new]) / totals[new]
            if 2 * (turn + 1) > passes:
                for k in range(topics):
                    tallies[passage, k] += np.int32(seated[k])
        if len(counts):
            for i in range(begin, end):
                counts[words[i], seats[i]] += 1
