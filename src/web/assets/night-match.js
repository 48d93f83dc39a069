// One match on the page: its draft, its figures as they are typed, and its saving.

import { Draft } from "./night-drafts.js";
import { applyEdits, editsSince, isClash, isEdited, Row, rowsOf } from "./night-grid.js";
import { askForReason } from "./night-reason.js";
import { attempt, commandId, element, json, parse, persist } from "./send.js";

const TYPING_PAUSE = 120;
const STATES = {
  clean: "",
  typed: "Not saved yet",
  saving: "Saving…",
  saved: "Saved",
  refused: "Not saved: the reason is under the scores",
  offline: "Not saved: there is no connection. What you typed is kept here.",
  "signed-out": "Not saved: you are signed out. What you typed is kept here.",
};

export class Match {
  /** The save that the server has yet to answer: its body, and the edits in it. */
  #pending = null;
  #isSaving = false;
  #isWantedAgain = false;
  #problems = [];
  /** Counts changes to the grid, so that a reply about an older one is ignored. */
  #revision = 0;
  /** The revision whose save was refused. */
  #refused;
  #timer;

  constructor(section, night) {
    this.section = section;
    this.night = night;
    this.draft = new Draft(night, section);
    // Another tab may have taken the draft over, and then discarded it.
    addEventListener("pagehide", () => this.#keep());
    this.isKept = true;
    const left = this.draft.take();
    if (left.length === 0) return;
    left.forEach(({ edits }) => applyEdits(this.grid, edits));
    this.#pending = left.filter(({ pending }) => pending).pop()?.pending ?? null;
    this.changed();
    if (this.#pending) this.save({ isResumed: true });
  }

  get grid() {
    return this.section.querySelector(".grid");
  }

  get rows() {
    return rowsOf(this.grid);
  }

  get edits() {
    return this.rows.flatMap((row) => row.edit());
  }

  get corrections() {
    return this.rows.flatMap((row) => row.corrections());
  }

  get hasUnsaved() {
    return this.corrections.length > 0 || this.rows.some((row) => row.cells.some(isEdited));
  }

  /** The first thing that the editor must settle before this can be saved. */
  get obstacle() {
    const halfTyped = this.rows.find((row) => !row.date.validity.valid)?.date;
    return this.section.querySelector(".problems button") ?? halfTyped ?? this.grid.querySelector("[aria-invalid]");
  }

  changed(field) {
    if (field) this.#forgetProblemsOf(field);
    this.#revision++;
    this.#keep();
    this.#mark();
    if (!this.#isSaving) this.#say(this.hasUnsaved ? "typed" : "clean");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#preview(), TYPING_PAUSE);
  }

  discard() {
    this.rows.filter((row) => row.isExtra).forEach((row) => row.tr.remove());
    this.grid.querySelectorAll("input").forEach((field) => (field.value = field.defaultValue));
    this.#problems = [];
    this.changed();
  }

  /** A save that is resumed sends only what was asked for: anything typed since may be half done. */
  async save({ isResumed } = {}) {
    this.#isWantedAgain = this.#isSaving;
    if (this.#isSaving) return;
    this.#isSaving = true;
    let state = this.#pending ? await this.#deliver() : "clean";
    let isWanted = !isResumed || this.#isWantedAgain;
    for (; isWanted && this.hasUnsaved; isWanted = this.#isWantedAgain) {
      this.#isWantedAgain = false;
      state = await this.#send({});
    }
    this.#isSaving = false;
    this.#say(this.hasUnsaved && state === "saved" ? "typed" : state);
  }

  #body(more) {
    const lines = this.rows.map((row) => row.line(this.night.date));
    return { team: Number(this.section.dataset.team), week: Number(this.night.week), lines, ...more };
  }

  async #send(more) {
    if (this.rows.some((row) => row.cells.some(isClash))) return "refused";
    this.#pending = { body: this.#body({ ...more, id: commandId() }), edits: this.edits };
    this.#keep();
    return this.#deliver();
  }

  async #deliver() {
    this.#say("saving");
    const [{ body, edits }, revision] = [this.#pending, this.#revision];
    const reply = answerIn(await persist(this.night.saveUrl, json(body), (delay) => this.#say(delay)));
    this.#pending = null;
    this.#keep();
    if (reply.outcome === "correction") return this.#confirm(reply, body);
    const [isSaved, isAsSent] = [reply.outcome === "saved", revision === this.#revision];
    this.#problems = isAsSent ? reply.problems : reply.problems.filter((problem) => !problem.line);
    const hasNews = this.#redraw(reply.grid, isSaved ? editsSince(edits, this.edits) : this.edits);
    if (reply.outcome === "refused" && isAsSent) this.#refused = this.#revision;
    if (isSaved) this.night.learn(body.lines.filter((line) => line.add_bowler).map((line) => line.bowler));
    if (reply.outcome !== "stale" || !hasNews || !isAsSent) return isSaved ? "saved" : "refused";
    // What the other editor saved may agree with this, or be in other cells.
    this.#problems = [];
    this.#mark();
    return this.hasUnsaved ? this.#send({}) : "saved";
  }

  async #confirm(reply, body) {
    this.#say("typed");
    const moved = async (keep_handicaps) => {
      const trial = json({ ...body, reason: null, keep_handicaps });
      return answerIn(await attempt(this.night.saveUrl, trial)).moved;
    };
    const answer = await askForReason(this.corrections, reply.moved, moved);
    return answer ? this.#send(answer) : "typed";
  }

  async #preview() {
    const revision = this.#revision;
    const response = await attempt(this.night.previewUrl, json(this.#body({})));
    if (revision !== this.#revision) return;
    const reply = response.delay ? {} : answerIn(response);
    if (reply.outcome === "figured") this.#showFigures(parse(reply.grid));
    // A save has the last word on what is wrong, even where its answer came first.
    if (this.#isSaving || revision === this.#refused) return;
    if (response.delay) return this.hasUnsaved && this.#say(response.delay);
    if (reply.outcome === "stale" && this.#redraw(reply.grid, this.edits)) return;
    this.#problems = reply.problems;
    this.#mark();
  }

  #showFigures(figured) {
    const figures = figured.querySelectorAll("[data-figure]");
    const own = this.grid.querySelectorAll("[data-figure]");
    if (own.length === figures.length) own.forEach((figure, index) => figure.replaceWith(figures[index]));
  }

  /** Shows the match as it is now recorded, with `edits` on top. Gives whether the record has moved on. */
  #redraw(html, edits) {
    const grid = html && parse(html);
    const hasNews = Boolean(grid) && grid.dataset.entry !== this.grid.dataset.entry;
    if (hasNews || edits.length < this.edits.length) {
      const fields = () => [...this.grid.querySelectorAll("input")];
      const { selectionStart, selectionEnd } = document.activeElement;
      const focused = fields().indexOf(document.activeElement);
      this.grid.replaceWith(grid);
      applyEdits(grid, edits);
      fields()[focused]?.focus();
      if (fields()[focused]?.type === "text") fields()[focused].setSelectionRange(selectionStart, selectionEnd);
      if (edits.length > 0) this.changed();
      else this.#revision++;
    }
    this.#keep();
    this.#mark();
    return hasNews;
  }

  #fieldOf({ line, game }) {
    const row = this.rows[line - 1];
    return game ? row?.cells[game - 1] : row?.name;
  }

  #forgetProblemsOf(field) {
    const row = Row.of(field);
    const mended = row.cells.includes(field) ? [field] : [row.name, ...row.cells];
    this.#problems = this.#problems.filter((problem) => !mended.includes(this.#fieldOf(problem)));
  }

  #mark() {
    const clashes = this.rows.flatMap((row) => row.cells.filter(isClash));
    const wrong = new Set([...clashes, ...this.#problems.map((problem) => this.#fieldOf(problem))]);
    for (const field of this.grid.querySelectorAll("input")) {
      if (wrong.has(field)) field.setAttribute("aria-invalid", "true");
      else field.removeAttribute("aria-invalid");
      field.classList.toggle("edited", isEdited(field));
      if (!isEdited(field)) delete field.dataset.seen;
    }
    this.rows.forEach((row) => row.cells.forEach((cell, game) => cell.setAttribute("aria-label", `${row.bowler}, game ${game + 1}`)));
    const problem = (each) => {
      const field = this.#fieldOf(each);
      const words = each.trouble ?? element("span", { innerHTML: each.message });
      return element("li", {}, field && each.game ? `${labelOf(field)}: ` : "", words);
    };
    const list = this.section.querySelector(".problems");
    const items = [...clashes.map((cell) => this.#choice(cell)), ...this.#problems.map(problem)];
    // Drawing the same list again would take its buttons from under the focus or a finger.
    const isSame = items.map((item) => item.textContent).join("") === list.textContent;
    if (!isSame) list.replaceChildren(...items);
  }

  #choice(cell) {
    const label = labelOf(cell);
    const [theirs, ours] = [cell.defaultValue || cell.placeholder || "no score", cell.value.trim() || "no score"];
    const choose = (text, value) => {
      const onclick = () => {
        // The grid may have been drawn afresh since.
        const cell = [...this.grid.querySelectorAll(".score")].find((each) => labelOf(each) === label && isClash(each));
        cell.value = value;
        delete cell.dataset.seen;
        cell.focus();
        this.changed(cell);
      };
      return element("button", { type: "button", className: "quiet", onclick }, text);
    };
    const words = `${labelOf(cell)}: ${theirs} was saved while you were typing ${ours}. `;
    return element("li", {}, words, choose(`Keep ${theirs}`, cell.defaultValue), " ", choose(`Use ${ours}`, cell.value));
  }

  #keep() {
    this.isKept = this.draft.keep(this.edits, this.#pending);
  }

  #say(state) {
    const isRetrying = this.#pending && state !== "saving";
    const isShort = state === "saved" && "lacksScores" in this.grid.dataset;
    const more = isRetrying ? " It will be saved as soon as it can be." : isShort ? ", with scores still to come" : "";
    this.section.dataset.state = state;
    this.section.querySelector(".state").textContent = STATES[state] + more;
    this.night.summarise();
  }
}

/** Whatever went wrong, it reads as a refusal. Its `trouble` is text, where a `message` is the server's HTML. */
function answerIn({ ok, text, trouble }) {
  return ok ? JSON.parse(text) : { outcome: "refused", problems: [{ trouble }] };
}

function labelOf(field) {
  return field.getAttribute("aria-label");
}
