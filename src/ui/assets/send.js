// Talking to the server over a bowling centre's wifi. Televisions run this too: see frame/assets.rs.

const PATIENCE = 20_000;
const LONGEST_PAUSE = 5_000;
/** Trying again won't help, and "No connection" would mislead. */
const DISK_FULL = 507;

/** `crypto.randomUUID` is missing on plain http, which is how a phone reaches a laptop. */
export function commandId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function json(body) {
  return { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}

/** One attempt. Its `delay` is "offline" or "signed-out" where the same request may yet succeed. */
export async function attempt(url, { timeout = PATIENCE, ...options }) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    const text = await response.text();
    if (response.status === 401) return { delay: "signed-out" };
    if (response.status > 500 && response.status !== DISK_FULL) return { delay: "offline" };
    const trouble = response.ok ? null : troubleIn(text);
    return { ok: response.ok, url: response.url, text, trouble };
  } catch {
    return { delay: "offline" };
  } finally {
    clearTimeout(timer);
  }
}

/** What went wrong, from the API's answer or from an error page. */
function troubleIn(text) {
  const told = find(text, "[data-trouble]");
  if (told) return `That didn't work. ${told.textContent}`;
  return `That didn't work: ${orNull(() => JSON.parse(text).detail) || "try again"}.`;
}

/** Repeats a request until the server answers it. A write's command id makes that safe. */
export async function persist(url, options, onDelay) {
  for (let pause = 500; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    const reply = await attempt(url, options);
    if (!reply.delay) return reply;
    onDelay(reply.delay);
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

/** An element in some HTML that the server drew. */
export function find(html, selector) {
  return new DOMParser().parseFromString(html, "text/html").querySelector(selector);
}

export const parse = (html) => find(html, "body > *");

/** For what may throw: some browsers refuse storage in a private window. */
export function orNull(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Its children are elements or text, and never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
