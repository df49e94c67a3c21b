"""Turns drafts into the decoder's targets, and those into its grammar. Counts what is left out.

A clause keeps its wording if that wording has a meaning and is true where it stands. Otherwise its figure is
restated in the nearest wording that is, so that the model still learns which figures the house picks.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from jiedu.edat.clause import DATES, Clause, Cursor
from jiedu.edat.drafts import Draft, DraftSentence
from jiedu.edat.focus import Focus
from jiedu.edat.grammar import FIRST, Grammar
from jiedu.edat.inputs import END
from jiedu.edat.meaning import Meanings, Style
from jiedu.edat.phrases import Phrases, Text
from jiedu.edat.wording import Wording
from jiedu.edat.words import words_of

_HABIT = 1 / 2500  # In free prose, a clause in a smaller share of the texts is more likely a misreading.
_USUAL = 1 / 300  # The share of texts that a sentence must be in, to stand in for one that was dropped.
_FEW_TEXTS = 100
_NAMES = {"label", "entity", "subject", "counted", "whole"}
_THINNED = 0.25
_EXAMPLES = 3

Chain = tuple[Clause, ...]


class Step(NamedTuple):
    clause: Clause
    before: Cursor  # With its focus already pointed at.
    draft: Draft | None = None  # None if it restates.


class Kept(NamedTuple):
    steps: list[Step]
    stop: str


@dataclass
class Tally:
    """What became of the clauses of the past texts."""

    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)  # By reason.
    examples: dict[str, list[str]] = field(default_factory=dict)
    restated: int = 0  # Figures that were kept, in other words.

    def add(self, text: Text, sentences: list[Kept]) -> None:
        steps = [step for kept in sentences for step in kept.steps]
        used = {id(step.draft) for step in steps}
        self.restated += sum(step.draft is None and bool(step.clause.tells - {"new:title"}) for step in steps)
        for draft in (draft for sentence in text.sentences for draft in sentence.drafts):
            if id(draft) in used:
                self.kept += 1
                continue
            self.dropped[reason := draft.reason or "wording"] += 1
            examples = self.examples.setdefault(reason, [])
            if len(examples) < _EXAMPLES and draft.original not in examples:
                examples.append(draft.original)


class Targets:
    """Learned from the training texts. `of` then serves validation texts too."""

    def __init__(self, texts: Sequence[Text], wording: Wording) -> None:
        drafts = [draft for text in texts for sentence in text.sentences for draft in sentence.drafts]
        moves = Counter(word for draft in drafts for word in wording.moves_in(draft.exact))
        self.wording, self.phrases = wording, Phrases(texts, wording)
        self._meaning = cache(Meanings(wording, moves).clause)
        self._stop, self._comma = ("。", "，") if wording.language == "zh" else (".", ", ")
        self.titled = sum(map(_opens_with_title, texts)) > len(texts) / 2
        self.is_prose = not self.phrases.is_formulaic and len(texts) >= _FEW_TEXTS
        plain = [self._plain(sentence) for sentence in wording.plain]

        # A first reading shows which wordings are habits.
        self._habits: set[str] | None = None
        self._house: dict[str, list[Chain]] = {}
        self._lists = False
        self._lead_ins: list[Clause] = []  # Those that say where an undated figure comes from.
        self._spare = _by_tell(plain)
        first = [kept.steps for text in texts for kept in self.of(text)]
        uses = Counter(self._body(step.clause) for steps in first for step in steps if step.draft)
        least = max(2 + (wording.language == "en"), _HABIT * len(texts)) if self.is_prose else 1
        self._habits = {body for body, count in uses.items() if count >= least}
        chains = Counter(chain for steps in first for chain in _chains(steps))
        usual = [chain for chain, count in chains.most_common() if count >= max(least, _USUAL * len(texts))]
        self._house = _by_tell(usual)
        openers = Counter(steps[0].clause for steps in first if not steps[0].clause.tells)
        self._lead_ins = [c for c, n in openers.most_common() if n >= least and c.needs & {"when", "survey"}]
        self._lead_ins.sort(key=lambda clause: "survey" not in clause.needs)
        told = Counter(tell for steps in first for step in steps if step.draft for tell in step.clause.tells)
        self._lists = told["new:values"] > told["new:value"]

        self.kept = [self.of(text) for text in texts]
        self.tally = Tally()
        for text, kept in zip(texts, self.kept, strict=True):
            self.tally.add(text, kept)
        sentences = [([step.clause for step in steps], stop) for text in self.kept for steps, stop in text]
        sentences += [(list(chain), self._stop) for chain in plain if chain[0].opens]
        self.grammar = _grammar(
            sentences, self.titled, {c.text for c, *_ in plain if self.is_prose and not c.opens}
        )
        foci = [step.before.focus for text in self.kept for kept in text for step in kept.steps]
        self.grammar.latest_only = all(focus.latest is focus for focus in foci if focus)
        self._tokens = {clause: FIRST + number for number, clause in enumerate(self.grammar.clauses)}

    def tokens(self, sentences: Iterable[Kept]) -> list[int]:
        """A validation text stops at the first clause that training never saw."""
        tokens = []
        for clause, before, _ in (step for kept in sentences for step in kept.steps):
            if clause not in self._tokens:
                break
            if before.focus and "pointed" in before.traits:
                tokens.append(self.grammar.tokens + before.focus.record)
            tokens.append(self._tokens[clause])
        return [*tokens, END]

    def thinned(self, sentences: list[Kept], random: Random) -> list[list[Kept]]:
        """Now and then, a copy without its verdicts or a comparison, as a text must be where none is true."""
        if self.is_prose or random.random() > _THINNED:
            return []
        copy = [
            Kept(
                [step for step in steps if not step.clause.is_comparison or random.random() > _THINNED], stop
            )
            for steps, stop in sentences
            if _told(steps)
        ]
        return [copy]

    def of(self, text: Text) -> list[Kept]:
        found: list[Kept] = []
        cursor = Cursor.start(text.scene, self.titled)
        if (
            self.titled
            and not _opens_with_title(text)
            and (title := self._restated(cursor, "new:title", [], ""))
        ):
            found.append(Kept(title, self._stop))
            cursor = _after(title, cursor)
        for sentence in text.sentences:
            for kept in self._sentence(sentence, cursor):
                found.append(kept)
                cursor = _after(kept.steps, cursor)
        return found

    def _sentence(self, sentence: DraftSentence, start: Cursor) -> list[Kept]:
        """One sentence, or more if a restated figure could not be joined on to it."""
        done: list[Kept] = []
        steps: list[Step] = []
        is_whole, has_gap = True, False
        for draft in sentence.drafts:
            cursor = _pointed(_after(steps, start), draft.focus)
            clause = self._own(draft, cursor, not steps, draft is sentence.drafts[-1])
            if clause and not (has_gap and self._leans(clause, steps)):
                steps.append(Step(clause, cursor, draft))
                has_gap = has_gap and not clause.tells
                continue
            is_whole, has_gap = False, has_gap or draft.reason != "cause" or not _told(steps)
            for focus, tell in (self._as_listed(*stated) for stated in draft.stated):
                more = self._restated(_pointed(_after(steps, start), focus), tell, steps, draft.original)
                if not more and steps:
                    closed = steps[: _told(steps)]
                    if more := self._restated(
                        _pointed(_after(closed, start), focus), tell, [], draft.original
                    ):
                        done += [Kept(closed, self._stop)] * bool(closed)
                        steps, start = [], _after(closed, start)
                steps += more
                has_gap = has_gap and not more
        is_style = any(step.draft and self.phrases.style(step.draft, True) for step in steps)
        if is_whole and (_told(steps) or is_style):
            return [Kept(steps, sentence.stop)]
        if is_style and steps[-1].draft and steps[-1].draft is sentence.drafts[-1] and _told(steps):
            return [*done, Kept(steps, sentence.stop)]
        return done + [Kept(steps[: _told(steps)], self._stop)] * bool(_told(steps))

    def _as_listed(self, focus: Focus, tell: str) -> tuple[Focus, str]:
        """A house that mostly lists a row over all its periods has a figure restated that way."""
        if self._lists and tell in ("new:value", "new:share") and focus.latest.find(tell[4:] + "s"):
            return focus.latest, tell + "s"
        return focus, tell

    def _leans(self, clause: Clause, steps: list[Step]) -> bool:
        """Whether a clause needs the one that was dropped, for its subject or its verb."""
        if self.wording.language == "en":
            return bool(_told(steps)) or not self.wording.has_verb(clause.text)
        return bool(clause.tells) and not _NAMES.intersection(clause.slots)

    def _own(self, draft: Draft, cursor: Cursor, opens: bool, is_last: bool) -> Clause | None:
        """The draft's own wording, if it has a meaning, is a habit, and is true here."""
        if draft.reason:
            return None
        style = self.phrases.style(draft, is_last, "said:label" not in cursor.traits)
        for text, known in ((draft.exact, style), (draft.named, None), (draft.exact, None)):
            if not text or (text is draft.exact and draft.named and "{subject" in draft.named and not known):
                continue
            clause = self._meaning(draft.lead * (not opens) + text, opens, draft.base, known)
            if clause and self.is_prose:
                is_fragment = not clause.tells and _NAMES.intersection(clause.slots)
                clause = None if is_fragment else _notable(clause)
            if clause and cursor.allows(clause := _joined(clause, cursor.traits)):
                is_habit = known or self._habits is None or self._body(clause) in self._habits
                return clause if is_habit and self._agrees(text, clause, cursor) else None
        return None

    def _agrees(self, text: str, clause: Clause, cursor: Cursor) -> bool:
        """A direction word that does not fit the focus's own change is about something else."""
        if "move" not in clause.slots:
            return True
        is_up = f"{clause.base}.up" in cursor.traits
        from_other_period = "turn:period" in cursor.traits and "value" in clause.slots and not clause.opens
        agree = all(self.wording.moves[word].is_up == is_up for word in self.wording.moves_in(text))
        return agree and not from_other_period

    def _restated(self, cursor: Cursor, tell: str, steps: list[Step], original: str) -> list[Step]:
        """The house's nearest true wording for one figure, going on from `steps`; failing that, a plain one."""
        if tell not in cursor.traits:
            return []
        is_second, words = bool(_told(steps)), set(words_of(original))
        if steps and not is_second and ("pointed" in cursor.traits or not all(map(_is_lead_in, steps))):
            return []
        if not steps and not cursor.told and tell != "new:title":
            for lead in (Step(clause, cursor) for clause in self._lead_ins if cursor.allows(clause)):
                if rest := self._restated(_after([lead], cursor), tell, [lead], original):
                    return [lead, *rest]
        used = {step.clause.text for step in steps}
        is_dated = not is_second and any({"period", "periods", "when"} & set(s.clause.slots) for s in steps)
        house = sorted(self._house.get(tell, ()), key=lambda chain: _distance(chain, words))
        for chain in (*house, *self._spare.get(tell, ())):
            if chain[0].opens == is_second or chain[0].text in used:
                continue
            if is_dated and not chain[0].tells and DATES & chain[0].says:
                chain = chain[1:]
            if (
                steps
                and not is_second
                and (len(chain) > 1 > len(chain[0].slots) or (_dates(chain) and is_dated))
            ):
                continue
            found: list[Step] = []
            for clause in chain:
                there = _after(found, cursor)
                clause = _joined(self._continuing(clause) if steps else clause, there.traits)
                if not there.allows(clause):
                    break
                found.append(Step(clause, there))
            else:
                return found
        return []

    def _continuing(self, clause: Clause) -> Clause:
        if not clause.opens:
            return clause
        return replace(clause, text=self._comma + clause.text[0].lower() + clause.text[1:], opens=False)

    def _plain(self, sentence: str) -> Chain:
        texts, style = sentence.split("|"), Style(frozenset(), is_verbatim=False)
        clauses = (self._meaning(text, not text.startswith(self._comma), "last", style) for text in texts)
        return tuple(_joined(_notable(clause), ()) for clause in clauses if clause)

    def _body(self, clause: Clause) -> str:
        return clause.text.lstrip(",，;； ").lower()


