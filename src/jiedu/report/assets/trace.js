// Shows a figure's formula, and lights its cells, on hover or focus. Text is only ever set as text.
const SHOWN_CELLS = 6;
const tip = Object.assign(document.createElement("div"), { className: "tip", id: "tip", hidden: true });
tip.setAttribute("role", "tooltip");
document.body.append(tip);
let traced = null;

function append(parent, tag, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
}

function trace(figure) {
  if (figure === traced) return;
  traced?.removeAttribute("aria-describedby");
  document.querySelectorAll(".lit").forEach((cell) => cell.classList.remove("lit"));
  tip.hidden = true;
  traced = figure;
  if (!figure) return;

  const addresses = JSON.parse(figure.dataset.cells);
  const all = [...figure.closest(".report").querySelectorAll("[data-cell]")];
  const cells = new Map(all.map((cell) => [cell.dataset.cell, cell]));
  addresses.forEach((address) => cells.get(address)?.classList.add("lit"));
  if (cells.has(addresses[0])) reveal(cells.get(addresses[0]));
  if (figure instanceof HTMLElement) explain(figure, addresses, cells);
}

// Scrolls the panel of cells and never the page, which would move the figure from under the pointer.
function reveal(cell) {
  const place = cell.getBoundingClientRect();
  const panel = cell.closest(".sources");
  const box = panel.getBoundingClientRect();
  const bottom = Math.min(box.bottom, innerHeight);
  if (place.top < box.top || place.bottom > bottom) panel.scrollTop += place.top - (box.top + bottom) / 2;
  const grid = cell.closest(".grid");
  const { left, right } = grid.getBoundingClientRect();
  if (place.left < left || place.right > right) grid.scrollLeft += place.right - right;
}

function explain(figure, addresses, cells) {
  // The title serves readers without scripts. Here it would be a second tooltip.
  figure.dataset.tip ??= figure.title;
  figure.removeAttribute("title");
  tip.replaceChildren();
  figure.dataset.tip.split("\n").forEach((line) => append(tip, "p", line));
  const list = addresses.length && append(tip, "ul");
  for (const address of addresses.slice(0, SHOWN_CELLS)) {
    const item = append(list, "li");
    append(item, "span", address);
    append(item, "span", cells.get(address)?.textContent);
  }
  if (addresses.length > SHOWN_CELLS) append(list, "li", `… +${addresses.length - SHOWN_CELLS}`);

  Object.assign(tip.style, { left: 0, top: 0 });
  tip.hidden = false;
  const box = figure.getBoundingClientRect();
  const centred = (box.left + box.right - tip.offsetWidth) / 2;
  const left = Math.max(8, Math.min(centred, document.documentElement.clientWidth - tip.offsetWidth - 8));
  const fitsBelow = box.bottom + tip.offsetHeight + 16 < innerHeight;
  const top = fitsBelow ? box.bottom + 6 : box.top - tip.offsetHeight - 6;
  Object.assign(tip.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px` });
  figure.setAttribute("aria-describedby", tip.id);
}

const figureAt = (element) => element?.closest?.("[data-cells]") ?? null;
addEventListener("mouseover", (event) => trace(figureAt(event.target) ?? figureAt(document.activeElement)));
addEventListener("focusin", (event) => trace(figureAt(event.target)));
addEventListener("focusout", () => trace(null));
addEventListener("keydown", (event) => event.key === "Escape" && trace(null));
