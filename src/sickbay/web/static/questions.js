// Prompts take the focus when they come, but never from under the fingers, and give it back when they go.

import { $, $$, isMidTyping, isTextBox, on, refusal } from "./page.js";
import "./requests.js"; // first, since it says whether a request rolls for them

let greeted = new Set();
let focusBefore;
let unsent; // the box of a prompt that has been typed in since it was last sent

on("input", ({ target }) => (unsent = isTextBox(target) && target.closest(".question") ? target : undefined));
on("submit", () => (unsent = undefined), true);

function moveOn() {
  const question = $(".question");
  if (!question) return focusBefore?.focus();
  $("[data-first]", question)?.focus({ preventScroll: true });
  question.scrollIntoView({ block: "nearest" });
}

// What she is typing for one thing must not answer another, as when someone else answers first.
function catchStrayKeys(why) {
  const note = refusal(`${why}, so what you were typing is not used. Press Enter or tap here to go on.`);
  note.tabIndex = -1;
  note.dataset.catchesKeys = "";
  const leave = () => (note.blur(), moveOn());
  note.addEventListener("click", leave);
  note.addEventListener("blur", () => setTimeout(() => note.remove()));
  note.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    leave();
  });
  $("#notice").replaceChildren(note);
  note.focus();
}

function greet() {
  const questions = $$(".question");
  const active = document.activeElement;
  // The referee does not expect what a player began, and may be about to type something else.
  const isNew = questions.some((one) => !greeted.has(one.id) && !one.closest("[data-from-a-phone]"));
  const hasClosed = [...greeted].some((id) => !document.getElementById(id));
  if (!greeted.size && !active.closest(".question, [data-catches-keys]")) focusBefore = active;
  greeted = new Set(questions.map(({ id }) => id));

  const lostFocus = hasClosed && active === document.body;
  const wasCutShort = lostFocus && unsent?.value && !unsent.isConnected;
  if (!unsent?.isConnected) unsent = undefined;
  if (isNew && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  if (isNew && !wasCutShort) $(".phone .question")?.scrollIntoView({ block: "nearest" });
  if (wasCutShort) catchStrayKeys("That was settled elsewhere");
  else if (lostFocus || (isNew && !isMidTyping && !active.closest(".question, [data-catches-keys]"))) moveOn();
}

on("refreshed", greet);
greet();

on("keydown", ({ target, key, ctrlKey, metaKey, altKey }) => {
  const isADigit = /^\d$/.test(key) && !(ctrlKey || metaKey || altKey);
  if (isADigit && target.matches(".question :is(.options, .die-row) *")) catchStrayKeys("That is a choice and not a roll");
});

on("click", ({ target }) => {
  const place = target.closest(".question [data-place]")?.dataset.place;
  if (place) $$("button", target.closest(".question")).find((button) => button.value === place).click();
});

// "Roll the rest" takes along whatever has been entered in the command's other prompts, and "Roll for them"
// whatever has been entered in any.
on("htmx:config:request", ({ detail: { ctx } }) => {
  const { sourceElement: form, request } = ctx;
  const rollsForThem = request.body?.get?.("overtake") === "roll";
  const scope = rollsForThem ? document : request.submitter?.name === "rest" && form.closest(".waiting");
  for (const other of scope ? $$(".question", scope) : []) {
    if (other !== form) request.body.append("also", new URLSearchParams(new FormData(other)));
  }
});
