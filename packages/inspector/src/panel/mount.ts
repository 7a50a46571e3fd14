import { element, styledShadow } from "@loadout/ui";
import type { InspectorSource } from "../source/source.ts";
import { Panel } from "./panel.ts";
import { STYLES } from "./styles.ts";

/** Options of `mountInspector`. */
export interface InspectorOptions {
  /** An element for the panel to fill. Without one, it lies over the right of the page and can be closed. */
  readonly parent?: Element;
  /** Whether it starts open. Default `true`. */
  readonly open?: boolean;
  /** The `KeyboardEvent.key` that opens and closes it, or `false` for none. Default `"F2"`; none with `parent`. */
  readonly key?: string | false;
}

/** A mounted panel. */
export interface Inspector {
  /** Whether the panel is shown. Set it to show or hide it. */
  open: boolean;
  /** Removes the panel and its listeners. */
  unmount(): void;
}

/** What a game would otherwise take for play. Releases pass, so that no key or button sticks. */
const KEPT_FROM_GAME = ["keydown", "keypress", "pointerdown", "mousedown", "touchstart", "click", "wheel"];

/** Puts a panel in the page, with the keys and buttons that open and close it. */
export function mountPanel(
  source: InspectorSource,
  options: InspectorOptions,
  onUnmount?: () => unknown,
): Inspector {
  const { parent, open = true, key = parent ? false : "F2" } = options;
  const panel = new Panel(source);
  const host = element("loadout-inspector" as "div", { class: parent ? undefined : "floating" });
  const shadow = styledShadow(host, STYLES);
  shadow.append(panel.root);

  const opener = element("button", { class: "opener", title: key || undefined }, "Inspector");
  let focusedBefore: Element | null = null;
  const show = (visible: boolean): void => {
    const hadFocus = shadow.activeElement as HTMLElement | null;
    opener.hidden = visible;
    panel.setVisible(visible);
    if (visible || !hadFocus) return;
    hadFocus.blur();
    (focusedBefore as HTMLElement | null)?.focus();
  };
  const toggle = (): void => {
    if (document.activeElement !== host) focusedBefore = document.activeElement;
    show(Boolean(panel.root.hidden));
    if (!panel.root.hidden) panel.focus();
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== key || event.repeat) return;
    event.preventDefault();
    toggle();
  };

  if (!parent) {
    const closer = element("button", { "aria-label": "Close the inspector" }, "×");
    closer.onclick = opener.onclick = toggle;
    panel.header.append(closer);
    panel.root.addEventListener("keydown", (event) => event.key === "Escape" && toggle());
    shadow.append(opener);
  }
  for (const type of KEPT_FROM_GAME)
    host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  addEventListener("keydown", onKey, true);
  (parent ?? document.body).append(host);
  show(open);

  return {
    get open() {
      return !panel.root.hidden;
    },
    set open(visible) {
      show(visible);
    },
    unmount() {
      removeEventListener("keydown", onKey, true);
      panel.close();
      host.remove();
      onUnmount?.();
    },
  };
}