def _after(steps: list[Step], start: Cursor) -> Cursor:
    return steps[-1].before.say(steps[-1].clause) if steps else start


def _pointed(cursor: Cursor, focus: Focus | None) -> Cursor:
    return cursor.point(focus) if focus and focus is not cursor.focus else cursor


def _told(steps: list[Step]) -> int:
    """How many steps there are up to the last that tells something."""
    return next((len(steps) - back for back, step in enumerate(reversed(steps)) if step.clause.tells), 0)


def _is_lead_in(step: Step) -> bool:
    """Opening words that suit any wording of the figure that follows, such as a date."""
    clause = step.clause
    starts_well = not clause.opens or not (clause.text.isascii() and clause.text[0].islower())
    return starts_well and not _NAMES.intersection(clause.slots) and clause.text != "{when}"


def _dates(chain: Chain) -> bool:
    return any({"period", "periods", "when"}.intersection(clause.slots) for clause in chain)


def _chains(steps: list[Step]) -> Iterable[Chain]:
    """The sentence as far as its first figure, and each later clause that gives one."""
    own = [step.clause for step in steps if step.draft]
    first = next((number for number, step in enumerate(steps) if step.clause.tells), None)
    if (
        first is None
        or len(own) < len(steps)
        or any("pointed" in s.before.traits for s in steps[1 : first + 1])
    ):
        return []
    return [tuple(own[: first + 1]), *((clause,) for clause in own[first + 1 :] if clause.tells)]


