// Loaded before the page is drawn, so that the other theme never flashes first. Until one is chosen, it is the system's.
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const applyTheme = () => (root.dataset.theme = localStorage.theme || (systemIsDark.matches ? "dark" : "light"));

applyTheme();
systemIsDark.addEventListener("change", applyTheme);

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-theme-switch]")) return;
  localStorage.theme = root.dataset.theme === "dark" ? "light" : "dark";
  applyTheme();
});
