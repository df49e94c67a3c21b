"""Chinese words by the job that they do, in simplified script, parted by spaces.

A word of one character counts only where the segmenter does not find it inside a longer word.
"""

from jiedu.claims.cues import Cue

WORDS = {
    Cue.SELF: "公司 本公司 该公司 我公司 我司 发行人 本行 集团 本集团 企业 我们",
    Cue.PEERS: "行业 同行 同行业 同业 可比公司 可比上市公司 上市公司 同类公司",
    Cue.SAME: "其 该 此 该项 这一 该指标 该比例 该比率 这一比例 这一指标 该项目 该业务 该类 上述 两者 二者 三者",
    Cue.TOTAL: "合计 总计 共计 总额 总量 总数 总和 之和 全部 总 合共",
    Cue.SLICE: """海外 境外 境内 国内 国外 国际 出口 外销 内销 线上 线下 子公司 分公司 母公司 分部 板块 人均 单位 每股
        日均 月均 单价 调整后 经调整 新增 其他 部分 华东 华南 华北 华中 西南 西北 东北 关联 客户 逾期 账龄""",
    Cue.SOFT: "余额 金额 净额 净值 规模 水平 数额 数字 数值 总体规模 账面价值 账面余额 账面净值 指标 项目 业务 产品 科目 方式 类 领域 地区 区域",
    Cue.QUALITY: "结构 构成 质量 能力 效率 风险 需求 压力 来源 波动性 稳定性 周转",
    Cue.SHARE: "占比 比重 比例 份额 所占比例 所占比重 之比 比值 率",
    Cue.SHARE_OF: "占 占到 约占 占据 仅占 共占 相当于",
    Cue.GROWTH: "增速 增幅 增长率 涨幅 升幅 增长幅度 增长速度 上升幅度 上涨幅度 增加幅度 增长比例 变动率 变动幅度 变动比例 变动为",
    Cue.DECLINE: "降幅 跌幅 减幅 下降幅度 下滑幅度 减少幅度 下降比例",
    Cue.CAGR: "复合增长率 复合增速 复合增长 年均增长 年均增长率 年均增速 年均增幅 年复合 年均复合 复合 cagr",
    Cue.AVERAGE: "平均 均值 平均值 平均数 平均水平 年均",
    Cue.MEDIAN: "中位数 中位值 中值",
    Cue.CUMULATIVE: "累计",
    Cue.SINGLE: "单季 单季度 当季 单月 当月",
    Cue.CONTRIBUTION: "贡献 贡献率 贡献了 增量",
    Cue.LOSS: "亏损 亏损额 净亏损 净亏 亏 净流出",
    Cue.BUDGET: "预算 预算数",
    Cue.ATTAINED: "完成率 达成率 执行率",
    Cue.IS: "为 是 达 达到 高达 仅为 约为 录得 收于 报 计 维持在 保持在 稳定在 处于 系",
    Cue.UP: """增长 增加 上升 上涨 提高 提升 攀升 回升 走高 上行 上扬 扩大 增大 加大 增多 反弹 激增 猛增 大增 大涨 飙升 跃升
        抬升 递增 微增 略增 劲增 暴增 暴涨 净增 多增 正增长 扩张 拉长 延长 上浮 上调 冲高 爬升 走阔 增 升 涨 多出 多了 陡增 大升 微升""",
    Cue.DOWN: """下降 减少 降低 下滑 下跌 回落 走低 下行 缩小 收窄 萎缩 缩减 缩水 减小 锐减 骤降 大跌 大降 暴跌 递减 微降 略降
        负增长 收缩 压降 压缩 缩短 下调 下探 滑落 跌落 削减 下挫 倒退 衰退 降 跌 减 少了 骤减 大减 微跌 微减 节省 节约""",
    Cue.FLAT: "持平 不变 基本相当 大致相当",
    Cue.STABLE: "稳定 平稳 变化不大 变动不大",
    Cue.BETTER: "改善 好转 向好 增强 优化 转好 优于 好于 强于 修复",
    Cue.WORSE: "恶化 转弱 减弱 走弱 变差 转差 削弱 弱化 弱于 差于 逊于 劣于",
    Cue.FASTER: "加快 加速 提速 快于 跑赢 更快",
    Cue.SLOWER: "放缓 减慢 减速 趋缓 放慢 变慢 慢于 跑输 更慢",
    Cue.ABOVE: "高于 大于 多于 超过 超出 高出 领先 领先于 高过 突破 站上 迈上 跨过 高 多",
    Cue.BELOW: "低于 小于 少于 不及 不如 落后 落后于 低出 跌破 低 少",
    Cue.DOUBLED: "翻番 翻倍 翻一番 翻了一番 翻了一倍 倍增",
    Cue.QUADRUPLED: "翻两番 翻了两番",
    Cue.HALVED: "减半 腰斩",
    Cue.TO_PROFIT: "扭亏 扭亏为盈 由亏转盈 转亏为盈 转盈 由负转正 转正 转为正值 转为净流入 转为盈利",
    Cue.TO_LOSS: "由盈转亏 转盈为亏 转亏 由正转负 转负 转为负值 转为净流出 转为亏损 陷入亏损",
    Cue.POSITIVE: "为正 为正数 为正值",
    Cue.NEGATIVE: "为负 为负数 为负值",
    Cue.MOST: "最好 最佳 最高 最大 最多 最快 居首 居首位 首位 榜首 之首 领跑",
    Cue.PEAK: "新高 峰值 高点 最高点 顶峰",
    Cue.LEAST: "最差 最低 最小 最少 最慢 垫底 末位 居末",
    Cue.TROUGH: "新低 谷底 低点 最低点",
    Cue.RECORD: "历史 有史以来 史上 纪录 上市以来 成立以来 历年",
    Cue.NEXT: "其次 其后依次为 次之 紧随其后",
    Cue.STEADY: "逐年 逐期 逐季 逐月 连年 连续 一路 每年 年年",
    Cue.TREND: "趋势 态势 总体 整体 总体上 整体上 波动",
    Cue.SUSTAINED: "持续 不断 稳步 逐步 逐渐",
    Cue.NOT: "未 没有 并未 不再 未能 并没有 并非 不 无 未见 未出现",
    Cue.THROUGHOUT: """报告期 报告期内 报告期各期 报告期各期末 报告期内各期末 报告期各年 报告期各年末 报告期各年度 各期 各期末
        各年 各年末 各年度 各期间 各报告期 各报告期末 近年来 近几年 三年一期 三年及一期""",
    Cue.NOW: "报告期末 最近一年 最近一期 最新一期 目前 本期 本期末 本年 本年度 本年末 今年 本月 本季度 本季",
    Cue.YEAR_BEFORE: "上年 去年 上年度 上年同期 去年同期 上年同期末 上年同月 去年同月 一年前 前一年 上一年 上一年度 前一年度",
    Cue.PERIOD_BEFORE: "上期 上期末 前期 上月 上月末 上个月 上季 上季度 上季末 上季度末 上一季度 前一季度 期初",
    Cue.LAST_YEAR_END: "上年末 上年底 去年末 去年底 去年年底 去年年末 上年年末 上年度末 上一年末 年初",
    Cue.ON_YEAR: "同比 较同期 按年",
    Cue.ON_PERIOD: "环比 按季 按月",
    Cue.ONWARDS: "以来 以后 之后 起",
    Cue.FROM: "从 由 自",
    Cue.TO: "至 到",
    Cue.IN: "在",
    Cue.SAME_SPAN: "同期",
    Cue.OF: "的",
    Cue.VERSUS: "较 比 较之 对比 相较 相较于 相比于 相对于",
    Cue.COMPARED: "相比 相比较",
    Cue.WITH: "与 同 跟",
    Cue.AND: "和 及 以及 或 、",
    Cue.BUT: "但 但是 而 然而 且 并且 同时 不过 而且",
    Cue.WITHIN: "其中 中 当中",
    Cue.ALL: "均 都 始终 一直 皆",
    Cue.CAUSE: """主要系 主要是 主要由于 主要是由于 主要是因为 主要因 主要因为 主要原因 原因 由于 因为 因 系因 系由于 所致 原因是 原因为 得益于
        受益于 归因于 源于 缘于 受 随着 伴随着 伴随 主要受 受到""",
    Cue.RESULT: "导致 使得 带动 致使 造成 推动 拉动 拖累 从而 因此 表明 说明 显示 反映 使",
    Cue.SUPPOSE: "预计 预期 有望 将 将会 会 拟 力争 目标 可能 计划 预测",
    Cue.IF: "假如 假设 如果 若 剔除 扣除 不考虑 不含 模拟",
    Cue.FILLER: """分别 依次 实现 完成 取得 获得 发生 产生 出现 呈 呈现 保持 维持 有所 略有 大幅 小幅 明显 显著 快速 迅速 较快
        较高 较低 较大 较小 较多 较少 较好 较强 较弱 较为 比较 偏高 偏低 相对 基本 略 约 近 仅 已 已经 了 也 又 则 却 还 仍 共 于
        内 年 末 期末 年末 当期 当年 全年 期间内 截至 截止 止 进一步 继续 再度 相应 随之 同步 大 微 稍 可见 上表 来看 方面
        看出 可以 可知 根据 数据 情况 人民币 左右 以上 以下 达成 创 创下 对应 幅度 经营业绩 主要 综合 年度 期内 所 其余 此外 另外
        净流入 盈利 位居 位列 排名 排在 成为 稳健 强劲 高速 一定 程度 是否 速度 之间 间 合并 口径 报表 来到 回到 其后 随后 由高到低 从高到低 业绩 表现 计提 确认 台阶 大关 关口""",
}

