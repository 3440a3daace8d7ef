// Light, dark or the system's choice. src/theme.ts applies it before the page is first drawn.

import { computed, signal } from "@preact/signals";
import { remembered } from "./remembered";

export type Theme = "light" | "dark" | "system";

export const theme = remembered<Theme>("theme", "system");

const system = matchMedia("(prefers-color-scheme: dark)");
const systemDark = signal(system.matches);
system.addEventListener("change", () => (systemDark.value = system.matches));

/** For what can't follow the theme through CSS. */
export const dark = computed(() =>
  theme.value === "system" ? systemDark.value : theme.value === "dark",
);

theme.subscribe((chosen) => (document.documentElement.dataset.theme = chosen));
addEventListener("storage", ({ key, newValue }) => {
  if (key === "theme") theme.value = JSON.parse(newValue ?? '"system"');
});
