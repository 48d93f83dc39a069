// Ball-by-ball entry without reloading the page. A ball that meets a dropped connection is sent again.

import { find, orNull, persist } from "./send.js";

const DECK = "pinfall:deck";
const lane = () => document.querySelector("#lane");

function showDeck() {
  const deck = document.querySelector("#deck");
  if (deck) Object.assign(deck, { hidden: false, open: orNull(() => localStorage.getItem(DECK)) === "true" });
  showPins();
}

function showPins() {
  for (const pin of document.querySelectorAll(".pin input")) {
    pin.parentElement.classList.toggle("standing", pin.checked);
    pin.parentElement.classList.toggle("fallen", pin.disabled);
  }
}

function wait(delay) {
  const notice = document.querySelector("#waiting");
  notice.hidden = false;
  for (const words of notice.children) words.hidden = words.dataset.delay !== delay;
}

// Safari before 15.4 doesn't say which button sent a form.
let pressed;
document.addEventListener("click", ({ target }) => (pressed = target.closest("button")));

document.addEventListener("submit", async (event) => {
  const [form, submitter] = [event.target, event.submitter ?? pressed];
  if (form.method !== "post" || !lane()?.contains(form)) return;
  event.preventDefault();
  // A second tap would carry the same version, and only be refused.
  if (lane().hasAttribute("aria-busy")) return;
  lane().setAttribute("aria-busy", "true");
  const body = new URLSearchParams(new FormData(form));
  body.set("mark", submitter.value);
  const reply = await persist(form.action, { method: "POST", body }, wait);
  lane().replaceWith(find(reply.text, "#lane") ?? find(reply.text, "main > *") ?? reply.trouble);
  if (reply.ok) history.replaceState(null, "", reply.url);
  showDeck();
  document.querySelector("#up")?.focus({ preventScroll: true });
});

document.addEventListener("change", ({ target }) => {
  const deck = target.closest("#deck");
  if (!deck) return;
  showPins();
  const left = [...deck.querySelectorAll(":checked")].map((pin) => Number(pin.value)).sort((a, b) => a - b);
  const down = deck.dataset.standing - left.length;
  const button = deck.querySelector("#knocked");
  button.value = left.length > 0 ? `${down}[${left.join("-")}]` : down;
  button.textContent = left.length > 0 ? `${down} down, leaving ${left.join("-")}` : "All down";
});

const remember = ({ target }) => target.id === "deck" && orNull(() => localStorage.setItem(DECK, target.open));
document.addEventListener("toggle", remember, { capture: true });
showDeck();
