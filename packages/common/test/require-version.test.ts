import { requireVersion } from "@loadout/common";
import { expect, test } from "vitest";

test.each([
  ["8.6.6", "8.6.6"],
  ["8.14.1", "8.6.6"],
  ["4.0.0-rc.5", "3.80"],
  ["0.170dev", "0.170"],
  ["10.0.0", "6"],
])("%s will do for %s", (found, oldest) => {
  expect(() => requireVersion("loadout/x", "x", found, oldest)).not.toThrow();
});

test.each([
  ["8.5.2", "8.6.6"],
  ["3.9.0", "3.80"],
  ["0.99", "0.170"],
  ["5.4.21", "6"],
])("%s is too old for %s, and the error says so", (found, oldest) => {
  expect(() => requireVersion("loadout/x", "x", found, oldest)).toThrow(
    `loadout/x needs x ${oldest} or later, and found ${found}.`,
  );
});
