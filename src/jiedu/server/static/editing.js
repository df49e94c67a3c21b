// Lets a person reword any sentence of the report, and shows what the table says of their wording.
import { make, say, translate, worded } from "./words.js";

function finding(claim) {
  const item = make("li", { className: claim.verdict }, worded("b", claim.verdict), claim.text);
  if (claim.expected) item.append(worded("p", "expected", claim.expected));
  item.append(make("small", {}, [claim.reason, ...claim.cells.slice(0, 6)].filter(Boolean).join(" · ")));
  return item;
}

function findings(sentence, change) {
  const restore = Object.assign(worded("button", "restore"), { onclick: () => change(sentence, sentence.original) });
  const items = sentence.claims.map(finding);
  if (sentence.text && !items.length) items.push(make("li", { className: "unverifiable" }, worded("span", "untested")));
  const was = make("li", { className: "was" }, worded("span", "was", sentence.original), restore);
  return make("ul", { className: "findings", tabIndex: -1 }, ...items, was);
}

function openEditor(span, button, sentence, change) {
  document.querySelector(".editor")?.elements.cancel.click();
  const form = document.getElementById("editor").content.firstElementChild.cloneNode(true);
  const field = Object.assign(form.querySelector("textarea"), { value: sentence.text, ariaLabel: say("sentence") });
  translate(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    change(sentence, field.value.trim());
  };
  form.elements.cancel.onclick = () => {
    span.classList.remove("editing");
    form.remove();
    button.focus();
  };
  field.onkeydown = (event) => {
    // While Chinese is being composed, these keys belong to the input method.
    if (event.isComposing || event.keyCode === 229 || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") form.requestSubmit();
    else form.elements.cancel.click();
  };
  span.classList.add("editing");
  span.parentElement.after(form);
  field.focus();
}

// `sentences` are in the report's order; a deleted one has no text and no place in the report.
// `change(sentence, text)` is called with each new wording. Focus returns to the sentence `touched`.
export function makeEditable(report, sentences, change, touched) {
  const spans = [...report.querySelectorAll(".sentence")];
  const sections = report.querySelectorAll(".topic > div");
  for (const sentence of sentences) {
    let landing;
    if (sentence.text) {
      const span = spans.shift();
      const button = make("button", { className: "edit", ariaLabel: say("edit", sentence.text) });
      button.onclick = span.ondblclick = () => openEditor(span, button, sentence, change);
      span.classList.toggle("edited", sentence.claims !== null);
      span.after((landing = button));
    }
    if (sentence.claims) sections[sentence.section].append((landing = findings(sentence, change)));
    if (sentence.original === touched) landing.focus();
  }
}
