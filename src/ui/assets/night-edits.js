// What the editor means each row to be. An edit is kept until it is recorded, whatever is recorded meanwhile.

import { dateIn } from "./night-dates.js";
import { isEdited, rowsOf, versionOf } from "./night-grid.js";

/**
 * @typedef {import("./night-grid.js").Row} Row
 * @typedef {object} Typed One field.
 * @property {string} text
 * @property {number} at Its stamp.
 * @property {number} entry The newest entry that its grid showed.
 * @property {string} saw What was recorded there when the typing began.
 * @property {boolean} [isNew] Of a name: whether it was chosen as someone new.
 * @typedef {object} Edit One row.
 * @property {number} id
 * @property {string} team
 * @property {number | null} position
 * @property {string} was The name that the row came with.
 * @property {boolean} isSaved
 * @property {boolean} isExtra
 * @property {Record<string, Typed>} fields
 * @typedef {{ id: number, team: string, position: number | null, texts: Record<string, string> }} Sent
 */

/**
 * Lays the edits over a grid that may have changed since they were typed. One that finds its place taken by
 * another bowler gets a row of its own.
 * @param {Element} grid
 * @param {Edit[]} edits
 * @param {Sent[]} sent
 */
export function layEdits(grid, edits, sent) {
  for (const edit of [...edits].sort((a, b) => Number(a.isExtra) - Number(b.isExtra))) {
    const team = rowsOf(grid).filter((row) => row.teamId === edit.team);
    const there = team.filter((row) => row.position === edit.position);
    const free = there.filter((row) => !row.tr.dataset.edit);
    const saved = (/** @type {string} */ name) => free.find((row) => row.isSaved && row.name.defaultValue === name);
    const name = edit.fields.name?.text ?? edit.was;
    const sentAs = sent.filter(({ id }) => id === edit.id).map(({ texts }) => texts.name);
    const earlier = [...sentAs.reverse(), ...(edit.isSaved ? [edit.was] : [])].map(saved).find(Boolean);
    const unsaved = free.find((row) => !row.isSaved && !row.isExtra);
    const isOtherDay = edit.fields.date && saved(name)?.date.defaultValue !== edit.fields.date.text;
    const own = edit.isExtra ? name && !isOtherDay && saved(name) : (saved(name) ?? unsaved);
    const row = earlier || own || (there[0] ?? team[team.length - 1]).addAnother();
    row.tr.dataset.edit = edit.id;
    if (edit.fields.name || !row.isSaved) row.setName(name, edit.fields.name?.isNew);
    for (const [key, { text }] of Object.entries(edit.fields)) {
      if (row.fields[key]) Object.assign(row.fields[key], { value: text, hidden: key === "date" && !text && !row.date.defaultValue });
    }
  }
}

/** A row with its edit, as far as that was typed by the stamp `upTo`. */
export class Line {
  /**
   * @param {Row} row
   * @param {Edit[]} edits
   * @param {Sent[]} sent
   */
  constructor(row, edits, sent, upTo = Infinity) {
    this.row = row;
    this.edit = edits.find(({ id }) => String(id) === row.tr.dataset.edit);
    // An earlier edit of the row counts too: another tab may have saved it and cleared it away.
    const isOfRow = (/** @type {Sent} */ { team, position, texts }) =>
      team === row.teamId && position === row.position && texts.name === row.name.defaultValue;
    this.sent = sent.filter((each) => each.id === this.edit?.id || isOfRow(each));
    const typed = Object.entries(this.edit?.fields ?? {}).filter(([key]) => key in row.fields);
    const isGame = (/** @type {string} */ key) => key in row.cells;
    // Scores wait while it is still being typed whose they are, or when.
    const waits = typed.some(([key, { at }]) => !isGame(key) && at > upTo);
    /** The keys of the fields that differ from the record. */
    this.changed = typed.filter(([key, { at }]) => !waits && at <= upTo && isEdited(row.fields[key])).map(([key]) => key);
    /** Someone else saved these after this editor looked. */
    this.clashes = this.changed.filter((key) => isGame(key) && this.isOvertaken(key) && !this.isOwn(key));
    this.isMoved = row.isSaved && this.changed.some((key) => key === "name" || key === "date");
    this.hasUnsaved = this.isMoved || this.changed.some(isGame);
  }

