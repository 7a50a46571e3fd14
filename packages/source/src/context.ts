import type { Limits } from "@loadout/common";
import type { ArchiveMemory } from "./memory.ts";

/** What a source needs from whoever opens it. */
export interface SourceContext {
  readonly limits: Limits;
  readonly memory: ArchiveMemory;
  progress(loaded: number, total: number | undefined): void;
}
