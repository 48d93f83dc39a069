// Counting envelopes: the keys, the running total, and keeping what is typed until the server has it.

import { element, find, orNull, persist } from "./send.js";

/**
 * A team's form as it was left. Once it is being sent it never changes, so its id records it once.
 * @typedef {{ body: string, isSending: boolean }} Draft
 */

const KEPT = "pinfall-envelopes ";
const takings = document.getElementById("takings");
const forms = () => [.../** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form.envelopes"))];
let queue = Promise.resolve();

/** @param {ParentNode} within */
const boxesIn = (within) => [.../** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll(".amount"))];

/** @param {HTMLInputElement} box */
const methodOf = (box) => box.parentElement.querySelector("select");

/** @param {HTMLFormElement} form */
const addressOf = (form) => form.getAttribute("action");

/**
 * Writes an amount as the league's region does.
 * @param {number} sum In cents.
 * @param {HTMLElement} takings The element that names the region.
 */
function written(sum, { dataset }) {
  if (!dataset.region) return (sum / 100).toFixed(2);
  const figures = (sum / 100).toLocaleString(dataset.region, { minimumFractionDigits: 2 });
  return "signFirst" in dataset ? `${dataset.sign}${figures}` : `${figures}\u00a0${dataset.sign}`;
}

/**
 * NaN where the server may read it some other way. It alone says what is recorded.
 * @param {string} typed
 */
function cents(typed) {
  const ungrouped = typed.replace(/^([$£\s]*[1-9]\d{0,2}),(\d{3})(?=(\.\d{0,2})?\s*$)/, "$1$2");
  const parts = /^[$£€\s]*(\d*)(?:[.,](\d{0,2}))?[€\s]*$/.exec(ungrouped);
  return parts ? Number(parts[1]) * 100 + Number((parts[2] || "").padEnd(2, "0")) : NaN;
}

function addUp() {
  const sums = { cash: Number(takings.dataset.cash), cheque: Number(takings.dataset.cheque) };
  for (const box of boxesIn(document)) {
    box.setAttribute("aria-invalid", String(isNaN(cents(box.value))));
    sums[methodOf(box).value] += cents(box.value) || 0;
  }
  const [cash, cheques, both] = [sums.cash, sums.cheque, sums.cash + sums.cheque].map((sum) => written(sum, takings));
  const unsaved = forms().filter((form) => boxesIn(form).some((box) => box.value.trim())).length;
  takings.textContent = `This week: ${cash} in cash, and ${cheques} in checks. Together ${both}.${unsaved ? ` Teams not saved yet: ${unsaved}.` : ""}`;
  // Whoever counts has moved on to the next team by the time that a question comes back.
  const asking = forms().find((form) => form.querySelector(".question"));
  if (asking) takings.append(" ", element("a", { href: `#${asking.id}` }, `Answer the question about ${asking.querySelector("h2").textContent}`));
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} isSending
 * @param {HTMLButtonElement} [button] The one that sent it.
 * @returns {Draft}
 */
function keep(form, isSending, button) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (button?.name) fields.set(button.name, button.value);
  const body = fields.toString();
  const [key, isEmpty] = [KEPT + addressOf(form), boxesIn(form).every((box) => !box.value.trim())];
  orNull(() => (isEmpty ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify({ body, isSending }))));
  addUp();
  return { body, isSending };
}

/**
 * @param {HTMLFormElement} form
 * @param {...(string | Node)} words
 */
const tell = (form, ...words) => form.querySelector(".news").replaceChildren(element("p", { className: "notice warn" }, ...words));

/**
 * One at a time, so that the last page to come back has all of them in its total.
 * @param {string} address
 * @param {string} body
 */