  /** @param {string} key */
  isOvertaken(key) {
    return this.row.fields[key].defaultValue !== this.edit.fields[key].saw;
  }

  /**
   * Whether what is recorded is this browser's own earlier save.
   * @param {string} key
   */
  isOwn(key) {
    const recorded = this.row.fields[key].defaultValue.toLowerCase();
    return this.sent.some(({ texts }) => texts[key]?.toLowerCase() === recorded);
  }

  /** What it would change of the record. A retyped one replaces only what the editor never saw saved. */
  get corrections() {
    const { row } = this;
    const words = { name: [`${row.team}, bowler`, "vacant"], date: [`${row.bowler}, date`, "league night"] };
    row.cells.forEach((cell, game) => versionOf(cell) && (words[game] = [`${row.bowler}, game ${game + 1}`, "no score"]));
    const keys = ["name", "date", ...row.cells.keys()].map(String);
    return keys
      .filter((key) => row.isSaved && key in words && this.changed.includes(key))
      .map((key) => {
        const [[what, blank], { defaultValue, value }] = [words[key], row.fields[key]];
        const isRetyped = this.isOvertaken(key) && this.isOwn(key);
        // A game that has a version and no score is being scored on the keypad.
        const isInProgress = !defaultValue && !["name", "date"].includes(key);
        const was = isInProgress ? "the balls entered so far" : defaultValue || blank;
        return { text: `${what}: ${was} → ${value.trim() || blank}`, isRetyped };
      });
  }

  /** Whether it only adds games, and has no date of its own for them. */
  get addsUndatedGames() {
    const cells = this.row.cells.filter((_, game) => this.changed.includes(String(game)));
    return cells.length > 0 && !cells.some(versionOf) && !this.isMoved && !this.row.date.value.trim();
  }

  /** The stamps that saving it settles. A name or a date is recorded only with a score. */
  get stamps() {
    return this.hasUnsaved ? [this.edit.id, ...this.changed.map((key) => this.edit.fields[key].at)] : [];
  }

  /** @returns {Sent[]} */
  get sending() {
    const texts = [...this.changed, "name", "date"].map((key) => [key, this.row.fields[key].value.trim()]);
    const { teamId: team, position } = this.row;
    return this.hasUnsaved ? [{ id: this.edit.id, team, position, texts: Object.fromEntries(texts) }] : [];
  }

  /**
   * For the server: only what this editor changed, each cell with the version that is on the screen.
   * @param {string | undefined} weekDate
   * @param {string | null} [makeUpDate] When a postponed match was bowled. It dates new games, and moves no saved one.
   */
  body(weekDate, makeUpDate) {
    const { row } = this;
    const isChanged = (/** @type {number} */ game) => this.changed.includes(String(game)) && !this.clashes.includes(String(game));
    const isUndated = isEdited(row.date) && !row.date.value.trim();
    const [average, kind, member] = Object.values(row.details ?? {}).map((field) => field.value.trim() || null);
    return {
      team: row.team,
      position: row.position,
      bowler: row.name.value.trim(),
      add_bowler: row.isNew,
      newcomer: row.isNew && row.details ? { average: /^\d{1,3}$/.test(average) ? Number(average) : null, class: kind, member_id: member } : null,
      date: dateIn(row.date.value) ?? ((isUndated && weekDate) || (this.addsUndatedGames && makeUpDate) || null),
      clear_date: isUndated,
      scores: row.cells.map((cell, game) => (isChanged(game) ? cell.value.trim() : "")),
      expected_versions: row.cells.map((cell, game) => (isChanged(game) || (this.isMoved && versionOf(cell)) ? versionOf(cell) : null)),
      void: row.cells.flatMap((cell, game) => (isChanged(game) && !cell.value.trim() ? [game + 1] : [])),
    };
  }
}
