"""The jobs that a word can do in a statement. The files under data/ list the words for each."""

from enum import IntEnum, auto
from typing import Any


def quick(enum: Any) -> Any:
    """The same members on a plain class, from which Python 3.11 fetches them four times as fast."""
    return type(enum.__name__, (), dict(enum.__members__))


@quick
class Cue(IntEnum):
    # What the table and the finders supply.
    FIGURE = auto()
    PERIOD = auto()
    NAME = auto()
    WORD = auto()  # Any other content word.
    FILLER = auto()
    IDIOM = auto()  # 增收不增利, which stands for several words

    # Who is spoken of.
    SELF = auto()  # the company
    PEERS = auto()  # the industry
    SAME = auto()  # it, this figure
    TOTAL = auto()
    SLICE = auto()  # overseas, adjusted: makes the subject something other than the row that it names
    SOFT = auto()  # balance, amount: almost always the row itself
    QUALITY = auto()  # structure, risk: something about a row that is not its figure
    PER = auto()

    # What is measured.
    SHARE = auto()  # share, 比重
    SHARE_OF = auto()  # accounted for, 占
    GROWTH = auto()  # growth rate, 增速
    DECLINE = auto()  # rate of decline, 降幅
    CAGR = auto()
    AVERAGE = auto()
    MEDIAN = auto()
    CUMULATIVE = auto()
    SINGLE = auto()  # the quarter alone, 单季
    CONTRIBUTION = auto()
    LOSS = auto()
    GAIN = auto()  # 盈利, as against a loss
    BUDGET = auto()
    GAP = auto()  # 差额
    SPREAD = auto()  # between the highest and the lowest
    ATTAINED = auto()

    # What is said of it.
    IS = auto()
    UP = auto()
    DOWN = auto()
    FLAT = auto()
    STABLE = auto()
    BETTER = auto()
    WORSE = auto()
    FASTER = auto()
    SLOWER = auto()
    ABOVE = auto()
    BELOW = auto()
    DOUBLED = auto()
    TRIPLED = auto()
    QUADRUPLED = auto()
    HALVED = auto()
    TO_PROFIT = auto()
    TO_LOSS = auto()
    POSITIVE = auto()
    NEGATIVE = auto()
    MOST = auto()
    LEAST = auto()
    PEAK = auto()  # the most over time
    TROUGH = auto()
    RECORD = auto()  # of all time
    RANK = auto()  # second largest, 第二
    NEXT = auto()  # followed by
    STEADY = auto()  # every year
    SUSTAINED = auto()  # steadily
    TREND = auto()  # on the whole
    STREAK = auto()  # three years running
    COUNT = auto()  # three of the six, all four
    ONLY = auto()  # the only one, 唯一
    TOP = auto()  # the top three
    FIRST = auto()  # for the first time
    NOT = auto()

    # When.
    SPAN = auto()  # the past three years
    THROUGHOUT = auto()  # the whole of the table's time
    NOW = auto()
    YEAR_BEFORE = auto()
    YEAR_AFTER = auto()
    AGO = auto()  # two years earlier
    WHOLE_YEAR = auto()
    SAME_SPAN = auto()  # 2023年同期
    PERIOD_BEFORE = auto()
    LAST_YEAR_END = auto()
    ON_YEAR = auto()
    ON_PERIOD = auto()
    THEN = auto()  # before, after: the clause is about some other time
    SINCE = auto()
    ONWARDS = auto()  # 以来, which follows its period

    # How the parts are joined.
    FROM = auto()
    TO = auto()
    BY = auto()
    OF = auto()
    IN = auto()
    BETWEEN = auto()
    VERSUS = auto()
    COMPARED = auto()  # 相比, which may follow what it governs
    WITH = auto()
    AND = auto()
    BUT = auto()
    WITHIN = auto()  # of which, 其中
    ALL = auto()
    CAUSE = auto()
    RESULT = auto()
    SUPPOSE = auto()  # forecasts and targets
    IF = auto()  # what-ifs, which hold for the rest of the sentence
    EXCEPT = auto()  # excluding
    COMMA = auto()
    BREAK = auto()
    STOP = auto()
    OPEN = auto()
    CLOSE = auto()
    DASH = auto()


CUES: dict[str, Cue] = {name: cue for name, cue in vars(Cue).items() if name.isupper()}
MULTIPLES = {Cue.DOUBLED: 2.0, Cue.TRIPLED: 3.0, Cue.QUADRUPLED: 4.0, Cue.HALVED: 0.5}
SIGNS = {
    **dict.fromkeys((Cue.UP, Cue.ABOVE, Cue.BETTER, Cue.FASTER, Cue.TO_PROFIT), 1),
    **dict.fromkeys((Cue.DOWN, Cue.BELOW, Cue.WORSE, Cue.SLOWER, Cue.TO_LOSS), -1),
    **{cue: 1 if times > 1 else -1 for cue, times in MULTIPLES.items()},
    Cue.FLAT: 0,
    Cue.STABLE: 0,
}
TURNS = (Cue.TO_PROFIT, Cue.TO_LOSS)
PACES = (Cue.FASTER, Cue.SLOWER)
EXTREMES = {Cue.MOST: 1, Cue.PEAK: 1, Cue.LEAST: -1, Cue.TROUGH: -1}
PREDICATES = frozenset({Cue.FIGURE, Cue.POSITIVE, Cue.NEGATIVE, Cue.RANK, Cue.NEXT, *SIGNS, *EXTREMES})
NOUNS = frozenset(
    {Cue.NAME, Cue.WORD, Cue.SELF, Cue.PEERS, Cue.SAME, Cue.TOTAL, Cue.SLICE, Cue.SOFT, Cue.QUALITY}
)
EARLIER = frozenset({Cue.YEAR_BEFORE, Cue.PERIOD_BEFORE, Cue.LAST_YEAR_END})
MOMENTS = frozenset({Cue.PERIOD, Cue.NOW, Cue.YEAR_AFTER, Cue.AGO, *EARLIER})
