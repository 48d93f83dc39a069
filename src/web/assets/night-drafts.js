// What is typed and not yet saved, kept in the browser. Each open page has keys of its own, so two tabs never
// overwrite each other, and each team has too, so a draft outlives a change of pairings.

import { commandId, orNull } from "./send.js";

const PAGE = commandId();

const keysUnder = (prefix) => (orNull(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));

export function weeksWithDrafts(season) {
  return new Set(keysUnder(season).map((key) => key.slice(season.length).split(":")[0]));
}

export class Draft {
  constructor(night, section) {
    this.week = `${night.drafts}${night.week}:`;
    this.section = section;
  }

  /** As the grid has them now: one may be renamed while the page is open. */
  get #teams() {
    const tables = [...this.section.querySelectorAll(".grid table")].map((table) => table.dataset);
    return tables.map(({ team, teamId }) => ({ name: team, prefix: `${this.week}${teamId}:` }));
  }

  /** Takes over what other pages left for these teams, oldest first. Two may hold the same row. */
  take() {
    const seen = new Set();
    const isNew = (edit) => !seen.has(JSON.stringify(edit)) && seen.add(JSON.stringify(edit));
    const left = this.#teams.flatMap(({ name, prefix }) =>
      keysUnder(prefix).map((key) => ({ key, name, ...orNull(() => JSON.parse(localStorage.getItem(key))) })),
    );
    left.forEach(({ key }) => localStorage.removeItem(key));
    return left
      .sort((a, b) => a.at - b.at)
      .map(({ name, edits = [], pending }) => ({ pending, edits: edits.map((edit) => ({ ...edit, team: name })).filter(isNew) }));
  }

  /** Gives whether the browser has kept it. */
  keep(edits, pending) {
    return this.#teams.every(({ name, prefix }, index) => {
      const own = { at: Date.now(), edits: edits.filter((edit) => edit.team === name), pending: index === 0 ? pending : null };
      const isEmpty = own.edits.length === 0 && !own.pending;
      const write = () => (isEmpty ? localStorage.removeItem(prefix + PAGE) : localStorage.setItem(prefix + PAGE, JSON.stringify(own)));
      return orNull(write) !== null;
    });
  }
}