def _by_tell(chains: Iterable[Chain]) -> dict[str, list[Chain]]:
    found = defaultdict(list)
    for chain in chains:
        for tell in chain[-1].tells:
            found[tell].append(chain)
    return found


@cache
def _words(chain: Chain) -> frozenset[str]:
    return frozenset(word for clause in chain for word in words_of(clause.literal))


def _distance(chain: Chain, words: set[str]) -> int:
    return -len(_words(chain) & words) + len(_words(chain) - words) // 3


@cache
def _notable(clause: Clause) -> Clause:
    """Writers of free prose pick figures for reasons outside the table. We need one inside it."""
    is_figure = not {"value", "values", "share", "shares"}.isdisjoint(clause.slots)
    return replace(clause, needs=clause.needs | {"notable"}) if is_figure else clause


def _joined(clause: Clause, traits: Iterable[str]) -> Clause:
    """Within a sentence, a clause must stand to the one before it as it did in the past text."""
    if clause.opens:
        return clause
    return _with_turn(clause, next((trait for trait in traits if trait.startswith("turn:")), "stayed"))


@cache
def _with_turn(clause: Clause, turn: str) -> Clause:
    others = frozenset(need for need in clause.needs if need != "stayed" and not need.startswith("turn:"))
    return replace(clause, needs=others | {turn})


