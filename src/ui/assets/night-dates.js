// A date as it is typed. It is a text field, because a browser keeps a half-typed date field to itself.

const EXAMPLE = new Date(2001, 10, 22).toLocaleDateString("default", { numberingSystem: "latn" });
const IS_DAY_FIRST = EXAMPLE.indexOf("22") < EXAMPLE.indexOf("11");

/**
 * With the year first, or last after the reader's own order of day and month.
 * @param {string} text
 * @returns {string | null} As in 2026-09-01.
 */
export function dateIn(text) {
  const readings = [
    { pattern: /^(\d{4})\D(\d\d?)\D(\d\d?)$|^(20\d\d)([01]\d)(\d\d)$/, order: [0, 1, 2] },
    { pattern: /^(\d\d?)\D(\d\d?)\D(\d{4})$|^(\d\d)(\d\d)(\d{4})$/, order: IS_DAY_FIRST ? [2, 1, 0] : [2, 0, 1] },
  ];
  for (const { pattern, order } of readings) {
    const parts = text.trim().match(pattern)?.slice(1).filter(Boolean);
    const date = parts && order.map((index) => parts[index].padStart(2, "0")).join("-");
    if (date && new Date(date).toJSON()?.startsWith(date)) return date;
  }
  return null;
}
