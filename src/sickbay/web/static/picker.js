// The catalogue's picker. The server says what the letters mean; this only keeps which row she has moved to.

import { refresh } from "./live.js";
import { $, $$, empty, on } from "./page.js";

const form = $("#picker");
const wanted = $("#wanted");
let opener;

export const isPickerOpen = () => !form.hidden;

export function openPicker(kind) {
  if (form.hidden) opener = document.activeElement;
  empty([wanted, form.elements.entry, ...$$("[type=checkbox]", form)]);
  form.elements.kind.value = kind;
  for (const part of $$("[data-for]", form)) part.hidden = part.dataset.for !== kind;
  wanted.placeholder = `which ${kind}?`;
  form.hidden = false;
  $("#matches").replaceChildren();
  wanted.focus();
  refresh($("#matches"));
}

export function closePicker() {
  const hadFocus = form.contains(document.activeElement);
  form.hidden = true;
  refresh($("#matches"));
  if (hadFocus) (opener?.matches("#amount, .card input") && opener.isConnected ? opener : $("#amount")).focus();
}

// Numbers that were typed for one entry must not go to another.
function moveTo(row) {
  form.elements.entry.value = row?.dataset.entry ?? "";
  empty($$("#matches :is(input, select)"));
  if (!row) return;
  for (const other of $$("[role=option]", form)) other.ariaSelected = other === row;
  showChosen();
  refresh($("#matches"));
}

function showChosen() {
  const row = $("[aria-selected=true]", form);
  row?.scrollIntoView({ block: "nearest" });
  if (row) wanted.setAttribute("aria-activedescendant", row.id);
  else wanted.removeAttribute("aria-activedescendant");
}

wanted.addEventListener("input", () => moveTo());
form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.matches("#wanted, #match-list")) return;
  event.preventDefault();
  const rows = $$("[role=option]", form);
  const row = rows[rows.findIndex(({ ariaSelected }) => ariaSelected === "true") + step];
  if (row) moveTo(row);
});

on("click", ({ target, pointerType }) => {
  const row = target.closest("#picker [role=option]");
  const kind = target.closest("[data-picker]")?.dataset.picker;
  if (row) moveTo(row);
  if (row && pointerType !== "touch") wanted.focus();
  if (kind) setTimeout(openPicker, 0, kind); // after any panel that it closes has given the focus back
  if (target.closest("[data-close-picker]")) closePicker();
});
on("htmx:after:settle", ({ target }) => form.contains(target) && showChosen());
on("done", ({ target }) => (target === form || target.matches("[data-uses-picks]")) && closePicker());
