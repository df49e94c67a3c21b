# The analyst's Chinese. A settings file can replace any phrase: see docs/writing.md.
# {name}, {when} and the like are words. {value}, {change} and the like are facts, printed as figures.

grammar:
  full_stop: 。
  space: ""
  stands_alone: "；|：|，.*，"  # A clause that matches is too long to share its sentence.
  article: ""
  takes_article: "$^"
  numerals: 一 两 三 四 五 六 七 八 九 十

headings:
  budget: 预算执行
  growth: 成长能力
  profitability: 盈利能力
  solvency: 偿债能力
  efficiency: 营运能力
  cash_flow: 现金流
  traffic: 运输生产
  routes: 分航线
  economy: 宏观指标
  market: 行情
  structure: 构成
  ranking: 排名
  trend: 走势
  others: 其他变动
  watched: 关注指标
  peers: 横向比较
  outlook: 展望
  notes: 说明

join:
  evidence: "{first}；{second}"
  contrast: "{first}；{second}"
  and: "{first}，{second}"
  but: "{first}，但{second}"
  while: "{first}，{second}"
  then: "{first}；{second}"
  also: "{first}，{second}"
  however: "{first}；不过{second}"
  only: "{first}"
  list: "{first}、{second}"
  last: "{first}和{second}"

earlier: {year: 上年, year_end: 上年末, same_period: 上年同期, month: 上月, last_year_end: 上年末}
steps: {1: 个月, 3: 个季度, 12: 年}

losses: {other: "{name}"}

move:
  flow: "{when}{name}为{value}"
  level: "{when}{name}为{value}"
  rate: "{when}{name}为{value}，{against}{change.change}"
  points: "{when}{name}为{value}，{against}{change.change}"
  points_again: "{name}{against}{change.change}至{value}"
  flat: "{when}{name}为{value}，{against}基本持平"
  higher: "{when}{name}为{value}，高于{earlier}的{base}"
  lower: "{when}{name}为{value}，低于{earlier}的{base}"
  since: "{when}{name}为{value}，{against}{change.change}"
  beside: "{first}（{earlier}为{base}）"
  leap: "{when}{name}由{earlier}的{base}增至{value}，{against}{change.change}"
  tiny_base: "{when}{name}为{value}，{earlier}仅为{base}"
  from_zero: "{when}{name}为{value}，{against}{change.change}"
  signed: "{when}{name}为{value}，{earlier}为{base}"
  turned_positive: "{when}{name}为{value}，扭亏为盈，{earlier}为{base}"
  turned_negative: "{when}{name}为{value}，由盈转亏，{earlier}为{base}"
  loss_narrowed: "{when}{name}为{value}，{against}{change.change}"
  loss_multiplied: "{when}{name}为{value}，{earlier}为{base}"
  loss_widened: "{when}{name}为{value}，{against}{change.change}"
  step: "{when}{name}{against}{change.change}"
  and_step: "{first}，{against}{change.change}"
  but_step: "{first}，{against}{change.change}"

streak:
  growth: "{first}，已连续{streak.count}{name}增长"
  up: "{first}，已连续{streak.count}{name}上升"
  down: "{first}，已连续{streak.count}{name}下降"

pace:
  faster: "{first}，增速高于{earlier}的{before}"
  slower: "{first}，增速低于{earlier}的{before}"
  steeper: "{first}，降幅大于{earlier}的{before}"
  gentler: "{first}，降幅小于{earlier}的{before}"
  rebound: "{first}，而{earlier}同比{before.change}"
  reversal: "{first}，而{earlier}同比{before.change}"

long_run:
  growth: "{name}近{rate.count}年年均复合增长{rate}"
  decline: "{name}近{rate.count}年年均下降{rate}"

