"""The second net: the linker reads what was written as it would read anyone's text."""

from collections.abc import Sequence

from jiedu.claims import Claim, Linker, Mention
from jiedu.claims.precision import Fit, fit
from jiedu.edat.grounding.printing import Printed
from jiedu.facts import Fact
from jiedu.language.mentions import find_numbers


def passing(linker: Linker, sentences: Sequence[Printed]) -> int:
    """How many of the sentences come before the first wrong claim or unknown figure."""
    text, ends, names = "", [], []
    figures: dict[int, Fact] = {}
    for printed in sentences:
        names += [range(len(text) + span.start, len(text) + span.stop) for span in printed.names]
        figures |= {len(text) + start: fact for start, _, fact in printed.figures}
        text += _without_title(printed) + " "
        ends.append(len(text))
    linked = linker.link(text)
    # The linker cannot follow a house's verbs. A figure that it cannot place must still read as its fact.
    unknown = [one for one in linked.unmatched if not _reads_as(one, figures)]
    faults: list[Claim | Mention] = [*linked.wrong, *unknown]
    starts = [
        one.start for one in faults if not any(one.start in name and one.end <= name.stop for name in names)
    ]
    return sum(end <= min(starts, default=len(text)) for end in ends)


def _reads_as(mention: Mention, figures: dict[int, Fact]) -> bool:
    fact = figures.get(mention.start) or figures.get(mention.start - 1)  # After a plus sign.
    numbers = find_numbers(mention.text)
    return bool(fact and numbers and fit(numbers[0], fact, 1, set()) >= Fit.SIGN)


def _without_title(printed: Printed) -> str:
    """The same length, since "leading" or "per 1,000" in a title is no claim of ours."""
    text = printed.text
    if printed.titles and not (printed.figures or printed.grounds):
        return " " * len(text)
    for span in printed.titles:
        text = text[: span.start] + "it".ljust(len(span))[: len(span)] + text[span.stop :]
    return text
