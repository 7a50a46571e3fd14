import { type LoadoutError, printWarning } from "@loadout/common";
import type { EventEmitter } from "eventemitter3";

/** What a game knows a resource by. */
export interface ResourceKey {
  readonly type: string;
  readonly name: string;
}

/** The events of a manager. */
export interface ManagerEvents {
  /** A resource has been decoded. */
  load: [resource: ResourceKey];
  /** A resource has made way for others. */
  evict: [resource: ResourceKey];
  /** A name has another answer than before: it was overridden, restored, added or removed. */
  change: [resource: ResourceKey];
  /** The stack has changed, and handles have followed. */
  stack: [];
  /** Something is wrong, and the game goes on. Without a listener it is printed. */
  warning: [warning: LoadoutError];
}

/** Emits events from the middle of the manager's work, which a listener that throws must not break. */
export class Reporter {
  readonly #emitter: EventEmitter<ManagerEvents>;

  constructor(emitter: EventEmitter<ManagerEvents>) {
    this.#emitter = emitter;
  }

  #emit<Name extends keyof ManagerEvents>(name: Name, ...values: ManagerEvents[Name]): void {
    try {
      (this.#emitter.emit as (name: Name, ...values: ManagerEvents[Name]) => boolean)(name, ...values);
    } catch (error) {
      console.error(`A listener for Loadout's "${name}" event threw:`, error);
    }
  }

  wantsChanges(): boolean {
    return this.#emitter.listenerCount("change") > 0;
  }

  resource(event: "load" | "evict" | "change", { type, name }: ResourceKey): void {
    this.#emit(event, { type, name });
  }

  stack(): void {
    this.#emit("stack");
  }

  readonly warn = (warning: LoadoutError): void => {
    if (this.#emitter.listenerCount("warning") > 0) this.#emit("warning", warning);
    else printWarning(warning);
  };
}
