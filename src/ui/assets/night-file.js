// The lanes' score file, dropped on Enter scores. It types into the grids as the editor would, and saves nothing.

import { attempt } from "./send.js";

const DELAYS = {
  offline: "There is no connection, so the file was not read. Choose it again once there is one.",
  "signed-out": "You are signed out, so the file was not read. Sign in, and choose it again.",
};

/**
 * @typedef {import("./night-match.js").Match} Match
 * @typedef {{ team: number, position: number, bowler: string, is_new: boolean, date: string | null, games: [number, string][] }} FileRow
 */

/**
 * @param {HTMLFormElement} form
 * @param {Match[]} matches
 */
export function takeFiles(form, matches) {
  const picker = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
  const answer = form.querySelector(".answer");
  let file = null;
  let latest = 0;
  /** Whether the editor has typed in a grid since the file was sent. Its answer then leaves them alone. */
  let hasMovedOn = false;
  addEventListener("input", ({ target }) => (hasMovedOn ||= target instanceof Element && target.matches(".grid input")));

  function say(words, tone = "") {
    answer.innerHTML = `<p class="notice ${tone}"></p>`;
    answer.firstChild.textContent = words;
  }

  async function choose(chosen) {
    if (!chosen) return;
    file = chosen;
    // The answers about another file go with it.
    say(`Reading ${file.name}…`);
    form.scrollIntoView({ block: "nearest" });
    await send();
  }

  async function send() {
    const [body, own] = [new FormData(form), ++latest];
    body.append("file", file);
    hasMovedOn = false;
    const reply = await attempt(form.action, { method: "POST", body });
    if (own !== latest) return;
    if (!reply.ok) return say(reply.trouble ?? DELAYS[reply.delay], "bad");
    if (hasMovedOn) return say("You went on with the scores while the file was being read. Choose it again to use it.", "warn");
    const { answer: html, rows } = JSON.parse(reply.text);
    const filled = matches.filter((match) => rowsFor(match, rows).length > 0);
    if (filled.some((match) => match.hasUnsaved) && !confirm("Replace what is typed and not saved with the file's scores?")) {
      return say("The grids are as they were.");
    }
    answer.innerHTML = html;
    filled.forEach((match) => fill(match, rowsFor(match, rows)));
    /** @type {HTMLElement} */ (answer.querySelector("[aria-invalid], #save-all"))?.focus();
  }

  // So that choosing the same file again counts as a change.
  picker.addEventListener("click", () => (picker.value = ""));
  picker.addEventListener("change", () => choose(picker.files[0]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  form.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.id === "all-new") {
      for (const list of /** @type {NodeListOf<HTMLSelectElement>} */ (form.querySelectorAll("[name=is]"))) {
        list.value ||= list.querySelector(".new:enabled")?.getAttribute("value") ?? "";
      }
      send();
    }
    if (target.id === "save-all") {
      matches.filter((match) => match.hasUnsaved).forEach((match) => match.save());
      target.closest(".notice").remove();
    }
  });

  // Anywhere on the page, or the browser would leave it to show the file.
  const hasFiles = ({ dataTransfer }) => dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    picker.files = event.dataTransfer.files;
    choose(picker.files[0]);
  });
}

/**
 * @param {Match} match
 * @param {FileRow[]} rows
 */
const rowsFor = (match, rows) => rows.filter(({ team }) => match.sheet.teams.includes(String(team)));

/**
 * @param {Match} match
 * @param {FileRow[]} lines
 */
function fill(match, lines) {
  match.discard();
  const there = ({ team, position }) => match.rows.filter((row) => row.teamId === String(team) && row.position === position);
  const isTheirs = (line) => (row) => row.name.defaultValue === line.bowler && (row.isSaved || !line.is_new);
  const own = lines.map((line) => there(line).find(isTheirs(line)));
  const used = new Set(own.map((row) => row?.tr));
  const typed = [];
  lines.forEach((line, index) => {
    // Another bowler's saved row is taken only where it has these same games, which makes it a correction.
    const isFree = (row) => !used.has(row.tr) && (!row.isSaved || line.games.some(([game]) => row.cells[game - 1].defaultValue));
    const row = own[index] ?? there(line).find(isFree) ?? there(line)[0].addAnother();
    used.add(row.tr);
    const put = (field, value) => {
      if (value === field.defaultValue) return;
      Object.assign(field, { value, hidden: false });
      match.sheet.type(field);
      typed.push(field);
    };
    row.setName(line.bowler, line.is_new);
    put(row.name, line.bowler);
    if (line.date && !row.isSaved) put(row.date, line.date);
    line.games.forEach(([game, score]) => put(row.cells[game - 1], score));
  });
  if (typed.length > 0) match.typed(typed[0]);
}
