"""Stage 6: the findings on each clause of a sentence, in the light of what its other clauses show."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from jiedu.claims import counts, doubts, extremes, figures, movements
from jiedu.claims.atoms import plain
from jiedu.claims.cases import Case
from jiedu.claims.cues import PACES, Cue
from jiedu.claims.figures import Figures
from jiedu.claims.findings import Finding, unverifiable
from jiedu.claims.index import Grade
from jiedu.claims.matches import Match
from jiedu.claims.precision import Fit
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import says_nothing
from jiedu.claims.timing import Timing
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression, listed

_OPEN = {"no_subject", "no_figure", "unclear"}
_MUCH, _LITTLE = 3, 30  # In percent, the least change that "sharply" fits and the most that "slightly" does.


def judge_sentence(cases: Iterable[Case]) -> list[tuple[Case, Figures]]:
    """A clause in doubt is judged again once a figure, its own or a later one, settles what it means."""
    judged = [(case, _judge(case)) for case in cases]
    for number, (case, found) in enumerate(judged):
        reasons = {finding.reason for finding in found.findings}
        later = [later for later, _ in judged[number + 1 :]]
        is_loose = case.is_own and case.move and case.timing.others and not case.statement.groups
        is_undated = "which_period" in reasons or (is_loose and later and not later[0].timing.others)
        if (is_undated and _date(case, later)) or (reasons & _OPEN and _settle(case, later)):
            judged[number] = case, _judge(case)
    if judged[0][0].index.is_excerpt:
        doubts.spare_strangers([found for _, found in judged])
    else:
        doubts.spare_misread(judged)
        for number, (case, found) in enumerate(judged):
            _rank_by_figure(case, found, [*judged[number : number + 3], *judged[max(number - 1, 0) : number]])
    return judged


def _rank_by_figure(case: Case, found: Figures, near: list[tuple[Case, Figures]]) -> None:
    """A superlative in doubt may be borne out by what a figure beside it measures."""
    word, last = case.statement.extreme, found.findings[-1] if found.findings else None
    if not (word and last and len(case.parts) == 1):
        return
    is_open = any(word.text in listed(name) for name in ("standings", "judgements", "fastest"))
    is_open = is_open or (case.is_carried and case.subject.entity is not None and case.statement.says("also"))
    is_standing = last.aspect == "superlative" and is_open
    if not (is_standing or last.reason in {*_OPEN, "no_period"}):
        return
    subject = case.subject
    own = subject.entity.rows if subject.entity else subject.rows
    for shown, given in near:
        for match in (match for match in given.matches if match.fit is Fit.YES and match.role != "base"):
            is_own = match.track.series in own and not (shown.rival or shown.statement.clause.cause)
            if is_own and (finding := extremes.by_figure(case, word, shown, match)).verdict == "supported":
                found.findings[-1] = finding
                return


def _date(case: Case, later: list[Case]) -> bool:
    """Give a clause the period at which the next clause's figure was found. Whether there is one."""
    if not (later and later[0].is_carried and later[0].timing.when.periods) or later[0].timing.is_own:
        return False
    case.timing = replace(case.timing, when=later[0].timing.when, others=[])
    return True


def _settle(case: Case, later: list[Case]) -> bool:
    """Tie the subject to the row that the sentence goes on to give a figure for. Whether it is now tied."""
    subject = case.subject
    if not subject.grade or (subject.grade is Grade.EXACT and len(subject.rows) == 1):
        return False
    if case.moves(*PACES) and case.is_carried and not subject.names:
        return False  # 回款在变慢 may speak of the row's own speed, or of its growth.
    for other in () if subject.confirmed else later:
        is_open = subject.names or subject.entity or says_nothing(case.statement.head)
        if other.statement.clause.opens_with("including") or (case.rival and other.statement.says("despite")):
            break
        is_same = other.is_carried or (is_open and not (subject.is_sliced or case.index.is_excerpt))
        if is_same and (rows := other.subject.confirmed.intersection(subject.rows)):
            subject.confirmed |= rows
            break
    return bool(subject.confirmed)


