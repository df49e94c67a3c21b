"""How a house writes figures, periods and names: "$4.1bn" or "4.10 billion dollars", FY24 or 2024年度.

The formatter prints whatever the past texts do not show.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import isclose
from typing import NamedTuple

from jiedu.edat.grounding.focus import CHANGES
from jiedu.edat.grounding.scene import identity
from jiedu.facts import Fact, Formatter
from jiedu.facts.rounding import digits
from jiedu.language.dates import parse_period
from jiedu.language.mentions import find_numbers
from jiedu.language.periods import Period
from jiedu.language.units import SCALE_WORDS, any_of

_WRITTEN = re.compile(
    rf"[-+−]?(?P<before>\D*?)-?(?P<digits>\d[\d,]*(?:\.\d+)?)"
    rf"(?P<scale> ?(?:{any_of(SCALE_WORDS)}))?(?P<after>\D*)",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\d{4}|(?<=FY)\d\d")
_TOLERANCE = 0.05  # The most that a house's rounding may move a figure, as a share of it.
_MOST_SAMPLES = 4000
_LEAST_EXCEPTIONS = 10
_NEARLY_ALL = 0.97
_AGREED = 0.6  # The share of uses that makes a name the house's own.


class Sample(NamedTuple):
    """How a past text wrote one slot."""

    slot: str
    text: str
    fact: Fact


@dataclass
class Notation:
    """Plain data: `Notation(**vars(notation))` makes it again."""

    units: dict[str, str] = field(default_factory=dict)  # "USD" to "$#", where # is the number and its scale.
    scale_words: dict[str, str] = field(default_factory=dict)  # "1e+09" to "bn".
    # For each sort of figure: table, natural or a number.
    scales: dict[str, str] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)  # The same: table, 2, or "2-" for at most 2.
    grouped: bool = True
    plus: bool = False  # Whether a rise with no verb has a plus sign.
    compared: list[str] = field(default_factory=list)  # The indicators that usually come with their change.
    periods: dict[str, str] = field(default_factory=dict)  # A kind of span to "FY##" or "####年度".
    names: dict[str, str] = field(default_factory=dict)  # An indicator to the house's word for it.
    common_words: list[str] = field(default_factory=list)  # Those that are lower-case within a sentence.

    def figure(self, fact: Fact, value: float, formatter: Formatter) -> str:
        """`value` is the fact's, with or without its sign."""
        scaling, places = _chosen(self.scales, fact), _chosen(self.places, fact)
        scale = _scale(scaling or "table", fact, formatter)
        word = self.scale_words.get(f"{scale:g}") if scale != 1 else ""
        unit = fact.unit
        template = self.units.get(_unit_key(fact))
        if template is None and formatter.language == "en":
            # A unit that the texts never print follows the number, as the table gives it.
            template = self.units.get(f"{unit.name}/") or (f"# {unit.name}" if unit.name.islower() else None)
            template = template and template + f" per {unit.per}" * bool(unit.per)
        if places and template and word is not None:
            numbers = (_number(abs(value) / scale, policy, fact) for policy in (places, "2-", "4-"))
            close = (n for n in numbers if _is_close(n, abs(value) / scale))
            if number := next(close, None):
                number = number if self.grouped else number.replace(",", "")
                return "-" * (value < 0) + template.replace("#", number + word)
        text = formatter.figure(fact, exact=scaling not in ("", "natural"))
        if unit.per not in ("", "share") and not text.endswith(f"/{unit.per}"):
            text += f"/{unit.per}" if formatter.language == "zh" else f" per {unit.per}"
        return "-" * (value < 0) + text.removeprefix("-")

    def period(self, fact: Fact, formatter: Formatter) -> str:
        template = fact.period and self.periods.get(_span_key(fact.period))
        if not (fact.period and template):
            return formatter.when(fact)
        year = str(fact.period.end.year)
        return template.replace("####", year).replace("##", year[2:])


def learn_notation(samples: Iterable[Sample], texts: Sequence[str], formatter: Formatter) -> Notation:
    """Each choice is the one that explains the most of what the house wrote."""
    votes: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    seen: Counter[tuple[str, str]] = Counter()
    changes: Counter[str] = Counter()  # Above zero where there is a change for every second figure.
    for sample in samples:
        is_change = sample.slot in ("before", *CHANGES)
        changes[identity(sample.fact.series)] += 2 * is_change - (sample.slot == "value")
        kind = sample.slot, _unit_key(sample.fact)
        seen[kind] += 1
        if seen[kind] <= _MOST_SAMPLES:
            for choice, key, option in _votes(sample, formatter):
                votes[choice][key][option] += 1
    names = {
        key: name
        for key, options in votes.pop("names", {}).items()
        for name, count in options.most_common(1)
        if count >= max(3, _AGREED * options.total())
    }
    _keep_exceptions(votes["scales"], _AGREED)
    _keep_exceptions(votes["places"], _NEARLY_ALL)  # "At most 2" explains nine in ten of "exactly 2".
    chosen = {
        choice: {key: options.most_common(1)[0][0] for key, options in keys.items()}
        for choice, keys in votes.items()
    }
    grouped = chosen.pop("grouped", {}).get("") != "no"
    plus = any(re.search(r"[+＋]\d", text) for text in texts)
    return Notation(
        **chosen,
        grouped=grouped,
        plus=plus,
        compared=[name for name, surplus in changes.items() if surplus > 0],
        names=names,
        common_words=_common_words(texts),
    )


