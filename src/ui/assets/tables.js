// Fits each report's table to a phone, and leaves nothing out. One that is too wide is first set tighter. If that is
// not enough, each row takes several lines: its words, and under them its figures. Without this it scrolls sideways.
"use strict";

{
  const phone = matchMedia("screen and (max-width: 40rem)");

  /** @typedef {{ index: number, width: number, isText: boolean }} Column */

  /**
   * Each line has as many as fit. The figures begin a line, but for a place or a week that leads the row.
   * @param {Column[]} columns
   * @param {number} room
   */
  const inLines = (columns, room) => {
    const leads = columns.filter(({ index, isText }) => isText || index === 0);
    const figures = columns.filter((column) => !leads.includes(column));
    const fits = (/** @type {Column[]} */ line) => line.reduce((sum, { width }) => sum + width, 0) <= room;
    // A third line is spared where the last figure can stand beside the words.
    if (!fits(figures) && fits(figures.slice(0, -1)) && fits([...leads, ...figures.slice(-1)])) leads.push(figures.pop());
    /** @type {Column[][]} */
    const lines = [];
    for (const group of [leads, figures]) {
      let left = 0;
      for (const column of group) {
        if (column.width > left) {
          lines.push([]);
          left = room;
        }
        lines[lines.length - 1].push(column);
        left -= column.width;
      }
    }
    return lines;
  };

  /** @param {HTMLElement} box */
  const stack = (box) => {
    const [rows, room] = [[...box.querySelectorAll("tr")], box.clientWidth];
    const columns = [...rows[0].cells].map((cell, index) => {
      return { index, width: cell.getBoundingClientRect().width, isText: !cell.matches(".num") };
    });
    box.classList.add("stacked");
    const lines = inLines(columns, room);
    for (const line of lines) {
      // Words take a line's spare room, and figures share it where there are none.
      const takers = line.some(({ isText }) => isText) ? line.filter(({ isText }) => isText) : line;
      const spare = line.reduce((left, { width }) => left - width, room) / takers.length;
      for (const column of line) {
        const share = (column.width + (takers.includes(column) ? spare : 0)) / room;
        const order = lines.flat().indexOf(column);
        for (const { style } of rows.map((row) => row.cells[column.index]).filter(Boolean)) {
          style.setProperty("--share", `${Math.floor(share * 1000) / 10}%`);
          style.setProperty("--order", String(order));
        }
      }
    }
  };

  /** @param {HTMLElement} box */
  const fit = (box) => {
    if (box.dataset.fittedTo === String(box.clientWidth)) return;
    box.dataset.fittedTo = String(box.clientWidth);
    const isTooWide = () => phone.matches && box.scrollWidth > box.clientWidth;
    box.classList.remove("tight", "stacked");
    if (isTooWide()) box.classList.add("tight");
    if (isTooWide()) stack(box);
  };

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
