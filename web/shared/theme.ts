// The theme is the only thing that outlasts the browser's tab.
import { effect, signal } from "@preact/signals";

import { attempt } from "./kept.ts";

const KEY = "noisefloor-theme";
export const THEMES = ["auto", "light", "dark"];

export const theme = signal(attempt(() => localStorage.getItem(KEY)) ?? "auto");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function chooseTheme(chosen: string): void {
  theme.value = chosen;
  attempt(() => localStorage.setItem(KEY, chosen));
}
