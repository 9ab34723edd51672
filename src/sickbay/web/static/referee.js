// The referee's screen: the panel, the hit bar and the keyboard.

import { emptyTerms, isReady, send, standDown } from "./attack.js";
import { refresh } from "./live.js";
import { $, $$, dismiss, empty, isMidTyping, isTextBox, on } from "./page.js";
import { closePicker, isPickerOpen, openPicker } from "./picker.js";
import { aim, pick, picked, targetBoxes } from "./targets.js";

const amount = $("#amount");
const panel = $("#panel");

on("done", ({ target }) => {
  if (target.matches("#attack, #picker, [data-uses-picks]")) pick(targetBoxes(), false);
  aimAtSheet();
  aim();
  if (target.matches("#attack") && !document.activeElement.closest(".question, .card")) goToTargets();
});

// It may have landed, and then the bar is the next attacker's. So only "Try again" can send it.
on("unanswered", ({ target }) => {
  if (!target.matches("#attack")) return;
  pick(targetBoxes(), false);
  $("#notice form button")?.focus();
});

// What is out of sight is not sent.
$("#unfolded").addEventListener("input", ({ target }) => {
  if (target.checked) return;
  empty($$("#softeners :is(input, select)"));
  emptyTerms({ sparingTheLasting: true });
  $$(".dock [data-live]").forEach(refresh);
});

// The panel.

let opener, shown, pickedBefore;

// A sheet covers the cards, so its character is the target until it closes.
function aimAtSheet() {
  const who = panel.firstElementChild?.dataset.who;
  if (!who && !pickedBefore) return;
  const wanted = who ? [who] : pickedBefore;
  pickedBefore = who && (pickedBefore ?? picked().map((box) => box.value));
  for (const box of targetBoxes()) box.checked = wanted.includes(box.value);
}

function closePanel() {
  panel.replaceChildren();
}

