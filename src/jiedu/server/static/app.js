// The page: take a file, show how it was read, write the report, and download it.
import { choices, chosen, offer, offerTopics, onChoice, options } from "./choices.js";
import { post } from "./client.js";
import { makeEditable } from "./editing.js";
import { detail, summary } from "./reading.js";
import { make, say, switchLanguage, translate, worded } from "./words.js";

const $ = (id) => document.getElementById(id);
const corrections = $("corrections");
let file = null;
let shown = null; // The id of the commentary on the page.
let edits = []; // {id, original, text, view}: `view` is the choices under which it last applied.
let unsaved = false;
let pending = Promise.resolve();
let turn = 0; // A slow reply to an earlier request must not replace the reply to a later one.

const tableFields = () => [["table", file], ...new FormData(corrections)];
const viewOf = (fields) => JSON.stringify(fields.filter(([name]) => name !== "entity"));

// Runs one step, and shows its progress and any refusal. The step checks `isLatest` after each wait.
async function attempt(step, onRefusal = () => {}) {
  const own = ++turn;
  const isLatest = () => own === turn;
  $("status").textContent = say("working");
  $("report").ariaBusy = "true";
  const error = await (pending = step(isLatest).catch((error) => error));
  if (!isLatest()) return;
  $("status").textContent = "";
  $("report").ariaBusy = "false";
  $("problem").hidden = !error;
  if (!error) return;
  $("problem").replaceChildren(worded("b", say(error.code) ? error.code : "failed"), make("p", {}, error.message));
  $("problem").scrollIntoView({ block: "nearest" });
  onRefusal(error);
}

function clearReport() {
  $("report").replaceChildren();
  $("aside").replaceChildren();
  $("downloads").hidden = true;
}

function reword({ original }, text) {
  edits = edits.filter((edit) => edit.id !== shown || edit.original !== original);
  if (text !== original) edits.push({ id: shown, original, text });
  unsaved = edits.length > 0;
  attempt((isLatest) => showReport(isLatest, original));
}

async function showReport(isLatest, touched) {
  const fields = [...tableFields(), ...chosen()];
  const preview = await (await post("preview", [...fields, ["edits", JSON.stringify(edits)]])).json();
  if (!isLatest()) return;
  shown = preview.id;
  $("report").innerHTML = preview.html; // The server has escaped everything that came from the file.
  $("downloads").hidden = false;
  offerTopics(preview.topics);
  makeEditable($("report"), preview.sentences, reword, touched);

  const originals = preview.sentences.map((sentence) => sentence.original);
  const own = edits.filter((edit) => edit.id === shown);
  for (const edit of own) edit.view = originals.includes(edit.original) && viewOf(fields);
  const aside = own.filter((edit) => !edit.view).length;
  $("aside").replaceChildren(aside ? worded("span", "aside", aside) : "");
}

async function showReading(isLatest) {
  const reading = await (await post("inspect", tableFields())).json();
  if (!isLatest()) return;
  $("reading-summary").replaceChildren(...summary(reading));
  $("reading-detail").replaceChildren(...detail(reading));
  if (!corrections.elements.sheet.value) $("sheets").replaceChildren(...options(reading.sheets));
  offer(reading);
  choices.hidden = choices.inert = false;
  await showReport(isLatest);
}

function read() {
  choices.inert = true;
  attempt(showReading, (error) => {
    clearReport();
    choices.hidden = choices.inert;
    if (choices.hidden) ["reading-summary", "reading-detail"].forEach((id) => $(id).replaceChildren());
    if (["ambiguous", "no-data", "bad-option"].includes(error.code)) $("reading").open = true;
  });
}

async function take(picked) {
  if (!picked || (unsaved && !confirm(say("loseEdits")))) return;
  // A copy in memory still uploads after the person saves the original again in Excel.
  file = new File([await picked.arrayBuffer().catch(() => "")], picked.name);
  [edits, unsaved] = [[], false];
  corrections.reset();
  clearReport();
  $("file").value = "";
  $("welcome").hidden = choices.hidden = true;
  $("desk").hidden = false;
  $("file-name").textContent = file.name;
  $("file-name").focus();
  read();
}

async function download(format) {
  const everyone = $("everyone").checked;
  const fields = [...tableFields(), ...chosen(everyone)];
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
  if (example) take(new File([await (await fetch(`examples/${example}`)).blob()], example));
  // This very click, by leaving a field, may have asked for a new report. The download waits for it.
  if (format) pending.then(() => attempt(() => download(format)));
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") take(event.dataTransfer.files[0]);
  });
}
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
$("file").onchange = () => take($("file").files[0]);
$("template").onchange = () => ($("template-name").textContent = $("template").files[0]?.name);
$("switch").onclick = switchLanguage;
corrections.onchange = read;
corrections.onsubmit = choices.onsubmit = (event) => event.preventDefault();
onChoice(() => attempt(showReport, clearReport));
translate();
