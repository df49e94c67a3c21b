// The page's own words, in English and Chinese.
const WORDS = {
  otherLanguage: ["中文", "English"],
  headline: ["From a spreadsheet to commentary", "把表格写成解读"],
  promise: [
    "jiedu reads your figures and says what they mean. Every number in the text leads back to its cell.",
    "jiedu 读懂表中的数字，写出有判断、有依据的分析。文中每个数字都能追溯到单元格。",
  ],
  drop: ["Drop a spreadsheet here", "将表格拖到这里"],
  choose: ["Choose a file", "选择文件"],
  kinds: ["xlsx, xls, ods, csv or tsv. The server does not keep your file.", "支持 xlsx、xls、ods、csv、tsv。服务器不保存您的文件。"],
  orTry: ["Or try an invented example:", "或试用虚构的示例："],
  exampleZh: ["Chinese statements", "中文财务报表"],
  exampleEn: ["English statements", "英文财务报表"],
  exampleAir: ["Airline traffic", "航空运量"],
  another: ["Change file", "更换文件"],
  download: ["Download", "下载"],
  template: ["Word template…", "Word 模板…"],
  aside: [
    "Edits set aside: {}. Their sentences are not in this version; go back to your earlier choices to see them.",
    "有{}处修改的原句不在当前版本中，暂未采用；改回先前的选项即可恢复。",
  ],
  everyone: ["all {}", "全部{}个"],
  howRead: ["How it was read", "识别结果"],
  entities: ["{} entities", "{}个主体"],
  indicators: ["{} indicators", "{}项指标"],
  periods: ["{} periods", "{}个期间"],
  warnings: ["warnings: {}", "{}条提示"],
  range: ["Range", "区域"],
  "periods across": ["Periods across", "期间横排"],
  "periods down": ["Periods down", "期间竖排"],
  "no periods": ["No periods", "没有期间"],
  indicator: ["Indicator", "指标"],
  cell: ["Latest cell", "最新单元格"],
  printed: ["As written", "原文"],
  value: ["Read as", "读作"],
  correct: ["If any of this is wrong, correct it here.", "如识别有误，请在此更正。"],
  auto: ["Automatic", "自动识别"],
  sheet: ["Sheet", "工作表"],
  headerRow: ["Header row", "表头所在行"],
  layout: ["Layout", "版式"],
  ranking: ["One ranking", "各行为一个排名"],
  panel: ["Many entities", "各行为不同主体"],
  unit: ["Unit", "单位"],
  unitHint: ["e.g. USD million", "如：万元"],
  defaultPeriod: ["Period, if unstated", "表中未写明的期间"],
  periodHint: ["e.g. 2024H1", "如：2024H1"],
  basis: ["Quarters and months", "季度、月度口径"],
  ytd: ["Year to date", "年初至今累计"],
  single: ["Single periods", "单期"],
  dateOrder: ["Dates", "日期顺序"],
  dmy: ["Day first", "日/月/年"],
  mdy: ["Month first", "月/日/年"],
  decimal: ["Numbers", "数字写法"],
  encoding: ["Encoding", "编码"],
  entity: ["Entity", "主体"],
  period: ["Period", "期间"],
  latest: ["Latest", "最新"],
  length: ["Length", "篇幅"],
  short: ["Short", "简短"],
  normal: ["Normal", "适中"],
  long: ["Long", "详细"],
  language: ["Language", "语言"],
  asTable: ["Table’s", "同表格"],
  topics: ["Topics", "主题"],
  working: ["Working…", "正在处理…"],
  edit: ["Edit: {}", "修改：{}"],
  sentence: ["Your wording", "修改后的句子"],
  keep: ["Check and keep", "核对并保留"],
  cancel: ["Cancel", "取消"],
  was: ["Was: {}", "原句：{}"],
  restore: ["Restore", "恢复"],
  supported: ["Supported", "有依据"],
  wrong: ["Wrong", "有误"],
  unverifiable: ["Unverifiable", "无法核实"],
  expected: ["The table gives: {}", "应为：{}"],
  untested: ["This states nothing that the table can test.", "这句话没有可用表格核对的内容。"],
  loseEdits: ["Your edits have not been downloaded. Discard them?", "您的修改尚未下载，确定放弃吗？"],
  token: ["This server needs its access token", "请输入此服务器的访问令牌"],
  go: ["Continue", "继续"],
  // Headings for the server's error codes.
  failed: ["That did not work", "操作未成功"],
  unreadable: ["This file could not be read", "无法读取此文件"],
  "no-data": ["No figures were found", "未找到可用的数据"],
  ambiguous: ["This table can be read in more than one way. Choose below.", "此表有多种读法，请在下方选择"],
  "too-large": ["This file is too large", "文件过大"],
  "bad-option": ["One of the choices does not fit this table", "所选选项不适用于此表"],
  offline: [
    "The server did not reply. Check that jiedu is still running.",
    "服务器没有响应，请确认 jiedu 仍在运行。",
  ],
};

let language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const say = (key, value) => WORDS[key]?.[language === "zh" ? 1 : 0].replace("{}", () => value);

export function translate(root = document) {
  document.documentElement.lang = language;
  root.querySelectorAll("[data-say]").forEach((node) => (node.textContent = say(node.dataset.say, node.dataset.value)));
  root.querySelectorAll("[data-hint]").forEach((node) => (node.placeholder = say(node.dataset.hint)));
}

export function switchLanguage() {
  language = localStorage.language = language === "zh" ? "en" : "zh";
  translate();
}

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// An element whose text follows the page's language.
export function worded(tag, key, value = "") {
  const node = make(tag, {}, say(key, value));
  Object.assign(node.dataset, { say: key, value });
  return node;
}