growth:
  both:
    up_up: 收入与利润同步增长
    up_up_faster: 收入与利润同步增长，收入增速加快
    up_up_slower: 收入与利润同步增长，但收入增速放缓
    up_up_apart: 收入与利润双双增长
    up_up_fast: 收入与利润均快速增长
    up_up_profit_leads: 收入与利润双双增长，利润增长更快
    up_up_profit_lags: 收入与利润双双增长，但利润没有跟上收入的步伐
    up_down: 增收不增利
    down_down: 收入与利润双双下滑
    down_down_fast: 收入与利润均大幅下滑
    down_down_profit_leads: 收入与利润双双下滑，利润降幅更大
    down_down_profit_lags: 收入与利润双双下滑，利润降幅相对较小
    flat_flat: 收入与利润均基本持平
  revenue:
    up: 收入实现增长
    up_fast: 收入快速增长
    up_slight: 收入小幅增长
    down: 收入下滑
    down_fast: 收入大幅下滑
    down_slight: 收入小幅回落
    flat: 收入基本持平
  profit:
    up: 利润实现增长
    up_fast: 利润大幅增长
    up_slight: 利润略有增长
    down: 利润下滑
    down_fast: 利润大幅下滑
    down_slight: 利润略有下降
    flat: 利润基本持平
    turned_positive: 业绩转为盈利
    turned_negative: 业绩转为亏损
    loss_narrowed: 亏损有所收窄
    loss_widened: 亏损进一步扩大
    loss_flat: 亏损未见改善
  reported:
    up: "{when}{name}同比增长{value.size}"
    down: "{when}{name}同比下降{value.size}"
    flat: "{when}{name}同比基本持平"
  unclear: 收入出现过负值，不宜据此判断成长性
  contrast: "与之相反，{first}"
  swing: "表中所列{first}，可能涉及亏损，不宜当作一般增速理解"
  stretch: "单看{when}，{first}"
  projected: "按表中预测，{when}{first}"
  forecast: "按预测数，{first}"
  trailing: "{when}{first}"
  figure: "{name}为{value}"
  as_of: "{when}{first}"
  on_period: "从{against}看，{first}"
  no_comparison: 未从表中读到可比的上年同期数，无法计算同比增速

returns:
  good:
    better: 盈利能力较强且有所提升
    worse: 盈利能力虽有回落，仍处于较高水平
    steady: 盈利能力较强且保持稳定
    mixed: 盈利能力较强，各项指标有升有降
    unknown: 盈利能力较强
  fair:
    unknown: 盈利能力处于中等水平
  poor:
    better: 盈利能力虽有改善，仍然偏弱
    worse: 盈利能力下滑，处于偏弱水平
    steady: 盈利能力持续偏弱
    mixed: 盈利能力偏弱，各项指标有升有降
    unknown: 盈利能力偏弱
  unrated:
    better: 盈利能力有所改善
    worse: 盈利能力有所减弱
    steady: 盈利能力总体稳定
    mixed: 盈利指标有升有降
  loss:
    better: 仍未盈利，但盈利指标有所改善
    worse: 盈利能力恶化，经营处于亏损状态
    steady: 经营处于亏损状态，盈利能力未见改善
    mixed: 经营处于亏损状态，盈利能力承压
    unknown: 经营处于亏损状态，盈利能力承压
  losses: 已连续{streak.count}年亏损，盈利能力尚未恢复

quality:
  underlying_loss: 扣除非经常性损益后实为亏损
  dependent: 利润较多依赖非经常性损益
  underlying_fall: 扣非净利润不增反降
  underwriting: 承保业务出现亏损
  squeezed: 收入增长的同时毛利率受到挤压
  share: "{first}，仅占{other}的{share}"
  investment: "{first}，相当于{other}的{share}"
  investment_exceeds: "{first}，超过了{other}"

outrun:
  growing: "{first}，快于收入"
  shrinking: "{first}，而收入并未增长"
  too: "{first}，同样值得留意"

liquidity:
  good:
    better: 短期偿债能力稳健且有所增强
    worse: 短期偿债能力虽有减弱但仍属稳健
    steady: 短期偿债能力保持稳健
    mixed: 短期偿债能力稳健
    unknown: 短期偿债能力稳健
  fair:
    steady: 短期偿债能力尚可且基本稳定
    mixed: 短期偿债能力尚可
    unknown: 短期偿债能力尚可
  poor:
    better: 短期偿债压力虽有缓解但仍然偏大
    worse: 短期偿债压力偏大且有所加重
    steady: 短期偿债压力依然偏大
    mixed: 短期偿债压力偏大
    unknown: 短期偿债压力偏大
  unrated:
    better: 短期偿债能力有所增强
    worse: 短期偿债能力有所减弱
    steady: 短期偿债能力基本稳定

