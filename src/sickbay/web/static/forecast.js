// The forecast. It runs while its panel is in sight, and starts again when its form or the campaign changes.

import { $, on } from "./page.js";

let source, asked;

function stop() {
  source?.close();
  source = undefined;
  if (!$("#forecast")) return;
  const progress = $("#forecast-progress");
  progress.value = $("#forecast-picture [data-progress]")?.dataset.progress ?? 0;
  $("#forecast-stop").textContent = "Again";
}

function start(query) {
  const picture = $("#forecast-picture");
  picture.replaceChildren();
  $("#forecast-progress").removeAttribute("value");
  $("#forecast-stop").textContent = "Stop";
  source = new EventSource(`forecast/pictures?${query}`);
  source.onmessage = ({ data }) => {
    picture.innerHTML = data;
    htmx.process(picture);
    $("#forecast-progress").value = $("[data-progress]", picture)?.dataset.progress ?? 0;
  };
  source.onerror = stop;
  source.addEventListener("end", stop);
}

function follow() {
  const form = $("#forecast");
  if (document.hidden && !source) return; // what is finished or stopped is kept for her return
  const query = form && !document.hidden && String(new URLSearchParams(new FormData(form)));
  const wanted = query && `${$("#steps [name=revision]").value} ${query}`;
  if (wanted === asked) return;
  stop();
  asked = wanted;
  if (query) start(query);
}

for (const event of ["refreshed", "htmx:after:settle", "input", "visibilitychange"]) on(event, follow);
new MutationObserver(follow).observe($("#panel"), { childList: true });

on("click", ({ target }) => {
  if (target.id !== "forecast-stop") return;
  if (source) return stop();
  asked = undefined;
  follow();
});
