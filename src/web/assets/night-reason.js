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
  cancel.onclick = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.onclose = () => {
      dialog.remove();
      answer(dialog.returnValue ? { reason: reason.value, keep_handicaps: keep.checked } : null);
    };
  });
}