leverage:
  good:
    better: 杠杆较低且有所下降
    worse: 杠杆虽有上升但仍然较低
    steady: 杠杆保持在较低水平
    unknown: 杠杆较低
  fair:
    steady: 杠杆水平适中且变化不大
    unknown: 杠杆水平适中
  poor:
    better: 杠杆虽有下降但仍然偏高
    worse: 杠杆偏高且有所上升
    steady: 杠杆依然偏高
    unknown: 杠杆偏高
  unrated:
    better: 杠杆有所下降
    worse: 杠杆有所上升
    steady: 杠杆变化不大
  insolvent: 已资不抵债，偿债风险突出
  negative_equity: 股东权益为负，偿债风险值得关注
  cash_short: 货币资金已不足以覆盖短期借款
  thin_cover: "{first}，盈利对利息的保障偏弱"
  financial: 报表具有金融企业特征，不宜用一般企业的标准评价其杠杆

turnover:
  unrated:
    better: 资产周转加快
    worse: 资产周转放缓
    steady: 资产周转效率基本稳定
  receivables: {better: 回款加快, worse: 回款放缓}
  inventory: {better: 存货周转加快, worse: 存货周转放缓}
  assets: {better: 整体周转加快, worse: 整体周转放缓}
  building: "{names}的增长明显快于收入，值得关注"

cash:
  full: 利润有充足的现金支撑
  fair: 利润基本有现金支撑
  thin: 利润的现金含量偏低，值得关注
  outflow_profit: 账面盈利而经营活动现金净流出，值得关注
  outflow_loss: 亏损的同时经营活动现金净流出，资金面承压
  inflow_loss: 虽然账面亏损，经营活动仍有现金净流入
  inflow: 经营活动现金为净流入
  outflow: 经营活动现金净流出，值得关注
  nil: 经营活动现金收支基本相抵
  stronger: 经营活动创造现金的能力增强
  weaker: 经营活动仍有现金净流入，但经营现金流有所下降
  falling: 经营现金流明显下降
  diverging: 经营现金流不升反降
  thin_and_falling: 利润增长而经营现金流下降，利润的现金含量偏低，值得关注
  overspent: "{first}，经营所得现金不足以支付资本开支"
  multiple: "{first}，为{other}的{cover}"
  low_multiple: "{first}，仅为{other}的{cover}"
  financial: 金融企业的经营现金流不宜用来衡量利润质量

loan_book:
  poor: {better: 资产质量虽有改善但压力仍大, worse: 资产质量承压, steady: 资产质量依然承压, unknown: 资产质量承压}
  good: {steady: 资产质量保持良好, unknown: 资产质量良好}
  unrated: {better: 资产质量有所改善, worse: 资产质量有所弱化, steady: 资产质量总体稳定, mixed: 资产质量指标有升有降}

capital:
  poor: {better: 资本虽有补充但仍然偏紧, worse: 资本趋紧, steady: 资本依然偏紧, unknown: 资本偏紧}
  good: {steady: 资本保持充足, unknown: 资本充足}
  unrated: {better: 资本充足水平提升, worse: 资本充足水平下降, steady: 资本充足水平总体稳定}

economy:
  survey:
    high: "{name}处于扩张区间"
    usual: "{name}处于临界点"
    low: "{name}处于收缩区间"
  up_up: "{name}的增速高于{other}"
  up_down: "{name}增长而{other}下降"
  down_down: "{name}的降幅小于{other}"

traffic:
  up:
    ahead: 需求增长快于运力投放，座位利用更加充分
    behind: 需求虽在增长，但没有跟上运力的扩张
    in_step: 需求与运力同步增长
    apart: 运力没有增加而需求增长，座位利用更加充分
  down:
    ahead: 需求下降，但运力收缩得更多
    behind: 需求下降快于运力收缩，座位利用不足
    in_step: 需求与运力同步收缩
    apart: 需求下降而运力未减，座位利用不足
  unscaled: 周转量和运力的数量级与旅客人数不符，表中可能省略了单位，故只列增速
  demand: {up: 运输量增长, down: 运输量下降, flat: 运输量基本持平}
  load: {up: 客座率提升, down: 客座率下滑, flat: 客座率基本持平}

