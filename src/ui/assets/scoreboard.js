// Keeps the scoreboard current. It asks where the log ends, and the server draws what has changed. A stream would
// hold one of the six connections that a browser allows a site, so six boards would leave none for anything else.

import { attempt, find } from "./send.js";

const BETWEEN_LOOKS = 1_000;
const PATIENCE = 10_000;
const PAGE_TURN = 15_000;

const scoreboard = document.querySelector("#scoreboard");
const badge = scoreboard.querySelector("#connection");
const board = () => scoreboard.querySelector("#board");

function showConnection(isLive) {
  const words = isLive ? "Live" : "Reconnecting…";
  // A screen reader would say it at every look.
  if (badge.textContent !== words) badge.textContent = words;
  badge.hidden = false;
  badge.className = isLive ? "badge good" : "badge bad";
}

/** Gives whether the board is now current. */
async function catchUp() {
  const latest = await attempt(scoreboard.dataset.latest, { timeout: PATIENCE });
  if (!latest.ok) return false;
  if (latest.text === board().dataset.hash) return true;
  const fresh = find((await attempt(location.href, {})).text, "#board");
  if (fresh) board().replaceWith(fresh);
  return Boolean(fresh);
}

async function keepCurrent() {
  if (!document.hidden) showConnection(await catchUp());
  setTimeout(keepCurrent, BETWEEN_LOOKS);
}

/** Nobody can scroll a television. */
function turnPage() {
  const cards = [...scoreboard.querySelectorAll("#board > *")];
  const next = cards.find((card) => card.getBoundingClientRect().bottom > innerHeight + 1);
  const distance = next && (next.getBoundingClientRect().top > 1 ? next.getBoundingClientRect().top : innerHeight);
  scrollTo({ top: next ? scrollY + distance : 0 });
}

keepCurrent();
if (scoreboard.matches(".tv")) setInterval(turnPage, PAGE_TURN);
