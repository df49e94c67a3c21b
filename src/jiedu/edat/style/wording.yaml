# The words that a learned clause may hold without becoming false on another table.
#
# free:       says nothing about the figures.
# verbs:      the same, and makes a sentence whole.
# shows:      introduces the title.
# bounds:     rounds a figure one way. It is left out, since jiedu prints the figure itself.
# moves:      rows of [words for up, words for down]. The fact decides which side is printed.
# conditions: what must hold of the figure for the words to be true. focus.py defines each trait, and a
#             leading dot makes it a trait of the comparison. "+x" means that the words name dimension x.
# verdicts:   marks a house's own phrase as a judgement on the figures, rather than outside news.
# outside:    marks one as a reason or as news, however often it is written, unless the table has the word.
# plain:      sentences for a fact that the past texts never put in safe words. "|" ends a clause,
#             and an entry that starts with a comma goes on from another.

en:
  free: >-
    the, a, an, of, in, on, at, to, for, from, with, and, as, by, this, that, these, it, its, their, there, which,
    when, while, whereas, meanwhile, during, here, above, following, about, around, approximately,
    some, roughly, just, a total of, compared to, compared with, in comparison, by comparison, versus, vs,
    against, respectively, statistic, statistics, graph, chart, table, timeline, data, figure, figures, source,
    according to, among, question, information, results, level, point, amount, be, been, has, have, as of, a value of, place, position, list
  verbs: >-
    is, was, were, are, had, amounted to, amounts to, amount to, stood at, stands at,
    reached, reach, totaled, totalled, came to, came in at, recorded,
    reported, registered, posted, it was found that
  shows: shows, show, displays, depicts, presents, illustrates, represents, outlines
  bounds: over, more than, almost, nearly, just over, just under, under, less than, close to, up to
  moves:
    - ["rose, increased, grew, climbed, went up", "fell, decreased, declined, dropped, slipped, went down"]
    - ["risen, grown", "fallen"]
    - ["rising, increasing, growing", "falling, decreasing, declining"]
    - ["an increase, a rise, a gain", "a decrease, a decline, a fall, a drop"]
    - ["increase, rise", "decrease, decline, drop"]
    - ["up", "down"]
    - ["higher", "lower"]
  conditions:
    .year .adjacent: previous year, previous fiscal year, prior year, preceding year, last year
    .year: >-
      a year earlier, one year earlier, a year ago, the year before, year on year, year-on-year,
      year over year, year-over-year, yoy, y/y
    .month: previous month, prior month, a month earlier, month on month, month-on-month
    .quarter: previous quarter, preceding quarter, prior quarter, quarter on quarter, quarter-on-quarter
    .under5: slight, slightly, marginally, modest, modestly
    .over20: sharp, sharply, significant, significantly, considerably, substantially, strongly
    .good: improved, improvement, strong, healthy, solid, encouraging
    .bad: worsened, deteriorated, weak, disappointing
    .flat: flat, unchanged
    steady: steadily, steady, continuously, consistently, every year, each year
    stable: stable, remained stable, remained relatively stable
    highest: highest
    lowest: lowest
    peak: peak, peaked, peaking
    biggest: largest, biggest
    leader: ranked first, ranks first, came first, first place, leading, top, topped, led, ranked highest
    second: ranked second, came second, second place, second largest, second highest
    third: ranked third, came third, third place
    next: followed by, ahead of
    ranked: ranking
    all_entities +entity: in total
    all_labels +label: overall
    likewise: also, too, likewise
    opposite: but, however, by contrast, in contrast
    estimate: expected, estimated, projected, forecast, forecasted, predicted, will
    survey: survey, survey period, the results of a survey
    company known: the company, the group, we, our
    share: share of the total, of the total, accounted for, accounting for, made up
    latest +period: this year, this period, the latest period, most recent
    said:period: that year, the same year, that time, this time, the same period, that period
    "": measured period, reported period, period under consideration, given period
  verdicts: >-
    strong, weak, sound, solid, healthy, poor, good, high, low, adequate, ample, thin, tight, comfortable,
    moderate, mixed, pressure, faster, slower, than, outpaced, lagged, beat, missed
  records: record, all-time, new high, new low, best ever, highest ever, lowest ever
  outside: >-
    hit by, helped by, boosted by, driven by, hurt by, weighed by, thanks to, amid, reflecting, on the back of,
    on higher, on lower, on stronger, on weaker, demand, competition, pandemic, inflation, tariffs, restocked,
    destocked, auditor, covenant, covenants, acquisition, restructuring, lawsuit, strike, after the, after a, after an, after our,
    following the, following a, following our, despite the, in response to
  plain:
    - "The table shows {whole}"
    - 'The table shows the figures for the question "{question}"'
    - "In {period}|, {subject} amounted to {value}"
    - "In {period}|, {subject} is expected to reach {value}"
    - "The figure peaked at {value:noun} in {period}"
    - "The figure was lowest in {period} at {value:noun}"
    - "In {period}|, the figure stood at {value:noun}"
    - "In {period}|, the figure is expected to reach {value:noun}"
    - "{subject} was highest for {entity} with {value:noun}"
    - "{subject} were highest for {entity} with {value:noun}"
    - "{entity} was ranked first among {subject} with {value:noun}"
    - "{entity} was ranked first with {value:noun}"
    - "In total|, the figure was {value:noun}"
    - "Overall|, the figure was {value:noun}"
    - "{entity} had the highest {label}|, at {value}"
    - "{entity} had the highest figure for {label}|, at {value}"
    - "{entity} was ranked second with {value:noun}"
    - "{entity} was ranked third with {value:noun}"
    - "{subject} amounted to {value} for {entity}"
    - "In {period}|, {subject} amounted to {value} for {entity}"
    - "{entity} had the lowest {label}|, at {value}"
    - "The {label} for {entity} was {value}"
    - "The figure for {entity} was {value:noun}"
    - "In {period}|, {subject} amounted to {value} for {label}"
    - "In {period}|, {label} stood at {value}"
    - "In {period}|, the figure for {label} was {value}"
    - "In {period}|, the figure for {label} is expected to reach {value}"
    - "In {period}|, the figure for {entity} was {value:noun}"
    - "In {period}|, the figure for {entity} is expected to reach {value:noun}"
    - "For {entity}|, the figure for {label} was {value}"
    - "In {period}|, {label} for {entity} stood at {value}"
    - "The figure for {label} was {value}"
    - ", {move:up/down} from {before} in the previous year"
    - ", {move:up/down} from {before} in {then}"
    - ", compared with {before} in {then}"
    - ", {move:an increase/a decrease} of {change} compared to the previous year"
    - ", followed by {entity} with {value}"
    - ", compared with {value} for {entity}"
    - ", compared with {value} for {label}"
    - ", and {value} for {entity}"
    - ", and {value} for {label}"

