"""The second net: the linker reads what was written as it would read anyone's text."""

from collections.abc import Sequence

from jiedu.claims import Linker


def first_fault(linker: Linker, text: str, copied: Sequence[range] = ()) -> int | None:
    """Where the first wrong claim or unknown figure starts. What is `copied` from the table cannot be one."""
    linked = linker.link(text)
    faults = [(fault.start, fault.end) for fault in (*linked.wrong, *linked.unmatched)]
    return min(
        (start for start, end in faults if not any(start in r and end <= r.stop for r in copied)),
        default=None,
    )
