import type { ResourceKey } from "@loadout/manager";
import type { InspectorSource } from "./source.ts";

/** What the parts of the panel share. */
export interface ViewContext {
  readonly source: InspectorSource;
  /** Shows a resource's details. */
  select(resource: ResourceKey): void;
  /** Shows what a change to the stack did, or why it failed. */
  follow(change: Promise<void>): void;
  onError(error: unknown): void;
}

export const isSameResource = (a: ResourceKey, b: ResourceKey): boolean =>
  a.name === b.name && a.type === b.type;

/** The cache has names as the game spelt them, and the list as the bundles do. */
export const keyOf = ({ type, name }: ResourceKey): string =>
  `${type} ${name}`.normalize().toLowerCase().replaceAll("\\", "/");