function send(address, body) {
  const here = () => forms().find((form) => addressOf(form) === address);
  if (here()) {
    here().classList.add("sending");
    for (const box of boxesIn(here())) box.readOnly = true;
  }
  const onDelay = (/** @type {string} */ delay) => {
    const signIn = element("a", { href: "/sign-in", target: "_blank" }, "Sign in again");
    if (here()) tell(here(), delay === "offline" ? "No connection" : signIn, ". It will be saved by itself, so carry on.");
  };
  queue = queue.then(async () => {
    const reply = await persist(address, { method: "POST", body: new URLSearchParams(body) }, onDelay);
    const key = KEPT + address;
    orNull(() => (reply.ok ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify({ body, isSending: false }))));
    if (here()) show(here(), reply.text, reply.trouble);
    else if (!reply.ok) takings.before(element("p", { className: "notice bad" }, element("a", { href: address }, "Another week's envelopes"), " were not saved."));
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} page
 * @param {string | null} trouble
 */
function show(form, page, trouble) {
  const [fresh, totals] = [`#${form.id}`, "#takings"].map((selector) => /** @type {HTMLFormElement} */ (find(page, selector)));
  if (!fresh) {
    form.classList.remove("sending");
    for (const box of boxesIn(form)) box.readOnly = false;
    return trouble ? tell(form, trouble) : location.reload();
  }
  const focused = boxesIn(form).findIndex((box) => box === document.activeElement);
  form.replaceWith(fresh);
  Object.assign(takings.dataset, totals.dataset);
  dress(fresh);
  keep(fresh, false);
  if (focused >= 0) boxesIn(fresh)[focused]?.focus();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} [button]
 */
function save(form, button) {
  if (!form.matches(".sending") && boxesIn(form).some((box) => box.value.trim())) send(addressOf(form), keep(form, true, button).body);
}

/**
 * @param {HTMLInputElement} box
 * @param {number} step
 */
function moveOn(box, step) {
  const all = boxesIn(document);
  const next = all[all.indexOf(box) + step];
  if (step > 0 && next?.form !== box.form) save(box.form);
  next?.focus();
  next?.select();
}

/**
 * @param {HTMLInputElement} box
 * @param {KeyboardEvent} press
 */
function onKey(box, press) {
  const key = press.ctrlKey || press.metaKey || press.altKey ? "" : press.key.toLowerCase();
  const amount = { u: box.dataset.usual, "+": box.dataset.usual, o: box.dataset.owes }[key];
  const step = { enter: press.shiftKey ? -1 : 1, arrowdown: 1, arrowup: -1 }[key];
  // In `2o` it is a slip for a digit, and is left in the box to be seen.
  const isInANumber = box.selectionEnd - box.selectionStart < box.value.length;
  if (amount ? isInANumber : !step && key !== "c") return;
  press.preventDefault();
  if (!box.readOnly) {
    // Going down a team again must not pay for it twice, and nor must someone who paid ahead.
    if (amount && (key === "o" || !("hasPaid" in box.dataset))) box.value = amount;
    if (key === "c") methodOf(box).value = methodOf(box).value === "cash" ? "cheque" : "cash";
    keep(box.form, false);
  }
  if (key !== "c") moveOn(box, step || 1);
}

/** @param {HTMLFormElement} form */
function dress(form) {
  const changed = () => form.matches(".sending") || keep(form, false);
  const allUsual = /** @type {HTMLButtonElement} */ (form.querySelector(".all-usual"));
  allUsual.hidden = false;
  allUsual.addEventListener("click", () => {
    for (const box of boxesIn(form).filter((it) => !it.readOnly && !it.value && !("hasPaid" in it.dataset))) box.value = box.dataset.usual;
    changed();
  });
  for (const box of boxesIn(form)) box.addEventListener("keydown", (press) => onKey(box, press));
  form.addEventListener("input", () => {
    form.querySelector(".question")?.remove();
    changed();
  });
  form.addEventListener("submit", (submit) => {
    submit.preventDefault();
    save(form, /** @type {HTMLButtonElement} */ (submit.submitter));
  });
}

forms().forEach(dress);
for (const key of orNull(() => Object.keys(localStorage).filter((it) => it.startsWith(KEPT))) || []) {
  const [address, draft] = [key.slice(KEPT.length), /** @type {Draft} */ (orNull(() => JSON.parse(localStorage.getItem(key))))];
  const form = forms().find((it) => addressOf(it) === address);
  // What they had paid comes back too, so that a payment which was recorded meanwhile is noticed.
  for (const [name, value] of new URLSearchParams(form && draft ? draft.body : "")) {
    const control = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
    if (control && /^(amount|by|paid)-/.test(name)) control.value = value;
  }
  if (draft?.isSending) send(address, draft.body);
}
addUp();
boxesIn(document).find((box) => !("hasPaid" in box.dataset))?.focus({ preventScroll: true });
