"""Trains one of the paper's systems."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from jiedu.edat.config import PRESETS, Config
from jiedu.edat.inputs import END, UNKNOWN, Example, Vocabulary
from jiedu.edat.paper.counting import KneserNey, template
from jiedu.edat.paper.model import PaperModel, labels
from jiedu.edat.paper.slots import Slots
from jiedu.edat.run import Run
from jiedu.edat.themes import Themes
from jiedu.edat.words import words_of
from jiedu.errors import NoDataError
from jiedu.facts import Facts, subjects
from jiedu.language.script import language_of
from jiedu.lexicon import Lexicon
from jiedu.tables.records import Table

if TYPE_CHECKING:
    from jiedu.edat.loop import Log

_NETWORKS: dict[str, dict[str, Any]] = {  # What each leaves out of the one network.
    "edat-plain": {},
    "edat-no-topic": {"topic": False},
    "edat-no-quant": {"quantise": False},
    "eda": {"topic": False, "quantise": False},
    "t-nlm": {"topic": False, "quantise": False, "attend": False},
}
VARIANTS = (*_NETWORKS, "template", "kn")

_MOST_WORDS = 8000
_MOST_TUNING = 100


class _Pair(NamedTuple):
    facts: Facts
    slots: Slots
    text: str
    words: list[str]


def train(
    variant: str,
    tables: Sequence[Table],
    valid: Sequence[Table],
    folder: str | PathLike[str],
    *,
    preset: str | None,
    lexicon: Lexicon | None,
    run: Run,
) -> Log | None:
    """Train and save a system. Template and KN only count words, so they have no log."""
    pairs = _pairs(tables)
    if not pairs:
        raise NoDataError("No pair has both figures and a text.", "Check the pairs with `jiedu inspect`.")
    model = _untrained(variant, pairs, _config(variant, preset, pairs), lexicon)
    log, checks = None, _pairs(valid)
    if variant in _NETWORKS:
        from jiedu.edat.loop import fit

        examples, held_out = [[_example(model, pair) for pair in some] for some in (pairs, checks)]
        topics = model.themes.arrays(model.words)
        model.weights, log = fit(model.config, model.sizes, topics, examples, held_out, run)
    _at_best_length(model, pairs, checks[:_MOST_TUNING]).save(folder)
    return log


def _pairs(tables: Sequence[Table]) -> list[_Pair]:
    sources = [(facts, Slots(facts)) for table in tables for facts in subjects(table)]
    return [
        _Pair(facts, slots, text, slots.words(text))
        for facts, slots in sources
        for text in facts.table.texts
        if slots.cells and text.strip()
    ]


def _config(variant: str, preset: str | None, pairs: list[_Pair]) -> Config:
    """With no preset: the paper's settings for wide-ranging values, and a length to suit the texts."""
    length = int(np.quantile([len(pair.words) for pair in pairs], 0.8)) + 1
    config = PRESETS[preset] if preset else replace(PRESETS["iata"], length=length)
    return replace(config, point=False, **_NETWORKS.get(variant, {}))


def _untrained(variant: str, pairs: list[_Pair], config: Config, lexicon: Lexicon | None) -> PaperModel:
    themes = Themes.learn(
        [pair.facts.table.topic for pair in pairs],
        [words_of(pair.facts.table.title) for pair in pairs],
        [[word.strip().lower() for word in pair.words if word.strip().isalpha()] for pair in pairs],
        config.topic_words,
        lexicon,
    )
    in_records = (word for pair in pairs for fields in labels(pair.slots) for one in fields for word in one)
    common = Vocabulary.of(in_records, most=_MOST_WORDS).items[UNKNOWN + 1 :]
    words = Vocabulary.of([*common, *(word for topic in themes.words.values() for word in topic)])
    tokens = Vocabulary.of((word for pair in pairs for word in pair.words), least=2, most=_MOST_WORDS)
    return PaperModel(
        variant, language_of("".join(pair.text for pair in pairs)), config, themes, words, tokens
    )


def _example(model: PaperModel, pair: _Pair) -> Example:
    """A text past the greatest length is cut there, and so has no end to learn."""
    target = [*model.tokens.ids(pair.words), END][: model.config.length]
    return Example(model.source(pair.facts, pair.slots), target)


def _at_best_length(model: PaperModel, pairs: list[_Pair], checks: list[_Pair]) -> PaperModel:
    """Free to end when it likes, or held to the mean length: whichever scores better on validation."""
    from sacrebleu import corpus_bleu

    def bleu(option: PaperModel) -> float:
        texts, references = option.drafts([one.facts for one in checks]), [one.text for one in checks]
        return corpus_bleu(texts, [references], tokenize="zh" if model.language == "zh" else "13a").score

    mean = min(round(fmean(len(pair.words) for pair in pairs)), model.config.length - 1)
    options = [replace(model, least=least) for least in (0, mean)]
    if model.variant not in _NETWORKS:
        options = [replace(option, templates=_templates(option, pairs)) for option in options]
    return max(options, key=bleu) if checks else options[0]


def _templates(model: PaperModel, pairs: list[_Pair]) -> list[list[int]]:
    config, topics = model.config, range(len(model.themes.words))
    texts = [[token for token in model.tokens.ids(pair.words) if token != UNKNOWN] for pair in pairs]
    if model.variant == "kn":
        text = KneserNey(texts, len(model.tokens)).likeliest(config.beam, config.length, model.least)
        return [text] * len(topics)
    by_topic = defaultdict(list)
    for pair, text in zip(pairs, texts, strict=True):
        by_topic[model.topic(pair.facts)].append(text)
    return [template(by_topic[topic] or texts, model.least)[: config.length] for topic in topics]