def _keep_exceptions(votes: dict[str, Counter[str]], enough: float) -> None:
    """A narrower sort keeps its own choice only where the wider one's is not how the house writes it."""
    for sort in sorted(votes, key=len):
        wider = [options for other, options in votes.items() if sort.startswith(other + "|")]
        if wider:
            own, usual = votes[sort], wider[-1].most_common(1)[0][0]
            if max(own.values()) < _LEAST_EXCEPTIONS or own[usual] >= enough * max(own.values()):
                del votes[sort]


def _votes(sample: Sample, formatter: Formatter) -> Iterator[tuple[str, str, str]]:
    slot, text, fact = sample
    if slot == "label" and (fact.series.key or text == fact.series.label.lower() != fact.series.label):
        yield "names", identity(fact.series), text
    elif slot in ("period", "then") and fact.period:
        yield from _period_votes(text, fact.period)
    elif slot not in ("label", "entity", "when", "periods"):
        yield from _figure_votes(text, fact, formatter)


def _period_votes(text: str, period: Period) -> Iterator[tuple[str, str, str]]:
    """Only a wording that means exactly this period, and in which only the year varies, is a pattern."""
    read, years = parse_period(text.removeprefix("the ")), _YEAR.findall(text)
    is_exact = read and read.end == period.end and period.months in (0, read.months)
    if (
        is_exact
        and len(years) == 1
        and str(period.end.year).endswith(years[0])
        and period.calendar != "season"
    ):
        yield "periods", _span_key(period), text.replace(years[0], "#" * len(years[0]))


def _figure_votes(text: str, fact: Fact, formatter: Formatter) -> Iterator[tuple[str, str, str]]:
    written, mentions = _WRITTEN.fullmatch(text), find_numbers(text)
    if not written or len(mentions) != 1:
        return
    unit, sort = mentions[0].unit, _sort(fact)
    # A wording that leaves out the scale or the unit, or adds one, would do so on every table.
    if abs(abs(mentions[0].value) - abs(fact.value)) > mentions[0].step:
        return
    is_multiple = sort == "ratio" and {unit.name, fact.unit.name} <= {"", "times", "次"}
    is_multiple = is_multiple and unit.per == fact.unit.per
    if (unit.name, unit.per) == (fact.unit.name, fact.unit.per) or is_multiple:
        yield "units", _unit_key(fact), f"{written['before']}#{written['after']}"
    if written["scale"]:
        yield "scale_words", f"{unit.scale:g}", written["scale"]
    if len(written["digits"].partition(".")[0]) > 3:
        yield "grouped", "", "yes" if "," in written["digits"] else "no"
    for policy in (*[f"{unit.scale:g}"] * (unit.scale > 1), "table", "natural"):  # The first wins a tie.
        if _scale(policy, fact, formatter) == unit.scale:
            yield from (("scales", one, policy) for one in _sorts(fact))
    fixed = ("2", "1", "0", "2-", "1-", "3")
    for policy in ("table", *fixed) if sort == "amount" else (*fixed, "table"):
        number = _number(abs(fact.value) / unit.scale, policy, fact)
        if number.replace(",", "") == written["digits"].replace(",", ""):
            yield from (("places", one, policy) for one in _sorts(fact))


def _is_close(number: str, size: float) -> bool:
    printed = float(number.replace(",", ""))
    return isclose(printed, size, rel_tol=_TOLERANCE) or (printed > 0 and len(number.partition(".")[2]) > 1)


def _sort(fact: Fact) -> str:
    """Figures of one sort are written alike."""
    if fact.unit.name in ("%", "points"):
        return "percent" if fact.kind == "value" else "worked percent"
    return "ratio" if fact.indicator.kind == "rate" and fact.unit.scale == 1 else "amount"


def _sorts(fact: Fact) -> list[str]:
    """Widest first. A house may give money in 亿元 and water in 万吨, or only its revenue in 亿元."""
    sort = _sort(fact)
    by_unit = f"{sort}|{fact.unit.name}"
    return [sort, by_unit, f"{by_unit}|{identity(fact.series)} {fact.kind}"]


def _chosen(choices: dict[str, str], fact: Fact) -> str:
    return next((choices[sort] for sort in reversed(_sorts(fact)) if sort in choices), "")


def _unit_key(fact: Fact) -> str:
    """A ratio with no unit may be "2.06倍" for one indicator and a bare number for another."""
    unit = fact.unit
    is_multiple = fact.indicator.unit and _sort(fact) == "ratio" and unit.name in ("", "times", "次")
    # 次/年 is no way to write 次, which may be of half a year.
    return fact.series.key if is_multiple and not unit.per else f"{unit.name}/{unit.per}"


def _span_key(period: Period) -> str:
    return f"{period.calendar} {period.months} {period.end.month}-{period.end.day}"


def _scale(policy: str, fact: Fact, formatter: Formatter) -> float:
    if policy == "table":
        return fact.unit.scale
    return (
        formatter.scale(fact.value, fact.unit)[0]
        if policy == "natural"
        else max(float(policy), fact.unit.scale)
    )


def _number(size: float, policy: str, fact: Fact) -> str:
    places = min(fact.decimals, 4) if policy == "table" else int(policy[0])
    number = digits(size, places)
    return number.rstrip("0").rstrip(".") if policy.endswith("-") else number


def _common_words(texts: Iterable[str]) -> list[str]:
    counts = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z][a-z]*", text))
    return sorted(
        word for word, count in counts.items() if word.islower() and count > counts[word.title()] / 3
    )
