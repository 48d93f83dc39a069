// On a phone, a report's table shows the few columns that matter, and a row opens for the rest. The server ranks the
// columns. Without this script, a wide table scrolls sideways.
"use strict";

{
  const phone = matchMedia("screen and (max-width: 40rem)");
  /** A table with no more columns than this is left whole, if it fits. */
  const FEW_COLUMNS = 5;
  const MOST_SHOWN = 6;
  /** Columns that have no rank are shown only to make up this number. */
  const FEWEST_SHOWN = 3;

  /** @param {HTMLTableElement} table */
  const headsOf = (table) => [...table.tHead.rows[0].cells].filter((cell) => cell.matches("th"));

  /**
   * @param {HTMLTableElement} table
   * @param {HTMLTableCellElement} head
   * @param {boolean} isAway
   */
  const putAway = (table, head, isAway) => {
    for (const row of table.rows) row.cells[head.cellIndex].classList.toggle("away", isAway);
  };

  /** @param {HTMLTableRowElement} row */
  const cellsAway = (row) => [...row.cells].filter((cell) => cell.matches(".away") && cell.textContent.trim());

  /**
   * @param {HTMLTableRowElement} row
   * @param {HTMLButtonElement} button
   */
  const toggle = (row, button) => {
    const opens = button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", String(opens));
    if (!opens) return row.nextElementSibling.remove();
    const heads = headsOf(row.closest("table"));
    const list = document.createElement("dl");
    for (const cell of cellsAway(row)) {
      const item = list.appendChild(document.createElement("div"));
      item.appendChild(document.createElement("dt")).textContent = heads[cell.cellIndex].textContent;
      item.appendChild(document.createElement("dd")).append(...cell.cloneNode(true).childNodes);
    }
    const rest = Object.assign(document.createElement("tr"), { className: "rest" });
    const colSpan = row.querySelectorAll("td:not(.away)").length;
    Object.assign(rest.insertCell(), { colSpan }).append(list);
    row.after(rest);
  };

  /** @param {HTMLTableRowElement} row */
  const addButton = (row) => {
    const name = (row.querySelector(".name") || row.cells[0]).textContent;
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.setAttribute("aria-label", `More about ${name}`);
    button.setAttribute("aria-expanded", "false");
    row.querySelector(".opener").append(button);
  };

  /**
   * Shows the columns in order of rank, for as long as they fit.
   * @param {HTMLElement} box
   * @param {HTMLTableElement} table
   */
  const fold = (box, table) => {
    const isTooWide = () => box.scrollWidth > box.clientWidth;
    const rankOf = (/** @type {HTMLTableCellElement} */ head) => Number(head.dataset.rank || Number.MAX_SAFE_INTEGER);
    const heads = headsOf(table).sort((a, b) => rankOf(a) - rankOf(b));
    const wanted = heads.filter((head, index) => head.dataset.rank || index < FEWEST_SHOWN).slice(0, MOST_SHOWN);
    if (heads.length <= FEW_COLUMNS || wanted.length === heads.length) {
      if (isTooWide()) box.classList.add("tight");
      if (!isTooWide()) return;
      box.classList.remove("tight");
    }
    for (const row of table.rows) row.insertCell().className = "opener";
    for (const head of heads) putAway(table, head, !wanted.includes(head));
    if (isTooWide()) box.classList.add("tight");
    while (isTooWide() && wanted.length > 1) putAway(table, wanted.pop(), true);
    for (const row of table.tBodies[0].rows) if (cellsAway(row).length > 0) addButton(row);
  };

  /** @param {HTMLElement} box */
  const fit = (box) => {
    if (box.dataset.fittedTo === String(box.clientWidth)) return;
    box.dataset.fittedTo = String(box.clientWidth);
    box.classList.remove("tight");
    for (const added of box.querySelectorAll(".opener, .rest")) added.remove();
    for (const cell of box.querySelectorAll(".away")) cell.classList.remove("away");
    if (!phone.matches || box.clientWidth === 0) return;
    const table = box.querySelector("table");
    if (table.tHead) fold(box, table);
    else box.classList.toggle("tight", box.scrollWidth > box.clientWidth);
  };

  // A tap anywhere on a row opens it, unless the tap is on something else that can be pressed.
  document.addEventListener("click", ({ target }) => {
    const row = target instanceof Element && target.closest("tr");
    const button = /** @type {HTMLButtonElement} */ (row && row.querySelector(".opener button"));
    if (button && [null, button].includes(target.closest("a, button, input, summary"))) toggle(row, button);
  });

  // A table may be folded away at first, or arrive later. Fitting changes its height, which must wait for a new frame.
  const sizes = new ResizeObserver((boxes) =>
    requestAnimationFrame(() => boxes.forEach(({ target }) => fit(/** @type {HTMLElement} */ (target)))),
  );
  const watch = () => {
    for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".report:not([data-fitted-to])"))) {
      fit(box);
      sizes.observe(box);
    }
  };
  new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
  watch();
}
