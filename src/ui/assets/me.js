// Remembers which bowler uses this browser, so that the league opens on their own page and their rows stand out.
// Nothing is sent to the server, which is why it works in a saved site too.
"use strict";

{
  /** @typedef {{ page: string, team: string }} Me The addresses of the bowler's page and of their team's. */

  /** @param {string} address */
  const pathOf = (address) => new URL(address, location.href).pathname;

  const home = document.body.dataset.home;
  const key = `pinfall:me:${pathOf(home)}`;

  /** @returns {Me | null} */
  const recall = () => {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  };

  /** @param {Me | null} me */
  const remember = (me) => {
    try {
      if (me) localStorage.setItem(key, JSON.stringify(me));
      else localStorage.removeItem(key);
    } catch {
      // A browser that keeps nothing asks for the name again next time.
    }
  };

  /** @param {HTMLElement} element */
  const bowlerOf = ({ dataset }) => ({ page: pathOf(dataset.page), team: pathOf(dataset.team || dataset.page) });

  const homeTab = /** @type {HTMLAnchorElement} */ (document.querySelector(".tabs [data-is-home]"));

  // The page that asks for a name.
  const names = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".finder a"))];
  for (const name of names) name.addEventListener("click", () => remember(bowlerOf(name)));
  if (names.length > 0 && !location.search && recall()) {
    const mine = names.find((name) => bowlerOf(name).page === recall().page);
    // Someone who has left the league is asked again. A secretary has no Home tab, and stays on this page.
    if (!mine) remember(null);
    else if (homeTab) location.replace(mine.href);
    else mine.classList.add("mine");
  }

  // A bowler's page.
  const who = /** @type {HTMLElement} */ (document.querySelector("#who-am-i"));
  if (who && homeTab && !location.search) {
    const isMine = Boolean(recall()) && recall().page === bowlerOf(who).page;
    const button = /** @type {HTMLButtonElement} */ (who.querySelector(isMine ? "[data-forgets]" : "[data-remembers]"));
    button.hidden = false;
    button.addEventListener("click", () => {
      remember(isMine ? null : bowlerOf(who));
      location.assign(home);
    });
    if (isMine) {
      // They may have changed teams.
      remember(bowlerOf(who));
      homeTab.setAttribute("aria-current", "page");
    }
  }

  const me = recall();
  if (me) {
    if (homeTab && !homeTab.search) homeTab.pathname = me.page;
    for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("td.name a, .pairing a"))) {
      if ([me.page, me.team].includes(link.pathname)) link.closest("tr, .pairing").classList.add("mine");
    }
    const row = document.querySelector("tr.mine");
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-finds-me]"))) {
      button.hidden = !row;
      button.addEventListener("click", () => row.scrollIntoView({ block: "center" }));
    }
  }

  // A saved page is read on other days than the one on which it was saved.
  for (const night of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-saved-night]"))) {
    const { savedNight, week } = night.dataset;
    const start = new Date(`${savedNight}T00:00`);
    let title = start > new Date() ? `Next: week ${week}` : `Week ${week}`;
    if (start.toDateString() === new Date().toDateString()) title = `Tonight: week ${week}`;
    night.querySelector("h2").textContent = title;
  }

  // A calendar program subscribes to a webcal address, which must name the site in full.
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-subscribes]"))) {
    if (!link.protocol.startsWith("http")) continue;
    link.href = link.href.replace(/^https?:/, "webcal:");
    link.hidden = false;
  }
}
