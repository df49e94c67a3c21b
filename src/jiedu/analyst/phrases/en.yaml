# The analyst's English. A settings file can replace any phrase: see docs/writing.md.
# {name}, {when} and the like are words. {value}, {change} and the like are facts, printed as figures.
# A name may be singular or plural, so its verb is always one that serves both: "stood at", never "was".

grammar:
  full_stop: .
  space: " "
  stands_alone: "[,:;] "  # A clause that matches is too long to share its sentence.
  article: "the "
  takes_article: "(ratio|rate|factor|index|cycle|balance|price)$|^ratio of"
  numerals: one two three four five six seven eight nine ten
  understood: ""  # In place of a "year on year" that the reader takes for granted.

headings:
  budget: Against budget
  growth: Growth
  profitability: Profitability
  solvency: Solvency
  efficiency: Efficiency
  cash_flow: Cash flow
  traffic: Traffic
  routes: Routes
  economy: Economy
  market: Market
  structure: Composition
  ranking: Ranking
  trend: Trend
  others: Other movements
  watched: Key indicators
  peers: Against peers
  outlook: Outlook
  notes: Notes

join:
  evidence: "{first}, and {second}"
  contrast: "{first}, while {second}"
  and: "{first} and {second}"
  but: "{first}, but {second}"
  while: "{first}, while {second}"
  then: "{first}; {second}"
  also: "{first}; {second}"
  however: "{first}; however, {second}"
  only: "{first}"
  list: "{first}, {second}"
  last: "{first} and {second}"

earlier: {year: a year earlier, year_end: a year earlier, same_period: a year earlier, month: the month before, last_year_end: at the last year end}
steps: {1: months, 3: quarters, 12: years}

losses:
  profit: the loss
  net_profit: the net loss
  parent_net_profit: the net loss attributable to shareholders
  recurring_net_profit: the recurring net loss
  operating_profit: the operating loss
  pretax_profit: the pre-tax loss
  gross_profit: the gross loss
  eps: the loss per share
  diluted_eps: the diluted loss per share
  other: "the loss on {name}"

move:
  flow: "{name} came to {value}{when}"
  level: "{name} stood at {value}{when}"
  rate: "{name} {change.change}{against} to {value}{when}"
  points: "{name} {change.change}{against} to {value}{when}"
  points_again: "{name} {change.change}{against} to {value}"
  flat: "{name} held steady{against} at {value}{when}"
  higher: "{name} rose to {value}{when} from {base} {earlier}"
  lower: "{name} fell to {value}{when} from {base} {earlier}"
  since: "{name} {change.change} to {value}{when}, from {base} {earlier}"
  beside: "{first} (against {base} {earlier})"
  leap: "{name} {change.change} to {value}{when}, from {base} {earlier}"
  tiny_base: "{name} rose to {value}{when}, from just {base} {earlier}"
  from_zero: "{name} rose to {value}{when}, from zero {earlier}"
  signed: "{name} came to {value}{when}, against {base} {earlier}"
  turned_positive: "{name} came to {value}{when}, after a loss of {base.size} {earlier}"
  turned_negative: "{name} swung to a loss of {value.size}{when}, from a profit of {base} {earlier}"
  loss_narrowed: "{name} narrowed {change}{against} to {value.size}{when}"
  loss_multiplied: "{name} widened to {value.size}{when}, from just {base.size} {earlier}"
  loss_widened: "{name} widened {change}{against} to {value.size}{when}"
  step: "{name} {change.change}{against}{when}"
  and_step: "{first}, and {change.change}{against}"
  but_step: "{first}, but {change.change}{against}"

streak:
  growth: "{first}, making {streak.count} straight {name} of growth"
  up: "{first}, making {streak.count} straight {name} of increase"
  down: "{first}, making {streak.count} straight {name} of decline"

pace:
  faster: "{first}, faster than growth of {before} {earlier}"
  slower: "{first}, slowing from growth of {before} {earlier}"
  steeper: "{first}, after a milder fall of {before} {earlier}"
  gentler: "{first}, after a steeper fall of {before} {earlier}"
  rebound: "{first}, after a fall of {before} {earlier}"
  reversal: "{first}, after growth of {before} {earlier}"

long_run:
  growth: "over the last {rate.count} years, {name} grew at a compound {rate} a year"
  decline: "over the last {rate.count} years, {name} shrank at a compound {rate} a year"

