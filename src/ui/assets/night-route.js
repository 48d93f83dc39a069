// Where Enter leads: the cells of one match, and then the next match.

import { isEdited, Row, versionOf } from "./night-grid.js";

/** @typedef {import("./night-match.js").Match} Match */

/** @param {HTMLInputElement} cell */
const hasGame = (cell) => cell.value !== "" || (versionOf(cell) > 0 && !isEdited(cell));

/**
 * The last game before this one that the row has, or -1.
 * @param {Row} row
 * @param {number} game
 */
const lastGameBefore = (row, game) => row.cells.slice(0, game).map(hasGame).lastIndexOf(true);

/**
 * Whether another bowler has this game in the row's position, or took the position over in an earlier game.
 * @param {Row} row
 * @param {number} game
 */
function isAnothers(row, game) {
  if (!row.position || hasGame(row.cells[game])) return false;
  const isJustAdded = row.isExtra && !row.cells.some(hasGame);
  const tookOver = (/** @type {Row} */ other) => !isJustAdded && lastGameBefore(other, game) > lastGameBefore(row, game);
  return row.sharing.some((other) => hasGame(other.cells[game]) || tookOver(other));
}

/**
 * Whether the row's team sits this game out.
 * @param {Row} row
 * @param {number} game
 */
const isIdle = (row, game) => !row.cells[game].value && row.tr.closest("table").querySelectorAll("th.game")[game].matches(".idle");

/**
 * Whether the row's whole team has this game saved, as it has a stepladder's earlier round.
 * @param {Row} row
 * @param {number} game
 */
function isSavedGame(row, game) {
  const isSaved = (/** @type {Row} */ { cells }) => cells[game].defaultValue !== "" && !isEdited(cells[game]);
  const lineup = [...row.tr.parentElement.rows].map((tr) => new Row(tr)).filter((each) => each.position);
  return lineup.every((each) => each.sharing.some(isSaved));
}

/**
 * The cells that Enter visits, in order. A saved game is visited only by an editor who has gone into one.
 * @param {Match} match
 * @param {string} direction "across" a bowler's games, or "down" a game.
 * @param {HTMLInputElement} [from] The cell that the editor is in.
 * @returns {HTMLInputElement[]}
 */
export function route(match, direction, from) {
  const stops = match.rows.flatMap((row) => row.cells.map((cell, game) => ({ cell, game, row })));
  if (direction === "down") stops.sort((a, b) => a.game - b.game);
  const isCorrecting = Boolean(from) && versionOf(from) > 0;
  const isPassed = ({ cell, game, row }) =>
    cell.readOnly || isAnothers(row, game) || isIdle(row, game) || (!isCorrecting && isSavedGame(row, game));
  return stops.filter((stop) => stop.cell === from || !isPassed(stop)).map(({ cell }) => cell);
}

/**
 * @param {Match} match
 * @param {string} direction
 */
export const firstOpenCell = (match, direction) => route(match, direction).find((cell) => !hasGame(cell));

/**
 * The next match with something left to type or save. A postponed one has no recap in tonight's pile. In a playoff
 * of several rounds, it is whichever has the earliest game open, even further up the page.
 * @param {Match[]} matches
 * @param {Match | null} after
 * @param {boolean} hasRounds
 */
export function nextMatch(matches, after, hasRounds) {
  const openGame = (/** @type {Match} */ match) => {
    const cell = firstOpenCell(match, "down");
    return cell ? Row.of(cell).cells.indexOf(cell) : null;
  };
  if (hasRounds) {
    const open = matches.filter((match) => match !== after && openGame(match) !== null);
    return open.sort((a, b) => openGame(a) - openGame(b))[0];
  }
  const isDue = (/** @type {Match} */ match) => openGame(match) !== null && !("putOff" in match.section.dataset);
  return matches.slice(matches.indexOf(after) + 1).find((match) => match.hasUnsaved || isDue(match));
}
