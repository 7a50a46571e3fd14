// The ways in which a player hands over a mod.
import type { BundleSource } from "@loadout/manager";
import { element } from "@loadout/ui";
import { textButton } from "./controls.ts";

/** `label` is the name of the file or folder, for messages. */
export type Receive = (source: BundleSource, label: string) => void;

/** Whether a player has handed over the very picture, sound or data that a mod would hold. */
export const isLoneAsset = (source: BundleSource): boolean =>
  source instanceof File && /^(image|audio)\/|\/json$/.test(source.type);

/** A button that opens the browser's picker, with the input that it needs. */
export function picker(kind: "files" | "folder", text: string, receive: Receive): HTMLElement[] {
  const input = element("input", {
    type: "file",
    hidden: "",
    [kind === "files" ? "multiple" : "webkitdirectory"]: "",
  });
  input.onchange = () => {
    const files = Array.from(input.files ?? []);
    // Otherwise choosing the same file again, as for an update, would not count as a change.
    input.value = "";
    if (kind === "files") for (const file of files) receive(file, file.name);
    else if (files[0]) receive(files as never, files[0].webkitRelativePath.split("/")[0]!);
  };
  return [textButton(text, () => input.click(), kind === "files" ? "primary" : undefined), input];
}

/** Takes what is dropped anywhere on the page while the menu shows. A miss would leave the game for the file. */
export function acceptDrops(menu: HTMLElement, receive: Receive, signal: AbortSignal): void {
  const takes = (event: DragEvent): boolean => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return false;
    if (menu.getClientRects().length === 0) return false;
    event.preventDefault();
    return true;
  };
  const highlight = (on: boolean): void => void menu.classList.toggle("dropping", on);
  const onDrop = (event: DragEvent): void => {
    highlight(false);
    if (!takes(event)) return;
    for (const item of Array.from(event.dataTransfer!.items)) {
      const entry = item.webkitGetAsEntry();
      const source = entry?.isDirectory ? entry : item.getAsFile();
      if (source) receive(source as never, source.name);
    }
  };
  addEventListener("dragover", (event) => highlight(takes(event)), { signal });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || highlight(false), { signal });
  addEventListener("drop", onDrop, { signal });
}