routes:
  international: 国际航线的表现强于国内航线
  domestic: 国内航线的表现强于国际航线
  share: "{name}占总量的{share}"
  alike: 国内与国际航线走势相近

budget:
  words: {budget: 预算, target: 目标, plan: 计划, quota: 定额}
  beat: "{name}超额完成{other}"
  missed: "{name}未达{other}"
  overspent: "{name}超出{other}"
  underspent: "{name}控制在{other}之内"
  above: "{name}高于{other}"
  below: "{name}低于{other}"
  met: "{name}与{other}基本一致"
  all_up: "各项均高于{other}"
  all_down: "各项均低于{other}"
  all_flat: "各项均与{other}基本一致"
  both_sides: "各项与{other}相比有高有低"
  mixed: "各项{other}执行情况不一"
  furthest: "{first}，{name}的差额最大"
  line:
    up_with_amount: "{when}{name}为{value}，比{other}高{gap}，差额为{amount}"
    down_with_amount: "{when}{name}为{value}，比{other}低{gap}，差额为{amount}"
    up: "{when}{name}为{value}，比{other}高{gap}"
    down: "{when}{name}为{value}，比{other}低{gap}"
    flat: "{when}{name}为{value}，与{other}基本持平"
    progress: "{when}{name}为{value}，完成全年{other}的{share}"
    so_far: "{when}{name}为{value}，占{other}的{share}"
    signed: "{when}{name}为{value}，{other}为{base}"
  forecast:
    up: "{when}{name}预计为{value}，比{other}高{amount}"
    down: "{when}{name}预计为{value}，比{other}低{amount}"
    flat: "{when}{name}预计为{value}，与{other}基本持平"
    signed: "{when}{name}预计为{value}，{other}为{base}"

outlook:
  forecast: "{when}{name}预计为{value}"
  budget: "{when}{name}的{other}为{value}"

structure:
  within: "{other}中，{first}"
  bulk: "{name}占绝大部分"
  most: "{name}占比过半"
  largest: "{name}占比最大"
  same_up: "{first}，对增量的贡献也最大"
  same_down: "{first}，减少的数额也最多"
  other_up: "{first}，而对增量贡献最大的是{name}"
  other_down: "{first}，而减少最多的是{name}"
  share: "{first}，占比{share}"
  share_too: "{first}，{share.when}占比{share}"
  rise_also: "{first}，贡献了增量的{share}"
  rise_alone: "{first}，贡献了增量的{share}"
  fall_also: "{first}，占总减少额的{share}"
  fall_alone: "{first}，占总减少额的{share}"
  of_which: "其中，{first}"
  contrary: "与总体走势相反，{first}"

trend:
  up: "{name}有所上升"
  up_sharp: "{name}大幅上升"
  up_slight: "{name}小幅上升"
  down: "{name}有所下降"
  down_sharp: "{name}大幅下降"
  down_slight: "{name}小幅回落"
  flat: "{name}基本持平"
  still_up: "{name}延续上升势头"
  still_down: "{name}延续下行走势"
  high: "{name}升至表内各期最高"
  low: "{name}降至表内各期最低"
  steady: "{name}保持增长，增速变化不大"
  faster: "{name}增长加快"
  slower: "{name}保持增长，但增速放缓"
  steeper: "{name}继续下降，且降幅扩大"
  gentler: "{name}继续下降，但降幅收窄"
  rebound: "{name}恢复增长"
  reversal: "{name}由增转降"
  turned_positive: "{name}由负转正"
  turned_negative: "{name}由正转负"
  after_up: "{first}，{earlier}同比{before.change}"
  after_down: "{first}，{earlier}同比{before.change}"
  forecast: "表中对{when}的预测值为{value}"
  projected: "{value.when}{name}为{value}"
  peak: "表内最高值为{earlier}的{high}"
  trough: "表内最低值为{earlier}的{low}"
  overall: "较{earlier}的{base}累计{change.change}"
  start: "{earlier}为{base}"

