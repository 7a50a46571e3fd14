import { element } from "@loadout/ui";

/** Text that is cut off where it does not fit, and shown whole on hover. */
export const cell = (kind: string, text: string): HTMLElement =>
  element("span", { class: `cell ${kind}`, title: text }, text);

export function formatBytes(amount: number): string {
  if (!Number.isFinite(amount)) return "no limit";
  const power = Math.min(3, Math.floor(Math.log2(Math.max(amount, 1)) / 10));
  return power === 0 ? `${amount} B` : `${(amount / 1024 ** power).toFixed(1)} ${" KMG"[power]}iB`;
}

export const formatCount = (amount: number): string => amount.toLocaleString("en");
