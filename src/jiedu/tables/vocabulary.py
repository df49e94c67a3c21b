"""The words by which tables say what their rows and columns are. Add a vendor's header here."""

import re
from functools import lru_cache
from typing import Literal

from jiedu.language.script import fold, has_han

ColumnRole = Literal[
    "period", "year", "quarter", "month", "week", "code", "company", "name", "industry", "dimension",
    "indicator", "measure", "unit", "flag", "remark", "numbering", "span", "ignored",
]  # fmt: skip
MeasureKind = Literal["value", "share", "growth", "change", "budget", "forecast", "attainment"]

TIME_ROLES = ("period", "year", "quarter", "month", "week")
RATES = ("share", "growth", "attainment")
AMOUNTS = ("value", "budget", "forecast", "change")  # Measures in the unit of what they measure.

# The first match wins. Headers are matched in lower case, without spaces, underscores or dots.
_ROLES: dict[ColumnRole, str] = {
    "flag": r"updateflag|更新标[识志]|reporttype|报表类型|typrep",
    "period": r"日期|时间|期间|期别|期次|周期|年月|月度|报告期间?|报告日期?|报表日期"
    r"|.{0,4}截[止至]日期?|会计期间|统计(时间|期间|日期|月份|周期|截止日期)"
    r"|所属期间?|账期|交易日期?|数据日期|date|time|datetime|timestamp|period|timeperiod|yearmonth|yyyymm"
    r"|accper"
    r"|(report(ing)?|end|stat|trade|asof|observation|ref|fiscal|data)(date|period)|fiscaldateending"
    r"|(period|year|quarter|month|week)end(ed|ing)?(date)?|w/[ec]"
    r"|week(of|commencing|beginning|start(ing)?)|学期|semester",
    "span": r"periodtype",
    "year": r"年|年份|(会计|财[政务]|统计|报告)?年度|财年|(fiscal|calendar|financial|report|f)?year|fy|yr",
    "quarter": r"季|季度|(fiscal)?quarter|qtr|q|half|半年",
    "month": r"月|月份|month|mth|monthname",
    "week": r"周|周次|周别|(iso|fiscal)?(week|wk)(no|number)?",
    "code": r"(股票|证券|公司|基金|企业|股份)?代[码号]|(ts|stock|security|secu|sec|company|wind|ths)?code"
    r"|ticker(symbol)?|symbol"
    r"|stkcd|companyid|isin",
    "company": r"(公司|企业|股票|证券|机构|银行|基金)(名称?|简称)?|单位名称|简称|上市公司|可比公司|主体"
    r"|航空公司|航司"
    r"|(company|entity|firm|issuer|bank|airline|carrier|stock|security|sec|short)(name)?(abbr)?",
    "name": r"名称|姓名|name",
    "industry": r"(所属|申万|证监会)?(一级)?行业(名称|分类)?|公司类型|orgtype"
    r"|(gics)?(industry|sector)(name)?",
    "indicator": r"(主要)?(财务|会计|报表|统计|经济|费用)?(项目|指标|科目|数据)(名称)?([/\\].*)?"
    r"|.*[/\\](项目|指标|科目)|资产"
    r"|负债[和及与].*权益.*|(line)?items?|(indicator|metric|account|variable|series|kpi|attribute)s?(name)?"
    r"|measure|naitem"
    r"|particulars|breakdown",
    "dimension": r"(地区|区域|省份?|省市|城市|国家|部门|门店|分公司|子公司|事业部|产品|品类|品牌|客户|渠道"
    r"|分部|业务|板块|机场|航线)(名称)?"
    r"|(region|area|province|state|city|country|department|store|branch|division|product|brand|customer"
    r"|channel|(?:invoice|order|po|job)(?:no|number|#)|发票号码?|订单号"
    r"|segment|airport|route|market|businessunit|geo|location)(name|of(residence|origin|birth))?",
    "measure": r"scenario|version|情景|版本",
    "unit": r"(计量|计算|金额|货币)?单位|币种|货币|unit|unitofmeasure|uom"
    r"|(reported|original)?currency(code)?",
    "remark": r"备注|摘要|说明|点评|评论|评语|评述|解读|正文|文本|.*(分析|原因|说明|点评)"
    r"|comments?|commentary|remarks?|analysis|narrative|text|explanation",
    "numbering": r"排?序号|行[次号数]|栏次|编号|附注.{0,3}|注释|排名|名次|位次"
    r"|n/c|nominal(code)?|#|no|nr|notes?|ref|id|idx|index|level0"
    r"|g/?laccount|account(no|number)|sku|(part|item|stock)(no|number)|barcode|货号|条码|row|line"
    r"|pos|rank(ing)?|unnamed:\d+",
    "ignored": r".*(编码|代码|编号)|.*(公告|披露|更新|上市|发布|成立|制表|起始)(日期?|时间)"
    r"|(f?ann|notice|update|pub|list|fill?ing|accepted|run|print|export|extract)date"
    r"|.*到期日期?|(lease|contract|tenancy|project|policy)(start|end)(date)?|maturitydate|expir(y|ation)(date)?|duedate"
    r"|(hire|join(ing)?|birth|inception)date|dateof(birth|hire|joining)|(入职|开业|起租|出生)(日期?|时间)"
    r"|(comp|end|opinion|osopinion)type|reportdatename|freq|.*flag|数据源"
    r"|是否.*|cik|gvkey|simfinid|(org|securitytype|indicator|series|country|account|item|gl|zip)code"
    r"|cum(ulative)?(%|percent(age)?|share)|累计(占比|比例|比重|百分比)"
    r"|(manager|employee|customer|product|order|user|site)id|(year)?founded|成立年份",
}
_ROLE_PATTERNS = [(role, re.compile(pattern)) for role, pattern in _ROLES.items()]