index:  # On last year = 100.
  up: "{name}同比上涨"
  down: "{name}同比下降"
  steady: "{name}同比涨幅变化不大"
  faster: "{name}同比涨幅扩大"
  slower: "{name}同比涨幅收窄"
  rebound: "{name}同比由降转涨"
  reversal: "{name}同比由涨转降"

market:
  up: "{earlier}以来价格上涨"
  up_sharp: "{earlier}以来价格大幅上涨"
  up_slight: "{earlier}以来价格小幅上涨"
  down: "{earlier}以来价格下跌"
  down_sharp: "{earlier}以来价格大幅下跌"
  down_slight: "{earlier}以来价格小幅下跌"
  flat: "{earlier}以来价格基本持平"
  overall: "{name}较{earlier}的{base}{change.change}"
  range: "其间{name}最高为{earlier}的{high}，最低为{when}的{low}"

several:
  apart: "{name}上升，{other}下降"
  ends: "各项有升有降，{name}升幅最大，{other}降幅最大"
  all_up: "各项均有上升，{name}升幅最大"
  all_down: "各项均有下降，{name}降幅最大"
  largest: "{name}最高"
  rose_most: "{first}，{name}升幅最大"
  rose_most_too: "{first}，升幅也最大"
  fell_most_too: "{first}，降幅也最大"
  fell_most: "{first}，{name}降幅最大"
  large: "{names}的变动较大"

ranking:
  first: "{when}{name}最高，为{value}"
  far_ahead: "{when}{name}最高，为{value}，明显高于其余各项"
  narrowly: "{when}{name}最高，为{value}，但与第二位差距很小"
  higher: "{when}{name}较高，为{value}，高于{second}"
  tied: "{when}{name}并列最高，均为{value}"
  many_tied: "{when}{name}等并列最高，均为{value}"
  level: "{when}各项均为{value}"
  aside: "不计{names}，{first}"
  measure: "从{name}看，{first}"
  row: "{name}（{value}）"
  next: "其后依次为{names}"
  last: "{name}最低，为{value}"
  riser: "{name}升幅最大，{against}{change.change}"
  faller: "{name}降幅最大，{against}{change.change}"

peers:
  industry: "在表内同行中，{first}"
  table: "在表内各家中，{first}"
  above: "{names}高于{other}"
  below: "{names}低于{other}"
  average: "{first}，{other}为{base}"
  top: "{names}处于较高水平"
  bottom: "{names}处于较低水平"
  middle: "{names}处于中游"
  place: "{when}{name}排在{rank.out_of}家中的{rank}位"
  place_from_highest: "{when}{name}由高到低排在{rank.out_of}家中的{rank}位"
  median: "{first}，中位数为{median}"

watched:
  better: "{name}有所改善"
  worse: "{name}有所转差"
  low: "{first}，低于参考区间"
  usual: "{first}，处于参考区间内"
  high: "{first}，高于参考区间"

names:
  introduce: "{subject}方面，{first}"
  company: "{subject}{first}"
  entity: "{subject}{first}"
  of: "{other}的{name}"
  ask: "对于“{subject}”，{first}"
  answer: "“{name}”"
  revenue_of: "{name}"
  total: 合计
  total_of: "{subject}合计"
  total_for: "{name}合计"
  overall: "总体{name}"
  figure: 数值
  again: ""  # What to call a series in the sentence after its verdict. Chinese drops it.
  common_noun: "$^"
  common_words: ""
  plural: "$^"
  verbs: {one: "", many: ""}
  singular: "$^"
  counted_noun: "$^"

notes:
  missing_topics: 表中缺少评价{names}所需的数据
  missing_values: "{when}{names}的数据缺失"
  figure: "{name}为{value}"
  provisional: "表中{when}的数据为初步数据"
  taken_as_whole: "以上比较以{when}的数据涵盖整个期间为前提"
  unfinished: "表中{when}{first}，该期数据可能不完整，未作比较"
  nothing: 表中没有本期可用的数据
  closing_balances: "{names}按期末余额计算"
  budget: "文中的预算指{name}"
  one_target: "表中{name}未注明期间，按适用于每一期理解"
  prices: 增速按表中数值直接计算，未作价格调整
  some_prices: "{names}的增速按表中数值直接计算，未作价格调整"
