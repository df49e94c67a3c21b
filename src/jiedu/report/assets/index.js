// Filters the index, and shows the report that the address names.
const STEP = 100;
const index = document.getElementById("index");
const reports = document.getElementById("reports");
const back = document.getElementById("back");
const [filter, more] = [index.querySelector("input"), index.querySelector("button")];
const packs = document.querySelectorAll('script[type="application/gzip"]');
const fold = (text) => text.normalize("NFKC").toLowerCase();
const rows = [...index.querySelectorAll("tbody tr")].map((row) => ({
  row,
  text: fold([...row.cells].slice(1).map((cell) => cell.textContent).join(" ")),
}));
let room = STEP;
let lastRead = null;

function list() {
  const terms = fold(filter.value).split(/\s+/);
  let matches = 0;
  for (const { row, text } of rows) row.hidden = !terms.every((term) => text.includes(term)) || ++matches > room;
  more.hidden = matches <= room;
  document.getElementById("no-match").hidden = matches > 0;
}

async function unpack(place) {
  const size = Number(reports.dataset.packSize);
  const bytes = Uint8Array.from(atob(packs[Math.floor(place / size)].textContent), (c) => c.charCodeAt(0));
  const articles = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  // The articles were escaped when the file was written.
  reports.innerHTML = `<div id="report-${place + 1}">${articles[place % size]}</div>`;
}

async function open() {
  const place = Number(location.hash.match(/^#report-(\d+)$/)?.[1]) - 1;
  const isReport = place in rows;
  if (isReport && packs.length) await unpack(place);
  for (const report of reports.children) report.hidden = `#${report.id}` !== location.hash;
  reports.classList.toggle("whole", !isReport && !packs.length);
  index.hidden = isReport;
  back.hidden = !isReport;
  if (isReport) {
    lastRead = rows[place].row.querySelector("a");
    reports.focus();
    scrollTo(0, 0);
  } else lastRead?.focus();
}

filter.addEventListener("input", list);
more.addEventListener("click", () => {
  room += 5 * STEP;
  list();
});
addEventListener("hashchange", open);
list();
open();
