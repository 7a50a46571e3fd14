import { element } from "./dom.ts";

/** Needs the variable `--problem`, a colour. */
export const PROBLEM_STYLES = `
.problems { display: grid; gap: 4px; padding: 0; list-style: none; }
.problems:empty { display: none; }
.problems > li {
  display: block; height: auto; padding: 5px 9px; border-inline-start: 3px solid var(--problem); border-radius: 3px;
  background: color-mix(in srgb, var(--problem) 13%, transparent); white-space: pre-line; overflow-wrap: anywhere;
}`;

/** Messages that are shown whole, however long they are. */
export function problemList(label: string | undefined, messages: readonly string[]): HTMLElement {
  const items = messages.map((message) => element("li", { dir: "auto" }, message));
  return element("ul", { class: "problems", "aria-label": label }, ...items);
}
