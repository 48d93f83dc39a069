// One match's grid. A field's default value is what is recorded, and its value is what the editor has typed.

export const isEdited = (field) => field.value.trim() !== field.defaultValue;
const versionOf = (cell) => Number(cell.dataset.version);
/** The version that the editor was looking at when they typed. */
const seenOf = (cell) => Number(cell.dataset.seen ?? cell.dataset.version);

export class Row {
  constructor(tr) {
    this.tr = tr;
    this.team = tr.closest("table").dataset.team;
    this.position = Number(tr.dataset.position) || null;
    this.name = tr.querySelector(".name");
    this.date = tr.querySelector(".date");
    this.cells = [...tr.querySelectorAll(".score")];
    this.isSaved = this.cells.some(versionOf);
    this.isExtra = "extra" in tr.dataset;
  }

  static of(field) {
    return new Row(field.closest("tr"));
  }

  get bowler() {
    return this.name.value.trim() || "Vacant";
  }

  /** The rows that share its place in the lineup, itself included. */
  get sharing() {
    const rows = [...this.tr.parentElement.rows].map((tr) => new Row(tr));
    return rows.filter((row) => row.position === this.position);
  }

  setName(name, isNew) {
    this.name.value = name;
    this.name.dataset.added = isNew ? name : "";
  }

  get isNew() {
    return this.name.value !== "" && this.name.dataset.added === this.name.value;
  }

  /** A row that says "Vacant" needs no `v`, once its team has bowled that game. Gives whether it was filled. */
  fillVacancy(cell) {
    const game = this.cells.indexOf(cell);
    const isBowled = [...this.tr.parentElement.rows].some((tr) => new Row(tr).cells[game].value);
    const isOpen = !this.isExtra && !this.name.value && this.sharing.every((row) => !row.cells[game].value);
    if (!isBowled || !isOpen || versionOf(cell)) return false;
    cell.value = "v";
    return true;
  }

  /** An empty row, for a bowler who shares this position. */
  addAnother() {
    const tr = this.tr.cloneNode(true);
    tr.dataset.extra = "";
    for (const field of tr.querySelectorAll("input")) {
      field.value = field.defaultValue = "";
      field.removeAttribute("aria-invalid");
    }
    tr.querySelectorAll("[data-figure]").forEach((figure) => figure.replaceChildren());
    last(this.sharing).tr.after(tr);
    const row = new Row(tr);
    row.name.placeholder = "Who took over?";
    row.date.hidden = true;
    for (const cell of row.cells) {
      cell.dataset.version = 0;
      cell.placeholder = "";
      delete cell.dataset.seen;
    }
    return row;
  }

  /** What a draft keeps of it, or nothing if it is untouched. */
  edit() {
    const { team, position, isSaved, isExtra, isNew } = this;
    const cells = this.cells.map((cell) => (isEdited(cell) ? { text: cell.value, seen: seenOf(cell) } : null));
    if (!isExtra && !cells.some(Boolean) && ![this.name, this.date].some(isEdited)) return [];
    const date = isEdited(this.date) ? this.date.value : null;
    const [name, was] = [this.name.value, this.name.defaultValue];
    return [{ team, position, isSaved, isExtra, isNew, name, was, date, cells }];
  }

  apply(edit) {
    if (!edit.isSaved || edit.name !== edit.was) this.setName(edit.name, edit.isNew);
    if (edit.date !== null) Object.assign(this.date, { value: edit.date, hidden: false });
    this.cells.forEach((cell, game) => {
      if (!edit.cells[game]) return;
      cell.value = edit.cells[game].text;
      if (isEdited(cell)) cell.dataset.seen = edit.cells[game].seen;
    });
  }

  /** Only what this editor changed, each cell with the version that they saw. */
  line(weekDate) {
    const isMoved = [this.name, this.date].some(isEdited);
    const isChanged = (cell) => isEdited(cell) && !isClash(cell);
    const isStated = (cell) => isChanged(cell) || (isMoved && versionOf(cell) !== 0);
    const isCleared = (cell) => isChanged(cell) && cell.value.trim() === "";
    return {
      team: this.team,
      position: this.position,
      bowler: this.name.value.trim(),
      add_bowler: this.isNew,
      date: this.date.value || (isEdited(this.date) && weekDate) || null,
      scores: this.cells.map((cell) => (isChanged(cell) ? cell.value : "")),
      expected_versions: this.cells.map((cell) => (isStated(cell) ? versionOf(cell) : null)),
      void: this.cells.flatMap((cell, game) => (isCleared(cell) ? [game + 1] : [])),
    };
  }

  /** What it would change of the record, in words. */
  corrections() {
    const said = (what, field, blank) =>
      isEdited(field) ? [`${what}: ${field.defaultValue || blank} → ${field.value.trim() || blank}`] : [];
    const scores = this.cells.flatMap((cell, game) =>
      versionOf(cell) ? said(`${this.bowler}, game ${game + 1}`, cell, "no score") : [],
    );
    const name = said(`${this.team}, bowler`, this.name, "vacant");
    return this.isSaved ? [...name, ...said(`${this.bowler}, date`, this.date, "league night"), ...scores] : [];
  }
}

/** Whether someone saved another score here after this editor looked. */
export function isClash(cell) {
  return isEdited(cell) && seenOf(cell) !== versionOf(cell);
}

export function rowsOf(grid) {
  return [...grid.querySelectorAll("tbody tr")].map((tr) => new Row(tr));
}

/** Lays a draft over a grid that may have changed since it was typed. */
export function applyEdits(grid, edits) {
  const taken = new Set();
  for (const edit of edits) {
    const rows = rowsOf(grid);
    const team = rows.filter((row) => row.team === edit.team);
    const there = team.filter((row) => row.position === edit.position);
    const free = there.filter((row) => !taken.has(row.tr));
    const saved = (name) => free.find((row) => row.isSaved && row.name.defaultValue === name);
    const unsaved = edit.isExtra ? undefined : free.find((row) => !row.isSaved);
    const isOtherDay = edit.isExtra && edit.date && saved(edit.name)?.date.defaultValue !== edit.date;
    const own = edit.isSaved ? (saved(edit.was) ?? free[0]) : isOtherDay ? undefined : (saved(edit.name) ?? unsaved);
    const row = own ?? (there[0] ?? last(team) ?? last(rows)).addAnother();
    taken.add(row.tr);
    row.apply(edit);
  }
}

/** The edits that are left once `sent` has been saved: those typed while it was on its way. */
export function editsSince(sent, edits) {
  return edits.flatMap((edit) => {
    const earlier = sent.find((old) => ["team", "position", "name", "date"].every((key) => old[key] === edit[key]));
    if (!earlier || !(earlier.isSaved || earlier.cells.some(Boolean))) return [edit];
    const cells = edit.cells.map((cell, game) => (cell?.text === earlier.cells[game]?.text ? null : cell));
    return cells.some(Boolean) ? [{ ...edit, cells }] : [];
  });
}

function last(list) {
  return list[list.length - 1];
}
