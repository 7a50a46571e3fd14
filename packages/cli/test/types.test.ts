import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, tempProject } from "@loadout/testing";
import { expect, test } from "vitest";

const run = (cwd, script, ...words) =>
  spawnSync(process.execPath, [join(root, script), ...words], { cwd, encoding: "utf8" });
const ASSETS = { "base/manifest": "footstep: step.wav sound", "base/step.wav": "", "mod/boom.wav": "" };

test("tsc checks a Node game's names against the types that it writes", () => {
  const project = tempProject({
    ...ASSETS,
    "main.ts": `import { Manager } from "loadout";
      await new Manager().get("sound", "footstep");
      await new Manager().get("music", "boom");
      await new Manager().get("sound", "footsetp");`,
    "tsconfig.json": JSON.stringify({
      compilerOptions: {
        strict: true,
        module: "nodenext",
        noEmit: true,
        skipLibCheck: true,
        types: ["node"],
      },
    }),
  });
  expect(run(project, "dist/node/cli.js", "types", "base", "mod").stdout).toBe(
    "loadout-env.d.ts declares 3 names.\n",
  );
  const errors = run(project, "node_modules/typescript/bin/tsc").stdout.trim().split("\n");
  expect(errors).toEqual([expect.stringMatching(/^main.ts\(4,\d+\).*"footsetp"/)]);
});

test("it does not replace a file that somebody else wrote", () => {
  const project = tempProject({ ...ASSETS, "main.ts": "mine" });
  const { status, stderr } = run(project, "dist/node/cli.js", "types", "base", "-o", "main.ts");
  expect([status, stderr]).toEqual([1, expect.stringContaining("main.ts was not written by Loadout")]);
  expect(readFileSync(join(project, "main.ts"), "utf8")).toBe("mine");
});