def _judge(case: Case) -> Figures:
    """The findings on the figures, and then on whatever they leave untested."""
    statement = case.statement
    is_losing = Cue.STREAK in statement.marks and case.is_loss
    unread = _unknown_superlatives(case)
    if not (statement.clause.has_predicate or is_losing):
        return Figures(unread if has_cue(statement.clause.tokens, Cue.NAME, Cue.SOFT) else [])
    if case.subject.theme and statement.groups:
        return Figures([unverifiable("no_subject")])
    if (count := statement.marks.get(Cue.COUNT)) and (
        _is_of_each(case) or counts.counts_periods(case, count)
    ):
        return Figures([counts.judge(case, count, _judge_row)])
    found = figures.judge(case)
    if (
        count
        and count.value[0]
        and not case.subject.entity
        and statement.groups
        and statement.has_only_bounds
    ):
        found.findings.append(unverifiable("unclear"))  # That one row passes the mark shows no count.
    has_sign = not statement.move and (is_losing or statement.has(Cue.POSITIVE, Cue.NEGATIVE))
    if ends := _ends(case, found):
        found.findings.append(movements.between(case, *ends))
    elif has_sign or _is_move_open(case, found):
        moves = [movements.judge(case, part) for part in case.parts]
        found.findings += [unverifiable("unclear")] if case.is_own and doubts.is_astray(found) else moves
    elif statement.move and statement.extreme and Cue.STREAK in statement.marks:  # 见顶后连续两年下降
        later = replace(case, timing=Timing())
        found.findings += [movements.judge(later, part) for part in case.parts]
    if Cue.ONLY in statement.marks and _is_alone(case, found):
        found.findings.append(counts.judge_only(case, _judge_row))
    if statement.extreme and not _is_quoted(case, statement.extreme):
        found.findings += [extremes.judge(case, part, statement.extreme, found) for part in case.parts]
    if case.is_supposed and not (case.index.table.estimates or _is_forecast_held(case, found)):
        hits = sum(
            f.verdict == "supported" or (f.aspect == "period" and len(found.matches) > 2)
            for f in found.findings
        )
        # An excerpt is often the table of the supposition itself.
        is_held = case.index.is_excerpt and statement.groups and (hits > 1 or hits == len(found.findings))
        found.findings = found.findings if is_held else [unverifiable("suppose")]
    elif _is_figure_denied(statement):
        found.findings = [unverifiable("unclear")]
    elif word := _unknown_verb(statement) or _unfit_degree(statement, found.findings):
        found.findings.append(unverifiable("word", other=word))
    found.findings[:0] = unread
    return found


def _unknown_superlatives(case: Case) -> list[Finding]:
    """A right figure does not make "the windiest site" true."""
    clause = case.statement.clause
    if not (case.is_own and "the " in clause.words):
        return []
    word = expression("superlative").search(
        " ".join(t.text if t.cue is Cue.WORD else "." for t in clause.tokens)
    )
    return [unverifiable("word", other=word[0])] if word and f"the {word[0]}" in clause.words else []


def _ends(case: Case, found: Figures) -> tuple[Match, Match] | None:
    """The two figures of "fell from 5 to 4", once both are found in one row."""
    statement = case.statement
    if not (case.is_own and case.moves(Cue.UP, Cue.DOWN) and found.matches[1:]):
        return None
    if statement.says("steps") and all(match.fit is Fit.YES for match in found.matches):
        return found.matches[0], found.matches[-1]
    if found.matches[2:]:
        return None
    old, new = sorted(found.matches, key=lambda match: match.role != "base")
    is_found = all(match.fit is Fit.YES for match in (old, new)) and old.track.series is new.track.series
    is_plain = not (case.rival or statement.has(Cue.STEADY, Cue.STREAK, Cue.BUDGET, Cue.FIRST, Cue.SUSTAINED))
    return (old, new) if is_found and is_plain and (old.role, new.role) == ("base", "level") else None


def _is_forecast_held(case: Case, found: Figures) -> bool:
    """Whether the figures were tested against a column of forecasts."""
    headers = [plain(f"{match.track.series.label} {match.track.series.measure}") for match in found.matches]
    is_held = case.is_own and bool(headers) and all(map(expression("forecast_row").search, headers))
    is_past = Cue.THEN in case.statement.marks or case.statement.says("past_row")
    return is_held and is_past == any(map(expression("past_row").search, headers))


