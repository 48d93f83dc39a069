// Sorts a table by any column, searches a long one, and finds a bowler by name. Without it, each stands as it came.
"use strict";

{
  const FEWEST_TO_SORT = 4;
  const FEWEST_TO_SEARCH = 21;

  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’‘`.]/gu, "").toLowerCase();

  /** @param {string} text */
  const wordsOf = (text) => plain(text).split(/[\s,]+/).filter(Boolean);

  /**
   * A plural finds its singular, as "substitutes" does "substitute". A number finds only itself.
   * @param {string} text
   * @param {string[]} words
   */
  const hasAll = (text, words) =>
    words.every((word) => (/^\d+$/.test(word) ? plain(text).split(/\D+/).includes(word) : plain(text).includes(word.replace(/(\w{3})s$/, "$1"))));

  /**
   * Without the letters that mark it, as in "bk150". NaN where there is none.
   * @param {Element | undefined} cell
   */
  const figureOf = (cell) => parseFloat(cell ? cell.textContent.replace(/^[^\d-]*/, "") : "");

  /** @param {HTMLTableElement} table */
  const rowsOf = (table) => [...table.tBodies[0].rows].filter((row) => !row.matches(".total, .rest"));

  /**
   * On a phone, an open row has its other columns in a row under it, which would be left behind.
   * @param {HTMLTableElement} table
   */
  const closeRows = (table) => {
    for (const button of table.querySelectorAll(".opener [aria-expanded=true]")) /** @type {HTMLElement} */ (button).click();
  };

  /**
   * Totals stay last.
   * @param {HTMLTableElement} table
   * @param {HTMLTableRowElement[]} rows
   */
  const arrange = (table, rows) => table.tBodies[0].prepend(...rows);

  /**
   * Figures go from the highest down at first, but for a place or a week. Blanks are always last.
   * @param {HTMLTableElement} table
   * @param {HTMLTableCellElement} head
   */
  const sort = (table, head) => {
    closeRows(table);
    const [isFigures, was] = [head.matches(".num"), head.getAttribute("aria-sort")];
    const rises = was ? was === "descending" : !isFigures || head.cellIndex === 0;
    const cell = (/** @type {HTMLTableRowElement} */ row) => row.cells[head.cellIndex];
    const isBlank = (/** @type {HTMLTableRowElement} */ row) => (isFigures ? isNaN(figureOf(cell(row))) : !cell(row).textContent);
    const [filled, blank] = [rowsOf(table).filter((row) => !isBlank(row)), rowsOf(table).filter(isBlank)];
    filled.sort((a, b) => {
      const [one, other] = rises ? [cell(a), cell(b)] : [cell(b), cell(a)];
      return isFigures ? figureOf(one) - figureOf(other) : one.textContent.localeCompare(other.textContent, undefined, { numeric: true });
    });
    arrange(table, [...filled, ...blank]);
    for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", rises ? "ascending" : "descending");
  };

  /**
   * "near 160" puts the rows in order of how far their average is from it. In a table of averages, so does "160".
   * @param {HTMLTableElement} table
   * @param {HTMLTableRowElement[]} asTheyCame
   * @param {string} typed
   */
  const search = (table, asTheyCame, typed) => {
    closeRows(table);
    const near = /\bnear\b\s*(\d*)/i.exec(typed) || (table.closest("[data-search]") && /\b(\d{2,3})\s*$/.exec(typed));
    const words = wordsOf(near ? typed.replace(near[0], "") : typed);
    for (const row of asTheyCame) row.hidden = !hasAll([...row.cells].map((cell) => cell.textContent).join(" "), words);
    const heads = [...table.tHead.rows[0].cells];
    if (near && near[1]) {
      const columns = ["used", "average", "score"].map((name) => heads.findIndex((head) => head.dataset.column === name));
      const distance = (/** @type {HTMLTableRowElement} */ row) => {
        const figure = columns.map((index) => figureOf(row.cells[index])).find((it) => !isNaN(it));
        return figure === undefined ? Number.MAX_VALUE : Math.abs(figure - Number(near[1]));
      };
      arrange(table, [...asTheyCame].sort((a, b) => distance(a) - distance(b)));
      for (const head of heads) head.removeAttribute("aria-sort");
    } else if (!table.querySelector("[aria-sort]")) {
      arrange(table, asTheyCame);
    }
    return asTheyCame.filter((row) => !row.hidden).length;
  };

  /** @param {HTMLTableElement} table */
  const addSearch = (table) => {
    const [bar, box, count] = [document.createElement("div"), document.createElement("input"), document.createElement("span")];
    const [rows, example] = [rowsOf(table), table.closest("[data-search]")];
    bar.className = "table-search no-print";
    Object.assign(box, { type: "search", placeholder: example ? example.getAttribute("data-search") : "Search" });
    box.setAttribute("aria-label", "Search this table");
    count.className = "hint";
    count.setAttribute("role", "status");
    const update = () => {
      const found = search(table, rows, box.value);
      count.textContent = box.value.trim() ? `${found} of ${rows.length}` : "";
    };
    box.addEventListener("input", update);
    bar.append(box, count);
    table.parentElement.before(bar);

    // A link can bring its search along, as in #find=substitutes.
    const follow = () => {
      const asked = new URLSearchParams(location.hash.slice(1)).get("find");
      if (example && asked !== null) box.value = asked;
      update();
    };
    addEventListener("hashchange", follow);
    follow();
  };

  for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (document.querySelectorAll(".report > table"))) {
    // A recap is in lineup order, and an explanation in the order of its argument.
    if (!table.tHead || table.closest(".recap, .explanation, .cut-short")) continue;
    const rows = rowsOf(table).length;
    if (rows >= FEWEST_TO_SEARCH || table.closest("[data-search]")) addSearch(table);
    if (rows < FEWEST_TO_SORT) continue;
    for (const head of [...table.tHead.rows[0].cells].filter((cell) => cell.textContent)) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "sort", title: "Sort by this" });
      button.append(...head.childNodes);
      head.append(button);
      head.addEventListener("click", () => sort(table, head));
    }
  }

  for (const finder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".finder"))) {
    const box = finder.querySelector("input");
    const names = [...finder.querySelectorAll("a")];
    box.hidden = false;
    finder.classList.add("closed");
    box.addEventListener("focus", () => finder.classList.remove("closed"));
    box.addEventListener("input", () => {
      const words = wordsOf(box.value);
      for (const name of names) name.hidden = !words.every((word) => plain(name.textContent).includes(word));
      /** @type {HTMLElement} */ (finder.querySelector(".nobody")).hidden = names.some((name) => !name.hidden);
    });
    box.addEventListener("keydown", ({ key }) => {
      const first = names.find((name) => !name.hidden);
      if (key === "Enter" && box.value.trim() && first) first.click();
    });
  }
}
