// Brings the grid on the screen up to date in place. The field that is being typed in is never replaced or moved,
// so the focus, the caret and a phone's keyboard all stay where they are.

/** @type {(node: ParentNode, selector: string) => any[]} */
const all = (node, selector) => [...node.querySelectorAll(selector)];

/**
 * @param {HTMLElement} grid
 * @param {HTMLElement} fresh It is taken apart.
 * @param {boolean} withFigures False where the figures are those of what is typed.
 */
export function morph(grid, fresh, withFigures) {
  const shape = (/** @type {Element} */ each) => all(each, "table").map((table) => [table.dataset.teamId, all(table, "thead th").length]).join();
  copyAttributes(grid, fresh);
  if (shape(grid) !== shape(fresh)) return replaceWhole(grid, fresh);
  const figures = all(fresh, "[data-figure]").map((figure) => figure.cloneNode(true));
  const tables = all(fresh, "table");
  const [result, freshResult] = [grid, fresh].map((each) => each.querySelector(".playoff-result"));
  if (result.textContent !== freshResult.textContent) result.replaceWith(freshResult);
  all(grid, "table").forEach((table, index) => {
    copyAttributes(table, tables[index]);
    table.caption.textContent = tables[index].caption.textContent;
    // A playoff's winner gains the games of the next round.
    all(table, "th.game").forEach((heading, game) => copyAttributes(heading, all(tables[index], "th.game")[game]));
    morphRows(table.tBodies[0], [...tables[index].tBodies[0].rows]);
  });
  if (withFigures) showFigures(grid, figures);
}

/**
 * @param {Element} grid
 * @param {Node[]} figures
 */
export function showFigures(grid, figures) {
  const own = all(grid, "[data-figure]");
  if (own.length === figures.length) own.forEach((figure, index) => figure.replaceWith(figures[index]));
}

/**
 * For a match whose teams or games have changed. The focus goes back to the same bowler's same game.
 * @param {Element} grid
 * @param {Element} fresh
 */
function replaceWhole(grid, fresh) {
  const label = grid.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
  grid.replaceChildren(...fresh.children);
  all(grid, ".score").find((cell) => cell.getAttribute("aria-label") === label)?.focus();
}

/**
 * @param {HTMLTableSectionElement} body
 * @param {HTMLTableRowElement[]} wanted
 */
function morphRows(body, wanted) {
  const left = new Set(body.rows);
  const rows = [...wanted];
  const nameIn = (/** @type {Element} */ tr) => all(tr, ".name")[0].value;
  /** @type {((own: HTMLElement, other: HTMLElement) => boolean)[]} */
  const likenesses = [
    (own, other) => Boolean(own.dataset.edit) && own.dataset.edit === other.dataset.edit,
    (own, other) => own.dataset.position === other.dataset.position && nameIn(own) === nameIn(other),
    (own, other) => own.dataset.position === other.dataset.position,
  ];
  for (const isLike of likenesses) {
    wanted.forEach((other, index) => {
      const own = rows[index] === other && [...left].find((each) => isLike(each, other));
      if (!own) return;
      left.delete(own);
      rows[index] = own;
      copyRow(own, other);
    });
  }
  left.forEach((tr) => tr.remove());
  if (rows.every((tr, index) => body.rows[index] === tr)) return;
  const focused = rows.findIndex((tr) => tr.contains(document.activeElement));
  body.prepend(...rows.slice(0, Math.max(focused, 0)));
  body.append(...rows.slice(focused + 1));
}

/**
 * @param {Element} own
 * @param {Element} other
 */
function copyRow(own, other) {
  copyAttributes(own, other);
  const fields = all(other, "input");
  all(own, "input").forEach((field, index) => {
    const { value, defaultValue, placeholder, readOnly, hidden, dataset } = fields[index];
    const [isFocused, isNews] = [field === document.activeElement, field.value !== value];
    Object.assign(field, { placeholder, readOnly, hidden: hidden && !isFocused });
    Object.assign(field.dataset, dataset);
    if (field.defaultValue !== defaultValue) field.defaultValue = defaultValue;
    if (field.value !== value) field.value = value;
    // The next key then replaces it, and isn't added to its end.
    if (isFocused && isNews) field.select();
  });
}

/**
 * @param {Element} own
 * @param {Element} other
 */
function copyAttributes(own, other) {
  own.getAttributeNames().filter((name) => !other.hasAttribute(name)).forEach((name) => own.removeAttribute(name));
  other.getAttributeNames().forEach((name) => own.setAttribute(name, other.getAttribute(name)));
}
