// Talking to the server over a bowling centre's wifi.

const PATIENCE = 20_000;
const LONGEST_PAUSE = 5_000;

/** `crypto.randomUUID` is missing on plain http, which is how a phone reaches a laptop. */
export function commandId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function json(body) {
  return { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}

/** One attempt. Its `delay` is "offline" or "signed-out" where the same request may yet succeed. */
export async function attempt(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE) });
    const text = await response.text();
    if (response.status === 401) return { delay: "signed-out" };
    return response.status > 500 ? { delay: "offline" } : { ok: response.ok, url: response.url, text };
  } catch {
    return { delay: "offline" };
  }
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

/** The first element of some HTML that the server drew. */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
}

/** Its children are elements or text, and never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
