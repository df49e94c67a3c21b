"""The second net: the linker reads what was written as it would read anyone's text."""

from collections.abc import Sequence

from jiedu.claims import Linker
from jiedu.edat.printing import Printed


def first_fault(linker: Linker, text: str, vouched: Sequence[range] = ()) -> int | None:
    """Where the first wrong claim or unknown figure starts, unless it lies within a stretch that is vouched for."""
    linked = linker.link(text)
    faults = [(fault.start, fault.end) for fault in (*linked.wrong, *linked.unmatched)]
    starts = (
        start for start, end in faults if not any(start in span and end <= span.stop for span in vouched)
    )
    return min(starts, default=None)


def passing(linker: Linker, sentences: Sequence[Printed]) -> int:
    """How many of the sentences come before the first fault."""
    text, ends, vouched = "", [], []
    for printed in sentences:
        own = printed.text
        if not (printed.figures or printed.grounds) and printed.titles:
            own = " " * len(own)  # It only gives the title.
        for span in printed.titles * bool(
            own.strip()
        ):  # "Leading" or "per 1,000" in a title is no claim of ours.
            own = own[: span.start] + "it".ljust(len(span))[: len(span)] + own[span.stop :]
        # The linker cannot read the direction of a change from a verb that only this house uses.
        spans = [*printed.names, *(range(start, end) for start, end, fact in printed.figures if fact.state)]
        vouched += [range(len(text) + span.start, len(text) + span.stop) for span in spans]
        text += own + " "
        ends.append(len(text))
    fault = first_fault(linker, text, vouched)
    return sum(fault is None or end <= fault for end in ends)
