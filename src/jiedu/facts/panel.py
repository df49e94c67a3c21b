"""A table's subjects, and what its entities share: their basis and their peer groups."""

from __future__ import annotations

import difflib
import heapq
import re
from collections import defaultdict
from functools import cached_property

from jiedu.errors import NoDataError, OptionError
from jiedu.facts import basis
from jiedu.facts.breakdown import is_member, is_remainder
from jiedu.facts.catalogue import Catalogue, built_in, squeeze
from jiedu.facts.fact import Fact
from jiedu.facts.formatter import Formatter
from jiedu.facts.series import Series
from jiedu.facts.settings import Settings
from jiedu.facts.subject import Facts
from jiedu.language.dates import parse_period
from jiedu.language.periods import Period
from jiedu.language.steps import parse_step
from jiedu.tables.records import Table

_AFTER = re.compile(r"^after\b|后$", re.I)
_BASIS_SAMPLE = 12  # Entities. One company's seasons can mislead; a dozen do not.


def subjects(
    table: Table,
    settings: Settings | None = None,
    *,
    entity: str | None = None,
    period: Period | str | None = None,
) -> list[Facts]:
    """One for each entity of a panel, or one for the whole of a pair or a ranking.

    With `period`, entities that have no figures for it are left out.
    """
    if not table.by_entity and not table.is_pair:  # One empty line does not spoil a pairs file.
        raise NoDataError("The table holds no figures.", "Check it with: jiedu inspect", file=table.id)
    panel = Panel(table, settings.catalogue if settings else built_in(), _period(table, period))
    names = _entities(table, entity) if entity else list(table.by_entity)
    if table.one_commentary and not entity:
        found = [Facts(panel, names, panel.period)]
    else:
        found = [panel.facts_of(name) for name in names]
    if period is None:
        return found
    covered = [facts for facts in found if any(s.periods and s.value() for s in facts.series)]
    if not covered:
        raise OptionError(f"There are no figures for the period “{period}”.", _range(found[0]), file=table.id)
    return covered


class Panel:
    def __init__(self, table: Table, catalogue: Catalogue, period: Period | None) -> None:
        self.table = table
        self.catalogue = catalogue
        self.period = period
        self._facts: dict[str, Facts] = {}
        self._fields: dict[tuple[object, ...], list[Fact]] = {}

    def facts_of(self, entity: str) -> Facts:
        if entity not in self._facts:
            self._facts[entity] = Facts(self, [entity], self.period)
        return self._facts[entity]

    @property
    def has_ranks(self) -> bool:
        return bool(self._fields)

    @cached_property
    def has_history(self) -> bool:
        return len({period.end for period in self.table.period_labels}) > 1

    def basis(self, open_series: list[Series]) -> str:
        """One answer for all entities, whichever of them is asked for and in whatever order they stand."""
        return self._shared_basis or basis.judge(open_series)

    @cached_property
    def _shared_basis(self) -> str:
        if len(self.table.by_entity) == 1 or self.table.one_commentary:
            return ""
        sample = [Facts(self, [name]) for name in heapq.nsmallest(_BASIS_SAMPLE, self.table.by_entity)]
        open_series = [series for facts in sample for series in basis.witnesses(facts.printed_series())]
        return basis.judge(open_series) if open_series else ""

    def peer_names(self, entity: str | None) -> list[str]:
        return self._industries[self._industry(entity)]

    def field(self, facts: Facts, own: Fact) -> list[Fact]:
        """The figure that matches `own` for each of the subject's peers, smallest first."""
        series = own.series
        name = (
            self._industry(facts.own),
            series.key or series.label,
            series.measure,
            own.period,
            own.unit.name,
        )
        if name not in self._fields:
            matches = (_counterpart(peer, series) for peer in facts.peers)
            values = [match.value(own.period) for match in matches if match and _is_rival(match)]
            alike = [fact for fact in values if fact and (fact.period, fact.unit.name) == name[-2:]]
            self._fields[name] = sorted(alike, key=lambda fact: fact.value)
        return self._fields[name]

    def before(self, series: Series) -> Series | None:
        """The same line under "Before" or 改造前, for one under "After" or 改造后."""
        name = _AFTER.sub(lambda found: "前" if found[0] == "后" else "before", series.entity).lower()
        others = (entity for entity in self.table.by_entity if entity.lower() == name)
        entity = next(others, None) if name != series.entity.lower() else None
        return _counterpart(self.facts_of(entity), series) if entity else None

    def _industry(self, entity: str | None) -> str:
        return self.table.attributes.get(entity or "", {}).get("industry", "")

    @cached_property
    def _industries(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = defaultdict(list)
        for entity in self.table.by_entity:
            groups[self._industry(entity)].append(entity)
        return groups


def _is_rival(series: Series) -> bool:
    """Neither an average nor "Others" takes a place in a ranking."""
    return is_member(series) and not is_remainder(series)


def _counterpart(peer: Facts, series: Series) -> Series | None:
    if series.key:
        return peer.get(series.key)
    line = (series.label, series.measure, series.block)
    return next((s for s in peer.series if (s.label, s.measure, s.block) == line), None)


def _entities(table: Table, asked: str) -> list[str]:
    """By name or code, in any case or script, or by a part of a name that only one entity has."""
    if asked in table.by_entity:
        return [asked]
    wanted = squeeze(asked)
    owners: dict[str, list[str]] = defaultdict(list)
    for entity in table.by_entity:
        attributes = table.attributes.get(entity, {})
        code = attributes.get("code", "")
        names = {entity or table.title, attributes.get("name", ""), code, code.partition(".")[0]}
        for name in sorted(names - {""}):
            owners[name].append(entity)
    exact = [name for name in owners if squeeze(name).lstrip("0") == wanted.lstrip("0")]
    partial = [name for name in owners if wanted and not wanted.isdigit() and wanted in squeeze(name)]
    found = list(dict.fromkeys(entity for name in exact or partial for entity in owners[name]))
    if len(found) == 1 or (found and exact):
        return found
    near = partial or difflib.get_close_matches(asked, owners, 5, 0.5)
    problem = f"“{asked}” fits {len(found)} entities." if found else f"There is no entity “{asked}”."
    if near:
        remedy = f"Did you mean {', '.join(near[:5])}?"
    elif any(table.by_entity):
        listed = ", ".join(list(table.by_entity)[:5]) + "…" * (len(table.by_entity) > 5)
        remedy = f"The table has {listed.removesuffix('.')}."
    else:
        remedy = "The table names no entity: leave out --entity."
    raise OptionError(problem, remedy, file=table.id)


def _period(table: Table, asked: Period | str | None) -> Period | None:
    if asked is None or isinstance(asked, Period):
        return asked
    text = str(asked).strip()
    printed = next((period for period, label in table.period_labels.items() if label == text), None)
    period = printed or parse_period(text) or parse_step(text)
    if period is None:
        raise OptionError(
            f"“{text}” is not a period.", "Write it like 2024, 2024Q3, 2024H1, 2024-06 or FY24."
        )
    return period


def _range(facts: Facts) -> str:
    if not facts.periods:
        return "The table names no periods: leave out --period."
    words = Formatter("en")
    periods = [period for period in facts.periods if period.months] or facts.periods
    return f"The figures run from {words.period(periods[0])} to {words.period(periods[-1])}."