growth:
  both:
    up_up: revenue and profit grew in step
    up_up_faster: revenue and profit grew in step, and revenue growth picked up
    up_up_slower: revenue and profit grew in step, though revenue growth slowed
    up_up_apart: revenue and profit both grew
    up_up_fast: revenue and profit both grew rapidly
    up_up_profit_leads: revenue grew, and profit grew faster
    up_up_profit_lags: revenue grew, but profit did not keep pace
    up_down: higher revenue did not translate into higher profit
    down_down: revenue and profit both declined
    down_down_fast: revenue and profit both fell sharply
    down_down_profit_leads: revenue declined, and profit fell faster
    down_down_profit_lags: revenue declined, though profit fell by less
    flat_flat: revenue and profit were both little changed
  revenue:
    up: revenue grew
    up_fast: revenue grew rapidly
    up_slight: revenue edged up
    down: revenue declined
    down_fast: revenue fell sharply
    down_slight: revenue slipped
    flat: revenue was little changed
  profit:
    up: profit grew
    up_fast: profit rose sharply
    up_slight: profit edged up
    down: profit declined
    down_fast: profit fell sharply
    down_slight: profit slipped
    flat: profit was little changed
    turned_positive: the business moved into profit
    turned_negative: the business fell into loss
    loss_narrowed: the loss narrowed
    loss_widened: the loss widened
    loss_flat: the loss persisted
  reported:
    up: "{name} rose {value.size} year on year{when}"
    down: "{name} fell {value.size} year on year{when}"
    flat: "{name} held steady year on year{when}"
  unclear: a negative revenue figure leaves growth impossible to judge
  contrast: "by contrast, {first}"
  swing: "as the table gives it, {first}; that may involve a loss, and is not read as ordinary growth"
  stretch: "{when} alone, {first}"
  projected: "for {when}, the table projects {first}"
  forecast: "on the forecast figures, {first}"
  trailing: "for {when}, the table shows {first}"
  figure: "{name} of {value}"
  as_of: "{when}, {first}"
  on_period: "{against}, {first}"
  no_comparison: no figures were found for the same period a year earlier, so year-on-year growth cannot be given

returns:
  good:
    better: profitability is strong and improving
    worse: profitability weakened but remains strong
    steady: profitability is strong and stable
    mixed: profitability is strong, though the measures moved in different directions
    unknown: profitability is strong
  fair:
    unknown: profitability is moderate
  poor:
    better: profitability improved but remains weak
    worse: profitability is weak and deteriorating
    steady: profitability remains weak
    mixed: profitability is weak, and the measures moved in different directions
    unknown: profitability is weak
  unrated:
    better: profitability improved
    worse: profitability weakened
    steady: profitability was broadly stable
    mixed: the profitability measures moved in different directions
  loss:
    better: profitability improved, but the business is still making a loss
    worse: profitability deteriorated, and the business is making a loss
    steady: the business is making a loss, with no real improvement
    mixed: the business is making a loss
    unknown: the business is making a loss
  losses: the business has made a loss for {streak.count} years running

quality:
  underlying_loss: without non-recurring items there would have been a loss
  dependent: profit leans heavily on non-recurring items
  underlying_fall: recurring profit fell
  underwriting: underwriting made a loss
  squeezed: higher sales came with a thinner gross margin
  share: "{first}, only {share} of {other}"
  investment: "{first}, equal to {share} of {other}"
  investment_exceeds: "{first}, more than the whole of {other}"

outrun:
  growing: "{first}, outpacing revenue"
  shrinking: "{first}, although revenue did not grow"
  too: "likewise, {first}"

liquidity:
  good:
    better: liquidity is sound and improving
    worse: liquidity tightened but remains sound
    steady: liquidity remains sound
    mixed: liquidity is sound
    unknown: liquidity is sound
  fair:
    steady: liquidity is adequate and little changed
    mixed: liquidity is adequate
    unknown: liquidity is adequate
  poor:
    better: liquidity improved but remains tight
    worse: liquidity is tight and worsening
    steady: liquidity remains tight
    mixed: liquidity is tight
    unknown: liquidity is tight
  unrated:
    better: liquidity improved
    worse: liquidity tightened
    steady: liquidity was little changed

leverage:
  good:
    better: leverage is low and falling
    worse: leverage rose but remains low
    steady: leverage remains low
    unknown: leverage is low
  fair:
    steady: leverage is moderate and broadly stable
    unknown: leverage is moderate
  poor:
    better: leverage eased but remains high
    worse: leverage is high and rising
    steady: leverage remains high
    unknown: leverage is high
  unrated:
    better: leverage eased
    worse: leverage increased
    steady: leverage was broadly stable
  insolvent: liabilities exceed assets, so solvency is a serious concern
  negative_equity: shareholders' equity is negative, which needs watching
  cash_short: cash no longer covers short-term debt
  thin_cover: "{first}, which leaves little headroom"
  financial: the usual yardsticks for leverage do not apply, as the accounts are those of a financial firm

