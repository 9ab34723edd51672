// Loaded before the page is drawn, so that a chosen theme never flashes the other one first.
const root = document.documentElement;
root.dataset.theme = localStorage.theme ?? "";

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-theme-switch]")) return;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.theme = dark ? "light" : "dark";
});
