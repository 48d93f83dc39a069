// Shows the search box's results as the secretary types. The box also works without this script.

const PAUSE = 150;

const form = /** @type {HTMLFormElement} */ (document.getElementById("task-search"));
const box = /** @type {HTMLInputElement} */ (document.getElementById("task-query"));
const results = /** @type {HTMLElement} */ (document.getElementById("tasks-found"));
let timer = 0;

async function showResults() {
  const query = box.value;
  const parameters = new URLSearchParams();
  new FormData(form).forEach((value, name) => parameters.append(name, String(value)));
  const reply = await fetch(`${form.action}?${parameters}`).catch(() => null);
  if (!reply?.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const found = page.getElementById("tasks-found");
  // A slow answer must not replace the answer to what was typed after it.
  if (found && query === box.value) results.replaceChildren(...found.childNodes);
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(showResults, PAUSE);
});