_COUNT = r"(?P<count>\d{1,2}|[一二两三四五六七八九十]{1,3})"
_STEP = r"(?P<step>年|个?年度|个?季度?|个?月|个?报告期|期)"
# Phrases that hold a count, which is not one of the table's figures.
PATTERNS = {
    Cue.STREAK: [rf"连续第?{_COUNT}{_STEP}", rf"第?{_COUNT}{_STEP}连续", rf"{_COUNT}连(?=[增涨升降跌])"],
    Cue.SPAN: [
        rf"(?:最近|过去|近){_COUNT}{_STEP}(?:[及又]一期)?(?:以来|来|间|内|中)?",
        rf"(?<![\d.年第]){_COUNT}(?P<step>年|个季度|个月)(?:以来|来|间|中|(?=[新最复累年平]))",
    ],
    Cue.RANK: [
        r"(?:(?P<among>[\d,]{1,7})[家个](?:公司|企业|同业)?中的?(?:排名?|位[居列])?)?"
        r"第(?P<count>\d{1,5}|[一二三四五六七八九十]{1,3})(?:[大高位名]|(?=[,。;、]|$))"
    ],
}
# What prose calls an indicator, though no table would.
NAMES = {"revenue": "收入端 营收端 进账", "net_profit": "净利 纯利 净赚", "receivables": "应收 应收款"}
# Verdicts on a whole topic, by a key of `themes.KEYS`.
THEMES = {
    "profitability": "盈利能力 盈利水平 获利能力",
    "liquidity": "短期偿债能力 流动性",
    "solvency": "偿债能力 长期偿债能力",
    "leverage": "杠杆 杠杆水平 财务杠杆 杠杆率 负债水平",
    "efficiency": "营运能力 运营效率 营运效率 资产周转 周转能力 资产周转能力 周转效率",
}
STEPS = {"年": 12, "季": 3, "月": 1}
# After a row's name, a word with one of these names another quantity: 存货跌价准备. Others are adverbs.
QUANTITY_CHARACTERS = frozenset("率额费价量数款金本入出备期值息税比利损益债产销账耗薪单件人户购资用收付转项品务龄")
COMPANY_ENDINGS = ("科技", "股份", "食品", "集团", "公司", "银行", "航空", "电子", "实业", "控股", "药业", "能源")

