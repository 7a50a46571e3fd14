type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** Makes an element. Strings become text nodes, which is what keeps a name from a mod from being markup. */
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

/** Gives an element a shadow root, so that its styles and the game's do not meet. */
export function styledShadow(host: HTMLElement, styles: string): ShadowRoot {
  const shadow = host.attachShadow({ mode: "open" });
  // Unlike a <style>, this is allowed under a strict Content Security Policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  shadow.adoptedStyleSheets = [sheet];
  return shadow;
}

/** Makes these rows a list's children. The row with the focus would lose it if it moved, so the others move. */
export function setRows(list: Element, rows: readonly Element[]): void {
  const { activeElement } = list.getRootNode() as Document | ShadowRoot;
  const kept = new Set(rows);
  for (const child of Array.from(list.children)) if (!kept.has(child)) child.remove();
  let next = list.firstElementChild;
  for (const row of rows) {
    if (activeElement && row.contains(activeElement)) {
      while (next && next !== row) {
        const later = next;
        next = next.nextElementSibling;
        list.append(later);
      }
    }
    if (row === next) next = next.nextElementSibling;
    else list.insertBefore(row, next);
  }
}

/** The test for whether a row's text has every word that was typed. */
export function matcher(query: string): (lowerCaseText: string) => boolean {
  const words = query.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}
