import { join } from "node:path";
import { describeInChromium, root } from "@loadout/testing";
import { test } from "vitest";
import { expectNightMod } from "../../../packages/engines/test/example.ts";

describeInChromium("the three example", () => {
  test("the mod changes the sky and the crate, and changes them back", () =>
    expectNightMod(join(root, "examples/three"), [
      [20, 380, 140],
      [320, 200, 110],
    ]));
});
