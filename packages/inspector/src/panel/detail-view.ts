import type { ResourceKey } from "@loadout/manager";
import { element, problemList } from "@loadout/ui";
import type { Account, Part } from "../source/account.ts";
import type { InspectorSource } from "../source/source.ts";
import type { Accounts } from "./accounts.ts";
import { formatBytes, paged, refill, span } from "./cells.ts";
import { PreviewView } from "./preview-view.ts";
import { idOf, messageOf, SETTLE_MS } from "./view.ts";

const WORDS: Record<Part["role"], string> = {
  refused: "refused",
  used: "used",
  patch: "applied",
  frame: "applied",
  hidden: "hidden",
};

const isInResult = ({ role }: Part): boolean => role !== "hidden" && role !== "refused";
const idOfPart = ({ role, bundle, path }: Part): string => `${role} ${bundle} ${path}`;

/** The selected resource: its holders, what became of each of its files, and a preview. */
export class DetailView {
  readonly #title = element("h3");
  readonly #state = element("p", { class: "dim" });
  readonly #account = element("div", { class: "parts", role: "group", "aria-label": "Files" });
  readonly #preview = new PreviewView();
  readonly #closer = element("button", { "aria-label": "Close the details" }, "×");
  readonly root = element(
    "section",
    { class: "detail", "aria-label": "Details", hidden: true },
    element("div", { class: "facts", tabindex: -1 }, this.#closer, this.#title, this.#state, this.#account),
    this.#preview.root,
  );
  readonly #source: InspectorSource;
  readonly #accounts: Accounts;
  #resource: ResourceKey | undefined;
  /** The file whose preview was chosen. It stays chosen when the stack changes. */
  #chosenId: string | undefined;
  #settling: ReturnType<typeof setTimeout> | undefined;
  #requests = 0;

  constructor(source: InspectorSource, accounts: Accounts, onClose: () => void) {
    this.#source = source;
    this.#accounts = accounts;
    this.#closer.onclick = () => {
      onClose();
      this.stop();
      this.#resource = undefined;
      this.root.hidden = true;
    };
  }

  show({ type, name }: ResourceKey): void {
    if (!this.#resource || idOf(this.#resource) !== idOf({ type, name })) {
      this.#chosenId = undefined;
      this.#state.textContent = "";
      refill(this.#account, []);
    }
    this.#resource = { type, name };
    this.root.hidden = false;
    this.#title.replaceChildren(span("dim", type), " ", name);
    this.refresh();
  }

  refresh(): void {
    this.stop();
    const resource = this.#resource;
    if (resource) this.#settling = setTimeout(() => void this.#explain(resource), SETTLE_MS);
  }

  /** Stops any sound, and lets go of the file. */
  stop(): void {
    this.#requests++;
    clearTimeout(this.#settling);
    this.#preview.clear();
  }

  async refreshState(): Promise<void> {
    const resource = this.#resource;
    const loaded = resource && (await this.#source.loaded(resource));
    const holders = loaded?.holders.join(", ") || "nothing";
    const text = loaded ? `${formatBytes(loaded.size)} in memory, held by ${holders}` : "Not in memory";
    if (resource === this.#resource && this.#state.textContent !== text) this.#state.textContent = text;
  }

  async #explain(resource: ResourceKey): Promise<void> {
    const request = this.#requests;
    try {
      const [account] = await Promise.all([this.#accounts.ask(resource), this.refreshState()]);
      if (request === this.#requests) this.#showAccount(resource, account);
    } catch (error) {
      if (request === this.#requests) refill(this.#account, [problemList("Problems", [messageOf(error)])]);
    }
  }

  #showAccount(resource: ResourceKey, { parts, warnings, error }: Account): void {
    const fails = error !== undefined && error.code !== "unknown-type";
    const inResult = parts.filter(isInResult);
    const hasResult = !fails && (inResult.length > 1 || resource.type === "sheet");
    const first = hasResult ? undefined : fails ? parts[0] : inResult[0];
    let chosen = parts.find((part) => idOfPart(part) === this.#chosenId) ?? first;

    const showChosen = (): void => {
      const source = this.#source;
      const part = chosen;
      if (!part) return void (hasResult && this.#preview.show(resource.name, source.preview(resource)));
      // A browser would draw the half of a picture that it has, so a refused file is only shown as it is stored.
      const isRefused = part.role === "refused";
      const preview =
        !hasResult && part === first && !fails
          ? source.preview(resource)
          : source.previewFile(part, isRefused ? "bytes" : resource.type);
      const caption = `${formatBytes(part.size)} file${isRefused ? ", refused" : ""}`;
      this.#preview.show(resource.name, preview, { caption, isRaw: isRefused });
    };
    const choice = (part: Part | undefined, ...content: Node[]): HTMLElement => {
      const button = element("button", { "aria-pressed": part === chosen }, ...content);
      button.onclick = () => {
        for (const other of this.#account.querySelectorAll("[aria-pressed]"))
          other.setAttribute("aria-pressed", String(other === button));
        chosen = part;
        this.#chosenId = part && idOfPart(part);
        showChosen();
      };
      return button;
    };
    const choiceOf = (part: Part): HTMLElement => {
      const file = element("span", {}, element("b", {}, part.bundle), " ", span("dim", part.path));
      if (part.note) file.append(element("small", { class: part.role }, part.note));
      return choice(part, span(part.role, WORDS[part.role]), file);
    };

    const unsaid =
      error && !parts.some(({ note }) => note && error.message.endsWith(note)) ? [error.message] : [];
    const messages = [...(fails ? ["It cannot be loaded."] : []), ...unsaid, ...warnings];
    refill(this.#account, [
      ...paged(messages, (page) => [problemList("Problems", page)]),
      ...(hasResult ? [choice(undefined, span("used", "result"), span("", "What the game gets"))] : []),
      ...paged(parts, (page) => page.map(choiceOf)),
    ]);
    showChosen();
  }
}
