import { Protocol } from "loadout/structs";

/** The server's first message is one `pack` for each of its packs, lowest priority first. */
export const protocol = new Protocol().register("pack", "uint64_t size; char url[512]; char integrity[128];");
