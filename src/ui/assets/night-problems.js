// What stands between a match and its saving: marked in the grid, and listed under it.

import { isEdited } from "./night-grid.js";
import { element } from "./send.js";

/**
 * @typedef {import("./night-edits.js").Line} Line
 * @typedef {{ field?: HTMLInputElement, message?: string, trouble?: string }} Problem `message` is the server's HTML.
 */

/**
 * @param {Element} section
 * @param {Line[]} lines
 * @param {Problem[]} problems
 * @param {(cell: HTMLInputElement) => void} onChoice A clash was settled, and the cell has the score to use.
 */
export function mark(section, lines, problems, onChoice) {
  const clashes = lines.flatMap(({ row, clashes }) => clashes.map((key) => row.fields[key]));
  const unfinished = lines.flatMap(({ row }) => row.unfinished.map(([field, need]) => ({ field, trouble: `${row.bowler}: ${need}.` })));
  const shown = [...problems, ...unfinished.filter(({ field }) => field !== document.activeElement)];
  const wrong = new Set([...clashes, ...shown.map(({ field }) => field)]);
  for (const { row } of lines) {
    row.cells.forEach((cell, game) => cell.setAttribute("aria-label", `${row.bowler}, game ${game + 1}`));
    if (row.details) row.details.average.parentElement.hidden = !row.isNew;
    for (const field of Object.values(row.fields)) {
      if (wrong.has(field)) field.setAttribute("aria-invalid", "true");
      else field.removeAttribute("aria-invalid");
      field.classList.toggle("edited", isEdited(field));
    }
  }
  const item = (/** @type {Problem} */ { field, message, trouble }) => {
    const label = field?.matches(".score") ? `${field.getAttribute("aria-label")}: ` : "";
    return element("li", {}, label, trouble ?? element("span", { innerHTML: message }));
  };
  fill(section.querySelector(".problems"), [...clashes.map((cell) => choice(cell, onChoice)), ...shown.map(item)]);
}

/**
 * Drawing the same list again would take its buttons and links from under the focus or a finger.
 * @param {Element} list
 * @param {Element[]} items
 */
export function fill(list, items) {
  if (items.map((item) => item.textContent).join("") !== list.textContent) list.replaceChildren(...items);
}

/**
 * @param {HTMLInputElement} cell
 * @param {(cell: HTMLInputElement) => void} onChoice
 */
function choice(cell, onChoice) {
  const [theirs, ours] = [cell.defaultValue || cell.placeholder || "no score", cell.value.trim() || "no score"];
  const choose = (/** @type {string} */ text, /** @type {string} */ value) => {
    const onclick = () => {
      cell.value = value;
      cell.focus();
      onChoice(cell);
    };
    return element("button", { type: "button", className: "quiet", onclick }, text);
  };
  const words = `${cell.getAttribute("aria-label")}: ${theirs} was saved while you were typing ${ours}. `;
  return element("li", {}, words, choose(`Keep ${theirs}`, cell.defaultValue), " ", choose(`Use ${ours}`, cell.value));
}
