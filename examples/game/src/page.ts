/** An element of index.html. */
export const $ = <E extends HTMLElement>(selector: string, parent: ParentNode = document): E =>
  parent.querySelector<E>(selector)!;

let timer: number | undefined;

/** Shows a line of the story for a few seconds. */
export function say(line: string): void {
  $("#message").textContent = line;
  clearTimeout(timer);
  timer = window.setTimeout(() => $("#message").replaceChildren(), 6000);
}

const warnings = new Map<string, Element>();

/** Shows what went wrong until the player dismisses it, or the function that this gives is called. */
export function warn(problem: unknown): () => void {
  const text = problem instanceof Error ? problem.message : String(problem);
  const dismiss = (): void => {
    warnings.get(text)?.remove();
    warnings.delete(text);
  };
  if (warnings.has(text)) return dismiss;
  const item = document.importNode($<HTMLTemplateElement>("#warning").content, true).firstElementChild!;
  // It may quote a mod, so it stays text.
  $("p", item).textContent = text;
  $("button", item).onclick = dismiss;
  warnings.set(text, $("#warnings").appendChild(item));
  return dismiss;
}

/** Calls `startOver` when the player asks for a new game and confirms it. */
export function onNewGame(startOver: () => void): void {
  $("#new-game").onclick = () => $<HTMLDialogElement>("dialog").showModal();
  $("#start-over").onclick = startOver;
}
