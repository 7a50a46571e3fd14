import { element } from "@loadout/ui";
import { iconButton, label } from "./controls.ts";

/** What the menu tells the player. Nothing here goes away on a timer. */
export class Notices {
  readonly #spoken = element("p", { class: "spoken", role: "status" });
  readonly root = element("div", { class: "notices" }, this.#spoken);
  readonly #dismissLabel: string;
  readonly #refocus: () => void;

  /** `refocus` finds the focus a place when the notice that has it goes. */
  constructor(dismissLabel: string, refocus: () => void) {
    this.#dismissLabel = dismissLabel;
    this.#refocus = refocus;
  }

  /** For a screen reader, of what others see happen. */
  announce(text: string): void {
    this.#spoken.replaceChildren(text);
  }

  /** Shows a notice until the function that it gives is called or, unless it is `lasting`, it is dismissed. */
  show(kind: "note" | "lasting" | "error", text: string, ...controls: HTMLElement[]): () => void {
    const message = element("p", { dir: "auto", role: kind === "error" ? "alert" : undefined }, text);
    const notice = element("div", { class: `notice ${kind}` }, message, ...controls);
    const close = (): void => {
      const hadFocus = notice.matches(":focus-within");
      notice.remove();
      if (hadFocus) this.#refocus();
    };
    if (kind !== "lasting")
      notice.append(label(Object.assign(iconButton("close"), { onclick: close }), this.#dismissLabel));
    if (kind !== "error") this.announce(text);
    this.root.append(notice);
    this.root.scrollTop = this.root.scrollHeight;
    return close;
  }
}
