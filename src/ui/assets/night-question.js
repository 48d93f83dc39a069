// The question that comes before a correction, or a save that reaches other nights. It never takes the focus by
// itself, and it can't be answered before it shows what would move.

import { element, parse } from "./send.js";

export class Question {
  /**
   * @param {Element} before It opens before this.
   * @param {string[]} changes
   * @param {(answer: { reason: string | null, keep_handicaps: boolean } | null) => void} onAnswer
   */
  constructor(before, changes, onAnswer) {
    const template = /** @type {HTMLTemplateElement} */ (document.querySelector("#question"));
    this.form = /** @type {HTMLFormElement} */ (template.content.firstElementChild.cloneNode(true));
    const control = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
    this.reason = control("reason");
    this.keep = control("keep_handicaps");
    this.confirm = control("confirm");
    this.form.querySelector(".changes").append(...changes.map((change) => element("li", {}, change)));
    this.form.onsubmit = (event) => {
      event.preventDefault();
      onAnswer({ reason: this.reason.disabled ? null : this.reason.value, keep_handicaps: this.keep.checked });
    };
    this.form.onkeydown = ({ key }) => void (key === "Escape" && onAnswer(null));
    control("cancel").onclick = () => onAnswer(null);
    this.show(null);
    before.before(this.form);
  }

  /**
   * @param {{ effects: string, needs_reason: boolean }} answer
   * @param {(keepsHandicaps: boolean) => Promise<string | undefined>} effectsIf
   */
  ask({ effects, needs_reason: needsReason }, effectsIf) {
    this.reason.disabled = !needsReason;
    /** @type {HTMLElement} */ (this.form.querySelector(".correcting")).hidden = !needsReason;
    const follow = async () => {
      const asked = this.keep.checked;
      this.show(null);
      const html = asked ? await effectsIf(asked) : effects;
      if (asked === this.keep.checked) this.show(html);
    };
    this.keep.onchange = follow;
    follow();
  }

  /** @param {string | null | undefined} html */
  show(html) {
    this.form.querySelector(".moved").replaceChildren(html ? parse(html) : "Waiting to hear what this would move…");
    this.confirm.disabled = !html;
  }

  focus() {
    (this.reason.disabled ? this.confirm : this.reason).focus();
  }

  close() {
    this.form.remove();
  }
}