def _opens_with_title(text: Text) -> bool:
    first = text.sentences[0].drafts[:1] if text.sentences else []
    return any("{whole" in draft.exact or "{question" in draft.exact for draft in first)


def _widen(clauses: list[Clause], follows: list[set[int]], shared: set[str]) -> None:
    """A comparison that the table cannot give may be skipped, and a `shared` clause may follow any like clause."""
    after_kind: dict[frozenset[str], set[int]] = defaultdict(set)
    for clause, nexts in zip(clauses, follows, strict=True):
        for number in [number for number in nexts if clauses[number].is_comparison]:
            nexts |= {later for later in follows[number] if "stayed" not in clauses[later].needs}
        after_kind[clause.tells] |= {number for number in nexts if clauses[number].text in shared}
    for clause, nexts in zip(clauses, follows, strict=True):
        if shared and not clause.tells and clause.says & DATES:
            nexts -= {number for number in nexts if clauses[number].says & DATES}
        if clause.can_end and clause.text not in shared:
            nexts |= after_kind[clause.tells]
        nexts -= {number for number in nexts if clauses[number].text == clause.text in shared}


def _grammar(sentences: Sequence[tuple[list[Clause], str]], titled: bool, shared: set[str]) -> Grammar:
    clauses = list(dict.fromkeys(clause for chain, _ in sentences for clause in chain))
    numbers = {clause: number for number, clause in enumerate(clauses)}
    follows: list[set[int]] = [set() for _ in clauses]
    stops: list[Counter[str]] = [Counter() for _ in clauses]
    for chain, stop in sentences:
        for first, second in pairwise(chain):
            follows[numbers[first]].add(numbers[second])
        stops[numbers[chain[-1]]][stop] += 1
    _widen(clauses, follows, shared)
    # A sentence may also end after any figure, in case what the house says next is not true of this table.
    full_stop = sentences[-1][1]
    marks = [
        max(seen, key=seen.__getitem__) if seen else full_stop if clause.can_end else None
        for clause, seen in zip(clauses, stops, strict=True)
    ]
    return Grammar(clauses, [sorted(nexts) for nexts in follows], marks, titled)
