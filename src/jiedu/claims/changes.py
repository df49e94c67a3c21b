"""Stage 6: whether one change is what a verb says."""

from __future__ import annotations

from jiedu.claims.cases import Case
from jiedu.claims.cues import MULTIPLES, Cue
from jiedu.claims.findings import Finding, supported, unverifiable, wrong
from jiedu.claims.tracks import Track
from jiedu.facts import Fact

# The change, in percent, up to which each word is true, and from which it is false.
LEVEL = {Cue.FLAT: (3.0, 7.0), Cue.STABLE: (10.0, 60.0)}
_DENIAL_REACH = 4  # Characters between "not" and the verb that it denies.


def judge_change(case: Case, track: Track, change: Fact) -> Finding:
    holds = fits_verb(case, track, change)
    if holds is None:
        return unverifiable("unclear", change)
    is_too_slight = is_denied(case) and change.state == "flat" and case.moves(Cue.UP, Cue.DOWN)
    if holds != is_denied(case) or is_too_slight:
        return supported(change)
    if case.rival:
        return wrong("comparison", track, *change.operands)
    is_multiple = (
        case.move is not None and case.move.cue in MULTIPLES and change.value * (case.sign(track) or 0) > 0
    )
    return wrong("figure" if is_multiple else "direction", track, change)


def is_denied(case: Case) -> bool:
    denial = case.statement.marks.get(Cue.NOT)
    return denial is not None and case.move is not None and 0 <= case.move.start - denial.end <= _DENIAL_REACH


def fits_verb(case: Case, track: Track, change: Fact) -> bool | None:
    """Whether the change is what the words say. None where that is a matter of opinion."""
    cue = case.move.cue if case.move else Cue.WORD
    if len(change.operands) != 2:
        new, old = 100 + change.value, 100.0
    else:
        new, old = (operand.value for operand in change.operands)
    if cue in (Cue.TO_PROFIT, Cue.TO_LOSS):
        return old <= 0 < new if cue is Cue.TO_PROFIT else new < 0 <= old
    if cue in LEVEL:
        true_to, false_from = LEVEL[cue]
        size = abs(new - old) / abs(old) * 100 if old else 100.0 * bool(new)
        is_slight = change.kind == "points" and abs(change.value) <= true_to / 4
        if case.is_counted and cue is Cue.FLAT:  # Beside those that rose and fell, flat is not moving at all.
            return change.state == "flat"
        if size <= true_to or change.state == "flat":
            return True
        return False if size > false_from and not is_slight else None
    if cue in MULTIPLES:
        return _is_multiple(case, new / old, MULTIPLES[cue]) if old else None
    sign = case.sign(track)
    if sign is None:
        return None
    if track.sign < 0 and track.is_sure and track.kind == "level" and (new > 0 or old > 0):
        return False if new > 0 and old > 0 else None  # A loss cannot narrow where there was none.
    if track.kind == "growth" and new < 0 and old < 0 and track.sign > 0 and cue in (Cue.FASTER, Cue.SLOWER):
        sign = -sign  # A decline that slows is a rate that rises.
    return (new - old) * sign > 0 or (new == old and case.moves_as("meets"))


def _is_multiple(case: Case, ratio: float, times: float) -> bool | None:
    """ "Doubled" is loosely used for anything from 1.9 to 2.5 times. A hedge before it narrows that."""
    reached = ratio / times if times > 1 else times / ratio if ratio > 0 else 0
    hedge = case.move.value if case.move else None
    if hedge == "over":
        return reached > 1
    if hedge == "nearly":
        return True if 0.85 <= reached <= 1.02 else None if 0.8 <= reached <= 1.1 else False
    low = 0.9 if hedge == "about" else 0.97
    return True if low <= reached < 1.25 else None if 0.9 <= reached < 1.5 else False
