import { join } from "node:path";
import { describeInChromium, root } from "@loadout/testing";
import { test } from "vitest";
import { expectNightMod } from "../../../packages/engines/test/example.ts";

describeInChromium("the phaser example", () => {
  test("the mod changes the meadow and the slime, and changes them back", () =>
    expectNightMod(join(root, "examples/phaser"), [
      [20, 100, 80],
      [320, 332, 190],
    ]));
});
