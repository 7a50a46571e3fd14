import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("the quick start shows the mod winning, the base coming back and an eviction", () => {
  const output = execFileSync(process.execPath, [fileURLToPath(new URL("../main.js", import.meta.url))]);
  expect(String(output)).toMatch(
    /footstep: 0.5 s, from quiet-steps.*footstep: 0.5 s, from base.*evicted sound footstep/s,
  );
});
