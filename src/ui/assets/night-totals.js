// The captains' own totals, as a check on what was typed. They are not recorded.

/** @param {Element} section */
export function compareTotals(section) {
  for (const label of /** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll(".cross-check label"))) {
    const typed = label.querySelector("input").value.trim();
    const table = section.querySelector(`table[data-team-id="${label.dataset.teamId}"]`);
    if (!table) continue;
    const rows = [.../** @type {NodeListOf<HTMLTableRowElement>} */ (table.querySelectorAll("tr[data-pins]"))];
    const column = table.querySelectorAll("th.game").length + 1;
    const [scratch, total] = rows.map((row) => parseInt(row.cells[column].textContent, 10));
    const agrees = [scratch, total].includes(Number(typed));
    const ours = `${scratch || 0} scratch${total && total !== scratch ? `, and ${total} with handicap` : ""}`;
    const output = label.querySelector("output");
    output.textContent = typed && (agrees ? "It agrees." : `The scores here come to ${ours}.`);
    output.className = typed && `badge ${agrees ? "good" : "bad"}`;
  }
}
