"""What the user asked of one training run."""

from dataclasses import dataclass
from pathlib import Path

from jiedu.facts import Settings
from jiedu.progress import Progress, silent


@dataclass(frozen=True)
class Run:
    seed: int = 0
    seconds: float | None = None  # The time budget.
    device: str | None = None  # None: CUDA where there is one.
    checkpoint: Path | None = None  # Where to keep the state that lets a stopped run resume.
    progress: Progress = silent
    settings: Settings | None = None  # The user's own indicators.
