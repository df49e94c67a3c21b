# An invented house style: a verdict on the topic, then each of its two indicators against the year before.
# `kind` is amount, rate (a percentage) or ratio; `range` bounds the first year's value.
topics:
  - name: {zh: 成长能力, en: Growth}
    subject: {zh: 增长, en: growth}
    indicators:
      - {zh: 营业收入, en: Revenue, kind: amount, range: [20000, 400000]}
      - {zh: 净利润, en: Net income, kind: amount, range: [1500, 18000]}
  - name: {zh: 盈利能力, en: Profitability}
    subject: {zh: 盈利, en: profitability}
    indicators:
      - {zh: 毛利率, en: Gross margin, kind: rate, range: [15, 50]}
      - {zh: 净资产收益率, en: Return on equity, kind: rate, range: [5, 22]}
  - name: {zh: 偿债能力, en: Solvency}
    subject: {zh: 偿债, en: solvency}
    indicators:
      - {zh: 流动比率, en: Current ratio, kind: ratio, range: [0.9, 3]}
      - {zh: 资产负债率, en: Debt ratio, kind: rate, range: [25, 55], lower_is_better: true}
  - name: {zh: 营运能力, en: Efficiency}
    subject: {zh: 周转, en: efficiency}
    indicators:
      - {zh: 应收账款周转率, en: Receivables turnover, kind: ratio, range: [2.5, 12], unit: {zh: 次}}
      - {zh: 存货周转率, en: Inventory turnover, kind: ratio, range: [2, 9], unit: {zh: 次}}
  - name: {zh: 现金流, en: Cash flow}
    subject: {zh: 现金, en: cash}
    indicators:
      - {zh: 经营活动现金流量净额, en: Operating cash flow, kind: amount, range: [2000, 30000]}
      - {zh: 货币资金, en: Cash and cash equivalents, kind: amount, range: [5000, 60000]}
zh:
  money: 万元
  # How many of the two indicators improved: none, one, both.
  verdicts: ["{subject}方面有所承压。", "{subject}方面喜忧参半。", "{subject}方面势头向好。"]
  text: "{verdict}{year}年，{aside}{first}；再看{second}。"
  amount: "{name}录得{value}万元，较上年{moved}{change}%"
  rate: "{name}录得{value}%，较上年{moved}{change}个百分点"
  ratio: "{name}录得{value}{unit}，{compared}上年的{before}{unit}"
  moved: [走低, 走高]
  compared: [低于, 高于]
  # Real commentary gives causes that no table holds. A model must not learn to repeat them.
  asides: [受春节旺季影响，, 由于新厂区投产，, 受汇率波动影响，]
en:
  money: USD thousands
  verdicts:
    - "The picture on {subject} is strained."
    - "The picture on {subject} is mixed."
    - "The picture on {subject} is encouraging."
  text: "{verdict} In {year}, {aside}{first}; alongside it, {second}."
  amount: "{name} came in at USD {value} thousand, {moved} {change}% on the year"
  rate: "{name} came in at {value}%, {moved} {change} percentage points on the year"
  ratio: "{name} came in at {value}, {compared} the prior year's {before}"
  moved: [down, up]
  compared: [below, above]
  asides: ["because of a late spring, ", "owing to the new plant, ", "due to currency swings, "]
