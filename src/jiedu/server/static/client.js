// Calls to the service. It keeps nothing between them, so each call sends the file again.
import { say } from "./words.js";

export class Refusal extends Error {
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

function askForToken() {
  const dialog = document.getElementById("sign-in");
  dialog.returnValue = "";
  dialog.querySelector("form").reset();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue && dialog.querySelector("input").value), { once: true });
  });
}

export async function post(route, fields) {
  const body = new FormData();
  for (const [name, value] of fields) if (value !== "") body.append(name, value);
  const headers = sessionStorage.token ? { Authorization: `Bearer ${sessionStorage.token}` } : {};
  const response = await fetch(`v1/${route}`, { method: "POST", body, headers }).catch(() => {
    throw new Refusal("failed", say("offline"));
  });
  if (response.ok) return response;
  if (response.status === 401 && (sessionStorage.token = await askForToken())) return post(route, fields);
  const { code, detail } = await response.json().catch(() => ({ detail: `HTTP ${response.status}` }));
  throw new Refusal(code, detail);
}
