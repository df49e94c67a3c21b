"""Turns drafts into the decoder's targets, and counts what is left out.

A clause keeps its wording if that wording has a meaning, is a habit, and is true where it stands. Otherwise
its figures are restated.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from jiedu.edat.grounding.clause import Clause, Cursor
from jiedu.edat.grounding.grammar import FIRST
from jiedu.edat.inputs import END
from jiedu.edat.style.drafts import Draft, DraftSentence, Text
from jiedu.edat.style.meaning import PLAIN, Meanings
from jiedu.edat.style.phrases import Phrases
from jiedu.edat.style.restating import Chain, Restater
from jiedu.edat.style.shapes import learn_grammar
from jiedu.edat.style.steps import Kept, Step, cursor_after, joined, notable, telling
from jiedu.edat.style.wording import Wording

_HABIT = 1 / 2500  # In free prose, a clause in a smaller share of the texts is more likely a misreading.
_USUAL = 1 / 300  # The share of texts that a sentence must be in, to stand in for one that was dropped.
_FIRST_READING = 8000  # Texts: enough to show what is a habit.
_FEW_TEXTS = 10  # Too few to tell a habit from an accident.
_EXAMPLES = 3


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
        for draft in text.drafts:
            if id(draft) in used:
                self.kept += 1
            else:
                self.drop(draft.reason or "wording", draft.original)

    def drop(self, reason: str, clause: str) -> None:
        self.dropped[reason] += 1
        self._show(reason, [clause])

    def merge(self, other: "Tally") -> None:
        self.kept, self.dropped = self.kept + other.kept, self.dropped + other.dropped
        for reason, clauses in other.examples.items():
            self._show(reason, clauses)

    def _show(self, reason: str, clauses: list[str]) -> None:
        self.examples[reason] = list(dict.fromkeys([*self.examples.get(reason, ()), *clauses]))[:_EXAMPLES]


class Targets:
    """Learned from the training texts. `of` then serves validation texts too."""

    def __init__(self, texts: Sequence[Text], wording: Wording) -> None:
        moves = Counter(word for text in texts for one in text.drafts for word in wording.moves_in(one.exact))
        self.wording, self.phrases = wording, Phrases(texts, wording)
        self._meaning = cache(Meanings(wording, moves).clause)
        self._stop, comma = ("。", "，") if wording.language == "zh" else (".", ", ")
        self._titled = sum(map(_opens_with_title, texts)) > len(texts) / 2
        self.is_prose = not self.phrases.is_formulaic and len(texts) >= _FEW_TEXTS
        plain = [self._plain(sentence, comma) for sentence in wording.plain]

        # A first reading, in which any wording counts as a habit, shows which ones really are.
        self._habits: set[str] | None = None
        self._restater = Restater(plain, comma)
        sample = texts[:: 1 + len(texts) // _FIRST_READING]
        first = [kept.steps for text in sample for kept in self.of(text)]
        uses = Counter(_body(step.clause) for steps in first for step in steps if step.draft)
        least = max(2 + (wording.language == "en"), _HABIT * len(sample)) if self.is_prose else 1
        self._habits = {body for body, count in uses.items() if count >= least} if self.is_prose else None
        self._restater = Restater(plain, comma, first, max(least, _USUAL * len(sample)))

        self.kept = [self.of(text) for text in texts]
        sentences = [sentence for text in self.kept for sentence in text]
        self.grammar = learn_grammar(sentences, plain, self._stop, self._titled, self.is_prose)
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

    def of(self, text: Text) -> list[Kept]:
        found: list[Kept] = []
        cursor = Cursor.start(text.scene, self._titled, self.phrases.bounds)
        if self._titled and not _opens_with_title(text):
            title = self._restater.restate(cursor, "new:title", [])
            found, cursor = [Kept(title, self._stop)] * bool(title), cursor_after(title, cursor)
        for sentence in text.sentences:
            for kept in self._sentence(sentence, cursor):
                found.append(kept)
                cursor = cursor_after(kept.steps, cursor)
        return found

    def _sentence(self, sentence: DraftSentence, start: Cursor) -> list[Kept]:
        """One sentence, or more if a restated figure could not be joined on to it."""
        done: list[list[Step]] = []
        steps: list[Step] = []
        is_whole, has_gap = True, False
        for draft in sentence.drafts:
            cursor = cursor_after(steps, start, draft.focus)
            clause = self._own(draft, cursor, not steps, draft is sentence.drafts[-1])
            if clause and not (has_gap and self._leans(clause, steps)):
                steps.append(Step(clause, cursor, draft))
                has_gap = has_gap and not clause.tells
                continue
            is_whole, has_gap = False, has_gap or draft.reason != "cause" or not telling(steps)
            for focus, tell in (self._restater.as_usual(*stated) for stated in draft.stated):
                restate, closed = self._restater.restate, telling(steps)
                if more := restate(cursor_after(steps, start, focus), tell, steps, draft.original):
                    steps, has_gap = steps + more, False
                elif steps and (
                    more := restate(cursor_after(closed, start, focus), tell, [], draft.original)
                ):
                    done.append(closed)
                    steps, start, has_gap = more, cursor_after(closed, start), False
        is_style = any(step.draft and self.phrases.style(step.draft, True) for step in steps)
        ends_as_written = is_style and steps[-1].draft is sentence.drafts[-1]
        if (is_whole and is_style) or ((is_whole or ends_as_written) and telling(steps)):
            last = Kept(steps, sentence.stop)
        else:
            judged = [number for number, step in enumerate(steps, 1) if step.clause.is_verdict]
            last = Kept(steps[: max([len(telling(steps)), *judged])], self._stop)
        return [kept for kept in (*(Kept(one, self._stop) for one in done), last) if kept.steps]

    def _leans(self, clause: Clause, steps: list[Step]) -> bool:
        """Whether a clause needs the one that was dropped, for its subject or its verb."""
        if self.wording.language == "en":
            return bool(telling(steps)) or not (clause.has_name or self.wording.has_verb(clause.text))
        return bool(clause.tells) and not clause.has_name

    def _own(self, draft: Draft, cursor: Cursor, opens: bool, is_last: bool) -> Clause | None:
        if draft.reason:
            return None
        style = self.phrases.style(draft, is_last, "said:label" not in cursor.traits)
        texts = [draft.exact, draft.named]
        if draft.named and "{subject" in draft.named:
            texts.reverse()  # The title's subject is more exact than a lone column header.
        for text, known in [(draft.exact, style)] * bool(style) + [(text, None) for text in texts]:
            clause = (
                self._meaning(draft.lead * (not opens) + text, opens, draft.base, known) if text else None
            )
            if clause and self.is_prose:  # There, a name with nothing said of it is a fragment.
                clause = notable(clause) if clause.tells or known or not clause.has_name else None
            if text and clause and cursor.allows(clause := joined(clause, cursor)):
                is_habit = known or self._habits is None or _body(clause) in self._habits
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

    def _plain(self, sentence: str, comma: str) -> Chain:
        clauses = (
            self._meaning(text, not text.startswith(comma), "last", PLAIN) for text in sentence.split("|")
        )
        return tuple(joined(notable(clause)) for clause in clauses if clause)


def _body(clause: Clause) -> str:
    return clause.text.lstrip(",，;； ").lower()


def _opens_with_title(text: Text) -> bool:
    return any("{whole" in draft.exact or "{question" in draft.exact for draft in text.drafts[:1])