_AGAINST = (  # As in 本期比上年同期.
    r"(?:本报告期末?|本期末?|本年末?|累计)?"
    r"(?:[较比与]?(?:上年|去年|上期|上月|上季度?|年初|期初|同期)(?:同[期月]|度?年?末|度)?(?:相比)?)?"
)
# A budget with one of these words before it is for the whole year.
WHOLE_YEAR = r"(?<!半)年(?:度|(?=计划|预算|目标))|全年|年初|调整后?|批复|annual|full ?-?year|fy(?! ?'?\d)"
WHICH_BUDGET = rf"{WHOLE_YEAR}|original|initial|adopted|revised|amended|approved|final"
_MEASURES: dict[MeasureKind, str] = {
    "value": r"|金额|数值|数额|值|数|余额|发生额|数据|实际(数|值|金额|完成[数值额]?|发生额?)?|完成[数值额]?"
    r"|决算[数额]?|执行[数额]?|绝对[值量额数]|指标值|(comparison)?amounts?|values?|actuals?|act|outturn|reported"
    r"|achieved|balance|obsvalue|val|figure|\$",
    "budget": rf"({WHICH_BUDGET}|[月季]度?|monthly|quarterly|周|半年度?|考核)?"
    r"((预算|计划|目标|任务|定额)(数|值|额|金额)?"
    r"|budget(ed)?(amount)?|bud|target|plan(ned)?|quota|proposed|adopted|request(ed)?)(todate)?",
    "forecast": r"预[测计](数|值|完成数?|执行数?)?"
    r"|(previous|prior|last|original|latest|current|revised)?forecast"
    r"|fcst|guidance(low|high)?|projected|projection|estimate|outlook|consensus|(forecast|projected|estimated)outturn",
    "attainment": r"(预算|计划|目标)?(完成|达成|执行)(率|比例|进度|度)"
    r"|(完成|为|占).{0,3}(预算|计划|目标|任务)数?的?(比例)?%?"
    r"|attainment|achievement"
    r"|%?of(budget|plan|target)",
    "share": r"占比|比例|比重|构成|结构比?|份额|百分比|占.{1,14}(比例?|比重|百分比)|%|share|mix|percent(age)?"
    r"|(asa?)?(%|percent(age)?|share)of(total|(total|net)?(revenues?|sales))",
    "change": rf"{_AGAINST}(同比|环比)?(变动|变化|增减|增加|增长|增减变动)(额|金额|量|数|值)|差[异额](额|数)?"
    r"|[同环]比增加|δ|[较比](年初|期初|上年末|上月末?)|较?(预算|计划|目标|定额)差异|差[异额](实际减?预算|预算减?实际)"
    r"|\$(change|variance)|(over/?under|under/?over)(spend|budget)?"
    r"|(change|variance)\$|variance|var|diff(erence)?|delta|(var(iance)?)?(vs|to|with|from)(final|revised)?(budget|plan|target)"
    r"|amountchange",
    "growth": rf"{_AGAINST}(累计|实际|名义)?(同比|环比|(同比|环比)?(增长|增速|增幅|变动|变化|增减|增减变动"
    r"|涨跌|±)(率|比例|幅度?|比率|百分比)?)±?%?|差异率"
    r"|%?(yoy|qoq|mom|y/y|q/q|m/m|yearo(ver|n)year)?(%|percent(age)?|pct)?(change|chg|growth(rate)?"
    r"|increase/?(decrease)?)%?(yoy)?"
    r"|%?(yoy|qoq|mom|y/y|q/q|m/m|yearo(ver|n)year)%?|%var(iance)?|var(iance)?%"
    r"|%?vs(py|ly|prioryear|lastyear)%?|(over/?under|under/?over)(spend|budget)?%",
}
_MEASURE_PATTERNS = [(kind, re.compile(pattern)) for kind, pattern in _MEASURES.items()]

