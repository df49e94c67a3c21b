"""Stage 1: a text becomes figures, periods, names from the table, cue words and other words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from jiedu.claims.atoms import atoms, key_of, plain
from jiedu.claims.cues import MULTIPLES, Cue
from jiedu.claims.vocabulary import count_of, cue_words, expression, listed, patterns, step_of
from jiedu.language.mentions import NumberMention, find_numbers, find_periods
from jiedu.language.periods import span
from jiedu.language.script import has_han
from jiedu.language.units import NO_UNIT, POINTS

if TYPE_CHECKING:
    from jiedu.claims.index import Index, Name

PROPER = "nr"  # The segmenter's tag for a proper noun, also given to a capitalised word.
FIRM_TAGS = (PROPER, "nz", "nt")
PLACE_TAGS = (PROPER, "ns")

_SKIPPED_TAGS = re.compile(r"[cdpmqrtfazuiyeox].?|ad")  # Adverbs and particles, but not nouns or verbs.
_NOT_ACRONYMS = (Cue.MOST, Cue.SAME, Cue.FILLER)
_QUOTES = ("“", '"', "‘", "「")
_MARKS = re.compile(
    r"(?P<STOP>[。!?\n]|\.(?=\s|$|[\u3400-\u9fff]))|(?P<BREAK>[;|•:]|(?<![\d年末月])—|—(?!\d)| [-–] )"
    r"|(?P<OPEN>[(\[【])|(?P<CLOSE>[)\]】])|(?P<DASH>[-–—~])|(?P<UP>[↑▲⬆])|(?P<DOWN>[↓▼⬇])|(?P<TO>→)"
    r"|(?P<AND>(?<=[\u3400-\u9fff])(?<![元次股点])/(?=[\u3400-\u9fff]))"
)
_SIGN = re.compile(r"(?<!\d)\+$|(?<=yoy|qoq|mom)-$")
_TABLE_LINE = re.compile(r"^\|.*", re.MULTILINE)
_NUMBERING = re.compile(r"(?:^|[\n。;:(,#* ])\d{1,2}(?:\.\d{1,2})*(?:\)|\.\s|、(?!\d))")


@dataclass(slots=True, eq=False)
class Token:
    """`value` is a NumberMention, a Period, a Name, a word's part of speech, or the hedge on "doubled".

    For a phrase with a count, it is that count and the months in a step, or the number of rows ranked.
    """

    cue: Cue
    start: int
    end: int
    text: str  # In the plain spelling.
    value: Any = None

    @property
    def is_verb(self) -> bool:
        if self.cue is not Cue.WORD:
            return False
        return self.value == "v" or self.text.endswith(("ed", "ing")) or self.text in listed("verbs")

    @property
    def is_entity(self) -> bool:
        return self.cue is Cue.NAME and self.value.is_entity


def has_cue(tokens: list[Token], *cues: Cue) -> bool:
    return not {token.cue for token in tokens}.isdisjoint(cues)


def tokenise(text: str, index: Index) -> list[Token]:
    prose = _TABLE_LINE.sub(lambda line: " " * len(line[0]), text)
    tokens = _Scanner(prose, index).tokens()
    return list(_segmented(tokens) if has_han(text) else tokens)


class _Scanner:
    """The longest reading wins. Of equals: a count, period or figure, then a name, then a cue."""

    def __init__(self, text: str, index: Index) -> None:
        self.text, self.index = text, index
        self.spelled = plain(text)
        self.atoms = atoms(self.spelled)
        self.keys = [atom.key for atom in self.atoms]

    def tokens(self) -> Iterator[Token]:
        found = sorted(self._numbers_and_periods(), key=lambda token: (-token.start, token.end))
        done = 0
        for position, atom in enumerate(self.atoms):
            if atom.start < done:
                continue
            while found and found[-1].start < done:
                found.pop()
            token = self._phrase(position, done)
            if found and found[-1].start <= atom.start:
                token = token if self._is_label(token, found[-1]) else found[-1]
            elif found and found[-1].start < token.end < found[-1].end:
                token = self._token(Cue.WORD, atom.start, atom.end)
            if self.spelled[done : token.start].strip(" "):
                yield from self._marks(done, token.start)
            yield token
            done = token.end
        yield from self._marks(done, len(self.text))

    def _token(self, cue: Cue, start: int, end: int, value: Any = None) -> Token:
        return Token(cue, start, end, self.spelled[start:end], value)

    def _numbers_and_periods(self) -> Iterator[Token]:
        periods = find_periods(self.text)
        for number in find_numbers(self.text, periods):
            yield self._number(number)
        for start, end, period in periods:
            yield self._token(Cue.PERIOD, start, end, period)
        for cue, pattern in patterns(has_han(self.spelled)):
            for match in pattern.finditer(self.spelled):
                groups = match.groupdict("")
                second = count_of(groups.get("among", "").replace(",", "")) or step_of(groups.get("step", ""))
                yield self._token(cue, *match.span(), (count_of(groups["count"]), second))

    def _number(self, number: NumberMention) -> Token:
        start, end, spelled = number.start, number.end, self.spelled
        if (number.unit == NO_UNIT and self._is_numbering(start)) or self.index.quotes(spelled, start, end):
            return self._token(Cue.FILLER, start, end, number)
        if number.unit.name == "年" and end - start == 3 and not number.decimals:  # 19年 is 2019.
            year = 2000 + int(number.value)
            if any(period.end.year == year for period in self.index.subjects[0].periods):
                return self._token(Cue.PERIOD, start, end, span(year, 12, 12))
        before = spelled[max(start - 8, 0) : start]
        if spelled.startswith("个点", end - 1) or (spelled.endswith("pct", start, end) and has_han(before)):
            number, end = number._replace(unit=POINTS), end + (spelled[end - 1] == "个")
        if per_share := expression("per_share").match(spelled, end):
            number, end = number._replace(unit=number.unit._replace(per="share")), per_share.end()
        if sign := _SIGN.search(before):
            number, start = number._replace(value=number.value * int(f"{sign[0]}1")), start - 1
        return self._token(Cue.FIGURE, start, end, number)

    def _is_numbering(self, start: int) -> bool:
        """In "(1) Revenue" the number is no figure; in "China (12)" and "rose to 12. Then" it is."""
        before = self.spelled[max(start - 3, 0) : start].rstrip("( ")
        return bool(_NUMBERING.match(self.spelled, max(start - 1, 0))) and not before[-1:].isalnum()

    def _is_label(self, token: Token, number: Token) -> bool:
        """Whether digits are a row's label: 1年以内, "70+", or a date in a table that has no periods."""
        if token.cue is not Cue.NAME:
            return False
        if number.cue is Cue.PERIOD and not self.index.subjects[0].periods:
            return token.end >= number.end
        label = plain(token.value.label)
        return token.end > number.end or (
            label[:-1] == token.text and self.spelled.startswith(label, token.start)
        )

    def _phrase(self, position: int, earliest: int) -> Token:
        start, spelled = self.atoms[position].start, self.spelled
        names = self.index.names_at(self.keys, position)
        options: list[tuple[int, Cue, Name | None]] = [(length, Cue.NAME, name) for length, name in names]
        options += [(length, cue, None) for length, cue in cue_words().at(self.keys, position)]
        if names:
            options.sort(key=lambda option: -option[0])
        for length, cue, name in options:
            end = self.atoms[position + length - 1].end
            words = spelled[start:end]
            if "\n" in words or "。" in words or (". " in words and not (name and "." in name.label)):
                continue
            is_lacking = name and not name.rows and any(shorter.rows for _, shorter in names)
            if is_lacking and expression("expense_ratio").search(words):
                continue  # 销售费用率 is the share of the row 销售费用.
            if not name and self.index.cue_names and self._is_marked(start):
                name = self.index.cue_names.get(key_of(words))
            if name:
                unclosed = words.count("(") - words.count(")")
                end += unclosed > 0 and spelled[end : end + 1] == ")"
                start -= unclosed < 0 and start > earliest and spelled[start - 1] == "("
                return self._token(Cue.NAME, start, end, name)
            if len(words) == 1 and has_han(words):
                break  # The segmenter decides whether this character is a word.
            if cue in _NOT_ACRONYMS and len(words) > 1 and self.text[start:end].isupper():
                break  # LED, IT
            if cue not in MULTIPLES:
                return self._token(cue, start, end)
            hedges = ("over", "nearly", "about")
            said = (hedge for hedge in hedges if expression(hedge).search(spelled, max(start - 12, 0), start))
            return self._token(cue, start, end, next(said, None))
        word = self._token(Cue.WORD, start, self.atoms[position].end)
        if self.text[start].isupper():
            word.value = PROPER
        elif len(word.text) > 4 and word.text.endswith("ly"):
            word.cue = Cue.FILLER
        return word

    def _is_marked(self, start: int) -> bool:
        """By a quotation mark, or by a capital within a sentence."""
        before = self.text[max(start - 2, 0) : start]
        return before.endswith(_QUOTES) or (self.text[start].isupper() and before.rstrip().islower())

    def _marks(self, start: int, end: int) -> Iterator[Token]:
        text = self.text
        for match in _MARKS.finditer(self.spelled, start, end + 1):
            at = match.start()
            is_wrapped = match[0] == "\n" and text[at + 1 : at + 2].islower() and text[at - 1 : at].isalpha()
            is_short = match[0] == "." and expression("abbreviation").search(
                self.spelled[max(at - 7, 0) : at]
            )
            if (
                at < end
                and not is_wrapped
                and (not is_short or expression("sentence_start").match(text, at + 1))
            ):
                yield self._token(Cue[match.lastgroup or ""], at, min(match.end(), end))


