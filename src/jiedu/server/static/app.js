// The page: take a file, show how it was read, write the report, and download it.
import { post } from "./client.js";
import { makeEditable } from "./editing.js";
import { detail, summary } from "./reading.js";
import { make, say, switchLanguage, translate, worded } from "./words.js";

const $ = (id) => document.getElementById(id);
const [corrections, choices] = [$("corrections"), $("choices")];
const { entity, period } = choices.elements;
let file = null;
let edits = []; // {id, original, text, view}: `view` is the choices under which it last applied.
let shown = null; // The id of the commentary on the page.
let unsaved = false;
let pending = Promise.resolve();
let turn = 0; // A slow reply to an earlier request must not replace the reply to a later one.

// Runs one step, and shows its progress and any refusal. The step checks `isLatest` after each wait.
async function attempt(step, onRefusal = () => {}) {
  const own = ++turn;
  const isLatest = () => own === turn;
  $("status").textContent = say("working");
  $("report").ariaBusy = "true";
  try {
    const running = step(isLatest);
    pending = running.catch(() => {});
    await running;
    if (isLatest()) $("problem").hidden = true;
  } catch (error) {
    if (!isLatest()) return;
    $("problem").replaceChildren(worded("b", say(error.code) ? error.code : "failed"), make("p", {}, error.message));
    $("problem").hidden = false;
    $("problem").scrollIntoView({ block: "nearest" });
    onRefusal(error);
  }
  if (isLatest()) [$("status").textContent, $("report").ariaBusy] = ["", "false"];
}

const tableFields = () => [["table", file], ...new FormData(corrections)];

function reportFields(everyone = false) {
  const chosen = new FormData(choices);
  // With every topic ticked, ask for no topic, so that another period may bring others.
  if (!$("topics").querySelector("input:not(:checked)")) chosen.delete("topic");
  chosen.set("entity", everyone || $("entity-field").hidden ? "" : entity.value.trim() || entity.placeholder);
  return [...tableFields(), ...chosen];
}

const viewOf = (fields) => JSON.stringify(fields.filter(([name]) => name !== "entity"));

function clearReport() {
  $("report").replaceChildren();
  $("downloads").hidden = true;
}

async function showReport(isLatest, touched) {
  const fields = reportFields();
  const preview = await (await post("preview", [...fields, ["edits", JSON.stringify(edits)]])).json();
  if (!isLatest()) return;
  $("report").innerHTML = preview.html; // The server has escaped everything that came from the file.
  $("downloads").hidden = false;
  shown = preview.id;
  const isFiltered = fields.some(([name]) => name === "topic");
  if (!isFiltered && preview.topics.join() !== [...$("topics").querySelectorAll("input")].map((box) => box.value).join()) {
    const box = (value) => make("input", { type: "checkbox", name: "topic", value, checked: true });
    $("topics").replaceChildren(...preview.topics.map((topic) => make("label", {}, box(topic), ` ${topic}`)));
  }
  $("topic-field").hidden = $("topics").children.length < 2;
  const own = edits.filter((edit) => edit.id === preview.id);
  for (const edit of own) edit.view = preview.sentences.some((s) => s.original === edit.original) && viewOf(fields);
  const aside = own.filter((edit) => !edit.view).length;
  $("aside").replaceChildren(aside ? worded("span", "aside", aside) : "");
  const change = ({ original }, text) => {
    edits = edits.filter((edit) => edit.id !== preview.id || edit.original !== original);
    if (text !== original) edits.push({ id: preview.id, original, text });
    unsaved = edits.length > 0;
    attempt((isLatest) => showReport(isLatest, original));
  };
  makeEditable($("report"), preview.sentences, change, touched);
}

function showReading(reading) {
  $("reading-summary").replaceChildren(...summary(reading));
  $("reading-detail").replaceChildren(...detail(reading));
  const entities = reading.ranking || reading.pairs ? [] : reading.entities;
  if (!corrections.elements.sheet.value) $("sheets").replaceChildren(...reading.sheets.map((name) => new Option(name, name)));
  $("entities").replaceChildren(...entities.map((name) => new Option(name, name)));
  $("entity-field").hidden = $("scope").hidden = entities.length < 2;
  $("everyone-label").replaceChildren(worded("span", "everyone", entities.length.toLocaleString()));
  entity.placeholder = entities[0] ?? "";
  if (!entities.includes(entity.value)) entity.value = "";
  const latest = Object.assign(worded("option", "latest"), { value: "" });
  period.replaceChildren(latest, ...reading.periods.map((name) => new Option(name, name)).reverse());
}

function read() {
  const step = async (isLatest) => {
    const reading = await (await post("inspect", tableFields())).json();
    if (!isLatest()) return;
    showReading(reading);
    $("topics").replaceChildren();
    choices.hidden = choices.inert = false;
    await showReport(isLatest);
  };
  choices.inert = true;
  for (const id of ["reading-summary", "reading-detail"]) $(id).replaceChildren();
  return attempt(step, (error) => {
    clearReport();
    choices.hidden = !$("reading-detail").hasChildNodes();
    if (["ambiguous", "no-data", "bad-option"].includes(error.code)) $("reading").open = true;
  });
}

async function take(chosen) {
  if (!chosen || (unsaved && !confirm(say("loseEdits")))) return;
  // A copy in memory still uploads after the person saves the original again in Excel.
  file = await chosen.arrayBuffer().then((bytes) => new File([bytes], chosen.name), () => new File([], chosen.name));
  [edits, unsaved] = [[], false];
  corrections.reset();
  choices.hidden = true;
  clearReport();
  entity.value = $("file").value = "";
  $("everyone").checked = false;
  $("welcome").hidden = true;
  $("desk").hidden = false;
  $("file-name").textContent = file.name;
  $("file-name").focus();
  await read();
}

async function download(format) {
  const everyone = $("everyone").checked;
  const fields = reportFields(everyone);
  const kept = edits.filter((edit) => edit.view === viewOf(fields) && (everyone || edit.id === shown));
  const template = (format === "docx" && $("template").files[0]) || "";
  fields.push(["format", format], ["edits", JSON.stringify(kept)], ["template", template]);
  const response = await post("write", fields);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const link = make("a", { href: URL.createObjectURL(await response.blob()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  unsaved = kept.length < edits.length;
}

addEventListener("click", async ({ target }) => {
  const { pick, example, format } = target.dataset ?? {};
  if (pick) $(pick).click();
  // A download waits for the report that it is of, which a click away from a field may just have asked for.
  if (format) pending.then(() => attempt(() => download(format)));
  if (example) take(new File([await (await fetch(`examples/${example}`)).blob()], example));
});
$("file").onchange = () => take($("file").files[0]);
$("template").onchange = () => ($("template-name").textContent = $("template").files[0]?.name);
$("switch").onclick = switchLanguage;
corrections.onchange = read;
choices.onchange = ({ target }) => {
  if (target.name === "topic" && !$("topics").querySelector(":checked")) return (target.checked = true);
  if (["lang", "entity"].includes(target.name)) $("topics").replaceChildren();
  attempt(showReport, clearReport);
};
corrections.onsubmit = choices.onsubmit = (event) => event.preventDefault();

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") take(event.dataTransfer.files[0]);
  });
}
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
translate();
