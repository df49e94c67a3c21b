"""From tables and their past commentary to a model."""

import math
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, mode
from typing import NamedTuple

from jiedu.claims import Linker
from jiedu.edat.config import Config
from jiedu.edat.grounding.grammar import FIRST, Rules
from jiedu.edat.grounding.notation import learn_notation
from jiedu.edat.grounding.scene import Scene, main_series, with_derived
from jiedu.edat.inputs import END, Example, Source, Vocabulary
from jiedu.edat.loop import Log, fit
from jiedu.edat.model import Model
from jiedu.edat.outline import learn_outlines
from jiedu.edat.pattern.learning import learn_patterns
from jiedu.edat.run import Run
from jiedu.edat.style.drafts import Text, draft
from jiedu.edat.style.steps import Kept, telling
from jiedu.edat.style.targets import Tally, Targets
from jiedu.edat.style.wording import wording
from jiedu.edat.themes import Themes
from jiedu.edat.trials import adopt_patterns, bleu_of, tune_length, withdraw_guesses
from jiedu.edat.words import size_of, words_of
from jiedu.errors import NoDataError
from jiedu.facts import Formatter, subjects
from jiedu.language.script import Language, language_of
from jiedu.lexicon import Lexicon
from jiedu.tables.records import Table

_READING = 0.5  # The share of a time budget that reading the texts may take.
_RESERVE = 0.05  # The share kept for what follows the loop.
_SAMPLE = 100  # Pairs that show the language, and which ratios are cited.
_CITED = 0.05  # The share of those that must cite a ratio.
_THINNED = 0.25  # The share of texts that get a thinned copy, and of comparisons that it loses.
_FEWEST_THINNED = 30
_MOST_VALIDATION = 1000
_MOST_TUNING = 300
_FEWEST_STEPS = 400  # A small set needs more passes.


class Trained(NamedTuple):
    model: Model
    log: Log
    tally: Tally
    texts: int  # How many were learned from.
    patterned: int  # How many of those follow a set pattern.
    phrases: list[str]  # The house's own, as against wording.yaml's.
    bleu: float | None  # On validation texts.
    warnings: list[str]


def train(
    tables: Sequence[Table], valid: Sequence[Table], config: Config, run: Run, lexicon: Lexicon | None
) -> Trained:
    began = time.monotonic()
    deadline = began + (math.inf if run.seconds is None else run.seconds * _READING)
    sample = random.Random(run.seed).sample(tables, min(len(tables), _SAMPLE))
    language = mode(language_of(text) for table in sample for text in table.texts)
    derived = _cited_ratios(sample, run)
    texts = _read(tables, language, derived, run, deadline, "reading texts")
    warnings = []
    if left := sum(len(table.texts) for table in tables) - len(texts):
        why = (
            "the time budget ran out" if time.monotonic() > deadline else "in another language, or no figures"
        )
        warnings.append(f"{left} texts were not read ({why}).")
    deadline = max(deadline, time.monotonic()) + (run.seconds or 0) * _RESERVE
    checks = _read(valid[:_MOST_VALIDATION], language, derived, run, deadline, "reading validation texts")

    run.progress("learning the wording", 0.0, "")
    targets = Targets(texts, wording(language))
    told = [(text, kept) for text, kept in zip(texts, targets.kept, strict=True) if kept]
    if not told:
        raise NoDataError(
            "None of the texts states anything that its table holds.",
            "Check that each text is with its own table, and try `jiedu check` on one pair.",
        )
    learned = list(learn_patterns(texts, wording(language)))
    fields = [text.scene.fields() for text, _ in told]
    model = _untrained([text for text, _ in told], fields, targets, config, lexicon)
    model.derived = derived
    thinning, examples = random.Random(run.seed), []
    for (text, kept), words in zip(told, fields, strict=True):
        source, rules = model.source(text.scene, words), Rules(model.grammar, text.scene, 0)
        examples.append(_example(source, targets.tokens(kept), rules))
        if not targets.is_prose and thinning.random() < max(_THINNED, _FEWEST_THINNED / len(told)):
            examples.append(_example(source, targets.tokens(_thinned(kept, thinning)), rules, True))
    held_out = [
        _example(model.source(text.scene), targets.tokens(kept), Rules(model.grammar, text.scene, 0))
        for text in checks
        if (kept := targets.of(text))
    ]
    run.progress("learning the wording", 1.0, f"{len(model.grammar.clauses)} clauses")
    if run.seconds is not None:
        run = replace(run, seconds=max(run.seconds * (1 - _RESERVE) - (time.monotonic() - began), 1.0))
    model.weights, log = fit(
        model.config, model.sizes, model.themes.arrays(model.words), examples, held_out, run
    )
    checks = checks[:_MOST_TUNING]
    if targets.phrases.is_formulaic:
        withdraw_guesses(model, texts, wording(language))
    bleu = tune_length(model, checks, targets.is_prose)
    adopted = adopt_patterns(model, learned)
    if adopted and checks:
        bleu = bleu_of(model, checks)
    run.progress("choosing the length", 1.0, "" if bleu is None else f"BLEU {bleu:.1f}")
    patterned = {id(text) for one in adopted for text in one.texts}
    tally = Tally()
    for one in adopted:
        tally.merge(one.tally)
    for text, kept in zip(texts, targets.kept, strict=True):
        if id(text) not in patterned:
            tally.add(text, kept)
    count = len(patterned.union(id(text) for text, _ in told))
    return Trained(model, log, tally, count, len(patterned), list(targets.phrases.needs), bleu, warnings)