def _segmented(tokens: Iterator[Token]) -> Iterator[Token]:
    """Cut each run of unknown Chinese characters into words."""
    run: list[Token] = []
    for token in [*tokens, Token(Cue.STOP, -1, -1, "")]:
        is_character = token.cue is Cue.WORD and has_han(token.text)
        if run and not (is_character and token.start == run[-1].end):
            start = run[0].start
            for cue, word, tag in _words("".join(character.text for character in run)):
                yield Token(cue, start, start + len(word), word, tag)
                start += len(word)
            run = []
        if is_character:
            run.append(token)
        elif token.text:
            yield token


@lru_cache(maxsize=8192)
def _words(run: str) -> list[tuple[Cue, str, str]]:
    known = cue_words().values
    if all((character,) in known for character in run):
        return [(known[character,], character, "") for character in run]
    import rjieba

    words: list[tuple[Cue, str, str]] = []
    tagged = rjieba.tag(run)
    for (word, tag), (following, _) in zip(tagged, [*tagged[1:], ("", "")], strict=True):
        if all((character,) in known for character in word):
            words += [(known[character,], character, "") for character in word]
        elif tag == "v" and known.get((word[-1],)) is Cue.TO:  # 冲到, 跃至
            words.append((Cue.TO, word, tag))
        else:  # A verb before 了 is no part of a name.
            is_skipped = _SKIPPED_TAGS.fullmatch(tag) or (tag == "v" and following == "了")
            words.append((Cue.FILLER if is_skipped else Cue.WORD, word, tag))
    return words
