// A date as it is typed. It is a text field, because a browser keeps a half-typed date field to itself.

/** Whether the day comes before the month: by the league's region, or else by the browser's. */
function isDayFirst() {
  const start = document.getElementById("night")?.dataset.dateStart;
  if (start) return start === "day";
  const example = new Date(2001, 10, 22).toLocaleDateString("default", { numberingSystem: "latn" });
  return example.indexOf("22") < example.indexOf("11");
}

/**
 * Reads a date with the year first or last. If the usual order of day and month gives no date, as for 30/12/26 in
 * the United States, the other order is taken.
 * @param {string} text
 * @returns {string | null} As in 2026-09-01.
 */
export function dateIn(text) {
  const yearLast = /^(\d\d?)\D(\d\d?)\D(\d{4}|\d\d)$|^(\d\d)(\d\d)(\d{4})$/;
  const dayFirst = { pattern: yearLast, order: [2, 1, 0] };
  const monthFirst = { pattern: yearLast, order: [2, 0, 1] };
  const readings = [
    { pattern: /^(\d{4})\D(\d\d?)\D(\d\d?)$|^(20\d\d)([01]\d)(\d\d)$/, order: [0, 1, 2] },
    ...(isDayFirst() ? [dayFirst, monthFirst] : [monthFirst, dayFirst]),
  ];
  for (const { pattern, order } of readings) {
    const parts = text.trim().match(pattern)?.slice(1).filter(Boolean);
    if (!parts) continue;
    const [year, month, day] = order.map((index) => parts[index].padStart(2, "0"));
    const date = `${year.padStart(4, "20")}-${month}-${day}`;
    if (new Date(date).toJSON()?.startsWith(date)) return date;
  }
  return null;
}
