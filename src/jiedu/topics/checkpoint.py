"""The sampler's state on disk, so that an interrupted run carries on to the very same tree."""

import time
from pathlib import Path

import numpy as np

from jiedu import store
from jiedu.errors import ModelError
from jiedu.topics.sweeps import Counts

SECONDS = 20.0  # Between saves.
_KIND, _FORMAT = "tree checkpoint", 1


class Checkpoint:
    def __init__(self, folder: Path, fingerprint: str) -> None:
        """`fingerprint` stands for the documents, settings and start. Another run's state is ignored."""
        self._folder, self._fingerprint = folder, fingerprint
        self._saved_at = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= SECONDS

    def save(self, sweeps: int, counts: Counts, is_open: np.ndarray, seats: np.ndarray) -> None:
        arrays = {**counts._asdict(), "is_open": is_open, "seats": seats}
        store.save(self._folder, _KIND, _FORMAT, {"fingerprint": self._fingerprint, "sweeps": sweeps}, arrays)
        self._saved_at = time.monotonic()

    def load(self) -> tuple[int, Counts, np.ndarray, np.ndarray] | None:
        try:
            saved = store.load(self._folder, _KIND, _FORMAT)
        except ModelError:  # Absent or damaged: all that is lost is time.
            store.discard(self._folder)
            return None
        if saved.data["fingerprint"] != self._fingerprint:
            return None
        counts = Counts(*(saved.arrays[name] for name in Counts._fields))
        return saved.data["sweeps"], counts, saved.arrays["is_open"].copy(), saved.arrays["seats"]
