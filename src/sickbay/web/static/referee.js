// The referee's screen: picking targets, the panel, and the keyboard.

import { $, $$, on } from "./live.js";

const amount = $("#amount");
const panel = $("#panel");
const targetBoxes = (within) => $$('.card input[name="who"]', within);

// Targets.

function aim() {
  const names = targetBoxes().filter((box) => box.checked).map((box) => box.dataset.name);
  $("#targets").value = names.length > 2 ? `${names[0]} and ${names.length - 1} others` : names.join(" and ") || "Pick targets";
  $("#targets").classList.toggle("picked", names.length > 0);
  if (names.length && amount.value.trim()) htmx.trigger($("#odds"), "aim");
  else $("#odds").replaceChildren();
}

function pick(boxes, checked) {
  for (const box of boxes) box.checked = checked;
  aim();
}

on("input", ({ target }) => target.form?.id === "hit" && aim());
on("changed", aim);
on("done", () => (aimAtSheet(), aim()));
on("click", ({ target, detail, pointerType }) => {
  if (target.matches("[data-pick-all]")) {
    const boxes = targetBoxes(target.closest(".group"));
    pick(boxes, !boxes.every((box) => box.checked));
  }
  // After a click the amount is next; but a touch would raise the keyboard over the other targets.
  if (detail && pointerType !== "touch" && target.closest(".card label, [data-pick-all]")) setTimeout(() => amount.focus());
});

// The panel.

let opener, shown, pickedBefore;

// A sheet covers the cards, so its character is the target until it closes.
function aimAtSheet() {
  const who = panel.firstElementChild?.dataset.who;
  if (!who && !pickedBefore) return;
  const wanted = who ? [who] : pickedBefore;
  pickedBefore = who && (pickedBefore ?? targetBoxes().filter((box) => box.checked).map((box) => box.value));
  for (const box of targetBoxes()) box.checked = wanted.includes(box.value);
}

function closePanel() {
  panel.replaceChildren();
}

new MutationObserver(() => {
  const content = panel.firstElementChild;
  $("#roster").inert = !!content;
  if (content === shown) return;
  if (!shown) opener = document.activeElement;
  shown = content;
  aimAtSheet();
  aim();
  if (!content) return $(".question") || opener?.focus();
  if (content.matches(".notice")) return $("#notice").replaceChildren(content);
  panel.scrollTop = 0;
  panel.scrollIntoView();
  fitToFamily();
  ($("[data-first]", panel) ?? panel).focus({ preventScroll: true });
}).observe(panel, { childList: true });

function fitToFamily() {
  const form = $("[data-by-family]");
  const family = form?.elements["field.family"]?.value;
  for (const label of family ? $$("[data-families]", form) : []) {
    const { families } = label.dataset;
    label.hidden = label.control.disabled = !!families && !families.includes(family);
  }
}

on("change", fitToFamily);
on("click", ({ target }) => target.closest("[data-close]") && closePanel());
// Not at once: htmx drops a reply whose form has left the page.
on("done", ({ target }) => target.matches("[data-closes]") && setTimeout(closePanel));

// The keyboard.

let lastLine = "";
$("#line").form.addEventListener("submit", () => (lastLine = $("#line").value));

function moveAmongTargets(from, key) {
  const centre = (box) => {
    const { x, y, width, height } = box.closest(".card").getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, top: y };
  };
  const boxes = targetBoxes();
  const sign = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  if (key === "ArrowRight" || key === "ArrowLeft") return boxes[boxes.indexOf(from) + sign]?.focus();
  const here = centre(from);
  const distance = (box) => Math.abs(centre(box).x - here.x) + 10 * Math.abs(centre(box).top - here.top);
  boxes.filter((box) => sign * (centre(box).top - here.top) > 1).sort((a, b) => distance(a) - distance(b))[0]?.focus();
}

function escape() {
  if ($("#notice").firstElementChild) return $("#notice").replaceChildren();
  if (shown) return closePanel();
  amount.value = "";
  pick(targetBoxes(), false);
  document.activeElement.blur();
}

on("keydown", (event) => {
  const { key, target } = event;
  const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  const inEmptyAmount = target === amount && !amount.value;
  const onTarget = target.matches(".card input");
  const act = (action) => (event.preventDefault(), action());

  if (key === "Escape") return escape();
  if (event.ctrlKey || event.metaKey) {
    const step = { z: event.shiftKey ? "#redo" : "#undo", y: "#redo" }[key.toLowerCase()];
    if (step && !(typing && target.value)) act(() => $(step).click());
  } else if (target.id === "line" && key === "ArrowUp") act(() => (target.value = lastLine));
  else if (event.altKey || (typing && !inEmptyAmount) || target.closest(".question")) return;
  else if (key === "/") act(() => $("#line").focus());
  else if (key === "t") act(() => targetBoxes()[0]?.focus());
  else if (onTarget && key === "s") act(() => $(".open", target.closest(".card")).click());
  else if (onTarget && key.startsWith("Arrow")) act(() => moveAmongTargets(target, key));
  else if (!shown && /^[0-9dD]$/.test(key)) {
    if (onTarget && !targetBoxes().some((box) => box.checked)) pick([target], true);
    amount.focus();
  }
});
