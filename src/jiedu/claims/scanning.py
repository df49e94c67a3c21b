"""Stage 1: a text becomes figures, periods, names from the table, cue words and other words."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from jiedu.claims.amounts import amounts, bare_ordinals, with_day, with_length
from jiedu.claims.answers import read_as_answers
from jiedu.claims.atoms import atoms, key_of, plain
from jiedu.claims.cues import CUES, MULTIPLES, NOUNS, SIGNS, Cue
from jiedu.claims.own_words import read_as_own
from jiedu.claims.segmenting import segmented
from jiedu.claims.tokens import PROPER, Token
from jiedu.claims.vocabulary import (
    count_of,
    cue_words,
    expression,
    listed,
    patterned,
    step_of,
)
from jiedu.claims.weekdays import weekdays_in
from jiedu.language.dates import parse_period
from jiedu.language.mentions import NumberMention, PeriodMention, find_periods
from jiedu.language.periods import NO_YEAR, TRAILING, Period, span
from jiedu.language.script import has_han
from jiedu.language.steps import steps_among
from jiedu.language.units import NO_UNIT

if TYPE_CHECKING:
    from jiedu.claims.index import Index, Name

_NOT_ACRONYMS = (Cue.MOST, Cue.SAME, Cue.FILLER)
_MAY_BE_NOUNS = (Cue.SOFT, Cue.UP, Cue.DOWN, Cue.MOST, Cue.LOSS, Cue.GAIN)
_QUOTES = ("“", '"', "‘", "「")
_MARKS = re.compile(
    r"(?P<STOP>[。!?\n]|\.(?=\s|$|[\u3400-\u9fff]))|"
    r"(?P<BREAK>[;|•]|(?<!\.\d)(?<!\.\d\d):|:(?!\d)|(?<![\d年末月])—|—(?!\d)| [-–] )"
    r"|(?P<OPEN>[(\[【])|(?P<CLOSE>[)\]】])|(?P<DASH>[-–—~])|(?P<UP>[↑▲⬆])|(?P<DOWN>[↓▼⬇])|(?P<TO>→)"
    r"|(?P<AND>(?<=[\u3400-\u9fff])(?<![元次股点])/(?=[\u3400-\u9fff]))"
)
_SHORT_YEAR = re.compile(r"[-–](\d\d)[ef]?\b(?![%.,]\d|%)")
_CAPITALISED = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+$")
_GAP = re.compile(" " * 8 + " *")
_TABLE_LINE = re.compile(r"^\|.*", re.MULTILINE)
# £(61)k is -£61k, unless a word gives its direction.
_BRACKETED_SUM = re.compile(r"([£$€])\(([\d,.]+)\)(k|m|bn|)(?=( adverse| unfavou?rable)?)")
_NUMBERING = re.compile(r"(?:^|[\n。;:(,#* ])\d{1,2}(?:\.\d{1,2})*(?:\)|\.\s|、(?!\d))")


def tokenise(text: str, index: Index) -> list[Token]:
    prose = _TABLE_LINE.sub(lambda line: " " * len(line[0]), text)
    if "(" in prose:
        prose = _BRACKETED_SUM.sub(lambda f: f" {' ' if f[4] else '-'}{f[1]}{f[2]}{f[3]}", prose)
    gaps = [gap.span() for gap in _GAP.finditer(prose)]
    scanned = _Scanner(_GAP.sub("  ", prose) if gaps else prose, index).tokens()
    tokens = list(segmented(scanned, index) if has_han(text) else scanned)
    if not index.is_excerpt:
        read_as_own(tokens, index)
        read_as_answers(tokens, index)
    if gaps:
        _put_back(tokens, gaps)
    return tokens


def _put_back(tokens: list[Token], gaps: list[tuple[int, int]]) -> None:
    """Long blanks are scanned as two spaces, which is quicker. This restores the offsets."""
    shifts = [0, *accumulate(end - start - 2 for start, end in gaps)]
    places = [start - shift + 1 for (start, _), shift in zip(gaps, shifts, strict=False)]
    for token in tokens:
        token.start += shifts[bisect(places, token.start)]
        token.end += shifts[bisect(places, token.end)]


class _Scanner:
    """The longest reading wins. Of equals: a count, period or figure, then a name, then a cue."""

    def __init__(self, text: str, index: Index) -> None:
        self.text, self.index = text, index
        self.spelled, self.cues = plain(text), cue_words() if index.is_excerpt else cue_words(True)
        self.keys, self.spans = atoms(self.spelled)

    def tokens(self) -> Iterator[Token]:
        found = sorted(self._numbers_and_periods(), key=lambda token: (-token.start, token.end))
        done = 0
        for position, (start, end) in enumerate(self.spans):
            if start < done:
                continue
            while found and found[-1].start < done:
                found.pop()
            token = self._phrase(position, done)
            if found and found[-1].start <= start:
                token = token if self._is_label(token, found[-1]) else found[-1]
            elif found and found[-1].start < token.end < found[-1].end:
                token = self._token(Cue.WORD, start, end)
            if self.spelled[done : token.start].strip(" "):
                yield from self._marks(done, token.start)
            yield token
            done = token.end
        yield from self._marks(done, len(self.text))

    def _token(self, cue: Cue, start: int, end: int, value: Any = None) -> Token:
        return Token(cue, start, end, self.spelled[start:end], value)

    def _numbers_and_periods(self) -> Iterator[Token]:
        periods = [with_day(mention, self.spelled) for mention in find_periods(self.text)]
        periods += [] if self.index.is_excerpt else bare_ordinals(self.spelled, periods)
        for step in () if self.index.is_excerpt else steps_among(self.text, self.index.subjects[0].periods):
            periods = [*(p for p in periods if p.end <= step[0] or p.start >= step[1]), PeriodMention(*step)]
        periods = [with_length(mention, self.spelled) for mention in periods]
        year_ends = {end for _, end, period in periods if period.months == 12}
        for number in amounts(self.text, self.spelled, periods, self.index):
            if not (number.start in year_ends and _SHORT_YEAR.match(self.spelled, number.start)):
                yield self._number(number)
        for start, end, period in periods:
            if self.spelled.endswith(
                ("的一季", "那一季", "前一个月", "前一个季度"), 0, end
            ):  # Not the first.
                continue
            if period.calendar == "yearless" and self.spelled.endswith("last ", 0, start):
                focus = self.index.subjects[0].period  # In June, "last June" is a year ago.
                period = period.year_before() if focus and focus.end.month == period.end.month else period
            if self.spelled[end - 1] in "初中末" and self._names_row(end - 1):  # 2024年初中在校生
                end, period = end - 1, parse_period(self.text[start : end - 1]) or period
            if period.calendar == "season" and self._is_two_years(start, end):  # 2025/2026年
                yield self._token(Cue.PERIOD, start, start + 4, span(period.end.year - 1, 12, 12))
                start, period = start + 5, span(period.end.year, 12, 12)
            yield self._token(Cue.PERIOD, start, end, period)
            if period.months == 12 and (short := _SHORT_YEAR.match(self.spelled, end)):  # 2020-24
                years = int(short[1]) - period.end.year % 100
                if 1 < years < 20:
                    yield self._token(Cue.PERIOD, short.start(1), short.end(), period.shifted(12 * years))
        for start, end, name in self.index.bands(self.spelled):
            yield self._token(Cue.NAME, start, end, name)
        for start, end, day in weekdays_in(self.spelled, self.index.weekdays):
            yield self._token(Cue.PERIOD, start, end, day)
        columns = [end for _, end, period in periods if period == TRAILING and self._has_period(period)]
        for cue, match in patterned(self.spelled):
            if match.end() in columns:
                continue  # 最近12个月 is no run of months where the table has such a column.
            groups = match.groupdict("")
            if cue is Cue.SPAN and match[0].startswith("for") and self._is_duration(groups["step"]):
                continue
            second = count_of(groups.get("among", "").replace(",", "")) or step_of(groups.get("step", ""))
            is_slice = cue is Cue.TOP and not self.index.kinds
            counts = (count_of(groups.get("count", "")), second)
            yield self._token(Cue.SLICE if is_slice else cue, *match.span(), counts)

    def _is_duration(self, step: str) -> bool:
        """In a table of years, "for 57 weeks" is a figure."""
        periods = self.index.subjects[0].periods
        return step == "week" and not self.index.is_excerpt and all(period.months for period in periods)

    def _has_period(self, period: Period) -> bool:
        return period in self.index.subjects[0].periods

    def _is_two_years(self, start: int, end: int) -> bool:
        calendars = {period.calendar for period in self.index.subjects[0].periods}
        return calendars == {"calendar"} and bool(re.fullmatch(r"\d{4}/\d{4}年?", self.spelled[start:end]))

    def _names_row(self, start: int) -> bool:
        return any(name.rows for _, name in self.index.names_at(key_of(self.spelled[start : start + 12]), 0))

    def _number(self, number: NumberMention) -> Token:
        start, end, spelled = number.start, number.end, self.spelled
        if (number.unit == NO_UNIT and self._is_numbering(start)) or self.index.quotes(spelled, start, end):
            return self._token(Cue.FILLER, start, end, number)
        if number.unit.name == "年" and end - start == 3 and not number.decimals:  # 19年 is 2019.
            year = 2000 + int(number.value)
            if any(period.end.year == year for period in self.index.subjects[0].periods):
                return self._token(Cue.PERIOD, start, end, span(year, 12, 12))
        is_count = number.value == self.index.entity_count and expression("counted").match(spelled, start)
        return self._token(Cue.FILLER if is_count else Cue.FIGURE, start, end, number)

    def _is_numbering(self, start: int) -> bool:
        """In "(1) Revenue" the number is no figure; in "China (12)" and "rose to 12. Then" it is."""
        before = self.spelled[max(start - 3, 0) : start].rstrip("( ")
        return bool(_NUMBERING.match(self.spelled, max(start - 1, 0))) and not before[-1:].isalnum()

    def _is_label(self, token: Token, number: Token) -> bool:
        """Whether digits are a row's label: 1年以内, "70+", or a date in a table that has no periods."""
        if token.cue is not Cue.NAME:
            return False
        label = plain(token.value.label)
        if number.cue is Cue.PERIOD and not self.index.subjects[0].periods:  # 5月 is not 1—5月.
            return token.end >= number.end and (
                self.index.is_excerpt or not re.search(rf"\d.{re.escape(token.text)}", label)
            )
        return token.end > number.end or (
            label[:-1] == token.text and self.spelled.startswith(label, token.start)
        )

    def _phrase(self, position: int, earliest: int) -> Token:
        (start, first_end), spelled = self.spans[position], self.spelled
        names = self.index.names_at(self.keys, position)
        cues = self.cues.at(self.keys, position)
        if not (names or cues):
            return self._word(start, first_end)
        options: list[tuple[int, Cue, Name | None]] = [(length, Cue.NAME, name) for length, name in names]
        options += [(length, cue, None) for length, cue in cues]
        if names:
            options.sort(key=lambda option: -option[0])
        for length, cue, name in options:
            end = self.spans[position + length - 1][1]
            words = spelled[start:end]
            if "\n" in words or "。" in words or (". " in words and not (name and "." in name.label)):
                continue
            if name and not name.rows and self._is_two_names(words, position, length, names):
                continue
            is_loose = name and (name.is_nickname or words.endswith("ing"))
            if is_loose and cue_words().values.get(key_of(words), Cue.SOFT) not in NOUNS:
                continue
            if not name and self.index.cue_names and self._may_be_label(cue, start, end):
                name = self.index.cue_names.get(key_of(words))
            if name:
                unclosed = words.count("(") - words.count(")")
                end += unclosed > 0 and spelled[end : end + 1] == ")"
                start -= unclosed < 0 and start > earliest and spelled[start - 1] == "("
                return self._token(Cue.NAME, start, end, name)
            if words == "in profit" and not expression("before_state").search(
                spelled, max(start - 12, 0), start
            ):
                continue
            if words.endswith("ings"):
                break  # "Takings" and "savings" are nouns.
            if cue is Cue.IDIOM and len(words) > length:
                continue  # Something stands between its characters.
            if len(words) == 1 and has_han(words):
                break  # The segmenter decides whether this character is a word.
            if cue in _NOT_ACRONYMS and len(words) > 1 and self.text[start:end].isupper():
                break  # LED, IT
            return self._cue_word(cue, start, end)
        return self._word(start, first_end)

    def _is_two_names(self, words: str, position: int, length: int, names: list[tuple[int, Name]]) -> bool:
        """An indicator that the table lacks may be a row and more: 销售费用 and 率, 其他业务 and 收入."""
        sizes = [size for size, name in names if name.rows and size < length]
        if not sizes or self.index.is_excerpt:
            return bool(sizes and expression("of_sales").search(words))
        starts = range(position + min(sizes), position + length)
        ends = [at + size for at in starts for size, name in self.index.names_at(self.keys, at) if name.rows]
        return position + length in ends or bool(expression("of_sales").search(words))

    def _cue_word(self, cue: Cue, start: int, end: int) -> Token:
        token = self._token(cue, start, end)
        if cue in SIGNS and (self.index.quotes_word(self.spelled, start, end) or self._is_proper(start, end)):
            token.cue = Cue.WORD
        elif cue in MULTIPLES:
            hedges = ("over", "nearly", "about")
            said = (
                one for one in hedges if expression(one).search(self.spelled, max(start - 12, 0), end + 2)
            )
            token.value = next(said, None)
        elif cue is Cue.SUPPOSE and token.text in listed("targets") and self.index.has_budget:
            token.cue = Cue.BUDGET
        elif token.text in listed("remainders") and not (self.index.names_budget or self.index.is_excerpt):
            token.cue = Cue.IS
        elif self.text[start:end] == "May" and self.index.has_months:
            token.cue, token.value = Cue.PERIOD, parse_period(token.text)
        elif (
            cue is Cue.LAST_YEAR_END
            and token.text.isascii()
            and not (self.index.has_part_years or self.index.is_excerpt)
        ):
            token.cue = Cue.YEAR_BEFORE  # The year may end in March.
        elif token.text in listed("this_week") and self.index.weekdays:
            token.cue = Cue.THROUGHOUT
        elif token.text in listed("mid_years") and self.index.has_part_years:
            token.cue, token.value = Cue.PERIOD, span(NO_YEAR, 6, 0, "yearless")
        elif not self.index.is_excerpt and self._is_mean(token.text):
            token.cue = Cue.AVERAGE
        elif token.text in listed("year_ends") and self.index.has_part_years:
            token.cue, token.value = Cue.PERIOD, span(NO_YEAR, 12, 0, "yearless")
        return token

    def _is_mean(self, word: str) -> bool:
        """月均 in a table of months, or 日均 in one of days."""
        is_monthly = word in listed("monthly_means") and self.index.has_months
        return is_monthly or (word in listed("daily_means") and bool(self.index.weekdays))

    def _is_proper(self, start: int, end: int) -> bool:
        """As in "Marlen Falls", where the title has it so."""
        name = _CAPITALISED.search(self.text, max(start - 24, 0), end)
        return bool(name and name[0] in self.index.table.title) and not self.index.is_excerpt

    def _word(self, start: int, end: int) -> Token:
        word = self._token(Cue.WORD, start, end)
        if word.text in listed("small_numbers"):
            word.cue = Cue.FILLER
            is_amount = expression("before_amount").search(self.spelled, max(start - 14, 0), start)
            is_amount = is_amount or expression("after_amount").match(self.spelled, end)
            if is_amount and not (self.index.is_excerpt and count_of(word.text)):
                word.cue = Cue.FIGURE
                word.value = NumberMention(start, end, count_of(word.text), NO_UNIT, 0, 1)
        elif not self.text[start].isupper():
            word.cue = Cue.FILLER if len(word.text) > 4 and word.text.endswith("ly") else Cue.WORD
        elif word.text in ("may", "march") and self.index.has_months:  # Elsewhere they may be verbs.
            word.cue, word.value = Cue.PERIOD, parse_period(word.text)
        elif (
            end - start > 1
            and self.text[start:end].isupper()
            and (name := self.index.abbreviation(word.text))
        ):
            word.cue, word.value = Cue.NAME, name
        else:
            word.value = PROPER
        return word

    def _may_be_label(self, cue: Cue, start: int, end: int) -> bool:
        """A cue word is a row's name if it is quoted, has a capital in mid-sentence, or is a noun."""
        before, words = self.text[max(start - 2, 0) : start], self.text[start:end]
        is_within = before.strip()[-1:] not in ("", ".", "!", "?") and "\n" not in before
        is_capital = (words[0].isupper() and (is_within or cue is Cue.NOT)) or (
            len(words) > 1 and words.isupper()
        )
        is_plural = key_of(words) != (words.lower(),)
        is_noun = cue in _MAY_BE_NOUNS or (cue is Cue.FILLER and is_plural)  # "Cans"
        is_noun = is_noun or (cue is Cue.TOTAL and is_plural and words.isascii() and " " not in words)
        return is_capital or before.endswith(_QUOTES) or (is_noun and not self.index.is_excerpt)

    def _marks(self, start: int, end: int) -> Iterator[Token]:
        text = self.text
        for match in _MARKS.finditer(self.spelled, start, end + 1):
            at = match.start()
            is_wrapped = match[0] == "\n" and text[at + 1 : at + 2].islower() and text[at - 1 : at].isalpha()
            is_short = match[0] == "." and expression("abbreviation").search(
                self.spelled[max(at - 7, 0) : at]
            )
            is_stop = not is_short or expression("sentence_start").match(text, at + 1)
            if at < end and is_stop and not is_wrapped:
                yield self._token(CUES[match.lastgroup or ""], at, min(match.end(), end))