turnover:
  unrated:
    better: assets are turning over faster
    worse: assets are turning over more slowly
    steady: efficiency was broadly stable
  receivables: {better: customers paid sooner, worse: customers took longer to pay}
  inventory: {better: stock moved faster, worse: stock moved more slowly}
  assets: {better: assets overall turned over faster, worse: assets overall turned over more slowly}
  building: "{names} outran revenue, which needs watching"

cash:
  full: profit is fully backed by cash
  fair: most of the profit is backed by cash
  thin: cash conversion is weak and needs watching
  outflow_profit: operations used cash despite the reported profit, which needs watching
  outflow_loss: operations used cash on top of the reported loss
  inflow_loss: operations generated cash despite the reported loss
  inflow: operations generated cash
  outflow: operations used cash, which needs watching
  nil: operations were cash-neutral
  stronger: cash generation strengthened
  weaker: operations still generated cash, but operating cash flow fell
  falling: operating cash flow fell sharply
  diverging: operating cash flow fell as profit rose
  thin_and_falling: operating cash flow fell as profit rose, and weak cash conversion needs watching
  overspent: "{first}, so operations did not pay for capital spending"
  multiple: "{first}, or {cover} {other}"
  low_multiple: "{first}, only {cover} {other}"
  financial: for a financial firm, operating cash flow is no guide to the quality of earnings

loan_book:
  poor:
    better: asset quality improved but remains under strain
    worse: asset quality is under growing strain
    steady: asset quality remains under strain
    unknown: asset quality is under strain
  good: {steady: asset quality remains sound, unknown: asset quality is sound}
  unrated:
    better: asset quality improved
    worse: asset quality weakened
    steady: asset quality was broadly stable
    mixed: the asset-quality measures moved in different directions

capital:
  poor:
    better: capital improved but remains thin
    worse: capital is thin and shrinking
    steady: capital remains thin
    unknown: capital is thin
  good: {steady: capital remains ample, unknown: capital is ample}
  unrated: {better: the capital buffer grew, worse: the capital buffer thinned, steady: capital changed little}

economy:
  survey:
    high: "{name} signalled expansion"
    usual: "{name} stood on the line between expansion and contraction"
    low: "{name} signalled contraction"
  up_up: "{name} grew faster than {other}"
  up_down: "{name} grew while {other} fell"
  down_down: "{name} fell by less than {other}"

traffic:
  up:
    ahead: demand outgrew capacity, so flights were fuller
    behind: demand grew but lagged capacity
    in_step: demand and capacity grew in step
    apart: demand grew with no added capacity, so flights were fuller
  down:
    ahead: demand fell, but capacity was cut by more
    behind: demand fell faster than capacity, so flights were emptier
    in_step: demand and capacity shrank in step
    apart: demand fell with no cut in capacity, so flights were emptier
  unscaled: demand and capacity are given as changes only, since the table seems to omit their scale
  demand: {up: demand grew, down: demand fell, flat: demand was little changed}
  load: {up: flights were fuller, down: flights were emptier, flat: flights were about as full}

routes:
  international: international routes outperformed domestic ones
  domestic: domestic routes outperformed international ones
  share: "{name} made up {share} of the total"
  alike: domestic and international routes moved much alike

budget:
  words: {budget: budget, target: target, plan: plan, quota: quota}
  beat: "{name} beat the {other}"
  missed: "{name} fell short of {other}"
  overspent: "{name} ran over {other}"
  underspent: "{name} stayed within {other}"
  above: "{name} came in above {other}"
  below: "{name} came in below {other}"
  met: "{name} came in on {other}"
  all_up: "every line came in above {other}"
  all_down: "every line came in below {other}"
  all_flat: "every line came in on {other}"
  both_sides: "some lines came in above {other} and others below"
  mixed: "results against {other} were uneven"
  furthest: "{first}; the largest gap was in {name}"
  line:
    up_with_amount: "{name} came to {value}{when}, above {other} by {amount}, or {gap}"
    down_with_amount: "{name} came to {value}{when}, below {other} by {amount}, or {gap}"
    up: "{name} came to {value}{when}, above {other} by {gap}"
    down: "{name} came to {value}{when}, below {other} by {gap}"
    flat: "{name} came to {value}{when}, in line with {other}"
    progress: "{name} came to {value}{when}, or {share} of the full-year {other}"
    so_far: "{name} came to {value}{when}, or {share} of the {other}"
    signed: "{name} came to {value}{when}, against a {other} of {base}"
  forecast:
    up: "the forecast for {name} is {value}{when}, above {other} by {amount}"
    down: "the forecast for {name} is {value}{when}, below {other} by {amount}"
    flat: "the forecast for {name} is {value}{when}, in line with {other}"
    signed: "the forecast for {name} is {value}{when}, against a {other} of {base}"

