/** An element of index.html. */
export const $ = <E extends HTMLElement>(selector: string, parent: ParentNode = document): E =>
  parent.querySelector<E>(selector)!;

let timer: number | undefined;

/** Shows a line to the player for a few seconds. Messages may quote a mod, so they stay text. */
export function say(message: unknown): void {
  $("#message").textContent = message instanceof Error ? message.message : String(message);
  clearTimeout(timer);
  timer = window.setTimeout(() => $("#message").replaceChildren(), 6000);
}
