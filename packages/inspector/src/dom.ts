type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** Makes an element. Strings become text nodes, which is what keeps a name from a pack from being markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Text that is cut off where it does not fit, and shown whole on hover. */
export const cell = (kind: string, text: string): HTMLElement =>
  element("span", { class: `cell ${kind}`, title: text }, text);

export function formatBytes(amount: number): string {
  if (!Number.isFinite(amount)) return "no limit";
  const power = Math.min(3, Math.floor(Math.log2(Math.max(amount, 1)) / 10));
  return power === 0 ? `${amount} B` : `${(amount / 1024 ** power).toFixed(1)} ${" KMG"[power]}iB`;
}

export const formatCount = (amount: number): string => amount.toLocaleString("en");

/** The test for whether a row's text has every word that was typed. */
export function matcher(query: string): (lowerCaseText: string) => boolean {
  const words = query.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}