REASONS = {
    "figure": "数字与表格不符",
    "direction": "方向与表格不符",
    "period": "这是{other}的数字",
    "indicator": "这是{other}的数字",
    "entity": "这是{other}的数字",
    "unit": "单位或数量级与表格不符",
    "points": "百分比与百分点混用",
    "comparison": "比较结果与表格不符",
    "superlative": "排序与表格不符",
    "trend": "走势与表格不符",
    "no_subject": "表格中没有这一项",
    "no_figure": "表格中没有{other}这个数字",
    "no_period": "表格中没有所需期间的数字",
    "which_period": "文中未写期间；这是{other}的数字",
    "close": "与表格接近，但按所写精度并不相符",
    "unclear": "表格不足以判断",
    "record": "表格未涵盖全部历史",
    "cause": "表格不能说明原因",
    "suppose": "这是预测或假设",
}
PHRASES = {
    "level": "{when}{name}为{figure}",
    "change": "{when}{name}{against}{change}",
    "share": "{name}占比",
    "share_of": "{name}占{whole}的比例",
    "multiple": "{name}对{whole}的倍数",
    "contribution": "{name}对总变动的贡献率",
    "attainment": "{name}预算完成率",
    "growth": "{name}增速",
    "average": "{name}平均值",
    "cagr": "{name}年均复合增长率",
    "of": "{entity}{name}",
    "highest": "最高的是：{level}",
    "lowest": "最低的是：{level}",
    "rank": "{name}在{count}项中排第{rank}位",
    "join": "；",
    "supported": "有据",
    "wrong": "有误",
    "unverifiable": "无法核实",
    "expected": "应为：",
    "summary": "共{claims}项陈述：{supported}项有据，{wrong}项有误，{unverifiable}项无法核实。",
}
