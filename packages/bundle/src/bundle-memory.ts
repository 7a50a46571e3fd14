import { ArchiveMemory } from "@loadout/source";

/** The part of a manager's budget that its bundles use. The manager makes one, and lends it to each. */
export class BundleMemory extends ArchiveMemory {}
