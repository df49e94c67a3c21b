"""How much jiedu accepts. Each limit is far above real use, and input past it is refused before the work."""

from jiedu.errors import LimitError

FILE_BYTES = 500_000_000  # A table, a pairs file or one document, as stored.
UNPACKED_BYTES = 1_000_000_000  # The same after unzipping: .gz, .xlsx, .ods, .docx.
UPLOAD_BYTES = 50_000_000  # One request to `jiedu serve`, unless --max-upload says otherwise.
CELLS = 30_000_000  # In all the sheets of a file.
COLUMNS = 16_384  # As in Excel.
CELL_CHARACTERS = 1_000_000
DOMAINS = 100  # In a domains file.
DOMAINS_CHARACTERS = 200_000
CHECKED_CHARACTERS = 2_000_000  # In a text to check.


def check(amount: float, limit: int, what: str, file: str = "", remedy: str = "Split it into parts.") -> None:
    """Refuse an `amount` of `what` ("cells") that is past `limit`."""
    if amount > limit:
        raise LimitError(f"This has more than {limit:,} {what}, which is jiedu's limit.", remedy, file=file)
