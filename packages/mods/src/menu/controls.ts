import { element } from "@loadout/ui";

/** Strokes on a 16 by 16 grid. Glyphs would depend on the game's font. */
const ICONS = {
  grip: "M3 5h10M3 8h10M3 11h10",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  remove: "M3 4.5h10M6.5 4V2.5h3V4M4.5 4.5l.5 9h6l.5-9",
  close: "M4 4l8 8M12 4l-8 8",
};
const SVG = "http://www.w3.org/2000/svg";

export function iconButton(
  icon: keyof typeof ICONS,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  path.setAttribute("d", ICONS[icon]);
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return element("button", { type: "button", class: `icon ${icon}`, ...attributes }, svg);
}

/** Names a control for a screen reader, and in a tooltip. */
export function label(control: HTMLElement, text: string): HTMLElement {
  control.setAttribute("aria-label", text);
  control.title = text;
  return control;
}

export function textButton(text: string, onClick: () => void, kind?: string): HTMLButtonElement {
  return Object.assign(element("button", { type: "button", class: kind }, text), { onclick: onClick });
}

/** Makes one press one action, though the first click of two may put another control under the pointer. */
export function guardPresses(menu: HTMLElement): void {
  let lastControl: Element | null = null;
  const onClick = (event: MouseEvent): void => {
    const target = event.target as Element;
    const control = target.closest("label") ?? target.closest("button, input");
    if (event.detail < 2) lastControl = control;
    else if (control !== lastControl) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  menu.addEventListener("click", onClick, true);
  menu.addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" || event.key === " ";
    const typing = (event.target as HTMLInputElement).type === "search";
    // A held Enter would remove a mod, undo that, and so on.
    if (presses && event.repeat && !typing) event.preventDefault();
    // The game keeps every key that the menu has no use for.
    if (presses || typing) event.stopPropagation();
  });
}
