"""The second net: the linker reads what was written as it would read anyone's text."""

from collections.abc import Sequence

from jiedu.claims import Claim, Linker, Mention
from jiedu.edat.grounding.printing import Printed


def passing(linker: Linker, sentences: Sequence[Printed]) -> int:
    """How many of the sentences come before the first wrong claim or unknown figure."""
    text, ends, vouched = "", [], []
    for printed in sentences:
        # A name may hold digits, and a change may take its direction from a verb that only this house uses.
        spans = [*printed.names, *(range(start, end) for start, end, fact in printed.figures if fact.state)]
        vouched += [range(len(text) + span.start, len(text) + span.stop) for span in spans]
        text += _without_title(printed) + " "
        ends.append(len(text))
    linked = linker.link(text)
    faults: list[Claim | Mention] = [*linked.wrong, *linked.unmatched]
    starts = [one.start for one in faults if not any(one.start in r and one.end <= r.stop for r in vouched)]
    return sum(end <= min(starts, default=len(text)) for end in ends)


def _without_title(printed: Printed) -> str:
    """The same length, since "leading" or "per 1,000" in a title is no claim of ours."""
    text = printed.text
    if printed.titles and not (printed.figures or printed.grounds):
        return " " * len(text)
    for span in printed.titles:
        text = text[: span.start] + "it".ljust(len(span))[: len(span)] + text[span.stop :]
    return text
