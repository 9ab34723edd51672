// Sending a change: it lands once, a slow one says so, and no click is lost or doubled.

import { $, $$, dismiss, empty, on, refusal } from "./page.js";

const isChange = (ctx) => ctx?.request.method === "POST";

// A request keeps its id until its reply arrives, even over a reload, so a resend lands once.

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
  sessionStorage.removeItem(keyOf(request));
  if (response.status >= 400) {
    if (!response.headers.get("Content-Type")?.includes("html")) ctx.text = refusal(ctx.text).outerHTML;
    ctx.target = $("#notice");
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

on("htmx:error", async ({ detail: { ctx } }) => {
  if (!isChange(ctx)) return;
  const text = (await forgetChangedFiles(ctx.sourceElement))
    ? "The file has changed since you chose it. Choose it again, and it will be read as it is now."
    : "No reply from the table. Try again: it will not be done twice.";
  $("#notice").replaceChildren(refusal(text));
});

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
  if (button?.matches("[data-repeats]")) {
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
  dismiss();
  if (request.submitter || !sourceElement.requestSubmit) (request.submitter ?? sourceElement).click();
  else sourceElement.requestSubmit();
});

on("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isChange(ctx)) return;
  if (overtake?.sourceElement === ctx.sourceElement) ctx.request.body.set("overtake", overtake.choice);
  overtake = undefined;
});
