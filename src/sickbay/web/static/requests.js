// Sending a change: it lands once, a slow one says so, and no click is lost or doubled.

import { $, $$, empty, on, refusal } from "./page.js";

const isChange = (ctx) => ctx?.request.method === "POST";

// A proxy's own page, such as its 504, says nothing of what the table did. It counts as no reply at all.

export const isOurs = (response) => response.headers.has("X-Sickbay");
const anyonesFetch = window.fetch;

window.fetch = async (...request) => {
  const response = await anyonesFetch(...request);
  if (isOurs(response)) return response;
  response.body?.cancel();
  throw Object.assign(new Error(`Not the table's reply: ${response.status}`), { proxyStatus: response.status });
};

function noReply({ proxyStatus } = {}) {
  if (proxyStatus === 413) return "That is more than the proxy in front of the table lets through. Raise its limit, or use the link on the table’s own computer.";
  const instead = proxyStatus ? ` Something in between answered instead (${proxyStatus}).` : "";
  return `No reply from the table.${instead} Try again: it will not be done twice.`;
}

// A page names the edition of the campaign that it shows, and is refused if that has been switched or restored.
// htmx sends it as a header. Links and plain forms have only their address.

const { edition } = document.body.dataset;

on("formdata", ({ target, formData }) => target.matches("[action], #forecast") && formData.set("edition", edition));
for (const name of ["click", "auxclick", "contextmenu"]) {
  on(name, ({ target }) => {
    const link = target.closest("a[href^=print], a[href^=export], a[href^=backup]");
    if (!link) return;
    const url = new URL(link.href);
    url.searchParams.set("edition", edition);
    link.setAttribute("href", link.getAttribute("href").split("?")[0] + url.search);
  });
}

on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (!ctx.response.headers.has("X-Stale")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (isChange(ctx)) sessionStorage.refusal = ctx.text;
  location.reload();
});

if (sessionStorage.refusal) $("#notice").insertAdjacentHTML("afterbegin", sessionStorage.refusal);
sessionStorage.removeItem("refusal");

// A request keeps its id until the table's reply arrives, even over a reload, so a resend lands once.

const keyOf = ({ action, body }) => `sent ${action} ${new URLSearchParams(body)}`;

on("htmx:before:request", ({ detail: { ctx } }) => {
  if (!isChange(ctx)) return;
  const key = keyOf(ctx.request);
  sessionStorage[key] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  ctx.request.headers["X-Request-Id"] = sessionStorage[key];
});

on("htmx:after:request", ({ detail: { ctx } }) => {
  const { request, response, sourceElement } = ctx;
  if (!isChange(ctx)) return;
  if (response.status < 500) sessionStorage.removeItem(keyOf(request)); // a fault may have come after it landed
  if (response.status >= 400) {
    if (!response.headers.get("Content-Type")?.includes("html")) ctx.text = refusal(ctx.text).outerHTML;
    // A form that is itself in the notice must outlast its refusal.
    ctx.target = sourceElement.closest(".notice")?.querySelector("[data-refusals]") ?? $("#notice");
    heldUp = ctx;
    return;
  }
  const cleared = sourceElement.dataset.clears?.split(" ") ?? [];
  empty([...(sourceElement.elements ?? [])].filter(({ name }) => cleared.includes(name)));
  sourceElement.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: { waiting: response.headers.get("X-Waiting") } }));
});

// A browser will not send a file that has been saved again since it was chosen.
async function forgetChangedFiles(form) {
  for (const box of $$("input[type=file]", form)) {
    try {
      await Promise.all([...box.files].map((file) => file.slice(0, 1).arrayBuffer()));
    } catch {
      box.value = "";
      box.focus();
      return true;
    }
  }
}

on("htmx:error", async ({ detail: { ctx, error } }) => {
  if (!ctx || ctx.sourceElement.matches("[data-live], #stream")) return;
  if (await forgetChangedFiles(ctx.sourceElement)) {
    return $("#notice").replaceChildren(refusal("The file has changed since you chose it. Choose it again, and it will be read as it is now."));
  }
  const note = refusal(isChange(ctx) ? noReply(error) : "No reply from the table. Try again.");
  note.classList.add("unanswered");
  if (isChange(ctx) && !$("input[type=file]", ctx.sourceElement)) note.append(resending(ctx.request));
  $("#notice").replaceChildren(note);
  htmx.process(note);
  ctx.sourceElement.dispatchEvent(new Event("unanswered", { bubbles: true }));
});

// The very request, whatever its form has come to since.
function resending({ action, body }) {
  const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const form = made("form");
  form.append(...[...new URLSearchParams(body)].map(([name, value]) => made("input", { type: "hidden", name, value })));
  form.append(made("button", { textContent: "Try again" }));
  form.setAttribute("hx-post", action);
  return form;
}

// The sign of a slow request.

const SIGNS = [[400, "Working…"], [6000, "No answer from the table yet. Still trying…"]];
const signs = new Map();

on("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("[data-live], #stream")) return;
  const show = (textContent) => Object.assign($("#busy"), { hidden: false, textContent });
  signs.set(ctx, SIGNS.map(([after, text]) => setTimeout(show, after, text)));
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  signs.get(ctx)?.forEach(clearTimeout);
  signs.delete(ctx);
  if (!signs.size) $("#busy").hidden = true;
});

// The second half of a double tap is not a second order, except on a button that is made for repeating.
// Those clicks wait their turn, so that each acts on what the last one left.

const clicks = [];
let isRepeating = false;

function sendNextClick() {
  const button = document.getElementById(clicks.shift());
  isRepeating = !!button && !button.disabled;
  if (isRepeating) button.form.requestSubmit(button);
  else clicks.length = 0;
}

on("click", (event) => {
  const button = event.target.closest("button");
  const isDoubled = event.detail > 1 && button?.dataset.repeats !== "";
  if (button?.matches("[data-repeats]") && !isDoubled) {
    event.preventDefault();
    clicks.push(button.id);
    if (!isRepeating) sendNextClick();
  } else if (button && event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.request.submitter?.matches("[data-repeats]")) return;
  if (!(ctx.response?.status < 400) || ctx.response.headers.has("X-Waiting")) clicks.length = 0;
  setTimeout(sendNextClick);
});

// A change that open rolls are in the way of is sent again, with what the referee says to do about them.

let heldUp, overtake;

on("click", ({ target }) => {
  const choice = target.closest("[data-overtake]")?.dataset.overtake;
  if (!choice) return;
  const { sourceElement, request } = heldUp;
  overtake = { sourceElement, choice };
  target.closest(".notice").remove();
  if (request.submitter || !sourceElement.requestSubmit) (request.submitter ?? sourceElement).click();
  else sourceElement.requestSubmit();
});

on("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isChange(ctx)) return;
  if (overtake?.sourceElement === ctx.sourceElement) ctx.request.body.set("overtake", overtake.choice);
  overtake = undefined;
});
