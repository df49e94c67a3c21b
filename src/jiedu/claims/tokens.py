"""Stage 1: a text becomes figures, periods, names from the table, cue words and other words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from jiedu.claims import words_en, words_zh
from jiedu.claims.atoms import Atom, Phrases, atoms, key_of, plain
from jiedu.claims.cues import MULTIPLES, Cue
from jiedu.language.mentions import find_numbers, find_periods
from jiedu.language.script import has_han
from jiedu.language.units import NO_UNIT

if TYPE_CHECKING:
    from jiedu.claims.index import Index


@dataclass(slots=True, eq=False)
class Token:
    cue: Cue
    start: int
    end: int
    text: str  # In the plain spelling.
    value: Any = None  # A NumberMention, Period, Name, part of speech, or (count, months in a step or rows ranked).

    @property
    def is_verb(self) -> bool:
        return self.cue is Cue.WORD and (self.value == "v" or self.text.endswith(("ed", "ing")) or self.text in words_en.VERBS)


PROPER = "nr"  # The segmenter's tag for a proper noun, also given to a capitalised word.

_NOT_ACRONYMS = (Cue.MOST, Cue.SAME, Cue.FILLER)
_MARKS = re.compile(
    r"(?P<STOP>[。!?\n]|\.(?=\s|$|[\u3400-\u9fff]))|(?P<BREAK>[;|•:—]| [-–] )"
    r"|(?P<OPEN>[(\[【])|(?P<CLOSE>[)\]】])|(?P<DASH>[-–~])"
)
_ABBREVIATION = re.compile(r"(?:\b[a-z]|\b(?:inc|corp|co|ltd|vs|no|approx|mr|mrs|dr|st|jr))$")
_SENTENCE_START = re.compile(r" +(?:The|This|That|These|In|As|It|By|At|During|According)\b|\s*$")
_NUMBERING = re.compile(r"(?:^|[\n。;:(,#* ])\d{1,2}(?:\.\d{1,2})*(?:\)|\.\s|、(?!\d))")
_SKIPPED_TAGS = frozenset("d ad c p u uj ul uz ug ud m mq q r t f a z i y e o x zg df".split())
_PATTERNS = [
    (cue, re.compile(pattern))
    for words in (words_zh, words_en)
    for cue, patterns in words.PATTERNS.items()
    for pattern in patterns
]


@cache
def cue_words() -> Phrases[Cue]:
    found: Phrases[Cue] = Phrases()
    found.add((",",), Cue.COMMA)
    for cue, listed in words_zh.WORDS.items():
        for word in listed.split():
            found.add(key_of(word), cue)
    for cue, listed in words_en.WORDS.items():
        for word in listed.split(","):
            found.add(key_of(word.strip()), cue)
    return found


def tokenise(text: str, index: Index) -> list[Token]:
    """Left to right, the longest reading wins. Of equals: a count, period or figure, then a name, then a cue."""
    spelled = plain(text)
    found = _found(text, spelled, index)
    pieces = atoms(spelled)
    keys = [atom.key for atom in pieces]
    tokens: list[Token] = []
    upcoming = done = 0
    for position, atom in enumerate(pieces):
        while upcoming < len(found) and found[upcoming].start < done:
            upcoming += 1
        if atom.start < done:
            continue
        token = _phrase(spelled, pieces, keys, position, index)
        if token.cue in _NOT_ACRONYMS and len(token.text) > 1 and text[token.start : token.end].isupper():
            token.cue = Cue.WORD  # LED, IT
        if upcoming < len(found):
            next_found = found[upcoming]
            if next_found.start <= atom.start:
                is_row = next_found.cue is Cue.PERIOD and not index.subjects[0].periods  # Rows named by date.
                label = plain(token.value.label) if token.cue is Cue.NAME else ""
                if next_found.cue is Cue.FIGURE and label[:-1] == token.text and spelled.startswith(label, token.start):
                    token.end += 1  # The row "70+".
                is_longer_name = token.cue is Cue.NAME and token.end + is_row > next_found.end
                token = token if is_longer_name else next_found
            elif next_found.start < token.end < next_found.end and next_found.start > token.start:
                token = Token(Cue.WORD, atom.start, atom.end, spelled[atom.start : atom.end])
        if token.cue is Cue.WORD and text[token.start].isupper():
            token.value = PROPER
        elif token.cue in MULTIPLES:
            token.value = _hedge(spelled[max(token.start - 12, 0) : token.start])
        tokens += _marks(text, spelled, done, token.start)
        tokens.append(token)
        done = token.end
    tokens += _marks(text, spelled, done, len(text))
    return list(_segmented(tokens))


def _found(text: str, spelled: str, index: Index) -> list[Token]:
    found = [
        Token(cue, *match.span(), match[0], _count(match))
        for cue, pattern in _PATTERNS
        for match in pattern.finditer(spelled)
    ]
    found += [Token(Cue.PERIOD, a, b, spelled[a:b], period) for a, b, period in find_periods(text)]
    for number in find_numbers(text):
        start, end = number.start, number.end
        is_numbering = number.unit == NO_UNIT and _NUMBERING.match(spelled, max(start - 1, 0))
        is_other = (is_numbering and not _is_in_brackets(spelled, start)) or index.quotes(spelled, start, end)
        found.append(Token(Cue.FILLER if is_other else Cue.FIGURE, start, end, spelled[start:end], number))
    return sorted(found, key=lambda token: (token.start, -token.end))


def _is_in_brackets(spelled: str, start: int) -> bool:
    """In "China (12)" and "rose to 12. Then" the number is a figure; in "(1) Revenue" it is not."""
    before = spelled[max(start - 3, 0) : start].rstrip("( ")
    return bool(before) and before[-1].isalnum()


def _hedge(before: str) -> str:
    """Of "doubled" and its like, which are not figures to the number finder."""
    found = re.search(r"(?P<over>more than|逾|超)|(?P<nearly>nearly|almost|近|几乎)|(?P<about>about|roughly|约)", before)
    return found.lastgroup or "" if found else ""


def _count(match: re.Match[str]) -> tuple[int, int]:
    word, step = match["count"], match.groupdict().get("step") or ""
    if has_han(word):
        tens, ten, ones = word.replace("两", "二").rpartition("十")
        digits = "一二三四五六七八九"
        count = (digits.find(ones[:1]) + 1 if ones else 0) + (10 * (digits.find(tens) + 1) if ten else 0)
    else:
        count = words_en.COUNTS.get(word) or int(word)
    if among := match.groupdict().get("among"):
        return count, int(among.replace(",", "") or 0)
    steps = {**words_zh.STEPS, **words_en.STEPS}
    return count, next((months for name, months in steps.items() if name in step), 0)


def _phrase(spelled: str, pieces: list[Atom], keys: list[str], position: int, index: Index) -> Token:
    start = pieces[position].start
    options = [(length, 1, Cue.NAME, name) for length, name in index.names_at(keys, position)]
    options += [(length, 0, cue, None) for length, cue in cue_words().at(keys, position)]
    for length, _, cue, name in sorted(options, key=lambda option: option[:2], reverse=True):
        end = pieces[position + length - 1].end
        words = spelled[start:end]
        if "\n" in words or "。" in words or (". " in words and not (name and "." in name.label)):
            continue
        if name and not name.rows and words.endswith(("费用率", "成本率")) and any(o[3] and o[3].rows for o in options):
            continue  # 销售费用率 is the share of the row 销售费用.
        if cue is not Cue.NAME and len(words) == 1 and has_han(words):
            break  # The segmenter decides whether this character is a word.
        if words.count("(") > words.count(")") and spelled[end : end + 1] == ")":
            end += 1
        return Token(cue, start, end, spelled[start:end], name)
    end = pieces[position].end
    word = spelled[start:end]
    return Token(Cue.FILLER if len(word) > 4 and word.endswith("ly") else Cue.WORD, start, end, word)


def _marks(text: str, spelled: str, start: int, end: int) -> Iterator[Token]:
    for match in _MARKS.finditer(spelled[start : end + 1]):
        at = start + match.start()
        if at >= end:
            return
        is_abbreviation = match[0] == "." and _ABBREVIATION.search(spelled[max(at - 7, 0) : at])
        if match[0] == "\n" and text[at + 1 : at + 2].islower() and text[at - 1 : at].isalpha():
            continue  # A line that was wrapped.
        if not is_abbreviation or _SENTENCE_START.match(text, at + 1):
            yield Token(Cue[match.lastgroup or ""], at, min(start + match.end(), end), match[0])


def _segmented(tokens: list[Token]) -> Iterator[Token]:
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
    for word, tag in rjieba.tag(run):
        if all((character,) in known for character in word):
            words += [(known[character,], character, "") for character in word]
        elif tag == "v" and word[-1] in "至到":
            words.append((Cue.TO, word, tag))
        else:
            words.append((Cue.FILLER if tag in _SKIPPED_TAGS else Cue.WORD, word, tag))
    return words
