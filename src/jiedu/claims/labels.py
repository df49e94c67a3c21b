"""What a row's own headers say: its kind, and the ways in which it is spelled in a text."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from jiedu.claims.atoms import Phrases, key_of, plain
from jiedu.claims.cues import Cue
from jiedu.claims.vocabulary import cue_words, expression, listed, other_names
from jiedu.facts import Catalogue, Series
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES
from jiedu.tables.vocabulary import is_amount_name, measure_kind

_MAY_NAME = (Cue.SLICE, Cue.PEERS, Cue.QUALITY, Cue.AVERAGE, Cue.MEDIAN)


def note_kind(series: Series) -> str:
    """For a row that annotates another: "share", "growth", "change" or "budget". Otherwise ""."""
    return _note_kind(series.label, series.measure, series.meaning.aspect)


@lru_cache(maxsize=4096)
def _note_kind(label: str, measure: str, aspect: str) -> str:
    kind = measure_kind(measure) if measure else None
    if kind not in (None, "value"):
        return str(kind)
    if aspect == "other" and expression("step_row").search(label):
        return "change"
    if aspect not in ("value", "other"):
        return aspect if aspect in ("share", "budget") else "growth"
    return "share" if expression("share_row").search(plain(f"{label} {measure}".strip())) else ""


def is_ratio(series: Series) -> bool:
    """Whether its figures cannot be added: a rate, a price or an average."""
    if (
        series.unit.name in ("%", "times")
        or series.unit.per not in ("", "share")
        or series.indicator.kind == "rate"
    ):
        return True
    return not series.indicator.known and bool(expression("ratio_row").search(plain(series.label)))


def is_balance(series: Series) -> bool | None:
    """Whether it stands at a date, as stores do, or accrues, as orders do. None where that is not clear."""
    if series.indicator.known:
        return series.indicator.instant
    label = plain(series.label)
    if series.unit.name in CURRENCIES:
        return bool(expression("money_balance").search(label))
    if expression("flow_row").search(label):
        return False
    return series.indicator.instant or bool(expression("balance_row").search(label)) or None


def is_count(series: Series) -> bool:
    """Whether it has no unit because it counts things, beside columns that state their currency."""
    rows = () if series.facts.table.is_pair or series.doubted_unit.name else series.facts.series[:40]
    header = plain(series.measure or series.label)
    is_open = is_tallied(series) and not (series.unit.name or is_amount_name(header) or is_ratio(series))
    return is_open and any(row.unit.name in CURRENCIES for row in rows)


def is_tallied(series: Series) -> bool:
    """Whether its header says that it counts things, so that whole figures in it are no thousands."""
    header = plain(series.measure or series.label)
    header += f" {plain(series.facts.table.title)}" * (not series.unit.name and series.facts.has_total)
    return any(expression(name).search(header) for name in ("balance_row", "flow_row"))


def is_timed(series: Series) -> bool:
    """Whether "faster" is said of the figure itself, as of a wait or a turnover."""
    return bool(expression("timed_row").search(plain(f"{series.label} {series.key} {series.unit.name}")))


def is_change(series: Series) -> bool:
    """Whether its figures are themselves rises and falls, as returns are."""
    is_open = not (series.indicator.known and is_ratio(series)) or "growth" in series.indicator.traits
    is_worded = is_open and expression("change_row").search(plain(f"{series.label} {series.unit.name}"))
    return note_kind(series) in ("growth", "change") or bool(is_worded)


def good_direction(series: Series) -> int:
    """1 where more is better, -1 where it is worse, 0 where that cannot be said."""
    indicator = series.indicator
    if indicator.good or indicator.nature in ("profit", "cost"):
        return indicator.good or (1 if indicator.nature == "profit" else 0)
    if indicator.key in ("cash", "closing_cash", "equity"):
        return 1
    meant = () if indicator.known else other_names("names").values.get(key_of(trimmed(series.label)), ())
    if good := next(filter(None, (series.facts.panel.catalogue.by_key(key).good for key in meant)), 0):
        return good
    if indicator.known:
        return 0
    return merit_of(series.qualifier + series.label) or merit_of(series.facts.table.title)


def merit_of(words: str) -> int:
    """The good direction of what the words name, as far as they alone say."""
    words = plain(words)
    if expression("bad_row").search(words):
        return -1
    return 1 if expression("good_row").search(words) else 0


@lru_cache(maxsize=8192)
def spellings(label: str) -> list[tuple[str, ...]]:
    """With and without its commas and trimmings. A mere cue word, such as 合计, is no name."""
    keys = [key_of(label), key_of(trimmed(label))]
    if "," in keys[0] or "、" in keys[0]:
        keys += [tuple(atom for atom in key if atom not in ",、") for key in keys]
    cues = cue_words().values
    is_name = (*_MAY_NAME, Cue.FILLER) if has_han(label) else _MAY_NAME
    return [k for k in dict.fromkeys(keys) if k and (k not in cues or cues[k] in is_name or k in _labels())]


@cache
def _labels() -> set[tuple[str, ...]]:
    return set(map(key_of, listed("labels")))


@lru_cache(maxsize=8192)
def trimmed(label: str) -> str:
    return expression("trimmings").sub("", plain(label).strip()).strip()


@lru_cache(maxsize=8192)
def row_names(label: str, qualifier: str, measure: str, is_known: bool, is_profit: bool) -> list[str]:
    """A row's headers, its initials as in "S&M", and "Services" for "Services revenue"."""
    name = trimmed(label)
    found = [label, qualifier]
    if initials := re.fullmatch(r"([a-z])\w+ (?:and|&) ([a-z])\w+(?: expenses?| revenues?| sales)?", name):
        found.append("&".join(initials.groups()))
    if not is_known:
        shorter = (expression(ending).sub("", name) for ending in ("kind_of_line", "growth_of"))
        found += [one for one in shorter if one != name]
    if not measure_kind(measure):
        found.append(measure)
    if is_profit:
        found.append(_as_loss(name))
    return list(dict.fromkeys(filter(None, found)))


def _as_loss(name: str) -> str:
    return expression("profit").sub("亏损" if has_han(name) else "loss", name)


@cache
def aliases_of(catalogue: Catalogue) -> Phrases[str]:
    """Each name of an indicator, with its key."""
    found: Phrases[str] = Phrases()
    for key, names in catalogue.aliases.items():
        is_profit = catalogue.indicators[key].nature == "profit"
        for name in [*names, *(_as_loss(name) for name in names if is_profit)]:
            spelled = key_of(name)
            if spelled and cue_words().values.get(spelled, Cue.SLICE) is Cue.SLICE:
                found.add(spelled, key)
    return found
