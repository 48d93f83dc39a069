// One match as the editor means it to be: what is recorded, with the draft laid over it.

import { stamp } from "./night-drafts.js";
import { layEdits, Line } from "./night-edits.js";
import { isEdited, Row, rowsOf } from "./night-grid.js";
import { morph } from "./night-morph.js";
import { parse } from "./send.js";

/** @typedef {import("./night-edits.js").Edit} Edit */

export class Sheet {
  /**
   * @param {HTMLElement} grid
   * @param {import("./night-drafts.js").Draft} draft
   */
  constructor(grid, draft) {
    this.grid = grid;
    this.draft = draft;
    this.recorded = parse(grid.outerHTML);
    // On a slow line, the page can be typed in before its script has arrived.
    const early = [...grid.querySelectorAll("input")].filter(isEdited).map((field) => ({ field, value: field.value }));
    this.draw();
    early.forEach(({ field, value }) => field.isConnected && this.type(Object.assign(field, { value })));
  }

  get entry() {
    return Number(this.recorded.dataset.entry);
  }

  /** @returns {string[]} */
  get teams() {
    return [...this.recorded.querySelectorAll("table")].map((table) => table.dataset.teamId);
  }

  /** @returns {Edit[]} Without what this grid shows as recorded. */
  get edits() {
    const { settled } = this.draft.log;
    const isOpen = (/** @type {number} */ at) => !(settled[at] <= this.entry);
    /** @type {Edit[]} */
    const kept = this.teams.flatMap((team) => this.draft.editsOf(team));
    return kept
      .map((edit) => ({ ...edit, fields: Object.fromEntries(Object.entries(edit.fields).filter(([, { at }]) => isOpen(at))) }))
      .filter((edit) => Object.keys(edit.fields).length > 0 || (edit.isExtra && isOpen(edit.id)));
  }

  get stamps() {
    return this.edits.flatMap((edit) => [edit.id, ...Object.values(edit.fields).map(({ at }) => at)]);
  }

  /** Whether another tab has seen a newer record of it. */
  get isBehind() {
    const { entries } = this.draft.log;
    const typedOn = this.edits.flatMap((edit) => Object.values(edit.fields).map(({ entry }) => entry));
    return [...typedOn, ...this.teams.map((team) => entries[team])].some((entry) => entry > this.entry);
  }

  lines(upTo = Infinity) {
    const [edits, sent] = [this.edits, this.draft.sent];
    return rowsOf(this.grid).map((row) => new Line(row, edits, sent, upTo));
  }

  /**
   * Keeps what the field now holds. With `overrules`, the editor has seen what is recorded there.
   * @param {HTMLInputElement} field
   */
  type(field, overrules = false) {
    const row = Row.of(field);
    const edits = this.edits.filter((edit) => edit.team === row.teamId);
    const { teamId: team, position, isSaved, isExtra } = row;
    const at = stamp(this.stamps);
    let edit = edits.find(({ id }) => String(id) === row.tr.dataset.edit);
    if (!edit) edits.push((edit = { id: stamp([at]), team, position, isSaved, isExtra, was: row.name.defaultValue, fields: {} }));
    if (isSaved) Object.assign(edit, { isSaved, isExtra, was: row.name.defaultValue });
    row.tr.dataset.edit = edit.id;
    const key = row.keyOf(field);
    const saw = overrules ? field.defaultValue : (edit.fields[key]?.saw ?? field.defaultValue);
    edit.fields[key] = { text: field.value, at, entry: this.entry, saw, isNew: key === "name" && row.isNew };
    this.draft.keep(team, edits);
  }

  /** Lets go of what was typed back to how it is recorded. Only while no save could yet change the record. */
  settleUnchanged() {
    if (this.isBehind) return;
    const stamps = this.lines().flatMap(({ row, edit, changed }) => {
      const isIdle = (/** @type {string} */ key) => !changed.includes(key) && (key !== "name" || changed.length === 0);
      const isWanted = (/** @type {string} */ key) => row.isNew || !(key in (row.details ?? {}));
      return Object.entries(edit?.fields ?? {}).filter(([key]) => isIdle(key) || !isWanted(key)).map(([, { at }]) => at);
    });
    if (stamps.length > 0) this.draft.note(({ settled }) => stamps.forEach((at) => (settled[at] = 0)));
  }

  /** @param {(edit: Edit) => boolean} isUnwanted */
  drop(isUnwanted) {
    const kept = this.edits.filter((edit) => !isUnwanted(edit));
    this.teams.forEach((team) => this.draft.keep(team, kept.filter((edit) => edit.team === team)));
    this.draw();
  }

  /**
   * Takes the match as the server drew it, unless that is old news. Gives whether the record has moved on.
   * @param {string | undefined} html
   */
  adopt(html) {
    const grid = html && parse(html);
    const isNews = Boolean(grid) && Number(grid.dataset.entry) > this.entry;
    if (isNews) this.recorded = grid;
    return isNews;
  }

  draw() {
    const [fresh, edits] = [document.importNode(this.recorded, true), this.edits];
    layEdits(fresh, edits, this.draft.sent);
    morph(this.grid, fresh, edits.length === 0);
  }
}
