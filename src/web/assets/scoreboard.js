// Keeps the scoreboard current. An event says only that something happened, and the server draws what.

import { find, persist } from "./send.js";

const RECONNECT_AFTER = 2_000;
const PAGE_TURN = 15_000;

const scoreboard = document.querySelector("#scoreboard");
const badge = scoreboard.querySelector("#connection");
let isFetching = false;
let isBehind = false;

function showConnection(isLive) {
  badge.hidden = false;
  badge.textContent = isLive ? "Live" : "Reconnecting…";
  badge.className = isLive ? "badge good" : "badge bad";
}

/** One fetch at a time, so that a burst of balls costs two and an old reply never follows a new one. */
async function refresh() {
  isBehind = true;
  if (isFetching) return;
  isFetching = true;
  while (isBehind) {
    isBehind = false;
    const board = find((await persist(location.href, {}, () => showConnection(false))).text, "#board");
    if (board) scoreboard.querySelector("#board").replaceWith(board);
    showConnection(Boolean(board) && events.readyState === EventSource.OPEN);
  }
  isFetching = false;
}

/** Left to itself, a browser would give up on an error from a proxy. */
function listen() {
  const source = new EventSource(scoreboard.dataset.events);
  source.addEventListener("ready", refresh);
  source.onmessage = refresh;
  source.onerror = () => {
    showConnection(false);
    source.close();
    setTimeout(() => (events = listen()), RECONNECT_AFTER);
  };
  return source;
}

/** Nobody can scroll a television. */
function turnPage() {
  const cards = [...scoreboard.querySelectorAll("#board > *")];
  const next = cards.find((card) => card.getBoundingClientRect().bottom > innerHeight + 1);
  const distance = next && (next.getBoundingClientRect().top > 1 ? next.getBoundingClientRect().top : innerHeight);
  scrollTo({ top: next ? scrollY + distance : 0 });
}

let events = listen();
if (scoreboard.matches(".tv")) setInterval(turnPage, PAGE_TURN);
