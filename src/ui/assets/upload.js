// The upload page. It holds the file's bytes, and asks for a new preview whenever a choice changes.

import { parse, persist } from "./send.js";

const DELAYS = {
  offline: "There is no connection. It will be sent as soon as there is one.",
  "signed-out": "You are signed out. Sign in again in another tab, and it will be sent.",
};

const form = document.querySelector("#upload");
const picker = form.querySelector("#file");
const progress = form.querySelector("#progress");
const preview = () => form.querySelector("#preview");
let file = null;
let latest = 0;

function say(words) {
  progress.hidden = !words;
  progress.textContent = words ?? "";
}

async function send({ confirm }) {
  if (!file) return;
  const [body, own] = [new FormData(form), ++latest];
  body.append("file", file);
  if (confirm) body.append("confirm", "yes");
  // What is confirmed must be what was last shown.
  form.querySelector("#confirm")?.setAttribute("disabled", "");
  form.setAttribute("aria-busy", "true");
  form.inert = confirm;
  const reply = await persist(form.action, { method: "POST", body, timeout: 200_000 }, (delay) => say(DELAYS[delay]));
  if (own !== latest) return;
  form.removeAttribute("aria-busy");
  form.inert = false;
  say(reply.ok ? null : reply.trouble);
  if (reply.ok) show(parse(reply.text));
}

function show(next) {
  const { id, type, value } = document.activeElement;
  const reason = form.querySelector("#reason")?.value;
  preview().replaceWith(next);
  const focused = next.querySelector("#next") ?? (id && document.getElementById(id));
  if (focused && focused.id === id && ["text", "number"].includes(type)) focused.value = value;
  if (focused) focused.focus();
  if (reason) next.querySelector("#reason")?.setAttribute("value", reason);
  if (next.matches(".recorded")) [file, picker.value] = [null, ""];
}

// So that choosing the same file again, after mending it, counts as a change.
picker.addEventListener("click", () => (picker.value = ""));

form.addEventListener("change", async ({ target }) => {
  if (target.name === "reason") return;
  if (target === picker && picker.files[0]) {
    const chosen = picker.files[0];
    if (chosen.name !== file?.name) preview().replaceChildren();
    file = new File([await chosen.arrayBuffer()], chosen.name);
  }
  if (target.name === "kind") preview().replaceChildren();
  if (target.name === "sheet") form.querySelectorAll("[name=column], #header_row").forEach((list) => (list.value = ""));
  // The same line of another sheet, or of a file that was saved again, may be another row.
  if (target.name === "sheet" || target === picker) {
    form.querySelectorAll("[name=checked_line], [name=judged_line], #leave_out").forEach((field) => (field.disabled = true));
  }
  if (target === picker || ["sheet", "header_row"].includes(target.name)) form.querySelector("#found-kind")?.remove();
  send({ confirm: false });
});

form.addEventListener("click", ({ target }) => {
  if (target.id === "confirm") send({ confirm: true });
  if (target.id !== "all-new") return;
  for (const list of form.querySelectorAll("[name=is]")) list.value ||= list.querySelector(".new:enabled")?.value ?? "";
  send({ confirm: false });
});

form.addEventListener("submit", (event) => event.preventDefault());
