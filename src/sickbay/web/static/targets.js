// The picked cards, which the hit bar, the attack and the catalogue all aim at.

import { refresh } from "./live.js";
import { $, $$, isTextBox, on } from "./page.js";

export const targetBoxes = (within) => $$('.card input[name="who"]', within);
export const picked = () => targetBoxes().filter((box) => box.checked);

function nameTargets() {
  const boxes = picked();
  const names = boxes.map((box) => box.dataset.name);
  for (const label of $$(".targets")) {
    label.value = names.length > 2 ? `${names[0]} and ${names.length - 1} others` : names.join(" and ") || "Pick targets";
    label.classList.toggle("picked", names.length > 0);
  }
  for (const box of $$("[data-picked]")) box.value = boxes.map(({ value }) => value).join(" ");
  document.dispatchEvent(new Event("aimed"));
}

export function aim() {
  nameTargets();
  refresh($("#odds"));
}

export function pick(boxes, checked) {
  for (const box of boxes) box.checked = checked;
  aim();
}

function goToTyping() {
  const hasGoneElsewhere = isTextBox(document.activeElement) || document.activeElement.matches("select");
  if (!hasGoneElsewhere) $($("#picker").hidden ? "#amount" : "#wanted").focus();
}

on("input", ({ target }) => target.matches(".card input") && nameTargets());
on("refreshed", nameTargets);
on("click", ({ target, detail, pointerType }) => {
  if (target.matches("[data-pick-all]")) {
    const boxes = targetBoxes(target.closest(".group"));
    pick(boxes, !boxes.every((box) => box.checked));
  }
  // After a click the typing is next; but a touch would raise the keyboard over the other targets.
  if (detail && pointerType !== "touch" && target.closest(".card label, [data-pick-all]")) {
    setTimeout(goToTyping);
  }
});