new MutationObserver(() => {
  const content = panel.firstElementChild;
  if (!content && panel.firstChild) return closePanel();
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

// A form that is long to fill in stays open while its command waits, in case that is cancelled.
let awaited;

function closeIfLanded() {
  if (!awaited) return;
  const revision = $("#steps [name=revision]").value;
  if (document.getElementById(awaited.id)) return (awaited.revision = revision);
  if (!awaited.revision) return; // its questions have not come yet
  if (revision !== awaited.revision && awaited.form.isConnected) closePanel();
  awaited = undefined;
}

on("refreshed", closeIfLanded);
on("done", ({ target: form, detail: { waiting } }) => {
  if (waiting && form.dataset.closes) {
    awaited = { id: waiting, form };
    closeIfLanded();
  } else if (form.matches("[data-closes]")) {
    setTimeout(closePanel); // not at once: htmx drops a reply whose form has left the page
  }
});

on("htmx:after:settle", () => $("#notice [data-first]:not([data-greeted])")?.focus());
on("focusin", ({ target }) => target.matches("#notice [data-first]") && (target.dataset.greeted = ""));

// The keyboard.

let lastLine = "";
let lastTarget;
$("#line").form.addEventListener("submit", () => (lastLine = $("#line").value));
let lastPlace = 0;
let focusedBox;
on("focusin", ({ target }) => {
  focusedBox = target.matches(".card input") ? target : undefined;
  if (focusedBox) [lastTarget, lastPlace] = [target.value, targetBoxes().indexOf(target)];
});
// The card of someone who has died is gone, and the focus goes to the one in its place.
on("refreshed", () => {
  const isLost = focusedBox && !focusedBox.isConnected && document.activeElement === document.body;
  if (isLost && !shown) goToTargets();
});

function goToTargets() {
  const boxes = targetBoxes();
  const box = boxes.find(({ value }) => value === lastTarget) ?? boxes[lastPlace] ?? boxes.at(-1);
  if (!shown) return box?.focus({ preventScroll: matchMedia("(hover: none)").matches });
  if (!shown.dataset.who) return; // any other panel may hold a form that is half filled in
  opener = box;
  closePanel();
}

function moveAmongTargets(from, key) {
  const centre = (box) => {
    const { x, y, width, height } = box.closest(".card").getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, top: y };
  };
  const boxes = targetBoxes();
  const sign = key === "arrowright" || key === "arrowdown" ? 1 : -1;
  if (key === "arrowright" || key === "arrowleft") return boxes[boxes.indexOf(from) + sign]?.focus();
  const here = centre(from);
  const distance = (box) => Math.abs(centre(box).x - here.x) + 10 * Math.abs(centre(box).top - here.top);
  boxes.filter((box) => sign * (centre(box).top - here.top) > 1).sort((a, b) => distance(a) - distance(b))[0]?.focus();
}

function escape(from) {
  const wasReading = $("#notice > :not(.passing)");
  dismiss();
  const question = from.closest(".question");
  if (question) {
    question.reset();
    return $$("[data-live]", question).forEach(refresh);
  }
  if (wasReading) return;
  if (isPickerOpen()) return $("#picker").checkVisibility() ? closePicker() : closePanel();
  empty($$("#hit input"));
  emptyTerms();
  standDown();
  $$(".dock [data-live]").forEach(refresh);
  if (shown) return closePanel();
  pick(targetBoxes(), false);
  from.blur();
}

// Enter attacks only what is picked, so that its odds have been on show.
function attack(from) {
  if (picked().length || $("#attack.empty-handed")) send();
  else if (from !== amount) pick([from], true);
}

const IN_THE_DOCK = {
  e: () => openPicker("effect"),
  w: () => openPicker("weapon"),
  a: () => $("#attacker")?.focus(),
  b: () => isReady() && (($("#unfolded").checked = true), $("#bonus").focus()),
  n: () => $("#pass")?.click(),
  h: () => $("#hold")?.click(),
  r: () => $("#attack.ready #reload:not([hidden])")?.click(),
};

on("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase() ?? "";
  const typing = isTextBox(target) || target.matches("select");
  // The boxes that the focus rests in between commands are not being typed in while they are empty.
  const isIdle = target.matches("#amount, #line, .question input") && !target.value && !isMidTyping;
  const onTarget = target.matches(".card input");
  const hasDock = !shown || shown.dataset.who;
  const pickThisIfNone = () => onTarget && !picked().length && pick([target], true);
  const act = (action) => (event.preventDefault(), action());

  if (key === "escape") return escape(target);
  if (event.ctrlKey || event.metaKey) {
    const step = { z: event.shiftKey ? "#redo" : "#undo", y: "#redo" }[key];
    if (step && (!typing || isIdle)) act(() => $(step).click());
  } else if (target.id === "line" && key === "arrowup") act(() => (target.value = lastLine));
  else if (target.id === "save" && key === "enter" && !amount.value) act(() => $("#save-alone").click());
  else if (event.altKey || (typing && !(target === amount && !amount.value)) || target.closest(".question")) return;
  else if (key === "/") act(() => $("#line").focus());
  else if (key === "t") act(goToTargets);
  else if (onTarget && key === "s") act(() => $(".open", target.closest(".card")).click());
  else if (onTarget && key.startsWith("arrow")) act(() => moveAmongTargets(target, key));
  else if (!hasDock) return;
  else if (key === "enter" && onTarget && isPickerOpen()) act(() => (pickThisIfNone(), $("#wanted").focus()));
  else if (key === "enter" && (onTarget || target === amount) && !amount.value && isReady()) act(() => event.repeat || attack(target));
  else if (key === "f") act(() => $("#fight").click());
  else if (key in IN_THE_DOCK) act(() => event.repeat || ("nhr".includes(key) || pickThisIfNone(), IN_THE_DOCK[key]()));
  else if (/^[0-9d]$/.test(key)) {
    pickThisIfNone();
    amount.focus();
  }
});
