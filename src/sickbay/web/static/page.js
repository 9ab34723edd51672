// Small helpers, and the notice, which every other script uses.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const on = (name, handler, options) => document.addEventListener(name, handler, options);
export const isTextBox = (element) => element.matches("textarea, input:not([type=checkbox], [type=radio])");

export function empty(boxes) {
  for (const box of boxes) {
    if (box.type === "checkbox") box.checked = false;
    else box.value = "";
  }
}

export function refusal(text) {
  return Object.assign(document.createElement("div"), { className: "notice refused", role: "alert", textContent: text });
}

export const dismiss = () => $("#notice").replaceChildren();

on("click", ({ target }) => target.closest("[data-dismiss]") && dismiss());
on("animationend", ({ target }) => target.matches(".notice.passing") && target.remove());

// Whether the box with the focus has been typed in since it was last sent.
export let isMidTyping = false;
on("input", ({ target }) => (isMidTyping = isTextBox(target)), true);
on("submit", () => (isMidTyping = false), true);
on("focusout", () => (isMidTyping = false));
