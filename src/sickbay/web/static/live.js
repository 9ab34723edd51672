// What the referee's screen and the phones share: the stream, safe retries, notices and questions.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const on = (name, handler, options) => document.addEventListener(name, handler, options);

// The stream. The server sends a heartbeat every five seconds.

const SILENCE_MS = 12_000;
let silence;

function setOnline(online) {
  $("#offline").hidden = online;
  clearTimeout(silence);
  silence = setTimeout(reconnect, online ? SILENCE_MS : SILENCE_MS / 3);
}

// A connection that a sleeping phone lost can look open for minutes, so it is replaced outright.
function reconnect() {
  if (document.hidden) return;
  setOnline(false);
  const fresh = $("#stream").cloneNode();
  fresh.removeAttribute("data-htmx-powered");
  htmx.swap({ sourceElement: document.body, target: "#stream", swap: "outerHTML", text: fresh.outerHTML });
}

on("htmx:sse:after:connection", () => setOnline(true));
on("htmx:sse:after:message", ({ detail }) => {
  if (detail.message.event === "reload") return location.reload();
  setOnline(true);
  if (detail.message.event) return;
  if (detail.message.data.includes('"#own"') && $("#your-odds").open) htmx.trigger(document.body, "own-changed");
  htmx.trigger(document.body, "changed");
  greetQuestion();
});
on("htmx:sse:error", ({ detail }) => (detail.status === 404 ? location.reload() : ($("#offline").hidden = false)));
on("visibilitychange", () => document.hidden || setOnline(!!$("#offline").hidden));
addEventListener("offline", () => setOnline(false));
addEventListener("online", reconnect);
setOnline(true);

// Retries. A request keeps its id until its reply arrives, even over a reload, so a resend lands once.

const keyOf = ({ action, body }) => `sent ${action} ${new URLSearchParams(body)}`;

on("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  const key = keyOf(ctx.request);
  sessionStorage[key] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  ctx.request.headers["X-Request-Id"] = sessionStorage[key];
});

on("htmx:after:request", ({ detail: { ctx } }) => {
  const { request, response, sourceElement } = ctx;
  if (sourceElement.id === "stream" && response.status === 404) location.reload();
  if (request.method !== "POST") return;
  sessionStorage.removeItem(keyOf(request));
  if (response.status >= 400) {
    if (!response.headers.get("Content-Type")?.includes("html")) ctx.text = refusal(ctx.text).outerHTML;
    ctx.target = $("#notice");
    return;
  }
  for (const name of sourceElement.dataset.clears?.split(" ") ?? []) {
    for (const box of [...sourceElement.elements].filter((element) => element.name === name)) {
      if (box.type === "checkbox") box.checked = false;
      else box.value = "";
    }
  }
  sourceElement.dispatchEvent(new Event("done", { bubbles: true }));
});

on("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.request.method !== "POST") return;
  $("#notice").replaceChildren(refusal("No reply from the table. Try again: it will not be done twice."));
});

// The second half of a double tap is not a second order.
on("click", (event) => {
  if (event.detail > 1 && event.target.closest("button:not([data-repeats])")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// Notices.

function refusal(text) {
  return Object.assign(document.createElement("div"), { className: "notice refused", role: "alert", textContent: text });
}

on("click", ({ target }) => target.closest("[data-dismiss]") && $("#notice").replaceChildren());
on("animationend", ({ target }) => target.matches(".notice.passing") && target.remove());

// Questions take the focus when they come, and give it back when they go.

let greeted, focusBefore;

function greetQuestion() {
  const question = $(".question");
  if (question?.id === greeted) return;
  if (!greeted) focusBefore = document.activeElement;
  greeted = question?.id;
  if (!question) return document.activeElement === document.body && focusBefore?.focus();
  $("[data-first]", question)?.focus({ preventScroll: true });
  question.scrollIntoView({ block: "nearest" });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}
greetQuestion();

on("click", ({ target }) => {
  const place = target.closest(".question [data-place]")?.dataset.place;
  if (place) $$(".question button").find((button) => button.value === place).click();
});

on("input", ({ target }) => {
  if (target.dataset.excludes) target.form.elements[target.dataset.excludes].value = "";
}, true);

// Redrawing a region must not fold up what the reader has opened.
htmx.registerExtension("keep-open", { htmx_before_morph_attr: (element, { attrName }) => attrName !== "open" });
