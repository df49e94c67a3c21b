"""The Gibbs sweep. Fitting on threads, fitting on Ray and assigning new documents all run this one kernel."""

import numpy as np

from jiedu.topics.compiled import compiled


@compiled
def sweep(
    words: np.ndarray,
    offsets: np.ndarray,
    priors: np.ndarray,
    table: np.ndarray,
    boost: np.ndarray,
    totals: np.ndarray,
    seats: np.ndarray,
    counts: np.ndarray,
    tallies: np.ndarray,
    scratch: np.ndarray,
    menu: np.ndarray,
    salt: int,
    passes: int,
) -> None:
    """Draw a topic for each token, while the table of word weights stays frozen.

    A token of word `w` in passage `j` takes topic `k` in proportion to

        (others[j, k] + priors[j, k]) * table[w, k] / totals[k]

    where `others` counts the passage's other tokens. A token that arrives with a seat is part of the table,
    so its own weight, `boost[w, seat]`, is first taken out of both `table` and `totals`. A topic whose prior
    is 0 is closed to the passage and costs no time.

    Each passage draws from a stream of its own, seeded by its words and `salt`. The result therefore does
    not depend on how passages are ordered or divided among workers.

    With N tokens, P passages, V words and K topics:
        words int32[N], offsets int64[P + 1], priors float32[P, K], table and boost float32[V, K],
        totals float32[K].
    Changed in place:
        seats int16[N]: each token's topic, or -1 for none yet.
        counts int32[V, K]: the last pass's draws are added. Give it no rows to skip this.
        tallies int32[P, K]: the draws of the later half of the passes are added.
        scratch float32[2, K] and menu uint32[K]: room to work in.
    """
    topics, zero, one = len(totals), np.float32(0), np.float32(1)
    seated, weight = scratch[0], scratch[1]
    multiplier, increment = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
    for passage in range(len(offsets) - 1):
        begin, end = np.uint64(offsets[passage]), np.uint64(offsets[passage + 1])
        is_counted = end > begin and seats[begin] >= 0
        state, dishes = np.uint64(salt), 0
        for k in range(topics):
            seated[k] = zero
        for i in range(begin, end):
            state = (state ^ (state >> np.uint64(29)) ^ np.uint64(words[i])) * multiplier + increment
            if is_counted:
                seated[np.uint16(seats[i])] += one
        for k in range(topics):
            weight[k] = (seated[k] + priors[passage, k]) / totals[k]
            menu[dishes] = k
            dishes += priors[passage, k] > 0

        for turn in range(passes):
            for i in range(begin, end):
                # Most tokens stay where they are. Nothing is written for those, so their draws can overlap.
                word, old, stay, move = np.uint32(words[i]), seats[i], zero, zero
                if old >= 0:
                    dish = np.uint32(old)
                    own = boost[word, dish] if is_counted else zero
                    stay = (
                        (seated[dish] - one + priors[passage, dish])
                        * (table[word, dish] - own)
                        / (totals[dish] - own)
                    )
                for place in range(dishes):
                    dish = menu[place]
                    move += weight[dish] * table[word, dish] * np.float32(dish != old)
                state = state * multiplier + increment
                draw = np.float32(np.int64(state >> np.uint64(40))) * np.float32(2.0**-24) * (stay + move)
                if draw < stay:
                    continue

                new, running = menu[0], stay
                for place in range(dishes):
                    dish = menu[place]
                    new = dish if running <= draw else new
                    running += weight[dish] * table[word, dish] * np.float32(dish != old)
                if old >= 0:
                    dish = np.uint32(old)
                    seated[dish] -= one
                    weight[dish] = (seated[dish] + priors[passage, dish]) / totals[dish]
                seats[i] = new
                seated[new] += one
                weight[new] = (seated[new] + priors[passage, new]) / totals[new]
            if 2 * (turn + 1) > passes:
                for k in range(topics):
                    tallies[passage, k] += np.int32(seated[k])
        if len(counts):
            for i in range(begin, end):
                counts[np.uint32(words[i]), np.uint16(seats[i])] += 1
