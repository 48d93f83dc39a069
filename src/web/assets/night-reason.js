// The question that comes before a correction.

import { element, parse } from "./send.js";

/**
 * Gives `{ reason, keep_handicaps }`, or `null` if the editor thinks better of it.
 * `movedIf` gives what would move with later handicaps kept, or not.
 */
export function askForReason(changes, moved, movedIf) {
  const dialog = document.querySelector("#correction").content.firstElementChild.cloneNode(true);
  const { reason, keep_handicaps: keep, cancel } = dialog.querySelector("form").elements;
  const show = (html) => dialog.querySelector(".moved").replaceChildren(html ? parse(html) : "");
  dialog.querySelector(".changes").append(...changes.map((change) => element("li", {}, change)));
  show(moved);
  keep.onchange = async () => {
    const asked = keep.checked;
    const html = await movedIf(asked);
    if (asked === keep.checked) show(html);
  };
  document.body.append(dialog);
  // Before 2022, Safari and Firefox took a dialog for a plain box.
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
  reason.focus();
  return new Promise((answer) => {
    const close = (given) => {
      dialog.close?.();
      dialog.remove();
      answer(given);
    };
    dialog.onclose = cancel.onclick = () => close(null);
    dialog.querySelector("form").onsubmit = (event) => {
      event.preventDefault();
      close({ reason: reason.value, keep_handicaps: keep.checked });
    };
  });
}
