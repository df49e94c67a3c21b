"""When the house uses each part. One is kept only if the table tells, or if nothing hangs on the choice."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from jiedu.edat.grounding.bounds import Bound
from jiedu.edat.pattern.cutting import Part, Use
from jiedu.edat.pattern.library import FEWEST, Library
from jiedu.edat.pattern.measures import SLIPS, Measures
from jiedu.edat.pattern.terms import cells_in, row_of
from jiedu.edat.style.ranges import Mask
from jiedu.edat.style.wording import Wording
from jiedu.language.units import parse_unit

_COMPARES = re.compile(r"\bthan\b|[高低好差强弱优逊]于|不及|不如")
_MOSTLY = 0.85  # Words round a figure may miss more: "rose" is still true where the house says "soared".
_FAIR_SHARE = 0.15  # One of several ways to say the same thing has at least this.
_FEW_TEXTS = 30
_CHANCE = 0.005
_CLEARLY_BETTER = 3.0  # In log chance.


@dataclass(eq=False)
class Choice:
    part: Part
    used: Mask
    uses: list[Use] = field(default_factory=list)
    before: dict["Choice", None] = field(default_factory=dict)  # What it has directly followed.
    place: int | None = None  # If it opens a sentence: which of the text's sentences.
    bounds: list[Bound] = field(default_factory=list)
    unless: list[list[Bound]] = field(default_factory=list)
    is_rule: bool = False  # Where its bounds hold, and its turn comes, the house uses it.
    is_kept: bool = False
    has_rival: bool = False
    is_remark: bool = False  # If it has no figure: it says something, and does not just lead in.


def gather(texts: Sequence[Sequence[Use]]) -> tuple[list[Choice], list[list[Choice]]]:
    """The choices, commonest first, and each text as a list of them."""
    found: dict[Part, Choice] = {}
    paths = []
    for number, uses in enumerate(texts):
        path: list[Choice] = []
        for use in uses:
            if use.part not in found:
                found[use.part] = Choice(use.part, np.zeros(len(texts), dtype=bool))
            choice = found[use.part]
            choice.used[number] = True
            choice.uses.append(use)
            choice.before |= dict.fromkeys(path[-1:])
            path.append(choice)
        paths.append(path)
    return sorted(found.values(), key=lambda choice: -len(choice.uses)), paths


class Chooser:
    def __init__(self, choices: list[Choice], library: Library, wording: Wording, owners: list[str]) -> None:
        """`owners`: whom each text is about."""
        self._library, self._wording, self._owners = library, wording, np.array(owners)
        self.choices = [choice for choice in choices if self._is_habit(choice)]
        going_on = [choice for choice in self.choices if not choice.part.opens]
        self._nexts = {one: [after for after in going_on if one in after.before] for one in self.choices}
        slots = (meaning for choice in self.choices for meaning, _ in choice.part.slots if meaning)
        self.measures = Measures(library, list(dict.fromkeys(meaning.term for meaning in slots)))
        # In one company's history, an amount that grows would seem to predict the news of its time.
        is_one = len(set(owners)) < FEWEST
        # Among few texts, a likely measure may fit by accident, so all are tried at once.
        tiers = self.measures.tiers[1 + (len(owners) < _FEW_TEXTS) :]
        self._of_remarks = [self.measures.without_amounts] if is_one else tiers

    def _is_habit(self, choice: Choice) -> bool:
        """Words used of one company only may well name it."""
        is_general = len(set(self._owners[choice.used])) > 1 or len(set(self._owners)) < FEWEST
        is_known = len(choice.uses) >= FEWEST and all(meaning for meaning, _ in choice.part.slots)
        words = " ".join(choice.part.words)
        return is_known and is_general and not self._wording.looks_outside(words, choice.uses[0].frame.facts)

    def decide(self) -> list[Choice]:
        """The choices that can be made safely, each with its bounds."""
        for choice in self.choices:
            self._bound(choice)
        rivals = self._rivals()
        while self._settle_one(rivals):
            pass
        for choice in self.choices:
            choice.is_kept = choice.is_rule or self._is_synonym(choice, rivals[choice])
            choice.is_remark = not self._is_neutral(choice)
            choice.is_kept = choice.is_kept and self._is_tested(choice)
            choice.has_rival = any(
                (self.allowed(one) != self.allowed(choice)).any() for one in rivals[choice]
            )
        return [choice for choice in self.choices if choice.is_kept]

    def _is_tested(self, choice: Choice) -> bool:
        """A word for a direction or a record needs a rule about one, however usual it is."""
        words, frame = " ".join(choice.part.words), choice.uses[0].frame
        rows = [frame.series(cell[1]) for one in choice.part.figures for cell in cells_in(one.term)]
        terms = [self.measures.term(bound) for rule in (choice.bounds, *choice.unless) for bound in rule]
        if self._wording.record.search(words):
            return any(term[0] not in ("cell", "gap", "rate") for term in terms)
        is_of_level = rows and not any(
            row is None or self._wording.moves_in(row.label + row.measure) or row.meaning.aspect != "value"
            for row in rows
        )
        return not (is_of_level and self._wording.moves_in(words)) or any(term[0] != "cell" for term in terms)

    def _possible(self, choice: Choice) -> Mask:
        """The tables that can fill its slots."""
        mask = np.ones(len(self._owners), dtype=bool)
        for meaning, _ in choice.part.slots:
            if meaning:
                mask &= ~np.isnan(self._library.values(meaning.term))
        return mask

    def allowed(self, choice: Choice) -> Mask:
        mask = self.measures.within(choice.bounds, self._possible(choice))
        for bounds in choice.unless:
            mask = mask & ~self.measures.within(bounds, mask)
        return mask

    def offered(self, choice: Choice) -> Mask:
        """Where it is allowed and its turn has come."""
        turns = [True] if choice.part.opens else [one.used for one in choice.before]
        return self.allowed(choice) & np.logical_or.reduce(turns)

    def _bound(self, choice: Choice) -> None:
        """Signs alone may make a rule. Otherwise try the likeliest measures, and then more of them."""
        choice.bounds = []
        among = self.offered(choice)
        best = signs = choice.bounds = self._signs(choice, among)
        best_chance = 0.0
        for measured in self.measures.tiers if choice.part.figures else self._of_remarks:
            if not (self.offered(choice) & ~choice.used).any():
                break
            bounds, log_chance = measured.learn(choice.used, among)
            bounds = self._without_spare_amounts(bounds, among)
            choice.bounds = (
                signs + bounds + self.measures.signs(list(map(self.measures.term, bounds)), choice.used)
            )
            if _is_rule(choice, self.offered(choice)):
                break
            if log_chance <= best_chance - _CLEARLY_BETTER:
                best, best_chance = choice.bounds, log_chance
        else:
            choice.bounds = best
        choice.is_rule = _is_rule(choice, self.offered(choice))

    def _without_spare_amounts(self, bounds: list[Bound], among: Mask) -> list[Bound]:
        """If a rate draws the same line as an amount, the rate holds for a company of another size."""
        rest = [bound for bound in bounds if not self._library.is_amount(self.measures.term(bound))]
        return (
            rest
            if (self.measures.within(rest, among) == self.measures.within(bounds, among)).all()
            else bounds
        )

    def _signs(self, choice: Choice, among: Mask) -> list[Bound]:
        """A figure prints without its sign, so words that were only used of one sign need it.

        So does a remark, of each row's direction, unless that is likely to be chance.
        """
        last = [one.part.figures[-1] for one in choice.before if one.part.figures and not choice.part.opens]
        terms = [one.term for one in choice.part.figures + last]
        terms += [trait for term in terms for trait in self._library.traits(row_of(term) or "")]
        own = self.measures.signs(terms, choice.used, _FAIR_SHARE)
        if choice.part.figures:
            return own + (self._direction(choice) if _COMPARES.search(" ".join(choice.part.words)) else [])
        count = len(choice.uses)
        for measures in self.measures.directions:
            directions = self.measures.signs(measures, choice.used)
            is_exact = not (self.measures.within(directions, among) & ~choice.used).any()
            if is_exact and 3 ** len(measures) < _CHANCE * math.comb(among.sum(), count):
                return own + directions
        shares = {bound: self.measures.within([bound], among).sum() / among.sum() for bound in directions}
        return own + [bound for bound, share in shares.items() if share**count < _CHANCE]

    def _direction(self, choice: Choice) -> list[Bound]:
        """The way in which its rows went, wherever the house used it."""
        rows = {row_of(figure.term) for figure in choice.part.figures}
        changes = [term for term in self.measures.directions[0] if row_of(term) in rows]
        signs = self.measures.signs(changes, choice.used)
        return [bound for bound in signs if self.measures.term(bound) in changes]

    def _rivals(self) -> dict[Choice, list[Choice]]:
        """Those that the house uses instead."""
        alike = defaultdict(list)
        marks = {
            one: [
                *(meaning.term for meaning in one.part.figures),
                *([one.place] if one.part.opens else one.before),
            ]
            for one in self.choices
        }
        for choice, own in marks.items():
            for mark in own:
                alike[mark].append(choice)
        near = {
            one: dict.fromkeys(other for mark in own for other in alike[mark]) for one, own in marks.items()
        }
        return {one: [other for other in near[one] if not (one.used & other.used).any()] for one in near}

    def _settle_one(self, rivals: dict[Choice, list[Choice]]) -> bool:
        """ "Amber" may have no lines of its own, and be whatever is not green or red."""
        for choice in self.choices:
            ruled = [one.bounds for one in rivals[choice] if one.is_rule]
            # Beside rivals that go by directions alone, a line of its own is likely to be an accident.
            is_odd = len(ruled) > 1 and _has_line(choice.bounds) and not any(map(_has_line, ruled))
            if choice.is_rule and (choice.part.figures or not is_odd):
                continue
            unless = [
                one for one in ruled if self.measures.within(one, choice.used).sum() <= _slips(choice.used)
            ]
            if len(unless) > len(choice.unless):
                bounds, choice.unless = choice.bounds, unless
                self._bound(choice)
                choice.bounds = choice.bounds if choice.is_rule else bounds
                return True
        return False

    def _is_synonym(self, choice: Choice, rivals: list[Choice]) -> bool:
        """Whether, wherever it is allowed, the house uses it or something that says no more."""
        offered = self.offered(choice)
        if (choice.used & offered).sum() < max(_FAIR_SHARE * offered.sum(), FEWEST):
            return False
        if self._is_bare(choice):
            return True
        is_neutral = not choice.part.figures and self._is_neutral(choice)
        if not is_neutral:
            rivals = [one for one in rivals if self._covers(one, choice, offered)]
        missed = (offered & ~np.logical_or.reduce([choice.used, *(one.used for one in rivals)])).sum()
        if choice.part.figures or is_neutral:
            return bool(missed <= (1 - _MOSTLY) * offered.sum())
        return bool(choice.bounds and missed <= _slips(offered))

    def _is_bare(self, choice: Choice) -> bool:
        """A row's name, its figure and its unit say nothing that could hang on a rule."""
        figures, words = choice.part.figures, choice.part.words
        if len(choice.part.slots) != 1 or not figures or figures[0].term[0] != "cell":
            return False
        series = choice.uses[0].frame.series(figures[0].term[1])
        is_unit = not words[1] or parse_unit(words[1]) is not None
        return bool(series and is_unit and words[0].strip().lower() == series.label.lower())

    def _covers(self, rival: Choice, choice: Choice, offered: Mask) -> bool:
        """Two verdicts mean the same only if each is given wherever the other is."""
        is_wider = (self.allowed(rival) & offered).sum() >= _MOSTLY * offered.sum()
        is_narrower = (rival.used & self.allowed(choice)).sum() >= _MOSTLY * rival.used.sum()
        return bool(is_wider and (is_narrower or choice.part.figures))

    def _is_neutral(self, choice: Choice) -> bool:
        """Words with no figure that only lead in to others, or head the text with its name or date."""
        words, nexts = " ".join(choice.part.words), self._nexts[choice]
        is_lead_in = all(use.stop is None for use in choice.uses) and any(map(self._reaches_slot, nexts))
        is_conditional = any(self.measures.term(bound)[0] != "cell" or bound.line for bound in choice.bounds)
        if is_conditional or self._wording.verdict.search(words) or self._wording.moves_in(words):
            return is_lead_in and (
                words.endswith("方面") or all(one.part.lead.strip() in ":：" for one in nexts)
            )
        heads = {meaning.term[0] for meaning, _ in choice.part.slots if meaning}
        return is_lead_in or (choice.place == 0 and bool(heads) and "member" not in heads)

    def _reaches_slot(self, choice: Choice, depth: int = 3) -> bool:
        later = self._nexts[choice] if depth else []
        return bool(choice.part.slots) or any(self._reaches_slot(one, depth - 1) for one in later)


def _has_line(bounds: list[Bound]) -> bool:
    return any(bound.line for bound in bounds)


def _slips(texts: Mask) -> int:
    return round(SLIPS * texts.sum())


def _is_rule(choice: Choice, offered: Mask) -> bool:
    return bool((offered & ~choice.used).sum() <= _slips(offered) and (offered & choice.used).sum() >= FEWEST)
