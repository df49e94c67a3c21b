"""Topic consistency (eq. 22): whether a text has the centre words that its reference has."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from jiedu.tables.records import Table
from jiedu.topics.tokens import Tokenizer, spelling, stop_words

_FOR_EACH_TOPIC = 15


def topic_consistency(texts: Sequence[str], references: Sequence[str], centre: Sequence[str]) -> float | None:
    """Centre words in both text and reference, over centre words in the reference. None if that is none."""
    wanted = set(map(spelling, centre))
    tokenizer = Tokenizer(wanted)
    expected = [words & wanted for words in _words(references, tokenizer)]
    shared = sum(len(own & other) for own, other in zip(_words(texts, tokenizer), expected, strict=True))
    return shared / total if (total := sum(map(len, expected))) else None


def centre_words(tables: Sequence[Table]) -> list[str]:
    """The paper picks them by hand. These are the words that set each topic's references apart.

    A pair without a topic gives the words of its title.
    """
    tokenizer = Tokenizer(())
    counts: dict[str | None, Counter[str]] = defaultdict(Counter)
    sources = [" ".join(table.texts) if table.topic else table.title for table in tables]
    for table, words in zip(tables, _words(sources, tokenizer), strict=True):
        counts[table.topic].update(
            word for word in sorted(words - stop_words()) if len(word) > 1 and word.isalpha()
        )
    centre = set(counts.pop(None, ()))
    spread = Counter(word for words in counts.values() for word in words)
    for found in counts.values():
        weights = Counter({word: n * math.log((1 + len(counts)) / spread[word]) for word, n in found.items()})
        centre.update(word for word, _ in weights.most_common(_FOR_EACH_TOPIC))
    return sorted(centre)


def _words(texts: Sequence[str], tokenizer: Tokenizer) -> list[set[str]]:
    tokens = tokenizer.read(texts)
    spans = zip(tokens.offsets, tokens.offsets[1:], strict=False)
    return [{tokens.words[number] for number in tokens.ids[start:end]} for start, end in spans]