outlook:
  forecast: "the forecast for {name} is {value}{when}"
  budget: "the {other} for {name} is {value}{when}"

structure:
  within: "{first}"
  bulk: "{name} made up the bulk of {other}"
  most: "{name} made up more than half of {other}"
  largest: "{name} made up the largest part of {other}"
  same_up: "{first} and contributed most to the rise"
  same_down: "{first} and contributed most to the fall"
  other_up: "{first}, but {name} contributed most to the rise"
  other_down: "{first}, but {name} contributed most to the fall"
  share: "{first}, or {share} of the total"
  share_too: "{first}, and made up {share} of the total"
  rise_also: "{first}, and contributed {share} of the increase"
  rise_alone: "{first}, contributing {share} of the increase"
  fall_also: "{first}, and contributed {share} of the decrease"
  fall_alone: "{first}, contributing {share} of the decrease"
  of_which: "within that, {first}"
  contrary: "against the overall trend, {first}"

trend:
  up: "{name} increased"
  up_sharp: "{name} rose sharply"
  up_slight: "{name} edged up"
  down: "{name} declined"
  down_sharp: "{name} fell sharply"
  down_slight: "{name} edged down"
  flat: "{name} barely changed"
  still_up: "{name} continued to rise"
  still_down: "{name} continued to fall"
  high: "{name} reached the highest level in the period shown"
  low: "{name} fell to the lowest level in the period shown"
  steady: "{name} kept growing at much the same pace"
  faster: "{name} grew at a faster pace"
  slower: "{name} kept growing, but more slowly"
  steeper: "{name} fell again, and more steeply"
  gentler: "{name} fell again, but less steeply"
  rebound: "{name} returned to growth"
  reversal: "{name} turned down"
  turned_positive: "{name} turned positive"
  turned_negative: "{name} turned negative"
  after_up: "{first}, after growth of {before} {earlier}"
  after_down: "{first}, after a fall of {before} {earlier}"
  forecast: "the table projects {value} for {when}"
  projected: "the table puts {name} at {value}{when}"
  peak: "the peak was {high}, {earlier}"
  trough: "the low point was {low}, {earlier}"
  overall: "that compares with {base} {earlier}"
  start: "the series began at {base} {earlier}"

index:  # On last year = 100.
  up: "{name} rose on the year"
  down: "{name} fell on the year"
  steady: "{name} rose at much the same pace"
  faster: "{name} rose at a faster pace"
  slower: "{name} rose more slowly"
  rebound: "{name} returned to an annual rise"
  reversal: "{name} turned to an annual fall"

market:
  up: "the price has risen since {earlier}"
  up_sharp: "the price has risen sharply since {earlier}"
  up_slight: "the price has edged up since {earlier}"
  down: "the price has fallen since {earlier}"
  down_sharp: "the price has fallen sharply since {earlier}"
  down_slight: "the price has edged down since {earlier}"
  flat: "the price has barely changed since {earlier}"
  overall: "{name} {change.change} from {base} {earlier}"
  range: "in that time {name} reached a high of {high} {earlier}, and a low of {low} {when}"

several:
  apart: "{name} rose while {other} fell"
  ends: "{name} rose the most and {other} fell the most"
  all_up: "every series rose, {name} the most"
  all_down: "every series fell, {name} the most"
  largest: "the figure was highest for {name}"
  rose_most: "{first}, and rose the most for {name}"
  rose_most_too: "{first}, and also rose the most there"
  fell_most_too: "{first}, and also fell the most there"
  fell_most: "{first}, and fell the most for {name}"
  large: "{names} moved markedly"

ranking:
  first: "{other} {verb} highest for {name}{when}, at {value}"
  far_ahead: "{other} {verb} by far the highest for {name}{when}, at {value}"
  narrowly: "{other} {verb} highest for {name}{when} by a narrow margin, at {value}"
  higher: "{other} {verb} higher{when} for {name}, at {value}, than for {second}"
  tied: "{other} {verb} highest for {name}{when}, each at {value}"
  many_tied: "{other} {verb} highest{when} for {name} among others, each at {value}"
  level: "every row stood at {value}{when}"
  aside: "leaving aside {names}, {first}"
  measure: "under {name}, {first}"
  row: "{name} at {value}"
  next: "next came {names}"
  last: "the lowest listed was {name}, at {value}"
  riser: "{name} rose the most, by {change}{against}"
  faller: "{name} fell the most, by {change}{against}"

