import { element } from "@loadout/ui";

const PAGE_ITEMS = 50;

export const span = (kind: string, text: string): HTMLElement => element("span", { class: kind }, text);

export const note = (text: string): HTMLElement => element("p", { class: "dim" }, text);

/** Text on one line, which is shown whole on hover. With the kind `name`, it loses its start and not its end. */
export const cell = (kind: string, text: string): HTMLElement =>
  element("span", { class: `cell ${kind}`, title: text }, element("bdi", {}, text));

export function formatBytes(amount: number): string {
  if (!Number.isFinite(amount)) return "no limit";
  const power = Math.min(3, Math.floor(Math.log2(Math.max(amount, 1)) / 10));
  return power === 0 ? `${amount} B` : `${(amount / 1024 ** power).toFixed(1)} ${" KMG"[power]}iB`;
}

/** Not `toLocaleString`, whose first call takes most of a frame. */
export const formatCount = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (amount: number, noun: string): string =>
  `${formatCount(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** The elements for the first of many items, and a button that puts the next ones in its own place. */
export function paged<Item>(
  items: readonly Item[],
  render: (page: readonly Item[]) => HTMLElement[],
  first = 0,
): HTMLElement[] {
  const next = first + PAGE_ITEMS;
  const shown = render(items.slice(first, next));
  if (next >= items.length) return shown;
  const more = element("button", { class: "more" }, `Show more (${formatCount(items.length - next)} left)`);
  more.onclick = () => {
    const added = paged(items, render, next);
    more.after(...added);
    const target = added[0]!.querySelector("summary") ?? added[0]!;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus();
    more.remove();
  };
  return [...shown, more];
}

/** Replaces an element's children. If one had the focus, it goes to the new one with its text, or to the parent. */
export function refill(parent: HTMLElement, children: readonly Node[]): void {
  const focused = (parent.getRootNode() as ShadowRoot).activeElement;
  const hadFocus = focused !== parent && parent.contains(focused);
  parent.replaceChildren(...children);
  if (!hadFocus) return;
  const controls = Array.from(parent.querySelectorAll<HTMLElement>("button, summary"));
  const heir = controls.find(({ textContent }) => textContent === focused!.textContent);
  (heir ?? parent.closest<HTMLElement>("[tabindex]"))?.focus();
}
