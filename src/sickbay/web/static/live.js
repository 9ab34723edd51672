// Everything on a page is live. The stream brings the regions, and then all else that depends on the campaign
// is fetched again. That is each element marked:
//   data-live            it fetches itself with its own hx-get, on "refresh"
//   data-live="figures"  and it is blank, rather than stale, while that is slow or impossible
//   data-needs           it is blank unless this selector matches something
//   data-follows         it also depends on what is entered in the form with this id

import { whenCrowdingChanges } from "./crowding.js";
import { $, $$, dismiss, on } from "./page.js";
import { isOurs } from "./requests.js";
import "./questions.js";

const isOffline = () => $("#offline")?.hidden === false;

function blank(element) {
  htmx.trigger(element, "htmx:abort", {}, false);
  element.replaceChildren();
}

function isWanted(element) {
  const { needs } = element.dataset;
  return !element.closest("details:not([open])") && (!needs || $(needs));
}

export function refresh(element) {
  const hasFigures = element.dataset.live === "figures";
  if (!isWanted(element) || (hasFigures && isOffline())) return blank(element);
  if (hasFigures) {
    htmx.trigger(element, "htmx:abort", {}, false); // an answer on its way is to the old question
    element.classList.add("stale");
  }
  htmx.trigger(element, "refresh", {}, false);
}

function refreshAll(isNews = false) {
  for (const element of $$("[data-live]")) refresh(element);
  if ($("#title")?.textContent) document.title = $("#title").textContent;
  if (isNews) $(".phone #notice .unanswered")?.remove(); // her page now shows what came of it
  const version = $("#notice > [data-version]")?.dataset.version;
  if (version !== undefined && version !== $("#version").textContent) dismiss();
  showNewest();
  document.dispatchEvent(new Event("refreshed"));
}

on("input", ({ target }) => {
  if (target.dataset.excludes) target.form.elements[target.dataset.excludes].value = "";
  for (const element of $$("[data-live]")) {
    const { follows, needs } = element.dataset;
    if (follows ? follows === target.form?.id : needs?.startsWith(`#${target.id}:`)) refresh(element);
  }
});
on("toggle", ({ target }) => $$("[data-live]", target).forEach(refresh), true);
on("submit", (event) => event.target.matches(":not([hx-post], [action])") && event.preventDefault());
// Back and Forward put old entries into the forms, after the page is drawn.
addEventListener("pageshow", () => setTimeout(refreshAll));

on("htmx:after:request", (event) => {
  const { sourceElement: element, response } = event.detail.ctx;
  if (!element.matches("[data-live]")) return;
  if (!isWanted(element)) return event.preventDefault();
  element.classList.remove("stale");
  if (response.status >= 400 && element.dataset.live !== "figures") {
    event.preventDefault(); // what it was about has gone
    element.remove();
  }
});
on("htmx:error", ({ detail }) => detail.ctx?.sourceElement.matches("[data-live=figures]") && blank(detail.ctx.sourceElement));

// A log that is scrolled down must not hide what has just happened.
const newest = new WeakMap();

function showNewest() {
  for (const log of $$("[data-newest-first]")) {
    const top = `${log.firstElementChild?.id} ${log.firstElementChild?.textContent} ${log.children[1]?.textContent}`;
    if (newest.get(log) !== top) log.scrollTop = 0;
    newest.set(log, top);
  }
}

// The stream. The server sends a heartbeat every five seconds.

const SILENCE_MS = 12_000;
const LISTENING = $("#stream")?.outerHTML.replace(' data-htmx-powered="true"', "");
const OFFLINE = $("#offline")?.textContent;
const PAUSED = "Paused, and may be out of date: this browser has too many of the table’s pages open. Click here to go on, or close one.";
let silence;
let isPaused = false;

function setOnline(online) {
  const was = !isOffline();
  online &&= !isPaused;
  $("#offline").hidden = online;
  clearTimeout(silence);
  silence = setTimeout(reconnect, online ? SILENCE_MS : SILENCE_MS / 3);
  if (was && !online) $$("[data-live=figures]").forEach(blank);
}

// A connection that a sleeping phone lost can look open for minutes, so it is replaced outright.
function reconnect() {
  if (!document.hidden && !isPaused) replaceStream(LISTENING);
}

function replaceStream(text) {
  setOnline(false);
  htmx.swap({ sourceElement: document.body, target: "#stream", swap: "outerHTML", text });
}

function pause(isCrowdedOut) {
  isPaused = isCrowdedOut;
  $("#offline").textContent = isPaused ? PAUSED : OFFLINE;
  $("#offline").classList.toggle("paused", isPaused);
  replaceStream(isPaused ? '<div id="stream" hidden></div>' : LISTENING);
}

if ($("#stream")) {
  on("htmx:sse:after:connection", () => setOnline(true));
  on("htmx:sse:after:message", ({ detail: { message } }) => {
    if (message.event === "reload") return location.reload();
    const wasOffline = isOffline();
    setOnline(true);
    if (!message.event || wasOffline) refreshAll(true);
  });
  on("htmx:sse:error", ({ detail }) => (detail.status === 404 ? location.reload() : setOnline(false)));
  on("htmx:after:request", ({ detail: { ctx: { sourceElement, response } } }) => {
    if (sourceElement.id !== "stream") return;
    if (response.status === 404 && isOurs(response)) location.reload();
    else setOnline(false);
  });
  on("htmx:error", ({ detail }) => detail.ctx?.sourceElement.id === "stream" && detail.ctx.sourceElement.isConnected && setOnline(false));
  on("visibilitychange", () => document.hidden || setOnline(!isOffline()));
  addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
  addEventListener("offline", () => setOnline(false));
  addEventListener("online", reconnect);
  setOnline(true);
  whenCrowdingChanges(pause);
}

// Redrawing a region must not fold up what the reader has opened, nor pass off stale figures as fresh.
htmx.registerExtension("keep-state", {
  htmx_before_morph_attr: (element, { attrName }) => attrName !== "open" && !(attrName === "class" && element.matches(".stale")),
});
