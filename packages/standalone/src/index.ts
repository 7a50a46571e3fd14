// What the one-file build has.

export * from "@loadout/manager";
export * from "@loadout/mods";
export * from "@loadout/saves";
export * from "@loadout/serve";
export * from "@loadout/structs";
