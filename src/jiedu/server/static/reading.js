// How a table was read, from the reply of /v1/inspect.
import { make, worded } from "./words.js";

const SHOWN = 300;

function listing(headings, rows) {
  const head = make("tr", {}, ...headings.map((key) => worded("th", key)));
  const body = rows.slice(0, SHOWN).map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  return make("table", { className: "listing" }, make("thead", {}, head), make("tbody", {}, ...body));
}

export function summary(reading) {
  const counted = ["entities", "indicators", "periods"].filter((key) => reading[key].length > 1);
  const parts = counted.map((key) => worded("span", key, reading[key].length.toLocaleString()));
  if (reading.warnings.length) parts.push(worded("span", "warnings", reading.warnings.length));
  return parts.flatMap((part) => [" · ", part]).slice(1);
}

export function detail({ warnings, blocks, indicators }) {
  const figure = (value) => value?.toLocaleString("en", { maximumFractionDigits: 4 }) ?? "–";
  return [
    ...warnings.map((warning) => make("p", { className: "warning" }, warning)),
    listing(
      ["range", "layout", "headerRow"],
      blocks.map((block) => [block.range, worded("span", block.layout), block.header_rows.join(", ")]),
    ),
    listing(
      ["indicator", "cell", "printed", "unit", "value"],
      indicators.map((row) => [`${row.name} ${row.measure}`, row.cell, row.printed, row.unit, figure(row.value)]),
    ),
  ];
}
