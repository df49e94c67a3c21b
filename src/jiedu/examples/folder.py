"""The demo's folder. The demo replaces only what it wrote itself, and what has not been changed since."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from jiedu import files, store
from jiedu.errors import OutputError

_RECORD = ".jiedu-demo"  # The checksum of each file written, one to a line.


class DemoFolder:
    def __init__(self, path: Path, names: Iterable[str]) -> None:
        """Refuses at once if any of `names` is somebody else's."""
        if path.exists() and not path.is_dir():
            raise OutputError("This is a file, not a folder.", "Choose a new folder with -o.", file=path)
        self.path = path
        record = path / _RECORD
        self._ours = files.read_text(record).split() if record.is_file() else []
        for file in (path / name for name in names):
            if file.exists() and not (file.is_file() and _digest(file.read_bytes()) in self._ours):
                raise OutputError(
                    "The demo would overwrite this, and it is not as the demo left it.",
                    "Move it, or choose another folder with -o.",
                    file=file,
                )

    def write(self, name: str, content: bytes) -> None:
        self.claim(content)  # First, so that a run stopped in between can be run again.
        store.write_file(self.path / name, content)

    def claim(self, content: bytes) -> None:
        if (digest := _digest(content)) not in self._ours:
            self._ours.append(digest)
            store.write_file(self.path / _RECORD, "\n".join(self._ours).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
