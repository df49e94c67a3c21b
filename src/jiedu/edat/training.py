"""From tables and their past commentary to a model."""

import math
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from jiedu.claims import Linker
from jiedu.edat.config import Config
from jiedu.edat.drafts import Drafter
from jiedu.edat.inputs import Example, Vocabulary
from jiedu.edat.loop import Log, fit
from jiedu.edat.model import Model
from jiedu.edat.notation import learn_notation
from jiedu.edat.outline import learn_outlines
from jiedu.edat.phrases import Text
from jiedu.edat.run import Run
from jiedu.edat.scene import Scene, main_series
from jiedu.edat.targets import Tally, Targets
from jiedu.edat.themes import Themes
from jiedu.edat.wording import wording
from jiedu.edat.words import words_of
from jiedu.edat.writer import HouseWriter
from jiedu.errors import NoDataError
from jiedu.facts import Formatter, subjects
from jiedu.language.script import Language, language_of
from jiedu.lexicon import Lexicon
from jiedu.tables.records import Table

_READING = 0.5  # The share of a time budget that reading the texts may take.
_RESERVE = 0.05  # The share kept for what follows the loop.
_MOST_VALIDATION = 1000
_MOST_TUNING = 300
_FEWEST_STEPS = 400  # A small set needs more passes.
_LARGE = 2000  # Texts. From here on, a word seen only once or twice is noise.
_LENGTHS = (1, 2, 3, 4, 5, 6)


class Trained(NamedTuple):
    model: Model
    log: Log
    tally: Tally
    texts: int  # How many were learned from.
    phrases: list[str]  # The house's own, as against wording.yaml's.
    bleu: float | None  # On validation texts.
    warnings: list[str]


def train(
    tables: Sequence[Table], valid: Sequence[Table], config: Config, run: Run, lexicon: Lexicon | None
) -> Trained:
    began = time.monotonic()
    deadline = began + (math.inf if run.seconds is None else run.seconds * _READING)
    language = Counter(language_of(text) for table in tables[:500] for text in table.texts).most_common(1)[0][
        0
    ]
    shuffled = random.Random(run.seed).sample(tables, len(tables))
    checks = _read(valid[:_MOST_VALIDATION], language, run, "reading validation texts", deadline)
    texts = _read(shuffled, language, run, "reading texts", deadline)
    warnings = []
    if (left := sum(len(table.texts) for table in tables) - len(texts)) > 0:
        why = "or did not fit in the time budget" if time.monotonic() > deadline else "or had no figures"
        warnings.append(f"{left} texts were left out: they were in another language, {why}.")

    targets = Targets(texts, wording(language))
    told = [(text, kept) for text, kept in zip(texts, targets.kept, strict=True) if kept]
    if not told:
        raise NoDataError(
            "None of the texts states anything that its table holds.",
            "Check that each text is with its own table, and try `jiedu check` on one pair.",
        )
    fields = [text.scene.fields() for text, _ in told]
    model = _untrained([text for text, _ in told], fields, targets, config, lexicon)
    examples = [
        Example(model.source(text.scene, words), targets.tokens(kept))
        for (text, kept), words in zip(told, fields, strict=True)
    ]
    held_out = [
        Example(model.source(t.scene), targets.tokens(kept)) for t in checks if (kept := targets.of(t))
    ]
    if run.seconds is not None:
        run = replace(run, seconds=max(run.seconds * (1 - _RESERVE) - (time.monotonic() - began), 1.0))
    model.weights, log = fit(
        model.config, model.sizes, model.themes.arrays(model.words), examples, held_out, run
    )
    bleu = _tune_length(model, checks[:_MOST_TUNING], run)
    return Trained(model, log, targets.tally, len(told), list(targets.phrases.needs), bleu, warnings)


def _read(tables: Sequence[Table], language: Language, run: Run, stage: str, deadline: float) -> list[Text]:
    texts: list[Text] = []
    for number, table in enumerate(tables, 1):
        if texts and time.monotonic() > deadline:
            break
        own = [text for text in table.texts if language_of(text) == language]
        facts = subjects(table)[0] if own and table.by_entity else None
        if facts and main_series(facts):
            scene, linker = Scene(facts, table.topic), Linker(facts)
            drafter = Drafter(scene, wording(language))
            texts += [Text(text, scene, drafter.draft(linker.link(text))) for text in own]
        run.progress(stage, number / len(tables), "")
    return texts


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
    least = 4 if len(texts) > _LARGE else 1
    seen = [
        word for table in fields for word in {w: 0 for field in table for record in field for w in record}
    ]
    words = Vocabulary.of(
        [*seen, *[word for topic in themes.words.values() for word in topic] * least], least
    )
    samples = (s for text in texts for sentence in text.sentences for d in sentence.drafts for s in d.samples)
    notation = learn_notation(samples, (text.original for text in texts), Formatter(language))
    epochs = max(config.epochs, math.ceil(_FEWEST_STEPS / math.ceil(len(texts) / config.batch)))
    config = replace(
        config, epochs=epochs, length=max(config.length, *(3 * len(kept) for kept in targets.kept))
    )
    return Model(language, config, words, themes, targets.grammar, notation, learn_outlines(scenes), 1, {})


def _tune_length(model: Model, checks: Sequence[Text], run: Run) -> float | None:
    """Dropping what a table cannot support leaves the targets short. Go on for as long as that raises BLEU."""
    from sacrebleu import BLEU

    if not checks:
        return None
    metric = BLEU(
        tokenize="zh" if model.language == "zh" else "13a", references=[[t.original for t in checks]]
    )
    writer, best = HouseWriter(model, fallback=None), -1.0  # type: ignore[arg-type]
    for least in _LENGTHS:
        passages = writer.passages([text.scene for text in checks], least, vet=False)
        written = [(" " * (model.language == "en")).join(s.text for s in passage) for passage in passages]
        bleu = metric.corpus_score(written, None).score
        if bleu < best:
            break
        if bleu > best:
            model.least, best = least, bleu
    run.progress("choosing the length", 1.0, f"BLEU {best:.1f}")
    return best
