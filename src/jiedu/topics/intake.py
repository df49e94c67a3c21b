"""One pass over a corpus. A sample stays in memory, and a corpus that is larger waits in a temporary file."""

import hashlib
import marshal
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, get_args

from jiedu.documents import Document, date_of
from jiedu.errors import OutputError
from jiedu.language.dates import DateOrder
from jiedu.progress import Progress

SAMPLE_BYTES = 64_000_000
_DOCUMENT_BYTES = 600  # What a document costs besides its text, so that short ones are sampled too.
_MOST_PROBLEMS = 20


class Intake:
    def __init__(self) -> None:
        self.sample: list[tuple[str, str]] = []  # Ids and texts.
        self.months: list[str] = []  # For each document: "2024-06", or "" without a date.
        self.size = 0
        self.digest = hashlib.sha256()
        self.warnings: list[str] = []
        self._spool: IO[bytes] | None = None

    def read(self, documents: Iterable[Document], progress: Progress) -> None:
        lots = random.Random("sample")  # Not a seed that the corpus itself may have been drawn with.
        kept: list[tuple[float, int, str, str]] = []
        rate, held, skipped = 1.0, 0, 0
        for document in documents:
            content = document.text.encode()
            size = len(content) + _DOCUMENT_BYTES
            self.size += size
            self.digest.update(content + b"\0")
            self.months.append(sys.intern(document.written_date or str(document.date or "")))
            skipped += bool(document.problem)
            if document.problem and skipped <= _MOST_PROBLEMS:
                self.warnings.append(f"Skipped {document.problem}")
            if self._spool:
                self._write([document.text])
            if (lot := lots.random()) < rate:
                kept.append((lot, size, document.id, document.text))
                held += size
            if held > SAMPLE_BYTES and len(kept) > 100:
                if not self._spool:
                    self._write(text for *_, text in kept)
                rate *= 0.8
                kept = [entry for entry in kept if entry[0] < rate]
                held = sum(entry[1] for entry in kept)
            if len(self.months) % 1000 == 0:
                progress("reading", 0.0, f"{len(self.months):,} documents")
        if skipped > _MOST_PROBLEMS:
            self.warnings.append(f"Skipped {skipped - _MOST_PROBLEMS:,} more unreadable documents.")
        if self._spool:
            self._write([], flush=True)
        self._settle_dates()
        self.sample = [(name, text) for _, _, name, text in kept]
        progress("reading", 1.0, f"{len(self.months):,} documents")

    def _settle_dates(self) -> None:
        """Turn the dates as written into months. One such as 25/03/2024 shows how to read 05/03/2024."""
        written = sorted(set(self.months) - {""})
        readable = [text for text in written if date_of(text, "dmy") or date_of(text, "mdy")]
        orders = [order for order in get_args(DateOrder) if all(date_of(text, order) for text in readable)]
        dates = {text: date_of(text, orders[0] if len(orders) == 1 else None) for text in written}
        if unread := [text for text in written if not dates[text]]:
            self.warnings.append(
                f"Dates such as {unread[0]!r} could not be read, or could mean two days, so shares over time "
                "leave those documents out. Write them as 2024-03-05."
            )
        months = {text: str(date)[:7] for text, date in dates.items() if date}
        self.months = [months.get(text, "") for text in self.months]

    def _write(self, texts: Iterable[str], flush: bool = False) -> None:
        try:
            self._spool = self._spool or tempfile.TemporaryFile(buffering=1 << 20)  # noqa: SIM115
            for text in texts:
                marshal.dump(text, self._spool)
            if flush:
                self._spool.flush()
        except OSError as error:
            raise OutputError(
                f"Could not keep the corpus in a temporary file: {error.strerror}.",
                "Free some space, or set TMPDIR to a folder with room for the corpus's text.",
            ) from error

    @property
    def is_whole(self) -> bool:
        """Whether the sample is the whole corpus."""
        return self._spool is None

    def texts(self) -> Iterator[str]:
        """Every text of a corpus that is larger than its sample."""
        assert self._spool
        self._spool.seek(0)
        for _ in self.months:
            yield marshal.load(self._spool)

    def close(self) -> None:
        if self._spool:
            with suppress(OSError):  # On a full disk, closing fails too; that has been reported.
                self._spool.close()
