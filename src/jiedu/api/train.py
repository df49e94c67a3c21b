"""Learn a house style from past tables and their commentary."""

from __future__ import annotations

import math
import os
import random
import time
from dataclasses import asdict, dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from jiedu import store
from jiedu.api.inputs import check_choice
from jiedu.errors import OptionError, needs_extra
from jiedu.progress import Progress, silent

if TYPE_CHECKING:
    from jiedu.edat.run import Run
    from jiedu.facts import Settings
    from jiedu.lexicon import Lexicon
    from jiedu.tables import Source
    from jiedu.tables.records import Table
    from jiedu.topics import Tree

_HELD_OUT = 0.1
_FEWEST_TO_HOLD_OUT = 50  # Below this, every pair is needed to learn from.
_REASONS = {
    "cause": "give a cause",
    "figure": "have a figure that is not in the table",
    "wording": "say something that the table cannot vouch for",
}


@dataclass
class TrainingReport:
    """What was learned, and what was left out."""

    folder: str
    variant: str
    seed: int
    texts: int = 0
    seconds: float = 0.0
    steps: int = 0
    device: str = "cpu"
    resumed: bool = False
    validation_loss: float | None = None
    validation_bleu: float | None = None
    clauses_kept: int = 0
    clauses_dropped: dict[str, int] = field(default_factory=dict)  # By reason: cause, figure or wording.
    dropped_examples: dict[str, list[str]] = field(default_factory=dict)
    figures_restated: int = 0
    house_phrases: list[str] = field(default_factory=list)
    patterned: int = 0  # How many of the texts follow a set pattern.
    notes: list[str] = field(default_factory=list)  # How texts were paired with tables.
    warnings: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_text(self) -> str:
        lines = [*self.notes]
        how = ", resuming an earlier run" * self.resumed
        lines.append(
            f"Trained {self.variant} on {self.texts} texts in {self.seconds:.0f} s on {self.device}{how}."
        )
        if self.clauses_kept or self.clauses_dropped:
            lines.append(
                f"Kept {self.clauses_kept} clauses and dropped {sum(self.clauses_dropped.values())}."
            )
        for reason, count in self.clauses_dropped.items():
            lines.append(f"  {count} {_REASONS[reason]}, such as “{self.dropped_examples[reason][0]}”")
        if self.figures_restated:
            lines.append(f"Kept {self.figures_restated} figures of dropped clauses, in plainer words.")
        if self.patterned:
            lines.append(f"{self.patterned} texts follow a set pattern, which the model will keep to.")
        elif self.house_phrases:
            shown = " ".join(f"“{phrase}”" for phrase in self.house_phrases[:8])
            lines.append(f"Learned {len(self.house_phrases)} of your own phrases, such as {shown}")
        if self.validation_bleu is not None:
            lines.append(f"BLEU on the validation texts: {self.validation_bleu:.1f}")
        return "\n".join(
            [*lines, f"Saved in {self.folder}. Use it with: jiedu write TABLE --model {self.folder}"]
        )


def train(
    pairs: Source | list[Table],
    output: str | os.PathLike[str],
    *,
    valid: Source | list[Table] | None = None,
    topics: str | os.PathLike[str] | Tree | None = None,
    settings: str | os.PathLike[str] | Settings | None = None,
    variant: str = "edat",
    preset: str | None = None,
    minutes: float | None = None,
    seed: int = 0,
    device: str | None = None,
    progress: Progress = silent,
    **read_options: Any,
) -> TrainingReport:
    """Train a model on `pairs` and save it in `output`. The same call resumes a run that was stopped.

    Without `valid`, a tenth of the pairs is held out. `topics` is a tree from `mine`. `minutes` is a budget
    for the whole call: the learning rate fits itself to it, and a run that converges sooner ends sooner.
    """
    from jiedu.edat.model import KIND
    from jiedu.edat.run import Run
    from jiedu.facts import load_settings

    began = time.monotonic()
    _check(variant, preset, minutes, seed, device)
    store.check_target(output, KIND)
    with needs_extra("train"):  # Before any reading, which may take minutes.
        import_module("jiedu.edat.training")
    report = TrainingReport(str(output), variant, seed)
    chosen = load_settings(settings)
    tables = _read(pairs, chosen, read_options, report)
    tables, checks = (
        _hold_out(tables, seed) if valid is None else (tables, _read(valid, chosen, read_options, report))
    )
    lexicon = None
    if topics is not None:
        from jiedu.context import label_pairs

        labelled, lexicon = label_pairs([*tables, *checks], topics)
        tables, checks = labelled[: len(tables)], labelled[len(tables) :]
    seconds = None if minutes is None else max(minutes * 60 - (time.monotonic() - began), 1.0)
    run = Run(seed, seconds, device, store.checkpoint_of(output), progress, chosen)
    _fit(tables, checks, preset, lexicon, run, report)
    store.discard(store.checkpoint_of(output))
    report.seconds = time.monotonic() - began
    return report


def _check(variant: str, preset: str | None, minutes: float | None, seed: int, device: str | None) -> None:
    from jiedu.edat import paper
    from jiedu.edat.config import PRESETS
    from jiedu.edat.model import VARIANT

    check_choice("variant", variant, (VARIANT, *paper.VARIANTS))
    check_choice("preset", preset, (None, *PRESETS))
    check_choice("device", device, (None, "cpu", "cuda"))
    if minutes is not None and not 0 < minutes < math.inf:
        raise OptionError(f"A time budget of {minutes} minutes is not possible.", "Give a number above 0.")
    if not 0 <= seed < 2**32:
        raise OptionError(f"The seed {seed} is out of range.", "Give a number from 0 to 4294967295.")


def _read(
    source: Source | list[Table], settings: Settings, read_options: dict[str, Any], report: TrainingReport
) -> list[Table]:
    from jiedu.learning import read_pairs
    from jiedu.tables import ReadOptions

    found = read_pairs(source, ReadOptions(**read_options), settings)
    report.notes += found.to_text().splitlines()
    report.warnings += found.warnings
    return found.tables


def _hold_out(tables: list[Table], seed: int) -> tuple[list[Table], list[Table]]:
    if len(tables) < _FEWEST_TO_HOLD_OUT:
        return tables, []
    held = set(random.Random(seed).sample(range(len(tables)), round(len(tables) * _HELD_OUT)))
    return [t for n, t in enumerate(tables) if n not in held], [tables[n] for n in sorted(held)]


def _fit(
    tables: list[Table],
    checks: list[Table],
    preset: str | None,
    lexicon: Lexicon | None,
    run: Run,
    report: TrainingReport,
) -> None:
    from jiedu.edat import paper, training
    from jiedu.edat.config import PRESETS, Config

    if report.variant in paper.VARIANTS:
        log = paper.train(
            report.variant, tables, checks, report.folder, preset=preset, lexicon=lexicon, run=run
        )
        report.texts = sum(len(table.texts) for table in tables)
    else:
        trained = training.train(tables, checks, PRESETS[preset] if preset else Config(), run, lexicon)
        trained.model.save(report.folder)
        log, tally = trained.log, trained.tally
        report.texts, report.validation_bleu, report.house_phrases = (
            trained.texts,
            trained.bleu,
            trained.phrases,
        )
        report.patterned = trained.patterned
        report.clauses_kept, report.figures_restated = tally.kept, tally.restated
        report.clauses_dropped, report.dropped_examples = dict(tally.dropped), tally.examples
        report.warnings += trained.warnings
    if log:
        report.steps, report.device, report.resumed = log.steps, log.device, log.resumed
        report.validation_loss = min(log.losses, default=None)
