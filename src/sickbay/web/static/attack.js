// The attack line. It stands ready for whoever has the turn, until the referee chooses someone else.

import { refresh } from "./live.js";
import { $, $$, empty, on } from "./page.js";
import { picked } from "./targets.js";

const form = $("#attack");
const weapon = $("#weapon");
let turn; // the one that the line was last set for
let chosen; // the id of the option that she chose
let standing; // the id of the option that the weapon and "Ends turn" were set for
let offered;

export const isReady = () => form.matches(".ready") && form.checkVisibility();

const emptyTerms = () => empty($$("[name=bonus], [name=raw], [name=non_lethal]", form));

function offerWeapons(option) {
  const weapons = option?.dataset.weapons ?? "[]";
  if (weapons === offered) return;
  const kept = weapon.value;
  weapon.replaceChildren(...JSON.parse(weapons).map(([name, label]) => new Option(label, name, false, name === kept)));
  offered = weapons;
}

function update() {
  const attacker = $("#attacker");
  const now = attacker?.dataset.turn ?? "";
  if (now !== turn) {
    chosen = standing = undefined;
    emptyTerms(); // they were meant for the last attacker
  }
  turn = form.elements["for.turn"].value = now;

  const option = (chosen && document.getElementById(chosen)) || attacker?.options[0];
  if (option) option.selected = true;
  offerWeapons(option);
  if (option?.id !== standing) {
    standing = option?.id;
    weapon.selectedIndex = 0;
    form.elements.next.checked = standing === "by-turn" || !!option?.value.split(" ").some((id) => id && id === attacker.dataset.holder);
  }
  form.classList.toggle("ready", !!option?.value);
  form.classList.toggle("aimed", picked().length > 0);
  refresh($("#attack-odds"));
}

export function standDown() {
  chosen = standing = undefined;
  update();
}

function showWhoseTurn() {
  const now = $("#turns [aria-current]");
  const order = now?.parentElement;
  if (order && now.textContent + turn !== order.shownFor) {
    order.shownFor = now.textContent + turn;
    order.scrollLeft = now.offsetLeft - (order.clientWidth - now.offsetWidth) / 2;
  }
}

// On a small screen the hit bar folds as it loses the focus, which would move these away in mid-press.
form.addEventListener("mousedown", (event) => event.target.closest("button, .check, .unfold") && event.preventDefault());
// What is out of sight is not sent.
$("#unfolded").addEventListener("input", ({ target }) => target.checked || emptyTerms());
on("aimed", () => (update(), showWhoseTurn()));
on("input", ({ target }) => target.id === "attacker" && ((chosen = target.selectedOptions[0].id), update()), true);
// With no turn order, the same attacker is likely to go again.
on("done", ({ target }) => target === form && turn && standDown());
on("keydown", (event) => {
  if (event.key !== "Enter" || !form.contains(event.target)) return;
  if (event.repeat || event.target.matches("select")) event.preventDefault();
  if (!event.repeat && event.target.matches("select") && isReady() && picked().length) form.requestSubmit();
});
update();
