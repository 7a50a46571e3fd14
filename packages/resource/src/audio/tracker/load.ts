import { onDemand } from "@loadout/common";

/** Loads the decoder of songs. Node has it all along, and a browser after `import "loadout/tracker"`. */
export const tracker = onDemand(() => import("./song.ts"));
