// Tells a scorer, on any page of the league, about scores and balls that never reached the server. The page on which
// they were entered sends them when it is opened.

import { element, orNull } from "./send.js";

const { league, home } = document.body.dataset;
const keys = orNull(() => Object.keys(localStorage)) ?? [];

/**
 * @param {string} words
 * @param {string} address
 */
function remind(words, address) {
  const link = element("a", { href: home + address }, "Send them now");
  document.querySelector("main").prepend(element("p", { className: "notice warn no-print" }, words, " ", link));
}

// These pages say so themselves.
if (!document.querySelector("#night, #unsaved-scores")) {
  for (const key of keys.filter((key) => key.startsWith(`pinfall:night:${league}:`) && key.endsWith(":log"))) {
    const [week] = key.split(":").slice(-2);
    const saves = Object.values(orNull(() => JSON.parse(localStorage.getItem(key)).saves) ?? {});
    if (saves.some((save) => save.pending)) remind(`Scores for week ${week} are still waiting to be sent.`, `/night?week=${week}`);
  }
}
if (!document.querySelector("#lane") && keys.some((key) => key.startsWith(`pinfall:ball:${league}:`))) {
  remind("Balls from the keypad are still waiting to be sent.", "/lanes");
}
