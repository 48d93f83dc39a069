// Suggestions under a name as it is typed. Enter never adds someone new unless that line was chosen.

import { element } from "./send.js";

const MOST_SUGGESTIONS = 6;

const wordsOf = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/[\s,.]+/).filter(Boolean);
const pairsOf = (name) => wordsOf(name).flatMap((word) => [...word].map((_, at) => ` ${word}`.slice(at, at + 2)));

function begins(name, typed) {
  return wordsOf(typed).every((start) => wordsOf(name).some((word) => word.startsWith(start)));
}

/** The share of the typed pairs of letters that the name has too. */
function likeness(name, typed) {
  const [own, pairs] = [new Set(pairsOf(name)), pairsOf(typed)];
  return pairs.filter((pair) => own.has(pair)).length / pairs.length;
}

export class Suggestions {
  #list = element("ul", { id: "suggestions", className: "suggestions", role: "listbox" });
  #options = [];
  #chosen = -1;
  #field = null;

  /** Each of `people` has a `name`, and may have what tells them apart in `about`. `onPick` takes the field, the name, and whether it is someone new. */
  constructor(people, onPick) {
    this.people = people;
    this.onPick = onPick;
    // Before the field loses the focus, which closes the list.
    this.#list.onmousedown = (event) => {
      event.preventDefault();
      this.#chosen = [...this.#list.children].indexOf(event.target.closest("li"));
      this.pick();
    };
  }

  get isOpen() {
    return this.#field !== null;
  }

  show(field) {
    const typed = field.value.trim().replace(/\s+/g, " ");
    if (wordsOf(typed).length === 0) return this.close();
    const isExact = (name) => wordsOf(name.replace(/ #\d+$/, "")).join() === wordsOf(typed).join() || name === typed;
    const names = this.people.map(({ name }) => name);
    const hasEveryWord = (name) => wordsOf(typed).every((word) => wordsOf(name).includes(word));
    const isRegular = (name) => Boolean(this.people.find((it) => it.name === name).is_regular);
    const likeliestFirst = (a, b) => isExact(b) - isExact(a) || hasEveryWord(b) - hasEveryWord(a) || isRegular(a) - isRegular(b);
    const sure = names.filter((name) => begins(name, typed)).sort(likeliestFirst);
    const near = names.filter((name) => !sure.includes(name) && likeness(name, typed) >= 0.6);
    near.sort((a, b) => likeness(b, typed) - likeness(a, typed));
    this.#options = [...sure, ...near].slice(0, MOST_SUGGESTIONS).map((name) => ({ name, text: name }));
    if (!sure.some(isExact)) this.#options.push({ name: typed, isNew: true, text: `Add “${typed}” as a new bowler` });

    const about = (name) => element("span", { className: "about" }, this.people.find((it) => it.name === name)?.about ?? "");
    const option = ({ name, text, isNew }, index) =>
      element("li", { id: `suggestion-${index}`, role: "option", className: isNew ? "new" : "" }, text, " ", about(name));
    this.#list.replaceChildren(...this.#options.map(option));
    this.#field = field;
    field.after(this.#list);
    field.setAttribute("aria-expanded", "true");
    this.#choose(sure.length > 0 ? 0 : -1);
  }

  step(by) {
    this.#choose(Math.max(0, Math.min(this.#chosen + by, this.#options.length - 1)));
  }

  pick() {
    const [field, option] = [this.#field, this.#options[this.#chosen]];
    if (!option) return;
    this.close();
    this.onPick(field, option.name, Boolean(option.isNew));
  }

  close() {
    if (!this.#field) return;
    this.#field.setAttribute("aria-expanded", "false");
    this.#field.removeAttribute("aria-activedescendant");
    this.#field = null;
    this.#list.remove();
  }

  #choose(index) {
    this.#chosen = index;
    [...this.#list.children].forEach((option, at) => option.setAttribute("aria-selected", at === index));
    this.#list.classList.toggle("undecided", index < 0);
    this.#field.setAttribute("aria-activedescendant", this.#list.children[index]?.id ?? "");
  }
}
