"""Give each distinct word of a text a number, without making a Python string of every token."""

import numpy as np

from jiedu.topics.compiled import compiled

_SPACE, _NEWLINE = 32, 10


def number_words(lines: list[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct words, each token's number, and where each line's tokens begin. Spaces part words."""
    text = "\n".join([*lines, ""]).encode()
    slots = 1 << (len(text) // 64 + 1024).bit_length()
    ids, offsets = np.empty(len(text) // 2 + 1, np.int32), np.zeros(len(lines) + 1, np.int64)
    while True:
        table, spans = np.full(slots, -1, np.int32), np.empty((slots // 2, 2), np.int64)
        if (found := _number(np.frombuffer(text, np.uint8), table, spans, ids, offsets)) >= 0:
            words = [text[start:end].decode() for start, end in zip(*spans[:found].T.tolist(), strict=True)]
            return words, ids[: offsets[-1]], offsets
        slots *= 8


@compiled
def _number(
    text: np.ndarray, table: np.ndarray, spans: np.ndarray, ids: np.ndarray, offsets: np.ndarray
) -> int:
    """Fill `ids`, `offsets` and each word's first span. Returns how many words; -1 if there is no room."""
    words = tokens = lines = start = 0
    code, mask = np.uint64(0), np.uint64(len(table) - 1)
    for end in range(len(text)):
        if text[end] != _SPACE and text[end] != _NEWLINE:
            code = (code + np.uint64(text[end])) * np.uint64(0x9E3779B97F4A7C15)
            continue
        if end > start:
            slot = (code >> np.uint64(32)) & mask
            while table[slot] >= 0:  # Open addressing: step on until this word's slot or an empty one.
                first, same = spans[table[slot], 0], 0
                if spans[table[slot], 1] - first == end - start:
                    while same < end - start and text[first + same] == text[start + same]:
                        same += 1
                if same == end - start:
                    break
                slot = (slot + np.uint64(1)) & mask
            if table[slot] < 0:
                if words == len(spans):
                    return -1
                table[slot], spans[words, 0], spans[words, 1] = words, start, end
                words += 1
            ids[tokens] = table[slot]
            tokens += 1
        if text[end] == _NEWLINE:
            lines += 1
            offsets[lines] = tokens
        start, code = end + 1, np.uint64(0)
    return words
