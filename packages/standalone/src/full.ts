// The one-file build with the heavy decoders and the tools.

import "@loadout/archive/archives";
import "@loadout/resource/codecs";
import "@loadout/resource/tracker";

export * from "@loadout/inspector";
export * from "@loadout/records";
export * from "./index.ts";