TOTAL = re.compile(
    r".*(合计|总计|小计|共计|总指数)|总[额数量值]|合并数|汇总|全[国省市区县镇行院校厂部班]|全?年级|全公司|全集团"
    r"|(公司|集团)?(总体|整体)|.+\(([合总小]计|(sub-?)?total)\)"
    r"|(grand |sub-? ?)?totals?( .*)?|.*[^,] total|sum|overall|all( [a-z]+s)?"
    r"|(city|county|state|district|company|firm|group|system)[- ]?wide|whole (city|county|company|group)"
    r"|net:? (likely|agree|satisfied|positive|favou?rable)|top[ -]?(2|two) box"
)
GRAND_TOTAL = re.compile(r"合计|总计|(grand )?totals?")
WHOLE_GROUP = re.compile(r"合计|总计|全[行市省国]|全公司|全集团|grand total")  # "Total" may be a company.
ELIMINATION = re.compile(r"抵[销消]|^(?:inter-?\w+ |\w+ (?:and|&) )?eliminations?$")
BRIDGE = re.compile(r"\b(?:ebit\w*|profit|revenue|sales|cash|margin|debt) (?:bridge|walk|waterfall)\b", re.I)
SUMMARY = re.compile(r"平均值?|均值|月均|累计|average|avg|mean|median|ytd|latest qtr")
LIFETIME = re.compile(
    r"(?:计划|项目)?总投资|概算|自?(?:开工|成立)以来|自开工|年度计划|since (?:inception|launch)", re.I
)
# Among percentages, such a row counts the people who were asked.
SAMPLE = re.compile(
    r"(?:(?:total|number of|no\. of) )?(?:respondents|responses|interviews|sample(?: size)?|base|n)"
    r"(?: ?\(.*\))?|.* \(n\)|(?:有效)?(?:样本|问卷|受访人?|受访者|调查人)[量数](?: ?[(（].*)?",
    re.I,
)
UNNAMED = {"zh": "数值", "en": "Value"}  # For figures that neither a header nor a title names.
# A span that ends today, over which a return is measured.
WINDOW = re.compile(
    r"(?:last |past |过去|最?近)?(?:\d\d? ?|one |three |five |ten |[一两二三五六十半])"
    r"(?:months?|years?|yrs?|个?月|年)(?: p\.?a\.?)?"
)
NOTE = re.compile(
    r"(注\d?|附注|备注|说明|(数据|资料)?来源|制表人?|填[表报]人|审核人?|.{0,6}负责人|法定代表人|notes?"
    r"|sources?)\s*[:：]|[*#]\s*\S.{12}|\(\d\) .{20}"
)
DEFAULT_SHEET = re.compile(r"(sheet|worksheet|工作表|table|data|数据|page) ?\d*|.*\(\d\)|.*(copy|副本)")
# Whose figures they are, within one company.
SCOPE = re.compile(
    r"合并.{0,2}|母公司.{0,2}|本?集团|本?公司|本行|调整[前后]|group|company|parent|consolidated|(un)?audited"
    r"|(as )?restated"
)
_QUANTITY = re.compile(
    r"收入|营收|成本|利润|毛利|费|资产|负债|权益|现金|收益|税|款|存货|销售|产值|亏损|人口|面积|价|(?:总|计划|完成)投资"
    r"|(?:[率额量数值]|进度)$"
    r"|revenue|sales|costs?\b|profit|income|margin|expense|assets|liabilit|equity|cash|earnings|ebit|tax|debt"
    r"|price"
    r"|ratio|\brate\b|volume|turnover|headcount|employees|population"
    r"|\b(eps|roe|roa|gdp|units|orders|number)\b"
)
# An amount of money is known by its head noun: "Cost of sales" is one, and "Sales staff" is not.
_AMOUNT_ZH = re.compile(
    r"^(?:应[收付交]|预[收付]|收到|支付)|(?:收入|营收|销售|成本|利润|毛利|费用?|资产|负债|债务|权益|收益|税|款项?|存货"
    r"|[产市增价总净原]值|增加值|亏损|损[失益]|[支开]出|开支|薪酬?|工资|[额金债息]|投[资入]|[资股]本|公积|准备|折旧"
    r"|摊销|减值|股利|分红|补[助贴]|预算|优惠|扣除|期[初末]数|结[余存]|盈[利余]|现金流量?|流[入出]|融资|采购"
    r"|[实已未欠][收付缴]|gmv|gdp|ebit(?:da)?)(?:[合总小]计)?$"
)
_AMOUNT_EN = re.compile(
    r"(?:revenue|sale|cost|profit|income|expense|expenditure|spend(?:ing)?|asset|liabilit(?:y|ie)|equity|cash"
    r"|flow|earning|ebit[a-z]*|tax(?:e|ation)?|debt|loss(?:e)?|gain|fee|(?:re)?payment|payable|receivable|receipt"
    r"|capital|investment|dividend|interest|depreciation|amorti[sz]ation|impairment|charge|borrowing|loan|lease"
    r"|salar(?:y|ie)|wage|rent|payroll|compensation|benefit|budget|balance|provision|reserve|proceed|purchase"
    r"|value|amount|fund(?:ing)?|grant|donation|premium|billing|overhead|surplus|deficit|margin|turnover"
    r"|contribution|claim|result|inventor(?:y|ie)|obligation|deposit|[am]rr|gmv|[co]a?pex|fcf|nav|aum|price"
    r"|royalt(?:y|ie)|commission|lending|financing|subsid(?:y|ie)|refund|repurchase|buyback|legac(?:y|ie)"
    r"|acquisition|disposal|advance|freight|fuel)s?"
)
_AFTER_HEAD = re.compile(
    r",| - | (?:of|at|for|from|in|on|to|by|before|after|under|with|paid|received|outstanding)\b| net$"
)
COMPANY = re.compile(
    r"(?<![母子分本各该市])公司$|(?<!本)集团$|股份$|(?<!^商业)(?<!中央)(?<!同业)银行$"
    r"|\b(?i:inc|ltd|limited|corp|corporation|plc|llc|gmbh|holdings)\b\.?$"
    r"| (Co\.?|AG|S\.?A\.?|N\.?V\.?|Group)$"
)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_.()-]", "", fold(text))