zh:
  free: >-
    的, 了, 和, 及, 与, 以及, 在, 于, 从, 由, 自, 至, 到, 较, 比, 相比, 对比, 则, 而, 其, 该, 分别, 约, 左右, 同时, 此外, 另外,
    方面, 有所, 呈, 呈现, 从上表可以看出, 从上表可见, 由上表可见, 由上表可知, 从上表可知, 如上表所示,
    上表显示, 总体来看, 总体而言, 整体来看
  verbs: 为, 是, 达到, 录得
  shows: 列示了, 显示了
  bounds: 超过, 接近, 将近, 近, 超, 逾, 不足
  moves:
    - ["增长, 上升, 提高, 提升, 上涨", "下降, 下滑, 降低, 回落, 下跌"]
    - ["增加", "减少"]
    - ["增幅, 涨幅, 增长率", "降幅, 跌幅"]
    - ["增长幅度, 上升幅度", "下降幅度"]
    - ["增至, 升至", "降至"]
    - ["高于", "低于"]
  conditions:
    .year: 同比, 上年同期, 去年同期, 上一年同期, 上年, 去年, 上年度, 上一年, 上一年度
    .year_end: 上年末, 年初, 上年年末, 上年底
    .adjacent: 环比, 上期
    .month: 上月
    .quarter: 上季度
    .under5: 小幅, 略有, 略, 微
    .over20: 大幅, 大幅度, 显著, 明显, 快速, 较快
    .good: 改善, 向好, 好转, 亮眼, 强劲
    .bad: 恶化, 承压, 疲软
    .flat: 持平, 基本持平
    steady: 逐年, 持续, 不断, 逐步, 稳步, 趋势, 态势
    stable: 保持稳定, 基本稳定, 较为稳定, 相对稳定, 基本保持稳定, 总体保持稳定, 比较稳定
    highest: 最高
    lowest: 最低
    biggest: 最大
    leader: 居首, 排名第一, 位居第一
    next: 其次
    part: 其中
    likewise: 也, 亦, 同样
    opposite: 但, 但是, 却, 然而
    estimate: 预计, 将
    company: 公司, 本公司, 发行人
    company bank: 本行
    flow quantity: 实现
    balance: 截至, 截止
    balance quantity: 余额
    quantity: 金额
    share: 占比, 比例, 比重, 所占比例, 所占比重, 占
    composed: 主要, 构成, 组成, 主要包括
    latest +period: 本期, 本年, 今年, 本年度, 本月, 本季度, 期末
    said:period: 当年, 当期, 同期, 同年
    complete +periods: 报告期, 报告期内, 各期, 报告期各期, 报告期内各期
    complete balance +periods: 报告期各期末, 各期末, 各报告期末, 报告期内各期末
  verdicts: 强, 弱, 高, 低, 好, 差, 佳, 快, 慢, 稳, 一般, 尚可, 适中, 充足, 充裕, 不足, 紧张, 压, 能力, 水平
  records: 新高, 新低, 纪录, 历史最
  outside: 得益, 受益, 带动, 拖累, 冲击, 驱动, 需求, 订单, 疫情, 政策, 竞争, 旺季, 淡季, 并购, 重组, 诉讼, 审计, 之后, 影响, 提价, 促销
  plain:
    - "报告期内|，{label}分别为{values}"
    - "{periods}|，{label}分别为{values}"
    - "{periods}|，{entity}{label}分别为{values}"
    - "{periods}|，{label}占比分别为{shares}"
    - "{period}|，{label}为{value}"
    - "{period}|，{label}占比为{share}"
    - "{period}|，{entity}{label}为{value}"
    - "{entity}{label}为{value}"
    - "{label}为{value}"
    - "，占比分别为{shares}"
    - "，占比为{share}"
    - "，较{then}{move:增长/下降}{change}"
    - "，较{then}{move:增加/减少}{amount}"
    - "，{then}为{before}"
    - "，{label}分别为{values}"
    - "，{entity}分别为{values}"