def _read(
    tables: Sequence[Table], language: Language, derived: list[str], run: Run, deadline: float, stage: str
) -> list[Text]:
    """In random order, so that a budget which runs out still leaves a fair sample."""
    texts: dict[int, list[Text]] = {}
    for done, number in enumerate(random.Random(run.seed).sample(range(len(tables)), len(tables)), 1):
        if texts and time.monotonic() > deadline:
            break
        table = tables[number]
        own = [text for text in table.texts if language_of(text) == language]
        facts = subjects(table, run.settings)[0]
        if own and main_series(facts):
            scene, linker = Scene(facts, table.topic, with_derived(facts, derived)), Linker(facts)
            texts[number] = [draft(linker.link(text), scene, wording(language)) for text in own]
        run.progress(stage, done / len(tables), "")
    return [text for number in sorted(texts) for text in texts[number]]


def _thinned(sentences: list[Kept], chance: random.Random) -> list[Kept]:
    """A text without some of its verdicts and comparisons, as it must be where they are not true."""
    return [
        Kept([step for step in steps if not step.clause.is_comparison or chance.random() > _THINNED], stop)
        for steps, stop in sentences
        if telling(steps) or chance.random() > 0.5
    ]


def _example(source: Source, target: list[int], rules: Rules, is_thinned: bool = False) -> Example:
    """A thinned copy teaches how to go on after something is left out, and not to leave it out."""
    clauses = enumerate(rules.grammar.clauses if is_thinned else (), FIRST)
    left_out = {token for token, clause in clauses if clause.is_comparison or not clause.slots}
    options, position = [], rules.start
    for token in target:
        options.append(
            [one for one in rules.options(position)[0] if token in left_out or one not in left_out]
        )
        if token == END or not (after := rules.after(position, token)):
            break
        position = after
    return Example(source, target, options)


def _cited_ratios(sample: Sequence[Table], run: Run) -> list[str]:
    """Ratios that the texts often give, although their tables only hold the items."""
    cited: Counter[str] = Counter()
    for table in sample:
        mentions = Linker(subjects(table, run.settings)).link("\n".join(table.texts)).mentions
        series = [fact.series for mention in mentions for fact in mention.facts[:1]]
        cited.update(sorted({one.key for one in series if one.is_derived and one.key}))
    return [key for key, count in cited.items() if count >= _CITED * len(sample)]


def _untrained(
    texts: list[Text],
    fields: list[list[list[list[str]]]],
    targets: Targets,
    config: Config,
    lexicon: Lexicon | None,
) -> Model:
    language = targets.wording.language
    scenes = [text.scene for text in texts]
    themes = Themes.learn(
        [scene.topic for scene in scenes],
        [scene.title_words for scene in scenes],
        [[word for word in words_of(text.original) if not word.isdigit()] for text in texts],
        config.topic_words,
        lexicon,
        words_of,
    )
    least = 1 + round(math.log2(1 + len(texts) / 20) / 2)  # A rarer word only lets it memorise a table.
    seen = [
        word for table in fields for word in {w: 0 for field in table for record in field for w in record}
    ]
    words = Vocabulary.of(
        [*seen, *[word for topic in themes.words.values() for word in topic] * least], least
    )
    samples = (sample for text in texts for one in text.drafts for sample in one.samples)
    notation = learn_notation(
        samples, [f"{text.original}. {text.scene.title.whole}" for text in texts], Formatter(language)
    )
    epochs = max(config.epochs, math.ceil(_FEWEST_STEPS / math.ceil(len(texts) / config.batch)))
    config = replace(
        config, epochs=epochs, length=max(config.length, *(3 * len(kept) for kept in targets.kept))
    )
    if targets.is_prose:
        notation.compared = []  # Free prose has no fixed place for a change.
    usual = round(fmean(size_of(text.original) for text in texts))
    return Model(
        language, config, words, themes, targets.grammar, notation, learn_outlines(scenes), [], 0, usual, {}
    )
