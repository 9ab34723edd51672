// Prompts take the focus when they come, but never from under the fingers, and give it back when they go.

import { $, $$, isMidTyping, on } from "./page.js";

let greeted = new Set();
let focusBefore;

function greet() {
  const questions = $$(".question");
  const active = document.activeElement;
  const isNew = questions.some(({ id }) => !greeted.has(id));
  const hasClosed = [...greeted].some((id) => !document.getElementById(id));
  if (!greeted.size && !active.closest(".question")) focusBefore = active;
  greeted = new Set(questions.map(({ id }) => id));

  const lostFocus = hasClosed && active === document.body;
  if (!questions.length) return lostFocus && focusBefore?.focus();
  if (isNew && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  if ((isNew || lostFocus) && !isMidTyping && !active.closest(".question")) {
    $("[data-first]", questions[0])?.focus({ preventScroll: true });
    questions[0].scrollIntoView({ block: "nearest" });
  }
}

on("refreshed", greet);
greet();

on("click", ({ target }) => {
  const place = target.closest(".question [data-place]")?.dataset.place;
  if (place) $$("button", target.closest(".question")).find((button) => button.value === place).click();
});

// "Roll the rest" takes along whatever has been entered in the command's other prompts.
on("htmx:config:request", ({ detail: { ctx } }) => {
  const { sourceElement: form, request } = ctx;
  if (request.submitter?.name !== "rest" || !form.closest(".waiting")) return;
  for (const other of $$(".question", form.closest(".waiting"))) {
    if (other !== form) request.body.append("also", new URLSearchParams(new FormData(other)));
  }
});
