// Shows the page that the address names, or the topics that match the search.
const search = document.getElementById("search");
const results = document.getElementById("results");
const pages = [...document.querySelectorAll("main > article")];
const fold = (text) => text.normalize("NFKC").toLowerCase();
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const texts = (page, selector) => [...page.querySelectorAll(selector)].map((node) => node.textContent);

// A topic's own label counts for more than its words, and its words for more than its passages.
const topics = [...document.querySelectorAll(".topic-page")].map((page) => ({
  page,
  fields: [...texts(page, "h1"), texts(page, ".word").join(" · "), ...texts(page, "blockquote p")],
}));

function show(shown) {
  pages.forEach((page) => (page.hidden = page !== shown));
}

function followAddress() {
  const page = pages.find((page) => `#${page.id}` === location.hash) ?? document.getElementById("overview");
  show(page);
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.hash === `#${page.id}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    link.classList.toggle("open", isCurrent || !!link.nextElementSibling?.querySelector(`[href="#${page.id}"]`));
  }
  return page;
}

function snippet(text, term) {
  const plain = fold(text).length === text.length ? text : fold(text); // So that places in both agree.
  const at = fold(plain).indexOf(term);
  if (at < 0) return [plain.slice(0, 140)];
  const [from, end] = [Math.max(0, at - 50), at + term.length];
  const mark = make("mark", { textContent: plain.slice(at, end) });
  return [from ? "…" : "", plain.slice(from, at), mark, plain.slice(end, end + 90), plain[end + 90] ? "…" : ""];
}

function find() {
  const terms = fold(search.value).split(/\s+/).filter(Boolean);
  if (!terms.length) return followAddress();
  const hits = topics
    .filter(({ fields }) => terms.every((term) => fold(fields.join("\n")).includes(term)))
    .map((topic) => ({ ...topic, field: topic.fields.findIndex((text) => fold(text).includes(terms[0])) }))
    .sort((a, b) => a.field - b.field);
  const items = hits.map(({ page, fields, field }) => {
    const [item, context] = [make("li"), make("p")];
    context.append(...snippet(fields[field || 1], terms[0]));
    const place = make("small", { textContent: texts(page, ".masthead p")[0] });
    item.append(make("a", { href: `#${page.id}`, textContent: fields[0] }), place, context);
    return item;
  });
  results.querySelector("ul").replaceChildren(...items);
  const status = results.querySelector("[role=status]");
  status.textContent = hits.length ? `${hits.length} / ${topics.length}` : status.dataset.none;
  show(results);
}

function open() {
  const page = followAddress();
  page.scrollIntoView();
  page.focus({ preventScroll: true });
}

search.addEventListener("input", find);
addEventListener("hashchange", open);
// A link to the page that was open before the search changes no address.
addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && open());
followAddress();
