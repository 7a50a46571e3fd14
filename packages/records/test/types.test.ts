import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root, tempFolder } from "@loadout/testing";
import { expect, test } from "vitest";

test("TypeScript infers the fields of a schema", () => {
  const project = tempFolder({
    "tsconfig.json": JSON.stringify({
      extends: join(root, "tsconfig.json"),
      compilerOptions: { typeRoots: [join(root, "node_modules/@types")] },
      files: [join(root, "packages/records/test/inferred.ts")],
      include: [],
    }),
  });
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", project], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
