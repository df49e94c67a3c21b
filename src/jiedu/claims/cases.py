"""A statement with its gaps filled, ready to be judged."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from jiedu.claims import tracks
from jiedu.claims.atoms import plain, roots
from jiedu.claims.cues import PACES, SIGNS, TURNS, Cue
from jiedu.claims.index import Grade, Index, Name
from jiedu.claims.labels import good_direction, is_timed
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Subject
from jiedu.claims.timing import Timing
from jiedu.claims.tokens import Token
from jiedu.claims.tracks import Measure, Track
from jiedu.claims.vocabulary import expression, listed
from jiedu.facts import Series
from jiedu.language.script import has_han

_MOST_ROWS = 24


@dataclass(slots=True)
class Part:
    """One of the things that a statement speaks of."""

    subject: Subject
    tracks: list[Track]  # Likeliest first.

    @property
    def likely(self) -> list[Track]:
        """Once a figure has tied the subject to a row, only that row's."""
        return [track for track in self.tracks if track.series in self.subject.confirmed] or self.tracks


@dataclass(slots=True)
class Case:
    statement: Statement
    index: Index
    timing: Timing
    parts: list[Part] = field(default_factory=list)
    measure: Measure = "level"
    whole: Subject | None = None
    whole_words: list[Token] = field(default_factory=list)
    wider: list[Series] = field(default_factory=list)  # The subject before, which a share may be of.
    less: list[Series] = field(default_factory=list)  # What the sentence leaves out.
    among: Collection[str] = ()  # The entities that the sentence keeps to, as in "Among the wind farms".
    rival: Subject | None = None
    move: Token | None = None  # Its own, or that of the clause whose figure it repeats in another form.
    owner: Name | None = None  # The entity or segment that was being spoken of.
    is_owned: bool = False  # A pronoun, or the sentence itself, says that it still is.
    is_adrift: bool = False  # The sentence opened with someone or something that the linker does not know.
    is_counted: bool = False  # It is one of the rows that a count is tested on, so no other can be meant.
    is_loss: bool = False
    is_carried: bool = False  # The subject is not in the clause.
    is_introduced: bool = (
        False  # It is carried from a clause of this sentence that names it and has no figure.
    )
    is_supposed: bool = False
    is_for_year: bool = False  # It sets the year so far against the whole year's budget.
    place: int = 0  # The rank that it claims.

    @property
    def subject(self) -> Subject:
        return self.parts[0].subject

    @property
    def is_own(self) -> bool:
        """Whether the table is a user's own, and not a pair's excerpt."""
        return not self.index.is_excerpt

    def echoes(self, row: Series) -> frozenset[str]:
        """The words of the row's headers that the clause has, besides its names and verbs of change."""
        clause, against = self.statement.clause, self.timing.against
        way = "on_period" if against in (Cue.ON_PERIOD, Cue.PERIOD_BEFORE) else "on_year" if against else ""
        words = clause.words
        for name in (token.text for token in clause.tokens if token.cue is Cue.NAME and has_han(token.text)):
            words = words.replace(name, " ")  # Two names side by side make no third word.
        said = roots(" ".join([words, *listed("forecast" if self.is_supposed else way)]))
        said -= roots(
            " ".join(token.text for token in clause.tokens if token.cue in (Cue.NAME, Cue.UP, Cue.DOWN))
        )
        is_anothers = self.parts and all(row.label != own.label for own in self.subject.rows)
        return said & roots(row.label if is_anothers else f"{row.label} {row.measure}")

    def rival_of(self, row: Series) -> Subject | None:
        """A rival that is only an entity is compared on the same line."""
        rival, line_of = self.rival, self.index.line_of
        if rival and self.is_counted and not rival.entity and self.statement.says("its_benchmark"):
            return replace(rival, rows=[other for other in rival.rows if other.entity == row.entity])
        if self.index.is_excerpt or not (rival and rival.entity and rival.is_line_open):
            return rival
        same = [other for other in rival.entity.rows if line_of(other) == line_of(row)]
        return replace(rival, rows=same) if same else rival

    def moves(self, *cues: Cue) -> bool:
        return self.move is not None and self.move.cue in cues

    def moves_as(self, name: str) -> bool:
        """Whether its verb is in the vocabulary's list of that name."""
        return self.move is not None and self.move.text in listed(name)

    def sign(self, track: Track) -> int | None:
        """The claimed direction of the table's figure. None if no verb, or no good direction, gives one."""
        if self.move is None:
            if (rate := self.statement.marks.get(Cue.GROWTH)) and expression("unsigned").match(rate.text):
                return None
            return track.sign if self.measure == "growth" or Cue.CAGR in self.statement.marks else None
        sign = SIGNS[self.move.cue]
        is_pace = self.moves(*PACES) and track.kind == "level" and not self.index.is_growth(track.series)
        is_pace = is_pace and (self.index.is_excerpt or bool(self.subject.theme) or is_timed(track.series))
        if self.subject.theme == "strain" and self.moves(Cue.UP, Cue.DOWN):
            return -sign * good_direction(track.series)
        is_outlay = track.series.indicator.nature == "cost"
        if Cue.BUDGET in self.statement.marks and self.move.text in listed("merits") | listed("meets"):
            way = good_direction(track.series) or (-1 if is_outlay else 1)
            return -sign if self.move.text == "within" else sign * way
        if self.moves(Cue.BETTER, Cue.WORSE) or is_pace or self.subject.theme not in ("", "leverage"):
            is_cost = Cue.BUDGET in self.statement.marks and is_outlay
            if Cue.BUDGET in self.statement.marks and expression("spending_title").search(
                plain(self.index.table.title)
            ):
                return -sign
            is_wait = is_pace and self.is_own and is_timed(track.series) and track.series.unit.name != "times"
            return sign * (good_direction(track.series) or -(is_cost or is_wait)) or None
        return sign if self.moves(*TURNS) else sign * track.sign

    def tracks_of(self, subject: Subject, measure: Measure) -> list[Track]:
        # "A profit of 5, against a loss of 3" has figures of both signs.
        is_contrast = self.is_loss and not self.move and self.statement.has(Cue.FROM, Cue.VERSUS)
        ways = (False, True) if is_contrast or self.moves(*TURNS) else (self.is_loss,)
        rows = subject.rows[:_MOST_ROWS]
        if Cue.GAIN in self.statement.marks and ways == (False,):  # A loss is not earned.
            return self.measured(list(map(tracks.level, rows)), measure)
        return self.measured([t for row in rows for way in ways for t in tracks.levels(row, way)], measure)

    def measured(self, levels: list[Track], measure: Measure) -> list[Track]:
        index = self.index
        if measure == "growth":
            sign = -1 if Cue.DECLINE in self.statement.marks else 1
            # In 增速比上月高 the month is what the rate is compared with, and not what it is measured from.
            is_compared = self.move and self.timing.against is Cue.PERIOD_BEFORE
            timing = Timing() if is_compared else self.timing
            timing = Timing(against=Cue.ON_PERIOD) if Cue.ON_PERIOD in self.statement.marks else timing
            return [each for level in levels for each in tracks.growths(level, timing, index, sign)]
        if measure == "level":
            return levels
        word = self.statement.marks.get(Cue.SHARE)
        called = word.text if word else ""
        return [
            each
            for level in levels
            for each in tracks.shares(level, self._whole_of(level.series), self.whole_words, index, called)
        ]

    def _whole_of(self, row: Series) -> Subject | None:
        """Where the subject's whole is another of its own columns, a rival's is the rival's."""
        if self.whole is None:
            return Subject(self.wider, Grade.LOOSE) if self.wider and not self.whole_words else None
        if not (self.parts and self.subject.rows and self.whole.rows):
            return self.whole
        owner_of, whole = self.index.owner_of, self.whole.rows[0]
        is_own = owner_of(self.subject.rows[0]) == owner_of(whole) not in ("", owner_of(row))
        theirs = self.index.same_line(whole, owner_of(row)) if is_own else []
        return replace(self.whole, rows=theirs) if theirs else self.whole
