// Written by Loadout from the bundles. Edits will be lost.
// biome-ignore format: generated
// prettier-ignore
declare module "virtual:loadout" {
  import type { BundleSource } from "loadout";

  /** For `manager.register`: URLs in a build, and live folders in development. */
  export const bundles: {
    readonly "base": BundleSource;
    readonly "winter": BundleSource;
    readonly "toadstool": BundleSource;
    readonly "chiptune": BundleSource;
    readonly "swift": BundleSource;
  };

  module "loadout" {
    interface ResourceNames {
      "image":
        | "actors"
        | "cave/ground"
        | "cave/props"
        | "glow"
        | "meadow/ground"
        | "meadow/props"
        | "meadow/props/rock"
        | "shore/ground"
        | "shore/props"
        | "wood/ground"
        | "wood/props";
      "json":
        | "cave/place"
        | "meadow/place"
        | "rules"
        | "shore/place"
        | "wood/place";
      "music":
        | "cave/step"
        | "meadow/step"
        | "shore/step"
        | "sounds/bump"
        | "sounds/ember"
        | "sounds/win"
        | "wood/step";
      "sheet":
        | "actors"
        | "cave/ground"
        | "cave/props"
        | "meadow/ground"
        | "meadow/props"
        | "shore/ground"
        | "shore/props"
        | "wood/ground"
        | "wood/props";
      "sound":
        | "bump"
        | "cave/step"
        | "ember"
        | "meadow/step"
        | "shore/step"
        | "sounds/bump"
        | "sounds/ember"
        | "sounds/win"
        | "win"
        | "wood/step";
      "text":
        | "cave/map"
        | "meadow/map"
        | "shore/map"
        | "wood/map";
      "xmsong":
        | "music/theme"
        | "theme";
    }
  }
}
