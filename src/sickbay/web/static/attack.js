// The bar's attack. It stands ready for whoever has the turn, until the referee chooses someone else.

import { refresh } from "./live.js";
import { $, $$, empty, on } from "./page.js";
import { picked } from "./targets.js";

const form = $("#attack");
const weapon = $("#weapon");
const lasting = form.dataset.lasting.split(" "); // such as the range, which holds for everyone
const subduing = new Set(); // the attackers whose blows are non-lethal
let turn; // the one that the bar was last set for
let chosen; // the id of the option that she chose
let standing; // the option that the weapon and the terms were set for
let offers = [];

export const isReady = () => form.matches(".ready");

export function send() {
  form.requestSubmit(form.matches(".empty-handed") ? $("#reload") : $("#strike"));
}

const terms = () => $$(".terms :is(input, select):not([name=acted])", form);

function offerWeapons(option) {
  const weapons = JSON.parse(option?.dataset.weapons ?? "[]");
  if (String(weapons) === String(offers)) return;
  const kept = weapon.value;
  weapon.replaceChildren(...weapons.map(([name, label]) => new Option(label, name, false, name === kept)));
  offers = weapons;
}

function setFor(option, attacker) {
  const isInTurn = (id) => id && `${$("#by-turn")?.value} ${attacker.dataset.holder}`.split(" ").includes(id);
  weapon.selectedIndex = 0;
  form.elements.acted.checked = !!option?.value.split(" ").some(isInTurn);
  if (form.elements.non_lethal) form.elements.non_lethal.checked = subduing.has(option?.value);
}

function update() {
  const attacker = $("#attacker");
  const now = attacker?.dataset.turn ?? "";
  if (now !== turn) {
    chosen = standing = undefined;
    empty(terms().filter(({ name }) => name !== "locate" && !lasting.includes(name))); // they were the last attacker's
  }
  turn = form.elements["for.turn"].value = now;

  const option = (chosen && document.getElementById(chosen)) || attacker?.options[0];
  if (option) option.selected = true;
  offerWeapons(option);
  if (option?.id !== standing) setFor(option, attacker);
  standing = option?.id;
  const [, , canReload = false, canFire = true] = offers[weapon.selectedIndex] ?? [];
  $("#reload").hidden = !canReload;
  form.classList.toggle("empty-handed", canReload && !canFire);
  form.classList.toggle("ready", !!option?.value && !$("#panel > [data-who]"));
  form.classList.toggle("aimed", picked().length > 0);
  refresh($("#attack-odds"));
}

export function standDown() {
  chosen = standing = undefined;
  update();
}

export function emptyTerms({ sparingTheLasting = false } = {}) {
  subduing.clear();
  empty(terms().filter(({ name }) => !(sparingTheLasting && lasting.includes(name))));
}

function showWhoseTurn() {
  const now = $("#turns [aria-current]");
  const order = now?.parentElement;
  if (order && now.textContent + turn !== order.shownFor) {
    order.shownFor = now.textContent + turn;
    order.scrollLeft = now.offsetLeft - (order.clientWidth - now.offsetWidth) / 2;
  }
}

on("aimed", () => (update(), showWhoseTurn()));
on("input", ({ target }) => {
  if (target.id === "attacker") chosen = target.selectedOptions[0].id;
  if (target === form.elements.non_lethal) subduing[target.checked ? "add" : "delete"]($("#attacker").value);
  if (target.id === "attacker" || target === weapon) update();
}, true);
// With no turn order, the same attacker is likely to go again.
on("done", ({ target }) => target === form && turn && standDown());
on("keydown", (event) => {
  if (event.key !== "Enter" || !form.contains(event.target) || event.target.matches("button")) return;
  event.preventDefault();
  if (!event.repeat && isReady() && (picked().length || form.matches(".empty-handed"))) send();
});
update();
