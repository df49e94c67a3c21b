// The form that says what to write: entity, period, length, language and topics.
import { make, worded } from "./words.js";

const $ = (id) => document.getElementById(id);
export const choices = $("choices");
const { entity, period } = choices.elements;
const topicBoxes = () => [...$("topics").querySelectorAll("input")];
const isFiltered = () => topicBoxes().some((box) => !box.checked);
export const options = (names) => names.map((name) => new Option(name, name));

export function offer(reading) {
  const entities = reading.ranking || reading.pairs ? [] : reading.entities;
  $("entities").replaceChildren(...options(entities));
  $("entity-field").hidden = $("scope").hidden = entities.length < 2;
  $("everyone").checked = false;
  $("everyone-label").replaceChildren(worded("span", "everyone", entities.length.toLocaleString()));
  entity.placeholder = entities.length > 1 ? entities[0] : "";
  if (!entities.includes(entity.value)) entity.value = "";
  const latest = Object.assign(worded("option", "latest"), { value: "" });
  period.replaceChildren(latest, ...options(reading.periods).reverse());
  $("topics").replaceChildren();
}

// A report on some topics cannot say what the others are. Boxes that are still right keep their focus.
export function offerTopics(topics) {
  if (!isFiltered() && topics.join() !== topicBoxes().map((box) => box.value).join()) {
    const box = (value) => make("input", { type: "checkbox", name: "topic", value, checked: true });
    $("topics").replaceChildren(...topics.map((topic) => make("label", {}, box(topic), ` ${topic}`)));
  }
  $("topic-field").hidden = topicBoxes().length < 2;
}

export function chosen(everyone = false) {
  const fields = new FormData(choices);
  if (!isFiltered()) fields.delete("topic"); // Another period or length may bring other topics.
  fields.set("entity", everyone ? "" : entity.value.trim() || entity.placeholder);
  return [...fields];
}

export function onChoice(rewrite) {
  choices.onchange = ({ target }) => {
    if (target.name === "topic" && !topicBoxes().some((box) => box.checked)) target.checked = true;
    if (["lang", "entity"].includes(target.name)) $("topics").replaceChildren();
    rewrite();
  };
}
