// `import "loadout/tracker"` lets a browser load the `xmsong` type. libopenmpt is fetched with the first song.
import { extras } from "#audio";
import { tracker } from "./audio/tracker/load.ts";

extras.tracker = tracker;
