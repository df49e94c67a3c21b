"""The words for periods that have no date of their own: 本期, 上年同期, "last month"."""

from jiedu.language import periods

RELATIVE_WORDS = {
    word: period
    for period, words in {
        periods.THIS_PERIOD: "本期|本报告期|当期|报告期内|current|current period|this period|本周|this week",
        periods.LAST_PERIOD: "上期|前期|prior|previous|prior period|previous period|last period"
        "|上周|last week",
        periods.YEAR_AGO: "上年同期|去年同期|同期|上年度同期|same period last year|year ago"
        "|prior year period|same period ly|same week last year|same week ly|上年同周|去年同周|a year ago",
        periods.THIS_MONTH: "本月|当月|this month|current month|mtd|in month|in-month",
        periods.THIS_MONTH.shifted(-1): "上月|last month|prior month|previous month",
        periods.THIS_MONTH.year_before(): "上年同月|去年同月|same month last year|same month ly",
        periods.THIS_QUARTER: "本季|本季度|当季|this quarter|current quarter",
        periods.THIS_QUARTER.shifted(-3): "上季|上季度|last quarter|prior quarter|previous quarter",
        periods.YEAR_TO_DATE: "累计|当年累计|本年累计|今年累计|年初至报告期末|年初至今|ytd|year to date"
        "|current ytd|本月止累计|至本月累计|截至本月累计",
        periods.YEAR_TO_DATE.year_before(): "上年累计|去年累计|上年同期累计|去年同期累计|同期累计|prior ytd"
        "|py ytd"
        "|prior year ytd|last year ytd|上年年初至报告期末",
        periods.THIS_YEAR: "本年|当年|本年度|今年|本赛季|this season|this year|current year|cy|ty",
        periods.THIS_YEAR.year_before(): "上年|上年度|上年全年|去年全年|去年|上赛季|last season"
        "|last year|prior year|previous year|py|ly",
        periods.CLOSING: "期末|本期末|本期期末|报告期末|本报告期末|closing|ending|period end|end of period",
        periods.OPENING: "期初|本期初|本报告期初|上期末|上期期末"
        "|opening|beginning|start of period|beginning of period",
        periods.CLOSING.year_before(): "上年同期末|去年同期末",
        periods.YEAR_END: "年末|本年末|年底",
        periods.YEAR_START: "年初|本年初|上年末|上年年末|上年度末|去年末|去年底|prior year end",
    }.items()
    for word in words.split("|")
}
