// The tab, and any settings that a link carries, are in the address's fragment: #plan?v=1&delta=3.
import { batch, signal } from "@preact/signals";

const LINK_VERSION = "1";

function read(): { tab: string; settings: URLSearchParams } {
  const [tab = "", ...query] = location.hash.slice(1).split("?");
  return { tab, settings: new URLSearchParams(query.join("?")) };
}

export const route = signal(read());
const openers = new Map<string, (settings: Record<string, string>) => void>();

/** A link is opened once. It then leaves the address, so that Back and a reload keep later changes. */
function arrive(): void {
  const { v, ...settings } = Object.fromEntries(read().settings);
  const open = openers.get(read().tab);
  batch(() => {
    if (open && v === LINK_VERSION) {
      history.replaceState(null, "", `#${read().tab}`);
      open(settings);
    }
    route.value = read();
  });
}

// Where a browser sends both, the first comes sooner.
for (const type of ["popstate", "hashchange"]) addEventListener(type, arrive);

export const isShowing = (tab: string): boolean => route.value.tab === tab;

export function linkTo(tab: string, settings: Record<string, string>): string {
  const query = new URLSearchParams({ v: LINK_VERSION, ...settings });
  return `${location.href.split("#")[0]}#${tab}?${query}`;
}

/** This is the one way in which a tab hands anything to another. */
export function follow(tab: string, settings: Record<string, string>): void {
  location.href = linkTo(tab, settings);
}

/** Calls `open` with the settings of each link to the tab that is followed. */
export function onLink(tab: string, open: (settings: Record<string, string>) => void): void {
  openers.set(tab, open);
  if (read().tab === tab) arrive();
}

export function isFromNewerVersion(): boolean {
  return (route.value.settings.get("v") ?? LINK_VERSION) !== LINK_VERSION;
}