@lru_cache(maxsize=4096)
def role_of(header: str) -> ColumnRole | None:
    """What a header says that its column holds."""
    word = _squeezed(header)[:60]
    return next((role for role, pattern in _ROLE_PATTERNS if pattern.fullmatch(word)), None)


@lru_cache(maxsize=4096)
def measure_kind(measure: str) -> MeasureKind | None:
    """What a sub-column such as 占比 or "Budget" holds. None if it is a quantity, such as 收入."""
    word = _squeezed(measure)[:60]
    word = re.sub(r"(fy)?(19|20)\d\d(年度?)?|versus|(?<=\d)(vs|to|over|/|[较比])", "", word) or word
    return next((kind for kind, pattern in _MEASURE_PATTERNS if pattern.fullmatch(word)), None)


@lru_cache(maxsize=4096)
def is_amount_name(label: str) -> bool:
    name = re.sub(r" ?\(.*?\)", "", fold(label).replace("_", " ")).strip()
    if has_han(name):
        return any(_AMOUNT_ZH.search(part) for part in re.split(r"[-—:及和与、]", name))
    if re.search(r"order (?:intake|backlog|book)$|(?:financial|exceptional|special) items$", name):
        return True
    name = name.replace("buy-back", "buyback")
    conjuncts = re.split(r" and | & |: ", _AFTER_HEAD.split(name)[0])
    return any(_AMOUNT_EN.fullmatch(word) for part in conjuncts for word in re.findall(r"[a-z]+", part)[-1:])


def name_quantities(labels: list[str]) -> bool:
    """Whether labels read like indicators (收入, "Net profit") rather than like things that have them."""
    return (
        2 * sum(bool(_QUANTITY.search(fold(label).replace("_", " "))) for label in labels) >= len(labels) > 0
    )