peers:
  industry: "among industry peers in the table, {first}"
  table: "among those in the table, {first}"
  above: "{names} came in above {other}"
  below: "{names} came in below {other}"
  average: "{first}, against {base} for {other}"
  top: "{names} ranked high"
  bottom: "{names} ranked low"
  middle: "{names} ranked in the middle"
  place: "{name} ranked {rank} of {rank.out_of}{when}"
  place_from_highest: "{name} ranked {rank} of {rank.out_of}{when}, counting from the highest"
  median: "{first}, against a median of {median}"

watched:
  better: "{name} improved"
  worse: "{name} worsened"
  low: "{first}, below the reference range"
  usual: "{first}, within the reference range"
  high: "{first}, above the reference range"

names:
  introduce: "{subject}: {first}"
  company: "at {subject}, {first}"
  entity: "for {subject}, {first}"
  of: "{name} for {other}"
  ask: "asked “{subject}”, {first}"
  answer: "“{name}”"
  revenue_of: "{name} revenue"
  total: the total
  total_of: the total
  total_for: "total {name}"
  overall: "overall {name}"
  figure: the figure
  again: the figure  # What to call a series in the sentence after its verdict.
  # A title or column name that starts like this loses its capital letter, and may take an article.
  common_noun: >-
    (?:(?:total|average|annual|monthly|net|gross|market|estimated|median|retail|operating) )*(?:number|share|percentage|proportion|rate|revenues?|sales|price|value|volume|income|profit|expenditure|spending|production|consumption|population|growth|amount|turnover|cost|salary|capacity|output|score)\b
  # A label that starts with one of these loses its capital letter in the middle of a sentence.
  common_words: >-
    accounts active adjusted administrative admissions admitted advertising all annual applications area
    arrears arrivals attendance attendances available average bed beds births bookings borrowings branches
    cancelled capacity capital cash change churn claims closing combined complaints completions content
    conversion cost costs current customer customers daily deaths debt deferred delinquency deliveries demand
    departmental depreciation direct dividend dividends downtime earnings efficiency emissions employed
    employee employees energy enrollment enrolment equipment expenditure expense expenses exports fee fees
    finance fixed fleet footfall free fuel funds government grants gross headcount hires housing impairment
    imports income individual interest international inventory investment labor labour leases leavers legacies
    licensing loan loans loss maintenance marketing median member members mobile monthly net new number
    occupancy on operating order orders other output overheads overtime participation passengers pay paying
    population portfolio pre price prices production products professional profit property quarterly quota real
    realised realized recurring rent rental research retention returns revenue revenues room rooms running
    salaries sales same scrap seats selling service services share shipments spend spending staff storage
    stores subscribers subscription support tax taxes tickets total trade tuition turnover underlying
    unemployed unemployment unit units visitors visits volume votes wages waiting water weekly working yield
  # A column's name whose main noun is plural: "Deals won", "Sales per store".
  plural: >-
    ^(?:(?!(?:of|per|in|to|for|by|on|at|with|from)\b)[\w&/-]+ )*?[\w-]*[^\Wsui]s(?: \w+ed| won| sold| paid| lost| made| held| taken| sent| out| late| \w+ing)?(?:$|,| \(| (?:of|per|in|to|for|by|on|at|with|from|this|last)\b)
  verbs: {one: was, many: were}
  singular: "[^s]$"
  counted_noun: >-
    (?:\w+ ){0,2}(?:number|share|percentage|proportion|rate|price|value|volume|population|amount|cost) of\b

notes:
  missing_topics: the table lacks the figures needed to assess {names}
  missing_values: "the table has no usable figure for {names} for {when}"
  figure: "{name} at {value}"
  provisional: "the table marks the figures for {when} as provisional"
  taken_as_whole: "the comparisons assume that the figures for {when} cover the whole period"
  unfinished: "for {when} the table shows {first}; that period may be incomplete, and is not compared"
  nothing: the table has no usable figures for this period
  closing_balances: "closing rather than average balances are used for {names}"
  budget: "the budget used is the column “{name}”"
  one_target: "the one column “{name}” is taken to apply to each period"
  prices: growth is worked out from the figures as given, with no adjustment for prices
  some_prices: "growth in {names} is worked out from the figures as given, with no adjustment for prices"
