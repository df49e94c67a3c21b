"""Stage 6: a superlative is not called wrong if its words may rank something else."""

from __future__ import annotations

from itertools import takewhile

from jiedu.claims.cases import Case, Part
from jiedu.claims.coverage import covers
from jiedu.claims.cues import Cue
from jiedu.claims.labels import good_direction, is_ratio, is_timed
from jiedu.claims.precision import measures_alike
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import listed
from jiedu.facts import Series
from jiedu.language.script import has_han


def may_rank_otherwise(case: Case, part: Part, word: Token) -> bool:
    """Words such as "the most affected" or 收入占比最高的业务 may rank by, or rank, something else."""
    statement, subject = case.statement, part.subject
    # Writers skip rows, ties blur the count, and a topic has several measures.
    if word.cue is Cue.NEXT or Cue.TOP in statement.marks or subject.theme == "profitability":
        return True
    after = [token for token in statement.clause.tokens if token.start >= word.end]
    if (
        len(after) > 1
        and after[0].text == "的"
        and after[1].cue not in (Cue.IS, Cue.FIGURE)
        and statement.groups
    ):
        return True
    series = part.tracks[0].series
    if case.is_own and case.moves(Cue.BETTER, Cue.WORSE) and not good_direction(series):
        return True  # It is not known which way is an improvement.
    if Cue.PER in statement.marks and case.is_own and not is_ratio(series):
        return True  # "The lowest cost per lead" does not rank leads.
    is_guess = subject.names and all(name.is_nickname for name in subject.names)
    is_guess = is_guess and series.indicator.topic == "cash_flow"
    if is_guess and not (subject.confirmed or subject.entity):  # 投资高峰 need not be about 投资活动现金流.
        return True
    if (
        case.is_own
        and case.is_carried
        and word.text in listed("sizes")
        and is_ratio(series)
        and statement.says("being")
    ):
        return True  # "It has the best margin, despite being the smallest."
    if case.is_own and (_is_unsuited(word, series) or statement.says("either_way")):
        return True
    is_either_end = word.text in listed("standings") and good_direction(series) < 0
    is_either_end = is_either_end or (
        word.text in listed("fastest") and is_timed(series) and case.measure != "level"
    )
    if case.is_own and is_either_end:
        return True  # The last in a ranking of pollution has the most of it.
    beside = (t for t in statement.clause.tokens if t.end == word.start or t.start == word.end + 1)
    is_unnamed = not (subject.names or case.is_carried or statement.groups)
    if any(t.cue is Cue.QUALITY or (t.cue is Cue.WORD and is_unnamed and has_han(t.text)) for t in beside):
        return True  # 成长性最好, "the largest pressure"
    if case.is_own:  # Neither "of any site" nor "in the portfolio" says what is ranked.
        after = list(takewhile(lambda token: token.text not in listed("ranked_within"), after))
    nouns = [
        token
        for token in after
        if token.cue in (Cue.WORD, Cue.RESULT) and token.text not in listed("neutral")
    ]
    is_other = bool(nouns) and not any(covers(case.index, token, series) for token in nouns[:2])
    is_other = is_other and not (case.is_own and subject.confirmed and statement.groups)
    is_size = not nouns or nouns[0].text in listed("kinds") or word.cue not in (Cue.MOST, Cue.LEAST)
    if case.index.is_excerpt and not all(covers(case.index, token, series) for token in nouns):
        return True
    has_choice = len({(track.series.label, track.series.measure) for track in part.tracks}) > 1
    lines = {(row.label, row.measure) for row in subject.entity.rows} if subject.entity else ()
    if len(lines) > 1 and subject.is_line_open and not subject.confirmed:
        return True
    is_one_line = case.index.is_excerpt or case.index.members or len(case.index.main_rows) == 1
    is_named = subject.names or subject.entity or subject.confirmed or (statement.when and is_one_line)
    return (
        (is_other and (word.text.endswith(("most", "leading", "led")) or not is_size))
        or (has_choice and not subject.confirmed)
        or not is_named
    )


def _is_unsuited(word: Token, series: Series) -> bool:
    """Neither "the longest" nor "the cheapest" is said of a headcount."""
    if word.text in listed("lasting"):
        return not is_timed(series) and not any(
            measures_alike(series.unit.name, unit) for unit in ("km", "days")
        )
    return word.text in listed("pricing") and not (is_ratio(series) or series.indicator.nature == "cost")