def _is_of_each(case: Case) -> bool:
    """Whether a direction or a bound is said of rows that the clause counts and does not name."""
    statement = case.statement
    is_named = (case.parts[1:] and not all(part.subject.names for part in case.parts)) or any(
        t.is_entity and t.value.rows.keys().isdisjoint(case.index.totals) for t in statement.head
    )
    is_named = is_named or any(token.is_entity for token in statement.tail)
    # "...and waste all rose"
    is_named = is_named or (
        len(statement.lines) > 1 and (not case.index.kinds or (case.owner is not None and case.is_owned))
    )
    is_whole = has_cue(statement.whole, Cue.OF)  # "Half of all sales"
    is_said = statement.move or statement.groups or statement.has(Cue.POSITIVE, Cue.NEGATIVE)
    return statement.has_only_bounds and bool(is_said) and not (is_named or is_whole or statement.extreme)


def _is_alone(case: Case, found: Figures) -> bool:
    """Whether "the only" sets a row against the others in a direction or a bound that it does meet."""
    is_true = found.findings and all(finding.verdict == "supported" for finding in found.findings)
    return (
        case.statement.has_only_bounds
        and bool(is_true)
        and case.is_own
        and not (case.parts[1:] and any(part.subject.is_sliced for part in case.parts))
        and not (case.whole or Cue.TOP in case.statement.marks)
        and bool(case.index.kinds or case.statement.says("only_time"))
    )


def _judge_row(case: Case) -> Finding:
    if case.statement.groups:
        return figures.judge(case).findings[0]
    order = ("wrong", "unverifiable", "supported")
    return min((movements.judge(case, part) for part in case.parts), key=lambda f: order.index(f.verdict))


def _is_figure_denied(statement: Statement) -> bool:
    """ "It did not reach 900" does not say that it was 900."""
    denial = statement.marks.get(Cue.NOT)
    if denial is None:
        return False
    following = (t for t in statement.clause.tokens if t.start >= denial.end and t.cue is not Cue.IS)
    token = next(following, denial)
    if token is statement.move:  # "It never fell below 5."
        return any(group.is_bound for group in statement.groups)
    return token.cue is Cue.FIGURE and token.value.bound == "exact"


def _unknown_verb(statement: Statement) -> str:
    """Right figures do not make "revenue withered to 900" true: its verb may give a direction."""
    tokens = [] if statement.move or statement.extreme else statement.clause.tokens
    for position, (joint, figure) in enumerate(pairwise(tokens)):
        if joint.cue in (Cue.FIGURE, Cue.IS):
            break
        if joint.cue is Cue.TO and figure.cue is Cue.FIGURE:
            near = tokens[max(position - 2, 0) : position + 1]
            return next((t.text for t in near if t.is_verb and t.text not in listed("plain_verbs")), "")
    return ""


def _unfit_degree(statement: Statement, findings: list[Finding]) -> str:
    """A word such as "sharply" or 小幅 that the size of the change does not bear out."""
    rates = [abs(fact.value) for finding in findings for fact in finding.facts[:1] if fact.kind == "rate"]
    if not (rates and statement.move) or (max(rates) >= _MUCH and min(rates) <= _LITTLE):
        return ""
    word = expression("much" if max(rates) < _MUCH else "little").search(statement.clause.words)
    return word[0] if word else ""


def _is_move_open(case: Case, found: Figures) -> bool:
    """A change that has its figure has had its direction tested too."""
    statement = case.statement
    is_passing = case.is_own and case.rival and (case.moves_as("overtakes") or case.moves_as("next_to"))
    if not statement.move or (statement.extreme and Cue.TO not in statement.marks and not is_passing):
        return False
    if any(finding.verdict == "wrong" for finding in found.findings):
        return False
    is_given = case.moves_as("gross") or case.moves_as("losing")
    is_given = is_given and any(match.fit is Fit.YES and match.role == "level" for match in found.matches)
    if is_given and statement.lines and Cue.FROM not in statement.marks and case.is_own:  # "Lost 30 hours"
        return False
    changes = [match for match in found.matches if match.role == "change"]
    is_measured = any(match.fit >= Fit.SIGN or len(match.group.figures) > 1 for match in changes)
    return not is_measured or statement.has(Cue.STREAK, Cue.STEADY)


def _is_quoted(case: Case, word: Token) -> bool:
    following = [token for token in case.statement.clause.tokens if token.start >= word.end]
    return bool(following) and not case.subject.entity and case.index.is_titled(word, following[0])
